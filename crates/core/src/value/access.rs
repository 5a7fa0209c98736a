//! Hands the contents of lists, objects and enums to serde.

use foldhash::HashMap;
use serde::Deserializer;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Visitor};

use super::cursor::{Cursor, Entries, Items};
use super::decoder::{is_skipped, mark_misplaced, skip, skipped_count};
use super::reader::{Reader, position_of, warn_duplicate};
use super::required::UNSET;
use super::{Repr, Value, ValueKind, ambient};
use crate::{Error, Result, same_name};

/// Keys that any object may carry.
const UNIVERSAL_KEYS: [&str; 3] = ["uuid", "$schema", "version"];

/// An id that nothing can refer to does no other harm, so only a wrong type is an error.
fn check_uuid(written: &Value) -> Result {
    if written.is_blank() || written.as_uuid().is_some() {
        return Ok(());
    }
    let problem = written.expected("a uuid: a whole number of up to 128 bits, or a canonical UUID");
    if !matches!(written.kind(), ValueKind::Number | ValueKind::String) {
        return if ambient::found_in_check(&problem) { Ok(()) } else { Err(problem) };
    }
    ambient::warn(problem);
    Ok(())
}

pub(super) struct ListAccess<'a>(pub Items<'a>);

impl<'a> ListAccess<'a> {
    #[inline(never)]
    fn next(&mut self) -> Option<Cursor<'a>> {
        self.0.next()
    }
}

impl<'de> de::SeqAccess<'de> for ListAccess<'_> {
    type Error = Error;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.next() else { return Ok(None) };
        read_placed(seed, item).map(Some)
    }
}

/// Reads a value. Errors that a type raises after reading it, as `try_from` does, get its place too.
#[inline]
fn read_placed<'de, S: DeserializeSeed<'de>>(seed: S, value: Cursor<'_>) -> Result<S::Value> {
    seed.deserialize(Reader::new(value, None)).map_err(|error| value.place(error))
}

/// An object whose keys are data. Of duplicates, the last wins.
pub(super) struct MapAccess<'a> {
    entries: std::vec::IntoIter<(Cursor<'a>, Cursor<'a>)>,
    value: Cursor<'a>,
}

impl<'a> MapAccess<'a> {
    pub(super) fn new(given: Entries<'a>, default: Option<Cursor<'a>>) -> Self {
        /// Up to this many keys, looking through them beats hashing.
        const FEW: usize = 16;
        let mut entries: Vec<(Cursor<'a>, Cursor<'a>)> = Vec::new();
        let mut later = HashMap::default();
        let defaults = default.into_iter().flat_map(Cursor::entries).map(|entry| (entry, false));
        for ((key, value), is_given) in given.map(|entry| (entry, true)).chain(defaults) {
            let name = key.as_str();
            let among_first = entries.iter().take(FEW).position(|(other, _)| other.as_str() == name);
            match among_first.or_else(|| later.get(&name).copied()) {
                Some(index) if is_given => {
                    warn_duplicate(key);
                    entries[index] = (key, value);
                }
                Some(_) => {}
                None => {
                    if entries.len() >= FEW {
                        later.insert(name, entries.len());
                    }
                    entries.push((key, value));
                }
            }
        }
        Self { entries: entries.into_iter(), value: Cursor::Built(&Repr::Null) }
    }
}

impl<'de> de::MapAccess<'de> for MapAccess<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.value = value;
        seed.deserialize(Reader::key(key)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        read_placed(seed, self.value)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.entries.len())
    }
}

/// An object whose keys are a struct's: matched loosely, checked, and completed from a default.
pub(super) struct StructAccess<'a> {
    fields: std::vec::IntoIter<Field<'a>>,
    current: Option<Field<'a>>,
    /// Whether serde has gone on to ask for the value of `current`.
    key_accepted: bool,
    /// Whether the object was built in code, as by a merge.
    is_built: bool,
    /// Whether any of its keys has been left out, and how many had been in the whole decoding.
    has_skipped: bool,
    skipped_before: usize,
}

#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'static str,
    key: Cursor<'a>,
    value: Cursor<'a>,
    default: Option<Cursor<'a>>,
    is_given: bool,
}

impl Field<'_> {
    /// Whether it is required, and has no value.
    fn is_unset(&self) -> bool {
        self.default.filter(|_| self.value.is_null()).unwrap_or(self.value).as_str() == Some(UNSET)
    }
}

