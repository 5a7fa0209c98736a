//! Making values from Rust data, and passing them through serde.

use std::fmt;

use glam::{Vec2, Vec3};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::cursor::{Cursor, Number, View};
use super::decoder::{WHOLE_VALUE, hand_over, take_handed};
use super::{Repr, Value, push_entry};
use crate::{Color, Entity, Handle, UntypedHandle};

macro_rules! from {
    ($($type:ty),* => |$data:pat_param| $repr:expr) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($data: $type) -> Self {
                Self($repr)
            }
        }
    )*};
}
from!(() => |()| Repr::Null);
from!(bool => |flag| Repr::Bool(flag));
from!(i64 => |number| Repr::Whole(number));
from!(i8, i16, i32, u8, u16, u32 => |number| Repr::Whole(number.into()));
from!(u64, usize, i128, u128 => |number| {
    i64::try_from(number).map_or_else(|_| Repr::Digits(number.to_string().into()), Repr::Whole)
});
from!(f32 => |number| Repr::Single(number));
from!(f64 => |number| Repr::Double(number));
from!(&str => |text| Repr::text(text));
from!(String => |text| Repr::text(&text));
from!(Vec2, Vec3 => |vector| Repr::Vector(vector.to_array().map(Value::from).into()));
from!(Color => |color| Repr::Color(color.to_array().map(|part| part.clamp(0.0, 1.0).into()).into()));
from!(Entity => |entity| Repr::Entity(entity));
from!(UntypedHandle => |handle| Repr::Handle(handle));

impl Repr {
    #[inline(never)]
    fn text(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T> From<Handle<T>> for Value {
    fn from(handle: Handle<T>) -> Self {
        handle.untyped().clone().into()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::NULL, Into::into)
    }
}

/// Collects a list.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut parts = Vec::with_capacity(items.size_hint().0);
        for item in items {
            parts.push(item.into());
        }
        Self::of_parts(Repr::List, parts)
    }
}

/// How an entity looks to a format that has no such thing.
pub(super) fn spell_entity(entity: Entity) -> Value {
    Value::object([("entity", entity.to_bits())])
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Our own serializer takes the value whole, with its place. Any other sees plain data.
        hand_over(self.clone());
        let result = serializer.serialize_newtype_struct(WHOLE_VALUE, &self.cursor());
        take_handed();
        result
    }
}

impl Serialize for Cursor<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.view() {
            View::Null => serializer.serialize_unit(),
            View::Bool(flag) => serializer.serialize_bool(flag),
            View::Number(Number::Single(number)) => serializer.serialize_f32(number),
            View::Number(Number::Double(number)) => serializer.serialize_f64(number),
            View::Number(number) => match (number.to_i128(), number.to_u128()) {
                (Some(whole), _) if let Ok(whole) = whole.try_into() => serializer.serialize_i64(whole),
                (_, Some(whole)) => serializer.serialize_u128(whole),
                (Some(whole), _) => serializer.serialize_i128(whole),
                _ => serializer.serialize_f64(number.to_f64()),
            },
            View::Text(text) => serializer.serialize_str(text),
            View::List(items) => serializer.collect_seq(items),
            View::Map(entries) => serializer.collect_map(entries),
            View::Entity(entity) => spell_entity(entity).cursor().serialize(serializer),
            View::Handle(handle) => handle.reference().cursor().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(WHOLE_VALUE, AnyValue)
    }
}

struct AnyValue;

macro_rules! visit {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, data: $type) -> Result<Value, E> {
            Ok(data.into())
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    visit!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));
    visit!(visit_f32(f32), visit_f64(f64), visit_str(&str));

    /// Our own deserializer calls this after handing the value over.
    #[inline]
    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(take_handed().unwrap_or_default())
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::NULL)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        Value::deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut parts = Vec::new();
        while let Some(item) = items.next_element()? {
            parts.push(item);
        }
        Ok(Value::of_parts(Repr::List, parts))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut parts = Vec::new();
        while let Some((key, value)) = entries.next_entry()? {
            push_entry(&mut parts, key, value);
        }
        Ok(Value::of_parts(Repr::Map, parts))
    }
}
