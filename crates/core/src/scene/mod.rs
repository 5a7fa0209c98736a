//! Scenes, their entities, and the files that describe both.

mod contract;
mod entities;
mod entity;
mod files;
mod spatial;

pub use contract::{BuildContext, BuiltScene, GroupReport, Scene, SceneBuilder, UpdateReport};
pub use entities::{Entities, TimerId};
pub use entity::Entity;
pub use files::{EntityDescription, Prefab, SceneFile};
pub use spatial::{Contact, Hit, SpatialFilter};
