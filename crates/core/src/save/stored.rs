//! The app's stored values: a small map that outlives runs, and the game's updates.

use std::collections::BTreeMap;
use std::path::Path;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{DataFolder, read_json, to_text, write_atomically};
use crate::asset::FORMAT_VERSION;
use crate::{CompactCollect, Error, NamedValues, Reporter, Result, Value, ValueKind};

/// A script may store in every frame. The disk is spared all but the latest of each such span.
const BETWEEN_WRITES: Duration = Duration::from_millis(500);

type Values = BTreeMap<String, Value>;

pub(crate) struct Stored {
    folder: DataFolder,
    reporter: Reporter,
    /// Read on first use.
    values: Option<Values>,
    is_changed: bool,
    /// Whether the file that is there could not be read. It is moved aside, never overwritten.
    is_unreadable: bool,
    writing: Option<(Instant, JoinHandle<()>)>,
}

fn file_text(values: &Values) -> Result<String> {
    let values = Value::object(values.iter().map(|(key, value)| (key.as_str(), value.clone())));
    let file = Value::object([("version", FORMAT_VERSION.into()), ("values", values)]);
    to_text(&file, None, &|_| Err(Error::new("an entity means nothing in another run")))
}

fn read(path: &Path) -> Result<Values> {
    let file = read_json(path)?;
    let values = file.field("values").filter(|values| values.kind() == ValueKind::Object);
    let values = values.ok_or_else(|| file.expected("an object with the object `values`"))?;
    Ok(values
        .entries()
        .map(|(key, value)| (key.as_str().unwrap_or_default().to_owned(), value))
        .compact_collect())
}

impl Stored {
    pub(crate) fn new(folder: DataFolder, reporter: Reporter) -> Self {
        Self { folder, reporter, values: None, is_changed: false, is_unreadable: false, writing: None }
    }

    fn values(&mut self) -> &mut Values {
        self.values.get_or_insert_with(|| {
            let Some(path) = self.folder.stored_path().ok().filter(|path| path.exists()) else {
                return Values::new();
            };
            read(&path).unwrap_or_else(|error| {
                self.is_unreadable = true;
                self.reporter
                    .report(error.with_note("the game starts without its stored values; this file is kept"));
                Values::new()
            })
        })
    }

    /// Every value, as an object.
    pub(crate) fn all(&mut self) -> Value {
        Value::object(self.values().iter().map(|(key, value)| (key.as_str(), value.clone())))
    }

    /// Takes the values that a replay has, over any from the file.
    pub(crate) fn start_with(&mut self, values: &NamedValues) {
        self.values().extend(values.iter().map(|(key, _, value)| (key.to_owned(), value.clone())));
    }

    pub(crate) fn value(&mut self, key: &str) -> Option<Value> {
        self.values().get(key).cloned()
    }

    pub(crate) fn set(&mut self, key: &str, value: &Value) -> Result {
        if self.values().get(key).unwrap_or(&Value::NULL) == value {
            return Ok(());
        }
        // Through the text, so that this run sees exactly what the next one will.
        let text = file_text(&Values::from([(key.to_owned(), value.clone())]));
        let file = text
            .and_then(|text| Value::from_json(&text))
            .map_err(|error| error.with_context(format_args!("cannot store `{key}`")))?;
        match file.field("values").and_then(|values| values.parts().next()).filter(|value| !value.is_null()) {
            Some(value) => self.values().insert(key.to_owned(), value),
            None => self.values().remove(key),
        };
        self.is_changed = true;
        Ok(())
    }

    /// Starts to write what has changed, if that is due.
    pub(crate) fn maintain(&mut self) {
        self.writing.take_if(|(began, thread)| thread.is_finished() && began.elapsed() >= BETWEEN_WRITES);
        if self.writing.is_none()
            && let Some(write) = self.take_write()
        {
            let thread = std::thread::Builder::new().name("caique-stored".into()).spawn(write);
            // Without a thread it is tried again, and at the latest done when the app ends.
            self.is_changed |= thread.is_err();
            self.writing = thread.ok().map(|thread| (Instant::now(), thread));
        }
    }

    fn take_write(&mut self) -> Option<impl FnOnce() + Send + use<>> {
        let values = self
            .values
            .as_ref()
            .filter(|_| std::mem::take(&mut self.is_changed) && !self.folder.is_in_memory())?
            .clone();
        let (path, reporter, is_unreadable) =
            (self.folder.stored_path(), self.reporter.clone(), self.is_unreadable);
        Some(move || {
            reporter.ok(path.and_then(|path| {
                if is_unreadable && path.exists() && read(&path).is_err() {
                    let aside = (1..)
                        .map(|number| path.with_extension(format!("unreadable-{number}.json")))
                        .find(|name| !name.exists());
                    aside.into_iter().try_for_each(|aside| std::fs::rename(&path, aside))?;
                }
                let text = file_text(&values)
                    .map_err(|error| error.with_context("the stored values are not written"));
                write_atomically(&path, &text?)
            }));
        })
    }

    /// Writes what has changed, and waits for the disk.
    pub(crate) fn flush(&mut self) {
        self.writing.take().into_iter().for_each(|(_, thread)| _ = thread.join());
        self.take_write().into_iter().for_each(|write| write());
    }
}
