//! Scripts on each kind of owner: their parameters, their order, and their failures.

use caique::prelude::*;
use serde_json::json;

use crate::game::{STEP, Setup};
use crate::probe::{Log, OWNERS, everywhere, on_update, probed};

const HOOKS: [&str; 7] = ["attach", "event", "fixed", "update", "late", "draw", "detach"];

fn lines(hook: &str, owners: &[&str]) -> Vec<String> {
    owners.iter().map(|owner| format!("{hook} {owner}")).collect()
}

#[test]
fn hooks_run_in_the_documented_order_on_every_kind_of_owner() {
    let log = Log::default();
    let mut game = everywhere(&log, "", "fails", "").drawn().start();
    assert_eq!(log.take(), lines("attach", &OWNERS));

    // The scene's own late update and drawing come before those of the scripts around it.
    let entity_first = ["entity", "app", "unit", "window", "scene"];
    let frame = [
        ("event", OWNERS),
        ("fixed", OWNERS),
        ("update", OWNERS),
        ("late", entity_first),
        ("draw", entity_first),
    ];
    for _ in 0..2 {
        game.step_with([Event::Text('a')]);
        assert_eq!(log.take(), frame.map(|(hook, owners)| lines(hook, &owners)).concat());
    }

    drop(game);
    assert_eq!(log.take(), lines("detach", &["entity", "scene", "window", "unit", "app"]));
}

#[test]
fn nothing_is_drawn_without_a_renderer() {
    let log = Log::default();
    everywhere(&log, "", "fails", "").start().steps(2);
    assert_eq!(log.take_of("draw"), [""; 0]);
}

#[test]
fn a_script_that_fails_or_panics_in_any_hook_on_any_owner_is_reported_once_and_alone_switched_off() {
    for (verb, cause) in [("fails", "told to fail"), ("panics", "told to panic")] {
        for (owner, hook) in OWNERS.into_iter().flat_map(|owner| HOOKS.map(|hook| (owner, hook))) {
            let log = Log::default();
            let setup = everywhere(&log, owner, verb, hook);
            let mut game = if hook == "draw" { setup.drawn() } else { setup }.start();
            game.step_with([Event::Text('a')]);
            log.take();
            game.step_with([Event::Text('b')]);
            let others: Vec<_> =
                OWNERS.into_iter().filter(|other| *other != owner || hook == "detach").collect();
            assert_eq!(log.take_of("update"), others, "{owner} {verb} in {hook}");

            let problems = game.stop();
            let file = match owner {
                "app" | "unit" => "game.app.json:1:",
                "window" => "main.wndw.json:1:",
                _ => "main.scn.json:1:",
            };
            let says = |part| problems[0].contains(part);
            assert!(problems.len() == 1 && says(cause) && says(file) && says("`Probe`"), "{problems:#?}");
            assert!(owner != "entity" || says("`Hero`"), "{problems:#?}");
        }
    }
}

#[test]
fn a_thousand_instances_that_fail_alike_give_one_message() {
    let crowd = vec![json!({ "scripts": [{ "Probe": { "fails": "update" } }] }); 1000];
    let log = Log::default();
    let mut game = probed(Setup::new(json!({ "root": { "children": crowd } })), &log).start();
    game.steps(3).expect_problem(&["told to fail"]);
    assert_eq!(log.take_of("update").len(), 1000);
}

#[derive(Serialize, Deserialize)]
struct Drift {
    velocity: Vec3,
    boost: f32,
}

impl Default for Drift {
    fn default() -> Self {
        Self { velocity: Vec3::X, boost: 2.0 }
    }
}

impl Script for Drift {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        cx.transform_mut()?.position += self.velocity * self.boost * dt;
        Ok(())
    }
}

fn drifting(scripts: &str) -> Setup {
    Setup::new(format!("{{ \"root\": {{ \"tag\": \"Raft\",\n\"scripts\": {scripts} }} }}"))
        .wire(|engine| engine.script::<Drift>("Drift"))
}

/// Where the raft is after one second, and what was reported.
fn drift(scripts: &str) -> (Vec3, Vec<String>) {
    let mut game = drifting(scripts).start();
    let raft = game.steps((1.0 / STEP) as usize).entity("Raft");
    (game.entities().unwrap().transform(raft).unwrap().position, game.problems())
}

#[test]
fn parameters_are_merged_over_the_defaults() {
    for (scripts, wanted) in [
        (r#"["Drift"]"#, [2.0, 0.0, 0.0]),
        (r#"[{ "Drift": {} }]"#, [2.0, 0.0, 0.0]),
        (r#"[{ "Drift": { "boost": 3 } }]"#, [3.0, 0.0, 0.0]),
        (r#"{ "Drift": { "velocity": [0, 1, 0] } }"#, [0.0, 2.0, 0.0]),
        (r#"["Drift", { "Drift": { "velocity": [0, 0, 4] } }]"#, [2.0, 0.0, 8.0]),
    ] {
        assert_eq!(drift(scripts), (wanted.into(), Vec::new()), "{scripts}");
    }
}

#[test]
fn a_mistake_in_a_call_is_placed_and_leaves_the_other_scripts_running() {
    for (mistake, moved, parts) in [
        (r#""Drfit""#, 2.0, ["error", "main.scn.json:2:13", "`Drift`"]),
        (r#"{ "Drift": { "boost": "high" } }"#, 2.0, ["error", "main.scn.json:2:35", "boost"]),
        (r#"{ "Drift": { "bost": 9 } }"#, 4.0, ["warning", "main.scn.json:2:26", "`boost`"]),
    ] {
        let (position, problems) = drift(&format!("[{mistake}, \"Drift\"]"));
        assert!(problems.len() == 1 && parts.iter().all(|part| problems[0].contains(part)), "{problems:#?}");
        assert_eq!(position.x, moved);
    }
}

#[test]
fn a_script_that_needs_an_entity_says_so_on_another_owner() {
    let setup = Setup::new(json!({ "scripts": ["Drift"] })).wire(|engine| engine.script::<Drift>("Drift"));
    setup.start().steps(2).expect_problem(&["`Drift`", "works only on an entity"]);
}

#[test]
fn a_later_registration_of_a_name_wins() {
    let log = Log::default();
    let seen = log.clone();
    on_update(drifting(r#"["Drift"]"#), "Drift", move |_, dt| seen.record(dt)).start().steps(1);
    assert_eq!(log.take(), [STEP.to_string()]);
}

#[test]
fn a_script_of_the_app_changes_the_entities_of_the_scene() {
    let setup = Setup::new(json!({ "root": { "tag": "Door" } }))
        .file("game.app.json", r#"{ "main": ["main.wndw.json", "main.scn.json"], "scripts": ["Opener"] }"#);
    let mut game = on_update(setup, "Opener", |cx, _| {
        let entities = cx.entities()?;
        let door = entities.find("Door").ok_or("no door")?;
        entities.transform_mut(door).ok_or("no transform")?.position.y += 1.0;
        Ok(())
    })
    .start();
    let door = game.steps(3).entity("Door");
    assert_eq!(game.entities().unwrap().transform(door).unwrap().position.y, 3.0);
}

#[test]
fn a_game_on_disk_names_its_files_by_paths_that_open() {
    let game = drifting(r#"["Nothing"]"#).on_disk().start();
    game.expect_problem(&[&format!("{}:2:13", game.path("main.scn.json").display())]);
}
