//! `Engine::check`: every problem in one pass, each once and at its place.

use caique::core::Severity::{Error, Note, Warning};
use caique::core::{Window, WindowRequest, WindowSystem};

use super::{expect, game};
use crate::game::Setup;
use crate::probe::{Log, everywhere, probed};

#[test]
fn every_wrong_type_of_a_file_is_found_even_within_one_component() {
    let scene = r#"{ "name": 5, "background": "red", "root": { "tag": 1, "children": [
{ "active": 0, "transform": { "position": [1, 2], "scale": "big" } },
{ "components": { "camera": { "fov": 90, "priority": "high" }, "stats": { "health": -1, "armor": { "head": "x", "body": "y" } } } },
{ "components": { "render-object": { "mesh": true, "color": 3 }, "light-source": { "type": "sun" } } },
false,
{ "components": { "collider": { "size": [1], "radius": -1, "mask": 2 } } }
] } }"#;
    let material = r#"{ "metallic": 2, "unlit": "yes", "colr": [1, 1, 1] }"#;
    let places = "1:11 1:28 1:52 2:13 2:43 2:60 3:38 3:54 3:85 3:108 3:121 4:46 4:61 4:92 5:1 6:41 6:56 6:68";
    let places: Vec<_> = places.split(' ').map(|place| format!("main.scn.json:{place}\n")).collect();
    let mut wanted: Vec<_> = places.iter().map(|place| (Error, place.as_str(), "")).collect();
    wanted.extend([
        (Error, "unused.mat.json:1:15", "from 0 to 1"),
        (Error, "unused.mat.json:1:27", "`true` or `false`"),
        (Warning, "unused.mat.json:1:34", "did you mean `color`?"),
    ]);
    expect(game(scene, &[("unused.mat.json", material)]).check(), &wanted);
}

#[test]
fn a_wrong_script_uuid_or_stage_does_not_hide_its_neighbour() {
    let files = [
        ("a.entt.json", r#"{ "scripts": [1, "Spun"] }"#),
        ("a.mat.json", r#"{ "uuid": [1], "unlit": 3 }"#),
        ("a.shader.json", r#"{ "vertex": "gone.vert", "fragment": "gone.frag" }"#),
    ];
    expect(
        game("{}", &files).check(),
        &[
            (Error, "a.entt.json:1:15", "expected a script"),
            (Error, "a.entt.json:1:18", "Spun"),
            (Error, "a.mat.json:1:11", "expected a uuid"),
            (Error, "a.mat.json:1:25", "`true` or `false`"),
            (Error, "a.shader.json:1:13", "gone.vert"),
            (Error, "a.shader.json:1:38", "gone.frag"),
        ],
    );
}

#[test]
fn unknown_names_get_suggestions_wherever_they_stand() {
    let app = r#"{ "main": [{ "scripts": ["Spun"] }, "frist", ["Rol"]],
"scenes": { "first": "main.scn.json" }, "loading-scene": "firs", "scripts": ["Spinn"] }"#;
    let scene = r#"{ "systems": ["gravty"], "scripts": ["spin"],
"root": { "components": { "camra": {} }, "scripts": ["Rolll"] } }"#;
    expect(
        game(scene, &[("game.app.json", app)]).check(),
        &[
            (Error, "game.app.json:1:26", "did you mean `Spin`?"),
            (Error, "game.app.json:1:37", "did you mean `first`?"),
            (Error, "game.app.json:1:47", "did you mean `Roll`?"),
            (Error, "game.app.json:2:58", "did you mean `first`?"),
            (Error, "game.app.json:2:78", "did you mean `Spin`?"),
            (Error, "main.scn.json:1:15", "did you mean `gravity`?"),
            (Error, "main.scn.json:1:38", "did you mean `Spin`?"),
            (Error, "main.scn.json:2:27", "did you mean `camera`?"),
            (Error, "main.scn.json:2:54", "did you mean `Roll`?"),
        ],
    );
}

#[test]
fn the_parameters_of_scripts_are_read_down_to_their_inlined_assets() {
    let app = r#"{ "main": ["main.wndw.json", "main.scn.json"],
"scripts": { "Spin": { "skin": { "metallic": 7 } }, "Roll": { "skin": "gone.mat.json" } } }"#;
    let scene = r#"{ "root": { "scripts": { "Spin": { "speed": "fast", "axis": 300, "sped": 1 },
"Roll": { "around": { "entity": "nobody" }, "skin": { "roughness": 7 } } } } }"#;
    expect(
        game(scene, &[("game.app.json", app)]).check(),
        &[
            (Error, "game.app.json:2:46", "from 0 to 1"),
            (Error, "game.app.json:2:71", "gone.mat.json"),
            (Error, "main.scn.json:1:45", "expected a number"),
            (Error, "main.scn.json:1:61", "from 0 to 255"),
            (Warning, "main.scn.json:1:66", "did you mean `speed`?"),
            (Error, "main.scn.json:2:", "nobody"),
            (Error, "main.scn.json:2:68", "from 0 to 1"),
        ],
    );
}

