//! Visiting the entities that have certain components.

#![allow(private_bounds, reason = "filters are made only by `with` and `without`")]

mod fetch;
mod iter;
mod tuples;

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::MutexGuard;

use caique_core::Entity;

use crate::Commands;
use crate::parallel::share;
use crate::storage::{Bits, Component, ModelEdits, PAGE, Storage, offset_of, ones, page_of};
use fetch::Filter;
pub use fetch::{Fetch, ReadOnly, With, Without};
pub use iter::{Filtered, QueryIter};
use tuples::UNROLL;

/// Pages in one job of a parallel query: enough work to be worth handing to a thread.
const PAGES_PER_JOB: usize = 16;

/// The active entities that have all of `Q`, in an order that is the same in every run.
///
/// [`for_each`](Self::for_each) is several times faster than a `for` loop. `F` is what [`with`](Self::with) and
/// [`without`](Self::without) have added.
///
/// ```
/// # use caique_ecs::World;
/// struct Health(f32);
/// struct Poison(f32);
/// struct Immune;
///
/// let mut world = World::new();
/// let rat = world.spawn((Health(10.0), Poison(3.0)));
/// world.query::<(&mut Health, &Poison)>().without::<Immune>().for_each(|(health, poison)| health.0 -= poison.0);
/// assert_eq!(world.get::<Health>(rat).unwrap().0, 7.0);
/// ```
///
/// A query borrows the world, so nothing else can touch what it holds:
///
/// ```compile_fail,E0499
/// # let mut world = caique_ecs::World::new();
/// let (mut first, mut second) = (world.query::<&mut u32>(), world.query::<&mut u32>());
/// first.for_each(|a| second.for_each(|b| std::mem::swap(a, b)));
/// ```
#[must_use = "a query does nothing until it is visited"]
pub struct Query<'w, Q: Fetch, F = ()> {
    // The query's invariant: for 'w, nothing else borrows what `Q` borrows uniquely, or changes what it shares.
    storage: &'w Storage,
    columns: Q::Columns<'w>,
    filter: PhantomData<fn() -> F>,
    /// `Sync`, and not `Send`. The two queries of a pair may write to the same words of marks, which are not locked.
    one_thread: PhantomData<MutexGuard<'static, ()>>,
}

impl<Q: Fetch, F> fmt::Debug for Query<'_, Q, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Query<{}>", type_name::<Q>())
    }
}

/// Panics if `Q` borrows a component uniquely and also borrows it elsewhere. It compiles to nothing otherwise.
#[inline(always)]
#[track_caller]
fn check_borrows<Q: Fetch>() {
    let mut clash = None;
    Q::borrows(&mut |one| {
        let mut count = 0;
        Q::borrows(&mut |other| count += usize::from(one.id == other.id));
        if one.is_unique && count > 1 {
            clash = Some(one.name);
        }
    });
    if let Some(name) = clash {
        panic!("`{}` is borrowed mutably and borrowed again in one query", name());
    }
}

/// It compiles to nothing unless `Q` can write to `model` components.
#[inline(always)]
fn note_edits<Q: Fetch>(storage: &mut Storage) {
    Q::borrows(&mut |one| {
        if one.is_unique && ModelEdits::watches(one.id) {
            storage.model_edits.is_any = true;
        }
    });
}

/// Where a run that is long enough to unroll may start, judged by three of its bits.
#[inline(always)]
fn run_starts(word: u64) -> u64 {
    word & word >> 1 & word >> (UNROLL - 1)
}

/// Adding its lowest bit to a word clears its lowest run.
#[inline(always)]
fn is_one_run(word: u64) -> bool {
    word & word.wrapping_add(word & word.wrapping_neg()) == 0
}

