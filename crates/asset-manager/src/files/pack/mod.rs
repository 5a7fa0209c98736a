//! A pack: an asset root in one zip file.

mod index;
mod names;
mod writing;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use caique_core::{Error, Result};
use flate2::read::DeflateDecoder;
use rawzip::{FileReader, ReaderAt, ZipArchive};

use super::memory::{list_sorted, tidy};
use super::{Entry, Storage, join};
use index::Packed;
pub(crate) use writing::write_pack;

/// Read by position, so that workers decompress side by side with no lock.
type Bytes = Arc<dyn ReaderAt + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Pack {
    contents: Arc<Contents>,
    /// The folder in the pack that is the asset root.
    root: String,
}

struct Contents {
    archive: ZipArchive<Bytes>,
    files: BTreeMap<String, Packed>,
    /// The pack as messages spell it. Empty for one in memory.
    shown: String,
}

/// Whether a file is meant as a pack, by its name or its first bytes. It may still be damaged.
pub(crate) fn is_pack(file: &Path) -> bool {
    file.is_file() && (has_pack_name(file) || begins_as_zip(file))
}

pub(crate) fn has_pack_name(file: &Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip") || end.eq_ignore_ascii_case("pack"))
}

fn begins_as_zip(file: &Path) -> bool {
    let mut start = [0; 4];
    File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06")
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the pack is damaged: {cause}"))
}

impl Pack {
    pub(crate) fn open(file: &Path, shown: String) -> Result<Self> {
        let opened = File::open(file).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (length, file) = opened.map_err(|cause| Error::new(format!("cannot open {shown}: {cause}")))?;
        Self::new(Arc::new(FileReader::from(file)), length, shown)
    }

    pub(crate) fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let length = bytes.as_ref().len() as u64;
        Self::new(Arc::new(Cursor::new(bytes)), length, String::new())
    }

    fn new(bytes: Bytes, length: u64, shown: String) -> Result<Self> {
        let opened = index::read(bytes, length).and_then(|(archive, files)| {
            let contents = Arc::new(Contents { archive, files, shown: shown.clone() });
            let pack = Self { contents, root: String::new() };
            pack.check_doubtful().map(|()| pack)
        });
        opened.map_err(|error| {
            error.with_context(match &*shown {
                "" => "cannot open the pack in memory".into(),
                shown => format!("cannot open the pack {shown}"),
            })
        })
    }

    /// An honest pack has next to no such files, and each is expanded to less than the room that it takes.
    fn check_doubtful(&self) -> Result {
        for (path, file) in self.contents.files.iter().filter(|(_, file)| file.is_doubtful()) {
            let claim = || {
                format!("{} does not expand to the {} bytes that it claims", names::quoted(path), file.size())
            };
            self.expand(file, |_| Ok(())).map_err(|_| index::damaged(claim()))?;
        }
        Ok(())
    }

    pub(crate) fn rooted_at(&self, folder: &str) -> Self {
        Self { contents: self.contents.clone(), root: tidy(folder) }
    }

    fn file(&self, path: &str) -> io::Result<&Packed> {
        self.contents.files.get(&join(&self.root, path)).ok_or(io::ErrorKind::NotFound.into())
    }

    /// Hands a file to `take` piece by piece, and never more of it than its entry claims.
    fn expand(&self, file: &Packed, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let entry = self.contents.archive.get_entry(file.place);
        let entry = entry.map_err(|_| damaged("this file's header is missing"))?;
        let mut reader: Box<dyn Read> = match file.is_deflated {
            true => Box::new(DeflateDecoder::new(entry.reader())),
            false => Box::new(entry.reader()),
        };
        let (mut piece, mut left, mut sum) = ([0; 32 << 10], file.size(), flate2::Crc::new());
        loop {
            let count = match reader.read(&mut piece) {
                Ok(0) => break,
                Ok(count) => count,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) if cause.raw_os_error().is_some() => return Err(cause),
                Err(_) => return Err(damaged("this file does not decompress")),
            };
            left = left.checked_sub(count as u64).ok_or_else(|| {
                damaged(format_args!("this file expands past the {} bytes that it claims", file.size()))
            })?;
            sum.update(&piece[..count]);
            take(&piece[..count])?;
        }
        match (left, sum.sum() == file.checksum) {
            (0, true) => Ok(()),
            (0, false) => Err(damaged("this file's checksum is wrong")),
            _ => Err(damaged("this file is cut short")),
        }
    }
}

impl Storage for Pack {
    fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        list_sorted(&self.contents.files, &join(&self.root, folder))
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let file = self.file(path)?;
        if file.size() > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::new();
        self.expand(file, |piece| {
            // The size is only a claim, so memory is taken as the bytes come.
            if bytes.capacity() - bytes.len() < piece.len() {
                let more = (3 * bytes.len()).max(1 << 20).min(file.size() as usize - bytes.len());
                bytes.try_reserve_exact(more)?;
            }
            bytes.extend_from_slice(piece);
            Ok(())
        })?;
        Ok(bytes)
    }

    fn verify(&self, is_loaded: &dyn Fn(&str) -> bool) -> Vec<(String, io::Error)> {
        let prefix = if self.root.is_empty() { String::new() } else { format!("{}/", self.root) };
        let damage = |(path, file): (&String, &Packed)| {
            Some((join(&self.contents.shown, path), self.expand(file, |_| Ok(())).err()?))
        };
        let files = self.contents.files.iter();
        files
            .filter(|(path, _)| !path.strip_prefix(&prefix).is_some_and(is_loaded))
            .filter_map(damage)
            .collect()
    }

    fn name(&self, path: &str) -> String {
        let name = join(&self.contents.shown, &join(&self.root, path));
        if name.is_empty() { "the pack".into() } else { name }
    }
}
