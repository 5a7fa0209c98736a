//! A playing unit: a window and what plays in it.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::displays::{Display, Opener};
use super::entering::Entering;
use super::game::Game;
use super::inspector::Inspector;
use super::pacing::Slice;
use super::reel::Reel;
use super::screens::{draw_placeholders, draw_problems};
use super::shared::UnitState;
use super::stage::Stage;
use crate::{
    Assets, Cursor, Error, Event, Frame, Image, InputState, RenderContext, RenderStats, Result, ScriptCalls,
    ScriptList, Surface, UnitId, UnitRequest, UpdateReport, WindowSettings,
};

pub(super) struct Unit {
    pub stage: Stage,
    display: Display,
    cursor: Cursor,
    /// Whether its input comes from a file. The game then has a window size of its own, and leaves the mouse alone.
    is_replayed: bool,
    /// What the app's owner has sent it.
    pub sent: Vec<Event>,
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
        reel: &Reel,
    ) -> Result<Self> {
        let mut settings = WindowSettings::clone(&*game.assets.load(&request.window)?);
        // Windows that each waited for the display would share its frames among them.
        settings.vsync &= state.id == UnitId::MAIN;
        let (cursor, scripts) = (settings.cursor, [app_scripts, request.scripts, settings.scripts.clone()]);
        let (is_replayed, wanted) = (reel.replay.is_some(), Surface::new(settings.size));
        if is_replayed {
            settings.cursor = Cursor::Normal;
        }
        let display = opener.open(settings, &game.shown)?;
        let surface = if is_replayed { wanted } else { display.window.surface() };
        state.size.set(reel.journal.answer("window-size", || surface.logical_size().to_array()).into());
        state.scale.set(Some(reel.journal.answer("window-scale", || surface.scale)));
        state.cursor.set(cursor);
        Ok(Self {
            stage: Stage::new(state, first, scripts, game)?,
            display,
            cursor,
            is_replayed,
            sent: Vec::new(),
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
        let (renderer, journal) = (&mut self.display.renderer, game.assets.journal());
        let uploads = (renderer.is_some() || journal.is_on()) && !game.assets.waits();
        let mut upload = uploads.then_some(|frame: &Frame| {
            journal.answer("uploaded", || {
                let Some(renderer) = renderer else { return 1.0 };
                let (surface, assets) = (window.surface(), game.shown.waiting(slice.waits()));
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
            })
        });
        self.stage.change_scenes(game, app, slice, upload.as_mut().map(|upload| upload as _))?;
        Ok(driver_time)
    }

    pub(super) fn poll(&mut self, app: &mut ScriptList, reel: &mut Reel) {
        // What was raised between frames, as by `on_attach`, is older than anything from the window.
        self.stage.cast(app).deliver_raised();
        // Mail is for the game's scenes, and waits for one.
        let (state, is_playing) = (&self.stage.state, !self.stage.is_loading());
        if is_playing {
            self.events.append(&mut state.mail.borrow_mut());
        }
        let from_outside = self.events.len();
        if is_playing {
            self.events.append(&mut self.sent);
        }
        reel.play(state.id, &mut self.events);
        let live = self.events.len();
        self.display.window.poll(&mut self.events);
        if self.is_replayed && self.events.drain(live..).any(|event| event == Event::CloseRequested) {
            reel.give_up();
        }
        reel.record(state.id, &self.events[from_outside..]);
        let scale = || if self.is_replayed { state.pixels().1 } else { self.display.window.surface().scale };
        state.scale.set(Some(reel.journal.answer("window-scale", scale)));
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
        if std::mem::replace(&mut self.cursor, wishes.cursor.get()) != self.cursor && !self.is_replayed {
            window.set_cursor(self.cursor);
        }
    }

    /// Off screen, a replay is drawn at the size that its window had.
    fn surface(&self) -> Surface {
        let (mut surface, (size, scale)) = (self.display.window.surface(), self.stage.state.pixels());
        if self.is_replayed && surface.offscreen && Image::check_size(size.x, size.y).is_ok() {
            (surface.size, surface.scale) = (size, scale);
        }
        surface
    }

    /// False if there is no renderer, or the window is minimised.
    pub(super) fn is_shown(&self) -> bool {
        self.display.renderer.is_some() && self.display.window.surface().size.min_element() > 0
    }

    /// Renders what the scenes have drawn. `None` if it is not shown, or that `can_wait` for a screenshot.
    pub(super) fn show(&mut self, assets: &Assets, can_wait: bool) -> Result<Option<RenderStats>> {
        if !self.is_shown() {
            return Ok(None);
        }
        self.inspector.iter_mut().for_each(|inspector| inspector.draw(&self.stage, assets.reporter()));
        let mut problems = assets.manager().problems();
        problems.extend(self.stage.problems());
        let placeholders = self.stage.placeholders(assets);
        self.overlay = (!problems.is_empty() || !placeholders.is_empty()).then(|| {
            let mut frame = Frame::default();
            let (size, scale) = self.stage.state.pixels();
            frame.set_window(size, scale);
            draw_placeholders(&placeholders, &mut frame);
            if !problems.is_empty() {
                draw_problems(&problems, &mut frame);
            }
            frame
        });
        (!can_wait).then(|| self.render(assets)).transpose()
    }

    fn render(&mut self, assets: &Assets) -> Result<RenderStats> {
        let surface = self.surface();
        let renderer = self.display.renderer.as_mut().ok_or(NO_PICTURE)?;
        let mut frames: Vec<_> = self.stage.shown().map(|(_, frame)| frame).collect();
        self.inspector.iter().for_each(|inspector| inspector.join(&mut frames));
        frames.extend(&self.overlay);
        renderer.render(&frames, &RenderContext::new(&surface, assets))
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
                .and_then(|text| game.state.folder.write_save(&name, text, game.assets.journal()));
            let event =
                if game.assets.reporter().ok(saved).is_some() { Event::saved } else { Event::save_failed };
            self.stage.state.mail.borrow_mut().push(event(name));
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
