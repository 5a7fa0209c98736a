//! The solid parts of tile maps.
//!
//! They are never gathered. Whatever moves or searches asks a map for the few that lie around it, as bodies of the
//! map's entity.

use std::sync::Arc;

use caique_core::glam::{Affine2, Affine3A, Vec2, Vec3A};
use caique_core::{AssetState, CompactSort, Contact, Entity, Map, Rect, Tilemap};
use smallvec::SmallVec;

use super::Collider;
use super::body::Body;
use super::classes::Classes;
use super::index::Index;
use crate::{World, WorldTransform};

/// A world's active maps.
#[derive(Default)]
pub(super) struct Maps {
    pub all: Vec<PlacedMap>,
    /// A body for each of those that are still being read, which may turn out to be anywhere.
    pub unread: Vec<Body>,
    /// Counts the times that any of them has changed.
    version: u64,
}

pub(super) struct PlacedMap {
    /// Any of its parts, but for the place and size.
    pub body: Body,
    collider: Collider,
    map: Arc<Map>,
    to_world: Affine2,
    to_map: Affine2,
    bounds: Option<Rect>,
    changes: u64,
}

impl Maps {
    pub(super) fn refresh(&mut self, world: &mut World, classes: &mut Classes) {
        if world.read::<&Tilemap>().into_iter().next().is_some() {
            world.propagate_transforms();
        }
        self.unread.clear();
        let mut count = 0;
        for (entity, tilemap, at) in world.read::<(Entity, &Tilemap, Option<&WorldTransform>)>() {
            let at = WorldTransform::or_origin(at);
            let to_world =
                Affine2::from_cols(at.x_axis.truncate(), at.y_axis.truncate(), at.translation.truncate());
            let (to_map, changes) = (to_world.inverse(), tilemap.changes.fingerprint());
            let layer = tilemap.collision_layer.as_deref().unwrap_or("default");
            let map = match world.poll_map(tilemap) {
                AssetState::Ready(map) if to_world.is_finite() && to_map.is_finite() => map,
                AssetState::Loading => {
                    let collider = collider_of(layer, tilemap);
                    self.unread.push(Body::new(
                        entity,
                        &collider,
                        &Affine3A::IDENTITY,
                        classes.number(&collider),
                    ));
                    continue;
                }
                _ => continue,
            };
            let is_same = |old: &PlacedMap| {
                (old.body.entity, old.to_world, old.changes) == (entity, to_world, changes)
                    && (old.collider.layer(), old.collider.mask_list())
                        == (layer, tilemap.collision_mask.as_deref())
                    && Arc::ptr_eq(&old.map, &map)
            };
            if !self.all.get(count).is_some_and(is_same) {
                let kept = self.all.get(count).map(|old| &old.collider);
                let kept = kept.filter(|old| {
                    (old.layer(), old.mask_list()) == (layer, tilemap.collision_mask.as_deref())
                });
                let collider = kept.cloned().unwrap_or_else(|| collider_of(layer, tilemap));
                let body = Body::new(entity, &collider, &Affine3A::IDENTITY, classes.number(&collider));
                let bounds = map.solid_bounds(&tilemap.changes).map(|bounds| moved(bounds, &to_world));
                let placed = PlacedMap { body, collider, map, to_world, to_map, bounds, changes };
                match self.all.get_mut(count) {
                    Some(old) => *old = placed,
                    None => self.all.push(placed),
                }
                self.version += 1;
            }
            count += 1;
        }
        self.version += u64::from(count < self.all.len());
        self.all.truncate(count);
    }

    /// The maps that may have solid parts in `area`.
    #[inline]
    pub(super) fn near(&self, area: Rect) -> impl Iterator<Item = &PlacedMap> {
        let touches = move |bounds: Rect| (bounds.min.cmple(area.max) & area.min.cmple(bounds.max)).all();
        self.all.iter().filter(move |map| map.bounds.is_some_and(touches))
    }
}

fn collider_of(layer: &str, tilemap: &Tilemap) -> Collider {
    let collider = Collider::rect(Vec2::ONE).with_solid(true).with_layer(layer);
    match &tilemap.collision_mask {
        Some(mask) => collider.with_mask(&mask.iter().map(String::as_str).collect::<Vec<_>>()),
        None => collider,
    }
}

