//! The objects of a frame, one by one and in runs.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3, Vec3A, Vec4};

use super::Packed;
use crate::{Bounds, Color, Key, Material, Mesh};

/// One object to draw: a place and a tint.
///
/// [`Frame`](crate::Frame) shows how to push one. Its layout in memory is not promised: a GPU takes
/// [`packed`](Self::packed).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance(Packed);

impl Instance {
    /// An object placed in the world by `transform`, its material's colour multiplied by `color`.
    #[inline]
    pub fn new(transform: &Affine3A, color: Color) -> Self {
        let Affine3A { matrix3: Mat3A { x_axis, y_axis, z_axis }, translation } = *transform;
        Self(Packed([
            x_axis.extend(color.r),
            y_axis.extend(color.g),
            z_axis.extend(color.b),
            translation.extend(color.a),
        ]))
    }

    /// The matrix from the mesh's space to the world.
    #[inline]
    pub fn transform(&self) -> Affine3A {
        let ([x, y, z, translation], column) = (self.packed(), Vec3A::from_vec4);
        Affine3A::from_cols(column(x), column(y), column(z), column(translation))
    }

    /// The tint.
    #[inline]
    pub fn color(&self) -> Color {
        let [r, g, b, a] = self.packed();
        Color { r: r.w, g: g.w, b: b.w, a: a.w }
    }

    /// The columns of the transform, with the tint's red, green, blue and alpha as their fourth parts.
    #[inline]
    pub fn packed(&self) -> [Vec4; 4] {
        self.0.0
    }
}

/// Objects that are drawn with one mesh and material, and that know the space that they take together.
///
/// A scene keeps a run from frame to frame, changes what has moved, and [pushes](crate::Frame::push_instances) it whole. A
/// renderer can take or leave it whole too, so an object that stands still costs next to nothing.
///
/// ```
/// use std::sync::Arc;
///
/// use caique_core::glam::{Affine3A, Vec3};
/// use caique_core::{Assets, Color, Frame, Instance, InstanceRun, Mesh};
///
/// let blade = Assets::default().add(Mesh::from_positions([Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2])?);
/// let at = |x: f32| Instance::new(&Affine3A::from_translation(Vec3::X * x), Color::WHITE);
/// let (mut grass, mut frame) = (Arc::new(InstanceRun::default()), Frame::default());
/// Arc::make_mut(&mut grass).fill((0..1000).map(|x| at(x as f32)));
///
/// Arc::make_mut(&mut grass).set(7, at(-1.0));
/// frame.push_instances(blade.key(), None, &grass);
/// assert_eq!(frame.batches().flat_map(|batch| batch.instances()).nth(7), Some(at(-1.0)));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct InstanceRun {
    instances: Vec<Packed>,
    spread: Spread,
    /// Objects that were replaced, and that `spread` still takes in.
    replaced: usize,
}

/// What all the transforms of a run lie within.
#[derive(Clone, Copy, Debug)]
struct Spread {
    /// Of the translations.
    min: Vec3A,
    max: Vec3A,
    /// The greatest size of each part of each axis.
    axes: [Vec3A; 3],
    /// Of all the columns. A minimum may pass over a NaN, and this does not.
    sum: Vec3A,
    /// The least determinant.
    volume: f32,
}

impl Default for Spread {
    fn default() -> Self {
        Self {
            min: Vec3A::INFINITY,
            max: Vec3A::NEG_INFINITY,
            axes: [Vec3A::ZERO; 3],
            sum: Vec3A::ZERO,
            volume: 0.0,
        }
    }
}

impl Spread {
    #[inline(always)]
    fn with(self, transform: &Affine3A) -> Self {
        let Affine3A { matrix3: Mat3A { x_axis, y_axis, z_axis }, translation } = *transform;
        let ([x, y, z], volume) = (self.axes, transform.matrix3.determinant());
        Self {
            min: self.min.min(translation),
            max: self.max.max(translation),
            axes: [x.max(x_axis.abs()), y.max(y_axis.abs()), z.max(z_axis.abs())],
            sum: self.sum + ((x_axis + y_axis) + (z_axis + translation)),
            volume: if volume < self.volume { volume } else { self.volume },
        }
    }
}

impl InstanceRun {
    /// How many objects it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// The objects.
    #[inline]
    pub fn instances(&self) -> impl ExactSizeIterator<Item = Instance> + Clone {
        self.instances.iter().copied().map(Instance)
    }

