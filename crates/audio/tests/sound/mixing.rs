//! Voices, as they are heard.

use super::*;

fn tone(hertz: f64, rate: u32, frames: usize) -> Sound {
    Sound::mono(rate, (0..frames).map(|at| sine(hertz, rate, at)).collect::<Vec<_>>()).unwrap()
}

fn hum() -> Voice {
    let mut voice = voice(Sound::mono(48_000, vec![0.5; 100]).unwrap());
    voice.looping = true;
    voice
}

#[test]
fn a_sound_starts_on_its_first_sample_and_ends_on_its_last() {
    let sound = decode(&wav(48_000, 2, 32, true, (0..4000).map(|at| 0.1 + at as f32 / 5000.0))).unwrap();
    let (own, heard) = (frames_of(&sound), mix(&voice(sound), 2));
    assert_eq!(heard.len(), 3000);
    for side in 0..2 {
        assert!(worst(&heard, side, |at| own.get(at).map_or(0.0, |frame| frame[side])) < 1e-6);
    }
}

#[test]
fn any_rate_and_pitch_give_the_right_frequency_and_loops_have_no_seam() {
    for (rate, pitch) in [(48_000, 1.0), (44_100, 1.0), (22_050, 2.0), (96_000, 0.75), (8000, 1.5)] {
        // Four whole waves, so that it loops many times in a frame.
        let mut voice = voice(tone(200.0, rate, rate as usize / 50));
        (voice.looping, voice.pitch) = (true, pitch);
        let error = worst(&mix(&voice, 8)[20..], 0, |at| sine(200.0 * f64::from(pitch), 48_000, at + 20));
        assert!(error < 1e-4, "{rate} Hz at {pitch}: {error}");
    }
}

#[test]
fn a_stream_equals_the_whole_from_any_start_and_across_its_loop() {
    for file in [OGG, MP3, &sines_wav()] {
        for (time, looping) in [(0.0, true), (0.3, true), (1.9, true), (1.9, false)] {
            let [whole, stream] = [decode(file), streamed(file)].map(|sound| {
                let mut voice = voice(sound.unwrap());
                (voice.time, voice.looping, voice.pitch) = (time, looping, 2.7);
                mix(&voice, if time == 0.0 { 52 } else { 4 })
            });
            assert!(worst(&whole, 0, |_| 0.0) > 0.4);
            assert_eq!(whole.iter().zip(&stream).position(|(a, b)| a != b), None, "from {time}");
        }
    }
}

#[test]
fn gains_go_in_straight_lines_and_jumps_do_not_click() {
    let (mut mixer, mut voice) = (mixer(), hum());
    voice.gains = [[0.0, 1.0], [1.0, 0.5]];
    mixer.play(std::slice::from_ref(&voice), STEP);
    let heard = mixer.take_samples();
    assert!(worst(&heard, 0, |at| at as f32 / 3000.0) < 1e-5);
    assert!(worst(&heard, 1, |at| 0.5 - at as f32 / 6000.0) < 1e-5);

    voice.gains = [[0.5; 2]; 2];
    mixer.play(&[voice], STEP);
    assert!(worst(&mixer.take_samples(), 0, |at| (0.5 - at as f32 / 960.0).max(0.25)) < 1e-5);
    mixer.play(&[], STEP);
    assert!(worst(&mixer.take_samples(), 0, |at| (0.25 - at as f32 / 960.0).max(0.0)) < 1e-5);
}

#[test]
fn too_much_at_once_is_turned_down_and_not_clipped() {
    let (mut mixer, one) = (mixer(), voice(tone(400.0, 48_000, 3000)));
    let crowd: Vec<_> =
        (0..1000).map(|id| Voice::new(caique_core::SoundId::from_bits(id), one.sound.clone())).collect();
    mixer.play(&crowd, STEP);
    assert!(worst(&mixer.take_samples()[120..], 0, |at| 2.0 * sine(400.0, 48_000, at)) < 0.01);
}

#[test]
fn frames_of_any_length_add_up_to_the_game_time() {
    let mut mixer = mixer();
    (0..700).for_each(|frame| mixer.play(&[], if frame % 2 == 0 { 1.0 / 7001.0 } else { 0.0 }));
    assert_eq!(mixer.take_samples().len(), 2400);
}
