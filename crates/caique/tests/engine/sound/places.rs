//! Panning and distance.

use super::*;

fn seen_by(camera: Json, transform: Json) -> Game {
    setup(json!({ "root": { "components": { "camera": camera }, "transform": transform } })).start()
}

#[track_caller]
fn expect_gains(game: &mut Game, range: Option<f32>, cases: &[([f32; 3], [f32; 2])]) {
    let mut request = looped("blip.wav");
    request.range = range;
    let id = game.script().play_sound(request);
    for &(position, gains) in cases {
        game.script().set_sound_position(id, position.into());
        game.steps(1).expect_ears(&[gains.map(|gain| gain * 0.5)]);
    }
    game.script().stop_sound(id, 0.0);
}

#[test]
fn in_3d_a_sound_falls_with_distance_and_is_heard_on_its_side_of_the_camera() {
    // It looks down -X, so -Z is to its right.
    let mut game = seen_by(json!({}), json!({ "position": [100, 0, 0], "rotation": [0, "90deg", 0] }));
    let cases = [
        ([100.0, 0.0, 0.0], [1.0; 2]),
        ([95.0, 0.0, 0.0], [1.0; 2]),
        ([110.0, 0.0, 0.0], [4.0 / 9.0; 2]),
        ([100.0, 25.0, 0.0], [1.0 / 9.0; 2]),
        ([50.0, 0.0, 0.0], [0.0; 2]),
        ([100.0, 0.0, -3.0], [0.2, 1.0]),
        ([96.0, 0.0, 3.0], [1.0, 0.52]),
    ];
    expect_gains(&mut game, None, &cases);
    expect_gains(&mut game, Some(500.0), &[([50.0, 0.0, 0.0], [1.0; 2]), ([0.0; 3], [4.0 / 9.0; 2])]);
    game.script().set_listener(Some(Vec3::ZERO));
    expect_gains(&mut game, None, &[([0.0, 0.0, -3.0], [0.2, 1.0])]);
}

#[test]
fn in_2d_all_in_view_is_at_full_volume_whatever_the_units() {
    for (camera, half) in [
        (json!({ "type": "orthographic" }), 32.0),
        (json!({ "type": "orthographic", "scale": 5 }), 5.0),
        (json!({ "type": "orthographic", "resolution": [16, 16] }), 8.0),
    ] {
        let (mut game, corner) = (seen_by(camera, json!({})), half * 2f32.sqrt());
        let cases = [
            ([0.0, 0.0, 900.0], [1.0; 2]),
            ([half / 2.0, 0.0, 0.0], [0.6, 1.0]),
            ([-half, half, 0.0], [1.0, 0.2]),
            ([0.0, 2.0 * corner, 0.0], [0.5; 2]),
            ([0.0, -3.0 * corner, 0.0], [0.0; 2]),
        ];
        expect_gains(&mut game, None, &cases);
    }
}

#[test]
fn a_stereo_sound_with_a_place_comes_from_that_place() {
    let mut game = quiet();
    let sound = game.assets().add(Sound::stereo(48_000, vec![[0.8, 0.0]; 9000]).unwrap());
    let id = game.script().play_sound(&sound);
    game.expect_ears(&[[0.8, 0.0]]);
    game.script().set_sound_position(id, Vec3::X * 2.0);
    game.steps(1).expect_ears(&[[0.08, 0.4]]);
}
