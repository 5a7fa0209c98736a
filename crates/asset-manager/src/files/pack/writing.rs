//! Writing a pack: which files go in, and the same bytes for the same files.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use caique_core::{AppFile, AssetKind, CompactSort, Error, Result, limits};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use super::names::{MOST_ENTRIES, check_together, path_of, quoted, too_many};
use crate::files::paths::composed;
use crate::files::{CACHE_TAG, Entry, Root, join};

/// The zip's comment, and so its last bytes. It tells an earlier pack among the assets, whatever that is called.
const MARK: &[u8] = b"A pack of the Caique game engine";
/// The start of 1980, which is the earliest time that a zip can hold.
const TIME: i64 = 315_532_800;

/// Names, and ends of names, of what compilers, editors and file managers leave about.
const LEFT_OUT_NAMES: [&str; 7] =
    ["cargo.toml", "cargo.lock", "desktop.ini", "thumbs.db", "__macosx", "__pycache__", "node_modules"];
const LEFT_OUT_ENDS: [&str; 7] = ["~", ".rs", ".exe", ".dll", ".pdb", ".so", ".dylib"];
/// How a program begins on Linux, and on macOS for one processor or several.
const PROGRAMS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// Deflate would only slow these down.
const COMPRESSED: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".ogg", ".mp3"];

/// Writes the pack that is to become `file`, and returns how many files it holds. `used` are those that the game is
/// known to read, which go in whatever they are called.
pub(crate) fn write_pack(
    root: &Root,
    app: &str,
    used: &BTreeSet<String>,
    file: &Path,
    out: &mut dyn Write,
) -> Result<usize> {
    if file.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) && !has_mark(file) {
        return Err(Error::new("it is not a pack that `pack` wrote, and is not overwritten")
            .with_help("write to another name, or delete the file"));
    }
    let mut paths = candidates(root)?;
    let itself = root.path_of(file);
    paths.retain(|path| Some(path) != itself.as_ref());
    paths.extend(used.iter().cloned());
    // With one app, the pack needs no more words to run.
    paths.retain(|path| path == app || path.contains('/') || !AssetKind::of::<AppFile>().matches(path));
    let mut named: Vec<_> = paths.iter().map(|path| (composed(path), path)).collect();
    named.compact_sort();

    let (mut zip, mut packed) = (ZipArchiveWriter::new(out), Vec::new());
    zip.set_comment(MARK);
    for (name, path) in &named {
        let bytes = root.read_path(path, limits::FILE_BYTES)?;
        let is_built = bytes.ends_with(MARK) || PROGRAMS.iter().any(|start| bytes.starts_with(start));
        if is_built && !used.contains(*path) {
            continue;
        }
        if path_of(name).is_ok_and(|read_back| read_back != *name) {
            return Err(Error::new(format!("{} has a `\\` in its name", quoted(name))));
        }
        path_of(name)?;
        add(&mut zip, name, &bytes)?;
        packed.push((name.as_str(), bytes.len() as u64));
    }
    check_together(packed.iter().copied())?;
    zip.finish().map_err(Error::new)?;
    Ok(packed.len())
}

fn has_mark(file: &Path) -> bool {
    let mut end = [0; MARK.len()];
    let read = |mut file: File| {
        file.seek(SeekFrom::End(-(MARK.len() as i64))).and_then(|_| file.read_exact(&mut end))
    };
    File::open(file).and_then(read).is_ok() && end == MARK
}

fn is_left_out(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || LEFT_OUT_NAMES.contains(&&*name)
        || LEFT_OUT_ENDS.iter().any(|end| name.ends_with(end))
}

/// Every file that is not hidden, ignored or left by a tool. One that links lead to is there under each of its paths.
fn candidates(root: &Root) -> Result<BTreeSet<String>> {
    let (mut files, mut count) = (BTreeSet::new(), 0);
    let mut folders = vec![(String::new(), Vec::<PathBuf>::new())];
    while let Some((folder, mut above)) = folders.pop() {
        let place = root.real_place(&folder);
        // Links may lead in circles.
        if place.as_ref().is_some_and(|place| above.contains(place)) {
            continue;
        }
        above.extend(place);
        let entries = root.list_afresh(&folder)?;
        if !folder.is_empty() && entries.iter().any(|entry| entry.name.eq_ignore_ascii_case(CACHE_TAG)) {
            continue;
        }
        let is_ignored = |entry: &Entry| root.is_ignored(&join(&folder, &entry.name), entry.is_folder);
        for entry in entries.iter().filter(|entry| !is_left_out(&entry.name) && !is_ignored(entry)) {
            count += 1;
            match entry.is_folder {
                true => folders.push((join(&folder, &entry.name), above.clone())),
                false => _ = files.insert(join(&folder, &entry.name)),
            }
        }
        if count > MOST_ENTRIES {
            return Err(too_many());
        }
    }
    Ok(files)
}

fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn add(zip: &mut ZipArchiveWriter<&mut dyn Write>, name: &str, bytes: &[u8]) -> Result {
    let is_compressed = COMPRESSED.iter().any(|end| name.to_ascii_lowercase().ends_with(end));
    let deflated = (!is_compressed).then(|| deflate(bytes)).transpose()?;
    let (method, body) = match &deflated {
        Some(deflated) if deflated.len() < bytes.len() => (CompressionMethod::DEFLATE, &deflated[..]),
        _ => (CompressionMethod::STORE, bytes),
    };
    let file = zip.new_file(name).compression_method(method).last_modified(UtcDateTime::from_unix(TIME));
    let (mut entry, _) = file.unix_permissions(0o644).start().map_err(Error::new)?;
    entry.write_all(body)?;
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    entry.finish(DataDescriptorOutput::new(sum.sum(), bytes.len() as u64)).map(drop).map_err(Error::new)
}
