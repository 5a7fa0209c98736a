//! `new --rust`. The template's Rust is compiled into this binary, where its own tests run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{caique, player, run};

/// A project for all tests to read. It is under the build folder, since nothing drops a static.
fn project() -> &'static Path {
    static PROJECT: OnceLock<PathBuf> = OnceLock::new();
    PROJECT.get_or_init(|| {
        let folder = Path::new(std::env!("CARGO_TARGET_TMPDIR"));
        _ = fs::remove_dir_all(folder.join("Rust Game"));
        fs::create_dir_all(folder).unwrap();
        caique(folder, &["new", "Rust Game", "--rust"]);
        folder.join("Rust Game")
    })
}

/// Tells the template that its manifest is the new project's.
macro_rules! env {
    ("CARGO_MANIFEST_DIR") => {
        super::project()
    };
}

#[allow(dead_code, reason = "its `main` is only compiled")]
#[path = "../../../templates/rust/main.rs"]
mod template;

/// The package in `folder` as Cargo reads it, and its dependency on the engine.
fn package(folder: &Path) -> (Json, Json) {
    let words = ["metadata", "--format-version", "1", "--no-deps", "--offline"];
    let output = Command::new(std::env!("CARGO")).args(words).current_dir(folder).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let package = serde_json::from_slice::<Json>(&output.stdout).unwrap()["packages"][0].take();
    let engine =
        package["dependencies"].as_array().unwrap().iter().find(|other| other["name"] == "caique").cloned();
    (package, engine.unwrap())
}

#[test]
fn the_project_has_the_tested_rust_and_depends_on_this_checkout() {
    let main = fs::read_to_string(project().join("src/main.rs")).unwrap();
    assert_eq!(main, include_str!("../../../templates/rust/main.rs"));
    let (package, engine) = package(project());
    let real = |path: &str| Path::new(path).canonicalize().unwrap();
    assert_eq!(package["name"], "rust-game");
    assert_eq!(real(engine["path"].as_str().unwrap()), real(std::env!("CARGO_MANIFEST_DIR")));
    // The player knows no Rust script, so that is all it may miss.
    let (_, said) = run(player(), project(), &["check", "assets"]);
    assert!(said.contains("`Spin`") && said.ends_with(": 1 error\n") && !said.contains("warning"), "{said}");
}

#[test]
fn the_engine_may_come_from_a_checkout_git_or_the_registry_under_any_name() {
    let (folder, checkout) = (TempDir::new().unwrap(), concat!(std::env!("CARGO_MANIFEST_DIR"), "/../.."));
    for (name, package_name, source, key, value) in [
        ("2048", "game-2048", "0.1", "req", json!("^0.1")),
        ("caique", "game-caique", "=1.2.0-rc.1", "req", json!("=1.2.0-rc.1")),
        ("遊戲", "game", "file:///caique#v1", "source", json!("git+file:///caique?rev=v1")),
        ("a_b.c", "a_b-c", checkout, "source", Json::Null),
    ] {
        caique(folder.path(), &["new", name, "--rust", "--engine", source]);
        let (package, engine) = package(&folder.path().join(name));
        assert_eq!((&package["name"], &engine[key]), (&json!(package_name), &value));
    }
    let (status, said) = run(player(), folder.path(), &["new", "x", "--rust", "--engine", "2048/src"]);
    assert!(
        status == 1 && said.contains("`2048/src` is not a checkout") && !folder.path().join("x").exists(),
        "{said}"
    );
    assert_eq!(run(player(), folder.path(), &["new", "x", "--engine", "0.1"]).0, 2);
}
