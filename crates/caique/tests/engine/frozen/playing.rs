//! The replays, the saves and the stored values lead to the states that they led to in the first release.

use std::fs;

use caique::core::{RunOptions, Severity};
use caique::prelude::*;
use caique::testing::Playtest;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{expect, expect_entities, frozen, holds, options, read, start};

/// The frozen data folder, copied so that nothing writes to it.
fn with_data(options: RunOptions) -> (TempDir, Playtest) {
    let data = TempDir::new().unwrap();
    fs::create_dir(data.path().join("saves")).unwrap();
    for file in ["stored.json", "saves/slot.scn.json", "saves/rest.scn.json"] {
        fs::copy(frozen("data").join(file), data.path().join(file)).unwrap();
    }
    let game = start(options.with_data_folder(data.path()));
    (data, game)
}

#[track_caller]
fn expect_place(game: &mut Playtest, tag: &str, wanted: [f32; 3]) {
    let found = game.position(tag).unwrap();
    assert!(found.abs_diff_eq(wanted.into(), 0.01), "{tag} is at {found}, and not {wanted:?}");
}

/// After frame 64 of the typed replay, which is 2 seconds of game time. All of its input comes before the save's frame.
#[track_caller]
fn expect_the_end(game: &mut Playtest) {
    // 8 frames of a key and 4 of half a stick, at a unit a frame. Three jumps, each of which drops a coin.
    expect_place(game, "Hero", [10.0, 100.0, 0.0]);
    assert_eq!(game.count("Coin"), 3);
    let hero = json!({
        "score": 15, "splashes": 1, "ticks": 8, "steps": 64, "gift": "cake", "friend": "Friend", "is_lit": false,
        "home": { "$vector": [1, 2, 3] }, "coat": { "$color": [1, 0.2, 0, 1] }, "odd": { "$huge": 1 }, "is_whole": true,
    });
    expect(&game.stored("hero").unwrap(), &hero);
    let keeper =
        json!([{ "Startled": { "frame": 17 } }, { "bell": 1, "noise": 1 }, [741, 159, 278, 344], null]);
    expect(&game.stored("keeper").unwrap(), &keeper);
    let heard = json!({
        "noise": 1, "repeated": 1, "mouse_moved": 2, "scrolled": 1, "resized": 1, "focused": 2,
        "gamepad_connected": 1, "gamepad_disconnected": 1, "pressed": 5, "released": 5, "text": 2,
        "stick_moved": 2, "trigger_moved": 4,
    });
    expect(&game.stored("heard").unwrap(), &heard);

    // The two timers of the world: one has spawned a prize, and one has renamed the lamp, which hangs on a clip's node.
    expect_place(game, "Prize", [0.0, 1.0, 0.0]);
    expect_place(game, "Guarded", [0.0, 502.0, 0.0]);
    expect_place(game, "Top", [4.0, 500.0, 0.0]);
    expect_place(game, "Crate", [-20.0, -24.0, 0.0]);
    expect(&game.component("Patient", "health").unwrap(), &json!({ "points": 14 }));
    expect(
        &game.component("Walker", "sprite").unwrap(),
        &json!({ "playback": { "progress": { "ended": true } } }),
    );
    let start = game.entity("Start").unwrap();
    assert_eq!(game.entities().unwrap().focus(), Some(start));
    let time = game.context(UnitId::MAIN).unwrap().time();
    assert_eq!((time.frame, time.elapsed, time.unscaled_elapsed), (64, 2.0, 4.0));
}

/// What a scene's file and its base say of the whole scene, as a save repeats it.
#[track_caller]
fn expect_the_level(game: &mut Playtest) {
    let file = game.data_folder().join("again.scn.json");
    game.save_scene(&file).unwrap();
    let (found, mut wanted) =
        (serde_json::from_slice(&fs::read(file).unwrap()).unwrap(), read("game/base.scn.json"));
    (wanted["sky"]["image"], wanted["fog"]["density"]) = (json!("res://art/flag.hdr"), json!(0.125));
    let wanted = json!({
        "name": "Level", "background": [16.0 / 255.0, 32.0 / 255.0, 48.0 / 255.0, 1], "sky": wanted["sky"],
        "fog": wanted["fog"], "systems": ["heal"], "preload": ["res://things/coin.entt.json"],
    });
    assert!(holds(&found, &wanted), "{found}");
}

