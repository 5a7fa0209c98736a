//! A folder on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::{Entry, Storage};

pub(crate) struct Directory {
    /// Absolute, so that a game may change its working directory.
    root: PathBuf,
    /// The root as messages spell it.
    shown: PathBuf,
}

impl Directory {
    pub(crate) fn new(given: &Path) -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let root = here.join(given);
        let shown = match given.is_absolute() {
            true => {
                let real = root.canonicalize().unwrap_or_else(|_| root.clone());
                real.strip_prefix(&here).unwrap_or(&real).to_owned()
            }
            false => given.components().filter(|part| *part != Component::CurDir).collect(),
        };
        Self { root, shown }
    }
}

impl Storage for Directory {
    fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        let describe = |entry: fs::DirEntry| {
            let kind = entry.file_type().ok()?;
            let kind = if kind.is_symlink() { fs::metadata(entry.path()).ok()?.file_type() } else { kind };
            let name = entry.file_name().into_string().ok()?;
            // A pipe or a device would hang whoever read it.
            (kind.is_dir() || kind.is_file()).then_some(Entry { name, is_folder: kind.is_dir() })
        };
        Ok(fs::read_dir(self.root.join(folder))?.filter_map(|entry| describe(entry.ok()?)).collect())
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let file = File::open(self.root.join(path))?;
        let length = file.metadata()?.len();
        let mut bytes = Vec::new();
        if length <= limit {
            bytes.reserve_exact(length as usize);
            file.take(limit + 1).read_to_end(&mut bytes)?;
        }
        if length.max(bytes.len() as u64) > limit {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(bytes)
        }
    }

    fn is_listed_in_memory(&self) -> bool {
        false
    }

    fn has_new(&self, path: &str) -> bool {
        self.root.join(path).is_file()
    }

    fn name(&self, path: &str) -> String {
        let name = if path.is_empty() { self.shown.clone() } else { self.shown.join(path) };
        if name.as_os_str().is_empty() { ".".into() } else { name.display().to_string() }
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.root.join(path))
    }
}
