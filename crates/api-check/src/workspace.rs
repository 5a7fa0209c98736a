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
            .env("RUSTDOC", root.join("crates/api-check/rustdoc.sh"))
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
    let implied = package["features"].as_object().into_iter().flatten().flat_map(|(name, others)| {
        // A dependency, or a feature of one, is the crate's own affair.
        let is_own = |other: &&str| !other.starts_with('_') && !other.contains([':', '/']);
        list(others).map(text).filter(is_own).map(move |other| format!("feature {name} switches on {other}"))
    });
    let implied = implied.filter(|line| !line.starts_with("feature _"));
    let versions = list(&package["dependencies"])
        .filter(|it| it["kind"].is_null() && SHOWN_DEPENDENCIES.contains(&text(&it["name"])))
        .filter(|_| package["name"] == "caique-core")
        .flat_map(|it| {
            let features = list(&it["features"]).map(|feature| format!("has {}", text(feature)));
            features
                .chain([text(&it["req"]).to_owned()])
                .map(|fact| format!("dependency {} {fact}", text(&it["name"])))
        });
    features.chain(implied).chain(versions).collect()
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_manifest_promises_its_public_features_what_they_bring_and_what_it_shows_of_glam() {
        let package = serde_json::json!({
            "name": "caique-core",
            "features": { "_own": ["wings"], "default": ["wings"], "wings": ["_own", "dep:air", "air/thin"] },
            "dependencies": [
                { "name": "glam", "req": "^0.34", "features": ["serde"] },
                { "name": "air", "req": "^1", "features": ["warm"] },
            ],
        });
        let wanted = [
            "feature default",
            "feature wings",
            "feature default switches on wings",
            "dependency glam has serde",
            "dependency glam ^0.34",
        ];
        assert_eq!(super::manifest_lines(&package), wanted);
    }
}
