//! The app loop, and the wiring that it starts from.
//!
//! An [`App`] has playing units. Each unit is a window and a stage; a stage is a stack of playing scenes, and the
//! one that is being entered.

mod cast;
mod check;
mod displays;
mod engine;
mod entering;
mod file;
mod game;
mod hearing;
mod inspector;
mod job;
mod library;
mod options;
mod outputs;
mod pacing;
mod playing;
mod reach;
mod reel;
mod running;
mod saving;
mod screens;
mod services;
mod shared;
mod stage;
mod start;
mod stats;
mod taken;
mod unit;

pub use check::{CheckReport, PackReport};
pub use engine::Engine;
pub use file::{AppFile, LoadingPolicy, UnloadingPolicy};
pub use options::RunOptions;
pub use running::App;
pub use services::Services;
pub(crate) use shared::SceneChange;
pub use shared::{UnitId, UnitRequest};
pub use stats::FrameStats;
pub(crate) use stats::LastFrame;

opaque_debug!(App, Engine, Services);
