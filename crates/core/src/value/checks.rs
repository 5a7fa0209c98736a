//! Checks for `#[serde(deserialize_with)]`, with errors that point at the value.

use serde::{Deserialize, Deserializer};

use super::{Value, ValueKind, interpret};
use crate::{Asset, Error, Handle, Result};

/// A field that holds a number: always, or optionally.
pub(crate) trait NumberField: Sized {
    fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        number: impl FnOnce(&Value) -> Result<f32>,
    ) -> Result<Self, D::Error>;
}

impl NumberField for f32 {
    fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        number: impl FnOnce(&Value) -> Result<f32>,
    ) -> Result<Self, D::Error> {
        interpret(deserializer, number)
    }
}

impl NumberField for Option<f32> {
    fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        number: impl FnOnce(&Value) -> Result<f32>,
    ) -> Result<Self, D::Error> {
        optional(deserializer, |value| number(value).map(Some))
    }
}

/// Like [`interpret`], with `null` as `None`. A default that is merged in spells its `None`s out.
pub(crate) fn optional<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    meaning: impl FnOnce(&Value) -> Result<Option<T>>,
) -> Result<Option<T>, D::Error> {
    let Some(value) = Option::<Value>::deserialize(deserializer)? else { return Ok(None) };
    meaning(&value).map_err(|error| Error::into_serde(error.at(value.location())))
}

/// A handle that may be left out. An inlined asset is an object, so `[]` means "the default" here.
pub(crate) fn optional_handle<'de, D: Deserializer<'de>, T: Asset>(
    deserializer: D,
) -> Result<Option<Handle<T>>, D::Error> {
    optional(deserializer, |value| match value.kind() {
        ValueKind::List if value.is_blank() => Ok(None),
        _ => Handle::deserialize(value).map(Some),
    })
}

fn checked<'de, D: Deserializer<'de>, T: NumberField>(
    deserializer: D,
    wanted: &str,
    is_right: fn(f32) -> bool,
) -> Result<T, D::Error> {
    T::read(deserializer, |value| match f32::deserialize(value)? {
        number if is_right(number) => Ok(number),
        _ => Err(value.expected(wanted)),
    })
}

pub(crate) fn positive<'de, D: Deserializer<'de>, T: NumberField>(deserializer: D) -> Result<T, D::Error> {
    checked(deserializer, "a number above 0", |number| number > 0.0)
}

pub(crate) fn not_negative<'de, D: Deserializer<'de>, T: NumberField>(
    deserializer: D,
) -> Result<T, D::Error> {
    checked(deserializer, "a number that is 0 or more", |number| number >= 0.0)
}

pub(crate) fn below_one<'de, D: Deserializer<'de>, T: NumberField>(deserializer: D) -> Result<T, D::Error> {
    checked(deserializer, "a number that is 0 or more, and below 1", |number| (0.0..1.0).contains(&number))
}

pub(crate) fn fraction<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    checked(deserializer, "a number from 0 to 1", |number| (0.0..=1.0).contains(&number))
}

pub(crate) fn rate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    checked(deserializer, "a rate from 1 to 10000 a second", |number| (1.0..=10_000.0).contains(&number))
}
