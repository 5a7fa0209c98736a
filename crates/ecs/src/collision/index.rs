//! A world's colliders, gathered where they can be searched.

use std::cell::{Cell, OnceCell};

use caique_core::{Entity, Transform};

use super::body::Body;
use super::classes::Classes;
use super::late::{Late, note_moves};
use super::tiles::Maps;
use super::tree::Tree;
use super::{Collider, Velocity};
use crate::{World, WorldTransform};

/// Colliders with a velocity are kept apart from the rest, so that a level which stands still is built once.
#[derive(Default)]
pub(super) struct Index {
    pub still: Set,
    pub moving: Set,
    /// What lies over each of the two.
    late: [Late; 2],
    pub classes: Classes,
    pub maps: Maps,
}

#[derive(Default)]
pub(super) struct Set {
    pub bodies: Vec<Body>,
    /// Built when it is first wanted, since a crowd that nobody searches needs none.
    tree: OnceCell<Tree>,
    /// The memory of the last tree.
    spare: Cell<Tree>,
    is_searched: Cell<bool>,
    /// Counts the times that the bodies have changed.
    pub version: u64,
    /// How many of `bodies` the gathering in progress has confirmed or replaced, and whether any differed.
    gathered: usize,
    has_changed: bool,
}

impl Set {
    #[inline]
    pub(super) fn gather(&mut self, body: Body) {
        match self.bodies.get_mut(self.gathered) {
            Some(old) => self.has_changed |= std::mem::replace(old, body) != body,
            None => {
                self.bodies.push(body);
                self.has_changed = true;
            }
        }
        self.gathered += 1;
    }

    pub(super) fn finish(&mut self) {
        let count = std::mem::take(&mut self.gathered);
        if std::mem::take(&mut self.has_changed) || count < self.bodies.len() {
            self.bodies.truncate(count);
            self.version += 1;
            self.tree.take().into_iter().for_each(|tree| self.spare.set(tree));
        }
        // It is likely to be searched again, and building it then would be at the cost of some logic's turn.
        if self.is_searched.get() {
            self.tree();
            self.is_searched.set(false);
        }
    }

    pub(super) fn tree(&self) -> &Tree {
        self.is_searched.set(true);
        self.tree.get_or_init(|| {
            let (mut tree, bodies) = (self.spare.take(), &self.bodies);
            tree.build(bodies.len(), |item| bodies[item].center, |item| bodies[item].bounds());
            tree
        })
    }
}

impl Index {
    pub(super) fn refresh(&mut self, world: &mut World) {
        self.gather::<true>(world);
        self.moving.finish();
        if self.classes.is_crowded() {
            self.renumber(world);
        }
        self.late[1].clear(world, true);
    }

    /// Gathers everything again, with numbers for only the layers and masks that are in use.
    #[cold]
    fn renumber(&mut self, world: &mut World) {
        self.classes = Classes::default();
        self.maps.all.clear();
        // A body may have the same number as before, and mean other layers by it.
        self.still.has_changed = true;
        self.gather::<true>(world);
        self.moving.finish();
        self.classes.overflow().into_iter().for_each(|error| world.reporter().report(error));
    }

    /// Lets searches see what a [`refresh`](Self::refresh) would. The work is in what has changed since the last.
    pub(super) fn catch_up(&mut self, world: &mut World) {
        self.place(world);
        self.late[0].catch_up(world, false, &mut self.classes);
        self.late[1].catch_up(world, true, &mut self.classes);
    }

    /// The sets to search, each with what lies over it.
    pub(super) fn layers(&self) -> impl Iterator<Item = (&Set, Option<&Late>)> {
        let [still, moving] = &self.late;
        [(&self.still, Some(still)), (&self.moving, Some(moving)), (&still.set, None), (&moving.set, None)]
            .into_iter()
            .filter(|(set, _)| !set.bodies.is_empty())
    }

    /// Refreshes only the colliders that have no velocity.
    pub(super) fn refresh_still(&mut self, world: &mut World) {
        self.gather::<false>(world);
    }

    fn place(&mut self, world: &mut World) {
        self.maps.refresh(world, &mut self.classes);
        if world.read::<&Collider>().into_iter().next().is_some() {
            world.propagate_transforms();
        }
        note_moves(&mut self.late, world);
    }

    fn gather<const MOVING_TOO: bool>(&mut self, world: &mut World) {
        self.place(world);
        let mut add =
            |set: &mut Set, (entity, collider, placed): (Entity, &Collider, Option<&WorldTransform>)| {
                let body = Body::new(
                    entity,
                    collider,
                    WorldTransform::or_origin(placed),
                    self.classes.number(collider),
                );
                if body.is_finite() {
                    set.gather(body);
                }
            };
        let colliders = || world.read::<(Entity, &Collider, Option<&WorldTransform>)>();
        colliders().without::<Velocity>().for_each(|item| add(&mut self.still, item));
        colliders().with::<Velocity>().without::<Transform>().for_each(|item| add(&mut self.still, item));
        if MOVING_TOO {
            colliders().with::<Velocity>().with::<Transform>().for_each(|item| add(&mut self.moving, item));
        }
        self.still.finish();
        self.late[0].clear(world, false);
    }
}
