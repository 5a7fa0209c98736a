//! Hearing of changes through inotify itself, which is a tenth of the code that `notify` is and needs no thread.

use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use caique_core::{Error, Result};
use foldhash::HashMap;
use inotify::{EventMask, Inotify, WatchDescriptor, WatchMask, Watches};
use mio::unix::SourceFd;
use mio::{Interest, Poll, Token, Waker};

use super::Heard;
use crate::lock;

struct Shared {
    /// The folder of each watch.
    folders: Mutex<HashMap<WatchDescriptor, PathBuf>>,
    is_over: AtomicBool,
    waker: Waker,
}

pub(super) struct System(Watches, Arc<Shared>);

pub(super) struct Events {
    inotify: Inotify,
    poll: Poll,
    shared: Arc<Shared>,
}

pub(super) fn open() -> Result<(System, Events)> {
    let (inotify, poll) = (Inotify::init()?, Poll::new()?);
    poll.registry().register(&mut SourceFd(&inotify.as_raw_fd()), Token(0), Interest::READABLE)?;
    let waker = Waker::new(poll.registry(), Token(1))?;
    let shared = Arc::new(Shared { folders: Mutex::default(), is_over: false.into(), waker });
    Ok((System(inotify.watches(), shared.clone()), Events { inotify, poll, shared }))
}

impl System {
    pub(super) fn watch(&mut self, folder: &Path) -> Result {
        let writes = WatchMask::CREATE | WatchMask::MODIFY | WatchMask::CLOSE_WRITE;
        let moves = WatchMask::MOVE | WatchMask::DELETE | WatchMask::MOVE_SELF | WatchMask::DELETE_SELF;
        // Held first, so that the watch's first event finds its folder.
        let mut folders = lock(&self.1.folders);
        let watch = self.0.add(folder, writes | moves).map_err(|cause| match cause.kind() {
            ErrorKind::StorageFull => Error::new("the system's limit on watched folders is reached"),
            _ => cause.into(),
        })?;
        // A folder that had this name has been moved away, and its watch has gone with it.
        for (old, _) in folders.extract_if(|known, name| name == folder && *known != watch) {
            _ = self.0.remove(old);
        }
        folders.insert(watch, folder.to_owned());
        Ok(())
    }
}

impl Drop for System {
    fn drop(&mut self) {
        self.1.is_over.store(true, Ordering::Release);
        _ = self.1.waker.wake();
    }
}

impl Events {
    /// What happens first within `patience`, if anything. `None` once the [`System`] has gone.
    pub(super) fn wait(&mut self, patience: Option<Duration>) -> Option<Vec<(PathBuf, Heard)>> {
        let mut heard = Vec::new();
        let waited = self.poll.poll(&mut mio::Events::with_capacity(2), patience);
        if waited.is_err_and(|cause| cause.kind() != ErrorKind::Interrupted) {
            return None;
        }
        // The poll tells only of new events, so none may be left unread.
        while self.read(&mut heard).unwrap_or_else(|cause| cause.kind() == ErrorKind::Interrupted) {}
        (!self.shared.is_over.load(Ordering::Acquire)).then_some(heard)
    }

    fn read(&mut self, heard: &mut Vec<(PathBuf, Heard)>) -> io::Result<bool> {
        let mut buffer = [0; 4096];
        let mut events = self.inotify.read_events(&mut buffer)?.peekable();
        let (is_any, mut folders) = (events.peek().is_some(), lock(&self.shared.folders));
        for event in events {
            let (watch, has) = (&event.wd, |mask| event.mask.contains(mask));
            let what = match () {
                () if has(EventMask::IGNORED) => {
                    folders.remove(watch);
                    continue;
                }
                () if has(EventMask::Q_OVERFLOW) => {
                    heard.push((PathBuf::new(), Heard::Lost));
                    continue;
                }
                () if has(EventMask::CLOSE_WRITE) => Heard::Closed,
                () if has(EventMask::MODIFY) => Heard::Written,
                () if has(EventMask::CREATE) && !has(EventMask::ISDIR) => Heard::FileMade,
                () => Heard::Moved,
            };
            if let Some(folder) = folders.get(watch) {
                heard.push((event.name.map_or_else(|| folder.clone(), |name| folder.join(name)), what));
            }
        }
        Ok(is_any)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_folder_that_was_moved_away_is_not_heard_under_the_name_of_its_successor() {
        let (root, (mut system, mut events)) = (tempfile::tempdir().unwrap(), open().unwrap());
        let (folder, away) = (root.path().join("scripts"), root.path().join("away"));
        fs::create_dir(&folder).unwrap();
        system.watch(&folder).unwrap();
        fs::rename(&folder, &away).unwrap();
        fs::create_dir(&folder).unwrap();
        system.watch(&folder).unwrap();
        [away.join("old"), folder.join("new")].iter().for_each(|file| fs::write(file, "").unwrap());
        let heard = events.wait(Some(Duration::ZERO)).unwrap();
        let has = |name| heard.iter().any(|(path, _)| *path == folder.join(name));
        assert!(has("new") && !has("old"));
    }
}
