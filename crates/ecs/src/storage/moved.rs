//! Which transforms may have changed since world transforms were last worked out.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bits::{Bits, WORDS, offset_of, page_of};

/// One bit for each entity. The words are atomic only so that a query can mark them through a shared borrow:
/// each page is visited by one thread, so a plain load and store is enough.
#[derive(Default)]
pub struct Moved(Vec<[AtomicU64; WORDS]>);

impl Moved {
    pub(crate) fn cover(&mut self, page: usize) {
        if self.0.len() <= page {
            self.0.resize_with(page + 1, Default::default);
        }
    }

    pub(crate) fn pages(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, index: u32) {
        if page_of(index) >= self.0.len() {
            self.cover(page_of(index));
        }
        *self.0[page_of(index)][offset_of(index) / 64].get_mut() |= 1 << (index % 64);
    }

    /// Marks entities of a page that is [covered](Self::cover), as every page of the transform column is.
    #[inline(always)]
    pub(crate) fn mark_all(&self, page: usize, bits: Bits) {
        for (word, bits) in self.0[page].iter().zip(bits.0) {
            word.store(word.load(Relaxed) | bits, Relaxed);
        }
    }

    /// Clears one mark, and returns whether it was set.
    #[inline]
    pub(crate) fn take(&mut self, index: u32) -> bool {
        let Some(page) = self.0.get_mut(page_of(index)) else { return false };
        let (word, bit) = (page[offset_of(index) / 64].get_mut(), 1 << (index % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    /// Clears a page's marks, and returns them.
    #[inline]
    pub(crate) fn take_page(&mut self, page: usize) -> Bits {
        Bits(self.0[page].each_mut().map(|word| std::mem::take(word.get_mut())))
    }
}
