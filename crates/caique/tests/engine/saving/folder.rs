//! The data folder, from one run to the next.

use std::fs;
use std::time::{Duration, SystemTime};

use caique::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use crate::game::{Game, Setup};
use crate::probe::Log;
use crate::scenes::{cx, listening};

/// A script that asks for a save when it is too late, and stores a value then.
#[derive(Default, Serialize, Deserialize)]
struct Farewell;

impl Script for Farewell {
    fn on_detach(&mut self, cx: &mut Context) -> Result {
        cx.store("left", true)?;
        cx.save_scene("auto")
    }
}

fn run(data: &TempDir, heard: &Log) -> Game {
    let root = json!({ "tag": "Hero", "components": { "velocity": { "linear": [32, 0, 0] } } });
    let mut setup = listening(Setup::new(json!({ "name": "game", "scripts": ["Ear"], "root": root })), heard)
        .file("menu.scn.json", r#"{ "name": "menu", "scripts": ["Ear"] }"#)
        .file("farewell.scn.json", r#"{ "scripts": ["Farewell"] }"#)
        .wire(|engine| engine.script::<Farewell>("Farewell"));
    setup.options.data_folder = Some(data.path().join("game"));
    setup.start()
}

fn hero(game: &mut Game) -> &mut Transform {
    let hero = game.entity("Hero");
    game.entities().unwrap().transform_mut(hero).unwrap()
}

#[test]
fn saves_are_made_listed_loaded_and_deleted_across_runs() {
    let (data, heard) = (TempDir::new().unwrap(), Log::default());
    let mut first = run(&data, &heard);
    assert!(cx(&mut first).saves().is_empty() && !data.path().join("game").exists());
    cx(first.steps(2)).save_scene("Slot 1").unwrap();
    cx(first.steps(4)).push_scene("menu.scn.json");
    cx(first.steps(9)).save_scene("b").unwrap();
    first.steps(2);
    assert_eq!(heard.take(), [r#"game Saved { save: "Slot 1" }"#, r#"menu Saved { save: "b" }"#]);
    drop(first);
    let older = fs::File::options().write(true).open(data.path().join("game/saves/Slot 1.scn.json")).unwrap();
    older.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();

    let mut second = run(&data, &heard);
    assert_eq!(cx(&mut second).saves(), ["b", "Slot 1"]);
    for (name, frames) in [("Slot 1", 3.0), ("b", 6.0)] {
        cx(&mut second).enter_scene(SceneRequest::saved(name));
        assert_eq!(hero(second.steps(1)).position.x, frames + 1.0);
    }
    cx(&mut second).save_scene("unwanted").unwrap();
    assert_eq!(
        ["b", "b", "unwanted"].map(|name| cx(&mut second).delete_save(name).unwrap()),
        [true, false, true]
    );
    cx(&mut second).enter_scene(SceneRequest::saved("Slot 2"));
    second.steps(1).expect_problem(&["Slot 2", "Slot 1"]);
    assert_eq!(heard.take(), [r#"game SceneFailed { scene: "Slot 2" }"#]);
    assert_eq!(cx(&mut second).saves(), ["Slot 1"]);
}

#[test]
fn a_save_that_fails_says_so_and_leaves_the_older_one() {
    let (data, heard) = (TempDir::new().unwrap(), Log::default());
    let mut game = run(&data, &heard);
    cx(&mut game).save_scene("a").unwrap();
    hero(game.steps(1)).position.y = f32::NAN;
    let read = || fs::read(data.path().join("game/saves/a.scn.json")).unwrap();
    let older = read();
    cx(&mut game).save_scene("a").unwrap();
    game.steps(2).expect_problem(&["NaN", "Hero"]);
    assert_eq!(heard.take(), [r#"game Saved { save: "a" }"#, r#"game SaveFailed { save: "a" }"#]);
    assert_eq!(read(), older);

    for name in ["", "../a", "a/b", "a.b", "nul", "COM1 ", &"x".repeat(101)] {
        assert!(
            cx(&mut game).save_scene(name).is_err() && cx(&mut game).delete_save(name).is_err(),
            "{name}"
        );
    }
}

#[test]
fn a_save_in_the_frame_that_leaves_is_of_the_old_scene_and_one_from_on_detach_is_an_error() {
    let (data, heard) = (TempDir::new().unwrap(), Log::default());
    let mut game = run(&data, &heard);
    cx(&mut game).enter_scene("farewell.scn.json");
    cx(game.steps(1)).enter_scene("main.scn.json");
    game.steps(2).expect_problem(&["Farewell", "being left"]);
    cx(&mut game).save_scene("last").unwrap();
    game.step_with([Event::CloseRequested]);
    assert_eq!(game.stop(), [""; 0]);
    assert_eq!(cx(&mut run(&data, &heard)).saves(), ["last"]);
}

#[test]
fn stored_values_reach_the_next_run_even_from_the_last_hook() {
    let (data, heard) = (TempDir::new().unwrap(), Log::default());
    let mut first = run(&data, &heard);
    let hero = first.entity("Hero");
    for score in 0..50 {
        cx(first.steps(1)).store("Best score", score).unwrap();
    }
    let mut script = cx(&mut first);
    let values =
        [("best_score", u64::MAX.into()), ("version", Vec3::X.into()), ("empty", Value::from_iter([0; 0]))];
    values.iter().for_each(|(key, value): &(_, Value)| script.store(key, value.clone()).unwrap());
    script.store("gone", 1).and(script.store("gone", ())).unwrap();
    assert!(script.store("Best score", f32::NAN).is_err() && script.store("hero", hero).is_err());
    script.enter_scene("farewell.scn.json");
    first.steps(1);
    assert_eq!(first.stop().len(), 1, "its save comes too late");

    let mut second = run(&data, &heard);
    let script = cx(&mut second);
    values.into_iter().for_each(|(key, value)| assert_eq!(script.stored(key), Some(value)));
    let rest = ["Best score", "left", "gone", "hero"].map(|key| script.stored(key));
    assert_eq!(rest, [Some(49.into()), Some(true.into()), None, None]);
}

#[test]
fn an_unreadable_file_of_stored_values_is_reported_and_kept() {
    let (data, heard) = (TempDir::new().unwrap(), Log::default());
    let read = |name: &str| fs::read_to_string(data.path().join("game").join(name)).unwrap();
    fs::create_dir(data.path().join("game")).unwrap();
    for (damaged, number) in
        [r#"{ "values": { "a": 1"#, "[]", r#"{ "version": 2, "values": {} }"#].into_iter().zip(1..)
    {
        fs::write(data.path().join("game/stored.json"), damaged).unwrap();
        let mut game = run(&data, &heard);
        assert_eq!(cx(&mut game).stored("a"), None);
        game.steps(2).expect_problem(&["stored.json:1:", "kept"]);
        assert_eq!(read("stored.json"), damaged);
        cx(&mut game).store("a", number).unwrap();
        cx(game.steps(1)).store("b", number).unwrap();
        assert_eq!(game.stop(), [""; 0]);
        assert_eq!(read(&format!("stored.unreadable-{number}.json")), damaged);
        assert_eq!(cx(&mut run(&data, &heard)).stored("a"), Some(number.into()));
    }
}

#[test]
fn what_would_be_too_large_to_read_back_is_not_written() {
    let (data, heard) = (TempDir::new().unwrap(), Log::default());
    let huge: Value = std::iter::repeat_n(Value::from("x".repeat(1 << 20)), 256).collect();
    let error = cx(&mut run(&data, &heard)).store("huge", huge).unwrap_err();
    assert!(error.message().contains("limit of 256 MiB") && !data.path().join("game").exists(), "{error}");
}
