//! The wiring: which modules and scripts a game is made of, and how an app starts from them.

use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::pacing::Pacer;
use super::stage::{Owner, Stage};
use super::unit::Unit;
use super::{App, AppFile, LoadingPolicy, Services, UnloadingPolicy};
use crate::draw::builders;
use crate::{
    AssetManagerFactory, AssetRequest, AssetSettings, Assets, BuildContext, Clock, Conventions, Decoder,
    Error, FixedSteps, Loader, OpenedApp, Random, RenderContext, Renderer, RendererFactory, Reporter, Result,
    SceneBuilder, Script, ScriptRegistry, UntypedLoader, Value, Window, WindowRequest, WindowSettings,
    WindowSystem,
};

/// The name that asks for no renderer at all.
const NO_RENDERER: &str = "none";

/// How to run an app: the choices that are the player's or the tester's, not the game's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The app file, or a folder that holds one.
    pub app: PathBuf,
    /// The name of the scene to start in, in place of the main unit's.
    pub scene: Option<String>,
    /// Whether to draw off screen.
    pub headless: bool,
    /// The name of a renderer in the wiring, or `"none"`. The default is the last one wired.
    pub renderer: Option<String>,
    /// Makes the run repeatable: every frame has this `dt`, with no pacing and no allowance, and loads finish
    /// before the frame that needs them.
    pub fixed_step: Option<f32>,
    /// Overrides the app file's conventions.
    pub conventions: Option<Conventions>,
}

impl RunOptions {
    /// The longest fixed step, in seconds.
    pub const LONGEST_STEP: f32 = 3600.0;

    /// Runs `app` as a player would.
    pub fn new(app: impl Into<PathBuf>) -> Self {
        Self { app: app.into(), ..Self::default() }
    }

    builders! {
        with_scene(scene: String);
        with_headless(headless: bool);
        with_renderer(renderer: String);
        with_fixed_step(fixed_step: f32);
        with_conventions(conventions: Conventions);
    }
}

/// The modules and scripts that a game is made of. Each method wires one in, replacing what was there.
#[derive(Default)]
#[must_use]
pub struct Engine {
    windows: Option<Box<dyn WindowSystem>>,
    headless_windows: Option<Box<dyn WindowSystem>>,
    renderers: Vec<(String, Box<dyn RendererFactory>)>,
    assets: Option<Box<dyn AssetManagerFactory>>,
    loaders: Vec<UntypedLoader>,
    scenes: Option<Arc<dyn SceneBuilder>>,
    scripts: ScriptRegistry,
    reporter: Reporter,
    clock: Option<Arc<dyn Clock>>,
}

impl Engine {
    /// An engine with nothing wired in.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what opens real windows.
    pub fn windows(self, windows: impl WindowSystem + 'static) -> Self {
        Self { windows: Some(Box::new(windows)), ..self }
    }

    /// Sets what opens windows for headless runs, and for machines with no display.
    pub fn headless_windows(self, windows: impl WindowSystem + 'static) -> Self {
        Self { headless_windows: Some(Box::new(windows)), ..self }
    }

    /// Adds a renderer that `--renderer` can name, and makes it the default.
    pub fn renderer(mut self, name: &str, renderer: impl RendererFactory + 'static) -> Self {
        self.renderers.retain(|(other, _)| other != name);
        self.renderers.push((name.to_owned(), Box::new(renderer)));
        self
    }

    /// Sets what opens the app's assets.
    pub fn assets(self, assets: impl AssetManagerFactory + 'static) -> Self {
        Self { assets: Some(Box::new(assets)), ..self }
    }

    /// Adds a kind of asset, or replaces the way a built-in kind is loaded.
    pub fn loader(mut self, loader: impl Loader) -> Self {
        self.loaders.push(UntypedLoader::new(loader));
        self
    }

