//! How runs keep their members.

use glam::Vec4;

/// Sixteen numbers in one cache line, as a GPU reads them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Packed(pub [Vec4; 4]);

impl Packed {
    /// The same memory as plain numbers, so that the layout of no public type is promised.
    #[inline]
    #[allow(unsafe_code, reason = "the standard library cannot drop the alignment of a slice")]
    pub(crate) fn numbers(all: &[Self]) -> &[[Vec4; 4]] {
        const { assert!(size_of::<Self>() == size_of::<[Vec4; 4]>()) };
        // SAFETY: `Self` is `repr(C)` around one such array, and of the same size, so the two slices are the same bytes.
        unsafe { std::slice::from_raw_parts(all.as_ptr().cast(), all.len()) }
    }
}
