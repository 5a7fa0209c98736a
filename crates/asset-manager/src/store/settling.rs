//! Looking up, on a worker, the names that a frame could not look up from memory.
//!
//! Such a name is entered under a guess of its identity. As a rule the guess is right, and the entry becomes the asset
//! itself. Otherwise it becomes an alias, which loads nothing and passes on the data of the asset.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use caique_core::{AnyAsset, Asset, AssetKind, AssetState, Error, Result, UntypedHandle, Value};
use slotmap::DefaultKey;

use super::origin::Origin;
use super::{Stage, State, Store, key_of};
use crate::files::Sight;
use crate::lock;

/// The kind of a uuid that stands for whichever assets have it.
pub(super) struct AnyKind;

impl Asset for AnyKind {
    const NAME: &'static str = "asset";
    const SUFFIX: &'static str = ".json";
}

impl Store {
    /// At once, and not at its first use, so that a wrong name is reported in any case. The job holds no handle: when
    /// an asset is freed must not depend on how busy the workers are.
    pub(super) fn settle_soon(self: &Arc<Self>, key: DefaultKey) {
        let store = Arc::downgrade(self);
        self.workers.run(move || _ = store.upgrade().inspect(|store| store.settle(key)));
    }

    /// Any thread may, and several at once. The first to finish answers for all.
    pub(super) fn settle(self: &Arc<Self>, key: DefaultKey) {
        let named = lock(&self.state).entries.get(key).map(|entry| (entry.kind, entry.origin.clone()));
        let Some((kind, Origin::Unsettled { written, guess })) = named else { return };
        let settled = self.true_origin(kind, &written, &guess);
        if let Err(error) = &settled {
            self.root.reporter.report(error.clone());
        }

        let state = &mut *lock(&self.state);
        let Some(entry) =
            state.entries.get_mut(key).filter(|entry| matches!(entry.origin, Origin::Unsettled { .. }))
        else {
            return;
        };
        entry.unsettled = None;
        match settled {
            Ok(origin) => self.set_origin(state, key, origin),
            Err(error) => (entry.origin, entry.stage) = (Origin::Dangling(guess), Stage::Failed(error)),
        }
    }

    pub(super) fn settle_all(self: &Arc<Self>) {
        let keys = lock(&self.state).keys_where(|entry| matches!(entry.origin, Origin::Unsettled { .. }));
        keys.into_iter().for_each(|key| self.settle(key));
    }

    /// Gives a live entry its origin. If that is an alias, its assets are told.
    pub(super) fn set_origin(&self, state: &mut State, key: DefaultKey, origin: Origin) {
        for target in origin.targets() {
            let mut aliases = std::mem::take(&mut state.entries[key_of(target.id())].aliases);
            aliases.retain(|&alias| state.entries.contains_key(alias));
            aliases.push(key);
            state.entries[key_of(target.id())].aliases = aliases;
        }
        let entry = &mut state.entries[key];
        let counted = entry.count();
        entry.origin = origin;
        self.loaded.fetch_sub(counted - entry.count(), Relaxed);
    }

    fn true_origin(self: &Arc<Self>, kind: AssetKind, written: &Value, guess: &Value) -> Result<Origin> {
        let alias = |targets| Origin::Alias { guess: guess.clone(), targets };
        if kind == AssetKind::of::<AnyKind>() {
            let kinds = self.kinds_of(written, Sight::Disk)?;
            return Ok(alias(
                kinds.into_iter().map(|kind| self.handle_for(kind, written, Sight::Disk)).collect(),
            ));
        }
        let origin = self.origin(kind, written, Sight::Disk)?;
        let is_right = guess.as_str().is_some() && origin.reference().as_str() == guess.as_str();
        Ok(if is_right { origin } else { alias(vec![self.handle_of(kind, origin)]) })
    }

    /// Loads the assets of an alias, and gives the data of the last.
    pub(super) fn pass_on(self: &Arc<Self>, key: DefaultKey, targets: &[UntypedHandle]) -> Result<AnyAsset> {
        if let Some(entry) = lock(&self.state).entries.get_mut(key) {
            entry.inputs.assets = targets.iter().map(UntypedHandle::id).collect();
        }
        match targets
            .iter()
            .fold(AssetState::Gone, |_, target| self.clone().finish_loading(key_of(target.id())))
        {
            AssetState::Ready(asset) => Ok(asset),
            AssetState::Failed(error) => Err(error),
            _ => Err(Error::new("this asset has no file")),
        }
    }
}

impl State {
    /// The asset that an entry is or stands for.
    pub(super) fn own_key(&self, key: DefaultKey) -> DefaultKey {
        let target = self.entries.get(key).and_then(|entry| entry.origin.targets().first());
        target.map_or(key, |target| key_of(target.id()))
    }
}
