//! Sounds that are slow, damaged or missing, and games with no audio module.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use caique::audio::Kira;
use caique::core::{Audio, AudioRequest, Clock, Engine, ManualClock, Mixer, SoundFile};

use super::*;

/// Decodes only when it is told to.
struct Slow(Mutex<Receiver<()>>);

impl Audio for Slow {
    fn decode(&self, file: SoundFile) -> Result<Sound> {
        self.0.lock().unwrap().recv_timeout(Duration::from_secs(30)).map_err(Error::new)?;
        Kira::new().decode(file)
    }

    fn open(&self, request: &AudioRequest) -> Result<Box<dyn Mixer>> {
        Kira::new().open(request)
    }
}

#[test]
fn a_sound_that_is_loading_stalls_no_frame_and_is_then_heard_whole() {
    let ((release, gate), clock) = (channel(), ManualClock::default());
    let mut game = setup(json!({})).timed_by(&clock).wire(|engine| engine.audio(Slow(gate.into()))).start();
    let id = game.script().play_sound("blip.wav");
    for _ in 0..20 {
        clock.sleep(Duration::from_micros(31_250));
        assert!(game.steps(1).script().is_sound_playing(id));
    }
    assert!(game.take_audio().iter().all(|frame| *frame == [0.0; 2]));
    release.send(()).unwrap();
    game.play_until(|game| {
        clock.sleep(Duration::from_micros(31_250));
        !game.script().is_sound_playing(id)
    });
    assert_eq!(game.take_audio().iter().filter(|frame| **frame == [0.5; 2]).count(), 4 * FRAME);
}

#[test]
fn a_damaged_or_missing_sound_is_reported_once_and_the_game_goes_on() {
    for (path, says) in [("cut.wav", "ends too early"), ("gone.ogg", "gone.ogg"), ("text.mp3", "not a sound")]
    {
        let mut game = setup(json!({}))
            .file("cut.wav", &wav(8000, 99, |_| 0.5)[..200])
            .file("text.mp3", "la la")
            .start();
        let ids = [path, path, "blip.wav"].map(|path| game.script().play_sound(path));
        game.expect_levels(&[0.5]);
        assert_eq!(ids.map(|id| game.script().is_sound_playing(id)), [false, false, true]);
        game.expect_problem(&[path, says]);
    }
}

#[test]
fn check_finds_damage_in_sounds_that_nothing_names_and_mistakes_in_keys() {
    let source = json!({ "sound": "blip.wav", "pitch": 0 });
    let problems = setup(json!({ "root": { "components": { "audio-source": source } } }))
        .file("song.WAV", wav(100, 2000, |at| if at == 1500 { f32::NAN } else { 0.0 }))
        .file("loud.sound.json", r#"{ "resource": "blip.wav", "volume": -1 }"#)
        .problems_of(Engine::check);
    let all: String = problems.iter().map(Error::to_string).collect();
    assert_eq!(problems.len(), 3, "{all}");
    for part in ["song.WAV: it is damaged at", "loud.sound.json:1:", "a number above 0"] {
        assert!(all.contains(part), "{all}");
    }
}

#[test]
fn without_a_module_sounds_have_no_length_and_nothing_is_said() {
    let bare = |engine: Engine| {
        let windows = caique::window::Headless::new();
        Engine::new().report_to(engine.reporter().clone()).headless_windows(windows).scenes(Ecs::new())
    };
    let error = setup(json!({})).wire(bare).try_start().err().unwrap();
    assert!(error.message().contains("no audio module"), "{error}");
    let mut silent = setup(json!({})).wire(bare);
    silent.options.capture_audio = false;
    let mut game = silent.start();
    let ids = [game.script().play_sound("blip.wav"), game.script().play_music("drone.wav", 0.0)];
    game.steps(1);
    assert_eq!(ids.map(|id| game.script().is_sound_playing(id)), [false, true]);
}
