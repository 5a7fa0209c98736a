//! JSON-shaped data that remembers where it was written.

mod access;
pub(crate) mod checks;
mod convert;
mod cursor;
mod decoder;
mod deserializer;
mod document;
mod edited;
mod exact;
mod merge;
mod named;
mod reader;
mod required;
mod tokens;
mod writer;

use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Color, Entity, Error, Location, Result, Source, UntypedHandle, same_name};
use cursor::{Cursor, Items, View};
pub use decoder::Decoder;
pub(crate) use decoder::{ambient, interpret};
use document::Document;
pub(crate) use named::MergedByName;
pub use named::NamedValues;
pub use required::Required;
pub(crate) use writer::COLOR;

/// JSON-shaped data: a part of a file, the argument of a func, the payload of an event.
///
/// A value from a file knows its place, so [`error`](Self::error) and [`decode`](Self::decode) can point at
/// it. A value built in code may also hold an [`Entity`] or a [`Handle`](crate::Handle). Cloning is cheap.
///
/// ```
/// # use caique_core::Value;
/// let value = Value::from_json("{ \"speed\": 2, /* metres a second */ }")?;
/// assert_eq!(value.field("speed").unwrap().decode::<f32>()?, 2.0);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Value(Repr);

#[derive(Clone, Default)]
enum Repr {
    #[default]
    Null,
    Bool(bool),
    Whole(i64),
    /// A whole number too large for `Whole`.
    Digits(Arc<str>),
    Single(f32),
    Double(f64),
    Text(Arc<str>),
    /// A string from a file that is not JSON.
    Placed(Arc<(Box<str>, Location)>),
    List(Arc<[Value]>),
    /// Lists of numbers, which a script language gives types of their own.
    Vector(Arc<[Value]>),
    Color(Arc<[Value]>),
    /// Keys and values in turn. Keys are strings.
    Map(Arc<[Value]>),
    /// Objects that were merged, and that spell a key in two ways. Only the type that reads them knows whether those
    /// are one key of a struct, as in the first `Map`, or two names that the game chose, as in the second.
    Merged(Arc<[Value; 2]>),
    Entity(Entity),
    Handle(UntypedHandle),
    Token(Arc<Document>, u32),
}

/// What a [`Value`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// Nothing.
    Null,
    /// `true` or `false`.
    Bool,
    /// A number, whole or not.
    Number,
    /// A string.
    String,
    /// A list; see [`Value::items`].
    List,
    /// An object; see [`Value::entries`].
    Object,
    /// A live entity's id.
    Entity,
    /// A handle to an asset.
    Handle,
}

/// Adds to the parts of an object, whose keys are strings.
#[inline(never)]
fn push_entry(parts: &mut Vec<Value>, key: Value, value: Value) {
    parts.extend([if key.as_str().is_some() { key } else { key.to_string().into() }, value]);
}

impl Value {
    /// The value that holds nothing.
    pub const NULL: Self = Self(Repr::Null);

    /// Reads a JSON file, which may have comments and trailing commas.
    pub fn parse(source: impl Into<Arc<Source>>) -> Result<Self> {
        Ok(Self(Repr::Token(Arc::new(Document::parse(source.into())?), 0)))
    }

    /// As [`parse`](Self::parse), for a later version of the file that this value is in. The result and any error
    /// are the same, but only the text around what has changed is parsed.
    pub fn parse_edited(&self, source: impl Into<Arc<Source>>) -> Result<Self> {
        let Repr::Token(earlier, _) = &self.0 else { return Self::parse(source) };
        Ok(Self(Repr::Token(Arc::new(earlier.edited(source.into())?), 0)))
    }

