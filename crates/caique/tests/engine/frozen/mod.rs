//! The files in `tests/version-1`, which were written for the first release and must open in every later one.
//!
//! If a test here fails, mend the engine. Neither the files nor the expected values may change.

mod assets;
mod code;
mod playing;

use std::fs;
use std::path::{Path, PathBuf};

use caique::core::RunOptions;
use caique::prelude::*;
use caique::testing::Playtest;
use serde_json::Value as Json;

pub(crate) use code::engine;

/// The step of the typed replay, and of the saves.
const STEP: f32 = 0.0625;

fn frozen(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1").join(file)
}

pub(crate) fn read(file: &str) -> Json {
    serde_json::from_slice(&fs::read(frozen(file)).unwrap()).unwrap()
}

pub(crate) fn options(app: &str) -> RunOptions {
    RunOptions::new(frozen(app)).with_fixed_step(STEP)
}

/// Any warning fails the test.
fn start(options: RunOptions) -> Playtest {
    Playtest::start_with(engine(), options).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn json(value: &Value) -> Json {
    serde_json::from_str(&value.to_string()).unwrap()
}

/// Whether all of `wanted` is in `found`. A later version may add keys, and round in another way.
pub(crate) fn holds(found: &Json, wanted: &Json) -> bool {
    match (found, wanted) {
        (Json::Object(found), Json::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| holds(found.get(key).unwrap_or(&Json::Null), wanted))
        }
        (Json::Array(found), Json::Array(wanted)) => {
            found.len() == wanted.len()
                && found.iter().zip(wanted).all(|(found, wanted)| holds(found, wanted))
        }
        _ if let Some((found, wanted)) = found.as_f64().zip(wanted.as_f64()) => (found - wanted).abs() < 1e-4,
        _ => found == wanted,
    }
}

#[track_caller]
fn expect(found: &Value, wanted: &Json) {
    assert!(holds(&json(found), wanted), "found {found}\nwanted {wanted}");
}

/// Holds the first entity of each tag in `written` to its keys there, and returns how many components it has seen.
#[track_caller]
fn expect_entities(game: &mut Playtest, written: &Json) -> usize {
    let tag = written["tag"].as_str().unwrap();
    let entity = game.entity(tag).unwrap();
    let entities = game.entities().unwrap();
    assert_eq!(entities.is_active(entity), written["active"] != false, "{tag}");
    let mut components: Vec<_> = written["components"].as_object().into_iter().flatten().collect();
    components.retain(|(_, keys)| !keys.is_null());
    for (name, keys) in &components {
        expect(&game.component(tag, name).unwrap(), keys);
    }
    // Coins are told apart by their number and their places.
    if let Some(transform) = written.get("transform").filter(|_| tag != "Coin") {
        expect(&game.component(tag, "transform").unwrap(), transform);
    }
    let children = written["children"].as_array().into_iter().flatten();
    components.len() + children.map(|child| expect_entities(game, child)).sum::<usize>()
}

fn files_under(folder: &Path, prefix: &str, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            files_under(&entry.path(), &format!("{name}/"), found)
        } else {
            found.push(name)
        }
    }
}

#[test]
fn no_file_has_been_changed_added_or_removed() {
    let mut files = Vec::new();
    files_under(&frozen(""), "", &mut files);
    files.sort();
    // FNV-1a, which is enough to notice an edit.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let sum = |file: &str| fs::read(frozen(file)).unwrap().into_iter().fold(0xcbf2_9ce4_8422_2325, mix);
    let found: Vec<_> = files.iter().map(|file| format!("{:016x} {file}", sum(file))).collect();
    let listed: Vec<_> = include_str!("../../version-1.checksums").lines().map(str::to_owned).collect();
    let strays = |these: &[String], those: &[String]| -> Vec<String> {
        these.iter().filter(|line| !those.contains(line)).cloned().collect()
    };
    assert_eq!(strays(&found, &listed), strays(&listed, &found), "these files are frozen: mend the engine");
}
