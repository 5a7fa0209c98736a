//! The `light-source` component.

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize};

use super::builders;
use crate::value::{ambient, checks, interpret};
use crate::{Angle, Color, Error, Location};

/// How a light spreads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LightKind {
    /// The same from everywhere.
    Ambient,
    /// Parallel rays, as from the sun.
    Directional,
    /// From one point, in all directions.
    #[default]
    Point,
    /// From one point, in a cone.
    Spot,
}

/// A light, placed and aimed by its entity.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "_schemas", schemars(default))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Light {
    /// How it spreads.
    #[serde(rename = "type")]
    pub kind: LightKind,
    /// Its colour.
    pub color: Color,
    /// At 1, a matt surface that faces a white light shows its own colour. A point or spot light gives that
    /// at a distance of 1, and fades with the square of the distance.
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub intensity: f32,
    /// Where a directional or spot light shines, in the entity's own space.
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 3]"))]
    pub direction: Vec3,
    /// The distance at which a point or spot light has faded to nothing. `None` has no end.
    #[cfg_attr(feature = "_schemas", schemars(extend("exclusiveMinimum" = 0)))]
    pub range: Option<f32>,
    /// The full width of a spot light's cone.
    pub angle: Angle,
    /// Whether a directional light casts shadows.
    pub shadows: bool,
    /// How far from the camera its shadows are drawn. The shorter, the sharper they are.
    #[cfg_attr(feature = "_schemas", schemars(extend("exclusiveMinimum" = 0)))]
    pub shadow_distance: f32,
}

/// ```
/// use caique_core::glam::Vec3;
/// use caique_core::{Light, LightKind, Value};
///
/// let sun = Light::new(LightKind::Directional).with_direction(Vec3::NEG_Y).with_shadows(true);
/// let written = Value::from_json(r#"{ "type": "directional", "direction": [0, -1, 0], "shadows": true }"#)?;
/// assert_eq!(written.decode::<Light>()?, sun);
/// # Ok::<(), caique_core::Error>(())
/// ```
impl Light {
    /// A white light of intensity 1.
    pub fn new(kind: LightKind) -> Self {
        let angle = Angle::degrees(45.0);
        Self {
            kind,
            color: Color::WHITE,
            intensity: 1.0,
            direction: Vec3::NEG_Z,
            range: None,
            angle,
            shadows: false,
            shadow_distance: 60.0,
        }
    }

    builders! {
        with_color(color: Color);
        with_intensity(intensity: f32);
        with_direction(direction: Vec3);
        with_range(range: f32);
        with_angle(angle: Angle);
        with_shadows(shadows: bool);
        with_shadow_distance(shadow_distance: f32);
    }
}

impl Default for Light {
    fn default() -> Self {
        Self::new(LightKind::default())
    }
}

/// A light's keys, before they are checked against its kind.
#[derive(Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Keys {
    #[serde(rename = "type")]
    kind: LightKind,
    color: Color,
    #[serde(deserialize_with = "checks::not_negative")]
    intensity: f32,
    #[serde(deserialize_with = "located")]
    direction: (Vec3, Option<Location>),
    #[serde(deserialize_with = "checks::positive")]
    range: Option<f32>,
    angle: Angle,
    #[serde(deserialize_with = "located")]
    shadows: (bool, Option<Location>),
    #[serde(deserialize_with = "checks::positive")]
    shadow_distance: f32,
}

impl Default for Keys {
    fn default() -> Self {
        let Light { kind, color, intensity, direction, range, angle, shadows, shadow_distance } =
            Light::default();
        let (direction, shadows) = ((direction, None), (shadows, None));
        Self { kind, color, intensity, direction, range, angle, shadows, shadow_distance }
    }
}

fn located<'de, D: Deserializer<'de>, T: serde::de::DeserializeOwned>(
    deserializer: D,
) -> Result<(T, Option<Location>), D::Error> {
    interpret(deserializer, |value| Ok((T::deserialize(value)?, value.location())))
}

impl<'de> Deserialize<'de> for Light {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Keys { kind, color, intensity, direction, range, angle, shadows, shadow_distance } =
            Keys::deserialize(deserializer)?;
        let ((direction, direction_at), (mut shadows, shadows_at)) = (direction, shadows);
        if matches!(kind, LightKind::Directional | LightKind::Spot) && direction == Vec3::ZERO {
            let error =
                Error::new("this light shines one way, and its `direction` has no length").at(direction_at);
            return Err(error.with_help("[0, -1, 0] is straight down").into_serde());
        }
        if shadows && kind != LightKind::Directional && shadows_at.is_some() {
            let warning = Error::new("only a directional light casts `shadows`").at(shadows_at);
            ambient::warn(warning.with_help("give it \"type\": \"directional\", or leave the key out"));
            // Or the renderer would say it again, with no place.
            shadows = false;
        }
        Ok(Self { kind, color, intensity, direction, range, angle, shadows, shadow_distance })
    }
}
