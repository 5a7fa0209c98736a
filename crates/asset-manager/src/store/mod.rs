//! The manager itself: which assets exist, and how far each has come.

mod loading;
mod naming;
mod problems;
mod reading;
mod reloading;
mod uuids;
mod workers;

use std::num::NonZeroU64;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::ThreadId;

use caique_core::{
    AnyAsset, AssetId, AssetKind, AssetManager, AssetSettings, AssetState, Error, Model, Reporter, Result,
    UntypedHandle, UntypedLoader, Value, WeakHandle,
};
use foldhash::{HashMap, HashSet};
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::files::Root;
use crate::lock;
use naming::{Identity, Origin};
use problems::{Cause, Problems};
use reading::Inputs;
use uuids::Uuids;
use workers::Workers;

pub(crate) struct Store {
    root: Root,
    loaders: HashMap<AssetKind, UntypedLoader>,
    uuids: Uuids,
    settings: Mutex<AssetSettings>,
    state: Mutex<State>,
    /// Signalled whenever a load ends.
    finished: Condvar,
    workers: Workers,
}

struct State {
    entries: SlotMap<DefaultKey, Entry>,
    by_identity: HashMap<(AssetKind, Identity), DefaultKey>,
    /// Spares the path rules for a string that was seen before in the same folder.
    by_spelling: HashMap<(AssetKind, String), DefaultKey>,
    /// The asset that each blocked thread waits for, to tell a cycle from a slow load.
    waiting: HashMap<ThreadId, DefaultKey>,
    released: (Sender<AssetId>, Receiver<AssetId>),
    subscribers: Vec<Sender<AssetId>>,
    loaded: usize,
    /// Every file that a load has read.
    read: HashSet<String>,
    /// What has been loaded again since the app last asked, if any file has changed.
    reloaded: Option<Vec<AssetId>>,
    problems: Problems,
}

struct Entry {
    kind: AssetKind,
    identity: Option<Identity>,
    origin: Origin,
    handle: WeakHandle,
    stage: Stage,
    dependencies: Vec<UntypedHandle>,
    inputs: Inputs,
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
    AssetId(NonZeroU64::new(key.data().as_ffi()).unwrap_or(NonZeroU64::MAX))
}

fn key_of(id: AssetId) -> DefaultKey {
    KeyData::from_ffi(id.0.get()).into()
}

impl Store {
    pub(crate) fn new(root: Root, loaders: impl Iterator<Item = UntypedLoader>) -> Self {
        let state = State {
            entries: SlotMap::new(),
            by_identity: HashMap::default(),
            by_spelling: HashMap::default(),
            waiting: HashMap::default(),
            released: channel(),
            subscribers: Vec::new(),
            loaded: 0,
            read: HashSet::default(),
            reloaded: None,
            problems: Problems::default(),
        };
        Self {
            root,
            loaders: loaders.map(|loader| (loader.kind(), loader)).collect(),
            uuids: Uuids::default(),
            settings: Mutex::default(),
            state: Mutex::new(state),
            finished: Condvar::new(),
            workers: Workers::default(),
        }
    }

    /// Removes the entries whose last handle has gone. They are returned so as to be dropped outside the lock.
    fn take_released(&self) -> Vec<Entry> {
        let state = &mut *lock(&self.state);
        let mut taken = Vec::new();
        while let Ok(id) = state.released.1.try_recv() {
            // It may have been named again since.
            let is_unused =
                state.entries.get(key_of(id)).is_some_and(|entry| entry.handle.upgrade().is_none());
            let Some(mut entry) = is_unused.then(|| state.entries.remove(key_of(id))).flatten() else {
                continue;
            };
            if let Some(identity) = entry.identity.take() {
                state.by_identity.remove(&(entry.kind, identity));
            }
            state.loaded -= usize::from(matches!(entry.stage, Stage::Ready(_)));
            state.subscribers.retain(|subscriber| subscriber.send(id).is_ok());
            state.problems.remove(id, &self.root.reporter);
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
        self.loaded += usize::from(matches!(stage, Stage::Ready(_)));
        let (handle, dependencies, inputs) = Default::default();
        let key = self.entries.insert(Entry {
            kind,
            identity: identity.clone(),
            origin,
            handle,
            stage,
            dependencies,
            inputs,
        });
        self.by_identity.extend(identity.map(|identity| ((kind, identity), key)));
        key
    }

    /// A handle to a live entry.
    fn handle(&mut self, key: DefaultKey) -> UntypedHandle {
        let entry = &mut self.entries[key];
        entry.handle.upgrade().unwrap_or_else(|| {
            let handle =
                UntypedHandle::new(id_of(key), entry.kind, entry.origin.reference(), self.released.0.clone());
            entry.handle = handle.downgrade();
            handle
        })
    }
}

impl AssetManager for Store {
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value) -> UntypedHandle {
        self.handle_for(kind, reference)
    }

    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle {
        let mut state = lock(&self.state);
        let key = state.add(kind, None, Origin::Code, Stage::Ready(asset));
        state.handle(key)
    }

