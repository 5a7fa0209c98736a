//! What loading, switching and editing scenes cost, in whole apps that run from files on disk.
//!
//! It is a program of its own, so that it has the allocator as a game does: every fresh page is paid for.

mod editing;
mod entering;
mod loading;
mod memory;
mod project;

use std::process::ExitCode;

use caique_bench::filter::Filter;
use caique_bench::table::Table;

type Suite = (&'static str, fn(&mut Table));

fn run(filter: &Filter) -> Table {
    let mut table = Table::new("Scenes", ["caique", "yardstick"]);
    let suites: [Suite; 4] = [
        // First, while no earlier game is still being freed.
        ("memory", memory::add_rows),
        ("entering", entering::add_rows),
        ("loading", loading::add_rows),
        ("editing", editing::add_rows),
    ];
    for (name, add_rows) in suites.into_iter().filter(|(name, _)| filter.accepts(name)) {
        eprintln!("running {name}");
        add_rows(&mut table);
    }
    table
}

fn main() -> ExitCode {
    caique_bench::report(&[run])
}
