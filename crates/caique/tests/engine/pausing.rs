//! Time scale and pause.

use std::sync::{Arc, Mutex};

use caique::core::Input;
use caique::prelude::*;
use serde_json::json;

use crate::game::{Game, STEP, Setup};
use crate::input::cx;
use crate::models::{self, hero};
use crate::probe::{Log, everywhere, probed};

fn mover() -> serde_json::Value {
    json!({ "tag": "Mover", "components": { "velocity": { "linear": [1, 0, 0] } }, "scripts": ["Probe"] })
}

#[test]
fn a_scale_and_a_pause_reach_dt_steps_velocity_clips_and_timers() {
    for (scale, is_paused, rate) in
        [(0.5, false, 0.5), (3.0, false, 3.0), (0.0, false, 0.0), (2.0, true, 0.0)]
    {
        let log = Log::default();
        let mut game = probed(models::setup([mover(), hero(json!({ "clip": "slide" }))]), &log).start();
        let (mover, hero) = (game.entity("Mover"), game.entity("Hero"));
        let mut before = cx(&mut game);
        before.set_time_scale(scale).unwrap();
        before.set_paused(is_paused);
        for step in 1..=40 {
            before.world().unwrap().after(step as f32 * STEP, None, |world| {
                let marker = world.spawn(());
                world.set_tag(marker, "Fired");
                Ok(())
            });
        }
        let mut after = cx(game.steps(8));
        let (time, seconds, steps) = (after.time(), 0.25 * rate, (8.0 * rate) as usize);
        assert_eq!((time.dt, time.elapsed), (STEP * rate, seconds.into()));
        assert_eq!((time.frame, time.unscaled_dt, time.unscaled_elapsed), (8, STEP, 0.25));
        let all = after.entities().unwrap();
        assert_eq!(
            [all.transform(mover).unwrap().position.x, all.playing_clip(hero).unwrap().time],
            [seconds; 2]
        );
        assert_eq!([log.take_of("fixed").len(), all.find_all("Fired").len()], [steps; 2]);
    }
}

#[test]
fn while_paused_every_hook_but_the_fixed_one_runs() {
    let log = Log::default();
    let mut game = everywhere(&log, "", "fails", "").drawn().start();
    log.take();
    game.step_with([Event::Text('a')]);
    let mut playing = log.take();
    assert_eq!(playing.extract_if(.., |line| line.starts_with("fixed")).count(), 5);
    cx(&mut game).set_paused(true);
    game.step_with([Event::Text('a')]);
    assert_eq!(log.take(), playing);
}

#[test]
fn what_stands_on_the_ground_stays_grounded_through_a_pause() {
    let floor = json!({ "components": { "collider": { "size": [9, 1, 9], "solid": true } } });
    let components = json!({ "collider": { "solid": true }, "velocity": { "linear": [0, -1, 0] } });
    let body = json!({ "tag": "Body", "transform": { "position": [0, 1.01, 0] }, "components": components });
    let mut game = Setup::new(json!({ "root": { "children": [floor, body] } })).start();
    let body = game.steps(2).entity("Body");
    for is_paused in [true, true, false] {
        cx(&mut game).set_paused(is_paused);
        assert!(game.steps(1).entities().unwrap().is_grounded(body));
    }
}

#[test]
fn a_bad_scale_is_refused_and_a_huge_one_gives_at_most_a_second_a_frame() {
    let log = Log::default();
    let mut game = probed(Setup::new(json!({ "root": mover() })), &log).start();
    cx(&mut game).set_time_scale(f32::MAX).unwrap();
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(cx(&mut game).set_time_scale(bad).unwrap_err().message().contains("time scale"));
    }
    assert_eq!((cx(game.steps(3)).time().elapsed, log.take_of("fixed").len()), (3.0, 3 * 32));
    cx(&mut game).set_time_scale(1.0).unwrap();
    game.steps(1);
    assert_eq!(log.take_of("fixed").len(), 1);
}