/// The rectangle around where `placement` puts `rect`.
#[inline]
fn moved(rect: Rect, placement: &Affine2) -> Rect {
    Rect::centered(placement.transform_point2(rect.center()), placement.matrix2.abs() * rect.size())
}

impl PlacedMap {
    /// Visits the solid parts that touch `area`. All are in the world.
    #[inline]
    pub(super) fn solids_in(&self, area: Rect, world: &World, mut visit: impl FnMut(Rect)) {
        if let Some(tilemap) = world.get::<Tilemap>(self.body.entity) {
            let area = moved(area, &self.to_map);
            self.map.solids_in(&tilemap.changes, area, |solid| visit(moved(solid, &self.to_world)));
        }
    }

    #[inline]
    pub(super) fn body_of(&self, solid: Rect) -> Body {
        let half = (solid.size() / 2.0).extend(self.body.half.z).into();
        Body { center: solid.center().extend(0.0).into(), half, ..self.body }
    }

    /// A rectangle around all its solid parts, with the changes that have been made since the last refresh.
    pub(super) fn bounds(&self, world: &World) -> Option<Rect> {
        let bounds = self.map.solid_bounds(&world.get::<Tilemap>(self.body.entity)?.changes)?;
        Some(moved(bounds, &self.to_world)).filter(|bounds| bounds.size().is_finite())
    }

    /// The longer side of a cell, in the world.
    pub(super) fn cell_side(&self) -> f32 {
        (self.to_world.matrix2.abs() * self.map.settings().cell_size).max_element()
    }
}

/// The area in which a tile may count as touching `body` while it stays between `from` and `to`.
#[inline]
pub(super) fn area_of(body: &Body, from: Vec3A, to: Vec3A) -> Rect {
    // The tile has a skin too, which is thicker if the tile is larger.
    let reach = body.reach().truncate() + 8.0 * body.skin() + 1e-6 * to.abs().max_element();
    Rect { min: from.min(to).truncate() - reach, max: from.max(to).truncate() + reach }
}

/// Finds the contacts of colliders with maps.
#[derive(Default)]
pub(super) struct TileContacts {
    /// Those of the colliders that have no velocity, and the versions of them and of the maps that these are for.
    of_still: ((u64, u64), Vec<Contact>),
}

impl TileContacts {
    pub(super) fn find(&mut self, index: &Index, world: &World, found: &mut Vec<Contact>) {
        if index.maps.all.is_empty() {
            return;
        }
        let ((versions, of_still), now) = (&mut self.of_still, (index.still.version, index.maps.version));
        if std::mem::replace(versions, now) != now {
            of_still.clear();
            index.still.bodies.iter().for_each(|body| add_contacts(body, index, world, of_still));
        }
        found.extend_from_slice(of_still);
        index.moving.bodies.iter().for_each(|body| add_contacts(body, index, world, found));
    }
}

/// A solid gets one contact for each side on which it touches a map. What overlaps a map gets the deepest alone.
fn add_contacts(body: &Body, index: &Index, world: &World, found: &mut Vec<Contact>) {
    let area = area_of(body, body.center, body.center);
    for map in index
        .maps
        .near(area)
        .filter(|map| map.body.entity != body.entity && index.classes.meet(body, &map.body))
    {
        let mut sides = SmallVec::<[(f32, Vec3A); 8]>::new();
        map.solids_in(area, world, |solid| {
            let tile = map.body_of(solid);
            let Some(normal) = body.touches(&tile) else { return };
            let distance = body.plus(&tile).distance(body.center - tile.center);
            // A ball touches the edge of the next tile too, at a slight tilt. That is the same side.
            match sides.iter_mut().find(|(_, other)| other.dot(normal) >= 0.95) {
                Some(side) if side.0 <= distance => {}
                Some(side) => *side = (distance, normal),
                None => sides.push((distance, normal)),
            }
        });
        sides.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
        if !body.solid || sides.first().is_some_and(|&(distance, _)| distance < 0.0) {
            sides.truncate(1);
        }
        let contact = |&(_, normal): &(f32, Vec3A)| {
            Contact::new(body.entity, map.body.entity, normal.into()).with_solid(body.solid)
        };
        found.extend(sides.iter().map(contact).map(super::contacts::from_lower));
    }
}
