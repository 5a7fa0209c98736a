//! Nearest, in-radius and ray queries, against a look at every collider.

use caique_core::glam::Vec3;
use caique_core::{Entities, Entity, Hit, Random, SpatialFilter, Transform};
use caique_ecs::{Collider, Schedule, Velocity, World};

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

/// Changes colliders in every way. They lie on a lattice, so that many hits tie.
fn meddle(world: &mut World, random: &mut Random) {
    let place = Transform::at(vector(random, 3.0).round() * 0.7);
    let all: Vec<_> = world.entities().collect();
    let [one, other] = [(); 2].map(|()| all.get(random.below(all.len())).copied().unwrap_or(Entity::GONE));
    match random.below(14) {
        0..3 => _ = world.spawn((place, Collider::default())),
        3 => _ = world.spawn((place, Collider::sphere(0.5), Velocity::linear(Vec3::X))),
        4 => _ = world.despawn(one),
        5 => {
            // The slot gets a new tenant that has no transform.
            let bare = world.read::<Entity>().with::<Collider>().without::<Transform>().into_iter().next();
            bare.into_iter().for_each(|bare| _ = world.despawn(bare));
            let collider = (Collider::default().with_offset(place.position),);
            if random.chance(0.5) { _ = world.spawn(collider) } else { _ = world.spawn_batch([collider]) }
        }
        6 => world.set_active(one, random.chance(0.6)),
        7 => _ = world.set_parent(one, Some(other).filter(|_| random.chance(0.7))),
        8 => _ = world.insert(one, place),
        9 => world.get_mut::<Collider>(one).into_iter().for_each(|collider| collider.offset = place.position),
        10 => world.query::<&mut Collider>().for_each(|collider| collider.solid = random.chance(0.2)),
        11 if world.remove::<Collider>(one).is_none() => _ = world.insert(one, Collider::default()),
        12 if world.remove::<Velocity>(one).is_none() => _ = world.insert(one, Velocity::default()),
        _ => world.propagate_transforms(),
    }
}

#[test]
fn an_update_begins_with_searches_that_see_what_a_refresh_would() {
    fn search(world: &World, mut random: Random) -> Vec<Hit> {
        let mut hits = Vec::new();
        for _ in 0..20 {
            let (point, filter) =
                (vector(&mut random, 5.0), SpatialFilter::default().with_solid_only(random.chance(0.3)));
            hits.extend(world.nearest(point, filter));
            hits.extend(world.within(point, 2.0, filter));
            hits.extend(world.raycast(point, vector(&mut random, 1.0) - point, 20.0, filter));
        }
        hits
    }
    for seed in 0..8 {
        let (mut world, mut random) = (world(), Random::new(seed));
        let mut asked = random.clone();
        let compare = move |world: &mut World, _| {
            asked.bits();
            let found = search(world, asked.clone());
            world.refresh_colliders();
            let is_same = found == search(world, asked.clone());
            world.insert_resource((is_same, found.len()));
            Ok(())
        };
        world.add_system("compare", Schedule::new(), compare).unwrap();
        for update in 0..150 {
            (0..random.below(4)).for_each(|_| meddle(&mut world, &mut random));
            step(&mut world);
            let (is_same, count): (bool, usize) = world.remove_resource().unwrap();
            assert!(is_same && (count > 0 || update < 50), "seed {seed}, update {update}");
        }
    }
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
