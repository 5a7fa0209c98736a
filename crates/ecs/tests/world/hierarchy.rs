//! What a hierarchy refuses, and how it says so. The model covers what it allows.

use caique_core::glam::Vec3;
use caique_core::{Entities, Entity, Transform, limits};
use caique_ecs::{World, WorldTransform};

use crate::rig::assert_mentions;

/// Each is one unit along X from the one before, and its child.
fn chain(world: &mut World, length: usize) -> Vec<Entity> {
    let links = world.spawn_batch((0..length).map(|_| (Transform::at(Vec3::X),)));
    links.windows(2).for_each(|pair| world.set_parent(pair[1], pair[0]).unwrap());
    links
}

#[test]
fn a_cycle_is_refused_with_the_names_of_its_links() {
    let mut world = World::new();
    let links = chain(&mut world, 3);
    links.iter().zip(["Ship", "Turret", "Barrel"]).for_each(|(&link, tag)| world.set_tag(link, tag));
    let error = world.set_parent(links[0], links[2]).unwrap_err();
    assert_mentions(&error.to_string(), &["cycle", "`Ship`", "`Turret`", "`Barrel`"]);
    assert_mentions(&world.set_parent(links[1], links[1]).unwrap_err().to_string(), &["cycle", "`Turret`"]);
    assert_eq!(
        links.iter().map(|&link| world.parent(link)).collect::<Vec<_>>(),
        [None, Some(links[0]), Some(links[1])]
    );
}

#[test]
fn a_despawned_parent_is_refused_and_leaves_no_orphan() {
    let mut world = World::new();
    let (gone, child) = (world.spawn(()), world.spawn(()));
    world.despawn(gone);
    assert_mentions(&world.set_parent(child, gone).unwrap_err().to_string(), &["despawned"]);
    assert!(world.spawn_empty(Some(gone)).is_err());
    assert_eq!((world.parent(child), world.len()), (None, 1));
}

#[test]
fn the_deepest_hierarchy_works_and_one_level_more_is_refused() {
    let mut world = World::new();
    let (upper, lower) = (chain(&mut world, limits::ENTITY_DEPTH - 9), chain(&mut world, 10));
    let error = world.set_parent(lower[0], upper[upper.len() - 1]).unwrap_err();
    assert_mentions(&error.to_string(), &["limit of 200"]);
    world.set_parent(lower[0], upper[upper.len() - 2]).unwrap();
    world.propagate_transforms();
    assert_eq!(world.get::<WorldTransform>(lower[9]).unwrap().position(), Vec3::X * 200.0);
    world.set_active(upper[0], false);
    assert!(!world.is_active(lower[9]));
    world.despawn(upper[0]);
    assert!(world.is_empty());
}
