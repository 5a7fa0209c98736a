//! Where a model's bytes are: in the chunks of a `.glb`, in data URIs, or in other files.

use base64::Engine;
use caique_core::{AssetFile, Error, LoadContext, Result, Source, Value, ValueKind, limits};
use percent_encoding::percent_decode_str;

use crate::loaders::BASE64;

const FORMATS: &str = "a model is a glTF 2.0 file: `.gltf` or `.glb`";

/// The JSON of the file that `path` led to, and its binary chunk. The kind of file is told by its content.
pub(super) fn open(file: AssetFile, path: &Value) -> Result<(Value, Option<Vec<u8>>)> {
    let AssetFile { name, path: real, bytes, .. } = file;
    let (json, binary) = match &bytes[..] {
        [] => return Err(Error::new("the file is empty")),
        [b'g', b'l', b'T', b'F', ..] => split(&bytes)?,
        _ => (bytes, None),
    };
    if json.len() as u64 > limits::JSON_BYTES {
        return Err(limits::file_too_large("its JSON", limits::JSON_BYTES));
    }
    let source = Source::new(name, json).with_path(real).with_referrer(path.location());
    if source.text().starts_with("version https://git-lfs") {
        return Err(Error::new("it is a Git LFS pointer, not the model").with_help("run `git lfs pull`"));
    }
    if !source.text().trim_start().starts_with(['{', '/']) {
        return Err(Error::new("it is not glTF").with_note(FORMATS));
    }
    let root = Value::parse(source)?;
    if root.kind() != ValueKind::Object || root.field("asset").is_none() {
        return Err(Error::new("it is not glTF: it has no `asset`").with_note(FORMATS));
    }
    Ok((root, binary))
}

fn split(bytes: &[u8]) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let short = |needed: usize| {
        Error::new("the file ends too early")
            .with_note(format!("it has {} bytes, and needs at least {needed}", bytes.len()))
    };
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(|| short(at.saturating_add(4)));
        word.map(|word| u32::from_le_bytes(*word) as usize)
    };
    let (version, length) = (word(4)?, word(8)?);
    if version != 2 {
        return Err(Error::new(format!("it is version {version} of binary glTF")).with_note(FORMATS));
    }
    if length > bytes.len() {
        return Err(short(length));
    }
    let (mut json, mut binary, mut at) = (None, None, 12);
    while at + 8 <= length {
        let end = (at + 8).saturating_add(word(at)?);
        let chunk = bytes.get(at + 8..end).ok_or_else(|| short(end))?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        at = end;
    }
    let json = json.ok_or("it has no JSON chunk")?;
    // Some exporters pad the JSON with zeros in place of spaces.
    let end = json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    Ok((json[..end].to_vec(), binary.map(<[u8]>::to_vec)))
}

/// What a `uri` leads to.
pub(super) enum Target {
    Data(Vec<u8>),
    /// A path for the asset manager, which points to the `uri` in messages.
    File(Value),
}

pub(super) fn follow(uri: &Value, cx: &LoadContext<'_>) -> Result<Target> {
    let (text, at) = uri.as_str().zip(uri.location()).ok_or_else(|| uri.expected("a URI"))?;
    if text.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
        return data(text).map(Target::Data).map_err(|error| error.at(at));
    }
    if text.contains("://") && !text.starts_with("res://") {
        let error = uri.error("only files under the asset root can be read");
        return Err(error.with_help("put the file beside the model, and name it by a relative path"));
    }
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    // Not every exporter encodes, so a `%` may be part of the name.
    let exists = |path: &str| cx.locate(path, at.source()).is_ok();
    let path = if !exists(&decoded) && exists(text) { text } else { &decoded };
    Ok(Target::File(Value::string_at(path, at.clone())))
}

fn data(uri: &str) -> Result<Vec<u8>> {
    let (kind, text) = uri.split_once(',').ok_or("this data URI has no `,`")?;
    let bytes: std::borrow::Cow<'_, [u8]> = percent_decode_str(text).into();
    if !kind.to_ascii_lowercase().ends_with(";base64") {
        return Ok(bytes.into_owned());
    }
    BASE64.decode(bytes).map_err(|cause| Error::new("this data URI is not valid base64").with_note(cause))
}
