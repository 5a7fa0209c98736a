//! The files under an asset root, less those that the app ignores.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use caique_core::{Error, Location, Reporter, Result, Source, Value, limits};

use super::ignore::Ignored;
use super::listings::Listings;
use super::{Entry, Storage};
use crate::lock;

pub(crate) struct Root {
    pub(super) storage: Box<dyn Storage>,
    pub(super) listings: Listings,
    ignored: RwLock<Ignored>,
    /// The app file as it was parsed for its `ignore`, until it is loaded.
    followed: Mutex<Value>,
    pub reporter: Reporter,
}

impl Root {
    pub(crate) fn new(storage: Box<dyn Storage>, reporter: Reporter) -> Self {
        Self {
            storage,
            listings: Listings::default(),
            ignored: RwLock::default(),
            followed: Mutex::default(),
            reporter,
        }
    }

    /// Takes in the `ignore` of this app file. It is read ahead of the rest, whose handles it bears on. While the file
    /// is broken, the list stays as it was.
    pub(crate) fn follow_app(&self, app: &str) {
        let app = self.real_path(app).unwrap_or_else(|| app.to_owned());
        let file = self.read_json(&app, None);
        *lock(&self.followed) = file.clone().unwrap_or_default();
        let ignored = &mut *self.ignored.write().unwrap_or_else(PoisonError::into_inner);
        match file {
            Ok(file) => {
                *ignored = Ignored::new(&app, &file.field("ignore").unwrap_or_default(), &self.reporter)
            }
            Err(_) => ignored.app = app,
        }
    }

    /// The app file, parsed, if that is what `source` is. It may hold whole scenes.
    pub(crate) fn take_followed(&self, source: &Source) -> Option<Value> {
        let followed = &mut *lock(&self.followed);
        followed.source().filter(|app| app.path() == source.path())?;
        Some(std::mem::take(followed))
            .filter(|app| app.source().is_some_and(|app| app.text() == source.text()))
    }

    /// The file that was [followed](Self::follow_app), if any was.
    pub(crate) fn app(&self) -> Option<String> {
        Some(self.ignored().app.clone()).filter(|app| !app.is_empty())
    }

    pub(super) fn ignored(&self) -> RwLockReadGuard<'_, Ignored> {
        self.ignored.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        self.ignored().rule_for(path, is_folder).is_some()
    }

    /// The file or folder on disk, with every link followed.
    pub(crate) fn real_place(&self, path: &str) -> Option<PathBuf> {
        self.storage.on_disk(path)?.canonicalize().ok()
    }

    /// The path of a file on disk, if it is under the root.
    pub(crate) fn path_of(&self, file: &Path) -> Option<String> {
        let file = file.canonicalize().ok()?;
        let parts: Option<Vec<_>> =
            file.strip_prefix(self.real_place("")?).ok()?.iter().map(|part| part.to_str()).collect();
        Some(parts?.join("/"))
    }

    pub(crate) fn name(&self, path: &str) -> String {
        self.storage.name(path)
    }

    pub(crate) fn read_path(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        self.storage.read(path, limit).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => limits::file_too_large(&self.name(path), limit),
            _ => self.cannot_read(path, error),
        })
    }

    /// Reports each file of a pack that is damaged, except those for which `is_loaded` holds.
    pub(crate) fn verify(&self, is_loaded: &dyn Fn(&str) -> bool) {
        for (name, cause) in self.storage.verify(is_loaded) {
            self.reporter.report(Error::new(format!("cannot read {name}: {cause}")));
        }
    }

    /// What is in a folder now. One that cannot be read is an error.
    pub(super) fn list_afresh(&self, folder: &str) -> Result<Vec<Entry>> {
        self.storage.list(folder).map_err(|error| self.cannot_read(folder, error))
    }

    fn cannot_read(&self, path: &str, cause: io::Error) -> Error {
        Error::new(format!("cannot read {}: {cause}", self.name(path)))
    }

    /// Parses a JSON file that `referrer` led to.
    pub(crate) fn read_json(&self, path: &str, referrer: Option<Location>) -> Result<Value> {
        Value::parse(self.read_source(path, referrer)?)
    }

    /// The text of such a file.
    pub(crate) fn read_source(&self, path: &str, referrer: Option<Location>) -> Result<Source> {
        let bytes = self.read_path(path, limits::JSON_BYTES).map_err(|error| error.at(referrer.clone()))?;
        Ok(Source::new(self.name(path), bytes).with_path(path).with_referrer(referrer))
    }
}
