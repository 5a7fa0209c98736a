//! The components that files and scripts can name.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use caique_core::{
    AudioSource, Camera, Decoder, Entity, Error, Light, ModelInstance, RenderObject, Result, Screen, Shape,
    Sprite, Text, Tilemap, Transform, UiButton, Value, same_name,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::pending::Pending;
use super::unused::warn_of_unused;
use crate::storage::kind_key;
use crate::{Collider, Component, Velocity, World};

/// What can be done to a component without knowing its type.
trait Access: Send + Sync {
    fn is_on(&self, world: &World, entity: Entity) -> bool;
    fn read(&self, world: &World, entity: Entity) -> Result<Option<Value>>;
    fn write(
        &self,
        world: &mut World,
        entity: Entity,
        value: &Value,
        over: Option<&Value>,
        decoder: &Decoder,
    ) -> Result;
    fn remove(&self, world: &mut World, entity: Entity) -> bool;
    fn spell_out(&self, value: &Value, decoder: &Decoder) -> Result<Value>;
}

struct Typed<T> {
    /// A built-in has none: it fills in its own keys, which is quicker than merging.
    default: Option<fn() -> T>,
    encoded: OnceLock<Result<Value>>,
}

impl<T: Serialize + DeserializeOwned> Typed<T> {
    fn decode(&self, value: &Value, decoder: &Decoder) -> Result<T> {
        let Some(default) = self.default else { return decoder.decode(value) };
        let encoded = self.encoded.get_or_init(|| Value::encode(&default())).as_ref();
        let is_whole = || !encoded.is_ok_and(Value::lacks_required);
        if value.is_null() && is_whole() {
            return Ok(default());
        }
        // A list or a map that is empty is just that. For any other type, empty means the default.
        encoded
            .map_err(Error::clone)
            .and_then(|encoded| decoder.decode_over(value, encoded))
            .or_else(|error| if value.is_blank() && is_whole() { Ok(default()) } else { Err(error) })
    }
}

impl<T: Component + Serialize + DeserializeOwned> Access for Typed<T> {
    fn is_on(&self, world: &World, entity: Entity) -> bool {
        world.has::<T>(entity)
    }

    fn read(&self, world: &World, entity: Entity) -> Result<Option<Value>> {
        world.get::<T>(entity).map(Value::encode).transpose()
    }

    fn write(
        &self,
        world: &mut World,
        entity: Entity,
        value: &Value,
        over: Option<&Value>,
        decoder: &Decoder,
    ) -> Result {
        let mut component =
            over.map_or_else(|| self.decode(value, decoder), |over| decoder.decode_over(value, over))?;
        // The prefab of a pending entity may bring the form, and its keys are set again when it does.
        warn_of_unused(&component, value, &|warning| {
            if !world.has::<Pending>(entity) {
                decoder.reporter().report(warning);
            }
        });
        // A game hears of these in its updates, and a check has none.
        if let Some(tilemap) = (&mut component as &mut dyn Any).downcast_mut::<Tilemap>()
            && !tilemap.changes.is_empty()
            && decoder.assets().manager().settings().is_checking
            && let Ok(map) = decoder.assets().load(&tilemap.resource)
        {
            tilemap.changes.check(&map, decoder.reporter());
        }
        world.insert(entity, component);
        Ok(())
    }

    fn remove(&self, world: &mut World, entity: Entity) -> bool {
        world.remove::<T>(entity).is_some()
    }

    fn spell_out(&self, value: &Value, decoder: &Decoder) -> Result<Value> {
        Value::encode(&self.decode(value, decoder)?)
    }
}

/// One component type, behind its name.
pub(super) struct Named {
    pub name: Box<str>,
    /// Its part in the signature of a plan.
    pub key: u64,
    pub is_built_in: bool,
    access: Box<dyn Access>,
}

impl Named {
    pub(super) fn is_transform(&self) -> bool {
        self.is_built_in && *self.name == *"transform"
    }

    pub(super) fn is_model(&self) -> bool {
        self.is_built_in && *self.name == *"model"
    }

