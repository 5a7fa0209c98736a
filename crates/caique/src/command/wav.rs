//! WAV files, such as that of `--audio-out`.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use caique_core::{App, AudioOutput, Result};

use super::output::{Output, cannot_write};

const HEADER: u32 = 44;
/// An empty chunk after the samples, which tells a file of `--audio-out` from a sound of the game's.
pub(super) const MARK: &[u8] = b"caiq\0\0\0\0";

/// 16-bit stereo. The file is whole after every frame, so a run may end in any way.
pub(super) struct Wav {
    path: PathBuf,
    /// Where it grows if `path` may be a sound of the game. Only at the end is it known whether the game needs that.
    draft: Option<PathBuf>,
    file: File,
    /// In bytes, with the header and without the mark.
    length: u32,
    /// A pipe's header cannot be written again, and claims the greatest length.
    is_pipe: bool,
    is_full: bool,
}

impl Wav {
    pub(super) fn new(path: &Path, app: &App) -> Result<Self> {
        Output::Audio.check(path, app)?;
        let may_be_asset = path.is_file() && app.assets().manager().path_of(path).is_some();
        let draft = may_be_asset.then(|| path.with_added_extension("part"));
        let open = || {
            let mut file = File::create(draft.as_deref().unwrap_or(path))?;
            let is_pipe = !file.metadata()?.is_file();
            let (length, mark) = if is_pipe { (u32::MAX, &[][..]) } else { (HEADER, MARK) };
            file.write_all(&[header(length, mark).as_flattened(), mark].concat())?;
            io::Result::Ok((file, is_pipe))
        };
        let (file, is_pipe) = open().map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { path: path.to_owned(), draft, file, length: HEADER, is_pipe, is_full: false })
    }

    /// A whole file, of the amplitude that `wave` gives for each time in seconds.
    pub(super) fn of(seconds: f32, wave: impl Fn(f32) -> f32) -> Vec<u8> {
        let rate = AudioOutput::MEMORY_RATE as f32;
        let count = (seconds * rate) as u32;
        let frames = (0..count).flat_map(|frame| [whole(&wave(frame as f32 / rate)); 2]);
        header(HEADER + 4 * count, &[]).into_iter().flatten().chain(frames.flatten()).collect()
    }

    pub(super) fn add(&mut self, frames: &[[f32; 2]]) -> Result {
        self.is_full |= u32::try_from(u64::from(self.length) + 4 * frames.len() as u64).is_err();
        if self.is_full {
            return Err(cannot_write(&self.path, "a WAV holds 4 GiB, and the rest of the sound is left out"));
        }
        let bytes: Vec<_> = frames.as_flattened().iter().flat_map(whole).collect();
        self.append(&bytes).map_err(|cause| cannot_write(&self.path, cause))
    }

    /// The samples go first, so that the header never claims more than there is.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_pipe {
            return self.file.write_all(bytes);
        }
        self.file.seek(SeekFrom::Start(self.length.into()))?;
        self.file.write_all(&[bytes, MARK].concat())?;
        self.length += bytes.len() as u32;
        self.file.rewind()?;
        self.file.write_all(header(self.length, MARK).as_flattened())
    }

    pub(super) fn finish(self, app: &App) -> Result {
        let Some(draft) = &self.draft else { return Ok(()) };
        Output::Audio.check(&self.path, app)?;
        std::fs::copy(draft, &self.path).map(drop).map_err(|cause| cannot_write(&self.path, cause))
    }
}

impl Drop for Wav {
    fn drop(&mut self) {
        if let Some(draft) = self.draft.as_ref().filter(|_| !std::thread::panicking()) {
            // One that stays does no harm.
            let _ = std::fs::remove_file(draft);
        }
    }
}

fn header(length: u32, trailer: &[u8]) -> [[u8; 4]; 11] {
    let rate = AudioOutput::MEMORY_RATE;
    [
        *b"RIFF",
        (length - 8 + trailer.len() as u32).to_le_bytes(),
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
        (length - HEADER).to_le_bytes(),
    ]
}

fn whole(sample: &f32) -> [u8; 2] {
    ((sample * 32768.0).round() as i16).to_le_bytes()
}
