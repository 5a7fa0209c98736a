//! The dependency rule: a module knows core, and no other module. And what each package needs to stand alone.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

const CORE: &str = "caique-core";

/// The packages whose job is to bring modules together.
const WIRING: [&str; 2] = ["caique", "sandbox"];

fn cargo(arguments: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(arguments.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn packages() -> Vec<Value> {
    let metadata: Value = serde_json::from_str(&cargo("metadata --format-version 1 --no-deps")).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap()
}

/// Every dependency counts: optional ones, those of one platform, and those of tests and build scripts.
fn breaches(packages: &[Value]) -> Vec<String> {
    let mut breaches = Vec::new();
    for package in packages.iter().filter(|package| !WIRING.contains(&text(package, "name"))) {
        let folder = Path::new(text(package, "manifest_path")).parent().unwrap();
        for dependency in package["dependencies"].as_array().unwrap() {
            let name = text(dependency, "name");
            let is_ours =
                dependency["path"].is_string() || packages.iter().any(|other| other["name"] == name);
            // A crate inside a module's folder, such as generated bindings, is part of that module.
            let is_its_own =
                dependency["path"].as_str().is_some_and(|path| Path::new(path).starts_with(folder));
            if is_ours && name != CORE && !is_its_own {
                breaches.push(format!("{} depends on {name}", text(package, "name")));
            }
        }
    }
    breaches
}

#[test]
fn no_module_depends_on_another_and_core_depends_on_none() {
    let packages = packages();
    let names: BTreeSet<_> = packages.iter().map(|package| text(package, "name")).collect();
    for module in [
        CORE,
        "caique-window",
        "caique-window-sdl",
        "caique-ecs",
        "caique-graphics",
        "caique-asset-manager",
        "caique-audio",
        "caique-luau",
    ] {
        assert!(names.contains(module), "{module} is not among {names:?}");
    }
    assert_eq!(breaches(&packages), [""; 0]);
}

#[test]
fn the_rule_notices_a_breach_even_in_tests() {
    let mut packages = packages();
    let window = packages.iter_mut().find(|package| package["name"] == "caique-window").unwrap();
    window["dependencies"].as_array_mut().unwrap().push(json!({ "name": "caique-ecs", "kind": "dev" }));
    assert_eq!(breaches(&packages), ["caique-window depends on caique-ecs"]);
}

/// What in the build of `package` compiles C, looks for a system library or links to one.
fn native_parts(package: &str) -> BTreeSet<String> {
    const TOOLS: [&str; 7] = ["autotools", "bindgen", "cc", "cmake", "pkg-config", "system-deps", "vcpkg"];
    // The first has `links` only so that a program has one version of it. The second declares calls of the C library.
    const PURE: [&str; 2] = ["rayon-core", "inotify-sys"];

    let metadata: Value =
        serde_json::from_str(&cargo("metadata --format-version 1 --filter-platform host-tuple")).unwrap();
    let linking = metadata["packages"].as_array().unwrap().iter().filter(|other| other["links"].is_string());
    let linking: BTreeSet<_> = linking.map(|other| text(other, "name")).collect();

    // Unlike the metadata, a tree has only the features that this package switches on.
    let tree = cargo(&format!("tree -p {package} --edges normal,build --prefix none --format {{p}}"));
    let names: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains("glam"), "{tree}");
    let is_native = |name: &&str| name.ends_with("-sys") || TOOLS.contains(name) || linking.contains(name);
    names.into_iter().filter(|name| is_native(name) && !PURE.contains(name)).map(String::from).collect()
}

#[test]
fn core_the_ecs_and_the_asset_manager_need_no_c_compiler_and_no_system_library() {
    for package in [CORE, "caique-ecs", "caique-asset-manager"] {
        assert_eq!(native_parts(package), BTreeSet::new(), "{package}");
    }
}

#[test]
fn the_need_for_a_c_compiler_is_noticed() {
    let parts = native_parts("caique-luau");
    assert!(parts.contains("cc") && parts.contains("mlua-sys"), "{parts:?}");
}

#[test]
fn every_published_package_is_described_and_carries_its_licence() {
    let ours = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../LICENSE")).unwrap();
    let published: Vec<_> = packages().into_iter().filter(|package| package["publish"].is_null()).collect();
    assert!(published.iter().any(|package| package["name"] == CORE));
    for package in &published {
        let name = text(package, "name");
        let is_described = ["description", "rust_version"].iter().all(|key| package[key].is_string())
            && ["keywords", "categories"].iter().all(|key| package[key] != json!([]));
        assert!(is_described, "{name} lacks a description, a rust-version, keywords or categories");
        let licence = std::fs::read(Path::new(text(package, "manifest_path")).with_file_name("LICENSE"));
        let is_right = licence.is_ok_and(|licence| (licence == ours) == (package["license"] == "MIT"));
        assert!(is_right, "{name} needs a copy of its LICENSE in its folder");
    }
}
