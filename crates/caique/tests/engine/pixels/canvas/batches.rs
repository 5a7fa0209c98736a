//! Draw calls and culling.

use super::*;

#[test]
fn a_hundred_thousand_sprites_on_one_texture_take_one_draw_call() {
    let mut studio = Studio::new();
    let (sprite, mut world) = (studio.sprite(1, &[[255; 4]]), caique::ecs::World::new());
    world.spawn((pixel_camera(),));
    world.spawn_batch((0..101_000).map(|number| {
        let mut transform = caique::prelude::Transform::default();
        let x = if number < 100_000 { (number % 64) as f32 - 31.5 } else { 500.0 };
        transform.position = Vec3::new(x, (number / 64 % 64) as f32 - 31.5, 0.0);
        (transform, sprite.clone().with_y_sort(true))
    }));
    let shown = studio.shoot(|frame| world.draw(frame));
    assert_eq!((studio.stats.draw_calls, studio.stats.instances, shown.count(WHITE)), (1, 100_000, 64 * 64));
}

#[test]
fn eight_textures_and_any_shapes_share_a_draw_call_and_more_take_few() {
    let mut studio = Studio::new();
    for (count, calls) in [(2, 1), (8, 1), (9, 2), (30, 4)] {
        let pixels = noise(count);
        // Their sizes differ, as each unit's must be told.
        let sprites: Vec<_> = (1..)
            .zip(&pixels)
            .map(|(width, &pixel)| studio.sprite(width, &vec![pixel; width as usize]))
            .collect();
        let shown = studio.shoot(|frame| {
            frame.push_camera(&pixel_camera(), moved(32.0, 32.0, 0.0));
            for (x, sprite) in (0_u8..).zip(&sprites) {
                let mut pen =
                    if u32::from(x) < count / 2 { frame.world() } else { frame.screen(Anchor::BottomLeft) };
                pen.rect(rect(x.into(), 0.0, 1.0, 1.0), Color::WHITE);
                pen.image(sprite.texture.key(), rect(x.into(), 0.0, 1.0, 1.0), &ImageStyle::default());
            }
        });
        assert_eq!((shown.expect_image(count, &pixels, 1), studio.stats.draw_calls), ([0, 63], calls));
    }
}

#[test]
fn a_pen_knows_what_can_be_seen_of_its_plane() {
    let visible = |camera: Option<Camera>, anchor: Option<Anchor>, place: Affine3A| {
        let mut frame = Frame::default();
        frame.set_window(UVec2::new(400, 200), 2.0);
        camera.iter().for_each(|camera| frame.push_camera(camera, moved(10.0, 0.0, 50.0)));
        let pen = if let Some(anchor) = anchor { frame.screen(anchor) } else { frame.world() };
        let seen = pen.with_placement(place).visible();
        [seen.min, seen.max].map(|corner| corner.round().as_ivec2().to_array())
    };
    let (flat, small) = (Some(pixel_camera()), Some(pixel_camera().with_resolution(UVec2::new(40, 30))));
    assert_eq!(visible(None, Some(Anchor::TopRight), STILL), [[-200, -100], [0, 0]]);
    assert_eq!(visible(small.clone(), Some(Anchor::Bottom), moved(5.0, 0.0, 0.0)), [[-25, 0], [15, 30]]);
    // In the world there is a unit of the screen to spare.
    assert_eq!(visible(small, None, STILL), [[-11, -16], [31, 16]]);
    assert_eq!(visible(flat.clone(), None, scaled(-0.5, 0.5, 1.0)), [[-222, -102], [182, 102]]);
    assert_eq!(visible(Some(deep_camera()), None, STILL), [[-91, -51], [111, 51]]);
    let floor = moved(0.0, -1.0, 0.0) * Affine3A::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    assert_eq!(
        visible(Some(deep_camera().with_z_range([0.5, 100.0])), None, floor),
        [[-192, -49], [212, 50]]
    );
    for (camera, place) in
        [(None, STILL), (flat.clone(), moved(0.0, 0.0, 5000.0)), (flat, scaled(0.0, 0.0, 0.0))]
    {
        assert_eq!(visible(camera, None, place), [[0, 0]; 2]);
    }
}

#[test]
fn a_wide_image_or_rectangle_among_others_is_drawn_in_its_turn_and_the_same() {
    let mut studio = Studio::new();
    let pixels = noise(4);
    let sprite = studio.sprite(2, &pixels);
    let mut shoot = |reach: f32| {
        let shown = studio.shoot(|frame| {
            let mut pen = frame.screen(Anchor::BottomLeft);
            pen.rect(rect(0.0, 0.0, 64.0, reach), Color::WHITE);
            pen.image(sprite.texture.key(), rect(8.0, 8.0, 2.0, 2.0), &ImageStyle::default());
            let column = Region::new(1, 0, 1, 1);
            pen.image(
                sprite.texture.key(),
                rect(32.0, 0.0, 32.0, 2.0 * reach),
                &ImageStyle::default().with_region(column),
            );
            pen.circle(Vec2::splat(32.0), 9.0, Color::BLACK);
        });
        (shown, studio.stats.draw_calls)
    };
    let ((narrow, few), (wide, more)) = (shoot(64.0), shoot(640.0));
    assert_eq!((few, more), (1, 4));
    assert!((0..64).all(|y| (0..64).all(|x| narrow.at(x, y) == wide.at(x, y))));
    assert_eq!(wide.at(60, 60)[..3], pixels[1][..3]);
}
