//! The wiring: which modules, scenes and scripts a game is made of.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::displays::Displays;
use super::library::Library;
use crate::{
    AssetManagerFactory, Audio, BuildContext, BuiltScene, Clock, Decoder, Error, Loader, RendererFactory,
    Reporter, Result, SceneBuilder, Script, ScriptLanguage, ScriptRegistry, UntypedLoader, Value,
    WindowSystem,
};

/// The modules and scripts that a game is made of. Each method wires one in, replacing what was there.
///
/// `caique::engine()` has the default modules. [`start`](Self::start) turns an engine into a running [`App`](crate::App).
///
/// ```
/// use caique_core::{Engine, RunOptions, Script};
///
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Idle {}
/// impl Script for Idle {}
///
/// let engine = Engine::new().script::<Idle>("Idle");
/// assert!(engine.script_names().eq(["Idle"]));
/// let error = engine.start(&RunOptions::new("game.app.json")).unwrap_err();
/// assert_eq!(error.message(), "this game has no asset manager");
/// ```
#[derive(Default)]
#[must_use]
pub struct Engine {
    pub(super) displays: Displays,
    pub(super) assets: Option<Box<dyn AssetManagerFactory>>,
    pub(super) audio: Option<Arc<dyn Audio>>,
    pub(super) loaders: Vec<UntypedLoader>,
    pub(super) library: Library,
    pub(super) scripts: ScriptRegistry,
    pub(super) reporter: Reporter,
    pub(super) clock: Option<Arc<dyn Clock>>,
}

impl Engine {
    /// An engine with nothing wired in.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what opens real windows.
    pub fn windows(mut self, windows: impl WindowSystem + 'static) -> Self {
        self.displays.windows = Some(Box::new(windows));
        self
    }

    /// Sets what opens windows for headless runs, and for machines with no display.
    pub fn headless_windows(mut self, windows: impl WindowSystem + 'static) -> Self {
        self.displays.headless_windows = Some(Box::new(windows));
        self
    }

    /// Adds a renderer that `--renderer` can name, and makes it the default.
    pub fn renderer(mut self, name: &str, renderer: impl RendererFactory + 'static) -> Self {
        self.displays.renderers.retain(|(other, _)| other != name);
        self.displays.renderers.push((name.to_owned(), Box::new(renderer)));
        self
    }

    /// Sets what opens the app's assets.
    pub fn assets(self, assets: impl AssetManagerFactory + 'static) -> Self {
        Self { assets: Some(Box::new(assets)), ..self }
    }

    /// Sets what decodes and mixes sound. Without it a game runs silently, and its sounds have no length.
    pub fn audio(self, audio: impl Audio + 'static) -> Self {
        Self { audio: Some(Arc::new(audio)), ..self }
    }

    /// Adds a kind of asset, or replaces the way a built-in kind is loaded.
    pub fn loader(mut self, loader: impl Loader) -> Self {
        self.loaders.push(UntypedLoader::new(loader));
        self
    }

    /// Sets what makes scenes from their files.
    pub fn scenes(mut self, scenes: impl SceneBuilder + 'static) -> Self {
        self.library.builder = Some(Arc::new(scenes));
        self
    }

    /// Adds a hand-written scene, which files and scripts can enter by `name`. `build` runs off the main thread,
    /// and returns a [`Scene`](crate::Scene) that is `Send`, or a [`BuiltScene`].
    pub fn scene<S: Into<BuiltScene>>(
        mut self,
        name: &str,
        build: impl Fn(&BuildContext) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        self.library.code.insert(name.to_owned(), Box::new(move |cx| build(cx).map(Into::into)));
        self
    }

    /// Lets files attach `S` by `name`. Their parameters are merged over `S::default()`.
    pub fn script<S: Script + Default + Serialize + DeserializeOwned>(mut self, name: &str) -> Self {
        self.scripts.add::<S>(name);
        self
    }

    /// Lets files attach, by `name`, the script that `factory` makes from their parameters.
    pub fn script_factory<S: Script>(
        mut self,
        name: &str,
        factory: impl Fn(&Value, &Decoder) -> Result<S> + 'static,
    ) -> Self {
        self.scripts.add_factory(name, factory);
        self
    }

    /// Lets files attach scripts that are written in `language`, by their paths. A game may have several, which
    /// their extensions tell apart. One with an extension of an earlier one replaces that.
    pub fn language(mut self, language: impl ScriptLanguage) -> Self {
        let (loader, earlier) = (language.loader(), self.scripts.file_kinds());
        self.loaders.retain(|other| !(earlier.contains(&other.kind()) && other.competes_with(&loader)));
        self.loaders.push(loader);
        self.scripts.add_language(language);
        self
    }

    /// Sets where problems go, in place of standard error.
    pub fn report_to(self, reporter: Reporter) -> Self {
        Self { reporter, ..self }
    }

    /// Sets the source of real time, in place of the system's clock.
    pub fn clock(self, clock: impl Clock + 'static) -> Self {
        Self { clock: Some(Arc::new(clock)), ..self }
    }

    /// Where problems go.
    pub fn reporter(&self) -> &Reporter {
        &self.reporter
    }

    /// The names that [`RunOptions::renderer`](crate::RunOptions::renderer) may hold.
    pub fn renderer_names(&self) -> impl Iterator<Item = &str> {
        self.displays.renderer_names()
    }

    /// The names of the registered scripts.
    pub fn script_names(&self) -> impl Iterator<Item = &str> {
        self.scripts.names()
    }

    /// The names and texts of the [files for editors](ScriptLanguage::editor_files).
    pub fn editor_files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.scripts.languages().flat_map(ScriptLanguage::editor_files)
    }

    /// The names of the game's own components.
    pub fn component_names(&self) -> impl Iterator<Item = String> {
        self.library.builder.iter().flat_map(|builder| builder.component_names())
    }
}

pub(super) fn unwired(what: &str, method: &str) -> Error {
    Error::new(format!("this game has no {what}")).with_help(format!("wire one in with `Engine::{method}`"))
}
