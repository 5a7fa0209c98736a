//! Running a loader, and noting what it reads, so that a change to any of that loads the asset again.

use std::sync::Arc;

use caique_core::{
    AnyAsset, AssetFile, AssetFiles, AssetId, AssetKind, Assets, Error, LoadContext, Location, Result,
    Source, UntypedHandle, Value, ValueKind, limits,
};
use slotmap::DefaultKey;

use super::Store;
use super::origin::Origin;
use crate::files::folder_of;
use crate::lock;

/// A smaller file is parsed whole in under a millisecond.
const WORTH_KEEPING: usize = 64 << 10;

/// What any attempt to load an asset has gone by.
#[derive(Default)]
pub(super) struct Inputs {
    pub files: Vec<String>,
    /// The assets whose data went into it.
    pub assets: Vec<AssetId>,
    /// Whether it looked for a file that was not there.
    pub has_missed: bool,
    /// The last version of its own file that was valid JSON, if that is large and may be edited.
    pub parsed: Option<Value>,
}

/// The files, as one load sees them.
struct Reading<'a> {
    store: &'a Store,
    key: DefaultKey,
    is_reload: bool,
}

impl Reading<'_> {
    /// Comes before the read, so that a change during the read is not missed.
    fn note(&self, found: Result<String>) -> Result<String> {
        let state = &mut *lock(&self.store.state);
        state.read.extend(found.iter().cloned());
        match (state.entries.get_mut(self.key).map(|entry| &mut entry.inputs), &found) {
            (Some(inputs), Ok(path)) if !inputs.files.contains(path) => inputs.files.push(path.clone()),
            (Some(inputs), Err(_)) => inputs.has_missed = true,
            _ => {}
        }
        found
    }
}

impl AssetFiles for Reading<'_> {
    fn read(&self, reference: &Value) -> Result<AssetFile> {
        let root = &self.store.root;
        let path = self.note(root.resolve(reference))?;
        let bytes =
            root.read_path(&path, limits::FILE_BYTES).map_err(|error| error.at(reference.location()))?;
        Ok(AssetFile::new(root.name(&path), path, bytes))
    }

    fn locate(&self, path: &str, file: &Source) -> Result<String> {
        let found = self.store.root.need(path, folder_of(file.path()));
        found.map(|found| format!("res://{}", found.path)).or_else(|error| self.note(Err(error)))
    }

    fn is_reload(&self) -> bool {
        self.is_reload
    }
}

impl Store {
    fn read_own_file(&self, key: DefaultKey, path: &str, referrer: Option<Location>) -> Result<Value> {
        let source = Arc::new(self.root.read_source(path, referrer)?);
        if let Some(app) = self.root.take_followed(&source) {
            return Ok(app);
        }
        if source.text().len() < WORTH_KEEPING || !self.root.is_watched() {
            return Value::parse(source);
        }
        let earlier = lock(&self.state).entries.get(key).and_then(|entry| entry.inputs.parsed.clone());
        let earlier = earlier.unwrap_or_default();
        let file = earlier.parse_edited(source)?;
        if let Some(entry) = lock(&self.state).entries.get_mut(key) {
            entry.inputs.parsed = Some(file.clone());
        }
        Ok(file)
    }

    /// The asset, and the handles that it holds.
    pub(super) fn decode(
        self: &Arc<Self>,
        key: DefaultKey,
        kind: AssetKind,
        origin: &Origin,
        is_reload: bool,
    ) -> (Result<AnyAsset>, Vec<UntypedHandle>) {
        let (files, assets) = (Reading { store: self, key, is_reload }, Assets::new(self.clone()).keeping());
        let input = match origin {
            Origin::Json { path, referrer } => {
                let file = files
                    .note(Ok(path.clone()))
                    .and_then(|path| self.read_own_file(key, &path, referrer.clone()));
                file.and_then(|file| {
                    if file.kind() == ValueKind::Object || file.is_blank() {
                        Ok(file)
                    } else {
                        Err(file.expected("an object"))
                    }
                })
            }
            Origin::Raw { written, .. } | Origin::Inline { written, .. } => Ok(written.clone()),
            Origin::Alias { targets, .. } => return (self.pass_on(key, targets), targets.clone()),
            Origin::Unsettled { .. } | Origin::Dangling(_) | Origin::Code => {
                Err(Error::new("this asset has no file"))
            }
        };
        let loaded = input.and_then(|input| {
            self.kinds
                .loader(kind)
                .ok_or("this asset has no loader")?
                .load(&input, &LoadContext::new(&files, assets.clone()))
                .map_err(|error| error.at(input.location()))
        });
        if let Some(entry) = lock(&self.state).entries.get_mut(key) {
            entry.inputs.assets = assets.used();
        }
        (loaded, assets.kept())
    }
}
