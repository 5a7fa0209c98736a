//! `new`: a small game to start from.

mod dependency;
mod sounds;
mod template;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use caique_core::{AppFile, AssetKind, Engine, Error, Result};

use super::output::cannot_write;

pub(super) struct New {
    pub folder: PathBuf,
    pub is_rust: bool,
    /// Where a Cargo project gets the engine.
    pub engine: Option<String>,
}

pub(super) fn make(engine: &Engine, new: &New) -> Result {
    let folder = &*new.folder;
    let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder));
    let whole = whole.map_err(|cause| cannot_write(folder, cause))?;
    let title = whole.file_name().map_or("Game".into(), |name| name.to_string_lossy());
    let dependency = new.is_rust.then(|| dependency::on_engine(new.engine.as_deref())).transpose()?;
    let files = template::files(engine, &title, dependency.as_deref())?;

    let root = if new.is_rust { folder.join("assets") } else { folder.into() };
    let entries = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
    let apps = entries.filter(|path| AssetKind::of::<AppFile>().matches(&path.to_string_lossy()));
    let taken =
        files.iter().map(|(path, _)| folder.join(path)).filter(|path| path.symlink_metadata().is_ok());
    if let Some(path) = apps.chain(taken).next() {
        return Err(Error::new(format!("{} is there already, so nothing was written", path.display()))
            .with_help("name a new or empty folder"));
    }

    let mut made = Vec::new();
    for (path, bytes) in &files {
        let path = folder.join(path);
        if let Err(cause) = create(&path, bytes, &mut made) {
            // Half a game would be in the way of the next attempt.
            made.iter().rev().for_each(|path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
            return Err(cannot_write(&path, cause));
        }
    }
    // If the terminal is gone, the files are there all the same.
    _ = write!(io::stderr(), "{}", advice(folder, dependency.as_deref()));
    Ok(())
}

/// Adds to `made` each folder and file that was not there before.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<_> = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()).collect();
    for folder in folders.into_iter().rev().filter(|folder| !folder.exists()) {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = File::create_new(path)?;
    made.push(path.into());
    file.write_all(bytes)
}

fn advice(folder: &Path, dependency: Option<&str>) -> String {
    let folder = folder.display().to_string();
    let is_plain = folder.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
    let quote = if is_plain { "" } else { "\"" };
    let commands = match dependency {
        None => "  caique                     plays it
  caique check               finds every mistake in its files
  caique pack -o game.zip    packs it into one file

While it plays, edit main.scn.json or scripts/player.luau, and save."
            .into(),
        Some(dependency) => format!(
            "  cargo run                  plays it; the first build takes some minutes
  cargo test                 tests it, with no window
  cargo run -- check         finds every mistake in its files

While it plays, edit any file in assets, and save. The Rust is in src/main.rs.
Cargo.toml has `caique = {dependency}`; `--engine` chooses another source."
        ),
    };
    format!("made a game in {folder}\n\n  cd {quote}{folder}{quote}\n{commands}\n")
}
