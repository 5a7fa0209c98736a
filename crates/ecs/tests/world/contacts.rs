//! Contacts and their events, against a test of every pair.

use std::collections::BTreeSet;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Entities, Entity, Event, Random, Transform};
use caique_ecs::{Collider, Velocity, World};

use crate::rig::{assert_mentions, problems, step, world};
use crate::shapes::{SPREADS, placed, vector};

/// A pair nearer to touching than this may go either way.
const ROUNDING: f64 = 2e-4;

type Pairs = BTreeSet<(Entity, Entity)>;

/// Returns the pairs that the world found, each from both sides.
fn check_contacts(world: &World) -> Pairs {
    let (all, mut pairs) = (placed(world), Pairs::new());
    for one in &all {
        let contacts = world.contacts(one.entity);
        contacts
            .iter()
            .for_each(|contact| assert!(pairs.insert((contact.entity, contact.other)), "found twice"));
        let mut accounted = 0;
        for other in all.iter().filter(|other| other.entity != one.entity && one.meets(other)) {
            let (gap, found) =
                (one.gap(other), contacts.iter().find(|contact| contact.other == other.entity));
            assert!(gap.abs() < ROUNDING || found.is_some() == (gap < 0.0), "{found:?} at a gap of {gap}");
            let Some(contact) = found else { continue };
            accounted += 1;
            // The normal is the shortest way out: that far along it, the two just touch.
            let left = one.moved(contact.normal.as_dvec3() * -gap).gap(other);
            assert!(contact.normal.is_normalized() && left.abs() < 1e-2, "{contact:?} leaves {left}");
        }
        assert_eq!(accounted, contacts.len(), "{} touches something that it cannot meet", one.entity);
    }
    pairs
}

fn events(world: &World, is_entry: bool) -> Pairs {
    let mut pairs = Pairs::new();
    for (target, event) in world.events() {
        if let (Event::CollisionEntered(contact), true) | (Event::CollisionExited(contact), false) =
            (event, is_entry)
        {
            assert!(target == Some(contact.entity) && pairs.insert((contact.entity, contact.other)));
        }
    }
    pairs
}

#[test]
fn contacts_and_their_events_agree_with_brute_force() {
    let mut changes = 0;
    for (seed, count) in [1, 2, 5, 40, 250].into_iter().enumerate() {
        for spread in SPREADS {
            println!("{count} {spread:?}");
            let (mut world, mut random) = (world(), Random::new(seed as u64));
            let mut entities: Vec<_> = (0..count).map(|_| spread.spawn(&mut world, &mut random)).collect();
            let mut before = Pairs::new();
            for frame in 0..10 {
                step(&mut world);
                let now = check_contacts(&world);
                let ended = before.difference(&now).filter(|(entity, _)| world.is_active(*entity));
                assert_eq!(events(&world, true), &now - &before);
                assert_eq!(events(&world, false), ended.copied().collect());
                changes += now.symmetric_difference(&before).count();
                before = now;

                // Some frames change nothing, so that what is kept from the last one is tested too.
                for _ in 0..(count / 8 + 1) * (frame % 3) {
                    let entity = entities[random.below(entities.len())];
                    match random.below(8) {
                        0 => _ = world.despawn(entity),
                        1 | 2 => entities.push(spread.spawn(&mut world, &mut random)),
                        3 => world.set_active(entity, !world.is_active(entity)),
                        4 => _ = world.remove::<Velocity>(entity),
                        5 => _ = world.insert(entity, Velocity::linear(vector(&mut random, 20.0))),
                        6 => _ = world.insert(entity, Collider::sphere(random.unit()).with_layer("hero")),
                        _ => _ = world.insert(entity, Transform::at(spread.place(&mut random))),
                    }
                }
            }
            assert_eq!(problems(&world), [""; 0]);
        }
    }
    assert!(changes > 3_000, "only {changes} contacts began or ended, which shows too little");
}

#[test]
fn a_crowd_of_thousands_agrees_with_brute_force() {
    let (mut world, mut random) = (world(), Random::new(1));
    let bodies = (0..2_500).map(|_| {
        (
            Transform::at(vector(&mut random, 11.0)),
            Collider::sphere(0.5),
            Velocity::linear(vector(&mut random, 9.0)),
        )
    });
    world.spawn_batch(bodies);
    (0..3).for_each(|_| _ = step(&mut world));
    assert!(check_contacts(&world).len() > 2_000);
}

#[test]
fn a_contact_with_the_heir_of_a_slot_is_a_new_contact() {
    let mut world = world();
    let [zone, first] = [(); 2].map(|()| world.spawn((Collider::default(),)));
    step(&mut world);
    world.despawn(first);
    let heir = world.spawn((Collider::default(),));
    assert_eq!(heir.index(), first.index());
    step(&mut world);
    assert_eq!(events(&world, false), Pairs::from([(zone, first)]));
    assert_eq!(events(&world, true), Pairs::from([(zone, heir), (heir, zone)]));
}

