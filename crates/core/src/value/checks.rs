//! Range checks for `#[serde(deserialize_with)]`, with errors that point at the number.

use serde::{Deserialize, Deserializer};

use super::interpret;

fn checked<'de, D: Deserializer<'de>, T: From<f32>>(
    deserializer: D,
    wanted: &str,
    is_right: fn(f32) -> bool,
) -> Result<T, D::Error> {
    interpret(deserializer, |value| match f32::deserialize(value)? {
        number if is_right(number) => Ok(number.into()),
        _ => Err(value.expected(wanted)),
    })
}

pub(crate) fn positive<'de, D: Deserializer<'de>, T: From<f32>>(deserializer: D) -> Result<T, D::Error> {
    checked(deserializer, "a number above 0", |number| number > 0.0)
}

pub(crate) fn not_negative<'de, D: Deserializer<'de>, T: From<f32>>(deserializer: D) -> Result<T, D::Error> {
    checked(deserializer, "a number that is 0 or more", |number| number >= 0.0)
}

pub(crate) fn fraction<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    checked(deserializer, "a number from 0 to 1", |number| (0.0..=1.0).contains(&number))
}

pub(crate) fn rate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    checked(deserializer, "a rate from 1 to 10000 a second", |number| (1.0..=10_000.0).contains(&number))
}
