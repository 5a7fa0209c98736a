//! The example does what it says.

use caique_core::Sound;

use crate::{decode, frames_of, sine, worst};

#[allow(dead_code, reason = "its `main` is only compiled")]
#[path = "../../examples/mixdown.rs"]
mod mixdown;

#[test]
fn the_mixdown_is_a_wav_with_the_first_sound_to_the_left_and_lasts_as_the_longest() {
    let tone =
        |hertz, frames| Sound::mono(48_000, Vec::from_iter((0..frames).map(|at| sine(hertz, 48_000, at))));
    let mixed = mixdown::mix(vec![tone(440.0, 6000).unwrap(), tone(660.0, 12_000).unwrap()]).unwrap();
    let file = decode(&mixdown::wav(&mixed)).unwrap();
    assert_eq!((file.rate(), file.frames()), (48_000, 12_000));

    let low = |at| if at < 6000 { sine(440.0, 48_000, at) } else { 0.0 };
    for (channel, gain) in [(0, 0.75), (1, 0.25)] {
        let wanted = |at| low(at) * gain + sine(660.0, 48_000, at) * (1.0 - gain);
        let error = worst(&frames_of(&file), channel, wanted);
        assert!(error < 1e-3, "{error}");
    }
}
