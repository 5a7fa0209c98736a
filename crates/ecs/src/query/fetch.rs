//! What a query may ask for, and how each part is read from a page.

use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::ptr::NonNull;

use caique_core::Entity;

use crate::storage::{
    Bits, Component, Moved, PAGE, Page, Storage, entity_in, is_watched, offset_of, page_of,
};

/// What a query asks for: `&T`, `&mut T`, [`Entity`], an `Option` of one, or a tuple of up to 12. It cannot be
/// implemented outside this crate.
///
/// In generic code, `Q::Item<'a>` is what the query yields for each entity: the same shape, borrowed for `'a`.
///
/// ```
/// # use caique_ecs::{Fetch, World};
/// fn first<Q: Fetch>(world: &mut World) -> Option<Q::Item<'_>> {
///     world.query::<Q>().into_iter().next()
/// }
///
/// let mut world = World::new();
/// world.spawn((7_u8,));
/// assert_eq!(first::<(&mut u8, Option<&char>)>(&mut world), Some((&mut 7, None)));
/// ```
#[allow(private_bounds, reason = "a bound would reach the methods of a trait that is only unnamed")]
pub trait Fetch: Source {}
impl<Q: Source> Fetch for Q {}

/// A [`Fetch`] that changes nothing, as [`World::read`](crate::World::read) needs.
#[allow(private_bounds, reason = "as for `Fetch`")]
pub trait ReadOnly: Fetch + Shared {}
impl<Q: Source + Shared> ReadOnly for Q {}

/// The one part of a [`Fetch`] that other crates can reach.
pub trait Yields {
    /// What the query yields.
    type Item<'a>;
}

/// Keeps entities that have a `T`; see [`Query::with`](crate::Query::with).
#[derive(Debug)]
pub struct With<T>(PhantomData<fn() -> T>);

/// Keeps entities that lack a `T`; see [`Query::without`](crate::Query::without).
#[derive(Debug)]
pub struct Without<T>(PhantomData<fn() -> T>);

/// Marks a [`Source`] that hands out no unique borrow.
pub(crate) trait Shared {}

/// One component that a query borrows.
#[derive(Clone, Copy)]
pub(crate) struct Borrow {
    pub(super) id: TypeId,
    pub(super) name: fn() -> &'static str,
    pub(super) is_unique: bool,
}

/// The workings of a [`Fetch`].
///
/// The unsafe methods share one contract, **the fetch contract**: the cursor came from `open` or `open_one` on
/// a storage that is still borrowed; every offset that is read is in the mask that `open` left, or is the
/// entity given to `open_one`; and while an item lives, nothing else borrows a component that it holds uniquely,
/// or changes one that it shares.
pub(crate) trait Source: Yields + Sized {
    /// The columns, looked up once for a whole query.
    type Columns<'w>: Copy + Sync;
    /// Points into one page.
    type Cursor: Copy;
    /// Neighbouring entities, as slices where that can be. Slice arguments tell the optimiser that columns do
    /// not overlap, which is what lets it use SIMD.
    type Run<'a>;

    /// Lists what is borrowed.
    fn borrows(visit: &mut impl FnMut(Borrow));

    /// Looks the columns up.
    fn columns(storage: &Storage) -> Self::Columns<'_>;

