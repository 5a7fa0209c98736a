//! From transforms, which are relative to parents, to places in the world.

use std::ops::Range;

use caique_core::Transform;
use caique_core::glam::{Affine3A, Vec3};

use super::{Children, Parent, World};
use crate::storage::PAGE;

/// Where an entity was in the world when transforms were last propagated: before collisions and before drawing.
///
/// The world keeps one on each entity that has a [`Transform`] or is in a hierarchy. For the place at this very
/// moment, ask [`Entities::world_transform`](caique_core::Entities::world_transform).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldTransform(Affine3A);

impl WorldTransform {
    /// The matrix from the entity's space to the world.
    #[inline]
    pub fn matrix(&self) -> &Affine3A {
        &self.0
    }

    /// The entity's origin, in the world.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.0.translation.into()
    }

    /// The matrix of an entity that may have no place of its own.
    #[inline]
    pub(crate) fn or_origin(placed: Option<&Self>) -> &Affine3A {
        placed.map_or(&Affine3A::IDENTITY, Self::matrix)
    }
}

/// The parent that was looked up last. Siblings lie side by side, so it is nearly always the next one's too.
struct LastParent {
    index: u32,
    /// `None` for the identity, which the root of a scene usually has, and which needs no multiplying.
    matrix: Option<Affine3A>,
}

impl World {
    /// Brings every [`WorldTransform`] up to date. The work is in what has moved since the last call.
    ///
    /// Parents go first, along a flat list in which each follows its own parent. Everything else is a leaf, and
    /// is done page by page, in the order of memory.
    pub fn propagate_transforms(&mut self) {
        self.place_parents();
        self.place_leaves(0..self.storage.moved.pages());
    }

    pub(super) fn place_parents(&mut self) {
        self.sort_parents();
        for position in 0..self.parents.indices.len() {
            let index = self.parents.indices[position];
            if self.storage.moved.take(index) {
                self.place(index);
                self.mark_children_moved(index);
            }
        }
    }

    pub(super) fn place_leaves(&mut self, pages: Range<usize>) {
        let mut last = LastParent { index: u32::MAX, matrix: None };
        for page in pages {
            let moved = self.storage.moved.take_page(page);
            if moved.is_empty() {
                continue;
            }
            let usual = self.storage.write_places(page, moved, |storage, own, parent| {
                let matrix = own.to_affine();
                let Some(&Parent(parent)) = parent else { return WorldTransform(matrix) };
                if parent != last.index {
                    let above = *WorldTransform::or_origin(storage.get(parent));
                    last =
                        LastParent { index: parent, matrix: (above != Affine3A::IDENTITY).then_some(above) };
                }
                WorldTransform(last.matrix.as_ref().map_or(matrix, |above| *above * matrix))
            });
            for offset in moved.and(usual.not()).offsets() {
                self.place((page * PAGE + offset) as u32);
            }
        }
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
