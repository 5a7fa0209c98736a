//! The command line that every game shares.

mod arguments;
mod grammar;
mod new;
mod output;
mod play;
mod schema;
mod stats;
mod wav;

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use caique_core::{Engine, Error, Reporter, Result, RunOptions, Severity};

use arguments::Task;
use new::New;
pub(crate) use output::write_png;

/// Reads the process's command line and runs the game. `default_app` is the app file, or a folder that holds
/// one, to use when the command line names none and there is no pack beside the program: `NAME.pack` or `NAME.zip`
/// for a program called `NAME`.
///
/// The status is 0, or 1 if any error was reported, or 2 for a wrong call.
pub fn run(engine: Engine, default_app: impl AsRef<Path>) -> ExitCode {
    run_program(engine, default_app.as_ref(), None)
}

/// The `caique` program: [`run`] on the current folder, with the command `new`.
#[doc(hidden)]
pub fn run_player(engine: Engine) -> ExitCode {
    run_program(engine, Path::new("."), Some(new::make))
}

/// `make` is handed in so that only the player holds the templates.
fn run_program(engine: Engine, default_app: &Path, make: Option<fn(&Engine, &New) -> Result>) -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let Some(task) = Reporter::default().ok(Task::parse(&words, &engine, default_app, make.is_some())) else {
        return ExitCode::from(2);
    };
    print_each_panic_once();
    let reporter = engine.reporter().clone();
    reporter.ok(match task {
        Task::Run(run) => play::play(engine, run, &reporter),
        Task::Check(options) => check(engine, &options),
        Task::Pack(options, file) => pack(engine, &options, &file),
        Task::New(new) => make.map_or(Ok(()), |make| make(&engine, &new)),
        Task::Schema(folder) => schema::write(&engine, &folder),
        // If the terminal is gone, the status is all that can be said.
        Task::Print(text) => std::io::stdout().write_all(text.as_bytes()).or(Ok(())),
    });
    if reporter.error_count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn note(text: String) -> Error {
    Error::new(text).with_severity(Severity::Note)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn pack(engine: Engine, options: &RunOptions, file: &Path) -> Result {
    let files = counted(engine.pack(options, file)?.files, "file");
    let size = file.metadata().map_or(0, |file| file.len()).div_ceil(1024);
    // If the terminal is gone, the pack is there all the same.
    _ = writeln!(std::io::stderr(), "packed {files} into {} ({size} KiB)", file.display());
    Ok(())
}

fn check(engine: Engine, options: &RunOptions) -> Result {
    let report = engine.check(options)?;
    let files = counted(report.files, "file");
    let errors = match report.errors {
        0 => "no errors".into(),
        count => counted(count, "error"),
    };
    // Not through the reporter, which stops showing things once there have been very many.
    _ = writeln!(std::io::stderr(), "checked {files}: {errors}");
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
