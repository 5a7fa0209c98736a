//! All the values of one component type.

use std::any::TypeId;
use std::ptr::NonNull;

use super::bits::{Bits, offset_of, page_of};
use super::slabs::Slabs;

/// The values of one type, by entity index, in pages that exist only where some entity has one.
///
/// **The column's invariant**: wherever a page's `present` has a bit, its `data` points to room for a whole
/// page, and holds a valid value of the column's type at that offset.
pub(crate) struct Column {
    pages: Vec<Page>,
    slabs: Slabs,
    type_id: TypeId,
    size: usize,
    drop: Option<unsafe fn(NonNull<u8>)>,
}

/// One page of a [`Column`].
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub(crate) present: Bits,
    /// Dangling while the page has no memory.
    pub(crate) data: NonNull<u8>,
    slab: Option<u32>,
}

// SAFETY: a column is made only for a type that is `Send` and `Sync`, and owns its values like a `Vec`.
unsafe impl Send for Column {}
// SAFETY: as above. Values are changed through a shared column only by queries, which hold the world uniquely.
unsafe impl Sync for Column {}
// SAFETY: a page only points into its column; reading through the pointer is unsafe in itself.
unsafe impl Sync for Page {}

impl Page {
    pub(super) const ABSENT: Self = Self { present: Bits::NONE, data: NonNull::dangling(), slab: None };

    /// Where the value of the entity at `index` is, if it has one. `T` must be the column's type.
    #[inline(always)]
    pub(crate) fn find<T>(pages: &[Page], index: u32) -> Option<NonNull<T>> {
        let page = pages.get(page_of(index)).filter(|page| page.present.has(index))?;
        // Computed without `add`, so that a wrong `T` is a fault only for whoever reads through the pointer.
        NonNull::new(page.data.cast::<T>().as_ptr().wrapping_add(offset_of(index)))
    }
}

impl Column {
    pub(super) fn new<T: Send + Sync + 'static>() -> Self {
        // SAFETY: stored beside `T`'s own values, and called only with a pointer to a valid one.
        let drop: unsafe fn(NonNull<u8>) = |value| unsafe { value.cast::<T>().drop_in_place() };
        let drop = std::mem::needs_drop::<T>().then_some(drop);
        Self {
            pages: Vec::new(),
            slabs: Slabs::new::<T>(),
            type_id: TypeId::of::<T>(),
            size: size_of::<T>(),
            drop,
        }
    }

    #[inline(always)]
    pub(super) fn holds<T: 'static>(&self) -> bool {
        self.type_id == TypeId::of::<T>()
    }

    #[inline(always)]
    pub(crate) fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The page, if it has memory. Whoever sets a bit in it must have written the value.
    #[inline(always)]
    pub(super) fn page_mut(&mut self, page: usize) -> Option<&mut Page> {
        self.pages.get_mut(page).filter(|page| page.slab.is_some())
    }

    /// Gives memory to a page that has none.
    pub(super) fn add_page(&mut self, page: usize) -> &mut Page {
        if self.pages.len() <= page {
            self.pages.resize(page + 1, Page::ABSENT);
        }
        let (data, slab) = self.slabs.take();
        self.pages[page] = Page { present: Bits::NONE, data, slab: Some(slab) };
        &mut self.pages[page]
    }

    pub(super) fn needs_drop(&self) -> bool {
        self.drop.is_some()
    }

    /// Forgets the values of `gone` in a page, without dropping them. If that leaves it empty, takes its memory
    /// and returns true.
    #[inline]
    pub(super) fn sweep(&mut self, page: usize, gone: Bits) -> bool {
        self.pages[page].present = self.pages[page].present.and(gone.not());
        let Page { present: Bits::NONE, data, slab: Some(slab) } = self.pages[page] else { return false };
        self.pages[page] = Page::ABSENT;
        self.slabs.give_back(data, slab);
        true
    }

    /// Drops the value of the entity at `index`, if it has one. Returns whether its page may now be empty.
    #[inline(always)]
    pub(super) fn discard(&mut self, index: u32) -> bool {
        let Some(page) = self.pages.get_mut(page_of(index)) else { return false };
        let (word, bit) = (&mut page.present.0[offset_of(index) / 64], 1 << (index % 64));
        let before = std::mem::replace(word, *word & !bit);
        if let Some(drop) = self.drop
            && before & bit != 0
        {
            // SAFETY: the bit was set, so by the column's invariant a value is there. The bit is now clear, so
            // nothing reads it again, even if its destructor panics.
            unsafe { drop(page.data.add(offset_of(index) * self.size)) }
        }
        before == bit
    }
}

impl Drop for Column {
    fn drop(&mut self) {
        let Some(drop) = self.drop else { return };
        for page in &self.pages {
            for offset in page.present.offsets() {
                // SAFETY: by the column's invariant a value is there, and the column is never used again.
                unsafe { drop(page.data.add(offset * self.size)) }
            }
        }
    }
}
