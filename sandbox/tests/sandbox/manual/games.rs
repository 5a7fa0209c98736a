//! Each block of JSON, Luau or GLSL is put in a game of its own, which is checked and played.

use std::collections::BTreeMap;

use caique::core::{Engine, Reporter, RunOptions, Source};
use caique::prelude::*;
use caique::testing::Playtest;
use serde_json::json;

use super::pages::{Block, Page, expect_no_faults};
use crate::process::Folder;

#[test]
fn each_file_is_checked_and_played_with_no_warning() {
    let mut faults = Vec::new();
    for page in Page::all() {
        let rust = page.blocks.iter().filter(|block| block.language.starts_with("rust"));
        let rust: String = rust.map(|block| &*block.text).collect();
        let is_file = |block: &&Block| ["json", "jsonc", "lua", "glsl"].contains(&&*block.language);
        let files: Vec<_> = page.untaught_blocks().iter().filter(is_file).collect();
        for block in &files {
            let problems = problems_of(block, &files, &rust).unwrap_or_else(|problem| vec![problem]);
            faults.extend(problems.iter().map(|problem| format!("{}: {problem}", block.place)));
        }
    }
    expect_no_faults(faults);
}

fn problems_of(block: &Block, page: &[&Block], rust: &str) -> Result<Vec<Error>> {
    if block.mark == "vscode" {
        return Value::parse(Source::new("settings.json", &*block.text)).map(|_| Vec::new());
    }
    let (name, text) = file_of(block);
    let mut files: BTreeMap<_, _> =
        page.iter().filter(|it| it.mark.contains('.')).map(|it| file_of(it)).collect();
    let app = app_that_uses(&name, &text, &mut files)?;
    files.insert("game.app.json".into(), app);
    files.insert(name.clone(), text);

    let folder = Folder::empty();
    for text in files.values() {
        let quoted: Vec<_> = text.split('"').collect();
        for pair in quoted.chunks_exact(2) {
            match pair[0].ends_with("require(") {
                true => folder.write(&format!("{}.luau", pair[1]), MODULE),
                false => write_stand_in(&folder, pair[1].trim_start_matches("res://")),
            }
        }
    }
    files.iter().for_each(|(name, text)| folder.write(name, text));

    let mut options =
        RunOptions::new(folder.path(if name.ends_with(".app.json") { &name } else { "game.app.json" }));
    let reporter = Reporter::collecting();
    _ = engine(rust).report_to(reporter.clone()).check(&options)?;
    let problems = reporter.take();
    if !problems.is_empty() {
        return Ok(problems);
    }
    if name.ends_with(".replay.json") {
        options = options.with_replay(folder.path(&name));
    }
    let mut game = Playtest::start_with(engine(rust), options)?;
    let picture = game.press(KeyCode::Space).steps(3).finish().screenshot();
    Ok(game.take_problems().into_iter().chain(picture.err()).collect())
}

/// The name and the text of the whole file that a block shows all or part of.
fn file_of(Block { language, mark, text, .. }: &Block) -> (String, String) {
    let is_keys = text.starts_with('"');
    match (&**language, &**mark) {
        (_, name) if name.contains('.') => (name.into(), text.clone()),
        ("lua", _) => ("example.luau".into(), text.clone()),
        ("glsl", stage) => (format!("example.{stage}"), text.clone()),
        (_, "components") => ("example.entt.json".into(), format!("{{ \"components\": {{ {text} }} }}")),
        (_, "app") if is_keys => ("game.app.json".into(), format!("{{ \"main\": [{{}}, {{}}], {text} }}")),
        (_, "app") => ("game.app.json".into(), text.clone()),
        (_, kind) if is_keys => (format!("example.{kind}.json"), format!("{{ {text} }}")),
        (_, kind) => (format!("example.{kind}.json"), text.clone()),
    }
}

