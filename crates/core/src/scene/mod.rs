//! Scenes, their entities, and the files that describe both.

mod builder;
mod contract;
mod entities;
mod entity;
mod expansion;
mod files;
mod lineage;
mod request;
mod scripted;
mod spatial;
mod spawning;

pub use builder::{BuildContext, BuiltScene, SceneBuilder};
pub use contract::{GroupReport, SavedScene, Scene, UpdateReport};
pub use entities::{Entities, Func, TimerId};
pub use entity::Entity;
pub use files::{EntityDescription, Prefab, SaveState, SceneFile};
pub(crate) use lineage::Lineage;
pub use request::SceneRequest;
pub(crate) use request::SceneSource;
pub use scripted::ScriptedScene;
pub use spatial::{Contact, Hit, SpatialFilter};
