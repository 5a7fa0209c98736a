//! What holds for a whole map, and where its cells are.

use glam::{UVec2, Vec2};

use crate::Value;
use crate::draw::builders;

/// The shape of a map's cells, and how they are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapOrientation {
    /// Rectangles, with columns going right and rows going down.
    #[default]
    Orthogonal,
    /// Diamonds, with columns going down to the right and rows down to the left. Such a map does not collide.
    Isometric,
}

/// What holds for a whole [`Map`](super::Map), which has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapSettings {
    /// Columns and rows, from cell (0, 0). The map also takes in any tile that its layers have beyond them.
    pub size: UVec2,
    /// The width and height of a cell.
    pub cell_size: Vec2,
    /// The shape of its cells.
    pub orientation: MapOrientation,
    /// Whether tiles that overlap are drawn from the right, and from the bottom.
    pub reversed: [bool; 2],
    /// With the middle of the view here, parallax moves no layer.
    pub parallax_origin: Vec2,
    /// The map's custom properties, as an object.
    pub properties: Value,
}

impl MapSettings {
    /// So many columns and rows of rectangles.
    pub fn new(size: UVec2, cell_size: Vec2) -> Self {
        let (orientation, reversed, parallax_origin, properties) = Default::default();
        Self { size, cell_size, orientation, reversed, parallax_origin, properties }
    }

    builders! {
        with_orientation(orientation: MapOrientation);
        with_reversed(reversed: [bool; 2]);
        with_parallax_origin(parallax_origin: Vec2);
        with_properties(properties: Value);
    }

    #[inline]
    pub(super) fn is_isometric(&self) -> bool {
        self.orientation == MapOrientation::Isometric
    }

    /// The point that is so many columns and rows from the origin. Whole numbers give a cell's top left corner.
    #[inline]
    pub fn point_at(&self, cells: Vec2) -> Vec2 {
        let Vec2 { x, y } = cells;
        self.cell_size * if self.is_isometric() { Vec2::new(x - y, -x - y) / 2.0 } else { Vec2::new(x, -y) }
    }

    /// The reverse of [`point_at`](Self::point_at).
    #[inline]
    pub(super) fn cells_at(&self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } = point / self.cell_size;
        if self.is_isometric() { Vec2::new(x - y, -x - y) } else { Vec2::new(x, -y) }
    }

    /// From a cell's first corner to the bottom left of the rectangle around it.
    #[inline]
    pub(super) fn foot(&self) -> Vec2 {
        -self.cell_size * Vec2::new(if self.is_isometric() { 0.5 } else { 0.0 }, 1.0)
    }
}