#[test]
fn a_collider_follows_the_position_scale_and_activity_of_its_parents() {
    let mut world = world();
    let target = world.spawn((Transform::at(Vec3::X * 10.0), Collider::default()));
    let giant = world.spawn((Transform::at(Vec3::X).with_scale(Vec3::splat(4.0)),));
    let fist = world.spawn((Transform::at(Vec3::X), Collider::sphere(0.25).with_offset(Vec3::X)));
    let mut touches_after = |change: &dyn Fn(&mut World)| {
        change(&mut world);
        step(&mut world);
        world.contacts(target).len()
    };
    assert_eq!(touches_after(&|_| ()), 0);
    assert_eq!(touches_after(&|world| world.set_parent(fist, giant).unwrap()), 1);
    assert_eq!(touches_after(&|world| world.set_active(giant, false)), 0);
    assert_eq!(touches_after(&|world| world.set_active(giant, true)), 1);
    assert_eq!(touches_after(&|world| world.get_mut::<Transform>(giant).unwrap().position.y = 2.0), 0);
}

#[test]
fn flat_shapes_meet_at_any_depth_and_others_do_not() {
    let mut world = world();
    let at = |x: f32, z: f32| Transform::at(Vec3::new(x, 0.0, z));
    let rect = world.spawn((at(0.0, 0.0), Collider::rect(Vec2::ONE)));
    let circle = world.spawn((at(0.9, 500.0), Collider::circle(0.5)));
    let boxes = [0.0, 5.0].map(|z| world.spawn((at(20.0, z), Collider::default())));
    step(&mut world);
    let contact = world.contacts(rect)[0];
    assert_eq!((contact.other, contact.normal, contact.solid), (circle, Vec3::NEG_X, false));
    assert_eq!(world.contacts(boxes[0]), []);
}

#[test]
fn a_collider_that_is_nowhere_touches_nothing_and_spoils_nothing() {
    let mut world = world();
    let [one, other] = [(); 2].map(|()| world.spawn((Transform::IDENTITY, Collider::default())));
    let solid = || Collider::default().with_solid(true);
    for bad in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN] {
        world.spawn((Transform::at(Vec3::splat(bad)), solid(), Velocity::default()));
        world.spawn((Transform::at(Vec3::X * bad), Collider::sphere(1.0)));
    }
    for bad in [f32::NAN, f32::INFINITY] {
        world.spawn((Transform::IDENTITY, Collider::sphere(bad)));
        world.spawn((Transform::at(Vec3::Y * 9.0), solid(), Velocity::linear(Vec3::splat(bad))));
    }
    (0..2).for_each(|_| _ = step(&mut world));
    assert_eq!(Vec::from_iter(world.contacts(one).iter().map(|contact| contact.other)), [other]);
    assert_eq!(problems(&world), [""; 0]);
}

#[test]
fn layers_that_have_gone_make_room_and_too_many_at_once_are_an_error() {
    let mut world = world();
    let on = |layer: &str, mask: &str| (Collider::default().with_layer(layer).with_mask(&[mask]),);
    let crowd = |world: &mut World, numbers: std::ops::Range<u32>| {
        let all = world.spawn_batch(numbers.map(|number| on(&number.to_string(), "none")));
        world.refresh_colliders();
        all.into_iter().for_each(|entity| _ = world.despawn(entity));
    };
    crowd(&mut world, 0..30_000);
    let [hook, fish, _] =
        [on("hook", "fish"), on("fish", "hook"), on("weed", "hook")].map(|it| world.spawn(it));
    let caught = |world: &mut World| {
        step(world);
        world.contacts(hook).iter().map(|contact| contact.other).collect::<Vec<_>>()
    };
    crowd(&mut world, 30_000..70_000);
    assert_eq!((caught(&mut world), problems(&world)), (vec![fish], vec![]));
    crowd(&mut world, 0..66_000);
    assert_mentions(&problems(&world).concat(), &["more than the limit of 65535 pairings"]);
    assert_eq!(caught(&mut world), [fish]);
}

#[test]
fn a_despawned_entity_keeps_its_tag_for_as_long_as_an_event_may_name_it() {
    let mut world = world();
    let [_, shot, leaver, lone] = [0.0, 0.9, -0.9, 50.0].map(|x| {
        let entity = world.spawn((Transform::at(Vec3::X * x), Collider::default()));
        world.set_tag(entity, "Thing");
        entity
    });
    step(&mut world);
    world.insert(leaver, Transform::at(Vec3::Y * 9.0));
    step(&mut world);
    [shot, leaver, lone].into_iter().for_each(|entity| _ = world.despawn(entity));
    let heirs = [(); 3].map(|()| world.spawn((Transform::IDENTITY, Collider::default())));
    for heir in heirs {
        world.set_tag(heir, "Heir");
        world.despawn(heir);
        assert_eq!(world.tag(heir), None);
    }
    let tags = |world: &World| [shot, leaver, lone].map(|entity| world.has_tag(entity, "Thing"));
    assert_eq!((tags(&world), world.tagged("Thing").len()), ([true, true, false], 1));
    step(&mut world);
    assert_eq!((tags(&world), events(&world, false).len()), ([true, false, false], 1));
    step(&mut world);
    assert_eq!(tags(&world), [false; 3]);
}
