//! Borrows, parallel visits, queued changes and resources. The model covers what each shape of query finds.

use std::panic::{AssertUnwindSafe, catch_unwind};

use caique_core::Entity;
use caique_ecs::{Commands, World};

use crate::rig::assert_mentions;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Health(u32);
struct Target(Entity);

#[test]
fn aliased_mutable_access_is_a_panic_that_names_the_component() {
    let attempts: [fn(&mut World); 7] = [
        |world| _ = world.query::<(&mut Health, &Health)>(),
        |world| _ = world.query::<(&Health, &Target, &mut Health)>(),
        |world| _ = world.query::<(&mut Health, &mut Health)>(),
        |world| _ = world.query::<(&mut Health, Option<&Health>)>(),
        |world| _ = world.query::<((Entity, Option<(&mut Health,)>), (&Health,))>(),
        |world| _ = world.query_pair::<&mut Health, &Health>(),
        |world| _ = world.query_pair::<&Target, (&mut Health, &mut Health)>(),
    ];
    for attempt in attempts {
        let panic = catch_unwind(|| attempt(&mut World::new())).unwrap_err();
        assert_mentions(panic.downcast_ref::<String>().unwrap(), &["Health", "borrowed mutably"]);
    }
}

#[test]
fn a_component_may_be_shared_twice_and_filtered_on_while_it_is_changed() {
    let mut world = World::new();
    let entity = world.spawn((Health(2),));
    assert_eq!(world.query::<(&Health, &Health)>().get(entity), Some((&Health(2), &Health(2))));
    world.query::<&mut Health>().with::<Health>().for_each(|health| health.0 += 1);
    assert_eq!(world.get(entity), Some(&Health(3)));
}

#[test]
fn one_query_looks_entities_up_while_another_is_visited() {
    let mut world = World::new();
    let victim = world.spawn((Health(10),));
    world.spawn_batch((0..3).map(|_| (Target(victim),)));
    let (mut archers, mut healths) = world.query_pair::<&Target, &mut Health>();
    archers.for_each(|target| healths.get_mut(target.0).unwrap().0 -= 2);
    assert_eq!(world.get(victim), Some(&Health(4)));
}

#[test]
fn every_run_of_neighbours_is_visited_exactly_once() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..520).map(|number| (Health(number),)));
    let ends = [0, 1, 15, 16, 17, 47, 63, 64, 65, 100, 128, 255, 256, 257, 512, 520];
    for (start, end) in ends.into_iter().flat_map(|start| ends.map(|end| (start, end))) {
        entities
            .iter()
            .zip(0..)
            .for_each(|(&entity, at)| world.set_active(entity, (start..end).contains(&at)));
        let mut seen = Vec::new();
        world.query::<(Entity, &mut Health, Option<&Target>)>().for_each(|(entity, health, target)| {
            assert!(entity == entities[health.0 as usize] && target.is_none());
            seen.push(health.0);
        });
        assert_eq!(seen, Vec::from_iter(start..end));
    }
}

#[test]
fn a_query_for_a_type_that_was_never_stored_finds_nothing() {
    let mut world = World::new();
    let entity = world.spawn((Health(1),));
    assert_eq!(world.query::<&mut Target>().count(), 0);
    assert!(world.read::<&Target>().get(entity).is_none());
    assert_eq!(world.read::<&Health>().without::<Target>().count(), 1);
}

#[test]
fn a_parallel_visit_changes_each_active_entity_once() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..10_000).map(|number| (Health(number),)));
    entities.iter().step_by(7).for_each(|&entity| world.set_active(entity, false));
    world.query::<&mut Health>().par_for_each(|health| health.0 += 100_000);
    for (entity, number) in entities.into_iter().zip(0..) {
        assert_eq!(world.get(entity), Some(&Health(if number % 7 == 0 { number } else { number + 100_000 })));
    }
}

