//! What a pen draws a shape as: its geometry, and its colours.

use glam::Vec2;

use crate::{Color, Rect};

/// How a shape is coloured. A plain [`Color`] converts to a fill. [`Canvas`](crate::Canvas) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Paint {
    /// The inside. A line has none.
    pub fill: Color,
    /// The edge, or the line itself. It lies inside a rectangle or a circle, and astride the edge of a polygon.
    pub outline: Color,
    /// The width of the outline.
    pub width: f32,
}

impl Paint {
    /// A fill with no outline.
    pub fn filled(fill: Color) -> Self {
        Self { fill, outline: Color::TRANSPARENT, width: 0.0 }
    }

    /// An outline with no fill.
    pub fn outlined(width: f32, outline: Color) -> Self {
        Self { fill: Color::TRANSPARENT, outline, width }
    }

    /// The same fill with an outline.
    #[must_use]
    pub fn with_outline(self, width: f32, outline: Color) -> Self {
        Self { outline, width, ..self }
    }
}

impl From<Color> for Paint {
    fn from(fill: Color) -> Self {
        Self::filled(fill)
    }
}

/// The geometry of a shape as a [renderer reads it](crate::CanvasContent), in the space of its item.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure<'a> {
    /// A rectangle.
    #[non_exhaustive]
    Rect {
        /// Its sides.
        rect: Rect,
        /// The radius of its corners.
        radius: f32,
    },
    /// A circle.
    #[non_exhaustive]
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// A line with round joints and square ends.
    #[non_exhaustive]
    Line {
        /// What it goes through.
        points: &'a [Vec2],
    },
    /// An area, which may be concave. Its edges should not cross.
    #[non_exhaustive]
    Polygon {
        /// Its corners.
        points: &'a [Vec2],
    },
}
