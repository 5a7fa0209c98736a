//! Building the games, and running one.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use caique_bench::machine::children_cpu_seconds;
use game_common::Job;

use crate::display::Display;

pub const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/games");

/// What a game has reported, by name.
pub type Figures = HashMap<String, f64>;

/// A folder of its own under the project's build folder.
pub fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/games").join(name)
}

/// Runs `cargo build`, and returns the CPU seconds that it took.
pub fn cargo_build(project: &Path, target: &Path, arguments: &[&str]) -> f64 {
    let before = children_cpu_seconds();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(project).arg("build").arg("--target-dir").arg(target).args(arguments);
    // A cache would make a clean build look quick.
    assert!(cargo.env("RUSTC_WRAPPER", "").status().unwrap().success(), "a game does not build");
    children_cpu_seconds() - before
}

pub struct Game(pub PathBuf);

impl Game {
    /// The game of this engine, up to date.
    pub fn build(engine: &str) -> Self {
        Self::build_in(&folder(if engine == "bevy" { engine } else { "shared" }), engine)
    }

    /// A build that starts from nothing leaves its [cost](Self::clean_build_seconds) in `target`.
    pub fn build_in(target: &Path, engine: &str) -> Self {
        let (package, is_clean) = (format!("game-{engine}"), !target.exists());
        let seconds = cargo_build(SOURCES.as_ref(), target, &["--release", "--package", &package]);
        if is_clean {
            std::fs::write(target.join("cpu-seconds"), seconds.to_string()).unwrap();
        }
        Self(target.join("release").join(package + std::env::consts::EXE_SUFFIX))
    }

    pub fn clean_build_seconds(&self) -> f64 {
        let target = self.0.ancestors().nth(2).unwrap();
        let text = std::fs::read_to_string(target.join("cpu-seconds")).unwrap_or_default();
        text.trim().parse().unwrap_or_else(|_| panic!("a build was interrupted: delete {}", target.display()))
    }

    /// Plays it to its end. `start_ms` is the time from here to the game's word of its first frame.
    pub fn play(&self, job: &Job, display: &Display) -> Result<Figures, String> {
        let mut command = Command::new(&self.0);
        // Caique's frames then follow one another without waiting. The others ignore it.
        command.args(["--fixed-step", &game_common::STEP.to_string()]);
        command.envs(
            job.switches.iter().filter_map(|own| Some(("RAYON_NUM_THREADS", own.strip_prefix("threads=")?))),
        );
        display.lend_to(command.env(Job::VARIABLE, job.to_string()).stdout(Stdio::piped()));
        let (start, mut figures) = (Instant::now(), Figures::new());
        let log = folder("log");
        let mut game = command.stderr(File::create(&log).unwrap()).spawn().unwrap();
        for line in BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap) {
            let Some((name, Ok(value))) = line.split_once(' ').map(|(name, value)| (name, value.parse()))
            else {
                continue;
            };
            match name {
                "first_frame" => figures.insert("start_ms".into(), start.elapsed().as_secs_f64() * 1e3),
                _ => figures.insert(name.into(), value),
            };
        }
        let is_done = game.wait().unwrap().success() && figures.contains_key("frame_ms");
        // Bevy goes on without drawing after some errors, and would look quick.
        let said = std::fs::read_to_string(log).unwrap_or_default();
        let failure = || format!("{} failed at `{job}`: {said:.2000}", self.0.display());
        (is_done && !said.contains("ERROR")).then_some(figures).ok_or_else(failure)
    }
}
