//! Files in memory.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use caique_core::CompactCollect;

use super::{Entry, Storage, join};

#[derive(Clone)]
pub(crate) struct Memory {
    files: Arc<BTreeMap<String, Vec<u8>>>,
    root: String,
}

pub(super) fn tidy(path: &str) -> String {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}

/// What is in a folder, given the paths of all files.
pub(super) fn list_sorted<T>(files: &BTreeMap<String, T>, folder: &str) -> io::Result<Vec<Entry>> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let (mut entries, mut from) = (Vec::new(), prefix.clone());
    while let Some(rest) = files.range(from..).next().and_then(|(path, _)| path.strip_prefix(&prefix)) {
        let (name, is_folder) = rest.split_once('/').map_or((rest, false), |(name, _)| (name, true));
        // `0` follows `/`, so this passes over all that a folder holds.
        from = format!("{prefix}{name}{}", if is_folder { '0' } else { '\0' });
        entries.push(Entry { name: name.to_owned(), is_folder });
    }
    if entries.is_empty() && !prefix.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(entries) }
}

impl Memory {
    pub(crate) fn new<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (tidy(path.as_ref()), bytes.into()));
        Self { files: Arc::new(files.compact_collect()), root: String::new() }
    }

    pub(crate) fn rooted_at(&self, folder: &str) -> Self {
        Self { files: self.files.clone(), root: tidy(folder) }
    }
}

impl Storage for Memory {
    fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        list_sorted(&self.files, &join(&self.root, folder))
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        match self.files.get(&join(&self.root, path)) {
            Some(bytes) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.clone()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn name(&self, path: &str) -> String {
        Some(join(&self.root, path)).filter(|name| !name.is_empty()).unwrap_or_else(|| ".".into())
    }
}
