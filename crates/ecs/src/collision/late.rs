//! Colliders that have changed since they were gathered.
//!
//! A frame must begin with searches that see the world as it is, since a world that is loaded from a save knows no
//! other. Gathering every collider again would double the work, so those few lie over the rest in a set of their own.

use caique_core::{Entity, Transform};

use super::body::Body;
use super::classes::Classes;
use super::index::Set;
use super::{Collider, Velocity};
use crate::storage::{Bits, PAGE, page_of};
use crate::{World, WorldTransform};

/// What lies over one of the index's two sets.
#[derive(Default)]
pub(super) struct Late {
    pub set: Set,
    pages: Vec<Marks>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// Those that belonged in the set when that was last looked at.
    members: Bits,
    /// Those that may have moved or changed since then.
    touched: Bits,
    /// Those whose bodies in the set beneath no longer count.
    outdated: Bits,
}

/// The active colliders of a page that move, or those that do not.
fn members(world: &World, page: usize, are_moving: bool) -> Bits {
    let storage = &world.storage;
    let moving = storage.present::<Velocity>(page).and(storage.present::<Transform>(page));
    storage.ids.active()[page].and(storage.present::<Collider>(page)).and(if are_moving {
        moving
    } else {
        moving.not()
    })
}

/// Tells both of the entities that have been placed anew.
pub(super) fn note_moves(both: &mut [Late; 2], world: &mut World) {
    let pages = world.storage.ids.active().len();
    both.iter_mut().for_each(|late| late.pages.resize(pages, Marks::default()));
    for page in 0..pages {
        let placed = world.storage.moved.take_again(page);
        both.iter_mut().for_each(|late| late.pages[page].touched = late.pages[page].touched.or(placed));
    }
}

impl Late {
    /// Empties it, since the set beneath has just been gathered.
    pub(super) fn clear(&mut self, world: &World, are_moving: bool) {
        for (page, marks) in self.pages.iter_mut().enumerate() {
            *marks = Marks { members: members(world, page, are_moving), ..Marks::default() };
        }
        self.set.finish();
    }

    pub(super) fn catch_up(&mut self, world: &World, are_moving: bool, classes: &mut Classes) {
        let mut has_changed = false;
        for (page, marks) in self.pages.iter_mut().enumerate() {
            let now = members(world, page, are_moving);
            let changed = now.or(marks.members).and(now.and(marks.members).and(marks.touched.not()).not());
            has_changed |= !changed.is_empty();
            *marks = Marks { members: now, touched: Bits::NONE, outdated: marks.outdated.or(changed) };
        }
        if !has_changed {
            return;
        }
        let mut body = |index: usize| {
            let entity = world.storage.ids.entity_at(index as u32)?;
            let (collider, placement) = (world.get(entity)?, WorldTransform::or_origin(world.get(entity)));
            Some(Body::new(entity, collider, placement, classes.number(collider))).filter(Body::is_finite)
        };
        for (page, marks) in self.pages.iter().enumerate() {
            let offsets = marks.outdated.and(marks.members).offsets();
            offsets.filter_map(|offset| body(page * PAGE + offset)).for_each(|body| self.set.gather(body));
        }
        self.set.finish();
    }

    /// Whether the entity's body in the set beneath no longer counts.
    #[inline]
    pub(super) fn hides(&self, entity: Entity) -> bool {
        self.pages.get(page_of(entity.index())).is_some_and(|marks| marks.outdated.has(entity.index()))
    }
}
