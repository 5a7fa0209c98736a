//! Files in memory.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::{Entry, Storage, join};

#[derive(Clone)]
pub(crate) struct Memory {
    files: Arc<BTreeMap<String, Vec<u8>>>,
    root: String,
}

fn tidy(path: &str) -> String {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}

impl Memory {
    pub(crate) fn new<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (tidy(path.as_ref()), bytes.into()));
        Self { files: Arc::new(files.collect()), root: String::new() }
    }

    pub(crate) fn rooted_at(&self, folder: &str) -> Self {
        Self { files: self.files.clone(), root: tidy(folder) }
    }
}

impl Storage for Memory {
    fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        let folder = join(&self.root, folder);
        let prefix = if folder.is_empty() { folder } else { folder + "/" };
        let inside = self.files.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        let mut names: Vec<_> =
            inside.map(|rest| rest.split_once('/').map_or((rest, false), |(name, _)| (name, true))).collect();
        names.dedup();
        if names.is_empty() && !prefix.is_empty() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(names.into_iter().map(|(name, is_folder)| Entry { name: name.to_owned(), is_folder }).collect())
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
