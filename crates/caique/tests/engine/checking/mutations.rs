//! Damaged app, scene and entity files, through a whole start and through a check.

use caique::core::{Engine, Random, Severity};
use serde_json::{Value, json};

use super::game;

fn clean() -> [(&'static str, Value); 4] {
    let scripts = json!(["Roll", { "Spin": { "speed": 2, "around": { "entity": "hand" }, "skin": { "color": "#102030" } } }]);
    let orc = json!({
        "uuid": 1, "id": "orc", "tag": "Orc", "active": true, "scripts": scripts,
        "transform": { "position": [1, 2, 3], "rotation": ["90deg", 0, 0] },
        "components": {
            "stats": { "armor": { "head": 1 }, "mood": { "hunting": { "range": 2 } } },
            "render-object": { "mesh": "builtin:cube", "material": { "roughness": 1 } },
            "collider": { "shape": "sphere", "radius": 1, "solid": true },
            "velocity": { "linear": [1, 0] },
        },
        "children": [{ "id": "hand", "components": { "link": { "to": { "entity": "orc" } } } }],
    });
    let chief = json!({ "extends": 1, "components": { "stats": { "health": 3 }, "velocity": null }, "children": [{ "id": "hand", "tag": "Claw" }] });
    let children = json!(["chief.entt.json", { "extends": "orc.entt.json", "id": "b" }, { "components": { "camera": { "fov": 1 } } }]);
    let scene = json!({ "version": 1, "name": "A", "preload": ["orc.entt.json"], "systems": ["gravity"], "root": { "children": children } });
    let app = json!({
        "id": "test", "main": [{ "size": [8, 8] }, "first", ["Roll"]], "scripts": ["Spin"], "target-fps": 60,
        "scenes": { "first": "main.scn.json", "wait": { "root": 1 } }, "loading-scene": "wait", "loading-policy": "app",
    });
    [("game.app.json", app), ("main.scn.json", scene), ("orc.entt.json", orc), ("chief.entt.json", chief)]
}

/// The JSON pointer of every part of `value`.
fn pointers(value: &Value, own: String, found: &mut Vec<String>) {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(at, item)| (at.to_string(), item));
    let entries = value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    items.chain(entries).for_each(|(key, part)| pointers(part, format!("{own}/{key}"), found));
    found.push(own);
}

fn any_part<'a>(value: &'a mut Value, random: &mut Random) -> &'a mut Value {
    let mut all = Vec::new();
    pointers(value, String::new(), &mut all);
    value.pointer_mut(&all[random.below(all.len())]).unwrap()
}

fn damaged(seed: u64) -> [(&'static str, String); 4] {
    let odd = json!([
        null, true, 0, 1, -1, 1e30, 1e39, 0.5, "", "é", "first", "hand", "../x", "res://", [], {}, [[]], [null, null],
        "orc.entt.json", "chief.entt.json", "main.scn.json", "game.app.json", { "extends": "chief.entt.json" },
        { "entity": "orc" }, { "children": [1, 1] }, { "saved": { "state": { "wrapped": true } } },
    ]);
    let (mut files, random) = (clean(), &mut Random::new(seed));
    for _ in 0..=random.below(3) {
        let part = match random.chance(0.6) {
            true => odd[random.below(odd.as_array().unwrap().len())].clone(),
            false => any_part(&mut files[random.below(4)].1, random).clone(),
        };
        *any_part(&mut files[random.below(4)].1, random) = part;
    }
    let mut texts = files.map(|(path, value)| (path, value.to_string()));
    if random.chance(0.2) {
        let text = &mut texts[random.below(4)].1;
        let at = text.floor_char_boundary(random.below(text.len()));
        match random.below(3) {
            0 => text.truncate(at),
            1 => _ = text.remove(at),
            _ => text.insert(at, b"{}[]\",:\\/*-e"[random.below(12)].into()),
        }
    }
    texts
}

/// Whether a run and a check have each found an error.
fn try_out(files: &[(&str, String)]) -> [bool; 2] {
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let play = |engine: Engine, options: &_| engine.start(options).map(|mut app| app.step() && app.step());
    [game("", &files).problems_of(play), game("", &files).check()].map(|problems| {
        for problem in &problems {
            assert!(
                !problem.message().contains("panic") && problem.location().is_some(),
                "{problem}\n{files:#?}"
            );
        }
        problems.iter().any(|problem| problem.severity() == Severity::Error)
    })
}

#[test]
fn no_damage_panics_or_hangs_and_a_check_finds_whatever_a_run_does() {
    assert_eq!(try_out(&clean().map(|(path, value)| (path, value.to_string()))), [false, false]);
    const SEEDS: u64 = 600;
    let mut refused = 0;
    for seed in 0..SEEDS {
        let files = damaged(seed);
        let [in_run, in_check] = try_out(&files);
        assert!(in_check || !in_run, "seed {seed}: {files:#?}");
        refused += u64::from(in_run);
    }
    assert!((SEEDS / 4..SEEDS * 19 / 20).contains(&refused), "{refused}");
}

#[test]
fn an_empty_list_stands_for_an_inlined_default() {
    for main in ["[[], []]", "[null, null, null]", r#"[{}, { "root": { "children": [[]] } }, {}]"#] {
        let app = format!(r#"{{ "main": {main}, "scenes": {{ "empty": [] }} }}"#);
        assert_eq!(
            try_out(&[("game.app.json", app), ("main.scn.json", "[]".into())]),
            [false, false],
            "{main}"
        );
    }
}