    /// Sets what makes scenes from their files.
    pub fn scenes(self, scenes: impl SceneBuilder + 'static) -> Self {
        Self { scenes: Some(Arc::new(scenes)), ..self }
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

    /// The names that [`RunOptions::renderer`] may hold.
    pub fn renderer_names(&self) -> impl Iterator<Item = &str> {
        self.renderers.iter().map(|(name, _)| name.as_str()).chain([NO_RENDERER])
    }

    /// Loads the app, opens its window and starts its first scene.
    ///
    /// A broken app, window or first scene is an error. Lesser problems go to the reporter.
    pub fn start(mut self, options: &RunOptions) -> Result<App> {
        if options.fixed_step.is_some_and(|step| !(0.0..=RunOptions::LONGEST_STEP).contains(&step)) {
            return Err(Error::new(format!(
                "a fixed step must be from 0 to {} seconds",
                RunOptions::LONGEST_STEP
            )));
        }
        let (OpenedApp { assets, app: app_handle }, app) = self.open_app(options)?;
        let settings = assets.load(&app.main.window)?;
        let scene_handle = match &options.scene {
            Some(name) => app.scene_named(name, &assets)?,
            None => app.scene(&app.main.scene, &assets)?,
        };
        let scene_file = assets.load(&scene_handle)?;
        let mut held = vec![app_handle.untyped().clone(), scene_handle.untyped().clone()];

        // With one scene for the app's whole life, `scene` and `app` hold the same assets.
        let assets = if app.unloading_policy == UnloadingPolicy::Unused { assets } else { assets.keeping() };
        let reached =
            if app.loading_policy == LoadingPolicy::Lazy { assets.clone() } else { assets.keeping() };
        let builder = self.scenes.take().ok_or_else(|| unwired("scene builder", "scenes"))?;
        let built = builder.build(&scene_file, &BuildContext::new(Decoder::new(reached.clone())))?;

        let (display, no_display) = self.open_display(&settings, &assets, options)?;
        let mut services = Services::new(reached.clone(), self.scripts);
        services.clock = self.clock.unwrap_or(services.clock);
        services.allowance = app.allowance_ms.map(|ms| Duration::from_secs_f32(ms.min(1e9) / 1000.0));
        if options.fixed_step.is_none() {
            services.random = Random::new(std::hash::RandomState::new().hash_one(()));
        }
        let stage = Stage::new(services, built.finish(), &scene_file, FixedSteps::new(1.0 / app.fixed_rate));
        let mut main = Unit::new(stage, display.window, display.renderer, settings.cursor);
        main.stage.attach(Owner::App, &app.scripts);
        main.stage.attach(Owner::Unit, &app.main.scripts);
        main.stage.attach(Owner::Window, &settings.scripts);
        main.stage.attach(Owner::Scene, &scene_file.scripts);
        main.stage.start();
        if app.loading_policy != LoadingPolicy::Lazy {
            assets.load_all(reached.kept());
        }
        held.extend(assets.kept());
        Ok(App {
            main,
            assets,
            pacer: Pacer::new(app.target_fps, options.fixed_step),
            no_display,
            _held: held,
        })
    }

    fn open_app(&mut self, options: &RunOptions) -> Result<(OpenedApp, Arc<AppFile>)> {
        let factory = self.assets.as_ref().ok_or_else(|| unwired("asset manager", "assets"))?;
        let loaders = std::mem::take(&mut self.loaders);
        let mut opened = factory.open(AssetRequest {
            app: options.app.clone(),
            reporter: self.reporter.clone(),
            loaders,
        })?;
        let app = opened.assets.load(&opened.app)?;
        let conventions = options.conventions.unwrap_or(app.conventions);
        opened.assets.manager().configure(AssetSettings { conventions, texture_filter: app.texture_filter });
        opened.assets = opened.assets.waiting(options.fixed_step.is_some());
        Ok((opened, app))
    }

    /// Opens the window and its renderer. The error beside them says why the window had to be headless.
    fn open_display(
        &mut self,
        settings: &WindowSettings,
        assets: &Assets,
        options: &RunOptions,
    ) -> Result<(Display, Option<Error>)> {
        let chosen = match options.renderer.as_deref() {
            None => self.renderers.len().checked_sub(1),
            Some(NO_RENDERER) => None,
            Some(name) => {
                let unknown = || Error::unknown("renderer", name, self.renderer_names());
                Some(self.renderers.iter().position(|(known, _)| known == name).ok_or_else(unknown)?)
            }
        };
        let factory = chosen.map(|index| &mut self.renderers[index].1);
        let real = self.windows.as_mut().filter(|_| !options.headless && factory.is_some());
        let (real, no_display) = match real.map(|windows| windows.connect().map(|()| windows)).transpose() {
            Ok(real) => (real, None),
            Err(error) => (None, Some(error)),
        };
        let missing =
            || no_display.clone().unwrap_or_else(|| unwired("headless window system", "headless_windows"));
        let windows = real.or(self.headless_windows.as_mut()).ok_or_else(missing)?;

        let mut request = WindowRequest::default().with_settings(settings.clone());
        request.opengl = factory.as_ref().is_some_and(|factory| factory.needs_opengl());
        request.icon = settings.icon.as_ref().and_then(|icon| assets.load(icon).ok());
        if assets.conventions() == Conventions::Parrot {
            request.settings.samples.get_or_insert(1);
        }
        let window = windows.open(&request)?;
        let renderer = factory.map(|factory| factory.create(&RenderContext::new(&window.surface(), assets)));
        Ok((Display { renderer: renderer.transpose()?, window }, no_display))
    }
}

struct Display {
    renderer: Option<Box<dyn Renderer>>,
    window: Box<dyn Window>,
}

fn unwired(what: &str, method: &str) -> Error {
    Error::new(format!("this game has no {what}")).with_help(format!("wire one in with `Engine::{method}`"))
}
