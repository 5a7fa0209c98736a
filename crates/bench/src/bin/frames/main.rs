//! Whole games in real windows, beside the same games on Bevy, on macroquad, and with no engine.
//!
//! The games are in `games/`, and this program builds and runs them. Bevy's rows need the feature `bevy`.

mod building;
mod display;
mod games;
mod playing;

use std::process::ExitCode;

fn main() -> ExitCode {
    caique_bench::report(&[playing::run, building::run])
}