#[test]
fn files_that_do_not_decode_are_found_once_whether_used_or_not() {
    let scene = r#"{ "root": { "children": ["cut.entt.json", "cut.entt.json",
{ "components": { "render-object": { "mesh": "bad.obj", "material": { "texture": "bad.png" } } } }] } }"#;
    let files = [
        ("cut.entt.json", "{ \"tag\": \"A\"\n  \"id\": \"a\" }"),
        ("idle.wndw.json", "{ \"title\": }"),
        ("bad.obj", "v 0 0 0\nf 1 2 3"),
        ("bad.mesh.json", r#"{ "resource": "bad.obj" }"#),
        ("idle.obj", "v 0 zero 0"),
        ("bad.png", "not a picture"),
        ("idle.jpg", "nor this"),
        ("notes.txt", "{ no asset"),
    ];
    expect(
        game(scene, &files).check(),
        &[
            (Error, "cut.entt.json:2:3", ""),
            (Error, "idle.wndw.json:1:12", ""),
            (Error, "bad.obj:2:", ""),
            (Error, "idle.obj:1:", ""),
            (Error, "", "bad.png"),
            (Error, "", "idle.jpg"),
        ],
    );
}

#[test]
fn dangling_handles_are_errors_and_a_shared_uuid_is_one_only_where_it_is_used() {
    let scene = r#"{ "preload": ["gone.png"], "root": { "children": ["gone.entt.json", 404,
{ "components": { "render-object": { "mesh": "gone.obj", "material": 7 } } }] } }"#;
    let (seven, eight) = (r#"{ "uuid": 7 }"#, r#"{ "uuid": 8 }"#);
    let files = [
        ("a.mat.json", seven),
        ("b.mat.json", seven),
        ("c.mat.json", eight),
        ("d.mat.json", eight),
        ("e.entt.json", eight),
    ];
    expect(
        game(scene, &files).check(),
        &[
            (Error, "main.scn.json:1:15", "gone.png"),
            (Error, "main.scn.json:1:51", "gone.entt.json"),
            (Error, "main.scn.json:1:69", "no entity has the uuid 404"),
            (Error, "main.scn.json:2:46", "gone.obj"),
            (Error, "main.scn.json:2:70", "a.mat.json and b.mat.json"),
            (Warning, "b.mat.json:1:11", "a.mat.json and b.mat.json"),
            (Warning, "d.mat.json:1:11", "c.mat.json and d.mat.json"),
        ],
    );
}

