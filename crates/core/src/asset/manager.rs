//! The contract of an asset manager.

use std::any::Any;
use std::fmt;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::{AssetId, AssetKind, Handle, UntypedHandle};
use crate::{Conventions, Error, Filter, Image, Reporter, Result, Texture, Value};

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
#[derive(Clone, Debug, Default, PartialEq)]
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

/// The circumstances in which an asset is named. The default is those of a worker or a tool, which may wait.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Naming {
    /// Whether a frame is waiting for the answer, which must then come from memory.
    pub is_in_frame: bool,
    /// Whether the run is recorded or replayed. A frame's answer must then not depend on how far other threads have come.
    pub is_repeatable: bool,
}

/// What [`AssetManager::pack`] is asked for. Every asset has been loaded by then.
#[non_exhaustive]
pub struct PackRequest<'a> {
    /// The app file, around which the pack is made.
    pub app: AssetId,
    /// The file that the pack will be, which may be under the asset root. The caller makes it.
    pub file: &'a Path,
    /// Where its bytes go.
    pub out: &'a mut dyn Write,
}

impl fmt::Debug for PackRequest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PackRequest").field(&self.file).finish_non_exhaustive()
    }
}

/// Finds, loads and frees assets. Games use it through [`Assets`](crate::Assets).
///
/// A manager loads an asset once however it is named, and frees it in [`maintain`](Self::maintain) once
/// its last handle has gone. The app's loading and unloading policies are carried out above it, by loading
/// early and by holding handles.
///
/// It is called from any thread, and by the loaders that it runs, so it must hold no lock while one does.
///
/// To change only where files come from, give `caique-asset-manager` a `FileSource`. For a whole manager, see
/// `docs/modules.md`.
///
/// ```
/// use caique_core::{Assets, Material};
///
/// let assets = Assets::default();
/// let (manager, paint) = (assets.manager(), assets.add(Material::default()));
/// let (id, changes) = (paint.key().id(), manager.subscribe());
/// drop(paint);
/// manager.maintain();
/// assert_eq!((changes.try_recv(), manager.loaded_count()), (Ok(id), 0));
/// ```
pub trait AssetManager: Send + Sync {
    /// The handle for `reference`: a path, a uuid or an inlined asset. Nothing is loaded yet.
    ///
    /// A reference that leads nowhere is reported, and its asset is failed. All names of one asset give one handle,
    /// as far as the manager can tell without holding up [a frame](Naming::is_in_frame). Where it cannot, it finds
    /// out later: what the name leads to is then reported, or shared with the handle that it has given.
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value, naming: &Naming) -> UntypedHandle;

    /// Takes an asset that was made in code.
    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle;

    /// Loads an asset and waits for it. It answers [`AssetState::Loading`] only on a platform that cannot wait.
    fn wait(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset>;

    /// The error of an asset that is known to be missing or damaged. It starts no load.
    fn failure(&self, id: AssetId) -> Option<Error>;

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
    fn set_settings(&self, settings: AssetSettings);

    /// The state of an asset, without waiting. The first call starts to load it.
    ///
    /// The default does wait, which suits a manager with no threads of its own.
    fn poll(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        self.wait(id)
    }

    /// Gives an asset a new version of the same kind, and tells the [subscribers](Self::subscribe). It fails for a
    /// handle of another manager's.
    fn replace(self: Arc<Self>, handle: &UntypedHandle, _asset: AnyAsset) -> Result {
        Err(Error::new(format!("this asset manager cannot replace the {}", handle.kind().name())))
    }

    /// The handles for a path or a uuid, of whichever kinds it names. The error is not reported.
    ///
    /// In a frame it may give a handle whose name is still to be looked up, as [`resolve`](Self::resolve) does. That of
    /// a uuid is then of no public kind, and has the assets as its dependencies.
    fn resolve_any(self: Arc<Self>, reference: &Value, _naming: &Naming) -> Result<Vec<UntypedHandle>> {
        Err(reference.error("this asset manager cannot tell what kind of asset this is"))
    }

    /// Whether a path or a uuid names an asset of this kind. It reports nothing, and waits if it must to know.
    fn has_asset(self: Arc<Self>, kind: AssetKind, reference: &Value) -> bool {
        let found = self.resolve_any(reference, &Naming::default());
        found.is_ok_and(|found| found.iter().any(|handle| handle.kind() == kind))
    }

    /// The value with each path in it spelled from the asset root, so that it holds in any file.
    fn portable(&self, value: &Value, _naming: &Naming) -> Value {
        value.clone()
    }

    /// Learns now what frames would otherwise have to leave open when they name assets. The app calls it off the main
    /// thread, before each scene starts.
    fn survey(&self) {}

    /// The asset's own handle, for one that [`resolve`](Self::resolve) may have given before it could tell. It waits for
    /// the name to be looked up, except in [a frame](Naming::is_in_frame), where the answer until then is `None`.
    fn settled(self: Arc<Self>, handle: &UntypedHandle, _naming: &Naming) -> Option<UntypedHandle> {
        Some(handle.clone())
    }

    /// Looks up every name that frames have left open, and waits. The app calls it as it ends, so that no wrong name
    /// goes unreported.
    fn settle_names(self: Arc<Self>) {}

    /// A handle for every file of a known kind. What is wrong among them, such as a shared uuid, is reported.
    fn all(self: Arc<Self>) -> Vec<UntypedHandle> {
        Vec::new()
    }

    /// The `res://` path of a file on disk, if it is under the asset root.
    fn path_of(&self, _file: &Path) -> Option<String> {
        None
    }

    /// Whether an asset has been loaded from this file on disk.
    fn has_loaded(&self, _file: &Path) -> bool {
        false
    }

    /// Writes a pack that holds an app and the assets around it, and returns the number of files in it.
    fn pack(&self, _request: PackRequest<'_>) -> Result<usize> {
        Err(Error::new("this asset manager cannot make packs"))
    }

    /// From now on, loads an asset again when its files change. A manager whose files cannot change does nothing.
    ///
    /// It fails if the system will not tell of changes.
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
