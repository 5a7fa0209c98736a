//! Files that a program keeps in a place of its own.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::memory::tidy;
use super::{Entry, Storage, folder_of, join};

/// A tree of files for [`AssetStore::from_source`](crate::AssetStore::from_source): a database, a server or an archive of
/// your own.
///
/// Paths are from its root, with `/` between folders, and may lead to nothing. Its methods may take
/// long: during play they are called on other threads, unless the game has asked to wait.
///
/// ```
/// use std::io::{self, Read};
///
/// use caique_asset_manager::{AssetStore, FileSource, FolderEntry};
/// use caique_core::{Material, Reporter};
///
/// struct Generated;
///
/// impl FileSource for Generated {
///     fn list(&self, folder: &str) -> io::Result<Vec<FolderEntry>> {
///         match folder {
///             "" => Ok(vec![FolderEntry::file("glow.mat.json")]),
///             _ => Err(io::ErrorKind::NotFound.into()),
///         }
///     }
///
///     fn open(&self, _: &str) -> io::Result<Box<dyn Read + '_>> {
///         Ok(Box::new(r#"{ "unlit": true }"#.as_bytes()))
///     }
/// }
///
/// let assets = AssetStore::from_source(Generated).open_root("", Reporter::default())?;
/// assert!(assets.load(&assets.handle::<Material>("glow.mat.json"))?.unlit);
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait FileSource: Send + Sync + 'static {
    /// What is in a folder, in any order. The root is `""`. It fails for a path that is not a folder's.
    fn list(&self, folder: &str) -> io::Result<Vec<FolderEntry>>;

    /// The contents of a file. No more is read than the limit for its kind.
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Where a file or a folder is on disk, if it is. With that, edits are reloaded.
    fn on_disk(&self, _path: &str) -> Option<PathBuf> {
        None
    }
}

/// A file or a folder, as a [`FileSource`] lists it.
#[derive(Clone, Debug)]
pub struct FolderEntry(Entry);

impl FolderEntry {
    /// A file with this name, which has no `/`.
    pub fn file(name: impl Into<String>) -> Self {
        Self(Entry { name: name.into(), is_folder: false })
    }

    /// A folder with this name, which has no `/`.
    pub fn folder(name: impl Into<String>) -> Self {
        Self(Entry { name: name.into(), is_folder: true })
    }
}

/// A folder of a source.
pub(crate) struct Sourced {
    source: Arc<dyn FileSource>,
    root: String,
}

impl Sourced {
    pub(crate) fn new(source: Arc<dyn FileSource>, root: &str) -> Self {
        Self { source, root: tidy(root) }
    }
}

impl Storage for Sourced {
    fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        let entries = self.source.list(&join(&self.root, folder))?.into_iter().map(|entry| entry.0);
        // These would lead a search in circles.
        Ok(entries
            .filter(|entry| !matches!(&*entry.name, "" | "." | "..") && !entry.name.contains('/'))
            .collect())
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.source.open(&join(&self.root, path))?.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn is_listed_in_memory(&self) -> bool {
        false
    }

    fn has_new(&self, path: &str) -> bool {
        let is_it = |entry: &Entry| !entry.is_folder && path.rsplit('/').next() == Some(&entry.name);
        self.list(folder_of(path)).is_ok_and(|entries| entries.iter().any(is_it))
    }

    fn name(&self, path: &str) -> String {
        Some(join(&self.root, path)).filter(|name| !name.is_empty()).unwrap_or_else(|| ".".into())
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        self.source.on_disk(&join(&self.root, path))
    }
}
