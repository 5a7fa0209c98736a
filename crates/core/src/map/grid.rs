//! The cells of one layer.

use std::collections::BTreeMap;
use std::collections::btree_map::Range;

use glam::{IVec2, UVec2};

use super::Tile;

const STRIP: i32 = 32;

/// The tile in each cell, by column and by row. Rows count downward, as in Tiled, and both may be negative.
///
/// Empty stretches take no memory. [`Map`](super::Map) has an example.
#[derive(Clone, Debug, Default)]
pub struct TileGrid {
    /// Runs of cells, by their row and their place in it. So the map's order is the order of reading.
    strips: BTreeMap<(i32, i32), Box<[Tile; STRIP as usize]>>,
}

impl TileGrid {
    /// A grid of so many columns and rows, with the tile that `tile` gives for each cell.
    pub fn from_fn(size: UVec2, mut tile: impl FnMut(IVec2) -> Tile) -> Self {
        let mut grid = Self::default();
        for y in 0..size.y as i32 {
            grid.set_row(IVec2::new(0, y), (0..size.x as i32).map(|x| tile(IVec2::new(x, y))));
        }
        grid
    }

    /// The tile in a cell.
    pub fn get(&self, cell: IVec2) -> Tile {
        let strip = self.strips.get(&(cell.y, cell.x.div_euclid(STRIP)));
        strip.map_or(Tile::NONE, |strip| strip[cell.x.rem_euclid(STRIP) as usize])
    }

    /// Fills cells from `first` to the right.
    pub fn set_row(&mut self, first: IVec2, tiles: impl IntoIterator<Item = Tile>) {
        let (mut tiles, mut from) = (tiles.into_iter().peekable(), first.x.rem_euclid(STRIP) as usize);
        for place in first.x.div_euclid(STRIP)..=i32::MAX / STRIP {
            if tiles.peek().is_none() {
                break;
            }
            let key = (first.y, place);
            let mut strip = self.strips.get(&key).map_or([Tile::NONE; STRIP as usize], |strip| **strip);
            strip[std::mem::take(&mut from)..]
                .iter_mut()
                .zip(&mut tiles)
                .for_each(|(cell, tile)| *cell = tile);
            if strip.iter().any(|tile| tile.id() != 0) {
                self.strips.insert(key, Box::new(strip));
            } else {
                self.strips.remove(&key);
            }
        }
    }

    /// The cells that are not empty, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.between(IVec2::MIN, IVec2::MAX)
    }

    /// The same from `first` to `last`, at a cost that follows what is there.
    #[inline]
    pub(super) fn between(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = (IVec2, Tile)> {
        let key = |cell: IVec2| cell.with_x(cell.x.div_euclid(STRIP));
        Between::new(&self.strips, key(first), key(last)).flat_map(move |(key, strip)| {
            let start = key.x * STRIP;
            (start.max(first.x)..=(start + (STRIP - 1)).min(last.x))
                .map(move |x| (key.with_x(x), strip[(x - start) as usize]))
                .filter(|(_, tile)| tile.id() != 0)
        })
    }
}

/// The entries of a map by `(y, x)` that lie in a rectangle. It leaps over the rest of each row.
pub(super) struct Between<'a, T> {
    all: &'a BTreeMap<(i32, i32), T>,
    rest: Range<'a, (i32, i32), T>,
    first: IVec2,
    last: IVec2,
}

impl<'a, T> Between<'a, T> {
    pub(super) fn new(all: &'a BTreeMap<(i32, i32), T>, first: IVec2, last: IVec2) -> Self {
        Self { all, rest: all.range((first.y, first.x)..), first, last }
    }
}

impl<'a, T> Iterator for Between<'a, T> {
    type Item = (IVec2, &'a T);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (&(y, x), item) = self.rest.next().filter(|((y, _), _)| *y <= self.last.y)?;
            let row = match x {
                _ if x < self.first.x => y,
                _ if x > self.last.x => y.checked_add(1).filter(|&next| next <= self.last.y)?,
                _ => return Some((IVec2::new(x, y), item)),
            };
            self.rest = self.all.range((row, self.first.x)..);
        }
    }
}
