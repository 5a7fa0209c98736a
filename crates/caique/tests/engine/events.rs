//! The way of an event through the scripts.

use caique::prelude::*;
use serde_json::json;

use crate::game::Setup;
use crate::probe::{Log, OWNERS, everywhere, on_update, probed};

#[test]
fn an_event_goes_from_the_app_inward_and_stops_where_it_is_resolved() {
    for (index, owner) in OWNERS.into_iter().enumerate() {
        let log = Log::default();
        everywhere(&log, owner, "resolves", "event").start().step_with([Event::KeyPressed(KeyCode::A)]);
        assert_eq!(log.take_of("event"), OWNERS[..=index]);
    }
}

#[test]
fn a_close_request_closes_unless_a_script_resolves_it() {
    let log = Log::default();
    for owner in OWNERS {
        let mut game = everywhere(&log, owner, "resolves", "event").start();
        assert!(game.step_with([Event::CloseRequested]).is_running(), "{owner}");
    }
    let mut game = everywhere(&log, "", "resolves", "").start();
    assert!(!game.step_with([Event::CloseRequested]).is_running());
    log.take();
    assert!(!game.step() && log.take().is_empty(), "a closed app runs no more frames");
}

#[test]
fn an_event_that_a_script_fails_on_goes_on_to_the_next() {
    let log = Log::default();
    let mut game = everywhere(&log, "unit", "fails", "event").start();
    game.step_with([Event::Text('a')]).expect_problem(&["told to fail"]);
    assert_eq!(log.take_of("event"), OWNERS);
}

/// Three generations and a bystander, each with a probe. The child runs `raise` in every update.
fn family(log: &Log, resolver: &str, raise: fn(&mut Context, f32) -> Result) -> Setup {
    let probe = |name: &str| json!({ "Probe": { "name": name, "resolves": if name == resolver { "event" } else { "" } } });
    let child = json!({ "scripts": [probe("child"), "Raise"] });
    let parent = json!({ "scripts": [probe("parent")], "children": [child] });
    let root =
        json!({ "scripts": [probe("root")], "children": [parent, { "scripts": [probe("bystander")] }] });
    on_update(probed(Setup::new(json!({ "scripts": [probe("scene")], "root": root })), log), "Raise", raise)
}

#[test]
fn an_event_raised_to_an_entity_climbs_its_parents_within_the_frame() {
    for (resolver, heard) in [("", &["child", "parent", "root"][..]), ("parent", &["child", "parent"])] {
        let log = Log::default();
        let raise = |cx: &mut Context, _| cx.entity().map(|me| cx.raise_to(me, Event::custom("hit", 1)));
        family(&log, resolver, raise).start().steps(1);
        assert_eq!(log.take_of("event"), heard);
    }
}

#[test]
fn an_event_raised_to_everyone_reaches_each_once_within_the_frame() {
    let log = Log::default();
    let raise = |cx: &mut Context, _| {
        cx.raise(Event::custom("dawn", 1));
        Ok(())
    };
    family(&log, "", raise).start().steps(1);
    let mut heard = log.take_of("event");
    heard[1..].sort();
    assert_eq!(heard, ["scene", "bystander", "child", "parent", "root"]);
}

#[derive(Default, Serialize, Deserialize)]
struct Echo;

impl Script for Echo {
    fn resolve_event(&mut self, cx: &mut Context, _: &Event) -> Result<bool> {
        cx.raise(Event::custom("echo", 1));
        Ok(true)
    }
}

#[test]
fn scripts_that_answer_each_other_without_end_are_stopped_by_the_limit() {
    let mut game =
        Setup::new(json!({ "scripts": ["Echo"] })).wire(|engine| engine.script::<Echo>("Echo")).start();
    game.step_with([Event::Text('a')]).expect_problem(&["limit", "`echo`"]);
    assert!(game.step());
}
