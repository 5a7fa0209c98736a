//! Safe wrappers over the OpenGL calls that the renderer makes.
//!
//! Every call here relies on two facts, which the safety comments call **the device's invariant**:
//!
//! - The functions are loaded. [`Device::new`] refuses a driver that lacks any function of OpenGL 3.3.
//! - The device's context is current. A `Device` cannot leave its thread, but an asset manager or a loader may make
//!   another context current while the renderer asks it for something. So the renderer makes its own current on every
//!   entry, [`Device::timed`] does before each stretch of calls, and [`Object`] does as it is made and deleted.
//!
//! Given those, a call that passes no pointer can at worst raise a GL error.

mod buffer;
mod crowd;
mod debug;
mod framebuffer;
mod layers;
mod program;
mod quads;
mod texture;

use std::cell::Cell;
use std::ffi::CStr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use caique_core::glam::UVec2;
use caique_core::{Color, Error, OpenGlContext, Result};
use glad_gl::gl;

pub(crate) use buffer::{Geometry, InstanceBuffer, JointBuffer, UniformBuffer};
pub(crate) use crowd::CrowdBuffer;
pub(crate) use framebuffer::Framebuffer;
pub(crate) use layers::{Cover, Layers};
pub(crate) use program::{Program, ProgramError, SlotType, UniformSlot};
pub(crate) use quads::{Details, Quad, QuadBuffer};
pub(crate) use texture::{Sampler, Texture};

/// One context, and its functions.
pub(crate) struct Device {
    gl: gl::Gl,
    context: Rc<dyn OpenGlContext>,
    driver_time: Cell<Duration>,
    raster: Cell<Option<Raster>>,
    /// The most reads along a slanted texture, if the driver can filter so.
    anisotropy: Option<i32>,
    /// `None` in players' builds, and where the driver has no debug output.
    complaint: Option<debug::Complaint>,
}

/// How triangles become pixels.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Raster {
    pub double_sided: bool,
    pub blend: bool,
    /// The transform turns the mesh inside out, so its front faces go clockwise.
    pub mirrored: bool,
    /// The shader writes amounts of light, which a framebuffer of sRGB blends as such.
    pub linear: bool,
}

/// Parts of the names of functions that the bindings ask for, and that OpenGL 3.3 does not promise.
const OPTIONAL: [&str; 5] = ["Debug", "Label", "GetPointerv", "KHR", "ARB"];

/// Of `GL_EXT_texture_filter_anisotropic`, which the bindings leave out.
const MAX_TEXTURE_MAX_ANISOTROPY: gl::GLenum = 0x84FF;

/// The side of a mesh's point, in logical pixels.
const POINT_SIZE: f32 = 4.0;

impl Device {
    /// `samples` are those that the window asks for.
    pub(crate) fn new(context: Rc<dyn OpenGlContext>, samples: Option<u32>) -> Result<Rc<Self>> {
        context.make_current()?;
        let mut missing = None;
        let gl = gl::load(|name| {
            let address = context.proc_address(name);
            if address.is_null() && !OPTIONAL.iter().any(|part| name.contains(part)) {
                missing.get_or_insert(name);
            }
            address
        });
        let too_old = || Error::new("the graphics driver does not offer OpenGL 3.3");
        if let Some(name) = missing {
            return Err(too_old().with_note(format!("it lacks {name}")));
        }
        let (driver_time, raster, anisotropy, complaint) = Default::default();
        let mut device = Self { gl, context, driver_time, raster, anisotropy, complaint };
        if (device.integer(gl::MAJOR_VERSION), device.integer(gl::MINOR_VERSION)) < (3, 3) {
            return Err(too_old().with_note(format!("it offers {}", device.string(gl::VERSION))));
        }
        let anisotropic = [c"GL_EXT_texture_filter_anisotropic", c"GL_ARB_texture_filter_anisotropic"];
        // On the CPU it can make a frame ten times as long, so there it comes only with multisampling.
        let is_wanted = !device.is_software() || samples.is_some_and(|samples| samples > 1);
        if is_wanted && anisotropic.iter().any(|name| device.lists(name)) {
            device.anisotropy = Some(device.integer(MAX_TEXTURE_MAX_ANISOTROPY).clamp(1, 16));
        }
        // Synchronous output stops a driver from using its own thread, so players' builds go without.
        if cfg!(debug_assertions) && device.lists(c"GL_KHR_debug") {
            // SAFETY: the device's invariant; the extension is listed, and `drop` stops the listening.
            unsafe { device.complaint.insert(debug::Complaint::default()).listen(&device.gl) };
        }
        Ok(Rc::new(device))
    }

