//! The manager itself: which assets exist, and how far each has come.

mod kinds;
mod loading;
mod naming;
mod origin;
mod problems;
mod reading;
mod reloading;
mod settling;
mod uuids;
mod workers;

use std::num::NonZeroU64;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, PoisonError, RwLock};
use std::thread::ThreadId;

use caique_core::{
    AnyAsset, AssetId, AssetKind, AssetManager, AssetSettings, AssetState, Error, Model, Naming, PackRequest,
    Reporter, Result, UntypedHandle, UntypedLoader, Value, WeakHandle,
};
use foldhash::{HashMap, HashSet};
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::files::{Root, Sight, folder_around, write_pack};
use crate::lock;
use kinds::Kinds;
use naming::{Purpose, Spelling};
use origin::{Identity, Origin};
use problems::{Cause, Problems};
use reading::Inputs;
use uuids::Uuids;
use workers::Workers;

/// The threads that load give way to the main one, and may lose their core with a lock in hand. So what every frame
/// asks for is not behind `state`, and neither is what a scene's builder asks for every entity.
///
/// Of two locks, `state` is taken first.
pub(crate) struct Store {
    root: Root,
    kinds: Kinds,
    uuids: Uuids,
    settings: RwLock<AssetSettings>,
    state: Mutex<State>,
    /// Spares the path rules for a string that was seen before in the same folder.
    spellings: RwLock<HashMap<Spelling, (DefaultKey, WeakHandle)>>,
    /// Hears of the assets whose last handle has gone.
    released: Mutex<Receiver<AssetId>>,
    loaded: AtomicUsize,
    /// What has been loaded again since the app last asked, if any file has changed.
    reloaded: Mutex<Option<Vec<AssetId>>>,
    problems: Mutex<Problems>,
    /// Signalled whenever a load ends.
    finished: Condvar,
    workers: Workers,
}

struct State {
    entries: SlotMap<DefaultKey, Entry>,
    by_identity: HashMap<(AssetKind, Identity), DefaultKey>,
    /// The asset that each blocked thread waits for, to tell a cycle from a slow load.
    waiting: HashMap<ThreadId, DefaultKey>,
    releases: Sender<AssetId>,
    subscribers: Vec<Sender<AssetId>>,
    /// Every file that a load has read.
    read: HashSet<String>,
}

struct Entry {
    kind: AssetKind,
    identity: Option<Identity>,
    origin: Origin,
    handle: WeakHandle,
    stage: Stage,
    dependencies: Vec<UntypedHandle>,
    inputs: Inputs,
    /// The entries that pass its data on. Some may have gone.
    aliases: Vec<DefaultKey>,
    /// Its own handle, until its name has been looked up.
    unsettled: Option<UntypedHandle>,
}

impl Entry {
    /// What it adds to the number of assets in memory.
    fn count(&self) -> usize {
        usize::from(matches!(self.stage, Stage::Ready(_)) && self.origin.targets().is_empty())
    }
}

enum Stage {
    Idle,
    Queued,
    Loading(ThreadId),
    Ready(AnyAsset),
    Failed(Error),
}

fn id_of(key: DefaultKey) -> AssetId {
    // A live key's version is odd, so its bits are never all zero.
    AssetId::from_bits(NonZeroU64::new(key.data().as_ffi()).unwrap_or(NonZeroU64::MAX))
}

fn key_of(id: AssetId) -> DefaultKey {
    KeyData::from_ffi(id.to_bits().get()).into()
}

impl Store {
    pub(crate) fn new(root: Root, loaders: impl Iterator<Item = UntypedLoader>) -> Self {
        let (releases, released) = channel();
        let state = State {
            entries: SlotMap::new(),
            by_identity: HashMap::default(),
            waiting: HashMap::default(),
            releases,
            subscribers: Vec::new(),
            read: HashSet::default(),
        };
        Self {
            root,
            kinds: Kinds::new(loaders),
            uuids: Uuids::default(),
            settings: RwLock::default(),
            state: Mutex::new(state),
            spellings: RwLock::default(),
            released: Mutex::new(released),
            loaded: AtomicUsize::new(0),
            reloaded: Mutex::default(),
            problems: Mutex::default(),
            finished: Condvar::new(),
            workers: Workers::default(),
        }
    }

