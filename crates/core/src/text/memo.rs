//! Remembering answers from a font's tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const BITS: u32 = 12;

/// The latest answers of a pure function, shared between threads without a lock. It never grows.
pub(super) struct Memo(Box<[AtomicU64]>);

impl Memo {
    pub(super) fn new() -> Self {
        Self((0..1 << BITS).map(|_| AtomicU64::new(u64::MAX)).collect())
    }

    /// `question` must not be `u32::MAX`, which marks an empty place.
    #[inline]
    pub(super) fn answer(&self, question: u32, find: impl FnOnce() -> u32) -> u32 {
        let place = &self.0[(question.wrapping_mul(0x9E37_79B1) >> (32 - BITS)) as usize];
        let known = place.load(Relaxed);
        if (known >> 32) as u32 == question {
            return known as u32;
        }
        let answer = find();
        place.store(u64::from(question) << 32 | u64::from(answer), Relaxed);
        answer
    }
}
