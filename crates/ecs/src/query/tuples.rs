//! Tuples of fetches, and the inner loop of every query.

use super::fetch::{Borrow, Shared, Source, Yields};
use crate::storage::{Bits, Storage};

/// Entities in one straight stretch of the inner loop. Written out rather than looped over, their loads and
/// stores merge into whole SIMD registers even for types of three floats.
pub(super) const UNROLL: usize = 16;

macro_rules! unrolled {
    ($step:ident, $first:expr) => {
        unrolled!($step, $first; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($step:ident, $first:expr; $($ahead:literal)*) => {
        $($step($first + $ahead);)*
    };
}

macro_rules! tuples {
    ($(($($part:ident $position:tt),+))*) => {$(
        impl<$($part: Shared),+> Shared for ($($part,)+) {}

        impl<$($part: Yields),+> Yields for ($($part,)+) {
            type Item<'a> = ($($part::Item<'a>,)+);
        }

        impl<$($part: Source),+> Source for ($($part,)+) {
            type Columns<'w> = ($($part::Columns<'w>,)+);
            type Cursor = ($($part::Cursor,)+);
            type Run<'a> = ($($part::Run<'a>,)+);

            #[inline(always)]
            fn borrows(visit: &mut impl FnMut(Borrow)) {
                $($part::borrows(visit);)+
            }

            #[inline(always)]
            fn columns(storage: &Storage) -> Self::Columns<'_> {
                ($($part::columns(storage),)+)
            }

            #[inline(always)]
            fn open(columns: Self::Columns<'_>, page: usize, mask: &mut Bits) -> Self::Cursor {
                ($($part::open(columns.$position, page, mask),)+)
            }

            #[inline(always)]
            fn open_one(columns: Self::Columns<'_>, index: u32) -> Option<Self::Cursor> {
                Some(($($part::open_one(columns.$position, index)?,)+))
            }

            #[inline(always)]
            fn touch(columns: Self::Columns<'_>, page: usize, mask: Bits) {
                $($part::touch(columns.$position, page, mask);)+
            }

            #[inline(always)]
            unsafe fn item<'a>(cursor: Self::Cursor, offset: usize) -> Self::Item<'a> {
                // SAFETY: the caller's promise holds for each part: every part narrowed the one mask.
                unsafe { ($($part::item(cursor.$position, offset),)+) }
            }

            #[inline(always)]
            unsafe fn run<'a>(cursor: Self::Cursor, start: usize, count: usize) -> Self::Run<'a> {
                // SAFETY: as for `item`.
                unsafe { ($($part::run(cursor.$position, start, count),)+) }
            }

            #[inline(always)]
            fn enter(run: Self::Run<'_>) -> Self::Cursor {
                ($($part::enter(run.$position),)+)
            }

            #[inline(always)]
            unsafe fn visit_run<'a>(cursor: Self::Cursor, start: usize, count: usize, visit: &mut impl FnMut(Self::Item<'a>)) {
                /// Each run is an argument of its own, and the function is not inlined, because only then does
                /// the optimiser keep what it knows of a slice: that nothing else points into it.
                #[inline(never)]
                #[allow(non_snake_case, clippy::too_many_arguments)]
                unsafe fn over<'a, $($part: Source),+>(
                    $($part: $part::Run<'a>,)+
                    count: usize,
                    visit: &mut impl FnMut(($($part::Item<'a>,)+)),
                ) {
                    let cursor = ($($part::enter($part),)+);
                    // SAFETY: each offset below `count` is in the runs, and is read once.
                    let mut step = |offset: usize| visit(unsafe { <($($part,)+)>::item(cursor, offset) });
                    let whole = count - count % UNROLL;
                    let mut first = 0;
                    while first < whole {
                        unrolled!(step, first);
                        first += UNROLL;
                    }
                    (whole..count).for_each(step);
                }
                // SAFETY: the caller's promise.
                unsafe { over::<$($part),+>($($part::run(cursor.$position, start, count),)+ count, visit) }
            }
        }
    )*};
}
crate::for_each_tuple!(tuples);
