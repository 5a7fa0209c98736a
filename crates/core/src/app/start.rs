//! From the wiring to a running app.

use std::hash::BuildHasher;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::engine::unwired;
use super::entering::Entering;
use super::game::Game;
use super::hearing::open_mixer;
use super::pacing::{Pacer, Slice};
use super::reach::Reach;
use super::reel::Reel;
use super::shared::AppState;
use super::unit::Unit;
use super::{App, AppFile, Engine, LoadingPolicy, RunOptions, UnitRequest, UnloadingPolicy};
use crate::replay::Replay;
use crate::save::DataFolder;
use crate::scene::SceneSource;
use crate::{
    AssetKind, AssetRequest, AssetSettings, Assets, Error, FixedSteps, Journal, OpenedApp, Result, SceneFile,
    SceneRequest, ScriptList, Severity, SystemClock, UntypedLoader,
};

impl Engine {
    /// Loads the app, opens its window, and waits until its first scene has started.
    ///
    /// A broken app, window or first scene is an error. Lesser problems go to the reporter. The replay of a recording
    /// waits only if the recorded run did.
    pub fn start(self, options: &RunOptions) -> Result<App> {
        self.begin(options.clone(), true)
    }

    /// As [`start`](Self::start), without waiting: the first frames are those of the loading scene. If the first
    /// scene then turns out to be broken, that is reported and the app ends.
    pub fn launch(self, options: &RunOptions) -> Result<App> {
        self.begin(options.clone(), false)
    }

    fn begin(mut self, mut options: RunOptions, waits: bool) -> Result<App> {
        let is_hurried = options.fixed_step.is_some();
        let reel = Reel::new(&mut options, &self.reporter)?;
        let options = &options;
        if options.fixed_step.is_some_and(|step| !(0.0..=RunOptions::LONGEST_STEP).contains(&step)) {
            return Err(Error::new(format!(
                "a fixed step must be from 0 to {} seconds",
                RunOptions::LONGEST_STEP
            )));
        }
        let OpenedApp { assets, app: handle } = self.open_assets(options)?;
        if options.watch
            && let Err(error) = assets.manager().clone().watch()
        {
            self.reporter.report(error.with_context("hot reload is off").with_severity(Severity::Warning));
        }
        let file = assets.load(&handle)?;
        let displays = std::mem::take(&mut self.displays);
        let audio = self.audio.take();
        let mut game = self.into_game(assets, Some(&file), options, &reel.journal, reel.replay.as_ref());
        let seed = game.seed.get();

        let scene = match &options.scene {
            Some(path) if AssetKind::of::<SceneFile>().matches(path) && Path::new(path).is_file() => game
                .assets
                .manager()
                .path_of(Path::new(path))
                // One that the app ignores is as one outside the root.
                .filter(|path| game.assets.resolve_any(&path.as_str().into()).is_ok())
                .map_or(SceneSource::File(path.into()), |path| SceneSource::Reference(path.into())),
            Some(name) => SceneSource::Reference(name.as_str().into()),
            None => SceneSource::Reference(file.main.scene.clone()),
        };
        let first_scene = if let SceneSource::File(path) = &scene { path.canonicalize().ok() } else { None };
        let others = (file.loading_policy == LoadingPolicy::App).then(|| all_scenes(&file, &game));
        (game.assets, game.shown) = (game.assets.on_main_thread(), game.shown.on_main_thread());
        let mut first = Entering::new(scene.into(), false, &game);
        first.others = others;

        // Read now in any case, so that no frame has to.
        let stored = game.state.stored.borrow_mut().all();
        let mut opener = displays.choose(options)?;
        let mixer = open_mixer(audio.as_deref(), options, opener.is_headless, game.assets.reporter())?;
        let request = UnitRequest::new(file.main.window.clone(), first.request.clone())
            .with_scripts(file.main.scripts.iter().cloned());
        let mut main = Unit::open(
            game.state.add_unit(),
            request,
            first,
            file.scripts.clone(),
            &mut opener,
            &game,
            &reel,
        )?;
        let loading_scene = (!file.loading_scene.is_blank())
            .then(|| SceneRequest::from(SceneSource::Reference(file.loading_scene.clone())));
        loading_scene.iter().for_each(|scene| main.stage.use_loading_scene(scene.clone(), &game));
        let mut pacer = Pacer::new(file.target_fps, options.fixed_step);
        // With its own times, a replay need keep to real time only for someone who watches.
        if reel.has_recording() || (reel.replay.is_some() && options.fixed_step.is_some()) {
            pacer.is_paced = !is_hurried && !opener.is_headless;
        }
        let waits = reel.journal.answer("waits", || waits || (!is_hurried && options.fixed_step.is_some()));
        let mut app = App {
            units: vec![main],
            scripts: ScriptList::default(),
            pacer,
            reel,
            renders_on_demand: options.render_on_demand,
            last_frame: Rc::default(),
            loading_scene,
            opener,
            mixer,
            game,
            first_scene,
            file: handle,
        };
        if waits {
            let slice = Slice::endless(&*app.game.clock);
            app.units[0].change_scenes(&app.game, &mut app.scripts, slice)?;
        }
        app.begin_reel(options, seed, stored)?;
        Ok(app)
    }

