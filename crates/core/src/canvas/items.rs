//! What pens have drawn, as a renderer reads it.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::{Anchor, Color, Figure, Key, Paint, Region, SpriteRun, TextStyle, Texture};

/// One sprite, image, shape or text of a [`CanvasList`], which has its [content](CanvasList::content).
#[derive(Clone, Copy, Debug)]
pub struct CanvasItem {
    pub(super) axes: [Vec3; 2],
    pub(super) origin: Vec3,
    pub(super) layer: i32,
    pub(super) anchor: Anchor,
    pub(super) y_sort: bool,
    pub(super) stored: Stored,
}

/// Images are the many, so they are here in full. The rest are indices into the list's own tables.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stored {
    Image(CanvasImage),
    Shape(u32),
    Text(u32),
}

impl CanvasItem {
    /// Where the content's `(0, 0)` is: in the world, or on the screen from its [anchor](Self::anchor).
    #[inline]
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// What one unit of the content's X and Y is there.
    #[inline]
    pub fn axes(&self) -> [Vec3; 2] {
        self.axes
    }

    /// What an item of the screen is measured from. See [`Letterbox::anchor`](crate::Letterbox::anchor).
    #[inline]
    pub fn anchor(&self) -> Anchor {
        self.anchor
    }

    /// Its layer.
    #[inline]
    pub fn layer(&self) -> i32 {
        self.layer
    }

    /// Whether it is sorted by the Y of its origin.
    #[inline]
    pub fn y_sort(&self) -> bool {
        self.y_sort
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

/// What a [`CanvasItem`] shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum CanvasContent<'a> {
    /// A sprite or an image.
    Image(CanvasImage),
    /// A shape.
    Shape(Figure<'a>, Paint),
    /// A text, which [`Font::lines`](crate::Font::lines) lays out around the item's origin.
    Text(&'a str, &'a TextStyle),
}

#[derive(Debug)]
enum StoredFigure {
    Plain(Figure<'static>),
    Line(Range<usize>),
    Polygon(Range<usize>),
}

/// What has been drawn in the world, or on the screen.
///
/// A renderer draws the items by layer. Within a layer it goes from far to near, by their origins. At one distance
/// it draws first those that are not `y_sort`ed, and then the others from high Y to low. Ties stay in order.
/// [`Frame::flat_items`](crate::Frame::flat_items) gives them so.
#[derive(Debug, Default)]
pub struct CanvasList {
    pub(super) items: Vec<CanvasItem>,
    /// Each after so many of `items`.
    pub(super) runs: Vec<(usize, Arc<SpriteRun>)>,
    shapes: Vec<(StoredFigure, Paint)>,
    points: Vec<Vec2>,
    /// Each with its range of `characters`.
    texts: Vec<(Range<usize>, TextStyle)>,
    characters: String,
}

impl CanvasList {
    /// The items, in the order in which they were pushed.
    pub fn items(&self) -> impl Iterator<Item = CanvasItem> {
        let of_run = |run| Option::into_iter(run).flat_map(SpriteRun::items);
        self.stretches().flat_map(move |(singles, run)| singles.iter().copied().chain(of_run(run)))
    }

    /// The same as they are kept, for a renderer that takes runs whole: some items that were pushed singly, and the
    /// run that was pushed after them.
    pub fn stretches(&self) -> impl Iterator<Item = (&[CanvasItem], Option<&SpriteRun>)> {
        let ends = self.runs.iter().map(|(end, run)| (*end, Some(&**run))).chain([(self.items.len(), None)]);
        ends.scan(0, |start, (end, run)| Some((&self.items[std::mem::replace(start, end)..end], run)))
    }

    /// What `item` shows. It must be one of this list's.
    #[inline]
    pub fn content(&self, item: &CanvasItem) -> CanvasContent<'_> {
        match &item.stored {
            Stored::Image(image) => CanvasContent::Image(*image),
            Stored::Shape(index) => {
                let (figure, paint) = &self.shapes[*index as usize];
                let figure = match figure {
                    StoredFigure::Plain(figure) => *figure,
                    StoredFigure::Line(points) => Figure::Line(&self.points[points.clone()]),
                    StoredFigure::Polygon(points) => Figure::Polygon(&self.points[points.clone()]),
                };
                CanvasContent::Shape(figure, *paint)
            }
            Stored::Text(index) => {
                let (bytes, style) = &self.texts[*index as usize];
                CanvasContent::Text(&self.characters[bytes.clone()], style)
            }
        }
    }

    pub(super) fn store_shape(&mut self, figure: Figure<'_>, paint: Paint) -> Stored {
        let mut keep = |points: &[Vec2]| {
            self.points.extend_from_slice(points);
            self.points.len() - points.len()..self.points.len()
        };
        let figure = match figure {
            Figure::Rect(rect, radius) => StoredFigure::Plain(Figure::Rect(rect, radius)),
            Figure::Circle(center, radius) => StoredFigure::Plain(Figure::Circle(center, radius)),
            Figure::Line(points) => StoredFigure::Line(keep(points)),
            Figure::Polygon(points) => StoredFigure::Polygon(keep(points)),
        };
        self.shapes.push((figure, paint));
        Stored::Shape(self.shapes.len() as u32 - 1)
    }

    pub(super) fn store_text(&mut self, text: &str, style: &TextStyle) -> Stored {
        let start = self.characters.len();
        self.characters.push_str(text);
        self.texts.push((start..self.characters.len(), *style));
        Stored::Text(self.texts.len() as u32 - 1)
    }

    fn lengths(&self) -> Lengths {
        [
            self.items.len(),
            self.runs.len(),
            self.shapes.len(),
            self.points.len(),
            self.texts.len(),
            self.characters.len(),
        ]
    }

    fn truncate(&mut self, [items, runs, shapes, points, texts, characters]: Lengths) {
        self.runs.truncate(runs);
        self.items.truncate(items);
        self.shapes.truncate(shapes);
        self.points.truncate(points);
        self.texts.truncate(texts);
        self.characters.truncate(characters);
    }
}

/// Those of a list's tables.
type Lengths = [usize; 6];

/// The 2D part of a frame.
#[derive(Debug, Default)]
pub(crate) struct CanvasLists {
    pub(super) world: CanvasList,
    pub(super) screen: CanvasList,
    /// The window's size in real pixels, and how many of them make a logical one.
    pub(super) window: Option<(UVec2, f32)>,
}

impl CanvasLists {
    pub(crate) fn clear(&mut self) {
        self.truncate(Default::default());
    }

    pub(crate) fn lengths(&self) -> [Lengths; 2] {
        [self.world.lengths(), self.screen.lengths()]
    }

    pub(crate) fn truncate(&mut self, [world, screen]: [Lengths; 2]) {
        self.world.truncate(world);
        self.screen.truncate(screen);
    }
}
