//! Objects as they are culled: together where that settles it, and otherwise one by one.

use caique_core::InstanceRun;
use caique_core::glam::Vec4;

use super::unpack;
use crate::cull::Extent;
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

    fn may_be_mirrored(&self) -> bool {
        true
    }
}

/// Objects that no joints bend.
pub(super) struct Rigid<'a> {
    run: &'a InstanceRun,
    mesh: Extent,
    all: Option<Extent>,
}

impl<'a> Rigid<'a> {
    #[inline]
    pub(super) fn new(run: &'a InstanceRun, mesh: &GpuMesh) -> Self {
        Self { run, mesh: mesh.extent, all: run.bounds(mesh.data.bounds()).map(Extent::from) }
    }
}

impl Objects for Rigid<'_> {
    #[inline]
    fn each(&self) -> impl Iterator<Item = (Extent, [Vec4; 4])> {
        let mesh = self.mesh;
        self.run
            .instances()
            .iter()
            .map(move |instance| (mesh.placed(&instance.transform()), instance.packed()))
    }

    #[inline]
    fn is_mirrored(&self, packed: &[Vec4; 4]) -> bool {
        unpack(*packed).matrix3.determinant() < 0.0
    }

    #[inline]
    fn extent(&self) -> Option<Extent> {
        self.all
    }

    fn may_be_mirrored(&self) -> bool {
        self.run.has_mirrored()
    }
}
