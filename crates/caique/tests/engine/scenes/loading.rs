//! The frames between two scenes.

use std::time::Duration;

use caique::core::{Clock, ManualClock};
use caique::prelude::*;
use serde_json::json;

use super::{Gate, cx, enter, name, pixel, probed_scene, step_until, with_app, with_slow_scene};
use crate::game::{Game, SIDE, Setup};
use crate::probe::{Log, on_update, probed};

/// Steps until the slow scene has been heard to be half built.
fn reach_the_gate(game: &mut Game) -> f32 {
    step_until(game, |game| cx(game).loading_progress().is_some_and(|progress| progress > 0.0));
    cx(game).loading_progress().unwrap()
}

#[test]
fn the_old_picture_stays_for_a_moment_and_then_the_built_in_bar_shows_the_progress() {
    let (clock, gate) = (ManualClock::default(), Gate::default());
    let setup = Setup::new(json!({ "background": "#ff0000" })).drawn().timed_by(&clock);
    let mut game = with_slow_scene(setup, &gate).start();
    cx(game.steps(1)).enter_scene("slow");
    step_until(&mut game, |_| true);
    assert!(game.last_frame().loading);
    assert_eq!(pixel(&mut game, UnitId::MAIN, 1, 1), [255, 0, 0]);

    let progress = reach_the_gate(&mut game);
    step_until(&mut game, |game| cx(game).time().elapsed > 0.2);
    let row: Vec<_> = (0..SIDE).map(|x| pixel(&mut game, UnitId::MAIN, x, SIDE / 2)).collect();
    let [done, left] = [[0x5f, 0xd3, 0x8d], [0x2c, 0x31, 0x3d]]
        .map(|color| row.iter().filter(|&&pixel| pixel == color).count() as f32);
    assert!(
        progress < 1.0 && (done / (done + left) - progress).abs() < 0.05,
        "{done} and {left} for {progress}"
    );

    gate.open();
    step_until(&mut game, |game| !game.last_frame().loading);
    assert_eq!(pixel(&mut game, UnitId::MAIN, 1, 1), [0, 255, 0]);
    assert_eq!(cx(&mut game).loading_progress(), None);
}

#[test]
fn a_games_own_loading_scene_runs_for_every_load_while_the_old_scene_is_frozen() {
    let (clock, gate, log) = (ManualClock::default(), Gate::default(), Log::default());
    let app = json!({ "loading-scene": probed_scene("wait"), "scripts": [{ "Probe": { "name": "app" } }] });
    let setup = with_app(probed(Setup::new(probed_scene("main")), &log), app).timed_by(&clock);
    let mut game = with_slow_scene(setup, &gate).start();
    assert_eq!(log.take_of("attach"), ["wait", "wait's entity", "app", "main", "main's entity"]);
    game.steps(1);
    assert_eq!(log.take_of("update"), ["app", "main", "main's entity"]);

    cx(&mut game).enter_scene("slow");
    reach_the_gate(&mut game);
    log.take();
    assert_eq!(&*game.steps(1).last_frame().scene, "wait");
    assert_eq!(log.take_of("update"), ["app", "wait", "wait's entity"]);
    gate.open();
    step_until(&mut game, |game| !game.is_loading());
    assert_eq!(log.take_of("detach"), ["main's entity", "main"]);
    game.stop();
    assert_eq!(log.take_of("detach"), ["wait's entity", "wait", "app"]);
}

#[test]
fn a_broken_loading_scene_is_reported_and_the_bar_stands_in() {
    let (clock, gate) = (ManualClock::default(), Gate::default());
    let setup = with_app(Setup::new("{}"), json!({ "loading-scene": "nowhere.scn.json" })).timed_by(&clock);
    let mut game = with_slow_scene(setup, &gate).start();
    game.expect_problem(&["nowhere.scn.json", "game.app.json:1:"]);
    cx(&mut game).enter_scene("slow");
    reach_the_gate(&mut game);
    assert_eq!(name(&mut game), "Loading");
    gate.open();
}

const CROWD: usize = 300;
/// What it costs to make a `Heavy`, to attach it, and to detach it.
const COST: Duration = Duration::from_micros(200);

struct Heavy(ManualClock, Log);

impl Heavy {
    fn work(&self, what: &str) -> Result {
        self.0.sleep(COST);
        self.1.record(what)
    }
}

impl Script for Heavy {
    fn on_attach(&mut self, _: &mut Context) -> Result {
        self.work("attach")
    }

