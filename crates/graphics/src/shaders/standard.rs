//! The built-in shader. It is compiled once for each set of features in use, so that none costs anything unused.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use caique_core::{AlphaMode, Error, Material, Result};
use foldhash::HashMap;

use crate::gl::{Device, Program, ProgramError};
use crate::lights::MOST_LIGHTS;
use crate::resources::BoundTexture;

/// What a material gives the built-in shader.
pub(crate) struct StandardValues {
    features: Features,
    /// Colours as amounts of light.
    uniforms: [(&'static str, [f32; 4]); 3],
    texture: Option<BoundTexture>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Features {
    texture: bool,
    lit: bool,
    mask: bool,
    local_lights: bool,
}

impl StandardValues {
    pub(crate) fn new(material: &Material, texture: Option<BoundTexture>) -> Self {
        let mask = material.alpha == AlphaMode::Mask;
        Self {
            features: Features {
                texture: texture.is_some(),
                lit: !material.unlit,
                mask,
                local_lights: false,
            },
            uniforms: [
                ("u_color", material.color.to_linear()),
                ("u_emissive", material.emissive.to_linear()),
                ("u_surface", [material.metallic, material.roughness, 0.0, 0.0]),
            ],
            texture,
        }
    }
}

pub(crate) struct StandardPrograms {
    device: Rc<Device>,
    compiled: HashMap<Features, Program>,
}

impl StandardPrograms {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), compiled: HashMap::default() }
    }

    /// Puts the right program in use, with a material's values.
    pub(crate) fn bind(&mut self, values: &StandardValues, has_local_lights: bool) -> Result<&Program> {
        let features = Features { local_lights: has_local_lights && values.features.lit, ..values.features };
        let program = match self.compiled.entry(features) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(compile(&self.device, features)?),
        };
        program.use_it();
        for (name, numbers) in &values.uniforms {
            program.uniform(name).into_iter().for_each(|slot| program.set(slot, numbers));
        }
        values.texture.iter().for_each(|texture| texture.bind(0));
        Ok(program)
    }
}

fn compile(device: &Rc<Device>, features: Features) -> Result<Program> {
    let Features { texture, lit, mask, local_lights } = features;
    let mut head = format!("#version 330 core\n#define MOST_LIGHTS {MOST_LIGHTS}\n");
    for (name, is_on) in [("TEXTURE", texture), ("LIT", lit), ("MASK", mask), ("LOCAL_LIGHTS", local_lights)]
    {
        head += &format!("#define {name} {}\n", u8::from(is_on));
    }
    head += include_str!("scene.glsl");
    let (vertex, fragment) =
        (head.clone() + include_str!("standard.vert.glsl"), head + include_str!("standard.frag.glsl"));
    compile_built_in(device, &vertex, &fragment)
}

/// Compiles one of the engine's own shaders, where a failure is the driver's and not the game's.
pub(crate) fn compile_built_in(device: &Rc<Device>, vertex: &str, fragment: &str) -> Result<Program> {
    Program::new(device, vertex, fragment).map_err(|error| {
        let (ProgramError::Vertex(log) | ProgramError::Fragment(log) | ProgramError::Link(log)) = error;
        Error::new("the graphics driver does not take the built-in shader").with_note(log)
    })
}
