//! Sound in whole games, judged by the mixed samples.

mod files;
mod places;
mod playing;
mod scenes;
mod sources;

use caique::prelude::*;
use serde_json::{Value as Json, json};

use crate::game::{Game, Setup};

/// The samples in one frame.
const FRAME: usize = 1500;

/// A mono WAV of floats, whose sample `at` is `sample(at)`.
pub(crate) fn wav(rate: u32, length: usize, sample: impl Fn(usize) -> f32) -> Vec<u8> {
    let numbers =
        |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let (bytes, data) = (4 * length as u32, (0..length).flat_map(|at| sample(at).to_le_bytes()).collect());
    let format = numbers(&[16, 1 << 16 | 3, rate, 4 * rate, 32 << 16 | 4]);
    [
        b"RIFF".into(),
        numbers(&[36 + bytes]),
        b"WAVEfmt ".into(),
        format,
        b"data".into(),
        numbers(&[bytes]),
        data,
    ]
    .concat()
}

/// A game with sounds that hold one level, so that a sample tells a gain, and one that rises, so that it tells a time.
fn setup(scene: Json) -> Setup {
    let mut setup = Setup::new(scene)
        .file("blip.wav", wav(48_000, 4 * FRAME, |_| 0.5))
        .file("drone.wav", wav(320, 3520, |_| 0.25))
        .file("rise.wav", wav(3200, 3200, |at| at as f32 / 3200.0))
        .file("other.scn.json", "{}");
    setup.options.capture_audio = true;
    setup
}

fn quiet() -> Game {
    setup(json!({})).start()
}

fn looped(path: &str) -> SoundRequest {
    SoundRequest::new(path).with_looping(true)
}

impl Game {
    fn script(&mut self) -> Context<'_> {
        self.context(UnitId::MAIN).unwrap()
    }

    /// Runs frames, and gives the sample in the middle of each.
    fn hear(&mut self, frames: usize) -> Vec<[f32; 2]> {
        self.take_audio();
        let samples = self.steps(frames).take_audio();
        assert_eq!(samples.len(), frames * FRAME);
        samples.into_iter().skip(FRAME / 2).step_by(FRAME).collect()
    }

    /// Runs a frame for each level, which both ears must have in the middle of it.
    #[track_caller]
    fn expect_levels(&mut self, levels: &[f32]) {
        self.expect_ears(&levels.iter().map(|&level| [level; 2]).collect::<Vec<_>>());
    }

    #[track_caller]
    fn expect_ears(&mut self, wanted: &[[f32; 2]]) {
        let heard = self.hear(wanted.len());
        let mut pairs = heard.as_flattened().iter().zip(wanted.as_flattened());
        assert!(pairs.all(|(heard, wanted)| (heard - wanted).abs() < 1e-3), "{heard:?} is not {wanted:?}");
    }
}

/// The level of `rise.wav`, so many frames into it.
fn risen<const N: usize>(frames: [f32; N]) -> [f32; N] {
    frames.map(|frame| frame / 32.0)
}
