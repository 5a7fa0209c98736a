//! Finding files by their `"uuid"`.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use caique_core::{AssetKind, Error, Result, Severity, Source, Value, limits};
use foldhash::HashMap;

use super::Store;
use crate::files::{Root, SURVEYED_FOLDERS, Sight};
use crate::lock;

/// The most that is read before any uuid has been named, so that a game which uses only paths never pays much.
const SURVEYED_FILES: usize = 500;
const SURVEYED_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Uuids {
    /// `None` before the first search, and from an edit until the next. Frames read it, so no search holds it.
    index: Mutex<Option<Arc<Index>>>,
    /// What each file has said, so that an edit costs only its own files. It is held throughout a search.
    claims: Mutex<HashMap<String, Claim>>,
    /// Whether the survey has come to an index.
    is_surveyed: OnceLock<bool>,
    is_used: AtomicBool,
}

#[derive(Clone)]
struct Claim {
    uuid: Result<Option<u128>>,
    /// What it took to find out.
    bytes: u64,
}

#[derive(Default)]
pub(super) struct Index {
    /// The files that claim each id.
    files: HashMap<(AssetKind, u128), Vec<String>>,
    /// Files that may hold any id, because they could not be read.
    broken: Vec<(AssetKind, Error)>,
    /// Of shared ids. They are reported when the index is first used.
    warnings: Mutex<Vec<Error>>,
}

impl Store {
    /// `None` if that takes a search, which is out of sight.
    pub(super) fn uuid_index(&self, sight: Sight) -> Option<Arc<Index>> {
        let known = lock(&self.uuids.index).clone();
        let index = match sight {
            Sight::Disk => known.or_else(|| self.search(false)),
            Sight::Memory => known,
            Sight::Surveyed => known.filter(|_| self.uuids.is_surveyed.get() == Some(&true)),
        }?;
        self.uuids.is_used.store(true, Relaxed);
        let warnings = std::mem::take(&mut *lock(&index.warnings));
        warnings.into_iter().for_each(|warning| self.root.reporter.report(warning));
        Some(index)
    }

    /// Makes the index, once, if there is little to read.
    pub(super) fn survey_uuids(&self) {
        self.uuids.is_surveyed.get_or_init(|| self.search(true).is_some());
    }

    /// These files have changed.
    pub(super) fn forget_uuids(&self, is_changed: &dyn Fn(&str) -> bool) {
        let mut claims = lock(&self.uuids.claims);
        claims.retain(|path, _| !is_changed(path));
        let _old = lock(&self.uuids.index).take();
    }

    /// Brings back the index that an edit has taken, before a frame can miss it.
    pub(super) fn restore_uuids(&self) {
        let is_used = self.uuids.is_used.load(Relaxed);
        let is_missed = is_used || self.uuids.is_surveyed.get() == Some(&true);
        if is_missed && lock(&self.uuids.index).is_none() {
            self.search(!is_used);
        }
    }

    /// Reports every uuid that is shared or malformed.
    pub(super) fn check_uuids(&self) {
        let index = self.uuid_index(Sight::Disk).unwrap_or_default();
        index.broken.iter().for_each(|(_, error)| self.root.reporter.report(error.clone()));
    }

    /// If it `is_brief`, it gives up past the limits of a survey. What other searches have read counts too, so that
    /// it ends the same way in every run.
    fn search(&self, is_brief: bool) -> Option<Arc<Index>> {
        let (root, claims) = (&self.root, &mut *lock(&self.uuids.claims));
        if let Some(index) = lock(&self.uuids.index).clone().filter(|_| !is_brief) {
            return Some(index);
        }
        let files = root.files_of_at_most(if is_brief { SURVEYED_FOLDERS } else { usize::MAX })?;
        let files: Vec<_> =
            files.into_iter().filter_map(|path| Some((self.kinds.of_json(&path)?, path))).collect();
        if is_brief && files.len() > SURVEYED_FILES {
            return None;
        }
        let (mut index, mut repeated, mut bytes_left) = (Index::default(), Vec::new(), SURVEYED_BYTES);
        for (kind, path) in files {
            let limit = if is_brief { bytes_left } else { limits::JSON_BYTES };
            let claim = claims.get(&path).cloned().unwrap_or_else(|| Claim::read(root, &path, limit));
            if is_brief {
                bytes_left = bytes_left.checked_sub(claim.bytes)?;
            }
            claims.insert(path.clone(), claim.clone());
            match claim.uuid {
                Ok(None) => {}
                Ok(Some(uuid)) => {
                    let paths = index.files.entry((kind, uuid)).or_default();
                    paths.push(path);
                    repeated.extend((paths.len() == 2).then_some((kind, uuid)));
                }
                Err(error) => index.broken.push((kind, error)),
            }
        }
        for (kind, uuid) in repeated {
            let paths = &index.files[&(kind, uuid)];
            // Read again, since keeping the place of every uuid would keep every file.
            let place = root.read_json(&paths[1], None).ok().and_then(|file| file.field("uuid")?.location());
            lock(&index.warnings)
                .push(shared(root, kind, uuid, paths).with_severity(Severity::Warning).at(place));
        }
        Some(lock(&self.uuids.index).get_or_insert(Arc::new(index)).clone())
    }
}

impl Claim {
    fn read(root: &Root, path: &str, limit: u64) -> Self {
        match root.read_path(path, limit) {
            Ok(bytes) => Self {
                bytes: bytes.len() as u64,
                uuid: Value::parse(Source::new(root.name(path), bytes).with_path(path)).and_then(uuid_in),
            },
            Err(error) => Self { uuid: Err(error), bytes: u64::MAX },
        }
    }
}

fn uuid_in(file: Value) -> Result<Option<u128>> {
    let written = file.field("uuid").unwrap_or_default();
    match written.as_uuid() {
        None if !written.is_blank() => {
            Err(written.expected("a uuid: a whole number of up to 128 bits, or a canonical UUID"))
        }
        uuid => Ok(uuid),
    }
}

impl Index {
    pub(super) fn has(&self, kind: AssetKind, uuid: u128) -> bool {
        self.files.contains_key(&(kind, uuid))
    }

    /// The path of the one file of `kind` that has `uuid`.
    pub(super) fn need(&self, root: &Root, kind: AssetKind, uuid: u128) -> Result<String> {
        match self.files.get(&(kind, uuid)).map_or(&[][..], Vec::as_slice) {
            [path] => Ok(path.clone()),
            [] => Err(self.missing(kind, uuid)),
            paths => Err(shared(root, kind, uuid, paths)),
        }
    }

    fn missing(&self, kind: AssetKind, uuid: u128) -> Error {
        let message = format!("no {} has the uuid {uuid}", kind.name());
        if let Some((_, cause)) = self.broken.iter().find(|(broken, _)| *broken == kind) {
            return cause.clone().with_note(format!("{message}, unless it is this one"));
        }
        let other = self.files.iter().filter(|((_, id), _)| *id == uuid).map(|(_, paths)| &paths[0]).min();
        other.into_iter().fold(Error::new(message), |error, path| {
            error.with_note(format!("`{path}` has it, but is of another kind"))
        })
    }
}

fn shared(root: &Root, kind: AssetKind, uuid: u128, paths: &[String]) -> Error {
    let names: Vec<_> = paths.iter().take(5).map(|path| root.name(path)).collect();
    Error::new(format!("the {} uuid {uuid} belongs to both {}", kind.name(), names.join(" and ")))
        .with_help("give each file a uuid of its own")
}
