//! Materials, with their textures and shaders at hand.

use std::rc::Rc;
use std::sync::Arc;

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

#[allow(
    clippy::large_enum_variant,
    reason = "it is behind an `Rc` already, and the large one is the usual one"
)]
pub(crate) enum Shading {
    Standard(StandardValues),
    Custom(CustomValues),
}

impl GpuMaterial {
    /// For the built-in shader, of a material that has no textures.
    pub(super) fn untextured(material: &Material, order: usize) -> Rc<Self> {
        Self::new(material, Shading::Standard(StandardValues::new(material, Default::default())), order)
    }

    fn new(material: &Material, shading: Shading, order: usize) -> Rc<Self> {
        Rc::new(Self {
            shading,
            double_sided: material.double_sided,
            blend: material.alpha == AlphaMode::Blend,
            order,
        })
    }

    /// `None` with a custom shader.
    pub(crate) fn standard(&self) -> Option<&StandardValues> {
        match &self.shading {
            Shading::Standard(values) => Some(values),
            Shading::Custom(_) => None,
        }
    }

    pub(crate) fn is_custom(&self) -> bool {
        matches!(self.shading, Shading::Custom(_))
    }
}

pub(super) struct Materials {
    device: Rc<Device>,
    textures: Textures,
    programs: HashMap<AssetId, Result<Rc<CustomProgram>>>,
    /// The last good version of each shader and material that has been edited and not yet made again.
    retired_programs: HashMap<AssetId, Rc<CustomProgram>>,
    retired_materials: HashMap<AssetId, Rc<GpuMaterial>>,
    /// Each with the assets that it was made from.
    materials: HashMap<AssetId, (Rc<GpuMaterial>, Vec<AssetId>)>,
    made: usize,
    pub plain: Rc<GpuMaterial>,
    pub broken: Rc<GpuMaterial>,
}

impl Materials {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            textures: Textures::new(device)?,
            programs: HashMap::default(),
            retired_programs: HashMap::default(),
            retired_materials: HashMap::default(),
            materials: HashMap::default(),
            made: 1,
            plain: GpuMaterial::untextured(&Material::default(), 0),
            broken: GpuMaterial::untextured(&placeholder::material(), 1),
            device: device.clone(),
        })
    }

    pub(super) fn forget(&mut self, changed: &HashSet<AssetId>, is_edited: impl Fn(&AssetId) -> bool) {
        let is_stale = |_: &_, (_, sources): &mut (_, Vec<_>)| sources.iter().any(|id| changed.contains(id));
        let stale = self.materials.extract_if(is_stale).map(|(id, (material, _))| (id, material));
        self.retired_materials.extend(stale.filter(|(_, material)| !Rc::ptr_eq(material, &self.broken)));
        let stale = self.programs.extract_if(|id, _| changed.contains(id));
        self.retired_programs.extend(stale.filter_map(|(id, program)| Some((id, program.ok()?))));
        self.retired_materials.retain(|id, _| is_edited(id));
        self.retired_programs.retain(|id, _| is_edited(id));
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
        let (mut sources, last_good) = (vec![key.id()], self.retired_materials.get(&key.id()).cloned());
        let material = match assets.poll(key) {
            AssetState::Ready(material) => {
                match self.make(&material, last_good.as_ref(), assets, budget, &mut sources) {
                    Some(made) => made,
                    None => return last_good,
                }
            }
            AssetState::Failed(_) => self.broken.clone(),
            _ => return None,
        };
        self.retired_materials.remove(&key.id());
        self.materials.insert(key.id(), (material.clone(), sources));
        Some(material)
    }

    fn make(
        &mut self,
        material: &Material,
        last_good: Option<&Rc<GpuMaterial>>,
        assets: &Assets,
        budget: &mut Budget,
        sources: &mut Vec<AssetId>,
    ) -> Option<Rc<GpuMaterial>> {
        let shading = if let Some(shader) = &material.shader {
            let shader = &assets.settled(shader)?;
            sources.push(shader.key().id());
            let program = match (self.program(shader, assets)?, last_good) {
                (Ok(program), _) => program,
                (Err(error), Some(last_good)) => {
                    assets.manager().reject(shader.key().id(), error);
                    return Some(last_good.clone());
                }
                (Err(error), None) => {
                    assets.reporter().report(error);
                    return Some(self.broken.clone());
                }
            };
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
            // All are asked for before any is waited for, so that they load side by side.
            let maps = StandardValues::textures(material).map(|wanted| {
                wanted.map(|(handle, is_color)| {
                    self.textures.texture(handle, is_color, assets, budget, sources)
                })
            });
            if maps.iter().flatten().any(Option::is_none) {
                return None;
            }
            Shading::Standard(StandardValues::new(material, maps.map(Option::flatten)))
        };
        self.made += 1;
        Some(GpuMaterial::new(material, shading, self.made))
    }

    /// `None` while the shader is on its way.
    fn program(&mut self, shader: &Handle<Shader>, assets: &Assets) -> Option<Result<Rc<CustomProgram>>> {
        let id = shader.key().id();
        if let Some(program) = self.programs.get(&id) {
            return Some(program.clone());
        }
        let program = match assets.poll(shader) {
            AssetState::Ready(data) => {
                let compiled = self.device.timed(|| CustomProgram::new(&self.device, &data));
                match (compiled, self.retired_programs.remove(&id)) {
                    (Err(error), Some(last_good)) => {
                        // It may have been mended while it was being compiled.
                        if matches!(assets.poll(shader), AssetState::Ready(now) if Arc::ptr_eq(&now, &data)) {
                            assets.manager().reject(id, error);
                        }
                        Ok(last_good)
                    }
                    (compiled, _) => compiled.map(Rc::new),
                }
            }
            AssetState::Failed(error) => Err(error),
            AssetState::Loading => return None,
            _ => Err("this shader belongs to another asset manager".into()),
        };
        Some(self.programs.entry(id).or_insert(program).clone())
    }
}
