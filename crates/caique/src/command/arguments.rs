//! The commands and options, and their help.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use caique_core::{Conventions, Engine, Error, Result, RunOptions, Value};

use super::grammar::{Command, Grammar, Opt};
use super::new::New;

pub(super) enum Task {
    Run(Run),
    Check(RunOptions),
    /// Into this file.
    Pack(RunOptions, PathBuf),
    /// Into this folder.
    Schema(PathBuf),
    New(New),
    /// The help or the version.
    Print(String),
}

pub(super) struct Run {
    pub options: RunOptions,
    pub frames: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub stats: Option<PathBuf>,
    pub audio_out: Option<PathBuf>,
}

/// `new` is only the player's, and with a pack beside it the player is somebody's game.
fn commands(engine: &Engine, is_player: bool, has_pack: bool) -> Vec<Command> {
    let renderers = engine.renderer_names().collect::<Vec<_>>().join(", ");
    let renderer =
        format!("What draws; `none` needs no display and no OpenGL [possible values: {renderers}]");
    let renderer = Opt::new("--renderer", "NAME", &renderer);
    let conventions =
        "The axes and defaults that the files are written in [possible values: standard, parrot]";
    let checking = vec![renderer.clone(), Opt::new("--conventions", "NAME", conventions)];
    let mut running = checking.clone();
    running.extend(ABOUT_THE_RUN.iter().map(|&(name, value, help)| Opt::new(name, value, help)));
    let output =
        |value, help| Opt { letter: Some('o'), is_required: true, ..Opt::new("--output", value, help) };
    let packing = vec![renderer, Opt::new("--conventions", "NAME", ""), output("FILE", "The pack to write")];
    let app = Some(("[APP]", "An .app.json file, a folder that holds one, or a pack"));
    let command =
        |name, about, argument, options| Command { name, about, argument, options, is_hidden: false };
    let mut commands = vec![
        command("run", "Play the game; this is the default", app, running),
        command("check", "Report every problem in every asset, and run nothing", app, checking),
        command("pack", "Check the game, and write its assets to one zip that runs as it is", app, packing),
        command(
            "schema",
            "Write JSON Schemas, so that editors complete keys",
            None,
            vec![output("DIR", "The folder to write them to")],
        ),
    ];
    if is_player {
        commands.push(Command {
            name: "new",
            about: "Make a small game to start from",
            is_hidden: has_pack,
            argument: Some(("<DIR>", "Where to make it; nothing there is overwritten")),
            options: vec![
                Opt::new("--rust", "", "Make a Cargo project, with a Rust script and tests"),
                Opt::new(
                    "--engine",
                    "SOURCE",
                    "Where Cargo gets Caique: a checkout's folder, a git URL or a version",
                ),
            ],
        });
    }
    commands
}

const ABOUT_THE_RUN: &[(&str, &str, &str)] = &[
    ("--scene", "NAME", "Start in this scene: one of the app's `scenes`, or a .scn.json file"),
    ("--headless", "", "Draw off screen, at the window's size"),
    ("--frames", "N", "Stop after N frames; those of the loading scene do not count"),
    ("--fixed-step", "SECONDS", "Be repeatable: every frame has this dt, with no pacing and no allowance"),
    ("--screenshot", "FILE", "Write the last frame as a PNG"),
    ("--save", "FILE", "Write the last frame's scene as a .scn.json"),
    ("--stats", "FILE", "Write one line of JSON for each frame"),
    ("--record", "FILE", "Write all input, and whatever else it takes to repeat this run exactly"),
    ("--replay", "FILE", "Play a recording, or input that was typed as JSON"),
    ("--audio-out", "FILE", "Mix sound to a WAV in game time, and not to a device"),
    ("--data", "DIR", "Keep saves and stored values here, and not in the user's data folder"),
    ("--no-watch", "", "Turn hot reload off"),
];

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
    pub(super) fn parse(
        words: &[OsString],
        engine: &Engine,
        default_app: &Path,
        is_player: bool,
    ) -> Result<Self> {
        let beside = pack_beside_program();
        let program = words.first().and_then(|path| Path::new(path).file_name()?.to_str());
        let grammar = Grammar {
            program: program.unwrap_or("caique").into(),
            about: "Runs a Caique game",
            closing: "Messages go to standard error. The exit status is 0, or 1 if any error was reported, or 2 for a wrong call.",
            commands: commands(engine, is_player, beside.is_some()),
        };
        let mut call = grammar.read(words.get(1..).unwrap_or_default())?;
        let (argument, output) = (call.argument.take(), call.path("--output").unwrap_or_default());
        match call.command {
            _ if let Some(answer) = call.answer => return Ok(Self::Print(answer)),
            "schema" => return Ok(Self::Schema(output)),
            "new" => {
                let (is_rust, engine) = (call.has("--rust"), call.text("--engine")?);
                if engine.is_some() && !is_rust {
                    return Err(Error::new("`--engine` is for a Cargo project, and needs `--rust`"));
                }
                return Ok(Self::New(New { folder: argument.unwrap_or_default(), is_rust, engine }));
            }
            _ => {}
        }
        // A pack is made from the game's own files, and not from the last pack.
        let app = argument.or(beside.filter(|_| call.command != "pack"));
        let mut options = RunOptions::new(app.unwrap_or_else(|| default_app.to_owned()));
        options.renderer = call.text("--renderer")?;
        if let Some(name) = &options.renderer
            && !engine.renderer_names().any(|known| known == name)
        {
            return Err(Error::unknown("renderer", name, engine.renderer_names()));
        }
        let conventions = call.text("--conventions")?.map(|word| Value::from(word).decode::<Conventions>());
        options.conventions =
            conventions.transpose().map_err(|error| error.with_context("`--conventions`"))?;
        match call.command {
            "check" => return Ok(Self::Check(options)),
            "pack" if options.conventions.is_none() => return Ok(Self::Pack(options, output)),
            "pack" => {
                return Err(
                    "a pack does not keep `--conventions`; write `conventions` in the app file".into()
                );
            }
            _ => {}
        }
        options.scene = call.text("--scene")?;
        (options.headless, options.watch) = (call.has("--headless"), !call.has("--no-watch"));
        let seconds = format!("a number of seconds from 0 to {}", RunOptions::LONGEST_STEP);
        options.fixed_step = call.read("--fixed-step", &seconds, |text| {
            text.parse().ok().filter(|step| (0.0..=RunOptions::LONGEST_STEP).contains(step))
        })?;
        options.data_folder = call.path("--data");
        (options.record, options.replay) = (call.path("--record"), call.path("--replay"));
        let (audio_out, screenshot) = (call.path("--audio-out"), call.path("--screenshot"));
        options.capture_audio = audio_out.is_some();
        if screenshot.is_some() && options.renderer.as_deref() == Some("none") {
            return Err("`--renderer none` draws nothing for `--screenshot` to write".into());
        }
        let frames = call.read("--frames", "a whole number from 0 up", |text| text.parse().ok())?;
        let (save, stats) = (call.path("--save"), call.path("--stats"));
        Ok(Self::Run(Run { options, frames, screenshot, save, stats, audio_out }))
    }
}
