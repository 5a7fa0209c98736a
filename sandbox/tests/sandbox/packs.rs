//! `pack`, and playing what it writes.

use std::fs;
use std::process::Command;

use caique_asset_manager::AssetStore;
use caique_core::RunOptions;
use serde_json::json;

use crate::process::{Folder, marker_in, marker_scene};

const PACK: &str = "pack . --renderer none -o";
const PLAY: &str = "--headless --fixed-step 0.1 --frames 3 --data data";

fn put(folder: &Folder, file: &str, text: &str) {
    fs::create_dir_all(folder.path(file).parent().unwrap()).unwrap();
    folder.write(file, text);
}

#[track_caller]
fn pack(folder: &Folder, words: &str, file: &str) -> Vec<u8> {
    let outcome = folder.run(&format!("{words} {file}"));
    assert!(outcome.status == Some(0) && outcome.stderr.contains("packed "), "{outcome:?}");
    fs::read(folder.path(file)).unwrap()
}

/// From the zip's list of files.
fn names(zip: &[u8]) -> Vec<&str> {
    let records = (0..zip.len()).map(|at| &zip[at..]).filter(|rest| rest.starts_with(b"PK\x01\x02"));
    records.map(|record| str::from_utf8(&record[46..][..record[28].into()]).unwrap()).collect()
}

#[test]
fn the_sandboxs_pack_checks_draws_and_saves_as_its_folder_does() {
    let folder = Folder::empty();
    pack(&folder, "pack --renderer none -o", "sandbox.zip");
    let results = ["", "sandbox.zip"].map(|app| {
        let play = format!("run {app} {PLAY} --scene showcase --screenshot last.png --save last.scn.json");
        folder.run(&play).expect_silent_success();
        let written = ["last.png", "last.scn.json"].map(|file| fs::read(folder.path(file)).unwrap());
        (written, folder.run(&format!("check {app} --renderer none")).stderr)
    });
    assert!(results[0] == results[1] && results[0].1.ends_with("no errors\n"), "{}", results[1].1);
}

