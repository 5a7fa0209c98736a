//! The typed face of an asset manager.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ThreadId};

use foldhash::HashSet;

use super::memory::{Files, Memory};
use super::{
    AnyAsset, Asset, AssetId, AssetKind, AssetManager, AssetState, Handle, Key, Naming, UntypedHandle,
    UntypedLoader,
};
use crate::{Conventions, Error, Journal, Reporter, Result, Value, ValueKind};

type Kept = Arc<Mutex<KeptHandles>>;

#[derive(Default)]
struct KeptHandles {
    in_order: Vec<UntypedHandle>,
    known: HashSet<AssetId>,
    /// The assets whose data was asked for.
    used: HashSet<AssetId>,
    has_stopped: bool,
}

/// A game's way to its assets, from any thread. Cloning is cheap.
///
/// The default has no files: it holds only what is [added](Self::add) to it.
///
/// ```
/// use caique_core::{Assets, Material};
///
/// let assets = Assets::default();
/// let paint = assets.add(Material::default());
/// assets.edit(&paint, |paint| paint.unlit = true)?;
/// assert!(assets.poll(&paint).ready().is_some_and(|paint| paint.unlit));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Assets {
    manager: Arc<dyn AssetManager>,
    kept: Vec<Kept>,
    waits: bool,
    /// Takes the place of the manager's.
    reporter: Option<Reporter>,
    journal: Journal,
    /// The thread that runs frames.
    main: Option<ThreadId>,
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("loaded", &self.manager.loaded_count()).finish_non_exhaustive()
    }
}

impl Default for Assets {
    fn default() -> Self {
        Self::without_files(Reporter::default())
    }
}

impl Assets {
    /// The assets of `manager`.
    pub fn new(manager: Arc<dyn AssetManager>) -> Self {
        Self {
            manager,
            kept: Vec::new(),
            waits: false,
            reporter: None,
            journal: Journal::default(),
            main: None,
        }
    }

    /// Assets that hold only what is [added](Self::add) to them.
    pub fn without_files(reporter: Reporter) -> Self {
        Self::memory::<&str, &str>([], [], reporter)
    }