#[test]
fn a_cycle_is_one_error_wherever_it_is_entered() {
    let files = [
        ("a.entt.json", r#"{ "children": ["b.entt.json"] }"#),
        ("b.entt.json", r#"{ "children": ["c.entt.json"] }"#),
        ("c.entt.json", r#"{ "extends": "a.entt.json" }"#),
        ("x.entt.json", r#"{ "extends": "y.entt.json" }"#),
        ("y.entt.json", r#"{ "extends": "x.entt.json" }"#),
        ("z.entt.json", r#"{ "extends": "z.entt.json" }"#),
    ];
    expect(
        game(r#"{ "root": { "children": ["b.entt.json", "c.entt.json"] } }"#, &files).check(),
        &[
            (Error, "c.entt.json:1:14", r#"a.entt.json" leads to "res://b.entt.json" leads to "res://c"#),
            (Error, "y.entt.json:1:14", "extends itself"),
            (Error, "z.entt.json:1:14", "extends itself"),
        ],
    );
}

#[test]
fn a_missing_base_hides_no_other_problem_and_makes_none_up() {
    let scene = r##"{ "root": { "children": [{ "extends": "gone.entt.json", "id": "hero", "scripts": ["Spun"],
"components": { "render-object": { "color": "#ff0000" } }, "children": [{ "tag": 1 }] },
{ "components": { "link": { "to": { "entity": "hero" } } } }] } }"##;
    expect(
        game(scene, &[]).check(),
        &[
            (Error, "main.scn.json:1:39", "gone.entt.json"),
            (Error, "main.scn.json:1:83", "Spun"),
            (Error, "main.scn.json:2:82", ""),
        ],
    );
}

#[test]
fn a_broken_app_file_does_not_end_the_check() {
    for (app, place) in [("{ \"main\": [", "game.app.json:1:"), ("{ \"main\": 3 }", "game.app.json:1:11")] {
        let problems = game(r#"{ "name": 1 }"#, &[("game.app.json", app)]).check();
        expect(problems, &[(Error, place, ""), (Error, "main.scn.json:1:11", "")]);
    }
}

#[test]
fn a_prefab_may_refer_to_an_id_that_only_its_scenes_have() {
    let guard = [("guard.entt.json", r#"{ "components": { "link": { "to": { "entity": "gate" } } } }"#)];
    expect(game("{}", &guard).check(), &[]);
    let scene = |id| format!(r#"{{ "root": {{ "children": ["guard.entt.json", {{ "id": "{id}" }}] }} }}"#);
    expect(game(scene("gate"), &guard).check(), &[]);
    expect(game(scene("door"), &guard).check(), &[(Error, "guard.entt.json:1:", "gate")]);
}

#[test]
fn the_scripts_around_the_first_scene_may_refer_to_its_ids_and_no_others() {
    let app = r#"{ "main": [{ "scripts": { "Spin": { "around": { "entity": "gate" } } } }, "main.scn.json"],
"scripts": { "Spin": { "around": { "entity": "door" } } } }"#;
    let (log, scene) =
        (Log::default(), r#"{ "scripts": ["Probe"], "root": { "id": "gate", "scripts": ["Probe"] } }"#);
    expect(
        probed(game(scene, &[("game.app.json", app)]), &log).check(),
        &[(Error, "game.app.json:2:46", "door")],
    );
    assert_eq!(log.take(), [""; 0]);
}

#[test]
fn no_hook_runs() {
    let log = Log::default();
    expect(everywhere(&log, "", "fails", "").check(), &[]);
    assert_eq!(log.take(), [""; 0]);
}

fn with_bad_shader() -> Setup {
    let files = [
        ("idle.shader.json", r#"{ "vertex": "a.vert", "fragment": "a.frag" }"#),
        ("a.mat.json", r#"{ "shader": "idle.shader.json" }"#),
        ("a.vert", "#version 330 core\nvoid main() { gl_Position = vec4(0); }"),
        ("a.frag", "// A comment.\n#version 330 core\nout vec4 color;\nvoid main() {\n  color = tint;\n}"),
    ];
    game("{}", &files).drawn()
}

#[test]
fn a_glsl_error_has_the_users_line() {
    expect(with_bad_shader().check(), &[(Error, "a.frag:5:", "tint")]);
}

#[test]
fn without_a_context_shaders_get_a_note() {
    struct NoDriver;
    impl WindowSystem for NoDriver {
        fn open(&mut self, _: &WindowRequest) -> caique::core::Result<Box<dyn Window>> {
            Err("no driver".into())
        }
    }
    let problems = with_bad_shader().wire(|engine| engine.headless_windows(NoDriver)).check();
    expect(problems, &[(Note, "", "shaders were not compiled")]);
}
