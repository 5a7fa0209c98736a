//! Nearest and ray queries on a tile map. Each looks near its start first, so its cost follows how far it has to go.

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Hit, Rect};
use smallvec::SmallVec;

use super::search::closest;
use super::tiles::PlacedMap;
use crate::World;

/// The cells that a ray advances by at a time.
const STRIDE: f32 = 4.0;

/// A ray across a map that is mostly empty space takes longer strides, so as to take no more than these.
const MOST_STRIDES: f32 = 4096.0;

impl PlacedMap {
    /// Its solid part that is nearest to `point`, if that is within `limit`.
    pub(super) fn nearest(&self, point: Vec3, limit: f32, world: &World) -> Option<Hit> {
        let (bounds, at) = (self.bounds(world)?, point.truncate());
        let outside = (bounds.min - at).max(at - bounds.max).max(Vec2::ZERO).length();
        (outside <= limit).then_some(())?;
        let mut beyond = self.cell_side().max(f32::MIN_POSITIVE);
        loop {
            let radius = (outside + beyond).min(limit).min(1e30);
            let (area, mut best) = (Rect::centered(at, Vec2::splat(radius * 2.0)), None::<Hit>);
            let inside = Rect { min: area.min.max(bounds.min), max: area.max.min(bounds.max) };
            self.solids_in(inside, world, |solid| {
                let hit = closest(&self.body_of(solid), point);
                best = best.take().filter(|best| best.distance <= hit.distance).or(Some(hit));
            });
            if inside == bounds
                || radius == limit.min(1e30)
                || best.as_ref().is_some_and(|best| best.distance <= radius)
            {
                return best.filter(|best| best.distance <= limit);
            }
            beyond *= 2.0;
        }
    }

    /// Where a ray first enters it. Solid parts that adjoin count as one, so a ray that starts in a wall passes over all
    /// of that wall.
    pub(super) fn raycast(&self, origin: Vec3, direction: Vec3, reach: f32, world: &World) -> Option<Hit> {
        let (start, along) = (origin.truncate(), direction.truncate());
        let (enter, leave, _) = crossing(self.bounds(world)?, start, along)?;
        let (first, last) = (enter.max(0.0), leave.min(reach));
        if along == Vec2::ZERO || first > last {
            return None;
        }
        let strides =
            ((last - first) * along.length() / (STRIDE * self.cell_side())).ceil().clamp(1.0, MOST_STRIDES);
        let time =
            |stride: f32| if stride == strides { last } else { first + (last - first) / strides * stride };
        let slack = 1e-6 * (start.abs().max_element() + self.cell_side());
        let mut inside_until = None::<f32>;
        for stride in 0..strides as u32 {
            let until = time(stride as f32 + 1.0);
            let (from, to) = (start + along * time(stride as f32), start + along * until);
            let margin = slack + 1e-6 * until;
            let mut crossed = SmallVec::<[_; 32]>::new();
            self.solids_in(Rect { min: from.min(to) - margin, max: from.max(to) + margin }, world, |solid| {
                crossed.extend(crossing(solid, start, along).filter(|&(enter, ..)| enter <= until));
            });
            // Where it meets two at a seam, the one that it goes on through has the true face.
            crossed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
            for (enter, leave, normal) in crossed {
                if enter >= 0.0 && inside_until.is_none_or(|end| enter > end + margin) {
                    let normal = self.outward(start + along * enter, normal, along, 8.0 * margin, world);
                    return Some(Hit::new(
                        self.body.entity,
                        enter + 0.0,
                        origin + direction * enter,
                        normal.extend(0.0),
                    ));
                }
                inside_until = Some(inside_until.map_or(leave, |end| end.max(leave)));
            }
        }
        None
    }

    /// A ray that meets a tile exactly at its corner may have been given the face that lies against the next tile.
    fn outward(&self, point: Vec2, normal: Vec2, along: Vec2, step: f32, world: &World) -> Vec2 {
        let other = -(along * normal.perp().abs()).normalize_or_zero().round() + 0.0;
        let (probe, mut is_covered) = (point + (normal - other) * step, false);
        self.solids_in(Rect::new(probe, Vec2::ZERO), world, |solid| is_covered |= solid.contains(probe));
        if is_covered && other != Vec2::ZERO { other } else { normal }
    }
}

/// When a ray enters and leaves a rectangle, and the normal where it enters. `None` if it has left by its start.
fn crossing(rect: Rect, start: Vec2, along: Vec2) -> Option<(f32, f32, Vec2)> {
    let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, f32::INFINITY, Vec2::ZERO);
    for axis in 0..2 {
        let (low, high) = (rect.min[axis] - start[axis], rect.max[axis] - start[axis]);
        if along[axis] == 0.0 {
            // Only one edge counts: a ray along a floor misses it, and one along a seam still hits the wall.
            (low <= 0.0 && high > 0.0).then_some(())?;
            continue;
        }
        let (low, high) = (low / along[axis], high / along[axis]);
        if low.min(high) >= enter {
            (enter, normal) = (low.min(high), Vec2::AXES[axis] * -along[axis].signum() + 0.0);
        }
        leave = leave.min(low.max(high));
    }
    (enter <= leave && leave > 0.0).then_some((enter, leave, normal))
}
