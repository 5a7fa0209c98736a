//! Loading assets again when their files change, on a thread of its own. Until a new version has loaded whole, the
//! old one stays.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};

use caique_core::{AnyAsset, AssetId, AssetManager, AssetState, Error, Result, UntypedHandle, Value};
use foldhash::HashSet;
use slotmap::DefaultKey;

use super::origin::Origin;
use super::problems::Cause;
use super::{Entry, Stage, Store, id_of, key_of};
use crate::files::{Change, Changes, Sight, folder_of};
use crate::lock;

/// Assets that are made from assets that are made from assets: more layers than any loader has.
const MOST_WAVES: usize = 16;
/// JSON may nest 512 deep, and an unoptimised build takes kilobytes of stack for each level.
const STACK: usize = 8 << 20;

/// The folder and the path in a key of `spellings`, if it is that of a string.
fn path_spelled(spelling: &str) -> Option<(&str, &str)> {
    spelling.split_once("\0\"").filter(|(_, path)| path.contains('.'))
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
                store.restore_uuids();
                due = lock(&store.problems).report(&store.root.reporter);
            }
        };
        // Somebody is waiting to see the edit, so this thread does not give way.
        std::thread::Builder::new().name("caique-reload".into()).stack_size(STACK).spawn(work)?;
        Ok(())
    }

    fn take_in(self: &Arc<Self>, mut changes: Vec<Change>) {
        if let Some(app) = self.root.app()
            && let Some(change) =
                changes.iter_mut().find(|change| change.place == app || change.place.is_empty())
        {
            // To ignore a file, or to stop ignoring it, is as to remove it or put it back.
            change.has_moved = true;
            self.root.follow_app(&app);
        }
        // Their folders' lists are kept fresh all the same, for when the app stops ignoring them.
        for ignored in changes.extract_if(.., |change| self.root.is_ignored(&change.place, false)) {
            if ignored.has_moved {
                self.root.relist(&ignored.place);
            }
        }
        // A log that is written beside the assets is no news.
        changes.retain(|change| {
            change.has_moved
                || self.kinds.of_file(&change.place).is_some()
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
        let places: HashSet<_> = changes.iter().map(|change| change.place.as_str()).collect();
        let is_changed = |path: &str| {
            std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| folder_of(path)))
                .any(|place| places.contains(place))
        };
        self.forget_uuids(&is_changed);
        let has_moved = changes.iter().any(|change| change.has_moved);
        let mut edited = self.mend_dangling();
        self.forget_spellings(has_moved);

        let (state, problems) = (lock(&self.state), lock(&self.problems));
        edited.extend(state.keys_where(|entry| entry.inputs.files.iter().any(|path| is_changed(path))));
        // What was missing may have come, and what was wrong with an earlier edit may have been in these files.
        let mut hopeful = state.keys_where(|entry| has_moved && entry.inputs.has_missed);
        hopeful.extend(problems.with_cause(Cause::Broken).into_iter().map(key_of));
        let mut deleted = problems.with_cause(Cause::Deleted);
        deleted.retain(|&id| problems.is_shown(id) && !edited.contains(&key_of(id)));
        drop((state, problems));

        let reloaded = self.reload_all(edited, hopeful);
        // Together, so that the files of one save show in one frame.
        let state = &mut *lock(&self.state);
        let mut news = lock(&self.reloaded);
        // This may be the edit that stops naming them. Handles cannot tell, since a policy may hold one for good.
        for id in deleted.into_iter().filter(|_| !reloaded.is_empty()) {
            lock(&self.problems).remove(id, &self.root.reporter);
        }
        state.subscribers.retain(|subscriber| reloaded.iter().all(|&id| subscriber.send(id).is_ok()));
        news.get_or_insert_default().extend(reloaded);
    }

    /// Loads these again, and then what was made from them. Returns those that have a new version.
    fn reload_all(self: &Arc<Self>, edited: Vec<DefaultKey>, hopeful: Vec<DefaultKey>) -> Vec<AssetId> {
        let mut seen = HashSet::default();
        let first =
            edited.into_iter().map(|key| (key, true)).chain(hopeful.into_iter().map(|key| (key, false)));
        let mut wave: Vec<_> = first.filter(|&(key, _)| seen.insert(key)).collect();
        let mut reloaded = Vec::new();
        for _ in 0..MOST_WAVES {
            wave.retain(|&(key, is_edited)| self.reload(key, is_edited));
            if wave.is_empty() {
                break;
            }
            reloaded.extend(wave.iter().map(|&(key, _)| id_of(key)));
            let done: HashSet<_> = wave.iter().map(|&(key, _)| id_of(key)).collect();
            let is_stale = |entry: &Entry| entry.inputs.assets.iter().any(|id| done.contains(id));
            wave = lock(&self.state).keys_where(is_stale).into_iter().map(|key| (key, true)).collect();
        }
        reloaded
    }

    /// Gives their files to the handles that led nowhere, if they have them now. They are failed until reloaded.
    fn mend_dangling(&self) -> Vec<DefaultKey> {
        let dangling = |(key, entry): (DefaultKey, &Entry)| match &entry.origin {
            Origin::Dangling(reference) => Some((key, entry.kind, reference.clone())),
            _ => None,
        };
        let dangling: Vec<_> = lock(&self.state).entries.iter().filter_map(dangling).collect();
        let mend = |(key, kind, reference): (_, _, Value)| {
            let origin = self
                .origin(kind, &reference, Sight::Disk)
                .ok()
                .filter(|it| !matches!(it, Origin::Unsettled { .. }))?;
            let identity = origin.identity();
            let state = &mut *lock(&self.state);
            let guessed = state.entries.get_mut(key)?.identity.take();
            guessed.and_then(|guessed| state.by_identity.remove(&(kind, guessed)));
            let first = *state.by_identity.entry((kind, identity.clone())).or_insert(key);
            state.entries[key].identity = (first == key).then_some(identity);
            // Each wrong name has had a handle of its own.
            let origin = match first == key {
                true => origin,
                false => Origin::Alias { guess: origin.reference(), targets: vec![state.handle(first)] },
            };
            self.set_origin(state, key, origin);
            Some(key)
        };
        dangling.into_iter().filter_map(mend).collect()
    }

    /// Forgets the spellings that may mean something else now. One that leads nowhere keeps its asset: an edit is
    /// compared with the version before it, whose missing files are no news.
    fn forget_spellings(&self, has_moved: bool) {
        let known = self.spellings.read().unwrap_or_else(PoisonError::into_inner).clone();
        let may_differ = |spelling: &str| {
            path_spelled(spelling)
                .is_none_or(|(folder, path)| has_moved && self.root.find(path, folder).is_some())
        };
        let stale: Vec<_> = known.into_iter().filter(|(spelling, _)| may_differ(&spelling.text)).collect();
        let state = &mut *lock(&self.state);
        let mut spellings = self.spellings.write().unwrap_or_else(PoisonError::into_inner);
        for (spelling, (key, _)) in stale {
            if !state.entries.get(key).is_some_and(|entry| matches!(entry.origin, Origin::Dangling(_))) {
                spellings.remove(&spelling);
            }
        }
    }

    /// Returns whether the asset has a new version. Unless its own files are edited, a failure is no new problem.
    fn reload(self: &Arc<Self>, key: DefaultKey, is_edited: bool) -> bool {
        // A load that is under way may have read the old file.
        let is_in_use = matches!(self.clone().finish_loading(key), AssetState::Ready(_));
        let Some((kind, origin, before)) = lock(&self.state).entries.get_mut(key).map(|entry| {
            entry.inputs.has_missed = false;
            (entry.kind, entry.origin.clone(), entry.dependencies.clone())
        }) else {
            return false;
        };
        let (result, dependencies) = self.decode(key, kind, &origin, is_in_use);
        let whole = result.and_then(|asset| match self.load_new(&dependencies, &before) {
            Err(error) if is_in_use => Err(error),
            _ => Ok(asset),
        });
        match whole {
            Ok(asset) => self.swap_in(key, asset, dependencies).is_some(),
            Err(error) => {
                self.refuse(key, &origin, error, is_edited);
                false
            }
        }
    }

    fn refuse(&self, key: DefaultKey, origin: &Origin, error: Error, is_edited: bool) {
        let is_gone = matches!(origin, Origin::Json { path, .. } if self.root.find(path, "").is_none());
        let state = &mut *lock(&self.state);
        let Some(entry) = state.entries.get_mut(key) else { return };
        if let Stage::Failed(earlier) = &mut entry.stage {
            *earlier = error.clone();
        }
        let is_deleted =
            if matches!(origin, Origin::Json { .. }) { is_gone } else { entry.inputs.has_missed };
        let mut problems = lock(&self.problems);
        if is_edited || problems.is_shown(id_of(key)) {
            problems.add(id_of(key), if is_deleted { Cause::Deleted } else { Cause::Broken }, error);
        }
    }

    /// Loads all that a new version needs, so that nothing blinks when it comes into use. What was broken in the
    /// version before does not hold it up.
    fn load_new(self: &Arc<Self>, needed: &[UntypedHandle], before: &[UntypedHandle]) -> Result {
        let (mut seen, mut handles) = (HashSet::default(), before.to_vec());
        while let Some(handle) = handles.pop() {
            if seen.insert(handle.id()) {
                handles.extend(self.dependencies(handle.id()));
            }
        }
        let (mut handles, mut failure) = (needed.to_vec(), None);
        while let Some(handle) = handles.pop() {
            if seen.insert(handle.id()) {
                if let AssetState::Failed(error) = self.clone().wait(handle.id()) {
                    failure = Some(error);
                }
                handles.extend(self.dependencies(handle.id()));
            }
        }
        failure.map_or(Ok(()), Err)
    }

    /// Returns the old version, to be dropped outside the lock.
    pub(super) fn swap_in(
        &self,
        key: DefaultKey,
        asset: AnyAsset,
        dependencies: Vec<UntypedHandle>,
    ) -> Option<(Stage, Vec<UntypedHandle>)> {
        let state = &mut *lock(&self.state);
        let entry = state.entries.get_mut(key)?;
        let counted = entry.count();
        let old = (
            std::mem::replace(&mut entry.stage, Stage::Ready(asset)),
            std::mem::replace(&mut entry.dependencies, dependencies),
        );
        self.loaded.fetch_add(entry.count() - counted, Relaxed);
        lock(&self.problems).remove(id_of(key), &self.root.reporter);
        Some(old)
    }
}
