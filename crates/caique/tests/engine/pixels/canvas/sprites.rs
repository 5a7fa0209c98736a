//! Where a sprite's pixels go.

use super::super::picking::reshaped;
use super::*;

#[test]
fn a_sprite_and_a_camera_with_all_defaults_show_the_image_pixel_for_pixel() {
    for [width, height] in [[8, 6], [7, 5], [8, 5], [1, 1]] {
        let pixels = noise(width * height);
        let entities =
            [json!({ "camera": { "type": "orthographic" } }), json!({ "sprite": { "texture": "a.png" } })];
        let (mut game, shape) =
            reshaped(bare_scene(entities.map(flat_entity).into()).file("a.png", png(width, &pixels)));
        for (window, scale) in [([64, 48], 1), ([63, 47], 1), ([64, 47], 2), ([62, 50], 2), ([99, 60], 3)] {
            shape.set((window.into(), scale as f32));
            let corner = Picture::of(game.steps(1)).expect_image(width, &pixels, scale);
            let twice_middle = UVec2::from(corner) * 2 + UVec2::new(width, height) * scale;
            assert!((twice_middle.as_ivec2() - UVec2::from(window).as_ivec2()).abs().max_element() <= 1);
        }
    }
}

#[test]
fn every_srgb_value_reaches_the_screen_unchanged() {
    let pixels: Vec<_> = (0..=255).map(|value| [value, 255 - value, value ^ 0x55, 255]).collect();
    for samples in [1, 4] {
        let mut studio = Studio::with_samples(samples);
        let (ramp, white) = (studio.sprite(16, &pixels), studio.sprite(1, &[[255; 4]]));
        let glass = studio.wall(chalk().with_alpha(AlphaMode::Blend));
        // Lit glass, here far off, makes the picture one that can blend in linear light.
        for has_glass in [false, true] {
            let shown = studio.shoot(|frame| {
                frame.push_camera(&pixel_camera(), STILL);
                has_glass.then(|| put(frame, glass, moved(0.0, 0.0, -9.0)));
                frame.world().sprite(&ramp);
            });
            shown.expect_image(16, &pixels, 1);
        }
        let tinted = studio.paint(|pen| {
            for (at, &[r, g, b, _]) in (0..).zip(&pixels) {
                let place = rect((at % 16) as f32, (15 - at / 16) as f32, 1.0, 1.0);
                match at % 2 {
                    0 => pen.rect(place, color([r, g, b])),
                    _ => pen.image(
                        white.texture.key(),
                        place,
                        &ImageStyle::default().with_color(color([r, g, b])),
                    ),
                }
            }
        });
        assert_eq!(tinted.expect_image(16, &pixels, 1), [0, 48]);
    }
}

#[test]
fn size_pivot_region_and_flips_place_the_pixels() {
    let (mut studio, pixels) = (Studio::new(), noise(12));
    let sprite = Sprite::new(studio.assets.add(studio.texture(4, &pixels)));
    let picked = |indices: &[usize]| Vec::from_iter(indices.iter().map(|&index| pixels[index]));
    let part = sprite.clone().with_region(Region::new(1, 1, 3, 2)).with_pivot(Vec2::ZERO);
    for (sprite, wanted, scale, corner) in [
        (part.clone(), [5, 6, 7, 9, 10, 11], 1, [20, 42]),
        (part.clone().with_pivot(Vec2::ONE), [5, 6, 7, 9, 10, 11], 1, [17, 44]),
        (part.clone().with_size(v(9.0, 6.0)), [5, 6, 7, 9, 10, 11], 3, [20, 38]),
        (part.clone().with_flip([true, false]), [7, 6, 5, 11, 10, 9], 1, [20, 42]),
        (part.clone().with_flip([false, true]), [9, 10, 11, 5, 6, 7], 1, [20, 42]),
    ] {
        let shown = studio.paint(|pen| pen.reborrow().at(v(20.0, 20.0)).sprite(&sprite));
        assert_eq!(shown.expect_image(3, &picked(&wanted), scale), corner, "{sprite:?}");
    }
    // The diagonal and then X is a quarter turn with the clock, as in Tiled.
    for (x, y, wanted) in [
        (false, false, [5, 9, 6, 10, 7, 11]),
        (true, false, [9, 5, 10, 6, 11, 7]),
        (false, true, [7, 11, 6, 10, 5, 9]),
    ] {
        let (flip, place) = (Flip { x, y, diagonal: true }, rect(4.0, 4.0, 2.0, 3.0));
        let shown = studio.paint(|pen| {
            pen.image(
                sprite.texture.key(),
                place,
                &ImageStyle::default().with_region(part.region.unwrap()).with_flip(flip),
            )
        });
        assert_eq!(shown.expect_image(2, &picked(&wanted), 1), [4, 57]);
    }
    // An odd size at a half is exactly on the pixels, and stays there.
    let shown = studio.paint(|pen| pen.reborrow().at(v(20.5, 20.0)).sprite(&part.with_pivot(v(0.5, 0.5))));
    assert_eq!(shown.extent(), Some([19, 43, 3, 2]));
}

