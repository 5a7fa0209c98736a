//! Scenes on `hecs`, in place of Caique's ECS: `cargo run --example hecs_scene`.
//!
//! It plays the game in `../fountain`, whose scene file and Luau scripts know nothing of the change.

mod components;
mod entities;

use std::sync::Arc;

use caique::core::{
    Allowance, BuildContext, BuiltScene, Scene, SceneBuilder, SceneFile, ScriptedScene, UpdateReport,
};
use caique::prelude::*;

use components::Velocity;
use entities::{HecsWorld, from_hecs};

pub(crate) const FOUNTAIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/fountain");

fn main() -> ExitCode {
    caique::run(caique::engine().scenes(HecsScenes), FOUNTAIN)
}

pub(crate) struct HecsScenes;

impl SceneBuilder for HecsScenes {
    fn build(&self, file: &Arc<SceneFile>, cx: &BuildContext) -> Result<BuiltScene> {
        let mut world = HecsWorld::default();
        world.decoder = cx.decoder.clone();
        world.decoder = file.spawn_into(&mut world)?;
        Ok(BuiltScene::new(|| ScriptedScene::new(world, |world| &mut world.new_scripts)))
    }
}

impl Scene for HecsWorld {
    fn update(&mut self, _: &mut Context, dt: f32, _: Allowance) -> Result<UpdateReport> {
        for (id, transform, velocity) in &mut self.hecs.query::<(hecs::Entity, &mut Transform, &Velocity)>() {
            if self.is_active(from_hecs(id)) {
                velocity.apply(transform, dt);
            }
        }
        Ok(UpdateReport::default())
    }

    fn draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        self.each(|camera, at| frame.push_camera(camera, at));
        self.each(|light, at| frame.push_light(light, at));
        self.each(|tilemap: &Tilemap, at| {
            if let Some(map) = cx.assets().poll(&tilemap.resource).ready() {
                frame.world().with_placement(at).tilemap(tilemap, &map, cx.time().elapsed);
            }
        });
        self.each(|shape, at| frame.world().with_placement(at).shape(shape));
        self.each(|object: &RenderObject, at| {
            let material = object.material.as_ref().map(Handle::key);
            frame.push_instance(object.mesh.key(), material, Instance::new(&at, object.color));
        });
        Ok(())
    }

    fn entities(&mut self) -> Option<&mut dyn Entities> {
        Some(self)
    }
}

impl HecsWorld {
    /// Visits each active entity's `T`, with the entity's place in the world.
    fn each<T: hecs::Component>(&self, mut visit: impl FnMut(&T, Affine3A)) {
        for (id, component) in &mut self.hecs.query::<(hecs::Entity, &T)>() {
            if self.is_active(from_hecs(id)) {
                visit(component, self.world_transform(from_hecs(id)).unwrap_or_default());
            }
        }
    }
}