impl<'a> StructAccess<'a> {
    pub(super) fn new(
        given: Entries<'a>,
        names: &'static [&'static str],
        default: Option<Cursor<'a>>,
    ) -> Result<Self> {
        let (mut fields, is_built) =
            (Vec::<Field<'a>>::with_capacity(names.len()), matches!(given.0, Items::Built(_)));
        for (key, value) in given {
            let written = key.as_str().unwrap_or_default();
            let Some(index) = position_of(written, names) else {
                if same_name(written, "uuid") {
                    check_uuid(&value.to_value())?;
                } else if position_of(written, &UNIVERSAL_KEYS).is_none() {
                    ambient::warn(Error::unknown("key", written, names.iter().copied()).at(key.location()));
                }
                continue;
            };
            let name = names[index];
            if let Some(earlier) = fields.iter().position(|field| field.name == name) {
                warn_duplicate(key);
                fields.remove(earlier);
            }
            fields.push(Field { name, key, value, default: None, is_given: true });
        }
        let (written, skipped_before) = (fields.len(), skipped_count());
        if skipped_before > 0 {
            fields.retain(|field| !is_skipped(field.key));
        }
        let has_skipped = fields.len() < written;
        for (key, value) in default.into_iter().flat_map(Cursor::entries) {
            let Some(&name) = names.iter().find(|&&name| key.as_str() == Some(name)) else { continue };
            match fields.iter_mut().find(|field| field.name == name) {
                Some(field) => field.default = Some(value),
                None if is_skipped(key) => {}
                None => fields.push(Field { name, key, value, default: Some(value), is_given: false }),
            }
        }
        // Left out, a `null` gets whatever default the type declares.
        fields.retain(|field| field.default.is_some() || !field.value.is_null());
        Ok(Self {
            fields: fields.into_iter(),
            current: None,
            key_accepted: true,
            is_built,
            has_skipped,
            skipped_before,
        })
    }

    #[inline(never)]
    fn next_key(&mut self) -> Option<&'static str> {
        (self.current, self.key_accepted) = (self.fields.next(), false);
        self.current.map(|field| field.name)
    }

    #[inline(never)]
    fn value(&mut self) -> Result<Reader<'a>> {
        let field = self.current.ok_or("a value was asked for before its key")?;
        self.key_accepted = true;
        Ok(Reader::new(field.value, field.default.filter(|_| field.is_given)))
    }

    /// Says which value an error is about.
    #[cold]
    #[inline(never)]
    fn place(&self, error: Error) -> Error {
        let Some(field) = self.current else { return error };
        match field.value.location() {
            location if field.is_unset() => Error::required(field.name).at(location),
            // What was built in code has no place to point at.
            None if field.is_given => error.with_note(format!("in the key `{}`", field.name)),
            location => error.at(location),
        }
    }

    /// Arranges for the key that failed to be left out next time: if that is all that was wrong, or in a check.
    #[cold]
    pub(super) fn explain(&self, error: Error) -> Error {
        match (self.current, mark_misplaced(false)) {
            (Some(field), true) if field.is_given && !self.key_accepted && !self.is_built => {
                error.at(field.key.location())
            }
            (Some(field), true)
                if !field.is_given || !self.key_accepted || field.value.to_value().is_blank() =>
            {
                skip(field.key);
                error
            }
            (Some(field), _) if field.is_given && field.value.as_str() == Some(UNSET) => error,
            // Unless a key inside this one has just been left out, which may be all that it takes.
            (Some(field), _) if field.is_given && skipped_count() == self.skipped_before => {
                if ambient::found_in_check(&error) {
                    skip(field.key);
                }
                error
            }
            // A key is missing only because a check has left it out.
            (field, _) if self.has_skipped && field.is_none_or(|field| !field.is_given) => {
                ambient::last_found().unwrap_or(error)
            }
            _ => error,
        }
    }
}

impl<'de> de::MapAccess<'de> for StructAccess<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(key) = Self::next_key(self) else { return Ok(None) };
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    /// Never inlined, so that all keys of one type share it, in the crates that depend on this one too.
    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.value()?).map_err(|error| self.place(error))
    }
}

pub(super) struct EnumAccess<'a> {
    pub variant: &'a str,
    pub content: Option<Cursor<'a>>,
}

impl<'a> EnumAccess<'a> {
    fn content(&self) -> Result<Reader<'a>> {
        let missing = || Error::new(format!("`{0}` needs data: write {{ \"{0}\": ... }}", self.variant));
        self.content.map(|content| Reader::new(content, None)).ok_or_else(missing)
    }
}

impl<'de> de::EnumAccess<'de> for EnumAccess<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.variant))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for EnumAccess<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result {
        match self.content {
            Some(content) if !content.to_value().is_blank() => Err(content.expected("no data")),
            _ => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.content()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.content()?.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.content()?.deserialize_struct("", fields, visitor)
    }
}
