//! Systems: their order, their cadence and their failures.

use caique_core::{Allowance, Clock, Event, KeyCode, Result};
use caique_ecs::{Logic, Schedule, System, World};

use crate::rig::{DT, Log, assert_mentions, micros, problems, step, timed_world, world};

fn idle(_: &mut World, _: f32) -> Result {
    Ok(())
}

#[test]
fn systems_run_in_the_order_of_adding_unless_a_schedule_says_otherwise() {
    let (mut world, log) = (world(), Log::new());
    for (name, schedule) in [
        ("damage", Schedule::new().after("collision")),
        ("steer", Schedule::new().after("sense")),
        ("camera", Schedule::new().last()),
        ("sense", Schedule::new()),
        ("spawn", Schedule::new()),
        ("read", Schedule::new().before("sense")),
    ] {
        world.add_system(name, schedule, log.writer(move |_| name)).unwrap();
    }
    let order = ["read", "sense", "steer", "spawn", "velocity", "collision", "damage", "camera"];
    assert_eq!(world.systems().collect::<Vec<_>>(), order);
    let report = step(&mut world);
    assert_eq!(report.groups.iter().map(|group| &*group.name).collect::<Vec<_>>(), order);
    assert_eq!(log.take(), ["read", "sense", "steer", "spawn", "damage", "camera"]);
    assert_eq!(problems(&world), [""; 0]);
}

#[test]
fn a_system_that_replaces_a_built_in_keeps_its_place() {
    let mut world = world();
    world.add_system("steer", Schedule::new(), idle).unwrap();
    world.add_system("aim", Schedule::new(), idle).unwrap();
    world.add_system("velocity", Schedule::new().last(), idle).unwrap();
    world.add_system("steer", Schedule::new(), idle).unwrap();
    assert_eq!(world.systems().collect::<Vec<_>>(), ["steer", "aim", "velocity", "collision"]);
}

#[test]
fn an_update_runs_fixed_steps_then_timers_then_logics_then_systems() {
    let (mut world, log) = (world(), Log::new());
    world.set_fixed_step(DT / 2.0);
    world.add_system("plain", Schedule::new(), log.writer(|_| "system")).unwrap();
    world.add_logic(Logic::new("think", log.writer(|_| "logic")));
    let mut timer = log.writer(|_| "timer");
    world.after(0.0, None, move |world| timer(world, 0.0));
    world.add_system("fixed", Schedule::new().fixed_step(), log.writer(|_| "fixed")).unwrap();
    assert_eq!(step(&mut world).group("fixed").unwrap().ran, 2);
    assert_eq!(log.take(), ["fixed", "fixed", "timer", "logic", "system"]);
}

#[test]
fn a_cycle_of_schedules_is_refused_by_name_and_changes_nothing() {
    let (mut world, log) = (world(), Log::new());
    world.add_system("a", Schedule::new(), log.writer(|_| "old a")).unwrap();
    world.add_system("b", Schedule::new().after("a"), log.writer(|_| "b")).unwrap();
    let error = world.add_system("a", Schedule::new().after("b"), idle).unwrap_err();
    assert_mentions(error.message(), &["`a`", "`b`", "must follow"]);
    assert!(world.add_system("c", Schedule::new().before("c"), idle).is_err());
    step(&mut world);
    assert_eq!(log.take(), ["old a", "b"]);
}

#[test]
fn a_schedule_that_names_no_system_warns_once_with_the_nearest_name() {
    let mut world = world();
    world.add_system("damage", Schedule::new().after("colision"), idle).unwrap();
    (0..2).for_each(|_| _ = step(&mut world));
    let [warning] = &problems(&world)[..] else { panic!("one warning was due") };
    assert_mentions(warning, &["`colision`", "did you mean `collision`", "`damage`"]);
}

#[test]
fn a_periodic_system_keeps_its_rate_and_is_told_all_the_time() {
    struct Harvest(Log<f32>);
    impl System for Harvest {
        fn run(&mut self, _: &mut World, dt: f32) -> Result {
            self.0.push(dt);
            Ok(())
        }
    }
    let (mut world, log) = (world(), Log::new());
    world.add_system("harvest", Schedule::new().every(1.0), Harvest(log.clone())).unwrap();
    (0..8).for_each(|_| _ = world.update(0.375, Allowance::UNLIMITED));
    assert_eq!(log.take(), [1.125, 1.125, 0.75]);
    // Missed periods are not run one by one.
    [10.0, 0.5, 0.5].into_iter().for_each(|dt| _ = world.update(dt, Allowance::UNLIMITED));
    assert_eq!(log.take(), [10.0, 1.0]);
}

#[test]
fn fixed_steps_are_even_whatever_the_frames_and_do_not_spiral_after_a_stall() {
    let (mut world, log) = (world(), Log::new());
    world.set_fixed_step(0.25);
    world.add_system("physics", Schedule::new().fixed_step(), log.writer(|dt| dt)).unwrap();
    let mut steps = |dt| {
        world.update(dt, micros(0));
        let steps = log.take();
        assert!(steps.iter().all(|&step| step == 0.25));
        steps.len()
    };
    assert_eq!([0.125, 0.125, 0.625, 0.125, 3_600.0, 0.25].map(&mut steps), [0, 1, 2, 1, 16, 1]);
}

