//! The components that files and scripts can name.

use std::sync::{Arc, OnceLock};

use caique_core::{Camera, Decoder, Entity, Error, Light, RenderObject, Result, Transform, Value, same_name};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Collider, Component, Velocity, World};

type Write = dyn Fn(&mut World, Entity, &Value, &Decoder) -> Result + Send + Sync;

/// One component type, behind its name.
pub(super) struct Named {
    name: Box<str>,
    is_built_in: bool,
    /// Adds the component, or changes the keys of the one that is there.
    pub write: Box<Write>,
    pub read: fn(&World, Entity) -> Result<Option<Value>>,
    pub remove: fn(&mut World, Entity) -> bool,
}

/// Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Components(Vec<Arc<Named>>);

impl Components {
    pub(crate) fn built_in() -> Self {
        let mut components = Self(Vec::new());
        components.add_with::<Transform>("transform", None);
        components.add_with::<Camera>("camera", None);
        components.add_with::<Light>("light-source", None);
        components.add_with::<RenderObject>("render-object", None);
        components.add_with::<Collider>("collider", None);
        components.add_with::<Velocity>("velocity", None);
        components
    }

    pub(crate) fn add<T: Component + Default + Serialize + DeserializeOwned>(&mut self, name: &str) {
        self.add_with::<T>(name, Some(T::default));
    }

    /// A built-in has no `default`: it fills in its own keys, which is quicker than merging.
    fn add_with<T: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        default: Option<fn() -> T>,
    ) {
        let encoded = OnceLock::new();
        let write = move |world: &mut World, entity: Entity, value: &Value, decoder: &Decoder| {
            let component: T = match (world.get::<T>(entity), default) {
                (Some(current), _) => decoder.decode_over(value, &Value::encode(current)?)?,
                (None, Some(default)) if value.is_blank() => default(),
                (None, Some(default)) => {
                    let default =
                        encoded.get_or_init(|| Value::encode(&default())).as_ref().map_err(Error::clone)?;
                    decoder.decode_over(value, default)?
                }
                (None, None) => decoder.decode(value)?,
            };
            world.insert(entity, component);
            Ok(())
        };
        self.0.retain(|other| *other.name != *name);
        self.0.push(Arc::new(Named {
            name: name.into(),
            is_built_in: default.is_none(),
            write: Box::new(write),
            read: |world, entity| world.get::<T>(entity).map(Value::encode).transpose(),
            remove: |world, entity| world.remove::<T>(entity).is_some(),
        }));
    }

    /// The component called `name`. A game's own wins over a built-in, however either is spelled.
    pub(super) fn find(&self, name: &str) -> Result<&Arc<Named>> {
        let alike = self.0.iter().filter(|named| same_name(&named.name, name));
        let best = alike.min_by_key(|named| (named.is_built_in, *named.name != *name));
        best.ok_or_else(|| Error::unknown("component", name, self.0.iter().map(|named| &*named.name)))
    }
}

impl World {
    /// Lets files and scripts name `T`. What they give is merged over `T::default()`, so it may be partial.
    pub fn register<T: Component + Default + Serialize + DeserializeOwned>(&mut self, name: &str) {
        self.named.add::<T>(name);
        self.plans.forget();
    }
}
