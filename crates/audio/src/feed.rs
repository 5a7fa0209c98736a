//! Where a voice gets its frames.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use caique_core::{Reporter, Result, Sound, SoundData};
use rtrb::{Consumer, RingBuffer};

use crate::decode::damaged;
use crate::reader::Reader;

/// A packet leans on those before it. After a seek, decoding starts so many frames early.
const RUN_UP: u64 = 32_768;

pub(crate) enum Feed {
    Mono(Arc<[f32]>),
    Stereo(Arc<[[f32; 2]]>),
    /// Decoded by whoever mixes, which therefore cannot outrun it.
    Inline(Box<Stream>),
    /// Decoded ahead by a thread, since a device cannot wait. The flag ends the thread.
    Ahead(Consumer<[f32; 2]>, Arc<AtomicBool>),
}

impl Feed {
    /// The frames of `sound` from `start` on, and round again for ever.
    pub(crate) fn new(sound: &Arc<Sound>, start: u64, is_live: bool, reporter: &Reporter) -> Result<Self> {
        let file = match sound.data() {
            SoundData::Mono(samples) => return Ok(Self::Mono(samples.clone())),
            SoundData::Stereo(frames) => return Ok(Self::Stereo(frames.clone())),
            SoundData::Encoded(file) => file.clone(),
            _ => return Err("this kind of sound cannot be played".into()),
        };
        let mut stream = Stream {
            sound: sound.clone(),
            file,
            reporter: Some(reporter.clone()),
            reader: None,
            frames: Vec::new(),
            first: 0,
            next: start,
        };
        if !is_live {
            return Ok(Self::Inline(Box::new(stream)));
        }
        let (mut producer, consumer) = RingBuffer::new((sound.rate() as usize / 2).max(4096));
        let is_over = Arc::new(AtomicBool::new(false));
        let feed = Self::Ahead(consumer, is_over.clone());
        std::thread::Builder::new().name("caique-stream".into()).spawn(move || {
            while !is_over.load(Ordering::Relaxed) && !producer.is_abandoned() {
                (0..producer.slots()).for_each(|_| _ = producer.push(stream.next()));
                std::thread::sleep(Duration::from_millis(20));
            }
        })?;
        Ok(feed)
    }

    /// The next frame, which is the sound's `index`th. `None` if it is not ready yet.
    #[inline]
    pub(crate) fn next(&mut self, index: u64) -> Option<[f32; 2]> {
        match self {
            Self::Mono(samples) => samples.get(index as usize).map(|&sample| [sample; 2]),
            Self::Stereo(frames) => frames.get(index as usize).copied(),
            Self::Inline(stream) => Some(stream.next()),
            Self::Ahead(ring, _) => ring.pop().ok(),
        }
    }

    /// kira drops a finished sound only when it next starts one, which may be never.
    pub(crate) fn close(&self) {
        if let Self::Ahead(_, is_over) = self {
            is_over.store(true, Ordering::Relaxed);
        }
    }
}

/// A file that is decoded a packet at a time. It reads in order, so a place in it is exact in any format.
pub(crate) struct Stream {
    sound: Arc<Sound>,
    file: Arc<[u8]>,
    /// Until the first damage.
    reporter: Option<Reporter>,
    reader: Option<Reader>,
    /// The last packet, and where it begins.
    frames: Vec<[f32; 2]>,
    first: u64,
    next: u64,
}

impl Stream {
    fn next(&mut self) -> [f32; 2] {
        if self.next >= self.sound.frames() {
            (self.reader, self.first, self.next) = (None, 0, 0);
            self.frames.clear();
        }
        while self.next >= self.first + self.frames.len() as u64 {
            self.first += self.frames.len() as u64;
            self.frames.clear();
            if let Err(error) = caique_core::catch_panic(|| self.read_packet()) {
                // Time must pass even where nothing can be read.
                if self.frames.is_empty() {
                    self.frames.resize(1024, [0.0; 2]);
                }
                if let Some(reporter) = self.reporter.take() {
                    let error = damaged(error, self.first, self.sound.rate());
                    reporter.report(error.with_context(format_args!("cannot decode {}", self.sound.name())));
                }
            }
        }
        self.next += 1;
        self.frames[(self.next - 1 - self.first) as usize]
    }

    fn read_packet(&mut self) -> Result {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => self.reader.insert(Reader::open(&self.file)?),
        };
        let packet = reader.next_packet()?.ok_or(crate::container::CUT_SHORT)?;
        let end = self.first + packet.dur.get();
        if end + RUN_UP < self.next {
            self.first = end;
            return Ok(());
        }
        // The run-up lacks what went before it, and is not heard.
        reader
            .decode(&packet, &mut self.frames)
            .or_else(|error| if end <= self.next { Ok(()) } else { Err(error) })
    }
}

#[cfg(test)]
mod tests {
    use caique_core::SoundFile;

    use super::*;

    #[test]
    fn a_thread_feeds_the_same_frames_and_ends_when_it_is_closed() {
        let file =
            SoundFile::new(include_bytes!("../tests/sound/files/sines.ogg").to_vec()).with_stream(true);
        let sound = Arc::new(crate::decode::decode(file).unwrap());
        let [mut inline, mut ahead] =
            [false, true].map(|is_live| Feed::new(&sound, 40_000, is_live, &Reporter::default()).unwrap());
        let began = std::time::Instant::now();
        let wait = || {
            assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(1));
        };
        for _ in 0..30_000 {
            let frame = loop {
                match ahead.next(0) {
                    None => wait(),
                    frame => break frame,
                }
            };
            assert_eq!(frame, inline.next(0));
        }
        ahead.close();
        while !matches!(&ahead, Feed::Ahead(ring, _) if ring.is_abandoned()) {
            wait();
        }
    }
}
