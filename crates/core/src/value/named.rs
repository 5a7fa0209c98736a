//! Objects whose keys are names that the game chose.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Value;
use crate::Result;

/// The entries of an object, in their order and with their places. Of duplicate keys the last wins, with a
/// warning.
///
/// ```
/// # use caique_core::{NamedValues, Value};
/// let prices: NamedValues = Value::from_json(r#"{ "rope": 3, "oar": 8 }"#)?.decode()?;
/// assert!(prices.iter().map(|(name, ..)| name).eq(["rope", "oar"]));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct NamedValues(Vec<(Value, Value)>);

/// Entries that are added to those of a default, where any other map would take their place.
#[derive(Deserialize)]
#[serde(rename = "$caique::MergedByName")]
pub(crate) struct MergedByName(pub NamedValues);

pub(super) const MERGED_BY_NAME: &str = "$caique::MergedByName";

impl NamedValues {
    /// Each entry's name, the key that spells it (for messages to point at), and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str().unwrap_or_default(), key, value))
    }
}

impl<'de> Deserialize<'de> for NamedValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect;
        impl<'de> Visitor<'de> for Collect {
            type Value = NamedValues;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<NamedValues, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(NamedValues)
            }
        }
        deserializer.deserialize_map(Collect)
    }
}