    /// Narrows `mask` to the entities of `page` that match.
    fn open(columns: Self::Columns<'_>, page: usize, mask: &mut Bits) -> Self::Cursor;

    /// The cursor for the page of one live entity, if it matches.
    #[inline(always)]
    fn open_one(columns: Self::Columns<'_>, index: u32) -> Option<Self::Cursor> {
        let mut mask = Bits::only(index);
        let cursor = Self::open(columns, page_of(index), &mut mask);
        mask.has(index).then_some(cursor)
    }

    /// Records that the entities in `mask` are about to be handed out.
    #[inline(always)]
    fn touch(_columns: Self::Columns<'_>, _page: usize, _mask: Bits) {}

    /// # Safety
    ///
    /// The fetch contract.
    unsafe fn item<'a>(cursor: Self::Cursor, offset: usize) -> Self::Item<'a>;

    /// # Safety
    ///
    /// The fetch contract, for every offset from `start` to `start + count`.
    unsafe fn run<'a>(cursor: Self::Cursor, start: usize, count: usize) -> Self::Run<'a>;

    /// A cursor whose offsets count from the start of the run.
    fn enter(run: Self::Run<'_>) -> Self::Cursor;

    /// Calls `visit` for each of `count` neighbours.
    ///
    /// # Safety
    ///
    /// The fetch contract, for every offset from `start` to `start + count`.
    #[inline(always)]
    unsafe fn visit_run<'a>(
        cursor: Self::Cursor,
        start: usize,
        count: usize,
        visit: &mut impl FnMut(Self::Item<'a>),
    ) {
        // SAFETY: the caller's promise.
        unsafe { <(Self,)>::visit_run((cursor,), start, count, &mut |(item,)| visit(item)) }
    }
}

#[inline(always)]
fn borrow<T: 'static>(is_unique: bool) -> Borrow {
    Borrow { id: TypeId::of::<T>(), name: type_name::<T>, is_unique }
}

#[inline(always)]
fn open_column<T>(pages: &[Page], page: usize, mask: &mut Bits) -> NonNull<T> {
    let (present, data) =
        pages.get(page).map_or((Bits::NONE, NonNull::dangling()), |page| (page.present, page.data.cast()));
    *mask = mask.and(present);
    data
}

#[inline(always)]
fn open_one_in<T>(pages: &[Page], index: u32) -> Option<NonNull<T>> {
    pages.get(page_of(index)).filter(|page| page.present.has(index)).map(|page| page.data.cast())
}

impl<T: Component> Shared for &T {}

impl<T: Component> Yields for &T {
    type Item<'a> = &'a T;
}

impl<T: Component> Source for &T {
    type Columns<'w> = &'w [Page];
    type Cursor = NonNull<T>;
    type Run<'a> = &'a [T];

    #[inline(always)]
    fn borrows(visit: &mut impl FnMut(Borrow)) {
        visit(borrow::<T>(false));
    }

    #[inline(always)]
    fn columns(storage: &Storage) -> &[Page] {
        storage.pages::<T>()
    }

    #[inline(always)]
    fn open(pages: &[Page], page: usize, mask: &mut Bits) -> NonNull<T> {
        open_column(pages, page, mask)
    }

    #[inline(always)]
    fn open_one(pages: &[Page], index: u32) -> Option<NonNull<T>> {
        open_one_in(pages, index)
    }

    #[inline(always)]
    unsafe fn item<'a>(cursor: NonNull<T>, offset: usize) -> &'a T {
        // SAFETY: the offset is in the mask, so by the column's invariant a `T` is there, and nothing changes it.
        unsafe { cursor.add(offset).as_ref() }
    }

    #[inline(always)]
    unsafe fn run<'a>(cursor: NonNull<T>, start: usize, count: usize) -> &'a [T] {
        // SAFETY: as for `item`, at each offset of the run.
        unsafe { NonNull::slice_from_raw_parts(cursor.add(start), count).as_ref() }
    }

    #[inline(always)]
    fn enter(run: &[T]) -> NonNull<T> {
        NonNull::from(run).cast()
    }
}

impl<T: Component> Yields for &mut T {
    type Item<'a> = &'a mut T;
}

impl<T: Component> Source for &mut T {
    type Columns<'w> = (&'w [Page], &'w Moved);
    type Cursor = NonNull<T>;
    type Run<'a> = &'a mut [T];

    #[inline(always)]
    fn borrows(visit: &mut impl FnMut(Borrow)) {
        visit(borrow::<T>(true));
    }

    #[inline(always)]
    fn columns(storage: &Storage) -> Self::Columns<'_> {
        (storage.pages::<T>(), storage.marks::<T>())
    }

    #[inline(always)]
    fn open((pages, _): Self::Columns<'_>, page: usize, mask: &mut Bits) -> NonNull<T> {
        open_column(pages, page, mask)
    }

    #[inline(always)]
    fn open_one((pages, _): Self::Columns<'_>, index: u32) -> Option<NonNull<T>> {
        open_one_in(pages, index)
    }

    #[inline(always)]
    fn touch((pages, moved): Self::Columns<'_>, page: usize, mask: Bits) {
        if is_watched::<T>()
            && let Some(own) = pages.get(page).filter(|own| !own.present.is_empty())
        {
            moved.mark_all(page, mask.and(own.present));
        }
    }

    #[inline(always)]
    unsafe fn item<'a>(cursor: NonNull<T>, offset: usize) -> &'a mut T {
        // SAFETY: the offset is in the mask, so by the column's invariant a `T` is there, and nothing else
        // borrows it.
        unsafe { cursor.add(offset).as_mut() }
    }

    #[inline(always)]
    unsafe fn run<'a>(cursor: NonNull<T>, start: usize, count: usize) -> &'a mut [T] {
        // SAFETY: as for `item`, at each offset of the run.
        unsafe { NonNull::slice_from_raw_parts(cursor.add(start), count).as_mut() }
    }

    #[inline(always)]
    fn enter(run: &mut [T]) -> NonNull<T> {
        NonNull::from(run).cast()
    }
}

impl Shared for Entity {}

impl Yields for Entity {
    type Item<'a> = Entity;
}

impl Source for Entity {
    type Columns<'w> = &'w [u32];
    /// The slots from some index on, and that index.
    type Cursor = (NonNull<u32>, u32);
    type Run<'a> = Self::Cursor;

