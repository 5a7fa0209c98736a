//! The contract of whatever makes a scene, off the main thread.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::{AssetId, Assets, Decoder, Result, Scene, SceneFile, Value};

/// Makes scenes from their files: the part of a scene module that the wiring names.
///
/// ```
/// # use std::sync::Arc;
/// # use caique_core::{BuildContext, BuiltScene, Result, Scene, SceneBuilder, SceneFile, Value};
/// struct Level(u64);
///
/// impl Scene for Level {
///     fn fingerprint(&self) -> u64 {
///         self.0
///     }
/// }
///
/// struct Levels;
///
/// impl SceneBuilder for Levels {
///     fn build(&self, _file: &Arc<SceneFile>, cx: &BuildContext) -> Result<BuiltScene> {
///         Ok(Level(cx.decoder.decode(&cx.data)?).into())
///     }
/// }
///
/// let mut cx = BuildContext::default();
/// cx.data = Value::from(7);
/// assert_eq!(Levels.build(&Arc::default(), &cx)?.finish().fingerprint(), 7);
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait SceneBuilder: Send + Sync {
    /// Does all the work that needs no script. It may run on any thread, and on several at once. An error or a
    /// panic means that the scene is not entered.
    ///
    /// [`SceneFile::spawn_into`] reads the entities. The file's `scripts`, `background`, `sky`, `fog` and `preload` are
    /// not the builder's business.
    fn build(&self, file: &Arc<SceneFile>, cx: &BuildContext) -> Result<BuiltScene>;

    /// The names of the game's own components, for editors to complete.
    fn component_names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a scene is built with. [`SceneBuilder`] has an example.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct BuildContext {
    /// Reads the file's values, and leads to the assets and the reporter.
    pub decoder: Decoder,
    /// What the scene is entered with.
    pub data: Value,
    /// If it is loaded from a save, the [state](crate::SavedScene::new) that it gave.
    pub saved: Option<Value>,
    pub(crate) is_trial: bool,
    pub(crate) only_names: bool,
    progress: Arc<AtomicU32>,
}

impl BuildContext {
    /// A context around `decoder`.
    pub fn new(decoder: Decoder) -> Self {
        Self { decoder, ..Self::default() }
    }

    /// The assets. Those that are named through this count as the scene's, for loading and unloading.
    pub fn assets(&self) -> &Assets {
        self.decoder.assets()
    }

    /// Whether the scene will never be played: it is built only to find its problems, or the assets that it needs.
    pub fn is_trial(&self) -> bool {
        self.is_trial
    }

    /// Whether it is a trial to learn which prefabs the scene names. No other kind of asset need be loaded then.
    pub fn is_only_for_prefabs(&self) -> bool {
        self.only_names
    }

    /// Tells the loading scene how far the building has come, from 0 to 1.
    pub fn set_progress(&self, fraction: f32) {
        self.progress.store(fraction.to_bits(), Ordering::Relaxed);
    }

    pub(crate) fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }
}

impl fmt::Debug for BuildContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuildContext").field("is_trial", &self.is_trial).finish_non_exhaustive()
    }
}

/// A scene's data on its way to the main thread. A scene that is `Send` converts into one.
///
/// [`SceneBuilder`] has an example.
pub struct BuiltScene {
    finish: Box<dyn FnOnce() -> Box<dyn Scene> + Send>,
    pub(crate) prefabs: Vec<AssetId>,
}

impl BuiltScene {
    /// Data that `finish` turns into a scene, quickly, on the main thread. The scene need not be `Send`.
    pub fn new<S: Scene + 'static>(finish: impl FnOnce() -> S + Send + 'static) -> Self {
        Self { finish: Box::new(|| Box::new(finish())), prefabs: Vec::new() }
    }

    /// Names the prefabs that are spawned in it, so that nobody reads them again to learn what they need.
    #[must_use]
    pub fn with_prefabs(self, prefabs: impl IntoIterator<Item = AssetId>) -> Self {
        Self { prefabs: prefabs.into_iter().collect(), ..self }
    }

    /// Makes the scene.
    pub fn finish(self) -> Box<dyn Scene> {
        (self.finish)()
    }
}

impl<S: Scene + Send + 'static> From<S> for BuiltScene {
    fn from(scene: S) -> Self {
        Self::new(|| scene)
    }
}

opaque_debug!(BuiltScene);
