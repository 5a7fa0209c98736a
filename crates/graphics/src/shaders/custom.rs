//! A game's own shaders, and the uniforms that materials give them.

use std::rc::Rc;

use caique_core::glam::{Affine3A, Mat3A, Mat4, Vec3A};
use caique_core::{
    Error, Handle, Location, Reporter, Result, Shader, Texture, Uniform, UniformType, UniformValue, Uniforms,
};

use super::glsl::{compile_error, with_library};
use super::surroundings::{FOG_COLOR, FOG_TO_SKY, PANORAMA, Surroundings};
use crate::gl::{Device, Program, ProgramError, SlotType, UniformSlot};
use crate::resources::BoundTexture;
use crate::scene::Scene;
use crate::sky::SkyLook;

pub(crate) struct CustomProgram {
    program: Program,
    /// The shader's text, to tell a uniform that the compiler dropped from one that was never there.
    text: String,
    /// What each uniform holds until a material says otherwise: its initialiser, or zero.
    initial: Vec<Vec<f64>>,
    /// Where it names its fragment stage.
    place: Option<Location>,
    proj_view: Option<UniformSlot>,
    model: Option<UniformSlot>,
    model_rot: Option<UniformSlot>,
    time: Option<UniformSlot>,
}

impl CustomProgram {
    pub(crate) fn new(device: &Rc<Device>, shader: &Shader) -> Result<Self> {
        let stages = shader.glsl_vertex().zip(shader.glsl_fragment());
        let (vertex_file, fragment_file) = stages.ok_or("the OpenGL renderer needs a shader in GLSL")?;
        let (vertex, fragment) = (with_library(vertex_file.text()), with_library(fragment_file.text()));
        let unusable = |cause: &str| {
            let message = format!("{} and {} do not link: {cause}", vertex_file.name(), fragment_file.name());
            Error::new(message).at(vertex_file.referrer().cloned())
        };
        let program = Program::new(device, &vertex, &fragment).map_err(|error| match error {
            ProgramError::Vertex(log) => compile_error(vertex_file, &log),
            ProgramError::Fragment(log) => compile_error(fragment_file, &log),
            ProgramError::Link(log) => unusable(log.trim().trim_start_matches("error: ")),
        })?;
        let is_unsettable = |slot: &&UniformSlot| slot.kind == SlotType::Other && slot.name != PANORAMA;
        if let Some(slot) = program.uniforms().iter().find(is_unsettable) {
            return Err(unusable(&format!("`{}` has a type that no material can set", slot.name)));
        }
        // It would read the built-in shader's buffer, and perhaps past its end.
        if program.has_uniform_blocks() {
            return Err(unusable("no material can fill a uniform block; declare plain uniforms"));
        }
        let engine_set = |name: &str, kind: UniformType, glsl: &str| match program.uniform(name) {
            Some(slot) if slot.kind != SlotType::Numbers(kind) => {
                Err(unusable(&format!("`{name}` must be a {glsl}")))
            }
            slot => Ok(slot.cloned()),
        };
        Ok(Self {
            proj_view: engine_set("u_proj_view", UniformType::Matrix(4), "mat4")?,
            model: engine_set("u_model", UniformType::Matrix(4), "mat4")?,
            model_rot: engine_set("u_model_rot", UniformType::Matrix(4), "mat4")?,
            time: engine_set("u_time", UniformType::Float(1), "float")?,
            initial: program.uniforms().iter().map(|slot| program.value(slot)).collect(),
            text: vertex + &fragment,
            place: fragment_file.referrer().cloned(),
            program,
        })
    }

    /// The slots that a uniform fills: one, or as many elements of an array as there are.
    fn slots_for(&self, uniform: &Uniform) -> Vec<usize> {
        let slots = self.program.uniforms().iter().enumerate();
        let is_element = |name: &str| {
            let index =
                name.strip_prefix(&uniform.name).and_then(|rest| rest.strip_prefix('[')?.strip_suffix(']'));
            index.is_some_and(|index| index.bytes().all(|byte| byte.is_ascii_digit()))
        };
        slots
            .filter(|(_, slot)| slot.name == uniform.name || is_element(&slot.name))
            .map(|(index, _)| index)
            .collect()
    }