    /// Removes the entries whose last handle has gone. They are returned so as to be dropped outside the lock.
    fn take_released(&self) -> Vec<Entry> {
        let (released, mut taken): (Vec<_>, _) = (lock(&self.released).try_iter().collect(), Vec::new());
        for id in released {
            let state = &mut *lock(&self.state);
            // It may have been named again since.
            let is_unused =
                state.entries.get(key_of(id)).is_some_and(|entry| entry.handle.upgrade().is_none());
            let Some(mut entry) = is_unused.then(|| state.entries.remove(key_of(id))).flatten() else {
                continue;
            };
            if let Some(identity) = entry.identity.take() {
                state.by_identity.remove(&(entry.kind, identity));
            }
            self.loaded.fetch_sub(entry.count(), Relaxed);
            state.subscribers.retain(|subscriber| subscriber.send(id).is_ok());
            lock(&self.problems).remove(id, &self.root.reporter);
            taken.push(entry);
        }
        taken
    }
}

impl State {
    fn add(
        &mut self,
        kind: AssetKind,
        identity: Option<Identity>,
        origin: Origin,
        stage: Stage,
    ) -> DefaultKey {
        let (handle, dependencies, inputs, aliases, unsettled) = Default::default();
        let key = self.entries.insert(Entry {
            kind,
            identity: identity.clone(),
            origin,
            handle,
            stage,
            dependencies,
            inputs,
            aliases,
            unsettled,
        });
        self.by_identity.extend(identity.map(|identity| ((kind, identity), key)));
        key
    }

    fn keys_where(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<DefaultKey> {
        self.entries.iter().filter(|(_, entry)| is_wanted(entry)).map(|(key, _)| key).collect()
    }

    /// A handle to a live entry.
    fn handle(&mut self, key: DefaultKey) -> UntypedHandle {
        let entry = &mut self.entries[key];
        entry.handle.upgrade().unwrap_or_else(|| {
            let handle =
                UntypedHandle::new(id_of(key), entry.kind, entry.origin.reference(), self.releases.clone());
            entry.handle = handle.downgrade();
            handle
        })
    }
}

impl AssetManager for Store {
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value, naming: &Naming) -> UntypedHandle {
        self.handle_for(kind, reference, naming.into())
    }

    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle {
        let mut state = lock(&self.state);
        let key = state.add(kind, None, Origin::Code, Stage::Ready(asset));
        self.loaded.fetch_add(1, Relaxed);
        state.handle(key)
    }

    fn replace(self: Arc<Self>, handle: &UntypedHandle, asset: AnyAsset) -> Result {
        let key = key_of(handle.id());
        let own = lock(&self.state).entries.get(key).and_then(|entry| entry.handle.upgrade());
        if own.as_ref() != Some(handle) {
            return Err(Error::new(format!(
                "this {} belongs to another asset manager",
                handle.kind().name()
            )));
        }
        let give = |id: AssetId| {
            // A load that ended later would undo this.
            self.clone().finish_loading(key_of(id));
            self.swap_in(key_of(id), asset.clone(), self.dependencies(id));
            lock(&self.state).subscribers.retain(|subscriber| subscriber.send(id).is_ok());
        };
        self.settle(key);
        let own = lock(&self.state).own_key(key);
        give(id_of(own));
        // Only now, since one that has come meanwhile may have taken the old version.
        let aliases = lock(&self.state).entries.get(own).map(|entry| entry.aliases.clone());
        aliases.into_iter().flatten().map(id_of).for_each(give);
        Ok(())
    }

    fn poll(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        self.start_loading(key_of(id))
    }

    fn wait(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        self.finish_loading(key_of(id))
    }

    fn dependencies(&self, id: AssetId) -> Vec<UntypedHandle> {
        lock(&self.state).entries.get(key_of(id)).map(|entry| entry.dependencies.clone()).unwrap_or_default()
    }

    fn subscribe(&self) -> Receiver<AssetId> {
        let (sender, receiver) = channel();
        lock(&self.state).subscribers.push(sender);
        receiver
    }

    fn maintain(&self) {
        // The thread that reloads sleeps through a rejection.
        lock(&self.problems).report(&self.root.reporter);
        // Freeing a material lets go of its textures, and those of their images.
        let (mut data, mut files) = (Vec::new(), Vec::new());
        while let released @ [_, ..] = &mut self.take_released()[..] {
            for entry in released.iter_mut().filter(|entry| !matches!(entry.origin, Origin::Code)) {
                files.extend(entry.origin.place());
                files.extend(entry.inputs.parsed.take().and_then(|parsed| parsed.location()));
                // A model holds the parts that its loader added, which are not dependencies.
                let holds_handles = !entry.dependencies.is_empty() || entry.kind == AssetKind::of::<Model>();
                data.extend((!holds_handles).then(|| std::mem::replace(&mut entry.stage, Stage::Idle)));
            }
        }
        // Giving back a large image takes milliseconds, and so does the text of the large scene that named it. These
        // hold no handles, so no count waits.
        if !data.is_empty() || !files.is_empty() {
            self.workers.run(move || drop((data, files)));
        }
    }

