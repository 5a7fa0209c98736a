//! One borrowed view of a value, whether it lies in a file or was built in memory.

use std::sync::Arc;

use super::document::Document;
use super::{Repr, Value};
use crate::diagnostic::shortened;
use crate::{Entity, Error, Location, UntypedHandle};

#[derive(Clone, Copy)]
pub(super) enum Cursor<'a> {
    /// Never a `Repr::Token`.
    Built(&'a Repr),
    Token(&'a Arc<Document>, u32),
}

pub(super) enum View<'a> {
    Null,
    Bool(bool),
    Number(Number<'a>),
    Text(&'a str),
    List(Items<'a>),
    Map(Entries<'a>),
    Entity(Entity),
    Handle(&'a UntypedHandle),
}

/// Numbers in files stay text until their type is known, so that 128-bit ids and `f32`s are read exactly.
#[derive(Clone, Copy)]
pub(super) enum Number<'a> {
    Written(&'a str),
    Whole(i64),
    Single(f32),
    Double(f64),
}

impl Number<'_> {
    pub(super) fn to_f64(self) -> f64 {
        match self {
            Self::Written(text) => text.parse().unwrap_or(f64::NAN),
            Self::Whole(number) => number as f64,
            Self::Single(number) => number.into(),
            Self::Double(number) => number,
        }
    }

    pub(super) fn to_f32(self) -> f32 {
        match self {
            Self::Written(text) => text.parse().unwrap_or(f32::NAN),
            _ => self.to_f64() as f32,
        }
    }

    /// The number, if it is exactly whole. `2.0` and `1e3` are.
    pub(super) fn to_i128(self) -> Option<i128> {
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let exact = match self {
            Self::Written(text) => without_zero_fraction(text).parse().ok(),
            Self::Whole(number) => Some(number.into()),
            _ => None,
        };
        exact.or_else(|| {
            Some(self.to_f64()).filter(|n| n.fract() == 0.0 && n.abs() < EXACT).map(|n| n as i128)
        })
    }

    pub(super) fn to_u128(self) -> Option<u128> {
        match self {
            Self::Written(text) if let Ok(number) = without_zero_fraction(text).parse() => Some(number),
            _ => self.to_i128()?.try_into().ok(),
        }
    }
}

/// `12` for `12.00`, so that a whole number need not go through a float.
fn without_zero_fraction(text: &str) -> &str {
    text.trim_end_matches('0').strip_suffix('.').unwrap_or(text)
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(super) fn view(self) -> View<'a> {
        match self {
            Self::Token(document, index) => {
                let contents = || Items::Tokens { document, next: index + 1, end: document.after(index) };
                match document.first_byte(index) {
                    b'n' => View::Null,
                    b't' => View::Bool(true),
                    b'f' => View::Bool(false),
                    b'"' => View::Text(document.string(index)),
                    b'[' => View::List(contents()),
                    b'{' => View::Map(Entries(contents())),
                    _ => View::Number(Number::Written(document.text(index))),
                }
            }
            Self::Built(repr) => match repr {
                Repr::Null | Repr::Token(..) => View::Null,
                Repr::Bool(flag) => View::Bool(*flag),
                Repr::Whole(number) => View::Number(Number::Whole(*number)),
                Repr::Single(number) => View::Number(Number::Single(*number)),
                Repr::Double(number) => View::Number(Number::Double(*number)),
                Repr::Digits(digits) => View::Number(Number::Written(digits)),
                Repr::Text(text) => View::Text(text),
                Repr::Placed(placed) => View::Text(&placed.0),
                Repr::List(items) | Repr::Vector(items) | Repr::Color(items) => {
                    View::List(Items::Built(items.iter()))
                }
                Repr::Map(entries) => View::Map(Entries(Items::Built(entries.iter()))),
                Repr::Merged(both) => both[0].cursor().view(),
                Repr::Entity(entity) => View::Entity(*entity),
                Repr::Handle(handle) => View::Handle(handle),
            },
        }
    }

    #[inline]
    pub(super) fn to_value(self) -> Value {
        match self {
            Self::Built(repr) => Value(repr.clone()),
            Self::Token(document, index) => Value(Repr::Token(document.clone(), index)),
        }
    }

    #[inline]
    pub(super) fn as_str(self) -> Option<&'a str> {
        if let View::Text(text) = self.view() { Some(text) } else { None }
    }

    #[inline]
    pub(super) fn is_null(self) -> bool {
        matches!(self.view(), View::Null)
    }

    /// Empty unless this is an object.
    #[inline]
    pub(super) fn entries(self) -> Entries<'a> {
        if let View::Map(entries) = self.view() { entries } else { Entries(Items::none()) }
    }

    /// Tells this value from every other for as long as it is borrowed.
    pub(super) fn identity(self) -> (usize, u32) {
        match self {
            Self::Built(repr) => (std::ptr::from_ref(repr).addr(), 0),
            Self::Token(document, index) => (Arc::as_ptr(document).addr(), index),
        }
    }

    pub(super) fn location(self) -> Option<Location> {
        match self {
            Self::Token(document, index) => {
                Some(document.source.span(document.bytes(index)).of_value(self.to_value()))
            }
            Self::Built(Repr::Placed(placed)) => Some(placed.1.clone()),
            // A merged object stands where its first key does.
            Self::Built(Repr::Map(entries)) => entries.first()?.location(),
            Self::Built(Repr::Merged(both)) => both[0].location(),
            Self::Built(_) => None,
        }
    }

    /// Gives an error this place, unless it has a more exact one.
    #[cold]
    #[inline(never)]
    pub(super) fn place(&self, error: Error) -> Error {
        error.at(self.location())
    }

    /// This value as an object whose keys are data, and so are told apart by their spelling.
    #[inline]
    pub(super) fn with_exact_keys(self) -> Self {
        if let Self::Built(Repr::Merged(both)) = self { both[1].cursor() } else { self }
    }

    /// The error for finding this value where `wanted` belongs.
    pub(super) fn expected(self, wanted: impl std::fmt::Display) -> Error {
        self.instead_of(&wanted)
    }

    #[cold]
    #[inline(never)]
    fn instead_of(self, wanted: &dyn std::fmt::Display) -> Error {
        let found = match self.view() {
            View::Null => "null".to_owned(),
            View::Bool(flag) => format!("`{flag}`"),
            // JSON would spell it `null`.
            View::Number(number) if !number.to_f64().is_finite() => format!("the number {}", number.to_f64()),
            View::Number(_) => format!("the number {}", shortened(&self.to_value().to_string())),
            View::Text(text) => format!("the string {:?}", shortened(text)),
            View::List(items) if items.is_empty() => "an empty list".to_owned(),
            View::List(items) => format!("a list of {}", items.count()),
            View::Map(_) => "an object".to_owned(),
            View::Entity(_) => "an entity".to_owned(),
            View::Handle(handle) => format!("a handle to {}", handle.kind().name()),
        };
        Error::new(format!("expected {wanted}, found {found}")).at(self.location())
    }

    /// The error for finding this value where a list belongs. For `{}` it asks to leave the key out instead.
    pub(super) fn expected_list(self, wanted: impl std::fmt::Display) -> Error {
        super::decoder::mark_misplaced(matches!(self.view(), View::Map(entries) if entries.0.is_empty()));
        match self.view() {
            View::List(items) if items.is_empty() => {
                self.expected(wanted).with_note("a key that is left out, or is `null`, has its default")
            }
            _ => self.expected(wanted),
        }
    }
}

#[derive(Clone)]
pub(super) enum Items<'a> {
    Built(std::slice::Iter<'a, Value>),
    Tokens { document: &'a Arc<Document>, next: u32, end: u32 },
}

impl Items<'_> {
    pub(super) fn none() -> Self {
        Self::Built([].iter())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.clone().next().is_none()
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Cursor<'a>;

    #[inline]
    fn next(&mut self) -> Option<Cursor<'a>> {
        match self {
            Self::Built(items) => items.next().map(Value::cursor),
            Self::Tokens { document, next, end } => (next < end).then(|| {
                let index = *next;
                *next = document.after(index);
                Cursor::Token(document, index)
            }),
        }
    }
}

/// The keys and values of an object, which are stored in turn.
#[derive(Clone)]
pub(super) struct Entries<'a>(pub Items<'a>);

impl<'a> Iterator for Entries<'a> {
    type Item = (Cursor<'a>, Cursor<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.next()?))
    }
}
