//! Hearing from the system that files have changed, and waiting until they are whole.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use caique_core::{Error, Result};
use foldhash::HashMap;

use super::join;
use crate::lock;

/// Linux says when a writer closes a file. Elsewhere, a pause in the writing has to do.
const HEARS_CLOSES: bool = cfg!(any(target_os = "linux", target_os = "android"));
/// How long to wait for more after a save looks complete, and after a write to a file that is still open.
const AFTER_A_SAVE: Duration = Duration::from_millis(if HEARS_CLOSES { 3 } else { 40 });
const AFTER_A_WRITE: Duration = if HEARS_CLOSES { Duration::from_secs(2) } else { AFTER_A_SAVE };
/// A file that is gone, empty or broken for no longer than this was only in the middle of being saved.
pub(crate) const PATIENCE: Duration = Duration::from_millis(250);

/// The paths from the asset root of each folder that is watched. Links may give it several.
type Folders = Arc<Mutex<HashMap<PathBuf, BTreeSet<String>>>>;

/// Watches single folders, so that a build folder under the root costs nothing.
pub(super) struct Watcher {
    system: Mutex<system::System>,
    folders: Folders,
}

/// The other end of a [`Watcher`].
pub(crate) struct Changes {
    events: system::Events,
    folders: Folders,
    root: PathBuf,
    pending: BTreeMap<String, Pending>,
}

/// What the system says of a path.
#[derive(Clone, Copy)]
enum Heard {
    FileMade,
    Written,
    /// After being written.
    Closed,
    /// Or removed, or made as a folder.
    Moved,
    /// The system has lost events, so anything may have changed.
    Lost,
}

struct Pending {
    due: Instant,
    has_moved: bool,
    /// Whether it has been found gone or empty, and given time to come back.
    is_awaited: bool,
}

pub(crate) struct Change {
    /// A file, or a folder with all that is in it.
    pub place: String,
    /// Whether it was made, removed or renamed, and not only written to.
    pub has_moved: bool,
}

impl Watcher {
    /// `root` is the real path of the asset root.
    pub(super) fn new(root: PathBuf) -> Result<(Self, Changes)> {
        let ((mut system, events), folders) = (system::open()?, Folders::default());
        // Only to hear of the root itself being replaced, so it matters little if that is not allowed.
        root.parent().into_iter().for_each(|above| _ = system.watch(above));
        let changes = Changes { events, folders: folders.clone(), root, pending: BTreeMap::new() };
        Ok((Self { system: Mutex::new(system), folders }, changes))
    }

    /// The error is a warning.
    pub(super) fn add(&self, folder: &str, on_disk: PathBuf) -> Result {
        // Some systems name files by their real paths, whatever was asked for.
        let Ok(real) = on_disk.canonicalize() else { return Ok(()) };
        lock(&self.folders).entry(real.clone()).or_default().insert(folder.to_owned());
        match lock(&self.system).watch(&real) {
            Err(cause) if real.is_dir() => Err(Error::warning(format!(
                "edits in {} will not be seen: {}",
                real.display(),
                cause.message()
            ))),
            _ => Ok(()),
        }
    }
}

impl Changes {
    /// Waits for changes that have settled, or until `latest`. `None` once the watcher has gone.
    pub(crate) fn wait(&mut self, latest: Option<Instant>) -> Option<Vec<Change>> {
        loop {
            let next = self.pending.values().map(|pending| pending.due).chain(latest).min();
            let heard = self.events.wait(next.map(|next| next.saturating_duration_since(Instant::now())))?;
            if heard.is_empty() && next.is_some_and(|next| next <= Instant::now()) {
                return Some(self.take_settled());
            }
            heard.iter().for_each(|(path, what)| self.note(path, *what));
        }
    }

    fn take_settled(&mut self) -> Vec<Change> {
        let now = Instant::now();
        for (place, pending) in self.pending.iter_mut().filter(|(_, pending)| pending.due <= now) {
            let is_there = self.root.join(place).metadata().is_ok_and(|file| file.is_dir() || file.len() > 0);
            if !is_there && !std::mem::replace(&mut pending.is_awaited, true) {
                pending.due = now + PATIENCE;
            }
        }
        let settled = self.pending.extract_if(.., |_, pending| pending.due <= now);
        settled.map(|(place, Pending { has_moved, .. })| Change { place, has_moved }).collect()
    }

    fn put_off(&mut self, place: String, patience: Duration, has_moved: bool) {
        let has_moved = has_moved || self.pending.get(&place).is_some_and(|pending| pending.has_moved);
        self.pending.insert(place, Pending { due: Instant::now() + patience, has_moved, is_awaited: false });
    }

    fn note(&mut self, path: &Path, what: Heard) {
        let (patience, has_moved) = match what {
            Heard::Lost => return self.put_off(String::new(), AFTER_A_SAVE, true),
            Heard::Closed => (AFTER_A_SAVE, false),
            Heard::FileMade => (AFTER_A_WRITE, true),
            Heard::Written => (AFTER_A_WRITE, false),
            Heard::Moved => (AFTER_A_SAVE, true),
        };
        let Some((above, name)) = path.parent().zip(path.file_name().and_then(|name| name.to_str())) else {
            return;
        };
        let folders = lock(&self.folders).get(above).cloned().unwrap_or_default();
        let root = (has_moved && path == self.root).then(String::new);
        for place in folders.iter().map(|folder| join(folder, name)).chain(root) {
            self.put_off(place, patience, has_moved);
        }
    }
}
