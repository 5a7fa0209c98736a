//! The order in which entities were made. Slots do not tell it, since they go by kind and are used again.

use super::Ids;

/// Births are counted afresh from here, long before they could wrap.
const MANY: u32 = 1 << 31;

impl Ids {
    /// Of two live entities, the older has the lesser.
    #[inline(always)]
    pub(crate) fn birth(&self, index: u32) -> u32 {
        self.births[index as usize]
    }

    /// It changes whenever any [`birth`](Self::birth) does.
    pub(crate) fn birth_stamp(&self) -> (u32, u32) {
        (self.next_birth, self.recounts)
    }

    /// Makes it as if the live entities at `indices` had been made in that order, all when the oldest of them was.
    pub(crate) fn put_in_order(&mut self, indices: &[u32]) {
        let births =
            indices.iter().filter(|&&index| self.entity_at(index).is_some()).map(|&index| self.birth(index));
        if !births.clone().is_sorted() {
            self.recount(indices, births.min().unwrap_or(0));
        }
    }

    /// Numbers births from zero, with the entities at `indices` in the place of `birth`.
    fn recount(&mut self, indices: &[u32], birth: u32) {
        let mut all: Vec<_> =
            (0..self.slots.len() as u32).filter(|&index| self.entity_at(index).is_some()).collect();
        let mut ranks = vec![None; self.slots.len()];
        for (rank, &index) in (0..).zip(indices) {
            ranks.get_mut(index as usize).into_iter().for_each(|known| *known = Some(rank));
        }
        all.sort_unstable_by_key(|&index| {
            ranks[index as usize].map_or((self.birth(index), 0_u32), |rank| (birth, rank))
        });
        (0..).zip(&all).for_each(|(birth, &index)| self.births[index as usize] = birth);
        (self.next_birth, self.recounts) = (all.len() as u32, self.recounts.wrapping_add(1));
    }

    /// Once an update is often enough.
    pub(crate) fn keep_births_from_wrapping(&mut self) {
        if self.next_birth >= MANY {
            self.recount(&[], 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_afresh_keeps_the_order() {
        let mut ids = Ids { next_birth: MANY - 2, ..Ids::default() };
        let kinds = [ids.kind(1), ids.kind(2)];
        let made: Vec<_> = (0..6).map(|turn| ids.allocate(kinds[turn % 2]).index()).collect();
        ids.keep_births_from_wrapping();
        assert!(made.iter().map(|&index| ids.birth(index)).eq(0..6));
    }
}
