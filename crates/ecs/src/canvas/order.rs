//! Keeping a set of entities in the order in which they were made.

use crate::storage::{Bits, Ids, PAGE, page_of};

/// An entity's birth, and its index.
pub(super) type Entry = (u32, u32);

/// The work of an update is one pass over the list if anything has changed, and a sort of only what is new.
#[derive(Default)]
pub(super) struct DrawOrder {
    /// Oldest first.
    entries: Vec<Entry>,
    listed: Vec<Bits>,
    /// [`Ids::birth_stamp`] at the last update.
    stamp: (u32, u32),
    added: Vec<Entry>,
}

impl DrawOrder {
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Makes the entries those of `wanted`. False if they cannot have changed.
    pub(super) fn update(&mut self, wanted: &[Bits], ids: &Ids) -> bool {
        self.listed.resize(wanted.len(), Bits::NONE);
        // A slot may have a new tenant, though the set looks the same.
        let is_stale =
            std::mem::replace(&mut self.stamp, ids.birth_stamp()) != self.stamp || self.listed != wanted;
        if is_stale {
            self.entries.retain(|&(birth, index)| {
                let stays = wanted[page_of(index)].has(index) && ids.birth(index) == birth;
                if !stays {
                    self.listed[page_of(index)].clear(index);
                }
                stays
            });
            for (page, (listed, wanted)) in self.listed.iter_mut().zip(wanted).enumerate() {
                let new = wanted.and(std::mem::replace(listed, *wanted).not());
                let indices = new.offsets().map(|offset| (page * PAGE + offset) as u32);
                self.added.extend(indices.map(|index| (ids.birth(index), index)));
            }
            self.merge();
        }
        is_stale
    }

    /// From the back, where nearly all that is new belongs.
    fn merge(&mut self) {
        self.added.sort_unstable();
        let mut unmoved = self.entries.len();
        self.entries.extend_from_slice(&self.added);
        while let Some(entry) = self.added.pop() {
            while unmoved > 0 && self.entries[unmoved - 1] > entry {
                self.entries[unmoved + self.added.len()] = self.entries[unmoved - 1];
                unmoved -= 1;
            }
            self.entries[unmoved + self.added.len()] = entry;
        }
    }
}
