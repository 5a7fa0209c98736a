//! The rules for every JSON file, held against every built-in kind and component.

use caique::core::{Engine, Severity};
use caique::prelude::*;
use caique::testing::Playtest;
use serde_json::{Value as Json, json};

use crate::frozen::{self, holds};
use crate::game::Setup;

const SUFFIXES: [&str; 13] =
    ["app", "wndw", "scn", "entt", "mesh", "model", "font", "shader", "img", "tex", "mat", "sound", "map"];

/// The frozen game's components, which between them give every key a value that is not its default.
fn examples(entity: &Json, found: &mut Vec<(String, Json)>) {
    found.extend(entity["components"].as_object().cloned().into_iter().flatten());
    entity["children"].as_array().into_iter().flatten().for_each(|child| examples(child, found));
}

fn each_component(mut test: impl FnMut(&mut Playtest, &str, &serde_json::Map<String, Json>)) {
    let options = frozen::options("game").with_scene("wait").with_renderer("none");
    let (mut game, mut all) = (Playtest::start_with(frozen::engine(), options).unwrap(), Vec::new());
    examples(&frozen::read("game/gallery.entt.json"), &mut all);
    all.retain(|(name, _)| name != "health");
    all.iter().for_each(|(name, keys)| test(&mut game, name, keys.as_object().unwrap()));
}

/// The component as the engine has it, from the text of a file.
fn decoded(game: &mut Playtest, name: &str, keys: impl Into<Json>) -> Result<Json> {
    let text = json!({ "components": { name: keys.into() } }).to_string();
    // Each under a new name, since a problem is shown once for each place.
    let source = caique::core::Source::new(format!("{}.entt.json", game.steps(1).frames()), text);
    let prefab = game.assets().resolve(&Value::parse(source)?)?;
    let entities = game.entities()?;
    let entity = entities.spawn_prefab(&prefab, None)?;
    let component = entities.component(entity, name)?.ok_or("it has no such component")?;
    entities.despawn(entity);
    Ok(frozen::json(&component))
}

#[test]
fn the_keys_and_words_of_every_component_match_in_any_case_with_either_dash() {
    const WORDS: [&str; 7] =
        ["type", "shape", "scaling", "tone-mapping", "anchor", "align", "vertical-align"];
    let shout = |text: &str| text.to_uppercase().replace('-', "_");
    each_component(|game, name, keys| {
        let loud = keys.iter().map(|(key, value)| match value.as_str() {
            Some(word) if WORDS.contains(&&**key) => (shout(key), shout(word).into()),
            _ => (shout(key), value.clone()),
        });
        let found = decoded(game, &shout(name), Json::Object(loud.collect())).unwrap();
        assert_eq!(found, decoded(game, name, keys.clone()).unwrap());
    });
}

#[test]
fn a_key_of_any_component_that_is_null_or_the_wrong_empty_is_as_one_left_out() {
    each_component(|game, name, keys| {
        for (key, value) in keys {
            let mut others = keys.clone();
            others.remove(key);
            let wanted = decoded(game, name, others.clone()).ok();
            let empty = value.as_array().map(|_| json!({})).or(value.as_object().map(|_| json!([])));
            for blank in empty.into_iter().chain([Json::Null]) {
                others.insert(key.clone(), blank.clone());
                assert_eq!(decoded(game, name, others.clone()).ok(), wanted, "{name}.{key}: {blank}");
            }
            // Some keys need others.
            game.take_problems();
        }
    });
}

#[test]
fn in_any_component_an_unknown_key_warns_and_a_wrong_type_or_an_endless_number_is_an_error() {
    each_component(|game, name, keys| {
        for (key, value) in keys {
            let mut slipped = keys.clone();
            slipped.insert(format!("{key}{}", &key[key.len() - 1..]), value.clone());
            decoded(game, name, slipped).unwrap();
            let said: Vec<_> = game.take_problems().iter().map(Error::to_string).collect();
            let is_right =
                |said: &String| said.starts_with("warning") && said.contains(&format!("mean `{key}`"));
            assert!(matches!(&said[..], [only] if is_right(only)), "{name}.{key}: {said:?}");

            let mut wrongs = vec![if value.is_boolean() { json!("yes") } else { json!(true) }];
            // A sound's time has 64 bits.
            wrongs.extend((value.is_number() && key != "time").then_some(json!(1e39)));
            wrongs.extend(value[0].is_number().then_some(json!([1, 1, 1, 1, 1])));
            for wrong in wrongs {
                let mut broken = keys.clone();
                broken.insert(key.clone(), wrong.clone());
                let error =
                    decoded(game, name, broken).expect_err(&format!("{name}.{key}: {wrong}")).to_string();
                assert!(error.contains(&format!("at components.{name}.{key}")), "{error}");
            }
        }
    });
}

