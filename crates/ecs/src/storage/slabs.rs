//! The memory of one column. Pages are carved from larger allocations, so that they follow one another.

use std::alloc::{self, Layout};
use std::ptr::NonNull;

use super::bits::PAGE;

/// The most bytes in a slab of several pages: long enough for the prefetcher, short enough to waste little.
const SLAB_BYTES: usize = 256 << 10;

pub(super) struct Slabs {
    page: Layout,
    slabs: Vec<Option<Slab>>,
    /// The slabs that have a free page.
    open: Vec<u32>,
    pages_in_use: usize,
}

struct Slab {
    memory: NonNull<u8>,
    layout: Layout,
    /// One bit for each page that is free, and for each that exists.
    free: u64,
    all: u64,
}

impl Drop for Slab {
    fn drop(&mut self) {
        // SAFETY: `memory` came from `alloc` with this layout, and is freed only here.
        unsafe { alloc::dealloc(self.memory.as_ptr(), self.layout) }
    }
}

impl Slabs {
    pub(super) fn new<T>() -> Self {
        // On cache lines, which a page's size is always a multiple of.
        let page = Layout::array::<T>(PAGE).and_then(|page| page.align_to(64));
        let page = page.expect("a component is too large for 256 of it to fit in memory");
        Self { page, slabs: Vec::new(), open: Vec::new(), pages_in_use: 0 }
    }

    /// Uninitialised room for a page that overlaps no other, and the slab that it is in.
    pub(super) fn take(&mut self) -> (NonNull<u8>, u32) {
        if self.page.size() == 0 {
            return (self.page.dangling_ptr(), 0);
        }
        let number = self.open.last().copied().unwrap_or_else(|| self.grow());
        let slab = self.slabs[number as usize].as_mut().expect("an open slab exists");
        let position = slab.free.trailing_zeros() as usize;
        slab.free &= slab.free - 1;
        if slab.free == 0 {
            self.open.pop();
        }
        self.pages_in_use += 1;
        // SAFETY: an open slab has a bit in `free`, and `free` has bits only for pages inside the allocation.
        (unsafe { slab.memory.add(position * self.page.size()) }, number)
    }

    fn grow(&mut self) -> u32 {
        let pages = (self.pages_in_use / 2).min(SLAB_BYTES / self.page.size()).clamp(1, 64);
        let layout =
            Layout::from_size_align(self.page.size() * pages, self.page.align()).expect("a slab is small");
        // SAFETY: the size is not zero: `take` handles that case.
        let memory = NonNull::new(unsafe { alloc::alloc(layout) })
            .unwrap_or_else(|| alloc::handle_alloc_error(layout));
        let all = u64::MAX >> (64 - pages);
        let number = self.slabs.iter().position(Option::is_none).unwrap_or_else(|| {
            self.slabs.push(None);
            self.slabs.len() - 1
        });
        self.slabs[number] = Some(Slab { memory, layout, free: all, all });
        self.open.push(number as u32);
        number as u32
    }

    /// Takes back a page from [`take`](Self::take). It must not be used again.
    pub(super) fn give_back(&mut self, page: NonNull<u8>, number: u32) {
        let Some(Some(slab)) = self.slabs.get_mut(number as usize) else { return };
        if slab.free == 0 {
            self.open.push(number);
        }
        slab.free |= 1 << ((page.addr().get() - slab.memory.addr().get()) / self.page.size());
        self.pages_in_use -= 1;
        // The only slab with room is kept, so that one entity coming and going costs no allocation.
        if slab.free == slab.all && self.open.len() > 1 {
            self.open.retain(|&open| open != number);
            self.slabs[number as usize] = None;
        }
    }
}
