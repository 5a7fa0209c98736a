//! Nodes, as the component comes, changes and goes.

use caique::core::{Engine, ManualClock};

use super::*;
use crate::reload::watched;

struct NeedsElbow;

impl Script for NeedsElbow {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let me = cx.entity()?;
        let elbow = cx.entities()?.find_under(me, "Elbow").ok_or("the nodes are late")?;
        cx.entities()?.set_tag(elbow, "Found");
        Ok(())
    }
}

fn needy(setup: Setup) -> Setup {
    setup.wire(|engine| engine.script_factory("Needs", |_, _| Ok(NeedsElbow)))
}

fn needy_hero() -> Json {
    json!({ "extends": hero(json!({})), "scripts": ["Needs"] })
}

fn set(game: &mut Game, keys: Json) -> Result {
    let hero = game.entity("Hero");
    game.all().set_component(hero, "model", &Value::encode(&keys)?)
}

#[test]
fn under_every_policy_the_nodes_are_there_before_on_attach() {
    for policy in ["lazy", "scene", "app"] {
        let app = json!({ "main": ["main.wndw.json", "main.scn.json"], "loading-policy": policy });
        let setup = needy(setup([needy_hero()])).file("game.app.json", app.to_string());
        assert_eq!(setup.timed_by(&ManualClock::default()).start().ancestry("Found"), "Base Hero Root");
    }
}

#[test]
fn a_prefab_a_name_and_a_type_all_bring_the_nodes_and_take_them_away() {
    let mut game = needy(setup([])).file("hero.entt.json", needy_hero().to_string()).start();
    let (prefab, model) = (game.assets().handle("hero.entt.json"), game.assets().handle("arm.gltf"));
    let spawned = game.all().spawn_prefab(&prefab, None).unwrap();
    let [named, typed] = [(); 2].map(|()| game.all().spawn_empty(None).unwrap());
    game.all().set_component(named, "model", &Value::object([("resource", "arm.gltf")])).unwrap();
    game.all().world().unwrap().insert(typed, ModelInstance::new(model));
    assert_eq!(game.steps(1).ancestry("Found"), "Base Hero");
    let meshes: Vec<_> = [spawned, named, typed]
        .map(|top| {
            let badge = game.all().find_under(top, "Badge").unwrap();
            game.all().world().unwrap().get::<RenderObject>(badge).unwrap().mesh.key()
        })
        .into();
    assert_eq!(meshes, [meshes[0]; 3]);
    game.all().despawn(spawned);
    game.all().remove_component(named, "model").unwrap();
    game.all().world().unwrap().remove::<ModelInstance>(typed);
    assert_eq!(game.steps(1).all().world().unwrap().len(), 3);
}

#[test]
fn a_model_that_is_named_in_play_arrives_later_and_plays_what_was_asked() {
    let mut game = setup([json!({ "tag": "Hero" })]).timed_by(&ManualClock::default()).start();
    set(&mut game, json!({ "resource": "arm.gltf" })).unwrap();
    assert_eq!(game.all().find("Elbow"), None);
    game.play("lift", ClipOptions::LOOP.with_fade(0.0)).play_until(|game| game.all().find("Elbow").is_some());
    assert_eq!(game.local("Elbow").position.y, 8.0);
}

#[test]
fn what_hangs_on_a_node_outlives_it() {
    let mut game = setup([hero(json!({}))]).start();
    let (hero, base) = (game.entity("Hero"), game.entity("Base"));
    game.arm_with_sword("Base");
    set(&mut game, json!({ "resource": "leg.gltf" })).unwrap();
    assert!(!game.all().contains(base) && game.all().find("Elbow").is_none());
    assert_eq!(game.ancestry("Sword"), "Base Hero Root");
    let (sword, knee) = (game.entity("Sword"), game.entity("Knee"));
    game.all().set_parent(sword, Some(knee)).unwrap();
    set(&mut game, json!({ "resource": "arm.gltf" })).unwrap();
    game.expect_problem(&["warning", "no node `Knee`", "`Sword`"]);
    game.all().set_parent(sword, Some(hero)).unwrap();
    game.arm_with_sword("Elbow");
    game.all().remove_component(hero, "model").unwrap();
    assert_eq!(game.all().children(hero), game.all().find_all("Sword"));
}

