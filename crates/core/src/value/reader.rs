//! The serde deserializer over a [`Value`].

use serde::Deserializer;
use serde::de::Visitor;

use super::access::{EnumAccess, ListAccess, MapAccess, StructAccess};
use super::convert::spell_entity;
use super::cursor::{Cursor, Entries, Items, Number, View};
use super::decoder::{WHOLE_VALUE, hand_over};
use super::named::MERGED_BY_NAME;
use super::{Repr, Value, ambient};
use crate::diagnostic::shortened;
use crate::{Error, Result, same_name};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    cursor: Cursor<'a>,
    /// Supplies what `cursor` leaves out.
    default: Option<Cursor<'a>>,
    /// An object's key, which may spell a number.
    is_key: bool,
    /// The root merges with its default even as a map, which is how a struct with flattened fields is read.
    is_root: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn root(value: &'a Value, default: Option<&'a Value>) -> Self {
        Self { is_root: true, ..Self::new(value.cursor(), default.map(Value::cursor)) }
    }

    #[inline]
    pub(super) fn new(cursor: Cursor<'a>, default: Option<Cursor<'a>>) -> Self {
        Self { cursor, default, is_key: false, is_root: false }
    }

    pub(super) fn key(cursor: Cursor<'a>) -> Self {
        Self { is_key: true, ..Self::new(cursor, None) }
    }

    /// The value to read: the default stands in for `null`.
    #[inline]
    fn given(self) -> Cursor<'a> {
        match self.default {
            Some(default) if self.cursor.is_null() => default,
            _ => self.cursor,
        }
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.cursor.place(error))
    }

    #[inline]
    fn number(self, wanted: &str) -> Result<Number<'a>> {
        match self.given().view() {
            View::Number(number) => Ok(number),
            View::Text(text) if self.is_key && text.parse::<f64>().is_ok() => Ok(Number::Written(text)),
            View::Text(text) if text.trim().parse().is_ok_and(f64::is_finite) => {
                Err(self.given().expected(wanted).with_help("write the number without quotes"))
            }
            _ => Err(self.given().expected(wanted)),
        }
    }

    #[inline(never)]
    fn whole<T: TryFrom<i128> + TryFrom<u128>>(self, min: i128, max: u128) -> Result<T> {
        let number = self.number("a whole number")?;
        let whole = match number.to_i128() {
            Some(whole) => T::try_from(whole).ok(),
            None => number.to_u128().and_then(|whole| T::try_from(whole).ok()),
        };
        whole.ok_or_else(|| self.given().expected(format_args!("a whole number from {min} to {max}")))
    }

    /// Refuses a number in a file that overflows its type. Code may use infinities on purpose.
    fn check_finite(self, number: Number<'_>, is_finite: bool, bits: u32) -> Result {
        match number {
            Number::Written(text) if !is_finite => self
                .placed(Err(Error::new(format!("{} does not fit in a {bits}-bit float", shortened(text))))),
            _ => Ok(()),
        }
    }

    fn object(self) -> Result<Entries<'a>> {
        match self.given().view() {
            View::Map(entries) => Ok(entries),
            View::Null => Ok(Entries(Items::none())),
            View::List(items) if items.is_empty() => Ok(Entries(items)),
            _ => Err(self.given().expected("an object")),
        }
    }
}

