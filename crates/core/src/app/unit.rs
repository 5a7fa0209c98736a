//! A playing unit: a window and what plays in it.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::displays::{Display, Opener};
use super::entering::Entering;
use super::game::Game;
use super::inspector::Inspector;
use super::pacing::Slice;
use super::screens::draw_problems;
use super::shared::UnitState;
use super::stage::Stage;
use crate::save::write_atomically;
use crate::{
    Assets, Cursor, Error, Event, Frame, Image, InputState, RenderContext, RenderStats, Result, ScriptCalls,
    ScriptList, UnitId, UnitRequest, UpdateReport, WindowSettings,
};

pub(super) struct Unit {
    pub stage: Stage,
    display: Display,
    cursor: Cursor,
    /// What the devices are doing, whether or not the game is told.
    devices: InputState,
    /// Spare memory for the window's events, and for what scripts hear of one.
    events: Vec<Event>,
    heard: Vec<Event>,
    /// The errors that are shown over the game, if there are any.
    overlay: Option<Frame>,
    /// The F3 overlay, while it is shown.
    pub inspector: Option<Box<Inspector>>,
}

impl Unit {
    /// Opens the window while `first` is being built.
    pub(super) fn open(
        state: Rc<UnitState>,
        request: UnitRequest,
        first: Entering,
        app_scripts: ScriptCalls,
        opener: &mut Opener,
        game: &Game,
    ) -> Result<Self> {
        let mut settings = WindowSettings::clone(&*game.assets.load(&request.window)?);
        // Windows that each waited for the display would share its frames among them.
        settings.vsync &= state.id == UnitId::MAIN;
        let (cursor, scripts) = (settings.cursor, [app_scripts, request.scripts, settings.scripts.clone()]);
        let display = opener.open(settings, &game.assets)?;
        state.size.set(display.window.surface().logical_size());
        state.scale.set(Some(display.window.surface().scale));
        state.cursor.set(cursor);
        Ok(Self {
            stage: Stage::new(state, first, scripts, game)?,
            display,
            cursor,
            devices: InputState::default(),
            events: Vec::new(),
            heard: Vec::new(),
            overlay: None,
            inspector: None,
        })
    }

    /// Returns the time that it spent in the graphics driver. An error means that the unit has no scene to play.
    pub(super) fn change_scenes(
        &mut self,
        game: &Game,
        app: &mut ScriptList,
        slice: Slice<'_>,
    ) -> Result<Duration> {
        let (window, mut driver_time) = (&self.display.window, Duration::ZERO);
        // Where loads are waited for, drawing does that by itself.
        let mut upload = self.display.renderer.as_mut().filter(|_| !game.assets.waits()).map(|renderer| {
            |frame: &Frame| {
                let (surface, assets) = (window.surface(), game.assets.waiting(slice.waits()));
                let stats = assets
                    .reporter()
                    .ok(renderer.warm(frame, &RenderContext::new(&surface, &assets)))
                    .unwrap_or_default();
                driver_time += stats.driver_time;
                if stats.waiting == 0 || slice.waits() {
                    1.0
                } else {
                    (1.0 - stats.waiting as f32
                        / (frame.batches().count() + frame.skinned().len() + 1) as f32)
                        .clamp(0.0, 0.999)
                }
            }
        });
        self.stage.change_scenes(game, app, slice, upload.as_mut().map(|upload| upload as _))?;
        Ok(driver_time)
    }

    pub(super) fn poll(&mut self, app: &mut ScriptList) {
        // What was raised between frames, as by `on_attach`, is older than anything from the window.
        self.stage.cast(app).deliver_raised();
        // Mail is for the game's scenes, and waits for one.
        if !self.stage.is_loading() {
            self.events.append(&mut self.stage.state.mail.borrow_mut());
        }
        self.display.window.poll(&mut self.events);
        self.stage.state.scale.set(Some(self.display.window.surface().scale));
        for event in self.events.drain(..) {
            self.devices.take_in(event, &mut self.heard);
            self.heard.drain(..).for_each(|event| self.stage.handle(event, app));
        }
    }

