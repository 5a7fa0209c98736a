//! Replacing a file so that, whenever the process dies, it is either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crate::{Error, Result};

const UNFINISHED: &str = ".unfinished-";
/// No write takes this long, so a temporary file of this age was left by a process that died.
const ABANDONED: Duration = Duration::from_secs(600);

pub(crate) fn write_atomically(path: &Path, text: &str) -> Result {
    replace(path, text.as_bytes())
        .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A pipe or a terminal can be written to, and must not be replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    // Through any link, so that the link stays one.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
    fs::create_dir_all(folder)?;
    let prefix = format!(".{}{UNFINISHED}", name.display());
    sweep(folder, &prefix);

    let temporary = folder.join(format!("{prefix}{}", std::process::id()));
    let written = File::create(&temporary).and_then(|mut file| {
        existing.into_iter().try_for_each(|existing| file.set_permissions(existing.permissions()))?;
        file.write_all(bytes)?;
        // Or a power cut could leave the new name on an empty file.
        file.sync_all()
    });
    written.and_then(|()| fs::rename(&temporary, &path)).inspect_err(|_| _ = fs::remove_file(&temporary))?;
    // Or a power cut could bring the old file back. Not every system lets a folder be opened.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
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
