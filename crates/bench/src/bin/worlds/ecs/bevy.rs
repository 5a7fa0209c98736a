//! bevy_ecs, with cached query states and without change detection.

use bevy_ecs::prelude::*;

use super::components::{Batch, Body, Health, Kind, Matrix, Position, Rotation, Shared, Thrust, Velocity};
use super::contestant::Contestant;
use super::workloads::Workload;

/// Unlike the built-in `Disabled`, this lives in a sparse set, so adding it moves no other component.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Inactive;

pub struct Bevy {
    world: World,
    positions: QueryState<&'static Position>,
    moving: QueryState<(&'static mut Position, &'static Velocity)>,
    thrusting: QueryState<(&'static mut Position, &'static Thrust)>,
    shared: QueryState<&'static mut Shared>,
}

impl Contestant for Bevy {
    const NAME: &'static str = "bevy_ecs";
    type Id = Entity;

    fn new(workload: Workload) -> Self {
        let mut world = World::new();
        // A sparse filter slows every query, so only the row that needs it pays.
        if workload == Workload::Activation {
            world.register_disabling_component::<Inactive>();
        }
        Self {
            positions: world.query(),
            moving: world.query(),
            thrusting: world.query(),
            shared: world.query(),
            world,
        }
    }

    fn spawn(&mut self, body: Body) -> Entity {
        self.world.spawn(body).id()
    }

    fn spawn_batch(&mut self, batch: &Batch, ids: &mut Vec<Entity>) {
        ids.extend(self.world.spawn_batch(batch.bodies()));
    }

    fn despawn(&mut self, id: Entity) {
        self.world.despawn(id);
    }

    fn deactivate(&mut self, ids: &[Entity]) {
        self.world.insert_batch(ids.iter().map(|&id| (id, Inactive)));
    }

    fn activate(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.world.entity_mut(id).take::<Inactive>();
        }
    }

    fn add_health(&mut self, ids: &[Entity], health: Health) {
        self.world.insert_batch(ids.iter().map(|&id| (id, health)));
    }

    fn remove_health(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.world.entity_mut(id).take::<Health>();
        }
    }

    fn read_positions(&mut self, ids: &[Entity], mut read: impl FnMut(&Position)) {
        let positions = self.positions.query(&self.world);
        ids.iter().for_each(|&id| read(positions.get(id).unwrap()));
    }

    fn apply_velocity(&mut self, dt: f32) {
        // A `for` loop beats `for_each` and slices here: those are vectorised across entities, and spend
        // more on shuffling `Vec3`s than they save.
        for (mut position, velocity) in self.moving.iter_mut(&mut self.world) {
            position.bypass_change_detection().0 += velocity.0 * dt;
        }
    }

    fn add_thrust(&mut self, id: Entity, thrust: Thrust) {
        self.world.entity_mut(id).insert(thrust);
    }

    fn apply_thrust(&mut self, dt: f32) {
        for (mut position, thrust) in self.thrusting.iter_mut(&mut self.world) {
            position.bypass_change_detection().0 += thrust.0 * dt;
        }
    }

    fn spawn_kind<K: Kind>(&mut self, kind: K, shared: Shared) {
        self.world.spawn((kind, shared));
    }

    fn advance_shared(&mut self, dt: f32) {
        self.shared.iter_mut(&mut self.world).for_each(|mut shared| shared.bypass_change_detection().0 += dt);
    }

    fn visit_bodies(&mut self, mut visit: impl FnMut(Body, Option<Health>)) {
        let mut query = self.world.query::<(&Matrix, &Position, &Rotation, &Velocity, Option<&Health>)>();
        for (&matrix, &position, &rotation, &velocity, health) in query.iter(&self.world) {
            visit((matrix, position, rotation, velocity), health.copied());
        }
    }

    fn visit_kind<K: Kind>(&mut self, mut visit: impl FnMut(K, Shared)) {
        self.world
            .query::<(&K, &Shared)>()
            .iter(&self.world)
            .for_each(|(&kind, &shared)| visit(kind, shared));
    }
}
