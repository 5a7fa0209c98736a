//! What an ECS must do to enter.

use super::components::{Batch, Body, Health, Kind, Position, Shared, Thrust};
use super::workloads::Workload;

/// One world of one ECS. Each method takes the fastest idiomatic route, on one thread.
///
/// Methods that take a slice of ids may hoist look-ups out of their loop, or use a batch call.
pub trait Contestant {
    /// The column's heading; for a peer, also its package's name.
    const NAME: &'static str;
    type Id: Copy;

    /// An empty world, with the layout and cached queries that suit `workload`. It reserves no room.
    fn new(workload: Workload) -> Self;

    fn spawn(&mut self, body: Body) -> Self::Id;
    /// Puts the new ids in `ids`, which is empty and has room for them, in the batch's order.
    fn spawn_batch(&mut self, batch: &Batch, ids: &mut Vec<Self::Id>);
    fn despawn(&mut self, id: Self::Id);

    /// Hides the entities from queries, keeping their data.
    fn deactivate(&mut self, ids: &[Self::Id]);
    fn activate(&mut self, ids: &[Self::Id]);

    fn add_health(&mut self, ids: &[Self::Id], health: Health);
    fn remove_health(&mut self, ids: &[Self::Id]);

    /// Looks up each entity's position, in the order given.
    fn read_positions(&mut self, ids: &[Self::Id], read: impl FnMut(&Position));

    /// `position += velocity * dt`.
    fn apply_velocity(&mut self, dt: f32);

    fn add_thrust(&mut self, id: Self::Id, thrust: Thrust);
    /// `position += thrust * dt`.
    fn apply_thrust(&mut self, dt: f32);

    /// Called once for each kind, before any is spawned.
    fn register_kind<K: Kind>(&mut self) {}
    fn spawn_kind<K: Kind>(&mut self, kind: K, shared: Shared);
    /// `shared += dt`, whatever the kind.
    fn advance_shared(&mut self, dt: f32);

    /// Untimed: an ordinary query over the active bodies, in any order.
    fn visit_bodies(&mut self, visit: impl FnMut(Body, Option<Health>));
    /// Untimed: the entities of one kind, in any order.
    fn visit_kind<K: Kind>(&mut self, visit: impl FnMut(K, Shared));
}
