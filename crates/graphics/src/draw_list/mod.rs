//! From a frame's objects to the draw calls that show what is in view, and cast its shadows.

mod objects;
mod skinned;

use std::ops::Range;
use std::rc::Rc;

use caique_core::glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};
use caique_core::{Assets, Batch, DebugLine, Frame, Instance, Result, Topology};

use crate::cull::Extent;
use crate::instances::Instances;
use crate::lights::{CASCADES, Cascades};
use crate::resources::{GpuMaterial, GpuMesh, Look, Resources};
use crate::view::View;
use objects::{Objects, Rigid};
use skinned::Skins;

/// A shorter run is copied sooner than the driver takes it in a call of its own.
const LONG_RUN: usize = 256;

/// Some triangles of a mesh, and the material that they are drawn with.
#[derive(Clone)]
pub(crate) struct Part {
    pub mesh: Rc<GpuMesh>,
    pub indices: Range<u32>,
    pub material: Rc<GpuMaterial>,
    /// Its instances name joints, in place of a transform.
    pub is_skinned: bool,
}

impl Part {
    pub(crate) fn new(mesh: &Rc<GpuMesh>, indices: Range<u32>, material: Rc<GpuMaterial>) -> Self {
        Self { mesh: mesh.clone(), indices, material, is_skinned: false }
    }

    pub(crate) fn is_lit(&self) -> bool {
        self.mesh.can_be_lit && self.material.standard().is_some_and(|values| values.is_lit())
    }

    /// Where a custom shader puts its vertices is not known.
    pub(crate) fn casts(&self) -> bool {
        !self.material.is_custom() && self.mesh.data.topology() == Topology::Triangles
    }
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
    /// The draws into each shadow map.
    pub casters: [Vec<Draw>; CASCADES],
    pub instances: Instances,
    pub skins: Skins,
    pub visible: usize,
    /// Batches whose assets are on their way.
    pub waiting: usize,
    /// The parts of each of the frame's batches; none while it waits.
    batches: Vec<Range<usize>>,
    mirrored: Vec<[Vec4; 4]>,
    casting: [Vec<[Vec4; 4]>; CASCADES],
    blended: Vec<Blended>,
}

impl DrawList {
    pub(crate) fn new(max_joints: usize) -> Self {
        Self { skins: Skins::new(max_joints), ..Self::default() }
    }

    pub(crate) fn clear(&mut self) {
        self.parts.clear();
        self.draws.clear();
        self.casters.iter_mut().for_each(Vec::clear);
        self.instances.clear();
        self.batches.clear();
        self.skins.clear();
        (self.visible, self.waiting) = (0, 0);
    }

    /// Finds the parts of all that the frame has, in view or not, and counts what is on its way.
    pub(crate) fn gather(&mut self, frame: &Frame, resources: &mut Resources, assets: &Assets) {
        let mut parts_of = |look: Look, parts: &mut Vec<Part>| {
            let first = parts.len();
            if resources.parts(look, assets, parts).is_none() {
                parts.truncate(first);
                self.waiting += 1;
            }
            first..parts.len()
        };
        self.batches
            .extend(frame.batches().map(|batch| parts_of((batch.mesh(), batch.material()), &mut self.parts)));
        self.skins.gather(frame, &mut self.parts, parts_of, assets.reporter());
    }

    /// The nearest and farthest depth of the gathered objects that are in view.
    pub(crate) fn depths_in_view(&self, frame: &Frame, view: &View) -> [f32; 2] {
        let (forward, position) = (Vec3A::from(view.forward), Vec3A::from(view.position));
        let widened = |[near, far]: [f32; 2], Extent { center, half }| {
            let (depth, reach) = (forward.dot(center - position), forward.abs().dot(half));
            [near.min(depth - reach), far.max(depth + reach)]
        };
        let is_seen = |extent: &Extent| view.frustum.sees(extent);
        let mut depths = self.skins.extents().filter(is_seen).fold([f32::MAX, f32::MIN], widened);
        for (batch, parts) in frame.batches().zip(&self.batches).filter(|(_, parts)| !parts.is_empty()) {
            for run in batch.runs().map(|run| Rigid::new(run, &self.parts[parts.start].mesh)) {
                if run.extent().is_none_or(|all| is_seen(&all) && widened(depths, all) != depths) {
                    depths = run.each().map(|(extent, _)| extent).filter(is_seen).fold(depths, widened);
                }
            }
        }
        depths
    }

    /// Makes the draws of what was gathered.
    pub(crate) fn build(
        &mut self,
        frame: &Frame,
        view: &View,
        cascades: Option<&Cascades>,
        resources: &mut Resources,
    ) -> Result {
        for (index, batch) in frame.batches().enumerate() {
            if !self.batches[index].is_empty() {
                self.add_batch(batch, self.batches[index].clone(), view, cascades);
            }
        }
        self.add_skinned(view, cascades);
        let parts = &self.parts;
        // Like materials together, so that the driver changes state less; otherwise in the frame's order.
        self.draws.sort_unstable_by_key(|draw| (parts[draw.part].material.order, draw.part, draw.mirrored));
        // Solid lines go behind glass; see-through ones can only go last.
        let lines_blend = frame.lines().any(|line| line.color.a < 1.0);
        if lines_blend {
            self.add_blended();
        }
        if frame.lines().len() > 0 {
            self.add_lines(frame.lines(), resources.line(lines_blend)?);
        }
        self.add_blended();
        Ok(())
    }

