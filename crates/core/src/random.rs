//! Repeatable random numbers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A seeded source of random numbers, for games and not for secrets.
///
/// It is SplitMix64. For a seed, each method gives the same numbers on every platform and in every release, so a
/// game may make its levels from one. Serde writes it as one number, and it goes on from there.
///
/// ```
/// let mut random = caique_core::Random::new(0);
/// assert_eq!([(); 3].map(|()| random.below(6) + 1), [6, 3, 1]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(pub(crate) u64);

impl Random {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to, and never, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number from the start of `range` up to, and never, its end. If the end is not above the start, it is any
    /// number between them.
    #[inline]
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let number = range.start + (range.end - range.start) * self.unit();
        // Rounding may carry it there.
        if number >= range.end && range.start < range.end { range.end.next_down() } else { number }
    }

    /// A whole number below `count`, or 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// True with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }
}
