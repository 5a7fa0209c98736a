//! `Audio` and `Mixer`.

use std::sync::Arc;

use caique::asset_manager::AssetStore;
use caique::audio::Kira;
use caique::core::{
    Audio, AudioOutput, AudioRequest, Engine, Mixer, Reporter, RunOptions, SoundData, SoundFile, Voice,
};
use caique::prelude::*;
use caique::testing::Playtest;

use super::run::{APP, assert_one, unseen};

suite!([
    a_file_is_decoded_and_a_damaged_one_is_refused,
    voices_start_at_their_time_add_up_and_stop,
    pitch_and_looping_decide_how_long_a_voice_lasts,
    a_game_is_heard_and_keeps_its_own_time,
    a_check_knows_its_files,
] for kira: Subject { audio: Kira::new(), file: "hum.wav", header: wav_header },
    plain: Subject { audio: Plain, file: "hum.pcm", header: |_| b"PCM!".into() });

const RATE: u32 = AudioOutput::MEMORY_RATE;
/// 1500 samples.
const STEP: f32 = 1.0 / 32.0;

/// A second module. Its files are four letters and then 16-bit samples, and it mixes only to memory.
#[derive(Clone)]
struct Plain;

impl Audio for Plain {
    fn extensions(&self) -> &'static [&'static str] {
        &["pcm"]
    }

    fn decode(&self, file: SoundFile) -> Result<Sound> {
        let samples = file.bytes.strip_prefix(b"PCM!").ok_or("this is no PCM file")?.as_chunks().0;
        Sound::mono(
            RATE,
            samples.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32_768.0).collect::<Vec<_>>(),
        )
    }

    fn open(&self, request: &AudioRequest) -> Result<Box<dyn Mixer>> {
        if request.output != AudioOutput::Memory {
            return Err("this module can mix only to memory".into());
        }
        Ok(Box::new(Tape(Vec::new())))
    }
}

struct Tape(Vec<[f32; 2]>);

impl Mixer for Tape {
    fn play(&mut self, voices: &[Voice], dt: f32) {
        let count = (dt * RATE as f32).round();
        let sample = |voice: &Voice, at: f32| {
            let SoundData::Mono(samples) = voice.sound.data() else { return Vec2::ZERO };
            let time = voice.time + f64::from(voice.pitch * at) / f64::from(RATE);
            let index = (time * f64::from(voice.sound.rate())) as usize;
            let heard = samples.get(if voice.looping { index % samples.len() } else { index });
            let [from, to] = voice.gains.map(Vec2::from);
            from.lerp(to, at / count) * heard.filter(|_| voice.pitch > 0.0).unwrap_or(&0.0)
        };
        let mixed = |at| voices.iter().map(|voice| sample(voice, at as f32)).sum::<Vec2>().to_array();
        self.0.extend((0..count as usize).map(mixed));
    }

    fn take_samples(&mut self) -> Vec<[f32; 2]> {
        std::mem::take(&mut self.0)
    }
}

fn wav_header(length: u32) -> Vec<u8> {
    let [whole, rate, speed, length] = [36 + length, RATE, 2 * RATE, length].map(u32::to_le_bytes);
    [b"RIFF", &whole[..], b"WAVEfmt \x10\0\0\0\x01\0\x01\0", &rate, &speed, b"\x02\0\x10\0data", &length]
        .concat()
}

struct Subject<A> {
    audio: A,
    file: &'static str,
    /// What comes before so many bytes of samples.
    header: fn(u32) -> Vec<u8>,
}

