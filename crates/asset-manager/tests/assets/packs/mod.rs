//! Packs: zips as other tools make them, and those that must be refused.

mod reading;
mod refusing;

use std::io::Write;
use std::sync::Arc;

use caique_asset_manager::AssetStore;
use caique_core::{Asset, AssetManagerFactory, AssetRequest, LoadContext, Loader, Reporter, Result, Value};
use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::project::Project;

/// One entry of a zip. Any of its fields can be made to lie.
#[derive(Clone)]
struct Item {
    name: Vec<u8>,
    body: Vec<u8>,
    method: u16,
    flags: u16,
    checksum: u32,
    size: u32,
    mode: u32,
    extra: Vec<u8>,
    /// Where the list says that it starts, in place of the truth.
    start: Option<u32>,
}

fn stored(name: impl AsRef<[u8]>, bytes: impl AsRef<[u8]>) -> Item {
    let (name, body) = (name.as_ref().to_vec(), bytes.as_ref().to_vec());
    let (checksum, size) = (rawzip::crc32(&body), body.len() as u32);
    Item { name, body, method: 0, flags: 0, checksum, size, mode: 0o100_644, extra: Vec::new(), start: None }
}

fn deflated(name: impl AsRef<[u8]>, bytes: impl AsRef<[u8]>) -> Item {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    Item { body: encoder.finish().unwrap(), method: 8, ..stored(name, bytes) }
}

/// Written by hand, since no library writes what a reader must refuse.
fn zip(items: &[Item]) -> Vec<u8> {
    let (mut bodies, mut list) = (Vec::new(), Vec::new());
    for item in items {
        let mut fields = [20, item.flags, item.method, 0, 33].map(u16::to_le_bytes).concat();
        fields.extend([item.checksum, item.body.len() as u32, item.size].map(u32::to_le_bytes).concat());
        fields.extend([item.name.len(), item.extra.len()].map(|count| (count as u16).to_le_bytes()).concat());
        let place =
            [item.mode << 16, item.start.unwrap_or(bodies.len() as u32)].map(u32::to_le_bytes).concat();
        list.extend([&b"PK\x01\x02\x14\x03"[..], &fields, &[0; 6], &place, &item.name, &item.extra].concat());
        bodies.extend([&b"PK\x03\x04"[..], &fields, &item.name, &item.extra, &item.body].concat());
    }
    let counts = [0, 0, items.len() as u16, items.len() as u16].map(u16::to_le_bytes).concat();
    let place = [list.len() as u32, bodies.len() as u32].map(u32::to_le_bytes).concat();
    [&bodies[..], &list, b"PK\x05\x06", &counts, &place, &[0; 2]].concat()
}

/// A file's bytes, as they are.
#[derive(Debug)]
struct Blob(Vec<u8>);

impl Asset for Blob {
    const NAME: &'static str = "blob";
    const SUFFIX: &'static str = ".blob.json";
}

struct BlobLoader;

impl Loader for BlobLoader {
    type Asset = Blob;
    const EXTENSIONS: &'static [&'static str] = &["bin"];

    fn load(&self, description: &Value, _: &LoadContext) -> Result<Arc<Blob>> {
        Err(description.expected("a path"))
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext) -> Result<Arc<Blob>> {
        Ok(Arc::new(Blob(cx.read(path)?.bytes)))
    }
}

fn store(bytes: Vec<u8>) -> AssetStore {
    AssetStore::pack(bytes).loader(BlobLoader)
}

/// Opens the app that `path` leads to.
fn open_app(store: &AssetStore, path: impl Into<std::path::PathBuf>) -> Result<Project> {
    let mut request = AssetRequest::default();
    (request.app, request.reporter) = (path.into(), Reporter::collecting());
    Ok(Project { assets: store.open(request)?.assets })
}
