//! Asks Cargo which crates are published, and rustdoc what is in them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Lines, Result, listing};

/// Generated bindings, which only `caique-graphics` uses and does not show.
const UNPROMISED: &str = "caique-glad-gl";
/// Their types are in our signatures, so a game must have the same major version.
const SHOWN_DEPENDENCIES: [&str; 2] = ["glam", "serde"];

/// Each published crate's name, and the lines of its API as it is now.
pub(crate) fn listings(root: &Path) -> Result<Vec<(String, Lines)>> {
    let metadata = cargo(Command::new("cargo").args(["metadata", "--no-deps", "--format-version=1"]), root)?;
    let metadata: Value = serde_json::from_slice(&metadata)?;
    cargo(
        Command::new("cargo")
            .args(["doc", "--no-deps", "--workspace", "--lib", "--features=caique/window-sdl"])
            .env("RUSTDOC", Path::new(env!("CARGO_MANIFEST_DIR")).join("rustdoc.sh"))
            .env("RUSTDOCFLAGS", listing::RUSTDOC_FLAGS.join(" ")),
        root,
    )?;
    let docs = PathBuf::from(text(&metadata["target_directory"])).join("doc");
    let published =
        list(&metadata["packages"]).filter(|it| it["publish"].is_null() && it["name"] != UNPROMISED);
    published
        .map(|package| {
            let name = text(&package["name"]);
            let mut lines = listing::read(&docs.join(name.replace('-', "_") + ".json"))?;
            lines.extend(manifest_lines(package));
            Ok((name.to_owned(), lines))
        })
        .collect()
}

/// What a game's own manifest relies on. A feature that starts with `_` is private.
fn manifest_lines(package: &Value) -> Vec<String> {
    let features = package["features"].as_object().into_iter().flatten().map(|(name, _)| name);
    let features = features.filter(|name| !name.starts_with('_')).map(|name| format!("feature {name}"));
    let defaults = list(&package["features"]["default"]).map(|name| format!("feature {} is on", text(name)));
    let versions = list(&package["dependencies"])
        .filter(|it| it["kind"].is_null() && SHOWN_DEPENDENCIES.contains(&text(&it["name"])))
        .filter(|_| package["name"] == "caique-core")
        .map(|it| format!("dependency {} {}", text(&it["name"]), text(&it["req"])));
    features.chain(defaults).chain(versions).collect()
}

fn cargo(command: &mut Command, root: &Path) -> Result<Vec<u8>> {
    let output = command.current_dir(root).stderr(Stdio::inherit()).output()?;
    if output.status.success() { Ok(output.stdout) } else { Err(format!("{command:?} failed").into()) }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
