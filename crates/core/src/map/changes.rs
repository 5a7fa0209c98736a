//! The cells in which one entity's map differs from the asset.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use glam::IVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::grid::Between;
use super::{Map, Tile};
use crate::value::interpret;
use crate::{Error, Location, Reporter, Result, Severity};

/// The cells of a map that have been given other tiles. Its size follows their number, and not the map's.
///
/// A file gives it as a list of `["layer", column, row, tile]`. [`Map`] has an example.
#[derive(Clone, Debug, Default)]
pub struct TileChanges {
    layers: BTreeMap<String, BTreeMap<(i32, i32), Tile>>,
    fingerprint: u64,
    written_at: Option<Location>,
    /// The address of the map that they were last checked against.
    checked_for: usize,
}

impl PartialEq for TileChanges {
    fn eq(&self, other: &Self) -> bool {
        self.layers == other.layers
    }
}

impl TileChanges {
    /// The tile in a cell of `map`, changed or not. An unknown layer is an error.
    pub fn tile(&self, map: &Map, layer: &str, cell: IVec2) -> Result<Tile> {
        let changed = self.layers.get(layer).and_then(|cells| cells.get(&(cell.y, cell.x)));
        let own = map.need_layer(layer)?.tiles.get(cell);
        Ok(changed.copied().filter(|_| is_in(map, cell)).unwrap_or(own))
    }

    /// Puts a tile in a cell of `map`. It is an error if the map lacks the layer, the cell or the tile's kind.
    pub fn set_tile(&mut self, map: &Map, layer: &str, cell: IVec2, tile: Tile) -> Result {
        let own = map.need_layer(layer)?.tiles.get(cell);
        check_cell(map, cell)?;
        check_tile(map, tile)?;
        self.put(layer, cell, Some(tile).filter(|&tile| tile != own));
        Ok(())
    }

    /// Warns of changes that `map` has no layer, cell or tile for. It costs nothing until the map is another.
    pub fn check(&mut self, map: &Map, reporter: &Reporter) {
        let address = std::ptr::from_ref(map).addr();
        if std::mem::replace(&mut self.checked_for, address) == address {
            return;
        }
        for (layer, cells) in &self.layers {
            let outside = cells.keys().try_for_each(|&(y, x)| check_cell(map, IVec2::new(x, y)));
            let unknown = cells.values().try_for_each(|&tile| check_tile(map, tile));
            for (problem, outcome) in [
                (map.need_layer(layer).map(drop), "changes to that layer have no effect"),
                (outside, "changes to such cells have no effect"),
                (unknown, "cells with such tiles are empty"),
            ] {
                let Err(problem) = problem else { continue };
                let warning = problem.with_context("a tilemap's `changes`").with_note(outcome);
                reporter.report(warning.with_severity(Severity::Warning).at(self.written_at.clone()));
            }
        }
    }

    /// Whether every cell is as the map has it.
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// A hash of all the changes that costs nothing to get, to tell whether there are new ones. It may differ
    /// between versions of the engine, so it is not for saving.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn put(&mut self, layer: &str, cell: IVec2, tile: Option<Tile>) {
        let cells = match self.layers.get_mut(layer) {
            Some(cells) => cells,
            None => self.layers.entry(layer.to_owned()).or_default(),
        };
        let before = match tile {
            Some(tile) => cells.insert((cell.y, cell.x), tile),
            None => cells.remove(&(cell.y, cell.x)),
        };
        if cells.is_empty() {
            self.layers.remove(layer);
        }
        for tile in [before, tile].into_iter().flatten() {
            self.fingerprint ^= foldhash::quality::FixedState::default().hash_one((layer, cell, tile));
        }
    }

    #[inline]
    pub(super) fn touch(&self, layer: &str) -> bool {
        self.layers.contains_key(layer)
    }

    /// Those of one layer from `first` to `last`, row by row.
    #[inline]
    pub(super) fn between(
        &self,
        layer: &str,
        first: IVec2,
        last: IVec2,
    ) -> impl Iterator<Item = (IVec2, Tile)> {
        static NONE: BTreeMap<(i32, i32), Tile> = BTreeMap::new();
        Between::new(self.layers.get(layer).unwrap_or(&NONE), first, last).map(|(cell, &tile)| (cell, tile))
    }
}

fn check_cell(map: &Map, cell: IVec2) -> Result {
    if is_in(map, cell) {
        return Ok(());
    }
    let [first, end] = map.cells;
    Err(Error::new(format!("the cell {cell} is outside the map"))
        .with_note(format!("its cells go from {first} to {}", end - 1)))
}

fn check_tile(map: &Map, tile: Tile) -> Result {
    if tile.id() == 0 || map.kind(tile).is_some() {
        return Ok(());
    }
    Err(Error::new(format!("the map has no tile with id {}", tile.id()))
        .with_note(format!("its ids go from 1 to {}", map.kinds().len())))
}

fn is_in(map: &Map, cell: IVec2) -> bool {
    let [first, end] = map.cells;
    cell.cmpge(first).all() && cell.cmplt(end).all()
}

impl Serialize for TileChanges {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let layers = self.layers.iter();
        serializer.collect_seq(
            layers.flat_map(|(layer, cells)| cells.iter().map(move |(&(y, x), tile)| (layer, x, y, tile.0))),
        )
    }
}

impl<'de> Deserialize<'de> for TileChanges {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |value| {
            let mut changes = Self::default();
            for (layer, x, y, tile) in Vec::<(String, i32, i32, u32)>::deserialize(value)? {
                changes.put(&layer, IVec2::new(x, y), Some(Tile(tile)));
                changes.written_at = changes.written_at.or_else(|| value.location());
            }
            Ok(changes)
        })
    }
}