    /// Shows or hides the F3 overlay, and tells it of this frame's update.
    pub(super) fn inspect(&mut self, allowance: Option<Duration>, update: &UpdateReport) {
        if self.stage.state.is_inspected.get() {
            self.inspector.get_or_insert_default().update = (allowance, update.clone());
        } else {
            self.inspector = None;
        }
    }

    /// Does to the window what scripts have asked for.
    pub(super) fn grant_wishes(&mut self) {
        let (wishes, window) = (&self.stage.state, &mut self.display.window);
        if let Some(title) = wishes.new_title.take() {
            window.set_title(&title);
        }
        if std::mem::replace(&mut self.cursor, wishes.cursor.get()) != self.cursor {
            window.set_cursor(self.cursor);
        }
    }

    /// Draws the scenes. `None` if there is no renderer, or the window is minimised.
    pub(super) fn draw(&mut self, app: &mut ScriptList, assets: &Assets) -> Result<Option<RenderStats>> {
        if self.display.renderer.is_none() || self.display.window.surface().size.min_element() == 0 {
            return Ok(None);
        }
        self.stage.draw(app);
        self.inspector.iter_mut().for_each(|inspector| inspector.draw(&self.stage, assets.reporter()));
        let mut problems = assets.manager().problems();
        problems.extend(self.stage.problems());
        self.overlay = (!problems.is_empty()).then(|| {
            let mut frame = Frame::default();
            let (size, scale) = self.stage.state.pixels();
            frame.set_window(size, scale);
            draw_problems(&problems, &mut frame);
            frame
        });
        self.render(assets).map(Some)
    }

    fn render(&mut self, assets: &Assets) -> Result<RenderStats> {
        let renderer = self.display.renderer.as_mut().ok_or(NO_PICTURE)?;
        let mut frames: Vec<_> = self.stage.shown().map(|(_, frame)| frame).collect();
        self.inspector.iter().for_each(|inspector| inspector.join(&mut frames));
        frames.extend(&self.overlay);
        renderer.render(&frames, &RenderContext::new(&self.display.window.surface(), assets))
    }

    pub(super) fn present(&mut self) {
        self.display.window.present();
    }

    /// Makes the saves that scripts have asked for.
    pub(super) fn save(&mut self, game: &Game) {
        if self.stage.is_loading() {
            return;
        }
        for name in self.stage.state.saves.take() {
            let saved = self.stage.stack[0]
                .save(game)
                .and_then(|text| write_atomically(&game.state.folder.save_path(&name)?, &text));
            let event =
                if game.assets.reporter().ok(saved).is_some() { Event::Saved } else { Event::SaveFailed };
            self.stage.state.mail.borrow_mut().push(event(name.into()));
        }
    }

    /// Renders the last frame again, and waits for its pixels.
    pub(super) fn screenshot(&mut self, app: &mut ScriptList, assets: &Assets) -> Result<Image> {
        const PATIENCE: Duration = Duration::from_secs(10);

        if self.display.window.surface().size.min_element() == 0 {
            return Err(Error::new("there is no picture while the window is minimised"));
        }
        if self.stage.front().frame.is_none() {
            self.stage.draw(app);
        }
        self.display.renderer.as_mut().ok_or(NO_PICTURE)?.request_pixels();
        self.render(assets)?;
        let asked = Instant::now();
        while asked.elapsed() < PATIENCE {
            match self.display.renderer.as_mut().ok_or(NO_PICTURE)?.poll_pixels()? {
                Some(image) => return Ok(image),
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        Err(Error::new(format!("the renderer gave no pixels within {PATIENCE:?}")))
    }
}

const NO_PICTURE: &str = "there is no picture without a renderer";
