//! Parents and children.

use caique_core::{Entities, Entity, Result};

use super::World;

/// The index of an entity's parent.
#[derive(Clone, Copy)]
pub(crate) struct Parent(pub u32);

/// The ends of an entity's list of children. Only an entity with children has one.
#[derive(Clone, Copy)]
pub(crate) struct Children {
    first: u32,
    last: u32,
}

/// An entity's neighbours among its parent's children. At an end of the list it is its own neighbour.
#[derive(Clone, Copy)]
struct Siblings {
    previous: u32,
    next: u32,
}

/// The entities that have children, each after its own parent: the order in which transforms are worked out.
#[derive(Default)]
pub(super) struct ParentOrder {
    pub indices: Vec<u32>,
    /// A parent has moved or lost its last child, so the list must be made again before it is used.
    is_stale: bool,
}

impl World {
    /// The entity's parent.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.storage.ids.entity_at(self.get::<Parent>(entity)?.0)
    }

    /// The entity's children, in the order in which they were attached.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.first_child(entity), |&child| self.next_sibling(child))
    }

    /// Moves the entity under `parent`, or to the top.
    ///
    /// It keeps its transform, so its place in the world may change. A cycle, a parent that has been despawned
    /// and a hierarchy deeper than the limit are errors, and change nothing.
    pub fn set_parent(&mut self, entity: Entity, parent: impl Into<Option<Entity>>) -> Result {
        let parent = parent.into();
        if !self.contains(entity) || self.parent(entity) == parent {
            return Ok(());
        }
        if let Some(parent) = parent {
            self.check_parent(entity, parent)?;
        }
        self.unlink(entity.index());
        self.parents.is_stale |= self.has::<Children>(entity);
        match parent {
            Some(parent) => self.adopt(parent, entity),
            None => self.update_activity(entity, self.is_active_itself(entity)),
        }
        self.storage.moved.mark(entity.index());
        Ok(())
    }

    /// The entity, its parent, and so on to the top.
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.parent(entity))
    }

    /// Makes a live entity that has no parent the last child of another. The caller has ruled out a cycle.
    pub(crate) fn adopt(&mut self, parent: Entity, child: Entity) {
        let (above, index) = (parent.index(), child.index());
        let previous = match self.storage.get_mut::<Children>(above) {
            Some(children) => std::mem::replace(&mut children.last, index),
            None => {
                self.storage.insert(above, Children { first: index, last: index });
                self.storage.ids.mark_attached(above);
                // Its world transform is needed now, even if it has no transform of its own.
                self.storage.moved.mark(above);
                if !self.parents.is_stale {
                    self.parents.indices.push(above);
                }
                index
            }
        };
        self.storage.insert(index, Parent(above));
        self.storage.insert(index, Siblings { previous, next: index });
        self.storage.ids.mark_attached(index);
        self.siblings_mut(previous).next = index;
        if !self.is_active(parent) || !self.is_active(child) {
            self.update_activity(child, self.is_active_itself(child));
        }
    }

    /// Takes an entity out of its parent's list, if it is in one.
    pub(crate) fn unlink(&mut self, index: u32) {
        let Some(Parent(parent)) = self.storage.remove(index) else { return };
        let Some(Siblings { previous, next }) = self.storage.remove(index) else { return };
        let Some(children) = self.storage.get_mut::<Children>(parent) else { return };
        match (previous == index, next == index) {
            (true, true) => {
                self.storage.remove::<Children>(parent);
                self.storage.moved.mark(parent);
                self.parents.is_stale = true;
            }
            (true, false) => {
                children.first = next;
                self.siblings_mut(next).previous = next;
            }
            (false, true) => {
                children.last = previous;
                self.siblings_mut(previous).next = previous;
            }
            (false, false) => {
                self.siblings_mut(previous).next = next;
                self.siblings_mut(next).previous = previous;
            }
        }
    }

    fn siblings_mut(&mut self, index: u32) -> &mut Siblings {
        self.storage.get_mut(index).expect("every child has siblings")
    }

    pub(super) fn first_child(&self, entity: Entity) -> Option<Entity> {
        self.storage.ids.entity_at(self.get::<Children>(entity)?.first)
    }

    pub(super) fn next_sibling(&self, entity: Entity) -> Option<Entity> {
        self.storage.ids.entity_at(self.get::<Siblings>(entity)?.next).filter(|&next| next != entity)
    }

    /// Marks the children of the entity at `index` as moved.
    pub(super) fn mark_children_moved(&mut self, index: u32) {
        let mut next = self.storage.get::<Children>(index).map(|children| children.first);
        while let Some(child) = next {
            self.storage.moved.mark(child);
            next = self
                .storage
                .get::<Siblings>(child)
                .map(|siblings| siblings.next)
                .filter(|&next| next != child);
        }
    }

    /// Brings [`ParentOrder`] up to date. The work is in the number of parents, and not of their children.
    pub(super) fn sort_parents(&mut self) {
        if !std::mem::take(&mut self.parents.is_stale) {
            return;
        }
        let storage = &self.storage;
        let pages = storage.pages::<Children>().iter().zip((0..).step_by(crate::storage::PAGE));
        let depth = |&index: &u32| {
            std::iter::successors(Some(index), |&at| storage.get::<Parent>(at).map(|parent| parent.0)).count()
        };
        self.parents.indices.clear();
        self.parents.indices.extend(
            pages.flat_map(|(page, first)| page.present.offsets().map(move |offset| first + offset as u32)),
        );
        self.parents.indices.sort_by_cached_key(depth);
    }
}
