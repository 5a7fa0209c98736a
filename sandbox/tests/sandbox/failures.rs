//! What goes wrong is said once and clearly, and the status is 1.

use serde_json::json;

use crate::process::{Folder, marker_scene};

const BRIEFLY: &str = ". --headless --frames 3";

#[test]
fn a_missing_file_is_named_with_the_place_that_wants_it() {
    Folder::empty().run("nowhere.app.json --headless").expect_one_error(1, &["nowhere.app.json"]);
    Folder::empty().run(BRIEFLY).expect_one_error(1, &["no .app.json"]);
    for file in ["main.scn.json", "main.wndw.json"] {
        let folder = Folder::with_scene("{}");
        std::fs::remove_file(folder.path(file)).unwrap();
        folder.run(BRIEFLY).expect_one_error(1, &[file, "game.app.json:1:"]);
    }
    let folder = Folder::with_scene(json!({ "root": "hero.entt.json" }));
    folder.run(BRIEFLY).expect_one_error(1, &["hero.entt.json", "main.scn.json:1:9"]);
}

#[test]
fn bad_json_is_quoted_with_its_line_and_column() {
    for file in ["game.app.json", "main.wndw.json", "main.scn.json"] {
        let folder = Folder::with_scene("{}");
        folder.write(file, "{\n  \"name\" \"no colon\"\n}");
        let outcome = folder.run(&format!("{BRIEFLY} --stats stats.jsonl"));
        outcome.expect_one_error(1, &[&format!("{file}:2:10"), "\"name\" \"no colon\""]);
        assert!(folder.stats().is_empty(), "the start is stopped");
    }
}

#[test]
fn an_unknown_script_gets_a_suggestion_and_the_game_goes_on() {
    let folder = Folder::with_scene(json!({ "root": { "scripts": ["Rotaet"] } }));
    let outcome = folder.run(&format!("{BRIEFLY} --stats stats.jsonl"));
    outcome.expect_one_error(1, &["`Rotaet`", "main.scn.json:1:21", "`Rotate`"]);
    assert_eq!(folder.stats().len(), 3);
}

#[test]
fn a_shader_that_does_not_compile_is_quoted_at_its_line() {
    let mut scene = marker_scene();
    scene["root"]["children"][1]["components"]["render-object"]["material"] =
        json!({ "shader": { "vertex": { "resource": "a.vert" }, "fragment": { "resource": "a.frag" } } });
    let folder = Folder::with_scene(scene);
    folder.write("a.vert", "#version 330 core\nvoid main() { gl_Position = vec4(0); }");
    folder.write("a.frag", "#version 330 core\nout vec4 pixel;\nvoid main() { pixel = colour; }");
    folder.run(BRIEFLY).expect_one_error(1, &["does not compile", "a.frag:3:", "pixel = colour;"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_or_old_opengl_driver_is_explained_and_not_needed_without_a_renderer() {
    let folder = Folder::with_scene(marker_scene());
    // The first hides every driver from the EGL loader.
    for (name, value) in
        [("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"), ("MESA_GL_VERSION_OVERRIDE", "2.1")]
    {
        for words in [BRIEFLY, "."] {
            let outcome = folder.run_command(folder.command(words).env(name, value));
            outcome.expect_one_error(1, &["OpenGL 3.3", "--renderer none"]);
        }
        folder
            .run_command(folder.command(". --renderer none --frames 3").env(name, value))
            .expect_silent_success();
    }
}

#[test]
fn an_unknown_scene_lists_the_known_ones() {
    Folder::empty()
        .run("--renderer none --scene nowhere")
        .expect_one_error(1, &["`nowhere`", "ring", "agents"]);
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    for option in ["--screenshot", "--stats"] {
        let outcome = Folder::with_scene("{}").run(&format!("{BRIEFLY} {option} no/such/folder"));
        outcome.expect_one_error(1, &["cannot write no/such/folder"]);
    }
}

#[test]
fn a_warning_alone_leaves_the_status_at_zero() {
    Folder::with_scene(json!({ "nmae": "Typo" })).run(BRIEFLY).expect_one_error(0, &["warning", "`name`"]);
}
