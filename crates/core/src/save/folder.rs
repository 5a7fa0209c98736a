//! The game's place in the user's data folder.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;

use super::write_atomically;
use crate::{Asset, CompactSort, Error, Journal, Result, SceneFile, Source, Value, limits};

/// The journal's topic for the saves that a run has loaded and not written.
pub(crate) const EARLIER_SAVE: &str = "earlier-save";
/// A name, and the text if there was such a save.
pub(crate) type EarlierSave = (String, Option<String>);

/// Nothing is made on disk until something is written.
#[derive(Clone, Default)]
pub(crate) struct DataFolder {
    /// `None` on a system that has no such folder.
    path: Option<PathBuf>,
    /// Whether changes stay off the disk, as a replay's do.
    is_in_memory: bool,
    memory: Arc<Mutex<Memory>>,
}

#[derive(Default)]
struct Memory {
    /// The saves that stand in for those on disk, the newest first. One that was deleted has no text.
    saves: Vec<(String, Option<String>)>,
    /// The saves that a replay has by now: this run has written them, or the journal holds them.
    known: BTreeSet<String>,
}

fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, ' ' | '-' | '_')
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    matches!(&*stem, "con" | "prn" | "aux" | "nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'])
}

/// Refuses a name that is not a plain file on every system.
pub(crate) fn check_name(name: &str) -> Result {
    if is_device(name) {
        return Err(Error::new(format!("{name:?} cannot be the name of a save: on Windows it is a device")));
    }
    if (1..=100).contains(&name.chars().count()) && name.len() <= 200 && name.chars().all(is_plain) {
        return Ok(());
    }
    Err(Error::new(format!("{name:?} cannot be the name of a save"))
        .with_help("use up to 100 letters, digits, spaces, `-` and `_`"))
}

/// Reads a JSON file that is not under the asset root.
pub(crate) fn read_json(path: &Path) -> Result<Value> {
    parse(read_source(path)?)
}

fn parse(source: Source) -> Result<Value> {
    let file = Value::parse(source)?;
    file.check_version().map(|()| file)
}

pub(crate) fn read_source(path: &Path) -> Result<Source> {
    let name = path.display().to_string();
    let unreadable = |cause| Error::new(format!("cannot read {name}: {cause}"));
    match fs::metadata(path).map_err(unreadable)? {
        file if !file.is_file() => return Err(Error::new(format!("{name} is not a file"))),
        file if file.len() > limits::JSON_BYTES => {
            return Err(limits::file_too_large(&name, limits::JSON_BYTES));
        }
        _ => {}
    }
    Ok(Source::new(&name, fs::read(path).map_err(unreadable)?))
}

/// What came of a change to the disk. A replay makes none, and is told the same.
fn outcome(journal: &Journal, topic: &str, result: Result<bool>) -> Result<bool> {
    let told = journal.answer(topic, || result.clone().map_err(|error| error.message().to_owned()));
    told.map_err(|message| result.err().unwrap_or_else(|| Error::new(message)))
}

impl DataFolder {
    /// The folder that was `chosen`, or else the usual one for the app with this `id`.
    pub(crate) fn new(chosen: Option<&Path>, id: &str) -> Self {
        let name: String =
            id.chars().take(60).map(|c| if is_plain(c) || c == '.' { c } else { '_' }).collect();
        let name = Some(name.trim_matches([' ', '.'])).filter(|name| !name.is_empty()).unwrap_or("_");
        let name = format!("{}{name}", if is_device(name) { "_" } else { "" });
        let path = match chosen {
            Some(chosen) => std::path::absolute(chosen).ok(),
            None => etcetera::base_strategy::choose_native_strategy()
                .ok()
                .map(|user| user.data_dir().join("caique").join(name)),
        };
        Self { path, ..Self::default() }
    }

    /// From now on nothing is written to disk. Unless it `reads` from there, it has only these `saves`.
    pub(crate) fn keep_in_memory(&mut self, reads: bool, saves: &[EarlierSave]) {
        self.memory().saves = saves.to_vec();
        self.is_in_memory = true;
        self.path.take_if(|_| !reads);
    }

    pub(super) fn is_in_memory(&self) -> bool {
        self.is_in_memory
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put_in_memory(&self, name: &str, text: Option<String>) {
        let saves = &mut self.memory().saves;
        saves.retain(|(other, _)| other != name);
        saves.insert(0, (name.to_owned(), text));
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        let missing = || Error::new("this user has no data folder").with_help("name one with `--data`");
        Ok(self.path.as_ref().ok_or_else(missing)?.join(name))
    }

    pub(super) fn stored_path(&self) -> Result<PathBuf> {
        self.path("stored.json")
    }

    fn save_path(&self, name: &str) -> Result<PathBuf> {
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
        saves.compact_sort();
        let newer = &self.memory().saves;
        saves.retain(|(_, name)| newer.iter().all(|(other, _)| other != name));
        let kept = newer.iter().filter(|(_, text)| text.is_some()).map(|(name, _)| name.clone());
        kept.chain(saves.into_iter().map(|(_, name)| name)).collect()
    }

    /// `None` if there is no such save.
    fn save_source(&self, name: &str) -> Result<Option<Source>> {
        check_name(name)?;
        if let Some((_, text)) = self.memory().saves.iter().find(|(other, _)| other == name) {
            return Ok(text.clone().map(|text| Source::new(format!("<the save {name}>"), text)));
        }
        match self.save_path(name) {
            Err(_) if self.is_in_memory => Ok(None),
            path => Some(path?).filter(|path| path.exists()).as_deref().map(read_source).transpose(),
        }
    }

    pub(crate) fn read_save(&self, name: &str) -> Result<Value> {
        let unknown = || Error::unknown("save", name, self.saves().iter().map(String::as_str));
        parse(self.save_source(name)?.ok_or_else(unknown)?)
    }

    /// Passes a save from an earlier run through the journal, before it is read. A replay has it from its start.
    pub(crate) fn remember_save(&self, name: &str, journal: &Journal) {
        if journal.is_on() && self.memory().known.insert(name.to_owned()) {
            let text = || Some(self.save_source(name).ok()??.text().to_owned());
            journal.answer::<EarlierSave>(EARLIER_SAVE, || (name.to_owned(), text()));
        }
    }

    pub(crate) fn write_save(&self, name: &str, text: String, journal: &Journal) -> Result {
        let written = if self.is_in_memory {
            Ok(())
        } else {
            self.save_path(name).and_then(|path| write_atomically(&path, &text))
        };
        outcome(journal, "written", written.map(|()| true))?;
        self.memory().known.insert(name.to_owned());
        if self.is_in_memory {
            self.put_in_memory(name, Some(text));
        }
        Ok(())
    }

    pub(crate) fn delete_save(&self, name: &str, journal: &Journal) -> Result<bool> {
        check_name(name)?;
        let deleted = if self.is_in_memory {
            Ok(self.saves().iter().any(|other| other == name))
        } else {
            self.save_path(name).and_then(|path| match fs::remove_file(&path) {
                Ok(()) => Ok(true),
                Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(false),
                Err(cause) => Err(Error::new(format!("cannot delete {}: {cause}", path.display()))),
            })
        };
        let was_there = outcome(journal, "deleted", deleted)?;
        if self.is_in_memory {
            self.put_in_memory(name, None);
        }
        Ok(was_there)
    }
}
