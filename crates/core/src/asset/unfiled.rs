//! The manager behind [`Assets::default`](super::Assets): it has no files, and holds what code gives it.

use std::num::NonZeroU64;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::{
    AnyAsset, AssetId, AssetKind, AssetManager, AssetSettings, AssetState, UntypedHandle, WeakHandle,
};
use crate::{Error, Reporter, Result, Value};

pub(super) struct Unfiled {
    reporter: Reporter,
    state: Mutex<State>,
}

struct State {
    assets: HashMap<AssetId, AssetState<AnyAsset>>,
    /// Tells its own handles from those of another manager, which has the same numbers.
    handles: HashMap<AssetId, WeakHandle>,
    next_id: NonZeroU64,
    released: (Sender<AssetId>, Receiver<AssetId>),
    subscribers: Vec<Sender<AssetId>>,
    settings: AssetSettings,
}

impl Unfiled {
    pub(super) fn new(reporter: Reporter) -> Self {
        let state = State {
            assets: HashMap::default(),
            handles: HashMap::default(),
            next_id: NonZeroU64::MIN,
            released: channel(),
            subscribers: Vec::new(),
            settings: AssetSettings::default(),
        };
        Self { reporter, state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, kind: AssetKind, reference: Value, asset: AssetState<AnyAsset>) -> UntypedHandle {
        let mut state = self.state();
        let id = AssetId(state.next_id);
        state.next_id = id.0.saturating_add(1);
        state.assets.insert(id, asset);
        let handle = UntypedHandle::new(id, kind, reference, state.released.0.clone());
        state.handles.insert(id, handle.downgrade());
        handle
    }
}

impl AssetManager for Unfiled {
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value) -> UntypedHandle {
        let error = reference.error(format!("cannot load this {}: there is no asset manager", kind.name()));
        self.reporter.report(error.clone());
        self.add(kind, reference.clone(), AssetState::Failed(error))
    }

    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle {
        self.add(kind, Value::NULL, AssetState::Ready(asset))
    }

    fn replace(self: Arc<Self>, handle: &UntypedHandle, asset: AnyAsset) -> Result {
        let (mut state, id) = (self.state(), handle.id());
        if state.handles.get(&id).and_then(WeakHandle::upgrade).as_ref() != Some(handle) {
            return Err(Error::new(format!(
                "this {} belongs to another asset manager",
                handle.kind().name()
            )));
        }
        state.assets.insert(id, AssetState::Ready(asset));
        state.subscribers.retain(|subscriber| subscriber.send(id).is_ok());
        Ok(())
    }

    fn poll(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        self.state().assets.get(&id).cloned().unwrap_or(AssetState::Gone)
    }

    fn wait(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        self.poll(id)
    }

    fn failure(&self, id: AssetId) -> Option<Error> {
        match self.state().assets.get(&id)? {
            AssetState::Failed(error) => Some(error.clone()),
            _ => None,
        }
    }

    fn dependencies(&self, _: AssetId) -> Vec<UntypedHandle> {
        Vec::new()
    }

    fn subscribe(&self) -> Receiver<AssetId> {
        let (sender, receiver) = channel();
        self.state().subscribers.push(sender);
        receiver
    }

    fn maintain(&self) {
        let mut state = self.state();
        while let Ok(id) = state.released.1.try_recv() {
            state.assets.remove(&id);
            state.handles.remove(&id);
            state.subscribers.retain(|subscriber| subscriber.send(id).is_ok());
        }
    }

    fn loaded_count(&self) -> usize {
        self.state().assets.values().filter(|asset| matches!(asset, AssetState::Ready(_))).count()
    }

    fn reporter(&self) -> &Reporter {
        &self.reporter
    }

    fn settings(&self) -> AssetSettings {
        self.state().settings
    }

    fn configure(&self, settings: AssetSettings) {
        self.state().settings = settings;
    }
}
