//! Several playing units at once.

use caique::prelude::*;
use serde_json::json;

use super::{comings_and_goings, cx, listening, pixel, probed_scene, with_app};
use crate::game::{Game, Setup};
use crate::probe::{Log, on_update, probed};

fn probe(name: &str) -> ScriptCall {
    ScriptCall::new("Probe").with_parameters(Value::object([("name", name)]))
}

fn with_map(log: &Log) -> Setup {
    let [mut main, mut map] = ["main", "map"].map(probed_scene);
    (main["background"], map["background"]) = ("#ff0000".into(), "#0000ff".into());
    let app = json!({ "scripts": [{ "Probe": { "name": "app" } }], "scenes": { "map": map, "blank": {} } });
    let window = json!({ "size": [20, 10], "scripts": [{ "Probe": { "name": "window" } }] });
    with_app(probed(Setup::new(main), log), app).file("map.wndw.json", window.to_string())
}

fn open(game: &mut Game, window: &str, scene: &str) -> UnitId {
    let request = UnitRequest::new(game.assets().handle(window), scene).with_scripts([probe("unit")]);
    cx(game).open_unit(request)
}

#[test]
fn each_unit_has_its_own_window_scene_and_picture() {
    let mut game = with_map(&Log::default()).drawn().start();
    let (map, other) = (open(&mut game, "map.wndw.json", "map"), open(&mut game, "main.wndw.json", "map"));
    assert_eq!(cx(game.steps(2)).units(), [UnitId::MAIN, map, other]);
    assert_eq!(game.context(map).unwrap().window_size(), Vec2::new(20.0, 10.0));
    assert_eq!(game.screenshot_of(map).unwrap().width(), 20);
    assert_eq!([map, UnitId::MAIN].map(|unit| pixel(&mut game, unit, 1, 1)), [[0, 0, 255], [255, 0, 0]]);

    game.context(map).unwrap().enter_scene("main.scn.json");
    cx(&mut game).close_unit(other);
    game.steps(2);
    assert_eq!([map, UnitId::MAIN].map(|unit| pixel(&mut game, unit, 1, 1)), [[255, 0, 0]; 2]);
    assert_eq!([map, UnitId::MAIN].map(|unit| game.context(unit).unwrap().time().frame), [2, 4]);
    assert!(game.screenshot_of(other).is_err());
}

#[test]
fn a_unit_has_its_own_input_and_the_apps_scripts_hear_every_unit_but_update_once() {
    let log = Log::default();
    let mut game = with_map(&log).start();
    let map = open(&mut game, "map.wndw.json", "map");
    cx(&mut game).raise_in(map, Event::KeyPressed(KeyCode::W));
    log.take();
    game.steps(1);
    assert_eq!(log.take_of("event"), ["app", "unit", "window", "map", "map's entity"]);
    assert_eq!(
        [UnitId::MAIN, map].map(|unit| game.context(unit).unwrap().input().is_down(KeyCode::W)),
        [false, true]
    );
    game.steps(1);
    assert_eq!(
        log.take_of("update"),
        ["app", "main", "main's entity", "unit", "window", "map", "map's entity"]
    );
}

#[test]
fn scripts_open_and_close_units_and_pass_data_between_them() {
    let heard = Log::default();
    let setup = listening(Setup::new(json!({ "name": "main", "scripts": ["Open", "Ear"] })), &heard);
    let setup = on_update(setup.file("ask.scn.json", r#"{ "scripts": ["Answer"] }"#), "Open", |cx, _| {
        if cx.time().frame == 1 {
            let scene = SceneRequest::new("ask.scn.json").with_data(7);
            cx.open_unit(UnitRequest::new(cx.assets().handle("main.wndw.json"), scene));
        }
        Ok(())
    });
    let setup = on_update(setup, "Answer", |cx, _| {
        cx.raise_in(UnitId::MAIN, Event::custom("answer", cx.scene_data().clone()));
        cx.close();
        Ok(())
    });
    let mut game = setup.start();
    assert_eq!(cx(game.steps(1)).units().len(), 2);
    assert_eq!(cx(game.steps(4)).units(), [UnitId::MAIN]);
    assert_eq!(heard.take(), [r#"main Custom { name: "answer", value: 7 }"#]);
}

#[test]
fn closing_another_unit_ends_only_it_and_closing_the_main_one_ends_the_app() {
    let log = Log::default();
    let mut game = with_map(&log).start();
    let map = open(&mut game, "map.wndw.json", "map");
    cx(&mut game).raise_in(map, Event::CloseRequested);
    assert!(game.step());
    assert_eq!(log.take_of("detach"), ["map's entity", "map", "window", "unit"]);

    let again = open(&mut game, "map.wndw.json", "blank");
    assert_ne!(again, map);
    game.steps(1).context(again).unwrap().close_unit(UnitId::MAIN);
    assert!(!game.step());
    assert_eq!(game.stop(), [""; 0]);
    assert_eq!(log.take_of("detach"), ["window", "unit", "main's entity", "main", "app"]);
}

#[test]
fn a_unit_that_cannot_open_is_reported_and_one_that_is_closed_at_once_never_opens() {
    let log = Log::default();
    let mut game = with_map(&log).file("flat.wndw.json", r#"{ "size": [0, 5] }"#).drawn().start();
    log.take();
    for (window, scene, says) in [
        ("none.wndw.json", "map", "none.wndw.json"),
        ("flat.wndw.json", "map", "flat.wndw.json:1:"),
        ("map.wndw.json", "mpa", "`map`"),
    ] {
        open(&mut game, window, scene);
        game.steps(1).expect_problem(&[says]);
        assert_eq!(cx(&mut game).units(), [UnitId::MAIN]);
    }
    let unwanted = open(&mut game, "map.wndw.json", "map");
    cx(&mut game).close_unit(unwanted);
    assert_eq!(pixel(game.steps(2), UnitId::MAIN, 1, 1), [255, 0, 0]);
    assert_eq!(comings_and_goings(log.take()), [""; 0]);
}