    /// Reads JSON that is not in a file.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::parse(Source::new("<json>", text))
    }

    /// The value that `data` serializes to.
    pub fn encode<T: Serialize + ?Sized>(data: &T) -> Result<Self> {
        data.serialize(writer::Writer)
    }

    /// An object with these keys and values. Keys that are not strings are turned into their JSON text.
    pub fn object<K: Into<Value>, V: Into<Value>>(entries: impl IntoIterator<Item = (K, V)>) -> Self {
        let entries = entries.into_iter();
        let mut parts = Vec::with_capacity(2 * entries.size_hint().0);
        for (key, value) in entries {
            push_entry(&mut parts, key.into(), value.into());
        }
        Self::of_parts(Repr::Map, parts)
    }

    #[inline(never)]
    fn of_parts(kind: fn(Arc<[Value]>) -> Repr, parts: Vec<Value>) -> Self {
        Self(kind(parts.into()))
    }

    /// A string that stands at `location`, in a file that is not JSON.
    ///
    /// As a path it is looked up beside that file, and messages about it point there.
    pub fn string_at(text: &str, location: Location) -> Self {
        Self(Repr::Placed(Arc::new((text.into(), location))))
    }

    /// Reads the value as a `T`.
    ///
    /// Keys and enum words match in any letter case, with `-` or `_`. To read handles that are written as
    /// paths, or to hear of unknown keys, use a [`Decoder`].
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        decoder::read(None, self, None)
    }

    /// What the value holds.
    pub fn kind(&self) -> ValueKind {
        match self.cursor().view() {
            View::Null => ValueKind::Null,
            View::Bool(_) => ValueKind::Bool,
            View::Number(_) => ValueKind::Number,
            View::Text(_) => ValueKind::String,
            View::List(_) => ValueKind::List,
            View::Map(_) => ValueKind::Object,
            View::Entity(_) => ValueKind::Entity,
            View::Handle(_) => ValueKind::Handle,
        }
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        self.cursor().is_null()
    }

    /// Whether this is `null`, `[]` or `{}`: the three ways to write "the default".
    pub fn is_blank(&self) -> bool {
        match self.cursor().view() {
            View::Null => true,
            View::List(items) | View::Map(cursor::Entries(items)) => items.is_empty(),
            _ => false,
        }
    }

    /// The flag, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let View::Bool(flag) = self.cursor().view() { Some(flag) } else { None }
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        if let View::Number(number) = self.cursor().view() { Some(number.to_f64()) } else { None }
    }

    /// The string, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        self.cursor().as_str()
    }

    /// The vector, if this list was made in code from a `Vec3`, or from a `Vec2`: then `z` is 0.
    pub fn as_vector(&self) -> Option<Vec3> {
        let Repr::Vector(parts) = &self.0 else { return None };
        Some(Vec3::from_array(singles(parts)))
    }

    /// The colour, if this list was made in code from a [`Color`].
    pub fn as_color(&self) -> Option<Color> {
        let Repr::Color(parts) = &self.0 else { return None };
        let [r, g, b, a] = singles(parts);
        Some(Color::rgba(r, g, b, a))
    }

    /// The entity, if this holds one.
    pub fn as_entity(&self) -> Option<Entity> {
        if let Repr::Entity(entity) = self.0 { Some(entity) } else { None }
    }

    /// The handle, if this holds one.
    pub fn as_handle(&self) -> Option<&UntypedHandle> {
        if let Repr::Handle(handle) = &self.0 { Some(handle) } else { None }
    }

    /// The asset id that this spells: a whole number of up to 128 bits, a string of digits, or a UUID.
    pub fn as_uuid(&self) -> Option<u128> {
        match self.cursor().view() {
            View::Number(number) => number.to_u128(),
            View::Text(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => text.parse().ok(),
            View::Text(text) => text.parse::<uuid::fmt::Hyphenated>().ok().map(|id| id.as_uuid().as_u128()),
            _ => None,
        }
    }

    /// The items of a list. Anything else has none.
    pub fn items(&self) -> impl Iterator<Item = Value> {
        if let View::List(items) = self.cursor().view() { items } else { Items::none() }.map(Cursor::to_value)
    }

    /// The keys and values of an object, in their order. Anything else has none.
    ///
    /// Each key is a string value, so that a message can point at it.
    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        self.cursor().entries().map(|(key, value)| (key.to_value(), value.to_value()))
    }

    /// An object's value for a key, in any letter case and with `-` or `_`. Of duplicates, the last.
    pub fn field(&self, name: &str) -> Option<Value> {
        let named =
            self.cursor().entries().filter(|(key, _)| key.as_str().is_some_and(|key| same_name(key, name)));
        named.last().map(|(_, value)| value.to_value())
    }

    /// Where the value was written, if in a file.
    pub fn location(&self) -> Option<Location> {
        self.cursor().location()
    }

    /// The file that the value was written in.
    pub fn source(&self) -> Option<&Arc<Source>> {
        match &self.0 {
            Repr::Token(document, _) => Some(&document.source),
            Repr::Placed(placed) => Some(placed.1.source()),
            _ => None,
        }
    }

    /// An error that points at this value.
    pub fn error(&self, message: impl fmt::Display) -> Error {
        self.cursor().place(Error::new(message))
    }

    /// The error for finding this value where `wanted` belongs: "expected a colour, found `true`".
    pub fn expected(&self, wanted: impl fmt::Display) -> Error {
        self.cursor().expected(wanted)
    }

    /// Like [`expected`](Self::expected), where a list belongs: `{}` there means "the default".
    pub(crate) fn expected_list(&self, wanted: impl fmt::Display) -> Error {
        self.cursor().expected_list(wanted)
    }

    pub(crate) fn key_path(&self) -> Option<String> {
        match &self.0 {
            Repr::Token(document, index) if *index > 0 => Some(document.key_path(*index)),
            _ => None,
        }
    }

    #[inline]
    fn cursor(&self) -> Cursor<'_> {
        match &self.0 {
            Repr::Token(document, index) => Cursor::Token(document, *index),
            built => Cursor::Built(built),
        }
    }
}

