//! The `screen` component.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One of nine points of a rectangle: its corners, the middles of its sides, and its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// In the order of their numbers.
pub(super) const ANCHORS: [Anchor; 9] = {
    use Anchor::*;
    [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight]
};

impl Anchor {
    /// Where it is, from `(0, 0)` at the bottom left to `(1, 1)` at the top right.
    #[inline]
    pub(super) fn fraction(self) -> Vec2 {
        Vec2::new(f32::from(self as u8 % 3), f32::from(2 - self as u8 / 3)) / 2.0
    }
}

/// Puts its entity, and all under it, over the scene: in logical pixels from the anchor, with +Y up. Under a camera
/// with a `resolution`, they are that camera's virtual pixels.
///
/// ```
/// use caique_core::{Anchor, Screen, Value};
///
/// let screen: Screen = Value::from_json(r#"{ "anchor": "top-left" }"#)?.decode()?;
/// assert_eq!(screen, Screen::new(Anchor::TopLeft));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Screen {
    /// The point of the screen that positions are measured from.
    pub anchor: Anchor,
}

impl Screen {
    /// Measures from `anchor`.
    pub fn new(anchor: Anchor) -> Self {
        Self { anchor }
    }
}
