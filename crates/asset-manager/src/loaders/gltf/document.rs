//! The parts of a glTF file, each with the place where it was written.

use std::cell::Cell;
use std::ops::Deref;

use caique_core::{Error, LoadContext, Result, Severity, Value, ValueKind};
use serde::de::DeserializeOwned;

use super::container::{Target, follow};
use super::json::{self, Index};

const EXTENSIONS: [&str; 5] = [
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// Parts may share their data, and an accessor may have none, so a small file can ask for any amount of memory. A
/// model may have this many corners, keys and joints, and so many more for each byte of its buffers.
const FREE_ELEMENTS: usize = 1 << 20;
const ELEMENTS_PER_BYTE: usize = 2;

/// One object of the file.
pub(super) struct Part<T> {
    data: T,
    pub written: Value,
}

impl<T: DeserializeOwned> Part<T> {
    pub(super) fn read(written: Value) -> Result<Self> {
        Ok(Self { data: written.decode()?, written })
    }
}

impl<T> Part<T> {
    /// A part that was read with the one that holds it.
    pub(super) fn of(data: T, written: Value) -> Self {
        Self { data, written }
    }

    /// The value of a key, or else the whole object: something for a message to point at.
    pub(super) fn key(&self, key: &str) -> Value {
        self.written.field(key).unwrap_or_else(|| self.written.clone())
    }

    /// The error for a value of `key` that is not one of its fixed set.
    pub(super) fn no_such(&self, key: &str) -> Error {
        self.key(key).error(format!("glTF has no such `{key}`"))
    }
}

impl<T> Deref for Part<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.data
    }
}

/// The items of the list that is `owner`'s `key`, if it has one.
pub(super) fn items(owner: &Value, key: &str) -> Result<Vec<Value>> {
    match owner.field(key) {
        Some(list) if list.kind() != ValueKind::List && !list.is_blank() => Err(list.expected("a list")),
        list => Ok(list.iter().flat_map(Value::items).collect()),
    }
}

/// A list of parts that others refer to by their places.
pub(super) struct List<T> {
    key: &'static str,
    pub parts: Vec<Part<T>>,
}

impl<T: DeserializeOwned> List<T> {
    pub(super) fn read(owner: &Value, key: &'static str) -> Result<Self> {
        let mut parts = Vec::new();
        for written in items(owner, key)? {
            parts.push(Part::read(written)?);
        }
        Ok(Self { key, parts })
    }

    /// The part that was referred to at `from`.
    pub(super) fn get(&self, index: Index, from: &Value) -> Result<&Part<T>> {
        let (key, count) = (self.key, self.parts.len());
        let missing = || from.error(format!("there is no `{key}[{index}]`: the list has {count}"));
        self.parts.get(index as usize).ok_or_else(missing)
    }
}

pub(super) struct Document<'a> {
    pub cx: &'a LoadContext<'a>,
    pub root: Value,
    pub accessors: List<json::Accessor>,
    pub images: List<json::Image>,
    pub materials: List<json::Material>,
    pub meshes: List<json::Mesh>,
    pub nodes: List<json::Node>,
    pub samplers: List<json::Sampler>,
    pub skins: List<json::Skin>,
    pub textures: List<json::Texture>,
    views: List<json::View>,
    buffers: List<json::Buffer>,
    /// The bytes of each buffer.
    contents: Vec<Vec<u8>>,
    /// How many more elements may be read.
    budget: Cell<usize>,
}

