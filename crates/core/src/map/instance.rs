//! The `tilemap` component.

use serde::{Deserialize, Deserializer, Serialize};

use super::{Map, TileChanges};
use crate::draw::builders;
use crate::value::checks;
use crate::{Color, Handle};

/// Shows a tile map with its origin at the entity. Its marked tiles collide, as that entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Tilemap {
    /// A `.tmx` file.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Reference"))]
    pub resource: Handle<Map>,
    /// Multiplies the colour of every layer.
    #[serde(default)]
    pub color: Color,
    /// Its place among sprites: higher is in front. Each of the map's layers adds its own `layer` property.
    #[serde(default)]
    pub layer: i32,
    /// The collision layer that its solid tiles are on. The default is `"default"`.
    #[serde(default)]
    pub collision_layer: Option<String>,
    /// The collision layer or layers that its solid tiles meet. The default is all.
    #[cfg_attr(feature = "_schemas", schemars(extend("type" = ["string", "array"], "items" = { "type": "string" })))]
    #[serde(default, deserialize_with = "mask")]
    pub collision_mask: Option<Vec<String>>,
    /// The cells in which this entity's map differs from the file: a list of ["layer", column, row, tile].
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<(String, i32, i32, u32)>"))]
    #[serde(default)]
    pub changes: TileChanges,
}

impl Tilemap {
    /// Shows `resource` as it is.
    ///
    /// ```
    /// # use caique_core::glam::{UVec2, Vec2};
    /// # use caique_core::{Assets, Map, MapSettings, Tilemap};
    /// let map = Map::new(MapSettings::new(UVec2::splat(8), Vec2::splat(16.0)), Vec::new(), Vec::new())?;
    /// let level = Tilemap::new(Assets::default().add(map)).with_layer(-1).with_collision_layer("ground");
    /// assert!(level.changes.is_empty());
    /// # Ok::<(), caique_core::Error>(())
    /// ```
    pub fn new(resource: Handle<Map>) -> Self {
        let (color, layer, collision_layer, collision_mask, changes) = Default::default();
        Self { resource, color, layer, collision_layer, collision_mask, changes }
    }

    /// Sets [`collision_layer`](Self::collision_layer).
    #[must_use]
    pub fn with_collision_layer(self, layer: impl Into<String>) -> Self {
        Self { collision_layer: Some(layer.into()), ..self }
    }

    /// Sets [`collision_mask`](Self::collision_mask).
    #[must_use]
    pub fn with_collision_mask(self, layers: &[&str]) -> Self {
        Self { collision_mask: Some(layers.iter().map(|&layer| layer.to_owned()).collect()), ..self }
    }

    builders! {
        with_color(color: Color);
        with_layer(layer: i32);
    }
}

fn mask<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    checks::optional(deserializer, |written| match written.as_str() {
        Some(only) => Ok(Some(vec![only.to_owned()])),
        None if written.kind() == crate::ValueKind::Object && written.is_blank() => Ok(None),
        None => written.decode(),
    })
}
