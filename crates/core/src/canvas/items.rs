//! One flat thing, as a renderer reads it.

use std::fmt;

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::list::Tables;
use crate::{Anchor, Color, Figure, Key, Paint, Region, TextStyle, Texture};

/// One sprite, image, shape or text of a [`CanvasList`](crate::CanvasList).
#[derive(Clone, Copy)]
pub struct CanvasItem<'a> {
    pub(super) entry: Entry,
    pub(super) tables: &'a Tables,
}

/// An item as it is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub axes: [Vec3; 2],
    pub origin: Vec3,
    pub layer: i32,
    pub anchor: Anchor,
    pub y_sort: bool,
    pub stored: Stored,
}

/// Images are the many, so they are here in full. The rest are indices into the list's own tables.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stored {
    Image(CanvasImage),
    Shape(u32),
    Text(u32),
}

impl<'a> CanvasItem<'a> {
    /// What it shows.
    #[inline]
    pub fn content(&self) -> CanvasContent<'a> {
        match self.entry.stored {
            Stored::Image(image) => CanvasContent::Image(image),
            Stored::Shape(index) => self.tables.shape(index),
            Stored::Text(index) => self.tables.text(index),
        }
    }

    /// Where the content's `(0, 0)` is: in the world, or on the screen from its [anchor](Self::anchor).
    #[inline]
    pub fn origin(&self) -> Vec3 {
        self.entry.origin
    }

    /// What one unit of the content's X and Y is there.
    #[inline]
    pub fn axes(&self) -> [Vec3; 2] {
        self.entry.axes
    }

    /// What an item of the screen is measured from. See [`Letterbox::anchor`](crate::Letterbox::anchor).
    #[inline]
    pub fn anchor(&self) -> Anchor {
        self.entry.anchor
    }

    /// Its layer.
    #[inline]
    pub fn layer(&self) -> i32 {
        self.entry.layer
    }

    /// Whether it is sorted by the Y of its origin.
    #[inline]
    pub fn y_sort(&self) -> bool {
        self.entry.y_sort
    }
}

impl fmt::Debug for CanvasItem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CanvasItem")
            .field("content", &self.content())
            .field("origin", &self.origin())
            .field("layer", &self.layer())
            .finish_non_exhaustive()
    }
}

/// A rectangle that shows an image. Its flips are in its item's axes.
#[derive(Clone, Copy, Debug)]
pub struct CanvasImage {
    pub(super) texture: Key<Texture>,
    pub(super) part: Region,
    pub(super) pivot: Vec2,
    pub(super) color: [u8; 4],
    pub(super) cut: Cut,
    pub(super) is_tile: bool,
}

/// What `part` means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cut {
    /// Nothing: all of the image shows, one unit a pixel.
    Natural,
    /// Nothing: all of the image shows, on a square of one unit.
    Whole,
    /// What shows on a square of one unit.
    Region,
    /// The same, with the number of a cell in place of `x`.
    Cell,
}

impl CanvasImage {
    #[inline]
    pub(super) fn new(
        texture: Key<Texture>,
        region: Option<Region>,
        cut: Cut,
        pivot: Vec2,
        color: Color,
    ) -> Self {
        // Adding 2^23 leaves the nearest whole number in the low bits, for all four parts at once.
        let rounded = Vec4::from(color.to_array()).max(Vec4::ZERO).min(Vec4::ONE) * 255.0 + 8_388_608.0;
        let color = rounded.to_array().map(|part| part.to_bits() as u8);
        Self { texture, part: region.unwrap_or(Region::new(0, 0, 0, 0)), pivot, color, cut, is_tile: false }
    }

    /// What it shows.
    #[inline]
    pub fn texture(&self) -> Key<Texture> {
        self.texture
    }

    /// The part that it shows, if the image is of this size. It may lie outside the image.
    #[inline]
    pub fn region(&self, image: UVec2) -> Region {
        match self.cut {
            Cut::Natural | Cut::Whole => Region::new(0, 0, image.x, image.y),
            Cut::Region => self.part,
            Cut::Cell => Region::cell(self.part.min().x, self.part.size(), image),
        }
    }

    /// Its width and height along the item's axes, if the image is of this size.
    #[inline]
    pub fn size(&self, image: UVec2) -> Vec2 {
        if self.cut == Cut::Natural { image.as_vec2() } else { Vec2::ONE }
    }

    /// The point that is at the item's origin, from `(0, 0)` at the region's bottom left to `(1, 1)`.
    #[inline]
    pub fn pivot(&self) -> Vec2 {
        self.pivot
    }

    /// The tint: sRGB and straight alpha, out of 255.
    #[inline]
    pub fn color(&self) -> [u8; 4] {
        self.color
    }

    /// Whether it is a part of a tile map, so that no crack may show between it and its neighbours.
    #[inline]
    pub fn is_tile(&self) -> bool {
        self.is_tile
    }
}

/// What a [`CanvasItem`] shows. A renderer skips a kind that it does not know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum CanvasContent<'a> {
    /// A sprite or an image.
    Image(CanvasImage),
    /// A shape.
    #[non_exhaustive]
    Shape {
        /// Its geometry.
        figure: Figure<'a>,
        /// Its colours.
        paint: Paint,
    },
    /// A text, which [`Font::lines`](crate::Font::lines) lays out around the item's origin.
    #[non_exhaustive]
    Text {
        /// What it says.
        text: &'a str,
        /// How it looks.
        style: &'a TextStyle,
    },
}
