//! The sky and the fog of a scene.

use serde::{Deserialize, Deserializer, Serialize};

use super::builders;
use crate::value::{checks, interpret};
use crate::{Angle, Color, Handle, Image};

/// What is seen where nothing else is. It lights the scene too, and shows in shiny surfaces.
///
/// In a file, the path of a panorama alone stands for `{ "image": path }`, and `"#rrggbb"` for a sky of that colour.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "_schemas", schemars(default, extend("type" = ["object", "string"])))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Sky {
    /// The colour straight up.
    pub zenith: Color,
    /// The colour all around.
    pub horizon: Color,
    /// The colour straight down.
    pub ground: Color,
    /// A panorama, twice as wide as it is high, in place of the three colours. Its middle is toward -Z.
    pub image: Option<Handle<Image>>,
    /// Turns the panorama about +Y.
    pub rotation: Angle,
    /// Multiplies the light that it gives, and leaves its own look as it is.
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub intensity: f32,
}

/// ```
/// use caique_core::{Color, Fog, Frame, Sky};
///
/// let mut frame = Frame::default();
/// frame.set_sky(&Sky::default().with_horizon(Color::hex(0xffb27a)).with_intensity(0.5));
/// frame.set_fog(&Fog::default().with_start(10.0));
/// assert_eq!(frame.sky().map(|sky| sky.intensity), Some(0.5));
/// ```
impl Sky {
    builders! {
        with_zenith(zenith: Color);
        with_horizon(horizon: Color);
        with_ground(ground: Color);
        with_image(image: Handle<Image>);
        with_rotation(rotation: Angle);
        with_intensity(intensity: f32);
    }
}

/// A clear day.
impl Default for Sky {
    fn default() -> Self {
        let [zenith, horizon, ground] = [0x4a86d6, 0xcfe2f2, 0x6b655c].map(Color::hex);
        Self { zenith, horizon, ground, image: None, rotation: Angle(0.0), intensity: 1.0 }
    }
}

/// The long form of a [`Sky`].
#[derive(Deserialize)]
#[serde(remote = "Sky", default = "Sky::default")]
struct Keys {
    zenith: Color,
    horizon: Color,
    ground: Color,
    #[serde(deserialize_with = "checks::optional_handle")]
    image: Option<Handle<Image>>,
    rotation: Angle,
    #[serde(deserialize_with = "checks::not_negative")]
    intensity: f32,
}

impl<'de> Deserialize<'de> for Sky {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |value| match value.as_str() {
            Some(text) if text.trim_start().starts_with('#') => {
                let color = Color::deserialize(value)?;
                Ok(Self::default().with_zenith(color).with_horizon(color).with_ground(color))
            }
            Some(path) if !path.is_empty() => Ok(Self::default().with_image(Handle::deserialize(value)?)),
            _ => Keys::deserialize(value),
        })
    }
}

/// Haze that hides lit surfaces with their distance from the camera.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Fog {
    /// What things fade to. The default is the sky behind them, or else the background.
    pub color: Option<Color>,
    /// Of a surface that is `d` beyond `start`, `exp(-density * d)` still shows.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub density: f32,
    /// The distance up to which the air is clear.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub start: f32,
}

/// [`Sky`] has an example.
impl Fog {
    builders! {
        with_color(color: Color);
        with_density(density: f32);
        with_start(start: f32);
    }
}

impl Default for Fog {
    fn default() -> Self {
        Self { color: None, density: 0.02, start: 0.0 }
    }
}