#[test]
fn changes_queued_in_parallel_are_made_in_the_order_of_a_plain_visit() {
    let mut world = World::new();
    world.insert_resource(Vec::<u32>::new());
    world.spawn_batch((0..10_000).map(|number| (Health(number),)));
    let thirds = world.query::<(Entity, &Health)>().filter(|(_, health)| health.0 % 3 == 0);
    let commands = thirds.par_for_each_queued(|(entity, &Health(number)), commands| {
        commands.despawn(entity);
        commands.push(move |world| world.resource_mut::<Vec<u32>>().unwrap().push(number));
    });
    world.apply(commands);
    assert_eq!(world.remove_resource(), Some(Vec::from_iter((0..10_000_u32).step_by(3))));
    assert_eq!(world.len(), 6_666);
}

#[test]
fn despawning_during_iteration_is_safe_even_twice_over() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..4).map(|number| (Health(number),)));
    let (mut commands, mut visited) = (Commands::new(), 0);
    world.query::<(Entity, &Health)>().for_each(|(entity, &Health(number))| {
        visited += 1;
        commands.despawn(entities[3]);
        commands.spawn((Health(number + 10),));
        commands.insert(entity, Health(99));
    });
    world.apply(commands);
    let mut left: Vec<_> = world.read::<&Health>().into_iter().map(|health| health.0).collect();
    left.sort();
    assert_eq!((visited, left), (4, vec![10, 11, 12, 13, 99, 99, 99]));
}

#[test]
fn a_world_holds_one_resource_of_each_type() {
    let mut world = World::new();
    assert_eq!((world.insert_resource(Health(1)), world.insert_resource(7_u8)), (None, None));
    assert_eq!(world.insert_resource(Health(2)), Some(Health(1)));
    world.resource_mut::<Health>().unwrap().0 += 1;
    assert_eq!(world.remove_resource(), Some(Health(3)));
    assert_eq!((world.resource::<Health>(), world.resource()), (None, Some(&7_u8)));
    assert_eq!(world.resource_scope(|_, _: &mut Health| ()), None);
}

#[test]
fn a_lent_resource_comes_back_even_after_a_panic() {
    let mut world = World::new();
    world.spawn_batch([(Health(2),), (Health(3),)]);
    world.insert_resource(0_u32);
    let add_up = |world: &mut World, total: &mut u32| {
        world.query::<&Health>().for_each(|health| *total += health.0);
        panic!("afterwards");
    };
    assert!(catch_unwind(AssertUnwindSafe(|| world.resource_scope(add_up))).is_err());
    assert_eq!(world.resource(), Some(&5_u32));
}

#[test]
fn a_panic_or_a_leaked_iterator_leaves_every_component_whole() {
    let mut world = World::new();
    world.spawn_batch((0..10_000).map(|number| (number.to_string(),)));
    let mut leaked = world.query::<&mut String>().into_iter();
    leaked.next().unwrap().push('0');
    let _leaked = std::mem::ManuallyDrop::new(leaked);
    let visit = |text: &mut String| *text = if text == "5000" { panic!("spoilt") } else { text.clone() };
    assert!(catch_unwind(AssertUnwindSafe(|| world.query::<&mut String>().par_for_each(visit))).is_err());
    let numbers = world.read::<&String>().into_iter().map(|text| text.parse::<u32>().unwrap());
    assert!(numbers.eq(0..10_000));
}

/// The API's listing cannot show these, since the trait that they come by is private.
#[test]
fn a_query_may_have_any_of_the_promised_shapes() {
    fn count<Q: caique_ecs::ReadOnly>(world: &World) -> usize {
        world.read::<Q>().count()
    }
    type A<'a> = &'a u8;
    type Twelve<'a> = (A<'a>, A<'a>, A<'a>, A<'a>, A<'a>, A<'a>, A<'a>, A<'a>, A<'a>, A<'a>, A<'a>, A<'a>);
    let mut world = World::new();
    world.spawn((1_u8,));
    world.spawn((1_u8, 'x'));
    assert_eq!([count::<Entity>(&world), count::<(A,)>(&world), count::<Twelve>(&world)], [2; 3]);
    assert_eq!(count::<(Option<(A, &char)>, (Entity, &char))>(&world), 1);
    assert_eq!(world.query::<(A, Option<&mut char>)>().count(), 2);
}
