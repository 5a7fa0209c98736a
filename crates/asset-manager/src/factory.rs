//! Opening an asset root.

use std::path::Path;
use std::sync::Arc;

use caique_core::{
    AppFile, AssetKind, AssetManagerFactory, AssetRequest, Assets, Error, Loader, OpenedApp, Reporter,
    Result, UntypedLoader,
};

use crate::files::{Directory, Memory, Root, Storage};
use crate::store::Store;

/// Where assets are kept, and which kinds there are. Give it to [`Engine::assets`](caique_core::Engine::assets),
/// or [open a root](Self::open_root) to use it alone.
#[derive(Clone, Default)]
pub struct AssetStore {
    memory: Option<Memory>,
    loaders: Vec<UntypedLoader>,
}

impl AssetStore {
    /// Assets on disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Assets in memory: each a path, with `/` between folders, and its contents.
    pub fn memory<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        Self { memory: Some(Memory::new(files)), ..Self::default() }
    }

    /// Adds a kind of asset, or replaces the way a built-in kind is loaded.
    #[must_use]
    pub fn loader(mut self, loader: impl Loader) -> Self {
        self.loaders.push(UntypedLoader::new(loader));
        self
    }

    /// The assets under the folder `root`. It need not hold an app file.
    pub fn open_root(&self, root: impl AsRef<Path>, reporter: Reporter) -> Result<Assets> {
        let storage = self.storage(root.as_ref());
        storage.list("").map_err(|error| Error::new(format!("cannot open {}: {error}", storage.name(""))))?;
        Ok(self.assets(storage, reporter, Vec::new()))
    }

    fn storage(&self, root: &Path) -> Box<dyn Storage> {
        match &self.memory {
            Some(memory) => Box::new(memory.rooted_at(&root.to_string_lossy())),
            None => Box::new(Directory::new(root)),
        }
    }

    fn assets(&self, storage: Box<dyn Storage>, reporter: Reporter, more: Vec<UntypedLoader>) -> Assets {
        let loaders = crate::loaders::built_in().into_iter().chain(self.loaders.iter().cloned()).chain(more);
        Assets::new(Arc::new(Store::new(Root::new(storage, reporter), loaders)))
    }

    /// The asset root that `app` leads to, and the name of the app file in it.
    fn find_app(&self, app: &Path) -> Result<(Box<dyn Storage>, String)> {
        let kind = AssetKind::of::<AppFile>();
        let as_folder = self.storage(app);
        let shown = as_folder.name("");
        if let Ok(entries) = as_folder.list("") {
            let mut apps: Vec<_> = entries
                .into_iter()
                .filter(|e| !e.is_folder && kind.matches(&e.name))
                .map(|e| e.name)
                .collect();
            apps.sort();
            return match &apps[..] {
                [only] => Ok((as_folder, only.clone())),
                [] => Err(Error::new(format!("there is no .app.json file in {shown}"))),
                _ => Err(Error::new(format!("{shown} holds several apps"))
                    .with_help(format!("name one of: {}", apps.join(", ")))),
            };
        }
        let name = app.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let storage = self.storage(app.parent().unwrap_or(Path::new("")));
        let exists =
            storage.list("").is_ok_and(|entries| entries.iter().any(|e| e.name.eq_ignore_ascii_case(&name)));
        match (exists, kind.matches(&name)) {
            (true, true) => Ok((storage, name)),
            (true, false) => Err(Error::new(format!("{shown} is not an app"))
                .with_help("name an .app.json file, or a folder that holds one")),
            (false, _) => Err(Error::new(format!("cannot find the app {shown}"))),
        }
    }
}

impl AssetManagerFactory for AssetStore {
    fn open(&self, request: AssetRequest) -> Result<OpenedApp> {
        let (storage, name) = self.find_app(&request.app)?;
        let assets = self.assets(storage, request.reporter, request.loaders);
        let app = assets.handle(&name);
        Ok(OpenedApp::new(assets, app))
    }
}
