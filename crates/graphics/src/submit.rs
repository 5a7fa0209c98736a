//! Hands a draw list to the driver.

use std::rc::Rc;

use caique_core::glam::Mat4;
use caique_core::{Batch, Frame, InstanceRun, Result};

use crate::draw_list::{Draw, DrawList, Part, unpack};
use crate::gl::{Device, InstanceBuffer, JointBuffer, Layers, Raster, UniformBuffer};
use crate::lights::{CASCADES, Cascades, SHADOW_SIDE};
use crate::resources::Shading;
use crate::scene::Scene;
use crate::shaders::{Block, Features, StandardPrograms, StandardValues, Unit};
use crate::sky::SkyPainter;

/// How one frame is drawn into the picture.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub clip: Mat4,
    pub time: f32,
    /// A frame that lies over another is lit by its sky, and does not show it.
    pub shows_sky: bool,
    pub can_blend_light: bool,
}

/// What only some scenes need is made when the first of them is drawn.
pub(crate) struct Submitter {
    device: Rc<Device>,
    instances: InstanceBuffer,
    /// By [`Block`].
    blocks: [Option<UniformBuffer>; 4],
    joints: Option<JointBuffer>,
    shadows: Option<Layers>,
    /// Whether this picture has had shadows.
    has_cast: bool,
    sky: SkyPainter,
    standard: StandardPrograms,
}

