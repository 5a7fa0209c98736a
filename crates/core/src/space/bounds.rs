//! Axis-aligned boxes.

use glam::Vec3;

/// An axis-aligned box. [`Ray`](crate::Ray) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around `points`, or an empty one at the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) }).unwrap_or_default()
    }

    /// The middle.
    pub fn center(&self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Half the size along each axis.
    pub fn half_size(&self) -> Vec3 {
        self.max * 0.5 - self.min * 0.5
    }
}
