//! glTF files that the tests build themselves.

mod clips;
mod damage;
mod materials;
mod meshes;
mod nodes;

use std::sync::Arc;

use base64::Engine;
use caique_core::{Mesh, Model};
use serde_json::{Value as Json, json};

use crate::project::Project;

const CORNERS: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const F32: u32 = 5126;

#[derive(Clone)]
struct File {
    json: Json,
    data: Vec<u8>,
}

fn bytes_of(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes))
}

impl File {
    /// One node that shows one primitive with these positions.
    fn showing(positions: &[f32]) -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "Sail", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        });
        let mut file = Self { json, data: Vec::new() };
        file.floats("VEC3", positions);
        file
    }

    fn triangle() -> Self {
        Self::showing(&CORNERS)
    }

    /// Sets what a JSON pointer leads to, making its last key if need be.
    fn with(mut self, pointer: &str, value: Json) -> Self {
        let (owner, key) = pointer.rsplit_once('/').unwrap();
        match self.json.pointer_mut(pointer) {
            Some(old) => *old = value,
            None => self.json.pointer_mut(owner).unwrap()[key] = value,
        }
        self
    }

    fn primitive(&mut self) -> &mut Json {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn push(&mut self, list: &str, item: Json) -> usize {
        let mut items = self.json[list].as_array().cloned().unwrap_or_default();
        items.push(item);
        self.json[list] = items.clone().into();
        items.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.data.len() }]);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, shape: &str, kind: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({ "bufferView": view, "type": shape, "componentType": kind, "count": count }),
        )
    }

    fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let width = if shape == "MAT4" { 16 } else { shape[3..].parse().unwrap_or(1) };
        self.accessor(shape, F32, numbers.len() / width, &bytes_of(numbers))
    }

    fn attribute(&mut self, name: &str, shape: &str, numbers: &[f32]) {
        self.primitive()["attributes"][name] = self.floats(shape, numbers).into();
    }

    fn indices(&mut self, indices: &[u8]) {
        self.primitive()["indices"] = self.accessor("SCALAR", U8, indices.len(), indices).into();
    }

    fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (length, data) = (word(28 + text.len() + self.data.len()), &self.data);
        [b"glTF", &word(2)[..], &length, &word(text.len()), b"JSON", &text, &word(data.len()), b"BIN\0", data]
            .concat()
    }

    /// As a `.gltf` whose buffer is at `uri`.
    fn text(&self, uri: &str) -> Vec<u8> {
        serde_json::to_vec_pretty(&self.clone().with("/buffers/0/uri", uri.into()).json).unwrap()
    }

    fn project(&self) -> Project {
        Project::new([("a.glb", self.glb())])
    }

    #[track_caller]
    fn model(&self) -> Arc<Model> {
        self.project().load("a.glb")
    }

    #[track_caller]
    fn mesh(&self) -> Arc<Mesh> {
        first_mesh(&self.project(), "a.glb")
    }

    #[track_caller]
    fn is_refused(&self, cause: &str) {
        let project = self.project();
        project.refuses(&project.assets.handle::<Model>("a.glb"), &["cannot read", "a.glb", cause]);
    }
}

#[track_caller]
fn first_mesh(project: &Project, path: &str) -> Arc<Mesh> {
    project.data(project.load::<Model>(path).nodes()[0].mesh.as_ref().unwrap())
}