    fn on_detach(&mut self, _: &mut Context) -> Result {
        self.work("detach")
    }
}

/// A game whose scene has a crowd of heavy scripts.
fn crowded(log: &Log) -> Setup {
    let (clock, log) = (ManualClock::default(), log.clone());
    let crowd = vec![json!({ "tag": "One", "scripts": ["Heavy"] }); CROWD];
    Setup::new(json!({ "root": { "children": crowd } })).timed_by(&clock).wire(|engine| {
        engine.script_factory("Heavy", move |_, _| {
            let heavy = Heavy(clock.clone(), log.clone());
            heavy.work("make").map(|()| heavy)
        })
    })
}

#[test]
fn many_scripts_are_made_detached_and_attached_in_slices_while_progress_only_grows() {
    let (log, seen) = (Log::default(), Log::default());
    let watcher = seen.clone();
    let setup = with_app(crowded(&log), json!({ "loading-scene": { "scripts": ["Watch"] } }));
    let mut game =
        on_update(setup, "Watch", move |cx, _| watcher.record(cx.loading_progress().unwrap())).start();
    log.take();

    cx(&mut game).enter_scene("main.scn.json");
    step_until(&mut game, |game| {
        // A quarter of a frame, though each of the three kinds of work takes nearly four frames in all.
        assert!(game.last_frame().frame_time < Duration::from_secs(1) / 60 / 4, "{:?}", game.last_frame());
        !game.is_loading()
    });
    let work = log.take();
    let runs: Vec<_> = work.chunk_by(|a, b| a == b).map(|run| (&*run[0], run.len())).collect();
    assert_eq!(runs, [("make", CROWD), ("detach", CROWD), ("attach", CROWD)]);

    let mut seen: Vec<f32> = seen.take().iter().map(|progress| progress.parse().unwrap()).collect();
    assert!(seen.is_sorted() && seen.iter().all(|progress| (0.0..=1.0).contains(progress)), "{seen:?}");
    seen.dedup();
    assert!(seen.len() > 40, "{seen:?}");
}

#[test]
fn closing_at_any_moment_of_a_load_detaches_each_script_that_was_attached_once() {
    for (is_first, lines) in
        [false, true].into_iter().flat_map(|is_first| (1..7).map(move |at| (is_first, at * 95)))
    {
        let (log, outer) = (Log::default(), Log::default());
        let setup = with_app(probed(crowded(&log), &outer), json!({ "scripts": ["Probe"] }));
        let mut game = if is_first { setup.launch() } else { setup.start() };
        let (mut work, goal) = (log.take(), if is_first { lines } else { 2 * CROWD + lines * 3 / 2 });
        cx(&mut game).enter_scene("main.scn.json");
        step_until(&mut game, |_| {
            work.extend(log.take());
            work.len() >= goal
        });
        assert!(game.is_loading());
        cx(&mut game).close();
        assert!(!game.step());
        assert_eq!(game.stop(), [""; 0]);
        for lines in [[work, log.take()].concat(), outer.take()] {
            let count = |hook| lines.iter().filter(|line| line.starts_with(hook)).count();
            assert_eq!(count("attach"), count("detach"), "after {goal}");
        }
    }
}

#[test]
fn closing_does_not_wait_for_a_scene_that_is_still_being_built() {
    let gate = Gate::default();
    let mut game = with_slow_scene(Setup::new("{}").timed_by(&ManualClock::default()), &gate).start();
    cx(&mut game).enter_scene("slow");
    reach_the_gate(&mut game);
    cx(&mut game).save_scene("late").unwrap();
    cx(&mut game).close();
    assert!(!game.step());
    let problems = game.stop();
    assert!(matches!(&problems[..], [only] if only.contains("the save `late` was not made")), "{problems:?}");
    gate.open();
}

#[test]
fn the_apps_scripts_find_entities_in_the_loading_frames_that_follow_their_attaching() {
    let (log, found) = (Log::default(), Log::default());
    let finder = found.clone();
    let setup = on_update(with_app(crowded(&log), json!({ "scripts": ["Find"] })), "Find", move |cx, _| {
        let count = cx.entities()?.find_all("One").len();
        finder.record(format!("{count} {}", cx.loading_progress().is_some()))
    });
    let mut game = setup.launch();
    step_until(&mut game, |game| !game.is_loading());
    enter(&mut game, "main.scn.json");
    let mut found = found.take();
    found.dedup();
    assert_eq!(found, [true, false, true, false].map(|is_loading| format!("{CROWD} {is_loading}")));
}