    pub(super) fn is_tilemap(&self) -> bool {
        self.is_built_in && *self.name == *"tilemap"
    }

    pub(super) fn is_on(&self, world: &World, entity: Entity) -> bool {
        self.access.is_on(world, entity)
    }

    pub(super) fn read(&self, world: &World, entity: Entity) -> Result<Option<Value>> {
        self.access.read(world, entity)
    }

    /// Adds the component, or changes the keys of the one that is there.
    pub(super) fn merge(
        &self,
        world: &mut World,
        entity: Entity,
        value: &Value,
        decoder: &Decoder,
    ) -> Result {
        let current = self.read(world, entity)?;
        self.access.write(world, entity, value, current.as_ref(), decoder)
    }

    /// Adds the component, in place of any that is there.
    pub(super) fn replace(
        &self,
        world: &mut World,
        entity: Entity,
        value: &Value,
        decoder: &Decoder,
    ) -> Result {
        self.access.write(world, entity, value, None, decoder)
    }

    pub(super) fn remove(&self, world: &mut World, entity: Entity) -> bool {
        self.access.remove(world, entity)
    }

    /// What [`read`](Self::read) would give for a new component that is written as `value`.
    pub(super) fn spell_out(&self, value: &Value, decoder: &Decoder) -> Result<Value> {
        self.access.spell_out(value, decoder)
    }
}

/// Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Components(Vec<Arc<Named>>);

/// One list serves the registry and the schemas, so that neither can miss a component.
macro_rules! built_in {
    ($($name:literal: $type:ty,)*) => {
        impl Components {
            pub(crate) fn built_in() -> Self {
                let mut components = Self(Vec::new());
                $(components.add_with::<$type>($name, None);)*
                components
            }
        }

        #[cfg(feature = "_schemas")]
        impl schemars::JsonSchema for crate::Ecs {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                "Components".into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({
                    "type": "object",
                    "properties": { $($name: generator.subschema_for::<$type>()),* },
                    "additionalProperties": true,
                })
            }
        }
    };
}

built_in! {
    "transform": Transform,
    "camera": Camera,
    "light-source": Light,
    "render-object": RenderObject,
    "model": ModelInstance,
    "sprite": Sprite,
    "shape": Shape,
    "screen": Screen,
    "text": Text,
    "button": UiButton,
    "tilemap": Tilemap,
    "audio-source": AudioSource,
    "collider": Collider,
    "velocity": Velocity,
}

impl Components {
    pub(crate) fn add<T: Component + Default + Serialize + DeserializeOwned>(&mut self, name: &str) {
        self.add_with::<T>(name, Some(T::default));
    }

    fn add_with<T: Component + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        default: Option<fn() -> T>,
    ) {
        self.0.retain(|other| *other.name != *name);
        let access = Box::new(Typed { default, encoded: OnceLock::new() });
        self.0.push(Arc::new(Named {
            name: name.into(),
            key: kind_key(name),
            is_built_in: default.is_none(),
            access,
        }));
    }

    /// The component called `name`. A game's own wins over a built-in, however either is spelled.
    pub(super) fn find(&self, name: &str) -> Result<&Arc<Named>> {
        let alike = self.0.iter().filter(|named| same_name(&named.name, name));
        let best = alike.min_by_key(|named| (named.is_built_in, *named.name != *name));
        best.ok_or_else(|| Error::unknown("component", name, self.0.iter().map(|named| &*named.name)))
    }

    /// All but the built-ins whose names a game has taken.
    pub(super) fn reachable(&self) -> impl Iterator<Item = &Arc<Named>> {
        self.0.iter().filter(|named| self.find(&named.name).is_ok_and(|found| Arc::ptr_eq(found, named)))
    }
}

impl World {
    /// Lets files and scripts name `T`, and saves keep it. What files give is merged over `T::default()`, so it
    /// may be partial.
    pub fn register_component<T: Component + Default + Serialize + DeserializeOwned>(&mut self, name: &str) {
        self.named.add::<T>(name);
        self.plans.of_prefab.clear();
    }
}
