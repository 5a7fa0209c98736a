//! The context that decoding needs, and the one thread-local that carries it through serde.
//!
//! `Deserialize` has no room for arguments, so handles, entity references and angles find the asset manager,
//! the ids in scope and the reporter here. Nothing stays set between calls.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::Value;
use super::cursor::Cursor;
use super::reader::Reader;
use crate::{Assets, Conventions, Entity, Error, Reporter, Result};

/// The name of the newtype by which a [`Value`] is recognised by our own serializer and deserializer.
pub(super) const WHOLE_VALUE: &str = "$caique::Value";

/// How often one decoding may start again. Each time leaves out one more key.
const MOST_RETRIES: usize = 64;

type EntityLookup = dyn Fn(&str) -> Option<Entity> + Send + Sync;

/// Reads [`Value`]s as Rust types, in context: it resolves handles and entity references, follows the app's
/// [`Conventions`], and reports unknown keys.
///
/// Cloning is cheap. The default has no assets, and reports to standard error.
///
/// ```
/// use caique_core::{Decoder, Value};
///
/// #[derive(serde::Deserialize)]
/// struct Lamp {
///     range: f32,
///     lit: bool,
/// }
///
/// let default = Value::from_json(r#"{ "range": 5, "lit": true }"#)?;
/// let lamp: Lamp = Decoder::default().decode_over(&Value::from_json(r#"{ "Range": 9 }"#)?, &default)?;
/// assert_eq!((lamp.range, lamp.lit), (9.0, true));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Decoder(Arc<Scope>);

opaque_debug!(Decoder);

#[derive(Default)]
struct Scope {
    assets: Assets,
    entities: Option<Box<EntityLookup>>,
}

impl Decoder {
    /// A decoder that takes handles, conventions and its reporter from `assets`.
    pub fn new(assets: Assets) -> Self {
        Self(Arc::new(Scope { assets, entities: None }))
    }

    /// A decoder that reads `{ "entity": "id" }` through `lookup` first, and as this one does otherwise.
    #[must_use]
    pub fn with_entities(&self, lookup: impl Fn(&str) -> Option<Entity> + Send + Sync + 'static) -> Self {
        let outer = self.clone();
        let entities = Box::new(move |id: &str| lookup(id).or_else(|| outer.entity(id)));
        Self(Arc::new(Scope { assets: self.0.assets.clone(), entities: Some(entities) }))
    }

    /// The assets that handles resolve to.
    pub fn assets(&self) -> &Assets {
        &self.0.assets
    }

    /// Where warnings go.
    pub fn reporter(&self) -> &Reporter {
        self.0.assets.reporter()
    }

    /// Reads `value` as a `T`.
    pub fn decode<T: DeserializeOwned>(&self, value: &Value) -> Result<T> {
        read(Some(self), value, None)
    }

    /// Reads `value` as a `T`, taking whatever it leaves out from `default`.
    ///
    /// Structs merge key by key, at any depth. Lists, maps and enums are replaced whole.
    pub fn decode_over<T: DeserializeOwned>(&self, value: &Value, default: &Value) -> Result<T> {
        read(Some(self), value, Some(default))
    }

    /// Runs `read` with a decoder like this one. A handle that it reads and that leads nowhere is then an error.
    pub(crate) fn try_out(&self, read: impl FnOnce(&Self) -> Result) -> Result {
        let (assets, outer) = (self.0.assets.waiting(true).keeping(), self.clone());
        read(&Self::new(assets.clone()).with_entities(move |id| outer.entity(id)))?;
        assets.kept().iter().find_map(|handle| assets.manager().failure(handle.id())).map_or(Ok(()), Err)
    }

    /// The entity that `{ "entity": id }` refers to.
    pub fn entity(&self, id: &str) -> Option<Entity> {
        self.0.entities.as_ref()?(id)
    }

    fn enter(&self) -> impl Drop {
        struct Restore(Option<Decoder>);
        impl Drop for Restore {
            fn drop(&mut self) {
                AMBIENT.with(|ambient| ambient.decoder.replace(self.0.take()));
            }
        }
        Restore(AMBIENT.with(|ambient| ambient.decoder.replace(Some(self.clone()))))
    }
}

struct Ambient {
    decoder: RefCell<Option<Decoder>>,
    /// A value on its way across serde's interface, which has no way to carry it.
    handed: Cell<Option<Value>>,
    /// Likewise an error, of which serde would carry only the message.
    raised: Cell<Option<Error>>,
    /// Set when the struct key that was read last should have been left out.
    misplaced: Cell<bool>,
    /// The keys that the decoding in progress leaves out.
    skipped: RefCell<Vec<(usize, u32)>>,
    /// The error for which a check has last left a key out.
    found: RefCell<Option<Error>>,
}

thread_local! {
    static AMBIENT: Ambient = const {
        Ambient {
            decoder: RefCell::new(None),
            handed: Cell::new(None),
            raised: Cell::new(None),
            misplaced: Cell::new(false),
            skipped: RefCell::new(Vec::new()),
            found: RefCell::new(None),
        }
    };
}

