//! The commands that run nothing: `check` and `schema`.

use serde_json::{Value, json};

use crate::process::Folder;

#[test]
fn the_sandbox_and_the_parrot_project_check_clean() {
    let parrot = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/parrot-project");
    for words in [&[][..], &[parrot, "--conventions", "parrot"]] {
        let folder = Folder::empty();
        let outcome = folder.run_command(folder.command("check").args(words));
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(0), 1), "{outcome:?}");
        assert!(outcome.stderr.ends_with(" files: no errors\n"), "{outcome:?}");
    }
}

#[test]
fn errors_are_counted_and_give_status_1_and_warnings_do_not() {
    let folder = Folder::with_scene(json!({ "nmae": "A" }));
    let outcome = folder.run("check .");
    assert!(outcome.status == Some(0) && outcome.stderr.starts_with("warning"), "{outcome:?}");
    folder.write("idle.entt.json", json!({ "scripts": ["Rotat"], "tag": 1 }));
    let outcome = folder.run("check .");
    assert!(
        outcome.status == Some(1) && outcome.stderr.ends_with("checked 4 files: 2 errors\n"),
        "{outcome:?}"
    );
    Folder::empty().run("check .").expect_one_error(1, &[".app.json"]);
}

#[test]
fn schemas_are_written_for_each_kind_with_the_games_scripts() {
    let folder = Folder::empty();
    assert_eq!(folder.run("schema -o editor/schemas").status, Some(0));
    for kind in ["app", "wndw", "scn", "entt", "mesh", "font", "shader", "img", "tex", "mat", "sound"] {
        let text =
            std::fs::read_to_string(folder.path(&format!("editor/schemas/{kind}.schema.json"))).unwrap();
        let schema: Value = serde_json::from_str(&text).unwrap();
        assert!(schema["title"].as_str().unwrap().contains(&format!(".{kind}.json")), "{kind}");
        let scripts = schema["definitions"]["ScriptName"]["examples"].as_array();
        let has_scripts = ["app", "wndw", "scn", "entt"].contains(&kind);
        assert_eq!(scripts.is_some_and(|names| names.contains(&"Rotate".into())), has_scripts, "{kind}");
    }
    assert!(
        std::fs::read_to_string(folder.path("editor/schemas/caique.d.luau"))
            .unwrap()
            .contains("declare world")
    );
    folder.write("taken", "");
    folder.run("schema -o taken").expect_one_error(1, &["cannot write taken"]);
    folder.run("schema").expect_one_error(2, &["--output"]);
}
