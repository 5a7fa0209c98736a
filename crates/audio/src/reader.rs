//! A file's packets, and their samples.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use caique_core::{Error, Result};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as Cause;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use symphonia::default::formats::{MpaReader, OggReader, WavReader};

use crate::container::{CUT_SHORT, FORMATS, Format};

/// Floats may go past 1, but not so far that sums overflow.
const LOUDEST: f32 = 1000.0;

pub(crate) struct Reader {
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    format: Format,
    pub rate: u32,
    pub is_mono: bool,
    /// The frames that an MP3's header promises. The other formats have been measured by their containers.
    pub promised: Option<u64>,
    interleaved: Vec<f32>,
}

fn explain(cause: Cause) -> Error {
    match cause {
        Cause::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::new(CUT_SHORT),
        Cause::Unsupported(_) => Error::new(cause).with_note(FORMATS),
        _ => Error::new(cause),
    }
}

impl Reader {
    pub(crate) fn open(file: &Arc<[u8]>) -> Result<Self> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
        let format = Format::of(file)?;
        let packets: Box<dyn FormatReader> = match format {
            Format::Wav => Box::new(WavReader::try_new(source, Default::default()).map_err(explain)?),
            Format::Ogg => Box::new(OggReader::try_new(source, Default::default()).map_err(explain)?),
            Format::Mp3 => Box::new(MpaReader::try_new(source, Default::default()).map_err(explain)?),
        };
        let nothing = || Error::new("it holds no sound that can be read").with_note(FORMATS);
        let track = packets.default_track(TrackType::Audio).ok_or_else(nothing)?;
        let Some(CodecParameters::Audio(codec)) = &track.codec_params else { return Err(nothing()) };
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default());
        Ok(Self {
            decoder: decoder.map_err(explain)?,
            track: track.id,
            format,
            rate: codec.sample_rate.ok_or_else(nothing)?,
            is_mono: codec.channels.as_ref().is_some_and(|channels| channels.count() == 1),
            // Without the encoder's own header, the length is a guess from the first frames.
            promised: track.num_frames.filter(|_| format == Format::Mp3 && track.delay.is_some()),
            interleaved: Vec::new(),
            packets,
        })
    }

    pub(crate) fn next_packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.packets.next_packet().map_err(explain)? {
                Some(packet) if packet.track_id != self.track => {}
                Some(packet) if self.format == Format::Mp3 => return Ok(Some(self.mend_length(packet))),
                found => return Ok(found),
            }
        }
    }

    /// Symphonia 0.6 counts what it trims from an MP3 into `dur`, and trims to a length that it has only guessed.
    fn mend_length(&self, mut packet: Packet) -> Packet {
        if self.promised.is_none() {
            packet.trim_end = Duration::ZERO;
        }
        let whole = Duration::from(if self.rate >= 32_000 { 1152u64 } else { 576 });
        packet.dur = whole.saturating_sub(packet.trim_start).saturating_sub(packet.trim_end);
        packet
    }

    /// Adds as many frames as the packet says that it has, so that lengths and places are known without decoding.
    /// Those of a damaged packet are silent.
    pub(crate) fn decode(&mut self, packet: &Packet, frames: &mut Vec<[f32; 2]>) -> Result {
        let end = frames.len() + packet.dur.get() as usize;
        let decoded = caique_core::catch_panic(|| {
            let buffer = self.decoder.decode(packet).map_err(explain)?;
            buffer.copy_to_vec_interleaved(&mut self.interleaved);
            if !self.interleaved.iter().all(|sample| sample.is_finite()) {
                return Err(Error::new("a sample is not a finite number"));
            }
            frames.extend(self.interleaved.chunks_exact(buffer.num_planes().max(1)).map(to_stereo));
            Ok(())
        });
        frames.resize(end, [0.0; 2]);
        decoded
    }
}

/// Channels past the front pair are heard in the middle.
fn to_stereo(frame: &[f32]) -> [f32; 2] {
    let middle = 0.5 * frame.iter().skip(2).map(|sample| sample.clamp(-LOUDEST, LOUDEST)).sum::<f32>();
    [frame[0], *frame.get(1).unwrap_or(&frame[0])].map(|side| side.clamp(-LOUDEST, LOUDEST) + middle)
}
