//! The names that a pack may hold. Reading and writing go by the same rules.

use caique_core::{CompactSort, Error, Result};
use rawzip::ZipFileHeaderRecord;
use rawzip::extra_fields::ExtraFieldId;

use crate::files::memory::tidy;
use crate::files::paths::fold;

/// What the files of one pack may expand to.
const MOST_BYTES: u64 = 16 << 30;
/// Files and folders.
pub(super) const MOST_ENTRIES: usize = 250_000;
/// In bytes.
const LONGEST_PATH: usize = 1024;

/// What code page 437, the zip format's default, puts at 0x80 and up.
const CODE_PAGE_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// An entry's name, in whichever encoding its tool chose.
pub(super) fn text_of(record: &ZipFileHeaderRecord) -> String {
    let bytes = record.file_path().as_bytes();
    // After a version, this field has the checksum of the name that it stands in for.
    let unicode = record.extra_fields().find_map(|(id, field)| {
        let (sum, name) = field.strip_prefix(&[1])?.split_first_chunk()?;
        (id == ExtraFieldId::INFO_ZIP_UNICODE_PATH && *sum == rawzip::crc32(bytes).to_le_bytes())
            .then_some(name)
    });
    let widen = |&byte: &u8| match byte.checked_sub(0x80) {
        Some(high) => CODE_PAGE_437.chars().nth(high.into()).unwrap_or_default(),
        None => char::from(byte),
    };
    // Many tools write UTF-8 and do not say so.
    str::from_utf8(unicode.unwrap_or(bytes)).map_or_else(|_| bytes.iter().map(widen).collect(), str::to_owned)
}

/// A name that is safe to print, and of a length to read.
pub(super) fn quoted(name: &str) -> String {
    let start = &name[..name.floor_char_boundary(200)];
    format!("`{}{}`", start.replace(char::is_control, "\u{fffd}"), if start == name { "" } else { "..." })
}

/// The path from the pack's root that an entry's name stands for.
pub(super) fn path_of(name: &str) -> Result<String> {
    let is_absolute = matches!(name.as_bytes(), [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', ..]);
    // A lone `/` is how some tools list the root itself.
    let fault = if is_absolute && name.len() > 1 || name.split(['/', '\\']).any(|part| part == "..") {
        "leads outside the pack".into()
    } else if name.contains('\0') {
        "has a zero byte in its name".into()
    } else if name.len() > LONGEST_PATH {
        format!("has a path longer than the limit of {LONGEST_PATH} bytes")
    } else {
        return Ok(tidy(name));
    };
    Err(Error::new(format!("{} {fault}", quoted(name))))
}

pub(super) fn too_many() -> Error {
    Error::new(format!("it holds more than the limit of {MOST_ENTRIES} files and folders"))
}

/// Refuses files, given by path and size, that are too much together, or that some system could not tell apart.
pub(super) fn check_together<'a>(files: impl Iterator<Item = (&'a str, u64)>) -> Result {
    let mut total = 0_u64;
    // With the lowest character between its parts, a path is followed at once by whatever is inside it.
    let key = |(path, size): (&'a str, u64)| {
        total = total.saturating_add(size);
        (fold(path).replace('/', "\0"), path)
    };
    let mut keys: Vec<_> = files.map(key).collect();
    if total > MOST_BYTES {
        return Err(Error::new(format!("it expands past the limit of {} GiB", MOST_BYTES >> 30)));
    }
    keys.compact_sort();

    let (mut count, mut last) = (0, None::<&(String, &str)>);
    for file @ (key, path) in &keys {
        let (last_key, last_path) = last.replace(file).map_or(("", ""), |(key, path)| (key, *path));
        let clash = match key.strip_prefix(last_key) {
            Some("") if *path == last_path => format!("{} is in it twice", quoted(path)),
            Some("") => {
                format!("{} and {} are one name on Windows or macOS", quoted(last_path), quoted(path))
            }
            Some(rest) if rest.starts_with('\0') => {
                format!("{} is both a file and the folder of {}", quoted(last_path), quoted(path))
            }
            _ => {
                let shared = key.split('\0').zip(last_key.split('\0')).take_while(|(a, b)| a == b).count();
                count += key.split('\0').count() - shared;
                continue;
            }
        };
        return Err(Error::new(clash));
    }
    if count > MOST_ENTRIES { Err(too_many()) } else { Ok(()) }
}
