//! Reading a pack's list of files, and refusing one that cannot be trusted.

use std::collections::BTreeMap;

use caique_core::{CompactCollect, CompactSort, Error, Result, limits};
use rawzip::{
    CompressionMethod, ErrorKind, MAX_CENTRAL_DIRECTORY_RECORD_SIZE, ZipArchive, ZipArchiveEntryWayfinder,
    ZipFileHeaderRecord, ZipLocator,
};

use super::Bytes;
use super::names::{MOST_ENTRIES, check_together, path_of, quoted, text_of, too_many};

/// At its best, deflate spends two bits on a run of 258 bytes.
const BEST_RATIO: u64 = 1032;
/// The part of the header before a file's bytes that has a fixed length.
const HEADER_BYTES: u64 = 30;

/// One file of a pack.
pub(super) struct Packed {
    pub place: ZipArchiveEntryWayfinder,
    pub is_deflated: bool,
    pub checksum: u32,
    start: u64,
}

impl Packed {
    /// What it claims to expand to.
    pub(super) fn size(&self) -> u64 {
        self.place.uncompressed_size_hint()
    }

    /// Whether it takes more room than any deflater needs for what it claims, as a bomb that hides its size does.
    pub(super) fn is_doubtful(&self) -> bool {
        self.place.compressed_size_hint() > self.size() + self.size() / 8 + 16
    }

    fn new(record: &ZipFileHeaderRecord, path: &str) -> Result<Self> {
        let (name, method) = (|| quoted(path), record.compression_method());
        let (size, packed) = (record.uncompressed_size_hint(), record.compressed_size_hint());
        if record.flags().is_encrypted() {
            return Err(Error::new(format!("{} needs a password", name())));
        }
        let is_deflated = method == CompressionMethod::DEFLATE;
        if !is_deflated && method != CompressionMethod::STORE {
            let method = method.name().unwrap_or("an unknown method");
            return Err(Error::new(format!("{} is compressed with {method}", name()))
                .with_help("only deflate is read; the `pack` command writes that"));
        }
        if size > limits::FILE_BYTES {
            return Err(limits::file_too_large(&name(), limits::FILE_BYTES));
        }
        if if is_deflated { size > packed.saturating_mul(BEST_RATIO) } else { size != packed } {
            return Err(damaged(format_args!("{} claims to make {size} bytes of {packed}", name())));
        }
        let (place, start) = (record.wayfinder(), record.local_header_offset());
        Ok(Self { place, is_deflated, checksum: record.crc32(), start })
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("it is damaged: {cause}")).with_help("copy it again, or pack the game again")
}

fn explain(error: rawzip::Error) -> Error {
    match error.into_kind() {
        ErrorKind::IO(cause) if cause.raw_os_error().is_some() => cause.into(),
        ErrorKind::MissingEndOfCentralDirectory | ErrorKind::Eof | ErrorKind::IO(_) => {
            Error::new("it is cut short, or is not a zip file")
                .with_help("copy it again, or pack the game again")
        }
        _ => damaged("its list of files cannot be read"),
    }
}

/// What macOS adds to a zip, to keep a file's attributes.
fn is_apple_double(path: &str) -> bool {
    path.split('/').any(|part| part == "__MACOSX" || part.starts_with("._"))
}

/// Nothing is decompressed, and no count or size that the pack claims decides how much memory is taken.
pub(super) fn read(bytes: Bytes, length: u64) -> Result<(ZipArchive<Bytes>, BTreeMap<String, Packed>)> {
    let mut buffer = vec![0; MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let located = ZipLocator::new().locate_in_reader(bytes, &mut buffer, length);
    let archive = located.map_err(|(_, error)| explain(error))?;

    let (mut files, mut count) = (Vec::new(), 0);
    let mut records = archive.entries(&mut buffer);
    while let Some(record) = records.next_entry().map_err(explain)? {
        count += 1;
        if count > MOST_ENTRIES as u64 {
            return Err(too_many());
        }
        let written = text_of(&record);
        let path = path_of(&written)?;
        if record.mode().is_symlink() {
            return Err(Error::new(format!("{} is a link", quoted(&path)))
                .with_help("pack the file that it leads to, as the `pack` command does"));
        }
        // Some tools mark a folder by its attributes alone.
        let is_marked =
            record.mode().value() & 0o170_000 == 0o040_000 && record.uncompressed_size_hint() == 0;
        if !(is_marked || written.ends_with(['/', '\\']) || path.is_empty() || is_apple_double(&path)) {
            let file = Packed::new(&record, &path)?;
            files.push((path, file));
        }
    }
    // A tool that knows no Zip64 lets the count wrap around.
    if count as u16 != archive.entries_hint() as u16 {
        return Err(damaged(format_args!("it lists {count} of its {} entries", archive.entries_hint())));
    }
    check_together(files.iter().map(|(path, file)| (path.as_str(), file.size())))?;
    check_apart(&mut files, archive.directory_offset())?;
    Ok((archive, files.into_iter().compact_collect()))
}

/// Entries that share their bytes let a small pack expand to any size.
fn check_apart(files: &mut [(String, Packed)], list_start: u64) -> Result {
    files.compact_sort_by_key(|(_, file)| file.start);
    for (index, (path, file)) in files.iter().enumerate() {
        let end = file.start.saturating_add(HEADER_BYTES).saturating_add(file.place.compressed_size_hint());
        if end > list_start {
            return Err(damaged(format_args!("{} reaches past its end", quoted(path))));
        }
        if let Some((other, _)) = files.get(index + 1).filter(|(_, next)| end > next.start) {
            return Err(damaged(format_args!("{} and {} overlap", quoted(path), quoted(other))));
        }
    }
    Ok(())
}
