//! flecs, through its Rust binding, and through its C interface where the binding has no fast route.

use std::ptr::NonNull;

use flecs_ecs::prelude::*;
use flecs_ecs::sys;

use super::components::{
    Batch, Body, Health, Kind, Matrix, Position, Rotation, Shared, Thrust, Velocity, body,
};
use super::contestant::Contestant;
use super::workloads::Workload;

pub struct Flecs {
    // The queries come first because they must be dropped before their world.
    moving: Query<(&'static mut Position, &'static Velocity)>,
    thrusting: Query<(&'static mut Position, &'static Thrust)>,
    shared: Query<&'static mut Shared>,
    /// The table of a body's four components; it lives as long as the world.
    bodies: NonNull<sys::ecs_table_t>,
    world: World,
}

impl Contestant for Flecs {
    const NAME: &'static str = "flecs_ecs";
    type Id = Entity;

    fn new(workload: Workload) -> Self {
        let world = World::new();
        world.component::<Matrix>();
        let position = world.component::<Position>();
        world.component::<Rotation>();
        world.component::<Velocity>();
        world.component::<Thrust>();
        world.component::<Shared>();
        let health = world.component::<Health>();
        // Both traits spare an entity the move between tables, and slow the queries that they touch.
        match workload {
            Workload::Activation => _ = position.add_trait::<flecs::CanToggle>(),
            Workload::AddRemove => _ = health.add_trait::<flecs::DontFragment>(),
            _ => {}
        }

        let model = world.entity();
        let (matrix, position, rotation, velocity) = body(0);
        model.set(matrix).set(position).set(rotation).set(velocity);
        if workload == Workload::Activation {
            // The first toggle moves an entity to a table with a bitset; start there instead.
            model.enable(Position::id());
        }
        // SAFETY: the world and the entity are alive.
        let bodies = NonNull::new(unsafe { sys::ecs_get_table(world.ptr_mut(), *model.id()) }).unwrap();
        model.destruct();

        Self {
            moving: world.query::<(&mut Position, &Velocity)>().set_cached().build(),
            thrusting: world.query::<(&mut Position, &Thrust)>().set_cached().build(),
            shared: world.query::<&mut Shared>().set_cached().build(),
            bodies,
            world,
        }
    }

    fn spawn(&mut self, (matrix, position, rotation, velocity): Body) -> Entity {
        // A chain of `set`s would move the entity through four tables.
        // SAFETY: the table belongs to this world, which never deletes empty tables unless asked.
        let id = unsafe { sys::ecs_new_w_table(self.world.ptr_mut(), self.bodies.as_ptr()) };
        let entity = self.world.entity_from_id(id);
        // SAFETY: the entity's table has these four columns, so each pointer is to a slot of that type.
        unsafe {
            entity.get_untyped_mut(Matrix::id()).cast::<Matrix>().write(matrix);
            entity.get_untyped_mut(Position::id()).cast::<Position>().write(position);
            entity.get_untyped_mut(Rotation::id()).cast::<Rotation>().write(rotation);
            entity.get_untyped_mut(Velocity::id()).cast::<Velocity>().write(velocity);
        }
        entity.id()
    }

    fn spawn_batch(&mut self, batch: &Batch, ids: &mut Vec<Entity>) {
        let mut bulk = self.world.entity_bulk(batch.matrices.len() as u32);
        ids.extend(
            bulk.set(&batch.matrices)
                .set(&batch.positions)
                .set(&batch.rotations)
                .set(&batch.velocities)
                .build(),
        );
    }

    fn despawn(&mut self, id: Entity) {
        self.world.entity_from_id(id).destruct();
    }

    /// Toggles the component that every body query names: ten times as fast as adding `Disabled`.
    fn deactivate(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_from_id(id).disable(Position::id());
        }
    }

    fn activate(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_from_id(id).enable(Position::id());
        }
    }

    fn add_health(&mut self, ids: &[Entity], health: Health) {
        // Unlike `set`, this raises no event for observers, of which there are none.
        let (world, component) = (self.world.ptr_mut(), *self.world.component_id::<Health>());
        for &id in ids {
            let mut is_new = false;
            // SAFETY: the entity is alive, and flecs returns a slot of the component's type and size.
            unsafe {
                let slot = sys::ecs_emplace_id(world, *id, component, size_of::<Health>(), &mut is_new);
                slot.cast::<Health>().write(health);
            }
        }
    }

    fn remove_health(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_from_id(id).remove(Health::id());
        }
    }

    fn read_positions(&mut self, ids: &[Entity], mut read: impl FnMut(&Position)) {
        // Nearly four times as fast as the typed `get`, which takes a lock for each call.
        let component = self.world.component_id::<Position>();
        for &id in ids {
            let position = self.world.entity_from_id(id).get_untyped(component).cast::<Position>();
            // SAFETY: it is null or points to a `Position`, which nothing can change while `self` is borrowed.
            read(unsafe { position.as_ref() }.unwrap());
        }
    }

    fn apply_velocity(&mut self, dt: f32) {
        self.moving.each(|(position, velocity)| position.0 += velocity.0 * dt);
    }

    fn add_thrust(&mut self, id: Entity, thrust: Thrust) {
        self.world.entity_from_id(id).set(thrust);
    }

    fn apply_thrust(&mut self, dt: f32) {
        self.thrusting.each(|(position, thrust)| position.0 += thrust.0 * dt);
    }

    fn register_kind<K: Kind>(&mut self) {
        self.world.component::<K>();
    }

    fn spawn_kind<K: Kind>(&mut self, kind: K, shared: Shared) {
        self.world.entity().set(kind).set(shared);
    }

    fn advance_shared(&mut self, dt: f32) {
        self.shared.each(|shared| shared.0 += dt);
    }

    fn visit_bodies(&mut self, mut visit: impl FnMut(Body, Option<Health>)) {
        let query = self.world.new_query::<(&Matrix, &Position, &Rotation, &Velocity)>();
        query.each_entity(|entity, (&matrix, &position, &rotation, &velocity)| {
            let health = entity.try_cloned::<&Health>();
            visit((matrix, position, rotation, velocity), health);
        });
    }

    fn visit_kind<K: Kind>(&mut self, mut visit: impl FnMut(K, Shared)) {
        self.world.new_query::<(&K, &Shared)>().each(|(&kind, &shared)| visit(kind, shared));
    }
}