#[test]
fn each_scene_has_a_pace_of_its_own() {
    let mut game = Setup::new("{}").file("menu.scn.json", "{}").start();
    cx(&mut game).set_time_scale(0.5).unwrap();
    cx(&mut game).push_scene("menu.scn.json");
    assert_eq!(cx(game.steps(1)).time().dt, STEP);
    cx(&mut game).set_paused(true);
    cx(&mut game).pop_scene(());
    assert_eq!(cx(game.steps(1)).time().dt, STEP / 2.0);
}

/// What ran by game time, and was told of a press of Space, a release of W or a move of the mouse.
#[derive(Clone, Default)]
struct Told(Arc<Mutex<Vec<[bool; 3]>>>);

impl Told {
    fn look(&self, input: Input<'_>) -> Result {
        let has_moved = input.mouse_delta() != Vec2::ZERO;
        self.0.lock().unwrap().push([
            input.just_pressed(KeyCode::Space),
            input.just_released(KeyCode::W),
            has_moved,
        ]);
        Ok(())
    }
}

impl Script for Told {
    fn on_fixed_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.look(cx.input())
    }
}

#[test]
fn a_press_made_while_paused_fires_in_nothing_that_runs_by_game_time_and_a_release_is_not_lost() {
    let stops: [fn(&mut Context, bool); 2] =
        [|cx, stop| cx.set_paused(stop), |cx, stop| cx.set_time_scale(f32::from(!stop)).unwrap()];
    for stop in stops {
        let told = Told::default();
        let script = told.clone();
        let mut game = Setup::new(json!({ "scripts": ["Told"], "root": { "scripts": ["Told"] } }))
            .wire(|engine| engine.script_factory("Told", move |_, _| Ok(script.clone())))
            .start();
        let looker = || {
            let told = told.clone();
            move |world: &mut World, _| told.look(world.input())
        };
        let mut first = cx(&mut game);
        let world = first.world().unwrap();
        world.add_system("fixed", Schedule::new().fixed_step(), looker()).unwrap();
        world.add_system("periodic", Schedule::new().every(STEP), looker()).unwrap();
        world.add_logic(Logic::new("periodic", looker()).every(STEP));
        let seen = |game: &mut Game, events: &[Event]| {
            game.step_with(events.iter().cloned());
            std::mem::take(&mut *told.0.lock().unwrap())
        };
        let tap = [Event::press(KeyCode::Space), Event::release(KeyCode::Space)];
        seen(&mut game, &[Event::press(KeyCode::W)]);
        stop(&mut cx(&mut game), true);
        assert!(seen(&mut game, &tap).is_empty());
        seen(&mut game, &[Event::release(KeyCode::W)]);
        seen(&mut game, &[Event::mouse_moved(Vec2::ONE, Vec2::ONE)]);
        stop(&mut cx(&mut game), false);
        assert_eq!(seen(&mut game, &[]), [[false, true, false]; 5]);
        assert_eq!(seen(&mut game, &tap), [[true, false, false]; 5]);
    }
}

#[test]
fn the_pace_is_saved_and_a_loaded_game_goes_on_as_the_first_does() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("save.scn.json");
    let setup = || probed(Setup::new(json!({ "root": mover() })), &Log::default());
    let save =
        |game: &mut Game| game.save_scene(&path).map(|()| std::fs::read_to_string(&path).unwrap()).unwrap();
    let load = || {
        let mut setup = setup();
        setup.options.scene = Some(path.display().to_string());
        setup.try_start()
    };
    let mut first = setup().start();
    cx(&mut first).set_time_scale(0.3).unwrap();
    cx(first.steps(7)).set_paused(true);
    let text = save(first.steps(2));
    let mut second = load().unwrap();
    assert_eq!((cx(&mut second).time_scale(), cx(&mut second).is_paused()), (0.3, true));
    let [went_on, loaded] = [first, second].map(|mut game| {
        cx(game.steps(5)).set_paused(false);
        save(game.steps(100))
    });
    assert_eq!(went_on, loaded);

    std::fs::write(&path, text.replace(r#""time-scale": 0.3"#, r#""time-scale": -1"#)).unwrap();
    assert!(load().err().unwrap().to_string().contains("0 or more"));
}
