//! One frame, from start to finish.

use std::rc::Rc;

use caique_core::{
    Color, Error, Frame, Image, RenderContext, RenderStats, Renderer, RendererFactory, Result, Surface,
};

use crate::canvas::CanvasPass;
use crate::draw_list::DrawList;
use crate::gl::{Device, Raster};
use crate::resources::Resources;
use crate::scene::Scene;
use crate::submit::{Pass, Submitter};
use crate::target::Target;
use crate::view::{View, area, letterbox};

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
        let context = cx.surface.opengl.clone().ok_or("this surface has no OpenGL context")?;
        let device = Device::new(context, cx.surface.samples)?;
        Ok(Box::new(GlRenderer {
            resources: Resources::new(&device, cx.assets)?,
            submitter: Submitter::new(&device),
            is_software: device.is_software(),
            max_samples: device.max_samples(),
            list: DrawList::new(device.max_joints()),
            canvas: CanvasPass::new(&device),
            device,
            scene: Scene::default(),
            target: None,
            blends_light: [false; 2],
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
    scene: Scene,
    submitter: Submitter,
    canvas: CanvasPass,
    target: Option<Target>,
    /// Whether the last picture, and this one so far, has a lit and blended surface. The target is chosen before
    /// the frames that lie over the first have been looked at.
    blends_light: [bool; 2],
    wants_pixels: bool,
    pixels: Option<Image>,
    has_warned_of_camera: bool,
}

impl GlRenderer {
    /// Readies the frame's assets, and its lights if it has a view.
    fn gather(&mut self, frame: &Frame, view: Option<&View>, cx: &RenderContext<'_>) -> Result {
        let sky = frame.sky().map(|sky| self.resources.sky(sky, cx.assets)).transpose()?;
        self.list.waiting += usize::from(matches!(sky, Some((_, true))));
        self.list.gather(frame, &mut self.resources, cx.assets);
        if let Some(view) = view {
            let depths = || self.list.depths_in_view(frame, view);
            self.scene.build(frame, view, sky.map(|(look, _)| look), depths, cx.assets.reporter());
        }
        Ok(())
    }

    /// Decides what to draw, and returns the view to draw it in.
    fn prepare(&mut self, frame: &Frame, cx: &RenderContext<'_>) -> Result<Option<View>> {
        self.list.clear();
        // It would keep an unloaded panorama alive.
        self.scene.sky = None;
        let Some(view) = View::of(frame, cx.surface) else {
            let has_objects = frame.batches().next().is_some()
                || frame.skinned().len() > 0
                || frame.world_list().items().next().is_some();
            if has_objects && !std::mem::replace(&mut self.has_warned_of_camera, true) {
                let warning = Error::warning("the scene has things to draw, but no active camera");
                cx.assets.reporter().report(warning.with_help("give an entity the component \"camera\": {}"));
            }
            return Ok(None);
        };
        self.gather(frame, Some(&view), cx)?;
        self.list.build(frame, &view, self.scene.cascades.as_ref(), &mut self.resources)?;
        self.blends_light[1] |= self.list.has_lit_blending();
        Ok(Some(view))
    }

    fn prepare_canvas(&mut self, frame: &Frame, view: Option<&View>, cx: &RenderContext<'_>) -> Result {
        self.canvas.prepare(frame, view, &letterbox(frame, cx.surface), &mut self.resources, cx.assets)
    }

    /// Keeps off-screen buffers only while the frame cannot go straight to the window.
    fn fit_target(&mut self, surface: &Surface) -> Result {
        // Multisampling on the CPU would take four times as long.
        let samples =
            surface.samples.unwrap_or(if self.is_software { 1 } else { 4 }).clamp(1, self.max_samples);
        // A window's own pixels may be undefined where another window covers them.
        let is_srgb = self.blends_light.contains(&true);
        let is_needed = samples > 1 || surface.offscreen || self.wants_pixels || is_srgb;
        let wanted = (surface.size, samples, is_srgb);
        self.target.take_if(|target| !is_needed || (target.size, target.samples, target.is_srgb) != wanted);
        if is_needed && self.target.is_none() {
            self.target = Some(Target::new(&self.device, surface.size, samples, is_srgb)?);
        }
        Ok(())
    }

    /// Draws one frame over whatever is there, and returns the number of draw calls.
    fn draw(
        &mut self,
        frame: &Frame,
        surface: &Surface,
        view: Option<&View>,
        is_first: bool,
    ) -> Result<usize> {
        let mut draw_calls = 0;
        if view.is_some() {
            draw_calls += self.submitter.upload_and_cast(frame, &self.list, &self.scene)?;
        }
        if is_first {
            self.fit_target(surface)?;
        }
        let letterbox = letterbox(frame, surface);
        let has_bars = letterbox.pixels() != surface.size;
        self.device.aim(self.target.as_ref().map(Target::canvas), surface.size);
        if is_first && has_bars {
            self.device.clear(Some(Color::BLACK), false);
        }
        self.device.confine(has_bars.then(|| area(&letterbox, surface)));
        // Only meshes write depths. Without any, there are none to clear or to test against.
        let has_depths = !self.list.draws.is_empty();
        self.device.clear(is_first.then(|| frame.background()), has_depths);
        self.device.set_depth_test(has_depths);
        if let Some(view) = view {
            let can_blend_light = self.target.as_ref().is_some_and(|target| target.is_srgb);
            let pass = Pass { clip: view.clip, time: frame.time(), shows_sky: is_first, can_blend_light };
            draw_calls += self.submitter.submit(&self.list, &self.scene, pass)?;
        }
        draw_calls += self.canvas.draw(frame, &letterbox)?;
        self.device.set_depth_test(true);
        self.device.confine(None);
        Ok(draw_calls)
    }

    /// Takes the picture to where it is wanted.
    fn finish(&mut self, surface: &Surface) -> Result {
        // Copies must take the bytes as they are.
        self.device.set_raster(Raster::default());
        self.submitter.end_picture();
        self.blends_light = [self.blends_light[1], false];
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
        device.timed(|| device.begin(cx.surface.scale));
        self.resources.take_in_changes(cx.assets);
        for (position, frame) in frames.iter().copied().chain(frames.is_empty().then_some(&blank)).enumerate()
        {
            let view = self.prepare(frame, cx)?;
            self.prepare_canvas(frame, view.as_ref(), cx)?;
            stats.draw_calls +=
                device.timed(|| self.draw(frame, cx.surface, view.as_ref(), position == 0))?;
            stats.instances += self.list.visible + self.canvas.visible;
            stats.waiting += self.list.waiting + self.canvas.waiting();
        }
        device.timed(|| self.finish(cx.surface))?;
        self.resources.end_frame();
        stats.driver_time = device.take_driver_time();
        Ok(stats)
    }

    fn warm(&mut self, frame: &Frame, cx: &RenderContext<'_>) -> Result<RenderStats> {
        self.device.make_current()?;
        self.device.timed(|| self.device.begin(cx.surface.scale));
        self.resources.take_in_changes(cx.assets);
        self.list.clear();
        let view = View::of(frame, cx.surface).filter(|_| cx.surface.size.min_element() > 0);
        self.gather(frame, view.as_ref(), cx)?;
        let mut stats = RenderStats::default();
        stats.waiting = self.list.waiting;
        // Which shaders it takes is known only once its sky is.
        if view.is_some() && stats.waiting == 0 {
            let compile = || self.submitter.warm(&self.list.parts, &self.scene, cx.assets.waits());
            stats.waiting = self.device.timed(compile)?;
        }
        self.list.clear();
        self.prepare_canvas(frame, view.as_ref(), cx)?;
        self.device.timed(|| self.canvas.warm())?;
        stats.waiting += self.canvas.waiting();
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