#[test]
fn the_typed_replay_plays_alike_from_the_folder_and_from_the_pack() {
    let [from_folder, from_pack] = ["game", "game.pack"].map(|app| {
        let mut game = start(RunOptions::new(frozen(app)).with_replay(frozen("typed.replay.json")));
        expect_the_end(game.finish());
        expect_the_level(&mut game);
        expect(&game.stored("jumps").unwrap(), &json!(103));
        game.screenshot().unwrap()
    });
    assert!(from_folder.rgba() == from_pack.rgba());
}

#[test]
fn the_save_has_all_its_entities_and_goes_on_as_the_replay_that_made_it() {
    for app in ["game", "game.pack"] {
        let mut game = start(options(app).with_scene(frozen("data/saves/slot.scn.json").to_str().unwrap()));
        assert_eq!(expect_entities(&mut game, &read("data/saves/slot.scn.json")["root"]), 33);
        expect_the_level(&mut game);
        expect(&game.steps(1).stored("hero").unwrap(), &json!({ "gift": "none", "is_lit": true }));
        assert_eq!(game.stored("keeper").unwrap().items().last().unwrap().as_f64(), Some(7.0 / 32.0));
        expect_the_end(game.steps(39));
    }
}

fn from_save(name: &str) -> Playtest {
    start(options("game").with_scene(frozen(&format!("data/saves/{name}.scn.json")).to_str().unwrap()))
}

#[test]
fn the_save_of_a_hand_written_scene_goes_on() {
    expect(&from_save("tally").steps(2).stored("tally").unwrap(), &json!(7));
}

/// It was saved in frame 4, in which its script changed everything that a scene's file cannot say.
#[test]
fn a_save_keeps_what_was_half_done() {
    let mut game = from_save("attic");
    // One hook is gone. The other is switched off, and now 5/16 through a fade to a clip that lifts it 2 a second.
    let attic =
        json!({ "left": 1, "boxes": [2, 1], "hooks": 0, "is_hook_active": false, "hook": 0.625 * 0.3125 });
    expect(&game.steps(1).stored("attic").unwrap(), &attic);
    expect(&game.steps(20).component("Patient", "health").unwrap(), &json!({ "points": 1 }));
    expect(&game.component("Chime", "audio-source").unwrap(), &json!({ "playing": false }));

    // Its timer has stood still, with three quarters of a second left.
    let (sleeper, entities) = (game.entity("Patient").unwrap(), game.entities().unwrap());
    let sleeper = entities.children(sleeper)[0];
    entities.set_active(sleeper, true);
    assert_eq!([11, 1].map(|frames| game.steps(frames).count("Prize")), [0, 1]);
}

/// The first release writes these too, and none of the frozen saves has one.
#[test]
fn a_saved_sound_and_a_timer_that_was_left_out_come_back_as_ended_ones() {
    let fields = json!({ "$saved": true, "music": { "$sound": 0 }, "fuse": { "$timer": "0" } });
    let script = "return { on_attach = function(self)
        store.set('kept', { typeof(self.music), self.music.playing, typeof(self.fuse), self.fuse.left == nil }) end }";
    let save = json!({ "version": 1, "scripts": [{ "res://a.luau": fields }], "saved": { "random": "0000000000000000" } });
    let mut game = crate::game::Setup::new(save).file("a.luau", script).start();
    let kept = game.context(UnitId::MAIN).unwrap().stored("kept").unwrap();
    expect(&kept, &json!(["Sound", false, "Timer", true]));
}

#[test]
fn the_saves_of_a_data_folder_are_listed_and_a_paused_one_keeps_its_data() {
    let (_data, mut game) = with_data(options("game"));
    let mut cx = game.context(UnitId::MAIN).unwrap();
    assert_eq!(cx.saves().into_iter().filter(|name| name == "slot" || name == "rest").count(), 2);
    cx.enter_scene(SceneRequest::saved("rest"));
    expect(&game.steps(1).stored("rest").unwrap(), &json!([2, true, 5]));
    let stool = game.entity("Stool").unwrap();
    assert_eq!((game.count("Stool"), game.entities().unwrap().parent(stool)), (2, None));
}

