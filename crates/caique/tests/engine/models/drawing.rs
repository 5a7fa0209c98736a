//! Models on the screen, which shows X and Y from -1 to 1.

use super::*;
use crate::game::SIDE;

const GREEN: [u8; 4] = [0, 255, 0, 255];

fn shown(entities: impl IntoIterator<Item = Json>) -> Setup {
    let camera = json!({ "components": { "camera": { "type": "orthographic", "scale": 1 } } });
    setup(entities.into_iter().chain([camera])).drawn()
}

/// Exactly the strip with these corners is green, but for pixels within a hair of an edge.
#[track_caller]
fn assert_strip(game: &mut Game, [a, b, c, d]: [Vec2; 4]) {
    let (picture, mut inside) = (game.screenshot().unwrap(), 0);
    for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let point = Vec2::new(x as f32 + 0.5, (SIDE - y) as f32 - 0.5) / SIDE as f32 * 2.0 - 1.0;
        let left_of = |from: Vec2, to: Vec2| (to - from).normalize().perp_dot(point - from);
        let depth = |[a, b, c]: [Vec2; 3]| left_of(a, b).min(left_of(b, c)).min(left_of(c, a));
        let depth = depth([a, b, c]).max(depth([b, d, c]));
        if depth.abs() > 0.002 {
            assert_eq!(picture.pixel(x, y) == Some(GREEN), depth > 0.0, "at {x}, {y}");
            inside += usize::from(depth > 0.0);
        }
    }
    assert!(inside > 100, "{inside}");
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_own_node() {
    let mut game = shown([hero(json!({}))]).start();
    let [a, b, c, d] = [[-0.125, -0.5], [0.125, -0.5], [-0.125, 0.5], [0.125, 0.5]].map(Vec2::from);
    assert_strip(game.steps(1), [a, b, c, d]);
    // After an eighth of a second the elbow has slid by a half.
    game.play("slide", ClipOptions::LOOP.with_fade(0.0)).steps(4);
    assert_strip(&mut game, [a, b, c + Vec2::X / 2.0, d + Vec2::X / 2.0]);

    // Halfway through the fade it has turned by 45° about (0, 0.5), and the whole model has been moved.
    let hero = game.entity("Hero");
    game.all().stop_clip(hero, 0.0);
    game.all().transform_mut(hero).unwrap().position.x = -0.25;
    game.play("turn", ClipOptions::LOOP.with_fade(0.25)).steps(4);
    let (pivot, reach) = (Vec2::Y / 2.0, Vec2::splat(0.125 * std::f32::consts::FRAC_1_SQRT_2));
    assert_strip(&mut game, [a, b, pivot - reach, pivot + reach].map(|corner| corner - Vec2::X / 4.0));
}

#[test]
fn instances_share_a_draw_call_whatever_their_tints() {
    let mut rigid = arm().0;
    rigid["nodes"] = json!([{}, {}, { "name": "Badge", "mesh": 0 }]);
    let crowd = |count: usize| (0..count).map(|at| hero(json!({ "color": [1, 1, at] })));
    let [mut one, mut many] =
        [1, 50].map(|count| shown(crowd(count)).file("arm.gltf", rigid.to_string()).start());
    assert_eq!(many.steps(1).last_frame().draw_calls, one.steps(1).last_frame().draw_calls);
    assert_eq!(many.last_frame().instances, 50);
    let hero = one.entity("Hero");
    one.all().set_component(hero, "model", &Value::object([("color", "#008000")])).unwrap();
    assert!(one.steps(1).screenshot().unwrap().pixel(32, 32).unwrap()[1].abs_diff(128) <= 1);
}

#[test]
fn a_missing_or_broken_model_is_reported_once_and_shows_the_placeholder() {
    let missing = json!({ "components": { "model": { "resource": "gone.glb", "clip": "slide" } } });
    let broken = shown([hero(json!({ "clip": "slide" })), hero(json!({}))]).file("arm.bin", "cut");
    for (setup, says) in [(shown([missing]), "gone.glb"), (broken, "arm.bin ends too early")] {
        let mut game = setup.start();
        assert_eq!(game.steps(3).screenshot().unwrap().pixel(32, 32), Some([255, 0, 255, 255]));
        game.expect_problem(&[says]);
    }
}

#[test]
fn edits_to_a_buffer_and_to_a_shared_image_reach_the_screen() {
    let bitmap = |color: [u8; 3]| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(1, 1, color.into())
            .write_to(&mut bytes, image::ImageFormat::Png)
            .unwrap();
        bytes.into_inner()
    };
    let (mut file, mut data) = arm();
    file["materials"][0]["pbrMetallicRoughness"] = json!({ "baseColorTexture": { "index": 0 } });
    (file["textures"], file["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "skin.png" }]));
    let setup =
        shown([hero(json!({}))]).file("arm.gltf", file.to_string()).file("skin.png", bitmap([0, 0, 255]));
    let mut game = crate::reload::watched(setup).start();
    let at = |game: &mut Game, x, y| game.screenshot().unwrap().pixel(x, y).unwrap();
    assert_eq!(at(game.steps(1), 32, 32), [0, 0, 255, 255]);
    game.write("skin.png", bitmap([0, 255, 0]));
    game.play_until(|game| at(game, 32, 32) == GREEN);
    assert_ne!(at(&mut game, 16, 46), GREEN);
    // The first number is the X of the bottom left corner.
    data[..4].copy_from_slice(&(-1.0_f32).to_le_bytes());
    game.write("arm.bin", data);
    game.play_until(|game| at(game, 16, 46) == GREEN);
}

#[test]
fn under_the_parrot_conventions_a_model_shows_its_front_and_not_its_back() {
    // Its front is toward +Z, and that camera looks along +Z.
    for (turn, is_seen) in [(0.0, false), (std::f32::consts::PI, true)] {
        let placed = json!({ "extends": hero(json!({})), "transform": { "position": [0, 0, 5], "rotation": [0, turn, 0] } });
        let mut setup = shown([placed]);
        setup.options.conventions = Some(caique::core::Conventions::Parrot);
        let picture = setup.start().steps(1).screenshot().unwrap();
        assert_eq!(picture.pixel(SIDE / 2, SIDE / 2) == Some(GREEN), is_seen);
    }
}
