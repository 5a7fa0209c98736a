//! hecs, with prepared queries and column batches.

use hecs::{ColumnBatchBuilder, ColumnBatchType, Component, Entity, PreparedQuery, World};

use super::components::{Batch, Body, Health, Kind, Matrix, Position, Rotation, Shared, Thrust, Velocity};
use super::contestant::Contestant;
use super::workloads::Workload;

/// hecs has no activation of its own; queries leave out entities with this marker.
struct Inactive;

#[derive(Default)]
pub struct Hecs {
    world: World,
    moving: PreparedQuery<(&'static mut Position, &'static Velocity)>,
    thrusting: PreparedQuery<(&'static mut Position, &'static Thrust)>,
    shared: PreparedQuery<&'static mut Shared>,
}

fn write_column<T: Component + Copy>(builder: &ColumnBatchBuilder, values: &[T]) {
    let mut writer = builder.writer::<T>().unwrap();
    for &value in values {
        // A push fails only when the column is full, and `build` rejects one that is not.
        let _ = writer.push(value);
    }
}

impl Contestant for Hecs {
    const NAME: &'static str = "hecs";
    type Id = Entity;

    fn new(_: Workload) -> Self {
        Self::default()
    }

    fn spawn(&mut self, body: Body) -> Entity {
        self.world.spawn(body)
    }

    fn spawn_batch(&mut self, batch: &Batch, ids: &mut Vec<Entity>) {
        let mut columns = ColumnBatchType::new();
        columns.add_bundle::<Body>();
        let builder = columns.into_batch(batch.matrices.len() as u32);
        write_column(&builder, &batch.matrices);
        write_column(&builder, &batch.positions);
        write_column(&builder, &batch.rotations);
        write_column(&builder, &batch.velocities);
        ids.extend(self.world.spawn_column_batch(builder.build().unwrap()));
    }

    fn despawn(&mut self, id: Entity) {
        self.world.despawn(id).unwrap();
    }

    fn deactivate(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.insert_one(id, Inactive).unwrap());
    }

    fn activate(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.remove_one::<Inactive>(id).unwrap();
        }
    }

    fn add_health(&mut self, ids: &[Entity], health: Health) {
        ids.iter().for_each(|&id| self.world.insert_one(id, health).unwrap());
    }

    fn remove_health(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.remove_one::<Health>(id).unwrap();
        }
    }

    fn read_positions(&mut self, ids: &[Entity], mut read: impl FnMut(&Position)) {
        let positions = self.world.view_mut::<&Position>();
        ids.iter().for_each(|&id| read(positions.get(id).unwrap()));
    }

    fn apply_velocity(&mut self, dt: f32) {
        // A `for` loop beats `for_each` and slices here: those are vectorised across entities, and spend
        // more on shuffling `Vec3`s than they save.
        for (position, velocity) in self.moving.query_mut(&mut self.world) {
            position.0 += velocity.0 * dt;
        }
    }

    fn add_thrust(&mut self, id: Entity, thrust: Thrust) {
        self.world.insert_one(id, thrust).unwrap();
    }

    fn apply_thrust(&mut self, dt: f32) {
        for (position, thrust) in self.thrusting.query_mut(&mut self.world) {
            position.0 += thrust.0 * dt;
        }
    }

    fn spawn_kind<K: Kind>(&mut self, kind: K, shared: Shared) {
        self.world.spawn((kind, shared));
    }

    fn advance_shared(&mut self, dt: f32) {
        self.shared.query_mut(&mut self.world).for_each(|shared| shared.0 += dt);
    }

    fn visit_bodies(&mut self, mut visit: impl FnMut(Body, Option<Health>)) {
        let query = self.world.query_mut::<(&Matrix, &Position, &Rotation, &Velocity, Option<&Health>)>();
        for (&matrix, &position, &rotation, &velocity, health) in query.without::<&Inactive>() {
            visit((matrix, position, rotation, velocity), health.copied());
        }
    }

    fn visit_kind<K: Kind>(&mut self, mut visit: impl FnMut(K, Shared)) {
        for (&kind, &shared) in self.world.query_mut::<(&K, &Shared)>() {
            visit(kind, shared);
        }
    }
}
