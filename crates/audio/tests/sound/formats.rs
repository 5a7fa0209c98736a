//! Each format gives its true samples.

use super::*;

#[test]
fn every_kind_of_wav_gives_its_samples() {
    for (bits, is_float, error) in [
        (8, false, 4e-3),
        (16, false, 4e-5),
        (24, false, 2e-7),
        (32, false, 1e-7),
        (32, true, 0.0),
        (64, true, 0.0),
    ] {
        for (channels, rate) in [(1, 8000), (2, 44_100), (2, 192_000)] {
            let hertz = &[440.0, 660.0][..channels];
            let samples = (0..1501).flat_map(|at| hertz.iter().map(move |&hertz| sine(hertz, rate, at)));
            let sound = decode(&wav(rate, channels as u16, bits, is_float, samples)).unwrap();
            assert_eq!((sound.rate(), sound.frames()), (rate, 1501));
            assert_eq!(matches!(sound.data(), SoundData::Mono(_)), channels == 1);
            for side in 0..2 {
                let found = worst(&frames_of(&sound), side, |at| sine(hertz[side % channels], rate, at));
                assert!(found <= error, "{bits} bits, {channels} channels: {found}");
            }
        }
    }
}

#[test]
fn further_channels_are_heard_in_the_middle() {
    let sound = decode(&wav(8000, 3, 32, true, [0.125, -0.125, 0.5].into_iter())).unwrap();
    assert_eq!(frames_of(&sound), [[0.375, 0.125]]);
}

#[test]
fn ogg_and_mp3_have_their_exact_length_and_no_delay() {
    for file in [OGG, MP3] {
        let frames = frames_of(&decode(file).unwrap());
        assert_eq!(frames.len(), 48_000);
        for (side, hertz) in [440.0, 660.0].into_iter().enumerate() {
            // One frame of delay would make a mean error of 0.036 or more.
            let errors =
                frames.iter().enumerate().map(|(at, frame)| (frame[side] - sine(hertz, 24_000, at)).abs());
            let mean = errors.sum::<f32>() / 48_000.0;
            assert!(mean < 0.025, "{mean}");
        }
    }
}

#[test]
fn an_mp3_that_states_no_length_is_played_to_its_end() {
    // Without the header frame, the encoder's delay stays.
    let second = 4 + MP3[4..].windows(2).position(|bytes| bytes == [0xff, 0xf3]).unwrap();
    let (bare, exact) = (frames_of(&decode(&MP3[second..]).unwrap()), frames_of(&decode(MP3).unwrap()));
    assert!(bare[1105..][..48_000] == exact);
}

#[test]
fn tags_and_unfilled_lengths_change_nothing() {
    // A picture in a tag may hold what looks like a frame.
    let tag = [b"ID3\x03\0\0\0\0\x01\0".as_slice(), &[0xff, 0xfb, 0x90, 0x64].repeat(32), &[0; 7]].concat();
    let trailer = [b"TAG".as_slice(), &[b' '; 125]].concat();
    let clean = sines_wav();
    for file in [MP3, OGG, &clean] {
        let tagged = decode(&[&tag, file, &trailer].concat()).unwrap();
        assert!(frames_of(&tagged) == frames_of(&decode(file).unwrap()));
    }
    let mut piped = [&clean[..36], b"junk\x03\0\0\0odd\0data\xff\xff\xff\xff", &clean[44..]].concat();
    piped[4..8].fill(0);
    assert!(frames_of(&decode(&piped).unwrap()) == frames_of(&decode(&clean).unwrap()));
}

#[test]
fn a_sound_of_more_than_ten_seconds_stays_encoded() {
    let is_streamed = |frames: usize, stream: Option<bool>| {
        let mut file = SoundFile::new(wav(100, 1, 16, false, std::iter::repeat_n(0.0, frames)));
        file.stream = stream;
        let sound = Kira::new().decode(file).unwrap();
        assert_eq!(sound.frames(), frames as u64);
        matches!(sound.data(), SoundData::Encoded(_))
    };
    let cases = [(1000, None), (1001, None), (1001, Some(false)), (0, None), (5, Some(true))];
    assert_eq!(cases.map(|(frames, stream)| is_streamed(frames, stream)), [false, true, false, false, true]);
}
