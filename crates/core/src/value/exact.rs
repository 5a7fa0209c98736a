//! Values that come back from JSON as they were.

use glam::Vec3;

use super::{Decoder, Repr, Value, ValueKind};
use crate::{Color, Entity, same_name};

impl Value {
    /// The value as a file must spell it for [`from_exact`](Self::from_exact) to give it back.
    ///
    /// Plain JSON forgets that a list was a vector or a colour, and that a number was an `f32`. A script language can
    /// tell. A handle still comes back as its path.
    #[must_use]
    pub fn to_exact(&self) -> Self {
        let tagged = |tag: &str, content: Self| Self::object([(tag, content)]);
        match &self.0 {
            Repr::Single(_) => self.as_f64().into(),
            Repr::Vector(_) => tagged("$vector", self.items().collect()),
            Repr::Color(_) => tagged("$color", self.items().collect()),
            _ if self.kind() == ValueKind::List => self.items().map(|item| item.to_exact()).collect(),
            _ if self.kind() == ValueKind::Object => {
                let object = Self::object(self.entries().map(|(key, item)| (key, item.to_exact())));
                let is_special = |(key, _): (String, Self)| key.starts_with('$') || same_name(&key, "entity");
                if self.only_entry().is_some_and(is_special) { tagged("$object", object) } else { object }
            }
            _ => self.clone(),
        }
    }

    /// The way back from [`to_exact`](Self::to_exact). `decoder` knows the ids of entities.
    pub fn from_exact(written: &Self, decoder: &Decoder) -> Self {
        let object = |object: &Self| {
            Self::object(object.entries().map(|(key, item)| (key, Self::from_exact(&item, decoder))))
        };
        let special = written.only_entry().and_then(|(key, content)| match &*key {
            "$vector" if content.items().count() == 2 => content.decode::<glam::Vec2>().ok().map(Self::from),
            "$vector" => content.decode::<Vec3>().ok().map(Self::from),
            "$color" => content.decode::<Color>().ok().map(Self::from),
            "$object" => Some(object(&content)),
            "entity" if content.is_null() => Some(Entity::GONE.into()),
            "entity" => decoder.entity(content.as_str()?).map(Self::from),
            _ => None,
        });
        special.unwrap_or_else(|| match written.kind() {
            ValueKind::List => written.items().map(|item| Self::from_exact(&item, decoder)).collect(),
            ValueKind::Object => object(written),
            _ => written.clone(),
        })
    }

    fn only_entry(&self) -> Option<(String, Self)> {
        let mut entries = self.entries();
        let (key, item) = entries.next().filter(|_| entries.next().is_none())?;
        Some((key.as_str()?.to_owned(), item))
    }
}