impl<'w, Q: Fetch> Query<'w, Q> {
    #[inline(always)]
    fn over(storage: &'w Storage) -> Self {
        Self { storage, columns: Q::columns(storage), filter: PhantomData, one_thread: PhantomData }
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn unique(storage: &'w mut Storage) -> Self {
        check_borrows::<Q>();
        note_edits::<Q>(storage);
        Self::over(storage)
    }

    #[inline(always)]
    pub(crate) fn shared(storage: &'w Storage) -> Self
    where
        Q: ReadOnly,
    {
        Self::over(storage)
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn pair<R: Fetch>(storage: &'w mut Storage) -> (Self, Query<'w, R>) {
        check_borrows::<(Q, R)>();
        note_edits::<(Q, R)>(storage);
        (Self::over(storage), Query::over(storage))
    }
}

impl<'w, Q: Fetch, F: Filter> Query<'w, Q, F> {
    /// Keeps only entities that also have a `T`.
    #[inline(always)]
    pub fn with<T: Component>(self) -> Query<'w, Q, (F, With<T>)> {
        Query { storage: self.storage, columns: self.columns, filter: PhantomData, one_thread: PhantomData }
    }

    /// Keeps only entities that lack a `T`.
    #[inline(always)]
    pub fn without<T: Component>(self) -> Query<'w, Q, (F, Without<T>)> {
        Query { storage: self.storage, columns: self.columns, filter: PhantomData, one_thread: PhantomData }
    }

    /// Keeps only entities for which `predicate` is true.
    pub fn filter<P: Fn(&Q::Item<'w>) -> bool>(self, predicate: P) -> Filtered<'w, Q, F, P> {
        Filtered::new(self, predicate)
    }

    /// Visits each entity.
    #[inline(always)]
    pub fn for_each<'q>(&'q mut self, mut visit: impl FnMut(Q::Item<'q>)) {
        // SAFETY: the query is borrowed uniquely for as long as the items live, and each page is visited once.
        unsafe { self.visit_pages(0..self.pages(), &mut visit) }
    }

    /// Visits each entity, on all cores. If a visit panics, the other jobs end first.
    pub fn par_for_each<'q>(&'q mut self, visit: impl Fn(Q::Item<'q>) + Sync) {
        // SAFETY: the query is borrowed uniquely for as long as the items live, jobs have no page in common, and
        // components are `Send` and `Sync`.
        share(self.jobs(), |pages| unsafe { self.visit_pages(pages, &mut |item| visit(item)) });
    }

    /// Visits each entity on all cores, and gathers the changes that the visits ask for. They come in the order
    /// that [`for_each`](Self::for_each) would give, however the work was shared out.
    pub fn par_for_each_queued<'q>(
        &'q mut self,
        visit: impl Fn(Q::Item<'q>, &mut Commands) + Sync,
    ) -> Commands {
        // SAFETY: the query is borrowed uniquely for as long as the items live.
        unsafe { self.visit_queueing(visit) }
    }

    fn jobs(&self) -> impl ExactSizeIterator<Item = Range<usize>> + Send {
        let pages = self.pages();
        (0..pages).step_by(PAGES_PER_JOB).map(move |first| first..pages.min(first + PAGES_PER_JOB))
    }

    /// How many entities match.
    pub fn count(&self) -> usize {
        (0..self.pages()).map(|page| self.open(page).1.count()).sum()
    }

    /// One entity's components, if it is active and matches.
    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Option<Q::Item<'w>>
    where
        Q: ReadOnly,
    {
        // SAFETY: the cursor is for this entity, and `Q` only shares, which the query's invariant allows for 'w.
        self.open_one(entity).map(|cursor| unsafe { Q::item(cursor, offset_of(entity.index())) })
    }

    /// One entity's components, to change, if it is active and matches.
    #[inline(always)]
    pub fn get_mut(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let cursor = self.open_one(entity)?;
        Q::touch(self.columns, page_of(entity.index()), Bits::only(entity.index()));
        // SAFETY: the cursor is for this entity, and the query is borrowed uniquely while the item lives.
        Some(unsafe { Q::item(cursor, offset_of(entity.index())) })
    }

    #[inline(always)]
    fn open_one(&self, entity: Entity) -> Option<Q::Cursor> {
        let passes = self.storage.ids.is_active(entity) && F::passes_one(self.storage, entity.index());
        if passes { Q::open_one(self.columns, entity.index()) } else { None }
    }

    #[inline(always)]
    fn pages(&self) -> usize {
        self.storage.ids.active().len()
    }

    /// The cursor for a page, and the entities in it that match.
    #[inline(always)]
    fn open(&self, page: usize) -> (Q::Cursor, Bits) {
        let mut mask = self.storage.ids.active()[page].and(F::passes(self.storage, page));
        (Q::open(self.columns, page, &mut mask), mask)
    }

    /// # Safety
    ///
    /// No other item from these pages may be alive during 'a, and 'a must not outlast 'w.
    #[inline(always)]
    unsafe fn visit_pages<'a>(&self, pages: Range<usize>, visit: &mut impl FnMut(Q::Item<'a>)) {
        for page in pages {
            let (cursor, mask) = self.open(page);
            Q::touch(self.columns, page, mask);
            if mask.is_full() {
                // SAFETY: the whole page is in the mask; the rest is the query's invariant and the caller's promise.
                unsafe { Q::visit_run(cursor, 0, PAGE, visit) };
                continue;
            }
            let words = mask.0.into_iter().zip((0..PAGE).step_by(64));
            // One test, of all four words at once, spares a page of scattered matches the search for runs.
            if Bits(mask.0.map(run_starts)).is_empty() {
                for (word, first) in words {
                    // SAFETY: each offset is a bit of the mask, taken once.
                    ones(word).for_each(|bit| visit(unsafe { Q::item(cursor, first + bit) }));
                }
                continue;
            }
            for (word, first) in words {
                if run_starts(word) != 0 && is_one_run(word) {
                    let (start, count) = (first + word.trailing_zeros() as usize, word.count_ones() as usize);
                    // SAFETY: the word's bits are one unbroken run, and so all in the mask.
                    unsafe { Q::visit_run(cursor, start, count, visit) };
                } else {
                    // SAFETY: each offset is a bit of the mask, taken once.
                    ones(word).for_each(|bit| visit(unsafe { Q::item(cursor, first + bit) }));
                }
            }
        }
    }

    /// Returns what the jobs queued, in the order of the pages.
    ///
    /// # Safety
    ///
    /// No other item of this query may be alive during 'a, and 'a must not outlast 'w.
    unsafe fn visit_queueing<'a>(&self, visit: impl Fn(Q::Item<'a>, &mut Commands) + Sync) -> Commands {
        let mut queued = Vec::from_iter(self.jobs().map(|_| Commands::new()));
        share(self.jobs().zip(&mut queued), |(pages, commands)| {
            // SAFETY: jobs have no page in common, and components are `Send` and `Sync`.
            unsafe { self.visit_pages(pages, &mut |item| visit(item, commands)) }
        });
        queued.into_iter().collect()
    }
}
