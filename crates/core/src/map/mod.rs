//! Tile maps: the asset, and the component that shows one.

mod access;
mod boxes;
mod cells;
mod changes;
mod drawing;
mod grid;
mod instance;
mod layer;
mod tile;

use std::sync::Arc;

use foldhash::HashMap;
use glam::{Affine2, IVec2, UVec2, Vec2};

use crate::draw::builders;
use crate::{Asset, Error, Rect, Result, Value, limits};
pub(crate) use access::Placed;
pub use access::PlacedTile;
use boxes::Boxes;
pub use changes::TileChanges;
pub use grid::TileGrid;
pub use instance::Tilemap;
pub use layer::{MapLayer, MapObject};
pub use tile::{Tile, TileKind};

/// What holds for a whole [`Map`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapSettings {
    /// Columns and rows, from cell (0, 0). The map also takes in any tile that its layers have beyond them.
    pub size: UVec2,
    /// The width and height of a cell.
    pub cell_size: Vec2,
    /// Whether cells are diamonds, with columns going down to the right and rows down to the left. Such a map does
    /// not collide.
    pub isometric: bool,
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
        let (reversed, parallax_origin, properties) = Default::default();
        Self { size, cell_size, isometric: false, reversed, parallax_origin, properties }
    }

    builders! {
        with_isometric(isometric: bool);
        with_reversed(reversed: [bool; 2]);
        with_parallax_origin(parallax_origin: Vec2);
        with_properties(properties: Value);
    }

    /// The point that is so many columns and rows from the origin. Whole numbers give a cell's top left corner.
    #[inline]
    pub fn point_at(&self, cells: Vec2) -> Vec2 {
        let Vec2 { x, y } = cells;
        self.cell_size * if self.isometric { Vec2::new(x - y, -x - y) / 2.0 } else { Vec2::new(x, -y) }
    }

    /// The reverse of [`point_at`](Self::point_at).
    #[inline]
    fn cells_at(&self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } = point / self.cell_size;
        if self.isometric { Vec2::new(x - y, -x - y) } else { Vec2::new(x, -y) }
    }

    /// From a cell's first corner to the bottom left of the rectangle around it.
    #[inline]
    fn foot(&self) -> Vec2 {
        -self.cell_size * Vec2::new(if self.isometric { 0.5 } else { 0.0 }, 1.0)
    }
}

/// Layers of tiles and objects. A [`Tilemap`] puts it in a scene.
///
/// Its origin is the top left corner of cell (0, 0), and +Y is up. So rows go down into negative Y.
#[derive(Clone, Debug)]
pub struct Map {
    settings: MapSettings,
    kinds: Vec<TileKind>,
    layers: Vec<MapLayer>,
    /// One for each layer.
    surveys: Vec<Survey>,
    /// The first cell, and the one after the last.
    cells: [IVec2; 2],
    /// What a tile of any kind may cover, from its cell's foot.
    reach: Rect,
    solid_objects: Boxes,
}

/// What is worked out from a layer once.
#[derive(Clone, Debug)]
struct Survey {
    /// What any of its own tiles may cover, from its cell's foot. It is less than the map's, which one large
    /// picture in a tileset would make every search pay for.
    reach: Rect,
    has_solids: bool,
    /// Around each object.
    objects: Boxes,
}

impl Map {
    /// A map whose tile with id 1 is the first of `kinds`, and whose first layer is at the back. A tile whose id has
    /// no kind is like an empty cell.
    pub fn new(settings: MapSettings, kinds: Vec<TileKind>, mut layers: Vec<MapLayer>) -> Result<Self> {
        let side = limits::IMAGE_SIDE as f32;
        if !settings.cell_size.to_array().iter().all(|length| (1e-3..=side).contains(length)) {
            return Err(Error::new(format!("a cell's sides must be above 0, and at most {side}")));
        }
        if !(settings.parallax_origin.is_finite()
            && kinds.iter().all(TileKind::is_finite)
            && layers.iter().all(MapLayer::is_finite))
        {
            return Err(Error::new("the map has a number that is not finite, or a negative duration"));
        }
        name_apart(&mut layers);
        let cells = extent(settings.size, &layers)?;
        let (surveys, reach, solid_objects) = (Vec::new(), between(Vec2::ZERO, Vec2::ZERO), Boxes::default());
        let mut map = Self { settings, kinds, layers, surveys, cells, reach, solid_objects };
        let reaches: Vec<_> = map.kinds.iter().map(|kind| map.reach_of(kind)).collect();
        map.reach = reaches.iter().copied().fold(reach, joined);
        map.surveys = map.layers.iter().map(|layer| map.survey(layer, &reaches)).collect();
        map.solid_objects = Boxes::in_any_order(map.solids_of_objects()?);
        Ok(map)
    }

    /// What holds for all of it.
    pub fn settings(&self) -> &MapSettings {
        &self.settings
    }

    /// Its layers, from the back.
    pub fn layers(&self) -> &[MapLayer] {
        &self.layers
    }

    /// The layer called `name`. The error lists the known names.
    pub fn layer(&self, name: &str) -> Result<&MapLayer> {
        let found = self.layers.iter().find(|layer| *layer.name == *name);
        found.ok_or_else(|| Error::unknown("map layer", name, self.layers.iter().map(|layer| &*layer.name)))
    }

    /// Every kind of tile. The first has id 1.
    pub fn kinds(&self) -> &[TileKind] {
        &self.kinds
    }

