//! Windows that exist only in memory, with an EGL context if one is wanted.

use std::ffi::c_void;
use std::fmt;
use std::rc::Rc;

use caique_core::{Error, Event, OpenGlContext, Result, Surface, Window, WindowRequest, WindowSystem};
use khronos_egl as egl;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

/// `EGL_PLATFORM_SURFACELESS_MESA`.
const SURFACELESS: egl::Enum = 0x31DD;

/// Opens windows that need no display. They have a size and send no events.
///
/// OpenGL comes from the system's EGL library, which is loaded only when a context is requested. Any number
/// of threads may each have their own. Under X11, a thread cannot also draw with a real window.
///
/// ```
/// use caique_core::{WindowRequest, WindowSystem};
///
/// let surface = caique_window::Headless::new().open(&WindowRequest::default())?.surface();
/// assert!(surface.offscreen && surface.opengl.is_none() && surface.size.x == 1080);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Default)]
pub struct Headless {
    egl: Option<&'static Egl>,
}

impl Headless {
    /// A window system that has loaded nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    #[allow(unsafe_code)]
    fn egl(&mut self) -> Result<&'static Egl> {
        if let Some(egl) = self.egl {
            return Ok(egl);
        }
        // SAFETY: the library that the system installs as libEGL implements EGL.
        let egl = unsafe { Egl::load_required() }.map_err(Error::no_opengl)?;
        // Drivers leave threads and thread-local destructors behind, so the library is never unloaded.
        Ok(self.egl.insert(Box::leak(Box::new(egl))))
    }
}

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless").finish_non_exhaustive()
    }
}

impl WindowSystem for Headless {
    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
        request.check()?;
        let mut surface = Surface::new(request.settings.size);
        surface.offscreen = true;
        surface.samples = request.settings.samples;
        if request.opengl {
            surface.opengl = Some(Rc::new(EglContext::new(self.egl()?)?));
        }
        Ok(Box::new(HeadlessWindow(surface)))
    }
}

struct HeadlessWindow(Surface);

impl Window for HeadlessWindow {
    fn poll(&mut self, _: &mut Vec<Event>) {}

    fn surface(&self) -> Surface {
        self.0.clone()
    }
}

struct EglContext {
    egl: &'static Egl,
    display: egl::Display,
    context: egl::Context,
}

impl EglContext {
    fn new(egl: &'static Egl) -> Result<Self> {
        let failed = |step: &'static str| {
            move |error: egl::Error| Error::no_opengl(format!("EGL could not {step}: {error}"))
        };
        let display = display(egl).map_err(failed("open a display"))?;
        egl.bind_api(egl::OPENGL_API).map_err(failed("select OpenGL"))?;
        let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config =
            egl.choose_first_config(display, &wanted).and_then(|config| config.ok_or(egl::Error::BadConfig));
        let config = config.map_err(failed("find a configuration"))?;
        let attributes = [
            [egl::CONTEXT_MAJOR_VERSION, 3],
            [egl::CONTEXT_MINOR_VERSION, 3],
            [egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT],
            [egl::NONE, egl::NONE],
        ];
        let context = egl.create_context(display, config, None, attributes.as_flattened());
        Ok(Self { egl, display, context: context.map_err(failed("create a 3.3 core context"))? })
    }
}

/// The display is never terminated: it is one for the whole process, and other threads' contexts live on it.
#[allow(unsafe_code)]
fn display(egl: &Egl) -> Result<egl::Display, egl::Error> {
    let initialized = |display| egl.initialize(display).map(|_| display);
    // SAFETY: the surfaceless platform takes the default display, which is no pointer to anything.
    let surfaceless =
        unsafe { egl.get_platform_display(SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) };
    surfaceless.and_then(initialized).or_else(|error| {
        // SAFETY: the default display is always a valid argument.
        unsafe { egl.get_display(egl::DEFAULT_DISPLAY) }.ok_or(error).and_then(initialized)
    })
}

#[allow(unsafe_code)]
// SAFETY: `eglMakeCurrent` binds the context to this thread until the next such call, and since EGL 1.5
// `eglGetProcAddress` answers for core functions too.
unsafe impl OpenGlContext for EglContext {
    fn make_current(&self) -> Result {
        if self.egl.get_current_context() == Some(self.context) {
            return Ok(());
        }
        self.egl.make_current(self.display, None, None, Some(self.context)).map_err(|cause| match cause {
            egl::Error::BadAccess => Error::new("another kind of OpenGL context is current on this thread")
                .with_help("draw with real and with headless windows on different threads"),
            cause => Error::no_opengl(cause),
        })
    }

    fn proc_address(&self, name: &str) -> *const c_void {
        let function = if name.contains('\0') { None } else { self.egl.get_proc_address(name) };
        function.map_or(std::ptr::null(), |function| function as *const c_void)
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        // Nothing can be done about a failure here.
        if self.egl.get_current_context() == Some(self.context) {
            let _ = self.egl.make_current(self.display, None, None, None);
        }
        let _ = self.egl.destroy_context(self.display, self.context);
    }
}
