//! `--audio-out`, and machines with and without a sound device.

use serde_json::json;

use crate::process::Folder;

/// 440 Hz on the left and 660 Hz on the right, for two seconds.
const SINES: &[u8] = include_bytes!("../../../crates/audio/tests/sound/files/sines.ogg");

/// A game that streams them in a loop.
fn musical() -> Folder {
    let source = json!({ "sound": { "resource": "sines.ogg", "stream": true }, "loop": true });
    let folder = Folder::with_scene(json!({ "root": { "components": { "audio-source": source } } }));
    std::fs::write(folder.path("sines.ogg"), SINES).unwrap();
    folder
}

/// How many waves begin in each channel.
fn waves(samples: &[f32]) -> [usize; 2] {
    [0, 1].map(|side| {
        let loud: Vec<_> = samples.iter().skip(side).step_by(2).filter(|sample| sample.abs() > 0.2).collect();
        loud.windows(2).filter(|pair| *pair[0] < 0.0 && *pair[1] > 0.0).count()
    })
}

#[test]
fn audio_out_is_a_wav_of_the_game_time_and_the_same_in_every_run() {
    let folder = musical();
    let [first, second] = [(); 2].map(|()| {
        folder
            .run(". --renderer none --fixed-step 0.1 --frames 30 --audio-out out.wav")
            .expect_silent_success();
        std::fs::read(folder.path("out.wav")).unwrap()
    });
    assert!(first == second);
    assert_eq!(
        &first[8..44],
        b"WAVEfmt \x10\0\0\0\x01\0\x02\0\x80\xbb\0\0\0\xee\x02\0\x04\0\x10\0data\0\xca\x08\0"
    );
    let samples = first[44..first.len() - 8]
        .as_chunks()
        .0
        .iter()
        .map(|bytes| f32::from(i16::from_le_bytes(*bytes)) / 32768.0);
    assert_eq!(waves(&samples.collect::<Vec<_>>()), [3 * 440 - 1, 3 * 660 - 1]);
}

#[test]
fn audio_out_is_a_whole_wav_when_the_run_is_killed() {
    let folder = musical();
    let running = folder.spawn(&mut folder.command(". --renderer none --audio-out out.wav"));
    let read = || std::fs::read(folder.path("out.wav")).unwrap_or_default();
    crate::process::wait_for("half a second of sound", || (read().len() > 96_000).then_some(()));
    drop(running);
    let wav = read();
    let [all, data] = [4, 40].map(|at| u32::from_le_bytes(wav[at..at + 4].try_into().unwrap()) as usize);
    assert!(all == data + 44 && data > 0 && data + 44 <= wav.len(), "{all}, {data} and {}", wav.len());
}

#[test]
fn audio_out_does_not_replace_a_sound_of_the_game() {
    let folder = musical();
    let outcome = folder.run(". --renderer none --fixed-step 0.1 --frames 2 --audio-out sines.ogg");
    outcome.expect_one_error(1, &["sines.ogg", "not overwritten"]);
    assert!(std::fs::read(folder.path("sines.ogg")).unwrap() == SINES);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_device_a_game_that_plays_says_so_once_and_any_other_says_nothing() {
    let desktop = crate::desktop::Desktop::new(&[]);
    let run = |folder: Folder, words: &str| {
        folder.write("alsa.conf", "");
        let mut command = folder.command(&format!(". --fixed-step 0.1 --frames 5 {words}"));
        folder.run_command(
            command.env("DISPLAY", &desktop.display).env("ALSA_CONFIG_PATH", folder.path("alsa.conf")),
        )
    };
    let outcome = run(musical(), "");
    assert!(
        outcome.status == Some(0) && outcome.stderr.starts_with("note: there is no sound device"),
        "{outcome:?}"
    );
    assert!(
        outcome.stderr.matches("no sound").count() == 1 && !outcome.stderr.contains("ALSA lib"),
        "{outcome:?}"
    );
    run(musical(), "--headless").expect_silent_success();
    run(Folder::with_scene("{}"), "").expect_silent_success();
}
