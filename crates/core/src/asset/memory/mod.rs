//! Core's own manager, for a module that is used without an asset module. It holds what code gives it.

mod files;

use std::num::NonZeroU64;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use foldhash::HashMap;

use super::{
    AnyAsset, AssetId, AssetKind, AssetManager, AssetSettings, AssetState, Assets, LoadContext, Naming,
    UntypedHandle, UntypedLoader, WeakHandle,
};
use crate::{Error, Reporter, Result, Value};
pub(super) use files::Files;

/// Loads that wait for one another. They share one thread's stack.
const DEEPEST: usize = 64;

pub(super) struct Memory {
    files: Files,
    loaders: Vec<UntypedLoader>,
    reporter: Reporter,
    state: Mutex<State>,
}

struct State {
    entries: HashMap<AssetId, Entry>,
    by_path: HashMap<(AssetKind, String), WeakHandle>,
    /// The loads that are under way.
    loading: Vec<(ThreadId, AssetId)>,
    next_id: NonZeroU64,
    released: (Sender<AssetId>, Receiver<AssetId>),
    subscribers: Vec<Sender<AssetId>>,
    settings: AssetSettings,
}

struct Entry {
    /// Tells its own handles from those of another manager, which has the same numbers.
    handle: WeakHandle,
    kind: AssetKind,
    /// The path or the inlined asset, where it was first written.
    written: Value,
    /// It is `Loading` until somebody asks.
    asset: AssetState<AnyAsset>,
    dependencies: Vec<UntypedHandle>,
}

impl State {
    fn add(
        &mut self,
        kind: AssetKind,
        reference: Value,
        written: &Value,
        asset: AssetState<AnyAsset>,
    ) -> UntypedHandle {
        let id = AssetId::from_bits(self.next_id);
        self.next_id = self.next_id.saturating_add(1);
        let handle = UntypedHandle::new(id, kind, reference, self.released.0.clone());
        let (written, dependencies) = (written.clone(), Vec::new());
        self.entries.insert(id, Entry { handle: handle.downgrade(), kind, written, asset, dependencies });
        handle
    }

    fn announce(&mut self, id: AssetId) {
        self.subscribers.retain(|subscriber| subscriber.send(id).is_ok());
    }
}

