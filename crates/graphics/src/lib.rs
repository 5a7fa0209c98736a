//! The OpenGL 3.3 renderer of the Caique game engine.
//!
//! It draws a [`Frame`](caique_core::Frame) to any [`Surface`](caique_core::Surface) that has an OpenGL
//! context, and knows nothing of windows or entities. Objects outside the view are culled, and the rest take
//! one instanced draw call for each mesh and material. A steady frame allocates nothing.
//!
//! ```no_run
//! use caique_core::{Assets, Frame, RenderContext, RendererFactory, Surface};
//!
//! fn draw_once(surface: &Surface, assets: &Assets, frame: &Frame) -> caique_core::Result {
//!     let cx = RenderContext::new(surface, assets);
//!     let stats = caique_graphics::OpenGl::new().create(&cx)?.render(&[frame], &cx)?;
//!     println!("{} draw calls", stats.draw_calls);
//!     Ok(())
//! }
//! ```

mod canvas;
mod cull;
mod draw_list;
#[allow(unsafe_code, reason = "the one module that calls OpenGL; each call says why it is sound")]
mod gl;
mod lights;
mod renderer;
mod resources;
mod scene;
mod shaders;
mod sky;
mod submit;
mod target;
mod view;

pub use renderer::OpenGl;
