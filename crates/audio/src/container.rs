//! Telling formats apart, and finding the damage that their readers would pass over in silence.

use caique_core::{Error, Result};
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

pub(crate) const CUT_SHORT: &str = "the file ends too early";
pub(crate) const FORMATS: &str = "the formats are WAV (whole numbers or floats), Ogg Vorbis and MP3";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Wav,
    Ogg,
    Mp3,
}

impl Format {
    pub(crate) fn of(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [] => Err(Error::new("the file is empty")),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Ok(Self::Wav),
            [b'O', b'g', b'g', b'S', ..] => Ok(Self::Ogg),
            // Eleven bits of sync, and layer III.
            [0xff, second, ..] if second & 0xe6 == 0xe2 => Ok(Self::Mp3),
            [b'f', b'L', b'a', b'C', ..] => Err(Error::new("FLAC files cannot be read").with_note(FORMATS)),
            _ => Err(Error::new("it is not a sound").with_note(FORMATS)),
        }
    }
}

/// Leaves a file that begins with its format's signature, and whose lengths are true.
pub(crate) fn tidy(bytes: &mut Vec<u8>) -> Result {
    let start = tags_length(bytes)?;
    bytes.drain(..start);
    match Format::of(bytes)? {
        Format::Wav => tidy_wav(bytes),
        Format::Ogg => ogg_length(bytes).map(|length| bytes.truncate(length)),
        Format::Mp3 => Ok(()),
    }
}

/// ID3 tags may hold pictures, in which anything can look like the start of a frame.
fn tags_length(bytes: &[u8]) -> Result<usize> {
    let mut at = 0;
    while let [b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = bytes[at..] {
        let size = [a, b, c, d].iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        at += size + if flags & 0x10 == 0 { 10 } else { 20 };
        at += bytes.get(at..).and_then(|rest| rest.iter().position(|&byte| byte != 0)).ok_or(CUT_SHORT)?;
    }
    Ok(at)
}

fn number_at(bytes: &[u8], at: usize) -> Result<u32> {
    Ok(u32::from_le_bytes(*bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or(CUT_SHORT)?))
}

fn tidy_wav(bytes: &mut Vec<u8>) -> Result {
    /// A program that writes to a pipe cannot go back to fill lengths in, and puts about 2 or 4 GiB.
    const UNKNOWN: usize = 0x7fff_0000;

    let mut at = 12;
    let end = loop {
        let length = number_at(bytes, at + 4)? as usize;
        let (start, left) = (at + 8, bytes.len() - at - 8);
        match &bytes[at..at + 4] {
            b"data" if length <= left => break start + length,
            b"data" if length >= UNKNOWN => break bytes.len(),
            _ if length > left => {
                return Err(Error::new(CUT_SHORT)
                    .with_note(format!("the chunk at byte {at} has {left} of its {length} bytes")));
            }
            b"fmt " if number_at(bytes, start + 4)? == 0 => return Err(Error::new("the sample rate is 0")),
            _ => at = start + length + length % 2,
        }
    };
    bytes.truncate(end);
    bytes[at + 4..at + 8].copy_from_slice(&((end - at - 8) as u32).to_le_bytes());
    bytes[4..8].copy_from_slice(&((end - 8) as u32).to_le_bytes());
    Ok(())
}

/// Checks every page, up to the one that ends the last stream.
fn ogg_length(bytes: &[u8]) -> Result<usize> {
    const HEADER: usize = 27;
    const BEGINS: u8 = 2;
    const ENDS: u8 = 4;

    let (mut at, mut open) = (0, 0);
    loop {
        let page = &bytes[at..];
        let header = page.get(..HEADER).ok_or(CUT_SHORT)?;
        let damaged = || Error::new(format!("the Ogg page at byte {at} is damaged"));
        if !header.starts_with(b"OggS") {
            return Err(damaged());
        }
        let segments = page.get(HEADER..HEADER + usize::from(header[26])).ok_or(CUT_SHORT)?;
        let length = HEADER + segments.iter().map(|&size| usize::from(size) + 1).sum::<usize>();
        let mut sum = Crc32::new(0);
        for part in [&header[..22], &[0; 4], page.get(26..length).ok_or(CUT_SHORT)?] {
            sum.process_buf_bytes(part);
        }
        if sum.crc() != number_at(header, 22)? {
            return Err(damaged());
        }
        if at == 0 && page[HEADER + segments.len()..].starts_with(b"OpusHead") {
            return Err(Error::new("Opus files cannot be read").with_note(FORMATS));
        }
        at += length;
        open += i32::from(header[5] & BEGINS != 0) - i32::from(header[5] & ENDS != 0);
        if open <= 0 && bytes[at..].starts_with(b"OggS") {
            return Err(Error::new("it is several Ogg files joined together").with_help("encode it as one"));
        } else if open <= 0 {
            return Ok(at);
        }
    }
}
