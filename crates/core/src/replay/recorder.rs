//! Writing a recording, so that it is a whole JSON file after every write.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Moment;
use super::entry::spell;
use crate::save::to_text;
use crate::{Error, Event, Result, Value};

pub(super) const OPENING: &str = r#"{"version":1,"recorded-by":"#;
pub(super) const CLOSING: &str = "\n]}\n";

pub(crate) struct Recorder {
    file: File,
    path: PathBuf,
    /// What is still to be written, and how much has been, without the closing.
    text: String,
    length: u64,
    has_entries: bool,
}

/// `None` if it would not read back.
pub(super) fn one_line(value: &Value) -> Option<String> {
    let text = to_text(value, None, &|_| Err("an entity".into())).ok()?;
    Some(text.lines().map(str::trim_start).collect())
}

fn cannot_write(path: &Path, cause: std::io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

impl Recorder {
    /// `keys` are those of the file that describe the run, and `answers` are what the journal has of its start.
    pub(crate) fn create(path: &Path, keys: &[(&str, Value)], answers: &str) -> Result<Self> {
        let mut text = format!(r#"{OPENING}"{}""#, env!("CARGO_PKG_VERSION"));
        for (key, value) in keys.iter().filter(|(_, value)| !value.is_blank()) {
            _ = write!(text, r#","{key}":{}"#, one_line(value).as_deref().unwrap_or("null"));
        }
        _ = write!(text, r#","answers":{{{answers}}},"events":["#);
        let file = File::create(path).map_err(|cause| cannot_write(path, cause))?;
        let mut recorder = Self { file, path: path.to_owned(), text, length: 0, has_entries: false };
        recorder.flush().map(|()| recorder)
    }

    /// Whether the file is a recording, as opposed to a typed replay or anything else.
    pub(crate) fn has_written(path: &Path) -> bool {
        let mut start = [0; OPENING.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == OPENING.as_bytes()
    }

    fn begin_entry(&mut self) {
        self.text.push_str(if std::mem::replace(&mut self.has_entries, true) { ",\n{" } else { "\n{" });
    }

    /// False if no file can hold it.
    pub(crate) fn event(&mut self, moment: Moment, unit: u64, event: &Event) -> bool {
        let Some(keys) = spell(event) else { return false };
        self.begin_entry();
        _ = write!(self.text, r#""frame":{},"#, moment.frame);
        moment.loading().into_iter().for_each(|loading| _ = write!(self.text, r#""loading":{loading},"#));
        if unit != 0 {
            _ = write!(self.text, r#""unit":{unit},"#);
        }
        _ = write!(self.text, "{keys}}}");
        true
    }

    /// What will be read as a `Step`.
    pub(crate) fn step(&mut self, moment: Moment, dt: f32, answers: &str, check: Option<u32>) {
        self.begin_entry();
        _ = write!(self.text, r#""dt":{dt}"#);
        moment.loading().into_iter().for_each(|loading| _ = write!(self.text, r#","loading":{loading}"#));
        if !answers.is_empty() {
            _ = write!(self.text, r#","answers":{{{answers}}}"#);
        }
        check.into_iter().for_each(|check| _ = write!(self.text, r#","check":{check}"#));
        self.text.push('}');
    }

    pub(crate) fn end(&mut self, hash: u32) {
        self.begin_entry();
        _ = write!(self.text, r#""end":{hash}}}"#);
    }

    /// Hands the system what is new, over the old closing and in one write. A crash of the game loses none of that.
    pub(crate) fn flush(&mut self) -> Result {
        if self.text.is_empty() {
            return Ok(());
        }
        let start = SeekFrom::Start(self.length);
        self.length += self.text.len() as u64;
        self.text.push_str(CLOSING);
        let written = self.file.seek(start).and_then(|_| self.file.write_all(self.text.as_bytes()));
        self.text.clear();
        written.map_err(|cause| cannot_write(&self.path, cause))
    }
}
