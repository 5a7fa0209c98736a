//! Uploading each thing once, and not too much in one frame.

use std::hash::Hash;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use caique_core::{AssetId, Assets};
use foldhash::HashMap;

/// Finds the GPU's copy of some data by the data's address: two assets may be one file under two names.
///
/// A copy must hold its data's `Arc` or a `Weak`, so that the address means nothing else while the copy lives.
pub(super) struct Shared<Variant, Copy>(HashMap<(usize, Variant), Weak<Copy>>);

impl<Variant, Copy> Default for Shared<Variant, Copy> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<Variant: Eq + Hash, Copy> Shared<Variant, Copy> {
    pub(super) fn obtain<T>(
        &mut self,
        data: &Arc<T>,
        variant: Variant,
        upload: impl FnOnce() -> Option<Copy>,
    ) -> Option<Rc<Copy>> {
        let known = self.0.entry((Arc::as_ptr(data).addr(), variant)).or_default();
        known.upgrade().or_else(|| {
            let copy = Rc::new(upload()?);
            *known = Rc::downgrade(&copy);
            Some(copy)
        })
    }

    pub(super) fn prune(&mut self) {
        self.0.retain(|_, copy| copy.strong_count() > 0);
    }
}

/// The bytes uploaded in this frame.
#[derive(Default)]
pub(crate) struct Budget {
    spent: usize,
    /// The frames, from this one on, that have no limit.
    unlimited: u8,
    /// What was edited of late, and the frames for which that is remembered.
    restless: HashMap<AssetId, u8>,
}

impl Budget {
    const BYTES_PER_FRAME: usize = 16 << 20;

    /// Lifts the limit after an edit, since what is on screen would blink if it had to wait. A scene may hear of the
    /// edit a frame later than the renderer. An asset that keeps changing is let through alone, or the limit would
    /// never hold again.
    pub(super) fn note_edit(&mut self, id: AssetId) {
        if self.restless.insert(id, 60).is_none() {
            self.unlimited = 2;
        }
    }

    pub(super) fn end_frame(&mut self) {
        (self.spent, self.unlimited) = (0, self.unlimited.saturating_sub(1));
        self.restless.retain(|_, frames| {
            *frames -= 1;
            *frames > 0
        });
    }

    /// Whether an upload may go ahead. The first of a frame always may, so nothing is too large ever to fit.
    pub(crate) fn spend(&mut self, id: AssetId, bytes: usize, assets: &Assets) -> bool {
        if self.restless.contains_key(&id) {
            return true;
        }
        let may = self.spent == 0
            || self.spent + bytes <= Self::BYTES_PER_FRAME
            || self.unlimited > 0
            || assets.waits();
        self.spent += if may { bytes } else { 0 };
        may
    }
}
