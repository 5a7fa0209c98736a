//! Recordings: their files, and replays that go another way.

use std::path::PathBuf;

use caique::core::{Button, Engine};
use caique::prelude::*;
use tempfile::TempDir;

use super::{Trace, listening, walker};
use crate::game::{STEP, Setup};

fn scratch() -> (PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    (folder.path().join("run.json"), folder)
}

/// 70 frames, with `D` held from the 41st, and a jump.
fn record_a_walk() -> (PathBuf, TempDir) {
    let (file, folder) = scratch();
    let mut game = walker(1.0, 1.0).recording(&file).start();
    game.steps(40).step_with([Event::press(KeyCode::D), Event::press(KeyCode::Space)]).steps(29);
    (file, folder)
}

#[test]
fn every_event_of_a_window_comes_back_as_it_was() {
    let (pad, odd) = (GamepadId(3), Vec2::new(0.1 + 0.2, -1e-7));
    let mut events: Vec<_> = Button::all().flat_map(|it| [Event::press(it), Event::release(it)]).collect();
    events.extend("\"\\\n\u{0}é🦜".chars().map(Event::Text));
    events.extend([
        Event::KeyRepeated(KeyCode::Digit1),
        Event::mouse_moved(odd, odd * 1e20),
        Event::scrolled(odd),
        Event::GamepadConnected(pad),
        Event::GamepadPressed(pad, GamepadButton::Y),
        Event::StickMoved(pad, Stick::Right, odd),
        Event::TriggerMoved(pad, Trigger::Left, 0.7),
        Event::GamepadDisconnected(pad),
        Event::Resized(Vec2::ZERO),
        Event::Focused(false),
        Event::Focused(true),
        Event::custom("a", Value::from_json(r#"{"b":[{"c":" d\n"}]}"#).unwrap()),
        Event::CloseRequested,
    ]);
    let ((file, _folder), trace) = (scratch(), Trace::default());
    listening(&trace).recording(&file).start().steps(1).step_with(events.clone());
    let heard = trace.take();
    assert!(heard.len() >= events.len());
    assert_eq!(listening(&trace).replaying(&file).start().play_out(), 2);
    assert_eq!(trace.take(), heard);
}

#[test]
fn a_replay_that_goes_another_way_says_so_once_and_its_input_plays_on() {
    let (file, _folder) = record_a_walk();
    let mut same = walker(1.0, 1.0).replaying(&file).start();
    assert_eq!((same.play_out(), same.player_x()), (70, 30.0 * STEP));

    let mut faster = walker(2.0, 1.0).replaying(&file).start();
    assert_eq!((faster.play_out(), faster.player_x()), (70, 60.0 * STEP));
    faster.expect_problem(&["warning", "diverged from", "run.json by frame 60", "matched after frame 30"]);

    // Only a script's field differs.
    let mut richer = walker(1.0, 5.0).replaying(&file).start();
    richer.play_out();
    richer.expect_problem(&["by frame 70"]);
}

#[test]
fn a_recording_is_json_after_every_frame_and_one_that_is_cut_short_plays_as_far_as_it_goes() {
    let ((file, folder), copy) = (scratch(), "copy.json");
    let mut game = walker(1.0, 0.0).recording(&file).start();
    for _ in 0..9 {
        serde_json::from_slice::<serde_json::Value>(&std::fs::read(&file).unwrap()).unwrap();
        game.step_with([Event::press(KeyCode::D)]);
    }
    let (text, copy) = (std::fs::read(&file).unwrap(), folder.path().join(copy));
    std::fs::write(&copy, &text).unwrap();
    assert_eq!(walker(1.0, 0.0).replaying(&copy).start().play_out(), 9);

    std::fs::write(&copy, &text[..text.len() - 9]).unwrap();
    let mut torn = walker(1.0, 0.0).replaying(&copy).start();
    assert_eq!((torn.play_out(), torn.player_x()), (9, 9.0 * STEP));
    torn.expect_problem(&["copy.json was cut short"]);
}

#[test]
fn a_recording_overwrites_no_asset_and_not_its_own_replay() {
    let (file, folder) = record_a_walk();
    let problems = walker(1.0, 1.0).replaying(&file).recording(&file).problems_of(Engine::start);
    assert!(problems[0].message().contains("is being replayed"), "{problems:?}");

    let game = Setup::new("{}").on_disk().start();
    let options = caique::core::RunOptions::new(game.path("game.app.json"))
        .with_renderer("none")
        .with_data_folder(folder.path())
        .with_record(game.path("main.scn.json"));
    // The first scene is being built when the start is refused, and may find its folder gone.
    let engine = caique::engine().report_to(caique::core::Reporter::collecting());
    assert!(engine.launch(&options).err().unwrap().message().contains("is not overwritten"));
    assert_eq!(std::fs::read_to_string(game.path("main.scn.json")).unwrap(), "{}");
}

#[test]
fn off_screen_a_replay_has_the_size_that_its_window_had() {
    let (file, _folder) = scratch();
    Setup::new("{}").recording(&file).start().step_with([Event::Resized(Vec2::new(48.0, 20.0))]);
    let mut game = Setup::new("{}").drawn().replaying(&file).start();
    game.play_out();
    let picture = game.screenshot().unwrap();
    assert_eq!((picture.width(), picture.height()), (48, 20));
}

#[test]
fn a_recording_holds_what_it_can_give_back_as_it_was() {
    let (file, _folder) = scratch();
    let listening = || {
        let ear =
            "return { resolve_event = function(self, event) store.set('heard', typeof(event.value)) end }";
        Setup::new(r#"{ "scripts": ["ear.luau"] }"#).file("ear.luau", ear)
    };
    let mut game = listening().recording(&file).start();
    game.step_with([Event::Resized(Vec2::NEG_ONE), Event::custom("go", Vec3::X)]);
    game.expect_problem(&["a recording cannot hold the event Resized"]);
    // With the three levels around it in the file, it would be one too deep.
    let deep = Value::from_json(&("[".repeat(510) + &"]".repeat(510))).unwrap();
    let mut other = Setup::new("{}").recording(&file.with_extension("deep")).start();
    other.step_with([Event::custom("deep", deep)]).expect_problem(&["a recording cannot hold the event"]);
    drop(game);
    let mut replay = listening().replaying(&file).start();
    replay.play_out();
    assert_eq!(crate::scenes::cx(&mut replay).stored("heard"), Some("vector".into()));
}
