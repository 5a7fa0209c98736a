//! Materials, with their textures and shaders at hand.

use std::rc::Rc;

use caique_core::{AlphaMode, AssetId, AssetState, Assets, Handle, Key, Material, Result, Shader};
use foldhash::{HashMap, HashSet};

use super::cache::Budget;
use super::placeholder;
use super::texture::Textures;
use crate::gl::Device;
use crate::shaders::{CustomProgram, CustomValues, StandardValues};

pub(crate) struct GpuMaterial {
    pub shading: Shading,
    pub double_sided: bool,
    pub blend: bool,
    /// Sorts like materials together, the same way in every run.
    pub order: usize,
}

pub(crate) enum Shading {
    Standard(StandardValues),
    Custom(CustomValues),
}

impl GpuMaterial {
    fn new(material: &Material, shading: Shading, order: usize) -> Rc<Self> {
        Rc::new(Self {
            shading,
            double_sided: material.double_sided,
            blend: material.alpha == AlphaMode::Blend,
            order,
        })
    }

    pub(crate) fn is_custom(&self) -> bool {
        matches!(self.shading, Shading::Custom(_))
    }
}

pub(super) struct Materials {
    device: Rc<Device>,
    textures: Textures,
    /// `None` for a shader that does not compile.
    programs: HashMap<AssetId, Option<Rc<CustomProgram>>>,
    /// The last good version of each shader that has been edited and not yet compiled again.
    retired: HashMap<AssetId, Rc<CustomProgram>>,
    /// Each with the assets that it was made from.
    materials: HashMap<AssetId, (Rc<GpuMaterial>, Vec<AssetId>)>,
    made: usize,
    pub plain: Rc<GpuMaterial>,
    pub broken: Rc<GpuMaterial>,
}

impl Materials {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        let untextured = |material, order| {
            GpuMaterial::new(&material, Shading::Standard(StandardValues::new(&material, None)), order)
        };
        Ok(Self {
            textures: Textures::new(device)?,
            programs: HashMap::default(),
            retired: HashMap::default(),
            materials: HashMap::default(),
            made: 1,
            plain: untextured(Material::default(), 0),
            broken: untextured(placeholder::material(), 1),
            device: device.clone(),
        })
    }

    pub(super) fn forget(&mut self, changed: &HashSet<AssetId>, is_edited: impl Fn(&AssetId) -> bool) {
        self.materials.retain(|_, (_, sources)| !sources.iter().any(|id| changed.contains(id)));
        self.retired.extend(
            self.programs
                .extract_if(|id, _| changed.contains(id))
                .filter_map(|(id, program)| Some((id, program?))),
        );
        self.retired.retain(|id, _| is_edited(id));
        self.textures.forget(changed);
    }

    /// `None` while it, or anything that it needs, is on its way.
    pub(super) fn material(
        &mut self,
        key: Key<Material>,
        assets: &Assets,
        budget: &mut Budget,
    ) -> Option<Rc<GpuMaterial>> {
        if let Some((material, _)) = self.materials.get(&key.id()) {
            return Some(material.clone());
        }
        let mut sources = vec![key.id()];
        let material = match assets.poll(key) {
            AssetState::Ready(material) => self.make(&material, assets, budget, &mut sources)?,
            AssetState::Failed(_) => self.broken.clone(),
            _ => return None,
        };
        self.materials.insert(key.id(), (material.clone(), sources));
        Some(material)
    }

    fn make(
        &mut self,
        material: &Material,
        assets: &Assets,
        budget: &mut Budget,
        sources: &mut Vec<AssetId>,
    ) -> Option<Rc<GpuMaterial>> {
        let shading = if let Some(shader) = &material.shader {
            sources.push(shader.key().id());
            let Some(program) = self.program(shader, assets)? else { return Some(self.broken.clone()) };
            let blank = self.textures.white.clone();
            let texture = |handle: &_| self.textures.texture(handle, false, assets, budget, sources);
            Shading::Custom(CustomValues::new(
                program,
                &material.uniforms,
                &blank,
                assets.reporter(),
                texture,
            )?)
        } else {
            let texture = match &material.texture {
                Some(handle) => Some(self.textures.texture(handle, true, assets, budget, sources)?),
                None => None,
            };
            Shading::Standard(StandardValues::new(material, texture))
        };
        self.made += 1;
        Some(GpuMaterial::new(material, shading, self.made))
    }

    /// `None` while the shader is on its way, and `Some(None)` if it is broken.
    fn program(&mut self, shader: &Handle<Shader>, assets: &Assets) -> Option<Option<Rc<CustomProgram>>> {
        let id = shader.key().id();
        if let Some(program) = self.programs.get(&id) {
            return Some(program.clone());
        }
        let program = match assets.poll(shader) {
            AssetState::Ready(data) => match (
                self.device.timed(|| CustomProgram::new(&self.device, &data)),
                self.retired.remove(&id),
            ) {
                (Err(error), Some(last_good)) => {
                    assets.manager().reject(id, error);
                    Some(last_good)
                }
                (compiled, _) => assets.reporter().ok(compiled).map(Rc::new),
            },
            AssetState::Loading => return None,
            _ => None,
        };
        Some(self.programs.entry(id).or_insert(program).clone())
    }
}
