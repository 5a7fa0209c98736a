//! Objects. Tiled's Y goes down, and it turns each clockwise about a corner.

use caique_core::glam::Vec2;
use caique_core::{Flip, MapObject, MapOrientation, MapSettings, Rect, Result, Tile, Value};
use tiled::{Object, ObjectAlignment, ObjectData, ObjectShape};

use super::properties;
use super::scan::Scan;
use super::tilesets::Kinds;

/// The points of a polygon or a polyline, from the object's own place.
fn points(object: &ObjectData) -> impl Iterator<Item = Vec2> + Clone {
    let points = match &object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => &points[..],
        _ => &[],
    };
    points.iter().map(|&point| point.into())
}

/// The corners or the points of any shape, from the object's own place and before it is turned.
fn outline(object: &ObjectData) -> Vec<Vec2> {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => {
            [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(Vec2::from).into()
        }
        _ => points(object).collect(),
    }
}

fn around(points: impl Iterator<Item = Vec2> + Clone) -> Rect {
    let [min, max] = [Vec2::min, Vec2::max].map(|pick| points.clone().reduce(pick).unwrap_or_default());
    Rect { min, max }
}

/// The sine and cosine of a right angle come out exact, so that turned walls stay flush.
fn turn(degrees: f32) -> Vec2 {
    let turn = Vec2::from_angle(degrees.to_radians());
    if degrees % 90.0 == 0.0 { turn.round() } else { turn }
}

/// The box around one of a tile's collision shapes, with Y down.
pub(super) fn bounds(object: &ObjectData) -> Rect {
    let place = |&point: &Vec2| Vec2::new(object.x, object.y) + turn(object.rotation).rotate(point);
    around(outline(object).iter().map(place))
}

pub(super) fn read(
    object: Object<'_>,
    map: &MapSettings,
    kinds: &mut Kinds,
    scan: &mut Scan<'_>,
) -> Result<MapObject> {
    let is_isometric = map.orientation == MapOrientation::Isometric;
    // On an isometric map, both axes are measured in the height of a cell.
    let unit = if is_isometric { Vec2::splat(map.cell_size.y) } else { map.cell_size };
    let project =
        |point: Vec2| if is_isometric { map.point_at(point / unit) } else { point.with_y(-point.y) };
    let (anchor, turn) = (project(Vec2::new(object.x, object.y)), turn(-object.rotation));
    let mut own = around(outline(&object).into_iter().map(project));
    let mut made =
        MapObject::new(Vec2::ZERO, Vec2::ZERO).with_name(&object.name).with_class(&object.user_type);
    made.properties = properties::to_value(&object.properties, scan);
    made.solid = properties::solid(&made.properties);
    if let Some(tile) = object.get_tile() {
        let id = kinds.first_id(tile.get_tileset(), scan)?.saturating_add(tile.id());
        made.tile = Tile(id).with_flip(Flip { x: tile.flip_h, y: tile.flip_v, diagonal: tile.flip_d });
        let kind = kinds.all.get(id as usize - 1).cloned().unwrap_or_default();
        let written = around(outline(&object).into_iter()).max;
        let size = Vec2::select(written.cmpgt(Vec2::ZERO), written, kind.size);
        let pivot = pivot(tile.get_tileset().object_alignment, is_isometric);
        own.min = kind.offset * size / kind.size.max(Vec2::ONE) - pivot * size;
        own.max = own.min + size;
        if made.class.is_empty() {
            made.class = kind.class;
        }
        let is_inherited = |(name, _): &(Value, Value)| {
            name.as_str().is_none_or(|name| !object.properties.contains_key(name))
        };
        scan.spend((kind.properties.entries().count() + kind.shapes.len() + kind.frames.len()) / 4)?;
        made.properties =
            Value::object(kind.properties.entries().filter(is_inherited).chain(made.properties.entries()));
    }
    made.id = object.id();
    made.position = anchor + turn.rotate((own.min + own.max) / 2.0);
    made.size = own.max - own.min;
    made.rotation = 0.0 - object.rotation.to_radians();
    made.points = points(&object).map(|point| anchor + turn.rotate(project(point))).collect();
    made.opacity = if object.visible { object.opacity.clamp(0.0, 1.0) } else { 0.0 };
    Ok(made)
}

/// Where in its picture a tile object's place is, from (0, 0) at the bottom left to (1, 1).
fn pivot(alignment: ObjectAlignment, is_isometric: bool) -> Vec2 {
    Vec2::from(match alignment {
        ObjectAlignment::Unspecified if is_isometric => (0.5, 0.0),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 0.0),
        ObjectAlignment::Bottom => (0.5, 0.0),
        ObjectAlignment::BottomRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::TopLeft => (0.0, 1.0),
        ObjectAlignment::Top => (0.5, 1.0),
        ObjectAlignment::TopRight => (1.0, 1.0),
    })
}
