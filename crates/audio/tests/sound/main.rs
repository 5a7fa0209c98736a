//! Tests of the audio module alone: files in, samples out.

mod damage;
mod example;
mod formats;
mod mixing;

use std::sync::Arc;

use caique_audio::Kira;
use caique_core::{Audio, AudioOutput, AudioRequest, Mixer, Result, Sound, SoundData, SoundFile, Voice};

// Two seconds at 24 kHz, with 440 Hz on the left and 660 Hz on the right:
//   sox -R -n -r 24000 -c 2 -b 16 sines.wav synth 2 sine 440 sine 660 vol 0.5
//   oggenc -q 0 -s 1 -o sines.ogg sines.wav
//   lame -V 9 --resample 24 sines.wav sines.mp3
const OGG: &[u8] = include_bytes!("files/sines.ogg");
const MP3: &[u8] = include_bytes!("files/sines.mp3");

/// 1500 samples.
const STEP: f32 = 1.0 / 32.0;

fn sine(hertz: f64, rate: u32, frame: usize) -> f32 {
    0.5 * (std::f64::consts::TAU * hertz * frame as f64 / f64::from(rate)).sin() as f32
}

/// `samples` are interleaved.
fn wav(rate: u32, channels: u16, bits: u16, is_float: bool, samples: impl Iterator<Item = f32>) -> Vec<u8> {
    let encode = |sample: f32| match (bits, is_float) {
        (32, true) => sample.to_le_bytes().to_vec(),
        (_, true) => f64::from(sample).to_le_bytes().to_vec(),
        (8, _) => vec![(sample * 128.0 + 128.0).round() as u8],
        _ => ((f64::from(sample) * 2f64.powi(31)) as i32).to_le_bytes()[4 - usize::from(bits / 8)..].to_vec(),
    };
    let (data, block): (Vec<_>, _) = (samples.flat_map(encode).collect(), channels * bits / 8);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(36 + data.len() as u32).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &[if is_float { 3 } else { 1 }, 0],
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &(data.len() as u32).to_le_bytes(),
        &data,
    ];
    parts.concat()
}

/// What the two files hold.
fn sines_wav() -> Vec<u8> {
    wav(24_000, 2, 16, false, (0..48_000).flat_map(|at| [440.0, 660.0].map(|hertz| sine(hertz, 24_000, at))))
}

fn decode(bytes: &[u8]) -> Result<Sound> {
    Kira::new().decode(SoundFile::new(bytes.to_vec()))
}

fn streamed(bytes: &[u8]) -> Result<Sound> {
    Kira::new().decode(SoundFile::new(bytes.to_vec()).with_stream(true))
}

fn frames_of(sound: &Sound) -> Vec<[f32; 2]> {
    match sound.data() {
        SoundData::Mono(samples) => samples.iter().map(|&sample| [sample; 2]).collect(),
        SoundData::Stereo(frames) => frames.to_vec(),
        _ => panic!("it was not decoded"),
    }
}

fn mixer() -> Box<dyn Mixer> {
    Kira::new().open(&AudioRequest::default().with_output(AudioOutput::Memory)).unwrap()
}

fn voice(sound: Sound) -> Voice {
    Voice::new(caique_core::SoundId::from_bits(1), Arc::new(sound))
}

fn mix(voice: &Voice, frames: usize) -> Vec<[f32; 2]> {
    let mut mixer = mixer();
    (0..frames).for_each(|_| mixer.play(std::slice::from_ref(voice), STEP));
    mixer.take_samples()
}

/// The largest difference between one channel and what is wanted.
fn worst(frames: &[[f32; 2]], channel: usize, wanted: impl Fn(usize) -> f32) -> f32 {
    assert!(!frames.is_empty() && frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.iter().enumerate().map(|(at, frame)| (frame[channel] - wanted(at)).abs()).fold(0.0, f32::max)
}
