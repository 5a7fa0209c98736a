//! The files in `schemas`, which the `schema` command writes out.

mod generate;
mod promise;

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::game::Setup;

/// One line for each definition. Every game holds these files, and indentation would nearly double them.
fn written(schema: &Value) -> String {
    let lines = |object: &Value, write: &dyn Fn(&str, &Value) -> String| {
        let entries = object.as_object().unwrap().iter();
        let line = |(key, value): (&String, _)| format!("{}:{}", Value::from(&**key), write(key, value));
        format!("{{\n{}\n}}", entries.map(line).collect::<Vec<_>>().join(",\n"))
    };
    let plain = |_: &str, value: &Value| value.to_string();
    lines(schema, &|key, value| if key == "definitions" { lines(value, &plain) } else { plain(key, value) })
        + "\n"
}

#[test]
fn the_committed_schemas_are_those_of_the_types() {
    for (suffix, schema) in generate::all() {
        let name = suffix[1..].replace(".json", ".schema.json");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas").join(&name);
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            std::fs::write(&path, written(&schema)).unwrap();
        }
        let committed: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        assert!(committed == schema, "{name} is stale; run `{}`", generate::COMMAND);
    }
}

#[test]
fn every_reference_leads_to_a_definition_in_its_own_file() {
    for (suffix, schema) in generate::all() {
        let text = schema.to_string();
        let targets: Vec<_> =
            text.split(r##""$ref":"#"##).skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
        assert!(!targets.is_empty(), "{suffix}");
        targets.iter().for_each(|target| assert!(schema.pointer(target).is_some(), "{target} in {suffix}"));
    }
}

#[test]
fn every_key_is_described_and_the_engine_takes_it_with_its_default() {
    let [(_, app), ..] = generate::all();
    // Every key of a definition, with its default or null, and then `given`.
    let full = |name: &str, given: Value| -> Value {
        let keys = app["definitions"][name]["properties"].as_object().unwrap();
        let with_default = |(key, property): (&String, &Value)| {
            assert!(property["description"].is_string(), "{name}.{key} has no description");
            (key.clone(), given.get(key).unwrap_or(&property["default"]).clone())
        };
        keys.iter().map(with_default).collect()
    };
    let texture = full("Texture", json!({ "image": full("Image", json!({ "resource": "crate.png" })) }));
    let shader = full("Shader", json!({ "vertex": "empty.glsl", "fragment": "empty.glsl" }));
    let material = full("Material", json!({ "texture": texture, "shader": shader }));
    let mesh = full("Mesh", json!({ "resource": "sail.obj" }));
    let components = json!({
        "camera": full("Camera", json!({})),
        "light-source": full("Light", json!({})),
        "collider": full("Collider", json!({})),
        "velocity": full("Velocity", json!({})),
        "render-object": full("RenderObject", json!({ "mesh": mesh, "material": material })),
    });
    let root = json!({ "components": components, "transform": full("Transform", json!({})) });
    let scene = full("SceneFile", json!({ "root": full("EntityDescription", root) }));
    let file = full(
        "AppFile",
        json!({ "main": [full("WindowSettings", json!({})), scene], "loading-policy": "app" }),
    );
    let mut game = Setup::new("{}")
        .file("game.app.json", file.to_string())
        .file("crate.png", *include_bytes!("../../../../../assets/ring/crate.png"))
        .file("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
        .file("empty.glsl", "")
        .start();
    let entity = game.entity("Entity");
    assert!(game.entities().unwrap().component(entity, "collider").unwrap().is_some());
    assert_eq!(game.stop(), [""; 0]);
}

#[test]
fn no_game_compiles_schemars() {
    let has_it = |edges: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["tree", "-p", "caique", "--edges", edges]).current_dir(env!("CARGO_MANIFEST_DIR"));
        String::from_utf8(cargo.output().unwrap().stdout).unwrap().contains("schemars")
    };
    assert_eq!([has_it("normal,build"), has_it("normal,dev")], [false, true]);
}
