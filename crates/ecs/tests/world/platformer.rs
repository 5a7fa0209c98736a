//! Velocity, and solids that stop and slide: what a platformer's character needs.

use caique_core::glam::{Quat, Vec2, Vec3};
use caique_core::{Allowance, Entities, Entity, Event, Random, Transform};
use caique_ecs::{Collider, Velocity, World};

use crate::rig::{DT, step, world};
use crate::shapes::{placed, vector};

/// More than the gap that solids keep.
const NEAR: f32 = 0.01;

/// One unit across, in each of the four shapes.
fn heroes() -> [Collider; 4] {
    [Collider::default(), Collider::sphere(0.5), Collider::rect(Vec2::ONE), Collider::circle(0.5)]
}

fn block(world: &mut World, center: impl Into<Vec3>, size: impl Into<Vec3>) -> Entity {
    world.spawn((Transform::at(center.into()), Collider::cuboid(size.into()).with_solid(true)))
}

/// Its top is at zero.
fn floor(world: &mut World) -> Entity {
    block(world, [0.0, -0.5, 0.0], [200.0, 1.0, 200.0])
}

fn mover(world: &mut World, at: impl Into<Vec3>, collider: Collider, velocity: impl Into<Vec3>) -> Entity {
    world.spawn((Transform::at(at.into()), collider.with_solid(true), Velocity::linear(velocity.into())))
}

fn position(world: &World, entity: Entity) -> Vec3 {
    world.world_transform(entity).unwrap().translation.into()
}

fn velocity(world: &mut World, entity: Entity) -> &mut Vec3 {
    &mut world.get_mut::<Velocity>(entity).unwrap().linear
}

/// One frame under gravity, with the stick held.
fn walk(world: &mut World, hero: Entity, speed: f32) {
    let linear = velocity(world, hero);
    *linear = Vec3::new(speed, linear.y - 20.0 * DT, linear.z);
    step(world);
}

#[track_caller]
fn assert_at(world: &World, entity: Entity, wanted: impl Into<Vec3>) {
    let (found, wanted) = (position(world, entity), wanted.into());
    assert!(found.abs_diff_eq(wanted, NEAR), "at {found}, not {wanted}");
}

#[test]
fn velocity_moves_and_turns_an_entity_in_its_parents_space() {
    for collider in [None, Some(Collider::default()), Some(Collider::default().with_solid(true))] {
        let mut world = world();
        let turned = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
        let parent = world.spawn((Transform::IDENTITY.with_rotation(turned).with_scale(Vec3::splat(2.0)),));
        let child = world.spawn((Transform::IDENTITY, Velocity::linear(Vec3::X * 3.0).with_angular(Vec3::Y)));
        collider.into_iter().for_each(|collider| _ = world.insert(child, collider));
        world.set_parent(child, parent).unwrap();
        (0..64).for_each(|_| _ = step(&mut world));
        assert_at(&world, child, [0.0, 6.0, 0.0]);
        assert!(
            world.get::<Transform>(child).unwrap().rotation.abs_diff_eq(Quat::from_rotation_y(1.0), 1e-4)
        );
    }
}

#[test]
fn a_character_lands_rests_without_jitter_and_leaves_the_ground_when_it_jumps() {
    for shape in heroes() {
        let mut world = world();
        let (ground, hero) = (floor(&mut world), mover(&mut world, [0.0, 3.0, 0.0], shape, Vec3::ZERO));
        let mut heard = Vec::new();
        let mut run = |world: &mut World, frames| {
            for _ in 0..frames {
                walk(world, hero, 0.0);
                heard.extend(
                    world.events().filter(|(to, _)| *to == Some(hero)).map(|(_, event)| event.clone()),
                );
            }
        };
        run(&mut world, 5);
        assert!(!world.is_grounded(hero));
        run(&mut world, 60);
        assert_at(&world, hero, [0.0, 0.5, 0.0]);
        let rest = position(&world, hero);
        run(&mut world, 200);
        assert!(position(&world, hero).abs_diff_eq(rest, 1e-5) && *velocity(&mut world, hero) == Vec3::ZERO);
        assert!(world.is_grounded(hero) && !world.is_grounded(ground));
        velocity(&mut world, hero).y = 8.0;
        run(&mut world, 1);
        assert!(!world.is_grounded(hero));
        let [Event::CollisionEntered(landing), Event::CollisionExited(_)] = heard[..] else {
            panic!("{heard:?}")
        };
        assert_eq!((landing.other, landing.normal, landing.solid), (ground, Vec3::Y, true));
    }
}