impl<A: Audio + Clone + 'static> Subject<A> {
    /// Four steps at a level of 0.25.
    fn hum(&self) -> Vec<u8> {
        [(self.header)(12_000), 8192_i16.to_le_bytes().repeat(6000)].concat()
    }

    fn voice(&self, id: u64) -> Voice {
        Voice::new(SoundId::from_bits(id), Arc::new(self.audio.decode(SoundFile::new(self.hum())).unwrap()))
    }

    /// The levels near the end of each step. It moves the voices on as the engine does, and keeps those that have ended.
    fn mix(
        &self,
        mut voices: Vec<Voice>,
        steps: usize,
        mut change: impl FnMut(usize, &mut Vec<Voice>),
    ) -> Vec<[f32; 2]> {
        let mut mixer = self.audio.open(&AudioRequest::default().with_output(AudioOutput::Memory)).unwrap();
        let step = |number| {
            change(number, &mut voices);
            mixer.play(&voices, STEP);
            voices.iter_mut().for_each(|voice| voice.time += f64::from(voice.pitch * STEP));
            let samples = mixer.take_samples();
            assert_eq!((samples.len(), mixer.take_samples().len()), (1500, 0));
            samples[1400].map(rounded)
        };
        (0..steps).map(step).collect()
    }

    fn engine(&self, sound: Vec<u8>) -> Engine {
        let files = [(APP.0, APP.1.into()), ("main.scn.json", "{}".into()), (self.file, sound)];
        caique::engine().audio(self.audio.clone()).assets(AssetStore::memory(files))
    }
}

fn rounded(level: f32) -> f32 {
    (level * 1024.0).round() / 1024.0
}

fn a_file_is_decoded_and_a_damaged_one_is_refused(subject: Subject<impl Audio + Clone + 'static>) {
    let sound = subject.voice(1).sound;
    assert_eq!((sound.rate(), sound.frames(), sound.duration()), (RATE, 6000, 0.125));
    for bytes in [&[][..], b"no sound at all", &subject.hum()[..3]] {
        assert!(subject.audio.decode(SoundFile::new(bytes.into())).is_err());
    }
}

fn voices_start_at_their_time_add_up_and_stop(subject: Subject<impl Audio + Clone + 'static>) {
    let mut late = subject.voice(2);
    (late.time, late.gains) = (3.0 * f64::from(STEP), [[2.0, 0.0]; 2]);
    let levels = subject.mix(vec![subject.voice(1)], 4, |step, voices| match step {
        1 => voices.push(late.clone()),
        3 => voices.clear(),
        _ => {}
    });
    assert_eq!(levels, [[0.25; 2], [0.75, 0.25], [0.25; 2], [0.0; 2]]);
}

fn pitch_and_looping_decide_how_long_a_voice_lasts(subject: Subject<impl Audio + Clone + 'static>) {
    for (pitch, looping, heard) in
        [(1.0, false, 4), (2.0, false, 2), (0.5, false, 8), (0.0, false, 0), (1.0, true, 10)]
    {
        let mut voice = subject.voice(1);
        (voice.pitch, voice.looping) = (pitch, looping);
        let wanted: Vec<_> = (0..10).map(|step| [if step < heard { 0.25 } else { 0.0 }; 2]).collect();
        assert_eq!(subject.mix(vec![voice], 10, |_, _| {}), wanted, "at a pitch of {pitch}");
    }
}

fn a_game_is_heard_and_keeps_its_own_time(subject: Subject<impl Audio + Clone + 'static>) {
    let [(heard, lasted), (unheard, lasted_unheard)] = [true, false].map(|is_captured| {
        let options = unseen(".").with_fixed_step(STEP).with_capture_audio(is_captured);
        let mut game = Playtest::start_with(subject.engine(subject.hum()), options).unwrap();
        let id =
            game.context(UnitId::MAIN).unwrap().play_sound(SoundRequest::new(subject.file).with_volume(0.5));
        let lasted =
            game.step_until(9, |game| !game.context(UnitId::MAIN).unwrap().is_sound_playing(id)).unwrap();
        (game.steps(8 - lasted).take_audio(), lasted)
    });
    assert_eq!((heard.len(), unheard.len(), lasted, lasted_unheard), (12_000, 0, 4, 4));
    assert_eq!([heard[3000], heard[9000]].map(|pair| pair.map(rounded)), [[0.125; 2], [0.0; 2]]);
}

fn a_check_knows_its_files(subject: Subject<impl Audio + Clone + 'static>) {
    let reporter = Reporter::collecting();
    let report = subject
        .engine("no sound at all".into())
        .report_to(reporter.clone())
        .check(&RunOptions::new("."))
        .unwrap();
    assert_eq!(report.errors, 1);
    assert_one(reporter.take(), &["cannot decode", subject.file]);
}
