//! What scripts do to sounds.

use super::*;
use crate::game::STEP;

#[test]
fn a_sound_is_heard_at_once_and_ends_on_the_same_frame_with_a_mixer_or_without() {
    for is_mixed in [true, false] {
        let mut setup = setup(json!({}));
        setup.options.capture_audio = is_mixed;
        let mut game = setup.start();
        let id = game.script().play_sound("blip.wav");
        let states =
            [(); 5].map(|()| (game.steps(1).script().is_sound_playing(id), game.script().sound_time(id)));
        let playing = |frames: f64| (true, Some(frames / 32.0));
        assert_eq!(states, [playing(1.0), playing(2.0), playing(3.0), (false, None), (false, None)]);
        let samples = game.take_audio();
        assert_eq!(samples.len(), if is_mixed { 5 * FRAME } else { 0 });
        assert!(
            samples
                .iter()
                .enumerate()
                .all(|(at, frame)| *frame == [if at < 4 * FRAME { 0.5 } else { 0.0 }; 2])
        );
    }
}

#[test]
fn volumes_groups_and_the_master_multiply() {
    let mut game =
        setup(json!({})).file("soft.sound.json", r#"{ "resource": "blip.wav", "volume": 0.5 }"#).start();
    let id = game.script().play_sound(looped("soft.sound.json").with_volume(2.0).with_group("voices"));
    game.script().play_sound("drone.wav");
    game.expect_levels(&[0.75]);
    game.script().set_group_volume("voices", 0.5, 0.0);
    game.expect_levels(&[0.5]);
    game.script().set_group_volume("effects", 0.0, 2.0 * STEP);
    game.expect_levels(&[0.4375, 0.3125, 0.25]);
    game.script().set_master_volume(0.5, STEP);
    game.expect_levels(&[0.1875, 0.125]);
    game.script().set_sound_volume(id, 4.0, STEP);
    game.expect_levels(&[0.1875, 0.25]);
    let cx = game.script();
    assert_eq!([cx.master_volume(), cx.group_volume("effects"), cx.group_volume("new")], [0.5, 0.0, 1.0]);
}

#[test]
fn fades_are_linear_and_asking_again_does_not_prolong_them() {
    let mut game = quiet();
    let id = game.script().play_sound(looped("blip.wav").with_fade(2.0 * STEP));
    game.expect_levels(&[0.125, 0.375, 0.5, 0.5, 0.5]);
    for level in [0.375, 0.125] {
        game.script().stop_sound(id, 2.0 * STEP);
        assert!(game.script().is_sound_playing(id));
        game.expect_levels(&[level]);
    }
    game.script().resume_sound(id, 0.0);
    assert!(!game.script().is_sound_playing(id));
    game.expect_levels(&[0.0]);
}

#[test]
fn a_pause_keeps_the_place_and_pitch_moves_it_faster() {
    let mut game = quiet();
    let id = game.script().play_sound("rise.wav");
    game.expect_levels(&risen([0.5, 1.5]));
    game.script().pause_sound(id, STEP);
    game.expect_levels(&risen([1.25, 0.0, 0.0]));
    assert_eq!((game.script().is_sound_playing(id), game.script().sound_time(id)), (false, Some(3.0 / 32.0)));
    game.script().resume_sound(id, STEP);
    game.expect_levels(&risen([1.75, 4.5]));
    game.script().set_sound_pitch(id, 9.0);
    game.expect_levels(&risen([9.5, 18.5, 27.5, 0.0]));
    assert_eq!(game.script().sound_time(id), None);
}

#[test]
fn a_sound_that_was_too_quiet_to_mix_comes_back_where_it_would_be() {
    let mut game = quiet();
    let id = game.script().play_sound(looped("rise.wav").with_volume(0.0));
    game.steps(40).script().set_sound_volume(id, 1.0, 0.0);
    game.expect_levels(&risen([8.5, 9.5]));
}

#[test]
fn of_a_burst_the_loudest_are_heard_and_the_music_stays() {
    let mut game = quiet();
    game.script().play_music(SoundRequest::new("drone.wav").with_volume(0.002), 0.0);
    let loud = game.script().play_sound(SoundRequest::new("blip.wav").with_volume(0.5));
    let ids = [(); 1000].map(|()| game.script().play_sound(SoundRequest::new("blip.wav").with_volume(0.01)));
    let heard = game.hear(1)[0][0];
    assert!((heard - (0.0005 + 0.25 + 62.0 * 0.005)).abs() < 1e-5, "{heard}");
    assert!(ids.iter().chain([&loud]).all(|&id| game.script().is_sound_playing(id)));
    game.steps(3);
    assert!(!ids.iter().any(|&id| game.script().is_sound_playing(id)));
}

#[test]
fn wild_numbers_and_stale_ids_are_harmless() {
    let mut game = quiet();
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, f32::MAX] {
        let request = looped("blip.wav").with_volume(wild).with_pitch(wild).with_range(wild);
        let plain = game.script().play_sound(request.clone());
        let placed = game.script().play_sound(request.with_fade(wild).with_position(Vec3::splat(wild)));
        game.script().set_master_volume(wild, wild);
        assert!(game.steps(2).take_audio().as_flattened().iter().all(|sample| sample.abs() <= 1.0), "{wild}");
        for id in [plain, placed, plain, SoundId::default(), SoundId::from_bits(u64::MAX)] {
            game.script().stop_sound(id, 0.0);
        }
    }
    game.script().set_master_volume(1.0, 0.0);
    game.steps(80).script().play_sound("blip.wav");
    game.expect_levels(&[0.5]);
}

#[test]
fn a_hundred_thousand_may_play_at_once_and_no_more() {
    let mut game = quiet();
    let ids: Vec<_> = (0..100_001).map(|_| game.script().play_sound("drone.wav")).collect();
    assert_eq!([99_999, 100_000].map(|place| game.script().is_sound_playing(ids[place])), [true, false]);
    game.expect_problem(&["limit of 100000 sounds"]);
}
