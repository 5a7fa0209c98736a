//! The `model` component.

use serde::{Deserialize, Serialize};

use super::Model;
use crate::draw::builders;
use crate::{Color, Handle};

/// Shows a model. Its nodes become the entity's children, tagged with their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ModelInstance {
    /// A `.gltf` or `.glb` file.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Reference"))]
    pub resource: Handle<Model>,
    /// The name of a clip to loop.
    #[serde(default)]
    pub clip: Option<String>,
    /// Multiplies the speed of whichever clip plays.
    #[serde(default = "normal_speed")]
    pub speed: f32,
    /// Multiplies the colour of every node. Instances that differ only in this still share their draw calls.
    #[serde(default)]
    pub color: Color,
}

fn normal_speed() -> f32 {
    1.0
}

impl ModelInstance {
    /// Shows `resource` in its rest pose.
    ///
    /// ```
    /// # use caique_core::{Assets, Model, ModelInstance};
    /// let model = Assets::default().add(Model::new(Vec::new(), Vec::new())?);
    /// assert_eq!(ModelInstance::new(model).with_clip("walk").speed, 1.0);
    /// # Ok::<(), caique_core::Error>(())
    /// ```
    pub fn new(resource: Handle<Model>) -> Self {
        Self { resource, clip: None, speed: normal_speed(), color: Color::WHITE }
    }

    /// Sets [`clip`](Self::clip).
    #[must_use]
    pub fn with_clip(self, clip: impl Into<String>) -> Self {
        Self { clip: Some(clip.into()), ..self }
    }

    builders! {
        with_speed(speed: f32);
        with_color(color: Color);
    }
}
