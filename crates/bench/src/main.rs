//! Caique's benchmarks, run beside its peers.
//!
//! `cargo run --release -- [FILTER...]` runs the rows whose name contains a filter (every row, given
//! none) and prints a Markdown table for each suite.

mod ecs;
mod filter;
mod frame;
mod heap;
mod machine;
mod random;
mod sampling;
mod table;

use std::process::ExitCode;

use filter::Filter;
use table::Table;

const SUITES: &[fn(&Filter) -> Table] = &[ecs::run, frame::run];

fn main() -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("warning: timings from a debug build mean nothing; pass --release");
    }
    heap::keep_freed_memory();

    let filter = Filter::new(std::env::args().skip(1));
    let mut matched = false;
    for table in SUITES.iter().map(|suite| suite(&filter)).filter(|table| !table.is_empty()) {
        println!("{table}");
        matched = true;
    }
    if !matched {
        eprintln!("error: no row's name contains a filter; the rows are:");
        filter.rejected().iter().for_each(|name| eprintln!("  {name}"));
        return ExitCode::FAILURE;
    }
    println!("CPU: {}", machine::cpu_model());
    ExitCode::SUCCESS
}