    /// The opaque draws, and the blended ones.
    pub(crate) fn split(&self) -> (&[Draw], &[Draw]) {
        self.draws.split_at(self.draws.partition_point(|draw| !self.parts[draw.part].material.blend))
    }

    /// In view or not, so that the target is not made anew as the camera turns.
    pub(crate) fn has_lit_blending(&self) -> bool {
        self.parts.iter().any(|part| part.material.blend && part.is_lit())
    }

    fn add_batch(&mut self, batch: &Batch, parts: Range<usize>, view: &View, cascades: Option<&Cascades>) {
        let mesh = self.parts[parts.start].mesh.clone();
        self.visible += self.add(batch.runs().map(|run| Rigid::new(run, &mesh)), parts, view, cascades);
    }

    /// Adds the draws of objects that share `parts`. Returns how many are in view.
    #[inline]
    fn add(
        &mut self,
        runs: impl Iterator<Item = impl Objects> + Clone,
        parts: Range<usize>,
        view: &View,
        cascades: Option<&Cascades>,
    ) -> usize {
        if let Some(cascades) = cascades.filter(|_| self.parts[parts.clone()].iter().any(Part::casts)) {
            self.add_casters(runs.clone(), parts.clone(), cascades);
        }
        let start = self.instances.len();
        // Sorting, and a custom shader's matrices, need the objects to be here.
        let are_read =
            self.parts[parts.clone()].iter().any(|part| part.material.blend || part.material.is_custom());
        for run in runs.filter(|run| run.extent().is_none_or(|all| view.frustum.sees(&all))) {
            match run.all_in_view(&view.frustum) {
                Some(all) if all.len() >= LONG_RUN && !are_read => self.instances.leave_gap(all),
                Some(all) => all.iter().for_each(|&packed| self.instances.push(packed)),
                None => run.each_in_view(&view.frustum, |packed| match run.is_mirrored(&packed) {
                    true => self.mirrored.push(packed),
                    false => self.instances.push(packed),
                }),
            }
        }
        let Range { start: mirrored_start, end } = self.instances.append(&mut self.mirrored);
        for part in parts {
            self.add_run(Draw { part, instances: start..mirrored_start, mirrored: false }, view);
            self.add_run(Draw { part, instances: mirrored_start..end, mirrored: true }, view);
        }
        end - start
    }

    fn add_casters(
        &mut self,
        runs: impl Iterator<Item = impl Objects>,
        parts: Range<usize>,
        cascades: &Cascades,
    ) {
        for run in runs.filter(|run| run.extent().is_none_or(|all| cascades.shaded_by(&all) != 0)) {
            for (extent, packed) in run.each() {
                let mut shaded = cascades.shaded_by(&extent);
                while shaded != 0 {
                    self.casting[shaded.trailing_zeros() as usize].push(packed);
                    shaded &= shaded - 1;
                }
            }
        }
        for (casting, draws) in
            self.casting.iter_mut().zip(&mut self.casters).filter(|(casting, _)| !casting.is_empty())
        {
            let instances = self.instances.append(casting);
            // Both sides cast, so mirrored ones need no draw of their own.
            let parts = parts.clone().filter(|&part| self.parts[part].casts());
            draws.extend(parts.map(|part| Draw { part, instances: instances.clone(), mirrored: false }));
        }
    }

    fn add_run(&mut self, Draw { part, mut instances, mirrored }: Draw, view: &View) {
        let Part { mesh, material, is_skinned, .. } = &self.parts[part];
        if material.is_custom() {
            let start = self.instances.len();
            instances.for_each(|at| self.instances.push(as_matrix(self.instances[at])));
            instances = start..self.instances.len();
        }
        if material.blend {
            let middle = if *is_skinned { Vec3A::ZERO } else { mesh.extent.center };
            let depth = |instance: usize| {
                unpack(self.instances[instance]).transform_point3a(middle).dot(view.forward.into())
            };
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

    /// `part` is a line of length 1 along X, which each instance stretches between its ends.
    fn add_lines(&mut self, lines: impl Iterator<Item = DebugLine>, part: Part) {
        let start = self.instances.len();
        for DebugLine { ends: [from, to], color, .. } in lines {
            let [x, y, z, origin] = [to - from, Vec3::ZERO, Vec3::ZERO, from].map(Vec3A::from);
            self.instances.push(Instance::new(&Affine3A::from_cols(x, y, z, origin), color).packed());
        }
        self.draws.push(Draw {
            part: self.parts.len(),
            instances: start..self.instances.len(),
            mirrored: false,
        });
        self.parts.push(part);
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
#[inline]
pub(crate) fn unpack(columns: [Vec4; 4]) -> Affine3A {
    let ([x, y, z, origin], column) = (columns, Vec3A::from_vec4);
    Affine3A::from_cols(column(x), column(y), column(z), column(origin))
}

fn as_matrix(packed: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = unpack(packed).into();
    [x_axis, y_axis, z_axis, w_axis]
}
