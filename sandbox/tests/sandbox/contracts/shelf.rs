//! An asset manager that shares no code with the engine's: it has files in one flat list, and loads them when asked.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::num::NonZeroU64;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};

use caique::core::{
    AnyAsset, AppFile, Asset, AssetFile, AssetFiles, AssetId, AssetKind, AssetManager, AssetManagerFactory,
    AssetRequest, AssetSettings, AssetState, Assets, LoadContext, Loader, Naming, OpenedApp, Reporter,
    SceneFile, Source, UntypedHandle, UntypedLoader, WeakHandle, WindowSettings,
};
use caique::prelude::*;
use serde::de::DeserializeOwned;

/// The first file is the app.
#[derive(Clone, Copy)]
pub(super) struct Shelf(pub &'static [(&'static str, &'static str)]);

struct Keys<T>(PhantomData<T>);

impl<T: Asset + DeserializeOwned> Loader for Keys<T> {
    type Asset = T;

    fn load(&self, description: &Value, cx: &LoadContext) -> Result<Arc<T>> {
        cx.decode(description).map(Arc::new)
    }
}

impl AssetManagerFactory for Shelf {
    fn open(&self, AssetRequest { mut loaders, reporter, .. }: AssetRequest) -> Result<OpenedApp> {
        loaders.reverse();
        loaders.push(UntypedLoader::new(Keys::<AppFile>(PhantomData)));
        loaders.push(UntypedLoader::new(Keys::<WindowSettings>(PhantomData)));
        loaders.push(UntypedLoader::new(Keys::<SceneFile>(PhantomData)));
        let assets =
            Assets::new(Arc::new(Manager { shelf: *self, loaders, reporter, state: Mutex::default() }));
        Ok(OpenedApp::new(assets.clone(), assets.handle(self.0[0].0)))
    }
}

impl AssetFiles for Shelf {
    fn read(&self, path: &Value) -> Result<AssetFile> {
        let found = self.0.iter().find(|(name, _)| path.as_str() == Some(name));
        let &(name, text) = found.ok_or_else(|| path.error(format!("cannot find {path}")))?;
        Ok(AssetFile::new(name, name, text))
    }

    fn locate(&self, path: &str, _: &Source) -> Result<String> {
        Ok(path.into())
    }
}

struct Manager {
    shelf: Shelf,
    loaders: Vec<UntypedLoader>,
    reporter: Reporter,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    slots: HashMap<AssetId, Slot>,
    count: u64,
    subscribers: Vec<Sender<AssetId>>,
    settings: AssetSettings,
}

struct Slot {
    handle: WeakHandle,
    state: AssetState<AnyAsset>,
    holds: Vec<UntypedHandle>,
}

impl State {
    fn add(&mut self, kind: AssetKind, reference: Value, state: AssetState<AnyAsset>) -> UntypedHandle {
        self.count += 1;
        let id = AssetId::from_bits(NonZeroU64::new(self.count).unwrap());
        let handle = UntypedHandle::new(id, kind, reference, channel().0);
        self.slots.insert(id, Slot { handle: handle.downgrade(), state, holds: Vec::new() });
        handle
    }
}

impl Manager {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn load(&self, handle: &UntypedHandle, assets: Assets) -> Result<AnyAsset> {
        let (kind, written) = (handle.kind(), handle.reference());
        let loader =
            self.loaders.iter().find(|loader| loader.kind() == kind).ok_or("there is no such loader")?;
        let cx = LoadContext::new(&self.shelf, assets);
        match written.as_str() {
            Some(path) if kind.matches(path) => loader.load(&Value::parse(cx.read_text(written)?)?, &cx),
            _ => loader.load(written, &cx),
        }
    }
}

impl AssetManager for Manager {
    fn resolve(self: Arc<Self>, kind: AssetKind, reference: &Value, _: &Naming) -> UntypedHandle {
        let mut state = self.state();
        let mut handles = state.slots.values().filter_map(|slot| slot.handle.upgrade());
        let known = handles.find(|handle| handle.kind() == kind && handle.reference() == reference);
        known.unwrap_or_else(|| state.add(kind, reference.clone(), AssetState::Loading))
    }

    fn insert(&self, kind: AssetKind, asset: AnyAsset) -> UntypedHandle {
        self.state().add(kind, Value::NULL, AssetState::Ready(asset))
    }

    fn wait(self: Arc<Self>, id: AssetId) -> AssetState<AnyAsset> {
        let slot = self.state().slots.get(&id).map(|slot| (slot.handle.upgrade(), slot.state.clone()));
        let handle = match slot {
            Some((Some(handle), AssetState::Loading)) => handle,
            Some((_, AssetState::Loading)) | None => return AssetState::Gone,
            Some((_, known)) => return known,
        };
        let assets = Assets::new(self.clone()).keeping();
        let loaded =
            self.load(&handle, assets.clone()).inspect_err(|error| self.reporter.report(error.clone()));
        let mut state = self.state();
        let slot = state.slots.get_mut(&id).unwrap();
        // Another thread may have been quicker.
        if matches!(slot.state, AssetState::Loading) {
            (slot.state, slot.holds) =
                (loaded.map_or_else(AssetState::Failed, AssetState::Ready), assets.kept());
        }
        slot.state.clone()
    }

    fn failure(&self, id: AssetId) -> Option<Error> {
        if let AssetState::Failed(error) = &self.state().slots.get(&id)?.state {
            Some(error.clone())
        } else {
            None
        }
    }

    fn dependencies(&self, id: AssetId) -> Vec<UntypedHandle> {
        self.state().slots.get(&id).map(|slot| slot.holds.clone()).unwrap_or_default()
    }

    fn subscribe(&self) -> Receiver<AssetId> {
        let (sender, receiver) = channel();
        self.state().subscribers.push(sender);
        receiver
    }

    fn maintain(&self) {
        let State { slots, subscribers, .. } = &mut *self.state();
        for (id, _) in slots.extract_if(|_, slot| slot.handle.upgrade().is_none()) {
            subscribers.retain(|subscriber| subscriber.send(id).is_ok());
        }
    }

    fn loaded_count(&self) -> usize {
        self.state().slots.values().filter(|slot| matches!(slot.state, AssetState::Ready(_))).count()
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