#[test]
fn a_character_crosses_a_floor_of_tiles_at_full_speed_and_grounded_all_the_way() {
    for (shape, origin) in heroes().into_iter().flat_map(|shape| [0.0, 4_000.0].map(|x| (shape.clone(), x))) {
        for speed in [5.0, -1.0, 31.0] {
            let mut world = world();
            (-40..40).for_each(|tile| _ = block(&mut world, [origin + tile as f32, -0.5, 0.0], Vec3::ONE));
            // Placed by hand, exactly on the surface.
            let hero = mover(&mut world, [origin, 0.5, 0.0], shape.clone(), Vec3::ZERO);
            for frame in 0..64 {
                walk(&mut world, hero, speed);
                let moving = *velocity(&mut world, hero);
                assert!(world.is_grounded(hero), "{:?} left the ground in frame {frame}", shape.shape);
                assert!(
                    moving.abs_diff_eq(Vec3::X * speed, 0.02),
                    "{:?} tripped: {moving} at {origin}",
                    shape.shape
                );
            }
            assert_at(&world, hero, [origin + speed, 0.5, 0.0]);
        }
    }
}

#[test]
fn a_character_stands_still_at_a_thousand_frames_a_second() {
    for shape in heroes() {
        let mut world = world();
        floor(&mut world);
        let hero = mover(&mut world, [0.0, 0.5, 0.0], shape, Vec3::ZERO);
        step(&mut world);
        let rest = position(&world, hero);
        for _ in 0..100 {
            velocity(&mut world, hero).y -= 0.02;
            world.update(0.001, Allowance::UNLIMITED);
            assert_eq!((position(&world, hero), *velocity(&mut world, hero)), (rest, Vec3::ZERO));
        }
    }
}

#[test]
fn a_character_pressed_to_a_wall_of_tiles_falls_freely_and_finds_no_foothold() {
    for shape in heroes() {
        let mut world = world();
        (-30..3).for_each(|tile| _ = block(&mut world, [1.0, tile as f32, 0.0], Vec3::ONE));
        let hero = mover(&mut world, [-0.1, 0.0, 0.0], shape, Vec3::ZERO);
        for _ in 0..64 {
            walk(&mut world, hero, 4.0);
            assert!(!world.is_grounded(hero));
        }
        assert!((velocity(&mut world, hero).y + 20.0).abs() < 0.1);
        assert!(position(&world, hero).x.abs() < NEAR);
        // Just above a seam, the corner of the next tile is as near as the wall is.
        for hair in 0..40 {
            world.get_mut::<Transform>(hero).unwrap().position.y = -5.0 + hair as f32 * 1e-4;
            *velocity(&mut world, hero) = Vec3::X;
            step(&mut world);
            assert!(!world.contacts(hero).is_empty() && !world.is_grounded(hero), "a foothold at {hair}");
        }
    }
}

#[test]
fn a_character_slides_along_a_wall_and_comes_to_rest_in_a_corner() {
    for shape in &heroes()[..2] {
        let mut world = world();
        floor(&mut world);
        block(&mut world, [2.0, 0.0, 0.0], [1.0, 20.0, 50.0]);
        block(&mut world, [0.0, 0.0, 6.0], [50.0, 20.0, 1.0]);
        let hero = mover(&mut world, [0.0, 0.6, 0.0], shape.clone(), [4.0, -4.0, 4.0]);
        (0..64).for_each(|_| _ = step(&mut world));
        assert_at(&world, hero, [1.0, 0.5, 4.0]);
        assert_eq!(*velocity(&mut world, hero), Vec3::Z * 4.0);
        for _ in 0..64 {
            *velocity(&mut world, hero) = Vec3::new(4.0, -4.0, 4.0);
            step(&mut world);
        }
        assert_at(&world, hero, [1.0, 0.5, 5.0]);
        assert_eq!((*velocity(&mut world, hero), world.contacts(hero).len()), (Vec3::ZERO, 3));
    }
}

