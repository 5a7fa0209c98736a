//! Entity ids.

use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::value::{ambient, interpret};
use crate::{Result, Value};

/// Names one entity of one world. Once the entity is despawned the id is stale, and never names another.
///
/// A file refers to an entity as `{ "entity": "id" }`, by the entity's `"id"` key.
///
/// ```
/// # use std::num::NonZeroU32;
/// # use caique_core::Entity;
/// let entity = Entity::new(12, NonZeroU32::MIN);
/// assert_eq!((entity.to_string(), Entity::from_bits(entity.to_bits())), ("12v1".into(), Some(entity)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, align(8))]
pub struct Entity {
    index: u32,
    generation: NonZeroU32,
}

impl Entity {
    /// An id that is always stale. A save writes a reference to an entity that it leaves out as `{ "entity": null }`,
    /// which reads as this.
    pub const GONE: Self = Self::new(u32::MAX, NonZeroU32::MAX);

    /// For implementors of [`Entities`](crate::Entities): the id of the `generation`th tenant of a slot.
    #[inline]
    pub const fn new(index: u32, generation: NonZeroU32) -> Self {
        Self { index, generation }
    }

    /// The slot. No two live entities share one.
    #[inline]
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Tells this entity from the others that have had its slot.
    #[inline]
    pub const fn generation(self) -> NonZeroU32 {
        self.generation
    }

    /// The id as one number.
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }

    /// The id that [`to_bits`](Self::to_bits) gave, if `bits` can be one.
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU32::new((bits >> 32) as u32).map(|generation| Self::new(bits as u32, generation))
    }

    fn read(value: &Value) -> Result<Self> {
        let wrong = || value.expected("an entity, written { \"entity\": \"id\" }");
        let Some(id) = value.field("entity") else { return value.as_entity().ok_or_else(wrong) };
        match id.as_str() {
            Some(name) => ambient::decoder().and_then(|decoder| decoder.entity(name)).ok_or_else(|| {
                id.error(format!("no entity has the id `{name}`"))
                    .with_note("ids are looked up in the same prefab instance first, then outward")
            }),
            None if id.is_null() => Ok(Self::GONE),
            // A live id, which has been through a format that knows no entities. It means nothing in a file.
            None if id.source().is_none() => id.decode().ok().and_then(Self::from_bits).ok_or_else(wrong),
            None => Err(id.expected("the `id` of an entity, as a string")),
        }
    }
}

/// The slot and the generation: `12v1`.
impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entity({self})")
    }
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, Self::read)
    }
}