/// Decodes, with `decoder` running if one is given.
#[inline(never)]
pub(super) fn read<T: DeserializeOwned>(
    decoder: Option<&Decoder>,
    value: &Value,
    default: Option<&Value>,
) -> Result<T> {
    let mut data = None;
    retry(decoder, value, default, &mut |reader| {
        // Nothing is there to drop, since the first success is the last try.
        std::mem::forget(data.replace(T::deserialize(reader)?));
        Ok(())
    })?;
    Ok(data.expect("the last try succeeded"))
}

/// Tries to decode, starting again without any key that turns out to mean "the default".
///
/// Serde names a struct's keys but not their types or aliases. That `"position": {}` stands where a list
/// belongs, or that a default repeats a key given by its alias, shows only once the key has been handed over.
#[inline(never)]
fn retry(
    decoder: Option<&Decoder>,
    value: &Value,
    default: Option<&Value>,
    decode: &mut dyn FnMut(Reader<'_>) -> Result,
) -> Result {
    let _scope = decoder.map(Decoder::enter);
    let outer = skipped_count();
    let result = loop {
        let before = skipped_count();
        // An earlier decoding may have failed outside any struct, with nobody to take the mark.
        mark_misplaced(false);
        let result = decode(Reader::root(value, default));
        if result.is_ok() || skipped_count() == before || before - outer == MOST_RETRIES {
            break result;
        }
    };
    if skipped_count() > outer {
        AMBIENT.with(|ambient| {
            ambient.skipped.borrow_mut().truncate(outer);
            ambient.found.borrow_mut().take_if(|_| outer == 0);
        });
    }
    result.map_err(|error| error.at(value.location()))
}

pub(super) fn mark_misplaced(misplaced: bool) -> bool {
    AMBIENT.with(|ambient| ambient.misplaced.replace(misplaced))
}

pub(super) fn skip(key: Cursor<'_>) {
    AMBIENT.with(|ambient| ambient.skipped.borrow_mut().push(key.identity()));
}

#[inline]
pub(super) fn skipped_count() -> usize {
    AMBIENT.with(|ambient| ambient.skipped.borrow().len())
}

pub(super) fn is_skipped(key: Cursor<'_>) -> bool {
    AMBIENT.with(|ambient| ambient.skipped.borrow().contains(&key.identity()))
}

#[inline(never)]
pub(super) fn hand_over(value: Value) {
    AMBIENT.with(|ambient| ambient.handed.set(Some(value)));
}

#[inline(never)]
pub(super) fn take_handed() -> Option<Value> {
    AMBIENT.with(|ambient| ambient.handed.take())
}

/// What `Deserialize` implementations may ask of the [`Decoder`] that is running.
pub(crate) mod ambient {
    use super::{AMBIENT, Conventions, Decoder, Error};

    pub(crate) fn decoder() -> Option<Decoder> {
        AMBIENT.with(|ambient| ambient.decoder.borrow().clone())
    }

    pub(crate) fn conventions() -> Conventions {
        AMBIENT
            .with(|ambient| ambient.decoder.borrow().as_ref().map(|d| d.assets().conventions()))
            .unwrap_or_default()
    }

    /// Reports an error if this is a check, which goes on past it.
    pub(crate) fn found_in_check(error: &Error) -> bool {
        let Some(decoder) = decoder().filter(|decoder| decoder.assets().manager().settings().is_checking)
        else {
            return false;
        };
        decoder.reporter().report(error.clone());
        AMBIENT.with(|ambient| ambient.found.replace(Some(error.clone())));
        true
    }

    /// The error for which a check has left a key out of the decoding in progress.
    pub(crate) fn last_found() -> Option<Error> {
        AMBIENT.with(|ambient| ambient.found.borrow().clone())
    }

    pub(crate) fn warn(warning: Error) {
        if let Some(decoder) = decoder() {
            decoder.reporter().report(warning.with_severity(crate::Severity::Warning));
        }
    }
}

/// Implements `Deserialize` by looking at the whole [`Value`], and keeps the place and advice of an error.
#[inline]
pub(crate) fn interpret<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    meaning: impl FnOnce(&Value) -> Result<T>,
) -> Result<T, D::Error> {
    let value = Value::deserialize(deserializer)?;
    meaning(&value).map_err(|error| value.cursor().place(error).into_serde())
}

impl Error {
    /// This error as a deserializer's, for use in a `Deserialize` implementation. When a [`Value`] is being
    /// read, its place and advice come through whole; any other format gets the message.
    pub fn into_serde<E: serde::de::Error>(self) -> E {
        let error = E::custom(self.raise());
        take_raised();
        error
    }

    /// Leaves this error for `custom` to find. Returns its message.
    #[cold]
    #[inline(never)]
    fn raise(self) -> String {
        let message = self.message().to_owned();
        AMBIENT.with(|ambient| ambient.raised.set(Some(self)));
        message
    }
}

#[inline(never)]
fn take_raised() -> Option<Error> {
    AMBIENT.with(|ambient| ambient.raised.take())
}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        take_raised().unwrap_or_else(|| Self::new(message))
    }

    #[cold]
    fn missing_field(field: &'static str) -> Self {
        Self::new(format!("the key `{field}` is missing"))
    }

    #[cold]
    fn duplicate_field(field: &'static str) -> Self {
        mark_misplaced(true);
        Self::new(format!("`{field}` is given twice, under different names"))
    }
}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}
