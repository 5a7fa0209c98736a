//! glTF 2.0 models.
//!
//! The `gltf` crate trusts counts and offsets, panics on damaged files, and takes a tenth of a game's build. So the
//! parts are read and linked here, with every number checked.

mod accessor;
mod clips;
mod container;
mod document;
mod json;
mod materials;
mod meshes;
mod nodes;
mod primitive;

use std::sync::Arc;

use caique_core::{LoadContext, Loader, Model, Result, Value};

use super::Wrapper;
use document::Document;

pub(super) struct ModelLoader;

impl Loader for ModelLoader {
    type Asset = Model;
    const EXTENSIONS: &[&str] = &["gltf", "glb"];

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Model>> {
        Wrapper::load(description, cx)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Model>> {
        let file = cx.read(path)?;
        let name = file.name.clone();
        let model = container::open(file, path).and_then(|(root, binary)| {
            let document = Document::read(root, binary, cx)?;
            let tree = nodes::read(&document)?;
            let clips = clips::read(&document, &tree.places)?;
            Model::new(tree.nodes, clips)
        });
        model.map(Arc::new).map_err(|error| error.with_context(format_args!("cannot read {name}")))
    }
}
