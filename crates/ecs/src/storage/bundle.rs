//! Spawning several components at once, and many entities at once.

use std::any::{TypeId, type_name};
use std::ptr::NonNull;

use caique_core::Entity;

use super::bits::{Bits, PAGE, offset_of, page_of};
use super::prefetch::prefetch_beyond;
use super::{Component, Kind, Storage, is_watched};

const MOST_COMPONENTS: usize = 12;

/// The column of each component of a bundle, in the tuple's order.
type Columns = [u32; MOST_COMPONENTS];

#[derive(Clone, Copy)]
pub(super) struct Layout {
    kind: Kind,
    columns: Columns,
}

/// A tuple of up to 12 different components: `(Position, Velocity)`, `(Marker,)` or `()`.
///
/// Entities that are spawned from the same tuple type lie side by side, which is what makes queries fast.
/// The trait cannot be implemented outside this crate.
///
/// ```
/// # use caique_core::{Entity, Transform};
/// # use caique_ecs::{Bundle, World};
/// fn spawn_placed(world: &mut World, parts: impl Bundle) -> Entity {
///     let entity = world.spawn(parts);
///     world.insert(entity, Transform::IDENTITY);
///     entity
/// }
///
/// let mut world = World::new();
/// let entity = spawn_placed(&mut world, (7_u8, 'x'));
/// assert!(world.has::<char>(entity) && world.has::<Transform>(entity));
/// ```
#[allow(private_bounds, reason = "a bound would reach the methods of a trait that is only unnamed")]
pub trait Bundle: Parts + Send + 'static {}

/// The workings of a [`Bundle`].
pub(crate) trait Parts {
    const COUNT: usize;

    /// Marks the components whose changes are watched.
    fn note_spawn(storage: &mut Storage, index: u32);

    /// Likewise for many entities of a page.
    fn note_spawns(storage: &Storage, page: usize, spawned: Bits);

    /// Makes sure of a column for each component.
    fn columns(storage: &mut Storage) -> Columns;

    /// Moves each component to `offset` in the page that `page` gives for its position in the tuple.
    ///
    /// # Safety
    ///
    /// Each page must be the memory of a page of that component's column, and `offset` within a page.
    /// Nothing may borrow those places.
    unsafe fn write(self, offset: usize, page: impl FnMut(usize) -> NonNull<u8>);
}

macro_rules! bundles {
    ($(($($part:ident $position:tt),*))*) => {$(
        impl<$($part: Component),*> Bundle for ($($part,)*) {}

        #[allow(unused_mut, unused_variables, reason = "the empty tuple has nothing to do")]
        impl<$($part: Component),*> Parts for ($($part,)*) {
            const COUNT: usize = <[usize]>::len(&[$($position),*]);

            #[inline(always)]
            fn note_spawn(storage: &mut Storage, index: u32) {
                $(
                    if is_watched::<$part>() {
                        storage.note_change::<$part>(index);
                    }
                )*
            }

            fn note_spawns(storage: &Storage, page: usize, spawned: Bits) {
                $(
                    if is_watched::<$part>() {
                        storage.marks::<$part>().mark_all(page, spawned);
                    }
                )*
            }

            fn columns(storage: &mut Storage) -> Columns {
                let mut columns = [0; MOST_COMPONENTS];
                $(
                    columns[$position] = storage.ensure_column::<$part>() as u32;
                    let is_repeated = columns[..$position].contains(&columns[$position]);
                    assert!(!is_repeated, "the bundle {} holds two of {}", type_name::<Self>(), type_name::<$part>());
                )*
                columns
            }

            #[inline(always)]
            unsafe fn write(self, offset: usize, mut page: impl FnMut(usize) -> NonNull<u8>) {
                $(
                    // SAFETY: the caller's promise: the place is in bounds, aligned, unborrowed, and for this type.
                    unsafe {
                        let place = page($position).cast::<$part>().add(offset);
                        prefetch_beyond(place.as_ptr());
                        place.write(self.$position);
                    }
                )*
            }
        }
    )*};
}
crate::for_each_tuple!(bundles, ());

