//! Plays the sandbox in this process.

use caique::core::{App, Engine, RunOptions};
use caique::prelude::*;
use caique::testing::Playtest;

pub(crate) const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");
pub(crate) const STEP: f32 = 1.0 / 16.0;

pub(crate) fn engine() -> Engine {
    sandbox::with_scripts(caique::engine())
}

pub(crate) fn sandbox(scene: &str) -> RunOptions {
    RunOptions::new(ASSETS).with_scene(scene)
}

/// With no renderer, in frames of [`STEP`].
pub(crate) fn start(options: RunOptions) -> Playtest {
    Playtest::start_with(engine(), options.with_renderer("none").with_fixed_step(STEP)).unwrap()
}

pub(crate) fn transform<'a>(game: &'a mut App, tag: &str) -> &'a mut Transform {
    let entities = game.entities().unwrap();
    entities.transform_mut(entities.need_tagged(tag).unwrap()).unwrap()
}

pub(crate) fn text(game: &mut Playtest, tag: &str) -> Result<String> {
    game.component(tag, "text")?.field("text").ok_or("it has no text")?.decode()
}
