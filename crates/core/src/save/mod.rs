//! What a game writes: saved scenes and stored values.

mod atomic;
mod folder;
mod json;
mod stored;

pub(crate) use atomic::{stream_atomically, write_atomically};
pub(crate) use folder::{DataFolder, EARLIER_SAVE, EarlierSave, check_name, read_json, read_source};
pub(crate) use json::to_text;
pub(crate) use stored::Stored;
