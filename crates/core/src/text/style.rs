//! How text is set.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::FontKey;
use crate::Color;
use crate::draw::builders;

/// Which part of each line lies at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Which height of the whole text lies at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VerticalAlign {
    /// The top of the first line.
    #[default]
    Top,
    /// Halfway between the top and the bottom.
    Center,
    /// The baseline of the first line.
    Baseline,
    /// The bottom of the last line.
    Bottom,
}

/// How a text looks and is laid out. Lengths are in the units of whatever it is drawn on: pixels on the screen.
///
/// It has the keys of a [`Text`](crate::Text) that say so, and names its font by a key, so that a frame can copy it.
/// [`Font`](crate::Font) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font.
    pub font: FontKey,
    /// The height of an em. Capitals are about 0.7 of it.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Which part of each line lies at the text's position.
    pub align: Align,
    /// Which height of the whole text lies at its position.
    pub vertical_align: VerticalAlign,
    /// The width at which lines are wrapped.
    pub wrap: Option<f32>,
    /// Multiplies the font's own distance between lines.
    pub line_spacing: f32,
    /// The width of a rim around the letters, up to half of `size`.
    pub outline: f32,
    /// The rim's colour. It fades with the letters.
    pub outline_color: Color,
    /// How far a shadow lies from the letters, with +Y up. Zero is none.
    pub shadow: Vec2,
    /// The shadow's colour. It fades with the letters.
    pub shadow_color: Color,
}

impl TextStyle {
    /// White text of this size in the default font, to the right of its position and below it.
    pub const fn new(size: f32) -> Self {
        Self {
            font: FontKey::Sans,
            size,
            color: Color::WHITE,
            align: Align::Left,
            vertical_align: VerticalAlign::Top,
            wrap: None,
            line_spacing: 1.0,
            outline: 0.0,
            outline_color: Color::BLACK,
            shadow: Vec2::ZERO,
            shadow_color: Color::rgba(0.0, 0.0, 0.0, 0.75),
        }
    }

    builders! {
        with_font(font: impl Into<FontKey>);
        with_size(size: f32);
        with_color(color: Color);
        with_align(align: Align);
        with_vertical_align(vertical_align: VerticalAlign);
        with_wrap(wrap: f32);
        with_line_spacing(line_spacing: f32);
        with_outline(outline: f32);
        with_outline_color(outline_color: Color);
        with_shadow(shadow: Vec2);
        with_shadow_color(shadow_color: Color);
    }
}

/// Of size 16.
impl Default for TextStyle {
    fn default() -> Self {
        Self::new(16.0)
    }
}