    fn warn_if_undeclared(&self, uniform: &Uniform, reporter: &Reporter) {
        let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let mut parts = uniform
            .name
            .split(|c| !is_word(c))
            .filter(|part| part.starts_with(|c: char| !c.is_ascii_digit()));
        if !parts.all(|part| self.text.split(|c| !is_word(c)).any(|word| word == part)) {
            let known = self.program.uniforms().iter().map(|slot| slot.name.as_str());
            let known = known.filter(|name| !name.starts_with("caique_"));
            let warning =
                Error::unknown("uniform", &uniform.name, known).with_severity(caique_core::Severity::Warning);
            reporter.report(warning.at(uniform.location.clone()));
        }
    }
}

/// A value for every uniform of a program, so that nothing is left over from the material before.
pub(crate) struct CustomValues {
    program: Rc<CustomProgram>,
    /// One for each of the program's slots. A texture's is the number of its unit.
    numbers: Vec<Vec<f64>>,
    /// By unit.
    textures: Vec<BoundTexture>,
    /// The slots that the frame fills, each with its place in the [`Surroundings`].
    from_frame: Vec<(usize, usize)>,
    /// The unit of the panorama, if the shader reads it.
    panorama: Option<u32>,
}

impl CustomValues {
    /// `None` while `texture` answers `None`. A sampler that the material leaves out reads `blank`.
    pub(crate) fn new(
        program: Rc<CustomProgram>,
        uniforms: &Uniforms,
        blank: &BoundTexture,
        reporter: &Reporter,
        mut texture: impl FnMut(&Handle<Texture>) -> Option<BoundTexture>,
    ) -> Option<Self> {
        let slots = program.program.uniforms();
        let (mut numbers, mut textures) = (program.initial.clone(), Vec::new());
        for (_, unit) in slots.iter().zip(&mut numbers).filter(|(slot, _)| slot.kind == SlotType::Texture) {
            *unit = vec![textures.len() as f64];
            textures.push(blank.clone());
        }
        let mut is_complete = true;
        for uniform in uniforms.iter() {
            let filled = program.slots_for(uniform);
            let Some(&first) = filled.first() else {
                program.warn_if_undeclared(uniform, reporter);
                continue;
            };
            let fitted = match (&uniform.value, slots[first].kind) {
                (UniformValue::Texture(handle), SlotType::Texture) => {
                    texture(handle)
                        .map(|bound| textures[numbers[first][0] as usize] = bound)
                        .unwrap_or_else(|| is_complete = false);
                    Ok(())
                }
                (UniformValue::Typed(given, _), SlotType::Numbers(kind)) if *given != kind => {
                    Err(format!("a {kind}, and this is a {given}"))
                }
                (UniformValue::Bare(given) | UniformValue::Typed(_, given), SlotType::Numbers(kind)) => {
                    let is_array = slots[first].name != uniform.name;
                    check_numbers(given, kind, is_array).map(|()| {
                        filled
                            .iter()
                            .zip(given.chunks(kind.numbers()))
                            .for_each(|(&slot, value)| numbers[slot] = value.to_vec());
                    })
                }
                (_, SlotType::Numbers(kind)) => Err(format!("a {kind}, and this is a texture")),
                _ => Err("a texture".to_owned()),
            };
            if let Err(declared) = fitted {
                let error = Error::new(format!("the shader declares `{}` as {declared}", uniform.name));
                reporter.report(error.at(uniform.location.clone()));
            }
        }
        let panorama = slots.iter().position(|slot| slot.name == PANORAMA).map(|slot| {
            numbers[slot] = vec![textures.len() as f64];
            textures.len() as u32
        });
        let from_frame = left_to_frame(slots, uniforms, program.place.as_ref(), reporter);
        is_complete.then_some(Self { program, numbers, textures, from_frame, panorama })
    }