impl<'a> Document<'a> {
    pub(super) fn read(root: Value, mut binary: Option<Vec<u8>>, cx: &'a LoadContext<'a>) -> Result<Self> {
        check_support(&root, cx)?;
        let buffers = List::<json::Buffer>::read(&root, "buffers")?;
        let (mut contents, mut total) = (Vec::new(), 0);
        for buffer in &buffers.parts {
            contents.push(content(buffer, &mut binary, cx)?);
            total += contents.last().map_or(0, Vec::len);
            if total as u64 > caique_core::limits::FILE_BYTES {
                let error = caique_core::limits::file_too_large("its data", caique_core::limits::FILE_BYTES);
                return Err(error.at(buffer.written.location()));
            }
        }
        Ok(Self {
            accessors: List::read(&root, "accessors")?,
            images: List::read(&root, "images")?,
            materials: List::read(&root, "materials")?,
            meshes: List::read(&root, "meshes")?,
            nodes: List::read(&root, "nodes")?,
            samplers: List::read(&root, "samplers")?,
            skins: List::read(&root, "skins")?,
            textures: List::read(&root, "textures")?,
            views: List::read(&root, "bufferViews")?,
            budget: Cell::new(total.saturating_mul(ELEMENTS_PER_BYTE).saturating_add(FREE_ELEMENTS)),
            cx,
            root,
            buffers,
            contents,
        })
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Index, from: &Value) -> Result<(&[u8], Option<usize>)> {
        let view = self.views.get(index, from)?;
        self.buffers.get(view.buffer, &view.key("buffer"))?;
        let (all, start) = (&self.contents[view.buffer as usize], view.byte_offset.unwrap_or(0));
        let end = start.saturating_add(view.byte_length);
        if end > all.len() as u64 {
            return Err(view
                .written
                .error(format!("this view ends at byte {end} of a buffer of {}", all.len())));
        }
        Ok((
            &all[start as usize..end as usize],
            view.byte_stride.map(|stride| stride as usize).filter(|&step| step > 0),
        ))
    }

    /// Takes leave to keep `count` more elements.
    pub(super) fn spend(&self, count: usize, on: &Value) -> Result {
        let left = self.budget.get().checked_sub(count).ok_or_else(|| {
            on.error("the model expands to far more data than it holds").with_note(format!(
                "the limit is {FREE_ELEMENTS} corners, keys and joints, and {ELEMENTS_PER_BYTE} more for each byte"
            ))
        });
        left.map(|left| self.budget.set(left))
    }

    /// Says once for the file that something in it is left out.
    pub(super) fn leave_out(&self, what: &str, list: &str) {
        let place = self.root.entries().find(|(key, _)| key.as_str() == Some(list));
        let warning = Error::warning(format!("{what} are not supported, and are left out"));
        self.cx.assets().reporter().report(warning.at(place.and_then(|(key, _)| key.location())));
    }
}

fn content(
    buffer: &Part<json::Buffer>,
    binary: &mut Option<Vec<u8>>,
    cx: &LoadContext<'_>,
) -> Result<Vec<u8>> {
    let (mut bytes, name) = match buffer.uri.as_ref().map(|_| follow(&buffer.key("uri"), cx)).transpose()? {
        Some(Target::Data(bytes)) => (bytes, "the data URI".to_owned()),
        Some(Target::File(path)) => cx.read(&path).map(|file| (file.bytes, file.name))?,
        None => {
            let missing = || buffer.written.error("this buffer has no `uri`, and no binary chunk holds it");
            (binary.take().ok_or_else(missing)?, "the binary chunk".to_owned())
        }
    };
    let (has, needs) = (bytes.len(), buffer.byte_length);
    if (has as u64) < needs {
        return Err(buffer
            .key("byteLength")
            .error(format!("{name} ends too early: it has {has} of {needs} bytes")));
    }
    bytes.truncate(needs as usize);
    Ok(bytes)
}

fn check_support(root: &Value, cx: &LoadContext<'_>) -> Result {
    let asset = Part::<json::Asset>::read(root.field("asset").unwrap_or_default())?;
    if asset.version.split('.').next() != Some("2") {
        return Err(asset
            .key("version")
            .error(format!("it is glTF {}, and only 2.0 is read", asset.version)));
    }
    let unsupported = |key| -> Result<Vec<(String, Value)>> {
        let names: Result<Vec<(String, _)>> =
            items(root, key)?.into_iter().map(|written| Ok((written.decode()?, written))).collect();
        Ok(names?.into_iter().filter(|(name, _)| !EXTENSIONS.contains(&name.as_str())).collect())
    };
    let supported = format!("supported: {}", EXTENSIONS.join(", "));
    let required = unsupported("extensionsRequired")?;
    if let Some((_, first)) = required.first() {
        let names = required.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join("`, `");
        let error = first.error(format!("it requires an extension that is not supported: `{names}`"));
        return Err(error.with_note(supported).with_help("export it again without that"));
    }
    for (name, written) in unsupported("extensionsUsed")? {
        let effect = if name == "KHR_lights_punctual" { "its lights are left out" } else { "is ignored" };
        let warning = written.error(format!("the extension `{name}` is not supported, and {effect}"));
        cx.assets().reporter().report(warning.with_note(&supported).with_severity(Severity::Warning));
    }
    Ok(())
}
