//! A folder on disk that tells which thread asks for what, and can be as slow as a test likes.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use caique::asset_manager::{AssetStore, FileSource, FolderEntry};

use crate::game::Setup;
use crate::scenes::Gate;

#[derive(Clone)]
pub(super) struct Spy {
    root: PathBuf,
    main: ThreadId,
    is_playing: Arc<AtomicBool>,
    /// Other threads wait here.
    gate: Arc<Mutex<Gate>>,
    asked_by_main: Arc<Mutex<Vec<String>>>,
    opened: Arc<Mutex<Vec<String>>>,
}

impl Spy {
    /// Gives a game its files through a new spy.
    pub(super) fn on(setup: Setup) -> (Self, Setup) {
        let (is_playing, gate, asked_by_main, opened) = Default::default();
        let spy = Self {
            root: PathBuf::new(),
            main: thread::current().id(),
            is_playing,
            gate,
            asked_by_main,
            opened,
        };
        spy.go_on();
        (spy.clone(), setup.stored_by(move |root| AssetStore::from_source(Self { root, ..spy })))
    }

    /// From now on the main thread's calls are noted, and no other thread's returns.
    pub(super) fn stall(&self) {
        self.is_playing.store(true, Ordering::Relaxed);
        *self.gate.lock().unwrap() = Gate::default();
    }

    pub(super) fn go_on(&self) {
        self.gate.lock().unwrap().open();
    }

    pub(super) fn take_asked_by_main(&self) -> Vec<String> {
        std::mem::take(&mut self.asked_by_main.lock().unwrap())
    }

    pub(super) fn times_opened(&self, path: &str) -> usize {
        self.opened.lock().unwrap().iter().filter(|opened| *opened == path).count()
    }

    fn ask(&self, call: &str, path: &str) -> PathBuf {
        if thread::current().id() != self.main {
            let gate = self.gate.lock().unwrap().clone();
            gate.pass();
        } else if self.is_playing.load(Ordering::Relaxed) {
            self.asked_by_main.lock().unwrap().push(format!("{call} {path}"));
        }
        self.root.join(path)
    }
}

impl FileSource for Spy {
    fn list(&self, folder: &str) -> io::Result<Vec<FolderEntry>> {
        let describe = |entry: io::Result<std::fs::DirEntry>| {
            let entry = entry?;
            let name = entry.file_name().into_string().unwrap();
            Ok(if entry.path().is_dir() { FolderEntry::folder(name) } else { FolderEntry::file(name) })
        };
        std::fs::read_dir(self.ask("list", folder))?.map(describe).collect()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        let file = std::fs::File::open(self.ask("open", path))?;
        self.opened.lock().unwrap().push(path.into());
        Ok(Box::new(file))
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.ask("find", path))
    }
}
