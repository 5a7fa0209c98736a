//! Entity ids, handed out in blocks so that like entities lie side by side.

mod births;
mod layout;

use std::num::NonZeroU32;

use caique_core::Entity;
use foldhash::HashMap;

use super::bits::{Bits, PAGE, offset_of, page_of};
pub(crate) use layout::Layout;

/// A slot is its tenant's generation above four flags, so that one comparison tells an id's whole state.
const FLAG_BITS: u32 = 4;
const DEAD: u32 = 1;
/// Switched off itself.
const DISABLED: u32 = 2;
/// Switched off itself, or under an ancestor that is.
const INACTIVE: u32 = 4;
/// Has or had a parent, a child, a tag, a logic or a timer: more than its components must know when it changes.
const ATTACHED: u32 = 8;
const LAST_GENERATION: u32 = u32::MAX >> FLAG_BITS;

/// A set of entities that will have much the same components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(u32);

#[derive(Default)]
pub(crate) struct Ids {
    slots: Vec<u32>,
    active: Vec<Bits>,
    blocks: Vec<Block>,
    kinds: HashMap<u64, Kind>,
    /// For each kind, the blocks that may have room. Entities go into the last.
    open: Vec<Vec<u32>>,
    /// Blocks with no entity, which any kind may take.
    spare: Vec<u32>,
    count: usize,
    /// One for each slot.
    births: Vec<u32>,
    next_birth: u32,
    recounts: u32,
}

struct Block {
    /// Slots that are alive, or that have used up their generations.
    taken: Bits,
    kind: Kind,
    /// Its place in its kind's `open` list, if it is there.
    listed_at: Option<u32>,
}

/// The id of the entity in a slot.
#[inline(always)]
pub(crate) fn entity_in(index: u32, slot: u32) -> Entity {
    Entity::new(index, NonZeroU32::new(slot >> FLAG_BITS).unwrap_or(NonZeroU32::MAX))
}

