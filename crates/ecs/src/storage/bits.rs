//! One bit for each entity of a page.

/// Entities in a page of a column, and in a block of ids.
pub(crate) const PAGE: usize = 256;
pub(crate) const WORDS: usize = PAGE / 64;

/// A set of the entities of one page. Positions are taken modulo the page, so an entity's index will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Bits(pub(crate) [u64; WORDS]);

/// The page that an entity's index falls in.
#[inline(always)]
pub(crate) fn page_of(index: u32) -> usize {
    index as usize / PAGE
}

/// The place of an entity's index within its page.
#[inline(always)]
pub(crate) fn offset_of(index: u32) -> usize {
    index as usize % PAGE
}

/// The positions of the set bits of `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = std::num::NonZeroU64::new(word)?.trailing_zeros() as usize;
        word &= word - 1;
        Some(position)
    })
}

impl Bits {
    pub(crate) const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(crate) fn only(index: u32) -> Self {
        let mut bits = Self::NONE;
        bits.set(index);
        bits
    }

    #[inline(always)]
    pub(crate) fn has(&self, index: u32) -> bool {
        self.0[offset_of(index) / 64] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: u32) {
        self.0[offset_of(index) / 64] |= 1 << (index % 64);
    }

    /// Sets or clears an entity's bit among those of all pages. It writes one byte, whose address is a single
    /// shift away, and which only seven neighbours must wait for.
    #[inline(always)]
    pub(crate) fn put(pages: &mut [Self], index: u32, is_set: bool) {
        let length = size_of_val(pages);
        // SAFETY: these are the bytes of `pages`, which is borrowed uniquely. It is all `u64`s, so it has no
        // padding, and any bits are valid.
        let bytes = unsafe { std::slice::from_raw_parts_mut(pages.as_mut_ptr().cast::<u8>(), length) };
        let byte = &mut bytes[(index as usize / 8) ^ if cfg!(target_endian = "big") { 7 } else { 0 }];
        *byte = *byte & !(1 << (index % 8)) | u8::from(is_set) << (index % 8);
    }

    /// Returns whether that emptied the set.
    #[inline(always)]
    pub(crate) fn clear(&mut self, index: u32) -> bool {
        let word = &mut self.0[offset_of(index) / 64];
        *word &= !(1 << (index % 64));
        // The word first: reading all four right after writing one would stall the processor.
        *word == 0 && self.is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.0.iter().fold(!0, |all, word| all & word) == !0
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn xor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The entities of many pages. Most are empty, which is quicker to see than to count.
    #[inline]
    pub(crate) fn total<'a>(pages: impl IntoIterator<Item = &'a Self>) -> usize {
        pages.into_iter().filter(|bits| !bits.is_empty()).map(Self::count).sum()
    }

    /// The lowest offset in the set.
    #[inline(always)]
    pub(crate) fn first(&self) -> Option<usize> {
        self.0
            .iter()
            .enumerate()
            .find(|(_, word)| **word != 0)
            .map(|(at, word)| at * 64 + word.trailing_zeros() as usize)
    }

    /// The offsets in the set, lowest first.
    #[inline(always)]
    pub(crate) fn offsets(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| word * 64 + bit))
    }
}
