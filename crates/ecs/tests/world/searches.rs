//! Nearest, in-radius and ray queries, against a look at every collider.

use caique_core::glam::Vec3;
use caique_core::{Entities, Random, SpatialFilter, Transform};
use caique_ecs::{Collider, World};

use crate::rig::{step, world};
use crate::shapes::{LAYERS, Placed, SPREADS, placed, vector};

const ROUNDING: f64 = 2e-3;

fn is_close(found: f32, wanted: f64) -> bool {
    (f64::from(found) - wanted).abs() < ROUNDING + wanted * 1e-5
}

/// Asks `check` about random points in random worlds, giving it the colliders that the filter takes.
fn for_random_points(mut check: impl FnMut(&World, &[&Placed], SpatialFilter, Vec3, &mut Random)) {
    for (seed, count) in [0, 1, 4, 5, 30, 300].into_iter().enumerate() {
        for spread in SPREADS {
            println!("{count} {spread:?}");
            let (mut world, mut random) = (world(), Random::new(seed as u64));
            let entities: Vec<_> = (0..count).map(|_| spread.spawn(&mut world, &mut random)).collect();
            step(&mut world);
            // After the update, so that the index still holds them.
            entities.iter().skip(2).step_by(9).for_each(|&entity| world.set_active(entity, false));
            entities.iter().skip(3).step_by(9).for_each(|&entity| _ = world.despawn(entity));
            let all = placed(&world);
            for _ in 0..60 {
                let mut filter = SpatialFilter::default().with_layers(&LAYERS[random.below(4)..]);
                filter.except = entities.get(random.below(count)).copied();
                let is_taken = |one: &&Placed| {
                    let is_on_layer =
                        filter.layers.is_empty() || filter.layers.contains(&one.collider.layer());
                    is_on_layer && filter.except != Some(one.entity)
                };
                let point = (spread.place(&mut random) + vector(&mut random, 1.0)).min(Vec3::splat(700.0));
                check(&world, &Vec::from_iter(all.iter().filter(is_taken)), filter, point, &mut random);
            }
        }
    }
}

#[test]
fn the_nearest_collider_is_the_one_that_brute_force_finds() {
    for_random_points(|world, all, filter, point, _| {
        let distance = |one: &&Placed| one.distance(point.as_dvec3()).max(0.0);
        let (found, wanted) = (world.nearest(point, filter), all.iter().map(distance).reduce(f64::min));
        assert_eq!(found.is_some(), wanted.is_some());
        let Some((hit, wanted)) = found.zip(wanted) else { return };
        let owner = all.iter().find(|one| one.entity == hit.entity).unwrap();
        assert!(
            is_close(hit.distance, wanted) && is_close(hit.distance, distance(owner)),
            "{hit:?}, not {wanted}"
        );
        assert!(
            wanted > 1e6 || owner.distance(hit.point.as_dvec3()).abs() < ROUNDING,
            "{hit:?} is off its surface"
        );
    });
}

#[test]
fn the_colliders_within_a_radius_are_those_that_brute_force_finds() {
    let mut hits = 0;
    for_random_points(|world, all, filter, point, random| {
        let radius = random.range(0.0..5.0);
        let found = world.within(point, radius, filter);
        assert!(found.is_sorted_by_key(|hit| hit.distance));
        let mut accounted = 0;
        for one in all {
            let distance = one.distance(point.as_dvec3()).max(0.0);
            let hit = found.iter().find(|hit| hit.entity == one.entity);
            assert!(is_close(radius, distance) || hit.is_some() == (distance < radius.into()));
            assert!(hit.is_none_or(|hit| is_close(hit.distance, distance)));
            accounted += usize::from(hit.is_some());
        }
        assert_eq!(accounted, found.len());
        hits += accounted;
    });
    assert!(hits > 2_000);
}

#[test]
fn a_ray_hits_what_brute_force_says_it_enters_first() {
    let mut hits = 0;
    for_random_points(|world, all, filter, origin, random| {
        let mut direction = vector(random, 3.0);
        if let Some(target) = all.get(random.below(all.len() * 2)) {
            direction = target.center.as_vec3() + direction / 4.0 - origin;
        }
        // Rays along a plane or an axis divide by zero.
        (0..random.below(3)).for_each(|_| direction[random.below(3)] = 0.0);
        let (reach, unit) = ([4.0, 50.0, 1e4][random.below(3)], direction.as_dvec3().normalize());
        let entries = all.iter().filter_map(|one| Some((one.entry(origin.as_dvec3(), unit)?, one.entity)));
        let wanted = entries.filter(|&(time, _)| time <= reach.into()).min_by(|a, b| a.0.total_cmp(&b.0));
        let found = world.raycast(origin, direction, reach, filter);
        assert_eq!(found.is_some(), wanted.is_some(), "{found:?}, not {wanted:?}");
        let Some((hit, (distance, _))) = found.zip(wanted) else { return };
        assert!(is_close(hit.distance, distance), "{hit:?}, not {wanted:?}");
        let owner = all.iter().find(|one| one.entity == hit.entity).unwrap();
        assert!(
            is_close(0.1, owner.distance((hit.point + hit.normal * 0.1).as_dvec3())),
            "{hit:?} faces wrongly"
        );
        hits += 1;
    });
    assert!(hits > 200);
}

#[test]
fn searches_see_a_change_after_an_update_or_a_refresh_and_can_skip_triggers() {
    let (mut world, all) = (world(), SpatialFilter::default());
    let trigger = world.spawn((Transform::at(Vec3::X * 2.0), Collider::default()));
    let wall = world.spawn((Transform::at(Vec3::X * 5.0), Collider::default().with_solid(true)));
    assert_eq!(world.nearest(Vec3::ZERO, all), None);
    world.refresh_colliders();
    let first = |filter| {
        world.raycast(Vec3::ZERO, Vec3::X, f32::INFINITY, filter).map(|hit| (hit.entity, hit.distance))
    };
    assert_eq!([first(all), first(all.with_solid_only(true))], [Some((trigger, 1.5)), Some((wall, 4.5))]);
}

#[test]
fn a_search_that_makes_no_sense_finds_nothing() {
    let (mut world, all) = (world(), SpatialFilter::default());
    world.spawn((Transform::at(Vec3::X * 2.0), Collider::default()));
    world.refresh_colliders();
    assert_eq!(world.within(Vec3::ZERO, f32::INFINITY, all).len(), 1);
    assert_eq!(world.nearest(Vec3::NAN, all), None);
    for (point, radius) in [(Vec3::NAN, 9.0), (Vec3::X * 2.0, -1.0), (Vec3::X * 2.0, f32::NAN)] {
        assert_eq!(world.within(point, radius, all), []);
    }
    for (direction, reach) in [(Vec3::ZERO, 9.0), (Vec3::NAN, 9.0), (Vec3::X, -1.0), (Vec3::X, f32::NAN)] {
        assert_eq!(world.raycast(Vec3::ZERO, direction, reach, all), None);
    }
}
