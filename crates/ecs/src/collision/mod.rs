//! Movement and collision: two ordinary systems, a resource, and the components that they read.
//!
//! They are built as a game's own would be, of queries, a resource and events. Replace either by adding a system
//! of the same name.

mod body;
mod buckets;
mod classes;
mod collider;
mod contacts;
mod departed;
mod grid;
mod index;
mod late;
mod motion;
mod outlines;
mod search;
mod tile_search;
mod tiles;
mod tree;

use caique_core::{Contact, Result};

use crate::{Schedule, World};
pub use collider::{Collider, ColliderShape};
use contacts::Contacts;
pub(crate) use departed::Departed;
use index::Index;
pub use motion::Velocity;

/// What the two systems know of a world's colliders.
#[derive(Default)]
pub(crate) struct Collisions {
    index: Index,
    pub contacts: Contacts,
    /// What moving solids ran into in this update. They may have slid off it again.
    bumps: Vec<Contact>,
}

pub(crate) fn install(world: &mut World) {
    world.insert_resource(Collisions::default());
    let added = world.add_system("velocity", Schedule::new().last(), motion::Motion::default());
    let added = added.and(world.add_system("collision", Schedule::new().last(), find_contacts));
    debug_assert!(added.is_ok(), "neither schedule names another system");
}

/// The `collision` system: finds what touches, and raises an event for each contact that has begun or ended.
fn find_contacts(world: &mut World, _dt: f32) -> Result {
    world.resource_scope(|world, collisions: &mut Collisions| {
        collisions.index.refresh(world);
        world.departed.begin_pass();
        collisions.contacts.update(&collisions.index, &mut collisions.bumps, world);
    });
    Ok(())
}

impl World {
    /// `None` while one of the two systems runs.
    pub(crate) fn collisions(&self) -> Option<&Collisions> {
        self.own_resource()
    }

    /// Lets spatial queries see colliders where they are now, and not where they were when the frame began or
    /// collisions were last worked out.
    ///
    /// It visits every collider, so call it once after many changes. It raises no event.
    pub fn refresh_colliders(&mut self) {
        self.resource_scope(|world, collisions: &mut Collisions| collisions.index.refresh(world));
    }

    /// Lets spatial queries see what has changed since collisions were worked out.
    pub(crate) fn catch_up_colliders(&mut self) {
        self.resource_scope(|world, collisions: &mut Collisions| collisions.index.catch_up(world));
    }
}
