//! The player: runs a game that needs no Rust of its own.

fn main() -> std::process::ExitCode {
    caique::run_player(caique::engine())
}
