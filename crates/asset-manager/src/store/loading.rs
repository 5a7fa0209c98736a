//! Taking an asset from named to loaded, on a worker or on the thread that needs it.

use std::sync::{Arc, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use caique_core::{AnyAsset, AssetKind, AssetState, Assets, Error, LoadContext, Result, ValueKind};
use slotmap::DefaultKey;

use super::naming::Origin;
use super::{Stage, State, Store};
use crate::lock;

impl State {
    fn state_of(&self, key: DefaultKey) -> AssetState<AnyAsset> {
        match self.entries.get(key).map(|entry| &entry.stage) {
            None => AssetState::Gone,
            Some(Stage::Ready(asset)) => AssetState::Ready(asset.clone()),
            Some(Stage::Failed(error)) => AssetState::Failed(error.clone()),
            Some(_) => AssetState::Loading,
        }
    }

    /// Whether `loader` is `waiter`, or is itself waiting, through any number of threads, for `waiter`.
    fn waits_for(&self, loader: ThreadId, waiter: ThreadId) -> bool {
        let next = |thread: &ThreadId| match self.entries.get(*self.waiting.get(thread)?)?.stage {
            Stage::Loading(other) => Some(other),
            _ => None,
        };
        std::iter::successors(Some(loader), next).take(self.waiting.len() + 1).any(|thread| thread == waiter)
    }
}

impl Store {
    /// Hands an idle asset to the workers.
    pub(super) fn start_loading(self: Arc<Self>, key: DefaultKey) -> AssetState<AnyAsset> {
        let mut state = lock(&self.state);
        let Some(entry) = state.entries.get_mut(key).filter(|entry| matches!(entry.stage, Stage::Idle))
        else {
            return state.state_of(key);
        };
        entry.stage = Stage::Queued;
        drop(state);
        let store = Arc::downgrade(&self);
        self.workers.run(move || {
            if let Some(store) = store.upgrade() {
                store.load_if_unclaimed(key, lock(&store.state));
            }
        });
        AssetState::Loading
    }

    /// Loads an asset on this thread, or waits for the thread that is already doing so.
    pub(super) fn finish_loading(self: Arc<Self>, key: DefaultKey) -> AssetState<AnyAsset> {
        let me = thread::current().id();
        let mut state = lock(&self.state);
        loop {
            match state.entries.get(key).map(|entry| (&entry.stage, entry)) {
                Some((Stage::Idle | Stage::Queued, _)) => {
                    self.load_if_unclaimed(key, state);
                    state = lock(&self.state);
                }
                Some((&Stage::Loading(loader), entry)) if state.waits_for(loader, me) => {
                    return AssetState::Failed(Error::new(format!(
                        "{} needs itself to load",
                        entry.origin.reference()
                    )));
                }
                Some((Stage::Loading(_), _)) => {
                    state.waiting.insert(me, key);
                    state = self.finished.wait(state).unwrap_or_else(PoisonError::into_inner);
                    state.waiting.remove(&me);
                }
                _ => return state.state_of(key),
            }
        }
    }

    fn load_if_unclaimed(self: &Arc<Self>, key: DefaultKey, mut state: MutexGuard<'_, State>) {
        let is_unclaimed = |entry: &&mut super::Entry| matches!(entry.stage, Stage::Idle | Stage::Queued);
        let Some(entry) = state.entries.get_mut(key).filter(is_unclaimed) else { return };
        entry.stage = Stage::Loading(thread::current().id());
        let (kind, origin) = (entry.kind, entry.origin.clone());
        drop(state);

        let assets = Assets::new(self.clone()).keeping();
        let stage = match self.decode(kind, &origin, assets.clone()) {
            Ok(asset) => Stage::Ready(asset),
            Err(error) => {
                self.root.reporter.report(error.clone());
                Stage::Failed(error)
            }
        };

        let state = &mut *lock(&self.state);
        if let Some(entry) = state.entries.get_mut(key) {
            state.loaded += usize::from(matches!(stage, Stage::Ready(_)));
            (entry.stage, entry.dependencies) = (stage, assets.kept());
        }
        self.finished.notify_all();
    }

    fn decode(&self, kind: AssetKind, origin: &Origin, assets: Assets) -> Result<AnyAsset> {
        let input = match origin {
            Origin::Json { path, referrer } => match self.root.read_json(path, referrer.clone())? {
                file if file.kind() == ValueKind::Object || file.is_blank() => file,
                file => return Err(file.expected("an object")),
            },
            Origin::Raw { written, .. } | Origin::Inline { written, .. } => written.clone(),
            Origin::Dangling(_) | Origin::Code => return Err(Error::new("this asset has no file")),
        };
        let loaded = self.loaders[&kind].load(&input, &LoadContext::new(&self.root, assets));
        loaded.map_err(|error| error.at(input.location()))
    }
}
