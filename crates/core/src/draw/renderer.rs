//! The contract of a renderer.

use std::fmt;
use std::time::Duration;

use crate::{Assets, Frame, Image, Result, Surface};

/// Makes a [`Renderer`] for each window: the part of a graphics module that the wiring names.
///
/// [`Renderer`] has an example.
pub trait RendererFactory {
    /// Whether windows must come with an OpenGL 3.3 core context.
    fn needs_opengl(&self) -> bool {
        false
    }

    /// A renderer for the surface in `cx`. One whose device comes later need not wait for it, and can report what it
    /// cannot draw yet as [waiting](RenderStats::waiting).
    fn create(&mut self, cx: &RenderContext<'_>) -> Result<Box<dyn Renderer>>;
}

/// Draws frames to one surface, on the main thread. It is dropped before its window. A panic in it is not caught.
///
/// ```
/// use caique_core::glam::UVec2;
/// use caique_core::{Assets, Frame, RenderContext, RenderStats, Renderer, RendererFactory, Result, Surface};
///
/// /// Counts the objects whose meshes have arrived, and those that it must wait for.
/// struct Counter;
///
/// impl RendererFactory for Counter {
///     fn create(&mut self, _: &RenderContext) -> Result<Box<dyn Renderer>> {
///         Ok(Box::new(Counter))
///     }
/// }
///
/// impl Renderer for Counter {
///     fn render(&mut self, frames: &[&Frame], cx: &RenderContext) -> Result<RenderStats> {
///         let mut stats = RenderStats::default();
///         for batch in frames.iter().flat_map(|frame| frame.batches()) {
///             match cx.assets.poll(batch.mesh()).ready() {
///                 Some(_) => stats.instances += batch.instances().count(),
///                 None => stats.waiting += 1,
///             }
///         }
///         Ok(stats)
///     }
/// }
///
/// let (surface, assets, mut frame) = (Surface::new(UVec2::new(640, 360)), Assets::default(), Frame::default());
/// # use caique_core::{Color, Instance, Mesh, glam::Vec3};
/// let mesh = assets.add(Mesh::from_positions([Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2])?);
/// frame.push_instance(mesh.key(), None, Instance::new(&Default::default(), Color::WHITE));
/// let cx = RenderContext::new(&surface, &assets);
/// assert_eq!(Counter.create(&cx)?.render(&[&frame], &cx)?.instances, 1);
/// # Ok::<(), caique_core::Error>(())
/// ```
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

    /// The pixels that were asked for, or `None` while they are on their way. Each picture is given once. It is
    /// an error if the renderer cannot read pixels back, as by default.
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
