//! How a kind of asset is made from files.

use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{AnyAsset, Asset, AssetKind, AssetSettings, Assets};
use crate::sound::SoundLoader;
use crate::{Audio, Decoder, Result, Source, Value, ValueKind};

/// The newest version of the file format that this engine reads.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// Makes one kind of asset. It runs on worker threads, and an error or a panic fails that one asset.
///
/// ```
/// use std::sync::Arc;
///
/// use caique_core::{Asset, Assets, Handle, LoadContext, Loader, Reporter, Result, Value};
///
/// #[derive(serde::Deserialize)]
/// struct Page {
///     words: String,
///     next: Option<Handle<Page>>,
/// }
///
/// impl Asset for Page {
///     const NAME: &'static str = "page";
///     const SUFFIX: &'static str = ".page.json";
/// }
///
/// struct Pages;
///
/// impl Loader for Pages {
///     type Asset = Page;
///     const EXTENSIONS: &'static [&'static str] = &["txt"];
///
///     fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Page>> {
///         cx.decode(description).map(Arc::new)
///     }
///
///     fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Page>> {
///         Ok(Arc::new(Page { words: cx.read_text(path)?.text().into(), next: None }))
///     }
/// }
///
/// let files = [("book/1.page.json", r#"{ "words": "Once", "next": "2.txt" }"#), ("book/2.txt", "The end")];
/// let assets = Assets::memory(files, [Pages.into()], Reporter::default());
/// let first = assets.load(&assets.handle::<Page>("book/1.page.json"))?;
/// assert_eq!(first.next, Some(assets.handle("book/2.txt")));
/// assert_eq!(assets.load(first.next.as_ref().unwrap())?.words, "The end");
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait Loader: Send + Sync + 'static {
    /// What it makes.
    type Asset: Asset;

    /// How the raw files that it reads end, such as `"obj"`. By these, `check` and `preload` tell a file's kind.
    /// Of two loaders with one extension, the one that was added last has those files.
    const EXTENSIONS: &'static [&'static str] = &[];

    /// Makes the asset from its JSON: a whole file with the kind's suffix, or an inlined object.
    ///
    /// A kind that has only raw files leaves it out.
    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Self::Asset>> {
        let _ = cx;
        Err(description.expected(format_args!("the path of a raw {} file", Self::Asset::NAME)))
    }

    /// Makes the asset from any other file, or from a `builtin:` name. `path` is the string that named it.
    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Self::Asset>> {
        let _ = cx;
        Err(path.expected(format_args!("a `{}` file", Self::Asset::SUFFIX)))
    }
}

/// A [`Loader`] of any kind, for asset managers to keep.
#[derive(Clone)]
pub struct UntypedLoader {
    kind: AssetKind,
    extensions: &'static [&'static str],
    load: Arc<LoadFn>,
}

type LoadFn = dyn Fn(&Value, &LoadContext<'_>) -> Result<AnyAsset> + Send + Sync;

impl UntypedLoader {
    /// Wraps `loader`.
    pub fn new<L: Loader>(loader: L) -> Self {
        let load = move |input: &Value, cx: &LoadContext<'_>| -> Result<AnyAsset> {
            if input.kind() == ValueKind::String {
                return Ok(loader.load_raw(input, cx)?);
            }
            input.check_version()?;
            Ok(loader.load(input, cx)?)
        };
        Self { kind: AssetKind::of::<L::Asset>(), extensions: L::EXTENSIONS, load: Arc::new(load) }
    }

    /// The loader of [`Sound`](crate::Sound)s that `audio` decodes, for a program with no app. An engine adds it by
    /// itself.
    pub fn for_sounds(audio: impl Audio + 'static) -> Self {
        Self::for_sounds_of(Some(Arc::new(audio)))
    }

    pub(crate) fn for_sounds_of(audio: Option<Arc<dyn Audio>>) -> Self {
        let extensions = audio.as_ref().map_or(SoundLoader::EXTENSIONS, |audio| audio.extensions());
        Self { extensions, ..Self::new(SoundLoader(audio)) }
    }

    /// Whether the two make the same kind, or read the same raw files.
    pub(crate) fn competes_with(&self, other: &Self) -> bool {
        self.kind == other.kind || other.extensions.iter().any(|end| self.reads_raw(&format!(".{end}")))
    }

    /// What it makes.
    pub fn kind(&self) -> AssetKind {
        self.kind
    }

    /// Whether `path` ends in one of the loader's [extensions](Loader::EXTENSIONS).
    pub fn reads_raw(&self, path: &str) -> bool {
        path.rsplit_once('.')
            .is_some_and(|(_, end)| self.extensions.iter().any(|known| known.eq_ignore_ascii_case(end)))
    }

    /// Makes the asset: a string is the path of a raw file, anything else a description. A panic is an error.
    pub fn load(&self, input: &Value, cx: &LoadContext<'_>) -> Result<AnyAsset> {
        crate::catch_panic(|| (self.load)(input, cx))
    }
}