    /// Whether each object needs a draw call of its own.
    pub(crate) fn is_per_object(&self) -> bool {
        let CustomProgram { program, model, model_rot, .. } = &*self.program;
        program.model_attribute().is_none() || model.is_some() || model_rot.is_some()
    }

    /// Puts the program in use, with these values.
    pub(crate) fn bind(&self, clip_from_world: Mat4, seconds: f32, scene: &Scene) -> &Program {
        let CustomProgram { program, proj_view, time, .. } = &*self.program;
        program.use_it();
        program.uniforms().iter().zip(&self.numbers).for_each(|(slot, numbers)| program.set(slot, numbers));
        self.textures.iter().zip(0..).for_each(|(texture, unit)| texture.bind(unit));
        for &(slot, place) in &self.from_frame {
            program.set(&program.uniforms()[slot], &scene.surroundings.numbers(place));
        }
        if let (Some(unit), Some(SkyLook::Panorama(panorama))) = (self.panorama, &scene.sky) {
            panorama.blurred.texture.bind(unit, None);
        }
        proj_view.iter().for_each(|slot| program.set(slot, &clip_from_world.to_cols_array()));
        time.iter().for_each(|slot| program.set(slot, &[seconds]));
        program
    }

    pub(crate) fn set_model(&self, transform: Affine3A) {
        let CustomProgram { program, model, model_rot, .. } = &*self.program;
        model.iter().for_each(|slot| program.set(slot, &Mat4::from(transform).to_cols_array()));
        if let Some(slot) = model_rot {
            let Mat3A { x_axis, y_axis, z_axis } = transform.matrix3;
            let axes = Mat3A::from_cols(
                x_axis.normalize_or(Vec3A::X),
                y_axis.normalize_or(Vec3A::Y),
                z_axis.normalize_or(Vec3A::Z),
            );
            program.set(slot, &Mat4::from_mat3a(axes).to_cols_array());
        }
    }
}

/// The slots that a material with these uniforms leaves to the [`Surroundings`], each with its place there. A slot of
/// another type is the shader's own, with a warning at `place`.
fn left_to_frame(
    slots: &[UniformSlot],
    uniforms: &Uniforms,
    place: Option<&Location>,
    reporter: &Reporter,
) -> Vec<(usize, usize)> {
    let is_given = |name: &str| uniforms.iter().any(|uniform| uniform.name == name);
    let left = |(index, slot): (usize, &UniformSlot)| {
        let (at, kind) = Surroundings::find(&slot.name)?;
        // A material's own colour of fog wins over the sky too.
        if is_given(if slot.name == FOG_TO_SKY { FOG_COLOR } else { &slot.name }) {
            return None;
        }
        if slot.kind != SlotType::Numbers(kind) {
            let warning = Error::warning(format!("the engine sets `{}` only if it is a {kind}", slot.name));
            reporter.report(warning.at(place.cloned()));
            return None;
        }
        Some((index, at))
    };
    slots.iter().enumerate().filter_map(left).collect()
}

/// The error is the end of the sentence "the shader declares it as ...".
fn check_numbers(given: &[f64], kind: UniformType, is_array: bool) -> Result<(), String> {
    let fits =
        if is_array { given.len().is_multiple_of(kind.numbers()) } else { given.len() == kind.numbers() };
    if !fits {
        return Err(format!("a {kind}, which has {} numbers, not {}", kind.numbers(), given.len()));
    }
    match given.iter().find(|&&number| number != f64::from(number as i32)) {
        Some(number) if matches!(kind, UniformType::Int(_)) => {
            Err(format!("a {kind}, which cannot hold {number}"))
        }
        _ => Ok(()),
    }
}