#[test]
fn stored_values_are_there_and_outlast_a_write() {
    let (_data, mut game) = with_data(options("game").with_scene("rest"));
    game.context(UnitId::MAIN).unwrap().store("new", 1).unwrap();
    let mut game = game.restart(super::engine()).unwrap();
    let written = read("data/stored.json");
    assert_eq!(written["values"].as_object().unwrap().len(), 10);
    for (key, value) in written["values"].as_object().unwrap() {
        expect(&game.stored(key).unwrap(), value);
    }
    assert_eq!((game.stored("best"), game.stored("name")), (Some(u64::MAX.into()), Some("Åda".into())));
}

/// The recording was made in real time. It loads the save `slot`, which it holds, in frame 3, holds `D` through frames
/// 10 to 19, and clicks once. Returns the severity of what was said about its going another way.
fn play_recording(edit: impl FnOnce(&mut Json)) -> Option<Severity> {
    let (mut recording, folder) = (read("recorded.replay.json"), TempDir::new().unwrap());
    let steps = recording["events"].as_array().unwrap().iter().filter(|entry| entry.get("loading").is_none());
    let times: Vec<_> = steps.filter_map(|entry| entry["dt"].as_f64()).collect();
    let (original, mut file) = (recording.clone(), frozen("recorded.replay.json"));
    edit(&mut recording);
    if recording != original {
        file = folder.path().join("edited.json");
        fs::write(&file, recording.to_string()).unwrap();
    }
    let mut game = start(RunOptions::new(frozen("game")).with_replay(file));
    assert_eq!(game.finish().frames(), 40);

    // Game time passes at half speed.
    let walked = 32.0 * 0.5 * times[9..19].iter().sum::<f64>();
    expect(&game.component("Hero", "transform").unwrap(), &json!({ "position": [10.0 + walked, 100, 0] }));
    let elapsed = game.context(UnitId::MAIN).unwrap().time().elapsed;
    assert!((elapsed - 0.75 - 0.5 * times[3..].iter().sum::<f64>()).abs() < 1e-5, "{elapsed}");
    expect(&game.stored("hero").unwrap(), &json!({ "score": 20, "splashes": 1 }));
    expect(&game.stored("heard").unwrap(), &json!({ "noise": 2 }));
    expect(&game.stored("jumps").unwrap(), &json!(8));

    let mut problems = game.take_problems();
    problems.extend(game.take_notes());
    assert!(
        problems.len() <= 1 && problems.iter().all(|it| it.message().contains("has diverged")),
        "{problems:?}"
    );
    problems.first().map(Error::severity)
}

/// Only the build that made it is bound to match its hashes, and its answers about loading.
#[test]
fn the_recording_plays_its_input() {
    play_recording(|_| ());
}

#[test]
fn it_does_so_on_a_build_that_hashes_asks_and_loads_in_other_ways() {
    fn entries(recording: &mut Json) -> &mut Vec<Json> {
        recording["events"].as_array_mut().unwrap()
    }
    let edits: [fn(&mut Json); 4] = [
        |recording| entries(recording)[0]["check"] = 0.into(),
        |recording| recording["answers"]["a-topic-of-old"] = json!([0, true]),
        // A loading frame where this build has none, and none where it has one.
        |recording| {
            let press = entries(recording).iter().position(|entry| entry["press"] == "D").unwrap();
            entries(recording).insert(press, json!({ "dt": 0.09, "loading": 1 }));
        },
        |recording| {
            let is_kept =
                |entry: &Json| entry["loading"].is_null() || entry["answers"]["earlier-save"].is_array();
            entries(recording).retain(is_kept);
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let said = [env!("CARGO_PKG_VERSION"), "0.0.1"].map(|version| {
            play_recording(|recording| {
                edit(recording);
                recording["recorded-by"] = version.into();
            })
        });
        assert_eq!(said, [Some(Severity::Warning), Some(Severity::Note)], "edit {number}");
    }
}
