//! Uploading each thing once, and not too much in one frame.

use std::hash::Hash;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use caique_core::Assets;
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
}

impl Budget {
    const BYTES_PER_FRAME: usize = 16 << 20;

    /// After an edit, since what is on screen would blink if it had to wait. A scene may hear of the edit a frame
    /// later than the renderer.
    pub(super) fn lift(&mut self) {
        self.unlimited = 2;
    }

    pub(super) fn end_frame(&mut self) {
        *self = Self { spent: 0, unlimited: self.unlimited.saturating_sub(1) };
    }

    /// Whether an upload may go ahead. The first of a frame always may, so nothing is too large ever to fit.
    pub(crate) fn spend(&mut self, bytes: usize, assets: &Assets) -> bool {
        let may = self.spent == 0
            || self.spent + bytes <= Self::BYTES_PER_FRAME
            || self.unlimited > 0
            || assets.waits();
        self.spent += if may { bytes } else { 0 };
        may
    }
}
