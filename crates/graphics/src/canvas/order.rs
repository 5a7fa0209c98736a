//! Sorting quads from back to front.

/// `CanvasView::sort_key`.
pub(super) type SortKey = [u32; 3];

/// Below this many, counting digits costs more than comparing.
const FEW: usize = 512;
const DIGIT_BITS: u32 = 11;

/// Keeps its memory between frames.
#[derive(Default)]
pub(super) struct Sorter {
    /// One part of a key, and the key's index.
    entries: Vec<[u32; 2]>,
    spare: Vec<[u32; 2]>,
}

impl Sorter {
    /// The indices of `keys` from the least to the greatest, with equals in their order.
    ///
    /// It is a radix sort that passes over the digits in which all keys agree, which are most of them.
    pub(super) fn sort(&mut self, keys: &[SortKey]) -> impl Iterator<Item = usize> {
        self.entries.clear();
        self.entries.extend((0..keys.len() as u32).map(|index| [0, index]));
        if keys.len() < FEW {
            self.entries.sort_unstable_by_key(|&[_, index]| (keys[index as usize], index));
        } else {
            self.spare.resize(keys.len(), [0; 2]);
            let differ =
                |seen: SortKey, key: &SortKey| [0, 1, 2].map(|at| seen[at] | (key[at] ^ keys[0][at]));
            let differing = keys.iter().fold([0; 3], differ);
            for (part, mut bits) in differing.into_iter().enumerate().rev().filter(|&(_, bits)| bits != 0) {
                self.entries.iter_mut().for_each(|[value, index]| *value = keys[*index as usize][part]);
                while bits != 0 {
                    let shift = bits.trailing_zeros();
                    self.sort_by_digit(shift);
                    bits &= u32::MAX.unbounded_shl(shift + DIGIT_BITS);
                }
            }
        }
        self.entries.iter().map(|&[_, index]| index as usize)
    }

    fn sort_by_digit(&mut self, shift: u32) {
        let digit = |[value, _]: [u32; 2]| (value >> shift) as usize % (1 << DIGIT_BITS);
        let mut starts = [0_u32; 1 << DIGIT_BITS];
        self.entries.iter().for_each(|&entry| starts[digit(entry)] += 1);
        starts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        for &entry in &self.entries {
            let start = &mut starts[digit(entry)];
            self.spare[*start as usize] = entry;
            *start += 1;
        }
        std::mem::swap(&mut self.entries, &mut self.spare);
    }
}

#[cfg(test)]
mod tests {
    use caique_core::Random;

    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort() {
        let (mut random, mut sorter) = (Random::new(1), Sorter::default());
        for count in [0, 1, FEW - 1, FEW, 5000, 700] {
            for spreads in [[0.0, 0.0, 1e4], [3.0, 0.0, 0.0], [2.0, 2.0, 9.0], [1e9, 1e-3, 1e30]] {
                let mut part =
                    |spread: f32| ((random.range(-1.0..1.0f32) * spread * 8.0).round() + 0.0).to_bits();
                let keys: Vec<_> = (0..count).map(|_| spreads.map(&mut part)).collect();
                let mut wanted: Vec<_> = (0..count).collect();
                wanted.sort_by_key(|&index| keys[index]);
                assert!(sorter.sort(&keys).eq(wanted), "{count} keys within {spreads:?}");
            }
        }
    }
}
