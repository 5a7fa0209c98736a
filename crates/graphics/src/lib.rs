//! The OpenGL 3.3 renderer of the Caique game engine.
//!
//! It draws a [`Frame`](caique_core::Frame) to any [`Surface`](caique_core::Surface) that has an OpenGL
//! context, and knows nothing of windows or entities. Objects outside the view are culled, and the rest take
//! one instanced draw call for each mesh and material. A steady frame allocates nothing.
//!
//! In a game, `Engine::renderer("opengl", OpenGl::new())` is all that it takes. It also draws on a context of your
//! own, with no app: implement [`OpenGlContext`](caique_core::OpenGlContext), as `examples/own_context` does on EGL.
//!
//! ```
//! use caique_core::glam::UVec2;
//! use caique_core::{Assets, Color, Frame, RenderContext, RendererFactory, Surface};
//! use caique_graphics::OpenGl;
//!
//! # #[allow(dead_code)]
//! # mod example { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/own_context/egl.rs")); }
//! # let context = std::rc::Rc::new(example::EglContext::new()?);
//! let surface = Surface::new(UVec2::new(64, 64)).with_opengl(context).with_offscreen(true);
//! let assets = Assets::default();
//! let cx = RenderContext::new(&surface, &assets);
//! let mut renderer = OpenGl::new().create(&cx)?;
//!
//! let mut frame = Frame::default();
//! frame.set_background(Color::hex(0xff9c52));
//! renderer.request_pixels();
//! renderer.render(&[&frame], &cx)?;
//! let picture = renderer.poll_pixels()?.ok_or("there is no picture")?;
//! assert_eq!(picture.pixel(32, 32), Some([0xff, 0x9c, 0x52, 0xff]));
//! # Ok::<(), caique_core::Error>(())
//! ```
//!
//! The renderer neither saves nor restores OpenGL's state. If you draw with the same context, set what you rely on,
//! and put back what you change.

mod canvas;
mod cull;
mod draw_list;
#[allow(unsafe_code, reason = "the one module that calls OpenGL; each call says why it is sound")]
mod gl;
mod instances;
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
