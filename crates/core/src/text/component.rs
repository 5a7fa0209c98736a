//! The `text` component.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Align, Font, TextStyle, VerticalAlign};
use crate::draw::builders;
use crate::value::checks;
use crate::{Color, Handle};

/// Writes text where its entity is, in the XY plane. Lengths are in the entity's units: pixels under a `screen`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Text {
    /// What it says.
    pub text: String,
    /// A `.ttf` or `.otf` file, `builtin:sans` or `builtin:mono`. `None` is `builtin:sans`.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub font: Option<Handle<Font>>,
    /// The height of an em. Capitals are about 0.7 of it.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Which part of each line lies at the entity.
    pub align: Align,
    /// Which height of the whole text lies at the entity.
    pub vertical_align: VerticalAlign,
    /// The width at which lines are wrapped. `None` does not wrap.
    #[serde(deserialize_with = "wrap")]
    #[cfg_attr(feature = "_schemas", schemars(extend("exclusiveMinimum" = 0)))]
    pub wrap: Option<f32>,
    /// Multiplies the font's own distance between lines.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub line_spacing: f32,
    /// The width of a rim around the letters, up to half of `size`.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub outline: f32,
    /// The rim's colour. It fades with the letters.
    pub outline_color: Color,
    /// How far a shadow lies from the letters, with +Y up. Zero is none.
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 2]"))]
    pub shadow: Vec2,
    /// The shadow's colour. It fades with the letters.
    pub shadow_color: Color,
    /// Higher layers are in front.
    pub layer: i32,
    /// Whether, within its layer, it is in front of what stands higher up.
    pub y_sort: bool,
}

fn wrap<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    checks::optional(deserializer, |value| {
        match checks::in_form(value, "the width of a line, such as 300")? {
            width if width > 0.0_f32 => Ok(Some(width)),
            _ => Err(value.expected("a width above 0")),
        }
    })
}

/// ```
/// use caique_core::{Font, Text};
///
/// let score = Text::new("Score 0").with_size(24.0).with_outline(2.0);
/// assert!(Font::sans().measure(&score.text, &score.style()).y > 24.0);
/// ```
impl Text {
    /// `text` in the default style.
    pub fn new(text: impl Into<String>) -> Self {
        let style = TextStyle::default();
        Self {
            text: text.into(),
            font: None,
            size: style.size,
            color: style.color,
            align: style.align,
            vertical_align: style.vertical_align,
            wrap: style.wrap,
            line_spacing: style.line_spacing,
            outline: style.outline,
            outline_color: style.outline_color,
            shadow: style.shadow,
            shadow_color: style.shadow_color,
            layer: 0,
            y_sort: false,
        }
    }

    /// Its style, to measure or draw with.
    #[inline]
    pub fn style(&self) -> TextStyle {
        TextStyle {
            font: self.font.as_ref().into(),
            size: self.size,
            color: self.color,
            align: self.align,
            vertical_align: self.vertical_align,
            wrap: self.wrap,
            line_spacing: self.line_spacing,
            outline: self.outline,
            outline_color: self.outline_color,
            shadow: self.shadow,
            shadow_color: self.shadow_color,
        }
    }

    builders! {
        with_font(font: Handle<Font>);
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
        with_layer(layer: i32);
        with_y_sort(y_sort: bool);
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}
