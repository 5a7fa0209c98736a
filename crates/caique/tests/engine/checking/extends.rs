//! `extends`: an entity that starts from another.

use caique::core::Severity;
use caique::prelude::*;
use serde_json::{Value as Json, json};

use super::{Link, expect, game};
use crate::game::Game;

const ORC: &str = r##"{
  "uuid": 1, "tag": "Orc", "id": "orc", "active": false,
  "transform": { "position": [1, 2, 3], "scale": [2, 2, 2] },
  "components": {
    "stats": { "health": 5, "armor": { "head": 1, "body": 2 }, "items": ["axe", "rope"], "mood": { "hunting": { "range": 9 } } },
    "light-source": { "type": "spot", "intensity": 3 }
  },
  "scripts": [{ "Spin": { "speed": 1, "axis": 2 } }],
  "children": [{ "id": "hand", "tag": "Hand", "transform": { "position": [1, 0, 0] } }, { "tag": "Foot" }]
}"##;

/// Starts a scene whose root has these children.
fn start(children: Json, files: &[(&str, &str)]) -> Game {
    game(json!({ "root": { "children": children } }), files).file("orc.entt.json", ORC).start()
}

fn orc_with(mut keys: Json) -> Game {
    keys["extends"] = "orc.entt.json".into();
    start(json!([keys]), &[])
}

fn component(game: &mut Game, tag: &str, name: &str) -> Json {
    let entity = game.entity(tag);
    json!(game.entities().unwrap().component(entity, name).unwrap())
}

fn child_tags(game: &mut Game, tag: &str) -> Vec<String> {
    let entity = game.entity(tag);
    let entities = game.entities().unwrap();
    entities.children(entity).into_iter().map(|child| entities.tag(child).unwrap().into_owned()).collect()
}

/// The tag of the entity that the `link` of the one tagged `tag` leads to.
fn linked(game: &mut Game, tag: &str) -> String {
    let entity = game.entity(tag);
    let entities = game.entities().unwrap();
    let link: Link = entities.component(entity, "link").unwrap().unwrap().decode().unwrap();
    entities.tag(link.to.unwrap()).unwrap().into_owned()
}

fn link(tag: &str, id: &str) -> Json {
    json!({ "tag": tag, "components": { "link": { "to": { "entity": id } } } })
}

fn saved(game: &mut Game) -> Json {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.scn.json");
    game.save_scene(&path).unwrap();
    serde_json::from_slice::<Json>(&std::fs::read(path).unwrap()).unwrap()["root"].take()
}

#[test]
fn with_no_other_key_it_is_its_base_however_that_is_named() {
    let plain = saved(&mut start(json!(["orc.entt.json"]), &[]));
    for base in [json!("orc.entt.json"), json!(1), json!({ "extends": { "extends": 1 } })] {
        assert_eq!(saved(&mut start(json!([{ "extends": base }]), &[])), plain, "{base}");
    }
    let inlined: Json = ORC.parse().unwrap();
    assert_eq!(
        saved(&mut start(json!([{ "extends": inlined }]), &[])),
        saved(&mut start(json!([inlined]), &[]))
    );
    let blanks = json!({ "tag": null, "active": null, "transform": { "scale": {} }, "components": [], "scripts": {}, "children": null });
    assert_eq!(saved(&mut orc_with(blanks)), plain);
}

#[test]
fn keys_are_overridden_one_by_one_at_any_depth_and_lists_whole() {
    let stats = json!({ "Armor": { "body": 7 }, "items": ["bow"] });
    let mut game = orc_with(
        json!({ "tag": "Chief", "active": true, "transform": { "position": [0, 0, 0] }, "components": { "stats": stats } }),
    );
    let (chief, entities) = (game.entity("Chief"), game.entities().unwrap());
    assert!(entities.is_active(chief));
    assert_eq!(entities.transform(chief), Some(Transform::IDENTITY.with_scale(Vec3::splat(2.0))));
    let wanted = json!({ "health": 5, "armor": { "head": 1, "body": 7 }, "items": ["bow"], "mood": { "hunting": { "range": 9 } } });
    assert_eq!(component(&mut game, "Chief", "stats"), wanted);
}

