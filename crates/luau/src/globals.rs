//! Globals that do not exist: the error for reading one, and finding such reads with nothing run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use caique_core::{Assets, Error, Severity, Source, limits, nearest_name};

use crate::asset::tokens;
use crate::runtime::Runtime;
use crate::vm::{Bytecode, Datum, Limits};

/// Each costs a pass over the file, and a few say enough.
const MOST_WARNINGS: usize = 20;

/// `text` is that of the file, whose own words may be what was meant.
pub(crate) fn unknown_global<'a>(name: &str, known: impl Iterator<Item = &'a str>, text: &'a str) -> Error {
    let own = tokens(text).into_iter().map(|bytes| &text[bytes]).filter(|word| *word != name);
    let own = own.filter(|word| word.starts_with(|first: char| first.is_ascii_alphabetic()));
    Error::new(format!("unknown global `{}`", &name[..name.floor_char_boundary(60)])).with_help(match name {
        "self" => "a function has `self` if it is written with a colon: `function Script:name()`".into(),
        "os" | "io" | "debug" | "loadstring" | "load" | "dofile" | "getfenv" | "setfenv"
        | "collectgarbage" => {
            "scripts are sandboxed: for time there is `time`, and for files there are `saves` and `store`"
                .into()
        }
        "wait" | "sleep" | "delay" | "task" => {
            "a hook cannot wait: to do something later, use `time.after(seconds, action)`".into()
        }
        _ => match nearest_name(name, known.chain(own)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "declare it with `local` before it is used".into(),
        },
    })
}

pub(crate) fn unknown_member<'a>(library: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let error = Error::unknown("function", name, known).with_context(format_args!("`{library}`"));
    // Rust's names, and what it does with a sound's id.
    let instead = match (library, name) {
        ("sound", "stop_music") => "sound.music():stop(fade)",
        ("sound", "pause_music") => "sound.music():pause(fade)",
        ("sound", "resume_music") => "sound.music():resume(fade)",
        ("sound", "play_sound") => "sound.play(path)",
        ("sound", "set_master_volume") => "sound.set_volume(volume)",
        ("sound", "set_group_volume") => "sound.set_volume(volume, { group = name })",
        ("sound", "stop" | "stop_sound" | "pause" | "pause_sound" | "resume" | "resume_sound") => {
            let method = name.trim_end_matches("_sound");
            return error.with_help(format!("keep what `sound.play` gives, and call its `:{method}(fade)`"));
        }
        _ => return error,
    };
    error.with_help(format!("write `{instead}`"))
}

/// The names that scripts are given, each with its members if it is a library.
pub(crate) struct Globals(BTreeMap<String, Option<BTreeSet<String>>>);

impl Globals {
    /// Asks a state of its own, so that they are the real ones.
    pub(crate) fn new(assets: &Assets) -> Self {
        let runtime =
            Runtime::new(Limits { time: limits::SCRIPT_TIME, memory: limits::SCRIPT_MEMORY }, assets);
        let name = |key: &Datum| key.as_str().unwrap_or_default().to_owned();
        let members = |value: &Datum| match value {
            Datum::Table(library) => Some(library.entries().iter().map(|(key, _)| name(key)).collect()),
            _ => None,
        };
        let all = runtime.machine.globals().entries();
        runtime.close();
        Self(all.iter().map(|(key, value)| (name(key), members(value))).collect())
    }

    /// A warning for the first read of each global, or member of a library, that would fail.
    pub(crate) fn warnings(&self, code: &Bytecode, source: &Arc<Source>) -> Vec<Error> {
        let (mut reads, mut seen, text) =
            (code.unset_globals().unwrap_or_default(), BTreeSet::new(), source.text());
        reads.sort_by_key(|read| read.line);
        let warnings = reads.iter().filter_map(|read| {
            let (error, word) = match (self.0.get(read.name), read.member) {
                (None, _) if seen.insert((read.name, None)) => {
                    (unknown_global(read.name, self.0.keys().map(String::as_str), text), read.name)
                }
                (Some(Some(known)), Some(member))
                    if !known.contains(member) && seen.insert((read.name, read.member)) =>
                {
                    (unknown_member(read.name, member, known.iter().map(String::as_str)), member)
                }
                _ => return None,
            };
            let line = source.line(read.line);
            let (start, line_text) = (line.bytes().start, &text[line.bytes()]);
            let mut same = tokens(line_text).into_iter().filter(|bytes| line_text[bytes.clone()] == *word);
            let only = same.next().filter(|_| same.next().is_none());
            let place = only.map_or(line, |bytes| source.span(start + bytes.start..start + bytes.end));
            Some(
                error.with_severity(Severity::Warning).with_note("the script fails if this is run").at(place),
            )
        });
        warnings.take(MOST_WARNINGS).collect()
    }
}
