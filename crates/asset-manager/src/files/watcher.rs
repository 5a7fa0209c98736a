//! Hearing from the system that files have changed, and waiting until they are whole.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use caique_core::{Error, Result};
use foldhash::HashMap;
use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::join;
use crate::lock;

/// Linux says when a writer closes a file. Elsewhere, a pause in the writing has to do.
const HEARS_CLOSES: bool = cfg!(any(target_os = "linux", target_os = "android"));
/// How long to wait for more after a save looks complete, and after a write to a file that is still open.
const AFTER_A_SAVE: Duration = Duration::from_millis(if HEARS_CLOSES { 3 } else { 40 });
const AFTER_A_WRITE: Duration = if HEARS_CLOSES { Duration::from_secs(2) } else { AFTER_A_SAVE };

/// The path from the asset root of each folder that is watched.
type Folders = Arc<Mutex<HashMap<PathBuf, String>>>;

/// Watches single folders, so that a build folder under the root costs nothing.
pub(super) struct Watcher {
    system: Mutex<RecommendedWatcher>,
    folders: Folders,
}

/// The other end of a [`Watcher`].
pub(crate) struct Changes {
    events: Receiver<notify::Result<notify::Event>>,
    folders: Folders,
    /// By path: when to act, and whether the name has come or gone.
    pending: BTreeMap<String, (Instant, bool)>,
}

pub(crate) struct Change {
    /// A file, or a folder with all that is in it.
    pub place: String,
    /// Whether it was made, removed or renamed, and not only written to.
    pub has_moved: bool,
}

impl Watcher {
    pub(super) fn new() -> Result<(Self, Changes)> {
        let ((sender, events), folders) = (channel(), Folders::default());
        let system = Mutex::new(notify::recommended_watcher(sender).map_err(Error::new)?);
        Ok((Self { system, folders: folders.clone() }, Changes { events, folders, pending: BTreeMap::new() }))
    }

    /// The error is a warning.
    pub(super) fn add(&self, folder: &str, on_disk: PathBuf) -> Result {
        // Some systems name files by their real paths, whatever was asked for.
        let Ok(real) = on_disk.canonicalize() else { return Ok(()) };
        lock(&self.folders).insert(real.clone(), folder.to_owned());
        match lock(&self.system).watch(&real, RecursiveMode::NonRecursive) {
            Err(cause) if real.is_dir() => {
                Err(Error::warning(format!("edits in {} will not be seen: {cause}", real.display())))
            }
            _ => Ok(()),
        }
    }
}

impl Changes {
    /// Waits for changes that have settled, or until `latest`. `None` once the watcher has gone.
    pub(crate) fn wait(&mut self, latest: Option<Instant>) -> Option<Vec<Change>> {
        loop {
            let now = Instant::now();
            let next = self.pending.values().map(|(due, _)| *due).chain(latest).min();
            match self
                .events
                .recv_timeout(next.map_or(Duration::MAX, |next| next.saturating_duration_since(now)))
            {
                Ok(event) => event.into_iter().for_each(|event| self.note(&event)),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    let now = Instant::now();
                    let settled = self.pending.extract_if(.., |_, (due, _)| *due <= now);
                    return Some(
                        settled.map(|(place, (_, has_moved))| Change { place, has_moved }).collect(),
                    );
                }
            }
        }
    }

    fn note(&mut self, event: &notify::Event) {
        let (patience, has_moved) = match event.kind {
            // The system has lost events, so anything may have changed.
            _ if event.need_rescan() => {
                self.pending.insert(String::new(), (Instant::now() + AFTER_A_SAVE, true));
                return;
            }
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => (AFTER_A_SAVE, false),
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)) => return,
            EventKind::Create(CreateKind::File) => (AFTER_A_WRITE, true),
            EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Any) => (AFTER_A_WRITE, false),
            _ => (AFTER_A_SAVE, true),
        };
        let folders = lock(&self.folders);
        for path in event
            .paths
            .iter()
            .filter_map(|path| Some(join(folders.get(path.parent()?)?, path.file_name()?.to_str()?)))
        {
            let pending = self.pending.entry(path).or_insert((Instant::now(), false));
            *pending = (Instant::now() + patience, pending.1 || has_moved);
        }
    }
}