impl fmt::Debug for UntypedLoader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("UntypedLoader").field(&self.kind.name()).finish()
    }
}

impl<L: Loader> From<L> for UntypedLoader {
    fn from(loader: L) -> Self {
        Self::new(loader)
    }
}

impl Value {
    /// Refuses a description whose `"version"` is newer than this engine.
    pub(crate) fn check_version(&self) -> Result {
        let Some(version) = self.field("version").filter(|version| !version.is_null()) else { return Ok(()) };
        match version.decode::<u32>()? {
            1..=FORMAT_VERSION => Ok(()),
            0 => Err(version.error("format versions begin at 1")),
            newer => Err(version
                .error(format!(
                    "this file is in format version {newer}, and the engine reads up to {FORMAT_VERSION}"
                ))
                .with_help("open it with a newer Caique")),
        }
    }
}

/// The files under an asset root, as a manager lends them to loaders.
///
/// ```
/// use caique_core::{AssetFile, AssetFiles, Assets, LoadContext, Result, Source, Value};
///
/// /// Has every file, and each holds its own path.
/// struct Echo;
///
/// impl AssetFiles for Echo {
///     fn read(&self, path: &Value) -> Result<AssetFile> {
///         let path: String = path.decode()?;
///         Ok(AssetFile::new(&path, &path, path.clone()))
///     }
///
///     fn locate(&self, path: &str, _: &Source) -> Result<String> {
///         Ok(format!("res://{path}"))
///     }
/// }
///
/// let cx = LoadContext::new(&Echo, Assets::default());
/// assert_eq!(cx.read_text(&"a.txt".into())?.text(), "a.txt");
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait AssetFiles {
    /// Reads the file that `path` names: beside the file that it was written in, or else from the root.
    fn read(&self, path: &Value) -> Result<AssetFile>;

    /// The `res://` form of `path`, taken as if it were written in `file`. It fails if there is no such file.
    fn locate(&self, path: &str, file: &Source) -> Result<String>;

    /// Whether the asset has been loaded before, and its files have changed since.
    fn is_reload(&self) -> bool {
        false
    }
}

/// The contents of one file.
#[derive(Debug)]
#[non_exhaustive]
pub struct AssetFile {
    /// What messages call it.
    pub name: String,
    /// Its path from the asset root.
    pub path: String,
    /// All of it.
    pub bytes: Vec<u8>,
}

impl AssetFile {
    /// A file with these contents.
    pub fn new(name: impl Into<String>, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), path: path.into(), bytes: bytes.into() }
    }
}

/// What a [`Loader`] may use.
pub struct LoadContext<'a> {
    files: &'a dyn AssetFiles,
    decoder: Decoder,
}

impl fmt::Debug for LoadContext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoadContext").finish_non_exhaustive()
    }
}

impl<'a> LoadContext<'a> {
    /// For asset managers: a context that reads `files`, and resolves handles in `assets`.
    pub fn new(files: &'a dyn AssetFiles, assets: Assets) -> Self {
        Self { files, decoder: Decoder::new(assets) }
    }

    /// Reads a description as a `T`, resolving its handles and reporting its unknown keys.
    pub fn decode<T: DeserializeOwned>(&self, description: &Value) -> Result<T> {
        self.decoder.decode(description)
    }

    /// Reads the file that the string `path` names. It fails if that is missing, unreadable or too large.
    pub fn read(&self, path: &Value) -> Result<AssetFile> {
        self.files.read(path)
    }

    /// Reads the text file that the string `path` names, in whatever encoding it was saved.
    pub fn read_text(&self, path: &Value) -> Result<Arc<Source>> {
        let file = self.read(path)?;
        Ok(Arc::new(Source::new(file.name, file.bytes).with_path(file.path).with_referrer(path.location())))
    }

    /// The `res://` form of a path that stands in a file which is not JSON. It fails if there is no such file.
    pub fn locate(&self, path: &str, file: &Source) -> Result<String> {
        self.files.locate(path, file)
    }

    /// The assets, to resolve, load or add those that this one needs.
    pub fn assets(&self) -> &Assets {
        self.decoder.assets()
    }

    /// Whether a version of the asset is in use already. That one stays if this load fails, so a loader may
    /// refuse what looks like a half-written file.
    pub fn is_reload(&self) -> bool {
        self.files.is_reload()
    }

    /// The app's choices that bear on decoding.
    pub fn settings(&self) -> AssetSettings {
        self.assets().manager().settings()
    }
}
