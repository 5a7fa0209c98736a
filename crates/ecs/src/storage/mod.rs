//! Entities and their components: paged columns, indexed by id.
//!
//! An entity's components never move. Adding or removing one, or switching the entity off, flips a bit.

mod bits;
mod bundle;
mod column;
mod edits;
mod ids;
mod moved;
mod places;
pub(crate) mod prefetch;
mod slabs;
mod type_map;

use std::any::TypeId;

use caique_core::{Entity, RenderObject, Sprite, Transform};
use smallvec::SmallVec;

use crate::Collider;
use crate::world::{Children, Parent, WorldTransform};
pub(crate) use bits::Bits;
pub(crate) use bits::{PAGE, offset_of, ones, page_of};
pub use bundle::Bundle;
use column::Column;
pub(crate) use column::Page;
pub(crate) use edits::ModelEdits;
pub(crate) use ids::{Ids, Kind, Layout, entity_in, kind_key};
pub(crate) use moved::Moved;
pub(crate) use places::Span;
use type_map::TypeMap;

/// Data on an entity: any type that threads can share. It needs no derive and no registration.
///
/// A tuple is one too, so [`World::insert`](crate::World::insert) does not take one apart. The crate's own page has an
/// example.
pub trait Component: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> Component for T {}

/// The entities and components of a world.
///
/// **The storage's invariant**: `column_numbers` and `fixed_column` map a type only to a column of that type.
pub(crate) struct Storage {
    pub(crate) ids: Ids,
    pub(crate) moved: Moved,
    /// The entities whose `WorldTransform`, and whose `RenderObject`, may have been written since they were drawn.
    pub(crate) placed: Moved,
    pub(crate) restyled: Moved,
    pub(crate) model_edits: ModelEdits,
    /// The sprites that may have been written. Animation and drawing both need to hear of each.
    pub(crate) stirred_sprites: Moved,
    columns: Vec<Column>,
    column_numbers: TypeMap,
    /// One for each block of ids, up to the last that has had a component.
    blocks: Vec<Block>,
    bundles: Vec<bundle::Layout>,
    bundle_numbers: TypeMap,
}

#[derive(Default)]
struct Block {
    /// The columns that have a page here: all that a despawn needs to visit.
    columns: SmallVec<[u32; 6]>,
    /// Whether any of those columns has a destructor, which a despawn must run at once.
    needs_drop: bool,
    /// Despawned entities whose components are still marked as present. None has a destructor, and queries and
    /// look-ups never reach the dead. So the marks are cleared many at a time, when the block empties and in
    /// every update, and at the latest before their slot is used again.
    leftovers: Bits,
}

/// The columns that are touched for every object in every frame. Theirs is a constant, not a look-up.
#[inline(always)]
fn fixed_column<T: 'static>() -> Option<usize> {
    let fixed = [
        TypeId::of::<Transform>(),
        TypeId::of::<WorldTransform>(),
        TypeId::of::<RenderObject>(),
        TypeId::of::<Parent>(),
        TypeId::of::<Children>(),
    ];
    fixed.iter().position(|&id| id == TypeId::of::<T>())
}

/// Whether changes to a `T` are marked: it moves its entity or its collider, or shows in the picture.
#[inline(always)]
pub(crate) fn is_watched<T: 'static>() -> bool {
    is::<T, Transform>()
        || is::<T, Collider>()
        || is::<T, WorldTransform>()
        || is::<T, RenderObject>()
        || is::<T, Sprite>()
}

#[inline(always)]
fn is<T: 'static, Other: 'static>() -> bool {
    TypeId::of::<T>() == TypeId::of::<Other>()
}

impl Default for Storage {
    fn default() -> Self {
        Self {
            ids: Ids::default(),
            moved: Moved::default(),
            placed: Moved::default(),
            restyled: Moved::default(),
            model_edits: ModelEdits::default(),
            stirred_sprites: Moved::default(),
            // In the order of `fixed_column`.
            columns: vec![
                Column::new::<Transform>(),
                Column::new::<WorldTransform>(),
                Column::new::<RenderObject>(),
                Column::new::<Parent>(),
                Column::new::<Children>(),
            ],
            column_numbers: TypeMap::default(),
            blocks: Vec::new(),
            bundles: Vec::new(),
            bundle_numbers: TypeMap::default(),
        }
    }
}

impl Storage {
    #[inline(always)]
    fn column_number<T: Component>(&self) -> Option<usize> {
        let number =
            fixed_column::<T>().or_else(|| Some(self.column_numbers.get(TypeId::of::<T>())? as usize))?;
        debug_assert!(self.columns[number].holds::<T>());
        Some(number)
    }

