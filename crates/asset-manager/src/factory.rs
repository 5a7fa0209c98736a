//! Opening an asset root.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use caique_core::{
    AppFile, AssetKind, AssetManagerFactory, AssetRequest, Assets, CompactSort, Error, OpenedApp, Reporter,
    Result, UntypedLoader,
};

use crate::files::{
    Directory, Entry, FileSource, Memory, Pack, Root, Sourced, Storage, has_pack_name, is_hidden, is_pack,
};
use crate::store::Store;

/// Where assets are kept, and which kinds there are. Give it to [`Engine::assets`](caique_core::Engine::assets),
/// or [open a root](Self::open_root) to use it alone, as the [crate's example](crate) does.
#[derive(Clone, Default)]
pub struct AssetStore {
    medium: Medium,
    loaders: Vec<UntypedLoader>,
}

#[derive(Clone, Default)]
enum Medium {
    #[default]
    Disk,
    Memory(Memory),
    Pack(Result<Pack>),
    Source(Arc<dyn FileSource>),
}

impl fmt::Debug for AssetStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AssetStore").field("loaders", &self.loaders).finish_non_exhaustive()
    }
}

impl AssetStore {
    /// Assets on disk, in a folder or in a pack.
    pub fn new() -> Self {
        Self::default()
    }

    /// Assets in memory: each a path, with `/` between folders, and its contents.
    pub fn memory<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        Self { medium: Medium::Memory(Memory::new(files)), ..Self::default() }
    }

    /// Assets in the bytes of a pack, such as those of `include_bytes!`. They are not copied.
    ///
    /// Paths of apps and roots are then from the pack's root, which is `"."`. A pack that is damaged or refused
    /// gives its error when it is opened.
    pub fn pack(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { medium: Medium::Pack(Pack::from_bytes(bytes)), ..Self::default() }
    }

    /// Assets from a source of your own. Paths of apps and roots are then from its root.
    pub fn from_source(source: impl FileSource) -> Self {
        Self { medium: Medium::Source(Arc::new(source)), ..Self::default() }
    }

    /// The loaders of the built-in kinds, for an [`AssetManager`](caique_core::AssetManager) of your own. That of sounds
    /// comes from [an audio module](UntypedLoader::for_sounds).
    ///
    /// ```
    /// use caique_asset_manager::AssetStore;
    /// use caique_core::{Assets, Mesh, Reporter};
    ///
    /// let files = [("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")];
    /// let assets = Assets::memory(files, AssetStore::built_in_loaders(), Reporter::default());
    /// assert_eq!(assets.load(&assets.handle::<Mesh>("sail.obj"))?.indices().len(), 3);
    /// # Ok::<(), caique_core::Error>(())
    /// ```
    pub fn built_in_loaders() -> impl Iterator<Item = UntypedLoader> {
        crate::loaders::built_in().into_iter()
    }

    /// Adds a kind of asset, or replaces the way a built-in kind is loaded. It takes a
    /// [`Loader`](caique_core::Loader), that of a [language](caique_core::ScriptLanguage::loader), or that of
    /// [sounds](UntypedLoader::for_sounds).
    #[must_use]
    pub fn loader(mut self, loader: impl Into<UntypedLoader>) -> Self {
        self.loaders.push(loader.into());
        self
    }

    /// The assets under `root`: a folder, a pack, or a folder in a pack. It need not hold an app file.
    ///
    /// It fails if the root cannot be listed, or is a pack that is damaged or refused.
    pub fn open_root(&self, root: impl AsRef<Path>, reporter: Reporter) -> Result<Assets> {
        let (medium, root) = self.medium.leading_to(root.as_ref());
        let storage = medium.storage(root)?;
        storage.list("").map_err(|error| Error::new(format!("cannot open {}: {error}", storage.name(""))))?;
        Ok(self.assets(Root::new(storage, reporter), Vec::new()))
    }

    fn assets(&self, root: Root, more: Vec<UntypedLoader>) -> Assets {
        let loaders = Self::built_in_loaders().chain(self.loaders.iter().cloned()).chain(more);
        Assets::new(Arc::new(Store::new(root, loaders)))
    }
}

