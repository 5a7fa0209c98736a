//! Choosing and entering scenes in the real binary.

use serde_json::{Value, json};

use crate::process::Folder;

const RUN: &str = ". --renderer none --data data --stats stats.jsonl";

#[test]
fn loading_frames_are_marked_in_the_stats_and_are_not_counted() {
    // Far more than is built between two frames.
    let crowd = vec![json!({ "scripts": ["Rotate"] }); 40_000];
    let folder = Folder::with_scene(json!({ "name": "Crowd", "root": { "children": crowd } }));
    folder.run(&format!("{RUN} --frames 3")).expect_silent_success();
    let stats = std::fs::read_to_string(folder.path("stats.jsonl")).unwrap();
    let describe = |line: Value| format!("{} {}", line["scene"], line["loading"]);
    let frames: Vec<_> = stats.lines().map(|line| describe(serde_json::from_str(line).unwrap())).collect();
    let runs: Vec<_> = frames.chunk_by(|a, b| a == b).collect();
    assert!(matches!(runs[..], [[loading, ..], _] if loading == r#""Loading" true"#), "{frames:?}");
    assert_eq!(runs[1], [r#""Crowd" false"#; 3]);
}

#[test]
fn the_scene_option_takes_a_name_a_path_or_any_file_and_suggests_a_name() {
    let folder = Folder::empty();
    std::fs::create_dir_all(folder.path("game/levels")).unwrap();
    folder.write(
        "game/.app.json",
        json!({ "main": [{}, { "name": "Main" }], "scenes": { "cave": "levels/a.scn.json" } }),
    );
    folder.write("game/levels/a.scn.json", json!({ "name": "Cave", "root": "beside.entt.json" }));
    folder.write("game/levels/beside.entt.json", "{}");
    folder.write("outside.scn.json", json!({ "name": "Outside", "root": "levels/beside.entt.json" }));
    let run =
        |scene| folder.run(&format!("game --renderer none --stats stats.jsonl --frames 1 --scene {scene}"));
    for (scene, name) in [
        ("cave", "Cave"),
        ("levels/a.scn.json", "Cave"),
        ("game/levels/a.scn.json", "Cave"),
        ("outside.scn.json", "Outside"),
    ] {
        run(scene).expect_silent_success();
        assert_eq!(folder.stats()[0]["scene"], name);
    }
    run("cvae").expect_one_error(1, &["`cvae`", "`cave`"]);
    run("nowhere.scn.json").expect_one_error(1, &["nowhere.scn.json"]);
}

#[test]
fn a_broken_first_scene_stops_the_start_with_one_message_and_writes_nothing() {
    for scene in ["{ \"root\": ", r#"{ "root": { "tag": 5 } }"#, r#"{ "root": "nobody.entt.json" }"#] {
        let folder = Folder::with_scene(scene);
        for timing in ["", "--fixed-step 0.1", "--frames 2"] {
            let outcome = folder.run(&format!("{RUN} {timing} --save out.scn.json"));
            outcome.expect_one_error(1, &["main.scn.json:1:"]);
            assert!(folder.stats().is_empty() && !folder.path("out.scn.json").exists());
        }
    }
}
