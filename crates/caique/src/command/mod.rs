//! The command line that every game shares.

mod arguments;
mod output;

use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use caique_core::{App, Engine, Error, Reporter, Result, Severity};

use arguments::Arguments;
use output::{StatsFile, write_png};

/// How long a game runs, and where its picture goes, when it wanted a window and there is no display.
const FALLBACK_TIME: Duration = Duration::from_secs(3);
const FALLBACK_PICTURE: &str = "caique-screenshot.png";

/// Reads the process's command line and runs the game. `default_app` is the app file, or a folder that holds
/// one, to use when the command line names none.
///
/// The status is 0, or 1 if any error was reported, or 2 for a wrong call.
pub fn run(engine: Engine, default_app: impl AsRef<Path>) -> ExitCode {
    let arguments = match Arguments::parse(std::env::args_os(), &engine, default_app.as_ref()) {
        Ok(arguments) => arguments,
        Err(answer) => {
            // If the terminal is gone, the status is all that can be said.
            let _ = answer.print();
            return ExitCode::from(if answer.use_stderr() { 2 } else { 0 });
        }
    };
    print_each_panic_once();
    let reporter = engine.reporter().clone();
    reporter.ok(play(engine, arguments, &reporter));
    if reporter.error_count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn play(engine: Engine, mut arguments: Arguments, reporter: &Reporter) -> Result {
    let mut app = engine.start(&arguments.options)?;
    let mut stats = arguments.stats.as_deref().map(StatsFile::create).transpose()?;
    let is_fallback = app.no_display().is_some();
    if let Some(cause) = app.no_display() {
        let length = arguments
            .frames
            .map_or(format!("{} seconds", FALLBACK_TIME.as_secs()), |frames| format!("{frames} frames"));
        reporter.report(
            Error::new(format!("{}, so the game runs off screen for {length}", cause.message()))
                .with_severity(Severity::Note),
        );
        arguments.screenshot.get_or_insert_with(|| FALLBACK_PICTURE.into());
    }

    let (started, mut frames) = (Instant::now(), 0);
    let is_over = |app: &App, frames: u64| match arguments.frames {
        _ if !app.is_running() => true,
        Some(wanted) => frames >= wanted,
        None => is_fallback && started.elapsed() >= FALLBACK_TIME,
    };
    while !is_over(&app, frames) {
        app.pace();
        app.step();
        frames += u64::from(!app.last_frame().loading);
        // A full disk should cost the statistics, and not the game.
        stats.take_if(|stats| reporter.ok(stats.write(app.last_frame())).is_none());
    }

    if let Some(path) = &arguments.screenshot {
        write_png(&app.screenshot()?, path)?;
        if is_fallback {
            reporter.report(
                Error::new(format!("its last frame is in {}", path.display())).with_severity(Severity::Note),
            );
        }
    }
    Ok(())
}

/// Ten thousand instances of a script panic on the same line. The engine reports that once, and so should Rust.
fn print_each_panic_once() {
    let (print, seen) = (std::panic::take_hook(), Mutex::new(HashSet::new()));
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string);
        if seen.lock().unwrap_or_else(PoisonError::into_inner).insert(place) {
            print(panic);
        }
    }));
}