#[test]
fn another_variant_replaces_the_inherited_one() {
    for mood in [json!("calm"), json!({ "fleeing": { "speed": 4 } }), json!({ "hunting": { "range": 1 } })] {
        let mut game = orc_with(json!({ "components": { "stats": { "mood": mood } } }));
        assert_eq!(component(&mut game, "Orc", "stats")["mood"], mood);
    }
}

#[test]
fn a_key_overrides_its_alias() {
    for (base, own) in [("mesh_uuid", "mesh"), ("mesh", "mesh_uuid"), ("Mesh-UUID", "mesh_uuid")] {
        let with = |key: &str, mesh: &str| json!({ "render-object": { key: mesh } });
        let entity = json!({ "tag": "A", "extends": { "components": with(base, "builtin:cube") }, "components": with(own, "builtin:quad") });
        assert_eq!(component(&mut start(json!([entity]), &[]), "A", "render-object")["mesh"], "builtin:quad");
    }
}

#[test]
fn a_null_component_is_removed_and_a_null_key_in_one_takes_its_default() {
    let mut game = orc_with(
        json!({ "components": { "Light_Source": null, "camera": null, "stats": { "health": null } } }),
    );
    assert_eq!(component(&mut game, "Orc", "light-source"), Json::Null);
    assert_eq!(component(&mut game, "Orc", "stats")["health"], 100);

    let bare = json!({ "extends": "orc.entt.json", "components": { "stats": null } });
    let mut game = start(json!([{ "extends": bare, "components": { "stats": {} } }]), &[]);
    assert_eq!(component(&mut game, "Orc", "stats")["items"], json!([]));
}

