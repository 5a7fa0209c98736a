//! The contract of a renderer.

use std::fmt;
use std::time::Duration;

use crate::{Assets, Frame, Image, Result, Surface};

/// Makes a [`Renderer`] for each window: the part of a graphics module that the wiring names.
pub trait RendererFactory {
    /// Whether windows must come with an OpenGL 3.3 core context.
    fn needs_opengl(&self) -> bool {
        false
    }

    /// A renderer for the surface in `cx`.
    fn create(&mut self, cx: &RenderContext<'_>) -> Result<Box<dyn Renderer>>;
}

/// Draws frames to one surface, on the main thread. It is dropped before its window. A panic in it is not caught.
pub trait Renderer {
    /// Draws one picture: the first frame on its background, and each of the others over all that came before.
    ///
    /// An object whose assets are loading or gone is skipped; a broken asset is drawn as a placeholder. An
    /// error means that the renderer cannot go on, and closes its window.
    fn render(&mut self, frames: &[&Frame], cx: &RenderContext<'_>) -> Result<RenderStats>;

    /// Readies what `frame` needs, as far as one frame's budget goes, and draws nothing. What is wrong with a
    /// shader is reported.
    fn warm(&mut self, _frame: &Frame, _cx: &RenderContext<'_>) -> Result<RenderStats> {
        Ok(RenderStats::default())
    }

    /// Asks for the pixels of the next frame that is rendered.
    fn request_pixels(&mut self) {}

    /// The pixels that were asked for, or `None` while they are on their way. Each picture is given once.
    fn poll_pixels(&mut self) -> Result<Option<Image>> {
        Err("this renderer cannot read pixels back".into())
    }
}

/// What a renderer works with.
#[non_exhaustive]
pub struct RenderContext<'a> {
    /// Where to draw. Its size is never zero in [`Renderer::render`].
    pub surface: &'a Surface,
    /// What the keys in a frame name.
    pub assets: &'a Assets,
}

impl<'a> RenderContext<'a> {
    /// A context of these parts.
    pub fn new(surface: &'a Surface, assets: &'a Assets) -> Self {
        Self { surface, assets }
    }
}

impl fmt::Debug for RenderContext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RenderContext").field("surface", self.surface).finish_non_exhaustive()
    }
}

/// What one frame took.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Draw calls issued.
    pub draw_calls: usize,
    /// Objects that were left after culling.
    pub instances: usize,
    /// Batches that were skipped because their assets are still on their way.
    pub waiting: usize,
    /// Time spent inside the graphics driver.
    pub driver_time: Duration,
}
