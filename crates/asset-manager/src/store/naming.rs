//! From the many ways to name an asset to the one asset.

use std::sync::{Arc, PoisonError};

use caique_core::{
    AssetKind, CompactSort, Error, Mesh, Result, UntypedHandle, Value, ValueKind, normalize_path,
};

use super::origin::Origin;
use super::settling::AnyKind;
use super::{Stage, State, Store, key_of};
use crate::files::{Sight, folder_around};
use crate::lock;

/// A reference as it was written, with what decides its meaning.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Spelling {
    kind: AssetKind,
    pub text: String,
    /// Frames keep theirs apart: those may be guesses, and a replay's must not depend on what workers have named.
    is_a_frames: bool,
}

/// What a reference is [spelled anew](Store::canonical) for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// To tell equal assets.
    Identity,
    /// To stand in another file. A file that is missing is taken to belong beside the one that names it.
    Moving,
}

impl Store {
    pub(super) fn handle_for(
        self: &Arc<Self>,
        kind: AssetKind,
        reference: &Value,
        sight: Sight,
    ) -> UntypedHandle {
        let is_a_frames = sight != Sight::Disk;
        let spelling = spelling(reference).map(|text| Spelling { kind, text, is_a_frames });
        if let Some(handle) = spelling.as_ref().and_then(|spelling| self.spelled(spelling)) {
            return handle;
        }
        let of_others = spelling.as_ref().filter(|_| sight == Sight::Memory);
        let handle = of_others.and_then(|own| self.spelled(&Spelling { is_a_frames: false, ..own.clone() }));
        let handle = handle.unwrap_or_else(|| self.look_up(kind, reference, sight));
        let known = spelling.map(|spelling| (spelling, (key_of(handle.id()), handle.downgrade())));
        self.spellings.write().unwrap_or_else(PoisonError::into_inner).extend(known);
        handle
    }

    fn spelled(&self, spelling: &Spelling) -> Option<UntypedHandle> {
        let spellings = self.spellings.read().unwrap_or_else(PoisonError::into_inner);
        let (key, handle) = spellings.get(spelling).map(|(key, handle)| (*key, handle.upgrade()))?;
        drop(spellings);
        // Its last handle has gone, but it may not have been unloaded yet.
        handle.or_else(|| {
            let mut state = lock(&self.state);
            state.entries.contains_key(key).then(|| state.handle(key))
        })
    }

    fn look_up(self: &Arc<Self>, kind: AssetKind, reference: &Value, sight: Sight) -> UntypedHandle {
        match self.origin(kind, reference, sight) {
            Ok(origin) => self.handle_of(kind, origin),
            Err(error) => {
                self.root.reporter.report(error.clone());
                let mut state = lock(&self.state);
                let key = state.add(kind, None, Origin::Dangling(reference.clone()), Stage::Failed(error));
                state.handle(key)
            }
        }
    }

    pub(super) fn handle_of(self: &Arc<Self>, kind: AssetKind, origin: Origin) -> UntypedHandle {
        // An inlined asset that holds one made in code cannot be told from its like by its text.
        let identity = Some(origin.identity()).filter(|_| !holds_unnamed_asset(&origin.reference()));
        let is_settled = !matches!(origin, Origin::Unsettled { .. });

        let mut state = lock(&self.state);
        let known = identity.clone().and_then(|identity| state.by_identity.get(&(kind, identity)).copied());
        if let Some(key) = known.filter(|&key| !(is_settled && state.disown_if_mistaken(key))) {
            return state.handle(key);
        }
        let key = state.add(kind, identity, origin, Stage::Idle);
        let handle = state.handle(key);
        if !is_settled {
            state.entries[key].unsettled = Some(handle.clone());
            drop(state);
            self.settle_soon(key);
        }
        handle
    }

    /// The kinds of asset that a path or a uuid names.
    pub(super) fn kinds_of(&self, reference: &Value, sight: Sight) -> Result<Vec<AssetKind>> {
        if let Some(uuid) = reference.as_uuid() {
            let Some(index) = self.uuid_index(sight) else { return Ok(vec![AssetKind::of::<AnyKind>()]) };
            let kinds: Vec<_> = self.kinds.all().filter(|&kind| index.has(kind, uuid)).collect();
            return if kinds.is_empty() {
                Err(reference.error(format!("no asset has the uuid {uuid}")))
            } else {
                Ok(kinds)
            };
        }
        let written = reference.as_str().ok_or_else(|| reference.expected("a path or a uuid"))?;
        let kind = match crate::loaders::built_in_name(written) {
            Some(name) => crate::loaders::kind_of_built_in(name).or(Some(AssetKind::of::<Mesh>())),
            None => match self.root.guess(written, folder_around(reference), sight) {
                Some(guess) => self.kinds.of_file(&guess.name),
                None => self.kinds.of_file(&self.root.resolve(reference)?),
            },
        };
        kind.map(|kind| vec![kind]).ok_or_else(|| reference.error("this file is of no known kind of asset"))
    }

