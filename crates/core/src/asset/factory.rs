//! How the wiring opens an app's assets.

use std::path::PathBuf;

use super::{Assets, Handle, UntypedLoader};
use crate::{AppFile, Reporter, Result};

/// Opens an app's assets: the part of an asset module that the wiring names.
///
/// ```
/// use caique_core::{AssetManagerFactory, AssetRequest, Assets, OpenedApp, Result};
///
/// /// A game whose one file is in the program.
/// struct Baked(&'static str);
///
/// impl AssetManagerFactory for Baked {
///     fn open(&self, request: AssetRequest) -> Result<OpenedApp> {
///         let assets = Assets::memory([("game.app.json", self.0)], request.loaders, request.reporter);
///         let app = assets.resolve(&"game.app.json".into())?;
///         Ok(OpenedApp::new(assets, app))
///     }
/// }
///
/// let mut request = AssetRequest::default();
/// request.reporter = caique_core::Reporter::collecting();
/// let opened = Baked("{}").open(request)?;
/// // The request has brought no loader for app files.
/// assert!(opened.assets.load(&opened.app).is_err());
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait AssetManagerFactory {
    /// Finds the app file that `request` points to, and makes a manager for the assets around it.
    ///
    /// It fails if there is no such app. What is wrong in the file is found when that is loaded.
    fn open(&self, request: AssetRequest) -> Result<OpenedApp>;
}

/// What an [`AssetManagerFactory`] is asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AssetRequest {
    /// An app file, a folder that holds one, or a pack.
    pub app: PathBuf,
    /// Where problems go.
    pub reporter: Reporter,
    /// The game's own loaders. They win over the manager's, and a later one over an earlier one.
    pub loaders: Vec<UntypedLoader>,
}

/// What an [`AssetManagerFactory`] answers.
#[derive(Debug)]
#[non_exhaustive]
pub struct OpenedApp {
    /// The assets.
    pub assets: Assets,
    /// The app file among them.
    pub app: Handle<AppFile>,
}

impl OpenedApp {
    /// The answer for an app file among `assets`.
    pub fn new(assets: Assets, app: Handle<AppFile>) -> Self {
        Self { assets, app }
    }
}
