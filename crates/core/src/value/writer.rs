//! The serde serializer that builds a [`Value`].

use serde::{Serialize, Serializer, ser};

use super::decoder::{WHOLE_VALUE, take_handed};
use super::{Repr, Value};
use crate::{CompactSort, Error, Result};

/// The name of the newtype that a colour is serialized as.
pub(crate) const COLOR: &str = "$caique::Color";

pub(super) struct Writer;

macro_rules! scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, data: $type) -> Result<Value> {
            Ok(data.into())
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    scalars! {
        serialize_bool(bool) serialize_f32(f32) serialize_f64(f64) serialize_str(&str)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn serialize_char(self, character: char) -> Result<Value> {
        Ok(character.to_string().into())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value> {
        Ok(bytes.iter().copied().collect())
    }

    fn serialize_none(self) -> Result<Value> {
        Ok(Value::NULL)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, data: &T) -> Result<Value> {
        data.serialize(self)
    }

    fn serialize_unit(self) -> Result<Value> {
        Ok(Value::NULL)
    }

    /// An empty object, because a `null` component means one that is removed.
    fn serialize_unit_struct(self, _: &str) -> Result<Value> {
        Ok(Parts::new(None).into_object())
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &'static str) -> Result<Value> {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, data: &T) -> Result<Value> {
        if name == WHOLE_VALUE
            && let Some(value) = take_handed()
        {
            return Ok(value);
        }
        Ok(match data.serialize(self)? {
            Value(Repr::List(parts)) if name == COLOR => Value(Repr::Color(parts)),
            other => other,
        })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        data: &T,
    ) -> Result<Value> {
        Ok(in_variant(Some(variant), data.serialize(self)?))
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<Value> {
        let (items, mut list) = (items.into_iter(), Parts::new(None));
        list.parts.reserve(items.size_hint().0);
        for item in items {
            list.push(&item)?;
        }
        Ok(list.in_order(std::any::type_name::<I>(), 1).into_list())
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<Value> {
        let mut object = Parts::new(None);
        for (key, value) in entries {
            object.push(&key)?;
            object.push(&value)?;
        }
        Ok(object.in_order(std::any::type_name::<I>(), 2).into_object())
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts> {
        Ok(Parts::new(None))
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts> {
        Ok(Parts::new(None))
    }

    fn serialize_tuple_struct(self, name: &str, length: usize) -> Result<Parts> {
        let is_vector = matches!((name, length), ("Vec2" | "IVec2" | "UVec2", 2) | ("Vec3" | "Vec3A", 3));
        Ok(Parts { is_vector, ..Parts::new(None) })
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Parts> {
        Ok(Parts::new(Some(variant)))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts> {
        Ok(Parts::new(None))
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Parts> {
        Ok(Parts::new(None))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Parts> {
        Ok(Parts::new(Some(variant)))
    }
}

fn rank(value: &Value) -> (Option<u32>, String) {
    (value.as_entity().map(crate::Entity::index), value.to_string())
}

fn in_variant(variant: Option<&str>, content: Value) -> Value {
    match variant {
        Some(variant) => Value::object([(variant, content)]),
        None => content,
    }
}

/// A list or an object in the making.
pub(super) struct Parts {
    variant: Option<&'static str>,
    is_vector: bool,
    /// The items, or the keys and values in turn.
    parts: Vec<Value>,
}

impl Parts {
    fn new(variant: Option<&'static str>) -> Self {
        Self { variant, is_vector: false, parts: Vec::new() }
    }

    #[inline(never)]
    fn push<T: Serialize + ?Sized>(&mut self, data: &T) -> Result {
        self.add(None, data.serialize(Writer))
    }

    /// Not generic, like all else that serializing each type of each game would otherwise compile again.
    #[inline(never)]
    fn add(&mut self, key: Option<&str>, value: Result<Value>) -> Result {
        self.parts.extend(key.map(Value::from));
        self.parts.push(value?);
        Ok(())
    }

    /// Sorts the parts, in groups of `size`, if they come from a `collection` that has an order of chance. That would
    /// make equal data give different saves.
    #[inline(never)]
    fn in_order(mut self, collection: &str, size: usize) -> Self {
        let outermost = collection.split('<').next().unwrap_or_default();
        if outermost.ends_with("::HashMap") || outermost.ends_with("::HashSet") {
            let mut groups: Vec<_> = self.parts.chunks(size).map(|group| (rank(&group[0]), group)).collect();
            groups.compact_sort_by(|a, b| a.0.cmp(&b.0));
            let mut sorted = Vec::with_capacity(self.parts.len());
            groups.iter().for_each(|(_, group)| sorted.extend_from_slice(group));
            self.parts = sorted;
        }
        self
    }

    #[inline(never)]
    fn into_list(self) -> Value {
        let list = if self.is_vector { Repr::Vector } else { Repr::List };
        in_variant(self.variant, Value::of_parts(list, self.parts))
    }

    #[inline(never)]
    fn into_object(mut self) -> Value {
        for key in self.parts.iter_mut().step_by(2).filter(|key| key.as_str().is_none()) {
            *key = key.to_string().into();
        }
        in_variant(self.variant, Value::of_parts(Repr::Map, self.parts))
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for Parts {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, data: &T) -> Result {
                self.push(data)
            }

            fn end(self) -> Result<Value> {
                Ok(self.into_list())
            }
        }
    )*};
}
lists!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Parts {
            type Ok = Value;
            type Error = Error;

            #[inline(never)]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, data: &T) -> Result {
                self.add(Some(key), data.serialize(Writer))
            }

            fn end(self) -> Result<Value> {
                Ok(self.into_object())
            }
        }
    )*};
}
structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Parts {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result {
        self.push(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, data: &T) -> Result {
        self.push(data)
    }

    fn end(self) -> Result<Value> {
        Ok(self.into_object())
    }
}
