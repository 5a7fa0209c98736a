//! Cameras with a `resolution`.

use caique::core::{Letterbox, Scaling};

use super::super::picking::reshaped;
use super::*;
use crate::scenes::cx;

fn boxed(width: u32, height: u32) -> Camera {
    pixel_camera().with_resolution(UVec2::new(width, height))
}

#[test]
fn the_picture_is_scaled_by_a_whole_number_between_black_bars_unless_it_cannot_or_may_be_free() {
    let mut studio = Studio::new();
    for (window, scale, scaling, wanted) in [
        ([64, 64], 1.0, Scaling::Whole, [2, 17, 60, 30]),
        ([64, 64], 1.5, Scaling::Whole, [2, 17, 60, 30]),
        ([59, 25], 1.0, Scaling::Whole, [9, 2, 40, 20]),
        ([59, 25], 1.0, Scaling::Free, [4, 0, 50, 25]),
        ([16, 30], 2.0, Scaling::Whole, [0, 11, 16, 8]),
        ([1, 1], 1.0, Scaling::Whole, [0, 0, 1, 1]),
    ] {
        (studio.surface.size, studio.surface.scale) = (window.into(), scale);
        for (reach, rgb) in [(0.0, BLUE), (500.0, RED)] {
            let shown = studio.shoot(|frame| {
                frame.set_background(color(BLUE));
                frame.push_camera(&boxed(20, 10).with_scaling(scaling), STILL);
                frame.world().circle(Vec2::ZERO, reach, color(RED));
            });
            assert_eq!((shown.extent(), shown.count(rgb) as u32), (Some(wanted), wanted[2] * wanted[3]));
        }
    }
}

#[test]
fn pixel_art_is_crisp_and_on_the_grid_wherever_it_and_the_camera_are_and_shapes_are_smooth() {
    let (mut studio, mut random, pixels) = (Studio::new(), Random::new(9), noise(15));
    let sprite = studio.sprite(5, &pixels);
    // Four real pixels to a virtual one, with bars of 2 at the sides.
    let mut corner = |eye: Vec2, place: Vec2| {
        let shown = studio.shoot(|frame| {
            frame.push_camera(&boxed(15, 16), moved(eye.x, eye.y, 0.0));
            frame.world().at(place).sprite(&sprite);
        });
        shown.expect_image(5, &pixels, 4)
    };
    let followed = corner(Vec2::ZERO, Vec2::ZERO);
    for _ in 0..40 {
        let [eye, step] = [900.0, 4.0].map(|most| v(random.range(-most..most), random.range(-most..most)));
        let [left, top] = corner(eye, eye + step);
        assert_eq!([left % 4, top % 4], [2, 0]);
        assert!(
            (left as f32 - (22.0 + 4.0 * step.x)).abs() <= 6.0
                && (top as f32 - (26.0 - 4.0 * step.y)).abs() <= 6.0
        );
        assert_eq!(corner(eye, eye), followed, "what the camera follows does not shake");
    }
    let shown = studio.shoot(|frame| {
        frame.push_camera(&boxed(15, 16), STILL);
        frame.screen(Anchor::BottomLeft).rect(rect(0.25, 0.0, 1.5, 0.5), Color::WHITE);
    });
    assert_eq!((shown.extent(), shown.count(WHITE)), (Some([3, 62, 6, 2]), 12));
}

#[test]
fn tiles_have_no_seams_at_any_zoom_or_turn() {
    let (mut studio, mut random) = (Studio::new(), Random::new(1));
    let tile = studio.sprite(4, &[[255; 4]; 16]);
    for turn in 0..60 {
        let camera = [boxed(32, 32), pixel_camera(), boxed(32, 32).with_scale(random.range(9.0..30.0))]
            [turn % 3]
            .clone();
        let angle = if turn % 4 == 3 { random.range(0.0..6.0) } else { 0.0 };
        let eye = moved(8000.0 + random.range(-2.0..2.0), (random.range(-4.0..4.0f32)).round() / 2.0, 0.0);
        let shown = studio.shoot(|frame| {
            frame.push_camera(&camera, eye * Affine3A::from_rotation_z(angle));
            for (x, y) in (-13..13).flat_map(|x| (-13..13).map(move |y| (x as f32 * 4.0, y as f32 * 4.0))) {
                frame.world().image(
                    tile.texture.key(),
                    rect(8000.0 + x, y, 4.0, 4.0),
                    &ImageStyle::default(),
                );
            }
        });
        assert_eq!(shown.count(WHITE), 64 * 64, "{camera:?} turned by {angle}");
    }
}

