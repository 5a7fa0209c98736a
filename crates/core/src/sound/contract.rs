//! The contract of an audio module.

use std::sync::Arc;

use super::{Sound, SoundId};
use crate::draw::builders;
use crate::{Reporter, Result};

/// Decodes sounds and opens mixers: the part of an audio module that the wiring names.
///
/// ```
/// use caique_core::{Audio, AudioRequest, Mixer, Result, Sound, SoundFile, Voice};
///
/// /// Reads raw 8-bit samples, and plays nothing.
/// struct Mute;
///
/// impl Audio for Mute {
///     fn decode(&self, file: SoundFile) -> Result<Sound> {
///         Sound::mono(8000, Vec::from_iter(file.bytes.iter().map(|&byte| f32::from(byte) / 128.0 - 1.0)))
///     }
///
///     fn open(&self, _request: &AudioRequest) -> Result<Box<dyn Mixer>> {
///         Ok(Box::new(Mute))
///     }
/// }
///
/// impl Mixer for Mute {
///     fn play(&mut self, _voices: &[Voice], _dt: f32) {}
/// }
///
/// assert_eq!(Mute.decode(SoundFile::new(vec![128; 4000]))?.duration(), 0.5);
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait Audio: Send + Sync {
    /// Makes a sound from a file, whose format is told by its content. It runs on worker threads.
    ///
    /// The error says what is wrong, and the caller adds the file's name.
    fn decode(&self, file: SoundFile) -> Result<Sound>;

    /// How the files that it decodes end. By these, `check` and `preload` tell a sound's file.
    fn extensions(&self) -> &'static [&'static str] {
        <super::SoundLoader as crate::Loader>::EXTENSIONS
    }

    /// Makes a mixer, without waiting for a device. To have no device is not an error; an output that the module
    /// does not know is.
    fn open(&self, request: &AudioRequest) -> Result<Box<dyn Mixer>>;
}

/// Makes voices heard. It answers no questions, so a game plays the same with any mixer or with none.
///
/// It is called on the main thread. One that panics is reported and dropped. [`Audio`] has an example.
pub trait Mixer {
    /// Is called once a frame, with all that is to be heard in its `dt` seconds.
    ///
    /// A voice with a new id starts, and one that is no longer listed stops. A device has a clock of its own, so a
    /// voice that goes on need not be held to its `time`.
    fn play(&mut self, voices: &[Voice], dt: f32);

    /// Removes and returns what was mixed to [memory](AudioOutput::Memory), left and right.
    fn take_samples(&mut self) -> Vec<[f32; 2]> {
        Vec::new()
    }
}

/// A file for an [`Audio`] module to decode.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoundFile {
    /// All of it.
    pub bytes: Vec<u8>,
    /// Whether it is to be decoded as it plays. `None` leaves that to the module.
    pub stream: Option<bool>,
    /// Whether to look for all damage, however long that takes.
    pub is_checking: bool,
}

impl SoundFile {
    /// A file with these contents.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, stream: None, is_checking: false }
    }

    builders! {
        with_stream(stream: bool);
        with_checking(is_checking: bool);
    }
}

/// Where sound goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AudioOutput {
    /// The system's default device.
    #[default]
    Device,
    /// Memory, in game time, at [`MEMORY_RATE`](Self::MEMORY_RATE). The same frames give the same samples.
    Memory,
}

impl AudioOutput {
    /// The frames a second of what is mixed to memory.
    pub const MEMORY_RATE: u32 = 48_000;
}

/// What an [`Audio`] module is asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AudioRequest {
    /// Where the sound goes.
    pub output: AudioOutput,
    /// Where problems go.
    pub reporter: Reporter,
}

impl AudioRequest {
    builders! {
        with_output(output: AudioOutput);
        with_reporter(reporter: Reporter);
    }
}

/// One sound in one frame. Volumes, groups, fades and places have all been worked into its gains.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Voice {
    /// It is the same from frame to frame.
    pub id: SoundId,
    /// What it plays. If this becomes another, as after a reload, the voice starts anew at `time`.
    pub sound: Arc<Sound>,
    /// Seconds into the sound, at the start of the frame.
    pub time: f64,
    /// Seconds of the sound in each second of the frame. At 0 it is paused, and silent.
    pub pitch: f32,
    /// Whether the sound's start follows its end.
    pub looping: bool,
    /// Whether the two channels are averaged before the gains apply.
    pub is_mono: bool,
    /// The linear gains of left and right, at the start of the frame and at its end.
    pub gains: [[f32; 2]; 2],
}

impl Voice {
    /// Plays `sound` once, from its start and as it is.
    pub fn new(id: SoundId, sound: Arc<Sound>) -> Self {
        Self { id, sound, time: 0.0, pitch: 1.0, looping: false, is_mono: false, gains: [[1.0; 2]; 2] }
    }

    builders! {
        with_time(time: f64);
        with_pitch(pitch: f32);
        with_looping(looping: bool);
        with_mono(is_mono: bool);
        with_gains(gains: [[f32; 2]; 2]);
    }
}
