//! glTF 2.0 models.
//!
//! The `gltf` crate says what each part of a file holds. Its own document and readers trust counts and offsets, and
//! panic on damaged files, so the parts are linked and the buffers are read here, with every number checked.

mod accessor;
mod clips;
mod container;
mod document;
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
