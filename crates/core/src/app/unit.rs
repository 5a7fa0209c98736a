//! A playing unit: a window and what plays in it.

use std::time::{Duration, Instant};

use super::stage::Stage;
use crate::{
    Assets, Cursor, Error, Event, Frame, Image, RenderContext, RenderStats, Renderer, Result, Window,
};

pub(super) struct Unit {
    pub stage: Stage,
    /// Events that wait for the next frame, ahead of the window's own.
    pub events: Vec<Event>,
    frame: Frame,
    // Declared before the window, so that it frees its objects while the window is still open.
    renderer: Option<Box<dyn Renderer>>,
    window: Box<dyn Window>,
    cursor: Cursor,
}

impl Unit {
    pub(super) fn new(
        mut stage: Stage,
        window: Box<dyn Window>,
        renderer: Option<Box<dyn Renderer>>,
        cursor: Cursor,
    ) -> Self {
        stage.services.window.size = window.surface().logical_size();
        stage.services.window.cursor = cursor;
        Self { stage, events: Vec::new(), frame: Frame::default(), renderer, window, cursor }
    }

    pub(super) fn poll(&mut self) {
        self.window.poll(&mut self.events);
        for event in self.events.drain(..) {
            self.stage.handle(&event);
        }
    }

    /// Does to the window what scripts have asked for.
    pub(super) fn grant_wishes(&mut self) {
        let wishes = &mut self.stage.services.window;
        if let Some(title) = wishes.new_title.take() {
            self.window.set_title(&title);
        }
        if std::mem::replace(&mut self.cursor, wishes.cursor) != wishes.cursor {
            self.window.set_cursor(wishes.cursor);
        }
    }

    /// Draws the scene. `None` if there is no renderer, or the window is minimised.
    pub(super) fn draw(&mut self, assets: &Assets) -> Result<Option<RenderStats>> {
        let surface = self.window.surface();
        let Some(renderer) = self.renderer.as_mut().filter(|_| surface.size.min_element() > 0) else {
            return Ok(None);
        };
        self.stage.draw(&mut self.frame);
        renderer.render(&self.frame, &RenderContext::new(&surface, assets)).map(Some)
    }

    pub(super) fn present(&mut self) {
        self.window.present();
    }

    /// Renders the last frame again, and waits for its pixels.
    pub(super) fn screenshot(&mut self, assets: &Assets) -> Result<Image> {
        const PATIENCE: Duration = Duration::from_secs(10);
        let renderer = self.renderer.as_mut().ok_or("there is no picture without a renderer")?;
        let surface = self.window.surface();
        if surface.size.min_element() == 0 {
            return Err(Error::new("there is no picture while the window is minimised"));
        }
        if self.stage.services.time.frame == 0 {
            self.stage.draw(&mut self.frame);
        }
        renderer.request_pixels();
        renderer.render(&self.frame, &RenderContext::new(&surface, assets))?;
        let asked = Instant::now();
        while asked.elapsed() < PATIENCE {
            match renderer.poll_pixels()? {
                Some(image) => return Ok(image),
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        Err(Error::new(format!("the renderer gave no pixels within {PATIENCE:?}")))
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        self.stage.stop();
    }
}
