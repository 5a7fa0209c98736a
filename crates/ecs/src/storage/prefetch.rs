//! Asking for memory before it is used. The processor's own guesses stop at every 4 KiB.

/// In bytes. Far enough to cover a trip to memory; the pages of a column mostly follow one another.
const AHEAD: usize = 2048;

/// Asks for the memory that a pass in order will reach soon after `place`.
#[inline(always)]
pub(crate) fn prefetch_beyond<T>(place: *const T) {
    if size_of::<T>() > 0 {
        prefetch(place.cast::<i8>().wrapping_add(AHEAD));
    }
}

#[inline(always)]
pub(crate) fn prefetch(address: *const i8) {
    cfg_select! {
        all(target_arch = "x86_64", target_feature = "sse") => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: SSE is there, and a prefetch is a hint that neither reads nor faults at any address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
        }
        _ => { _ = address }
    }
}
