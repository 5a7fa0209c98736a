//! The options that every game shares.

use std::collections::HashSet;

use serde_json::json;

use crate::process::{Folder, marker_in, marker_scene, wait_for};

#[test]
fn a_wrong_call_has_status_2_and_names_the_culprit() {
    for (words, culprit) in [
        ("--frmes 3", "--frames"),
        ("--frames", "--frames"),
        ("--frames -1", "-1"),
        ("--frames many", "many"),
        ("--fixed-step -0.1", "-0.1"),
        ("--fixed-step nan", "nan"),
        ("--renderer vulkan", "opengl"),
        ("--conventions unity", "parrot"),
        ("--renderer none --screenshot a.png", "--screenshot"),
        ("one two", "two"),
        ("--stats --headless", "--stats"),
        ("--stats=", "--stats"),
        ("--headless=yes", "yes"),
        ("-x", "-x"),
        ("-- .", "`--`"),
        ("check --headless", "--headless"),
        ("schema here -o there", "here"),
        ("pack", "--output <FILE>"),
    ] {
        Folder::empty().run(words).expect_one_error(2, &[culprit]);
    }
}

#[test]
fn help_goes_to_standard_output_with_status_0() {
    let outcome = Folder::empty().run("--help");
    assert!(outcome.status == Some(0) && outcome.stderr.is_empty(), "{outcome:?}");
    assert!(outcome.stdout.contains("--fixed-step"), "{outcome:?}");
    let pack = Folder::empty().run("pack -h").stdout;
    assert!(
        pack.contains("pack [OPTIONS] --output <FILE> [APP]") && !pack.contains("--fixed-step"),
        "{pack}"
    );
    assert_eq!(Folder::empty().run("-V").stdout, format!("caique {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_value_may_be_attached_and_the_last_of_two_wins() {
    let folder = Folder::empty();
    folder.run("--renderer=none --frames 9 --frames=2 --stats stats.jsonl").expect_silent_success();
    assert_eq!(folder.stats().len(), 2);
}

#[test]
fn an_app_is_a_file_or_its_folder_with_or_without_the_word_run() {
    for app in [".", "game.app.json", "run .", "run ./game.app.json"] {
        let folder = Folder::with_scene(marker_scene());
        folder.run(&format!("{app} --headless --frames 1 --screenshot last.png")).expect_silent_success();
        let picture = folder.picture("last.png");
        assert_eq!((picture.dimensions(), marker_in(&picture)), ((320, 240), Some([136, 96, 48, 48])));
    }
}

#[test]
fn stats_has_a_whole_line_for_each_of_the_frames_asked_for() {
    let folder = Folder::with_scene(marker_scene());
    for frames in [7, 0] {
        folder
            .run(&format!(". --headless --fixed-step 0.01 --frames {frames} --stats stats.jsonl"))
            .expect_silent_success();
        assert_eq!(folder.stats().len(), frames);
        for line in folder.stats() {
            let number = |key: &str| line[key].as_f64().unwrap_or_else(|| panic!("{key} in {line}"));
            assert_eq!(line["scene"], "Marker");
            assert!(number("driver_ms") > 0.0 && line.get("allowance_ms").unwrap().is_null(), "{line}");
            assert_eq!(["draw_calls", "instances", "deferred"].map(number), [1.0, 1.0, 0.0]);
            assert!(number("assets") >= 2.0, "the mesh and the material are loaded: {line}");
            assert!(
                number("frame_ms") > 0.0 && number("frame_ms") >= number("update_ms") + number("prepare_ms"),
                "{line}"
            );
        }
    }
}

#[test]
fn renderer_none_runs_the_game_and_draws_nothing() {
    let folder = Folder::empty();
    folder.run("--renderer none --frames 4 --stats stats.jsonl").expect_silent_success();
    let seen: Vec<_> =
        folder.stats().iter().map(|line| format!("{} {}", line["scene"], line["draw_calls"])).collect();
    assert_eq!(seen, ["\"Menu\" 0"; 4]);
    assert!(!folder.path("caique-screenshot.png").exists());
}

#[test]
fn a_fixed_step_gives_the_same_picture_in_every_run_and_zero_freezes_it() {
    let folder = Folder::empty();
    let picture = |step: f32, frames: u32| {
        folder
            .run(&format!(
                "--headless --scene ring --fixed-step {step} --frames {frames} --screenshot last.png"
            ))
            .expect_silent_success();
        folder.picture("last.png")
    };
    let (moved, frozen) = (picture(0.25, 3), picture(0.0, 1));
    assert!(moved == picture(0.25, 3) && frozen == picture(0.0, 3) && moved != frozen);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_runs_a_while_and_names_its_picture() {
    for (words, file) in [(".", "caique-screenshot.png"), (". --frames 2 --screenshot mine.png", "mine.png")]
    {
        let folder = Folder::with_scene(marker_scene());
        let outcome = folder.run(words);
        let says = |part| outcome.stderr.contains(part);
        assert!(outcome.status == Some(0) && says("no display") && says(file), "{outcome:?}");
        assert_eq!(marker_in(&folder.picture(file)), Some([136, 96, 48, 48]));
    }
}

#[test]
fn a_misspelled_or_misplaced_command_is_named() {
    for (words, part) in
        [("chek .", "did you mean `check`"), ("--headless check .", "`check` must come first")]
    {
        Folder::empty().run(words).expect_one_error(2, &[part]);
    }
}

#[test]
fn no_output_overwrites_a_file_of_the_game() {
    let (folder, outside) = (Folder::with_scene(marker_scene()), Folder::with_scene(marker_scene()));
    folder.write("unused.obj", "v 0 0 0");
    let level = outside.path("main.scn.json");
    for (option, file, reason) in [
        ("--stats", folder.path("main.scn.json"), "may be the game's"),
        ("--screenshot", folder.path("game.app.json"), "is an asset of this run"),
        ("--save", folder.path("unused.obj"), "may be the game's"),
        ("--save", level.clone(), "is an asset of this run"),
    ] {
        let before = std::fs::read(&file).unwrap();
        let mut command = folder.command(". --headless --frames 1 --scene");
        folder.run_command(command.arg(&level).arg(option).arg(&file)).expect_one_error(1, &[reason]);
        assert_eq!(std::fs::read(&file).unwrap(), before);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_data_folder_is_named_by_the_apps_id_or_else_its_name() {
    for (mut app, wanted) in [
        (json!({}), "Unnamed App"),
        (json!({ "name": "Moon: Part 2" }), "Moon_ Part 2"),
        (json!({ "name": "Moon", "id": "org.example.luna" }), "org.example.luna"),
        (json!({ "id": "../up" }), "_up"),
        (json!({ "id": "Con" }), "_Con"),
    ] {
        let (folder, user) = (Folder::empty(), Folder::empty());
        (app["main"], app["scripts"]) = (json!([{}, {}]), json!(["keep.luau"]));
        folder.write("game.app.json", app);
        folder.write("keep.luau", "return { on_attach = function() store.set('a', 1) end }");
        let mut command = folder.command(". --renderer none --frames 1");
        folder.run_command(command.env("XDG_DATA_HOME", user.path(""))).expect_silent_success();
        assert!(user.path(&format!("caique/{wanted}/stored.json")).is_file(), "{wanted}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_background_and_multisampling_follow_the_conventions_and_the_driver() {
    let mut scene = marker_scene();
    scene["background"].take();
    scene["root"]["children"][1]["transform"]["rotation"] = json!([0, 0, 0.3]);
    let mut behind = scene["root"]["children"][1].clone();
    behind["transform"]["position"][2] = 100.into();
    behind["components"]["render-object"]["material"]["double-sided"] = true.into();
    scene["root"]["children"].as_array_mut().unwrap().push(behind);
    let folder = Folder::with_scene(scene);
    for (conventions, driver, background, is_smooth) in [
        ("standard", "llvmpipe", [32; 3], false),
        ("standard", "A graphics card", [32; 3], true),
        ("parrot", "A graphics card", [179, 179, 230], false),
    ] {
        let mut command =
            folder.command(". --headless --fixed-step 0 --frames 1 --screenshot last.png --conventions");
        // Mesa then gives this as its name, and remarks on that.
        let outcome = folder.run_command(command.arg(conventions).env("force_gl_renderer", driver));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        let picture = folder.picture("last.png");
        let colors: HashSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
        let corner = picture.get_pixel(0, 0).0;
        assert!(
            corner.iter().zip(background).all(|(found, wanted)| found.abs_diff(wanted) <= 1),
            "{corner:?}"
        );
        assert_eq!(
            (colors.contains(&[255; 3]), colors.len() > 2),
            (true, is_smooth),
            "{conventions} on {driver}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_watch_leaves_the_files_unwatched() {
    for (option, is_watched) in [("", true), ("--no-watch", false)] {
        let folder = Folder::with_scene("{}");
        let running =
            folder.spawn(&mut folder.command(&format!(". --renderer none --stats stats.jsonl {option}")));
        wait_for("a frame", || folder.stats().pop());
        let open = std::fs::read_dir(format!("/proc/{}/fd", running.0.id())).unwrap();
        let mut targets = open.filter_map(|file| file.ok()?.path().read_link().ok());
        assert_eq!(targets.any(|target| target.to_string_lossy().contains("inotify")), is_watched);
    }
}
