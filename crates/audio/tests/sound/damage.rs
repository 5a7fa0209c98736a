//! Damaged files give errors that say what is wrong.

use caique_core::{Random, Reporter};

use super::*;

#[test]
fn what_is_wrong_is_said() {
    let mut flipped = OGG.to_vec();
    flipped[OGG.len() - 100] ^= 1;
    let cases: [(&[u8], &str); 8] = [
        (b"", "the file is empty"),
        (b"<html>", "it is not a sound"),
        (b"fLaC\0\0", "FLAC files cannot be read"),
        (&flipped, "the Ogg page at byte"),
        (&OGG.repeat(2), "several Ogg files"),
        (&wav(0, 1, 16, false, [0.0].into_iter()), "the sample rate is 0"),
        (&wav(1_000_000, 1, 16, false, [0.0].into_iter()), "from 1 to 768000"),
        (&wav(8000, 1, 32, true, [f32::NAN].into_iter()), "not a finite number"),
    ];
    for (file, says) in cases {
        let error = decode(file).unwrap_err();
        assert!(error.message().contains(says), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_streamed_or_not() {
    for file in [OGG, MP3, &sines_wav()] {
        for length in (12..file.len()).step_by(file.len() / 61).chain([file.len() - 1]) {
            for result in [decode(&file[..length]), streamed(&file[..length])] {
                let error = result.map(|sound| sound.frames()).unwrap_err();
                assert!(error.message().contains("ends too early"), "{length}: {error}");
            }
        }
    }
}

#[test]
fn damage_inside_a_stream_is_found_by_a_check_and_is_silent_in_play() {
    let file = wav(48_000, 1, 32, true, (0..9000).map(|at| if at == 4800 { f32::NAN } else { 0.5 }));
    let checked = Kira::new().decode(SoundFile::new(file.clone()).with_stream(true).with_checking(true));
    assert!(checked.unwrap_err().message().contains("damaged at 0.10 s"));

    let reporter = Reporter::collecting();
    let request = AudioRequest::default().with_output(AudioOutput::Memory).with_reporter(reporter.clone());
    let mut mixer = Kira::new().open(&request).unwrap();
    mixer.play(&[voice(streamed(&file).unwrap())], 0.25);
    let heard = mixer.take_samples();
    assert_eq!([4000, 4800, 8000].map(|at| heard[at][0]), [0.5, 0.0, 0.5]);
    assert_eq!(reporter.error_count(), 1);
}

#[test]
fn no_mutation_panics_hangs_or_gives_a_wild_sample() {
    let short = |bits, is_float| wav(8000, 2, bits, is_float, (0..400).map(|at| sine(440.0, 8000, at)));
    let (mut random, mut played, mut refused) = (Random::new(6), 0, 0);
    for clean in [OGG, MP3, &short(16, false), &short(24, false), &short(32, true)] {
        for _ in 0..150 {
            let mut file = clean.to_vec();
            for _ in 0..=random.below(3) {
                // Headers matter most.
                let reach = if random.chance(0.5) { 64 } else { file.len() };
                let at = random.below(reach);
                match random.below(4) {
                    0 => file[at] = [0, 0x7f, 0xff][random.below(3)],
                    1 => file[at] ^= 1 << random.below(8),
                    2 => _ = file.remove(at),
                    _ => file.insert(at, random.bits() as u8),
                }
            }
            let reporter = Reporter::collecting();
            let request =
                AudioRequest::default().with_output(AudioOutput::Memory).with_reporter(reporter.clone());
            let result = if random.chance(0.5) { decode(&file) } else { streamed(&file) };
            if let Some(sound) = reporter.ok(result) {
                let (mut mixer, mut voice) = (Kira::new().open(&request).unwrap(), voice(sound));
                (voice.looping, voice.time) = (true, voice.sound.duration() * f64::from(random.unit()));
                mixer.play(&[voice], STEP);
                assert!(mixer.take_samples().as_flattened().iter().all(|sample| sample.abs() <= 1.0));
                played += 1;
            } else {
                refused += 1;
            }
            reporter
                .take()
                .iter()
                .for_each(|error| assert!(!error.message().contains("panicked"), "{error}"));
        }
    }
    assert!(played > 100 && refused > 100, "{played} {refused}");
}