    fn replace(self: Arc<Self>, handle: &UntypedHandle, asset: AnyAsset) -> Result {
        let (id, key) = (handle.id(), key_of(handle.id()));
        let own = lock(&self.state).entries.get(key).and_then(|entry| entry.handle.upgrade());
        if own.as_ref() != Some(handle) {
            return Err(Error::new(format!(
                "this {} belongs to another asset manager",
                handle.kind().name()
            )));
        }
        // A load that ended later would undo this.
        self.clone().finish_loading(key);
        self.swap_in(key, asset, self.dependencies(id));
        lock(&self.state).subscribers.retain(|subscriber| subscriber.send(id).is_ok());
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
        lock(&self.state).problems.report(&self.root.reporter);
        // Freeing a material lets go of its textures, and those of their images.
        let (mut data, mut files) = (Vec::new(), Vec::new());
        while let released @ [_, ..] = &mut self.take_released()[..] {
            for entry in released.iter_mut().filter(|entry| !matches!(entry.origin, Origin::Code)) {
                files.extend(entry.origin.place());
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
        lock(&self.state).loaded
    }

    fn reporter(&self) -> &Reporter {
        &self.root.reporter
    }

    fn settings(&self) -> AssetSettings {
        *lock(&self.settings)
    }

    fn configure(&self, settings: AssetSettings) {
        *lock(&self.settings) = settings;
    }

    fn failure(&self, id: AssetId) -> Option<Error> {
        match &lock(&self.state).entries.get(key_of(id))?.stage {
            Stage::Failed(error) => Some(error.clone()),
            _ => None,
        }
    }

    fn resolve_any(self: Arc<Self>, reference: &Value) -> Result<Vec<UntypedHandle>> {
        Ok(self.kinds_of(reference)?.into_iter().map(|kind| self.handle_for(kind, reference)).collect())
    }

    fn all(self: Arc<Self>) -> Vec<UntypedHandle> {
        self.uuids.check(&self.root, self.kinds());
        let handle =
            |path: String| Some(self.handle_for(self.kind_of_file(&path)?, &format!("res://{path}").into()));
        self.root.all_files().into_iter().filter_map(handle).collect()
    }

    fn portable(&self, value: &Value) -> Value {
        self.canonical(value, true)
    }

    fn path_of(&self, file: &Path) -> Option<String> {
        self.root.path_of(file).map(|path| format!("res://{path}"))
    }

    fn has_loaded(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        lock(&self.state).read.iter().any(|path| self.root.real_place(path).is_some_and(|read| read == file))
    }

    fn watch(self: Arc<Self>) -> Result {
        self.root.watch()?.map_or(Ok(()), |changes| self.reload_on(changes))
    }

    fn is_watching(&self) -> bool {
        self.root.is_watched()
    }

    fn take_reloaded(&self) -> Option<Vec<AssetId>> {
        lock(&self.state).reloaded.take()
    }

    fn reject(&self, id: AssetId, error: Error) {
        lock(&self.state).problems.add(id, Cause::Rejected, error);
    }

    fn problems(&self) -> Vec<Error> {
        lock(&self.state).problems.shown()
    }
}
