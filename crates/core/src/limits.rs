//! The sizes past which input is refused, before the memory for it is taken.

use std::time::Duration;

use crate::Error;

/// Bytes in one file.
pub const FILE_BYTES: u64 = 1 << 30;
/// Bytes in one JSON file.
pub const JSON_BYTES: u64 = 256 << 20;
/// Bytes that the files of one pack expand to.
pub const PACK_BYTES: u64 = 16 << 30;
/// Files and folders in one pack.
pub const PACK_ENTRIES: usize = 250_000;
/// Bytes in the path of a file in a pack.
pub const PACK_PATH: usize = 1024;
/// Lists and objects inside one another.
pub const JSON_DEPTH: usize = 512;
/// Entities inside one another.
pub const ENTITY_DEPTH: usize = 200;
/// Entities that one scene or prefab expands to.
pub const ENTITIES: u64 = 10_000_000;
/// Pixels along one side of an image or a window.
pub const IMAGE_SIDE: u32 = 16_384;
/// Cells from a tile map's origin, along one axis.
pub const MAP_SIDE: u32 = 1 << 20;
/// Cells in all the layers of one map file.
pub const MAP_CELLS: u64 = 1 << 26;
/// The highest id of a tile in a map file.
pub const MAP_TILE_IDS: u32 = 1 << 20;
/// Objects, properties and other parts in a map file, with its tilesets and each use of a template.
pub const MAP_PARTS: usize = 1 << 20;
/// Bytes in the whole name of a uniform, such as `u_lights[0].color`.
pub const UNIFORM_NAME: usize = 1024;
/// Actions in one app.
pub const ACTIONS: usize = 1000;
/// Frames in one second of a sound.
pub const SAMPLE_RATE: u32 = 768_000;
/// Sounds that play at once.
pub const SOUNDS: usize = 100_000;
/// Sounds that are heard at once. The others, which are quieter, only keep time.
pub const VOICES: usize = 64;
/// Events that scripts raise in one frame of one playing unit.
pub const EVENTS_PER_FRAME: usize = 1_000_000;
/// The running time of one call into a script that is a file.
pub const SCRIPT_TIME: Duration = Duration::from_secs(2);
/// Bytes that all the scripts of a language hold together.
pub const SCRIPT_MEMORY: usize = 512 << 20;

/// The error for a file that is larger than `limit` bytes.
pub fn file_too_large(name: &str, limit: u64) -> Error {
    Error::new(format!("{name} is larger than the limit of {} MiB", limit >> 20))
}
