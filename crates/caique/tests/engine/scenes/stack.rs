//! A scene over another.

use caique::prelude::*;
use serde_json::json;

use super::{comings_and_goings, cx, enter, listening, name, pixel, probed_scene, with_app};
use crate::game::{Game, Setup};
use crate::probe::{Log, on_update, probed};

fn stacked(log: &Log) -> Game {
    let scenes =
        json!({ "menu": probed_scene("menu"), "help": probed_scene("help"), "end": probed_scene("end") });
    let game =
        with_app(probed(Setup::new(probed_scene("game")), log), json!({ "scenes": scenes })).drawn().start();
    log.take();
    game
}

#[test]
fn the_scene_below_is_only_drawn_and_goes_on_from_where_it_stood() {
    let log = Log::default();
    let mut game = stacked(&log);
    cx(game.steps(3)).push_scene("menu");
    log.take();
    game.step_with([Event::Text('a')]).steps(5);
    let mut below = log.take();
    below.retain(|line| line.contains("game"));
    assert_eq!(below, [["draw game's entity", "draw game"]; 6].concat());

    cx(&mut game).pop_scene(());
    assert_eq!(cx(game.steps(1)).time().frame, 4);
    assert_eq!(comings_and_goings(log.take()), ["detach menu's entity", "detach menu"]);
}

#[test]
fn entering_a_scene_ends_the_whole_stack_from_the_top() {
    let log = Log::default();
    let mut game = stacked(&log);
    cx(&mut game).push_scene("menu");
    cx(&mut game).push_scene("help");
    assert_eq!(name(game.steps(1)), "help");
    enter(&mut game, "end");
    assert_eq!(
        log.take_of("detach"),
        ["help's entity", "help", "menu's entity", "menu", "game's entity", "game"]
    );

    cx(&mut game).pop_scene(());
    game.steps(1).expect_problem(&["no pushed scene to pop"]);
    assert_eq!(name(&mut game), "end");
}

#[test]
fn both_are_drawn_with_the_upper_ones_background_as_a_veil_between_them() {
    let view = |color: &str, x: f32| {
        let quad = json!({ "mesh": "builtin:quad", "material": { "color": color, "unlit": true } });
        json!({ "children": [
            { "components": { "camera": { "type": "orthographic", "scale": 1 } } },
            { "transform": { "position": [x, 0, 0] }, "components": { "render-object": quad } },
        ] })
    };
    let menu = json!({ "background": "#00000080", "root": view("#00ff00", 0.5) });
    let setup = Setup::new(json!({ "background": "#0000ff", "root": view("#ff0000", -0.25) }));
    let mut game = setup.file("menu.scn.json", menu.to_string()).drawn().start();
    let look = |game: &mut Game| [(2, 2), (16, 32), (36, 32)].map(|(x, y)| pixel(game, UnitId::MAIN, x, y));
    let before = look(game.steps(1));
    assert_eq!(before, [[0, 0, 255], [255, 0, 0], [255, 0, 0]]);

    cx(&mut game).push_scene("menu.scn.json");
    let veiled = look(game.steps(3));
    let wanted = [0, 0, 127, 127, 0, 0, 0, 255, 0];
    assert!(veiled.as_flattened().iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{veiled:?}");
    cx(&mut game).pop_scene(());
    assert_eq!(look(game.steps(1)), before);
}

/// Two scenes that write down their events, and what their entities see of the keys P and W.
fn watched(heard: &Log, seen: &Log) -> Game {
    let scene = |name| json!({ "name": name, "scripts": ["Ear"], "root": { "scripts": ["Eye"] } });
    let (setup, seen) =
        (with_app(Setup::new(scene("game")), json!({ "scenes": { "menu": scene("menu") } })), seen.clone());
    let eye = move |cx: &mut Context, _| {
        let state = |key| {
            let flags = [
                (cx.input().just_pressed(key), "v"),
                (cx.input().is_down(key), "_"),
                (cx.input().just_released(key), "^"),
            ];
            flags.map(|(is_so, sign)| if is_so { sign } else { "" }).concat()
        };
        seen.record(format!("{} P{} W{}", cx.scene_name(), state(KeyCode::P), state(KeyCode::W)))
    };
    on_update(listening(setup, heard), "Eye", eye).start()
}

#[test]
fn no_key_is_pressed_twice_or_stuck_across_a_push_and_a_pop() {
    let (heard, seen) = (Log::default(), Log::default());
    let mut game = watched(&heard, &seen);
    game.step_with([Event::KeyPressed(KeyCode::W), Event::KeyPressed(KeyCode::P)]);
    cx(&mut game).push_scene("menu");
    game.steps(1).step_with([Event::KeyReleased(KeyCode::W), Event::KeyReleased(KeyCode::P)]);
    game.step_with([Event::KeyPressed(KeyCode::P)]);
    cx(&mut game).pop_scene("resume");
    heard.take();
    game.steps(2).step_with([Event::KeyReleased(KeyCode::P)]);
    assert_eq!(
        seen.take(),
        ["game Pv_ Wv_", "menu P_ W_", "menu P^ W^", "menu Pv_ W", "game P_ W^", "game P_ W", "game P^ W"]
    );
    assert_eq!(
        heard.take(),
        ["game KeyReleased(W)", r#"game SceneResumed { value: "resume" }"#, "game KeyReleased(P)"]
    );
}

struct Chatter;

impl Script for Chatter {
    fn on_draw(&mut self, cx: &mut Context, _: &mut Frame) -> Result {
        cx.raise(Event::Text('!'));
        Ok(())
    }
}

#[test]
fn events_that_a_frozen_scene_raises_as_it_is_drawn_do_not_pile_up() {
    let heard = Log::default();
    let setup = listening(Setup::new(json!({ "name": "game", "scripts": ["Ear", "Chatter"] })), &heard);
    let setup = setup.wire(|engine| engine.script_factory("Chatter", |_, _| Ok(Chatter)));
    let mut game = setup.file("menu.scn.json", "{}").drawn().start();
    cx(&mut game).push_scene("menu.scn.json");
    cx(game.steps(20)).pop_scene(());
    game.steps(1);
    assert_eq!(heard.take(), ["game SceneResumed { value: null }", "game Text('!')"]);
}
