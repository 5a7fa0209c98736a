//! Luau scripts, in whole games.

mod api;
mod components;
mod contacts;
mod definitions;
mod errors;
mod funcs;
mod globals;
mod hooks;
mod limits;
mod media;
mod order;
mod parameters;
mod promise;
mod reloading;
mod saving;

use std::sync::{Arc, Mutex};

use caique::prelude::*;
use serde_json::{Value as Json, json};

use crate::game::{Game, Setup};

/// What scripts have passed to the func `log`, each call as its arguments with spaces between.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Script for Log {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let lines = self.0.clone();
        cx.world()?.add_func("log", move |_, arguments| {
            let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            lines.lock().unwrap().push(arguments.iter().map(word).collect::<Vec<_>>().join(" "));
            Ok(Value::NULL)
        });
        Ok(())
    }
}

fn scene_of(children: Json) -> Json {
    json!({ "root": { "tag": "Root", "children": children } })
}

/// A game of these entities, whose scripts can call `log`.
fn setup(children: Json, log: &Log) -> Setup {
    let log = log.clone();
    Setup::new(scene_of(children))
        .file("game.app.json", app(json!({})))
        .wire(|engine| engine.script_factory("Log", move |_, _| Ok(log.clone())))
}

/// An app file with these keys more.
fn app(more: Json) -> String {
    let mut app =
        json!({ "main": ["main.wndw.json", "main.scn.json"], "fixed-rate": 32, "scripts": ["Log"] });
    more.as_object().unwrap().iter().for_each(|(key, value)| app[key] = value.clone());
    app.to_string()
}

/// A script's file, in which `body` begins on line 2.
fn script(defaults: &str, body: &str) -> String {
    format!(
        "local S = {{ {defaults} }} local function log(...) world.call('log', ...) end\n{body}\nreturn S\n"
    )
}

/// A game in which the entity `Hero` has `hero.luau`.
fn hero(defaults: &str, body: &str, log: &Log) -> Setup {
    setup(json!([{ "tag": "Hero", "scripts": ["hero.luau"] }]), log).file("hero.luau", script(defaults, body))
}

/// Runs `code`, which may assert, in the `on_attach` of `hero.luau`.
#[track_caller]
fn run_in(setup: Setup, code: &str, log: &Log) -> Game {
    let body = format!("function S:on_attach() local me = self.entity\n{code}\nlog('done') end");
    let game = setup.file("hero.luau", script("", &body)).start();
    assert_eq!(game.problems(), [""; 0]);
    assert_eq!(log.take(), ["done"]);
    game
}

#[track_caller]
fn run(code: &str) -> Game {
    let log = Log::default();
    run_in(hero("", "", &log), code, &log)
}

impl Game {
    #[track_caller]
    fn position_of(&mut self, tag: &str) -> Vec3 {
        let entity = self.entity(tag);
        self.entities().unwrap().transform(entity).unwrap().position
    }
}
