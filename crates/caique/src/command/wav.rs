//! WAV files, such as that of `--audio-out`.

use std::path::{Path, PathBuf};

use caique_core::{App, AssetKind, AudioOutput, Result, Sound};

use super::output::cannot_write;

const HEADER: usize = 44;

/// 16-bit stereo. It is written at the end, since only then is it known whether the game needs what it replaces.
pub(super) struct Wav {
    path: PathBuf,
    /// With room for the header.
    bytes: Vec<u8>,
    is_full: bool,
}

impl Wav {
    pub(super) fn new(path: &Path, app: &App) -> Result<Self> {
        app.check_output(path, Some(AssetKind::of::<Sound>()))?;
        Ok(Self { path: path.to_owned(), bytes: vec![0; HEADER], is_full: false })
    }

    /// A whole file, of the amplitude that `wave` gives for each time in seconds.
    pub(super) fn of(seconds: f32, wave: impl Fn(f32) -> f32) -> Vec<u8> {
        let (rate, mut bytes) = (AudioOutput::MEMORY_RATE as f32, vec![0; HEADER]);
        let frames = (0..(seconds * rate) as u32).map(|frame| whole(&wave(frame as f32 / rate)));
        bytes.extend(frames.flat_map(|sample| [sample; 2]).flatten());
        fill_header(&mut bytes);
        bytes
    }

    pub(super) fn add(&mut self, frames: &[[f32; 2]]) -> Result {
        self.is_full |= u32::try_from(self.bytes.len() + 4 * frames.len()).is_err();
        if self.is_full {
            return Err(cannot_write(&self.path, "a WAV holds 4 GiB, and the rest of the sound is left out"));
        }
        self.bytes.extend(frames.as_flattened().iter().flat_map(whole));
        Ok(())
    }

    pub(super) fn write(mut self, app: &App) -> Result {
        app.check_output(&self.path, Some(AssetKind::of::<Sound>()))?;
        fill_header(&mut self.bytes);
        std::fs::write(&self.path, self.bytes).map_err(|cause| cannot_write(&self.path, cause))
    }
}

fn fill_header(bytes: &mut [u8]) {
    let (length, rate) = (bytes.len() as u32, AudioOutput::MEMORY_RATE);
    let header = [
        *b"RIFF",
        (length - 8).to_le_bytes(),
        *b"WAVE",
        *b"fmt ",
        16u32.to_le_bytes(),
        // Whole numbers, in two channels.
        [1, 0, 2, 0],
        rate.to_le_bytes(),
        (4 * rate).to_le_bytes(),
        // Bytes in a frame, and bits in a sample.
        [4, 0, 16, 0],
        *b"data",
        (length - HEADER as u32).to_le_bytes(),
    ];
    bytes[..HEADER].copy_from_slice(header.as_flattened());
}

fn whole(sample: &f32) -> [u8; 2] {
    ((sample * 32768.0).round() as i16).to_le_bytes()
}
