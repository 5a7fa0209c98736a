//! sRGB colours.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::value::{COLOR, interpret};
use crate::{Result, Value};

/// A colour in sRGB, as a paint program shows it, with straight alpha. Each part is from 0 to 1.
///
/// A file gives it as `"#rrggbb"`, `"#rrggbbaa"`, or 3 or 4 numbers from 0 to 1 or out of 255.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

/// ```
/// use caique_core::Color;
///
/// let orange = Color::hex(0xff8000);
/// assert_eq!(orange.with_alpha(0.5).to_array(), [1.0, 128.0 / 255.0, 0.0, 0.5]);
/// assert_eq!(Color::BLACK.mix(Color::WHITE, 0.25), Color::rgb(0.25, 0.25, 0.25));
/// ```
impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Nothing at all: black with no opacity.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// A colour with an opacity.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// Replaces the opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The opaque colour that gives off these amounts of light.
    pub fn from_linear(light: [f32; 3]) -> Self {
        let encode = |x: f32| if x <= 0.003_130_8 { x * 12.92 } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 };
        let [r, g, b] = light.map(encode);
        Self::rgb(r, g, b)
    }

    /// The amounts of red, green and blue light, and the opacity.
    pub fn to_linear(self) -> [f32; 4] {
        let decode = |x: f32| if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) };
        [decode(self.r), decode(self.g), decode(self.b), self.a]
    }

    /// Red, green, blue and alpha, which is how it lies in memory too.
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour a fraction `t` of the way to `other`, part by part.
    #[must_use]
    pub fn mix(self, other: Self, t: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * t;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    fn read(value: &Value) -> Result<Self> {
        const FORMS: &str = "a colour: \"#rrggbb\", \"#rrggbbaa\", or 3 or 4 numbers";
        if let Some(text) = value.as_str() {
            return Self::from_hex_text(text.trim()).ok_or_else(|| value.expected(FORMS));
        }
        if !matches!(value.items().count(), 3 | 4) {
            return Err(value.expected_list(FORMS));
        }
        let mut parts = [1.0; 4];
        for (part, item) in parts.iter_mut().zip(value.items()) {
            *part = f32::deserialize(&item)?;
            if !(0.0..=255.0).contains(part) {
                return Err(item.expected("a number from 0 to 1, or from 0 to 255"));
            }
        }
        let [r, g, b, a] = parts;
        let out_of = if r.max(g).max(b) > 1.0 { 255.0 } else { 1.0 };
        if out_of > 1.0 && [r, g, b].iter().any(|part| part.fract() != 0.0) {
            let error = value.error("this colour mixes fractions with a number above 1");
            return Err(error.with_help("write all three from 0 to 1, or all as whole numbers out of 255"));
        }
        Ok(Self::rgba(r / out_of, g / out_of, b / out_of, if a > 1.0 { a / 255.0 } else { a }))
    }

    fn from_hex_text(text: &str) -> Option<Self> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::hex(number)),
            8 => Some(Self { a: (number & 0xFF) as f32 / 255.0, ..Self::hex(number >> 8) }),
            _ => None,
        }
    }
}

/// White.
impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A part above 1 would be read back as out of 255.
        serializer.serialize_newtype_struct(COLOR, &self.to_array().map(|part| part.clamp(0.0, 1.0)))
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, Self::read)
    }
}
