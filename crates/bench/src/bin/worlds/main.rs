//! The ECS beside its peers, and what its updates cost.

mod ecs;
mod frame;

use std::process::ExitCode;

use caique_bench::{filter, heap, machine, random, sampling, table};

fn main() -> ExitCode {
    heap::keep_freed_memory();
    caique_bench::report(&[ecs::run, frame::run])
}
