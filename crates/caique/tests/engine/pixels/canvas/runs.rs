//! Runs of sprites, which the GPU places, beside the same sprites drawn singly.

use std::sync::Arc;

use caique::core::SpriteRun;
use caique::ecs::World;
use caique::prelude::Transform;

use super::*;

type Placed = (Sprite, Affine3A);

/// Both pictures, and the draw calls and instances of the first.
fn shoot_both(
    studio: &mut Studio,
    camera: &(Camera, Affine3A),
    sprites: &[Placed],
) -> ([Picture; 2], [usize; 2]) {
    let mut run = SpriteRun::default();
    assert_eq!(run.fill(sprites.iter().map(|(sprite, place)| (sprite, place))), sprites.len());
    let run = Arc::new(run);
    let whole = studio.shoot(|frame| {
        frame.push_camera(&camera.0, camera.1);
        frame.push_sprites(&run);
    });
    let counts = [studio.stats.draw_calls, studio.stats.instances];
    let singly = studio.shoot(|frame| {
        frame.push_camera(&camera.0, camera.1);
        sprites.iter().for_each(|(sprite, place)| frame.world().with_placement(*place).sprite(sprite));
    });
    ([whole, singly], counts)
}

fn differing([one, other]: &[Picture; 2]) -> usize {
    let differs =
        |at: &UVec2| (0..3).any(|part| one.at(at.x, at.y)[part].abs_diff(other.at(at.x, at.y)[part]) > 1);
    one.places().filter(differs).count()
}

#[test]
fn a_run_looks_as_its_sprites_do_singly() {
    let (mut studio, mut random) = (Studio::new(), Random::new(1));
    let (smooth, far) = (studio.sprite(8, &noise(64)), moved(5000.25, -3000.5, 0.0));
    let nearest = Texture::new(studio.texture(8, &noise(64)).image).with_filter(Filter::Nearest);
    let nearest = Sprite::new(studio.assets.add(nearest));
    let cameras = [
        (pixel_camera(), STILL),
        (pixel_camera(), far),
        (pixel_camera().with_scale(16.0), moved(0.3, 0.6, 0.0)),
        (pixel_camera().with_resolution(UVec2::new(31, 21)), moved(0.4, 0.0, 0.0)),
        (pixel_camera(), Affine3A::from_rotation_z(0.3)),
        (deep_camera(), moved(0.0, 0.0, 40.0)),
    ];
    for (number, camera) in cameras.iter().cycle().take(48).enumerate() {
        let (has_regions, are_alike) = (number / 6 % 2 == 1, number / 12 % 2 == 1);
        let sprites = Vec::from_iter((0..12).map(|_| {
            let mut sprite = if number < 24 { smooth.clone() } else { nearest.clone() };
            let mut below = |end: usize| random.below(end) as u32;
            let size = if are_alike { [3, 4] } else { [1 + below(4), 1 + below(4)] };
            sprite.region = has_regions.then(|| Region::new(below(4), below(4), size[0], size[1]));
            (sprite.flip, sprite.pivot) = ([below(2) == 0, below(2) == 0], v(below(3) as f32 / 2.0, 0.5));
            sprite.color = Color::rgba(1.0, 0.5, 1.0, [1.0, 0.5][below(2) as usize]);
            let turned = Affine3A::from_rotation_z;
            let shapes = [
                STILL,
                scaled(2.0, 3.0, 1.0),
                scaled(0.4, 0.4, 1.0),
                turned(1.0),
                turned(90_f32.to_radians()),
            ];
            let shape = shapes[if are_alike { 0 } else { below(5) as usize }];
            let [x, y] =
                [camera.1.translation.x, camera.1.translation.y].map(|eye| eye + random.range(-20.0..20.0));
            (sprite, moved(x, y, 0.0) * shape)
        }));
        let (pictures, [calls, _]) = shoot_both(&mut studio, camera, &sprites);
        assert!(pictures[1].extent().is_some() && calls == 1, "case {number}");
        assert_eq!(differing(&pictures), 0, "case {number}");
    }
}

#[test]
fn the_cells_of_a_run_are_found_row_by_row() {
    let (mut studio, pixels) = (Studio::new(), noise(15));
    let texture = studio.sprite(5, &pixels).texture;
    let sprites = Vec::from_iter((0..6).map(|cell| {
        let frames = caique::core::SpriteAnimation::new([caique::core::SpriteFrame::Cell(cell)]);
        let mut sprite =
            Sprite::new(texture.clone()).with_grid(UVec2::new(2, 1)).with_animation("still", frames);
        sprite.set_animation(Some("still")).unwrap();
        (sprite.with_pivot(Vec2::ZERO), moved(2.0 * f32::from(cell), 0.0, 0.0))
    }));
    let ([whole, _], _) = shoot_both(&mut studio, &(pixel_camera(), STILL), &sprites);
    whole.expect_image(12, &Vec::from_iter(pixels.chunks(5).flat_map(|row| &row[..4]).copied()), 1);
}

#[test]
fn a_run_is_culled_sorted_and_rid_of_what_is_not_finite() {
    let (mut studio, camera) = (Studio::new(), (pixel_camera(), STILL));
    let sprite = studio.sprite(1, &[[255; 4]]).with_size(Vec2::splat(4.0));
    let near = (sprite.clone().with_color(color(RED)), moved(0.0, 0.0, 1.0));
    let at = |x: f32, z: f32| (sprite.clone(), moved(x, 0.0, z));
    for (sprites, seen) in [
        (vec![at(-8.0, 0.0), at(33.0, 0.0)], 2),
        (vec![at(-8.0, 0.0), at(90.0, 0.0), at(8.0, 0.0)], 2),
        (vec![at(90.0, 0.0), at(99.0, 0.0)], 0),
        (vec![at(0.0, 5000.0)], 0),
        (vec![at(-8.0, 0.0), at(f32::NAN, 0.0), (sprite.clone(), scaled(f32::MAX, 1.0, 1.0))], 1),
        (vec![near, at(1.0, 0.0)], 2),
    ] {
        let (pictures, [_, instances]) = shoot_both(&mut studio, &camera, &sprites);
        assert_eq!((instances, differing(&pictures)), (seen, 0), "{sprites:?}");
    }
}

#[test]
fn a_worlds_crowd_takes_one_draw_call_and_keeps_its_place_among_other_things() {
    let mut studio = Studio::new();
    let (sprite, mut world) = (studio.sprite(1, &[[255; 4]]), World::new());
    world.spawn((pixel_camera(),));
    let place = |number: i32| Vec3::new((number % 64) as f32 - 31.5, (number / 64 % 32) as f32 + 0.5, 0.0);
    world.spawn_batch((0..9000).map(|number| (Transform::at(place(number)), sprite.clone())));
    let shown = studio.shoot(|frame| world.draw(frame));
    assert_eq!((studio.stats.draw_calls, studio.stats.instances, shown.count(WHITE)), (1, 9000, 64 * 32));

    let shown = studio.shoot(|frame| {
        frame.world().with_layer(1).rect(rect(0.0, 0.0, 2.0, 2.0), color(RED));
        frame.world().rect(rect(-8.0, -4.0, 4.0, 8.0), color(RED));
        world.draw(frame);
        frame.world().rect(rect(8.0, 0.0, 1.0, 1.0), color(RED));
    });
    assert_eq!((studio.stats.draw_calls, shown.count(RED)), (3, 4 + 16 + 1));
}