#[test]
fn false_removes_an_inherited_script_and_null_keeps_it() {
    let scripts = |own: Json| {
        let base = json!({ "scripts": [{ "Spin": { "speed": 1 } }, { "Roll": { "speed": 2 } }, { "Spin": { "speed": 3 } }] });
        let entity =
            saved(&mut start(json!([{ "extends": base, "scripts": own }]), &[]))["children"][0].take();
        let calls =
            entity["scripts"].as_array().into_iter().flatten().flat_map(|call| call.as_object().unwrap());
        Vec::from_iter(calls.map(|(name, keys)| format!("{name} {}", keys["speed"].as_f64().unwrap())))
            .join(", ")
    };
    assert_eq!(scripts(json!({ "Spin": null })), "Spin 1, Roll 2, Spin 3");
    assert_eq!(scripts(json!({ "Spin": false, "Roll": { "speed": 5 } })), "Roll 5, Spin 3");
    assert_eq!(scripts(json!([{ "Spin": false }, { "Roll": false }, { "Spin": false }])), "");
    assert_eq!(scripts(json!([{ "Roll": false }, "Roll"])), "Spin 1, Spin 3, Roll 0");

    let problems = game(r#"{ "root": { "scripts": { "Spin": false } } }"#, &[]).check();
    expect(problems, &[(Severity::Error, "main.scn.json:1:34", "no `Spin` is inherited")]);
}

#[test]
fn of_a_component_given_twice_the_last_overrides_the_base() {
    for again in ["stats", "Stats"] {
        let twice = format!(
            r#"{{ "extends": 1, "components": {{ "stats": {{ "health": 6 }}, "{again}": {{ "items": [] }} }} }}"#
        );
        let mut game = start(json!(["twice.entt.json"]), &[("twice.entt.json", &twice)]);
        game.expect_problem(&["warning", "given twice", "twice.entt.json:1:59"]);
        let stats = component(&mut game, "Orc", "stats");
        assert_eq!((&stats["health"], &stats["items"]), (&json!(5), &json!([])));
    }
}

#[test]
fn scripts_merge_by_name_and_others_are_appended() {
    let scripts =
        |own: Json| saved(&mut orc_with(json!({ "scripts": own })))["children"][0]["scripts"].take();
    let whole =
        |own: Json| saved(&mut start(json!([{ "scripts": own }]), &[]))["children"][0]["scripts"].take();
    let merged = scripts(json!(["Roll", { "Spin": { "speed": 5 } }]));
    assert_eq!(merged, whole(json!([{ "Spin": { "speed": 5, "axis": 2 } }, "Roll"])));
    assert_eq!(merged[0]["Spin"]["axis"], 2);
    assert_eq!(
        scripts(json!(["Spin", "Spin"])),
        whole(json!([{ "Spin": { "speed": 1, "axis": 2 } }, "Spin"]))
    );
}

#[test]
fn children_merge_by_id_and_others_are_appended() {
    let children = json!([{ "tag": "Foot" }, { "id": "hand", "tag": "Claw", "children": [{ "tag": "Ring" }] }, { "id": "tail", "tag": "Tail" }]);
    let mut game = orc_with(json!({ "children": children }));
    assert_eq!(child_tags(&mut game, "Orc"), ["Claw", "Foot", "Foot", "Tail"]);
    assert_eq!(child_tags(&mut game, "Claw"), ["Ring"]);
    assert_eq!(component(&mut game, "Claw", "transform")["position"][0], 1.0);
}

#[test]
fn a_child_that_extends_something_takes_the_place_of_its_namesake() {
    let mut game = orc_with(json!({ "children": [{ "id": "hand", "extends": { "tag": "Hook" } }] }));
    assert_eq!(child_tags(&mut game, "Orc"), ["Hook", "Foot"]);
    assert_eq!(component(&mut game, "Hook", "transform")["position"][0], 0.0);
}

#[test]
fn a_chain_applies_in_order_and_leaves_its_bases_as_they_were() {
    let chief = r#"{ "extends": 1, "tag": "Chief", "components": { "stats": { "health": 6, "armor": { "head": 8 } } } }"#;
    let king =
        json!({ "extends": "chief.entt.json", "tag": "King", "components": { "stats": { "health": 7 } } });
    // The uuid would name two entities, if the chief had inherited it.
    let mut game = start(json!([king, "chief.entt.json", 1]), &[("chief.entt.json", chief)]);
    for (tag, health, head) in [("King", 7, 8), ("Chief", 6, 8), ("Orc", 5, 1)] {
        let stats = component(&mut game, tag, "stats");
        assert_eq!(
            (&stats["health"], &stats["armor"]),
            (&json!(health), &json!({ "head": head, "body": 2 }))
        );
    }
}

#[test]
fn paths_resolve_from_the_file_that_wrote_them() {
    let base = r#"{ "children": ["part.entt.json"], "scripts": { "Spin": { "skin": "own.mat.json" } },
        "components": { "render-object": { "mesh": "own.obj", "material": { "texture": "own.png" } } } }"#;
    let derived = r#"{ "extends": "../a/base.entt.json", "tag": "Derived", "children": ["part.entt.json"],
        "scripts": { "Spin": { "speed": 1 } }, "components": { "render-object": { "material": { "shader": "own.shader.json" } } } }"#;
    let mut files = vec![("a/base.entt.json".to_owned(), base), ("b/derived.entt.json".to_owned(), derived)];
    for (folder, part) in [("a", r#"{ "tag": "A" }"#), ("b", r#"{ "tag": "B" }"#)] {
        files.push((format!("{folder}/part.entt.json"), part));
        files.extend(
            ["obj", "png", "mat.json", "shader.json"].map(|suffix| (format!("{folder}/own.{suffix}"), "{}")),
        );
    }
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), *text)).collect();
    let mut game = start(json!(["b/derived.entt.json"]), &files);
    assert_eq!(child_tags(&mut game, "Derived"), ["A", "B"]);
    let object = component(&mut game, "Derived", "render-object");
    assert_eq!(object["mesh"], "res://a/own.obj");
    assert_eq!(
        object["material"],
        json!({ "texture": "res://a/own.png", "shader": "res://b/own.shader.json" })
    );
    assert_eq!(saved(&mut game)["children"][0]["scripts"][0]["Spin"]["skin"], "res://a/own.mat.json");
}

