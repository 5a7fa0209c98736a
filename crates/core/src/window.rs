//! The contract of a window, and the file that describes one.

use std::ffi::c_void;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize};

use crate::draw::builders;
use crate::value::{checks, interpret};
use crate::{Asset, Error, Event, Handle, Image, Result, ScriptCalls};

/// What the mouse pointer does over a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cursor {
    /// It shows, and may leave.
    #[default]
    Normal,
    /// It does not show, and may leave.
    Hidden,
    /// It does not show and cannot leave, so movement has no end: for mouse look.
    Captured,
}

/// A `.wndw.json` file.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct WindowSettings {
    /// The text of the title bar.
    pub title: String,
    /// The inner size, in logical pixels.
    #[serde(deserialize_with = "size")]
    #[cfg_attr(feature = "_schemas", schemars(with = "[u32; 2]", inner(range(min = 1, max = 16_384))))]
    pub size: UVec2,
    /// What the pointer does at first.
    pub cursor: Cursor,
    /// The window's scripts.
    pub scripts: ScriptCalls,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// Whether the user may change the size.
    pub resizable: bool,
    /// Whether it covers the main monitor.
    pub fullscreen: bool,
    /// The picture in the title bar and task bar.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub icon: Option<Handle<Image>>,
    /// Samples a pixel, for smooth edges. `None` leaves it to the renderer.
    pub samples: Option<u32>,
}

impl WindowSettings {
    builders! {
        with_title(title: impl Into<String>);
        with_size(size: UVec2);
        with_cursor(cursor: Cursor);
        with_vsync(vsync: bool);
        with_resizable(resizable: bool);
        with_fullscreen(fullscreen: bool);
        with_icon(icon: Handle<Image>);
        with_samples(samples: u32);
    }
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            title: "Untitled Window".into(),
            size: UVec2::new(1080, 720),
            cursor: Cursor::Normal,
            scripts: ScriptCalls::default(),
            vsync: true,
            resizable: true,
            fullscreen: false,
            icon: None,
            samples: None,
        }
    }
}

impl Asset for WindowSettings {
    const NAME: &'static str = "window";
    const SUFFIX: &'static str = ".wndw.json";
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<UVec2, D::Error> {
    interpret(deserializer, |value| {
        let [width, height] = Deserialize::deserialize(value)?;
        Image::check_size(width, height).map(|()| UVec2::new(width, height))
    })
}

/// Opens windows: the part of a window module that the wiring names.
///
/// [`Window`] has an example.
pub trait WindowSystem {
    /// Reaches the display. An error here, and only here, makes an app fall back to running headless.
    fn connect(&mut self) -> Result {
        Ok(())
    }

    /// Opens a window, connecting first if need be. A request that fails its [`check`](WindowRequest::check) is
    /// refused.
    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>>;
}

/// What a [`WindowSystem`] is asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WindowRequest {
    /// How the window should be.
    pub settings: WindowSettings,
    /// The pixels of the settings' icon.
    pub icon: Option<Arc<Image>>,
    /// Whether its surface must have an OpenGL 3.3 core context, shared with no other.
    pub opengl: bool,
}

impl WindowRequest {
    builders! {
        with_settings(settings: WindowSettings);
        with_opengl(opengl: bool);
    }

    /// Refuses what no window can be: settings that were made in code may hold what a file could not.
    pub fn check(&self) -> Result {
        let UVec2 { x, y } = self.settings.size;
        Image::check_size(x, y)
            .map_err(|cause| Error::new("the window could not be opened").with_note(cause.message()))
    }
}

impl Error {
    /// The error of a [`WindowSystem`] that cannot give the OpenGL context that was requested.
    pub fn no_opengl(cause: impl fmt::Display) -> Self {
        Self::new("no OpenGL 3.3 driver was found").with_note(cause).with_help(
            "install your graphics driver, or Mesa's software one (Debian: libegl1 libgl1 libgl1-mesa-dri); \
             `--renderer none` runs without drawing",
        )
    }
}

