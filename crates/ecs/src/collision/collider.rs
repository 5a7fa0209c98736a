//! The `collider` component.

use std::hash::BuildHasher;
use std::sync::Arc;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Error, Value, ValueKind};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const DEFAULT_LAYER: &str = "default";

/// The form of a [`Collider`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ColliderShape {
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
    pub shape: ColliderShape,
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
            shape: ColliderShape::Box,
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
    ///
    /// ```
    /// # use caique_core::glam::Vec3;
    /// # use caique_core::{Entities, SpatialFilter, Transform};
    /// # use caique_ecs::{Collider, World};
    /// let mut world = World::new();
    /// let wall = world.spawn((Transform::at(Vec3::X * 5.0), Collider::cuboid(Vec3::ONE).with_solid(true)));
    /// world.refresh_colliders();
    /// let hit = world.raycast(Vec3::ZERO, Vec3::X, 10.0, SpatialFilter::default()).unwrap();
    /// assert_eq!((hit.entity, hit.distance), (wall, 4.5));
    /// ```
    pub fn cuboid(size: Vec3) -> Self {
        Self { size, ..Self::default() }
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self { shape: ColliderShape::Sphere, radius, ..Self::default() }
    }

    /// A rectangle of this full size, for 2D.
    pub fn rect(size: Vec2) -> Self {
        Self { shape: ColliderShape::Rect, size: size.extend(1.0), ..Self::default() }
    }

    /// A circle, for 2D.
    pub fn circle(radius: f32) -> Self {
        Self { shape: ColliderShape::Circle, radius, ..Self::default() }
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
    pub fn with_layer(self, layer: impl Into<String>) -> Self {
        let mask = self.mask_list().map(<[_]>::to_vec);
        self.with_layers(Layers { layer: layer.into(), mask })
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
    pub fn mask(&self) -> Option<impl Iterator<Item = &str>> {
        self.mask_list().map(|layers| layers.iter().map(String::as_str))
    }

    pub(super) fn mask_list(&self) -> Option<&[String]> {
        self.layers.as_ref()?.mask.as_deref()
    }
}

/// A collider as a file spells it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema), schemars(inline))]
#[serde(default)]
struct Keys {
    /// Its form.
    shape: ColliderShape,
    /// The full size of a box or rect.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<f32>", length(min = 2, max = 3)))]
    #[serde(deserialize_with = "size")]
    size: Vec3,
    /// The radius of a sphere or circle.
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    #[serde(deserialize_with = "radius")]
    radius: f32,
    /// Its middle, in the entity's own space.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<f32>", length(min = 2, max = 3)))]
    #[serde(deserialize_with = "two_or_three")]
    offset: Vec3,
    /// Whether it stops other solids that have a `velocity`. If not, it only reports.
    solid: bool,
    /// The layer that it is on.
    layer: String,
    /// The layer or layers that it meets. The default is all.
    #[cfg_attr(feature = "_schemas", schemars(extend("type" = ["string", "array"], "items" = { "type": "string" })))]
    #[serde(deserialize_with = "mask")]
    mask: Option<Vec<String>>,
}

impl From<&Collider> for Keys {
    fn from(collider: &Collider) -> Self {
        let Collider { shape, size, radius, offset, solid, .. } = *collider;
        Self {
            shape,
            size,
            radius,
            offset,
            solid,
            layer: collider.layer().to_owned(),
            mask: collider.mask_list().map(<[_]>::to_vec),
        }
    }
}

impl Default for Keys {
    fn default() -> Self {
        Self::from(&Collider::default())
    }
}

const TOO_SMALL: &str = "a collider cannot be smaller than nothing";

fn read<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    meaning: impl FnOnce(&Value) -> Result<T, Error>,
) -> Result<T, D::Error> {
    meaning(&Value::deserialize(deserializer)?).map_err(Error::into_serde)
}

/// Two or three numbers, for a key that serves 2D and 3D.
fn vector(written: &Value, default: Vec3) -> Result<Vec3, Error> {
    match written.items().count() {
        2 => Ok(written.decode::<Vec2>()?.extend(default.z)),
        3 => written.decode(),
        _ if written.is_blank() && written.kind() != ValueKind::List => Ok(default),
        _ => Err(written.expected("a list of 2 or 3 numbers")),
    }
}

pub(super) fn two_or_three<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
    read(deserializer, |written| vector(written, Vec3::ZERO))
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
    read(deserializer, |written| {
        Some(vector(written, Vec3::ONE)?)
            .filter(|size| size.min_element() >= 0.0)
            .ok_or_else(|| written.error(TOO_SMALL))
    })
}

fn radius<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    read(deserializer, |written| {
        Some(written.decode()?).filter(|&radius: &f32| radius >= 0.0).ok_or_else(|| written.error(TOO_SMALL))
    })
}

fn mask<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    // As an option, so that null means all and not whatever it is merged over.
    let Some(written) = Option::<Value>::deserialize(deserializer)? else { return Ok(None) };
    match written.as_str() {
        Some(only) => Ok(Some(vec![only.to_owned()])),
        None if written.kind() == caique_core::ValueKind::Object && written.is_blank() => Ok(None),
        None => written.decode().map_err(Error::into_serde),
    }
}

impl<'de> Deserialize<'de> for Collider {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Keys { shape, size, radius, offset, solid, layer, mask } = Keys::deserialize(deserializer)?;
        Ok(Self { shape, size, radius, offset, solid, ..Self::default() }.with_layers(Layers { layer, mask }))
    }
}

impl Serialize for Collider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Keys::from(self).serialize(serializer)
    }
}