#[test]
fn a_ceiling_ends_a_jump_and_a_ledge_ends_the_ground() {
    let mut world = world();
    block(&mut world, [0.0, -0.5, 0.0], [4.0, 1.0, 4.0]);
    block(&mut world, [0.0, 2.5, 0.0], Vec3::ONE);
    let hero = mover(&mut world, [0.0, 0.5, 0.0], Collider::default(), [0.0, 100.0, 0.0]);
    step(&mut world);
    assert_at(&world, hero, [0.0, 1.5, 0.0]);
    assert_eq!((world.contacts(hero)[0].normal, *velocity(&mut world, hero)), (Vec3::NEG_Y, Vec3::ZERO));
    (0..64).for_each(|_| walk(&mut world, hero, 2.45));
    assert!(world.is_grounded(hero), "its heel is still on the ledge");
    (0..3).for_each(|_| walk(&mut world, hero, 2.45));
    assert!(!world.is_grounded(hero));
}

#[test]
fn nothing_tunnels_through_a_thin_wall_at_any_speed() {
    for shape in heroes() {
        for speed in [10.0, 1e3, 1e5, 1e7] {
            let mut world = world();
            let wall = block(&mut world, [5.0, 0.0, 0.0], [0.001, 9.0, 9.0]);
            let bullet = mover(&mut world, Vec3::ZERO, shape.clone(), Vec3::X * speed);
            world.update(1.0, Allowance::UNLIMITED);
            assert_at(&world, bullet, [4.5, 0.0, 0.0]);
            assert_eq!(world.contacts(bullet)[0].other, wall);
        }
    }
}

#[test]
fn a_solid_that_glances_off_within_one_update_is_still_reported() {
    let mut world = world();
    let post = block(&mut world, [2.0, 2.0, 0.0], [1.0, 3.0, 1.0]);
    let hero = mover(&mut world, Vec3::ZERO, Collider::default(), [10.0, 10.0, 0.0]);
    world.update(1.0, Allowance::UNLIMITED);
    assert_at(&world, hero, [1.0, 10.0, 0.0]);
    assert_eq!(
        Vec::from_iter(world.contacts(hero).iter().map(|hit| (hit.other, hit.normal))),
        [(post, Vec3::NEG_X)]
    );
    step(&mut world);
    assert_eq!(world.contacts(hero), []);
}

#[test]
fn two_moving_solids_stop_each_other_and_one_without_a_velocity_is_never_moved() {
    let mut world = world();
    let [left, right] = [-1.0, 1.0]
        .map(|side| mover(&mut world, Vec3::X * side * 5.0, Collider::default(), Vec3::X * side * -900.0));
    let still = [0.0, 0.5].map(|x| block(&mut world, [x, 10.0, 0.0], Vec3::ONE));
    step(&mut world);
    assert!((position(&world, right).x - position(&world, left).x - 1.0).abs() < NEAR);
    assert_eq!(still.map(|entity| position(&world, entity).x), [0.0, 0.5]);
}

#[test]
fn a_solid_with_a_velocity_and_no_transform_stays_put_and_still_stops_others() {
    let mut world = world();
    world.spawn((Collider::default().with_solid(true), Velocity::linear(Vec3::Y)));
    let hero = mover(&mut world, [-3.0, 0.0, 0.0], Collider::default(), [900.0, 0.0, 0.0]);
    step(&mut world);
    assert_at(&world, hero, [-1.0, 0.0, 0.0]);
}

#[test]
fn a_solid_passes_through_triggers_masked_layers_inactive_walls_and_what_it_carries() {
    let mut world = world();
    let wall = |x: f32, collider: Collider| (Transform::at(Vec3::X * x), collider.with_solid(true));
    world.spawn((Transform::at(Vec3::X * 2.0), Collider::default()));
    world.spawn(wall(4.0, Collider::default().with_layer("fence")));
    world.spawn(wall(6.0, Collider::default().with_mask(&["enemy"])));
    let [door, shield, _] = [8.0, 1.0, 12.0].map(|x| world.spawn(wall(x, Collider::default())));
    world.set_active(door, false);
    let hero = mover(&mut world, Vec3::ZERO, Collider::default().with_mask(&["default"]), [50.0, 0.0, 0.0]);
    world.set_parent(shield, hero).unwrap();
    world.update(1.0, Allowance::UNLIMITED);
    assert_at(&world, hero, [11.0, 0.0, 0.0]);
}

