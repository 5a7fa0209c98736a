//! The rows that come from building the games.

use std::fs;
use std::path::Path;
use std::time::Instant;

use caique_bench::filter::Filter;
use caique_bench::sampling::medians;
use caique_bench::table::Table;
use game_common::{Job, Work};

use crate::display::Display;
use crate::games::{Game, SOURCES, cargo_build, folder};

/// That of `caique new --rust`: every module, and the profiles that users get.
const MANIFEST: &str = include_str!("../../../../caique/templates/rust/Cargo.toml.in");
/// A piece of a script, whose number is edited.
const EDITED: &str = r#"report("first_frame", 1.0)"#;

pub fn run(filter: &Filter) -> Table {
    let mut table = Table::new("Builds", ["caique", "other"]);
    if cfg!(feature = "bevy") && filter.accepts("clean release build") {
        _ = fs::remove_dir_all(folder("clean"));
        let games = [Game::build_in(&folder("clean"), "caique"), Game::build("bevy")];
        let seconds = games.each_ref().map(Game::clean_build_seconds);
        let sizes = games.map(|game| fs::metadata(game.0).unwrap().len() as f64 / 1e6);
        table.push("clean release build, to Bevy", "CPU s", Some(0.1), seconds.into());
        table.push("stripped size, to Bevy", "MB", Some(0.1), sizes.into());
        table.note("Bevy's time is that of its one clean build. Delete target/games/bevy to take it again.");
    }
    if filter.accepts("rebuild after an edit") {
        rebuild(&mut table);
    }
    table
}

fn rebuild(table: &mut Table) {
    let (project, sources) = (folder("edited"), Path::new(SOURCES));
    for part in ["src", "assets"] {
        fs::create_dir_all(project.join(part)).unwrap();
        for file in fs::read_dir(sources.join("caique").join(part)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), project.join(part).join(file.file_name())).unwrap();
        }
    }
    let [engine, common] = ["../../caique", "common"].map(|path| sources.join(path).canonicalize().unwrap());
    let dependencies = format!("{{ path = {engine:?} }}\ngame-common = {{ path = {common:?} }}");
    let manifest = MANIFEST.replace("{{package}}", "edited").replace("{{engine}}", &dependencies);
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::copy(engine.join("../../Cargo.lock"), project.join("Cargo.lock")).unwrap();

    let (script, mut edits) = (fs::read_to_string(project.join("src/main.rs")).unwrap(), 1);
    assert!(script.contains(EDITED));
    let seconds = medians(&[()], 5, |()| {
        edits += 1;
        let edited = script.replace(EDITED, &EDITED.replace('1', &edits.to_string()));
        fs::write(project.join("src/main.rs"), edited).unwrap();
        let start = Instant::now();
        cargo_build(&project, &project.join("target"), &[]);
        start.elapsed().as_secs_f64()
    });
    table.push("rebuild after an edit, dev profile, to 2 s", "s", Some(1.0), vec![seconds[0], 2.0]);

    let dev = Game(project.join("target/debug/edited").with_extension(std::env::consts::EXE_EXTENSION));
    let (job, display) = (Job::new(Work::CubesAway, 100_000), Display::open());
    let times =
        medians(&[dev, Game::build("caique")], 5, |game| game.play(&job, &display).unwrap()["frame_ms"]);
    table.push("that build's frame, facing away, to 60 Hz", "ms", Some(1.0), vec![times[0], 1e3 / 60.0]);
    table.push("the same, to the release build's", "ms", None, times);
}
