//! Nearest, in-radius and ray queries.

use caique_core::glam::{Vec3, Vec3A, Vec4};
use caique_core::{Hit, SpatialFilter};

use super::Collisions;
use super::body::Body;
use super::index::Index;
use super::late::Late;
use super::tiles::PlacedMap;
use super::tree::{Aabb, Node};
use crate::World;

pub(crate) struct Search<'a> {
    index: &'a Index,
    world: &'a World,
    filter: SpatialFilter<'a>,
}

impl Collisions {
    pub(crate) fn search<'a>(&'a self, world: &'a World, filter: SpatialFilter<'a>) -> Search<'a> {
        Search { index: &self.index, world, filter }
    }
}

impl Search<'_> {
    fn takes(&self, body: &Body, over: Option<&Late>) -> bool {
        let SpatialFilter { layers, except, solid_only, .. } = self.filter;
        (body.solid || !solid_only)
            && except != Some(body.entity)
            && (layers.is_empty() || layers.contains(&self.index.classes.layer(body)))
            && self.world.is_active(body.entity)
            && !over.is_some_and(|late| late.hides(body.entity))
    }

    fn maps(&self) -> impl Iterator<Item = &PlacedMap> {
        self.index.maps.all.iter().filter(|map| self.takes(&map.body, None))
    }

    /// The better of `best` and what `search` finds in each map, within the distance that it is given.
    fn or_in_maps(
        &self,
        best: Option<Hit>,
        limit: f32,
        search: impl Fn(&PlacedMap, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        self.maps().fold(best, |best, map| {
            search(map, best.as_ref().map_or(limit, |best| best.distance))
                .into_iter()
                .chain(best)
                .min_by(order)
        })
    }

    /// The best hit within `limit`, where `distances` are to the boxes around what `measure` measures.
    fn best(
        &self,
        mut limit: f32,
        distances: impl Fn(&Node) -> Vec4,
        measure: impl Fn(&Body, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        let mut best: Option<Hit> = None;
        for (set, over) in self.index.layers() {
            set.tree().search(&mut limit, &distances, &mut |item, to_box, limit| {
                let body = Some(&set.bodies[item]).filter(|body| self.takes(body, over));
                let Some(hit) = body.and_then(|body| measure(body, *limit)) else { return };
                // Rounding may put a hit just outside its box. Were it ranked so, the order in which the tree is
                // walked would decide whether it is seen.
                let rank = hit.distance.max(to_box);
                if rank < *limit
                    || (rank == *limit && best.as_ref().is_none_or(|best| hit.entity < best.entity))
                {
                    (best, *limit) = (Some(hit), rank);
                }
            });
        }
        best
    }

    pub(crate) fn nearest(&self, point: Vec3) -> Option<Hit> {
        let to_boxes = |node: &Node| {
            let gap = |axis: usize| {
                (node.min[axis] - point[axis]).max(point[axis] - node.max[axis]).max(Vec4::ZERO)
            };
            (gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2)).sqrt()
        };
        let best = point
            .is_finite()
            .then(|| self.best(f32::INFINITY, to_boxes, |body, _| Some(closest(body, point))))?;
        self.or_in_maps(best, f32::INFINITY, |map, limit| map.nearest(point, limit, self.world))
    }

    pub(crate) fn within(&self, point: Vec3, radius: f32) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (set, over) in self.index.layers().filter(|_| point.is_finite()) {
            set.tree().overlapping(Aabb::around(point.into(), Vec3A::splat(radius)), |item| {
                let hit = Some(&set.bodies[item])
                    .filter(|body| self.takes(body, over))
                    .map(|body| closest(body, point));
                hits.extend(hit.filter(|hit| hit.distance <= radius));
            });
        }
        hits.extend(
            self.maps()
                .filter(|_| point.is_finite())
                .filter_map(|map| map.nearest(point, radius, self.world)),
        );
        hits.sort_unstable_by(order);
        hits
    }

    pub(crate) fn raycast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite() && reach >= 0.0)?;
        let to_boxes = |node: &Node| {
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::INFINITY);
            for axis in 0..3 {
                let (low, high) = (node.min[axis] - origin[axis], node.max[axis] - origin[axis]);
                if direction[axis] == 0.0 {
                    leave =
                        Vec4::select(low.cmple(Vec4::ZERO) & high.cmpge(Vec4::ZERO), leave, Vec4::NEG_ONE);
                } else {
                    let (low, high) = (low / direction[axis], high / direction[axis]);
                    (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
                }
            }
            Vec4::select(enter.cmple(leave), enter, Vec4::INFINITY)
        };
        // Finite, so that a box which the ray misses is beyond it.
        let best = self.best(reach.min(f32::MAX), to_boxes, |body, limit| {
            let (shape, start) = (body.shape(), Vec3A::from(origin) - body.center);
            let outside = Some(start).filter(|&start| shape.distance(start) >= 0.0)?;
            let (distance, normal) = shape.cast(outside, direction.into(), limit, body.radius * 1e-5)?;
            Some(Hit::new(body.entity, distance, origin + direction * distance, normal.into()))
        });
        self.or_in_maps(best, reach.min(f32::MAX), |map, limit| {
            map.raycast(origin, direction, limit, self.world)
        })
    }
}

/// Nearest first; ties go by id, so that the answer does not depend on the shape of the tree.
fn order(a: &Hit, b: &Hit) -> std::cmp::Ordering {
    a.distance.total_cmp(&b.distance).then(a.entity.cmp(&b.entity))
}

pub(super) fn closest(body: &Body, point: Vec3) -> Hit {
    let offset = Vec3A::from(point) - body.center;
    let (distance, normal) = (body.shape().distance(offset), Vec3::from(body.shape().normal(offset)));
    Hit::new(body.entity, distance.max(0.0), point - normal * distance, normal)
}
