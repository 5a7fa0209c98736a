//! What most games need: `use caique::prelude::*`.
//!
//! To derive `Serialize` and `Deserialize`, a game also lists `serde` among its own dependencies.

pub use std::process::ExitCode;

pub use caique_core::glam::{Affine3A, Quat, Vec2, Vec3};
pub use caique_core::{
    Align, Anchor, Angle, Camera, Canvas, ClipOptions, Color, Contact, Context, Cursor, Entities, Entity,
    Error, Event, Font, FontKey, Frame, Handle, Instance, KeyCode, Light, LightKind, Material, Mesh, Model,
    ModelInstance, MouseButton, Paint, Prefab, Ray, Rect, Region, RenderObject, Required, Result,
    SceneRequest, Screen, Script, ScriptCall, Shape, SpatialFilter, Sprite, Text, TextStyle, Texture, Tile,
    Tilemap, Transform, UnitId, UnitRequest, Value, VerticalAlign,
};
pub use caique_core::{AudioSource, Sound, SoundId, SoundRequest};
pub use caique_core::{ButtonState, UiButton};
pub use caique_core::{GamepadButton, GamepadId, Stick, Trigger};
#[cfg(feature = "ecs")]
pub use caique_ecs::{
    Collider, Commands, Ecs, Logic, Schedule, System, Unsaved, Velocity, World, WorldAccess,
};
pub use serde::{Deserialize, Serialize};
