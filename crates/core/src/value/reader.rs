//! Reads a [`Value`] as the type that serde asks for, with a default behind it and errors that have a place.

use super::access::{EnumAccess, ListAccess, MapAccess, StructAccess};
use super::convert::spell_entity;
use super::cursor::{Cursor, Entries, Items, Number, View};
use super::decoder::hand_over;
use super::{Repr, Value, ambient};
use crate::diagnostic::shortened;
use crate::{Error, Result, same_name};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub cursor: Cursor<'a>,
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

    /// Sets whether an object is merged with its default even if it is read as a map.
    #[inline]
    pub(super) fn merging(self, is_root: bool) -> Self {
        Self { is_root, ..self }
    }

    /// The value to read: the default stands in for `null`.
    #[inline]
    fn given(self) -> Cursor<'a> {
        match self.default {
            Some(default) if self.cursor.is_null() => default,
            _ => self.cursor,
        }
    }

    pub(super) fn placed<T>(&self, result: Result<T>) -> Result<T> {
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
    pub(super) fn whole<T: TryFrom<i128> + TryFrom<u128>>(self, min: i128, max: u128) -> Result<T> {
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
pub(super) enum Any<'a> {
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

impl<'a> Reader<'a> {
    /// How an entity or a handle is written.
    #[inline(never)]
    pub(super) fn spelled(&self) -> Option<Value> {
        match self.given().view() {
            View::Entity(entity) => Some(spell_entity(entity)),
            View::Handle(handle) => Some(handle.reference().clone()),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn any(&self, spelled: Option<&'a Value>) -> Result<Any<'a>> {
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
    pub(super) fn single(&self) -> Result<f32> {
        let number = self.number("a number")?;
        let single = number.to_f32();
        self.check_finite(number, single.is_finite(), 32).map(|()| single)
    }

    #[inline(never)]
    pub(super) fn double(&self) -> Result<f64> {
        let number = self.number("a number")?;
        let double = number.to_f64();
        self.check_finite(number, double.is_finite(), 64).map(|()| double)
    }

    #[inline(never)]
    pub(super) fn flag(&self) -> Result<bool> {
        match self.given().view() {
            View::Bool(flag) => Ok(flag),
            View::Text(text @ ("true" | "false")) if self.is_key => Ok(text == "true"),
            _ => Err(self.given().expected("`true` or `false`")),
        }
    }

    #[inline(never)]
    pub(super) fn text(&self) -> Result<&'a str> {
        self.given().as_str().ok_or_else(|| self.given().expected("a string"))
    }

    #[inline(never)]
    pub(super) fn is_none(&self) -> bool {
        self.cursor.is_null()
    }

    #[inline(never)]
    pub(super) fn hand_over(&self) {
        hand_over(self.given().to_value());
    }

    #[inline(never)]
    pub(super) fn list(&self) -> Result<ListAccess<'a>> {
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
    pub(super) fn tuple(&self, name: &str, length: usize) -> Result<ListAccess<'a>> {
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
    pub(super) fn map(&self) -> Result<MapAccess<'a>> {
        let default = self.default.filter(|_| self.is_root && !self.cursor.is_null());
        let exact = Self { cursor: self.cursor.with_exact_keys(), ..*self };
        Ok(MapAccess::new(exact.object()?, default))
    }

    #[inline(never)]
    pub(super) fn fields(&self, fields: &'static [&'static str]) -> Result<StructAccess<'a>> {
        let given = self.object().map_err(|error| show_keys(error, self.given(), fields))?;
        StructAccess::new(given, fields, self.default)
    }

    /// With the word, if it is none of the `variants`. The type may take any, through `#[serde(other)]`.
    #[inline(never)]
    pub(super) fn variant(
        &self,
        variants: &'static [&'static str],
    ) -> Result<(EnumAccess<'a>, Option<Cursor<'a>>)> {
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
    pub(super) fn explain_variant(
        &self,
        error: Error,
        unknown: Option<Cursor<'_>>,
        variants: &[&str],
    ) -> Error {
        let Some(word) = unknown else { return self.cursor.place(error) };
        word.place(Error::unknown("word", word.as_str().unwrap_or_default(), variants.iter().copied()))
    }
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