    pub(super) fn origin(&self, kind: AssetKind, reference: &Value, sight: Sight) -> Result<Origin> {
        let unsettled = |guess: &str| {
            let guess =
                reference.location().map_or_else(|| guess.into(), |place| Value::string_at(guess, place));
            Ok(Origin::Unsettled { written: reference.clone(), guess })
        };
        let is_of_any_kind = kind == AssetKind::of::<AnyKind>();
        if self.kinds.loader(kind).is_none() && !is_of_any_kind {
            let error = reference.error(format!("there is no loader for {} assets", kind.name()));
            return Err(error.with_help("add one with `Engine::loader`, or `AssetStore::loader`"));
        }
        if matches!(reference.kind(), ValueKind::Object | ValueKind::List) {
            let (written, mut is_sure) = (reference.clone(), true);
            let canonical = self.canonical(reference, Purpose::Identity, sight, &mut is_sure);
            return Ok(match is_sure {
                true => Origin::Inline { written, canonical },
                false => Origin::Unsettled { written, guess: canonical },
            });
        }
        if let Some(uuid) = reference.as_uuid() {
            let Some(index) = self.uuid_index(sight).filter(|_| !is_of_any_kind) else {
                return unsettled(&uuid.to_string());
            };
            let path = index.need(&self.root, kind, uuid).map_err(|error| error.at(reference.location()))?;
            return Ok(Origin::Json { path, referrer: reference.location() });
        }
        let name = reference.as_str().ok_or_else(|| reference.expected("a path"))?;
        if crate::loaders::built_in_name(name).is_some() {
            return Ok(Origin::Raw { written: reference.clone(), canonical: name.to_ascii_lowercase() });
        }
        if let Some(guess) = self.root.guess(name, folder_around(reference), sight) {
            return unsettled(&guess.name);
        }
        let path =
            self.root.resolve(reference).map_err(|error| match crate::loaders::kind_of_built_in(name) {
                Some(own) if own == kind => error.with_help(format!("did you mean `builtin:{name}`?")),
                _ => error,
            })?;
        if kind.matches(&path) {
            return Ok(Origin::Json { path, referrer: reference.location() });
        }
        // A texture may be named by its image's file. No other kind stands in for another.
        match self.kinds.of_json(&path).filter(|other| !crate::loaders::stands_in_for(*other, kind)) {
            Some(other) => Err(wrong_kind(reference, kind, other)),
            None => Ok(Origin::Raw { written: reference.clone(), canonical: format!("res://{path}") }),
        }
    }

    /// The value with its keys in order and its paths from the root, so that equal assets look equal. `is_sure` is
    /// cleared if a string may be a path into a folder that is out of sight.
    pub(super) fn canonical(
        &self,
        value: &Value,
        purpose: Purpose,
        sight: Sight,
        is_sure: &mut bool,
    ) -> Value {
        match value.kind() {
            ValueKind::List => {
                value.items().map(|item| self.canonical(&item, purpose, sight, is_sure)).collect()
            }
            ValueKind::Object => {
                let mut sorted: Vec<_> = value.entries().collect();
                sorted.compact_sort_by(|(a, _), (b, _)| a.as_str().cmp(&b.as_str()));
                // Of a key that is given twice, the last wins.
                let last = sorted.chunk_by(|(a, _), (b, _)| a.as_str() == b.as_str()).filter_map(<[_]>::last);
                let mut entries = Vec::with_capacity(sorted.len());
                for (key, item) in last {
                    entries.push((
                        key.as_str().unwrap_or_default(),
                        self.canonical(item, purpose, sight, is_sure),
                    ));
                }
                Value::object(entries)
            }
            _ => {
                let Some(text) = value.as_str().filter(|text| text.contains('.')) else {
                    return value.clone();
                };
                let folder = folder_around(value);
                // Other text has dots too.
                let is_path = || !text.contains(':') && self.kinds.of_file(text).is_some();
                let name = match self.root.guess(text, folder, sight) {
                    Some(guess) => {
                        *is_sure &= guess.was_missing;
                        Some(guess.name)
                            .filter(|_| (purpose == Purpose::Moving || !guess.was_missing) && is_path())
                    }
                    None => {
                        let missing = || {
                            normalize_path(folder, text).filter(|_| purpose == Purpose::Moving && is_path())
                        };
                        let path = self.root.find(text, folder).map(|found| found.path).or_else(missing);
                        path.map(|path| format!("res://{path}"))
                    }
                };
                name.map_or_else(|| value.clone(), Value::from)
            }
        }
    }
}

impl State {
    /// A guess that came to nothing, or to another file, gives up its identity to a file that has that name now.
    fn disown_if_mistaken(&mut self, key: slotmap::DefaultKey) -> bool {
        let entry = &mut self.entries[key];
        let is_mistaken = matches!(entry.origin, Origin::Dangling(_) | Origin::Alias { .. });
        entry.identity.take_if(|_| is_mistaken).is_some()
    }
}

/// What stands for a reference among those of its folder. Objects that were built in code, or are long, have none.
fn spelling(reference: &Value) -> Option<String> {
    const LONGEST: usize = 1024;

    let folder = folder_around(reference);
    match (reference.as_str(), reference.kind()) {
        (Some(path), _) => Some([folder, "\0\"", path].concat()),
        (_, ValueKind::Object) => {
            let place = reference.location().filter(|place| place.bytes().len() <= LONGEST)?;
            Some([folder, "\0", &place.source().text()[place.bytes()]].concat())
        }
        _ => Some(reference.to_string()),
    }
}

fn holds_unnamed_asset(value: &Value) -> bool {
    let mut parts = value.items().chain(value.entries().map(|(_, item)| item));
    value.as_handle().is_some_and(|handle| handle.reference().is_null())
        || parts.any(|part| holds_unnamed_asset(&part))
}

fn wrong_kind(reference: &Value, wanted: AssetKind, found: AssetKind) -> Error {
    let (wanted_name, suffix) = (wanted.name(), wanted.suffix());
    reference.error(format!(
        "expected the {wanted_name} kind of asset (`{suffix}`), found the {} kind",
        found.name()
    ))
}
