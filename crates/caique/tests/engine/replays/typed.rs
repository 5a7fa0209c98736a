//! Replays that people type.

use caique::core::{Engine, ManualClock};
use caique::prelude::*;
use tempfile::TempDir;

use super::{Trace, listening, walker};
use crate::game::{Game, STEP, Setup};

fn typed(setup: Setup, text: impl AsRef<[u8]>) -> (Setup, TempDir) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("typed.json"), text).unwrap();
    (setup.replaying(&folder.path().join("typed.json")), folder)
}

fn start(setup: Setup, text: impl AsRef<[u8]>) -> Game {
    let (setup, _folder) = typed(setup, text);
    setup.start()
}

#[test]
fn a_key_is_held_from_its_press_up_to_its_release_where_the_replay_ends() {
    let text = r#"{ "events": [{ "frame": 3, "press": "D" }, { "frame": 30, "release": "D" }] }"#;
    let mut game = start(walker(1.0, 0.0), text);
    assert_eq!(game.steps(2).player_x(), 0.0);
    assert_eq!((game.play_out(), game.player_x()), (28, 27.0 * STEP));
    assert!(game.step());
}

#[test]
fn frames_of_the_loading_scene_do_not_count() {
    let trace = Trace::default();
    let setup = listening(&trace).timed_by(&ManualClock::default());
    let (setup, _folder) = typed(setup, r#"{ "events": [{ "frame": 2, "press": "A" }], "frames": 5 }"#);
    let mut game = setup.launch();
    game.play_out();
    assert_eq!(trace.take(), ["2 KeyPressed(A)"]);
    assert_eq!(crate::scenes::cx(&mut game).time().frame, 5);
}

#[test]
fn every_device_can_be_typed_loosely_and_in_any_order() {
    let text = "\u{feff}{ // by hand\r\n \"Events\": [
        { \"frame\": 4, \"pad\": 1, \"connected\": true, \"Left_Stick\": [0.25, 0], \"press\": \"GamepadA\" },
        { \"frame\": 0, \"tap\": \"mouseleft\", \"mouse\": [10, 20], \"scroll\": null },
        { \"frame\": 2, \"mouse\": [13, 24], \"scroll\": [0, -1], },
        { \"frame\": 2, \"delta\": [5, 0], \"text\": \"hé\" },
        { \"frame\": 5, \"raise\": \"cheat\", \"value\": 3, \"resize\": [40, 30] }, {},
    ] }";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let trace = Trace::default();
        start(listening(&trace), bytes).play_out();
        let moved = |x, y, delta: [f32; 2]| Event::mouse_moved(Vec2::new(x, y), delta.into());
        let wanted = [
            (1, moved(10.0, 20.0, [0.0; 2])),
            (1, Event::press(MouseButton::Left)),
            (1, Event::release(MouseButton::Left)),
            (2, moved(13.0, 24.0, [3.0, 4.0])),
            (2, Event::scrolled(Vec2::NEG_Y)),
            (2, moved(13.0, 24.0, [5.0, 0.0])),
            (2, Event::Text('h')),
            (2, Event::Text('é')),
            (4, Event::GamepadConnected(GamepadId(1))),
            (4, Event::StickMoved(GamepadId(1), Stick::Left, Vec2::X / 4.0)),
            (4, Event::GamepadPressed(GamepadId(1), GamepadButton::A)),
            (5, Event::Resized(Vec2::new(40.0, 30.0))),
            (5, Event::custom("cheat", 3)),
        ];
        assert_eq!(trace.take(), wanted.map(|(frame, event)| format!("{frame} {event:?}")));
    }
}

#[test]
fn mistakes_are_named_with_their_place() {
    for (entry, said) in [
        (r#"{ "frame": 1, "press": "Spcae" }"#, "`Space`"),
        (r#"{ "frame": 1, "pres": "W" }"#, "`press`"),
        (r#"{ "press": "W" }"#, "`frame` is missing"),
        (r#"{ "frame": -1, "press": "W" }"#, "events[0].frame"),
        (r#"{ "frame": 1, "mouse": [1] }"#, "events[0].mouse"),
        (r#"{ "frame": 1, "repeat": "MouseLeft" }"#, "a key of the keyboard"),
        (r#"{ "frame": 1, "resize": [1e9, 1] }"#, "16384"),
        (r#"{ "dt": -1 }"#, "seconds from 0"),
        (r#"{ "frame": 1 "#, "error"),
    ] {
        let (setup, _folder) = typed(Setup::new("{}"), format!("{{ \"events\": [\n{entry}] }}"));
        let problems = setup.problems_of(Engine::start);
        let [problem] = &problems[..] else { panic!("{entry}: {problems:?}") };
        assert!(["typed.json:2:", said].iter().all(|part| problem.to_string().contains(part)), "{problem}");
    }
    let (setup, _folder) = typed(Setup::new("{}"), r#"{ "version": 2 }"#);
    assert!(setup.problems_of(Engine::start)[0].message().contains("format version 2"));
}

#[test]
fn the_file_sets_up_the_run_and_the_data_folder_is_only_read() {
    let data = TempDir::new().unwrap();
    let stored = r#"{ "values": { "jumps": 1, "name": "Ada" } }"#;
    std::fs::write(data.path().join("stored.json"), stored).unwrap();
    let mut setup = walker(0.0, 0.0).file("other.scn.json", super::walking(2.0, 0.0));
    setup.options.data_folder = Some(data.path().into());
    let text = r#"{ "scene": "other.scn.json", "fixed-step": 0.5, "stored": { "jumps": 7 },
        "events": [{ "frame": 1, "press": "D", "tap": "Space" }] }"#;
    let mut game = start(setup, text);
    game.expect_problem(&[
        "note: ",
        "typed.json has a `fixed-step` of its own, which wins over `--fixed-step`",
    ]);
    assert_eq!((game.play_out(), game.player_x()), (1, 1.0));
    let mut cx = crate::scenes::cx(&mut game);
    assert_eq!((cx.stored("jumps").unwrap().as_f64(), cx.stored("name")), (Some(8.0), Some("Ada".into())));
    assert_eq!(cx.saves(), ["auto"]);
    cx.enter_scene(SceneRequest::saved("auto"));
    assert_eq!(game.steps(1).player_x(), 2.0);
    drop(game);
    assert_eq!(std::fs::read_dir(data.path()).unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(data.path().join("stored.json")).unwrap(), stored);
}

#[test]
fn an_event_after_the_last_frame_is_a_warning_and_is_not_played() {
    let trace = Trace::default();
    let text = "{ \"frames\": 3, \"events\": [{ \"frame\": 3, \"press\": \"A\" },
{ \"frame\": 5, \"press\": \"C\" },\n{ \"frame\": 4, \"press\": \"B\" }] }";
    let mut game = start(listening(&trace), text);
    game.steps(6).expect_problem(&["warning", "typed.json:3:12", "frame 4", "ends with frame 3", "1 more"]);
    assert_eq!(trace.take(), ["3 KeyPressed(A)"]);
}

#[test]
fn an_event_for_a_unit_that_is_never_open_is_a_warning_however_the_run_ends() {
    let text = "{ \"frames\": 9, \"events\": [\n{ \"frame\": 2, \"unit\": 1, \"press\": \"A\" }] }";
    let mut game = start(Setup::new("{}"), text);
    game.play_out();
    game.expect_problem(&["warning", "typed.json:2:23", "unit 1 was not open"]);
    for (frames, warnings) in [(1, 0), (2, 1)] {
        let mut game = start(Setup::new("{}"), text);
        game.steps(frames);
        assert_eq!(game.stop().len(), warnings);
    }
}
