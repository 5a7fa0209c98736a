//! `Entities`.

use std::sync::Arc;

use caique::core::{Engine, Map, MapLayer, MapSettings, TileKind, limits};
use caique::prelude::*;
use caique::testing::Playtest;

use super::run::{assert_says, json, on_hecs, play};

suite!([
    a_new_entity_is_bare_and_is_found_by_its_tag,
    a_stale_id_is_harmless_and_names_no_new_entity,
    children_keep_their_order_and_follow_their_parent,
    a_cycle_or_too_deep_a_hierarchy_is_refused,
    a_subtree_is_switched_off_and_on,
    components_are_read_merged_and_removed_by_name,
    the_active_camera_of_highest_priority_draws,
    funcs_belong_to_an_entity_or_the_world,
    tiles_are_found_and_changed_for_one_entity,
] for ecs: empty(caique::engine()), hecs: empty(on_hecs()));

fn empty(engine: Engine) -> Playtest {
    play(engine, &[("main.scn.json", "{}")])
}

/// Each under the one before.
fn chain<const N: usize>(entities: &mut dyn Entities) -> [Entity; N] {
    let mut last = None;
    std::array::from_fn(|_| *last.insert(entities.spawn_empty(last).unwrap()))
}

fn a_new_entity_is_bare_and_is_found_by_its_tag(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let [top, middle, bottom] = chain(entities);
    assert_eq!((entities.tag(top), entities.transform(top)), (None, Some(Transform::IDENTITY)));
    assert!(entities.contains(top) && entities.is_active(top) && !entities.is_pending(top));
    [top, middle, bottom].into_iter().for_each(|entity| entities.set_tag(entity, "Bat"));
    entities.set_tag(middle, "Owl");
    let mut bats = entities.find_all("Bat");
    assert_eq!(entities.find("Bat"), Some(bats[0]));
    bats.sort();
    assert_eq!(bats, [top, bottom]);
    assert_eq!((entities.find_under(top, "Bat"), entities.find("bat")), (Some(bottom), None));
    assert!(entities.has_tag(middle, "Owl") && !entities.has_tag(middle, "Bat"));
    assert_eq!(entities.describe(middle), format!("`Owl` ({middle})"));
}

fn a_stale_id_is_harmless_and_names_no_new_entity(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let [old] = chain(entities);
    entities.set_tag(old, "Old");
    assert!(entities.despawn(old));
    let [new] = chain(entities);
    for stale in [old, Entity::GONE] {
        entities.set_tag(stale, "Ghost");
        entities.set_active(stale, false);
        entities.set_parent(stale, Some(new)).unwrap();
        entities.set_component(stale, "camera", &json("{}")).unwrap();
        entities.add_script(stale, ScriptCall::new("Unknown"));
        assert!(!entities.contains(stale) && !entities.is_active(stale) && !entities.despawn(stale));
        assert!(entities.transform(stale).is_none() && entities.transform_mut(stale).is_none());
        assert!(entities.world_transform(stale).is_none() && entities.tag(stale).is_none());
        assert!(entities.parent(stale).is_none() && entities.children(stale).is_empty());
        assert!(entities.component(stale, "camera").unwrap().is_none());
        assert!(!entities.remove_component(stale, "transform").unwrap());
        assert_says(&entities.spawn_empty(Some(stale)).unwrap_err(), &["has been despawned"]);
        assert!(entities.set_parent(new, Some(stale)).is_err());
    }
    assert!(
        entities.is_active(new) && entities.children(new).is_empty() && entities.transform(new).is_some()
    );
    assert!(entities.find("Old").or(entities.find("Ghost")).is_none() && entities.camera().is_none());
    game.steps(1);
}

fn children_keep_their_order_and_follow_their_parent(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let ([top, first, leaf], [second]) = (chain(entities), chain(entities));
    let third = entities.spawn_empty(Some(top)).unwrap();
    entities.set_parent(second, Some(top)).unwrap();
    entities.set_parent(first, Some(top)).unwrap();
    assert_eq!(entities.children(top), [first, third, second]);

    *entities.transform_mut(top).unwrap() = Transform::at(Vec3::X).with_scale(Vec3::splat(2.0));
    entities.transform_mut(leaf).unwrap().position = Vec3::Y;
    assert_eq!(Vec3::from(entities.world_transform(leaf).unwrap().translation), Vec3::new(1.0, 2.0, 0.0));

    entities.set_parent(third, None).unwrap();
    entities.despawn(first);
    assert_eq!((entities.children(top), entities.parent(third)), (vec![second], None));
    assert!(!entities.contains(leaf));
}

