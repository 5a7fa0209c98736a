//! The rules that turn a path, as someone wrote it, into a file under the asset root.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use caique_core::{
    CompactSort, Error, Location, Reporter, Result, Source, Value, limits, nearest_name, normalize_path,
};
use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::ignore::Ignored;
use super::watcher::{Changes, Watcher};
use super::{Entry, Storage, is_hidden, join};
use crate::lock;

/// A folder's entries by their [folded](fold) names. Where two differ only in case, both are there.
type Listing = HashMap<String, Vec<Entry>>;

/// The [folded](fold) name of the file that marks a build cache.
const CACHE_TAG: &str = "cachedir.tag";

/// No more are listed ahead, since an app file may lie in a folder with all sorts of other things.
const FOLDERS_AHEAD: usize = 500;

pub(crate) struct Root {
    storage: Box<dyn Storage>,
    listings: Mutex<HashMap<String, Arc<Listing>>>,
    watcher: OnceLock<Watcher>,
    listed_ahead: Once,
    ignored: RwLock<Ignored>,
    pub reporter: Reporter,
}

/// A file that a path leads to.
pub(crate) struct Found {
    pub path: String,
    /// What is doubtful about the way that it was named.
    warning: Option<Error>,
}

/// macOS writes an accent as a character of its own, and a keyboard does not.
pub(super) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

pub(super) fn fold(name: &str) -> String {
    composed(name).to_lowercase()
}

