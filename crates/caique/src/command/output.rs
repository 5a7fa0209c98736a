//! Keeping a run's outputs off the files that it must not replace, and marking screenshots as its own.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use caique_core::{App, Error, Image, Result};

use super::arguments::Run;
use super::wav::MARK as WAV_MARK;

/// An empty chunk of a PNG, with its checksum, that marks a screenshot. Its name tells an editor which changes the
/// picture to drop it.
const PNG_MARK: &[u8] = b"\0\0\0\0caIQ\x7c\x15\xb3\xc8";
/// Where a PNG's header ends.
const PNG_HEADER: usize = 33;

/// An output whose files can be told from the game's own.
#[derive(Clone, Copy)]
pub(super) enum Output {
    Screenshot,
    Audio,
    Stats,
}

impl Output {
    /// Refuses a file that the run has loaded, and any under the asset root that this option has not written.
    pub(super) fn check(self, path: &Path, app: &App) -> Result {
        let (place, mark) = match self {
            Self::Screenshot => (SeekFrom::Start(PNG_HEADER as u64), PNG_MARK),
            Self::Audio => (SeekFrom::End(-(WAV_MARK.len() as i64)), WAV_MARK),
            Self::Stats => (SeekFrom::Start(0), super::stats::MARK),
        };
        app.check_output(path, |path| {
            let mut found = vec![0; mark.len()];
            let read = |mut file: File| file.seek(place).and_then(|_| file.read_exact(&mut found));
            File::open(path).and_then(read).is_ok() && found == mark
        })
    }
}

/// Refuses a run that would write over the pack or the replay that it plays, or write two things to one file.
pub(super) fn check_apart(run: &Run) -> Result {
    let pack = run.options.app.ancestors().find(|path| path.is_file());
    let read = [("the game", pack), ("`--replay`", run.options.replay.as_deref())];
    let written = [
        ("`--record`", &run.options.record),
        ("`--stats`", &run.stats),
        ("`--audio-out`", &run.audio_out),
        ("`--save`", &run.save),
        ("`--screenshot`", &run.screenshot),
    ];
    let mut taken: Vec<_> =
        read.into_iter().filter_map(|(user, path)| Some((user, file_at(path?)?))).collect();
    for (option, path) in written {
        let Some((path, file)) = path.as_deref().and_then(|path| Some((path, file_at(path)?))) else {
            continue;
        };
        if let Some((user, _)) = taken.iter().find(|(_, other)| *other == file) {
            let error =
                Error::new(format!("{} is the file of {user}, and is not overwritten", path.display()));
            return Err(error.with_help(format!("give {option} another name")));
        }
        taken.push((option, file));
    }
    Ok(())
}

/// The one name of a file, which need not be there yet. `None` for a device or a pipe, which may be shared.
fn file_at(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return path.canonicalize().ok().filter(|file| file.is_file());
    }
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

pub(super) fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

pub(crate) fn write_png(picture: &Image, path: &Path) -> Result {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Adaptive);
    let encoded = encoder.write_header().and_then(|mut writer| writer.write_image_data(picture.rgba()));
    encoded.map_err(|cause| cannot_write(path, cause))?;
    png.splice(PNG_HEADER..PNG_HEADER, PNG_MARK.iter().copied());
    std::fs::write(path, png).map_err(|cause| cannot_write(path, cause))
}
