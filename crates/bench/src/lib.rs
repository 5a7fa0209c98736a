//! What Caique's benchmarks share: sampling, and tables of results.
//!
//! Each program, given `[FILTER...]`, runs the rows whose name contains a filter (every row, given none) and prints
//! a Markdown table for each suite.

pub mod filter;
pub mod heap;
pub mod machine;
pub mod random;
pub mod sampling;
pub mod table;

use std::process::ExitCode;

use filter::Filter;
use table::Table;

pub fn report(suites: &[fn(&Filter) -> Table]) -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("warning: timings from a debug build mean nothing; pass --release");
    }
    let filter = Filter::new(std::env::args().skip(1));
    let mut matched = false;
    for table in suites.iter().map(|suite| suite(&filter)).filter(|table| !table.is_empty()) {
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
