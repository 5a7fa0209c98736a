//! Sound: what plays, how loud and for how long. A module only decodes and mixes.
//!
//! Core keeps every sound's clock, by the frames' `dt`s. So nothing that a game can see depends on a device.

mod asset;
mod contract;
mod listener;
mod loader;
mod music;
mod player;
mod request;
mod source;
mod track;

pub use asset::{Sound, SoundData};
pub use contract::{Audio, AudioOutput, AudioRequest, Mixer, SoundFile, Voice};
pub(crate) use listener::Listener;
#[cfg(feature = "_schemas")]
pub(crate) use loader::SoundKeys;
pub(crate) use loader::SoundLoader;
pub(crate) use player::{Player, Presence, Venue};
pub use request::{SoundId, SoundRequest};
pub use source::AudioSource;
pub(crate) use track::Track;
