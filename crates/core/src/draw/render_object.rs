//! The `render-object` component.

use serde::{Deserialize, Serialize};

use super::builders;
use crate::value::checks;
use crate::{Color, Handle, Material, Mesh};

/// Draws a mesh where its entity is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RenderObject {
    /// The shape.
    #[serde(alias = "mesh_uuid")]
    pub mesh: Handle<Mesh>,
    /// The surface. `None` uses the mesh's own materials, or else plain white.
    #[serde(default, alias = "material_uuid", deserialize_with = "checks::optional_handle")]
    pub material: Option<Handle<Material>>,
    /// Multiplies the material's colour. Objects that differ only in this still share a draw call.
    #[serde(default)]
    pub color: Color,
}

impl RenderObject {
    /// Draws `mesh` with its own materials. [`Material`] has an example.
    pub fn new(mesh: Handle<Mesh>) -> Self {
        Self { mesh, material: None, color: Color::WHITE }
    }

    builders! {
        with_material(material: Handle<Material>);
        with_color(color: Color);
    }
}