    /// The object at a position, if there is one.
    #[inline]
    pub fn get(&self, position: usize) -> Option<Instance> {
        self.instances.get(position).copied().map(Instance)
    }

    /// What [`Instance::packed`] gives for each object, if the run is stored so: a renderer can then upload it as it
    /// is. Otherwise it must read the [objects](Self::instances).
    #[inline]
    pub fn packed(&self) -> Option<&[[Vec4; 4]]> {
        Some(Packed::numbers(&self.instances))
    }

    /// Replaces all its objects, in the memory that it has.
    #[inline]
    pub fn fill(&mut self, instances: impl IntoIterator<Item = Instance>) {
        self.instances.clear();
        self.instances.extend(instances.into_iter().map(|instance| instance.0));
        self.place([]);
    }

    /// Gives the objects new transforms, in order. Those for which there is none keep theirs.
    #[inline]
    pub fn place<'a>(&mut self, transforms: impl IntoIterator<Item = &'a Affine3A>) {
        let (mut transforms, mut spread) = (transforms.into_iter().fuse(), Spread::default());
        for packed in &mut self.instances {
            let transform = transforms.next().copied().unwrap_or_else(|| Instance(*packed).transform());
            *packed = Instance::new(&transform, Instance(*packed).color()).0;
            spread = spread.with(&transform);
        }
        (self.spread, self.replaced) = (spread, 0);
    }

    /// Replaces one object, without looking at the others.
    ///
    /// # Panics
    ///
    /// If the run has no such position.
    #[inline]
    pub fn set(&mut self, position: usize, instance: Instance) {
        self.instances[position] = instance.0;
        (self.spread, self.replaced) = (self.spread.with(&instance.transform()), self.replaced + 1);
        if self.replaced > self.instances.len() {
            self.place([]);
        }
    }

    #[inline]
    pub(super) fn push(&mut self, instance: Instance) {
        self.instances.push(instance.0);
        self.spread = self.spread.with(&instance.transform());
    }

    /// A box in the world that holds every object, given the bounds of their mesh. It need not be the smallest.
    /// `None` if there is no object, or a transform is not finite.
    #[inline]
    pub fn bounds(&self, mesh: Bounds) -> Option<Bounds> {
        let (Spread { min, max, sum, .. }, reach) = (self.spread, Vec3A::from(self.reach(mesh)));
        let (min, max) = (min - reach, max + reach);
        (sum + (max - min)).is_finite().then(|| Bounds { min: min.into(), max: max.into() })
    }

    /// A distance along each axis of the world that no object reaches beyond from its origin, given the bounds of
    /// their mesh. It means nothing unless the run has [bounds](Self::bounds).
    #[inline]
    pub fn reach(&self, mesh: Bounds) -> Vec3 {
        let [x, y, z] = self.spread.axes;
        Mat3A::from_cols(x, y, z) * mesh.min.abs().max(mesh.max.abs())
    }

    /// Whether any transform turns its mesh inside out. A no is nearly always known without looking.
    #[inline]
    pub fn has_mirrored(&self) -> bool {
        let is_mirrored = |instance: Instance| instance.transform().matrix3.determinant() < 0.0;
        self.spread.volume < 0.0 && self.instances().any(is_mirrored)
    }
}

pub(super) type Look = (Key<Mesh>, Option<Key<Material>>);

/// Objects of a [`Frame`](crate::Frame::batches) that share a mesh and a material.
#[derive(Debug)]
pub struct Batch {
    pub(super) look: Look,
    /// None is empty.
    pub(super) runs: Vec<Arc<InstanceRun>>,
    pub(super) singles: InstanceRun,
}

impl Batch {
    /// Their mesh.
    pub fn mesh(&self) -> Key<Mesh> {
        self.look.0
    }

    /// Their material, or `None` for the mesh's own.
    pub fn material(&self) -> Option<Key<Material>> {
        self.look.1
    }

    /// Every object.
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        self.runs().flat_map(InstanceRun::instances)
    }

    /// The same objects in the same order, for a renderer that culls or uploads many at once. No run is empty.
    pub fn runs(&self) -> impl Iterator<Item = &InstanceRun> + Clone {
        let singles = Some(&self.singles).filter(|singles| !singles.instances.is_empty());
        self.runs.iter().map(|run| &**run).chain(singles)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.singles.instances.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.runs.clear();
        self.singles.fill([]);
    }
}
