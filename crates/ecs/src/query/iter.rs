//! Queries as iterators, and queries narrowed by a predicate.

use std::fmt;

use super::fetch::Filter;
use super::{Fetch, Query};
use crate::Commands;
use crate::storage::Bits;

/// A [`Query`] as an iterator. `for_each`, `sum` and others that run to the end take the query's fast path.
pub struct QueryIter<'w, Q: Fetch, F = ()> {
    query: Query<'w, Q, F>,
    /// The page in hand, and its entities that are still to come.
    current: Option<(Q::Cursor, Bits)>,
    next_page: usize,
}

impl<'w, Q: Fetch, F: Filter> IntoIterator for Query<'w, Q, F> {
    type Item = Q::Item<'w>;
    type IntoIter = QueryIter<'w, Q, F>;

    fn into_iter(self) -> Self::IntoIter {
        QueryIter { query: self, current: None, next_page: 0 }
    }
}

impl<'w, Q: Fetch, F: Filter> QueryIter<'w, Q, F> {
    #[inline(always)]
    fn next_in_page(&mut self) -> Option<Q::Item<'w>> {
        let (cursor, rest) = self.current.as_mut()?;
        let offset = rest.first()?;
        rest.clear(offset as u32);
        // SAFETY: the offset was in the mask and has just left it, and the iterator owns the query.
        Some(unsafe { Q::item(*cursor, offset) })
    }
}

impl<'w, Q: Fetch, F: Filter> Iterator for QueryIter<'w, Q, F> {
    type Item = Q::Item<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let item = self.next_in_page();
            if item.is_some() || self.next_page == self.query.pages() {
                return item;
            }
            let (_, mask) = *self.current.insert(self.query.open(self.next_page));
            Q::touch(self.query.columns, self.next_page, mask);
            self.next_page += 1;
        }
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(mut self, start: B, mut combine: G) -> B {
        let mut total = Some(start);
        let mut add = |item| total = total.take().map(|total| combine(total, item));
        std::iter::from_fn(|| self.next_in_page()).for_each(&mut add);
        // SAFETY: the iterator owns the query, and has handed out nothing from these pages.
        unsafe { self.query.visit_pages(self.next_page..self.query.pages(), &mut add) };
        total.expect("put back after every item")
    }
}

/// A [`Query`] that keeps only the entities for which a predicate is true; see [`Query::filter`].
#[must_use = "a query does nothing until it is visited"]
pub struct Filtered<'w, Q: Fetch, F, P> {
    query: Query<'w, Q, F>,
    predicate: P,
}

impl<'w, Q: Fetch, F: Filter, P: Fn(&Q::Item<'w>) -> bool> Filtered<'w, Q, F, P> {
    pub(super) fn new(query: Query<'w, Q, F>, predicate: P) -> Self {
        Self { query, predicate }
    }

    /// Visits each entity.
    #[inline]
    pub fn for_each(self, visit: impl FnMut(Q::Item<'w>)) {
        self.into_iter().for_each(visit);
    }

    /// Visits each entity, on all cores.
    pub fn par_for_each(self, visit: impl Fn(Q::Item<'w>) + Sync)
    where
        P: Sync,
    {
        drop(self.par_for_each_queued(|item, _| visit(item)));
    }

    /// As [`Query::par_for_each_queued`].
    pub fn par_for_each_queued(self, visit: impl Fn(Q::Item<'w>, &mut Commands) + Sync) -> Commands
    where
        P: Sync,
    {
        let kept = |item, commands: &mut Commands| {
            if (self.predicate)(&item) {
                visit(item, commands);
            }
        };
        // SAFETY: the query is consumed here, so it hands out no other item.
        unsafe { self.query.visit_queueing(kept) }
    }
}

impl<'w, Q: Fetch, F: Filter, P: Fn(&Q::Item<'w>) -> bool> IntoIterator for Filtered<'w, Q, F, P> {
    type Item = Q::Item<'w>;
    type IntoIter = std::iter::Filter<QueryIter<'w, Q, F>, P>;

    fn into_iter(self) -> Self::IntoIter {
        self.query.into_iter().filter(self.predicate)
    }
}

impl<Q: Fetch, F> fmt::Debug for QueryIter<'_, Q, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("QueryIter").field(&self.query).finish()
    }
}

impl<Q: Fetch, F, P> fmt::Debug for Filtered<'_, Q, F, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Filtered").field(&self.query).finish()
    }
}