    pub(super) fn open_assets(&mut self, options: &RunOptions) -> Result<OpenedApp> {
        let factory = self.assets.as_ref().ok_or_else(|| unwired("asset manager", "assets"))?;
        let mut loaders = std::mem::take(&mut self.loaders);
        loaders.insert(0, UntypedLoader::for_sounds_of(self.audio.clone()));
        factory.open(AssetRequest { app: options.app.clone(), reporter: self.reporter.clone(), loaders })
    }

    /// Without a file, which only a check goes on from, everything has its default.
    pub(super) fn into_game(
        mut self,
        assets: Assets,
        file: Option<&AppFile>,
        options: &RunOptions,
        journal: &Journal,
        replay: Option<&Replay>,
    ) -> Game {
        let mut settings: AssetSettings = assets.manager().settings();
        settings.conventions = options.conventions.or(file.map(|file| file.conventions)).unwrap_or_default();
        settings.texture_filter = file.map(|file| file.texture_filter).unwrap_or_default();
        assets.manager().set_settings(settings);

        let (loading_policy, unloading_policy) =
            file.map(|file| (file.loading_policy, file.unloading_policy)).unwrap_or_default();
        let assets = assets.waiting(options.fixed_step.is_some());
        self.library.named = file.map(|file| file.scenes.clone()).unwrap_or_default();
        self.library.folder = DataFolder::new(
            options.data_folder.as_deref(),
            file.map_or("", |file| file.id.as_ref().unwrap_or(&file.name)),
        );
        if let Some(replay) = replay {
            self.library
                .folder
                .keep_in_memory(!replay.is_recording() && options.data_folder.is_some(), &replay.saves);
        }
        let mut state = AppState::new(self.library.folder.clone(), self.reporter);
        state.scenes = self.library.names().map(str::to_owned).collect();
        replay.iter().for_each(|replay| state.stored.borrow_mut().start_with(&replay.file.stored));
        state.actions.borrow_mut().set_file(file.map(|file| file.actions.clone()).unwrap_or_default());
        state.allowance.set(
            file.and_then(|file| file.allowance_ms).map(|ms| Duration::from_secs_f32(ms.min(1e9) / 1000.0)),
        );
        let shown = if unloading_policy == UnloadingPolicy::App { assets.keeping() } else { assets };
        let seed = replay.and_then(|replay| replay.file.seed).or(options.fixed_step.map(|_| 0));
        Game {
            library: Arc::new(self.library),
            assets: shown.with_journal(journal.clone()),
            shown,
            scripts: Rc::new(self.scripts),
            clock: self.clock.unwrap_or_else(|| Arc::new(SystemClock::default())),
            state: Rc::new(state),
            steps: file.map_or_else(FixedSteps::default, |file| FixedSteps::new(1.0 / file.fixed_rate)),
            seed: seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(())).into(),
            ahead: Default::default(),
            loading_policy,
            unloading_policy,
        }
    }
}

/// What leads to all that the scenes in an app file need.
pub(super) fn all_scenes(file: &AppFile, game: &Game) -> Reach {
    let named = file.scenes.iter().map(|(_, name, _)| name);
    let references =
        [&file.main.scene, &file.loading_scene].into_iter().filter(|scene| !scene.is_blank()).chain(named);
    let mut reach = Reach::through_scenes();
    let find = |reference| game.assets.reporter().ok(game.library.find(reference, &game.assets)).flatten();
    reach.add(references.filter_map(find).map(|scene| scene.untyped().clone()));
    reach.entered = reach.all.iter().map(|scene| scene.id()).collect();
    reach
}
