//! Windows for the Caique game engine: real ones through GLFW, and headless ones through EGL.
//!
//! Both implement [`WindowSystem`](caique_core::WindowSystem), and know nothing of any renderer.
//!
//! ```no_run
//! use caique_core::{Event, WindowRequest, WindowSystem};
//!
//! let mut window = caique_window::Glfw::new().open(&WindowRequest::default())?;
//! let mut events = Vec::new();
//! while !events.contains(&Event::CloseRequested) {
//!     events.clear();
//!     window.poll(&mut events);
//!     events.iter().for_each(|event| println!("{event:?}"));
//! }
//! # Ok::<(), caique_core::Error>(())
//! ```

#[cfg(feature = "glfw")]
mod desktop;
mod headless;

#[cfg(feature = "glfw")]
pub use desktop::Glfw;
pub use headless::Headless;

/// The error for a machine that cannot give the context that the renderer needs.
fn no_opengl(cause: impl std::fmt::Display) -> caique_core::Error {
    caique_core::Error::new("no OpenGL 3.3 driver was found").with_note(cause).with_help(
        "install your graphics driver, or Mesa's software one (Debian: libegl1 libgl1 libgl1-mesa-dri); \
         `--renderer none` runs without drawing",
    )
}
