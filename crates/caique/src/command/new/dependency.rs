//! How a new Cargo project names the engine.

use std::path::Path;

use caique_core::{Error, Result};

/// A string in JSON, which is one in TOML too.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// What follows `caique =` in a manifest. `source` is a checkout, a git URL or a version.
pub(super) fn on_engine(source: Option<&str>) -> Result<String> {
    let Some(source) = source else {
        let installed = std::env::current_exe().ok().and_then(|program| installed_from_git(&program));
        return Ok(installed.unwrap_or_else(|| own_source(Path::new(env!("CARGO_MANIFEST_DIR")))));
    };
    let is_version =
        source.trim_start_matches(['=', '^', '~']).split('.').enumerate().all(|(index, part)| {
            part.parse::<u64>().is_ok() || index >= 2 && !part.is_empty() && !part.contains(['/', '\\'])
        });
    if source.contains("://") {
        return Ok(match source.split_once('#') {
            Some((url, revision)) => by_revision(url, revision),
            None => format!("{{ git = {} }}", quoted(source)),
        });
    }
    let folders = [Path::new(source).join("crates").join("caique"), source.into()];
    folders
        .iter()
        .find_map(|folder| by_path(folder))
        .or_else(|| is_version.then(|| quoted(source)))
        .ok_or_else(|| {
            Error::new(format!("`{source}` is not a checkout of Caique")).with_help(
                "`--engine` takes a checkout's folder, a git URL such as https://host/caique, or a version",
            )
        })
}

fn by_revision(url: &str, revision: &str) -> String {
    format!("{{ git = {}, rev = {} }}", quoted(url), quoted(revision))
}

/// The commit that `cargo install --git` has made `program` from. Its checkout is in a cache that Cargo may empty.
fn installed_from_git(program: &Path) -> Option<String> {
    // A line of it reads: "caique 0.1.0 (git+URL?branch=main#COMMIT)" = ["caique"]
    let record = std::fs::read_to_string(program.parent()?.with_file_name(".crates.toml")).ok()?;
    let start = concat!("\"caique ", env!("CARGO_PKG_VERSION"), " (git+");
    let (source, _) = record.lines().find_map(|line| line.strip_prefix(start))?.rsplit_once(")\"")?;
    let (url, commit) = source.rsplit_once('#')?;
    Some(by_revision(url.split('?').next()?, commit))
}

/// The checkout that this program was built in, while that is there, and otherwise this version from the registry.
fn own_source(built_in: &Path) -> String {
    // Cargo adds this file to a package that it makes for a registry.
    let is_published = built_in.join("Cargo.toml.orig").exists();
    by_path(built_in).filter(|_| !is_published).unwrap_or_else(|| quoted(env!("CARGO_PKG_VERSION")))
}

/// If `folder` is that of the package `caique`.
fn by_path(folder: &Path) -> Option<String> {
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).ok()?;
    manifest.lines().find(|line| line.trim() == r#"name = "caique""#)?;
    let whole = folder.canonicalize().ok()?;
    // Cargo does not take the long form of a Windows path.
    Some(format!("{{ path = {} }}", quoted(whole.to_str()?.trim_start_matches(r"\\?\"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_that_was_installed_from_git_names_its_commit() {
        let folder = tempfile::tempdir().unwrap();
        let installed = |source: &str| {
            let version = env!("CARGO_PKG_VERSION");
            let record = format!(
                "[v1]\n\"caique-tool {version} (git+file:///tool#1)\" = [\"tool\"]\n\
                 \"caique {version} ({source})\" = [\"caique\"]\n"
            );
            std::fs::write(folder.path().join(".crates.toml"), record).unwrap();
            installed_from_git(&folder.path().join("bin/caique"))
        };
        let wanted = Some(r#"{ git = "file:///caique", rev = "abc" }"#.into());
        assert_eq!(installed("git+file:///caique#abc"), wanted);
        assert_eq!(installed("git+file:///caique?tag=v1#abc"), wanted);
        assert_eq!(installed("path+file:///caique"), None);
    }

    #[test]
    fn a_player_from_a_registry_or_without_its_checkout_names_its_version() {
        let (folder, version) = (tempfile::tempdir().unwrap(), quoted(env!("CARGO_PKG_VERSION")));
        assert_eq!(own_source(folder.path()), version);
        std::fs::write(folder.path().join("Cargo.toml"), "[package]\nname = \"caique\"\n").unwrap();
        assert!(own_source(folder.path()).starts_with("{ path = "));
        std::fs::write(folder.path().join("Cargo.toml.orig"), "").unwrap();
        assert_eq!(own_source(folder.path()), version);
    }
}
