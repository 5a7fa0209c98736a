//! The files under an asset root, wherever they are kept.

mod directory;
mod ignore;
mod listings;
mod memory;
mod pack;
mod paths;
mod root;
mod source;
mod watcher;

use std::io;
use std::path::PathBuf;

pub(crate) use directory::Directory;
pub(crate) use listings::{SURVEYED_FOLDERS, Sight};
pub(crate) use memory::Memory;
pub(crate) use pack::{Pack, has_pack_name, is_pack, write_pack};
pub(crate) use paths::{folder_around, folder_of};
pub(crate) use root::Root;
pub(crate) use source::Sourced;
pub use source::{FileSource, FolderEntry};
pub(crate) use watcher::{Change, Changes, PATIENCE};

/// The file that marks a build cache.
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// A tree of files. Paths are from its root, with `/` between folders, and spelled exactly as listed.
pub(crate) trait Storage: Send + Sync {
    /// What is in a folder. The root is `""`.
    fn list(&self, folder: &str) -> io::Result<Vec<Entry>>;

    /// A whole file. One longer than `limit` is [`io::ErrorKind::FileTooLarge`], and is not read.
    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>>;

    /// Whether a folder is listed without waiting for anything. Such a tree never changes.
    fn is_listed_in_memory(&self) -> bool {
        true
    }

    /// Whether there is a file that the list of its folder did not have.
    fn has_new(&self, _path: &str) -> bool {
        false
    }

    /// Tests all that has a checksum, under the root or beside it, except the files for which `is_loaded` holds.
    /// Returns what messages call each that is damaged, and why.
    fn verify(&self, _is_loaded: &dyn Fn(&str) -> bool) -> Vec<(String, io::Error)> {
        Vec::new()
    }

    /// What messages call a path.
    fn name(&self, path: &str) -> String;

    /// Where a path is on disk, if it is.
    fn on_disk(&self, _path: &str) -> Option<PathBuf> {
        None
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub is_folder: bool,
}

/// Whether its name begins with a dot. A file that is named by a bare suffix, as `.app.json` is, is not hidden.
pub(crate) fn is_hidden(entry: &Entry) -> bool {
    let is_suffix = |rest: &str| {
        let parts = rest.split_once('.').filter(|_| !entry.is_folder);
        parts.is_some_and(|(kind, end)| !kind.starts_with('_') && end.eq_ignore_ascii_case("json"))
    };
    entry.name.strip_prefix('.').is_some_and(|rest| !is_suffix(rest))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}
