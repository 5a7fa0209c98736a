//! Logics by name: added, replaced, paused, periodic and failing. The allowance has its own file.

use caique_core::{Allowance, Clock, Event, KeyCode};
use caique_ecs::{Logic, World};

use crate::rig::{DT, Log, assert_mentions, micros, problems, step, timed_world, world};

#[test]
fn a_name_belongs_to_its_owner_and_a_second_logic_replaces_the_first() {
    let (mut world, log) = (world(), Log::new());
    let (goat, sheep) = (world.spawn(()), world.spawn(()));
    world.add_logic(Logic::new("graze", log.writer(|_| "world")));
    for (entity, word) in [(goat, "old goat"), (sheep, "sheep"), (goat, "goat")] {
        let mut write = log.writer(move |_| word);
        world.add_logic(Logic::on(entity, "graze", move |world, _, dt| write(world, dt)));
    }
    assert_eq!(step(&mut world).group("graze").unwrap().ran, 3);
    assert_eq!(log.take(), ["world", "sheep", "goat"]);
    assert!(world.remove_logic(sheep, "graze") && !world.remove_logic(sheep, "graze"));
    assert!(
        world.remove_logic(None, "graze")
            && !world.has_logic(None, "graze")
            && world.has_logic(goat, "graze")
    );
    step(&mut world);
    assert_eq!(log.take(), ["goat"]);
    assert!(!world.pause_logic(goat, "bleat") && !world.resume_logic(sheep, "graze"));
}

#[test]
fn a_logic_runs_only_while_it_is_neither_paused_nor_inactive() {
    let (mut world, log) = (world(), Log::new());
    let (goat, mut write) = (world.spawn(()), log.writer(|dt| dt));
    world.add_logic(Logic::on(goat, "graze", move |world, _, dt| write(world, dt)));
    let mut after = |change: &dyn Fn(&mut World)| {
        change(&mut world);
        step(&mut world);
        log.take()
    };
    assert_eq!(after(&|world| assert!(world.pause_logic(goat, "graze"))), [0.0; 0]);
    assert_eq!(after(&|world| world.set_active(goat, false)), [0.0; 0]);
    assert_eq!(after(&|world| world.set_active(goat, true)), [0.0; 0]);
    assert_eq!(after(&|world| world.set_active(goat, false)), [0.0; 0]);
    assert_eq!(after(&|world| assert!(world.resume_logic(goat, "graze"))), [0.0; 0]);
    assert_eq!(after(&|world| world.set_active(goat, true)), [DT]);
    assert_eq!(after(&|world| assert!(world.despawn(goat))), [0.0; 0]);
}

#[test]
fn a_logic_may_replace_itself_while_it_runs() {
    let (mut world, log) = (world(), Log::new());
    let inner = log.clone();
    world.add_logic(Logic::new("state", move |world, _| {
        world.add_logic(Logic::new("state", inner.writer(|_| "chase")));
        inner.push("patrol");
        Ok(())
    }));
    let logs = [(); 3].map(|()| (step(&mut world), log.take()).1);
    assert_eq!(logs, [["patrol"], ["chase"], ["chase"]]);
}

#[test]
fn a_periodic_logic_is_told_the_time_and_the_input_since_it_last_ran() {
    let (mut world, log) = (world(), Log::new());
    let seen = log.clone();
    let watch = move |world: &mut World, dt| {
        seen.push((dt, world.input().just_pressed(KeyCode::E)));
        Ok(())
    };
    world.add_logic(Logic::new("watch", watch).every(1.0));
    world.input_mut().apply(&Event::KeyPressed(KeyCode::E));
    let reports: Vec<_> = (0..8).map(|_| world.update(0.25, Allowance::UNLIMITED)).collect();
    assert_eq!(log.take(), [(1.0, true), (1.0, false)]);
    let ran: Vec<_> = reports.iter().map(|report| report.group("watch").unwrap().ran).collect();
    assert_eq!(ran, [0, 0, 0, 1, 0, 0, 0, 1]);
    assert!(reports.iter().all(|report| report.deferred() == 0));
}

#[test]
fn a_logic_that_fails_or_panics_is_reported_with_its_entity_and_removed() {
    let mut world = world();
    let [sick, well] = [(); 2].map(|()| world.spawn(()));
    world.set_tag(sick, "Goat");
    world.add_logic(Logic::on(sick, "graze", |_, _, _| panic!("thistle")));
    world.add_logic(Logic::on(well, "graze", |_, _, _| Ok(())));
    world.add_logic(Logic::new("weather", |_, _| Err("no sky".into())));
    step(&mut world);
    let [first, second] = &problems(&world)[..] else { panic!("two errors were due") };
    assert_mentions(first, &["logic `graze`", "thistle", "`Goat`"]);
    assert_mentions(second, &["logic `weather`", "no sky", "the world"]);
    assert_eq!(step(&mut world).group("graze").unwrap().ran, 1);
    assert!(!world.has_logic(sick, "graze") && !world.has_logic(None, "weather"));
}

#[test]
fn a_group_is_never_deferred_until_its_last_member_goes() {
    let (mut world, clock) = timed_world();
    let entities = world.spawn_batch([(); 10]);
    for (is_marked, ran) in [(true, 10), (false, 1)] {
        for &entity in &entities {
            let clock = clock.clone();
            let logic = Logic::on(entity, "aim", move |_, _, _| {
                clock.sleep(micros(100));
                Ok(())
            });
            world.add_logic(if is_marked && entity == entities[4] { logic.never_deferred() } else { logic });
        }
        assert_eq!(world.update(DT, micros(0)).group("aim").unwrap().ran, ran);
        entities.iter().for_each(|&entity| assert!(world.remove_logic(entity, "aim")));
    }
}

#[test]
fn logics_keep_their_names_while_hundreds_of_other_groups_come_and_go() {
    let (mut world, log) = (world(), Log::new());
    let goat = world.spawn(());
    (0..300)
        .for_each(|number| world.add_logic(Logic::on(goat, &format!("quest {number}"), |_, _, _| Ok(()))));
    let mut write = log.writer(|_| "graze");
    world.add_logic(Logic::on(goat, "graze", move |world, _, dt| write(world, dt)));
    world.add_logic(Logic::new("weather", log.writer(|_| "weather")));
    (0..300).for_each(|number| assert!(world.remove_logic(goat, &format!("quest {number}"))));
    step(&mut world);
    assert_eq!(log.take(), ["graze", "weather"]);
    assert!(world.pause_logic(goat, "graze"));
    step(&mut world);
    assert_eq!(log.take(), ["weather"]);
}
