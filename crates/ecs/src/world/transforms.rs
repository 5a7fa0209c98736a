//! From transforms, which are relative to parents, to places in the world.

use caique_core::Transform;
use caique_core::glam::{Affine3A, Vec3};

use super::{Children, Parent, World};
use crate::parallel::share_if_many;
use crate::storage::{Bits, PAGE, Span};

/// The pages of one span. Their world transforms fit in a core's own cache, where they still are when the runs of
/// objects take them.
pub(super) const PAGES: usize = 16;

/// The leaves that have moved, and that only need their world transforms written over.
#[derive(Default)]
pub(super) struct Due {
    pages: Vec<Bits>,
    count: usize,
}

/// Where an entity was in the world when transforms were last propagated: before collisions and before drawing.
///
/// The world keeps one on each entity that has a [`Transform`] or is in a hierarchy. For the place at this very
/// moment, ask [`Entities::world_transform`](caique_core::Entities::world_transform). It is only for
/// reading: to move an entity, change its `Transform`.
///
/// ```
/// # use caique_core::Transform;
/// # use caique_core::glam::Vec3;
/// # use caique_ecs::{World, WorldTransform};
/// let mut world = World::new();
/// let [ship, mast] = [Vec3::X, Vec3::Y].map(|position| world.spawn((Transform::at(position),)));
/// world.set_parent(mast, ship)?;
/// world.propagate_transforms();
/// assert_eq!(world.need::<WorldTransform>(mast)?.position(), Vec3::new(1.0, 1.0, 0.0));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Debug)]
pub struct WorldTransform(Affine3A);

impl WorldTransform {
    #[inline]
    pub(crate) fn new(matrix: Affine3A) -> Self {
        Self(matrix)
    }

    /// The matrix from the entity's space to the world.
    #[inline]
    pub fn matrix(&self) -> Affine3A {
        self.0
    }

    /// The entity's origin, in the world.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.0.translation.into()
    }

    /// The matrix of an entity that may have no place of its own.
    #[inline]
    pub(crate) fn or_origin(placed: Option<&Self>) -> &Affine3A {
        placed.map_or(&Affine3A::IDENTITY, |placed| &placed.0)
    }
}

impl World {
    /// Brings every [`WorldTransform`] up to date. The work is in what has moved since the last call.
    ///
    /// Parents go first, along a flat list in which each follows its own parent. Everything else is a leaf, and
    /// is done page by page, in the order of memory, and on all cores if many have moved.
    pub fn propagate_transforms(&mut self) {
        self.place_all_but_due();
        if self.due.count > 0 {
            let spans = self.due.pages.len().div_ceil(PAGES);
            self.place_due(std::iter::repeat_n((), spans), |_, ()| {});
        }
    }

    /// Places the parents, and the leaves that gain or lose a world transform. The rest are marked as placed, and
    /// left for [`place_due`](Self::place_due).
    pub(super) fn place_all_but_due(&mut self) {
        self.sort_parents();
        for position in 0..self.parents.indices.len() {
            let index = self.parents.indices[position];
            if self.storage.moved.take(index) {
                self.place(index);
                self.mark_children_moved(index);
            }
        }
        self.due.pages.clear();
        self.due.count = 0;
        for page in 0..self.storage.ids.active().len() {
            let mut due = self.storage.moved.take_page(page);
            if !due.is_empty() {
                let usual = self.storage.placed_leaves(page);
                due.and(usual.not()).offsets().for_each(|offset| self.place((page * PAGE + offset) as u32));
                due = due.and(usual);
                self.due.count += due.count();
            }
            if !due.is_empty() {
                self.storage.placed.mark_all(page, due);
            }
            self.due.pages.push(due);
        }
    }

    /// Places the leaves that are due. `then` is called for each span once it is done, with its item of `states`.
    pub(super) fn place_due<S>(
        &mut self,
        states: impl ExactSizeIterator<Item = S> + Send,
        then: impl Fn(&Span<'_>, S) + Sync,
    ) {
        let jobs = self.storage.spans(PAGES).zip(self.due.pages.chunks(PAGES)).zip(states);
        let work = |((mut span, due), state): ((Span<'_>, &[Bits]), S)| {
            span.place(due);
            then(&span, state);
        };
        share_if_many(self.due.count, jobs, work);
    }

    /// Works out the place of whatever is at `index`, whose parent's is up to date.
    fn place(&mut self, index: u32) {
        let storage = &mut self.storage;
        let own = storage.get(index).map(Transform::to_affine);
        let above = storage.get(index).map(|&Parent(parent)| *WorldTransform::or_origin(storage.get(parent)));
        let matrix = match (above, own) {
            (Some(above), Some(own)) => Some(above * own),
            _ => above.or(own).or(storage.get::<Children>(index).map(|_| Affine3A::IDENTITY)),
        };
        match matrix {
            Some(matrix) => _ = storage.insert(index, WorldTransform(matrix)),
            None => _ = storage.remove::<WorldTransform>(index),
        }
    }
}
