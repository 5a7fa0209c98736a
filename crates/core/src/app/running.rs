//! A running app, one frame at a time.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::displays::Opener;
use super::entering::Entering;
use super::game::Game;
use super::pacing::Pacer;
use super::reel::Reel;
use super::stats::LastFrame;
use super::unit::Unit;
use crate::{
    AppFile, AssetId, AssetState, Assets, Context, Entities, Error, Event, FrameStats, Handle, Image, Mixer,
    Result, SceneRequest, ScriptCalls, ScriptList, UnitId, WindowSettings,
};

/// A running game. [`Engine::start`](crate::Engine::start) makes one.
///
/// ```no_run
/// # fn play(mut app: caique_core::App) {
/// while app.step() {
///     app.pace();
/// }
/// # }
/// ```
///
/// Dropping it detaches every script, writes the stored values and closes the windows.
pub struct App {
    /// The main unit is first, and stays to the end.
    pub(super) units: Vec<Unit>,
    pub(super) scripts: ScriptList,
    pub(super) game: Game,
    pub(super) opener: Opener,
    pub(super) mixer: Option<Box<dyn Mixer>>,
    pub(super) loading_scene: Option<SceneRequest>,
    pub(super) pacer: Pacer,
    pub(super) last_frame: Rc<LastFrame>,
    pub(super) reel: Reel,
    pub(super) renders_on_demand: bool,
    /// The file that the run started from, if that is outside the asset root.
    pub(super) first_scene: Option<PathBuf>,
    pub(super) file: Handle<AppFile>,
}

impl App {
    /// Runs one frame, without waiting for its time. False once the app has ended.
    pub fn step(&mut self) -> bool {
        if !self.is_running() {
            return false;
        }
        let clock = self.game.clock.clone();
        let began = clock.now();
        let (mut dt, recorded) = (self.pacer.begin(began), self.reel.begin_frame());
        if self.reel.has_recording() || (self.reel.replay.is_some() && self.game.assets.waits()) {
            dt = self.pacer.replay(recorded);
        }
        let mut stats = FrameStats::default();

        self.open_units();
        if let Some(changed) = self.game.assets.manager().take_reloaded() {
            self.game.scripts.languages().for_each(|language| language.reload(&changed, &self.game.assets));
            self.reload_actions(&changed);
            self.units.iter_mut().for_each(|unit| unit.stage.reload(&changed));
            self.game.state.sounds.borrow_mut().reload(&changed);
        }
        self.change_scenes(began, &mut stats);
        dt = self.reel.count_frame(self.is_loading()).unwrap_or(dt);
        self.game.state.sounds.borrow_mut().dt = Some(dt);
        self.update(dt, &mut stats);
        self.play_sounds(dt);
        let updated = clock.now();
        stats.update_time = (updated - began).saturating_sub(stats.driver_time);
        let waited = self.draw(&mut stats);
        self.end_frame();
        self.end_reel_frame(dt);

        stats.frame_time = clock.now() - began - waited;
        stats.assets = self.game.assets.manager().loaded_count();
        self.pacer.end(stats.frame_time, stats.frame_time - (updated - began));
        for inspector in self.units.iter_mut().filter_map(|unit| unit.inspector.as_mut()) {
            inspector.record(&stats, began, self.pacer.period);
        }
        self.last_frame = Rc::new(LastFrame::new(stats));
        self.is_running()
    }

    fn reload_actions(&self, changed: &[AssetId]) {
        if changed.contains(&self.file.untyped().id())
            && let Ok(file) = self.game.assets.load(&self.file)
        {
            self.game.state.actions.borrow_mut().set_file(file.actions.clone());
        }
    }

    fn open_units(&mut self) {
        let mut opening = self.game.state.opening.take();
        opening.retain(|(state, _)| !state.is_closing.get());
        let assets = &self.game.assets;
        let unread = opening.extract_if(.., |(_, request)| {
            is_unread(&request.window, assets) | !request.scripts.poll_files(assets)
        });
        self.game.state.opening.borrow_mut().extend(unread);
        for (state, request) in opening {
            let first = Entering::new(request.scene.clone(), false, &self.game);
            let opened = Unit::open(
                state.clone(),
                request,
                first,
                ScriptCalls::default(),
                &mut self.opener,
                &self.game,
                &self.reel,
            );
            match self.game.assets.reporter().ok(opened) {
                Some(mut unit) => {
                    self.loading_scene
                        .iter()
                        .for_each(|scene| unit.stage.use_loading_scene(scene.clone(), &self.game));
                    self.units.push(unit);
                }
                None => state.is_closing.set(true),
            }
        }
    }

    fn change_scenes(&mut self, began: Duration, stats: &mut FrameStats) {
        let slice = self.pacer.slice(&*self.game.clock, began);
        for unit in &mut self.units {
            match self.game.assets.reporter().ok(unit.change_scenes(&self.game, &mut self.scripts, slice)) {
                Some(driver_time) => stats.driver_time += driver_time,
                None => unit.stage.state.is_closing.set(true),
            }
        }
    }

