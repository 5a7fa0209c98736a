//! What a scene owes the scripts of its entities.

use caique::core::{Engine, RunOptions};
use caique::prelude::*;
use caique::testing::Playtest;

use super::run::{Log, assert_one, holding, on_hecs, play};
use super::svg_renderer::Svg;
use crate::process::Folder;

suite!([
    hooks_run_in_order_while_the_entity_is_active,
    a_new_script_attaches_when_its_maker_returns,
    an_entity_may_despawn_itself,
    an_event_goes_up_through_parents_until_it_is_resolved,
    a_script_that_panics_is_switched_off_alone,
    scripts_that_attach_scripts_without_end_are_stopped,
    luau_scripts_call_each_other,
] for ecs: caique::engine(), hecs: on_hecs());

/// Logs its hooks under its name, and does what that name says.
struct Probe(String, Log);

impl Probe {
    fn say(&self, what: &str) -> Result {
        self.1.say(format!("{} {what}", self.0));
        Ok(())
    }
}

fn probe(name: &str) -> ScriptCall {
    ScriptCall::new("Probe").with_parameters(name)
}

impl Script for Probe {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        if self.0 == "breeder" {
            let child = cx.entities()?.spawn_empty(None)?;
            cx.entities()?.add_script(child, probe("breeder"));
        }
        self.say("attach")
    }

    fn resolve_event(&mut self, _: &mut Context, event: &Event) -> Result<bool> {
        if event.named("call").is_some() {
            self.say("hears")?;
        }
        Ok(self.0 == "resolver")
    }

    fn on_fixed_update(&mut self, _: &mut Context, _: f32) -> Result {
        if self.0 == "all" { self.say("fixed") } else { Ok(()) }
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        assert!((dt - Playtest::STEP).abs() < 1e-6, "{dt}");
        let own = cx.entity()?;
        match &*self.0 {
            "maker" if cx.entities()?.children(own).is_empty() => {
                let child = cx.entities()?.spawn_empty(Some(own))?;
                cx.entities()?.add_script(child, probe("made"));
            }
            "quitter" => _ = cx.entities()?.despawn(own),
            "panicker" => panic!("no more"),
            _ => {}
        }
        self.say("update")
    }

    fn on_late_update(&mut self, _: &mut Context, _: f32) -> Result {
        if self.0 == "all" { self.say("late") } else { Ok(()) }
    }

    fn on_draw(&mut self, _: &mut Context, _: &mut Frame) -> Result {
        self.say("draw")
    }

    fn on_detach(&mut self, cx: &mut Context) -> Result {
        let own = cx.entity()?;
        self.say(if cx.entities()?.contains(own) { "detach" } else { "detach when gone" })
    }
}

fn probing(engine: Engine) -> (Engine, Log) {
    let log = Log::default();
    let shared = log.clone();
    (engine.script_factory("Probe", move |name, _| Ok(Probe(name.decode()?, shared.clone()))), log)
}

fn start(engine: Engine, root: &str) -> (Playtest, Log) {
    let (engine, log) = probing(engine);
    (play(engine, &[("main.scn.json", &format!(r#"{{ "root": {root} }}"#))]), log)
}

fn hooks_run_in_order_while_the_entity_is_active(engine: Engine) {
    let (folder, (engine, log)) = (Folder::empty(), probing(engine));
    let scene = ("main.scn.json", r#"{ "root": { "tag": "Top", "scripts": [{ "Probe": "all" }] } }"#);
    let engine = holding(engine, &[scene]).renderer("svg", Svg(folder.path("frame.svg")));
    let mut game = Playtest::start_with(engine, RunOptions::new(".")).unwrap();
    assert_eq!(log.take(), "all attach");
    let (top, whole) = (game.entity("Top").unwrap(), "all hears, all fixed, all update, all late, all draw");
    for (is_active, wanted) in [(true, whole), (false, ""), (true, whole)] {
        game.entities().unwrap().set_active(top, is_active);
        game.send(Event::custom("call", ()));
        game.steps(1);
        assert_eq!(log.take(), wanted);
    }
    drop(game);
    assert_eq!(log.take(), "all detach");
}

fn a_new_script_attaches_when_its_maker_returns(engine: Engine) {
    let (mut game, log) = start(engine, r#"{ "scripts": [{ "Probe": "maker" }, { "Probe": "next" }] }"#);
    game.steps(1);
    assert_eq!(log.take(), "maker attach, next attach, maker update, made attach, next update");
    game.steps(1);
    assert_eq!(log.take().matches("made update").count(), 1);
}

fn an_entity_may_despawn_itself(engine: Engine) {
    let (mut game, log) = start(engine, r#"{ "scripts": [{ "Probe": "quitter" }, { "Probe": "next" }] }"#);
    log.take();
    game.steps(1);
    assert_eq!(log.take(), "quitter update, next detach when gone, quitter detach when gone");
    drop(game);
    assert_eq!(log.take(), "");
}

fn an_event_goes_up_through_parents_until_it_is_resolved(engine: Engine) {
    let (mut game, log) = start(
        engine,
        r#"{ "scripts": [{ "Probe": "top" }], "children": [
            { "scripts": [{ "Probe": "resolver" }, { "Probe": "late" }], "children": [
                { "scripts": [{ "Probe": "sibling" }] },
                { "children": [{ "tag": "Leaf", "scripts": [{ "Probe": "leaf" }] }] }
        ] }] }"#,
    );
    let leaf = game.entity("Leaf").unwrap();
    game.context(UnitId::MAIN).unwrap().raise_to(leaf, Event::custom("call", ()));
    game.steps(1);
    let all = log.take();
    assert_eq!(
        all.split(", ").filter(|line| line.ends_with("hears")).collect::<Vec<_>>(),
        ["leaf hears", "resolver hears"]
    );
}

fn a_script_that_panics_is_switched_off_alone(engine: Engine) {
    let (mut game, log) =
        start(engine, r#"{ "tag": "Top", "scripts": [{ "Probe": "panicker" }, { "Probe": "next" }] }"#);
    log.take();
    assert_one(
        game.steps(2).take_problems(),
        &["script `Probe` on entity `Top`", "no more", "main.scn.json:1:"],
    );
    assert_eq!(log.take(), "next update, next update");
}

fn scripts_that_attach_scripts_without_end_are_stopped(engine: Engine) {
    let (mut game, _) = start(engine, r#"{ "scripts": [{ "Probe": "breeder" }] }"#);
    assert_one(game.steps(1).take_problems(), &["1000 generations"]);
}

fn luau_scripts_call_each_other(engine: Engine) {
    let scene = r#"{ "root": { "children": [
        { "scripts": [{ "pusher.luau": { "crate": { "entity": "crate" } } }] },
        { "id": "crate", "tag": "Crate", "scripts": ["crate.luau"] }
    ] } }"#;
    let pusher = "return { crate = world.none, on_update = function(self) self.crate:call('push', 2) end }";
    let pushed = "return { funcs = { 'push' }, push = function(self, x) self.entity.position += vector.create(x, 0) end }";
    let mut game = play(engine, &[("main.scn.json", scene), ("pusher.luau", pusher), ("crate.luau", pushed)]);
    assert_eq!(game.steps(3).position("Crate").unwrap(), Vec3::X * 6.0);
}
