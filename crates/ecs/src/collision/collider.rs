//! The `collider` component.

use std::hash::BuildHasher;
use std::sync::Arc;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Error, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const DEFAULT_LAYER: &str = "default";

/// The form of a [`Collider`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// A box of the collider's `size`. It stays aligned with the world's axes.
    #[default]
    Box,
    /// A ball of the collider's `radius`.
    Sphere,
    /// A box for 2D games: it has no end along Z.
    Rect,
    /// A ball for 2D games: it has no end along Z.
    Circle,
}

/// Gives an entity a body that others can touch. It follows the entity's position and scale.
///
/// Two colliders meet only if each one's mask takes the other's layer.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "_schemas", schemars(with = "Keys"))]
#[non_exhaustive]
pub struct Collider {
    /// Its form.
    pub shape: Shape,
    /// The full size of a box or rect.
    pub size: Vec3,
    /// The radius of a sphere or circle.
    pub radius: f32,
    /// Its middle, in the entity's own space.
    pub offset: Vec3,
    /// Whether it stops other solids that have a [`Velocity`](crate::Velocity). If not, it only reports.
    pub solid: bool,
    /// A hash of `layers`, so that a frame can tell like colliders apart without following a pointer. The
    /// default has 0.
    pub(super) class: u64,
    layers: Option<Arc<Layers>>,
}

#[derive(Debug, PartialEq, Hash)]
struct Layers {
    layer: String,
    mask: Option<Vec<String>>,
}

impl Default for Collider {
    fn default() -> Self {
        Self {
            shape: Shape::Box,
            size: Vec3::ONE,
            radius: 0.5,
            offset: Vec3::ZERO,
            solid: false,
            class: 0,
            layers: None,
        }
    }
}

impl Collider {
    /// A box of this full size.
    pub fn cuboid(size: Vec3) -> Self {
        Self { size, ..Self::default() }
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self { shape: Shape::Sphere, radius, ..Self::default() }
    }

    /// A rectangle of this full size, for 2D.
    pub fn rect(size: Vec2) -> Self {
        Self { shape: Shape::Rect, size: size.extend(1.0), ..Self::default() }
    }

    /// A circle, for 2D.
    pub fn circle(radius: f32) -> Self {
        Self { shape: Shape::Circle, radius, ..Self::default() }
    }

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub fn with_offset(self, offset: Vec3) -> Self {
        Self { offset, ..self }
    }

    /// Sets [`solid`](Self::solid).
    #[must_use]
    pub fn with_solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    /// Puts it on a layer. At first it is on `"default"`.
    #[must_use]
    pub fn with_layer(self, layer: &str) -> Self {
        let mask = self.mask().map(<[_]>::to_vec);
        self.with_layers(Layers { layer: layer.to_owned(), mask })
    }

    /// Lets it meet only these layers. At first it meets all.
    #[must_use]
    pub fn with_mask(self, layers: &[&str]) -> Self {
        let layer = self.layer().to_owned();
        self.with_layers(Layers { layer, mask: Some(layers.iter().map(|&layer| layer.to_owned()).collect()) })
    }

    fn with_layers(self, layers: Layers) -> Self {
        if layers.layer == DEFAULT_LAYER && layers.mask.is_none() {
            return Self { class: 0, layers: None, ..self };
        }
        Self {
            class: foldhash::quality::FixedState::default().hash_one(&layers) | 1,
            layers: Some(Arc::new(layers)),
            ..self
        }
    }

    /// The layer that it is on.
    pub fn layer(&self) -> &str {
        self.layers.as_ref().map_or(DEFAULT_LAYER, |layers| &layers.layer)
    }

    /// The layers that it meets, or `None` for all.
    pub fn mask(&self) -> Option<&[String]> {
        self.layers.as_ref()?.mask.as_deref()
    }
}

/// A collider as a file spells it.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "_schemas", schemars(inline))]
#[serde(default)]
struct Keys {
    /// Its form.
    shape: Shape,
    /// The full size of a box or rect.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<f32>", length(min = 2, max = 3)))]
    size: Value,
    /// The radius of a sphere or circle.
    #[cfg_attr(feature = "_schemas", schemars(with = "f32", range(min = 0)))]
    radius: Value,
    /// Its middle, in the entity's own space.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<f32>", length(min = 2, max = 3)))]
    offset: Value,
    /// Whether it stops other solids that have a `velocity`. If not, it only reports.
    solid: bool,
    /// The layer that it is on.
    layer: Option<String>,
    /// The layer or layers that it meets. The default is all.
    #[cfg_attr(feature = "_schemas", schemars(extend("type" = ["string", "array"], "items" = { "type": "string" })))]
    mask: Value,
}

/// Two or three numbers, for a key that serves 2D and 3D.
pub(super) fn vector(written: &Value, default: Vec3) -> Result<Vec3, Error> {
    match written.items().count() {
        2 => Ok(written.decode::<Vec2>()?.extend(default.z)),
        3 => written.decode(),
        _ if written.is_null()
            || (written.is_blank() && written.kind() == caique_core::ValueKind::Object) =>
        {
            Ok(default)
        }
        _ => Err(written.expected("a list of 2 or 3 numbers")),
    }
}

impl Keys {
    fn collider(self) -> Result<Collider, Error> {
        let default = Collider::default();
        let (size, radius) = (
            vector(&self.size, default.size)?,
            self.radius.decode::<Option<f32>>()?.unwrap_or(default.radius),
        );
        if size.min_element() < 0.0 || radius < 0.0 {
            return Err(if radius < 0.0 { &self.radius } else { &self.size }
                .error("a collider cannot be smaller than nothing"));
        }
        let mask = match self.mask.as_str() {
            Some(only) => Some(vec![only.to_owned()]),
            None => self.mask.decode()?,
        };
        let collider = Collider {
            shape: self.shape,
            size,
            radius,
            offset: vector(&self.offset, Vec3::ZERO)?,
            solid: self.solid,
            ..default
        };
        Ok(collider
            .with_layers(Layers { layer: self.layer.unwrap_or_else(|| DEFAULT_LAYER.to_owned()), mask }))
    }
}

impl<'de> Deserialize<'de> for Collider {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Keys::deserialize(deserializer)?.collider().map_err(Error::into_serde)
    }
}

impl Serialize for Collider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = Keys {
            shape: self.shape,
            size: self.size.into(),
            radius: self.radius.into(),
            offset: self.offset.into(),
            solid: self.solid,
            layer: Some(self.layer().to_owned()),
            mask: self.mask().map(|layers| layers.iter().map(String::as_str).collect::<Value>()).into(),
        };
        keys.serialize(serializer)
    }
}