#[test]
fn a_region_never_bleeds_its_neighbours() {
    let (mut studio, mut random) = (Studio::new(), Random::new(5));
    for ([width, height], [x, y, wide, tall]) in [
        ([64, 64], [16, 32, 16, 16]),
        ([64, 64], [5, 9, 37, 21]),
        ([101, 77], [33, 10, 45, 59]),
        ([9, 7], [4, 3, 1, 1]),
        ([255, 255], [0, 129, 127, 126]),
    ] {
        let is_inside =
            |at: u32| (x..x + wide).contains(&(at % width)) && (y..y + tall).contains(&(at / width));
        let pixels: Vec<_> = (0..width * height)
            .map(|at| if is_inside(at) { [0, 255, 0, 255] } else { [255, 0, 255, 255] })
            .collect();
        let sprite = studio.sprite(width, &pixels).with_region(Region::new(x, y, wide, tall));
        for turn in 0..60 {
            let side = random.range(1.5..6.5f32).exp2();
            let angle = if turn % 2 == 0 { 0.0 } else { random.range(0.0..6.3) };
            let place = moved(random.range(-1.0..1.0), random.range(-1.0..1.0), 0.0)
                * Affine3A::from_rotation_z(angle);
            let shown = studio.shoot(|frame| {
                let is_deep = turn % 5 == 4;
                frame.push_camera(
                    &if is_deep { deep_camera() } else { pixel_camera() },
                    moved(0.0, 0.0, 32.0),
                );
                let lean = Affine3A::from_rotation_x(if is_deep { 0.6 } else { 0.0 });
                frame
                    .world()
                    .with_placement(lean * place)
                    .sprite(&sprite.clone().with_size(Vec2::splat(side)));
            });
            assert!(shown.count(GREEN) > 0);
            assert_eq!(
                shown.count(GREEN) + shown.count(BLACK),
                64 * 64,
                "{wide}x{tall} as {side} at {angle}"
            );
        }
    }
}

#[test]
fn a_shrunken_region_is_averaged_and_an_enlarged_one_is_smooth() {
    let mut studio = Studio::new();
    let chequer: Vec<_> = (0..128 * 128)
        .map(|at| if (at % 128 + at / 128) % 3 == 0 { [255; 4] } else { [0, 0, 0, 255] })
        .collect();
    let sprite =
        studio.sprite(128, &chequer).with_region(Region::new(30, 30, 90, 90)).with_size(Vec2::splat(10.0));
    let shown = studio.paint(|pen| pen.reborrow().at(v(32.0, 32.0)).sprite(&sprite));
    assert!((27..37).all(|at| shown.at(at, at)[0].abs_diff(85) < 8 && shown.at(at, 30)[0].abs_diff(85) < 8));
    let ramp = studio.sprite(2, &[[0, 0, 0, 255], [255; 4]]).with_size(Vec2::splat(64.0));
    let shown = studio.paint(|pen| pen.reborrow().at(v(32.0, 32.0)).sprite(&ramp));
    assert_near(shown.at(31, 9), [124; 3]);
}

#[test]
fn transparent_black_pixels_leave_no_dark_fringe() {
    let (mut studio, mut random) = (Studio::new(), Random::new(2));
    let pixels: Vec<_> =
        (0..32 * 32).map(|_| if random.chance(0.5) { [255, 0, 0, 255] } else { [0; 4] }).collect();
    let sprite = studio.sprite(32, &pixels);
    for scale in [0.2, 0.6, 1.0, 3.7] {
        let shown = studio.paint(|pen| {
            pen.rect(rect(0.0, 0.0, 64.0, 64.0), Color::WHITE);
            let place = moved(32.3, 31.6, 0.0) * Affine3A::from_rotation_z(0.4) * scaled(scale, scale, 1.0);
            pen.reborrow().with_placement(place).sprite(&sprite);
        });
        // Between red and white, red is always full.
        assert!(shown.places().all(|at| shown.at(at.x, at.y)[0] >= 254), "at {scale}");
        assert!(shown.places().filter(|at| (50..200).contains(&shown.at(at.x, at.y)[1])).count() > 20);
    }
}

#[test]
fn numbers_that_make_no_sense_harm_nothing() {
    let mut studio = Studio::new();
    let sprite = studio.sprite(2, &[[0, 0, 255, 255]; 4]).with_y_sort(true);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, 1e12, 1e-40, 0.0, -5.0] {
        for camera in [pixel_camera(), deep_camera(), pixel_camera().with_resolution(UVec2::splat(32))] {
            let shown = studio.shoot(|frame| {
                frame.set_window(UVec2::splat(SIDE), 1.0);
                frame.push_camera(&camera, moved(0.0, 0.0, 32.0));
                let turned = Affine3A::from_rotation_z(1.0) * scaled(bad, 1.0, 1.0);
                for place in
                    [STILL, moved(bad, 0.0, 0.0), moved(0.0, bad, bad), scaled(bad, bad, bad), turned]
                {
                    let (mut pen, point, blue) =
                        (frame.world().with_placement(place), v(bad, 3.0), color(BLUE));
                    pen.visible();
                    pen.sprite(&sprite);
                    pen.sprite(&sprite.clone().with_size(point).with_color(Color::rgba(0.0, 0.0, bad, bad)));
                    pen.sprite(&sprite.clone().with_pivot(point).with_layer(i32::MIN));
                    pen.rounded_rect(
                        Rect::new(Vec2::ZERO, point),
                        bad,
                        Paint::filled(blue).with_outline(bad, blue),
                    );
                    pen.circle(point, bad, blue);
                    pen.line(Vec2::ZERO, point, bad, blue);
                    pen.polyline(&[Vec2::ZERO, point, Vec2::ZERO, Vec2::ZERO], 2.0, blue);
                    pen.polygon(
                        &[Vec2::ZERO, point, v(1.0, bad), v(9.0, 9.0), -point],
                        Paint::filled(blue).with_outline(1.0, blue),
                    );
                    (0..3).for_each(|count| pen.polygon(&[point; 2][..count], blue));
                }
                frame.screen(Anchor::TopLeft).rect(rect(0.0, -4.0, 4.0, 4.0), Color::WHITE);
            });
            assert_eq!(shown.at(1, 1), WHITE, "{bad}");
            assert_eq!(shown.area(), if camera.resolution.is_some() { 64.0 } else { 16.0 }, "{bad}");
        }
    }
}
