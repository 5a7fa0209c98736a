//! Objects as they are culled: together where that settles it, and otherwise one by one.

use std::cell::OnceCell;

use caique_core::InstanceRun;
use caique_core::glam::{Vec3A, Vec4};

use super::unpack;
use crate::cull::{Extent, Frustum};
use crate::resources::GpuMesh;

/// Some objects that share their parts.
pub(super) trait Objects {
    /// Each one's box in the world, and its instance.
    fn each(&self) -> impl Iterator<Item = (Extent, [Vec4; 4])>;

    fn is_mirrored(&self, packed: &[Vec4; 4]) -> bool;

    /// A box around them all, if one is known.
    fn extent(&self) -> Option<Extent> {
        None
    }

    /// All of them, if they are stored as the GPU takes them, and it is known without looking that all are in view and
    /// none is mirrored.
    fn all_in_view(&self, _frustum: &Frustum) -> Option<&[[Vec4; 4]]> {
        None
    }

    fn each_in_view(&self, frustum: &Frustum, mut take: impl FnMut([Vec4; 4])) {
        self.each().filter(|(extent, _)| frustum.sees(extent)).for_each(|(_, packed)| take(packed));
    }
}

/// Objects that no joints bend.
pub(super) struct Rigid<'a> {
    run: &'a InstanceRun,
    mesh: Extent,
    all: Option<Extent>,
    /// How far any of them reaches from its origin.
    reach: Vec3A,
    has_mirrored: OnceCell<bool>,
}

impl<'a> Rigid<'a> {
    #[inline]
    pub(super) fn new(run: &'a InstanceRun, mesh: &GpuMesh) -> Self {
        let (all, reach) = (run.bounds(mesh.data.bounds()).map(Extent::from), run.reach(mesh.data.bounds()));
        Self { run, mesh: mesh.extent, all, reach: reach.into(), has_mirrored: OnceCell::new() }
    }

    #[inline]
    fn has_mirrored(&self) -> bool {
        *self.has_mirrored.get_or_init(|| self.run.has_mirrored())
    }
}

impl Objects for Rigid<'_> {
    #[inline]
    fn each(&self) -> impl Iterator<Item = (Extent, [Vec4; 4])> {
        let mesh = self.mesh;
        self.run.instances().map(move |instance| (mesh.placed(&instance.transform()), instance.packed()))
    }

    #[inline]
    fn is_mirrored(&self, packed: &[Vec4; 4]) -> bool {
        self.has_mirrored() && unpack(*packed).matrix3.determinant() < 0.0
    }

    #[inline]
    fn extent(&self) -> Option<Extent> {
        self.all
    }

    #[inline]
    fn all_in_view(&self, frustum: &Frustum) -> Option<&[[Vec4; 4]]> {
        (frustum.holds(&self.all?) && !self.has_mirrored()).then(|| self.run.packed())?
    }

    /// Most are settled by their origin alone, and only those near an edge need a box of their own.
    #[inline]
    fn each_in_view(&self, frustum: &Frustum, mut take: impl FnMut([Vec4; 4])) {
        let sieve = self.all.map(|_| frustum.sieve(self.reach));
        for instance in self.run.instances() {
            let transform = instance.transform();
            let settled = sieve.as_ref().and_then(|sieve| sieve.sees(transform.translation));
            if settled.unwrap_or_else(|| frustum.sees(&self.mesh.placed(&transform))) {
                take(instance.packed());
            }
        }
    }
}
