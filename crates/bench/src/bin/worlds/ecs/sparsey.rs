//! sparsey, with a group only where a row iterates it: groups make every other operation slower.

use sparsey::{Entity, World};

use super::components::{Batch, Body, Health, Kind, Matrix, Position, Rotation, Shared, Thrust, Velocity};
use super::contestant::Contestant;
use super::workloads::Workload;

/// sparsey has no activation of its own; queries leave out entities with this marker.
struct Inactive;

pub struct Sparsey {
    world: World,
}

impl Contestant for Sparsey {
    const NAME: &'static str = "sparsey";
    type Id = Entity;

    fn new(workload: Workload) -> Self {
        let mut builder = World::builder();
        builder.register::<Matrix>().register::<Position>().register::<Rotation>().register::<Velocity>();
        // A despawn visits every registered type, so each row registers only its own.
        match workload {
            Workload::Activation => builder.register::<Inactive>(),
            Workload::AddRemove => builder.register::<Health>(),
            Workload::Kinds => builder.register::<Shared>(),
            Workload::Update | Workload::Survivors => builder.add_group::<(Position, Velocity)>(),
            Workload::LateComponent => builder.add_group::<(Position, Thrust)>(),
            _ => &mut builder,
        };
        Self { world: builder.build() }
    }

    fn spawn(&mut self, body: Body) -> Entity {
        self.world.create(body)
    }

    fn spawn_batch(&mut self, batch: &Batch, ids: &mut Vec<Entity>) {
        ids.extend_from_slice(self.world.extend(batch.bodies()));
    }

    fn despawn(&mut self, id: Entity) {
        self.world.destroy(id);
    }

    fn deactivate(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.insert(id, (Inactive,));
        }
    }

    fn activate(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.delete::<(Inactive,)>(id));
    }

    fn add_health(&mut self, ids: &[Entity], health: Health) {
        for &id in ids {
            self.world.insert(id, (health,));
        }
    }

    fn remove_health(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.delete::<(Health,)>(id));
    }

    fn read_positions(&mut self, ids: &[Entity], mut read: impl FnMut(&Position)) {
        let positions = self.world.borrow::<Position>();
        ids.iter().for_each(|&id| read(positions.get(id).unwrap()));
    }

    fn apply_velocity(&mut self, dt: f32) {
        self.world
            .for_each::<(&mut Position, &Velocity)>(|(position, velocity)| position.0 += velocity.0 * dt);
    }

    fn add_thrust(&mut self, id: Entity, thrust: Thrust) {
        self.world.insert(id, (thrust,));
    }

    fn apply_thrust(&mut self, dt: f32) {
        self.world.for_each::<(&mut Position, &Thrust)>(|(position, thrust)| position.0 += thrust.0 * dt);
    }

    fn register_kind<K: Kind>(&mut self) {
        self.world.register::<K>();
    }

    fn spawn_kind<K: Kind>(&mut self, kind: K, shared: Shared) {
        self.world.create((kind, shared));
    }

    fn advance_shared(&mut self, dt: f32) {
        self.world.for_each::<&mut Shared>(|shared| shared.0 += dt);
    }

    fn visit_bodies(&mut self, mut visit: impl FnMut(Body, Option<Health>)) {
        // The query names both, whichever row this is.
        self.world.register::<Health>();
        self.world.register::<Inactive>();
        let query = self.world.query_all::<(&Matrix, &Position, &Rotation, &Velocity, Option<&Health>)>();
        query.exclude::<&Inactive>().for_each(|(&matrix, &position, &rotation, &velocity, health)| {
            visit((matrix, position, rotation, velocity), health.copied());
        });
    }

    fn visit_kind<K: Kind>(&mut self, mut visit: impl FnMut(K, Shared)) {
        self.world.for_each::<(&K, &Shared)>(|(&kind, &shared)| visit(kind, shared));
    }
}