impl Memory {
    pub(super) fn new(
        files: Files,
        loaders: impl IntoIterator<Item = UntypedLoader>,
        reporter: Reporter,
    ) -> Self {
        let state = State {
            entries: HashMap::default(),
            by_path: HashMap::default(),
            loading: Vec::new(),
            next_id: NonZeroU64::MIN,
            released: channel(),
            subscribers: Vec::new(),
            settings: AssetSettings::default(),
        };
        Self { files, loaders: loaders.into_iter().collect(), reporter, state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn loader(&self, kind: AssetKind, reference: &Value) -> Result<&UntypedLoader> {
        self.loaders.iter().rfind(|loader| loader.kind() == kind).ok_or_else(|| {
            let has_nothing = self.loaders.is_empty() && self.files.is_empty();
            let cause = if has_nothing { "there is no asset manager" } else { "it has no loader" };
            reference.error(format!("cannot load this {}: {cause}", kind.name()))
        })
    }

    fn handle_for(&self, kind: AssetKind, reference: &Value) -> Result<UntypedHandle> {
        self.loader(kind, reference)?;
        if reference.as_str().is_none() && reference.as_uuid().is_none() {
            return Ok(self.state().add(kind, reference.clone(), reference, AssetState::Loading));
        }
        let (name, mut state) = ((kind, self.files.resolve(reference)?), self.state());
        Ok(state.by_path.get(&name).and_then(WeakHandle::upgrade).unwrap_or_else(|| {
            let handle = state.add(kind, format!("res://{}", name.1).into(), reference, AssetState::Loading);
            state.by_path.insert(name, handle.downgrade());
            handle
        }))
    }

    fn decode(&self, kind: AssetKind, written: &Value, assets: Assets) -> Result<AnyAsset> {
        let (loader, cx) = (self.loader(kind, written)?, LoadContext::new(&self.files, assets));
        let input = match written.as_str() {
            Some(path) if kind.matches(path) => Value::parse(cx.read_text(written)?)?,
            _ => return loader.load(written, &cx).map_err(|error| error.at(written.location())),
        };
        // To a loader, a string is the path of a raw file.
        if input.as_str().is_some() {
            return Err(input.expected("an object"));
        }
        loader.load(&input, &cx).map_err(|error| error.at(input.location()))
    }
}

impl AssetManager for Memory {
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value, _: &Naming) -> UntypedHandle {
        self.handle_for(kind, reference).unwrap_or_else(|error| {
            self.reporter.report(error.clone());
            self.state().add(kind, reference.clone(), reference, AssetState::Failed(error))
        })
    }

    fn resolve_any(self: Arc<Self>, reference: &Value, naming: &Naming) -> Result<Vec<UntypedHandle>> {
        let path = self.files.resolve(reference)?;
        let readers =
            self.loaders.iter().filter(|loader| loader.kind().matches(&path) || loader.reads_raw(&path));
        // Of equals, the last.
        let kind = readers
            .map(UntypedLoader::kind)
            .max_by_key(|kind| kind.matches(&path).then_some(kind.suffix().len()));
        let kind = kind.ok_or_else(|| reference.error("this file is of no known kind of asset"))?;
        Ok(vec![self.resolve(kind, reference, naming)])
    }

    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle {
        self.state().add(kind, Value::NULL, &Value::NULL, AssetState::Ready(asset))
    }

    fn replace(self: Arc<Self>, handle: &UntypedHandle, asset: AnyAsset) -> Result {
        let mut state = self.state();
        let entry = state.entries.get_mut(&handle.id());
        let Some(entry) = entry.filter(|entry| entry.handle.upgrade().as_ref() == Some(handle)) else {
            return Err(Error::new(format!(
                "this {} belongs to another asset manager",
                handle.kind().name()
            )));
        };
        entry.asset = AssetState::Ready(asset);
        state.announce(handle.id());
        Ok(())
    }

    /// Threads that ask at once each load it, so that none waits for another. The first to finish answers for all.
    fn wait(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        let mut state = self.state();
        let (kind, written) = match state.entries.get(&id) {
            Some(Entry { asset: AssetState::Loading, kind, written, .. }) => (*kind, written.clone()),
            entry => return entry.map_or(AssetState::Gone, |entry| entry.asset.clone()),
        };
        let load = (thread::current().id(), id);
        if state.loading.contains(&load) {
            return AssetState::Failed(written.error(format!("{written} needs itself to load")));
        }
        if state.loading.iter().filter(|other| other.0 == load.0).count() >= DEEPEST {
            let message = format!("more than the limit of {DEEPEST} assets each need the next to load");
            return AssetState::Failed(written.error(message));
        }
        state.loading.push(load);
        drop(state);

        let assets = Assets::new(self.clone()).keeping();
        let loaded = self.decode(kind, &written, assets.clone());
        let loaded = loaded.inspect_err(|error| self.reporter.report(error.clone()));

        let mut state = self.state();
        state.loading.retain(|other| *other != load);
        let Some(entry) = state.entries.get_mut(&id) else { return AssetState::Gone };
        if matches!(entry.asset, AssetState::Loading) {
            entry.asset = loaded.map_or_else(AssetState::Failed, AssetState::Ready);
            entry.dependencies = assets.kept();
        }
        entry.asset.clone()
    }

    fn failure(&self, id: AssetId) -> Option<Error> {
        match &self.state().entries.get(&id)?.asset {
            AssetState::Failed(error) => Some(error.clone()),
            _ => None,
        }
    }

    fn dependencies(&self, id: AssetId) -> Vec<UntypedHandle> {
        self.state().entries.get(&id).map(|entry| entry.dependencies.clone()).unwrap_or_default()
    }

    fn subscribe(&self) -> Receiver<AssetId> {
        let (sender, receiver) = channel();
        self.state().subscribers.push(sender);
        receiver
    }

    fn maintain(&self) {
        let mut state = self.state();
        while let Ok(id) = state.released.1.try_recv() {
            state.entries.remove(&id);
            state.announce(id);
        }
    }

    fn loaded_count(&self) -> usize {
        self.state().entries.values().filter(|entry| matches!(entry.asset, AssetState::Ready(_))).count()
    }

    fn reporter(&self) -> &Reporter {
        &self.reporter
    }

    fn settings(&self) -> AssetSettings {
        self.state().settings.clone()
    }

    fn set_settings(&self, settings: AssetSettings) {
        self.state().settings = settings;
    }
}
