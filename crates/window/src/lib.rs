//! Windows for the Caique game engine: real ones through GLFW, and headless ones through EGL.
//!
//! Both implement [`WindowSystem`](caique_core::WindowSystem), and know nothing of any renderer. Neither needs an
//! app:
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
//!     std::thread::sleep(std::time::Duration::from_millis(10));
//! }
//! # Ok::<(), caique_core::Error>(())
//! ```
//!
//! The example `raw_input` goes on from there. Without the feature `glfw`, only [`Headless`] is left, and no C
//! compiler is needed.

#[cfg(feature = "glfw")]
mod desktop;
mod headless;

#[cfg(feature = "glfw")]
pub use desktop::Glfw;
pub use headless::Headless;
