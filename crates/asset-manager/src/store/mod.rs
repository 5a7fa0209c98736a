//! The manager itself: which assets exist, and how far each has come.

mod loading;
mod naming;
mod uuids;
mod workers;

use std::num::NonZeroU64;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::ThreadId;

use caique_core::{
    AnyAsset, AssetId, AssetKind, AssetManager, AssetSettings, AssetState, Error, Reporter, UntypedHandle,
    UntypedLoader, Value, WeakHandle,
};
use foldhash::HashMap;
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::files::Root;
use crate::lock;
use naming::{Identity, Origin};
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
}

struct Entry {
    kind: AssetKind,
    identity: Option<Identity>,
    origin: Origin,
    handle: WeakHandle,
    stage: Stage,
    dependencies: Vec<UntypedHandle>,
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
        let (handle, dependencies) = Default::default();
        let key = self.entries.insert(Entry {
            kind,
            identity: identity.clone(),
            origin,
            handle,
            stage,
            dependencies,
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
        // Freeing a material lets go of its textures, and those of their images.
        while !self.take_released().is_empty() {}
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
}
