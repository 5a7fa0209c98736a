//! Sound for the Caique game engine: WAV, Ogg Vorbis and MP3, mixed by kira to a device or to memory.
//!
//! In a game, `Engine::audio(Kira::new())` is all that it takes. The crate also works alone:
//!
//! ```
//! use std::sync::Arc;
//! use caique_audio::Kira;
//! use caique_core::{Audio, AudioOutput, AudioRequest, Sound, SoundId, Voice};
//!
//! let hum = Sound::mono(48_000, vec![0.25; 4800])?;
//! let mut mixer = Kira::new().open(&AudioRequest::default().with_output(AudioOutput::Memory))?;
//! mixer.play(&[Voice::new(SoundId::from_bits(1), Arc::new(hum))], 0.01);
//! assert_eq!(mixer.take_samples(), [[0.25; 2]; 480]);
//! # Ok::<(), caique_core::Error>(())
//! ```
//!
//! `examples/mixdown.rs` decodes files and mixes them to a WAV, with `caique-core` as its only other dependency.
//!
//! The default feature `device` needs ALSA on Linux. Without it there is no system library, and no device.

mod container;
mod decode;
#[cfg(feature = "device")]
mod device;
mod feed;
mod memory;
mod reader;
mod stage;
mod voice;

use caique_core::{Audio, AudioOutput, AudioRequest, Error, Mixer, Result, Sound, SoundFile};

/// The [`Audio`] module on kira.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Kira;

impl Kira {
    /// The module. It touches no device until a mixer is opened.
    pub fn new() -> Self {
        Self
    }
}

impl Audio for Kira {
    fn decode(&self, file: SoundFile) -> Result<Sound> {
        caique_core::catch_panic(|| decode::decode(file))
    }

    fn open(&self, request: &AudioRequest) -> Result<Box<dyn Mixer>> {
        let reporter = request.reporter.clone();
        match request.output {
            AudioOutput::Memory => Ok(Box::new(memory::Memory::new(reporter))),
            #[cfg(feature = "device")]
            AudioOutput::Device => Ok(Box::new(device::Device::open(reporter)?)),
            _ => Err(Error::new("this build can mix only to memory")
                .with_help("turn on the feature `audio-device` of caique, or `device` of caique-audio")),
        }
    }
}
