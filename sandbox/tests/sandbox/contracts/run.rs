//! A game on whichever modules are being tried.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use caique::asset_manager::AssetStore;
use caique::core::{Engine, RunOptions};
use caique::prelude::*;
use caique::testing::Playtest;

use super::hecs_scene::HecsScenes;

pub(super) const APP: (&str, &str) =
    ("game.app.json", r#"{ "main": [{ "size": [64, 64] }, "main.scn.json"] }"#);

pub(super) fn on_hecs() -> Engine {
    caique::engine().scenes(HecsScenes)
}

/// The engine with [`APP`] and these files, in memory.
pub(super) fn holding(engine: Engine, files: &[(&str, &str)]) -> Engine {
    engine.assets(AssetStore::memory([APP].iter().chain(files).copied()))
}

pub(super) fn unseen(app: impl AsRef<Path>) -> RunOptions {
    RunOptions::new(app.as_ref()).with_renderer("none")
}

pub(super) fn try_play(engine: Engine, files: &[(&str, &str)]) -> Result<Playtest> {
    Playtest::start_with(holding(engine, files), unseen("."))
}

#[track_caller]
pub(super) fn play(engine: Engine, files: &[(&str, &str)]) -> Playtest {
    try_play(engine, files).unwrap()
}

pub(super) fn json(text: &str) -> Value {
    Value::from_json(text).unwrap()
}

#[track_caller]
pub(super) fn assert_says(error: &Error, parts: &[&str]) {
    let text = error.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

#[track_caller]
pub(super) fn assert_one(problems: Vec<Error>, parts: &[&str]) {
    assert_eq!(problems.len(), 1, "{problems:?}");
    assert_says(&problems[0], parts);
}

/// What scripts and scenes have said that they did.
#[derive(Clone, Default)]
pub(super) struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub(super) fn say(&self, what: impl ToString) {
        self.0.borrow_mut().push(what.to_string());
    }

    pub(super) fn take(&self) -> String {
        self.0.take().join(", ")
    }
}
