//! An asset root whose messages can be looked at.

use std::path::Path;
use std::sync::Arc;

use caique_asset_manager::AssetStore;
use caique_core::glam::Vec3;
use caique_core::{
    Asset, Assets, Conventions, Error, Handle, Mesh, Reporter, Severity, Source, Value, Vertex,
};

pub(crate) const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

pub(crate) struct Project {
    pub assets: Assets,
}

impl Project {
    pub(crate) fn new<B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (&'static str, B)>) -> Self {
        Self::open(&AssetStore::memory(files), "")
    }

    pub(crate) fn empty() -> Self {
        Self::new::<&str>([])
    }

    pub(crate) fn open(store: &AssetStore, root: impl AsRef<Path>) -> Self {
        Self { assets: store.open_root(root, Reporter::collecting()).unwrap() }
    }

    pub(crate) fn under(self, conventions: Conventions) -> Self {
        let mut settings = self.assets.manager().settings();
        settings.conventions = conventions;
        self.assets.manager().set_settings(settings);
        self
    }

    /// The handle for `json`, as if it were written in the file `path`.
    #[track_caller]
    pub(crate) fn named_in<T: Asset>(&self, path: &str, json: &str) -> Handle<T> {
        self.assets.resolve(&Value::parse(Source::new(path, json).with_path(path)).unwrap()).unwrap()
    }

    /// The handle for `json`, written in a file at the root.
    #[track_caller]
    pub(crate) fn named<T: Asset>(&self, json: &str) -> Handle<T> {
        self.named_in("here.json", json)
    }

    /// An asset that must load without a message.
    #[track_caller]
    pub(crate) fn data<T: Asset>(&self, handle: &Handle<T>) -> Arc<T> {
        let asset = self.assets.load(handle).unwrap();
        self.assert_silent();
        asset
    }

    #[track_caller]
    pub(crate) fn load<T: Asset>(&self, path: &str) -> Arc<T> {
        self.data(&self.assets.handle(path))
    }

    /// Loads an asset that must give exactly one warning.
    #[track_caller]
    pub(crate) fn warns<T: Asset>(&self, path: &str, parts: &[&str]) -> Arc<T> {
        let asset = self.assets.load(&self.assets.handle(path)).unwrap();
        self.assert_said(Severity::Warning, parts);
        asset
    }

    /// Loads an asset that must fail with exactly one error.
    #[track_caller]
    pub(crate) fn refuses<T: Asset>(&self, handle: &Handle<T>, parts: &[&str]) {
        assert!(self.assets.load(handle).is_err(), "{handle:?} loaded");
        self.assert_said(Severity::Error, parts);
    }

    pub(crate) fn messages(&self) -> Vec<Error> {
        self.assets.reporter().take()
    }

    #[track_caller]
    pub(crate) fn assert_silent(&self) {
        let messages = self.messages();
        assert!(messages.is_empty(), "{messages:?}");
    }

    /// There was one message since the last look, and it holds each of `parts`.
    #[track_caller]
    pub(crate) fn assert_said(&self, severity: Severity, parts: &[&str]) {
        let [message] = <[Error; 1]>::try_from(self.messages()).unwrap();
        let text = message.to_string();
        assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
        assert_eq!(message.severity(), severity, "{text}");
    }
}

pub(crate) fn triangles(mesh: &Mesh) -> Vec<[Vertex; 3]> {
    let corners = |indices: &[u32; 3]| indices.map(|index| mesh.vertices()[index as usize]);
    mesh.indices().as_chunks().0.iter().map(corners).collect()
}

/// As long as the triangle's area, and pointing to the side from which it is counter-clockwise.
pub(crate) fn facing(triangle: &[Vertex; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| vertex.position);
    (b - a).cross(c - a) / 2.0
}