fn singles<const N: usize>(parts: &[Value]) -> [f32; N] {
    std::array::from_fn(|at| parts.get(at).and_then(Value::as_f64).unwrap_or_default() as f32)
}

/// Values are equal if they hold the same data in the same order, wherever it was written.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        equal(self.cursor(), other.cursor())
    }
}

fn equal(a: Cursor<'_>, b: Cursor<'_>) -> bool {
    use cursor::{Entries, Number};
    if let (Cursor::Token(one, at), Cursor::Token(other, other_at)) = (a, b)
        && (one.tokens.identity(at) == other.tokens.identity(other_at)
            || one.text(at) == other.text(other_at))
    {
        return true;
    }
    match (a.view(), b.view()) {
        (View::Null, View::Null) => true,
        (View::Bool(a), View::Bool(b)) => a == b,
        (View::Number(Number::Single(a)), View::Number(b))
        | (View::Number(b), View::Number(Number::Single(a))) => a == b.to_f32(),
        (View::Number(a), View::Number(b)) => {
            a.to_f64() == b.to_f64() && a.to_i128() == b.to_i128() && a.to_u128() == b.to_u128()
        }
        (View::Text(a), View::Text(b)) => a == b,
        (View::List(mut a), View::List(mut b)) | (View::Map(Entries(mut a)), View::Map(Entries(mut b))) => {
            loop {
                match (a.next(), b.next()) {
                    (Some(a), Some(b)) if equal(a, b) => {}
                    (a, b) => break a.is_none() && b.is_none(),
                }
            }
        }
        (View::Entity(a), View::Entity(b)) => a == b,
        (View::Handle(a), View::Handle(b)) => a == b,
        _ => false,
    }
}

/// Writes compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let View::Number(cursor::Number::Written(text)) = self.cursor().view() {
            return f.write_str(text);
        }
        f.write_str(&serde_json::to_string(&self.cursor()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
