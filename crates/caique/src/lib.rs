//! Caique: a small, fast game engine. A game is JSON assets plus named scripts.
//!
//! ```no_run
//! use caique::prelude::*;
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Spin {
//!     speed: f32,
//! }
//!
//! impl Script for Spin {
//!     fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
//!         cx.transform_mut()?.rotate_y(self.speed * dt);
//!         Ok(())
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     caique::run(caique::engine().script::<Spin>("Spin"), "assets/game.app.json")
//! }
//! ```
//!
//! This crate holds the command line that every game shares, the [`prelude`], and the default wiring. Each
//! module is a cargo feature, and a crate of its own that can be used without the rest.

mod command;
pub mod prelude;
pub mod testing;

#[cfg(feature = "asset-manager")]
pub use caique_asset_manager as asset_manager;
#[cfg(feature = "audio")]
pub use caique_audio as audio;
pub use caique_core as core;
pub use caique_core::glam;
#[cfg(feature = "ecs")]
pub use caique_ecs as ecs;
#[cfg(feature = "graphics")]
pub use caique_graphics as graphics;
#[cfg(feature = "luau")]
pub use caique_luau as luau;
#[cfg(feature = "headless")]
pub use caique_window as window;
#[cfg(feature = "window-sdl")]
pub use caique_window_sdl as window_sdl;
pub use command::{run, run_player};

/// An engine with every module that is switched on in this crate's features. Any can then be replaced.
///
/// With both `window` and `window-sdl`, the windows are SDL's.
pub fn engine() -> caique_core::Engine {
    let engine = caique_core::Engine::new();
    #[cfg(feature = "window")]
    let engine = engine.windows(window::Glfw::new());
    #[cfg(feature = "window-sdl")]
    let engine = engine.windows(window_sdl::Sdl::new());
    #[cfg(feature = "headless")]
    let engine = engine.headless_windows(window::Headless::new());
    #[cfg(feature = "graphics")]
    let engine = engine.renderer("opengl", graphics::OpenGl::new());
    #[cfg(feature = "asset-manager")]
    let engine = engine.assets(asset_manager::AssetStore::new());
    #[cfg(feature = "audio")]
    let engine = engine.audio(audio::Kira::new());
    #[cfg(feature = "ecs")]
    let engine = engine.scenes(ecs::Ecs::new());
    #[cfg(feature = "luau")]
    let engine = engine.language(luau::Luau::new());
    engine
}
