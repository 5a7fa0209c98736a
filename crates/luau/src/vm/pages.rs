//! Memory whose addresses end in the same 32 bits in every run.
//!
//! Luau hashes those bits of a key that is a table or a function, so they decide the order of `for ... in`. It cuts
//! such objects from pages of two sizes, and only those pages are kept here.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

/// The slots that pages go in. Luau asks for a little less.
const SLOTS: [usize; 2] = [16 << 10, 32 << 10];
const SHORTFALL: usize = 64;
/// What the addresses repeat with, and how much of it is used.
const PERIOD: usize = 1 << 32;
const SPAN: usize = 1 << 31;
/// How much is made usable at a time.
const STEP: usize = 1 << 20;
/// With more free slots of a size than this, the memory of any more goes back to the system.
const MOST_KEPT: usize = 2048;

pub(super) struct Pages {
    /// `PERIOD + SPAN` bytes of address space.
    reserved: NonNull<u8>,
    /// The first multiple of the period among them.
    start: NonNull<u8>,
    /// The bytes from there that have been handed out, and that can be used.
    taken: Cell<usize>,
    usable: Cell<usize>,
    free: [RefCell<Vec<NonNull<u8>>>; 2],
}

fn slot_for(size: usize) -> Option<usize> {
    SLOTS.iter().position(|&slot| (slot - SHORTFALL..=slot).contains(&size))
}

impl Pages {
    /// `None` if the system will not give the address space.
    pub(super) fn new() -> Option<Self> {
        let reserved = system::reserve(PERIOD + SPAN)?;
        // SAFETY: it is less than a period on.
        let start = unsafe { reserved.add(reserved.addr().get().wrapping_neg() % PERIOD) };
        Some(Self { reserved, start, taken: Cell::new(0), usable: Cell::new(0), free: Default::default() })
    }

    /// A block of `size` bytes, if that is the size of a page and there is room.
    pub(super) fn take(&self, size: usize) -> Option<NonNull<u8>> {
        let slot = slot_for(size)?;
        if let Some(block) = self.free[slot].borrow_mut().pop() {
            return Some(block);
        }
        let (taken, usable) = (self.taken.get(), self.usable.get());
        // SAFETY: `taken` and `usable` never pass the span, and a step is more than a slot.
        unsafe {
            if taken + SLOTS[slot] > usable {
                (usable < SPAN && system::commit(self.start.add(usable), STEP)).then_some(())?;
                self.usable.set(usable + STEP);
            }
            self.taken.set(taken + SLOTS[slot]);
            Some(self.start.add(taken))
        }
    }

    pub(super) fn holds(&self, block: *mut u8) -> bool {
        block.addr().wrapping_sub(self.start.addr().get()) < SPAN
    }

    /// # Safety
    /// [`take`](Self::take) gave `block` for this `size`, and it is no longer used.
    pub(super) unsafe fn give_back(&self, block: NonNull<u8>, size: usize) {
        let Some(slot) = slot_for(size) else { return };
        let mut free = self.free[slot].borrow_mut();
        if free.len() > MOST_KEPT {
            // SAFETY: by the caller's promise.
            unsafe { system::forget(block, SLOTS[slot]) };
        }
        free.push(block);
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: the state that used them is closed before its watch is dropped.
        unsafe { system::release(self.reserved, PERIOD + SPAN) };
    }
}

/// The callers pass only parts of what they have reserved. They forget or release only what nobody uses.
#[cfg(unix)]
mod system {
    use std::ptr::{self, NonNull};

    pub(super) fn reserve(length: usize) -> Option<NonNull<u8>> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: the system chooses a place that is not in use.
        let start = unsafe { libc::mmap(ptr::null_mut(), length, libc::PROT_NONE, flags, -1, 0) };
        NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED)
    }

    pub(super) unsafe fn commit(start: NonNull<u8>, length: usize) -> bool {
        // SAFETY: by the caller's promise.
        unsafe { libc::mprotect(start.as_ptr().cast(), length, libc::PROT_READ | libc::PROT_WRITE) == 0 }
    }

    pub(super) unsafe fn forget(start: NonNull<u8>, length: usize) {
        // SAFETY: by the caller's promise. The system would round the length up to its own pages, into the next slot.
        unsafe {
            if length.is_multiple_of(libc::sysconf(libc::_SC_PAGESIZE) as usize) {
                libc::madvise(start.as_ptr().cast(), length, libc::MADV_DONTNEED);
            }
        }
    }

    pub(super) unsafe fn release(start: NonNull<u8>, length: usize) {
        // SAFETY: by the caller's promise.
        unsafe { libc::munmap(start.as_ptr().cast(), length) };
    }
}

/// Elsewhere nothing is reserved, and pages are where the allocator puts them.
#[cfg(not(unix))]
mod system {
    use std::ptr::NonNull;

    pub(super) fn reserve(_: usize) -> Option<NonNull<u8>> {
        None
    }

    pub(super) unsafe fn commit(_: NonNull<u8>, _: usize) -> bool {
        false
    }

    pub(super) unsafe fn forget(_: NonNull<u8>, _: usize) {}

    pub(super) unsafe fn release(_: NonNull<u8>, _: usize) {}
}