#[test]
fn the_defaults_of_components_are_for_good() {
    let (white, middle) = (json!([1, 1, 1, 1]), json!([0.5, 0.5]));
    let wanted = json!({
        "camera": { "type": "perspective", "priority": 0, "resolution": null, "scaling": "whole", "exposure": 0, "tone-mapping": "neutral" },
        "light-source": { "type": "point", "color": white, "intensity": 1, "direction": [0, 0, -1], "range": null, "angle": 45f32.to_radians(), "shadows": false, "shadow-distance": 60 },
        "render-object": { "material": null, "color": white },
        "model": { "clip": null, "speed": 1, "color": white },
        "sprite": { "size": null, "pivot": middle, "region": null, "color": white, "layer": 0, "y-sort": false, "flip": [false, false], "animation": null },
        "shape": { "type": "rect", "size": [100, 100], "pivot": middle, "layer": 0, "y-sort": false },
        "tilemap": { "layer": 0, "color": white, "collision-mask": null, "changes": [] },
        "text": { "text": "", "size": 16, "color": white, "align": "left", "vertical-align": "top", "wrap": null, "line-spacing": 1, "shadow": [0, 0], "layer": 0 },
        "screen": { "anchor": "center" },
        "button": { "size": [240, 48], "pivot": middle, "focus": false, "disabled": false, "label": "" },
        "collider": { "shape": "box", "size": [1, 1, 1], "radius": 0.5, "offset": [0, 0, 0], "solid": false, "layer": "default", "mask": null },
        "velocity": { "linear": [0, 0, 0], "angular": [0, 0, 0] },
        "audio-source": { "volume": 1, "pitch": 1, "loop": false, "autoplay": true, "spatial": false, "group": "effects" },
    });
    each_component(|game, name, keys| {
        let mut required = keys.clone();
        required.retain(|key, _| ["mesh", "resource", "texture", "sound"].contains(&&**key));
        let found = decoded(game, name, required).unwrap();
        assert!(holds(&found, &wanted[name]), "{name}: {found}");
    });
}

#[test]
fn a_games_own_component_may_have_the_name_of_any_built_in() {
    #[derive(Default, Serialize, Deserialize)]
    struct Own {
        mine: u8,
    }
    let mut all = Vec::new();
    examples(&frozen::read("game/gallery.entt.json"), &mut all);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.scn.json");
    for (name, _) in &all {
        let setup = || {
            let ecs = Ecs::new().component::<Own>(&name.to_uppercase());
            Setup::new(json!({ "root": { "components": { name: { "mine": 7 } } } })).wire(|it| it.scenes(ecs))
        };
        assert!(setup().check().is_empty(), "{name}");
        setup().start().steps(2).save_scene(&file).unwrap();
        let mut loading = setup();
        loading.options.scene = Some(file.display().to_string());
        let mut game = loading.start();
        let entity = game.steps(2).entity("Entity");
        assert_eq!(game.entities().unwrap().world().unwrap().get::<Own>(entity).unwrap().mine, 7, "{name}");
    }
}

