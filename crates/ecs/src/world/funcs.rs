//! Functions that are called by name, on the world or on an entity.

use std::collections::BTreeMap;
use std::sync::Arc;

use caique_core::{Entities, Entity, Error, Result, Value, catch_panic};

use super::World;

/// Funcs that call funcs. Past this, one is surely calling itself without end.
const DEEPEST_CALL: usize = 200;

type Func = Arc<dyn Fn(&mut World, &[Value]) -> Result<Value> + Send + Sync>;

/// The funcs of one owner. An entity's are a component.
#[derive(Default)]
struct Table(BTreeMap<Box<str>, Func>);

#[derive(Default)]
pub(super) struct Funcs {
    of_world: Table,
    depth: usize,
}

impl World {
    /// Gives the world a func, in place of any with that name.
    ///
    /// ```
    /// # use caique_ecs::World;
    /// let mut world = World::new();
    /// world.add_func("double", |_, arguments| {
    ///     let number: i32 = arguments.first().ok_or("a number is needed")?.decode()?;
    ///     Ok((number * 2).into())
    /// });
    /// assert_eq!(world.call(None, "double", &[21.into()])?, 42.into());
    /// # Ok::<(), caique_core::Error>(())
    /// ```
    pub fn add_func(
        &mut self,
        name: &str,
        func: impl Fn(&mut World, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) {
        self.funcs.of_world.0.insert(name.into(), Arc::new(func));
    }

    /// Gives an entity a func, in place of any with that name.
    pub fn add_entity_func(
        &mut self,
        entity: Entity,
        name: &str,
        func: impl Fn(&mut World, Entity, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) {
        let mut table = self.remove::<Table>(entity).unwrap_or_default();
        table.0.insert(name.into(), Arc::new(move |world, arguments| func(world, entity, arguments)));
        self.insert(entity, table);
    }

    /// Takes a func from an entity, or from the world. False if there was none.
    pub fn remove_func(&mut self, entity: impl Into<Option<Entity>>, name: &str) -> bool {
        let table = match entity.into() {
            Some(entity) => self.get_mut::<Table>(entity),
            None => Some(&mut self.funcs.of_world),
        };
        table.is_some_and(|table| table.0.remove(name).is_some())
    }

    /// Calls a func of an entity, or of the world. An unknown name is an error that lists the known ones.
    pub fn call(
        &mut self,
        entity: impl Into<Option<Entity>>,
        name: &str,
        arguments: &[Value],
    ) -> Result<Value> {
        let entity = entity.into();
        let table = match entity {
            Some(entity) => self.check_alive(entity).map(|()| self.get::<Table>(entity))?,
            None => Some(&self.funcs.of_world),
        };
        let Some(func) = table.and_then(|table| table.0.get(name)).cloned() else {
            let error = Error::unknown(
                "func",
                name,
                table.iter().flat_map(|table| table.0.keys()).map(|name| &**name),
            );
            let owner = entity
                .map_or_else(|| "the world".into(), |entity| format!("entity {}", self.describe(entity)));
            let error = error.with_note(format!("it was looked for on {owner}"));
            return Err(match entity.is_some_and(|entity| self.expects_scripts(entity)) {
                true => error
                    .with_help("its scripts have not attached yet: call it later, or raise an event to it"),
                false => error,
            });
        };
        if self.funcs.depth == DEEPEST_CALL {
            return Err(Error::new(format!("the func `{name}` is more than {DEEPEST_CALL} calls deep")));
        }
        self.funcs.depth += 1;
        let result = catch_panic(|| func(self, arguments));
        self.funcs.depth = self.funcs.depth.saturating_sub(1);
        result
    }
}
