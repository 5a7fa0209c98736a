//! Funcs: called by name, on the world and on entities.

use caique_core::Value;
use caique_ecs::World;

use crate::rig::assert_mentions;

#[test]
fn an_entity_func_takes_arguments_changes_the_world_and_answers() {
    let mut world = World::new();
    let (knight, squire) = (world.spawn((10_i32,)), world.spawn((5_i32,)));
    for entity in [knight, squire] {
        world.add_entity_func(entity, "hurt", |world, entity, arguments| {
            let health = world.get_mut::<i32>(entity).ok_or("no health")?;
            *health -= arguments.first().ok_or("how much?")?.decode::<i32>()?;
            Ok((*health).into())
        });
    }
    assert_eq!(world.call(knight, "hurt", &[3.into()]).unwrap(), 7.into());
    assert_eq!(world.call(squire, "hurt", &[1.into()]).unwrap(), 4.into());
    assert_eq!(world.call(squire, "hurt", &[]).unwrap_err().message(), "how much?");
    assert!(world.call(None, "hurt", &[1.into()]).is_err());
}

#[test]
fn an_unknown_func_is_an_error_that_lists_the_known_ones() {
    let mut world = World::new();
    let door = world.spawn(());
    world.set_tag(door, "Door");
    for name in ["open", "close"] {
        world.add_entity_func(door, name, |_, _, _| Ok(Value::NULL));
    }
    world.add_func("restart", |_, _| Ok(Value::NULL));
    let mut error = |entity, name| world.call(entity, name, &[]).unwrap_err().to_string();
    assert_mentions(&error(Some(door), "opne"), &["unknown func `opne`", "`close`, `open`", "`Door`"]);
    assert_mentions(&error(None, "open"), &["`restart`", "the world"]);
    world.despawn(door);
    assert_mentions(&world.call(door, "open", &[]).unwrap_err().to_string(), &["despawned"]);
}

#[test]
fn a_func_may_remove_itself_or_its_entity_while_it_runs() {
    let mut world = World::new();
    let (bomb, word) = (world.spawn(()), String::from("bang"));
    world.add_entity_func(bomb, "explode", move |world, bomb, _| {
        world.despawn(bomb);
        Ok(word.as_str().into())
    });
    world.add_func("once", |world, _| Ok(world.remove_func(None, "once").into()));
    assert_eq!(world.call(bomb, "explode", &[]).unwrap(), "bang".into());
    assert_eq!(world.call(None, "once", &[]).unwrap(), true.into());
    assert!(world.call(None, "once", &[]).is_err() && !world.remove_func(None, "once"));
}

#[test]
fn a_func_that_panics_or_recurses_without_end_is_an_error_and_others_still_work() {
    let mut world = World::new();
    world.add_func("crash", |_, _| panic!("oh no"));
    world.add_func("again", |world, _| world.call(None, "again", &[]));
    world.add_func("fine", |_, _| Ok(1.into()));
    assert_mentions(world.call(None, "crash", &[]).unwrap_err().message(), &["oh no"]);
    assert_mentions(world.call(None, "again", &[]).unwrap_err().message(), &["`again`", "200 calls deep"]);
    assert_eq!(world.call(None, "fine", &[]).unwrap(), 1.into());
}
