//! The GPU's copies of assets: made on first use, and freed when the asset is.

mod cache;
mod material;
mod pictures;
mod placeholder;
mod texture;

use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{
    AlphaMode, AssetId, AssetState, Assets, Key, Material, Mesh, Result, Sky, Texture, Topology, Vertex,
};
use foldhash::{HashMap, HashSet};

use crate::canvas::Texts;
use crate::cull::Extent;
use crate::draw_list::Part;
use crate::gl::{Device, Geometry};
use crate::sky::{Panoramas, SkyLook};
pub(crate) use cache::Budget;
use cache::Shared;
use material::Materials;
pub(crate) use material::{GpuMaterial, Shading};
pub(crate) use pictures::Sheet;
use pictures::{Picture, Pictures};
pub(crate) use texture::BoundTexture;

pub(crate) struct GpuMesh {
    pub geometry: Geometry,
    pub extent: Extent,
    /// Lines and points that have no normals are not lit.
    pub can_be_lit: bool,
    pub data: Arc<Mesh>,
}

impl GpuMesh {
    fn new(device: &Rc<Device>, data: Arc<Mesh>) -> Self {
        let can_be_lit = data.topology() == Topology::Triangles
            || data.vertices().iter().any(|vertex| vertex.normal != Vec3::ZERO);
        Self {
            geometry: device.timed(|| Geometry::new(device, &data)),
            extent: data.bounds().into(),
            can_be_lit,
            data,
        }
    }
}

/// A mesh, and the material that replaces its own.
pub(crate) type Look = (Key<Mesh>, Option<Key<Material>>);

pub(crate) struct Resources {
    device: Rc<Device>,
    changes: Receiver<AssetId>,
    budget: Budget,
    meshes: HashMap<AssetId, Rc<GpuMesh>>,
    shared_meshes: Shared<(), GpuMesh>,
    broken_mesh: Rc<GpuMesh>,
    materials: Materials,
    panoramas: Panoramas,
    pub pictures: Pictures,
    pub texts: Texts,
    /// An opaque and a blended line, from the first frame that has any.
    lines: Option<[Part; 2]>,
}

impl Resources {
    pub(crate) fn new(device: &Rc<Device>, assets: &Assets) -> Result<Self> {
        Ok(Self {
            changes: assets.manager().subscribe(),
            budget: Budget::default(),
            meshes: HashMap::default(),
            shared_meshes: Shared::default(),
            broken_mesh: Rc::new(GpuMesh::new(device, Arc::new(placeholder::mesh()?))),
            materials: Materials::new(device)?,
            panoramas: Panoramas::new(device),
            pictures: Pictures::new(device),
            texts: Texts::new(device),
            lines: None,
            device: device.clone(),
        })
    }

    /// Lets go of whatever was unloaded or changed since the last frame.
    pub(crate) fn take_in_changes(&mut self, assets: &Assets) {
        let changed: HashSet<_> = self.changes.try_iter().collect();
        if !changed.is_empty() {
            let is_edited = |id: &AssetId| matches!(assets.manager().clone().poll(*id), AssetState::Ready(_));
            changed.iter().filter(|id| is_edited(id)).for_each(|&id| self.budget.note_edit(id));
            // These only delete, and each object takes the context back for that.
            self.device.timed(|| {
                self.meshes.retain(|id, _| !changed.contains(id));
                self.panoramas.forget(|id| changed.contains(id) && !is_edited(id));
                self.pictures.forget(&changed);
                self.materials.forget(&changed, is_edited);
            });
            self.texts.forget(|id| changed.contains(&id));
            self.shared_meshes.prune();
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.budget.end_frame();
        self.texts.end_picture();
    }

    /// How to draw a sky now, and whether its panorama is still on its way.
    pub(crate) fn sky(&mut self, sky: &Sky, assets: &Assets) -> Result<(SkyLook, bool)> {
        let Some(image) = &sky.image else { return Ok((SkyLook::Gradient, false)) };
        let (panorama, is_waiting) = self.panoramas.advance(image, assets, &mut self.budget)?;
        Ok((panorama.map_or(SkyLook::Gradient, SkyLook::Panorama), is_waiting))
    }

    /// A texture for sprites. The error says whether it is on its way.
    pub(crate) fn picture(&mut self, key: Key<Texture>, assets: &Assets) -> Result<Picture, bool> {
        self.pictures.picture(key, assets, &mut self.budget)
    }

    /// An unlit line from the origin to 1 along X.
    pub(crate) fn line(&mut self, is_blended: bool) -> Result<Part> {
        let lines = match &mut self.lines {
            Some(lines) => lines,
            unmade => {
                let ends = [Vec3::ZERO, Vec3::X].map(|end| Vertex::new(end, Vec3::ZERO, Vec2::ZERO));
                let mesh = Mesh::from_topology(Topology::Lines, ends.into(), vec![0, 1])?;
                let mesh = Rc::new(GpuMesh::new(&self.device, Arc::new(mesh)));
                unmade.insert([AlphaMode::Opaque, AlphaMode::Blend].map(|alpha| {
                    let material =
                        GpuMaterial::untextured(&Material::default().with_alpha(alpha), usize::MAX);
                    Part::new(&mesh, 0..2, material)
                }))
            }
        };
        Ok(lines[usize::from(is_blended)].clone())
    }

    /// Appends the parts that a look is drawn as. `None` if one is not ready; all have then been asked for.
    pub(crate) fn parts(
        &mut self,
        (mesh, material): Look,
        assets: &Assets,
        parts: &mut Vec<Part>,
    ) -> Option<()> {
        let mesh = self.mesh(mesh, assets);
        let given = material.map(|key| self.materials.material(key, assets, &mut self.budget));
        let mesh = mesh?;
        let given = if Rc::ptr_eq(&mesh, &self.broken_mesh) {
            Some(Some(self.materials.broken.clone()))
        } else {
            given
        };
        let all = 0..mesh.data.indices().len() as u32;
        if all.is_empty() {
            return Some(());
        }
        if let Some(material) = given {
            parts.push(Part::new(&mesh, all, material?));
            return Some(());
        }
        let before = parts.len();
        for submesh in mesh.data.submeshes() {
            let material = match &submesh.material {
                Some(own) => self.materials.material(own.key(), assets, &mut self.budget),
                None => Some(self.materials.plain.clone()),
            };
            parts.extend(material.map(|material| Part::new(&mesh, submesh.indices.clone(), material)));
        }
        (parts.len() - before == mesh.data.submeshes().len()).then_some(())
    }

    fn mesh(&mut self, key: Key<Mesh>, assets: &Assets) -> Option<Rc<GpuMesh>> {
        if let Some(mesh) = self.meshes.get(&key.id()) {
            return Some(mesh.clone());
        }
        let mesh = match assets.poll(key) {
            AssetState::Ready(data) => self.shared_meshes.obtain(&data, (), || {
                let bytes = size_of_val(data.vertices())
                    + size_of_val(data.indices())
                    + size_of_val(data.colors())
                    + size_of_val(data.tangents())
                    + size_of_val(data.joint_weights());
                self.budget.spend(key.id(), bytes, assets).then(|| GpuMesh::new(&self.device, data.clone()))
            })?,
            AssetState::Failed(_) => self.broken_mesh.clone(),
            _ => return None,
        };
        self.meshes.insert(key.id(), mesh.clone());
        Some(mesh)
    }
}
