//! Which `model` components may have been written, so that an update need not look at the others.

use std::any::TypeId;

use caique_core::ModelInstance;

/// Past this many, looking at every model is about as quick, and the list must not grow without end.
const MOST_LISTED: usize = 4096;

#[derive(Default)]
pub(crate) struct ModelEdits {
    /// Indices of entities. They may repeat, and may have been despawned.
    pub listed: Vec<u32>,
    pub is_any: bool,
}

impl ModelEdits {
    #[inline(always)]
    pub(crate) fn watches(id: TypeId) -> bool {
        id == TypeId::of::<ModelInstance>()
    }

    pub(crate) fn mark(&mut self, index: u32) {
        if self.listed.len() < MOST_LISTED { self.listed.push(index) } else { self.is_any = true }
    }
}
