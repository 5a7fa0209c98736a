//! The sound asset.

use std::sync::Arc;

use crate::{Asset, Error, Result, limits};

const UNNAMED: &str = "a sound";

/// A `.wav`, `.ogg` or `.mp3` file, a `.sound.json` file, or samples that were made in code.
///
/// ```
/// let beep = (0..2400).map(|at| (at as f32 * 0.12).sin());
/// assert_eq!(caique_core::Sound::mono(48_000, Vec::from_iter(beep))?.duration(), 0.05);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sound {
    pub(super) name: Arc<str>,
    rate: u32,
    frames: u64,
    data: SoundData,
    pub(super) volume: f32,
}

/// What a [`Sound`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SoundData {
    /// One sample a frame, from -1 to 1.
    Mono(Arc<[f32]>),
    /// Left and right.
    Stereo(Arc<[[f32; 2]]>),
    /// A whole file, which is decoded as it plays.
    Encoded(Arc<[u8]>),
}

impl Asset for Sound {
    const NAME: &'static str = "sound";
    const SUFFIX: &'static str = ".sound.json";
}

impl Sound {
    /// A sound of `rate` samples a second. A sample that is not finite is an error.
    pub fn mono(rate: u32, samples: impl Into<Arc<[f32]>>) -> Result<Self> {
        let samples = samples.into();
        check_finite(&samples)?;
        Self::new(rate, samples.len() as u64, SoundData::Mono(samples))
    }

    /// A sound of `rate` pairs of samples a second. A sample that is not finite is an error.
    pub fn stereo(rate: u32, frames: impl Into<Arc<[[f32; 2]]>>) -> Result<Self> {
        let frames = frames.into();
        check_finite(frames.as_flattened())?;
        Self::new(rate, frames.len() as u64, SoundData::Stereo(frames))
    }

    /// For audio modules: a file that decodes to so many `frames`, at `rate` a second.
    pub fn encoded(rate: u32, frames: u64, file: impl Into<Arc<[u8]>>) -> Result<Self> {
        Self::new(rate, frames, SoundData::Encoded(file.into()))
    }

    fn new(rate: u32, frames: u64, data: SoundData) -> Result<Self> {
        if !(1..=limits::SAMPLE_RATE).contains(&rate) {
            let limit = limits::SAMPLE_RATE;
            return Err(Error::new(format!("the sample rate is {rate} Hz, and must be from 1 to {limit}")));
        }
        Ok(Self { name: UNNAMED.into(), rate, frames, data, volume: 1.0 })
    }

    /// What stands in for a sound that cannot be had. It has no length.
    pub(super) fn silence() -> Self {
        Self { name: UNNAMED.into(), rate: 1, frames: 0, data: SoundData::Mono(Arc::default()), volume: 1.0 }
    }

    /// What messages call it: the name of its file, if it has one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Its length in frames: samples of one channel.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Its length in seconds, at pitch 1.
    pub fn duration(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    /// Its samples, or its file.
    pub fn data(&self) -> &SoundData {
        &self.data
    }
}

fn check_finite(samples: &[f32]) -> Result {
    match samples.iter().position(|sample| !sample.is_finite()) {
        Some(at) => Err(Error::new(format!("sample {at} is {}", samples[at]))),
        None => Ok(()),
    }
}