    fn loaded_count(&self) -> usize {
        self.loaded.load(Relaxed)
    }

    fn reporter(&self) -> &Reporter {
        &self.root.reporter
    }

    fn settings(&self) -> AssetSettings {
        self.settings.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set_settings(&self, settings: AssetSettings) {
        *self.settings.write().unwrap_or_else(PoisonError::into_inner) = settings;
    }

    fn failure(&self, id: AssetId) -> Option<Error> {
        match &lock(&self.state).entries.get(key_of(id))?.stage {
            Stage::Failed(error) => Some(error.clone()),
            _ => None,
        }
    }

    fn resolve_any(self: Arc<Self>, reference: &Value, naming: &Naming) -> Result<Vec<UntypedHandle>> {
        let kinds = self.kinds_of(reference, naming.into())?;
        Ok(kinds.into_iter().map(|kind| self.handle_for(kind, reference, naming.into())).collect())
    }

    fn has_asset(self: Arc<Self>, kind: AssetKind, reference: &Value) -> bool {
        match (reference.as_uuid(), reference.as_str()) {
            (Some(uuid), _) => self.uuid_index(Sight::Disk).is_some_and(|index| index.has(kind, uuid)),
            (_, Some(name)) if let Some(name) = crate::loaders::built_in_name(name) => {
                crate::loaders::kind_of_built_in(name) == Some(kind)
            }
            (_, path) => {
                let found = path.and_then(|path| self.root.find(path, folder_around(reference)));
                found.is_some_and(|found| self.kinds.of_file(&found.path) == Some(kind))
            }
        }
    }

    fn all(self: Arc<Self>) -> Vec<UntypedHandle> {
        self.check_uuids();
        let with_kind = |path: String| Some((self.kinds.of_file(&path)?, path));
        let known: Vec<_> = self.root.all_files().into_iter().filter_map(with_kind).collect();
        // No loader may come to read the others, and find them damaged.
        self.root.verify(&|path| known.binary_search_by_key(&path, |(_, known)| known).is_ok());
        known
            .iter()
            .map(|(kind, path)| self.handle_for(*kind, &format!("res://{path}").into(), Sight::Disk))
            .collect()
    }

    fn survey(&self) {
        if self.root.survey() {
            self.survey_uuids();
        }
    }

    fn settled(self: Arc<Self>, handle: &UntypedHandle, naming: &Naming) -> Option<UntypedHandle> {
        if !naming.is_in_frame {
            self.settle(key_of(handle.id()));
        }
        let state = lock(&self.state);
        let is_its = |entry: &&Entry| entry.handle.upgrade().as_ref() == Some(handle);
        match state.entries.get(key_of(handle.id())).filter(is_its).map(|entry| &entry.origin) {
            Some(Origin::Unsettled { .. }) => None,
            Some(Origin::Alias { targets, .. }) => {
                Some(targets.iter().find(|own| own.kind() == handle.kind()).unwrap_or(handle).clone())
            }
            _ => Some(handle.clone()),
        }
    }

    fn settle_names(self: Arc<Self>) {
        self.settle_all();
    }

    fn portable(&self, value: &Value, naming: &Naming) -> Value {
        self.canonical(value, Purpose::Moving, naming.into(), &mut true)
    }

    fn path_of(&self, file: &Path) -> Option<String> {
        self.root.path_of(file).map(|path| format!("res://{path}"))
    }

    fn has_loaded(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        lock(&self.state).read.iter().any(|path| self.root.real_place(path).is_some_and(|read| read == file))
    }

    fn pack(&self, PackRequest { app, file, out, .. }: PackRequest<'_>) -> Result<usize> {
        let state = lock(&self.state);
        let Some(Origin::Json { path, .. }) = state.entries.get(key_of(app)).map(|entry| &entry.origin)
        else {
            return Err(Error::new("the app has no file"));
        };
        let (app, used) = (path.clone(), state.read.iter().cloned().collect());
        drop(state);
        write_pack(&self.root, &app, &used, file, out)
    }

    fn watch(self: Arc<Self>) -> Result {
        self.root.watch()?.map_or(Ok(()), |changes| self.reload_on(changes))
    }

    fn is_watching(&self) -> bool {
        self.root.is_watched()
    }

    fn take_reloaded(&self) -> Option<Vec<AssetId>> {
        lock(&self.reloaded).take()
    }

    fn reject(&self, id: AssetId, error: Error) {
        lock(&self.problems).add(id, Cause::Rejected, error);
    }

    fn problems(&self) -> Vec<Error> {
        lock(&self.problems).shown()
    }
}
