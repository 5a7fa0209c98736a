//! The contract of an asset manager.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::{AssetId, AssetKind, Assets, Handle, UntypedHandle, UntypedLoader};
use crate::{AppFile, Conventions, Error, Filter, Reporter, Result, Value};

/// The data of an asset of any kind.
pub type AnyAsset = Arc<dyn Any + Send + Sync>;

/// How far an asset has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AssetState<T> {
    /// It is on its way. Ask again in a later frame.
    Loading,
    /// Here it is.
    Ready(T),
    /// It is missing or damaged. The error has been reported.
    Failed(Error),
    /// The key is stale.
    Gone,
}

/// The choices of an app that bear on how its assets are decoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetSettings {
    /// The axes and defaults that the files are written in.
    pub conventions: Conventions,
    /// The filter of a texture that is named by its raw image.
    pub texture_filter: Filter,
}

/// Finds, loads and frees assets. Games use it through [`Assets`].
///
/// A manager gives one asset one id however it is named, and frees it in [`maintain`](Self::maintain) once
/// its last handle has gone. The app's loading and unloading policies are carried out above it, by loading
/// early and by holding handles.
pub trait AssetManager: Send + Sync {
    /// The handle for `reference`: a path, a uuid or an inlined asset. Nothing is loaded yet.
    ///
    /// A reference that leads nowhere is reported, and gives a handle to a failed asset.
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value) -> UntypedHandle;

    /// Takes an asset that was made in code.
    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle;

    /// The state of an asset, without waiting. The first call starts to load it.
    fn poll(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset>;

    /// Loads an asset and waits for it. It never answers [`AssetState::Loading`].
    fn wait(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset>;

    /// The handles that a loaded asset holds.
    fn dependencies(&self, id: AssetId) -> Vec<UntypedHandle>;

    /// From now on, the id of every asset that is freed or changed. Each subscriber reads at its own pace.
    fn subscribe(&self) -> Receiver<AssetId>;

    /// Does the work between frames: frees what has no handle left.
    fn maintain(&self);

    /// How many assets are in memory.
    fn loaded_count(&self) -> usize;

    /// Where problems go.
    fn reporter(&self) -> &Reporter;

    /// The settings in force.
    fn settings(&self) -> AssetSettings;

    /// Changes the settings for whatever is loaded from now on.
    fn configure(&self, settings: AssetSettings);
}

/// Opens an app's assets: the part of an asset module that the wiring names.
pub trait AssetManagerFactory {
    /// Finds the app file that `request` points to, and makes a manager for the assets around it.
    fn open(&self, request: AssetRequest) -> Result<OpenedApp>;
}

/// What an [`AssetManagerFactory`] is asked for.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct AssetRequest {
    /// An app file, or a folder that holds one.
    pub app: PathBuf,
    /// Where problems go.
    pub reporter: Reporter,
    /// The game's own loaders. They win over the manager's for the same kind.
    pub loaders: Vec<UntypedLoader>,
}

/// What an [`AssetManagerFactory`] answers.
#[non_exhaustive]
pub struct OpenedApp {
    /// The assets.
    pub assets: Assets,
    /// The app file among them.
    pub app: Handle<AppFile>,
}

impl OpenedApp {
    /// The answer for an app file among `assets`.
    pub fn new(assets: Assets, app: Handle<AppFile>) -> Self {
        Self { assets, app }
    }
}
