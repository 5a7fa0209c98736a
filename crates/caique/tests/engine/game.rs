//! Starts apps for tests: off screen, repeatable, and with their problems collected.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use caique::asset_manager::AssetStore;
use caique::core::{App, Engine, ManualClock, Reporter, RunOptions};
use caique::prelude::*;
use tempfile::TempDir;

/// The `dt` of every frame. It is exact as an `f32`, and is the fixed step of the default app file.
pub(crate) const STEP: f32 = 1.0 / 32.0;

/// The side of the window, in pixels.
pub(crate) const SIDE: u32 = 64;

/// A game that has not started. It has `game.app.json`, which plays `main.scn.json` in `main.wndw.json`.
pub(crate) struct Setup {
    files: BTreeMap<String, Vec<u8>>,
    engine: Engine,
    is_on_disk: bool,
    /// Makes the store for a folder on disk, which is then its root.
    store: Option<Box<dyn FnOnce(PathBuf) -> AssetStore>>,
    pub options: RunOptions,
}

impl Setup {
    /// A game of this scene, in memory, with a fixed step and no renderer.
    pub(crate) fn new(scene: impl ToString) -> Self {
        let options = RunOptions::new("game.app.json").with_headless(true).with_fixed_step(STEP);
        Self {
            files: BTreeMap::new(),
            engine: caique::engine().report_to(Reporter::collecting()),
            is_on_disk: false,
            store: None,
            options: options.with_renderer("none"),
        }
        .file("game.app.json", r#"{ "main": ["main.wndw.json", "main.scn.json"], "fixed-rate": 32 }"#)
        .file("main.wndw.json", format!(r#"{{ "size": [{SIDE}, {SIDE}], "samples": 1 }}"#))
        .file("main.scn.json", scene.to_string())
    }

    /// Adds a file, or replaces one.
    pub(crate) fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.to_owned(), contents.into());
        self
    }

    /// Registers scripts, or swaps a module.
    pub(crate) fn wire(mut self, wire: impl FnOnce(Engine) -> Engine) -> Self {
        self.engine = wire(self.engine);
        self
    }

    /// Draws with OpenGL.
    pub(crate) fn drawn(mut self) -> Self {
        self.options.renderer = None;
        self
    }

    /// Takes each `dt` and allowance from `clock`, in place of a fixed step.
    pub(crate) fn timed_by(mut self, clock: &ManualClock) -> Self {
        self.options.fixed_step = None;
        self.wire(|engine| engine.clock(clock.clone()))
    }

    /// Keeps the files in a temporary folder.
    pub(crate) fn on_disk(self) -> Self {
        Self { is_on_disk: true, ..self }
    }

    /// As [`on_disk`](Self::on_disk), for a store that has that folder as its root.
    pub(crate) fn stored_by(self, store: impl FnOnce(PathBuf) -> AssetStore + 'static) -> Self {
        Self { store: Some(Box::new(store)), ..self.on_disk() }
    }

    /// Gives `task` the engine, with the files in memory. Returns all that was reported, its error included.
    pub(crate) fn problems_of<T>(self, task: impl FnOnce(Engine, &RunOptions) -> Result<T>) -> Vec<Error> {
        let reporter = self.engine.reporter().clone();
        reporter.ok(task(self.engine.assets(AssetStore::memory(self.files)), &self.options));
        reporter.take()
    }

    pub(crate) fn try_start(self) -> Result<Game> {
        self.begin(Engine::start)
    }

    /// Starts it without waiting for its first scene.
    pub(crate) fn launch(self) -> Game {
        self.begin(Engine::launch).unwrap()
    }

    fn begin(mut self, start: fn(Engine, &RunOptions) -> Result<App>) -> Result<Game> {
        let folder = self.is_on_disk.then(|| TempDir::new().unwrap());
        let store = if let Some(folder) = &folder {
            for (path, contents) in &self.files {
                let path = folder.path().join(path);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, contents).unwrap();
            }
            self.store.map(|store| store(folder.path().into())).unwrap_or_else(|| {
                self.options.app = folder.path().join(&self.options.app);
                AssetStore::new()
            })
        } else {
            AssetStore::memory(self.files)
        };
        let problems = Problems(self.engine.reporter().clone());
        Ok(Game { app: start(self.engine.assets(store), &self.options)?, problems, folder })
    }

    #[track_caller]
    pub(crate) fn start(self) -> Game {
        self.try_start().unwrap_or_else(|error| panic!("{error}"))
    }
}

/// A running [`App`]. Dropping it fails the test if it reported a problem that the test did not take.
pub(crate) struct Game {
    app: App,
    problems: Problems,
    folder: Option<TempDir>,
}

struct Problems(Reporter);

impl Problems {
    fn take(&self) -> Vec<String> {
        self.0.take().iter().map(Error::to_string).collect()
    }
}

impl Drop for Problems {
    fn drop(&mut self) {
        let left = self.take();
        assert!(left.is_empty() || std::thread::panicking(), "unexpected problems:\n{}", left.join("\n"));
    }
}

impl Game {
    pub(crate) fn steps(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| _ = self.app.step());
        self
    }

    /// Runs one frame that begins with these events.
    pub(crate) fn step_with(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        events.into_iter().for_each(|event| self.app.send(event));
        self.steps(1)
    }

    #[track_caller]
    pub(crate) fn entity(&mut self, tag: &str) -> Entity {
        self.app.entities().unwrap().find(tag).unwrap_or_else(|| panic!("no entity is tagged {tag}"))
    }

    /// Where a file of a game that is [on disk](Setup::on_disk) is.
    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.folder.as_ref().expect("the game is in memory").path().join(file)
    }

    /// Takes what was reported, as the terminal would show it.
    pub(crate) fn problems(&self) -> Vec<String> {
        self.problems.take()
    }

    /// Ends the app, and takes what was reported up to its end.
    pub(crate) fn stop(self) -> Vec<String> {
        drop(self.app);
        self.problems.take()
    }

    /// Takes the only problem that was reported, which must say all of `parts`.
    #[track_caller]
    pub(crate) fn expect_problem(&self, parts: &[&str]) {
        let problems = self.problems();
        assert_eq!(problems.len(), 1, "{}", problems.join("\n"));
        for part in parts {
            assert!(problems[0].contains(part), "`{part}` is not in:\n{}", problems[0]);
        }
    }
}

impl Deref for Game {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.app
    }
}