impl Storage {
    #[inline(always)]
    fn layout<B: Bundle>(&mut self) -> Layout {
        match self.bundle_numbers.get(TypeId::of::<B>()) {
            Some(number) => self.bundles[number as usize],
            None => self.add_layout(TypeId::of::<B>(), std::any::type_name::<B>(), B::columns),
        }
    }

    #[cold]
    fn add_layout(&mut self, id: TypeId, name: &str, columns: fn(&mut Self) -> Columns) -> Layout {
        let layout = Layout { columns: columns(self), kind: self.ids.kind(super::kind_key(name)) };
        self.bundle_numbers.insert(id, self.bundles.len() as u32);
        self.bundles.push(layout);
        layout
    }

    #[inline(always)]
    pub(crate) fn spawn<B: Bundle>(&mut self, bundle: B) -> Entity {
        let Layout { kind, columns } = self.layout::<B>();
        let entity = self.spawn_bare(kind);
        let index = entity.index();
        let claim = |position: usize| {
            let page = self.ensure_page(columns[position] as usize, page_of(index));
            page.present.set(index);
            page.data
        };
        // SAFETY: `columns` came from `B::columns` for this storage, so each page is of its component's column.
        // Each bit is set just before its value is written, with nothing between that could panic. The storage is
        // borrowed uniquely.
        unsafe { bundle.write(offset_of(index), claim) };
        B::note_spawn(self, index);
        entity
    }

    /// Fills one block at a time: the values first, then the bits for all of them.
    #[inline]
    pub(crate) fn spawn_batch<B: Bundle>(
        &mut self,
        mut bundles: impl Iterator<Item = B>,
        ids: &mut Vec<Entity>,
    ) {
        let Layout { kind, columns } = self.layout::<B>();
        let columns = &columns[..B::COUNT];
        loop {
            let (block, free) = self.ids.vacancies(kind);
            self.sweep_leftovers(block);
            let mut pages = [NonNull::dangling(); MOST_COMPONENTS];
            for (page, &column) in pages.iter_mut().zip(columns) {
                *page = self.ensure_page(column as usize, block).data;
            }
            let mut filling =
                Filling { storage: self, columns, note: B::note_spawns, block, free, end: 0, ids };
            let mut put = |offset: usize| {
                let bundle = bundles.next()?;
                // SAFETY: as in `spawn`, but the bits are set later, by `filling`. The iterator cannot reach the
                // storage, so the pages stay.
                unsafe { bundle.write(offset, |position| pages[position]) };
                filling.end = offset + 1;
                Some(())
            };
            let outcome = if free.is_full() {
                (0..PAGE).try_for_each(put)
            } else {
                free.offsets().try_for_each(&mut put)
            };
            if outcome.is_none() {
                return;
            }
        }
    }
}

/// A block whose free slots before `end` have been given values. Dropping it brings them to life, so that none
/// is lost if the source of the values panics.
struct Filling<'a> {
    storage: &'a mut Storage,
    columns: &'a [u32],
    note: fn(&Storage, usize, Bits),
    block: usize,
    free: Bits,
    end: usize,
    ids: &'a mut Vec<Entity>,
}

impl Drop for Filling<'_> {
    #[inline]
    fn drop(&mut self) {
        let (storage, block, filled) = (&mut *self.storage, self.block, self.free.and(below(self.end)));
        for &column in self.columns {
            let page = storage.ensure_page(column as usize, block);
            page.present = page.present.or(filled);
        }
        (self.note)(storage, block, filled);
        storage.ids.allocate_all(block, filled, self.ids);
        if filled.is_empty() && !self.columns.is_empty() {
            storage.sweep(block);
        }
    }
}

/// The offsets before `end`.
fn below(end: usize) -> Bits {
    Bits(std::array::from_fn(|word| {
        u64::MAX.unbounded_shr(64 - end.saturating_sub(word * 64).min(64) as u32)
    }))
}
