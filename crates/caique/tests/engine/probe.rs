//! A script that writes down each hook that it is given, and misbehaves on request.

use std::cell::RefCell;
use std::rc::Rc;

use caique::prelude::*;
use serde_json::json;

use crate::game::Setup;

/// Lines such as `update app`, oldest first.
#[derive(Clone, Default)]
pub(crate) struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub(crate) fn push(&self, line: impl ToString) {
        self.0.borrow_mut().push(line.to_string());
    }

    /// Pushes a line, as the whole body of a hook.
    pub(crate) fn record(&self, line: impl ToString) -> Result {
        self.push(line);
        Ok(())
    }

    pub(crate) fn take(&self) -> Vec<String> {
        self.0.take()
    }

    /// Empties the log, and returns the names of those that were given `hook`.
    pub(crate) fn take_of(&self, hook: &str) -> Vec<String> {
        let name = |line: &String| Some(line.strip_prefix(hook)?.strip_prefix(' ')?.to_owned());
        self.take().iter().filter_map(name).collect()
    }
}

/// The parameters of `Probe`. Each but the name holds the hook in which to do so.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Orders {
    name: String,
    resolves: String,
    fails: String,
    panics: String,
}

struct Probe(Orders, Log);

impl Probe {
    fn note(&self, hook: &str) -> Result {
        self.1.push(format!("{hook} {}", self.0.name));
        assert!(self.0.panics != hook, "told to panic");
        if self.0.fails == hook { Err(Error::new("told to fail")) } else { Ok(()) }
    }
}

impl Script for Probe {
    fn on_attach(&mut self, _: &mut Context) -> Result {
        self.note("attach")
    }

    fn resolve_event(&mut self, _: &mut Context, _: &Event) -> Result<bool> {
        self.note("event").map(|()| self.0.resolves == "event")
    }

    fn on_fixed_update(&mut self, _: &mut Context, _: f32) -> Result {
        self.note("fixed")
    }

    fn on_update(&mut self, _: &mut Context, _: f32) -> Result {
        self.note("update")
    }

    fn on_late_update(&mut self, _: &mut Context, _: f32) -> Result {
        self.note("late")
    }

    fn on_draw(&mut self, _: &mut Context, _: &mut Frame) -> Result {
        self.note("draw")
    }

    fn on_detach(&mut self, _: &mut Context) -> Result {
        self.note("detach")
    }
}

/// Registers `Probe`.
pub(crate) fn probed(setup: Setup, log: &Log) -> Setup {
    let log = log.clone();
    setup.wire(|engine| {
        engine.script_factory("Probe", move |orders, decoder| Ok(Probe(decoder.decode(orders)?, log.clone())))
    })
}

pub(crate) const OWNERS: [&str; 5] = ["app", "unit", "window", "scene", "entity"];

/// A game with a probe on each of [`OWNERS`]. The one on `special` has the order `verb` for `hook`.
pub(crate) fn everywhere(log: &Log, special: &str, verb: &str, hook: &str) -> Setup {
    let [app, unit, window, scene, entity] = OWNERS
        .map(|name| json!([{ "Probe": { "name": name, verb: if name == special { hook } else { "" } } }]));
    let app = json!({ "main": ["main.wndw.json", "main.scn.json", unit], "scripts": app, "fixed-rate": 32 });
    let setup = Setup::new(json!({ "scripts": scene, "root": { "tag": "Hero", "scripts": entity } }))
        .file("game.app.json", app.to_string())
        .file("main.wndw.json", json!({ "size": [8, 8], "scripts": window }).to_string());
    probed(setup, log)
}

/// A script that is one closure, run in `on_update`.
struct OnUpdate<F>(F);

impl<F: FnMut(&mut Context, f32) -> Result + 'static> Script for OnUpdate<F> {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        self.0(cx, dt)
    }
}

/// Registers, as `name`, a script whose `on_update` is `update`.
pub(crate) fn on_update(
    setup: Setup,
    name: &str,
    update: impl FnMut(&mut Context, f32) -> Result + Clone + 'static,
) -> Setup {
    setup.wire(|engine| engine.script_factory(name, move |_, _| Ok(OnUpdate(update.clone()))))
}
