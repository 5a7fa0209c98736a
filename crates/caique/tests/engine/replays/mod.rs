//! Recording, replaying, and the API for a game's own tests.

mod busy;
mod playtest;
mod recorded;
mod typed;

use std::path::Path;
use std::sync::{Arc, Mutex};

use caique::prelude::*;

use crate::game::{Game, Setup};

/// What a game has seen, in order.
#[derive(Clone, Default)]
struct Trace(Arc<Mutex<Vec<String>>>);

impl Trace {
    fn add(&self, line: String) {
        self.0.lock().unwrap().push(line);
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// Writes down the events that it hears, with their frames.
struct Ear(Trace);

impl Script for Ear {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        self.0.add(format!("{} {event:?}", cx.time().frame));
        Ok(false)
    }
}

/// Goes right while `D` is held, and counts presses of `Space` in itself and in the stored values.
#[derive(Default, Serialize, Deserialize)]
struct Walker {
    speed: f32,
    points: f64,
    score: f64,
}

impl Script for Walker {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        if cx.input().is_down(KeyCode::D) {
            cx.transform_mut()?.position.x += self.speed * dt;
        }
        if cx.input().just_pressed(KeyCode::Space) {
            self.score += self.points;
            let jumps = cx.stored("jumps").and_then(|jumps| jumps.as_f64()).unwrap_or(0.0);
            cx.store("jumps", jumps + 1.0)?;
            cx.save_scene("auto")?;
        }
        Ok(())
    }
}

fn walking(speed: f32, points: f64) -> String {
    let scripts = serde_json::json!([{ "Walker": { "speed": speed, "points": points } }]);
    serde_json::json!({ "name": "Walk", "background": "#0000ff", "root": { "tag": "Player", "scripts": scripts } })
        .to_string()
}

fn walker(speed: f32, points: f64) -> Setup {
    Setup::new(walking(speed, points)).wire(|engine| engine.script::<Walker>("Walker"))
}

fn listening(trace: &Trace) -> Setup {
    let trace = trace.clone();
    Setup::new(r#"{ "scripts": ["Ear"] }"#)
        .wire(|engine| engine.script_factory("Ear", move |_, _| Ok(Ear(trace.clone()))))
}

impl Setup {
    fn recording(mut self, file: &Path) -> Self {
        self.options.record = Some(file.into());
        self.options.data_folder.get_or_insert(file.with_extension("data"));
        self
    }

    fn replaying(mut self, file: &Path) -> Self {
        self.options.replay = Some(file.into());
        self
    }
}

impl Game {
    /// Returns how many frames that took.
    fn play_out(&mut self) -> usize {
        std::iter::from_fn(|| self.is_replaying().then(|| self.step())).count()
    }

    fn player_x(&mut self) -> f32 {
        let player = self.entity("Player");
        self.entities().unwrap().transform(player).unwrap().position.x
    }
}