    /// Assets from `files`, each a path and its contents, for a program that has no asset module.
    ///
    /// The only kinds are those of `loaders`, and each asset is loaded by the thread that first asks for it. Paths
    /// must match in letter case, and there are no uuids, `builtin:` names or reloads. [`Loader`](super::Loader) has an
    /// example.
    pub fn memory<P: AsRef<str>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
        loaders: impl IntoIterator<Item = UntypedLoader>,
        reporter: Reporter,
    ) -> Self {
        Self::new(Arc::new(Memory::new(Files::new(files), loaders, reporter)))
    }

    /// The same assets, holding on to every handle that is resolved through the result or its clones.
    #[must_use]
    pub fn keeping(&self) -> Self {
        let mut keeping = self.clone();
        keeping.kept.push(Kept::default());
        keeping
    }

    /// The handles held since the last [`keeping`](Self::keeping), oldest first.
    pub fn kept(&self) -> Vec<UntypedHandle> {
        self.kept_after(0, true)
    }

    /// As [`kept`](Self::kept), without the oldest `count`. Unless it `waits`, it gives none while another thread is
    /// adding one.
    pub(crate) fn kept_after(&self, count: usize, waits: bool) -> Vec<UntypedHandle> {
        let kept = self.kept.last().and_then(|kept| match waits {
            true => Some(kept.lock().unwrap_or_else(PoisonError::into_inner)),
            false => kept.try_lock().ok(),
        });
        kept.and_then(|kept| Some(kept.in_order.get(count..)?.to_vec())).unwrap_or_default()
    }

    /// The assets that were [loaded](Self::load) since the last [`keeping`](Self::keeping). What was made from
    /// their data is out of date when they change.
    pub fn used(&self) -> Vec<AssetId> {
        let kept = self.kept.last().map(|kept| kept.lock().unwrap_or_else(PoisonError::into_inner));
        kept.map(|kept| kept.used.iter().copied().collect()).unwrap_or_default()
    }

    /// Undoes the last [`keeping`](Self::keeping), for every clone.
    pub(crate) fn stop_keeping(&self) {
        if let Some(kept) = self.kept.last() {
            *kept.lock().unwrap_or_else(PoisonError::into_inner) =
                KeptHandles { has_stopped: true, ..KeptHandles::default() };
        }
    }

    /// The same assets, for a trial whose problems are not the game's. The manager's own still go where they did.
    #[must_use]
    pub fn reporting_to(&self, reporter: Reporter) -> Self {
        Self { reporter: Some(reporter), ..self.clone() }
    }

    /// The same assets, with a [`poll`](Self::poll) that waits for loads or does not. Those that wait also look every
    /// [name](Self::handle) up at once.
    #[must_use]
    pub fn waiting(&self, waits: bool) -> Self {
        Self { waits, ..self.clone() }
    }

    /// The same assets, with a [`poll`](Self::poll) whose answers are recorded and replayed.
    pub(crate) fn with_journal(&self, journal: Journal) -> Self {
        Self { journal, ..self.clone() }
    }

    /// The same assets, for a game whose frames run on this thread.
    pub(crate) fn on_main_thread(&self) -> Self {
        Self { main: Some(thread::current().id()), ..self.clone() }
    }

    pub(crate) fn naming(&self) -> Naming {
        let is_in_frame = !self.waits && self.main.is_some_and(|main| main == thread::current().id());
        Naming { is_in_frame, is_repeatable: self.journal.is_on() }
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Whether [`poll`](Self::poll) waits. If so, no work on assets should be put off to a later frame.
    pub fn waits(&self) -> bool {
        self.waits
    }

    /// Whether the run must go the same way every time: it has a fixed step, or is recorded or replayed.
    pub fn is_repeatable(&self) -> bool {
        self.waits || self.journal.is_on()
    }

    /// The handle for a path from the asset root, such as `"meshes/ship.obj"` or `"builtin:cube"`.
    ///
    /// A path that leads nowhere is reported, and its handle draws as a placeholder.
    ///
    /// A game's main thread never waits for the disk here. A name that cannot be looked up from memory gets a handle at
    /// once, and a worker looks it up. If it then turns out to be another spelling of a path, or is a uuid, that handle
    /// shares its data with the path's and is not equal to it. [`settled`](Self::settled) gives the path's.
    pub fn handle<T: Asset>(&self, path: &str) -> Handle<T> {
        self.resolve_checked(&path.into())
    }

    /// The handle for a path, a uuid or an inlined asset. Any other value is an error.
    pub fn resolve<T: Asset>(&self, reference: &Value) -> Result<Handle<T>> {
        let wrong = || format!("a path, a uuid or an inlined {}", T::NAME);
        match reference.kind() {
            ValueKind::String | ValueKind::Object => Ok(self.resolve_checked(reference)),
            ValueKind::List if reference.is_blank() => Ok(self.resolve_checked(reference)),
            ValueKind::Number if reference.as_uuid().is_some() => Ok(self.resolve_checked(reference)),
            ValueKind::Number => Err(reference.expected("a uuid: a whole number of up to 128 bits")),
            _ => reference
                .as_handle()
                .and_then(UntypedHandle::typed)
                .ok_or_else(|| reference.expected(wrong())),
        }
    }

    fn resolve_checked<T: Asset>(&self, reference: &Value) -> Handle<T> {
        let handle = self.manager.clone().resolve(AssetKind::of::<T>(), reference, &self.naming());
        self.keep(&handle);
        Handle::from_untyped(handle)
    }

    /// The handles for a path or a uuid, of whichever kinds it names.
    ///
    /// It fails for a name that is known to lead to no asset, and does not report that. One that is left to a worker
    /// is reported there, as for [`handle`](Self::handle).
    pub fn resolve_any(&self, reference: &Value) -> Result<Vec<UntypedHandle>> {
        let handles = self.manager.clone().resolve_any(reference, &self.naming())?;
        handles.iter().for_each(|handle| self.keep(handle));
        Ok(handles)
    }

    /// The asset's own handle, which is equal for all of its names. As a rule that is `handle` itself.
    ///
    /// It is `None` while a worker has still to look the [name](Self::handle) up, and never once the asset has arrived. It
    /// waits and is replayed as [`poll`](Self::poll) is, and loads nothing.
    ///
    /// ```
    /// use caique_core::{Assets, Material};
    ///
    /// let assets = Assets::default();
    /// let paint = assets.add(Material::default());
    /// assert_eq!(assets.settled(&paint), Some(paint));
    /// ```
    pub fn settled<T: Asset>(&self, handle: &Handle<T>) -> Option<Handle<T>> {
        self.settled_any(handle.untyped()).map(Handle::from_untyped)
    }

    fn settled_any(&self, handle: &UntypedHandle) -> Option<UntypedHandle> {
        let ask =
            |is_in_frame| self.manager.clone().settled(handle, &Naming { is_in_frame, ..self.naming() });
        if self.journal.is_on() && !self.waits {
            let is_late = self.journal.is_late("name", || ask(true).is_none());
            return if is_late { None } else { ask(false) };
        }
        ask(!self.waits)
    }

    /// As [`settled`](Self::settled), and it waits.
    pub(crate) fn wait_until_settled(&self, handle: &UntypedHandle) -> UntypedHandle {
        self.manager.clone().settled(handle, &Naming::default()).unwrap_or_else(|| handle.clone())
    }

    /// Whether two handles are of one asset, if that is known yet.
    pub(crate) fn are_same<T: Asset>(&self, a: &Handle<T>, b: &Handle<T>) -> Option<bool> {
        Some(a == b || self.settled(a)? == self.settled(b)?)
    }

    /// The value with each path in it spelled from the asset root, so that it holds in any file.
    pub fn portable(&self, value: &Value) -> Value {
        self.manager.portable(value, &self.naming())
    }

    fn keep(&self, handle: &UntypedHandle) {
        for kept in &self.kept {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            if !kept.has_stopped && kept.known.insert(handle.id()) {
                kept.in_order.push(handle.clone());
            }
        }
    }

    /// Takes an asset that was made in code. It is freed when its last handle goes.
    pub fn add<T: Asset>(&self, asset: T) -> Handle<T> {
        Handle::from_untyped(self.manager.insert(AssetKind::of::<T>(), Arc::new(asset)))
    }

    /// The state of an asset. The first call starts to load it, in the background.
    ///
    /// In a replay it arrives at the same call as it did when that was recorded.
    pub fn poll<T: Asset>(&self, key: impl Into<Key<T>>) -> AssetState<Arc<T>> {
        typed(self.poll_any(T::NAME, key.into().id()))
    }

    /// As [`poll`](Self::poll), for an asset whose kind has this name.
    pub(crate) fn poll_any(&self, kind: &str, id: AssetId) -> AssetState<AnyAsset> {
        let manager = self.manager.clone();
        if self.journal.is_on() && !self.waits {
            let state = manager.clone().poll(id);
            let is_late = self.journal.is_late(kind, || matches!(state, AssetState::Loading));
            return if is_late { AssetState::Loading } else { manager.wait(id) };
        }
        if self.waits { manager.wait(id) } else { manager.poll(id) }
    }

    /// An asset's data. It waits for one that is not loaded, and so does the frame.
    ///
    /// It fails for an asset that is missing or damaged, which has already been reported; for another manager's handle;
    /// and for an asset that is not loaded, on a platform that cannot wait.
    pub fn load<T: Asset>(&self, handle: &Handle<T>) -> Result<Arc<T>> {
        if let Some(mut kept) = self
            .kept
            .last()
            .and_then(|kept| kept.lock().ok())
            .filter(|kept| kept.known.contains(&handle.key().id()))
        {
            kept.used.insert(handle.key().id());
        }
        match typed(self.manager.clone().wait(handle.key().id())) {
            AssetState::Ready(asset) => Ok(asset),
            AssetState::Failed(error) => Err(error),
            AssetState::Loading => {
                Err(Error::new(format!("{handle:?} is not loaded, and cannot be waited for")))
            }
            AssetState::Gone => Err(Error::new(format!("this {} belongs to another asset manager", T::NAME))),
        }
    }

    /// Loads these assets and all that they refer to, side by side, and waits for them. Failures are reported.
    pub fn load_all(&self, handles: impl IntoIterator<Item = UntypedHandle>) {
        let mut seen = HashSet::default();
        let mut wave: Vec<_> = handles.into_iter().collect();
        while !wave.is_empty() {
            wave.retain(|handle| seen.insert(handle.id()));
            for handle in &wave {
                self.manager.clone().poll(handle.id());
            }
            // From the far end, so that this thread takes what the workers would reach last.
            for handle in wave.iter().rev() {
                self.manager.clone().wait(handle.id());
            }
            wave = wave.iter().flat_map(|handle| self.manager.dependencies(handle.id())).collect();
        }
    }

    /// The conventions that the files are written in.
    pub fn conventions(&self) -> Conventions {
        self.manager.settings().conventions
    }

    /// Where problems go.
    pub fn reporter(&self) -> &Reporter {
        self.reporter.as_ref().unwrap_or(self.manager.reporter())
    }

    /// The manager itself, for modules.
    pub fn manager(&self) -> &Arc<dyn AssetManager> {
        &self.manager
    }
}

fn typed<T: Asset>(state: AssetState<AnyAsset>) -> AssetState<Arc<T>> {
    match state {
        AssetState::Ready(asset) => asset.downcast().map_or(AssetState::Gone, AssetState::Ready),
        AssetState::Failed(error) => AssetState::Failed(error),
        AssetState::Loading => AssetState::Loading,
        AssetState::Gone => AssetState::Gone,
    }
}