/// A number for a name that is the same in every run, since saves hold it. It is FNV-1a.
pub(crate) fn kind_key(name: &str) -> u64 {
    name.bytes()
        .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

impl Ids {
    /// The kind that goes by `key`.
    pub(crate) fn kind(&mut self, key: u64) -> Kind {
        *self.kinds.entry(key).or_insert_with(|| {
            self.open.push(Vec::new());
            Kind(self.open.len() as u32 - 1)
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }

    /// One for each index that was ever in a block; see [`entity_in`].
    #[inline(always)]
    pub(crate) fn slots(&self) -> &[u32] {
        &self.slots
    }

    /// One for each block.
    #[inline(always)]
    pub(crate) fn active(&self) -> &[Bits] {
        &self.active
    }

    /// Whether the entity is alive, and has no flag but those `allowed`.
    #[inline(always)]
    fn matches(&self, entity: Entity, allowed: u32) -> bool {
        let expected = u64::from(entity.generation().get()) << FLAG_BITS;
        self.slots.get(entity.index() as usize).is_some_and(|slot| u64::from(slot & !allowed) == expected)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.matches(entity, DISABLED | INACTIVE | ATTACHED)
    }

    #[inline(always)]
    pub(crate) fn is_active(&self, entity: Entity) -> bool {
        self.matches(entity, ATTACHED)
    }

    /// Whether the entity is alive and not switched off itself.
    pub(crate) fn is_enabled(&self, entity: Entity) -> bool {
        self.matches(entity, INACTIVE | ATTACHED)
    }

    /// Whether the entity is alive and nothing but its components.
    #[inline(always)]
    pub(crate) fn is_plain(&self, entity: Entity) -> bool {
        self.matches(entity, DISABLED | INACTIVE)
    }

    /// The live entity at `index`.
    #[inline]
    pub(crate) fn entity_at(&self, index: u32) -> Option<Entity> {
        self.slots.get(index as usize).filter(|&slot| slot & DEAD == 0).map(|&slot| entity_in(index, slot))
    }

    pub(crate) fn mark_attached(&mut self, index: u32) {
        self.slots[index as usize] |= ATTACHED;
    }

    #[inline(always)]
    pub(crate) fn set_state(&mut self, index: u32, is_enabled: bool, is_active: bool) {
        let slot = &mut self.slots[index as usize];
        *slot = *slot & !(DISABLED | INACTIVE)
            | if is_enabled { 0 } else { DISABLED }
            | if is_active { 0 } else { INACTIVE };
        Bits::put(&mut self.active, index, is_active);
    }

    /// A block of `kind` with room, and its free slots.
    #[inline(always)]
    pub(super) fn vacancies(&mut self, kind: Kind) -> (usize, Bits) {
        loop {
            if let Some(&block) = self.open[kind.0 as usize].last() {
                let free = self.blocks[block as usize].taken.not();
                if free.first().is_some() {
                    return (block as usize, free);
                }
            }
            self.next_block(kind);
        }
    }

    /// Drops the kind's last open block, which is full, or gives it one if it has none.
    #[cold]
    fn next_block(&mut self, kind: Kind) {
        let open = &mut self.open[kind.0 as usize];
        if let Some(full) = open.pop() {
            self.blocks[full as usize].listed_at = None;
            return;
        }
        let block = self.spare.pop().unwrap_or_else(|| self.add_block(kind));
        self.blocks[block as usize].kind = kind;
        self.list(block as usize);
    }

    fn add_block(&mut self, kind: Kind) -> u32 {
        assert!(self.slots.len() + PAGE < u32::MAX as usize, "a world has room for four billion entities");
        self.slots.resize(self.slots.len() + PAGE, 1 << FLAG_BITS | DEAD);
        self.births.resize(self.slots.len(), 0);
        self.active.push(Bits::NONE);
        self.blocks.push(Block { taken: Bits::NONE, kind, listed_at: None });
        self.blocks.len() as u32 - 1
    }

    fn list(&mut self, block: usize) {
        let open = &mut self.open[self.blocks[block].kind.0 as usize];
        self.blocks[block].listed_at = Some(open.len() as u32);
        open.push(block as u32);
    }

    #[inline(always)]
    pub(super) fn allocate(&mut self, kind: Kind) -> Entity {
        let (block, free) = self.vacancies(kind);
        self.allocate_at(block, (block * PAGE + free.first().unwrap_or_default()) as u32)
    }

    /// Brings a free slot of `block` to life.
    #[inline(always)]
    pub(super) fn allocate_at(&mut self, block: usize, index: u32) -> Entity {
        self.blocks[block].taken.set(index);
        self.active[block].set(index);
        self.count += 1;
        self.births[index as usize] = self.next_birth;
        self.next_birth = self.next_birth.wrapping_add(1);
        let slot = &mut self.slots[index as usize];
        *slot &= !DEAD;
        entity_in(index, *slot)
    }

    /// Brings free slots of a block to life, and appends their ids.
    #[inline]
    pub(super) fn allocate_all(&mut self, block: usize, chosen: Bits, ids: &mut Vec<Entity>) {
        self.blocks[block].taken = self.blocks[block].taken.or(chosen);
        self.active[block] = self.active[block].or(chosen);
        self.count += chosen.count();
        let slots = &mut self.slots[block * PAGE..][..PAGE];
        let (births, mut birth) = (&mut self.births[block * PAGE..][..PAGE], self.next_birth);
        self.next_birth = birth.wrapping_add(chosen.count() as u32);
        let mut revive = |offset: usize| {
            (births[offset], birth) = (birth, birth.wrapping_add(1));
            slots[offset] &= !DEAD;
            entity_in((block * PAGE + offset) as u32, slots[offset])
        };
        if chosen.is_full() {
            ids.extend((0..PAGE).map(revive))
        } else {
            ids.extend(chosen.offsets().map(&mut revive))
        }
    }

    /// Ends the live entity at `index`. Returns whether that emptied its block.
    #[inline(always)]
    pub(super) fn free(&mut self, index: u32) -> bool {
        let slot = &mut self.slots[index as usize];
        let generation = *slot >> FLAG_BITS;
        // After the last generation this wraps to zero, which no id has.
        *slot = (generation + 1) << FLAG_BITS | DEAD;
        self.active[page_of(index)].0[offset_of(index) / 64] &= !(1 << (index % 64));
        self.count -= 1;
        // A slot that has run out of generations stays taken, so that no stale id can ever match again.
        if generation == LAST_GENERATION {
            return false;
        }
        let block = &mut self.blocks[page_of(index)];
        let is_empty = block.taken.clear(index);
        if is_empty || block.listed_at.is_none() {
            self.relist(page_of(index));
        }
        is_empty
    }

    /// Files a block that has gained room: with its kind, or with the spares if it is empty.
    #[cold]
    fn relist(&mut self, block: usize) {
        let Some(place) = self.blocks[block].listed_at else { return self.list(block) };
        let open = &mut self.open[self.blocks[block].kind.0 as usize];
        open.swap_remove(place as usize);
        if let Some(&moved) = open.get(place as usize) {
            self.blocks[moved as usize].listed_at = Some(place);
        }
        self.blocks[block].listed_at = None;
        self.spare.push(block as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_that_runs_out_of_generations_is_never_used_again() {
        let mut ids = Ids::default();
        let kind = ids.kind(0);
        let first = ids.allocate(kind);
        ids.slots[0] = LAST_GENERATION << FLAG_BITS;
        let last = ids.entity_at(0).unwrap();
        ids.free(0);
        assert_ne!(ids.allocate(kind).index(), 0);
        assert!(!ids.contains(first) && !ids.contains(last));
    }

    #[test]
    fn kinds_keep_apart_and_share_emptied_blocks() {
        let mut ids = Ids::default();
        let (a, b, c) = (ids.kind(1), ids.kind(2), ids.kind(3));
        let spawned: Vec<_> = (0..6).map(|turn| ids.allocate([a, b][turn % 2]).index()).collect();
        assert_eq!(spawned, [0, 256, 1, 257, 2, 258]);
        (0..3).for_each(|index| _ = ids.free(index));
        assert_eq!(ids.allocate(c).index(), 0);
        assert_eq!(ids.allocate(a).index(), 512);
    }
}
