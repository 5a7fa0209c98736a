//! The methods of an entity that has a tile map.

use caique_core::glam::{IVec2, Vec2};
use caique_core::{Entity, MapObject, Result, Tile};

use super::entity::{named, this};
use super::{Functions, done};
use crate::arguments::expected;
use crate::vm::{Call, Datum, Table};

pub(super) const METHODS: Functions = &[
    ("tile_at", |call| {
        let (entity, point, layer) = (call.get(1)?, call.get(2)?, call.get::<Option<String>>(3)?);
        let Some(found) = call.entities()?.tile_at(entity, layer.as_deref(), point)? else { return done(()) };
        let fields = [
            ("id", f64::from(found.tile.id()).into()),
            ("class", Datum::from(&*found.class)),
            ("layer", Datum::from(&*found.layer)),
            ("cell", found.cell.as_vec2().into()),
            ("position", found.position.into()),
            ("properties", properties(call, &found.properties)?),
        ];
        Ok(call.machine().record(fields).into())
    }),
    ("cell_at", |call| {
        let (entity, point, layer) = (call.get(1)?, call.get(2)?, call.text(3)?);
        Ok(call.entities()?.cell_at(entity, layer, point)?.as_vec2().into())
    }),
    ("set_tile", |call| {
        let (entity, _) = (call.get::<Entity>(1)?, call.text(2)?);
        let cell: IVec2 = call.get::<Vec2>(3)?.floor().as_ivec2();
        if !call.entities()?.contains(entity) {
            return done(());
        }
        let tile = match call.datum(4) {
            Datum::Nil => Tile::NONE,
            Datum::Number(id) if f64::from(id as u32) == id => Tile(id as u32),
            Datum::Text(_) => {
                call.text(4).and_then(|class| call.entities()?.map(entity)?.need_tile(class))?
            }
            other => return Err(call.blame(4, expected("the id or the class of a tile, or nil", &other))),
        };
        named(call)
            .and_then(|(entities, entity, layer)| entities.set_tile(entity, layer, cell, tile))
            .and_then(done)
    }),
    ("map_bounds", |call| {
        let bounds = this(call).and_then(|(entities, entity)| entities.map_bounds(entity))?;
        Ok(call.machine().record([("min", bounds.min.into()), ("max", bounds.max.into())]).into())
    }),
    ("map_objects", |call| {
        let objects = this(call).and_then(|(entities, entity)| entities.map_objects(entity))?;
        let tables: Vec<_> =
            objects.iter().map(|object| object_table(call, object)).collect::<Result<_>>()?;
        Ok(call.machine().list(tables).into())
    }),
];

/// Always a table, so that `tile.properties.deadly` needs no check.
fn properties(call: &Call<'_>, properties: &caique_core::Value) -> Result<Datum> {
    if properties.is_null() { Ok(call.machine().table().into()) } else { call.answer(properties) }
}

fn object_table(call: &Call<'_>, object: &MapObject) -> Result<Table> {
    Ok(call.machine().record([
        ("id", f64::from(object.id).into()),
        ("name", object.name.as_str().into()),
        ("class", Datum::from(&*object.class)),
        ("layer", Datum::from(&*object.layer)),
        ("position", object.position.into()),
        ("size", object.size.into()),
        ("rotation", object.rotation.into()),
        ("points", call.machine().list(object.points.iter().copied()).into()),
        ("properties", properties(call, &object.properties)?),
    ]))
}
