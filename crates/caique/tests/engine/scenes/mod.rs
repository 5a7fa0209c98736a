//! Scenes and playing units as they come and go, and the assets that come and go with them.

mod entering;
pub(crate) mod gpu;
mod loading;
mod policies;
mod stack;
mod units;
mod unread;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use caique::core::{Allowance, Scene, UpdateReport};
use caique::prelude::*;
use serde_json::json;

use crate::game::{Game, Setup};

/// It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// Adds keys to the default app file.
pub(crate) fn with_app(setup: Setup, mut keys: serde_json::Value) -> Setup {
    let app = keys.as_object_mut().unwrap();
    app.entry("main").or_insert(json!(["main.wndw.json", "main.scn.json"]));
    app.entry("fixed-rate").or_insert(32.into());
    setup.file("game.app.json", keys.to_string())
}

/// What a script of the main unit would be handed.
pub(crate) fn cx(game: &mut Game) -> Context<'_> {
    game.context(UnitId::MAIN).unwrap()
}

fn name(game: &mut Game) -> String {
    cx(game).scene_name().to_owned()
}

/// Runs paced frames, at least one, while other threads work, until `is_done`.
#[track_caller]
fn step_until(game: &mut Game, mut is_done: impl FnMut(&mut Game) -> bool) {
    let start = Instant::now();
    loop {
        game.pace();
        game.step();
        if is_done(game) {
            return;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting: {:?}", game.problems());
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Enters a scene, and runs its first frame.
#[track_caller]
fn enter(game: &mut Game, scene: impl Into<SceneRequest>) {
    cx(game).enter_scene(scene);
    step_until(game, |game| !game.is_loading());
}

/// Holds up work on another thread until the test opens it.
#[derive(Clone, Default)]
struct Gate(Arc<AtomicBool>);

impl Gate {
    fn open(&self) {
        self.0.store(true, Ordering::Release);
    }

    fn pass(&self) {
        let start = Instant::now();
        while !self.0.load(Ordering::Acquire) {
            assert!(start.elapsed() < PATIENCE, "the gate was never opened");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// A hand-written scene that is one colour.
struct Plain(Color);

impl Scene for Plain {
    fn update(&mut self, _: &mut Context, _: f32, _: Allowance) -> Result<UpdateReport> {
        Ok(UpdateReport::default())
    }

    fn draw(&mut self, _: &mut Context, frame: &mut Frame) -> Result {
        frame.set_background(self.0);
        Ok(())
    }
}

/// Registers the green scene `slow`, whose building stops half way until the gate opens.
fn with_slow_scene(setup: Setup, gate: &Gate) -> Setup {
    let gate = gate.clone();
    setup.wire(|engine| {
        engine.scene("slow", move |cx| {
            cx.set_progress(0.5);
            gate.pass();
            Ok(Plain(Color::hex(0x00ff00)))
        })
    })
}

/// A scene with a `Probe` of its name, and one on its entity.
fn probed_scene(name: &str) -> serde_json::Value {
    let probe = |name: &str| json!([{ "Probe": { "name": name } }]);
    json!({ "name": name, "scripts": probe(name), "root": { "tag": name, "scripts": probe(&format!("{name}'s entity")) } })
}

/// Only the lines of a log that tell of attaching and detaching.
fn comings_and_goings(lines: Vec<String>) -> Vec<String> {
    lines.into_iter().filter(|line| line.starts_with("attach") || line.starts_with("detach")).collect()
}

/// Writes down the events that it hears.
struct Ear(crate::probe::Log);

impl Script for Ear {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        self.0.record(format!("{} {event:?}", cx.scene_name())).map(|()| false)
    }
}

/// Registers `Ear`.
pub(crate) fn listening(setup: Setup, log: &crate::probe::Log) -> Setup {
    let log = log.clone();
    setup.wire(|engine| engine.script_factory("Ear", move |_, _| Ok(Ear(log.clone()))))
}

fn pixel(game: &mut Game, unit: UnitId, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = game.screenshot_of(unit).unwrap().pixel(x, y).unwrap();
    [red, green, blue]
}
