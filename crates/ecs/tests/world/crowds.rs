//! The sprites that a world puts in a frame, however it has changed since the last.

use caique_core::glam::{Affine3A, Quat, Vec2, Vec3};
use caique_core::{
    Assets, Color, Conventions, Entity, Frame, Image, Random, Region, Sprite, Text, Texture, Transform,
};
use caique_ecs::{World, WorldTransform};

fn anywhere(random: &mut Random) -> Transform {
    let position = Vec3::new(random.range(-50.0..50.0), random.range(-50.0..50.0), 0.0);
    Transform::at(position).with_rotation(Quat::from_rotation_z(random.unit()))
}

/// The usual one, and then ones that cannot join it.
fn sprites() -> Vec<Sprite> {
    let assets = Assets::default();
    let texture = || assets.add(Texture::new(assets.add(Image::from_rgba(1, 1, vec![0; 4]).unwrap())));
    let usual = Sprite::new(texture());
    vec![
        usual.clone(),
        Sprite::new(texture()),
        usual.clone().with_layer(1),
        usual.clone().with_y_sort(true),
        usual.clone().with_size(Vec2::ONE),
        usual.with_region(Region::new(0, 0, 1, 1)),
    ]
}

/// `all` are in the order in which they were made.
fn change(world: &mut World, all: &mut Vec<Entity>, sprites: &[Sprite], random: &mut Random) {
    let (entity, place) = (all[random.below(all.len())], anywhere(random));
    let (usual, red) = (sprites[0].clone().with_flip([random.chance(0.5), true]), random.unit());
    match random.below(14) {
        0 => _ = world.despawn(entity),
        1 => all.push(world.spawn((place, usual))),
        2 if world.despawn(entity) => all.extend(world.spawn_batch([(place, usual)])),
        3 => world.set_active(entity, false),
        4 => all.iter().for_each(|&entity| world.set_active(entity, true)),
        5 => _ = world.insert(entity, sprites[random.below(sprites.len())].clone()),
        6 => _ = world.remove::<Sprite>(entity),
        7 => _ = world.remove::<Transform>(entity),
        8 => _ = world.insert(entity, Text::new("a")),
        9 => world.get_mut::<Sprite>(entity).into_iter().for_each(|sprite| sprite.color.r = red),
        10 => world.query::<&mut Sprite>().for_each(|sprite| sprite.color = Color { g: red, ..sprite.color }),
        11 => world.query::<&mut Transform>().par_for_each(|transform| transform.position.x += red),
        12 => _ = world.update(0.1, std::time::Duration::ZERO),
        _ => _ = world.insert(entity, place),
    }
}

fn listed(frame: &Frame) -> Vec<impl PartialEq + use<>> {
    let list = frame.world_list();
    let read = |item: caique_core::CanvasItem| {
        let image = match item.content() {
            caique_core::CanvasContent::Image(image) => {
                Some((image.texture(), image.color(), image.pivot(), image.region([9, 9].into())))
            }
            _ => None,
        };
        (item.origin(), item.axes(), item.layer(), item.y_sort(), image)
    };
    list.items().map(read).collect()
}

#[test]
fn a_frame_holds_every_active_sprite_as_it_is_now_and_in_order() {
    let sprites = sprites();
    for (seed, count, frames) in [(0, 1026, 150), (1, 4100, 60), (2, 20_000, 25)] {
        let (random, mut world, mut frame) = (&mut Random::new(seed), World::new(), Frame::default());
        let mut all = world.spawn_batch((0..count).map(|_| (anywhere(random), sprites[0].clone())));
        for number in 0..frames {
            frame.begin(Conventions::Standard, 0.0);
            world.draw(&mut frame);
            let mut singly = Frame::default();
            for &entity in all.iter().filter(|&&entity| world.is_active(entity)) {
                let place = &world.get(entity).map_or(Affine3A::IDENTITY, WorldTransform::matrix);
                assert_eq!(*place, world.get(entity).map_or(Affine3A::IDENTITY, Transform::to_affine));
                let mut pen = singly.world().with_placement(*place);
                world.get(entity).into_iter().for_each(|sprite| pen.sprite(sprite));
                world.get(entity).into_iter().for_each(|text| pen.label(text));
            }
            assert!(listed(&frame) == listed(&singly), "seed {seed}, frame {number}");
            let are_all_in_runs =
                frame.world_list().stretches().all(|stretch| stretch.singles().count() == 0);
            assert!(number > 0 || are_all_in_runs);
            (0..random.below(4)).for_each(|_| change(&mut world, &mut all, &sprites, random));
        }
    }
}
