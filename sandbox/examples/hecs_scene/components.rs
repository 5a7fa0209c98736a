//! The components that files and scripts can name.

use caique::core::{Decoder, same_name};
use caique::prelude::*;
use serde::de::DeserializeOwned;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Velocity {
    linear: Vec3,
    angular: Vec3,
}

impl Velocity {
    pub(super) fn apply(&self, transform: &mut Transform, dt: f32) {
        transform.position += self.linear * dt;
        transform.rotate(Quat::from_scaled_axis(self.angular * dt));
    }
}

/// What can be done to a component without knowing its type.
pub(super) struct Named {
    name: &'static str,
    pub read: fn(&hecs::World, hecs::Entity) -> Result<Option<Value>>,
    /// Lays the first value over the second.
    pub write: fn(&mut hecs::World, hecs::Entity, &Value, &Value, &Decoder) -> Result,
    pub remove: fn(&mut hecs::World, hecs::Entity) -> bool,
}

const fn named<T: hecs::Component + Serialize + DeserializeOwned>(name: &'static str) -> Named {
    Named {
        name,
        read: |world, id| world.get::<&T>(id).ok().map(|component| Value::encode(&*component)).transpose(),
        write: |world, id, keys, base, decoder| {
            // An order to an entity that has gone does nothing.
            _ = world.insert_one(id, decoder.decode_over::<T>(keys, base)?);
            Ok(())
        },
        remove: |world, id| world.remove_one::<T>(id).is_ok(),
    }
}

static ALL: [Named; 7] = [
    named::<Transform>("transform"),
    named::<Camera>("camera"),
    named::<Light>("light-source"),
    named::<RenderObject>("render-object"),
    named::<Shape>("shape"),
    named::<Tilemap>("tilemap"),
    named::<Velocity>("velocity"),
];

pub(super) fn find(name: &str) -> Result<&'static Named> {
    let found = ALL.iter().find(|named| same_name(named.name, name));
    found.ok_or_else(|| Error::unknown("component", name, ALL.iter().map(|named| named.name)))
}
