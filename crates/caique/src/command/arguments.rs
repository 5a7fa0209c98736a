//! The commands and options, and their help.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use caique_core::{Conventions, Engine, RunOptions, Value, nearest_name};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Command, value_parser};

use super::new::New;

pub(super) enum Task {
    Run(Run),
    Check(RunOptions),
    /// Into this file.
    Pack(RunOptions, PathBuf),
    /// Into this folder.
    Schema(PathBuf),
    New(New),
}

pub(super) struct Run {
    pub options: RunOptions,
    pub frames: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub stats: Option<PathBuf>,
    pub audio_out: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f32, String> {
    let step = text.parse().ok().filter(|step| (0.0..=RunOptions::LONGEST_STEP).contains(step));
    step.ok_or_else(|| format!("expected a number of seconds from 0 to {}", RunOptions::LONGEST_STEP))
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).value_parser(value_parser!(PathBuf))
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

/// What `run`, `check` and `pack` all take.
fn about_the_app(engine: &Engine) -> [Arg; 3] {
    let renderers: Vec<_> = engine.renderer_names().map(str::to_owned).collect();
    let conventions = PossibleValuesParser::new(["standard", "parrot"])
        .try_map(|word| Value::from(word).decode::<Conventions>());
    [
        Arg::new("app")
            .value_name("APP")
            .help("An .app.json file, a folder that holds one, or a pack")
            .value_parser(value_parser!(PathBuf)),
        option("renderer", "NAME", "What draws; `none` needs no display and no OpenGL")
            .value_parser(renderers),
        option("conventions", "NAME", "The axes and defaults that the files are written in")
            .value_parser(conventions)
            .ignore_case(true),
    ]
}

fn about_the_run() -> [Arg; 12] {
    [
        option("scene", "NAME", "Start in this scene: one of the app's `scenes`, or a .scn.json file"),
        flag("headless", "Draw off screen, at the window's size"),
        option("frames", "N", "Stop after N frames; those of the loading scene do not count")
            .value_parser(value_parser!(u64))
            .allow_negative_numbers(true),
        option(
            "fixed-step",
            "SECONDS",
            "Be repeatable: every frame has this dt, with no pacing and no allowance",
        )
        .value_parser(seconds)
        .allow_negative_numbers(true),
        path("screenshot", "FILE", "Write the last frame as a PNG"),
        path("save", "FILE", "Write the last frame's scene as a .scn.json"),
        path("stats", "FILE", "Write one line of JSON for each frame"),
        path("record", "FILE", "Write all input, and whatever else it takes to repeat this run exactly"),
        path("replay", "FILE", "Play a recording, or input that was typed as JSON"),
        path("audio-out", "FILE", "Mix sound to a WAV in game time, and not to a device"),
        path("data", "DIR", "Keep saves and stored values here, and not in the user's data folder"),
        flag("no-watch", "Turn hot reload off"),
    ]
}

fn command(engine: &Engine) -> Command {
    let running = |command: Command| command.args(about_the_app(engine)).args(about_the_run());
    running(Command::new("caique"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Runs a Caique game")
        .after_help("Messages go to standard error. The exit status is 0, or 1 if any error was reported, or 2 for a wrong call.")
        .args_override_self(true)
        .args_conflicts_with_subcommands(true)
        .disable_help_subcommand(true)
        .subcommands([
            running(Command::new("run")).about("Play the game; this is the default"),
            Command::new("check").about("Report every problem in every asset, and run nothing").args(about_the_app(engine)),
            Command::new("pack")
                .about("Check the game, and write its assets to one zip that runs as it is")
                .args(about_the_app(engine))
                .mut_arg("conventions", |conventions| conventions.hide(true))
                .arg(path("output", "FILE", "The pack to write").short('o').required(true)),
            Command::new("schema")
                .about("Write JSON Schemas, so that editors complete keys")
                .arg(path("output", "DIR", "The folder to write them to").short('o').required(true)),
        ])
}

fn new_command() -> Command {
    Command::new("new").about("Make a small game to start from").args([
        Arg::new("folder")
            .value_name("DIR")
            .help("Where to make it; nothing there is overwritten")
            .value_parser(value_parser!(PathBuf))
            .required(true),
        flag("rust", "Make a Cargo project, with a Rust script and tests"),
        option("engine", "SOURCE", "Where Cargo gets Caique: a checkout's folder, a git URL or a version")
            .requires("rust"),
    ])
}

/// To the parser, a second word that is no option is a command that came too late.
fn explain(error: clap::Error, words: &[OsString], command: &mut Command) -> clap::Error {
    let Some(ContextValue::String(extra)) = error.get(ContextKind::InvalidSubcommand) else { return error };
    let names = || command.get_subcommands().map(Command::get_name);
    let first = words.get(1).map(|word| word.to_string_lossy()).unwrap_or_default();
    let message =
        match (names().find(|name| words.iter().any(|word| word == name)), nearest_name(&first, names())) {
            (Some(name), _) => format!("the command `{name}` must come first"),
            (_, Some(name)) => format!("unknown command `{first}`; did you mean `{name}`?"),
            _ => format!("unexpected argument `{extra}`"),
        };
    command.error(ErrorKind::UnknownArgument, message)
}

/// `NAME.pack` or `NAME.zip`, beside the running program `NAME` or `NAME.exe`.
fn pack_beside_program() -> Option<PathBuf> {
    let mut program = std::env::current_exe().ok()?;
    // Not every system has followed a link to the program.
    program = program.canonicalize().unwrap_or(program);
    if program.extension().is_some_and(|end| end.eq_ignore_ascii_case("exe")) {
        program.set_extension("");
    }
    ["pack", "zip"].map(|end| program.with_added_extension(end)).into_iter().find(|pack| pack.is_file())
}

impl Task {
    /// The error is also how `--help` and `--version` answer.
    pub(super) fn parse(
        words: impl Iterator<Item = OsString>,
        engine: &Engine,
        default_app: &Path,
        is_player: bool,
    ) -> Result<Self, clap::Error> {
        let beside = pack_beside_program();
        // With a pack beside it, the player is somebody's game.
        let mut command =
            command(engine).subcommands(is_player.then(|| new_command().hide(beside.is_some())));
        let words: Vec<_> = words.collect();
        let mut matches =
            command.try_get_matches_from_mut(&words).map_err(|error| explain(error, &words, &mut command))?;
        let (name, mut matches) = matches.remove_subcommand().unwrap_or(("run".into(), matches));
        if name == "schema" {
            return Ok(Self::Schema(matches.remove_one("output").unwrap_or_default()));
        }
        if name == "new" {
            let (folder, engine) =
                (matches.remove_one("folder").unwrap_or_default(), matches.remove_one("engine"));
            return Ok(Self::New(New { folder, is_rust: matches.get_flag("rust"), engine }));
        }
        // A pack is made from the game's own files, and not from the last pack.
        let app = matches.remove_one("app").or(beside.filter(|_| name != "pack"));
        let mut options = RunOptions::new(app.unwrap_or_else(|| default_app.to_owned()));
        options.renderer = matches.remove_one("renderer");
        options.conventions = matches.remove_one("conventions");
        if name == "check" {
            return Ok(Self::Check(options));
        }
        if name == "pack" {
            return match options.conventions {
                None => Ok(Self::Pack(options, matches.remove_one("output").unwrap_or_default())),
                Some(_) => Err(command.error(
                    ErrorKind::ArgumentConflict,
                    "a pack does not keep `--conventions`; write `conventions` in the app file",
                )),
            };
        }
        options.scene = matches.remove_one("scene");
        options.headless = matches.get_flag("headless");
        options.fixed_step = matches.remove_one("fixed-step");
        options.no_watch = matches.get_flag("no-watch");
        options.data_folder = matches.remove_one("data");
        (options.record, options.replay) = (matches.remove_one("record"), matches.remove_one("replay"));
        let audio_out = matches.remove_one("audio-out");
        options.capture_audio = audio_out.is_some();
        let screenshot = matches.remove_one("screenshot");
        if screenshot.is_some() && options.renderer.as_deref() == Some("none") {
            return Err(command.error(
                ErrorKind::ArgumentConflict,
                "`--renderer none` draws nothing for `--screenshot` to write",
            ));
        }
        let (frames, save, stats) =
            (matches.remove_one("frames"), matches.remove_one("save"), matches.remove_one("stats"));
        Ok(Self::Run(Run { options, frames, screenshot, save, stats, audio_out }))
    }
}