/// What a value is, to a type that takes any.
enum Any<'a> {
    Null,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Single(f32),
    Double(f64),
    Text(&'a str),
    List(Items<'a>),
    Map(MapAccess<'a>),
}

/// The methods of a deserializer are compiled again for every type that is read, in every game. So they only call
/// their visitor, and all else that they do is here, compiled once.
impl<'a> Reader<'a> {
    /// How an entity or a handle is written.
    #[inline(never)]
    fn spelled(&self) -> Option<Value> {
        match self.given().view() {
            View::Entity(entity) => Some(spell_entity(entity)),
            View::Handle(handle) => Some(handle.reference().clone()),
            _ => None,
        }
    }

    #[inline(never)]
    fn any(&self, spelled: Option<&'a Value>) -> Result<Any<'a>> {
        if let Some(spelled) = spelled {
            return Reader::root(spelled, None).any(None);
        }
        Ok(match self.given().view() {
            View::Null | View::Entity(_) | View::Handle(_) => Any::Null,
            View::Bool(flag) => Any::Bool(flag),
            View::Number(Number::Single(number)) => Any::Single(number),
            View::Number(Number::Double(number)) => Any::Double(number),
            View::Number(number) => match number.to_i128() {
                Some(whole) if let Ok(whole) = whole.try_into() => Any::Unsigned(whole),
                Some(whole) if let Ok(whole) = whole.try_into() => Any::Signed(whole),
                _ => {
                    // The type that gets it is not known here, and an `f32` would take it as infinite.
                    self.check_finite(number, number.to_f32().is_finite(), 32)?;
                    Any::Double(number.to_f64())
                }
            },
            View::Text(text) => Any::Text(text),
            View::List(items) => Any::List(items),
            View::Map(_) => Any::Map(self.map()?),
        })
    }

    #[inline(never)]
    fn single(&self) -> Result<f32> {
        let number = self.number("a number")?;
        let single = number.to_f32();
        self.check_finite(number, single.is_finite(), 32).map(|()| single)
    }

    #[inline(never)]
    fn double(&self) -> Result<f64> {
        let number = self.number("a number")?;
        let double = number.to_f64();
        self.check_finite(number, double.is_finite(), 64).map(|()| double)
    }

    #[inline(never)]
    fn flag(&self) -> Result<bool> {
        match self.given().view() {
            View::Bool(flag) => Ok(flag),
            View::Text(text @ ("true" | "false")) if self.is_key => Ok(text == "true"),
            _ => Err(self.given().expected("`true` or `false`")),
        }
    }

    #[inline(never)]
    fn text(&self) -> Result<&'a str> {
        self.given().as_str().ok_or_else(|| self.given().expected("a string"))
    }

    #[inline(never)]
    fn is_none(&self) -> bool {
        self.cursor.is_null()
    }

    #[inline(never)]
    fn hand_over(&self) {
        hand_over(self.given().to_value());
    }

    #[inline(never)]
    fn list(&self) -> Result<ListAccess<'a>> {
        Ok(ListAccess(match self.given().view() {
            View::List(items) => items,
            View::Map(Entries(items)) if items.is_empty() => match self.default.map(Cursor::view) {
                Some(View::List(default)) => default,
                _ => items,
            },
            _ => return Err(self.given().expected("a list")),
        }))
    }

    #[inline(never)]
    fn tuple(&self, name: &str, length: usize) -> Result<ListAccess<'a>> {
        let error = match self.given().view() {
            // A script language may have no vector of two parts.
            _ if let (Cursor::Built(Repr::Vector(parts)), 2) = (self.given(), length) => {
                return Ok(ListAccess(Items::Built(parts[..2].iter())));
            }
            View::List(items) if items.clone().count() == length => return Ok(ListAccess(items)),
            _ => self.given().expected_list(format_args!("a list of {length}")),
        };
        Err(match length {
            2 if name.ends_with("Vec2") => error.with_note("it is two numbers: [x, y]"),
            3 if name.ends_with("Vec3") => error.with_note("it is three numbers: [x, y, z]"),
            _ => error,
        })
    }

    #[inline(never)]
    fn map(&self) -> Result<MapAccess<'a>> {
        let default = self.default.filter(|_| self.is_root && !self.cursor.is_null());
        let exact = Self { cursor: self.cursor.with_exact_keys(), ..*self };
        Ok(MapAccess::new(exact.object()?, default))
    }

    #[inline(never)]
    fn fields(&self, fields: &'static [&'static str]) -> Result<StructAccess<'a>> {
        let given = self.object().map_err(|error| show_keys(error, self.given(), fields))?;
        StructAccess::new(given, fields, self.default)
    }

    /// With the word, if it is none of the `variants`. The type may take any, through `#[serde(other)]`.
    #[inline(never)]
    fn variant(&self, variants: &'static [&'static str]) -> Result<(EnumAccess<'a>, Option<Cursor<'a>>)> {
        let given = self.given();
        let mut entries = given.entries();
        let (word, content) = match (entries.next(), entries.next()) {
            (Some((word, content)), None) => (word, Some(content)),
            // One variant was merged over another.
            (Some((word, content)), Some(_)) if matches!(given, Cursor::Built(_)) => (word, Some(content)),
            _ => (given, None),
        };
        let name =
            word.as_str().ok_or_else(|| word.expected(format_args!("one of `{}`", variants.join("`, `"))))?;
        Ok(match position_of(name.trim(), variants) {
            Some(index) => (EnumAccess { variant: variants[index], content }, None),
            None => (EnumAccess { variant: name, content }, Some(word)),
        })
    }

    #[cold]
    fn explain_variant(&self, error: Error, unknown: Option<Cursor<'_>>, variants: &[&str]) -> Error {
        let Some(word) = unknown else { return self.cursor.place(error) };
        word.place(Error::unknown("word", word.as_str().unwrap_or_default(), variants.iter().copied()))
    }
}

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
        self.placed(visitor.visit_newtype_struct(Self { is_root: name == MERGED_BY_NAME, ..self }))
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

/// Explains a struct to whoever wrote a bare value for it. That is most likely meant for its first key.
#[cold]
fn show_keys(error: Error, given: Cursor<'_>, keys: &[&str]) -> Error {
    let Some(first) = keys.first() else { return error };
    let error = error.with_note(format_args!("its keys are `{}`", keys.join("`, `")));
    if matches!(given, Cursor::Token(_, 0)) {
        return error;
    }
    let written = given.to_value().to_string();
    error.with_help(format_args!("did you mean {{ \"{first}\": {} }}?", shortened(&written)))
}

/// Finds a key or word among the known ones. An exact match wins over a loose one.
#[inline]
pub(super) fn position_of(name: &str, known: &[&str]) -> Option<usize> {
    known
        .iter()
        .position(|&known| known == name)
        .or_else(|| known.iter().position(|known| same_name(known, name)))
}

#[cold]
pub(super) fn warn_duplicate(key: Cursor<'_>) {
    let message =
        format!("the key `{}` is given twice; this one wins", shortened(key.as_str().unwrap_or_default()));
    ambient::warn(Error::new(message).at(key.location()));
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
