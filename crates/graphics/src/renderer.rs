//! One frame, from start to finish.

use std::rc::Rc;

use caique_core::glam::{Mat4, Vec3A};
use caique_core::{
    Error, Frame, Image, RenderContext, RenderStats, Renderer, RendererFactory, Result, Surface,
};

use crate::cull::Frustum;
use crate::draw_list::DrawList;
use crate::gl::Device;
use crate::lights::SceneBlock;
use crate::overlay::Overlay;
use crate::resources::Resources;
use crate::submit::Submitter;
use crate::target::Target;

/// Makes OpenGL 3.3 renderers. Give it to [`Engine::renderer`](caique_core::Engine::renderer).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenGl;

impl OpenGl {
    /// The renderer with its usual settings.
    pub fn new() -> Self {
        Self
    }
}

impl RendererFactory for OpenGl {
    fn needs_opengl(&self) -> bool {
        true
    }

    fn create(&mut self, cx: &RenderContext<'_>) -> Result<Box<dyn Renderer>> {
        let device = Device::new(cx.surface.opengl.clone().ok_or("this surface has no OpenGL context")?)?;
        Ok(Box::new(GlRenderer {
            resources: Resources::new(&device, cx.assets)?,
            submitter: Submitter::new(&device),
            is_software: device.is_software(),
            max_samples: device.max_samples(),
            device,
            list: DrawList::default(),
            scene: SceneBlock::default(),
            overlay: None,
            target: None,
            wants_pixels: false,
            pixels: None,
            has_warned_of_camera: false,
        }))
    }
}

struct GlRenderer {
    device: Rc<Device>,
    is_software: bool,
    max_samples: u32,
    resources: Resources,
    list: DrawList,
    scene: SceneBlock,
    submitter: Submitter,
    /// `None` until a frame has one.
    overlay: Option<Overlay>,
    target: Option<Target>,
    wants_pixels: bool,
    pixels: Option<Image>,
    has_warned_of_camera: bool,
}

impl GlRenderer {
    /// Decides what to draw, and returns the matrix to draw it with.
    fn prepare(&mut self, frame: &Frame, cx: &RenderContext<'_>) -> Mat4 {
        self.list.clear();
        let Some((camera, placement)) = frame.camera() else {
            if frame.batches().next().is_some() && !std::mem::replace(&mut self.has_warned_of_camera, true) {
                let warning = Error::warning("the scene has things to draw, but no active camera");
                cx.assets.reporter().report(warning.with_help("give an entity the component \"camera\": {}"));
            }
            return Mat4::IDENTITY;
        };
        let clip = camera.clip_from_world(placement, cx.surface.logical_size(), frame.conventions());
        let frustum = Frustum::new(clip);
        let forward = (placement.matrix3 * Vec3A::from(frame.conventions().forward())).normalize_or_zero();
        self.list.build(frame, &frustum, forward, &mut self.resources, cx.assets);
        self.scene.build(frame, clip, forward.into(), &frustum, cx.assets.reporter());
        clip
    }

    fn prepare_overlay(&mut self, frame: &Frame, surface: &Surface) -> Result {
        if self.overlay.is_none() && frame.overlay().len() > 0 {
            self.overlay = Some(self.device.timed(|| Overlay::new(&self.device))?);
        }
        self.overlay.as_mut().map_or(Ok(()), |overlay| overlay.lay_out(frame, surface))
    }

    /// Keeps off-screen buffers only while the frame cannot go straight to the window.
    fn fit_target(&mut self, surface: &Surface) -> Result {
        // Multisampling on the CPU would take four times as long.
        let samples =
            surface.samples.unwrap_or(if self.is_software { 1 } else { 4 }).clamp(1, self.max_samples);
        // A window's own pixels may be undefined where another window covers them.
        let is_needed = samples > 1 || surface.offscreen || self.wants_pixels;
        self.target.take_if(|target| !is_needed || (target.size, target.samples) != (surface.size, samples));
        if is_needed && self.target.is_none() {
            self.target = Some(Target::new(&self.device, surface.size, samples)?);
        }
        Ok(())
    }

    /// Draws one frame over whatever is there, and returns the number of draw calls.
    fn draw(&mut self, frame: &Frame, surface: &Surface, clip: Mat4, is_first: bool) -> Result<usize> {
        if is_first {
            self.fit_target(surface)?;
            self.device.begin(self.target.as_ref().map(Target::canvas), surface.size, frame.background());
        } else if !self.list.draws.is_empty() {
            self.device.clear_depth();
        }
        let draw_calls = self.submitter.submit(&self.list, &self.scene, clip, frame.time())?;
        Ok(draw_calls + self.overlay.as_mut().map_or(Ok(0), |overlay| overlay.draw(surface))?)
    }

    /// Takes the picture to where it is wanted.
    fn finish(&mut self, surface: &Surface) -> Result {
        if let Some(picture) = self.target.as_ref().map(Target::resolve) {
            if std::mem::take(&mut self.wants_pixels) {
                self.pixels = Some(picture.read()?);
            }
            if !surface.offscreen {
                picture.copy_to(None);
            }
        }
        // Off screen nothing else would hold the queue of frames back. A software driver's work is the CPU's,
        // and belongs in the frame's time.
        if surface.offscreen || self.is_software {
            self.device.finish();
        }
        // Asking costs a round trip to a threaded driver, so players' builds do not.
        if cfg!(debug_assertions) {
            self.device.check()?;
        }
        Ok(())
    }
}

impl Renderer for GlRenderer {
    fn render(&mut self, frames: &[&Frame], cx: &RenderContext<'_>) -> Result<RenderStats> {
        let mut stats = RenderStats::default();
        if cx.surface.size.min_element() == 0 {
            return Ok(stats);
        }
        let (device, blank) = (self.device.clone(), Frame::default());
        device.make_current()?;
        self.resources.take_in_changes(cx.assets);
        for (position, frame) in frames.iter().copied().chain(frames.is_empty().then_some(&blank)).enumerate()
        {
            let clip = self.prepare(frame, cx);
            self.prepare_overlay(frame, cx.surface)?;
            stats.draw_calls += device.timed(|| self.draw(frame, cx.surface, clip, position == 0))?;
            stats.instances += self.list.visible;
            stats.waiting += self.list.waiting;
        }
        device.timed(|| self.finish(cx.surface))?;
        self.resources.end_frame();
        stats.driver_time = device.take_driver_time();
        Ok(stats)
    }

    fn warm(&mut self, frame: &Frame, cx: &RenderContext<'_>) -> Result<RenderStats> {
        self.device.make_current()?;
        self.resources.take_in_changes(cx.assets);
        let (mut stats, mut parts) = (RenderStats::default(), Vec::new());
        stats.waiting = frame
            .batches()
            .filter(|batch| self.resources.parts(batch, cx.assets, &mut parts).is_none())
            .count();
        stats.driver_time = self.device.take_driver_time();
        Ok(stats)
    }

    fn request_pixels(&mut self) {
        self.wants_pixels = true;
    }

    fn poll_pixels(&mut self) -> Result<Option<Image>> {
        Ok(self.pixels.take())
    }
}