#[test]
fn an_edit_keeps_the_entities_of_nodes_and_the_clip_plays_on() {
    let mut game = watched(setup([hero(json!({ "clip": "lift" }))])).start();
    let (elbow, mut edited) = (game.entity("Elbow"), arm().0);
    game.arm_with_sword("Elbow");
    edited["nodes"][0] = json!({ "name": "Shoulder", "children": [1], "translation": [3, 0, 0] });
    game.edit_file("arm.gltf", &edited);
    assert_eq!((game.entity("Elbow"), game.all().find("Base")), (elbow, None));
    assert_eq!(game.ancestry("Sword"), "Elbow Shoulder Hero Root");
    assert_eq!(game.all().world_transform(elbow).unwrap().translation.to_array(), [3.0, 8.0, 0.0]);
    game.edit_file("arm.gltf", "{").play_until(|game| game.overlaid() == 1);
    game.expect_problem(&["arm.gltf"]);
    assert_eq!(game.entity("Elbow"), elbow);
}

#[test]
fn an_edit_mends_a_broken_model_and_brings_a_missing_clip() {
    let mut game = watched(setup([hero(json!({ "clip": "raise" }))]).file("arm.gltf", "")).start();
    game.expect_problem(&["arm.gltf", "empty"]);
    game.edit_file("arm.gltf", arm().0).expect_problem(&["unknown clip `raise`"]);
    assert_eq!(game.all().find("broken-model"), None);
    game.edit_file("arm.gltf", arm().0.to_string().replace("lift", "raise"));
    assert_eq!(game.steps(10).local("Elbow").position.y, 8.0);
}

#[test]
fn meshes_and_materials_are_freed_with_the_model() {
    let app = r#"{ "main": ["main.wndw.json", "main.scn.json"], "unloading-policy": "unused" }"#;
    let mut game = setup([json!({ "tag": "Hero" })]).file("game.app.json", app).start();
    let (before, hero) = (game.steps(2).assets().manager().loaded_count(), game.entity("Hero"));
    set(&mut game, json!({ "resource": "arm.gltf", "clip": "slide" })).unwrap();
    assert_eq!(game.steps(1).assets().manager().loaded_count(), before + 3);
    game.all().despawn(hero);
    game.play_until(|game| game.assets().manager().loaded_count() == before);
}

#[test]
fn check_reads_unused_models_and_the_clips_that_files_name() {
    let problems =
        setup([hero(json!({ "clip": "slid" }))]).file("spare.glb", "glTF").problems_of(Engine::check);
    let text: String = problems.iter().map(Error::to_string).collect();
    assert_eq!(problems.len(), 2, "{text}");
    for part in ["spare.glb: the file ends too early", "did you mean `slide`?", "main.scn.json:1:"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn preload_knows_a_model() {
    let count = |preload: Json| {
        let setup = setup([]).file("main.scn.json", json!({ "preload": preload }).to_string());
        setup.start().steps(1).assets().manager().loaded_count()
    };
    assert_eq!(count(json!(["arm.gltf"])), count(json!([])) + 3);
}

#[test]
fn nodes_count_toward_the_limits_on_entities() {
    let nested = |levels| (0..levels).fold(hero(json!({})), |inner, _| json!({ "children": [inner] }));
    assert!(setup([nested(196)]).start().all().find("Elbow").is_some());
    setup([nested(197)]).start().expect_problem(&["arm.gltf", "deeper than the limit of 200"]);
    let wide = json!({ "asset": { "version": "2.0" }, "nodes": vec![json!({}); 10_000] });
    let crowd = setup(vec![hero(json!({})); 1000]).file("arm.gltf", wide.to_string());
    assert!(crowd.problems_of(Engine::start)[0].message().contains("limit of 10000000 entities"));
}

#[test]
fn every_way_to_write_the_component_is_noticed() {
    let ways: [fn(&mut World, Entity, ModelInstance); 4] = [
        |world, hero, new| *world.get_mut(hero).unwrap() = new,
        |world, hero, new| _ = world.insert(hero, new),
        |world, _, new| world.query::<&mut ModelInstance>().for_each(|old| *old = new.clone()),
        |world, hero, new| *world.query_pair::<Entity, &mut ModelInstance>().1.get_mut(hero).unwrap() = new,
    ];
    for write in ways {
        let mut game = setup([hero(json!({}))]).start();
        let (hero, new) =
            (game.steps(2).entity("Hero"), ModelInstance::new(game.assets().handle("leg.gltf")));
        write(game.all().world().unwrap(), hero, new);
        assert_eq!(game.steps(1).ancestry("Knee"), "Base Hero Root");
    }
}

#[test]
fn a_crowd_that_waited_for_its_model_all_arrives() {
    let mut game = setup([]).timed_by(&ManualClock::default()).start();
    let waiting = ModelInstance::new(game.assets().handle("arm.gltf"));
    let crowd = game.all().world().unwrap().spawn_batch((0..5000).map(|_| (waiting.clone(),)));
    game.play_until(|game| game.all().find_all("Elbow").len() == crowd.len());
    assert_eq!(game.all().world().unwrap().len(), 1 + 5 * crowd.len());
}