/// The folder that a path is in.
pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Whether `path` is `place`, or is in that folder at any depth.
fn is_within(path: &str, place: &str) -> bool {
    place.is_empty() || path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Root {
    pub(crate) fn new(storage: Box<dyn Storage>, reporter: Reporter) -> Self {
        Self {
            storage,
            listings: Mutex::default(),
            watcher: OnceLock::new(),
            listed_ahead: Once::new(),
            ignored: RwLock::default(),
            reporter,
        }
    }

    /// Takes in the `ignore` of this app file. It is read ahead of the rest, whose handles it bears on. While the file
    /// is broken, the list stays as it was.
    pub(crate) fn follow_app(&self, app: &str) {
        let app = self.real_path(app).unwrap_or_else(|| app.to_owned());
        let file = self.read_json(&app, None).map(|file| file.field("ignore").unwrap_or_default());
        let ignored = &mut *self.ignored.write().unwrap_or_else(PoisonError::into_inner);
        match file {
            Ok(list) => *ignored = Ignored::new(&app, &list, &self.reporter),
            Err(_) => ignored.app = app,
        }
    }

    /// The file that was [followed](Self::follow_app), if any was.
    pub(crate) fn app(&self) -> Option<String> {
        Some(self.ignored().app.clone()).filter(|app| !app.is_empty())
    }

    fn ignored(&self) -> RwLockReadGuard<'_, Ignored> {
        self.ignored.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        self.ignored().rule_for(path, is_folder).is_some()
    }

    /// The file that the string `reference` names. Doubts are reported.
    pub(crate) fn resolve(&self, reference: &Value) -> Result<String> {
        let written = reference.as_str().ok_or_else(|| reference.expected("a path"))?;
        let file = reference.source().map_or("", |source| source.path());
        let found = self.find(written, folder_of(file)).map_err(|error| error.at(reference.location()))?;
        found.warning.into_iter().for_each(|warning| self.reporter.report(warning.at(reference.location())));
        Ok(found.path)
    }

    /// The file that `written` names in a file of `folder`: beside that file first, then from the root.
    pub(crate) fn find(&self, written: &str, folder: &str) -> Result<Found> {
        let (path, folder) = written.strip_prefix("res://").map_or((written, folder), |path| (path, ""));
        let is_absolute = matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..]);
        let mut candidates: Vec<_> =
            [folder, ""].iter().filter_map(|base| normalize_path(base, path)).collect();
        candidates.dedup();
        if is_absolute || candidates.is_empty() {
            return Err(Error::new(format!("`{written}` is outside the asset root"))
                .with_note(format!("the asset root is {}", self.name("")))
                .with_help("move the file under the root, and name it by a relative path"));
        }
        let mut real: Vec<_> =
            candidates.iter().filter_map(|wanted| Some((wanted, self.real_path(wanted)?))).collect();
        // An exact match anywhere is better than one in the wrong case.
        real.compact_sort_by_key(|(wanted, real)| composed(wanted) != composed(real));
        let warning = match &real[..] {
            [] => return Err(self.not_found(written, &candidates)),
            [(wanted, real), ..] if composed(wanted) != composed(real) => Some(
                Error::warning(format!("`{written}` differs in letter case from the real path, `{real}`"))
                    .with_help("spell it as the file does"),
            ),
            [(_, beside), (wanted, from_root)] if *wanted == from_root => Some(
                Error::warning(format!(
                    "`{written}` is both `{beside}` and `{from_root}`; the first is used"
                ))
                .with_help(format!("write `res://{beside}` or `res://{from_root}`")),
            ),
            _ => None,
        };
        Ok(Found { path: real.swap_remove(0).1, warning })
    }

    /// Whether [`find`](Self::find) would find a file.
    pub(crate) fn has(&self, written: &str, folder: &str) -> bool {
        let (path, folder) = written.strip_prefix("res://").map_or((written, folder), |path| (path, ""));
        [folder, ""]
            .iter()
            .any(|base| normalize_path(base, path).and_then(|path| self.real_path(&path)).is_some())
    }

    fn not_found(&self, written: &str, candidates: &[String]) -> Error {
        if let Some(refusal) = candidates.iter().find_map(|path| self.ignored().refusal(path)) {
            return refusal;
        }
        let tried: Vec<_> =
            candidates.iter().map(|path| self.name(path).escape_debug().to_string()).collect();
        let shown = written.replace(char::is_control, "\u{fffd}");
        let error = Error::new(format!("cannot find `{shown}`"))
            .with_note(format!("looked for {}", tried.join(" and ")));
        if shown != written {
            return error
                .with_help("in JSON, `\\` starts an escape such as `\\n`; write `/` between folders");
        }
        let near = candidates.iter().find_map(|path| {
            let folder = folder_of(path);
            let listing = self.listing(folder);
            let names =
                listing.values().flatten().filter(|entry| !entry.is_folder).map(|entry| entry.name.as_str());
            // Looking through a huge folder for each of many missing files would take for ever.
            nearest_name(path[folder.len()..].trim_start_matches('/'), names.take(1000))
                .map(|name| join(folder, name))
        });
        near.into_iter().fold(error, |error, near| error.with_help(format!("did you mean `{near}`?")))
    }

    /// The file's path as it is really spelled. One that is ignored is not there, as it will not be in a pack.
    fn real_path(&self, wanted: &str) -> Option<String> {
        if self.is_ignored(wanted, false) {
            return None;
        }
        let mut parts = wanted.split('/').peekable();
        let mut real = String::new();
        while let Some(part) = parts.next() {
            let listing = self.listing(&real);
            let alike = listing.get(&fold(part))?.iter().filter(|e| e.is_folder == parts.peek().is_some());
            real = join(&real, &alike.min_by_key(|entry| (entry.name != part, &entry.name))?.name);
        }
        Some(real)
    }

    fn listing(&self, folder: &str) -> Arc<Listing> {
        // Held throughout, or a listing from before a change could be stored after the change was dealt with.
        let mut listings = lock(&self.listings);
        if let Some(listing) = listings.get(folder) {
            return listing.clone();
        }
        if let Some((watcher, on_disk)) = self.watcher.get().zip(self.storage.on_disk(folder)) {
            watcher.add(folder, on_disk).err().into_iter().for_each(|warning| self.reporter.report(warning));
        }
        let mut listing = Listing::default();
        for entry in self.storage.list(folder).unwrap_or_default() {
            listing.entry(fold(&entry.name)).or_default().push(entry);
        }
        listings.entry(folder.to_owned()).or_insert(Arc::new(listing)).clone()
    }

    /// Lists the folders on disk, the shallowest first, so that no frame has to. Those that [`all_files`](Self::all_files)
    /// passes over are left until they are named.
    pub(crate) fn list_ahead(&self) {
        self.listed_ahead.call_once(|| {
            let mut folders = Vec::from_iter(self.storage.on_disk("").map(|_| String::new()));
            let mut next = 0;
            while let Some(folder) = folders.get(next).filter(|_| next < FOLDERS_AHEAD).cloned() {
                next += 1;
                // First with no lock held. And a folder that cannot be read is no concern of the game's yet.
                let Ok(mut entries) = self.storage.list(&folder) else { continue };
                if folder.is_empty() || entries.iter().all(|entry| fold(&entry.name) != CACHE_TAG) {
                    self.listing(&folder);
                    entries.retain(|entry| {
                        entry.is_folder
                            && !is_hidden(entry)
                            && !self.is_ignored(&join(&folder, &entry.name), true)
                    });
                    entries.compact_sort_by(|a, b| a.name.cmp(&b.name));
                    folders.extend(entries.iter().map(|entry| join(&folder, &entry.name)));
                }
            }
        });
    }

    /// Starts to watch each folder that is looked into. `None` if the files cannot change, or are watched already.
    pub(crate) fn watch(&self) -> Result<Option<Changes>> {
        let Some(root) = self.real_place("").filter(|_| !self.is_watched()) else { return Ok(None) };
        let (watcher, changes) = Watcher::new(root)?;
        _ = self.watcher.set(watcher);
        let listed: Vec<_> = lock(&self.listings).drain().map(|(folder, _)| folder).collect();
        listed.iter().for_each(|folder| _ = self.listing(folder));
        Ok(Some(changes))
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.watcher.get().is_some()
    }

    /// Looks again at a place where a file or a folder has come or gone.
    pub(crate) fn relist(&self, place: &str) {
        let is_stale = |folder: &String, _: &mut _| folder == folder_of(place) || is_within(folder, place);
        let stale: Vec<_> = lock(&self.listings).extract_if(is_stale).map(|(folder, _)| folder).collect();
        // At once, since a folder that was made anew is not watched until it is listed.
        stale.iter().for_each(|folder| _ = self.listing(folder));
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

    /// Every file, sorted. What is hidden or ignored, and build caches, are passed over.
    pub(crate) fn all_files(&self) -> Vec<String> {
        let (mut files, mut seen) = (Vec::new(), HashSet::default());
        let mut folders = std::collections::BTreeSet::new();
        folders.insert(String::new());
        while let Some(folder) = folders.pop_first() {
            let listing = self.listing(&folder);
            let is_cache = !folder.is_empty() && listing.contains_key(CACHE_TAG);
            // Links may lead in circles.
            if is_cache || self.real_place(&folder).is_some_and(|place| !seen.insert(place)) {
                continue;
            }
            for entry in listing.values().flatten() {
                match entry.is_folder {
                    _ if is_hidden(entry)
                        || self.is_ignored(&join(&folder, &entry.name), entry.is_folder) => {}
                    true => _ = folders.insert(join(&folder, &entry.name)),
                    false => files.push(join(&folder, &entry.name)),
                }
            }
        }
        files.compact_sort();
        files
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
