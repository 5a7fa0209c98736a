//! Finding the tiles of a map that lie in an area, with an entity's changes.

use glam::{IVec2, Vec2};

use super::{Map, MapLayer, Survey, Tile, TileChanges, around, joined, overlap, shifted};
use crate::Rect;

impl Map {
    /// Calls `visit` for each rectangle that collides and that touches `area`. All are in the map's space.
    ///
    /// The cost follows the tiles in the area, and not the size of the map.
    pub fn solids_in(&self, changes: &TileChanges, area: Rect, mut visit: impl FnMut(Rect)) {
        for (layer, survey) in self.colliding(changes) {
            self.tiles_in(layer, survey, changes, shifted(area, -layer.offset), |cell, tile| {
                let Some(kind) = self.kind(tile).filter(|kind| kind.collides(layer.solid)) else { return };
                let place = shifted(kind.place(tile), self.foot_of(cell) + layer.offset);
                kind.solids(tile, place).filter(|&solid| overlap(solid, area)).for_each(&mut visit);
            });
        }
        self.solid_objects.each_in(area, &mut |_, solid| visit(solid));
    }

    /// A rectangle that holds all that collides, unless nothing can.
    pub fn solid_bounds(&self, changes: &TileChanges) -> Option<Rect> {
        let Rect { min, max } = self.bounds();
        let tiles = Rect { min: min + self.reach.min, max: max + self.reach.max };
        let layers = self.colliding(changes).map(|(layer, _)| shifted(tiles, layer.offset));
        layers.chain(self.solid_objects.bounds()).reduce(joined)
    }

    fn colliding(&self, changes: &TileChanges) -> impl Iterator<Item = (&MapLayer, &Survey)> {
        self.layers.iter().zip(&self.surveys).filter(|(layer, survey)| {
            !self.settings.is_isometric() && (survey.has_solids || changes.touch(&layer.name))
        })
    }

    /// The point that a cell's tile stands on, in its layer's space.
    #[inline]
    pub(super) fn foot_of(&self, cell: IVec2) -> Vec2 {
        self.settings.point_at(cell.as_vec2()) + self.settings.foot()
    }

    /// Visits, row by row, the tiles that may touch `area`, which is in the layer's space.
    #[inline]
    pub(super) fn tiles_in(
        &self,
        layer: &MapLayer,
        survey: &Survey,
        changes: &TileChanges,
        area: Rect,
        mut visit: impl FnMut(IVec2, Tile),
    ) {
        let [first, last] = self.cells_reaching(area, self.reach);
        let mut changed = changes.between(&layer.name, first, last).peekable();
        let [first, last] = self.cells_reaching(area, survey.reach);
        layer.tiles.between(first, last).for_each(|(cell, tile)| {
            let mut is_changed = false;
            while let Some((at, tile)) = changed.next_if(|(at, _)| (at.y, at.x) <= (cell.y, cell.x)) {
                is_changed = at == cell;
                visit(at, tile);
            }
            if !is_changed {
                visit(cell, tile);
            }
        });
        changed.for_each(|(cell, tile)| visit(cell, tile));
    }

    /// The first and the last of the cells from whose foot `reach` may touch `area`.
    fn cells_reaching(&self, area: Rect, reach: Rect) -> [IVec2; 2] {
        let (far, foot) = (Vec2::splat(1e12), self.settings.foot());
        let corners = Rect {
            min: (area.min - reach.max - foot).max(-far),
            max: (area.max - reach.min - foot).min(far),
        };
        let cells = around(corners, |corner| self.settings.cells_at(corner));
        // Rounding to the nearest leaves half a cell for what the division has lost.
        [cells.min.round().as_ivec2().max(self.cells[0]), cells.max.round().as_ivec2().min(self.cells[1] - 1)]
    }
}
