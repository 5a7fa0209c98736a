//! The sizes past which input is refused, before the memory for it is taken.
//!
//! These are the ones that modules must agree on. A later version may raise a limit, and never lowers one.
//!
//! ```
//! use caique_core::{Result, limits};
//!
//! fn check_length(name: &str, bytes: u64) -> Result {
//!     if bytes > limits::FILE_BYTES { Err(limits::file_too_large(name, limits::FILE_BYTES)) } else { Ok(()) }
//! }
//!
//! assert!(check_length("huge.route", u64::MAX).unwrap_err().message().starts_with("huge.route is larger"));
//! ```

use std::time::Duration;

use crate::Error;

/// Bytes in one file.
pub const FILE_BYTES: u64 = 1 << 30;
/// Bytes in one JSON file.
pub const JSON_BYTES: u64 = 256 << 20;
/// Lists and objects inside one another.
pub(crate) const JSON_DEPTH: usize = 512;
/// Entities inside one another.
pub const ENTITY_DEPTH: usize = 200;
/// Entities that one scene or prefab expands to.
pub const ENTITIES: u64 = 10_000_000;
/// Pixels along one side of an image or a window.
pub const IMAGE_SIDE: u32 = 16_384;
/// Cells from a tile map's origin, along one axis.
pub const MAP_SIDE: u32 = 1 << 20;
/// Objects, properties and other parts in a map file, with its tilesets and each use of a template.
pub const MAP_PARTS: usize = 1 << 20;
/// Bytes in the whole name of a uniform, such as `u_lights[0].color`.
pub(crate) const UNIFORM_NAME: usize = 1024;
/// Actions in one app.
pub(crate) const ACTIONS: usize = 1000;
/// Frames in one second of a sound.
pub(crate) const SAMPLE_RATE: u32 = 768_000;
/// Sounds that play at once.
pub(crate) const SOUNDS: usize = 100_000;
/// Sounds that are heard at once. The others, which are quieter, only keep time.
pub const VOICES: usize = 64;
/// Events that scripts raise in one frame of one playing unit.
pub(crate) const EVENTS_PER_FRAME: usize = 1_000_000;
/// The running time of one call into a script that is a file.
pub const SCRIPT_TIME: Duration = Duration::from_secs(2);
/// Bytes that all the scripts of a language hold together.
pub const SCRIPT_MEMORY: usize = 512 << 20;

/// The error for a file that is larger than `limit` bytes.
pub fn file_too_large(name: &str, limit: u64) -> Error {
    Error::new(format!("{name} is larger than the limit of {} MiB", limit >> 20))
}
