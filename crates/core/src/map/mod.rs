//! Tile maps: the asset, and the component that shows one.

mod access;
mod boxes;
mod cells;
mod changes;
mod drawing;
mod grid;
mod instance;
mod layer;
mod rects;
mod settings;
mod tile;

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec2, UVec2, Vec2};

use crate::{Asset, Error, Rect, Result, limits};
pub(crate) use access::Placed;
pub use access::PlacedTile;
use boxes::Boxes;
pub use changes::TileChanges;
pub use grid::TileGrid;
pub use instance::Tilemap;
pub use layer::{MapLayer, MapObject};
use rects::{around, between, joined, moved, overlap, shifted};
pub use settings::{MapOrientation, MapSettings};
pub use tile::{Tile, TileFrame, TileKind};

/// Layers of tiles and objects. A [`Tilemap`] puts it in a scene.
///
/// Its origin is the top left corner of cell (0, 0), and +Y is up. So rows go down into negative Y.
///
/// ```
/// # use caique_core::glam::{UVec2, Vec2};
/// # use caique_core::{Map, MapLayer, MapObject, MapSettings, Tile, TileChanges, TileGrid, TileKind};
/// let (size, cell) = (UVec2::new(10, 4), Vec2::splat(16.0));
/// let rock = TileKind::default().with_size(cell).with_class("rock").with_solid(true);
/// let floor = TileGrid::from_fn(size, |cell| if cell.y == 3 { Tile(1) } else { Tile::NONE });
/// let start = MapObject::new(Vec2::new(8.0, -8.0), Vec2::ZERO).with_name("start");
/// let layer = MapLayer::new("Ground").with_tiles(floor).with_objects(vec![start]);
/// let map = Map::new(MapSettings::new(size, cell), vec![rock], vec![layer])?;
/// assert_eq!(map.need_tile("rock")?, Tile(1));
///
/// let (mut changes, mut solids) = (TileChanges::default(), 0);
/// changes.set_tile(&map, "Ground", (4, 3).into(), Tile::NONE)?;
/// map.solids_in(&changes, map.bounds(), |_| solids += 1);
/// assert_eq!(solids, 9);
/// # Ok::<(), caique_core::Error>(())
/// ```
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
    ///
    /// It is an error if a number is not finite, or if the map is past one of the [`limits`].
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
    pub fn need_layer(&self, name: &str) -> Result<&MapLayer> {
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
    pub fn need_tile(&self, class: &str) -> Result<Tile> {
        let classes = self.kinds.iter().map(|kind| &*kind.class);
        let found = classes.clone().position(|other| other == class).map(|place| Tile(place as u32 + 1));
        found.ok_or_else(|| Error::unknown("tile class", class, classes.filter(|class| !class.is_empty())))
    }

    /// Its columns and rows: from its first cell to the one beyond its last on both axes.
    pub fn cells(&self) -> Range<IVec2> {
        self.cells[0]..self.cells[1]
    }

    /// The rectangle around its cells.
    pub fn bounds(&self) -> Rect {
        let cells = between(self.cells[0].as_vec2(), self.cells[1].as_vec2());
        around(cells, |corner| self.settings.point_at(corner))
    }

    /// What a tile of this kind may cover, however it is flipped and whichever frame it shows.
    fn reach_of(&self, kind: &TileKind) -> Rect {
        let frames = kind.frames.iter().filter_map(|frame| self.kind(frame.tile));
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
        for layer in
            self.layers.iter().filter(|layer| layer.solid != Some(false) && !self.settings.is_isometric())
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
