//! Mixes sounds to a WAV, with no device, no asset manager and no app. They are spread from left to right.
//!
//! `cargo run -p caique-audio --no-default-features --example mixdown -- mix.wav drums.ogg tune.mp3`

use std::sync::Arc;

use caique_audio::Kira;
use caique_core::{Audio, AudioOutput, AudioRequest, Result, Sound, SoundFile, SoundId, Voice};

/// Seconds that are mixed at a time. A voice's gains and pitch may change from one step to the next.
const STEP: f32 = 1.0 / 32.0;

pub(crate) fn mix(sounds: Vec<Sound>) -> Result<Vec<[f32; 2]>> {
    let mut mixer = Kira::new().open(&AudioRequest::default().with_output(AudioOutput::Memory))?;
    let count = sounds.len() as f32;
    let voice = |(sound, index): (Sound, u64)| {
        let right = (index as f32 + 0.5) / count;
        Voice::new(SoundId::from_bits(index + 1), Arc::new(sound)).with_gains([[1.0 - right, right]; 2])
    };
    let mut voices: Vec<_> = sounds.into_iter().zip(0..).map(voice).collect();
    // A mixer answers no questions, so it is for its user to keep the time.
    while !voices.is_empty() {
        mixer.play(&voices, STEP);
        voices.iter_mut().for_each(|voice| voice.time += f64::from(STEP));
        voices.retain(|voice| voice.time < voice.sound.duration());
    }
    Ok(mixer.take_samples())
}

/// Two channels of 16 bits.
pub(crate) fn wav(frames: &[[f32; 2]]) -> Vec<u8> {
    let (rate, size) = (AudioOutput::MEMORY_RATE, 4 * frames.len() as u32);
    let [rate, byte_rate, rest, size] = [rate, 4 * rate, 36 + size, size].map(u32::to_le_bytes);
    let head: [&[u8]; 7] =
        [b"RIFF", &rest, b"WAVEfmt \x10\0\0\0\x01\0\x02\0", &rate, &byte_rate, b"\x04\0\x10\0data", &size];
    let samples = frames.as_flattened().iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes());
    head.concat().into_iter().chain(samples).collect()
}

fn main() -> Result {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let Some((out, paths @ [_, ..])) = words.split_first() else {
        return Err("usage: mixdown NEW.wav SOUND...".into());
    };
    let decode = |path| Kira::new().decode(SoundFile::new(std::fs::read(path)?));
    let sounds = paths.iter().map(|path| decode(path).map_err(|error| error.with_context(path)));
    let frames = mix(sounds.collect::<Result<_>>()?)?;

    let write = |bytes: &[u8]| std::io::Write::write_all(&mut std::fs::File::create_new(out)?, bytes);
    write(&wav(&frames)).map_err(|cause| format!("cannot write {out}: {cause}"))?;
    println!("{out}: {:.2} seconds", frames.len() as f64 / f64::from(AudioOutput::MEMORY_RATE));
    Ok(())
}