#[test]
fn a_new_top_id_is_known_on_both_sides_and_the_old_one_inside() {
    let car = json!({ "id": "car", "children": [link("Inside", "car")] }).to_string();
    let taxi = json!({ "extends": "car.entt.json", "id": "taxi", "tag": "Taxi", "children": [link("Added", "taxi")] });
    let children =
        json!([taxi, { "id": "car", "tag": "Other" }, link("ToTaxi", "taxi"), link("ToCar", "car")]);
    let mut game = start(children, &[("car.entt.json", &car)]);
    let found = ["Inside", "Added", "ToTaxi", "ToCar"].map(|tag| linked(&mut game, tag));
    assert_eq!(found, ["Taxi", "Taxi", "Taxi", "Other"]);
}

#[test]
fn what_a_file_adds_to_an_instance_is_known_to_both() {
    let wheel = json!({ "tag": "Wheel", "children": [link("WheelToCap", "cap")] }).to_string();
    let parts = json!([{ "id": "wheel", "extends": "wheel.entt.json" }, { "id": "seat", "tag": "Seat" }, link("CarToSign", "sign")]);
    let car = json!({ "children": parts }).to_string();
    let added = json!([{ "id": "sign", "tag": "Sign" }, link("AddedToSeat", "seat"), { "id": "wheel", "children": [{ "id": "cap", "tag": "Cap" }] }]);
    let children = json!([{ "extends": "car.entt.json", "children": added }, link("SceneToSign", "sign"), link("SceneToCap", "cap")]);
    let mut game = start(children, &[("car.entt.json", &car), ("wheel.entt.json", &wheel)]);
    let found = ["CarToSign", "AddedToSeat", "SceneToSign", "SceneToCap", "WheelToCap"]
        .map(|tag| linked(&mut game, tag));
    assert_eq!(found, ["Sign", "Seat", "Sign", "Cap", "Cap"]);
}

#[test]
fn the_inner_ids_of_a_base_stay_hidden_from_the_scene() {
    let scene = json!({ "root": { "children": [{ "extends": "orc.entt.json" }, link("Outside", "hand")] } });
    let problems = game(scene, &[("orc.entt.json", ORC)]).refusal();
    expect(problems, &[(Severity::Error, "main.scn.json:1:", "no entity has the id `hand`")]);
}

#[test]
fn a_spawned_prefab_extends_too() {
    let mut game = start(json!([]), &[("chief.entt.json", r#"{ "extends": 1, "tag": "Chief" }"#)]);
    let chief = game.assets().handle("chief.entt.json");
    game.entities().unwrap().spawn_prefab(&chief, None).unwrap();
    assert_eq!(child_tags(&mut game, "Chief"), ["Hand", "Foot"]);
}

#[test]
fn the_ghost_in_the_manual_is_what_its_comment_says() {
    let page = include_str!("../../../../../docs/formats.md");
    let block = |name| page.split("```").find(|block| block.contains(&format!("// {name}"))).unwrap();
    let files = ["orc.entt.json", "ghost.entt.json"].map(|name| (name, &block(name)["jsonc".len()..]));
    let mut game = game(r#"{ "root": "ghost.entt.json" }"#, &files).start();
    assert_eq!(component(&mut game, "Orc", "collider"), Json::Null);
    assert_eq!(component(&mut game, "Orc", "render-object")["mesh"], "builtin:capsule");
    assert_eq!(child_tags(&mut game, "Orc"), ["Entity"]);
    assert_eq!(component(&mut game, "Entity", "light-source")["intensity"], 4.0);
}

#[test]
fn keys_that_are_wrong_only_once_merged_are_placed_in_the_extending_file() {
    let base = r#"{ "components": { "camera": {}, "render-object": { "mesh": "builtin:cube" } } }"#;
    let scene = r#"{ "root": { "extends": "base.entt.json", "components": {
"camera": { "z-range": [-1, 1] },
"render-object": { "mesh": null } } } }"#;
    expect(
        game(scene, &[("base.entt.json", base)]).check(),
        &[
            (Severity::Error, "main.scn.json:2:", "above 0"),
            (Severity::Error, "main.scn.json:3:", "`mesh` is missing"),
        ],
    );
}
