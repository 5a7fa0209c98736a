//! What becomes of sounds when their scene is left, frozen or paused.

use super::*;
use crate::game::STEP;

#[test]
fn when_a_scene_is_left_short_sounds_ring_out_and_the_rest_fade() {
    for (request, levels) in [
        (SoundRequest::new("blip.wav"), [0.5, 0.5, 0.5, 0.0]),
        (looped("blip.wav"), [15.0, 13.0, 11.0, 9.0].map(|left| left / 32.0)),
        (SoundRequest::new("drone.wav"), [15.0, 13.0, 11.0, 9.0].map(|left| left / 64.0)),
    ] {
        let mut game = quiet();
        let id = game.script().play_sound(request);
        game.steps(1).script().enter_scene("other.scn.json");
        game.expect_levels(&levels);
        game.steps(4).expect_levels(&[0.0]);
        assert_eq!(game.script().sound_time(id), None);
    }
}

#[test]
fn music_outlasts_scenes_and_cross_fades() {
    let mut game = quiet();
    let first = game.script().play_music("blip.wav", 0.0);
    game.steps(1).script().enter_scene("other.scn.json");
    game.steps(20).expect_levels(&[0.5]);
    assert_eq!(game.script().play_music("blip.wav", 1.0), first);
    game.expect_levels(&[0.5]);
    game.script().play_music("drone.wav", 2.0 * STEP);
    game.expect_levels(&[0.4375, 0.3125, 0.25]);
    assert!(!game.script().is_sound_playing(first));
    game.script().set_group_volume("music", 0.5, 0.0);
    game.script().stop_music(STEP);
    game.expect_levels(&[0.0625, 0.0]);
}

#[test]
fn a_frozen_scene_holds_its_sounds_but_not_the_lasting_ones() {
    let mut game = quiet();
    game.script().play_sound("rise.wav");
    game.script().play_sound(SoundRequest::new("drone.wav").with_lasting(true));
    game.steps(2).script().push_scene("other.scn.json");
    game.expect_levels(&[0.25; 3]);
    game.script().pop_scene(Value::NULL);
    game.expect_levels(&risen([10.5, 11.5]));

    // What was held does not come back for a moment as its scene goes.
    game.script().push_scene("other.scn.json");
    game.steps(1).script().enter_scene("main.scn.json");
    game.expect_levels(&[0.25; 2]);
}

#[test]
fn a_pause_holds_what_played_before_it_and_the_time_scale_changes_nothing() {
    let mut game =
        setup(json!({ "root": { "components": { "audio-source": { "sound": "rise.wav" } } } })).start();
    game.script().play_sound("rise.wav");
    game.script().set_time_scale(0.25).unwrap();
    game.expect_levels(&risen([1.0, 3.0]));
    game.script().set_paused(true);
    game.script().play_sound("blip.wav");
    game.expect_levels(&[0.5, 0.5, 0.5, 0.5, 0.0]);
    game.script().set_paused(false);
    game.expect_levels(&risen([5.0, 7.0]));
}
