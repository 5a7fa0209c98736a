//! Assets that are made or changed by code.

use std::sync::Arc;

use super::{Asset, Assets, Handle};
use crate::{Image, Result, Texture};

/// Making and changing assets.
impl Assets {
    /// [Adds](Self::add) an image and a texture of it, which is sampled as one that is named by its image's file is.
    pub fn add_texture(&self, image: Image) -> Handle<Texture> {
        self.add(self.manager().settings().texture(self.add(image)))
    }

    /// A copy of an asset's data, to build another from. It waits and fails as [`load`](Self::load) does.
    pub fn copy<T: Asset + Clone>(&self, handle: &Handle<T>) -> Result<T> {
        self.load(handle).map(Arc::unwrap_or_clone)
    }

    /// Gives every handle of an asset a new version. Each renderer shows it in the next picture that it draws.
    ///
    /// An asset from a file is shared by all that name the file. It is read from there again once the file is
    /// edited or the asset is unloaded, and a save still names the file. One that is not loaded yet is waited for.
    ///
    /// It fails for another manager's handle.
    pub fn replace<T: Asset>(&self, handle: &Handle<T>, asset: T) -> Result {
        self.manager().clone().replace(handle.untyped(), Arc::new(asset))
    }

    /// [Replaces](Self::replace) an asset with a [copy](Self::copy) that `change` has worked on, and fails as
    /// they do.
    pub fn edit<T: Asset + Clone>(&self, handle: &Handle<T>, change: impl FnOnce(&mut T)) -> Result {
        let mut asset = self.copy(handle)?;
        change(&mut asset);
        self.replace(handle, asset)
    }
}
