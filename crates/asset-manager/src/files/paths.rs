//! The rules that turn a path, as someone wrote it, into a file under the asset root.

use caique_core::{CompactSort, Error, Result, Value, nearest_name, normalize_path};
use unicode_normalization::UnicodeNormalization;

use super::listings::Sight;
use super::{Root, join};

/// A file that a path leads to.
pub(crate) struct Found {
    pub path: String,
    /// What is doubtful about the way that it was named.
    warning: Option<Error>,
}

/// What stands for a path that only a look at the disk can settle.
pub(crate) struct Guess {
    /// It leads from any file to where the path does. As a rule it is the file's own `res://` path.
    pub name: String,
    /// Whether all the folders that matter have been listed, and the file was not in them.
    pub was_missing: bool,
}

/// A folder on the way is out of sight.
struct Unlisted;

/// macOS writes an accent as a character of its own, and a keyboard does not.
pub(super) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

pub(super) fn fold(name: &str) -> String {
    composed(name).to_lowercase()
}

/// The folder that a path is in.
pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The folder of the file that a value was written in.
pub(crate) fn folder_around(value: &Value) -> &str {
    folder_of(value.source().map_or("", |source| source.path()))
}

/// The folder that a path starts from, and the rest. `res://folder//path` is `path` as a file in `folder` would write it.
fn split<'a>(written: &'a str, folder: &'a str) -> (&'a str, &'a str) {
    let Some(path) = written.strip_prefix("res://") else { return (folder, written) };
    path.split_once("//").filter(|(folder, _)| !folder.is_empty()).unwrap_or(("", path))
}

/// Where to look for what a file in `folder` names: beside that file first, then from the root. Nowhere, for a path that
/// leaves the root.
fn candidates(written: &str, folder: &str) -> Vec<String> {
    let (folder, path) = split(written, folder);
    let is_absolute = matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..]);
    let bases = [folder, ""].into_iter().filter(|_| !is_absolute);
    let mut candidates: Vec<_> = bases.filter_map(|base| normalize_path(base, path)).collect();
    candidates.dedup();
    candidates
}

impl Root {
    /// The file that the string `reference` names. Doubts are reported.
    pub(crate) fn resolve(&self, reference: &Value) -> Result<String> {
        let written = reference.as_str().ok_or_else(|| reference.expected("a path"))?;
        let found =
            self.need(written, folder_around(reference)).map_err(|error| error.at(reference.location()))?;
        found.warning.into_iter().for_each(|warning| self.reporter.report(warning.at(reference.location())));
        Ok(found.path)
    }

    /// As [`find`](Self::find), and it finds a file that is newer than the list of its folder too.
    pub(crate) fn need(&self, written: &str, folder: &str) -> Result<Found> {
        if let Some(found) = self.find(written, folder) {
            return Ok(found);
        }
        let is_new = |path: &&String| !self.is_ignored(path, false) && self.storage.has_new(path);
        let new = candidates(written, folder).iter().find(is_new).map(|path| self.relist_above(path));
        new.and_then(|()| self.find(written, folder)).ok_or_else(|| self.not_found(written, folder))
    }

    /// The file that `written` names in a file of `folder`, by the lists of the folders.
    pub(crate) fn find(&self, written: &str, folder: &str) -> Option<Found> {
        let candidates = candidates(written, folder);
        let mut real: Vec<_> =
            candidates.iter().filter_map(|wanted| Some((wanted, self.real_path(wanted)?))).collect();
        // An exact match anywhere is better than one in the wrong case.
        real.compact_sort_by_key(|(wanted, real)| composed(wanted) != composed(real));
        let warning = match &real[..] {
            [] => return None,
            [(wanted, real), ..] if composed(wanted) != composed(real) => Some(
                Error::warning(format!("`{written}` differs in letter case from the real path, `{real}`"))
                    .with_help("spell it as the file does"),
            ),
            [(_, beside), (wanted, from_root)] if *wanted == from_root => Some(
                Error::warning(format!(
                    "`{written}` is both `{beside}` and `{from_root}`; the first is used"
                ))
                .with_help(format!("write `res://{beside}` or `res://{from_root}`")),
            ),
            _ => None,
        };
        Some(Found { path: real.swap_remove(0).1, warning })
    }

