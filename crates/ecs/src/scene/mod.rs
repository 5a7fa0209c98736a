//! A world as a scene: built from files, with scripts on its entities, and drawn.

mod awaited;
mod builder;
mod components;
mod entities;
mod notices;
mod pending;
mod plan;
mod planner;
mod playing;
mod prefab;
mod reload;
mod saving;
mod scopes;
mod scripts;
mod sound;
mod unused;

pub(crate) use awaited::Awaited;
pub use builder::Ecs;
pub(crate) use components::Components;
pub use entities::WorldAccess;
pub(crate) use notices::Notices;
pub(crate) use pending::Pending;
pub(crate) use plan::{Plans, too_deep, too_many};
pub use playing::EcsScene;
pub use saving::Unsaved;
