//! Handles to assets, and the contract of whatever manages them.

mod assets;
mod broken;
mod factory;
mod handle;
mod loader;
mod making;
mod manager;
mod memory;
mod path;

use std::any::{Any, TypeId};

pub use assets::Assets;
pub(crate) use broken::Broken;
pub use factory::{AssetManagerFactory, AssetRequest, OpenedApp};
pub use handle::{AssetId, Handle, Key, UntypedHandle, WeakHandle};
pub(crate) use loader::FORMAT_VERSION;
pub use loader::{AssetFile, AssetFiles, LoadContext, Loader, UntypedLoader};
pub use manager::{AnyAsset, AssetManager, AssetSettings, AssetState, Naming, PackRequest};
pub use path::normalize_path;

/// A kind of asset. Give the asset manager a [`Loader`] for it, and files can name it. [`Loader`] has an example.
pub trait Asset: Any + Send + Sync {
    /// What messages call it: `"mesh"`.
    const NAME: &'static str;
    /// How its JSON files end: `".mesh.json"`.
    const SUFFIX: &'static str;
}

/// An [`Asset`] type as a value.
#[derive(Clone, Copy, Debug)]
pub struct AssetKind {
    id: TypeId,
    name: &'static str,
    suffix: &'static str,
}

impl AssetKind {
    /// The kind `T`.
    pub fn of<T: Asset>() -> Self {
        Self { id: TypeId::of::<T>(), name: T::NAME, suffix: T::SUFFIX }
    }

    /// Its [`Asset::NAME`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its [`Asset::SUFFIX`].
    pub fn suffix(&self) -> &'static str {
        self.suffix
    }

    /// Whether `path` ends in this kind's suffix, in any letter case.
    pub fn matches(&self, path: &str) -> bool {
        let start = path.len().checked_sub(self.suffix.len());
        start.and_then(|start| path.get(start..)).is_some_and(|end| end.eq_ignore_ascii_case(self.suffix))
    }
}

impl PartialEq for AssetKind {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for AssetKind {}

impl std::hash::Hash for AssetKind {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
