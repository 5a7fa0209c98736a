//! Finding files by their `"uuid"`.

use std::sync::{Arc, Mutex};

use caique_core::{AssetKind, Error, Result, Value};
use foldhash::HashMap;

use crate::files::Root;
use crate::lock;

/// Built when the first uuid is met, so that a game which uses only paths never pays for the search.
#[derive(Default)]
pub(super) struct Uuids(Mutex<Option<Arc<Index>>>);

#[derive(Default)]
struct Index {
    /// The files that claim each id, and where they do.
    files: HashMap<(AssetKind, u128), Vec<(String, Value)>>,
    /// Files that may hold any id, because they could not be read.
    broken: Vec<(AssetKind, Error)>,
}

impl Uuids {
    fn index(&self, root: &Root, kinds: Vec<AssetKind>) -> Arc<Index> {
        lock(&self.0).get_or_insert_with(|| Arc::new(Index::build(root, &kinds))).clone()
    }

    /// Files have changed, so the next uuid searches again.
    pub(super) fn forget(&self) {
        lock(&self.0).take();
    }

    /// Reports every uuid that is shared or malformed.
    pub(super) fn check(&self, root: &Root, kinds: Vec<AssetKind>) {
        self.index(root, kinds).broken.iter().for_each(|(_, error)| root.reporter.report(error.clone()));
    }

    /// Those of `kinds` of which a file has `uuid`.
    pub(super) fn kinds_with(&self, root: &Root, uuid: u128, mut kinds: Vec<AssetKind>) -> Vec<AssetKind> {
        let index = self.index(root, kinds.clone());
        kinds.retain(|&kind| index.files.contains_key(&(kind, uuid)));
        kinds
    }

    /// The path of the one file of `kind` that has `uuid`.
    pub(super) fn find(
        &self,
        root: &Root,
        kind: AssetKind,
        uuid: u128,
        kinds: Vec<AssetKind>,
    ) -> Result<String> {
        let index = self.index(root, kinds);
        match index.files.get(&(kind, uuid)).map_or(&[][..], Vec::as_slice) {
            [(path, _)] => Ok(path.clone()),
            [] => Err(index.missing(kind, uuid)),
            claims => Err(shared(root, kind, uuid, claims)),
        }
    }
}

impl Index {
    fn build(root: &Root, kinds: &[AssetKind]) -> Self {
        let mut index = Self::default();
        let mut repeated = Vec::new();
        for path in root.all_files() {
            let Some(&kind) = kinds.iter().find(|kind| kind.matches(&path)) else { continue };
            let written = match root.read_json(&path, None) {
                Ok(file) => file.field("uuid").unwrap_or_default(),
                Err(error) => {
                    index.broken.push((kind, error));
                    continue;
                }
            };
            let Some(uuid) = written.as_uuid() else {
                if !written.is_blank() {
                    let error =
                        written.expected("a uuid: a whole number of up to 128 bits, or a canonical UUID");
                    index.broken.push((kind, error));
                }
                continue;
            };
            let claims = index.files.entry((kind, uuid)).or_default();
            // Only a repeated id needs its place, and keeping a place keeps the whole file.
            claims.push((path, if claims.is_empty() { Value::NULL } else { written }));
            repeated.extend((claims.len() == 2).then_some((kind, uuid)));
        }
        for (kind, uuid) in repeated {
            let claims = &index.files[&(kind, uuid)];
            let warning = shared(root, kind, uuid, claims).with_severity(caique_core::Severity::Warning);
            root.reporter.report(warning.at(claims[1].1.location()));
        }
        index
    }

    fn missing(&self, kind: AssetKind, uuid: u128) -> Error {
        let message = format!("no {} has the uuid {uuid}", kind.name());
        if let Some((_, cause)) = self.broken.iter().find(|(broken, _)| *broken == kind) {
            return cause.clone().with_note(format!("{message}, unless it is this one"));
        }
        let other =
            self.files.iter().filter(|((_, id), _)| *id == uuid).map(|(_, claims)| &claims[0].0).min();
        other.into_iter().fold(Error::new(message), |error, path| {
            error.with_note(format!("`{path}` has it, but is of another kind"))
        })
    }
}

fn shared(root: &Root, kind: AssetKind, uuid: u128, claims: &[(String, Value)]) -> Error {
    let names: Vec<_> = claims.iter().take(5).map(|(path, _)| root.name(path)).collect();
    Error::new(format!("the {} uuid {uuid} belongs to both {}", kind.name(), names.join(" and ")))
        .with_help("give each file a uuid of its own")
}
