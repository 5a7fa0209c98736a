//! One-shot timers.

use std::time::Duration;

use caique_core::{Allowance, Entity, TimerId};
use caique_ecs::World;

use crate::rig::{Log, assert_mentions, problems, step, world};

fn ring(
    world: &mut World,
    seconds: f32,
    entity: Option<Entity>,
    log: &Log<&'static str>,
    name: &'static str,
) -> TimerId {
    let log = log.clone();
    world.after(seconds, entity, move |_| {
        log.push(name);
        Ok(())
    })
}

#[test]
fn timers_fire_once_and_earliest_first_whatever_the_allowance() {
    let (mut world, log) = (world(), Log::new());
    for (seconds, name) in [(0.9, "c"), (0.6, "a"), (0.6, "b"), (1.1, "d"), (f32::INFINITY, "never")] {
        ring(&mut world, seconds, None, &log, name);
    }
    let mut after_half_a_second = || {
        world.update(0.5, Duration::ZERO);
        log.take()
    };
    assert_eq!([(); 4].map(|()| after_half_a_second()), [&[][..], &["a", "b", "c"], &["d"], &[]]);
}

#[test]
fn ten_tenths_make_a_second() {
    let (mut world, log) = (world(), Log::new());
    ring(&mut world, 1.0, None, &log, "due");
    let fired = (1..20).find(|_| {
        world.update(0.1, Allowance::UNLIMITED);
        !log.take().is_empty()
    });
    assert_eq!(fired, Some(10));
}

#[test]
fn a_delay_that_is_negative_or_not_a_number_fires_in_the_next_update() {
    let (mut world, log) = (world(), Log::new());
    [-1.0, -0.0, f32::NAN].into_iter().for_each(|seconds| _ = ring(&mut world, seconds, None, &log, "now"));
    step(&mut world);
    assert_eq!(log.take(), ["now"; 3]);
}

#[test]
fn a_timer_that_sets_itself_again_fires_once_an_update() {
    fn again(world: &mut World) -> caique_core::Result {
        *world.resource_mut::<u32>().unwrap() += 1;
        world.after(0.0, None, again);
        Ok(())
    }
    let mut world = world();
    world.insert_resource(0_u32);
    world.after(0.0, None, again);
    (0..3).for_each(|_| _ = step(&mut world));
    assert_eq!(world.resource(), Some(&3_u32));
}

#[test]
fn a_cancelled_timer_never_fires_even_if_it_was_due_in_the_same_update() {
    let (mut world, log) = (world(), Log::new());
    let [first, second, kept] =
        ["first", "second", "kept"].map(|name| ring(&mut world, 0.01, None, &log, name));
    world.after(0.0, None, move |world| if world.cancel_timer(second) { Ok(()) } else { Err("gone".into()) });
    assert!(world.cancel_timer(first) && !world.cancel_timer(first));
    step(&mut world);
    assert_eq!((log.take(), problems(&world)), (vec!["kept"], vec![]));
    assert!(!world.cancel_timer(kept));
}

#[test]
fn an_entitys_timer_stands_still_while_it_is_inactive_and_goes_with_it() {
    let (mut world, log) = (world(), Log::new());
    let [parent, sleeper, doomed] = [(); 3].map(|()| world.spawn(()));
    world.set_parent(sleeper, parent).unwrap();
    ring(&mut world, 2.0, Some(sleeper), &log, "set awake");
    ring(&mut world, 2.0, Some(doomed), &log, "doomed");
    world.update(1.0, Allowance::UNLIMITED);
    world.despawn(doomed);
    ring(&mut world, 0.0, Some(doomed), &log, "stale");
    world.set_active(parent, false);
    ring(&mut world, 1.5, Some(sleeper), &log, "set asleep");
    world.update(10.0, Allowance::UNLIMITED);
    world.set_active(parent, true);
    let mut after_half_a_second = || {
        world.update(0.5, Allowance::UNLIMITED);
        log.take()
    };
    assert_eq!([(); 3].map(|()| after_half_a_second()), [&[][..], &["set awake"], &["set asleep"]]);
}

#[test]
fn a_timer_that_panics_is_reported_and_the_next_still_fires() {
    let (mut world, log) = (world(), Log::new());
    world.after(0.0, None, |_| panic!("cracked"));
    ring(&mut world, 0.0, None, &log, "next");
    step(&mut world);
    assert_eq!(log.take(), ["next"]);
    assert_mentions(&problems(&world)[0], &["timer", "cracked"]);
}
