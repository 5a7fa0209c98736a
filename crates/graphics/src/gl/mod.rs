//! Safe wrappers over the OpenGL calls that the renderer makes.
//!
//! Every call here relies on two facts, which the safety comments call **the device's invariant**:
//!
//! - The functions are loaded. [`Device::new`] refuses a driver that lacks any function of OpenGL 3.3.
//! - The device's context is current. The renderer makes it so on every entry, [`Object`] does before it
//!   deletes, and a `Device` cannot leave its thread.
//!
//! Given those, a call that passes no pointer can at worst raise a GL error.

mod buffer;
mod framebuffer;
mod program;
mod texture;

use std::cell::Cell;
use std::ffi::CStr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use caique_core::glam::UVec2;
use caique_core::{Color, Error, OpenGlContext, Result};
use glad_gl::gl;

pub(crate) use buffer::{Geometry, InstanceBuffer, UniformBuffer};
pub(crate) use framebuffer::Framebuffer;
pub(crate) use program::{Program, ProgramError, SlotType, UniformSlot};
pub(crate) use texture::{Sampler, Texture};

/// One context, and its functions.
pub(crate) struct Device {
    gl: gl::Gl,
    context: Rc<dyn OpenGlContext>,
    driver_time: Cell<Duration>,
    raster: Cell<Option<Raster>>,
}

/// How triangles become pixels.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Raster {
    pub double_sided: bool,
    pub blend: bool,
    /// The transform turns the mesh inside out, so its front faces go clockwise.
    pub mirrored: bool,
}

/// Parts of the names of functions that the bindings ask for, and that OpenGL 3.3 does not promise.
const OPTIONAL: [&str; 5] = ["Debug", "Label", "GetPointerv", "KHR", "ARB"];

impl Device {
    pub(crate) fn new(context: Rc<dyn OpenGlContext>) -> Result<Rc<Self>> {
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
        let device = Self { gl, context, driver_time: Cell::default(), raster: Cell::default() };
        if (device.integer(gl::MAJOR_VERSION), device.integer(gl::MINOR_VERSION)) < (3, 3) {
            return Err(too_old().with_note(format!("it offers {}", device.string(gl::VERSION))));
        }
        Ok(Rc::new(device))
    }

    pub(crate) fn make_current(&self) -> Result {
        self.context.make_current()
    }

    /// Runs calls into the driver, and counts their time as the driver's.
    pub(crate) fn timed<T>(&self, calls: impl FnOnce() -> T) -> T {
        let (before, start) = (self.driver_time.get(), Instant::now());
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

    /// Starts a picture in `target`, or in the window.
    pub(crate) fn begin(&self, target: Option<&Framebuffer>, size: UVec2, background: Color) {
        // Whoever shares the context may have changed anything since the last picture.
        self.raster.set(None);
        self.set_raster(Raster::default());
        // SAFETY: the device's invariant.
        unsafe {
            self.gl.BindFramebuffer(gl::FRAMEBUFFER, target.map_or(0, Framebuffer::name));
            self.gl.Viewport(0, 0, size.x as i32, size.y as i32);
            self.gl.Enable(gl::DEPTH_TEST);
            self.gl.DepthFunc(gl::LEQUAL);
            self.gl.BlendFuncSeparate(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA, gl::ZERO, gl::ONE);
            self.gl.ClearColor(background.r, background.g, background.b, 1.0);
            self.gl.Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        }
    }

    /// Lets what is drawn next lie over all that is there.
    pub(crate) fn clear_depth(&self) {
        // Blending switches off the writing of depth, and that holds for clearing too.
        self.set_raster(Raster::default());
        // SAFETY: the device's invariant.
        unsafe { self.gl.Clear(gl::DEPTH_BUFFER_BIT) }
    }

    pub(crate) fn set_raster(&self, raster: Raster) {
        if self.raster.replace(Some(raster)) == Some(raster) {
            return;
        }
        // SAFETY: the device's invariant.
        unsafe {
            for (capability, is_on) in [(gl::CULL_FACE, !raster.double_sided), (gl::BLEND, raster.blend)] {
                if is_on { self.gl.Enable(capability) } else { self.gl.Disable(capability) }
            }
            self.gl.DepthMask(u8::from(!raster.blend));
            self.gl.FrontFace(if raster.mirrored { gl::CW } else { gl::CCW });
        }
    }

    /// Waits until everything is drawn.
    pub(crate) fn finish(&self) {
        // SAFETY: the device's invariant.
        unsafe { self.gl.Finish() }
    }

    /// The first error that the driver has recorded since the last call.
    pub(crate) fn check(&self) -> Result {
        // SAFETY: the device's invariant.
        match unsafe { self.gl.GetError() } {
            gl::NO_ERROR => Ok(()),
            gl::OUT_OF_MEMORY => Err(Error::new("the graphics driver is out of memory")),
            code => Err(Error::new(format!("the graphics driver reported error {code:#06x}"))),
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
