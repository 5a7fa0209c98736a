//! `--save`, and `--scene` with what it wrote.

use std::fs;

use serde_json::json;

use crate::process::{Folder, marker_scene};

const STEADY: &str = "--renderer none --data data --fixed-step 0.016";

#[test]
fn the_ring_goes_on_from_a_save_as_if_it_had_never_stopped() {
    let folder = Folder::empty();
    let save = |scene: &str, frames: u32, file: &str| {
        folder
            .run(&format!("{STEADY} --scene {scene} --frames {frames} --save {file}"))
            .expect_silent_success();
        fs::read(folder.path(file)).unwrap()
    };
    let (early, whole) = (save("ring", 20, "early.scn.json"), save("ring", 120, "whole.scn.json"));
    assert!(early != whole && early.len() > 1_000_000);
    assert!(save("early.scn.json", 0, "again.scn.json") == early);
    // Over the very file that it started from, which is a save and no asset.
    assert!(save("early.scn.json", 100, "early.scn.json") == whole);
}

#[test]
fn the_jungle_goes_on_from_a_save_as_if_it_had_never_stopped() {
    let folder = Folder::empty();
    let save = |scene: &str, frames: u32| {
        folder
            .run(&format!("{STEADY} --scene {scene} --frames {frames} --save a.scn.json"))
            .expect_silent_success();
        fs::read_to_string(folder.path("a.scn.json")).unwrap()
    };
    let (whole, early) = (save("jungle", 120), save("jungle", 20));
    assert!(early != whole && save("a.scn.json", 100) == whole);
}

#[test]
fn an_asset_that_the_run_loaded_is_not_overwritten() {
    let folder = Folder::with_scene(marker_scene());
    for file in ["main.scn.json", "./data/../main.scn.json", "game.app.json"] {
        fs::create_dir_all(folder.path("data")).unwrap();
        let before = fs::read(folder.path(file)).unwrap();
        folder
            .run(&format!(". {STEADY} --frames 1 --save {file}"))
            .expect_one_error(1, &[file, "is an asset"]);
        assert_eq!(fs::read(folder.path(file)).unwrap(), before);
    }
    folder
        .run(&format!(". {STEADY} --frames 1 --save main.scn.json/x.scn.json"))
        .expect_one_error(1, &["cannot write"]);
    (0..2).for_each(|_| {
        folder.run(&format!(". {STEADY} --frames 1 --save new.scn.json")).expect_silent_success()
    });
}

#[test]
fn a_process_that_is_killed_while_it_saves_leaves_the_old_file_or_the_new_one() {
    // Long tags make a large file of few entities, so that much of a run is the writing.
    let crowd = vec![json!({ "tag": "x".repeat(20_000), "scripts": ["Rotate"] }); 200];
    let folder = Folder::with_scene(json!({ "root": { "children": crowd } }));
    let words = |frames: u32| format!(". {STEADY} --no-watch --frames {frames} --save saves/slot.scn.json");
    let (saves, slot) = (folder.path("saves"), folder.path("saves/slot.scn.json"));
    let [old, new] = [1, 2].map(|frames| {
        folder.run(&words(frames)).expect_silent_success();
        fs::read(&slot).unwrap()
    });
    assert!(old != new);

    let mut cut_short = 0;
    for attempt in 0..200 {
        if attempt >= 16 && cut_short >= 4 {
            break;
        }
        fs::remove_dir_all(&saves).and_then(|()| fs::create_dir(&saves)).unwrap();
        fs::write(&slot, &old).unwrap();
        let untouched = fs::metadata(&slot).unwrap().modified().unwrap();
        let mut game = folder.spawn(&mut folder.command(&words(2)));
        let count = || fs::read_dir(&saves).unwrap().count();
        let has_begun =
            || count() > 1 || fs::metadata(&slot).and_then(|it| it.modified()).ok() != Some(untouched);
        while !has_begun() && game.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(std::time::Duration::from_micros((1 << (attempt % 16)) - 1));
        drop(game);
        let left = fs::read(&slot).unwrap();
        assert!(left == old || left == new, "{} bytes of {} are left", left.len(), old.len());
        cut_short += usize::from(left == old && count() > 1);
    }
    assert!(cut_short > 0, "no kill came during the writing");
}

#[test]
fn a_refusal_says_whether_the_run_loaded_the_file() {
    let folder = Folder::with_scene("{}");
    folder.write("hand.scn.json", "{}");
    for (file, said) in [("hand.scn.json", "may be the game's"), ("main.scn.json", "is an asset of this run")]
    {
        let words = format!(". --renderer none --fixed-step 0.02 --frames 1 --save {file}");
        folder.run(&words).expect_one_error(1, &[file, said]);
    }
}
