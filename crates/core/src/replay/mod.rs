//! Recording what reaches a game from outside, and playing it back.

mod entry;
mod file;
mod journal;
mod recorder;

#[cfg(feature = "_schemas")]
pub use file::ReplayFile;
pub(crate) use file::{Moment, Replay, Step};
pub use journal::Journal;
pub(crate) use recorder::Recorder;
