//! The `shape` component.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize};

use crate::draw::builders;
use crate::value::{ambient, checks};
use crate::{Color, Error, Figure, Paint, Rect};

/// What a [`Shape`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ShapeKind {
    /// A rectangle of `size` around `pivot`, with corners of `radius`.
    #[default]
    Rect,
    /// A circle of `radius`.
    Circle,
    /// A line through `points`.
    Line,
    /// The area inside `points`.
    Polygon,
}

/// Draws a rectangle, a circle, a line or a polygon in its entity's XY plane.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "_schemas", schemars(default))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Shape {
    /// Which of the four it is.
    #[serde(rename = "type")]
    pub kind: ShapeKind,
    /// The width and height of a rectangle.
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 2]"))]
    pub size: Vec2,
    /// The point of a rectangle that is at the entity, from `[0, 0]` at its bottom left to `[1, 1]`.
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 2]"))]
    pub pivot: Vec2,
    /// The radius of a circle, by default 50; or of a rectangle's corners, by default 0.
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub radius: Option<f32>,
    /// The points of a line or a polygon.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<[f32; 2]>"))]
    pub points: Vec<Vec2>,
    /// The fill, or the colour of a line. The default is white, or no fill if there is an `outline-color`.
    pub color: Option<Color>,
    /// The colour of the outline, if there is one.
    pub outline_color: Option<Color>,
    /// The width of the outline, or of a line.
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub width: f32,
    /// Higher is in front.
    pub layer: i32,
    /// Whether, within its layer, it is in front of what is higher up.
    pub y_sort: bool,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            kind: ShapeKind::Rect,
            size: Vec2::splat(100.0),
            pivot: Vec2::splat(0.5),
            radius: None,
            points: Vec::new(),
            color: None,
            outline_color: None,
            width: 1.0,
            layer: 0,
            y_sort: false,
        }
    }
}

/// ```
/// use caique_core::{Color, Shape, Value};
///
/// let ring = Shape::circle(20.0).with_outline_color(Color::BLACK).with_width(3.0);
/// let written = r##"{ "type": "circle", "radius": 20, "outline-color": "#000000", "width": 3 }"##;
/// assert_eq!(Value::from_json(written)?.decode::<Shape>()?, ring);
/// # Ok::<(), caique_core::Error>(())
/// ```
impl Shape {
    /// A white rectangle around the entity.
    pub fn rect(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    /// A white circle around the entity.
    pub fn circle(radius: f32) -> Self {
        Self { kind: ShapeKind::Circle, radius: Some(radius), ..Self::default() }
    }

    /// A white line through `points`.
    pub fn line(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { kind: ShapeKind::Line, points: points.into_iter().collect(), ..Self::default() }
    }

    /// A white polygon.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { kind: ShapeKind::Polygon, ..Self::line(points) }
    }

    builders! {
        with_pivot(pivot: Vec2);
        with_radius(radius: f32);
        with_color(color: Color);
        with_outline_color(outline_color: Color);
        with_width(width: f32);
        with_layer(layer: i32);
        with_y_sort(y_sort: bool);
    }

    pub(super) fn figure(&self) -> Figure<'_> {
        match self.kind {
            ShapeKind::Rect => Figure::Rect {
                rect: Rect::new(-self.pivot * self.size, self.size),
                radius: self.radius.unwrap_or(0.0),
            },
            ShapeKind::Circle => Figure::Circle { center: Vec2::ZERO, radius: self.radius.unwrap_or(50.0) },
            ShapeKind::Line => Figure::Line { points: &self.points },
            ShapeKind::Polygon => Figure::Polygon { points: &self.points },
        }
    }

    pub(super) fn paint(&self) -> Paint {
        match (self.kind, self.outline_color) {
            (ShapeKind::Line, _) => {
                Paint::outlined(self.width, self.color.or(self.outline_color).unwrap_or_default())
            }
            (_, Some(outline)) => {
                Paint { fill: self.color.unwrap_or(Color::TRANSPARENT), outline, width: self.width }
            }
            (_, None) => Paint::filled(self.color.unwrap_or_default()),
        }
    }
}

/// Reads the keys one by one, before they are checked against each other.
#[derive(Deserialize)]
#[serde(remote = "Shape", default = "Shape::default", rename_all = "kebab-case")]
struct Unchecked {
    #[serde(rename = "type")]
    kind: ShapeKind,
    #[serde(deserialize_with = "checks::size")]
    size: Vec2,
    #[serde(deserialize_with = "checks::pivot")]
    pivot: Vec2,
    #[serde(deserialize_with = "checks::not_negative")]
    radius: Option<f32>,
    points: Vec<Vec2>,
    color: Option<Color>,
    outline_color: Option<Color>,
    #[serde(deserialize_with = "checks::not_negative")]
    width: f32,
    layer: i32,
    y_sort: bool,
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let shape = Unchecked::deserialize(deserializer)?;
        if shape.kind == ShapeKind::Rect && !shape.points.is_empty() && ambient::last_found().is_none() {
            let error = Error::new("a shape with `points` needs the `type` `line` or `polygon`");
            return Err(error.with_help("the default type is `rect`, which has a `size`").into_serde());
        }
        Ok(shape)
    }
}