/// An app in which this file is used. It may add to `files`.
fn app_that_uses(name: &str, text: &str, files: &mut BTreeMap<String, String>) -> Result<String> {
    let cube = |material| json!({ "components": { "render-object": { "mesh": "builtin:cube", "material": material } } });
    let kind = name.trim_end_matches(".json").rsplit('.').next().unwrap();
    let entity = match kind {
        "entt" => json!(name),
        "mat" => cube(json!(name)),
        "tex" => cube(json!({ "texture": name })),
        "shader" => cube(json!({ "shader": name })),
        "font" => json!({ "components": { "text": { "text": "A", "font": name } } }),
        "vert" => {
            files.insert("other.frag".into(), FRAGMENT.into());
            cube(json!({ "shader": { "vertex": name, "fragment": "other.frag" } }))
        }
        "frag" => {
            let inputs = text.lines().filter_map(|line| line.strip_prefix("in "));
            let outputs: String = inputs.map(|rest| format!("out {rest}\n")).collect();
            files.insert("other.vert".into(), format!("{VERTEX}{outputs}"));
            cube(json!({ "shader": { "vertex": "other.vert", "fragment": name } }))
        }
        "luau" if text.trim_end().lines().last().is_some_and(|line| line.starts_with("return ")) => {
            json!({ "components": { "velocity": {} }, "scripts": [name] })
        }
        // The app names these, or `check` reads them.
        "app" | "wndw" | "scn" | "replay" | "luau" | "mesh" | "img" | "sound" | "model" | "map" => json!({}),
        _ => return Err(Error::new(format!("`{kind}` is no kind of file"))),
    };
    let camera = json!({ "transform": { "position": [0, 0, 3] }, "components": { "camera": {} } });
    let window = if kind == "wndw" { json!(name) } else { json!({ "size": [64, 64] }) };
    let scene = if kind == "scn" { json!(name) } else { json!({ "root": { "children": [camera, entity] } }) };
    let actions = json!({ "fire": "Space", "jump": "Space", "move": "WASD" });
    Ok(json!({ "main": [window, scene], "actions": actions }).to_string())
}

const VERTEX: &str =
    "#version 330 core\nin vec3 a_position;\nvoid main() { gl_Position = vec4(a_position, 1); }\n";
const FRAGMENT: &str = "#version 330 core\nout vec4 pixel;\nvoid main() { pixel = vec4(1); }\n";
const MODULE: &str = "return setmetatable({}, { __index = function() return 1 end })";
const MAP: &str =
    r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"/>"#;
/// One node, and a clip `idle` of one key.
const MODEL: &str = r#"{
    "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{}],
    "buffers": [{ "byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAA" }],
    "bufferViews": [{ "buffer": 0, "byteLength": 12 }],
    "accessors": [
        { "bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR" },
        { "bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3" }
    ],
    "animations": [{
        "name": "idle", "samplers": [{ "input": 0, "output": 1 }],
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }]
    }]
}"#;

/// Does nothing if `name` is not that of an asset.
fn write_stand_in(folder: &Folder, name: &str) {
    let copy = |asset| std::fs::read(format!("../assets/{asset}")).unwrap();
    let bytes = match name.rsplit_once('.').filter(|_| !name.starts_with(['/', '*'])) {
        Some((_, "json")) => "{}".into(),
        Some((_, "luau")) => "return {}".into(),
        Some((_, "obj")) => "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3".into(),
        Some((_, "tmx")) => MAP.into(),
        Some((_, "glb" | "gltf")) => MODEL.into(),
        // The content decides the format of images and sounds, and not the name.
        Some((_, "png" | "jpg" | "hdr")) => copy("ring/planet.png"),
        Some((_, "wav" | "ogg" | "mp3")) => copy("sounds/pause.wav"),
        Some((_, "ttf" | "otf")) => copy("homeward/art/pixel.ttf"),
        _ => return,
    };
    folder.write_bytes(name, &bytes);
}

struct Idle;

impl Script for Idle {}

/// Has a stand-in for each script, component and system of a page's Rust. A script's parameters must be fields there.
fn engine(rust: &str) -> Engine {
    let after = |start| {
        let rests = rust.split(start).skip(1);
        rests.map(|rest| rest.split(['"', ' ']).next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    type Keys = BTreeMap<String, serde_json::Value>;
    let mut ecs = Ecs::new();
    for rest in rust.split(".component::<").skip(1) {
        ecs = ecs.component::<Keys>(rest.split('"').nth(1).unwrap());
    }
    for name in after(".system(\"") {
        ecs = ecs.system(&name, Schedule::new(), |_: &mut World, _: f32| Ok(()));
    }
    after("impl Script for ").iter().fold(caique::engine().scenes(ecs), |engine, name| {
        let rust = rust.to_owned();
        engine.script_factory(name, move |parameters, _| {
            let mut keys = parameters.decode::<Option<Keys>>()?.unwrap_or_default().into_keys();
            match keys.find(|key| !rust.contains(&format!("{}: ", key.replace('-', "_")))) {
                Some(key) => Err(parameters.error(format!("the page's Rust has no field `{key}`"))),
                None => Ok(Idle),
            }
        })
    })
}
