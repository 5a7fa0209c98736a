//! Sorting, and filling sorted collections, in ways that compile to little code.

use std::cmp::Ordering;

/// Up to this many items, the standard library too sorts by insertion.
const FEW: usize = 20;

/// Stable sorts for lists that are short, or are seldom sorted. Not part of the API.
///
/// The standard library's compile to about 10 kB for each call. These share one of them, which sorts places through
/// a virtual call. So a short list is as quick, and a long one is a few times slower and allocates.
#[doc(hidden)]
pub trait CompactSort<T> {
    fn compact_sort_by(&mut self, order: impl Fn(&T, &T) -> Ordering);

    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, order: impl Fn(&T, &T) -> Ordering) {
        if self.len() > FEW {
            let places = sorted_places(self.len(), &|a, b| order(&self[a], &self[b]));
            return arrange(places, &mut |a, b| self.swap(a, b));
        }
        for mut at in 1..self.len() {
            while at > 0 && order(&self[at], &self[at - 1]).is_lt() {
                self.swap(at, at - 1);
                at -= 1;
            }
        }
    }
}

/// `collect` for a B-tree, whose own compiles a sort and a second way to build the tree. Not part of the API.
#[doc(hidden)]
pub trait CompactCollect: Iterator + Sized {
    fn compact_collect<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }
}

impl<I: Iterator> CompactCollect for I {}

#[inline(never)]
fn sorted_places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_by(|&a, &b| order(a, b));
    places
}

/// Brings the item at `places[at]` to `at`, one cycle after another.
#[inline(never)]
fn arrange(mut places: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..places.len() {
        let mut at = start;
        loop {
            let from = std::mem::replace(&mut places[at], at);
            if from == start {
                break;
            }
            swap(at, from);
            at = from;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::CompactSort;

    #[test]
    fn sorting_agrees_with_the_standard_stable_sort_at_every_length() {
        for length in 0..100_u32 {
            let key = |at: u32| (at + 1).wrapping_mul(2_654_435_761).rotate_left(length) % (length / 3 + 2);
            let mut ours: Vec<_> = (0..length).map(|at| (key(at), at)).collect();
            let mut standard = ours.clone();
            ours.compact_sort_by_key(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