#[test]
fn a_fixed_step_system_is_told_the_time_at_the_end_of_its_step() {
    let (mut world, log) = (world(), Log::new());
    world.set_fixed_step(0.25);
    let seen = log.clone();
    let watch = move |world: &mut World, _| {
        seen.push(world.elapsed());
        Ok(())
    };
    world.add_system("watch", Schedule::new().fixed_step(), watch).unwrap();
    [0.125, 0.75, 0.25].into_iter().for_each(|dt| _ = world.update(dt, micros(0)));
    assert_eq!((log.take(), world.elapsed()), (vec![0.25, 0.5, 0.75, 1.0], 1.125));
}

#[test]
fn a_fixed_step_system_sees_each_key_press_once() {
    let (mut world, log) = (world(), Log::new());
    world.set_fixed_step(0.25);
    let seen = log.clone();
    let jump = move |world: &mut World, _| {
        seen.push(world.input().just_pressed(KeyCode::Space));
        Ok(())
    };
    world.add_system("jump", Schedule::new().fixed_step(), jump).unwrap();
    world.input_mut().apply(&Event::KeyPressed(KeyCode::Space));
    [0.125, 0.625].into_iter().for_each(|dt| _ = world.update(dt, Allowance::UNLIMITED));
    assert_eq!(log.take(), [true, false, false]);
}

#[test]
fn only_a_deferrable_system_waits_and_it_runs_in_every_eighth_update() {
    let ((mut world, clock), log) = (timed_world(), Log::new());
    let mut write = log.writer(|dt| dt);
    let slow = move |world: &mut World, dt| {
        clock.sleep(micros(500));
        write(world, dt)
    };
    world.add_system("paths", Schedule::new().deferrable(), slow).unwrap();
    world.add_system("needed", Schedule::new(), idle).unwrap();
    let reports: Vec<_> = (0..17).map(|_| world.update(DT, micros(100))).collect();
    assert_eq!(log.take(), [DT, 8.0 * DT, 8.0 * DT]);
    assert!(reports.iter().all(|report| report.group("needed").unwrap().ran == 1));
    assert_eq!((reports[1].deferred(), reports[8].group("paths").unwrap().time), (1, micros(500)));
    (0..2).for_each(|_| _ = world.update(DT, micros(1_000)));
    assert_eq!(log.take(), [DT, DT]);
}

#[test]
fn a_system_that_fails_or_panics_is_reported_once_and_removed() {
    let (mut world, log) = (world(), Log::new());
    world.add_system("fails", Schedule::new(), |_: &mut World, _| Err("no fuel".into())).unwrap();
    let nested = |world: &mut World, dt| {
        world.update(dt, Allowance::UNLIMITED).groups.is_empty().then_some(()).ok_or("ran".into())
    };
    world.add_system("nests", Schedule::new(), nested).unwrap();
    world.add_system("works", Schedule::new(), log.writer(|_| ())).unwrap();
    (0..2).for_each(|_| _ = step(&mut world));
    let [first, second] = &problems(&world)[..] else { panic!("two errors were due") };
    assert_mentions(first, &["system `fails`", "no fuel"]);
    assert_mentions(second, &["system `nests`", "inside its own update"]);
    assert_eq!((log.take().len(), world.systems().count()), (2, 3));
}

#[test]
fn a_system_may_add_remove_and_replace_systems_itself_included() {
    let (mut world, log) = (world(), Log::new());
    let inner = log.clone();
    let boot = move |world: &mut World, _| {
        inner.push("boot");
        assert!(world.remove_system("victim"));
        world.add_system("boot", Schedule::new(), inner.writer(|_| "booted"))
    };
    world.add_system("boot", Schedule::new(), boot).unwrap();
    world.add_system("victim", Schedule::new(), log.writer(|_| "victim")).unwrap();
    step(&mut world);
    assert_eq!(log.take(), ["boot"]);
    step(&mut world);
    assert_eq!((log.take(), problems(&world)), (vec!["booted"], vec![]));
}

#[test]
fn a_dt_that_is_negative_or_not_finite_counts_as_zero() {
    let (mut world, log) = (world(), Log::new());
    world.add_system("watch", Schedule::new(), log.writer(|dt| dt)).unwrap();
    for dt in [-1.0, f32::NAN, f32::INFINITY, 0.5] {
        world.update(dt, std::time::Duration::MAX);
    }
    assert_eq!((log.take(), world.elapsed()), (vec![0.0, 0.0, 0.0, 0.5], 0.5));
}

#[test]
fn an_event_can_be_read_until_the_next_update_begins() {
    let mut world = world();
    let names = |world: &World| world.events().filter(|(_, event)| event.named("ping").is_some()).count();
    world.raise(None, Event::custom("ping", 1));
    step(&mut world);
    assert_eq!(names(&world), 1);
    step(&mut world);
    assert_eq!(names(&world), 0);
}
