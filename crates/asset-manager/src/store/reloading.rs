//! Loading assets again when their files change, on a thread of its own. Until a new version has loaded whole, the
//! old one stays.

use std::sync::Arc;
use std::time::{Duration, Instant};

use caique_core::{AnyAsset, AssetId, AssetManager, AssetState, Error, Result, UntypedHandle};
use foldhash::HashSet;
use slotmap::DefaultKey;

use super::naming::Origin;
use super::{Entry, Stage, State, Store, id_of, key_of};
use crate::files::{Change, Changes, is_within};
use crate::lock;

/// A file that is gone or broken for no longer than this was only in the middle of being saved.
const PATIENCE: Duration = Duration::from_millis(250);
/// Assets that are made from assets that are made from assets: more layers than any loader has.
const MOST_WAVES: usize = 16;

/// Why an edit has not taken effect.
pub(super) struct Problem {
    pub error: Error,
    /// When it is to be reported, if it has not been.
    pub due: Option<Instant>,
}

impl State {
    fn keys_where(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<DefaultKey> {
        self.entries.iter().filter(|(_, entry)| is_wanted(entry)).map(|(key, _)| key).collect()
    }

    fn announce(&mut self, id: AssetId) {
        self.problems.remove(&id);
        self.subscribers.retain(|subscriber| subscriber.send(id).is_ok());
    }
}

impl Store {
    pub(super) fn reload_on(self: Arc<Self>, mut changes: Changes) -> Result {
        let store = Arc::downgrade(&self);
        let work = move || {
            let mut due = None;
            while let Some((changed, store)) =
                changes.wait(due).and_then(|changed| Some((changed, store.upgrade()?)))
            {
                store.take_in(changed);
                due = store.report_problems();
            }
        };
        std::thread::Builder::new()
            .name("caique-reload".into())
            .stack_size(super::workers::STACK)
            .spawn(work)?;
        Ok(())
    }

    fn take_in(self: &Arc<Self>, mut changes: Vec<Change>) {
        // A log that is written beside the assets is no news.
        changes.retain(|change| {
            change.has_moved
                || self.kind_of_file(&change.place).is_some()
                || lock(&self.state).read.contains(&change.place)
        });
        if changes.is_empty() {
            return;
        }
        for Change { place, has_moved } in &changes {
            self.root.reporter.forget(&self.root.name(place));
            if *has_moved {
                self.root.relist(place);
            }
        }
        self.uuids.forget();
        let mut reloaded = self.mend_dangling();

        let is_changed = |path: &String| changes.iter().any(|change| is_within(path, &change.place));
        let has_moved = changes.iter().any(|change| change.has_moved);
        let mut wave = lock(&self.state).keys_where(|entry| {
            entry.inputs.files.iter().any(is_changed) || (has_moved && entry.inputs.has_missed)
        });
        // What was wrong with an earlier edit may have been in one of these files.
        let earlier: Vec<_> = lock(&self.state)
            .problems
            .keys()
            .map(|&id| key_of(id))
            .filter(|key| !wave.contains(key))
            .collect();
        wave.extend(earlier);
        let mut followed = 0;
        for _ in 0..MOST_WAVES {
            reloaded.extend(wave.into_iter().filter(|&key| self.reload(key)).map(id_of));
            let done: HashSet<_> =
                reloaded[std::mem::replace(&mut followed, reloaded.len())..].iter().collect();
            wave =
                lock(&self.state).keys_where(|entry| entry.inputs.assets.iter().any(|id| done.contains(id)));
            if wave.is_empty() {
                break;
            }
        }
        // Together, so that a scene sees the files of one save in one frame.
        lock(&self.state).reloaded.get_or_insert_default().extend(reloaded);
    }

    /// Gives their files to the handles that led nowhere, if they have them now.
    fn mend_dangling(&self) -> Vec<AssetId> {
        let dangling = |(key, entry): (DefaultKey, &Entry)| match &entry.origin {
            Origin::Dangling(reference) => Some((key, entry.kind, reference.clone())),
            _ => None,
        };
        let dangling: Vec<_> = lock(&self.state).entries.iter().filter_map(dangling).collect();
        let mend = |(key, kind, reference)| {
            let origin = self.origin(kind, &reference).ok()?;
            let state = &mut *lock(&self.state);
            let entry = state.entries.get_mut(key)?;
            let is_first = *state.by_identity.entry((kind, origin.identity())).or_insert(key) == key;
            (entry.identity, entry.origin, entry.stage) =
                (is_first.then(|| origin.identity()), origin, Stage::Idle);
            state.announce(id_of(key));
            Some(id_of(key))
        };
        let mended = dangling.into_iter().filter_map(mend).collect();
        lock(&self.state).by_spelling.clear();
        mended
    }

    /// Returns whether the asset has a new version.
    fn reload(self: &Arc<Self>, key: DefaultKey) -> bool {
        // A load that is under way may have read the old file.
        let is_in_use = matches!(self.clone().finish_loading(key), AssetState::Ready(_));
        let Some((kind, origin, before)) = lock(&self.state)
            .entries
            .get(key)
            .map(|entry| (entry.kind, entry.origin.clone(), entry.dependencies.clone()))
        else {
            return false;
        };
        let (result, dependencies) = self.decode(key, kind, &origin, is_in_use);
        let new =
            dependencies.iter().filter(|handle| is_in_use && !before.contains(handle)).cloned().collect();
        match result.and_then(|asset| self.load_whole(new).map(|()| asset)) {
            Ok(asset) => self.replace(key, asset, dependencies).is_some(),
            Err(error) => {
                let state = &mut *lock(&self.state);
                if state.entries.contains_key(key) {
                    let is_shown = state.problems.get(&id_of(key)).is_some_and(|old| old.due.is_none());
                    let due = Some(Instant::now() + if is_shown { Duration::ZERO } else { PATIENCE });
                    state.problems.insert(id_of(key), Problem { error, due });
                }
                false
            }
        }
    }

    /// Loads these assets and all that they need, so that nothing blinks when they come into use.
    fn load_whole(self: &Arc<Self>, mut handles: Vec<UntypedHandle>) -> Result {
        let mut seen = HashSet::default();
        while let Some(handle) = handles.pop() {
            if let AssetState::Failed(error) = self.clone().wait(handle.id()) {
                return Err(error);
            }
            handles
                .extend(self.dependencies(handle.id()).into_iter().filter(|handle| seen.insert(handle.id())));
        }
        Ok(())
    }

    /// Returns the old version, to be dropped outside the lock.
    fn replace(
        &self,
        key: DefaultKey,
        asset: AnyAsset,
        dependencies: Vec<UntypedHandle>,
    ) -> Option<(Stage, Vec<UntypedHandle>)> {
        let state = &mut *lock(&self.state);
        let entry = state.entries.get_mut(key)?;
        let old = (
            std::mem::replace(&mut entry.stage, Stage::Ready(asset)),
            std::mem::replace(&mut entry.dependencies, dependencies),
        );
        state.loaded += usize::from(!matches!(old.0, Stage::Ready(_)));
        state.announce(id_of(key));
        Some(old)
    }

    /// Reports the problems that have lasted, and returns when the next is due.
    fn report_problems(&self) -> Option<Instant> {
        let (mut state, now) = (lock(&self.state), Instant::now());
        for problem in state.problems.values_mut() {
            if problem.due.take_if(|due| *due <= now).is_some() {
                self.root.reporter.report(problem.error.clone());
            }
        }
        state.problems.values().filter_map(|problem| problem.due).min()
    }
}
