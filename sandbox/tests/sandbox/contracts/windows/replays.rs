//! A game is the same game whatever its windows are, and wherever its files are.

use std::fs;
use std::process::Command;

use caique_core::RunOptions;
use image::RgbImage;
use serde_json::json;

use crate::desktop::Desktop;
use crate::process::{Folder, is_child, wait_for};

const WIDTH: u32 = 480;
const HEIGHT: u32 = 270;
const FRAMES: u64 = 30;
/// The child's window module, app and replay.
const PLAY: &str = "CAIQUE_TEST_PLAY";

/// The sandbox with its windows' line changed. It leaves what `--save` and `--screenshot` would, and what the window
/// itself showed, which need not have come by the same way.
fn play() {
    let words = std::env::var(PLAY).unwrap();
    let [windows, app, replay] = words.split(' ').collect::<Vec<_>>()[..] else { panic!("{words}") };
    let engine = match (windows, sandbox::with_scripts(caique::engine())) {
        ("sdl", engine) => engine.windows(caique_window_sdl::Sdl::new()),
        (_, engine) => engine.windows(caique_window::Glfw::new()),
    };
    let options = RunOptions::new(app).with_replay(replay).with_capture_audio(true);
    let mut app = engine.start(&options.with_data_folder("data")).unwrap();
    assert!(app.no_display().is_none());
    let desktop = Desktop::lent();
    desktop.xdotool("search --name ^Small$ windowmove 0 0");
    while app.is_replaying() {
        assert!(app.step());
    }
    let look = || image::imageops::crop_imm(&desktop.screen(), 0, 0, WIDTH, HEIGHT).to_image();
    desktop.root();
    wait_for("the picture to rest", || Some(look()).filter(|first| *first == look()))
        .save("shown.png")
        .unwrap();
    app.save_scene("last.scn.json").unwrap();
    let picture = app.screenshot().unwrap();
    image::save_buffer("last.png", picture.rgba(), WIDTH, HEIGHT, image::ColorType::Rgba8).unwrap();
    assert_eq!(app.assets().reporter().error_count(), 0);
}

/// The sandbox's assets as the folder `game`, in a small window, with a replay for each of its games.
fn small_sandbox(samples: u32) -> Folder {
    let (folder, assets) = (Folder::empty(), concat!(env!("CARGO_MANIFEST_DIR"), "/../assets"));
    assert!(Command::new("cp").args(["-R", assets]).arg(folder.path("game")).status().unwrap().success());
    folder.write(
        "game/sandbox.wndw.json",
        json!({ "title": "Small", "size": [WIDTH, HEIGHT], "samples": samples }),
    );
    let events = json!([
        { "frame": 3, "tap": "Enter" },
        { "frame": 8, "press": "Right" },
        { "frame": 20, "press": "Space" },
    ]);
    for game in ["gorge", "homeward"] {
        let replay = json!({ "scene": game, "fixed-step": 0.05, "frames": FRAMES, "events": events });
        folder.write(&format!("{game}.json"), replay);
    }
    folder
}

/// Takes the save and the screenshot away, so that no run can pass by another's.
fn results(folder: &Folder) -> (String, RgbImage) {
    let results = (fs::read_to_string(folder.path("last.scn.json")).unwrap(), folder.picture("last.png"));
    ["last.scn.json", "last.png"].into_iter().for_each(|file| fs::remove_file(folder.path(file)).unwrap());
    results
}

fn differing(a: &RgbImage, b: &RgbImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

fn expect_one_game(folder: &Folder, game: &str, sign_of_play: &str, apps: &[&str]) {
    let headless = |app: &str| {
        let outputs = "--data data --save last.scn.json --screenshot last.png";
        folder.run(&format!("{app} --headless --replay {game}.json {outputs}")).expect_silent_success();
        results(folder)
    };
    let (save, picture) = headless(apps[0]);
    assert!(save.contains(sign_of_play));
    assert!(picture.pixels().collect::<std::collections::HashSet<_>>().len() > 30);
    let check = |(other_save, other_picture): (String, RgbImage), run: &str| {
        assert!(other_save == save, "{run}");
        assert_eq!(differing(&other_picture, &picture), 0, "{run}");
    };
    apps[1..].iter().for_each(|app| check(headless(app), app));

    let (desktop, mut first_shown) = (Desktop::new(&[]), None);
    for run in
        apps.iter().flat_map(|app| ["glfw", "sdl"].map(|windows| format!("{windows} {app} {game}.json")))
    {
        let mut command = folder.this_test();
        desktop.lend(command.env(PLAY, &run));
        folder.run_command(&mut command).expect_passed();
        check(results(folder), &run);
        let shown = folder.picture("shown.png");
        // The driver draws a window upside down from a texture, so a pixel that is just on an edge may go either way.
        let count = differing(&shown, &picture);
        assert!(count < (WIDTH * HEIGHT / 1000) as usize, "{count} pixels of the screen differ: {run}");
        assert_eq!(differing(first_shown.get_or_insert_with(|| shown.clone()), &shown), 0, "{run}");
    }
}

#[test]
fn a_replay_gives_one_save_and_one_picture_in_any_window_from_a_folder_or_a_pack() {
    if is_child() {
        return play();
    }
    let folder = small_sandbox(1);
    assert_eq!(folder.run("pack game --renderer none -o game.zip").status, Some(0));
    expect_one_game(&folder, "gorge", "Flyer", &["game", "game.zip"]);
    expect_one_game(&folder, "homeward", "tilemap", &["game", "game.zip"]);
}

#[test]
fn a_multisampled_replay_gives_one_picture_in_any_window() {
    if is_child() {
        return play();
    }
    expect_one_game(&small_sandbox(4), "gorge", "Flyer", &["game"]);
}
