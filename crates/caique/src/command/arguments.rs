//! The options, and their help.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use caique_core::{Conventions, Engine, RunOptions, Value};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, value_parser};

pub(super) struct Arguments {
    pub options: RunOptions,
    pub frames: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub stats: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f32, String> {
    let step = text.parse().ok().filter(|step| (0.0..=RunOptions::LONGEST_STEP).contains(step));
    step.ok_or_else(|| format!("expected a number of seconds from 0 to {}", RunOptions::LONGEST_STEP))
}

fn command(engine: &Engine) -> Command {
    let option = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let file = |name, help| option(name, "FILE", help).value_parser(value_parser!(PathBuf));
    let renderers: Vec<_> = engine.renderer_names().map(str::to_owned).collect();
    let conventions = PossibleValuesParser::new(["standard", "parrot"])
        .try_map(|word| Value::from(word).decode::<Conventions>());
    Command::new("caique")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Runs a Caique game")
        .after_help("Messages go to standard error. The exit status is 0, or 1 if any error was reported, or 2 for a wrong call.")
        .args_override_self(true)
        .args([
            Arg::new("app").value_name("APP").help("An .app.json file, or a folder that holds one").value_parser(value_parser!(PathBuf)),
            option("scene", "NAME", "Start in this scene of the app's `scenes`"),
            Arg::new("headless").long("headless").help("Draw off screen, at the window's size").action(ArgAction::SetTrue),
            option("renderer", "NAME", "What draws; `none` needs no display and no OpenGL").value_parser(renderers),
            option("frames", "N", "Stop after N frames").value_parser(value_parser!(u64)).allow_negative_numbers(true),
            option("fixed-step", "SECONDS", "Be repeatable: every frame has this dt, with no pacing and no allowance")
                .value_parser(seconds)
                .allow_negative_numbers(true),
            file("screenshot", "Write the last frame as a PNG"),
            file("stats", "Write one line of JSON for each frame"),
            option("conventions", "NAME", "The axes and defaults that the files are written in").value_parser(conventions).ignore_case(true),
        ])
}

impl Arguments {
    /// The error is also how `--help` and `--version` answer.
    pub(super) fn parse(
        words: impl Iterator<Item = OsString>,
        engine: &Engine,
        default_app: &Path,
    ) -> Result<Self, clap::Error> {
        let mut words: Vec<_> = words.collect();
        if words.get(1).is_some_and(|word| word == "run") {
            words.remove(1);
        }
        let mut command = command(engine);
        let mut matches = command.try_get_matches_from_mut(words)?;
        let mut options =
            RunOptions::new(matches.remove_one("app").unwrap_or_else(|| default_app.to_owned()));
        options.scene = matches.remove_one("scene");
        options.headless = matches.get_flag("headless");
        options.renderer = matches.remove_one("renderer");
        options.fixed_step = matches.remove_one("fixed-step");
        options.conventions = matches.remove_one("conventions");
        let screenshot = matches.remove_one("screenshot");
        if screenshot.is_some() && options.renderer.as_deref() == Some("none") {
            return Err(command.error(
                ErrorKind::ArgumentConflict,
                "`--renderer none` draws nothing for `--screenshot` to write",
            ));
        }
        Ok(Self {
            options,
            frames: matches.remove_one("frames"),
            screenshot,
            stats: matches.remove_one("stats"),
        })
    }
}
