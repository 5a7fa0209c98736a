//! What is in each folder, kept in memory and kept fresh, so that a frame need not ask the disk.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use caique_core::{CompactSort, Naming, Result};
use foldhash::{HashMap, HashSet};

use super::paths::{fold, folder_of};
use super::watcher::{Changes, Watcher};
use super::{CACHE_TAG, Entry, Root, is_hidden, join};
use crate::lock;

/// A folder's entries by their [folded](fold) names. Where two differ only in case, both are there.
type Listing = HashMap<String, Vec<Entry>>;

/// No more are surveyed, since an app file may lie in a folder with all sorts of other things.
pub(crate) const SURVEYED_FOLDERS: usize = 500;

/// What a name may be looked up in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sight {
    /// Anything, however long that takes.
    Disk,
    /// Whatever has been read so far.
    Memory,
    /// Only what was read before the first scene, which is the same in every run.
    Surveyed,
}

impl From<&Naming> for Sight {
    fn from(naming: &Naming) -> Self {
        match (naming.is_in_frame, naming.is_repeatable) {
            (false, _) => Self::Disk,
            (true, false) => Self::Memory,
            (true, true) => Self::Surveyed,
        }
    }
}

#[derive(Default)]
pub(super) struct Listings {
    /// Frames read it, so it is never held while the disk is asked. A folder that is in it stays in it.
    known: RwLock<HashMap<String, Arc<Listing>>>,
    /// Held while a folder is listed, or a listing from before a change could be stored after the change was dealt with.
    listing: Mutex<()>,
    survey: OnceLock<Survey>,
    watcher: OnceLock<Watcher>,
}

struct Survey {
    folders: HashSet<String>,
    /// Whether it has come to the end of the tree.
    is_whole: bool,
}

/// Whether `path` is `place`, or is in that folder at any depth.
fn is_within(path: &str, place: &str) -> bool {
    place.is_empty() || path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Root {
    fn known_listing(&self, folder: &str) -> Option<Arc<Listing>> {
        self.listings.known.read().unwrap_or_else(PoisonError::into_inner).get(folder).cloned()
    }

    pub(super) fn listing_in(&self, folder: &str, sight: Sight) -> Option<Arc<Listing>> {
        match sight {
            Sight::Disk => Some(self.listing(folder)),
            Sight::Memory => self.known_listing(folder),
            Sight::Surveyed => {
                self.listings.survey.get()?.folders.get(folder).and_then(|it| self.known_listing(it))
            }
        }
    }

    pub(super) fn listing(&self, folder: &str) -> Arc<Listing> {
        self.known_listing(folder).unwrap_or_else(|| {
            // A pack is listed in frames too, which must not queue behind a worker. Its files never change.
            let _alone = (!self.storage.is_listed_in_memory()).then(|| lock(&self.listings.listing));
            self.known_listing(folder).unwrap_or_else(|| self.list(folder))
        })
    }

    fn list(&self, folder: &str) -> Arc<Listing> {
        let watcher = self.listings.watcher.get();
        let watched = watcher.and_then(|watcher| Some(watcher.add(folder, self.storage.on_disk(folder)?)));
        let entries = self.storage.list(folder);
        // A folder that cannot be read has no edits to miss.
        if let (Some(Err(warning)), Ok(_)) = (watched, &entries) {
            self.reporter.report(warning);
        }
        let mut listing = Listing::default();
        for entry in entries.unwrap_or_default() {
            listing.entry(fold(&entry.name)).or_default().push(entry);
        }
        let listing = Arc::new(listing);
        let known = &self.listings.known;
        // The old one is freed after the lock is let go.
        let _old =
            known.write().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned(), listing.clone());
        listing
    }

    /// At once, since a folder that was made anew is not watched until it is listed.
    fn relist_where(&self, is_stale: &dyn Fn(&str) -> bool) {
        let _alone = lock(&self.listings.listing);
        let known = self.listings.known.read().unwrap_or_else(PoisonError::into_inner);
        let stale: Vec<_> = known.keys().filter(|folder| is_stale(folder)).cloned().collect();
        drop(known);
        stale.iter().for_each(|folder| _ = self.list(folder));
    }

    /// Looks again at a place where a file or a folder has come or gone.
    pub(crate) fn relist(&self, place: &str) {
        self.relist_where(&|folder| folder == folder_of(place) || is_within(folder, place));
    }

    /// Looks again at the folders that lead to a new file.
    pub(super) fn relist_above(&self, path: &str) {
        self.relist_where(&|folder| is_within(path, folder));
    }

    /// Starts to watch each folder that is looked into. `None` if the files cannot change, or are watched already.
    pub(crate) fn watch(&self) -> Result<Option<Changes>> {
        let Some(root) = self.real_place("").filter(|_| !self.is_watched()) else { return Ok(None) };
        let (watcher, changes) = Watcher::new(root)?;
        _ = self.listings.watcher.set(watcher);
        self.relist("");
        Ok(Some(changes))
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.listings.watcher.get().is_some()
    }

    /// What a search of the tree sees in a folder, with paths from the root: nothing that is hidden or ignored. `None`
    /// for a build cache, which is not even listed if that can be helped, or it would be watched.
    fn searched(&self, folder: &str) -> Option<Vec<Entry>> {
        let is_tagged = || self.storage.on_disk(&join(folder, CACHE_TAG)).is_some_and(|tag| tag.is_file());
        let listing = (folder.is_empty() || !is_tagged()).then(|| self.listing(folder))?;
        if !folder.is_empty() && listing.contains_key(&fold(CACHE_TAG)) {
            return None;
        }
        let shown = listing.values().flatten().filter(|entry| !is_hidden(entry));
        let entries =
            shown.map(|entry| Entry { name: join(folder, &entry.name), is_folder: entry.is_folder });
        Some(entries.filter(|entry| !self.is_ignored(&entry.name, entry.is_folder)).collect())
    }

    /// Lists the folders nearest the root, once. Returns whether those are all that a search sees.
    pub(crate) fn survey(&self) -> bool {
        let survey = || {
            let (mut queue, mut next) = (vec![String::new()], 0);
            let mut folders = HashSet::default();
            while let Some(folder) = queue.get(next).filter(|_| next < SURVEYED_FOLDERS).cloned() {
                next += 1;
                let Some(entries) = self.searched(&folder) else { continue };
                let first = queue.len();
                queue.extend(entries.into_iter().filter(|entry| entry.is_folder).map(|entry| entry.name));
                queue[first..].compact_sort();
                folders.insert(folder);
            }
            Survey { folders, is_whole: next == queue.len() }
        };
        self.listings.survey.get_or_init(survey).is_whole
    }

    /// Every file, sorted. What is hidden or ignored, and build caches, are passed over.
    pub(crate) fn all_files(&self) -> Vec<String> {
        self.files_of_at_most(usize::MAX).unwrap_or_default()
    }

    /// The same, unless there are more folders than `most`.
    pub(crate) fn files_of_at_most(&self, mut most: usize) -> Option<Vec<String>> {
        let (mut files, mut seen, mut folders) = (Vec::new(), HashSet::default(), BTreeSet::new());
        folders.insert(String::new());
        while let Some(folder) = folders.pop_first() {
            most = most.checked_sub(1)?;
            let Some(entries) = self.searched(&folder) else { continue };
            // Links may lead in circles.
            if self.real_place(&folder).is_some_and(|place| !seen.insert(place)) {
                continue;
            }
            for Entry { name, is_folder } in entries {
                if is_folder { _ = folders.insert(name) } else { files.push(name) }
            }
        }
        files.compact_sort();
        Some(files)
    }
}