#[test]
fn a_character_put_inside_a_floor_comes_out_by_the_shortest_way() {
    for shape in heroes() {
        let mut world = world();
        (-3..3).for_each(|tile| _ = block(&mut world, [tile as f32, -0.5, 0.0], Vec3::ONE));
        let hero = mover(&mut world, [0.1, 0.2, 0.0], shape, Vec3::ZERO);
        step(&mut world);
        assert_at(&world, hero, [0.1, 0.5, 0.0]);
        assert!(world.is_grounded(hero));
    }
}

#[test]
fn a_lift_that_a_script_moves_raises_its_rider() {
    let mut world = world();
    let (lift, hero) =
        (floor(&mut world), mover(&mut world, [0.0, 0.5, 0.0], Collider::default(), Vec3::ZERO));
    for _ in 0..64 {
        world.get_mut::<Transform>(lift).unwrap().position.y += 2.0 * DT;
        walk(&mut world, hero, 0.0);
        assert!(world.is_grounded(hero));
    }
    assert_at(&world, hero, [0.0, 2.5, 0.0]);
}

#[test]
fn a_child_of_a_moving_platform_rides_it_in_any_direction() {
    for heading in [Vec3::Y * 3.0, Vec3::NEG_Y * 3.0, Vec3::new(30.0, 1.0, 0.0)] {
        for is_rider_older in [true, false] {
            let mut world = world();
            let mut pair = [(); 2].map(|()| mover(&mut world, Vec3::ZERO, Collider::default(), Vec3::ZERO));
            pair.rotate_left(usize::from(is_rider_older));
            let [platform, hero] = pair;
            *velocity(&mut world, platform) = heading;
            world.insert(hero, Transform::at(Vec3::Y));
            world.set_parent(hero, platform).unwrap();
            for _ in 0..64 {
                walk(&mut world, hero, 0.0);
                assert_at(&world, hero, position(&world, platform) + Vec3::Y);
                assert!(world.is_grounded(hero));
            }
            assert_at(&world, platform, heading);
        }
    }
}

#[test]
fn solids_thrown_about_a_cluttered_room_never_overlap_or_escape() {
    for seed in 0..6 {
        let (mut world, mut random) = (world(), Random::new(seed));
        for (axis, side) in (0..3).flat_map(|axis| [(axis, -6.0), (axis, 6.0)]) {
            block(&mut world, Vec3::AXES[axis] * side, Vec3::splat(13.0) - Vec3::AXES[axis] * 12.99);
        }
        let mut movers = Vec::new();
        for cell in 0..27 {
            let at = Vec3::new((cell % 3) as f32, (cell / 3 % 3) as f32, (cell / 9) as f32) * 4.0 - 4.0;
            let shapes =
                [Collider::cuboid(vector(&mut random, 1.0) + 1.5), Collider::sphere(random.range(0.3..1.4))];
            let entity = mover(&mut world, at, shapes[random.below(2)].clone(), Vec3::ZERO);
            if cell % 2 == 0 { _ = world.remove::<Velocity>(entity) } else { movers.push(entity) }
        }
        for frame in 0..200 {
            for &entity in &movers {
                let fastest = [5.0, 80.0, 3_000.0][random.below(3)];
                *velocity(&mut world, entity) += vector(&mut random, fastest);
            }
            step(&mut world);
            let all = placed(&world);
            for one in all.iter().filter(|one| movers.contains(&one.entity)) {
                let least = all.iter().filter(|other| other.entity != one.entity).map(|other| one.gap(other));
                let least = least.fold(f64::MAX, f64::min);
                assert!(
                    least > -1e-3 && one.center.abs().max_element() < 6.0,
                    "seed {seed}, frame {frame}: {least}"
                );
            }
        }
    }
}
