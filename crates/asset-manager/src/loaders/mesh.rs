//! Meshes, from OBJ files and from built-in names.

use std::sync::Arc;

use caique_core::{LoadContext, Loader, Mesh, Result, Value};

use super::{Wrapper, built_in_name, obj, shapes};

pub(super) struct MeshLoader;

impl Loader for MeshLoader {
    type Asset = Mesh;
    const EXTENSIONS: &[&str] = &["obj"];

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Mesh>> {
        Wrapper::load(description, cx)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Mesh>> {
        let written = path.as_str().unwrap_or_default();
        let mesh = match built_in_name(written) {
            Some(name) => shapes::shape(name, cx.settings().conventions),
            None if written.to_ascii_lowercase().ends_with(".obj") => obj::load(&cx.read_text(path)?, cx),
            None => Err(path
                .expected("an `.obj` file, a `.mesh.json` file or a `builtin:` mesh")
                .with_help("a `.gltf` or `.glb` file goes in the `model` component")),
        };
        mesh.map(Arc::new)
    }
}
