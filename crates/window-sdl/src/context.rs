//! A window's OpenGL context.

use std::ffi::c_void;
use std::rc::Rc;

use caique_core::{Error, OpenGlContext, Result};
use sdl2::VideoSubsystem;
use sdl2::video::{GLContext, GLProfile, SwapInterval, Window};

use crate::library::Library;

/// The driver's function that tells which context is current.
type Current = extern "system" fn() -> *const c_void;

/// Shared with the renderer. It keeps the window open, so that the context outlives the renderer's objects.
pub(crate) struct Context {
    context: GLContext,
    /// With what it answers while this context is current.
    current: Option<(Current, *const c_void)>,
    window: Window,
    library: Rc<Library>,
}

/// Unasked, SDL may give as little as 3 bits of red and 16 of depth.
pub(crate) fn describe_context(video: &VideoSubsystem) {
    let wanted = video.gl_attr();
    wanted.set_context_version(3, 3);
    wanted.set_context_profile(GLProfile::Core);
    wanted.set_context_flags().forward_compatible().set();
    wanted.set_red_size(8);
    wanted.set_green_size(8);
    wanted.set_blue_size(8);
    // With an alpha channel, a compositor may let the desktop show through.
    wanted.set_alpha_size(0);
    wanted.set_depth_size(24);
    wanted.set_stencil_size(8);
}

impl Context {
    pub(crate) fn new(window: &Window, library: &Rc<Library>, vsync: bool) -> Result<Self> {
        let context = window.gl_create_context().map_err(Error::no_opengl)?;
        let interval = if vsync { SwapInterval::VSync } else { SwapInterval::Immediate };
        // Some drivers leave no choice, and the loop paces itself in any case.
        _ = library.video.gl_set_swap_interval(interval);
        let current = find_current(&library.video).map(|ask| (ask, ask())).filter(|(_, own)| !own.is_null());
        Ok(Self { context, current, window: window.clone(), library: library.clone() })
    }
}

#[allow(unsafe_code)]
fn find_current(video: &VideoSubsystem) -> Option<Current> {
    // EGL may answer with a stub for any name that begins with `gl`.
    let may_be_egl = ["SDL_VIDEO_X11_FORCE_EGL", "SDL_OPENGL_ES_DRIVER"].map(sdl2::hint::get) != [None, None];
    let name = match video.current_video_driver() {
        "x11" if !may_be_egl => "glXGetCurrentContext",
        "wayland" => "eglGetCurrentContext",
        "windows" => "wglGetCurrentContext",
        "cocoa" => "CGLGetCurrentContext",
        _ => return None,
    };
    // SAFETY: each of these takes nothing and returns a pointer. A null address is `None`.
    unsafe { std::mem::transmute::<*const (), Option<Current>>(video.gl_get_proc_address(name)) }
}

#[allow(unsafe_code)]
// SAFETY: either the driver says that the context is current, or `SDL_GL_MakeCurrent` binds it to this thread afresh.
// `SDL_GL_GetProcAddress` answers for the current context. The window lives as long as `self`.
unsafe impl OpenGlContext for Context {
    fn make_current(&self) -> Result {
        let lost = |cause| Error::new("the window's OpenGL context was lost").with_note(cause);
        // SDL does nothing for the context that it last made current, though another library may have taken over.
        if self.context.is_current() && self.current.is_none_or(|(ask, own)| ask() != own) {
            self.library.video.gl_release_current_context().map_err(lost)?;
        }
        self.window.gl_make_current(&self.context).map_err(lost)
    }

    fn proc_address(&self, name: &str) -> *const c_void {
        self.library.video.gl_get_proc_address(name).cast()
    }
}
