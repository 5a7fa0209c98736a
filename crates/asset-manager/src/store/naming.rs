//! From the many ways to name an asset to the one asset.

use std::sync::{Arc, PoisonError};

use caique_core::{
    AssetKind, CompactSort, Error, Location, Mesh, Result, UntypedHandle, Value, ValueKind, normalize_path,
};

use super::{Stage, Store, key_of};
use crate::files::folder_of;
use crate::lock;

/// The same for every reference to one asset.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Identity(Arc<str>);

/// What an asset is loaded from.
#[derive(Clone)]
pub(super) enum Origin {
    /// A JSON file of its kind.
    Json { path: String, referrer: Option<Location> },
    /// Any other file, or a built-in. `written` is the string that first named it.
    Raw { written: Value, canonical: String },
    /// An object in another file, and a copy whose paths hold from anywhere.
    Inline { written: Value, canonical: Value },
    /// A reference that leads nowhere.
    Dangling(Value),
    /// Nothing: it was handed over ready.
    Code,
}

impl Origin {
    /// How a file would name the asset from anywhere.
    pub(super) fn reference(&self) -> Value {
        match self {
            Self::Json { path, .. } => format!("res://{path}").into(),
            Self::Raw { canonical, .. } => canonical.as_str().into(),
            Self::Inline { canonical, .. } | Self::Dangling(canonical) => canonical.clone(),
            Self::Code => Value::NULL,
        }
    }

    /// Where it was first named.
    pub(super) fn place(&self) -> Option<Location> {
        match self {
            Self::Json { referrer, .. } => referrer.clone(),
            Self::Raw { written, .. } | Self::Inline { written, .. } | Self::Dangling(written) => {
                written.location()
            }
            Self::Code => None,
        }
    }

    pub(super) fn identity(&self) -> Identity {
        Identity(self.reference().to_string().into())
    }
}

impl Store {
    pub(super) fn handle_for(&self, kind: AssetKind, reference: &Value) -> UntypedHandle {
        let spelling = spelling(reference).map(|spelling| (kind, spelling));
        let known = spelling.as_ref().and_then(|spelling| {
            let spellings = self.spellings.read().unwrap_or_else(PoisonError::into_inner);
            spellings.get(spelling).map(|(key, handle)| (*key, handle.upgrade()))
        });
        let handle = match known {
            Some((_, Some(handle))) => return handle,
            // Its last handle has gone, but it may not have been unloaded yet.
            Some((key, None)) => {
                let mut state = lock(&self.state);
                state.entries.contains_key(key).then(|| state.handle(key))
            }
            None => None,
        };
        let handle = handle.unwrap_or_else(|| self.look_up(kind, reference));
        let known = spelling.map(|spelling| (spelling, (key_of(handle.id()), handle.downgrade())));
        self.spellings.write().unwrap_or_else(PoisonError::into_inner).extend(known);
        handle
    }

    fn look_up(&self, kind: AssetKind, reference: &Value) -> UntypedHandle {
        let (origin, stage) = match self.origin(kind, reference) {
            Ok(origin) => (origin, Stage::Idle),
            Err(error) => {
                self.root.reporter.report(error.clone());
                (Origin::Dangling(reference.clone()), Stage::Failed(error))
            }
        };
        let is_dangling = matches!(origin, Origin::Dangling(_));
        let identity = (!is_dangling).then(|| origin.identity());
        // An inlined asset that holds one made in code cannot be told from its like by its text.
        let identity = identity.filter(|_| !holds_unnamed_asset(reference));

        let mut state = lock(&self.state);
        let known = identity.clone().and_then(|identity| state.by_identity.get(&(kind, identity)).copied());
        let key = known.unwrap_or_else(|| state.add(kind, identity, origin, stage));
        state.handle(key)
    }

    pub(super) fn kinds(&self) -> Vec<AssetKind> {
        self.loaders.keys().copied().collect()
    }

    /// By its suffix, or else by the raw files that loaders read.
    pub(super) fn kind_of_file(&self, path: &str) -> Option<AssetKind> {
        let reads_it = || {
            self.loaders
                .values()
                .filter(|loader| loader.reads_raw(path))
                .map(|loader| loader.kind())
                .min_by_key(AssetKind::name)
        };
        self.loaders
            .keys()
            .copied()
            .filter(|kind| kind.matches(path))
            .max_by_key(|kind| kind.suffix().len())
            .or_else(reads_it)
    }

