//! What most games need: `use caique::prelude::*`. The rest is in [`core`](crate::core) and the modules.
//!
//! To derive `Serialize` and `Deserialize`, a game also lists `serde` among its own dependencies.

pub use std::process::ExitCode;

pub use caique_core::glam::{Affine3A, IVec2, Quat, UVec2, Vec2, Vec3, Vec4};
pub use caique_core::{
    Align, AlphaMode, Anchor, Angle, Assets, AudioSource, Bounds, Button, ButtonState, Camera, Canvas,
    ClipOptions, Color, Contact, Context, Cursor, Entities, Entity, Error, Event, Fog, Font, FontKey, Frame,
    GamepadButton, GamepadId, Handle, Hit, Image, ImageStyle, Input, Instance, KeyCode, Light, LightKind,
    Material, Mesh, Model, ModelInstance, MouseButton, Paint, Prefab, Projection, Random, Ray, Rect, Region,
    RenderObject, Required, Result, SceneRequest, Screen, Script, ScriptCall, Shape, Sky, Sound, SoundId,
    SoundRequest, SpatialFilter, Sprite, SpriteAnimation, Stick, Text, TextStyle, Texture, Tile, Tilemap,
    Time, TimerId, Transform, Trigger, UiButton, UnitId, UnitRequest, Value, Vertex, VerticalAlign,
};
#[cfg(feature = "ecs")]
pub use caique_ecs::{
    Collider, Commands, Ecs, Logic, Schedule, System, Unsaved, Velocity, World, WorldAccess, WorldTransform,
};
pub use serde::{Deserialize, Serialize};
