//! Which kinds of asset there are, and which files are theirs.

use caique_core::{AssetKind, UntypedLoader};

/// One loader for each kind, in the order in which they were added. A game's come after the engine's.
pub(super) struct Kinds(Vec<UntypedLoader>);

impl Kinds {
    pub(super) fn new(loaders: impl Iterator<Item = UntypedLoader>) -> Self {
        let mut all = Vec::<UntypedLoader>::new();
        for loader in loaders {
            all.retain(|earlier| earlier.kind() != loader.kind());
            all.push(loader);
        }
        Self(all)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = AssetKind> {
        self.0.iter().map(UntypedLoader::kind)
    }

    pub(super) fn loader(&self, kind: AssetKind) -> Option<&UntypedLoader> {
        self.0.iter().find(|loader| loader.kind() == kind)
    }

    /// The kind with the longest suffix that fits. Of equals the last, so that no new built-in kind takes a game's files.
    pub(super) fn of_json(&self, path: &str) -> Option<AssetKind> {
        self.all().filter(|kind| kind.matches(path)).max_by_key(|kind| kind.suffix().len())
    }

    /// By its suffix, or else by the raw files that loaders read.
    pub(super) fn of_file(&self, path: &str) -> Option<AssetKind> {
        self.of_json(path)
            .or_else(|| self.0.iter().rfind(|loader| loader.reads_raw(path)).map(UntypedLoader::kind))
    }
}