    #[inline(always)]
    fn ensure_column<T: Component>(&mut self) -> usize {
        self.column_number::<T>().unwrap_or_else(|| self.add_column(TypeId::of::<T>(), Column::new::<T>))
    }

    #[cold]
    fn add_column(&mut self, id: TypeId, make: fn() -> Column) -> usize {
        self.columns.push(make());
        self.column_numbers.insert(id, self.columns.len() as u32 - 1);
        self.columns.len() - 1
    }

    /// The pages of `T`'s column; none if there is no such column.
    ///
    /// Here, in `present` and in `get`, a despawned entity may still seem to have a `T`: ask `ids` who is alive.
    #[inline(always)]
    pub(crate) fn pages<T: Component>(&self) -> &[Page] {
        self.column_number::<T>().map_or(&[], |number| self.columns[number].pages())
    }

    /// The entities of a page that have a `T`.
    #[inline(always)]
    pub(crate) fn present<T: Component>(&self, page: usize) -> Bits {
        self.pages::<T>().get(page).map_or(Bits::NONE, |page| page.present)
    }

    /// A page with memory.
    #[inline(always)]
    fn ensure_page(&mut self, column: usize, page: usize) -> &mut Page {
        if self.columns[column].page_mut(page).is_none() {
            return self.add_page(column, page);
        }
        self.columns[column].page_mut(page).expect("checked above")
    }

    #[cold]
    fn add_page(&mut self, column: usize, page: usize) -> &mut Page {
        if self.blocks.len() <= page {
            self.blocks.resize_with(page + 1, Block::default);
        }
        self.blocks[page].columns.push(column as u32);
        self.blocks[page].needs_drop |= self.columns[column].needs_drop();
        [&mut self.moved, &mut self.placed, &mut self.restyled, &mut self.stirred_sprites]
            .into_iter()
            .for_each(|marks| marks.cover(page));
        self.columns[column].add_page(page)
    }

    /// Clears a block's leftovers, and releases the pages there that are empty.
    #[inline(never)]
    fn sweep(&mut self, page: usize) {
        let Some(Block { columns, needs_drop, leftovers }) = self.blocks.get_mut(page) else { return };
        let gone = std::mem::take(leftovers);
        columns.retain(|column| !self.columns[*column as usize].sweep(page, gone));
        *needs_drop = columns.iter().any(|&column| self.columns[column as usize].needs_drop());
    }

    /// Gives back the memory that only leftovers hold.
    pub(crate) fn sweep_all(&mut self) {
        (0..self.blocks.len()).for_each(|page| self.sweep_leftovers(page));
    }

    #[inline(always)]
    fn sweep_leftovers(&mut self, page: usize) {
        if self.blocks.get(page).is_some_and(|block| !block.leftovers.is_empty()) {
            self.sweep(page);
        }
    }

    /// The `T` of the entity at `index`.
    #[inline(always)]
    pub(crate) fn get<T: Component>(&self, index: u32) -> Option<&T> {
        // SAFETY: the pages are those of `T`'s column, so by its invariant a valid `T` is there. It is changed
        // only through a unique borrow of the storage, or by a query that was made from one.
        Page::find::<T>(self.pages::<T>(), index).map(|value| unsafe { value.as_ref() })
    }