impl Medium {
    /// What holds `path`, and the path within that. A path goes through a pack as through a folder.
    fn leading_to<'a>(&self, path: &'a Path) -> (Self, &'a Path) {
        // A whole path cannot mean a file in memory.
        let may_be_on_disk = matches!(self, Self::Disk) || path.is_absolute();
        match path.ancestors().find(|file| may_be_on_disk && is_pack(file)) {
            Some(file) => {
                let pack = Pack::open(file, Directory::new(file).name(""));
                (Self::Pack(pack), path.strip_prefix(file).unwrap_or(path))
            }
            None => (self.clone(), path),
        }
    }

    fn storage(&self, root: &Path) -> Result<Box<dyn Storage>> {
        Ok(match self {
            Self::Disk => Box::new(Directory::new(root)),
            Self::Memory(memory) => Box::new(memory.rooted_at(&root.to_string_lossy())),
            Self::Pack(pack) => Box::new(pack.clone()?.rooted_at(&root.to_string_lossy())),
            Self::Source(source) => Box::new(Sourced::new(source.clone(), &root.to_string_lossy())),
        })
    }

    /// The asset root that `app` leads to, and the name of the app file in it.
    fn find_app(&self, app: &Path) -> Result<(Box<dyn Storage>, String)> {
        let as_folder = self.storage(app)?;
        let shown = as_folder.name("");
        if let Ok(entries) = as_folder.list("") {
            let kind = AssetKind::of::<AppFile>();
            let apps = names(&entries, |entry| !entry.is_folder && kind.matches(&entry.name));
            let apps = self.without_ignored(app, apps)?;
            let folders = names(&entries, |entry| entry.is_folder);
            return match (&apps[..], &folders[..], self) {
                ([only], ..) => Ok((as_folder, (*only).to_owned())),
                // A file manager zips the folder, and not what is in it.
                ([], [wrapping], Self::Pack(_)) => self.find_wrapped(&app.join(wrapping), &shown),
                ([], ..) => Err(no_app(&shown, &entries)),
                _ => Err(Error::new(format!("{shown} holds several apps"))
                    .with_help(format!("name one of: {}", apps.join(", ")))),
            };
        }
        let name = app.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let storage = self.storage(app.parent().unwrap_or(Path::new("")))?;
        let exists =
            storage.list("").is_ok_and(|entries| entries.iter().any(|e| e.name.eq_ignore_ascii_case(&name)));
        match (exists, AssetKind::of::<AppFile>().matches(&name)) {
            (true, true) => Ok((storage, name)),
            (true, false) => Err(Error::new(format!("{shown} is not an app"))
                .with_help("name an .app.json file, a folder that holds one, or a pack")),
            (false, _) => Err(Error::new(format!("cannot find the app {shown}"))),
        }
    }

    /// Those of the `apps` in `folder` that no other one ignores, or all of them if that leaves none.
    fn without_ignored<'a>(&self, folder: &Path, apps: Vec<&'a str>) -> Result<Vec<&'a str>> {
        let mut left = apps.clone();
        for app in apps.iter().filter(|_| apps.len() > 1) {
            // What is wrong with the one that is chosen is said when it is opened.
            let root = Root::new(self.storage(folder)?, Reporter::collecting());
            root.follow_app(app);
            left.retain(|other| !root.is_ignored(other, false));
        }
        Ok(if left.is_empty() { apps } else { left })
    }

    fn find_wrapped(&self, folder: &Path, pack: &str) -> Result<(Box<dyn Storage>, String)> {
        let entries = self.storage(folder)?.list("").unwrap_or_default();
        match entries.iter().any(|entry| AssetKind::of::<AppFile>().matches(&entry.name)) {
            true => self.find_app(folder),
            false => Err(no_app(pack, &[])),
        }
    }
}

fn names(entries: &[Entry], is_wanted: impl Fn(&Entry) -> bool) -> Vec<&str> {
    let wanted = entries.iter().filter(|entry| !is_hidden(entry) && is_wanted(entry));
    let mut names: Vec<_> = wanted.map(|entry| entry.name.as_str()).collect();
    names.compact_sort();
    names
}

fn no_app(folder: &str, entries: &[Entry]) -> Error {
    let error = Error::new(format!("there is no .app.json file in {folder}"));
    match names(entries, |entry| !entry.is_folder && has_pack_name(entry.name.as_ref()))[..] {
        [pack] => error.with_help(format!("if {pack} there is the game's pack, name it")),
        _ => error,
    }
}

impl AssetManagerFactory for AssetStore {
    fn open(&self, request: AssetRequest) -> Result<OpenedApp> {
        let (medium, app) = self.medium.leading_to(&request.app);
        let (storage, name) = medium.find_app(app)?;
        let root = Root::new(storage, request.reporter);
        root.follow_app(&name);
        let assets = self.assets(root, request.loaders);
        let app = assets.handle(&name);
        Ok(OpenedApp::new(assets, app))
    }
}
