//! An entity's map as scripts see it: in the world's space.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};

use super::{Map, MapLayer, MapObject, Tile, Tilemap, moved};
use crate::{AssetState, Entities, Entity, Error, Rect, Result, Value};

/// A tile that was found in an entity's map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// Its id and flips.
    pub tile: Tile,
    /// The name of its layer.
    pub layer: Arc<str>,
    /// Its column and row.
    pub cell: IVec2,
    /// The middle of that cell, in the world.
    pub position: Vec2,
    /// The class of its kind.
    pub class: Arc<str>,
    /// The custom properties of its kind, as an object.
    pub properties: Value,
}

pub(crate) struct Placed<'a> {
    pub map: Arc<Map>,
    tilemap: Cow<'a, Tilemap>,
    to_world: Affine2,
}

fn lacks_map(entities: &(impl Entities + ?Sized), entity: Entity) -> Error {
    let lacks = || Error::new(format!("{} has no `tilemap`", entities.describe(entity)));
    entities.check_alive(entity).err().unwrap_or_else(lacks)
}

impl<'a> Placed<'a> {
    pub(crate) fn of(entities: &'a (impl Entities + ?Sized), entity: Entity) -> Result<Self> {
        Self::if_read(entities, entity)?.ok_or_else(|| {
            let error = Error::new(format!("the map of {} is still being read", entities.describe(entity)));
            error.with_note("only code has named it, and no frame waits for a file").with_help(
                "list it in the scene's `preload`, ask once the entity is no longer pending, or wait for it with \
                 `Assets::load` (`wait_for` in Luau)",
            )
        })
    }

    /// `None` while the entity is pending for want of its map.
    pub(crate) fn if_read(entities: &'a (impl Entities + ?Sized), entity: Entity) -> Result<Option<Self>> {
        let tilemap = entities.tilemap(entity).ok_or_else(|| lacks_map(entities, entity))?;
        let assets = entities.decoder().assets();
        let map = match assets.poll(&tilemap.resource) {
            AssetState::Ready(map) => map,
            AssetState::Loading if entities.is_pending(entity) => return Ok(None),
            _ => assets.load(&tilemap.resource)?,
        };
        let at = entities.world_transform(entity).unwrap_or_default();
        let [x, y, origin] = [at.x_axis, at.y_axis, at.translation].map(|column| column.truncate());
        Ok(Some(Self { map, tilemap, to_world: Affine2::from_cols(x, y, origin) }))
    }

    pub(crate) fn bounds(&self) -> Rect {
        moved(self.map.bounds(), self.to_world)
    }

    pub(crate) fn cell_at(&self, layer: &str, point: Vec2) -> Result<IVec2> {
        Ok(self.cell_in(self.map.need_layer(layer)?, point))
    }

    fn cell_in(&self, layer: &MapLayer, point: Vec2) -> IVec2 {
        let cells =
            self.map.settings.cells_at(self.to_world.inverse().transform_point2(point) - layer.offset);
        // A NaN would become 0, which is a real cell.
        if cells.is_nan() { IVec2::MAX } else { cells.floor().as_ivec2() }
    }

    pub(crate) fn tile_at(&self, layer: Option<&str>, point: Vec2) -> Result<Option<PlacedTile>> {
        let layers = match layer {
            Some(name) => std::slice::from_ref(self.map.need_layer(name)?),
            None => self.map.layers(),
        };
        Ok(layers.iter().rev().find_map(|layer| {
            let cell = self.cell_in(layer, point);
            let tile = self.tilemap.changes.tile(&self.map, &layer.name, cell).ok()?;
            let (kind, middle) = (self.map.kind(tile)?, self.map.settings.point_at(cell.as_vec2() + 0.5));
            Some(PlacedTile {
                tile,
                layer: layer.name.clone(),
                cell,
                position: self.to_world.transform_point2(middle + layer.offset),
                class: kind.class.clone(),
                properties: kind.properties.clone(),
            })
        }))
    }

    pub(crate) fn objects(&self) -> Vec<MapObject> {
        let placed = |layer: &MapLayer, object: &MapObject| {
            let to_world = self.to_world * Affine2::from_translation(layer.offset);
            let axes = (to_world * object.placement()).matrix2;
            MapObject {
                position: to_world.transform_point2(object.position),
                size: object.size * Vec2::new(axes.x_axis.length(), axes.y_axis.length()),
                rotation: axes.x_axis.to_angle(),
                points: object.points.iter().map(|&point| to_world.transform_point2(point)).collect(),
                ..object.clone()
            }
        };
        let layers = self.map.layers.iter();
        layers.flat_map(|layer| layer.objects.iter().map(|object| placed(layer, object))).collect()
    }
}
