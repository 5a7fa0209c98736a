//! Writing a recording, so that it is a whole JSON file after every write.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Moment;
use super::entry::spell;
use crate::save::to_text;
use crate::{Error, Event, Result, Value, limits};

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

/// `None` if it would not read back from inside `depth` lists and objects.
pub(super) fn one_line(value: &Value, depth: usize) -> Option<String> {
    let nested = (0..depth).fold(value.clone(), |inner, _| Value::from_iter([inner]));
    let text = to_text(&nested, None, &|_| Err("an entity".into())).ok()?;
    let line: String = text.lines().map(str::trim_start).collect();
    Some(line[depth..line.len() - depth].to_owned())
}

fn cannot_write(path: &Path, cause: std::io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

impl Recorder {
    /// `keys` are those of the file that describe the run, and `answers` are what the journal has of its start.
    pub(crate) fn create(path: &Path, keys: &[(&str, Value)], answers: &str) -> Result<Self> {
        let mut text = format!(r#"{OPENING}"{}""#, env!("CARGO_PKG_VERSION"));
        for (key, value) in keys.iter().filter(|(_, value)| !value.is_blank()) {
            _ = write!(text, r#","{key}":{}"#, one_line(value, 1).as_deref().unwrap_or("null"));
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
    /// What would make the file too large to read is refused, and the file stays as it is.
    pub(crate) fn flush(&mut self) -> Result {
        if self.text.is_empty() {
            return Ok(());
        }
        let start = SeekFrom::Start(self.length);
        self.length += self.text.len() as u64;
        if self.length + CLOSING.len() as u64 > limits::JSON_BYTES {
            let name = format!("the recording {}", self.path.display());
            return Err(limits::file_too_large(&name, limits::JSON_BYTES)
                .with_note("the file keeps the frames before this one, and the game goes on"));
        }
        self.text.push_str(CLOSING);
        let written = self.file.seek(start).and_then(|_| self.file.write_all(self.text.as_bytes()));
        self.text.clear();
        written.map_err(|cause| cannot_write(&self.path, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_stops_at_the_size_that_can_still_be_read() {
        let path = std::env::temp_dir().join(format!("caique-recorder-{}.json", std::process::id()));
        let mut recorder = Recorder::create(&path, &[], "").unwrap();
        // A hole stands in for hours of play.
        recorder.length = limits::JSON_BYTES - 40;
        let written = [(); 4].map(|()| {
            recorder.step(Moment::default().next(false), 0.5, "", None);
            recorder.flush()
        });
        let length = path.metadata().unwrap().len();
        std::fs::remove_file(&path).unwrap();
        assert_eq!(written.each_ref().map(Result::is_ok), [true, true, true, false]);
        assert!(written[3].as_ref().unwrap_err().message().contains("limit of 256 MiB"));
        assert_eq!(length, limits::JSON_BYTES - 1);
    }
}
