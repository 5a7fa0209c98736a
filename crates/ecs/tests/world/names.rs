//! Components and systems that are reached by name, and prefabs.

use caique_core::glam::Vec3;
use caique_core::{
    Allowance, Assets, BuildContext, Context, Entities, Prefab, Reporter, SceneBuilder, SceneFile,
    ScriptRegistry, Services, Transform, Value,
};
use caique_ecs::{Collider, Ecs, Schedule, World, WorldAccess};
use serde::{Deserialize, Serialize};

use crate::rig::{DT, assert_mentions, world};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Health {
    now: i32,
    most: i32,
}

impl Default for Health {
    fn default() -> Self {
        Self { now: 10, most: 10 }
    }
}

fn json(text: &str) -> Value {
    Value::from_json(text).unwrap()
}

#[test]
fn a_registered_component_is_set_read_and_removed_through_the_contract() {
    let mut world = world();
    world.register_component::<Health>("health");
    let entity = world.spawn(());
    let entities: &mut dyn Entities = &mut world;
    assert_eq!(entities.component(entity, "health").unwrap(), None);
    entities.set_component(entity, "health", &json(r#"{ "most": 20 }"#)).unwrap();
    entities.set_component(entity, "health", &json(r#"{ "now": 3 }"#)).unwrap();
    assert!(entities.set_component(entity, "health", &json(r#"{ "now": "lots" }"#)).is_err());
    let read: Health = entities.component(entity, "health").unwrap().unwrap().decode().unwrap();
    assert_eq!(read, Health { now: 3, most: 20 });
    assert_eq!(entities.world().unwrap().get(entity), Some(&read));
    assert_mentions(
        &entities.component(entity, "helth").unwrap_err().to_string(),
        &["did you mean `health`"],
    );
    assert!(entities.remove_component(entity, "health").unwrap() && !world.has::<Health>(entity));
}

#[test]
fn an_entity_lists_the_components_that_can_be_read_by_name() {
    let mut world = world();
    world.register_component::<Health>("health");
    let entity = world.spawn((Transform::IDENTITY, Collider::default(), Health::default(), "unregistered"));
    assert_eq!(world.component_names(entity), ["collider", "health", "transform"]);

    // The built-in one has given way, so its name no longer reaches it.
    world.register_component::<u8>("Collider");
    assert_eq!(world.component_names(entity), ["health", "transform"]);
    world.despawn(entity);
    assert!(world.component_names(entity).is_empty());
}

#[test]
fn a_collider_reads_back_as_it_was_written_and_a_negative_size_is_refused() {
    let mut world = world();
    let [original, copy] = [(); 2].map(|()| world.spawn(()));
    let written = r#"{ "shape": "rect", "size": [2, 3], "layer": "hero", "mask": ["wall"], "solid": true }"#;
    world.set_component(original, "collider", &json(written)).unwrap();
    world.set_component(copy, "collider", &world.component(original, "collider").unwrap().unwrap()).unwrap();
    let wanted = Collider::rect([2.0, 3.0].into()).with_layer("hero").with_mask(&["wall"]).with_solid(true);
    assert_eq!([original, copy].map(|entity| world.get(entity)), [Some(&wanted); 2]);
    for wrong in [r#"{ "size": [1, -1] }"#, r#"{ "radius": -1 }"#, r#"{ "size": [1] }"#] {
        assert!(world.set_component(copy, "collider", &json(wrong)).is_err(), "{wrong}");
    }
}

#[test]
fn a_prefab_spawns_whole_or_not_at_all() {
    let assets = Assets::without_files(Reporter::collecting());
    let mut world = World::from_assets(assets.clone());
    world.register_component::<Health>("health");
    let prefab = |health: &str| {
        let arm = format!(r#"{{ "tag": "Arm", "active": false, "components": {{ "health": {health} }} }}"#);
        let text =
            format!(r#"{{ "tag": "Robot", "transform": {{ "position": [1, 2, 3] }}, "children": [{arm}] }}"#);
        assets.add(Prefab::new(json(&text)))
    };
    let (squad, good) = (world.spawn(()), prefab(r#"{ "now": 4 }"#));
    let robots = [(); 2].map(|()| world.spawn_prefab(&good, Some(squad)).unwrap());
    assert_eq!(world.children(squad).collect::<Vec<_>>(), robots);
    assert_eq!(world.get(robots[1]), Some(&Transform::at(Vec3::new(1.0, 2.0, 3.0))));
    let arm = world.children(robots[1]).next().unwrap();
    assert_eq!((world.tag(arm), world.is_active(arm)), (Some("Arm"), false));
    assert_eq!(world.get(arm), Some(&Health { now: 4, most: 10 }));

    assert!(world.spawn_prefab(&prefab(r#"{ "now": [] }"#), Some(squad)).is_err());
    assert_eq!((world.len(), world.tagged("Robot").len()), (5, 2));
}

#[test]
fn a_scene_runs_the_systems_that_its_file_names_and_no_others() {
    let change = |by: i32| {
        move |world: &mut World, _| {
            world.query::<&mut Health>().for_each(|health| health.now += by);
            Ok(())
        }
    };
    let ecs = Ecs::new().component::<Health>("health").system("poison", Schedule::new(), change(-1)).system(
        "healing",
        Schedule::new(),
        change(100),
    );
    let text = r#"{ "systems": ["poison", "haeling"], "root": { "components": { "health": {} } } }"#;
    let assets = Assets::without_files(Reporter::collecting());
    let cx = BuildContext::new(caique_core::Decoder::new(assets.clone()));
    let mut scene = ecs.build(&json(text).decode::<SceneFile>().unwrap().into(), &cx).unwrap().finish();
    assert_mentions(&assets.reporter().take()[0].to_string(), &["`haeling`", "did you mean `healing`"]);

    let mut services = Services::new(assets, ScriptRegistry::default());
    scene.start(&mut Context::new(&mut services)).unwrap();
    scene.update(&mut Context::new(&mut services), DT, Allowance::UNLIMITED).unwrap();
    let world = scene.entities().unwrap().world().unwrap();
    assert_eq!(Vec::from_iter(world.read::<&Health>()), [&Health { now: 9, most: 10 }]);
}
