//! Hearing of changes through the `notify` crate.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use caique_core::{Error, Result};
use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Heard;

pub(super) struct System(RecommendedWatcher);

pub(super) struct Events(Receiver<notify::Result<notify::Event>>);

pub(super) fn open() -> Result<(System, Events)> {
    let (sender, events) = channel();
    Ok((System(notify::recommended_watcher(sender).map_err(Error::new)?), Events(events)))
}

impl System {
    pub(super) fn watch(&mut self, folder: &Path) -> Result {
        self.0.watch(folder, RecursiveMode::NonRecursive).map_err(Error::new)
    }
}

impl Events {
    /// What happens first within `patience`, if anything. `None` once the [`System`] has gone.
    pub(super) fn wait(&mut self, patience: Option<Duration>) -> Option<Vec<(PathBuf, Heard)>> {
        let first = match self.0.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Disconnected) => return None,
            first => first.ok(),
        };
        let mut heard = Vec::new();
        for event in first.into_iter().chain(self.0.try_iter()).flatten() {
            let what = match event.kind {
                _ if event.need_rescan() => {
                    heard.push((PathBuf::new(), Heard::Lost));
                    continue;
                }
                EventKind::Access(AccessKind::Close(AccessMode::Write)) => Heard::Closed,
                EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)) => continue,
                EventKind::Create(CreateKind::File) => Heard::FileMade,
                EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Any) => Heard::Written,
                _ => Heard::Moved,
            };
            heard.extend(event.paths.into_iter().map(|path| (path, what)));
        }
        Some(heard)
    }
}
