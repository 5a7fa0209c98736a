//! Changes that wait until a query has let go of the world.

use std::fmt;

use caique_core::Entity;

use super::World;
use crate::storage::{Bundle, Component};

enum Command {
    // The commonest, and it needs no allocation.
    Despawn(Entity),
    Other(Box<dyn FnOnce(&mut World) + Send>),
}

/// A list of changes, to make while a query holds the world and to [apply](World::apply) afterwards.
///
/// A command for an entity that has gone by then does nothing.
///
/// ```
/// # use caique_core::Entity;
/// # use caique_ecs::{Commands, World};
/// struct Health(i32);
///
/// let mut world = World::new();
/// world.spawn_batch([(Health(0),), (Health(5),)]);
/// let mut commands = Commands::new();
/// world.query::<(Entity, &Health)>().filter(|(_, health)| health.0 <= 0).for_each(|(dead, _)| commands.despawn(dead));
/// world.apply(commands);
/// assert_eq!(world.len(), 1);
/// ```
#[derive(Default)]
#[must_use = "commands do nothing until they are given to `World::apply`"]
pub struct Commands(Vec<Command>);

impl Commands {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Queues [`World::spawn`].
    pub fn spawn(&mut self, bundle: impl Bundle) {
        self.push(|world| _ = world.spawn(bundle));
    }

    /// Queues [`World::despawn`].
    pub fn despawn(&mut self, entity: Entity) {
        self.0.push(Command::Despawn(entity));
    }

    /// Queues [`World::insert`].
    pub fn insert(&mut self, entity: Entity, component: impl Component) {
        self.push(move |world| _ = world.insert(entity, component));
    }

    /// Queues [`World::remove`].
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.push(move |world| _ = world.remove::<T>(entity));
    }

    /// Queues [`World::set_active`].
    pub fn set_active(&mut self, entity: Entity, active: bool) {
        self.push(move |world| world.set_active(entity, active));
    }

    /// Queues any change.
    pub fn push(&mut self, change: impl FnOnce(&mut World) + Send + 'static) {
        self.0.push(Command::Other(Box::new(change)));
    }
}

impl fmt::Debug for Commands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Commands").field("len", &self.0.len()).finish()
    }
}

/// Joins lists, in order.
impl FromIterator<Commands> for Commands {
    fn from_iter<I: IntoIterator<Item = Commands>>(lists: I) -> Self {
        Self(lists.into_iter().flat_map(|list| list.0).collect())
    }
}

impl World {
    /// Makes the changes, in the order in which they were queued.
    pub fn apply(&mut self, commands: Commands) {
        for command in commands.0 {
            match command {
                Command::Despawn(entity) => _ = self.despawn(entity),
                Command::Other(change) => change(self),
            }
        }
    }
}
