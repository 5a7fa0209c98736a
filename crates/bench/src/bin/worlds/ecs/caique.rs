//! Caique, as a game would call it: nothing cached, batched by hand or unsafe.

use caique_core::Entity;
use caique_ecs::World;

use super::components::{Batch, Body, Health, Kind, Matrix, Position, Rotation, Shared, Thrust, Velocity};
use super::contestant::Contestant;
use super::workloads::Workload;

pub struct Caique {
    world: World,
}

impl Contestant for Caique {
    const NAME: &'static str = "caique";
    type Id = Entity;

    fn new(_: Workload) -> Self {
        Self { world: World::new() }
    }

    fn spawn(&mut self, body: Body) -> Entity {
        self.world.spawn(body)
    }

    fn spawn_batch(&mut self, batch: &Batch, ids: &mut Vec<Entity>) {
        *ids = self.world.spawn_batch(batch.bodies());
    }

    fn despawn(&mut self, id: Entity) {
        self.world.despawn(id);
    }

    fn deactivate(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.set_active(id, false));
    }

    fn activate(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.set_active(id, true));
    }

    fn add_health(&mut self, ids: &[Entity], health: Health) {
        for &id in ids {
            self.world.insert(id, health);
        }
    }

    fn remove_health(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.remove::<Health>(id).unwrap();
        }
    }

    fn read_positions(&mut self, ids: &[Entity], mut read: impl FnMut(&Position)) {
        let positions = self.world.read::<&Position>();
        ids.iter().for_each(|&id| read(positions.get(id).unwrap()));
    }

    fn apply_velocity(&mut self, dt: f32) {
        self.world
            .query::<(&mut Position, &Velocity)>()
            .for_each(|(position, velocity)| position.0 += velocity.0 * dt);
    }

    fn add_thrust(&mut self, id: Entity, thrust: Thrust) {
        self.world.insert(id, thrust);
    }

    fn apply_thrust(&mut self, dt: f32) {
        self.world
            .query::<(&mut Position, &Thrust)>()
            .for_each(|(position, thrust)| position.0 += thrust.0 * dt);
    }

    fn spawn_kind<K: Kind>(&mut self, kind: K, shared: Shared) {
        self.world.spawn((kind, shared));
    }

    fn advance_shared(&mut self, dt: f32) {
        self.world.query::<&mut Shared>().for_each(|shared| shared.0 += dt);
    }

    fn visit_bodies(&mut self, mut visit: impl FnMut(Body, Option<Health>)) {
        let query = self.world.read::<(&Matrix, &Position, &Rotation, &Velocity, Option<&Health>)>();
        for (&matrix, &position, &rotation, &velocity, health) in query {
            visit((matrix, position, rotation, velocity), health.copied());
        }
    }

    fn visit_kind<K: Kind>(&mut self, mut visit: impl FnMut(K, Shared)) {
        for (&kind, &shared) in self.world.read::<(&K, &Shared)>() {
            visit(kind, shared);
        }
    }
}
