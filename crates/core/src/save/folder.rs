//! The game's place in the user's data folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::{Asset, Error, Result, SceneFile, Source, Value, limits};

/// `None` on a system that has no such folder. Nothing is made on disk until something is written.
#[derive(Clone, Default)]
pub(crate) struct DataFolder(Option<PathBuf>);

fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, ' ' | '-' | '_')
}

/// Refuses a name that is not the same one file on every system.
pub(crate) fn check_name(name: &str) -> Result {
    if (1..=100).contains(&name.chars().count()) && name.len() <= 200 && name.chars().all(is_plain) {
        return Ok(());
    }
    Err(Error::new(format!("{name:?} cannot be the name of a save"))
        .with_help("use up to 100 letters, digits, spaces, `-` and `_`"))
}

/// Reads a JSON file that is not under the asset root.
pub(crate) fn read_json(path: &Path) -> Result<Value> {
    let name = path.display().to_string();
    let unreadable = |cause| Error::new(format!("cannot read {name}: {cause}"));
    match fs::metadata(path).map_err(unreadable)? {
        file if !file.is_file() => return Err(Error::new(format!("{name} is not a file"))),
        file if file.len() > limits::JSON_BYTES => {
            return Err(limits::file_too_large(&name, limits::JSON_BYTES));
        }
        _ => {}
    }
    let file = Value::parse(Source::new(&name, fs::read(path).map_err(unreadable)?))?;
    file.check_version().map(|()| file)
}

impl DataFolder {
    /// The folder that was `chosen`, or else the usual one for the app with this `id`.
    pub(crate) fn new(chosen: Option<&Path>, id: &str) -> Self {
        let name: String =
            id.chars().take(60).map(|c| if is_plain(c) || c == '.' { c } else { '_' }).collect();
        let name = Some(name.trim_matches([' ', '.'])).filter(|name| !name.is_empty()).unwrap_or("_");
        Self(match chosen {
            Some(chosen) => std::path::absolute(chosen).ok(),
            None => etcetera::base_strategy::choose_native_strategy()
                .ok()
                .map(|user| user.data_dir().join("caique").join(name)),
        })
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        let missing = || Error::new("this user has no data folder").with_help("name one with `--data`");
        Ok(self.0.as_ref().ok_or_else(missing)?.join(name))
    }

    pub(super) fn stored_path(&self) -> Result<PathBuf> {
        self.path("stored.json")
    }

    pub(crate) fn save_path(&self, name: &str) -> Result<PathBuf> {
        check_name(name)?;
        Ok(self.path("saves")?.join(format!("{name}{}", SceneFile::SUFFIX)))
    }

    /// The newest first.
    pub(crate) fn saves(&self) -> Vec<String> {
        let describe = |entry: fs::DirEntry| {
            let name = entry.file_name().to_str()?.strip_suffix(SceneFile::SUFFIX)?.to_owned();
            check_name(&name).ok()?;
            Some((std::cmp::Reverse(entry.metadata().ok()?.modified().ok()), name))
        };
        let entries = self.path("saves").ok().and_then(|folder| fs::read_dir(folder).ok());
        let mut saves: Vec<_> = entries.into_iter().flatten().flatten().filter_map(describe).collect();
        saves.sort();
        saves.into_iter().map(|(_, name)| name).collect()
    }

    pub(crate) fn read_save(&self, name: &str) -> Result<Value> {
        match self.save_path(name)? {
            path if path.exists() => read_json(&path),
            _ => Err(Error::unknown("save", name, self.saves().iter().map(String::as_str))),
        }
    }

    pub(crate) fn delete_save(&self, name: &str) -> Result<bool> {
        let path = self.save_path(name)?;
        match fs::remove_file(&path) {
            Ok(()) => Ok(true),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(false),
            Err(cause) => Err(Error::new(format!("cannot delete {}: {cause}", path.display()))),
        }
    }
}
