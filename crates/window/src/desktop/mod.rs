//! Real windows, through GLFW.

mod gamepads;
mod keys;
mod window;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use caique_core::{Error, Result, Window, WindowRequest, WindowSystem};
use glfw::{ClientApiHint, OpenGlProfileHint, WindowHint, WindowMode};

use window::GlfwWindow;

/// GLFW is one state for the whole process, and using it from two threads crashes.
static IN_USE: AtomicBool = AtomicBool::new(false);

/// Opens real windows, through GLFW.
///
/// Use it on the main thread. A process can have only one connected at a time.
#[derive(Default)]
pub struct Glfw {
    library: Option<Rc<Library>>,
}

/// The initialised library. Every window keeps it alive.
struct Library {
    glfw: RefCell<glfw::Glfw>,
    /// GLFW gives the reason for a failure only to its error callback.
    last_error: Rc<RefCell<String>>,
    // Declared last, so that it is released after GLFW has terminated.
    _claim: Claim,
}

struct Claim;

impl Drop for Claim {
    fn drop(&mut self) {
        IN_USE.store(false, Ordering::Release);
    }
}

impl Glfw {
    /// A window system that has not yet reached for the display.
    pub fn new() -> Self {
        Self::default()
    }

    fn library(&mut self) -> Result<Rc<Library>> {
        if let Some(library) = &self.library {
            return Ok(library.clone());
        }
        if IN_USE.swap(true, Ordering::Acquire) {
            return Err(Error::new("GLFW is already in use in this process"));
        }
        let claim = Claim;
        let last_error = Rc::new(RefCell::new(String::new()));
        let record = last_error.clone();
        // A panic in the callback would abort the process, so it only takes a note.
        let glfw = glfw::init(move |_, description| drop(record.replace(description)));
        let glfw = glfw.map_err(|_| Error::new("there is no display").with_note(last_error.take()))?;
        Ok(self
            .library
            .insert(Rc::new(Library { glfw: RefCell::new(glfw), last_error, _claim: claim }))
            .clone())
    }
}

impl fmt::Debug for Glfw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Glfw").field("is_connected", &self.library.is_some()).finish()
    }
}

impl WindowSystem for Glfw {
    fn connect(&mut self) -> Result {
        self.library().map(drop)
    }

    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
        request.check()?;
        let library = self.library()?;
        let settings = &request.settings;
        let mut glfw = library.glfw.borrow_mut();
        glfw.default_window_hints();
        glfw.window_hint(WindowHint::Resizable(settings.resizable));
        glfw.window_hint(WindowHint::ScaleToMonitor(true));
        if request.opengl {
            glfw.window_hint(WindowHint::ContextVersion(3, 3));
            glfw.window_hint(WindowHint::OpenGlProfile(OpenGlProfileHint::Core));
            glfw.window_hint(WindowHint::OpenGlForwardCompat(true));
            // With an alpha channel, a compositor may let the desktop show through.
            glfw.window_hint(WindowHint::AlphaBits(Some(0)));
        } else {
            glfw.window_hint(WindowHint::ClientApi(ClientApiHint::NoApi));
        }
        let title = window::c_text(&settings.title);
        let opened = glfw.with_primary_monitor(|glfw, monitor| {
            let monitor = monitor.filter(|_| settings.fullscreen);
            match monitor.as_deref().and_then(|monitor| Some((monitor, monitor.get_video_mode()?))) {
                Some((monitor, mode)) => {
                    glfw.create_window(mode.width, mode.height, &title, WindowMode::FullScreen(monitor))
                }
                None => glfw.create_window(settings.size.x, settings.size.y, &title, WindowMode::Windowed),
            }
        });
        drop(glfw);
        match opened {
            Some((window, events)) => Ok(Box::new(GlfwWindow::new(library, window, events, request))),
            None if request.opengl => Err(Error::no_opengl(library.last_error.take())),
            None => Err(Error::new("the window could not be opened").with_note(library.last_error.take())),
        }
    }
}
