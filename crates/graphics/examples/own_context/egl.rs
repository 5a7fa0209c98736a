use std::ffi::c_void;

use caique_core::{Error, OpenGlContext, Result};
use khronos_egl as egl;

/// `EGL_PLATFORM_SURFACELESS_MESA`: a display that needs no window system.
const SURFACELESS: egl::Enum = 0x31DD;

/// An OpenGL 3.3 core context. It could as well come from glutin, SDL or a GUI toolkit.
pub(crate) struct EglContext {
    egl: &'static egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    context: egl::Context,
}

impl EglContext {
    pub(crate) fn new() -> Result<Self> {
        // SAFETY: the library that the system installs as libEGL implements EGL.
        let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }.map_err(Error::new)?;
        // Drivers leave threads behind, so the library is never unloaded.
        let egl = &*Box::leak(Box::new(egl));
        // SAFETY: this platform takes the default display, which is no pointer to anything.
        let display =
            unsafe { egl.get_platform_display(SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) };
        let display = display.map_err(Error::new)?;
        egl.initialize(display).and_then(|_| egl.bind_api(egl::OPENGL_API)).map_err(Error::new)?;

        let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
        let config =
            egl.choose_first_config(display, &wanted).map_err(Error::new)?.ok_or("EGL has no OpenGL")?;
        let version = [
            [egl::CONTEXT_MAJOR_VERSION, 3],
            [egl::CONTEXT_MINOR_VERSION, 3],
            [egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT],
            [egl::NONE, egl::NONE],
        ];
        let context =
            egl.create_context(display, config, None, version.as_flattened()).map_err(Error::new)?;
        Ok(Self { egl, display, context })
    }
}

// SAFETY: `eglMakeCurrent` binds the context to this thread until the next such call, and since EGL 1.5
// `eglGetProcAddress` answers for core functions too.
unsafe impl OpenGlContext for EglContext {
    fn make_current(&self) -> Result {
        self.egl.make_current(self.display, None, None, Some(self.context)).map_err(Error::new)
    }

    fn proc_address(&self, name: &str) -> *const c_void {
        self.egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const c_void)
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        _ = self.egl.make_current(self.display, None, None, None);
        _ = self.egl.destroy_context(self.display, self.context);
    }
}
