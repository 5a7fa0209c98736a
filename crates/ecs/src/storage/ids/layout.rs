//! Which kind each block of ids belongs to. With that, a world that is loaded from a save hands out the slots that
//! the saved one would have, and so visits its entities in the same order.

use std::collections::BTreeMap;

use caique_core::{CompactCollect, Entity};

use super::{Bits, DEAD, FLAG_BITS, Ids, LAST_GENERATION, entity_in, page_of};

/// Room for twice the entities that a scene may have.
const MOST_BLOCKS: usize = 80_000;

#[derive(Default)]
pub(crate) struct Layout {
    /// By each kind's key: its blocks that may have room, in their order, and its others.
    pub kinds: BTreeMap<u64, [Vec<u32>; 2]>,
    pub spare: Vec<u32>,
}

impl Ids {
    pub(crate) fn layout(&self) -> Layout {
        let mut of_kind: Vec<_> = self.open.iter().map(|open| [open.clone(), Vec::new()]).collect();
        let mut is_spare = vec![false; self.blocks.len()];
        self.spare.iter().for_each(|&block| is_spare[block as usize] = true);
        for (number, block) in self
            .blocks
            .iter()
            .enumerate()
            .filter(|&(number, block)| block.listed_at.is_none() && !is_spare[number])
        {
            of_kind[block.kind.0 as usize][1].push(number as u32);
        }
        let kinds =
            self.kinds.iter().map(|(&key, kind)| (key, std::mem::take(&mut of_kind[kind.0 as usize])));
        Layout {
            kinds: kinds.filter(|(_, blocks)| blocks.iter().any(|list| !list.is_empty())).compact_collect(),
            spare: self.spare.clone(),
        }
    }

    /// Takes on `layout`, so that each of `slots` can be [allocated](Self::allocate_at). If the two do not fit each
    /// other and the entities that are here, it answers false and changes nothing.
    pub(crate) fn adopt_layout(&mut self, layout: &Layout, slots: &[u32]) -> bool {
        if !self.fits(layout, slots) {
            return false;
        }
        let placeholder = self.kind(0);
        while self.blocks.len() < layout.blocks().count() {
            self.add_block(placeholder);
        }
        self.open.iter_mut().for_each(Vec::clear);
        self.blocks.iter_mut().for_each(|block| block.listed_at = None);
        for (&key, [open, others]) in &layout.kinds {
            let kind = self.kind(key);
            open.iter().chain(others).for_each(|&block| self.blocks[block as usize].kind = kind);
            open.iter().for_each(|&block| self.list(block as usize));
        }
        self.spare.clone_from(&layout.spare);
        true
    }

    /// A stale id for a free slot: newer than those that it has given before, and older than the slot's next tenant.
    pub(crate) fn former_tenant(&mut self, index: u32) -> Option<Entity> {
        let is_free =
            |slot: &&mut u32| **slot & DEAD != 0 && (1..LAST_GENERATION).contains(&(**slot >> FLAG_BITS));
        let slot = self.slots.get_mut(index as usize).filter(is_free)?;
        Some(entity_in(index, std::mem::replace(slot, *slot + (1 << FLAG_BITS))))
    }

    fn fits(&self, layout: &Layout, slots: &[u32]) -> bool {
        let count = layout.blocks().count();
        if !(self.blocks.len()..=MOST_BLOCKS).contains(&count) {
            return false;
        }
        let mut taken: Vec<_> = self.blocks.iter().map(|block| block.taken).collect();
        taken.resize(count, Bits::NONE);
        let take = |&slot: &u32| {
            taken.get_mut(page_of(slot)).filter(|bits| !bits.has(slot)).map(|bits| bits.set(slot)).is_some()
        };
        let mut is_listed = vec![false; count];
        slots.iter().all(take)
            && layout.blocks().all(|&block| {
                is_listed.get_mut(block as usize).is_some_and(|seen| !std::mem::replace(seen, true))
            })
            && layout.spare.iter().all(|&block| taken[block as usize].is_empty())
    }
}

impl Layout {
    fn blocks(&self) -> impl Iterator<Item = &u32> {
        self.kinds.values().flatten().flatten().chain(&self.spare)
    }
}
