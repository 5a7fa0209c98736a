//! The sandbox: Caique's modules, wired by hand. To swap a module, change its line.

use std::process::ExitCode;

use caique_asset_manager::AssetStore;
use caique_audio::Kira;
use caique_core::Engine;
use caique_ecs::Ecs;
use caique_graphics::OpenGl;
use caique_luau::Luau;
use caique_window::Headless;

/// By its whole path, so that `cargo run` finds it from any folder.
const APP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sandbox.app.json");

fn main() -> ExitCode {
    let engine = Engine::new()
        // Or `caique_window_sdl::Sdl::new()`, with `--features sdl`.
        .windows(caique_window_sdl::Sdl::new())
        .headless_windows(Headless::new())
        .renderer("opengl", OpenGl::new())
        .assets(AssetStore::new())
        .audio(Kira::new())
        .language(Luau::new())
        .scenes(Ecs::new());

    caique::run(sandbox::with_scripts(engine), APP)
}
