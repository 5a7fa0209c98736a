//! The GPU's copies of assets: made on first use, and freed when the asset is.

mod cache;
mod material;
mod placeholder;
mod texture;

use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use caique_core::{AssetId, AssetState, Assets, Batch, Key, Mesh, Result};
use foldhash::{HashMap, HashSet};

use crate::cull::Extent;
use crate::draw_list::Part;
use crate::gl::{Device, Geometry};
use cache::{Budget, Shared};
use material::Materials;
pub(crate) use material::{GpuMaterial, Shading};
pub(crate) use texture::BoundTexture;

pub(crate) struct GpuMesh {
    pub geometry: Geometry,
    pub extent: Extent,
    data: Arc<Mesh>,
}

impl GpuMesh {
    fn new(device: &Rc<Device>, data: Arc<Mesh>) -> Self {
        Self { geometry: device.timed(|| Geometry::new(device, &data)), extent: data.bounds().into(), data }
    }
}

pub(crate) struct Resources {
    device: Rc<Device>,
    changes: Receiver<AssetId>,
    budget: Budget,
    meshes: HashMap<AssetId, Rc<GpuMesh>>,
    shared_meshes: Shared<(), GpuMesh>,
    broken_mesh: Rc<GpuMesh>,
    materials: Materials,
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
            device: device.clone(),
        })
    }

    /// Lets go of whatever was unloaded or changed since the last frame.
    pub(crate) fn take_in_changes(&mut self, assets: &Assets) {
        let changed: HashSet<_> = self.changes.try_iter().collect();
        if !changed.is_empty() {
            let is_edited = |id: &AssetId| matches!(assets.manager().clone().poll(*id), AssetState::Ready(_));
            if changed.iter().any(is_edited) {
                self.budget.lift();
            }
            self.device.timed(|| {
                self.meshes.retain(|id, _| !changed.contains(id));
                self.materials.forget(&changed, is_edited);
            });
            self.shared_meshes.prune();
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.budget.end_frame();
    }

    /// Appends the parts that a batch is drawn as. `None` if one is not ready; all have then been asked for.
    pub(crate) fn parts(&mut self, batch: &Batch, assets: &Assets, parts: &mut Vec<Part>) -> Option<()> {
        let mesh = self.mesh(batch.mesh(), assets);
        let given = batch.material().map(|key| self.materials.material(key, assets, &mut self.budget));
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
            parts.push(Part { indices: all, mesh, material: material? });
            return Some(());
        }
        let before = parts.len();
        for submesh in mesh.data.submeshes() {
            let material = match &submesh.material {
                Some(own) => self.materials.material(own.key(), assets, &mut self.budget),
                None => Some(self.materials.plain.clone()),
            };
            parts.extend(material.map(|material| Part {
                mesh: mesh.clone(),
                indices: submesh.indices.clone(),
                material,
            }));
        }
        (parts.len() - before == mesh.data.submeshes().len()).then_some(())
    }

    fn mesh(&mut self, key: Key<Mesh>, assets: &Assets) -> Option<Rc<GpuMesh>> {
        if let Some(mesh) = self.meshes.get(&key.id()) {
            return Some(mesh.clone());
        }
        let mesh = match assets.poll(key) {
            AssetState::Ready(data) => self.shared_meshes.obtain(&data, (), || {
                let bytes = size_of_val(data.vertices()) + size_of_val(data.indices());
                self.budget.spend(bytes, assets).then(|| GpuMesh::new(&self.device, data.clone()))
            })?,
            AssetState::Failed(_) => self.broken_mesh.clone(),
            _ => return None,
        };
        self.meshes.insert(key.id(), mesh.clone());
        Some(mesh)
    }
}
