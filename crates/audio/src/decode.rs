//! From a file to a sound.

use std::sync::Arc;

use caique_core::limits::FILE_BYTES;
use caique_core::{Error, Result, Sound, SoundFile};

use crate::container::{self, CUT_SHORT};
use crate::reader::Reader;

/// A sound of more seconds than these is streamed.
const SHORT: u64 = 10;

pub(crate) fn decode(SoundFile { mut bytes, stream, is_checking, .. }: SoundFile) -> Result<Sound> {
    container::tidy(&mut bytes)?;
    let file: Arc<[u8]> = bytes.into();
    let reader = Reader::open(&file)?;
    let (rate, is_mono) = (reader.rate, reader.is_mono);
    let encoded = Sound::encoded(rate, measure(reader)?, file.clone())?;
    let length = encoded.frames();

    let mut frames = Vec::new();
    if stream.unwrap_or(length > SHORT * u64::from(rate)) {
        if is_checking {
            decode_all(&file, length, &mut frames, Vec::clear)?;
        }
        return Ok(encoded);
    }
    if length > FILE_BYTES / size_of::<[f32; 2]>() as u64 {
        return Err(caique_core::limits::file_too_large("decoded whole, it", FILE_BYTES)
            .with_help("leave `stream` out, or set it to true"));
    }
    frames.reserve(length as usize);
    decode_all(&file, length, &mut frames, |_| {})?;
    frames.truncate(length as usize);
    if is_mono {
        Sound::mono(rate, frames.iter().map(|frame| frame[0]).collect::<Arc<[f32]>>())
    } else {
        Sound::stereo(rate, frames)
    }
}

/// The length in frames. Nothing is decoded.
fn measure(mut reader: Reader) -> Result<u64> {
    let mut length = 0;
    while let Some(packet) = reader.next_packet()? {
        length += packet.dur.get();
    }
    match reader.promised {
        Some(promised) if length < promised => Err(Error::new(format!("{CUT_SHORT}, or has lost a part"))
            .with_note(format!("it has {length} of its {promised} frames"))),
        // What follows is a tag that looks like sound.
        promised => Ok(promised.unwrap_or(length)),
    }
}

fn decode_all(
    file: &Arc<[u8]>,
    length: u64,
    frames: &mut Vec<[f32; 2]>,
    after_each: impl Fn(&mut Vec<[f32; 2]>),
) -> Result {
    let (mut reader, mut at) = (Reader::open(file)?, 0);
    while at < length
        && let Some(packet) = reader.next_packet()?
    {
        reader.decode(&packet, frames).map_err(|error| damaged(error, at, reader.rate))?;
        at += packet.dur.get();
        after_each(frames);
    }
    Ok(())
}

pub(crate) fn damaged(error: Error, frame: u64, rate: u32) -> Error {
    error.with_context(format_args!("it is damaged at {:.2} s", frame as f64 / f64::from(rate)))
}
