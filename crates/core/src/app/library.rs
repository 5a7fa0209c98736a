//! Finding a scene by any of its names, and building it. All of this runs off the main thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::engine::unwired;
use crate::save::{DataFolder, read_json};
use crate::scene::{Lineage, SceneSource};
use crate::{
    BuildContext, BuiltScene, Error, Handle, NamedValues, Result, SceneBuilder, SceneFile, UntypedHandle,
    Value,
};

type Build = dyn Fn(&BuildContext) -> Result<BuiltScene> + Send + Sync;

#[derive(Default)]
pub(super) struct Library {
    pub builder: Option<Arc<dyn SceneBuilder>>,
    /// The hand-written scenes.
    pub code: BTreeMap<String, Box<Build>>,
    /// The app file's `scenes`.
    pub named: NamedValues,
    pub folder: DataFolder,
}

/// What a playing scene was made from.
#[derive(Default)]
pub(super) struct Origin {
    /// With all that it inherits, once it is built.
    pub file: Arc<SceneFile>,
    pub lineage: Lineage,
    /// The file, if it is an asset.
    pub handle: Option<Handle<SceneFile>>,
    /// The name, if it is hand-written.
    pub code: Option<String>,
    pub preload: Vec<UntypedHandle>,
    pub data: Value,
}

pub(super) struct Built {
    pub origin: Origin,
    pub scene: BuiltScene,
}

impl Library {
    /// The file that `reference` stands for, or `None` if it names a hand-written scene.
    pub(super) fn find(
        &self,
        reference: &Value,
        assets: &crate::Assets,
    ) -> Result<Option<Handle<SceneFile>>> {
        let Some(name) = reference.as_str() else { return assets.resolve(reference).map(Some) };
        if self.code.contains_key(name) {
            return Ok(None);
        }
        match self.named.iter().find(|(known, ..)| *known == name) {
            Some((.., file)) => assets.resolve(file).map(Some),
            None if name.contains('.') || reference.as_uuid().is_some() => {
                assets.resolve(reference).map(Some)
            }
            // A path has a suffix. A word without one was meant as a name, and gets the better message as that.
            None => Err(self.unknown(name).at(reference.location())),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        Error::unknown("scene", name, self.names())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|(known, ..)| known).chain(self.code.keys().map(String::as_str))
    }

    pub(super) fn build(&self, source: &SceneSource, cx: BuildContext) -> Result<Built> {
        let written = match source {
            SceneSource::Reference(reference) => {
                let origin = match self.find(reference, cx.assets())? {
                    Some(handle) => {
                        Origin { file: cx.assets().load(&handle)?, handle: Some(handle), ..Origin::default() }
                    }
                    None => {
                        let file = Arc::new(SceneFile { name: source.to_string(), ..SceneFile::default() });
                        Origin { file, code: Some(source.to_string()), ..Origin::default() }
                    }
                };
                return self.build_from(origin, cx);
            }
            SceneSource::Save(name) => self.folder.read_save(name)?,
            SceneSource::File(path) => read_json(path)?,
        };
        self.build_written(&written, cx)
    }

    /// Builds a scene whose file is not an asset.
    pub(super) fn build_written(&self, written: &Value, cx: BuildContext) -> Result<Built> {
        self.build_from(Origin { file: Arc::new(cx.decoder.decode(written)?), ..Origin::default() }, cx)
    }

    pub(super) fn build_from(&self, mut origin: Origin, mut cx: BuildContext) -> Result<Built> {
        origin.lineage = Lineage::of(origin.file, cx.assets())?;
        origin.file = origin.lineage.merged(&cx.decoder)?;
        if let Some(saved) = &origin.file.saved {
            (origin.code, cx.saved) = (saved.code.clone(), Some(saved.state.clone()));
            cx.data = if cx.data.is_null() { saved.data.clone() } else { cx.data };
        }
        origin.data = cx.data.clone();
        origin.preload = preload(&origin.file, cx.assets());
        let scene = match &origin.code {
            Some(name) => self.code.get(name).ok_or_else(|| self.unknown(name))?(&cx)
                .map_err(|error| error.with_context(format_args!("the scene `{name}` cannot be built")))?,
            None => self
                .builder
                .as_ref()
                .ok_or_else(|| unwired("scene builder", "scenes"))?
                .build(&origin.file, &cx)?,
        };
        Ok(Built { origin, scene })
    }
}

/// The handles of a scene's `preload`. One that leads nowhere is reported.
pub(super) fn preload(file: &SceneFile, assets: &crate::Assets) -> Vec<UntypedHandle> {
    file.preload
        .iter()
        .filter_map(|reference| assets.reporter().ok(assets.resolve_any(reference)))
        .flatten()
        .collect()
}
