//! The sandbox's own scenes and scripts.

use std::f32::consts::PI;

use caique::core::{App, Reporter, RunOptions};
use caique::glam::EulerRot;
use caique::prelude::*;
use serde_json::json;

use crate::play::{STEP, engine, sandbox, start, transform};
use crate::process::Folder;

/// A playtest would leave out the renderer's work until pixels are asked for.
fn drawn(scene: &str) -> App {
    let options = sandbox(scene).with_headless(true).with_fixed_step(STEP);
    engine().report_to(Reporter::collecting()).start(&options).unwrap()
}

/// Runs frames that must report nothing, and returns the last one's draw calls and instances.
#[track_caller]
fn steps(app: &mut App, frames: usize) -> (usize, usize) {
    (0..frames).for_each(|_| assert!(app.step()));
    assert_eq!(app.assets().reporter().take().iter().map(Error::to_string).collect::<Vec<_>>(), [""; 0]);
    (app.last_frame().draw_calls, app.last_frame().instances)
}

#[test]
fn ten_thousand_scripted_objects_take_a_draw_call_for_each_look_and_none_behind_the_camera() {
    let mut app = drawn("ring");
    *transform(&mut app, "Camera") = Transform::at(Vec3::Z * 300.0);
    let entities = app.entities().unwrap();
    entities.set_active(entities.find("Hint").unwrap(), false);
    // Rocks, crystals and crates, and then the planet and the sky.
    assert_eq!(steps(&mut app, 2), (3 + 2, 10_000 + 2));
    assert_eq!(app.last_frame().update.group("Rotate").unwrap().ran, 10_000);

    let entities = app.entities().unwrap();
    ["Planet", "Sky"].into_iter().for_each(|tag| entities.set_active(entities.find(tag).unwrap(), false));
    assert_eq!(steps(&mut app, 1), (3, 10_000));
    transform(&mut app, "Camera").rotate_y(PI);
    assert_eq!(steps(&mut app, 1), (0, 0));
}

#[test]
fn rotate_adds_half_a_radian_a_second_to_the_x_and_y_angles() {
    let root = json!({ "tag": "Top", "transform": { "rotation": [0.1, 0.2, 0] }, "scripts": ["Rotate"] });
    let folder = Folder::with_scene(json!({ "root": root }));
    let mut game = start(RunOptions::new(folder.path("")));
    game.steps(16);
    let wanted = Quat::from_euler(EulerRot::YXZ, 0.7, 0.6, 0.0);
    assert!(transform(&mut game, "Top").rotation.abs_diff_eq(wanted, 1e-5));
}

#[test]
fn the_player_walks_jumps_and_lands_among_a_hundred_thousand_agents() {
    let mut game = start(sandbox("agents"));
    game.steps(2);
    assert_eq!(game.last_frame().update.group("Agent").unwrap().ran, 100_000);
    let standing = transform(&mut game, "Player").position;

    game.press(KeyCode::D);
    game.press(KeyCode::Space);
    game.steps(4);
    let jumping = transform(&mut game, "Player").position - standing;
    assert!((jumping.x - 11.0 * 4.0 * STEP).abs() < 1e-3 && jumping.y > 2.0, "{jumping}");

    game.release(KeyCode::D);
    game.release(KeyCode::Space);
    game.steps(12);
    let landed = transform(&mut game, "Player").position - standing;
    assert!(landed.abs_diff_eq(jumping.with_y(0.0), 0.02), "{landed}");

    game.send(Event::StickMoved(GamepadId(0), Stick::Left, Vec2::Y * 0.6));
    game.press(GamepadButton::A);
    game.steps(2);
    let by_pad = transform(&mut game, "Player").position - standing - landed;
    assert!((by_pad.z + 5.5 * 2.0 * STEP).abs() < 1e-3 && by_pad.y > 1.0, "{by_pad}");
}

#[test]
fn a_gamepad_flies_the_camera_in_a_game_with_no_actions() {
    let folder = Folder::with_scene(json!({ "root": { "tag": "Camera", "scripts": ["PlayerController"] } }));
    let mut game = start(RunOptions::new(folder.path("")));
    let mut hold = |event: Event| {
        game.send(Event::GamepadDisconnected(GamepadId(0)));
        game.send(event);
        game.steps(4);
        *transform(&mut game, "Camera")
    };
    let flown = hold(Event::StickMoved(GamepadId(0), Stick::Left, Vec2::Y * 0.6)).position;
    assert!(flown.abs_diff_eq(Vec3::NEG_Z * 0.625, 1e-5), "{flown}");
    assert_eq!(hold(Event::TriggerMoved(GamepadId(0), Trigger::Right, 1.0)).position, flown.with_y(1.25));
    let ahead = hold(Event::StickMoved(GamepadId(0), Stick::Right, Vec2::ONE)).rotation * Vec3::NEG_Z;
    assert!(ahead.x > 0.3 && ahead.y > 0.3, "{ahead}");
}

#[test]
fn the_parrot_of_the_showcase_flaps_while_the_mouse_points_at_it() {
    assert!(steps(&mut drawn("showcase"), 1).1 > 40);
    let mut game = start(sandbox("showcase"));
    game.steps(1);
    let entities = game.entities().unwrap();
    let parrot = entities
        .find_all("Parrot")
        .into_iter()
        .find(|&one| entities.component(one, "collider").unwrap().is_some())
        .unwrap();
    let perch = entities.transform(parrot).unwrap().position;
    let on_it = game.context(UnitId::MAIN).unwrap().world_to_screen(perch).unwrap();
    for (position, clip) in [(on_it, "flap"), (Vec2::ZERO, "perch")] {
        game.send(Event::mouse_moved(position, Vec2::ZERO));
        game.steps(1);
        assert_eq!(game.entities().unwrap().playing_clip(parrot).unwrap().name, clip);
    }
}
