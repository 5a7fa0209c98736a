//! Replacing a file so that, whenever the process dies, it is either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use crate::{Error, Result};

const UNFINISHED: &str = ".unfinished-";
/// No write takes this long, so a temporary file of this age was left by a process that died.
const ABANDONED: Duration = Duration::from_secs(600);

pub(crate) fn write_atomically(path: &Path, text: &str) -> Result {
    stream_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))
}

/// If `write` fails, the old file stays.
pub(crate) fn stream_atomically<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush()?;
        Ok(result)
    };
    replace(path, fill).map_err(|error| error.with_context(format_args!("cannot write {}", path.display())))
}

fn replace<T>(path: &Path, fill: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    let existing = fs::metadata(path).ok();
    // A pipe or a terminal can be written to, and must not be replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fill(&File::create(path)?);
    }
    // Through any link, so that the link stays one.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let (folder, name) =
        path.parent().zip(path.file_name()).ok_or(io::Error::from(io::ErrorKind::InvalidFilename))?;
    fs::create_dir_all(folder)?;
    let prefix = format!(".{}{UNFINISHED}", name.display());
    sweep(folder, &prefix);

    let temporary = folder.join(format!("{prefix}{}", std::process::id()));
    let written = File::create(&temporary).map_err(Error::from).and_then(|file| {
        existing.into_iter().try_for_each(|existing| file.set_permissions(existing.permissions()))?;
        let result = fill(&file)?;
        // Or a power cut could leave the new name on an empty file.
        file.sync_all()?;
        drop(file);
        fs::rename(&temporary, &path)?;
        Ok(result)
    });
    let result = written.inspect_err(|_| _ = fs::remove_file(&temporary))?;
    // Or a power cut could bring the old file back. Not every system lets a folder be opened.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(result)
}

fn sweep(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(prefix) && age().is_some_and(|age| age > ABANDONED)
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