fn a_cycle_or_too_deep_a_hierarchy_is_refused(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let (deep, [top, under]) = (chain::<{ limits::ENTITY_DEPTH }>(entities), chain(entities));
    entities.set_tag(under, "Under");
    assert_says(&entities.set_parent(top, Some(under)).unwrap_err(), &["cycle", "`Under`"]);
    assert_says(&entities.set_parent(top, Some(top)).unwrap_err(), &["cycle"]);
    assert_says(&entities.set_parent(top, Some(deep[deep.len() - 2])).unwrap_err(), &["limit of 200"]);
    assert_says(&entities.spawn_empty(deep.last().copied()).unwrap_err(), &["limit of 200"]);
    assert_eq!((entities.parent(top), entities.parent(under)), (None, Some(top)));
    entities.set_parent(top, Some(deep[deep.len() - 3])).unwrap();
}

fn a_subtree_is_switched_off_and_on(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let all @ [top, _, bottom] = chain(entities);
    entities.set_component(top, "velocity", &json(r#"{ "linear": [1, 0, 0] }"#)).unwrap();
    entities.set_active(bottom, false);
    entities.set_active(top, false);
    assert_eq!(all.map(|entity| entities.is_active(entity)), [false; 3]);
    let entities = game.steps(2).entities().unwrap();
    assert_eq!(entities.transform(top), Some(Transform::IDENTITY));
    entities.set_active(top, true);
    assert_eq!(all.map(|entity| entities.is_active(entity)), [true, true, false]);
    assert_eq!(game.steps(1).entities().unwrap().transform(top).unwrap().position.x, Playtest::STEP);
}

fn components_are_read_merged_and_removed_by_name(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let [lamp] = chain(entities);
    let light = |entities: &dyn Entities| {
        entities.component(lamp, "light-source").unwrap().map(|it| it.decode().unwrap())
    };
    assert_eq!(light(entities), None);
    entities.set_component(lamp, "light-source", &json(r#"{ "type": "ambient" }"#)).unwrap();
    entities.set_component(lamp, "light_source", &json(r#"{ "intensity": 3 }"#)).unwrap();
    let wrong = entities.set_component(lamp, "light-source", &json(r#"{ "intensity": "high" }"#));
    assert_says(&wrong.unwrap_err(), &["high"]);
    assert_eq!(light(entities), Some(Light::new(LightKind::Ambient).with_intensity(3.0)));
    assert_eq!([(); 2].map(|()| entities.remove_component(lamp, "light-source").unwrap()), [true, false]);

    entities.set_component(lamp, "transform", &json(r#"{ "position": [0, 4, 0] }"#)).unwrap();
    assert_eq!(entities.transform(lamp), Some(Transform::at(Vec3::Y * 4.0)));
    assert_says(&entities.component(lamp, "camra").unwrap_err(), &["unknown component", "`camera`"]);
    assert!(entities.set_component(lamp, "camra", &json("{}")).is_err());
    assert!(entities.remove_component(lamp, "camra").is_err());
}

fn the_active_camera_of_highest_priority_draws(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let cameras = [0, 5, 2].map(|priority| {
        let [camera] = chain(entities);
        entities.set_component(camera, "camera", &Value::object([("priority", priority)])).unwrap();
        camera
    });
    entities.set_active(cameras[1], false);
    assert_eq!(entities.camera(), Some((cameras[2], Camera::default().with_priority(2))));
    let cx = game.context(UnitId::MAIN).unwrap();
    assert_eq!(cx.world_to_screen(Vec3::NEG_Z), Some(Vec2::splat(32.0)));
}

fn funcs_belong_to_an_entity_or_the_world(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let [door] = chain(entities);
    entities.set_func(Some(door), "echo", Arc::new(|_, arguments| Ok(arguments[0].clone()))).unwrap();
    entities
        .set_func(None, "knock", Arc::new(move |all, _| all.call(Some(door), "echo", &[7.into()])))
        .unwrap();
    assert_eq!(entities.call(None, "knock", &[]).unwrap(), 7.into());
    assert_says(&entities.call(None, "echo", &[]).unwrap_err(), &["unknown func `echo`", "`knock`"]);
    entities.despawn(door);
    assert!(entities.call(None, "knock", &[]).is_err());
    assert_eq!([(); 2].map(|()| entities.remove_func(None, "knock")), [true, false]);
}

fn tiles_are_found_and_changed_for_one_entity(mut game: Playtest) {
    let entities = game.entities().unwrap();
    let (settings, rock) =
        (MapSettings::new([4, 4].into(), Vec2::ONE), TileKind::default().with_class("rock"));
    let map = Map::new(settings, vec![rock], vec![MapLayer::new("Ground")]).unwrap();
    let tilemap = Value::encode(&Tilemap::new(entities.decoder().assets().add(map))).unwrap();
    let [one, other, bare] = chain(entities);
    [one, other].into_iter().for_each(|entity| entities.set_component(entity, "tilemap", &tilemap).unwrap());
    entities.transform_mut(one).unwrap().position.x = 10.0;
    entities.set_tile(one, "Ground", [1, 2].into(), Tile(1)).unwrap();
    let found = |entity| entities.tile_at(entity, None, Vec2::new(11.5, -2.5));
    assert_eq!((&*found(one).unwrap().unwrap().class, found(other).unwrap()), ("rock", None));
    assert_says(&found(bare).unwrap_err(), &["has no `tilemap`"]);
}
