//! Drawing the part of a map that can be seen.

use glam::{Affine3A, BVec2, IVec2, Quat, Vec2};

use super::{Map, MapLayer, Survey, Tile, TileChanges, TileKind, Tilemap, shifted};
use crate::{Canvas, Color, Flip, Rect};

/// The copies of a repeating picture that are drawn to each side of the middle of the view.
const MOST_COPIES: f32 = 256.0;

impl Canvas<'_> {
    /// Draws what is [visible](Self::visible) of a tile map, with its origin at the pen's.
    ///
    /// `map` is the data of the component's `resource`, and its animations are shown as they are after `time` seconds.
    pub fn tilemap(&mut self, tilemap: &Tilemap, map: &Map, time: f64) {
        let seen = self.visible();
        if seen.size() == Vec2::ZERO {
            return;
        }
        for (layer, survey) in map.layers.iter().zip(&map.surveys) {
            let [one, other] = [tilemap.color, layer.color];
            let tint = Color::rgba(one.r * other.r, one.g * other.g, one.b * other.b, one.a * other.a);
            if layer.visible && tint.a > 0.0 {
                let offset =
                    layer.offset + (seen.center() - map.settings.parallax_origin) * (1.0 - layer.parallax);
                let pen =
                    self.for_component(tilemap.layer.saturating_add(layer.layer), layer.y_sort).at(offset);
                let mut painter = Painter { pen, map, time, tint, seen: shifted(seen, -offset) };
                painter.image(layer);
                painter.tiles(layer, survey, &tilemap.changes);
                painter.objects(layer, survey);
            }
        }
    }
}

/// Draws one layer, in that layer's space.
struct Painter<'a> {
    pen: Canvas<'a>,
    map: &'a Map,
    time: f64,
    tint: Color,
    seen: Rect,
}

impl<'a> Painter<'a> {
    /// The kind whose picture a tile shows at this time.
    #[inline]
    fn shown(&self, tile: Tile) -> Option<&'a TileKind> {
        let kind = self.map.kind(tile)?;
        if kind.frames.is_empty() { Some(kind) } else { self.map.kind(kind.frame_at(self.time)?) }
    }

    fn image(&mut self, layer: &MapLayer) {
        let Some(kind) = layer.image.as_ref().filter(|kind| kind.size.min_element() > 0.0) else { return };
        let origin = kind.offset - Vec2::Y * kind.size.y;
        let [first, middle, last] =
            [self.seen.min, self.seen.center(), self.seen.max].map(|at| ((at - origin) / kind.size).floor());
        let repeats = BVec2::from(layer.repeat);
        let first = Vec2::select(repeats, first.max(middle - MOST_COPIES), first.max(Vec2::ZERO)).as_ivec2();
        let last = Vec2::select(repeats, last.min(middle + MOST_COPIES), last.min(Vec2::ZERO)).as_ivec2();
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let place = Rect::new(origin + IVec2::new(x, y).as_vec2() * kind.size, kind.size);
                paint(&mut self.pen, kind, place, Flip::NONE, self.tint);
            }
        }
    }

    fn tiles(&mut self, layer: &MapLayer, survey: &Survey, changes: &TileChanges) {
        let (map, settings) = (self.map, &self.map.settings);
        let overhang = if changes.touch(&layer.name) { map.reach } else { survey.reach }.size();
        let can_overlap = overhang.cmpgt(settings.cell_size).any();
        if !(settings.is_isometric() || can_overlap && settings.reversed != [false; 2]) {
            return map.tiles_in(layer, survey, changes, self.seen, |cell, tile| self.tile(cell, tile));
        }
        let mut found = Vec::new();
        map.tiles_in(layer, survey, changes, self.seen, |cell, tile| found.push((cell, tile)));
        let [across, down] = settings.reversed.map(|is_reversed| if is_reversed { -1 } else { 1 });
        found.sort_unstable_by_key(
            |&(IVec2 { x, y }, _)| if settings.is_isometric() { (x + y, x) } else { (y * down, x * across) },
        );
        found.into_iter().for_each(|(cell, tile)| self.tile(cell, tile));
    }

    #[inline]
    fn tile(&mut self, cell: IVec2, tile: Tile) {
        let Some(kind) = self.shown(tile) else { return };
        let place = shifted(kind.place(tile), self.map.foot_of(cell));
        if (place.min.cmplt(self.seen.max) & place.max.cmpgt(self.seen.min)).all() {
            paint(&mut self.pen, kind, place, tile.flip(), self.tint);
        }
    }

    fn objects(&mut self, layer: &MapLayer, survey: &Survey) {
        survey.objects.each_in(self.seen, &mut |number, _| {
            let object = &layer.objects[number];
            let Some(kind) = self.shown(object.tile).filter(|_| object.opacity > 0.0) else { return };
            let own = Affine3A::from_rotation_translation(
                Quat::from_rotation_z(object.rotation),
                object.position.extend(0.0),
            );
            let (placement, tint) =
                (self.pen.placement() * own, Color { a: self.tint.a * object.opacity, ..self.tint });
            paint(
                &mut self.pen.reborrow().with_placement(placement),
                kind,
                object.own_rect(),
                object.tile.flip(),
                tint,
            );
        });
    }
}

#[inline]
fn paint(pen: &mut Canvas<'_>, kind: &TileKind, place: Rect, flip: Flip, tint: Color) {
    if let Some(texture) = &kind.texture {
        pen.tile(texture.key(), kind.region, place, flip, tint);
    }
}