    /// The kinds of asset that a path or a uuid names.
    pub(super) fn kinds_of(&self, reference: &Value) -> Result<Vec<AssetKind>> {
        if let Some(uuid) = reference.as_uuid() {
            let kinds = self.uuids.kinds_with(&self.root, uuid, self.kinds());
            return if kinds.is_empty() {
                Err(reference.error(format!("no asset has the uuid {uuid}")))
            } else {
                Ok(kinds)
            };
        }
        let written = reference.as_str().ok_or_else(|| reference.expected("a path or a uuid"))?;
        let kind = match crate::loaders::built_in_name(written) {
            Some(name) => crate::loaders::kind_of_built_in(name).or(Some(AssetKind::of::<Mesh>())),
            None => self.kind_of_file(&self.root.resolve(reference)?),
        };
        kind.map(|kind| vec![kind]).ok_or_else(|| reference.error("this file is of no known kind of asset"))
    }

    pub(super) fn origin(&self, kind: AssetKind, reference: &Value) -> Result<Origin> {
        if !self.loaders.contains_key(&kind) {
            let error = reference.error(format!("there is no loader for {} assets", kind.name()));
            return Err(error.with_help("add one with `Engine::loader`, or `AssetStore::loader`"));
        }
        if matches!(reference.kind(), ValueKind::Object | ValueKind::List) {
            return Ok(Origin::Inline {
                written: reference.clone(),
                canonical: self.canonical(reference, false),
            });
        }
        if let Some(uuid) = reference.as_uuid() {
            let path = self.uuids.find(&self.root, kind, uuid, self.kinds());
            return Ok(Origin::Json {
                path: path.map_err(|e| e.at(reference.location()))?,
                referrer: reference.location(),
            });
        }
        if let Some(name) = reference.as_str().filter(|name| crate::loaders::built_in_name(name).is_some()) {
            return Ok(Origin::Raw { written: reference.clone(), canonical: name.to_ascii_lowercase() });
        }
        let path = self.root.resolve(reference).map_err(|error| match reference.as_str() {
            Some(name) if crate::loaders::kind_of_built_in(name) == Some(kind) => {
                error.with_help(format!("did you mean `builtin:{name}`?"))
            }
            _ => error,
        })?;
        if kind.matches(&path) {
            return Ok(Origin::Json { path, referrer: reference.location() });
        }
        // A texture may be named by its image's file. No other kind stands in for another.
        let stands_in = |other: &AssetKind| crate::loaders::stands_in_for(*other, kind);
        match self.loaders.keys().find(|other| other.matches(&path) && !stands_in(other)) {
            Some(other) => Err(wrong_kind(reference, kind, *other)),
            None => Ok(Origin::Raw { written: reference.clone(), canonical: format!("res://{path}") }),
        }
    }

    /// The value with its keys in order and its paths from the root, so that equal assets look equal.
    ///
    /// With `guesses`, a file that is missing is taken to belong beside the one that names it.
    pub(super) fn canonical(&self, value: &Value, guesses: bool) -> Value {
        match value.kind() {
            ValueKind::List => value.items().map(|item| self.canonical(&item, guesses)).collect(),
            ValueKind::Object => {
                let mut sorted: Vec<_> = value.entries().collect();
                sorted.compact_sort_by(|(a, _), (b, _)| a.as_str().cmp(&b.as_str()));
                // Of a key that is given twice, the last wins.
                let last = sorted.chunk_by(|(a, _), (b, _)| a.as_str() == b.as_str()).filter_map(<[_]>::last);
                let mut entries = Vec::with_capacity(sorted.len());
                for (key, item) in last {
                    entries.push((key.as_str().unwrap_or_default(), self.canonical(item, guesses)));
                }
                Value::object(entries)
            }
            _ => {
                let folder = folder_of(value.source().map_or("", |source| source.path()));
                let find = |text: &str| {
                    let is_guessed = guesses && !text.contains(':') && self.kind_of_file(text).is_some();
                    self.root
                        .find(text, folder)
                        .map(|found| found.path)
                        .ok()
                        .or_else(|| normalize_path(folder, text).filter(|_| is_guessed))
                };
                let path = value.as_str().filter(|text| text.contains('.')).and_then(find);
                path.map_or_else(|| value.clone(), |path| format!("res://{path}").into())
            }
        }
    }
}

/// What stands for a reference among those of its folder. Objects that were built in code, or are long, have none.
fn spelling(reference: &Value) -> Option<String> {
    const LONGEST: usize = 1024;

    let folder = folder_of(reference.source().map_or("", |source| source.path()));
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
