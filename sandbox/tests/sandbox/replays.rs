//! `--record` and `--replay`.

use serde_json::json;

use crate::process::{Folder, marker_in, marker_scene, wait_for};

fn read(folder: &Folder, file: &str) -> String {
    std::fs::read_to_string(folder.path(file)).unwrap()
}

#[test]
fn a_typed_replay_flies_the_camera_and_ends_with_its_last_event_or_with_frames() {
    let folder = Folder::with_scene(marker_scene());
    folder.write(
        "fly.json",
        r#"{ "events": [{ "frame": 3, "press": "W" }, { "frame": 30, "release": "W" }] }"#,
    );
    let run = ". --headless --fixed-step 0.1 --replay fly.json --stats stats.jsonl --screenshot last.png";
    folder.run(run).expect_silent_success();
    assert_eq!(folder.stats().len(), 30);
    assert!(marker_in(&folder.picture("last.png")).unwrap()[2] > 48);
    folder.run(&format!("{run} --frames 2")).expect_silent_success();
    assert_eq!((folder.stats().len(), marker_in(&folder.picture("last.png")).unwrap()[2]), (2, 48));
    folder.run(". --headless --replay absent.json").expect_one_error(1, &["cannot read absent.json"]);
}

#[test]
fn a_run_in_which_logic_was_deferred_and_its_replay_give_the_same_save() {
    let child = json!({ "scripts": [{ "Rotate": { "y": 1 } }] });
    let folder = Folder::with_scene(json!({ "root": { "children": vec![child; 500] } }));
    folder.write(
        "game.app.json",
        json!({ "main": ["main.wndw.json", "main.scn.json"], "allowance-ms": 0.001 }),
    );
    folder
        .run(". --renderer none --frames 20 --record run.json --save a.scn.json --stats stats.jsonl")
        .expect_silent_success();
    let deferred =
        || folder.stats().iter().map(|line| line["deferred"].as_u64().unwrap()).collect::<Vec<_>>();
    let recorded = deferred();
    assert!(recorded.iter().sum::<u64>() > 0);
    folder
        .run(". --headless --replay run.json --save b.scn.json --stats stats.jsonl")
        .expect_silent_success();
    assert_eq!(deferred(), recorded);
    assert!(read(&folder, "a.scn.json") == read(&folder, "b.scn.json"));
}

#[test]
fn the_recording_of_a_game_that_was_killed_plays_up_to_its_last_frame() {
    let folder = Folder::with_scene(marker_scene());
    let game = folder.spawn(&mut folder.command(". --renderer none --record run.json --stats stats.jsonl"));
    wait_for("frames", || (folder.stats().len() > 35).then_some(()));
    drop(game);
    let frames = folder.stats().len();
    folder.run(". --renderer none --replay run.json --stats stats.jsonl").expect_silent_success();
    assert!((frames..=frames + 1).contains(&folder.stats().len()));
}

#[test]
fn each_game_played_in_real_time_is_replayed_to_the_same_save() {
    for (game, sign_of_play) in [("homeward", "tilemap"), ("gorge", "Flyer")] {
        let folder = Folder::with_scene(json!({}));
        let events = json!([
            { "frame": 5, "tap": "Enter" },
            { "frame": 25, "press": "Right" },
            { "frame": 50, "press": "Space" },
        ]);
        folder.write("keys.json", json!({ "scene": game, "frames": 90, "events": events }));
        folder
            .run("--renderer none --data data --replay keys.json --record run.json --save a.scn.json")
            .expect_silent_success();
        folder.run("--renderer none --replay run.json --save b.scn.json").expect_silent_success();
        assert!(read(&folder, "a.scn.json").contains(sign_of_play), "{game}");
        assert!(read(&folder, "a.scn.json") == read(&folder, "b.scn.json"), "{game}");
    }
}
