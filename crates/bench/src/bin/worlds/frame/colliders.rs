//! A whole update of a world of moving colliders: velocity, transforms, contacts and their events.

use std::collections::HashMap;
use std::f32::consts::PI;

use caique_core::{Allowance, Entities, Entity, Event, Transform};
use caique_ecs::{Collider, Velocity, World};
use glam::{IVec3, Vec3};

use super::DT;
use crate::random::Random;
use crate::sampling::nanoseconds;

const WARM_UP: usize = 2;
const FRAMES: usize = 8;
/// The most along each axis, in diameters a second. About one contact in ten is new in each frame.
const SPEED: f32 = 6.0;

/// Colliders of diameter 1, spawned at random places, so that neighbours in memory are not neighbours in space.
#[derive(Clone, Copy)]
pub enum Crowd {
    Spheres,
    Circles,
}

/// Milliseconds an update. Panics unless the contacts and the events are those that a plain grid finds.
pub fn update(crowd: Crowd, count: usize) -> f64 {
    // Room in which, on average, one other centre lies within a diameter of each.
    let (collider, axes, side) = match crowd {
        Crowd::Spheres => (Collider::sphere(0.5), Vec3::ONE, (count as f32 * PI * 4.0 / 3.0).cbrt()),
        Crowd::Circles => (Collider::circle(0.5), Vec3::ONE.with_z(0.0), (count as f32 * PI).sqrt()),
    };
    let (mut world, mut random) = (World::new(), Random::new(1));
    let mut within =
        |half: f32| (Vec3::new(random.unit(), random.unit(), random.unit()) * 2.0 - 1.0) * half * axes;
    let starts: Vec<_> = (0..count).map(|_| (within(side / 2.0), within(SPEED))).collect();
    let entities = world.spawn_batch(
        starts.iter().map(|&(at, speed)| (Transform::at(at), Velocity::linear(speed), collider.clone())),
    );

    let mut entered_less_exited = 0;
    let mut frame = || {
        let time = nanoseconds(&mut world, |world| drop(world.update(DT, Allowance::UNLIMITED)));
        let change =
            |(_, event): (_, &Event)| if matches!(event, Event::CollisionEntered(_)) { 1 } else { -1 };
        entered_less_exited += world.events().map(change).sum::<isize>();
        time
    };
    let times: Vec<f64> = (0..WARM_UP + FRAMES).map(|_| frame()).collect();

    let moved = |&(at, speed): &(Vec3, Vec3)| (0..WARM_UP + FRAMES).fold(at, |at, _| at + speed * DT);
    let contacts = check_contacts(&world, &entities, &starts.iter().map(moved).collect::<Vec<_>>());
    assert_eq!(entered_less_exited, contacts as isize, "the events do not add up to the contacts");
    assert!(
        (0.8..1.2).contains(&(contacts as f64 / count as f64)),
        "{contacts} is not about one contact each"
    );
    times[WARM_UP..].iter().sum::<f64>() / FRAMES as f64 / 1e6
}

/// Returns the number of contacts, each counted from both sides.
fn check_contacts(world: &World, entities: &[Entity], places: &[Vec3]) -> usize {
    let cell = |at: Vec3| (at / 2.0).floor().as_ivec3();
    let mut grid: HashMap<IVec3, Vec<usize>> = HashMap::new();
    places.iter().enumerate().for_each(|(number, &at)| grid.entry(cell(at)).or_default().push(number));
    let check = |(number, &at): (usize, &Vec3)| {
        let corners = (0..8).map(|bits| cell(at - 1.0) + IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2));
        let near = corners.filter_map(|corner| grid.get(&corner)).flatten();
        let touching = near.filter(|&&other| other != number && at.distance_squared(places[other]) <= 1.0);
        let mut wanted: Vec<_> = touching.map(|&other| entities[other]).collect();
        let mut found: Vec<_> =
            world.contacts(entities[number]).iter().map(|contact| contact.other).collect();
        wanted.sort();
        found.sort();
        assert_eq!(found, wanted, "collider {number} has the wrong contacts");
        found.len()
    };
    places.iter().enumerate().map(check).sum()
}

/// Milliseconds a sort.
pub fn sort(count: usize) -> f64 {
    let mut random = Random::new(1);
    let once = |_| {
        let mut numbers: Vec<u64> = (0..count).map(|_| random.next_u64()).collect();
        let time = nanoseconds(&mut numbers, |numbers| numbers.sort_unstable());
        assert!(numbers.is_sorted());
        time
    };
    (0..FRAMES).map(once).sum::<f64>() / FRAMES as f64 / 1e6
}
