//! Making scenes from their files.

use std::collections::BTreeMap;

use caique_core::{BuildContext, BuiltScene, Error, Result, SceneBuilder, SceneFile, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Components, EcsScene};
use crate::{Component, Schedule, System, World};

type Step = Box<dyn Fn(&mut World) -> Result + Send + Sync>;

/// Builds [`EcsScene`]s from scene files, knowing a game's own components and systems. Give it to
/// [`Engine::scenes`](caique_core::Engine::scenes).
#[must_use]
pub struct Ecs {
    components: Components,
    systems: BTreeMap<String, Step>,
    setups: Vec<Step>,
}

impl Default for Ecs {
    fn default() -> Self {
        Self::new()
    }
}

impl Ecs {
    /// A builder that knows the built-in components and systems.
    pub fn new() -> Self {
        Self { components: Components::built_in(), systems: BTreeMap::new(), setups: Vec::new() }
    }

    /// Lets files and scripts name `T`. What they give is merged over `T::default()`, so it may be partial.
    pub fn component<T: Component + Default + Serialize + DeserializeOwned>(mut self, name: &str) -> Self {
        self.components.add::<T>(name);
        self
    }

    /// Lets a scene file list `name` among its `systems`. Each such scene gets a clone of `system`.
    pub fn system(mut self, name: &str, schedule: Schedule, system: impl System + Clone + Sync) -> Self {
        let own_name = name.to_owned();
        let add = move |world: &mut World| world.add_system(&own_name, schedule.clone(), system.clone());
        self.systems.insert(name.to_owned(), Box::new(add));
        self
    }

    /// Runs `setup` on the world of every scene, before its entities are spawned: the place for resources,
    /// funcs, logics, and systems that no file needs to name.
    pub fn setup(mut self, setup: impl Fn(&mut World) -> Result + Send + Sync + 'static) -> Self {
        self.setups.push(Box::new(setup));
        self
    }

    fn add_system(&self, world: &mut World, written: &Value) -> Result {
        let name = written.as_str().ok_or_else(|| written.expected("the name of a system"))?;
        match self.systems.get(name) {
            Some(add) => add(world),
            None if world.systems().any(|running| running == name) => Ok(()),
            None => Err(Error::unknown(
                "system",
                name,
                self.systems.keys().map(String::as_str).chain(world.systems()),
            )),
        }
    }
}

impl SceneBuilder for Ecs {
    fn build(&self, file: &SceneFile, cx: &BuildContext) -> Result<BuiltScene> {
        let mut world = World::with_assets(cx.decoder.assets().clone());
        world.named = self.components.clone();
        self.setups.iter().try_for_each(|setup| caique_core::catch_panic(|| setup(&mut world)))?;
        for written in &file.systems {
            cx.decoder
                .reporter()
                .ok(self.add_system(&mut world, written).map_err(|error| error.at(written.location())));
        }
        if !file.root.is_blank() {
            (_, world.decoder) = world.spawn_described(&file.root, None).map_err(|mut errors| {
                // The reporter shows each once, so the one that is returned is not shown again.
                errors.iter().for_each(|error| cx.decoder.reporter().report(error.clone()));
                errors.swap_remove(0)
            })?;
        }
        Ok(BuiltScene::new(|| EcsScene::new(world)))
    }
}