    /// [`get`](Self::get) for many entities, with the column looked up once.
    #[inline(always)]
    pub(crate) fn reader<'a, T: Component>(&'a self) -> impl Fn(u32) -> Option<&'a T> {
        let pages = self.pages::<T>();
        // SAFETY: as in `get`.
        move |index| Page::find::<T>(pages, index).map(|value| unsafe { value.as_ref() })
    }

    #[inline(always)]
    pub(crate) fn get_mut<T: Component>(&mut self, index: u32) -> Option<&mut T> {
        let mut value = Page::find::<T>(self.pages::<T>(), index)?;
        self.note_change::<T>(index);
        // SAFETY: as in `get`, and the storage is borrowed uniquely for as long as the result lives.
        Some(unsafe { value.as_mut() })
    }

    /// Where changes to a `T` are marked, if it [is watched](is_watched).
    #[inline(always)]
    pub(crate) fn marks<T: Component>(&self) -> &Moved {
        match () {
            () if is::<T, WorldTransform>() => &self.placed,
            () if is::<T, RenderObject>() => &self.restyled,
            () if is::<T, Sprite>() => &self.stirred_sprites,
            () => &self.moved,
        }
    }

    #[inline(always)]
    fn note_change<T: Component>(&mut self, index: u32) {
        if is::<T, WorldTransform>() {
            self.placed.mark(index);
        } else if is::<T, RenderObject>() {
            self.restyled.mark(index);
        } else if is::<T, Sprite>() {
            self.stirred_sprites.mark(index);
        } else if is_watched::<T>() {
            self.moved.mark(index);
        } else if ModelEdits::watches(TypeId::of::<T>()) {
            self.model_edits.mark(index);
        }
    }

    /// Gives the live entity at `index` a `T`, and returns the one that it had.
    #[inline(always)]
    pub(crate) fn insert<T: Component>(&mut self, index: u32, value: T) -> Option<T> {
        let column = self.ensure_column::<T>();
        self.note_change::<T>(index);
        let page = self.ensure_page(column, page_of(index));
        let had_one = page.present.has(index);
        page.present.set(index);
        // SAFETY: the page is of `T`'s column and has memory, so the place is in bounds and aligned. It is read
        // only if its bit was set, and is written before anything can see the bit that was just set.
        unsafe {
            let place = page.data.cast::<T>().add(offset_of(index));
            let old = had_one.then(|| place.read());
            place.write(value);
            old
        }
    }

    #[inline(always)]
    pub(crate) fn remove<T: Component>(&mut self, index: u32) -> Option<T> {
        let column = self.column_number::<T>()?;
        let page = self.columns[column].page_mut(page_of(index)).filter(|page| page.present.has(index))?;
        // SAFETY: the page is of `T`'s column and the bit is set, so a valid `T` is there. The bit is cleared
        // next, so the value is never read again.
        let value = unsafe { page.data.cast::<T>().add(offset_of(index)).read() };
        if page.present.clear(index) {
            self.sweep(page_of(index));
        }
        self.note_change::<T>(index);
        Some(value)
    }

    /// Makes an entity with no components.
    #[inline(always)]
    pub(crate) fn spawn_bare(&mut self, kind: Kind) -> Entity {
        let entity = self.ids.allocate(kind);
        self.clear_slot(entity)
    }

    /// Takes the leftovers of the last tenant out of a new entity's slot.
    #[inline(always)]
    fn clear_slot(&mut self, entity: Entity) -> Entity {
        let index = entity.index();
        // Only this slot: where entities come and go at random, a whole sweep for each would cost twice as much.
        if let Some(block) = self.blocks.get_mut(page_of(index)).filter(|block| block.leftovers.has(index)) {
            block.leftovers.clear(index);
            self.drop_components(index);
        }
        entity
    }

    /// As [`spawn_bare`](Self::spawn_bare), in a slot that [`Ids::adopt_layout`] has found to be free.
    pub(crate) fn spawn_at(&mut self, index: u32) -> Entity {
        let entity = self.ids.allocate_at(page_of(index), index);
        self.clear_slot(entity)
    }

    /// Drops the components of the live entity at `index`, and ends it.
    #[inline(always)]
    pub(crate) fn despawn(&mut self, index: u32) {
        match self.blocks.get_mut(page_of(index)) {
            Some(block) if !block.needs_drop => block.leftovers.set(index),
            Some(_) => self.drop_components(index),
            None => {}
        }
        // Last, so that a destructor's panic leaves a live entity rather than components for the next tenant.
        if self.ids.free(index) {
            self.sweep(page_of(index));
        }
    }

    fn drop_components(&mut self, index: u32) {
        let mut may_be_empty = false;
        for &column in &self.blocks[page_of(index)].columns {
            may_be_empty |= self.columns[column as usize].discard(index);
        }
        if may_be_empty {
            self.sweep(page_of(index));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::World;

    fn pages_held(world: &World) -> usize {
        world.storage.blocks.iter().map(|block| block.columns.len()).sum()
    }

    #[test]
    fn a_block_gives_up_its_pages_with_its_last_entity() {
        let mut world = World::new();
        let entities = world.spawn_batch((0..PAGE + 1).map(|_| (1_u8, 2_u32)));
        assert_eq!(pages_held(&world), 4);
        entities[..PAGE].iter().for_each(|&entity| assert!(world.despawn(entity)));
        assert_eq!(pages_held(&world), 2);
    }

    #[test]
    fn a_page_that_only_the_dead_hold_goes_in_the_next_update() {
        let mut world = World::new();
        let entities = world.spawn_batch([(1_u8,), (2_u8,)]);
        world.insert(entities[0], 3_u32);
        world.despawn(entities[0]);
        world.update(0.0, Duration::ZERO);
        assert_eq!(pages_held(&world), 1);
    }
}
