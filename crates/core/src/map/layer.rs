//! A map's layers and objects.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::{Tile, TileGrid, TileKind};
use crate::draw::builders;
use crate::{Color, Rect, Value};

/// One layer of a [`Map`](super::Map), which has an example. What its groups in Tiled say has been worked into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name. A map gives a number to one that it has had already: `Ground 2`.
    pub name: Arc<str>,
    /// A picture that hangs from the layer's origin by its top left corner.
    pub image: Option<TileKind>,
    /// Whether the picture goes on without end along X, and along Y.
    pub repeat: [bool; 2],
    /// Its cells.
    pub tiles: TileGrid,
    /// Its objects, in the order of drawing.
    pub objects: Vec<MapObject>,
    /// Whether it is drawn. A hidden layer still collides.
    pub visible: bool,
    /// Its tint and opacity.
    pub color: Color,
    /// Moves all that it holds.
    pub offset: Vec2,
    /// How fast it passes by as the view moves: 1 with the world, and 0 not at all. Only drawing heeds it.
    pub parallax: Vec2,
    /// Added to the component's [`layer`](super::Tilemap::layer), to put it before or behind sprites.
    pub layer: i32,
    /// Whether its tiles are sorted among Y-sorted sprites, each by its bottom edge.
    pub y_sort: bool,
    /// Whether what it holds collides. `None` leaves that to each tile and object.
    pub solid: Option<bool>,
    /// Its custom properties, as an object.
    pub properties: Value,
}

impl MapLayer {
    /// An empty, visible layer.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            image: None,
            repeat: [false; 2],
            tiles: TileGrid::default(),
            objects: Vec::new(),
            visible: true,
            color: Color::WHITE,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            layer: 0,
            y_sort: false,
            solid: None,
            properties: Value::NULL,
        }
    }

    builders! {
        with_image(image: TileKind);
        with_repeat(repeat: [bool; 2]);
        with_tiles(tiles: TileGrid);
        with_objects(objects: Vec<MapObject>);
        with_visible(visible: bool);
        with_color(color: Color);
        with_offset(offset: Vec2);
        with_parallax(parallax: Vec2);
        with_layer(layer: i32);
        with_y_sort(y_sort: bool);
        with_solid(solid: bool);
        with_properties(properties: Value);
    }

    pub(super) fn is_finite(&self) -> bool {
        self.offset.is_finite()
            && self.parallax.is_finite()
            && self.image.iter().all(TileKind::is_finite)
            && self.objects.iter().all(|object| {
                object.rotation.is_finite()
                    && object.points.iter().chain([&object.position, &object.size]).all(|at| at.is_finite())
            })
    }
}

/// Something placed freely on a layer: a spawn point, an area, a path or a picture.
///
/// [`Map`](super::Map) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapObject {
    /// Its number in Tiled, by which a property of another object refers to it.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or else its tile's.
    pub class: Arc<str>,
    /// The name of its layer, which the map fills in.
    pub layer: Arc<str>,
    /// Its middle.
    pub position: Vec2,
    /// Its width and height before it is turned. A point has none.
    pub size: Vec2,
    /// Radians counter-clockwise about its middle.
    pub rotation: f32,
    /// The corners of a polygon or a polyline, in the same space as `position`.
    pub points: Vec<Vec2>,
    /// The tile that it shows, stretched to its size.
    pub tile: Tile,
    /// How opaque its tile is drawn: 0 if it is hidden.
    pub opacity: f32,
    /// Whether it collides. `None` leaves that to its layer and its tile.
    pub solid: Option<bool>,
    /// Its custom properties, over its tile's, as an object.
    pub properties: Value,
}

impl MapObject {
    /// A nameless rectangle with this middle and size.
    pub fn new(position: Vec2, size: Vec2) -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: Arc::default(),
            layer: Arc::default(),
            position,
            size,
            rotation: 0.0,
            points: Vec::new(),
            tile: Tile::NONE,
            opacity: 1.0,
            solid: None,
            properties: Value::NULL,
        }
    }

    builders! {
        with_name(name: impl Into<String>);
        with_class(class: &str);
        with_rotation(rotation: f32);
        with_tile(tile: Tile);
        with_solid(solid: bool);
        with_properties(properties: Value);
    }

    /// From its own space, in which it fills [`own_rect`](Self::own_rect), to its layer's.
    pub(super) fn placement(&self) -> Affine2 {
        Affine2::from_angle_translation(self.rotation, self.position)
    }

    pub(super) fn own_rect(&self) -> Rect {
        super::between(-self.size / 2.0, self.size / 2.0)
    }
}
