//! `caique new`, and the tutorial that begins with it, through the real player.

mod new;
mod rust;
#[cfg(unix)]
mod tutorial;

use std::path::{Path, PathBuf};
use std::process::Command;

use caique::core::RunOptions;
use caique::testing::Playtest;

/// `CAIQUE_PLAYER` names another to test, such as one that is installed.
fn player() -> PathBuf {
    std::env::var_os("CAIQUE_PLAYER").unwrap_or(env!("CARGO_BIN_EXE_caique").into()).into()
}

/// The exit status and the messages of `program`, run in `folder` with no display.
fn run(program: impl AsRef<Path>, folder: &Path, words: &[&str]) -> (i32, String) {
    let mut command = Command::new(program.as_ref());
    command.args(words).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Runs the player, which must succeed with no warning.
#[track_caller]
fn caique(folder: &Path, words: &[&str]) -> String {
    let (status, said) = run(player(), folder, words);
    assert!(status == 0 && !said.contains("warning"), "{words:?}: {said}");
    said
}

fn play(app: &Path) -> Playtest {
    Playtest::start_with(caique::engine(), RunOptions::new(app).with_renderer("none")).unwrap()
}
