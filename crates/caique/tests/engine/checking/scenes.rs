//! `extends`: a scene that starts from another.

use serde_json::{Value as Json, json};

use super::*;
use crate::game::Game;
use crate::reload::watched;

const BASE: &str = "shared/base.scn.json";

fn base() -> Json {
    json!({
        "name": "Base", "background": "#ff0000", "systems": ["gravity"], "preload": ["skin.mat.json"],
        "sky": { "zenith": "#0000ff", "intensity": 2 }, "fog": { "density": 0.5, "start": 4 },
        "scripts": { "Spin": { "speed": 1, "skin": "skin.mat.json" }, "Roll": {} },
        "root": { "tag": "Land", "children": [{ "id": "sun", "tag": "Sun" }] },
    })
}

fn extending(mut own: Json) -> Setup {
    own["extends"] = BASE.into();
    game(own, &[(BASE, &base().to_string()), ("shared/skin.mat.json", "{}")])
}

fn saved(game: &mut Game) -> Json {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.scn.json");
    game.save_scene(&path).unwrap();
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn tags(game: &mut Game) -> String {
    game.entities().unwrap().tags().join(" ")
}

#[test]
fn with_no_other_key_it_is_its_base() {
    let mut setup = extending(json!({}));
    setup.options.scene = Some(BASE.into());
    let plain = saved(&mut setup.start());
    let blanks =
        json!({ "name": null, "root": {}, "sky": {}, "fog": null, "scripts": [], "background": null });
    for own in [json!({}), blanks] {
        assert_eq!(saved(&mut extending(own).start()), plain);
    }
}

#[test]
fn its_keys_are_laid_over_those_of_its_base_and_a_save_has_them_all() {
    let own = json!({
        "name": "Cave", "systems": ["gravity"], "sky": { "Intensity": 3 }, "fog": { "start": null },
        "scripts": { "Spin": { "axis": 2 }, "Roll": false },
        "root": { "children": [{ "id": "sun", "tag": "Lamp" }, { "tag": "Bat", "scripts": { "Spin": { "around": { "entity": "sun" } } } }] },
    });
    let mut running = extending(own).start();
    assert_eq!(tags(&mut running), "Bat Lamp Land");
    let save = saved(&mut running);
    let number = |pointer: &str| save.pointer(pointer).and_then(Json::as_f64);
    let numbers =
        ["/sky/intensity", "/fog/density", "/fog/start", "/scripts/0/Spin/speed", "/scripts/0/Spin/axis"];
    assert_eq!(numbers.map(number), [3.0, 0.5, 0.0, 1.0, 2.0].map(Some));
    assert_eq!(save["sky"]["zenith"], saved(&mut extending(json!({})).start())["sky"]["zenith"]);
    assert_eq!([&save["name"], &save["systems"]], [&json!("Cave"), &json!(["gravity"])]);
    assert_eq!(save["scripts"].as_array().unwrap().len(), 1);
    assert_eq!([&save["preload"][0], &save["scripts"][0]["Spin"]["skin"]], ["res://shared/skin.mat.json"; 2]);
    assert_eq!(saved(&mut game(&save, &[("shared/skin.mat.json", "{}")]).start()), save);
}

#[test]
fn a_root_that_starts_from_a_prefab_takes_the_place_of_the_inherited_one() {
    for root in [json!("sea.entt.json"), json!({ "extends": "sea.entt.json" })] {
        let setup = extending(json!({ "root": root })).file("sea.entt.json", r#"{ "tag": "Sea" }"#);
        assert_eq!(tags(&mut setup.start()), "Sea");
    }
}

#[test]
fn the_policies_load_and_free_what_it_inherits() {
    let app = json!({ "loading-policy": "scene", "unloading-policy": "scene", "scenes": { "bare": {} } });
    let count = |setup: Setup| {
        let mut game = crate::scenes::with_app(setup, app.clone()).start();
        let playing = game.steps(2).assets().manager().loaded_count();
        game.context(UnitId::MAIN).unwrap().enter_scene("bare");
        [playing, game.steps(3).assets().manager().loaded_count()]
    };
    let [alone, left] = count(game("{}", &[]));
    // The base, and its material.
    assert_eq!(count(extending(json!({}))), [alone + 2, left]);
}

#[test]
fn an_edit_to_either_file_is_live_and_a_cycle_leaves_the_last_good_version() {
    let own = |tag: &str| json!({ "extends": BASE, "root": { "children": [{ "id": "own", "tag": tag }] } });
    let mut game = watched(extending(own("Bat"))).start();
    let (sun, bat, mut edited) = (game.entity("Sun"), game.entity("Bat"), base());
    (edited["fog"]["start"], edited["root"]["children"][0]["tag"]) = (9.into(), "Moon".into());
    game.edit_file(BASE, &edited).edit_file("main.scn.json", own("Owl"));
    assert_eq!([game.entity("Moon"), game.entity("Owl")], [sun, bat]);
    assert_eq!(saved(&mut game)["fog"]["start"].as_f64(), Some(9.0));

    edited["extends"] = "../main.scn.json".into();
    game.edit_file(BASE, edited).expect_problem(&["this scene extends itself"]);
    assert_eq!((game.overlaid(), &*tags(&mut game)), (1, "Land Moon Owl"));
    assert_eq!(tags(game.edit_file(BASE, base())), "Land Owl Sun");
    assert_eq!(game.overlaid(), 0);
}

#[test]
fn a_base_that_cannot_be_one_is_an_error_at_its_place() {
    for (base, says) in [
        ("main.scn.json", "this scene extends itself"),
        ("gone.scn.json", "cannot find"),
        ("a.entt.json", "expected the scene kind"),
        ("save.scn.json", "cannot extend a save"),
    ] {
        let files = [("a.entt.json", "{}"), ("save.scn.json", r#"{ "saved": {} }"#)];
        let setup = || game(format!(r#"{{ "extends": "{base}" }}"#), &files);
        expect(setup().check(), &[(Severity::Error, "main.scn.json:1:14", says)]);
        expect(setup().refusal(), &[(Severity::Error, "main.scn.json:1:14", says)]);
    }
    let link = |setup: Setup, at: usize| {
        let next = if at < 200 { json!({ "extends": format!("{}.scn.json", at + 1) }) } else { json!({}) };
        setup.file(&format!("{at}.scn.json"), next.to_string())
    };
    let long = (0..=200).fold(game(r#"{ "extends": "0.scn.json" }"#, &[]), link);
    expect(long.refusal(), &[(Severity::Error, "199.scn.json", "the limit of 200")]);
}