    fn update(&mut self, dt: f32, stats: &mut FrameStats) {
        let count = self.units.len();
        for (position, unit) in self.units.iter_mut().enumerate() {
            unit.stage.begin_frame(dt);
            unit.stage.front().services.last_frame = self.last_frame.clone();
            unit.poll(&mut self.scripts, &mut self.reel);
            let mut given = None;
            let update = unit.stage.cast(&mut self.scripts).update(|| {
                let allowance = self.pacer.allowance(
                    self.game.clock.now(),
                    self.game.state.allowance.get(),
                    (count - position) as u32,
                );
                given = allowance.limit();
                allowance
            });
            unit.inspect(given, &update);
            if position == 0 {
                (stats.scene, stats.loading) =
                    (unit.stage.front().services.name.clone(), unit.stage.is_loading());
                (stats.allowance, stats.update) = (given, update);
            }
        }
    }

    /// Returns the time that was spent waiting for the display.
    fn draw(&mut self, stats: &mut FrameStats) -> Duration {
        let (clock, assets, mut waited) = (&self.game.clock, &self.game.shown, Duration::ZERO);
        for unit in &mut self.units {
            let began = clock.now();
            unit.grant_wishes();
            // `on_draw` may change the game, so a recording and its replay call it whether or not anything is shown.
            if self.reel.journal.is_on() || unit.is_shown() {
                unit.stage.draw(&mut self.scripts);
            }
            let drawn = assets.reporter().ok(unit.show(assets, self.renders_on_demand));
            let rendered = clock.now();
            match drawn {
                Some(Some(_)) => unit.present(),
                Some(None) => {}
                None => unit.stage.state.is_closing.set(true),
            }
            waited += clock.now() - rendered;
            let drawn = drawn.flatten().unwrap_or_default();
            stats.prepare_time += (rendered - began).saturating_sub(drawn.driver_time);
            stats.driver_time += drawn.driver_time;
            stats.draw_calls += drawn.draw_calls;
            stats.instances += drawn.instances;
        }
        waited
    }

    /// Saves and unloading.
    fn end_frame(&mut self) {
        if self.reel.is_given_up {
            self.units[0].stage.state.is_closing.set(true);
        }
        self.units.iter_mut().for_each(|unit| unit.save(&self.game));
        for mut unit in self.units.extract_if(1.., |unit| unit.stage.state.is_closing.get()) {
            unit.stage.stop(&mut self.scripts);
        }
        self.game.state.units.borrow_mut().retain(|unit| !unit.is_closing.get());
        self.game.state.stored.borrow_mut().maintain();
        self.game.assets.manager().maintain();
    }

    /// Waits until the next frame is due. With a fixed step it does not wait, nor in a recording's replay off screen.
    pub fn pace(&mut self) {
        self.pacer.wait(&*self.game.clock);
    }

    /// False once the main window has closed.
    pub fn is_running(&self) -> bool {
        !self.units[0].stage.state.is_closing.get()
    }

    /// Whether the main unit is showing its loading scene, or has never had another.
    pub fn is_loading(&self) -> bool {
        self.units[0].stage.is_loading()
    }

    /// Queues an event for the next frame of the main unit's scene, as if its window had sent it.
    pub fn send(&mut self, event: Event) {
        self.units[0].sent.push(event);
    }

    /// The entities of the main unit's scene.
    pub fn entities(&mut self) -> Result<&mut dyn Entities> {
        self.units[0]
            .stage
            .front()
            .scene
            .entities()
            .ok_or_else(|| Error::new("the current scene has no entities"))
    }

    /// What a script of a playing unit would be handed, to do between frames whatever it can do.
    pub fn context(&mut self, unit: UnitId) -> Result<Context<'_>> {
        Ok(find(&mut self.units, unit)?.stage.front().context())
    }

    /// The assets.
    pub fn assets(&self) -> &Assets {
        &self.game.assets
    }

    /// What the last frame did.
    pub fn last_frame(&self) -> &FrameStats {
        &self.last_frame.measured
    }

    /// What is wrong with the edits that have not taken effect, as it is shown over the game.
    pub fn problems(&self) -> Vec<Error> {
        let of_scenes = self.units.iter().flat_map(|unit| unit.stage.problems());
        self.game.assets.manager().problems().into_iter().chain(of_scenes).collect()
    }

    /// The picture of the main unit's last frame, with every asset in it loaded.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.screenshot_of(UnitId::MAIN)
    }

    /// The picture of a playing unit's last frame, with every asset in it loaded.
    pub fn screenshot_of(&mut self, unit: UnitId) -> Result<Image> {
        find(&mut self.units, unit)?.screenshot(&mut self.scripts, &self.game.shown.waiting(true))
    }

    /// Why there is no display, if the app asked for a real window and fell back to a headless one.
    pub fn no_display(&self) -> Option<&Error> {
        self.opener.no_display.as_ref()
    }
}

/// Whether a window's file or its icon is still on its way.
fn is_unread(window: &Handle<WindowSettings>, assets: &Assets) -> bool {
    match assets.poll(window) {
        AssetState::Ready(settings) => {
            settings.icon.as_ref().is_some_and(|icon| matches!(assets.poll(icon), AssetState::Loading))
        }
        state => matches!(state, AssetState::Loading),
    }
}

fn find(units: &mut [Unit], id: UnitId) -> Result<&mut Unit> {
    units
        .iter_mut()
        .find(|unit| unit.stage.state.id == id)
        .ok_or_else(|| Error::new("this playing unit is not open"))
}

impl Drop for App {
    fn drop(&mut self) {
        self.end_reel();
        self.units.iter_mut().rev().for_each(|unit| unit.stage.stop(&mut self.scripts));
        self.game.state.stored.borrow_mut().flush();
        self.game.assets.manager().clone().settle_names();
    }
}
