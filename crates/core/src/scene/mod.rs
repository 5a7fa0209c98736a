//! Scenes, their entities, and the files that describe both.

mod builder;
mod checks;
mod contract;
mod entities;
mod entity;
mod expansion;
mod files;
mod lineage;
mod report;
mod request;
mod saved;
mod scripted;
mod spatial;
mod spawning;
mod timer;

pub use builder::{BuildContext, BuiltScene, SceneBuilder};
pub use contract::{ReloadRequest, Scene};
pub use entities::{Entities, Func};
pub use entity::Entity;
pub(crate) use files::SaveState;
pub use files::{EntityDescription, Prefab, SceneFile};
pub(crate) use lineage::Lineage;
pub use report::{GroupReport, UpdateReport};
pub use request::SceneRequest;
pub(crate) use request::SceneSource;
pub use saved::{SaveRequest, SavedScene};
pub use scripted::{ScriptQueue, ScriptedScene};
pub use spatial::{Contact, Hit, SpatialFilter};
pub use timer::TimerId;
