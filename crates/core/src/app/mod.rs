//! The app loop, and the wiring that it starts from.

mod engine;
mod file;
mod pacing;
mod running;
mod services;
mod stage;
mod unit;

pub use engine::{Engine, RunOptions};
pub use file::{AppFile, LoadingPolicy, UnloadingPolicy};
pub use running::{App, FrameStats};
pub use services::Services;
