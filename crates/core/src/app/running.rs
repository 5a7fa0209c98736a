//! A running app, one frame at a time.

use std::sync::Arc;
use std::time::Duration;

use super::pacing::Pacer;
use super::unit::Unit;
use crate::{Assets, Entities, Error, Event, Image, Result, UntypedHandle, UpdateReport};

/// What one frame did, and what it cost.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The name of the scene.
    pub scene: Arc<str>,
    /// Whether this was a frame of the loading scene.
    pub loading: bool,
    /// All the work of the frame, without waiting for the display or for the next frame.
    pub frame_time: Duration,
    /// Events, scripts, logics and systems.
    pub update_time: Duration,
    /// The engine's time to draw, outside the graphics driver.
    pub prepare_time: Duration,
    /// The time inside the graphics driver.
    pub driver_time: Duration,
    /// Draw calls issued.
    pub draw_calls: usize,
    /// Objects that were left after culling.
    pub instances: usize,
    /// Assets in memory.
    pub assets: usize,
    /// The allowance that the scene was given, if it had one.
    pub allowance: Option<Duration>,
    /// What the scene ran and deferred.
    pub update: UpdateReport,
}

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
/// Dropping it detaches every script and closes the window.
pub struct App {
    pub(super) main: Unit,
    pub(super) assets: Assets,
    pub(super) pacer: Pacer,
    pub(super) no_display: Option<Error>,
    /// What the running app uses without any component holding it: its own files, and what was loaded ahead.
    pub(super) _held: Vec<UntypedHandle>,
}

impl App {
    /// Runs one frame, without waiting for its time. False once the app has ended.
    pub fn step(&mut self) -> bool {
        if !self.is_running() {
            return false;
        }
        let clock = self.main.stage.services.clock.clone();
        let began = clock.now();
        let dt = self.pacer.begin(began);
        self.main.stage.services.begin_frame(dt);
        self.main.poll();
        let mut given = None;
        let update = self.main.stage.update(dt, |services| {
            let allowance = self.pacer.allowance(clock.now(), services.allowance);
            given = allowance.limit();
            allowance
        });
        let updated = clock.now();

        self.main.grant_wishes();
        // Before the first picture there is no frame to stall, and half a scene is an ugly way to open.
        let is_first = self.main.stage.services.time.frame == 1;
        let drawn =
            self.main.draw(&self.assets.waiting(self.assets.waits() || is_first)).unwrap_or_else(|error| {
                self.assets.reporter().report(error);
                self.main.stage.services.window.is_closing = true;
                None
            });
        let rendered = clock.now();
        if drawn.is_some() {
            self.main.present();
        }
        let waited = clock.now() - rendered;
        self.assets.manager().maintain();
        let frame_time = clock.now() - began - waited;
        self.pacer.end(frame_time, frame_time - (updated - began));

        let drawn = drawn.unwrap_or_default();
        self.main.stage.services.last_frame = FrameStats {
            scene: self.main.stage.name.clone(),
            loading: false,
            frame_time,
            update_time: updated - began,
            prepare_time: (rendered - updated).saturating_sub(drawn.driver_time),
            driver_time: drawn.driver_time,
            draw_calls: drawn.draw_calls,
            instances: drawn.instances,
            assets: self.assets.manager().loaded_count(),
            allowance: given,
            update,
        };
        self.is_running()
    }

    /// Waits until the next frame is due. With a fixed step it does not wait.
    pub fn pace(&mut self) {
        self.pacer.wait(&*self.main.stage.services.clock);
    }

    /// False once the main window has closed.
    pub fn is_running(&self) -> bool {
        !self.main.stage.services.window.is_closing
    }

    /// Queues an event for the next frame, as if the main window had sent it.
    pub fn send(&mut self, event: Event) {
        self.main.events.push(event);
    }

    /// The entities of the main unit's scene.
    pub fn entities(&mut self) -> Result<&mut dyn Entities> {
        self.main.stage.entities().ok_or_else(|| Error::new("the current scene has no entities"))
    }

    /// The assets.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// What the last frame did.
    pub fn last_frame(&self) -> &FrameStats {
        &self.main.stage.services.last_frame
    }

    /// The picture of the last frame, with every asset in it loaded.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.main.screenshot(&self.assets.waiting(true))
    }

    /// Why there is no display, if the app asked for a real window and fell back to a headless one.
    pub fn no_display(&self) -> Option<&Error> {
        self.no_display.as_ref()
    }
}
