//! The files of [`Assets::memory`](crate::Assets::memory), and how paths lead to them.

use std::collections::BTreeMap;

use crate::{AssetFile, AssetFiles, Error, Result, Source, Value, normalize_path};

/// By their paths from the root.
pub(in crate::asset) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub(in crate::asset) fn new<P: AsRef<str>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let clean = |path: &str| normalize_path("", path).unwrap_or_else(|| path.into());
        Self(files.into_iter().map(|(path, bytes)| (clean(path.as_ref()), bytes.into())).collect())
    }

    /// The path from the root of the file that `reference` names.
    pub(super) fn resolve(&self, reference: &Value) -> Result<String> {
        let written = reference.as_str().ok_or_else(|| reference.expected("a path"))?;
        let beside = reference.source().map_or("", |source| source.path());
        self.find(written, beside).map_err(|error| error.at(reference.location()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Beside the file `beside` first, and then from the root.
    fn find(&self, written: &str, beside: &str) -> Result<String> {
        let folder = beside.rsplit_once('/').map_or("", |(folder, _)| folder);
        let (path, folder) = written.strip_prefix("res://").map_or((written, folder), |path| (path, ""));
        let mut candidates = [folder, ""].into_iter().filter_map(|base| normalize_path(base, path));
        candidates
            .find(|path| self.0.contains_key(path))
            .ok_or_else(|| Error::unknown("file", written, self.0.keys().map(String::as_str)))
    }
}

impl AssetFiles for Files {
    fn read(&self, path: &Value) -> Result<AssetFile> {
        let path = self.resolve(path)?;
        Ok(AssetFile::new(&path, &path, self.0[&path].clone()))
    }

    fn locate(&self, path: &str, file: &Source) -> Result<String> {
        self.find(path, file.path()).map(|path| format!("res://{path}"))
    }
}
