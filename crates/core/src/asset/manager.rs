//! The contract of an asset manager.

use std::any::Any;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::{AssetId, AssetKind, Assets, Handle, UntypedHandle, UntypedLoader};
use crate::{AppFile, Conventions, Error, Filter, Image, Reporter, Result, Texture, Value};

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

impl<T> AssetState<T> {
    /// The asset, if it is here.
    pub fn ready(self) -> Option<T> {
        if let Self::Ready(asset) = self { Some(asset) } else { None }
    }
}

/// The choices of an app that bear on how its assets are decoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetSettings {
    /// The axes and defaults that the files are written in.
    pub conventions: Conventions,
    /// The filter of a texture that is named by its raw image.
    pub texture_filter: Filter,
    /// Whether a key that is wrong is reported and left out, so that one pass finds every problem in a file.
    pub is_checking: bool,
}

impl AssetSettings {
    /// A texture of `image`, sampled as one that is named by its raw image is.
    pub fn texture(&self, image: Handle<Image>) -> Texture {
        Texture::new(image)
            .with_filter(self.texture_filter)
            .with_mipmaps(self.conventions != Conventions::Parrot)
    }
}

/// Finds, loads and frees assets. Games use it through [`Assets`].
///
/// A manager gives one asset one id however it is named, and frees it in [`maintain`](Self::maintain) once
/// its last handle has gone. The app's loading and unloading policies are carried out above it, by loading
/// early and by holding handles.
///
/// It is called from any thread, and by the loaders that it runs, so it must hold no lock while one does.
pub trait AssetManager: Send + Sync {
    /// The handle for `reference`: a path, a uuid or an inlined asset. Nothing is loaded yet.
    ///
    /// A reference that leads nowhere is reported, and gives a handle to a failed asset.
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value) -> UntypedHandle;

    /// Takes an asset that was made in code.
    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle;

    /// Gives an asset a new version of the same kind, and tells the [subscribers](Self::subscribe).
    fn replace(self: Arc<Self>, handle: &UntypedHandle, _asset: AnyAsset) -> Result {
        Err(Error::new(format!("this asset manager cannot replace the {}", handle.kind().name())))
    }

    /// The state of an asset, without waiting. The first call starts to load it.
    ///
    /// The default does wait, which suits a manager with no threads of its own.
    fn poll(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        self.wait(id)
    }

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

    /// The error of an asset that is known to be missing or damaged. It starts no load.
    fn failure(&self, id: AssetId) -> Option<Error>;

    /// The handles for a path or a uuid, of whichever kinds it names.
    fn resolve_any(self: Arc<Self>, reference: &Value) -> Result<Vec<UntypedHandle>> {
        Err(reference.error("this asset manager cannot tell what kind of asset this is"))
    }

    /// A handle for every file of a known kind. What is wrong among them, such as a shared uuid, is reported.
    fn all(self: Arc<Self>) -> Vec<UntypedHandle> {
        Vec::new()
    }

    /// Finds out now what naming assets would otherwise have to ask the disk for. The app calls it off the main thread,
    /// before each scene starts.
    fn list_ahead(&self) {}

    /// The value with each path in it spelled from the asset root, so that it holds in any file.
    fn portable(&self, value: &Value) -> Value {
        value.clone()
    }

    /// The `res://` path of a file on disk, if it is under the asset root.
    fn path_of(&self, _file: &Path) -> Option<String> {
        None
    }

    /// Whether an asset has been loaded from this file on disk.
    fn has_loaded(&self, _file: &Path) -> bool {
        false
    }

    /// Writes to `out` a pack that holds `app` and the assets around it, and returns the number of files in it.
    ///
    /// Every asset has been loaded by then. The caller makes `out` into `file`, which may be under the asset root.
    fn pack(&self, _app: AssetId, _file: &Path, _out: &mut dyn Write) -> Result<usize> {
        Err(Error::new("this asset manager cannot make packs"))
    }

    /// From now on, loads an asset again when its files change. A manager whose files cannot change does nothing.
    fn watch(self: Arc<Self>) -> Result {
        Ok(())
    }

    /// Whether assets may be loaded again.
    fn is_watching(&self) -> bool {
        false
    }

    /// The assets that have been loaded again since the last call, or `None` if no file has changed at all. The
    /// app loop is the one caller.
    fn take_reloaded(&self) -> Option<Vec<AssetId>> {
        None
    }

    /// Says that the new version of an asset has turned out to be unusable, and that its user keeps the old one.
    fn reject(&self, _id: AssetId, error: Error) {
        self.reporter().report(error);
    }

    /// What is wrong with the edits that have not taken effect. Each goes when its file is mended.
    fn problems(&self) -> Vec<Error> {
        Vec::new()
    }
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
    /// An app file, a folder that holds one, or a pack.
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