impl Submitter {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self {
            instances: InstanceBuffer::new(device),
            blocks: Default::default(),
            joints: None,
            shadows: None,
            has_cast: false,
            sky: SkyPainter::new(device),
            standard: StandardPrograms::new(device),
            device: device.clone(),
        }
    }

    /// Gives back the shadow maps' memory, if the picture had no use for it.
    pub(crate) fn end_picture(&mut self) {
        if !std::mem::take(&mut self.has_cast) {
            self.shadows = None;
        }
    }

    /// Compiles the shaders that `parts` lack, or only one of them unless `all_at_once`. Returns how many parts
    /// still lack one.
    pub(crate) fn warm(&mut self, parts: &[Part], scene: &Scene, all_at_once: bool) -> Result<usize> {
        // The first sky has tables to work out.
        self.bind_frame_textures(scene)?;
        let (mut may, mut lacking) = (true, 0);
        for (part, values) in parts.iter().filter_map(|part| Some((part, part.material.standard()?))) {
            let caster = (scene.cascades.is_some() && part.casts()).then(|| caster_features(part, values));
            for features in caster.into_iter().chain([features(part, values, scene, true)]) {
                if self.standard.has(features) {
                    continue;
                }
                if !std::mem::replace(&mut may, all_at_once) {
                    lacking += 1;
                    break;
                }
                self.standard.variant(features)?;
            }
        }
        Ok(lacking)
    }

    fn fill<T: Copy>(&mut self, block: Block, data: &[T]) {
        self.blocks[block as usize]
            .get_or_insert_with(|| UniformBuffer::new(&self.device))
            .fill(block as u32, data);
    }

    /// Does all that comes before the frame's own pass, and returns the number of draw calls.
    pub(crate) fn upload_and_cast(&mut self, frame: &Frame, list: &DrawList, scene: &Scene) -> Result<usize> {
        self.has_cast |= scene.cascades.is_some();
        if !list.draws.is_empty() || scene.sky.is_some() {
            self.fill(Block::Scene, &scene.block);
        }
        if list.draws.is_empty() {
            return Ok(0);
        }
        let runs = frame.batches().flat_map(Batch::runs).filter_map(InstanceRun::packed);
        list.instances.upload(runs, &mut self.instances);
        if !list.skins.joints.is_empty() {
            let joints = self.joints.get_or_insert_with(|| JointBuffer::new(&self.device));
            joints.fill(Unit::Joints as u32, &list.skins.joints);
        }
        if scene.features.has(Features::LAMPS) {
            self.fill(Block::Lamps, &scene.lights.lamp_block);
        }
        if scene.features.has(Features::CLUSTERS) {
            self.fill(Block::Clusters, &scene.clusters.block);
        }
        let has_receivers = || list.draws.iter().any(|draw| list.parts[draw.part].is_lit());
        scene
            .cascades
            .as_ref()
            .filter(|_| has_receivers())
            .map_or(Ok(0), |cascades| self.cast(list, cascades))
    }

    fn cast(&mut self, list: &DrawList, cascades: &Cascades) -> Result<usize> {
        self.fill(Block::Cascades, &cascades.block());
        let shadows = match &mut self.shadows {
            Some(shadows) => shadows,
            unmade => unmade.insert(Layers::depths(&self.device, SHADOW_SIDE, CASCADES)?),
        };
        self.device.set_casting(true);
        for (layer, clip) in cascades.layers() {
            shadows.aim(layer, 0);
            let mut in_use = None;
            for draw in &list.casters[layer] {
                let part = &list.parts[draw.part];
                let Some(values) = part.material.standard() else { continue };
                let features = caster_features(part, values);
                let variant = self.standard.variant(features)?;
                // Only a mask reads its material.
                if in_use.replace(features) != Some(features) || features.has(Features::MASK) {
                    variant.bind(values);
                    variant.program.set_named("u_cascade", &clip.to_cols_array());
                }
                part.mesh.geometry.draw(
                    &variant.program,
                    part.indices.clone(),
                    &self.instances,
                    draw.instances.clone(),
                );
            }
        }
        self.device.set_casting(false);
        Ok(list.casters.iter().map(Vec::len).sum())
    }

    /// Draws the frame, and returns the number of draw calls.
    pub(crate) fn submit(&mut self, list: &DrawList, scene: &Scene, pass: Pass) -> Result<usize> {
        let (opaque, blended) = list.split();
        let mut calls = self.draw(opaque, list, scene, pass)?;
        // After what is opaque, so that only the pixels that are left pay for it.
        if let Some(sky) = scene.sky.as_ref().filter(|_| pass.shows_sky) {
            self.sky.paint(sky, scene.features)?;
            calls += 1;
        }
        Ok(calls + self.draw(blended, list, scene, pass)?)
    }

    fn bind_frame_textures(&mut self, scene: &Scene) -> Result {
        scene.sky.iter().try_for_each(|sky| self.sky.bind_light(sky))?;
        self.joints.iter().for_each(|joints| joints.texture.bind(Unit::Joints as u32, None));
        self.shadows.iter().for_each(|shadows| shadows.texture.bind(Unit::Shadows as u32, None));
        Ok(())
    }

    fn draw(&mut self, draws: &[Draw], list: &DrawList, scene: &Scene, pass: Pass) -> Result<usize> {
        let features_of = |draw: &Draw| {
            let part = &list.parts[draw.part];
            part.material
                .standard()
                .map_or(Features::NONE, |values| features(part, values, scene, pass.can_blend_light))
        };
        let are_alike = |a: &Draw, b: &Draw| {
            Rc::ptr_eq(&list.parts[a.part].material, &list.parts[b.part].material)
                && features_of(a) == features_of(b)
        };
        let (mut calls, mut has_frame_textures) = (0, false);
        for run in draws.chunk_by(are_alike) {
            let (material, features) = (&list.parts[run[0].part].material, features_of(&run[0]));
            // A custom shader may take any texture unit.
            if !std::mem::replace(&mut has_frame_textures, !material.is_custom()) && has_frame_textures {
                self.bind_frame_textures(scene)?;
            }
            let (program, per_object) = match &material.shading {
                Shading::Standard(values) => {
                    let variant = self.standard.variant(features)?;
                    variant.bind(values);
                    (&variant.program, None)
                }
                Shading::Custom(values) => (
                    values.bind(pass.clip, pass.time, scene),
                    Some(values).filter(|values| values.is_per_object()),
                ),
            };
            for draw in run {
                let part = &list.parts[draw.part];
                let (double_sided, blend, linear) =
                    (material.double_sided, material.blend, features.has(Features::LINEAR));
                self.device.set_raster(Raster { double_sided, blend, mirrored: draw.mirrored, linear });
                let mut call = |instances| {
                    part.mesh.geometry.draw(program, part.indices.clone(), &self.instances, instances);
                    calls += 1;
                };
                let Some(values) = per_object else {
                    call(draw.instances.clone());
                    continue;
                };
                for instance in draw.instances.clone() {
                    values.set_model(unpack(list.instances[instance]));
                    call(instance..instance + 1);
                }
            }
        }
        Ok(calls)
    }
}

/// What a part's mesh asks of the built-in shader.
fn mesh_features(part: &Part, reads_color: bool) -> Features {
    Features::SKIN.when(part.is_skinned)
        | Features::VERTEX_COLORS.when(reads_color && !part.mesh.data.colors().is_empty())
}

/// The variant that draws a part, whose material has `values`, into a shadow map.
fn caster_features(part: &Part, values: &StandardValues) -> Features {
    let material = values.caster_features();
    material | mesh_features(part, material.has(Features::MASK))
}

/// The variant that draws it into the picture.
fn features(part: &Part, values: &StandardValues, scene: &Scene, can_blend_light: bool) -> Features {
    let mesh = mesh_features(part, true);
    if !part.is_lit() {
        return mesh | values.unlit_features();
    }
    let tangents = Features::TANGENTS.when(values.has_normal_map() && !part.mesh.data.tangents().is_empty());
    let linear = Features::LINEAR.when(part.material.blend && can_blend_light);
    mesh | values.features() | scene.features | tangents | linear
}
