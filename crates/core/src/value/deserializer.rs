//! Serde's `Deserializer`, for a [`Value`].
//!
//! These methods are compiled again for every type that is read, in every game. So they only call their visitor,
//! and all else is the [`Reader`]'s, compiled once.

use serde::Deserializer;
use serde::de::Visitor;

use super::Value;
use super::access::ListAccess;
use super::decoder::WHOLE_VALUE;
use super::named::MERGED_BY_NAME;
use super::reader::{Any, Reader};
use crate::{Error, Result};

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.placed(visitor.$visit(self.whole::<$type>(<$type>::MIN as i128, <$type>::MAX as u128)?))
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let spelled = self.spelled();
        self.placed(match self.any(spelled.as_ref())? {
            Any::Null => visitor.visit_unit(),
            Any::Bool(flag) => visitor.visit_bool(flag),
            Any::Unsigned(number) => visitor.visit_u64(number),
            Any::Signed(number) => visitor.visit_i64(number),
            Any::Single(number) => visitor.visit_f32(number),
            Any::Double(number) => visitor.visit_f64(number),
            Any::Text(text) => visitor.visit_str(text),
            Any::List(items) => visitor.visit_seq(ListAccess(items)),
            Any::Map(entries) => visitor.visit_map(entries),
        })
    }

    whole_numbers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
        deserialize_u128 visit_u128 u128,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_f32(self.single()?))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_f64(self.double()?))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_bool(self.flag()?))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_str(self.text()?))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        // Built only for its warnings about keys that nothing reads.
        self.fields(&[])?;
        visitor.visit_unit()
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value> {
        if name == WHOLE_VALUE {
            self.hand_over();
            return visitor.visit_unit();
        }
        self.placed(visitor.visit_newtype_struct(self.merging(name == MERGED_BY_NAME)))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_seq(self.list()?))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_tuple_struct("", length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.placed(visitor.visit_seq(self.tuple(name, length)?))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_map(self.map()?))
    }

    #[inline(never)]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut access = self.fields(fields)?;
        visitor.visit_map(&mut access).map_err(|error| self.cursor.place(access.explain(error)))
    }

    #[inline(never)]
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let (access, unknown) = self.variant(variants)?;
        visitor.visit_enum(access).map_err(|error| self.explain_variant(error, unknown, variants))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any!(char bytes byte_buf unit identifier);
}

macro_rules! delegate {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value> {
            Reader::root(self, None).$method($($argument,)* visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &Value {
    type Error = Error;

    delegate! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_bytes() deserialize_byte_buf() deserialize_option()
        deserialize_unit() deserialize_seq() deserialize_map() deserialize_identifier() deserialize_ignored_any()
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }
}
