//! Checks for `#[serde(deserialize_with)]`, with errors that point at the value.

use std::any::TypeId;

use glam::Vec2;
use serde::{Deserialize, Deserializer};

use super::{Value, ValueKind, interpret};
use crate::{Asset, Error, Handle, Material, Result};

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

/// A handle that may be left out. `[]` means "the default", and so does `{}` unless it is a whole inlined asset.
pub(crate) fn optional_handle<'de, D: Deserializer<'de>, T: Asset>(
    deserializer: D,
) -> Result<Option<Handle<T>>, D::Error> {
    optional(deserializer, |value| match value.kind() {
        ValueKind::List if value.is_blank() => Ok(None),
        ValueKind::Object if value.is_blank() && TypeId::of::<T>() != TypeId::of::<Material>() => Ok(None),
        _ => Handle::deserialize(value).map(Some),
    })
}

/// Reads a `T`, and shows its form if that fails.
pub(crate) fn in_form<T: for<'de> Deserialize<'de>>(value: &Value, form: &str) -> Result<T> {
    T::deserialize(value).map_err(|error| error.with_help(format_args!("write {form}")))
}

pub(crate) const SIZE: &str = "[width, height], such as [32, 32]";

pub(crate) fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    interpret(deserializer, |value| in_form(value, SIZE))
}

pub(crate) fn optional_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec2>, D::Error> {
    optional(deserializer, |value| in_form(value, SIZE))
}

pub(crate) fn pivot<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    interpret(deserializer, |value| {
        in_form(value, "[0.5, 0.5] for the centre, or [0, 0] for the bottom left")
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