    /// `None` if [`need`](Self::need) can answer from what is in sight.
    pub(crate) fn guess(&self, written: &str, folder: &str, sight: Sight) -> Option<Guess> {
        if sight == Sight::Disk || self.storage.is_listed_in_memory() {
            return None;
        }
        let candidates = candidates(written, folder);
        let seen: Vec<_> =
            candidates.iter().map(|wanted| (wanted, self.real_path_in(wanted, sight))).collect();
        let possible: Vec<_> = seen.iter().filter(|(_, real)| !matches!(real, Ok(None))).collect();
        if seen.is_empty() || (!possible.is_empty() && possible.iter().all(|(_, real)| real.is_ok())) {
            return None;
        }
        let name = match (&possible[..], &candidates[..]) {
            (&[&(only, _)], _) | (_, [only]) => format!("res://{only}"),
            ([(beside, Ok(Some(real))), _], _) if *beside == real => format!("res://{beside}"),
            _ => {
                let (folder, path) = split(written, folder);
                format!("res://{folder}//{path}")
            }
        };
        Some(Guess { name, was_missing: possible.is_empty() })
    }

    fn not_found(&self, written: &str, folder: &str) -> Error {
        let candidates = candidates(written, folder);
        if candidates.is_empty() {
            return Error::new(format!("`{written}` is outside the asset root"))
                .with_note(format!("the asset root is {}", self.name("")))
                .with_help("move the file under the root, and name it by a relative path");
        }
        let written = if candidates.len() > 1 { split(written, folder).1 } else { written };
        if let Some(refusal) = candidates.iter().find_map(|path| self.ignored().refusal(path)) {
            return refusal;
        }
        let tried: Vec<_> =
            candidates.iter().map(|path| self.name(path).escape_debug().to_string()).collect();
        let shown = written.replace(char::is_control, "\u{fffd}");
        let error = Error::new(format!("cannot find `{shown}`"))
            .with_note(format!("looked for {}", tried.join(" and ")));
        if shown != written {
            return error
                .with_help("in JSON, `\\` starts an escape such as `\\n`; write `/` between folders");
        }
        let near = candidates.iter().find_map(|path| {
            let folder = folder_of(path);
            let listing = self.listing(folder);
            let names =
                listing.values().flatten().filter(|entry| !entry.is_folder).map(|entry| entry.name.as_str());
            // Looking through a huge folder for each of many missing files would take for ever.
            nearest_name(path[folder.len()..].trim_start_matches('/'), names.take(1000))
                .map(|name| join(folder, name))
        });
        near.into_iter().fold(error, |error, near| error.with_help(format!("did you mean `{near}`?")))
    }

    /// The file's path as it is really spelled. One that is ignored is not there, as it will not be in a pack.
    pub(super) fn real_path(&self, wanted: &str) -> Option<String> {
        self.real_path_in(wanted, Sight::Disk).ok().flatten()
    }

    fn real_path_in(&self, wanted: &str, sight: Sight) -> Result<Option<String>, Unlisted> {
        if self.is_ignored(wanted, false) {
            return Ok(None);
        }
        let mut parts = wanted.split('/').peekable();
        let mut real = String::new();
        while let Some(part) = parts.next() {
            let listing = self.listing_in(&real, sight).ok_or(Unlisted)?;
            let alike = listing.get(&fold(part)).into_iter().flatten();
            let alike = alike.filter(|entry| entry.is_folder == parts.peek().is_some());
            let Some(best) = alike.min_by_key(|entry| (entry.name != part, &entry.name)) else {
                return Ok(None);
            };
            real = join(&real, &best.name);
        }
        Ok(Some(real))
    }
}
