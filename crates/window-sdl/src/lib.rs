//! Windows for the Caique game engine, through the system's SDL2 library.
//!
//! [`Sdl`] implements [`WindowSystem`], and knows nothing of any renderer. In an app it is one line of the wiring,
//! `engine.windows(Sdl::new())`. It needs no app, though:
//!
//! ```no_run
//! use caique_core::{Event, WindowRequest, WindowSystem};
//!
//! let mut window = caique_window_sdl::Sdl::new().open(&WindowRequest::default())?;
//! let mut events = Vec::new();
//! while !events.contains(&Event::CloseRequested) {
//!     events.clear();
//!     window.poll(&mut events);
//!     events.iter().for_each(|event| println!("{event:?}"));
//!     std::thread::sleep(std::time::Duration::from_millis(10));
//! }
//! # Ok::<(), caique_core::Error>(())
//! ```
//!
//! The example `sdl_colors` draws too, with the OpenGL context of the window's surface.
//!
//! A program that uses this crate links to SDL 2.26 or later (Debian: `libsdl2-dev`). SDL's own environment
//! variables, such as `SDL_VIDEODRIVER` and `SDL_GAMECONTROLLERCONFIG`, win over what is chosen here.

mod context;
mod density;
mod gamepads;
mod inbox;
mod keys;
mod library;
mod window;

use std::fmt;
use std::rc::Rc;

use caique_core::{Result, Window, WindowRequest, WindowSystem};

use library::Library;
use window::SdlWindow;

/// Opens real windows, through SDL2.
///
/// Use it on the main thread. A process can have only one connected at a time.
#[derive(Default)]
pub struct Sdl {
    library: Option<Rc<Library>>,
}

impl Sdl {
    /// A window system that has not yet reached for the display.
    pub fn new() -> Self {
        Self::default()
    }

    fn library(&mut self) -> Result<Rc<Library>> {
        match &self.library {
            Some(library) => Ok(library.clone()),
            None => Ok(self.library.insert(Rc::new(Library::connect()?)).clone()),
        }
    }
}

impl fmt::Debug for Sdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sdl").field("is_connected", &self.library.is_some()).finish()
    }
}

impl WindowSystem for Sdl {
    fn connect(&mut self) -> Result {
        self.library().map(drop)
    }

    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
        request.check()?;
        Ok(Box::new(SdlWindow::open(self.library()?, request)?))
    }
}
