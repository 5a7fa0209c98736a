//! The sounds of a new game, which are few enough samples to work out.

use std::f32::consts::TAU;

use crate::command::wav::Wav;

/// Two bell-like notes, a fourth apart.
pub(super) fn chime() -> Vec<u8> {
    let note = |pitch: f32, time: f32| match time {
        ..0.0 => 0.0,
        _ => ((TAU * pitch * time).sin() + 0.2 * (TAU * 2.0 * pitch * time).sin()) * (-12.0 * time).exp(),
    };
    Wav::of(0.45, |time| 0.25 * (note(988.0, time) + note(1319.0, time - 0.07)))
}

/// A tone that falls from 330 Hz to 90.
pub(super) fn thud() -> Vec<u8> {
    let turns = |time: f32| 90.0 * time + 12.0 * (1.0 - (-20.0 * time).exp());
    Wav::of(0.3, |time| 0.6 * (TAU * turns(time)).sin() * (-18.0 * time).exp())
}
