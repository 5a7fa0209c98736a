//! Tiles, and what each kind of tile is.

use std::sync::Arc;

use glam::{Vec2, Vec2Swizzles};

use crate::draw::builders;
use crate::{Flip, Handle, Rect, Region, Texture, Value};

/// What a cell holds: the id of a [`TileKind`] in the low bits, and three flips in the high ones.
///
/// It is the number that Tiled writes in a map. Ids begin at 1, and 0 is no tile.
///
/// ```
/// # use caique_core::Tile;
/// let mirrored = Tile(0x8000_0005);
/// assert!(mirrored.id() == 5 && mirrored.flip().x);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub u32);

impl Tile {
    /// An empty cell.
    pub const NONE: Self = Self(0);

    /// The id of its kind, without the flips.
    #[inline]
    pub fn id(self) -> u32 {
        self.0 & 0x0FFF_FFFF
    }

    /// How it is mirrored.
    #[inline]
    pub fn flip(self) -> Flip {
        Flip { x: self.0 >> 31 != 0, y: self.0 >> 30 & 1 != 0, diagonal: self.0 >> 29 & 1 != 0 }
    }

    /// The same kind, mirrored so.
    #[must_use]
    pub fn with_flip(self, Flip { x, y, diagonal }: Flip) -> Self {
        Self(self.id() | (x as u32) << 31 | (y as u32) << 30 | (diagonal as u32) << 29)
    }

    /// A size or a point of the image, after the diagonal flip.
    #[inline]
    pub(super) fn turned(self, pair: Vec2) -> Vec2 {
        if self.flip().diagonal { pair.yx() } else { pair }
    }
}

/// One picture of an animated [`TileKind`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileFrame {
    /// The tile whose picture it shows. Its flips do not count.
    pub tile: Tile,
    /// For how many seconds.
    pub duration: f32,
}

impl TileFrame {
    /// A frame of these parts.
    pub fn new(tile: Tile, duration: f32) -> Self {
        Self { tile, duration }
    }
}

/// What all tiles with one id have in common. [`Map`](super::Map) has an example.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileKind {
    /// What is drawn. A kind with none is unseen, and may still collide.
    pub texture: Option<Handle<Texture>>,
    /// The part of the texture. `None` is all of it.
    pub region: Option<Region>,
    /// The size that it is drawn at. It grows up and to the right from the bottom left of its cell.
    pub size: Vec2,
    /// Moves it from there.
    pub offset: Vec2,
    /// Its animation, which loops. With no frames it shows its own picture.
    pub frames: Vec<TileFrame>,
    /// Whether it collides. `None` leaves that to its layer, or else to whether it has [`shapes`](Self::shapes).
    pub solid: Option<bool>,
    /// The parts that collide, measured right and down from its top left. With none, all of it does.
    pub shapes: Vec<Rect>,
    /// Its class in Tiled.
    pub class: Arc<str>,
    /// Its custom properties, as an object.
    pub properties: Value,
}

impl TileKind {
    /// A kind that shows a region of a texture, at one unit a pixel.
    pub fn new(texture: Handle<Texture>, region: Region) -> Self {
        Self {
            texture: Some(texture),
            region: Some(region),
            size: region.size().as_vec2(),
            ..Self::default()
        }
    }

    builders! {
        with_texture(texture: Handle<Texture>);
        with_size(size: Vec2);
        with_offset(offset: Vec2);
        with_frames(frames: Vec<TileFrame>);
        with_solid(solid: bool);
        with_shapes(shapes: Vec<Rect>);
        with_class(class: &str);
        with_properties(properties: Value);
    }

    pub(super) fn is_finite(&self) -> bool {
        let corners = self.shapes.iter().flat_map(|shape| [shape.min, shape.max]);
        corners.chain([self.size, self.offset]).all(Vec2::is_finite)
            && self.frames.iter().all(|frame| (0.0..f32::INFINITY).contains(&frame.duration))
    }

    /// Where it is drawn, from the bottom left of its cell.
    #[inline]
    pub(super) fn place(&self, tile: Tile) -> Rect {
        Rect { min: self.offset, max: self.offset + tile.turned(self.size) }
    }

    /// The tile that its animation shows after `time` seconds, if it has one.
    pub(super) fn frame_at(&self, time: f64) -> Option<Tile> {
        let length: f64 = self.frames.iter().map(|frame| f64::from(frame.duration)).sum();
        let mut left = time.rem_euclid(length);
        let is_current = |frame: &&TileFrame| {
            left -= f64::from(frame.duration);
            left < 0.0
        };
        self.frames.iter().find(is_current).or(self.frames.first()).map(|frame| frame.tile)
    }

    /// Whether it collides, where its layer or object says `wish`.
    #[inline]
    pub(super) fn collides(&self, wish: Option<bool>) -> bool {
        match (wish, self.solid) {
            (Some(false), _) | (_, Some(false)) => false,
            (None, None) => !self.shapes.is_empty(),
            _ => true,
        }
    }

    /// The parts of `tile` that would collide, if it were drawn in `place`.
    #[inline]
    pub(super) fn solids(&self, tile: Tile, place: Rect) -> impl Iterator<Item = Rect> {
        let (flip, scale) = (tile.flip(), place.size() / tile.turned(self.size).max(Vec2::splat(1e-6)));
        let placed = move |point: Vec2| {
            let Vec2 { x, y } = tile.turned(point) * scale;
            Vec2::new(
                if flip.x { place.max.x - x } else { place.min.x + x },
                if flip.y { place.min.y + y } else { place.max.y - y },
            )
        };
        let parts = self.shapes.iter().map(move |shape| super::between(placed(shape.min), placed(shape.max)));
        parts.chain(self.shapes.is_empty().then_some(place))
    }
}