#[test]
fn messages_from_a_pack_are_those_of_its_folder() {
    let folder = Folder::empty();
    put(&folder, "game/game.app.json", r#"{ "main": [{}, "Scenes/a.scn.json"], "nmae": 1 }"#);
    put(&folder, "game/scenes/a.scn.json", r#"{ "root": { "scripts": [{ "Rotate": { "yy": 1 } }] } }"#);
    assert_eq!(folder.run("pack game --renderer none -o game.zip").status, Some(0));
    for words in ["check", "run --frames 1 --fixed-step 0", "run --frames 1 --scene scenes/b.scn.json"] {
        let [plain, packed] =
            ["game", "game.zip"].map(|app| folder.run(&format!("{words} {app} --renderer none")));
        assert!(plain.stderr.contains("game/game.app.json:1:"), "{plain:?}");
        assert_eq!(
            (packed.status, packed.stderr.replace("game.zip/", "game/")),
            (plain.status, plain.stderr)
        );
    }
}

#[test]
fn the_same_files_give_the_same_bytes_whenever_and_wherever_they_were_written() {
    let [first, second] = [["a.txt", "b/c.txt"], ["b/c.txt", "a.txt"]].map(|files| {
        let folder = Folder::with_scene(marker_scene());
        files.iter().for_each(|file| put(&folder, &format!("notes/{file}"), file));
        folder
    });
    let old = fs::File::options().write(true).open(second.path("notes/a.txt")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    let bytes = pack(&first, PACK, "game.zip");
    assert!(bytes == pack(&first, PACK, "game.zip") && bytes == pack(&second, PACK, "out/other.pack"));
}

#[test]
fn it_leaves_out_what_is_hidden_or_built_unless_the_game_reads_it() {
    let folder = Folder::empty();
    let app = json!({ "main": [{}, { "root": ".private/used.entt.json" }] }).to_string();
    let kept = [".app.json", ".private/used.entt.json", "art/credits.txt", "levels/.scn.json"];
    put(&folder, "game/.app.json", &app);
    put(&folder, "game/other.app.json", &app);
    kept[1..].iter().for_each(|file| put(&folder, &format!("game/{file}"), "{}"));
    let junk = ".env .git/config .draft.scn.json art/._a.png art/Thumbs.db a.scn.json~ Cargo.toml src/main.rs \
        target/CACHEDIR.TAG target/debug/a.scn.json game.exe";
    junk.split_whitespace().for_each(|file| put(&folder, &format!("game/{file}"), "not JSON"));
    put(&folder, "game/program", "\x7fELF");
    for file in ["game/first.dat", "game/second.zip", "game/second.zip"] {
        assert_eq!(names(&pack(&folder, "pack game/.app.json --renderer none -o", file)), kept);
    }
    folder.run("game/first.dat --renderer none --frames 1").expect_silent_success();
}

#[cfg(unix)]
#[test]
fn links_are_packed_as_the_files_that_they_lead_to() {
    let folder = Folder::empty();
    put(&folder, "game/.app.json", r#"{ "main": [{}, {}] }"#);
    put(&folder, "common/a.txt", "");
    for (target, link) in [("../common", "game/one"), ("../common", "game/two"), (".", "game/again")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let zip = pack(&folder, "pack game --renderer none -o", "game.zip");
    assert_eq!(names(&zip), [".app.json", "one/a.txt", "two/a.txt"]);
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let folder = Folder::with_scene(marker_scene());
    let good = pack(&folder, PACK, "game.zip");
    let count = || fs::read_dir(folder.path("")).unwrap().count();
    let before = count();

    folder.run(&format!("{PACK} main.scn.json")).expect_one_error(1, &["main.scn.json", "not overwritten"]);
    assert_eq!(fs::read_to_string(folder.path("main.scn.json")).unwrap(), marker_scene().to_string());
    folder.run(&format!("{PACK} .")).expect_one_error(1, &["cannot write ."]);
    folder.run("pack .").expect_one_error(2, &["--output"]);
    folder.run("pack . -o a.zip --conventions parrot").expect_one_error(2, &["in the app file"]);
    if cfg!(target_os = "linux") {
        ["twins/a.txt", "twins/A.txt"].iter().for_each(|file| put(&folder, file, ""));
        folder.run(&format!("{PACK} game.zip")).expect_one_error(1, &["`twins/A.txt` and `twins/a.txt`"]);
        fs::remove_dir_all(folder.path("twins")).unwrap();
    }
    folder.write("main.scn.json", r#"{ "root": "missing.entt.json" }"#);
    let outcome = folder.run(&format!("{PACK} game.zip"));
    let parts = ["cannot find `missing.entt.json`", "game.zip was not written, since the game has errors"];
    assert!(
        outcome.status == Some(1) && parts.iter().all(|part| outcome.stderr.contains(part)),
        "{outcome:?}"
    );
    assert!(fs::read(folder.path("game.zip")).unwrap() == good && count() == before);
}

#[test]
fn a_game_ships_as_two_files() {
    let (game, shipped, elsewhere) = (Folder::with_scene(marker_scene()), Folder::empty(), Folder::empty());
    let zip = pack(&game, PACK, "game.zip");
    let program = shipped.copy_program(env!("CARGO_BIN_EXE_sandbox"), "moon-1.2");
    let run = |words: &str| elsewhere.run_command(&mut elsewhere.command_of(Command::new(&program), words));

    fs::write(shipped.path("moon-1.2.zip"), &zip).unwrap();
    run(&format!("{PLAY} --screenshot last.png")).expect_silent_success();
    assert_eq!(marker_in(&elsewhere.picture("last.png")), Some([136, 96, 48, 48]));
    assert_eq!(run("check --renderer none").stderr, "checked 3 files: no errors\n");

    fs::write(shipped.path("moon-1.2.pack"), &zip[..zip.len() / 2]).unwrap();
    run(PLAY).expect_one_error(1, &["moon-1.2.pack", "cut short"]);
    run(&format!("{} {PLAY}", game.path("game.zip").display())).expect_silent_success();
}

#[test]
fn a_pack_plays_from_bytes() {
    let folder = Folder::with_scene(json!({ "root": { "tag": "Packed" } }));
    let engine = caique::engine().assets(AssetStore::pack(pack(&folder, PACK, "game.zip")));
    let options = RunOptions::new(".").with_renderer("none").with_data_folder(folder.path("data"));
    let mut app = sandbox::with_scripts(engine).start(&options).unwrap();
    assert!(app.entities().unwrap().find("Packed").is_some());
}

#[test]
fn no_output_replaces_the_pack_the_replay_another_output_or_a_file_of_the_games() {
    let folder = Folder::with_scene(marker_scene());
    folder.write("keys.json", r#"{ "events": [] }"#);
    assert_eq!(folder.run(&format!("{PACK} game.zip")).status, Some(0));
    for name in ["tiles.tsx", "late.ogg", "level.scn.json"] {
        folder.write(name, marker_scene());
    }
    let refuses = |words: String, file: &str| {
        let before = fs::read(folder.path(file)).ok();
        folder.run(&format!("{words} --headless --frames 1")).expect_one_error(1, &[file, "not overwritten"]);
        assert!(fs::read(folder.path(file)).ok() == before, "{words}");
    };
    for option in ["--record", "--stats", "--audio-out", "--save", "--screenshot"] {
        refuses(format!("game.zip {option} ./game.zip"), "game.zip");
        refuses(format!(". --replay keys.json {option} keys.json"), "keys.json");
        for file in ["tiles.tsx", "late.ogg", "level.scn.json"] {
            refuses(format!(". {option} {file}"), file);
        }
    }
    refuses(". --record both.json --save ./both.json".into(), "both.json");
    for _ in 0..2 {
        let outputs =
            "--record a.json --stats a.jsonl --audio-out a.wav --save a.scn.json --screenshot a.png";
        folder.run(&format!(". --headless --frames 1 {outputs}")).expect_silent_success();
    }
}

#[test]
fn what_the_app_ignores_is_neither_checked_nor_packed() {
    let folder = Folder::empty();
    let app = json!({ "main": [{}, {}], "ignore": ["*.blend", "other-game/", "out"] });
    put(&folder, "game/.app.json", &app.to_string());
    for file in ["art/a.blend", "art/a.txt", "other-game/.app.json", "other-game/a.png"] {
        put(&folder, &format!("game/{file}"), "broken");
    }
    assert_eq!(names(&pack(&folder, "pack game --renderer none -o", "game.zip")), [".app.json", "art/a.txt"]);
    for words in ["--save game/out/a.scn.json", "--scene game/out/a.scn.json"] {
        folder.run(&format!("game {PLAY} {words}")).expect_silent_success();
    }
    folder
        .run(&format!("game {PLAY} --screenshot game/other-game/a.png"))
        .expect_one_error(1, &["not overwritten"]);
}

#[test]
fn an_output_replaces_only_what_it_has_written_itself() {
    let folder = Folder::with_scene(marker_scene());
    let outputs = "--record a.json --stats a.jsonl --audio-out a.wav --screenshot a.png";
    folder.run(&format!(". {PLAY} {outputs}")).expect_silent_success();
    let (zip, read) = (pack(&folder, PACK, "a.zip"), |file| fs::read(folder.path(file)).unwrap());
    // The same files as other programs would write them.
    folder.picture("a.png").save(folder.path("b.png")).unwrap();
    fs::write(folder.path("b.wav"), read("a.wav").strip_suffix(b"caiq\0\0\0\0").unwrap()).unwrap();
    folder.write("b.json", r#"{ "events": [] }"#);
    let play = format!(". {PLAY}");
    let mut cases = vec![
        (&*play, "--screenshot", "b.png"),
        (&play, "--audio-out", "b.wav"),
        (&play, "--record", "b.json"),
        (&play, "--stats", "b.json"),
        (&play, "--save", "b.json"),
        (PACK, "", "b.zip"),
    ];
    let end = zip.windows(4).rposition(|bytes| bytes == b"PK\x05\x06").unwrap() + 20;
    fs::write(folder.path("b.zip"), [&zip[..end], &[0, 0]].concat()).unwrap();
    let shared = Folder::empty();
    fs::write(shared.path("c.png"), read("b.png")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(shared.path(""), folder.path("linked")).unwrap();
    cases.extend(cfg!(unix).then_some((&*play, "--screenshot", "linked/c.png")));
    for (words, option, file) in cases {
        let before = read(file);
        folder.run(&format!("{words} {option} {file}")).expect_one_error(1, &[file, "not overwritten"]);
        assert!(read(file) == before, "{option} {file}");
    }
    folder.run(&format!("{play} --screenshot {}", shared.path("c.png").display())).expect_silent_success();
}
