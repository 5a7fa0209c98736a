//! From a frame's batches to the draw calls that show what is in view.

use std::ops::Range;
use std::rc::Rc;

use caique_core::glam::{Affine3A, Mat4, Vec3A, Vec4};
use caique_core::{Assets, Batch, Frame};

use crate::cull::Frustum;
use crate::resources::{GpuMaterial, GpuMesh, Resources};

/// Some triangles of a mesh, and the material that they are drawn with.
#[derive(Clone)]
pub(crate) struct Part {
    pub mesh: Rc<GpuMesh>,
    pub indices: Range<u32>,
    pub material: Rc<GpuMaterial>,
}

/// A run of instances of one part: one draw call, unless its shader is drawn per object.
pub(crate) struct Draw {
    pub part: usize,
    pub instances: Range<usize>,
    pub mirrored: bool,
}

/// One blended object, waiting for its place in the order.
struct Blended {
    depth: f32,
    part: usize,
    instance: usize,
    mirrored: bool,
}

/// Keeps its memory between frames.
#[derive(Default)]
pub(crate) struct DrawList {
    pub parts: Vec<Part>,
    /// Opaque draws first, then blended ones from far to near.
    pub draws: Vec<Draw>,
    /// As `Instance::packed` for the built-in shader, and as true matrices for custom ones.
    pub instances: Vec<[Vec4; 4]>,
    pub visible: usize,
    /// Batches whose assets are on their way.
    pub waiting: usize,
    mirrored: Vec<[Vec4; 4]>,
    blended: Vec<Blended>,
}

impl DrawList {
    pub(crate) fn clear(&mut self) {
        self.parts.clear();
        self.draws.clear();
        self.instances.clear();
        (self.visible, self.waiting) = (0, 0);
    }

    /// `forward` is where the camera looks, in the world.
    pub(crate) fn build(
        &mut self,
        frame: &Frame,
        frustum: &Frustum,
        forward: Vec3A,
        resources: &mut Resources,
        assets: &Assets,
    ) {
        for batch in frame.batches() {
            let first_part = self.parts.len();
            if resources.parts(batch, assets, &mut self.parts).is_none() {
                self.parts.truncate(first_part);
                self.waiting += 1;
            } else if first_part < self.parts.len() {
                self.add_batch(batch, first_part, frustum, forward);
            }
        }
        let parts = &self.parts;
        // Like materials together, so that the driver changes state less; otherwise in the frame's order.
        self.draws.sort_unstable_by_key(|draw| (parts[draw.part].material.order, draw.part, draw.mirrored));
        self.add_blended();
    }

    fn add_batch(&mut self, batch: &Batch, first_part: usize, frustum: &Frustum, forward: Vec3A) {
        let extent = self.parts[first_part].mesh.extent;
        let start = self.instances.len();
        for instance in batch.instances() {
            let transform = instance.transform();
            if frustum.sees(&extent, &transform) {
                let is_mirrored = transform.matrix3.determinant() < 0.0;
                if is_mirrored { &mut self.mirrored } else { &mut self.instances }.push(instance.packed());
            }
        }
        let mirrored_start = self.instances.len();
        self.instances.append(&mut self.mirrored);
        let end = self.instances.len();
        self.visible += end - start;

        for part in first_part..self.parts.len() {
            let material = &self.parts[part].material;
            for (mut instances, mirrored) in [(start..mirrored_start, false), (mirrored_start..end, true)] {
                if material.is_custom() {
                    let copy = self.instances.len();
                    self.instances.extend_from_within(instances);
                    instances = copy..self.instances.len();
                    self.instances[copy..].iter_mut().for_each(|packed| *packed = as_matrix(*packed));
                }
                if material.blend {
                    let depth =
                        |instance: usize| extent.center(&unpack(self.instances[instance])).dot(forward);
                    self.blended.extend(instances.map(|instance| Blended {
                        depth: depth(instance),
                        part,
                        instance,
                        mirrored,
                    }));
                } else if !instances.is_empty() {
                    self.draws.push(Draw { part, instances, mirrored });
                }
            }
        }
    }

    fn add_blended(&mut self) {
        // The tie-break makes the order stable without the scratch memory of a stable sort.
        self.blended.sort_unstable_by(|a, b| {
            b.depth.total_cmp(&a.depth).then((a.part, a.instance).cmp(&(b.part, b.instance)))
        });
        for run in self.blended.chunk_by(|a, b| (a.part, a.mirrored) == (b.part, b.mirrored)) {
            let start = self.instances.len();
            for blended in run {
                self.instances.push(self.instances[blended.instance]);
            }
            self.draws.push(Draw {
                part: run[0].part,
                instances: start..self.instances.len(),
                mirrored: run[0].mirrored,
            });
        }
        self.blended.clear();
    }
}

/// The transform in an `Instance::packed`, or in a matrix.
pub(crate) fn unpack(columns: [Vec4; 4]) -> Affine3A {
    let [x, y, z, origin] = columns.map(Vec3A::from_vec4);
    Affine3A::from_cols(x, y, z, origin)
}

fn as_matrix(packed: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = unpack(packed).into();
    [x_axis, y_axis, z_axis, w_axis]
}
