//! Taking an asset from named to loaded, on a worker or on the thread that needs it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use caique_core::{AnyAsset, AssetState, Error};
use slotmap::DefaultKey;

use super::origin::Origin;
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

    fn load_if_unclaimed<'a>(self: &'a Arc<Self>, key: DefaultKey, mut state: MutexGuard<'a, State>) {
        if state.entries.get(key).is_some_and(|entry| matches!(entry.origin, Origin::Unsettled { .. })) {
            drop(state);
            self.settle(key);
            state = lock(&self.state);
        }
        let is_unclaimed = |entry: &&mut super::Entry| matches!(entry.stage, Stage::Idle | Stage::Queued);
        let Some(entry) = state.entries.get_mut(key).filter(is_unclaimed) else { return };
        entry.stage = Stage::Loading(thread::current().id());
        let (kind, origin) = (entry.kind, entry.origin.clone());
        drop(state);

        let (result, dependencies) = self.decode(key, kind, &origin, false);
        let stage = result
            .inspect_err(|error| self.root.reporter.report(error.clone()))
            .map_or_else(Stage::Failed, Stage::Ready);

        if let Some(entry) = lock(&self.state).entries.get_mut(key) {
            (entry.stage, entry.dependencies) = (stage, dependencies);
            self.loaded.fetch_add(entry.count(), Relaxed);
        }
        self.finished.notify_all();
    }
}
