//! Which components may have changed since what follows from them was last worked out.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bits::{Bits, WORDS, offset_of, page_of};

/// One bit for each entity. The words are atomic only so that a query can mark them through a shared borrow:
/// each page is visited by one thread at a time, since a query is not `Send`. So a plain load and store is
/// enough.
#[derive(Default)]
pub(crate) struct Moved {
    marks: Vec<[AtomicU64; WORDS]>,
    /// The marks that have been taken, kept for a second reader.
    taken: Vec<Bits>,
}

impl Moved {
    pub(crate) fn cover(&mut self, page: usize) {
        if self.marks.len() <= page {
            self.marks.resize_with(page + 1, Default::default);
            self.taken.resize(page + 1, Bits::NONE);
        }
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, index: u32) {
        if page_of(index) >= self.marks.len() {
            self.cover(page_of(index));
        }
        *self.marks[page_of(index)][offset_of(index) / 64].get_mut() |= 1 << (index % 64);
    }

    /// Marks entities of a page that is [covered](Self::cover), as every page of a column is.
    #[inline(always)]
    pub(crate) fn mark_all(&self, page: usize, bits: Bits) {
        for (word, bits) in self.marks[page].iter().zip(bits.0) {
            word.store(word.load(Relaxed) | bits, Relaxed);
        }
    }

    /// Clears one mark, and returns whether it was set.
    #[inline]
    pub(crate) fn take(&mut self, index: u32) -> bool {
        let Some(page) = self.marks.get_mut(page_of(index)) else { return false };
        let (word, bit) = (page[offset_of(index) / 64].get_mut(), 1 << (index % 64));
        let was_set = std::mem::replace(word, *word & !bit) & bit != 0;
        if was_set {
            self.taken[page_of(index)].set(index);
        }
        was_set
    }

    /// Clears a page's marks, and returns them.
    #[inline]
    pub(crate) fn take_page(&mut self, page: usize) -> Bits {
        let Some(marks) = self.marks.get_mut(page) else { return Bits::NONE };
        let taken = Bits(marks.each_mut().map(|word| std::mem::take(word.get_mut())));
        self.taken[page] = self.taken[page].or(taken);
        taken
    }

    /// The marks of a page that have been taken since this was last asked.
    #[inline]
    pub(crate) fn take_again(&mut self, page: usize) -> Bits {
        self.taken.get_mut(page).map_or(Bits::NONE, std::mem::take)
    }
}
