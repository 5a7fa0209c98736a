//! Keys that have no default.

use std::ops::{Deref, DerefMut};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Value, interpret};
use crate::Error;

/// How a [`Required`] that has no value stands in the default that a file's keys are merged over.
pub(super) const UNSET: &str = "$caique::Required";

/// A field of a script or a component that every file must give. It dereferences to the value.
///
/// Leaving it out is an error at that place in the file, and the script or component is not made.
///
/// ```
/// use caique_core::{Entity, Required};
///
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Chase {
///     target: Required<Entity>,
///     speed: f32,
/// }
/// ```
///
/// # Panics
///
/// Its `Default` has no value, and panics when dereferenced. In code, make one with `From`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Required<T>(Option<T>);

const NEVER_GIVEN: &str = "a `Required` was made by `default`, and has no value";

impl<T> Default for Required<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> From<T> for Required<T> {
    fn from(value: T) -> Self {
        Self(Some(value))
    }
}

impl<T> Deref for Required<T> {
    type Target = T;

    #[inline]
    #[track_caller]
    fn deref(&self) -> &T {
        self.0.as_ref().expect(NEVER_GIVEN)
    }
}

impl<T> DerefMut for Required<T> {
    #[inline]
    #[track_caller]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect(NEVER_GIVEN)
    }
}

impl<T: Serialize> Serialize for Required<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_str(UNSET),
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Required<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |value| match value.as_str() {
            Some(UNSET) => Err(Error::new("a required value is missing")),
            _ => T::deserialize(value).map(Self::from),
        })
    }
}

impl Value {
    /// Whether this is the [encoding](Self::encode) of something that has a [`Required`] with no value, at any depth.
    pub fn lacks_required(&self) -> bool {
        self.as_str() == Some(UNSET) || self.parts().any(|part| part.lacks_required())
    }
}