    fn borrows(_: &mut impl FnMut(Borrow)) {}

    #[inline(always)]
    fn columns(storage: &Storage) -> &[u32] {
        storage.ids.slots()
    }

    #[inline(always)]
    fn open(slots: &[u32], page: usize, _: &mut Bits) -> Self::Cursor {
        (NonNull::from(&slots[page * PAGE..][..PAGE]).cast(), (page * PAGE) as u32)
    }

    #[inline(always)]
    unsafe fn item<'a>((slots, first): Self::Cursor, offset: usize) -> Self::Item<'a> {
        // SAFETY: `open` checked that the page has all its slots, and the offset is within the page.
        entity_in(first + offset as u32, unsafe { slots.add(offset).read() })
    }

    #[inline(always)]
    unsafe fn run<'a>((slots, first): Self::Cursor, start: usize, _: usize) -> Self::Run<'a> {
        // SAFETY: as for `item`.
        (unsafe { slots.add(start) }, first + start as u32)
    }

    #[inline(always)]
    fn enter(run: Self::Run<'_>) -> Self::Cursor {
        run
    }
}

impl<Q: Shared> Shared for Option<Q> {}

impl<Q: Yields> Yields for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
}

impl<Q: Source> Source for Option<Q> {
    type Columns<'w> = Q::Columns<'w>;
    /// The inner cursor, the entities that it matches, and the offset that this cursor counts from.
    type Cursor = (Q::Cursor, Bits, usize);
    type Run<'a> = Self::Cursor;

    #[inline(always)]
    fn borrows(visit: &mut impl FnMut(Borrow)) {
        Q::borrows(visit);
    }

    #[inline(always)]
    fn columns(storage: &Storage) -> Q::Columns<'_> {
        Q::columns(storage)
    }

    #[inline(always)]
    fn open(columns: Q::Columns<'_>, page: usize, mask: &mut Bits) -> Self::Cursor {
        let mut matched = *mask;
        (Q::open(columns, page, &mut matched), matched, 0)
    }

    #[inline(always)]
    fn touch(columns: Q::Columns<'_>, page: usize, mask: Bits) {
        Q::touch(columns, page, mask);
    }

    #[inline(always)]
    unsafe fn item<'a>((cursor, matched, start): Self::Cursor, offset: usize) -> Self::Item<'a> {
        // SAFETY: `matched` is the mask that the inner `open` left; the rest is the caller's promise.
        matched.has((start + offset) as u32).then(|| unsafe { Q::item(cursor, start + offset) })
    }

    #[inline(always)]
    unsafe fn run<'a>((cursor, matched, before): Self::Cursor, start: usize, _: usize) -> Self::Run<'a> {
        (cursor, matched, before + start)
    }

    #[inline(always)]
    fn enter(run: Self::Run<'_>) -> Self::Cursor {
        run
    }
}

/// Narrows a query without borrowing anything.
pub(crate) trait Filter {
    /// The entities of a page that pass.
    fn passes(storage: &Storage, page: usize) -> Bits;

    /// Whether one entity passes.
    #[inline(always)]
    fn passes_one(storage: &Storage, index: u32) -> bool {
        Self::passes(storage, page_of(index)).has(offset_of(index) as u32)
    }
}

impl Filter for () {
    #[inline(always)]
    fn passes(_: &Storage, _: usize) -> Bits {
        Bits::NONE.not()
    }

    #[inline(always)]
    fn passes_one(_: &Storage, _: u32) -> bool {
        true
    }
}

impl<F: Filter, T: Component> Filter for (F, With<T>) {
    #[inline(always)]
    fn passes(storage: &Storage, page: usize) -> Bits {
        F::passes(storage, page).and(storage.present::<T>(page))
    }
}

impl<F: Filter, T: Component> Filter for (F, Without<T>) {
    #[inline(always)]
    fn passes(storage: &Storage, page: usize) -> Bits {
        F::passes(storage, page).and(storage.present::<T>(page).not())
    }
}