    /// The kind of a tile.
    #[inline]
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.kinds.get((tile.id() as usize).wrapping_sub(1))
    }

    /// A tile of the first kind that has this class. The error lists the known classes.
    pub fn find_tile(&self, class: &str) -> Result<Tile> {
        let classes = self.kinds.iter().map(|kind| &*kind.class);
        let found = classes.clone().position(|other| other == class).map(|place| Tile(place as u32 + 1));
        found.ok_or_else(|| Error::unknown("tile class", class, classes.filter(|class| !class.is_empty())))
    }

    /// Its first cell, and the one beyond its last on both axes.
    pub fn cells(&self) -> [IVec2; 2] {
        self.cells
    }

    /// The rectangle around its cells.
    pub fn bounds(&self) -> Rect {
        let cells = between(self.cells[0].as_vec2(), self.cells[1].as_vec2());
        around(cells, |corner| self.settings.point_at(corner))
    }

    /// What a tile of this kind may cover, however it is flipped and whichever frame it shows.
    fn reach_of(&self, kind: &TileKind) -> Rect {
        let frames = kind.frames.iter().filter_map(|&(id, _)| self.kind(Tile(id)));
        let flipped = (0..8).map(|flips| Tile(flips << 29));
        let shapes = flipped.flat_map(|tile| kind.solids(tile, kind.place(tile)));
        let drawn = frames.chain([kind]).flat_map(|kind| [0, 1 << 29].map(|flip| kind.place(Tile(flip))));
        let shapes = shapes.take(if kind.shapes.is_empty() { 0 } else { usize::MAX });
        drawn.chain(shapes).fold(kind.place(Tile::NONE), joined)
    }

    fn survey(&self, layer: &MapLayer, reaches: &[Rect]) -> Survey {
        let (mut reach, mut has_solids, mut last) = (between(Vec2::ZERO, Vec2::ZERO), false, Tile::NONE);
        for (_, tile) in layer.tiles.iter() {
            if let Some(kind) = self.kind(tile).filter(|_| std::mem::replace(&mut last, tile) != tile) {
                reach = joined(reach, reaches[tile.id() as usize - 1]);
                has_solids |= kind.collides(layer.solid);
            }
        }
        let bounds = |object: &MapObject| moved(object.own_rect(), object.placement());
        let objects = Boxes::in_order(&layer.objects.iter().map(bounds).collect::<Vec<_>>());
        Survey { reach, has_solids, objects }
    }

    fn solids_of_objects(&self) -> Result<Vec<Rect>> {
        let mut solids = Vec::new();
        for layer in self.layers.iter().filter(|layer| layer.solid != Some(false) && !self.settings.isometric)
        {
            for object in &layer.objects {
                let (wish, rect) = (object.solid.or(layer.solid), object.own_rect());
                let placed = |part| shifted(moved(part, object.placement()), layer.offset);
                match self.kind(object.tile) {
                    Some(kind) if kind.collides(wish) => {
                        solids.extend(kind.solids(object.tile, rect).map(placed))
                    }
                    None if wish == Some(true) && object.size != Vec2::ZERO => solids.push(placed(rect)),
                    _ => {}
                }
                if solids.len() > limits::MAP_PARTS {
                    let limit = limits::MAP_PARTS;
                    return Err(Error::new(format!(
                        "its objects have more than the limit of {limit} solid parts"
                    )));
                }
            }
        }
        Ok(solids)
    }
}

impl Asset for Map {
    const NAME: &'static str = "map";
    const SUFFIX: &'static str = ".map.json";
}

/// Changes and scripts name a layer, so no two may be called alike.
fn name_apart(layers: &mut [MapLayer]) {
    let mut counts: HashMap<Arc<str>, usize> = layers.iter().map(|layer| (layer.name.clone(), 0)).collect();
    for layer in layers {
        let (written, mut count) = (layer.name.clone(), counts[&layer.name] + 1);
        if count > 1 {
            while counts.contains_key(&*format!("{written} {count}")) {
                count += 1;
            }
            layer.name = format!("{written} {count}").into();
            counts.insert(layer.name.clone(), 1);
        }
        counts.insert(written, count);
        layer.objects.iter_mut().for_each(|object| object.layer = layer.name.clone());
    }
}

/// See [`Map::cells`].
fn extent(size: UVec2, layers: &[MapLayer]) -> Result<[IVec2; 2]> {
    const SIDE: i32 = limits::MAP_SIDE as i32;
    let given = (size.min_element() > 0).then(|| [IVec2::ZERO, size.min(UVec2::splat(1 << 30)).as_ivec2()]);
    let cells = layers.iter().flat_map(|layer| layer.tiles.iter());
    let all = cells.map(|(cell, _)| [cell, cell.saturating_add(IVec2::ONE)]).chain(given);
    let [first, end] = all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    if first.min_element() < -SIDE || end.max_element() > SIDE {
        return Err(Error::new(format!("the map goes past the limit of {SIDE} cells from its origin")));
    }
    Ok([first, end])
}

#[inline]
fn between(a: Vec2, b: Vec2) -> Rect {
    Rect { min: a.min(b), max: a.max(b) }
}

#[inline]
fn joined(a: Rect, b: Rect) -> Rect {
    Rect { min: a.min.min(b.min), max: a.max.max(b.max) }
}

#[inline]
fn overlap(a: Rect, b: Rect) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}

#[inline]
fn shifted(rect: Rect, by: Vec2) -> Rect {
    Rect { min: rect.min + by, max: rect.max + by }
}

/// The rectangle around where `place` puts the corners of `rect`.
#[inline]
fn around(Rect { min, max }: Rect, place: impl Fn(Vec2) -> Vec2) -> Rect {
    joined(between(place(min), place(max)), between(place(min.with_x(max.x)), place(max.with_x(min.x))))
}

fn moved(rect: Rect, placement: Affine2) -> Rect {
    around(rect, |corner| placement.transform_point2(corner))
}
