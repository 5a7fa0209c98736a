//! Saved scenes and stored values.

mod busy;
mod contents;
mod edited;
mod folder;
mod history;
mod text;
mod timers;

use std::path::PathBuf;

use tempfile::TempDir;

use crate::game::{Game, Setup};

/// A place for one save, outside the game's assets.
struct Slot(TempDir);

impl Slot {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("save.scn.json")
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
    }

    #[track_caller]
    fn save(&self, game: &mut Game) -> String {
        game.save_scene(self.path()).unwrap_or_else(|error| panic!("{error}"));
        self.text()
    }

    /// Makes `setup` start from `text`, as `--scene` would.
    fn starting(&self, mut setup: Setup, text: &str) -> Setup {
        std::fs::write(self.path(), text).unwrap();
        setup.options.scene = Some(self.path().display().to_string());
        setup
    }

    #[track_caller]
    fn load(&self, setup: Setup, text: &str) -> Game {
        self.starting(setup, text).start()
    }
}

/// As `assert_eq`, showing only the first line that differs.
#[track_caller]
fn assert_same(found: &str, wanted: &str, what: &str) {
    let differing = found.lines().zip(wanted.lines()).zip(1..).find(|((found, wanted), _)| found != wanted);
    assert!(found == wanted, "{what}: {differing:#?}");
}