/// One window. Dropping it, and every clone of its surface, closes it.
///
/// ```
/// use caique_core::{Event, Result, Surface, Window, WindowRequest, WindowSystem};
///
/// /// Opens windows that are asked to close at once.
/// struct Shy;
/// struct ShyWindow(Surface);
///
/// impl WindowSystem for Shy {
///     fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
///         request.check()?;
///         if request.opengl {
///             return Err(caique_core::Error::no_opengl("these windows have no driver"));
///         }
///         Ok(Box::new(ShyWindow(Surface::new(request.settings.size))))
///     }
/// }
///
/// impl Window for ShyWindow {
///     fn poll(&mut self, events: &mut Vec<Event>) {
///         events.push(Event::CloseRequested);
///     }
///
///     fn surface(&self) -> Surface {
///         self.0.clone()
///     }
/// }
///
/// let (mut window, mut events) = (Shy.open(&WindowRequest::default())?, Vec::new());
/// window.poll(&mut events);
/// assert_eq!((window.surface().size.x, events), (1080, vec![Event::CloseRequested]));
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait Window {
    /// Appends what has happened since the last call, oldest first. It does not wait.
    ///
    /// Each press of a key or a mouse button gets one release, and a loss of focus is followed by those that are
    /// owed. An [`InputTracker`](crate::InputTracker) sees to that, and makes the events of gamepads.
    fn poll(&mut self, events: &mut Vec<Event>);

    /// What a renderer draws to, as it is now.
    fn surface(&self) -> Surface;

    /// Shows what was drawn with its OpenGL context, which it may make the current one. Without a context it does
    /// nothing: a renderer of another kind shows its own pictures.
    fn present(&mut self) {}

    /// Changes the text of the title bar.
    fn set_title(&mut self, _title: &str) {}

    /// Changes what the pointer does. The change itself is not reported as movement. A captured pointer is
    /// free while the window lacks the focus.
    fn set_cursor(&mut self, _cursor: Cursor) {}
}

/// What a window hands to a renderer.
#[derive(Clone)]
#[non_exhaustive]
pub struct Surface {
    /// The size in real pixels. It is zero while the window is minimised.
    pub size: UVec2,
    /// Real pixels to a logical pixel: 2 on many HiDPI displays.
    pub scale: f32,
    /// The samples a pixel that the window's settings ask for.
    pub samples: Option<u32>,
    /// Whether nothing is shown. The context then has no default framebuffer. Otherwise that has 8 bits for each of
    /// red, green and blue, 24 of depth, and one sample a pixel: multisampling is the renderer's job.
    pub offscreen: bool,
    /// The window's OpenGL context, if one was requested.
    pub opengl: Option<Rc<dyn OpenGlContext>>,
}

impl Surface {
    /// A visible surface of `size` real pixels, at scale 1, with no context.
    pub fn new(size: UVec2) -> Self {
        Self { size, scale: 1.0, samples: None, offscreen: false, opengl: None }
    }

    builders! {
        with_scale(scale: f32);
        with_samples(samples: u32);
        with_offscreen(offscreen: bool);
        with_opengl(opengl: Rc<dyn OpenGlContext>);
    }

    /// The size in logical pixels, which the mouse is measured in too.
    pub fn logical_size(&self) -> Vec2 {
        self.size.as_vec2() / self.scale
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surface")
            .field("size", &self.size)
            .field("scale", &self.scale)
            .field("samples", &self.samples)
            .field("offscreen", &self.offscreen)
            .field("opengl", &self.opengl.is_some())
            .finish()
    }
}

/// An OpenGL context, alive for as long as this value is. The example `own_context` of `caique-graphics` implements it
/// on EGL.
///
/// Safe code can make another context current, or drop one, at any time. So whoever calls OpenGL calls
/// [`make_current`](Self::make_current) again after running any code that is not their own.
///
/// # Safety
///
/// - When `make_current` returns `Ok`, this context must be current on this thread, whichever was before, and whatever
///   library that one is from. Only a call to another context or to a window may change that.
/// - While it is current, `proc_address` must give null or the true address for any function of its version and
///   extensions, and that address must hold for as long as this value lives.
#[allow(unsafe_code, reason = "declares what a renderer relies on; nothing unsafe is done here")]
pub unsafe trait OpenGlContext {
    /// Makes this the context that OpenGL calls on this thread go to. It is called several times a frame, so it should
    /// be cheap when the context is current already.
    fn make_current(&self) -> Result;

    /// The address of an OpenGL function, such as `"glClear"`. An address does not prove that the function exists.
    fn proc_address(&self, name: &str) -> *const c_void;
}