#[test]
fn a_scene_in_a_letterbox_looks_as_it_does_in_a_window_of_that_size() {
    let mut studio = Studio::new();
    let floor = studio.wall(chalk());
    let mut shoot = |window: [u32; 2], camera: Camera| {
        studio.surface.size = window.into();
        studio.shoot(|frame| {
            frame.push_camera(&camera, moved(0.0, 0.0, 2.0));
            frame.set_sky(&Sky::default());
            put(frame, floor, scaled(3.0, 1.0, 1.0));
            for x in -4..4 {
                let lamp = Light::new(LightKind::Point).with_range(0.7).with_intensity(0.05);
                frame.push_light(&lamp, moved(x as f32 * 0.6, x as f32 * 0.2, 0.3));
            }
        })
    };
    let plain = shoot([48, 32], deep_camera());
    for (window, [left, top]) in [([90, 32], [21, 0]), ([49, 71], [0, 19])] {
        let shown = shoot(window, deep_camera().with_resolution(UVec2::new(24, 16)));
        assert_eq!(shown.extent(), Some([left, top, 48, 32]));
        plain.places().for_each(|at| assert_near(shown.at(left + at.x, top + at.y), plain.at(at.x, at.y)));
    }
}

#[test]
fn a_pushed_scene_does_not_wipe_the_one_below_with_its_bars() {
    let below = |frame: &mut Frame| frame.set_background(color(BLUE));
    let above = |frame: &mut Frame| {
        frame.push_camera(&boxed(64, 16), STILL);
        frame.world().circle(Vec2::ZERO, 500.0, color(RED));
    };
    let top = |frame: &mut Frame| frame.screen(Anchor::TopLeft).rect(rect(0.0, -2.0, 2.0, 2.0), Color::WHITE);
    let shown = Studio::new().stack(&[&below, &above, &top]).unwrap();
    assert_eq!([RED, BLUE, WHITE].map(|rgb| shown.count(rgb)), [64 * 16, 64 * 48 - 4, 4]);
}

#[test]
fn picking_and_the_screen_go_through_the_letterbox() {
    let dot = json!({ "transform": at(3.0, 2.0, 0.0), "components": { "shape": { "size": [2, 2], "pivot": [0, 1] } } });
    let camera = flat_entity(json!({ "camera": { "type": "orthographic", "resolution": [20, 10] } }));
    let (mut game, shape) = reshaped(bare_scene(vec![camera, dot]));
    for (window, scale) in [([64, 64], 1.0), ([131, 50], 2.0), ([90, 99], 1.5)] {
        shape.set((window.into(), scale));
        let [left, top, ..] = Picture::of(game.steps(1)).extent().unwrap();
        let (place, cx) = (v(left as f32, top as f32) / scale, cx(&mut game));
        assert!(cx.world_to_screen(Vec3::new(3.0, 2.0, 0.0)).unwrap().abs_diff_eq(place, 1e-3));
        assert!(cx.screen_to_world(place).unwrap().at(0.0).truncate().abs_diff_eq(v(3.0, 2.0), 1e-3));
        let letterbox: Letterbox = cx.letterbox();
        assert!(letterbox.window_to_screen(place, Anchor::TopRight).abs_diff_eq(v(-7.0, -3.0), 1e-3));
        assert!(letterbox.screen_to_window(v(13.0, 7.0), Anchor::BottomLeft).abs_diff_eq(place, 1e-3));
    }
}
