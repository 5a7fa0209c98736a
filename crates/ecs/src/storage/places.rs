//! Writing world transforms a page at a time, on several threads.

use std::ops::Range;

use caique_core::Transform;
use caique_core::glam::Affine3A;

use super::prefetch::prefetch_beyond;
use super::{Bits, Component, PAGE, Page, Storage, is, ones, page_of};
use crate::world::{Children, Parent, WorldTransform};

/// Some pages of a storage that is borrowed uniquely. No two spans have a page in common.
///
/// **The spans' invariant**: while they live, nothing is written but the world transforms of entities with no
/// children, and those are touched only by the span that has their page.
pub(crate) struct Span<'a> {
    storage: &'a Storage,
    pages: Range<usize>,
}

/// The parent that was looked up last. Siblings lie side by side, so it is nearly always the next one's too.
struct LastParent {
    index: u32,
    /// `None` for the identity, which the root of a scene usually has, and which needs no multiplying.
    matrix: Option<Affine3A>,
}

impl Storage {
    /// Divides all pages into spans of so many.
    pub(crate) fn spans(&mut self, length: usize) -> impl ExactSizeIterator<Item = Span<'_>> + Send {
        let (storage, pages) = (&*self, self.ids.active().len());
        (0..pages).step_by(length).map(move |first| Span { storage, pages: first..pages.min(first + length) })
    }

    /// The entities of a page that a [`Span`] can place.
    #[inline]
    pub(crate) fn placed_leaves(&self, page: usize) -> Bits {
        let both = self.present::<Transform>(page).and(self.present::<WorldTransform>(page));
        both.and(self.present::<Children>(page).not())
    }
}

impl Span<'_> {
    pub(crate) fn pages(&self) -> Range<usize> {
        self.pages.clone()
    }

    /// Reads a column other than that of the world transforms.
    #[inline(always)]
    pub(crate) fn reader<'a, T: Component>(&'a self) -> impl Fn(u32) -> Option<&'a T> {
        assert!(!is::<T, WorldTransform>());
        self.storage.reader()
    }

    /// Reads the world transforms of its own pages. Any other entity is at the origin.
    #[inline(always)]
    pub(crate) fn places<'a>(&'a self) -> impl Fn(u32) -> &'a Affine3A {
        let (read, pages) = (self.storage.reader(), self.pages());
        move |index| WorldTransform::or_origin(pages.contains(&page_of(index)).then(|| read(index)).flatten())
    }

    /// Works out the world transforms of the [placed leaves](Storage::placed_leaves) that are `due`, by page from
    /// its first. Their parents' must be up to date.
    pub(crate) fn place(&mut self, due: &[Bits]) {
        let (storage, mut last) = (self.storage, LastParent { index: u32::MAX, matrix: None });
        for (page, due) in self.pages().zip(due).filter(|(_, due)| !due.is_empty()) {
            let open = |pages: &[Page]| pages.get(page).copied().unwrap_or(Page::ABSENT);
            let own = open(storage.pages::<Transform>()).data.cast::<Transform>();
            let placed = open(storage.pages::<WorldTransform>()).data.cast::<WorldTransform>();
            let parents = open(storage.pages::<Parent>());
            for (word, first) in due.and(storage.placed_leaves(page)).0.into_iter().zip((0..PAGE).step_by(64))
            {
                for offset in ones(word).map(|bit| first + bit) {
                    // SAFETY: each page is of its type's column, and is used only where its bit is set. What is
                    // written is a leaf's of this span, which is borrowed uniquely: the spans' invariant.
                    unsafe {
                        prefetch_beyond(placed.add(offset).as_ptr());
                        prefetch_beyond(own.add(offset).as_ptr());
                        let mut matrix = own.add(offset).as_ref().to_affine();
                        if parents.present.has(offset as u32)
                            && let Parent(parent) = parents.data.cast::<Parent>().add(offset).read()
                            && let Some(above) = last.matrix_of(parent, storage)
                        {
                            matrix = *above * matrix;
                        }
                        placed.add(offset).write(WorldTransform::new(matrix));
                    }
                }
            }
        }
    }
}

impl LastParent {
    #[inline(always)]
    fn matrix_of(&mut self, index: u32, storage: &Storage) -> Option<&Affine3A> {
        if index != self.index {
            // No span writes to an entity that has children.
            let above = storage.get::<Children>(index).and_then(|_| storage.get::<WorldTransform>(index));
            let matrix = above.map(WorldTransform::matrix).filter(|above| *above != Affine3A::IDENTITY);
            *self = Self { index, matrix };
        }
        self.matrix.as_ref()
    }
}
