//! The asset manager of the Caique game engine: it finds, decodes and frees a game's assets.
//!
//! It reads from a folder, a zip, memory or a [`FileSource`], resolves paths, uuids and inlined assets to counted handles, and
//! decodes on worker threads. Each asset is loaded once, however it is named. It needs no window, no system
//! package and no C compiler, so it serves a command-line tool as well as a game. `examples/inventory.rs` is one,
//! with `caique-core` as its only other dependency.
//!
//! ```
//! use caique_asset_manager::AssetStore;
//! use caique_core::{Mesh, Reporter};
//!
//! let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
//! let assets = AssetStore::memory([("meshes/sail.obj", obj)]).open_root("", Reporter::default())?;
//! let sail = assets.load(&assets.handle::<Mesh>("meshes/sail.obj"))?;
//! assert_eq!(sail.indices().len(), 3);
//! # Ok::<(), caique_core::Error>(())
//! ```

mod factory;
mod files;
mod loaders;
mod store;

pub use factory::AssetStore;
pub use files::{FileSource, FolderEntry};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex. No game code runs under ours, so a poisoned one still holds sound data.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