#[test]
fn every_stored_file_refuses_a_newer_version_before_anything_else() {
    // A later version may mean anything by the keys of today.
    let keys = [
        "main", "ignore", "size", "root", "extends", "saved", "tag", "resource", "image", "events", "values",
    ];
    let newer: String = keys.iter().map(|key| format!(r#""{key}": 1e99, "#)).collect();
    let newer = format!(r#"{{ {newer}"novel": 1, "novel": 2, "version": 2 }}"#);
    let refused = |what: &str, problems: Vec<Error>| {
        let is_right =
            |only: &Error| only.severity() == Severity::Error && only.message().contains("format version 2");
        assert!(matches!(&problems[..], [only] if is_right(only)), "{what}: {problems:#?}");
    };
    for suffix in SUFFIXES {
        let name = if suffix == "app" { "game.app.json".into() } else { format!("a.{suffix}.json") };
        refused(suffix, Setup::new("{}").file(&name, newer.as_str()).check());
    }
    for file in ["game.app.json", "main.wndw.json", "main.scn.json"] {
        refused(file, Setup::new("{}").file(file, newer.as_str()).refusal());
    }

    let data = tempfile::tempdir().unwrap();
    let save = data.path().join("saves/new.scn.json");
    std::fs::create_dir(data.path().join("saves")).unwrap();
    std::fs::write(&save, &newer).unwrap();
    let with = |change: &dyn Fn(&mut caique::core::RunOptions)| {
        let mut setup = Setup::new("{}");
        setup.options.data_folder = Some(data.path().into());
        change(&mut setup.options);
        setup
    };
    refused("--scene", with(&|options| options.scene = Some(save.display().to_string())).refusal());
    refused("--replay", with(&|options| options.replay = Some(save.clone())).refusal());
    let loading = with(&|_| ()).problems_of(|engine, options| {
        let mut app = engine.start(options)?;
        app.context(UnitId::MAIN)?.enter_scene(SceneRequest::saved("new"));
        Ok(app.step())
    });
    refused("a save", loading);
    std::fs::write(data.path().join("stored.json"), &newer).unwrap();
    refused("stored values", with(&|_| ()).problems_of(Engine::start));
}

#[test]
fn every_kind_takes_the_three_common_keys_and_warns_of_an_unknown_one() {
    let folder = tempfile::tempdir().unwrap();
    let art = frozen::options("game/art").app;
    for raw in [
        "kite.obj",
        "kite.mtl",
        "flag.bmp",
        "crane.glb",
        "square.ttf",
        "beep.wav",
        "yard.tmx",
        "tiles.tsx",
        "tiles.png",
    ] {
        std::fs::copy(art.join(raw), folder.path().join(raw)).unwrap();
    }
    std::fs::write(folder.path().join("a.glsl"), "").unwrap();
    let required = json!({
        "app": { "main": [{}, {}] }, "mesh": { "resource": "kite.obj" }, "model": { "resource": "crane.glb" },
        "font": { "resource": "square.ttf" }, "shader": { "vertex": "a.glsl", "fragment": "a.glsl" },
        "img": { "resource": "tiles.png" }, "tex": { "image": "tiles.png" }, "sound": { "resource": "beep.wav" },
        "map": { "resource": "yard.tmx" },
    });
    for suffix in SUFFIXES {
        let mut keys = required[suffix].clone();
        (keys["UUID"], keys["$schema"], keys["Version"], keys["novel"]) =
            (1.into(), "x".into(), 1.into(), 1.into());
        // With no stem.
        std::fs::write(folder.path().join(format!(".{suffix}.json")), keys.to_string()).unwrap();
    }
    let reporter = caique::core::Reporter::collecting();
    let options = caique::core::RunOptions::new(folder.path()).with_renderer("none");
    _ = caique::engine().report_to(reporter.clone()).check(&options).unwrap();
    let mut problems = reporter.take();
    problems.retain(|problem| problem.severity() != Severity::Note);
    let places = SUFFIXES.map(|suffix| format!(".{suffix}.json:1:"));
    super::expect(problems, &places.each_ref().map(|place| (Severity::Warning, "", &**place)));
}

#[test]
fn a_save_of_a_scene_with_no_keys_shows_their_defaults_and_one_with_a_prefab_has_it_inlined() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |scene: &str| {
        let file = folder.path().join("save.scn.json");
        Setup::new(scene).file("a.entt.json", "{}").start().save_scene(&file).unwrap();
        serde_json::from_slice::<Json>(&std::fs::read(file).unwrap()).unwrap()
    };
    let empty = saved("{}");
    assert!(
        empty.as_object().unwrap().keys().all(|key| ["version", "name", "saved"].contains(&&**key)),
        "{empty}"
    );
    assert!(holds(&empty, &json!({ "version": 1, "name": "Unnamed Scene" })), "{empty}");
    assert_eq!(saved(r#"{ "root": "a.entt.json" }"#)["root"]["tag"], "Entity");
}

#[test]
fn the_search_for_uuids_passes_over_hidden_and_cached_folders() {
    let setup = Setup::new(r#"{ "root": 5 }"#).file("target/CACHEDIR.TAG", "");
    let files = ["a.entt.json", ".git/a.entt.json", "target/a.entt.json"];
    let with_file = |setup: Setup, file| setup.file(file, json!({ "uuid": 5, "tag": file }).to_string());
    let mut game = files.into_iter().fold(setup, with_file).start();
    assert!(game.entities().unwrap().find("a.entt.json").is_some());
}

#[test]
fn a_box_collider_does_not_turn_with_its_entity() {
    let bar = json!({ "tag": "Bar", "transform": { "rotation": [0, 0, "90deg"] }, "components": { "collider": { "size": [10, 1, 1] } } });
    let probe = |tag: &str, place: [i32; 3]| json!({ "tag": tag, "transform": { "position": place }, "components": { "collider": {} } });
    let children = [bar, probe("Beside", [4, 0, 0]), probe("Above", [0, 4, 0])];
    let mut game = Setup::new(json!({ "root": { "children": children } })).start();
    let touches = ["Beside", "Above"].map(|tag| {
        let entity = game.steps(1).entity(tag);
        game.entities().unwrap().contacts(entity).len()
    });
    assert_eq!(touches, [1, 0]);
}