    fn lists(&self, extension: &CStr) -> bool {
        (0..self.integer(gl::NUM_EXTENSIONS) as u32).any(|index| {
            // SAFETY: the device's invariant; the answer is null or a static, zero-terminated string.
            unsafe {
                let name = self.gl.GetStringi(gl::EXTENSIONS, index);
                !name.is_null() && CStr::from_ptr(name.cast()) == extension
            }
        })
    }

    pub(crate) fn make_current(&self) -> Result {
        self.context.make_current()
    }

    /// Takes the context back from any foreign code that has run since the renderer was entered.
    fn reclaim(&self) {
        // It has only just worked, and no call may be made without it.
        self.make_current().expect("the OpenGL context was lost in the middle of a frame");
    }

    /// Runs calls into the driver, and counts their time as the driver's. They must not ask for any asset.
    pub(crate) fn timed<T>(&self, calls: impl FnOnce() -> T) -> T {
        let (before, start) = (self.driver_time.get(), Instant::now());
        self.reclaim();
        let result = calls();
        self.driver_time.set(before + start.elapsed());
        result
    }

    pub(crate) fn take_driver_time(&self) -> Duration {
        self.driver_time.take()
    }

    /// Whether the driver draws on the CPU.
    pub(crate) fn is_software(&self) -> bool {
        let name = self.string(gl::RENDERER).to_ascii_lowercase();
        ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]
            .iter()
            .any(|part| name.contains(part))
    }

    pub(crate) fn max_samples(&self) -> u32 {
        self.integer(gl::MAX_SAMPLES).max(1) as u32
    }

    /// The most joints in one [`JointBuffer`]. A float holds the place of each exactly.
    pub(crate) fn max_joints(&self) -> usize {
        (self.integer(gl::MAX_TEXTURE_BUFFER_SIZE) as usize / 3).min(1 << f32::MANTISSA_DIGITS)
    }

    /// Reads a parameter that is one integer.
    fn integer(&self, parameter: gl::GLenum) -> i32 {
        let mut value = 0;
        // SAFETY: the device's invariant; every parameter that this module asks for is a single integer.
        unsafe { self.gl.GetIntegerv(parameter, &mut value) };
        value
    }

    fn string(&self, parameter: gl::GLenum) -> String {
        // SAFETY: the device's invariant; the answer is null or a static, zero-terminated string.
        unsafe {
            let text = self.gl.GetString(parameter);
            if text.is_null() {
                String::new()
            } else {
                CStr::from_ptr(text.cast()).to_string_lossy().into_owned()
            }
        }
    }

    /// Sets the state that all drawing relies on, for `scale` real pixels to a logical one.
    pub(crate) fn begin(&self, scale: f32) {
        // Whoever shares the context may have changed anything since the last picture.
        self.raster.set(None);
        // SAFETY: the device's invariant.
        unsafe {
            self.gl.Enable(gl::DEPTH_TEST);
            self.gl.DepthFunc(gl::LEQUAL);
            self.gl.BlendFuncSeparate(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA, gl::ZERO, gl::ONE);
            self.gl.PointSize((POINT_SIZE * scale).max(1.0));
        }
    }

    /// Sends what is drawn next to `target`, or to the window.
    pub(crate) fn aim(&self, target: Option<&Framebuffer>, size: UVec2) {
        // SAFETY: the device's invariant.
        unsafe {
            self.gl.BindFramebuffer(gl::FRAMEBUFFER, target.map_or(0, Framebuffer::name));
            self.gl.Viewport(0, 0, size.x as i32, size.y as i32);
        }
    }

    /// Keeps drawing and clearing to a part of the target: its bottom left corner and its size. `None` lifts that,
    /// and leaves the viewport as it is.
    pub(crate) fn confine(&self, area: Option<[UVec2; 2]>) {
        self.switch(gl::SCISSOR_TEST, area.is_some());
        if let Some([corner, size]) = area.map(|area| area.map(|pair| pair.as_ivec2())) {
            // SAFETY: the device's invariant.
            unsafe {
                self.gl.Viewport(corner.x, corner.y, size.x, size.y);
                self.gl.Scissor(corner.x, corner.y, size.x, size.y);
            }
        }
    }

    /// Clears the colour, if one is given, and the depth, if asked to.
    pub(crate) fn clear(&self, color: Option<Color>, depth: bool) {
        // Blending switches off the writing of depth, and that holds for clearing too.
        self.set_raster(Raster::default());
        let parts = color.map_or(0, |_| gl::COLOR_BUFFER_BIT) | if depth { gl::DEPTH_BUFFER_BIT } else { 0 };
        // SAFETY: the device's invariant.
        unsafe {
            color.into_iter().for_each(|color| self.gl.ClearColor(color.r, color.g, color.b, 1.0));
            self.gl.Clear(parts);
        }
    }

    /// While it is off, depths are neither read nor written.
    pub(crate) fn set_depth_test(&self, is_on: bool) {
        self.switch(gl::DEPTH_TEST, is_on);
    }

    /// While it is on, depths are pushed back by their slope, and what is before the near plane is pressed flat
    /// against it: a caster can be any way off toward the sun, and cost the map no precision.
    pub(crate) fn set_casting(&self, is_on: bool) {
        self.switch(gl::DEPTH_CLAMP, is_on);
        self.switch(gl::POLYGON_OFFSET_FILL, is_on);
        // SAFETY: the device's invariant.
        unsafe { self.gl.PolygonOffset(1.0, 2.0) }
    }

    fn switch(&self, capability: gl::GLenum, is_on: bool) {
        // SAFETY: the device's invariant.
        unsafe { if is_on { self.gl.Enable(capability) } else { self.gl.Disable(capability) } }
    }

    pub(crate) fn set_raster(&self, raster: Raster) {
        if self.raster.replace(Some(raster)) == Some(raster) {
            return;
        }
        self.switch(gl::CULL_FACE, !raster.double_sided);
        self.switch(gl::BLEND, raster.blend);
        self.switch(gl::FRAMEBUFFER_SRGB, raster.linear);
        // SAFETY: the device's invariant.
        unsafe {
            self.gl.DepthMask(u8::from(!raster.blend));
            self.gl.FrontFace(if raster.mirrored { gl::CW } else { gl::CCW });
        }
    }

    /// Blends what `draw` draws as colours that are multiplied by their alpha already.
    fn premultiplied(&self, draw: impl FnOnce()) {
        // SAFETY: the device's invariant.
        let blend =
            |own| unsafe { self.gl.BlendFuncSeparate(own, gl::ONE_MINUS_SRC_ALPHA, gl::ZERO, gl::ONE) };
        blend(gl::ONE);
        draw();
        blend(gl::SRC_ALPHA);
    }

    /// Waits until everything is drawn.
    pub(crate) fn finish(&self) {
        // SAFETY: the device's invariant.
        unsafe { self.gl.Finish() }
    }

    /// The first error that the driver has recorded since the last call.
    pub(crate) fn check(&self) -> Result {
        // SAFETY: the device's invariant.
        match (unsafe { self.gl.GetError() }, self.complaint.as_ref().and_then(debug::Complaint::take)) {
            (gl::OUT_OF_MEMORY, _) => Err(Error::new("the graphics driver is out of memory")),
            (_, Some(complaint)) => {
                Err(Error::new(format!("the graphics driver reported an error: {complaint}")))
            }
            (gl::NO_ERROR, None) => Ok(()),
            (code, None) => Err(Error::new(format!("the graphics driver reported error {code:#06x}"))),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let Some(complaint) = self.complaint.take() else { return };
        if self.make_current().is_ok() {
            // SAFETY: the device's invariant; there is a complaint only where the extension is listed.
            unsafe { debug::stop(&self.gl) }
        } else {
            // The driver still has its address.
            std::mem::forget(complaint);
        }
    }
}

type Generate = unsafe fn(&gl::Gl, gl::GLsizei, *mut gl::GLuint);
type Delete = unsafe fn(&gl::Gl, gl::GLsizei, *const gl::GLuint);

/// The name of an OpenGL object, which is deleted with it.
struct Object {
    device: Rc<Device>,
    name: gl::GLuint,
    delete: Delete,
}

impl Object {
    /// `generate` and `delete` are a `glGen*` function and its `glDelete*`.
    fn new(device: &Rc<Device>, generate: Generate, delete: Delete) -> Self {
        let mut name = 0;
        device.reclaim();
        // SAFETY: the device's invariant; there is room for the one name that is asked for.
        unsafe { generate(&device.gl, 1, &mut name) };
        Self { device: device.clone(), name, delete }
    }

    fn gl(&self) -> &gl::Gl {
        &self.device.gl
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // A context that is lost has taken its objects with it.
        if self.device.make_current().is_ok() {
            // SAFETY: the device's invariant; the pointer is to the one name that is counted.
            unsafe { (self.delete)(self.gl(), 1, &self.name) }
        }
    }
}
