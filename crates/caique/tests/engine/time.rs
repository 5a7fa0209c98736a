//! The length of frames, on a clock that the test moves.

use std::time::Duration;

use caique::core::{Clock, ManualClock};
use caique::prelude::*;
use serde_json::json;

use crate::game::{Game, Setup};
use crate::probe::{Log, on_update, probed};

/// 50 frames and 100 fixed steps a second. Each frame logs `dt` and its seconds, and each step `fixed `.
fn timed(clock: &ManualClock, log: &Log) -> Setup {
    let app = json!({ "main": ["main.wndw.json", "main.scn.json"], "target-fps": 50, "fixed-rate": 100 });
    let setup =
        Setup::new(json!({ "scripts": ["Watch", { "Probe": {} }] })).file("game.app.json", app.to_string());
    let seen = log.clone();
    on_update(probed(setup, log), "Watch", move |_, dt| seen.record(format!("dt {dt}"))).timed_by(clock)
}

fn step_after(game: &mut Game, clock: &ManualClock, milliseconds: u64) {
    clock.sleep(Duration::from_millis(milliseconds));
    game.step();
}

#[test]
fn dt_is_the_real_time_between_frames_until_a_stall_clamps_it() {
    let (clock, log) = (ManualClock::default(), Log::default());
    let mut game = timed(&clock, &log).start();
    [5000, 30, 7, 3_600_000, 20].into_iter().for_each(|wait| step_after(&mut game, &clock, wait));
    assert_eq!(log.take_of("dt"), ["0.02", "0.03", "0.007", "0.1", "0.02"]);
}

#[test]
fn fixed_steps_do_not_try_to_catch_up_after_a_suspend() {
    let (clock, log) = (ManualClock::default(), Log::default());
    let mut game = timed(&clock, &log).start();
    let steps = [0, 3_600_000, 20, 4, 6].map(|wait| {
        step_after(&mut game, &clock, wait);
        log.take_of("fixed").len()
    });
    assert_eq!(steps, [2, 10, 2, 0, 1]);
}

#[test]
fn pacing_holds_the_target_rate_and_does_not_rush_after_a_stall() {
    let clock = ManualClock::default();
    let mut game = timed(&clock, &Log::default()).start();
    let starts = [3, 15, 0, 1000, 2, 2].map(|work| {
        game.pace();
        let start = clock.now().as_millis();
        game.step();
        clock.sleep(Duration::from_millis(work));
        start
    });
    assert_eq!(starts, [0, 20, 40, 60, 1060, 1080]);
}

#[test]
fn a_fixed_step_ignores_the_clock_and_zero_freezes_time() {
    for (step, fixed_steps) in [(0.25, 25), (0.0, 0)] {
        let (clock, log) = (ManualClock::default(), Log::default());
        let mut setup = timed(&clock, &log);
        setup.options.fixed_step = Some(step);
        let mut game = setup.start();
        step_after(&mut game, &clock, 3);
        game.pace();
        assert_eq!(log.take_of("fixed").len(), fixed_steps);
        assert_eq!((clock.now().as_millis(), game.last_frame().allowance), (3, None));
        step_after(&mut game, &clock, 900);
        assert_eq!(log.take_of("dt"), [step.to_string()]);
    }
}

#[test]
fn a_fixed_step_has_its_own_time_whatever_the_frame_rate() {
    struct Watch(Log);
    impl Script for Watch {
        fn on_fixed_update(&mut self, cx: &mut Context, _: f32) -> Result {
            let Time { dt, elapsed, .. } = cx.time();
            self.0.record(format!("step {dt} {elapsed} {}", cx.world()?.elapsed()))
        }

        fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
            let Time { dt, elapsed, .. } = cx.time();
            self.0.record(format!("frame {dt} {elapsed} {}", cx.world()?.elapsed()))
        }
    }
    for (dt, frames) in [(0.125, 6), (0.375, 2), (0.75, 1)] {
        let (log, app) = (Log::default(), json!({ "main": [{}, "main.scn.json"], "fixed-rate": 4 }));
        let seen = log.clone();
        let mut setup = Setup::new(json!({ "root": { "scripts": ["Watch"] } }))
            .file("game.app.json", app.to_string())
            .wire(|engine| engine.script_factory("Watch", move |_, _| Ok(Watch(seen.clone()))));
        setup.options.fixed_step = Some(dt);
        setup.start().steps(frames);
        let (steps, rest): (Vec<_>, Vec<_>) = log.take().into_iter().partition(|it| it.starts_with("step"));
        assert_eq!(steps, ["step 0.25 0.25 0.25", "step 0.25 0.5 0.5", "step 0.25 0.75 0.75"]);
        assert_eq!(rest.last(), Some(&format!("frame {dt} 0.75 0.75")));
    }
}

#[test]
fn a_stall_is_clamped_before_the_scale_and_slow_steps_under_a_huge_scale_do_not_spiral() {
    let (clock, log) = (ManualClock::default(), Log::default());
    let mut game = timed(&clock, &log).start();
    crate::input::cx(game.steps(1)).set_time_scale(2.0).unwrap();
    log.take();
    step_after(&mut game, &clock, 3_600_000);
    assert_eq!(log.take_of("dt"), ["0.2"]);
    crate::input::cx(&mut game).set_time_scale(1e30).unwrap();
    let mut steps = 1;
    for _ in 0..5 {
        // Each step takes five times as long as it covers.
        step_after(&mut game, &clock, 50 * steps);
        steps = log.take_of("fixed").len() as u64;
        assert_eq!(steps, 100);
    }
}

#[test]
fn the_allowance_follows_the_target_rate_unless_the_app_fixes_it() {
    for (mut app, least, most) in [
        (json!({}), 12.0, 16.7),
        (json!({ "target-fps": 20 }), 40.0, 50.0),
        (json!({ "target-fps": 20, "allowance-ms": 2.5 }), 2.499, 2.501),
    ] {
        app["main"] = json!([{}, {}]);
        let setup = Setup::new("{}").file("game.app.json", app.to_string());
        let allowance = setup.timed_by(&ManualClock::default()).start().steps(2).last_frame().allowance;
        assert!((least..=most).contains(&(allowance.unwrap().as_secs_f64() * 1e3)), "{app}: {allowance:?}");
    }
}
