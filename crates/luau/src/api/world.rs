//! `world`: spawning and finding entities, funcs, events and spatial queries.

use caique_core::glam::Vec3;
use caique_core::{Entities, Entity, Event, Hit, Prefab, Result, SpatialFilter};

use super::{Functions, done};
use crate::arguments::expected;
use crate::piles::{ENTITY, EVENT};
use crate::scope::Reach;
use crate::vm::{Call, Datum, Machine, Table};

pub(super) const LIBRARY: Functions = &[
    ("spawn", spawn),
    ("find", |call| call.text(1).and_then(|tag| Ok(call.entities()?.find(tag).into()))),
    ("need", |call| call.text(1).and_then(|tag| Ok(call.entities()?.need_tagged(tag)?.into()))),
    ("find_all", |call| {
        call.text(1).and_then(|tag| Ok(call.machine().list(call.entities()?.find_all(tag)).into()))
    }),
    ("camera", |call| Ok(call.entities()?.camera().map(|(entity, _)| entity).into())),
    ("focus", |call| Ok(call.entities()?.focus().into())),
    ("set_focus", |call| call.get(1).and_then(|button| call.entities()?.set_focus(button)).and_then(done)),
    ("call", |call| call_func(None, call, 1)),
    ("raise", |call| raise(None, call, 1)),
    ("nearest", |call| {
        let point = call.get(1)?;
        let hit = query(call, 2, |entities, filter| entities.nearest(point, filter))?;
        Ok(hit.map(|hit| hit_table(call.machine(), hit)).into())
    }),
    ("within", |call| {
        let (machine, point, radius) = (call.machine(), call.get(1)?, distance(call, 2)?);
        let hits = query(call, 3, |entities, filter| entities.within(point, radius, filter))?;
        Ok(machine.list(hits.into_iter().map(|hit| hit_table(machine, hit))).into())
    }),
    ("raycast", |call| {
        let (origin, direction, reach) = (call.get(1)?, call.get(2)?, distance(call, 3)?);
        let hit = query(call, 4, |entities, filter| entities.raycast(origin, direction, reach, filter))?;
        Ok(hit.map(|hit| hit_table(call.machine(), hit)).into())
    }),
];

fn spawn(call: &mut Call<'_>) -> Result<Datum> {
    let (position, parent) = (call.get::<Option<Vec3>>(2)?, call.get(3)?);
    call.entities()?;
    call.pile(ENTITY)?;
    let entity = match call.datum(1) {
        Datum::Nil => call.entities()?.spawn_empty(parent)?,
        _ => call.handle::<Prefab>(1).and_then(|prefab| call.entities()?.spawn_prefab(&prefab, parent))?,
    };
    if let Some((transform, position)) = call.entities()?.transform_mut(entity).zip(position) {
        transform.position = position;
    }
    Ok(entity.into())
}

/// Calls the func whose name is the argument at `position`. An entity that is gone answers nil.
pub(super) fn call_func(entity: Option<Entity>, call: &mut Call<'_>, position: usize) -> Result<Datum> {
    let (name, arguments) = (call.text(position)?, call.values(position + 1)?);
    if let Some(entity) = entity
        && !call.entities()?.contains(entity)
    {
        return done(());
    }
    let answer = match &mut call.scope.reach {
        Reach::Game(cx) => cx.call(entity, name, &arguments),
        _ => call.entities()?.call(entity, name, &arguments),
    };
    call.answer(&answer.map_err(|error| call.scope.runtime.advise_on_func(error, entity, name))?)
}

/// Raises the event whose name is the argument at `position`.
pub(super) fn raise(entity: Option<Entity>, call: &mut Call<'_>, position: usize) -> Result<Datum> {
    let name = call.text(position)?;
    call.pile(EVENT + name.len())?;
    let event = Event::custom(name, call.kept(call.value(position + 1)?)?);
    match (&mut call.scope.reach, entity) {
        (Reach::Game(cx), Some(entity)) => cx.raise_to(entity, event),
        (Reach::Game(cx), None) => cx.raise(event),
        // With no context, a timer is the only way to the scene's queue.
        _ => _ = call.entities()?.raise_after(0.0, entity, event)?,
    }
    done(())
}

/// It may be `math.huge`.
fn distance(call: &Call<'_>, position: usize) -> Result<f32> {
    Ok(call.get::<f64>(position)? as f32)
}

/// Asks with the filter that is the argument at `position`.
fn query<T>(
    call: &mut Call<'_>,
    position: usize,
    ask: impl FnOnce(&dyn Entities, SpatialFilter<'_>) -> T,
) -> Result<T> {
    let options = call.options(position, &["layers", "except", "solid_only"])?;
    let layers: Vec<Datum> = options.get("layers")?.unwrap_or_default();
    let layers: Vec<_> = layers
        .iter()
        .map(|layer| layer.as_str().ok_or_else(|| expected("the name of a layer", layer)))
        .collect::<Result<_>>()?;
    let mut filter = SpatialFilter::default().with_layers(&layers);
    (filter.except, filter.solid_only) =
        (options.get("except")?, options.get("solid_only")?.unwrap_or(false));
    Ok(ask(call.entities()?, filter))
}

fn hit_table(machine: &Machine, hit: Hit) -> Table {
    machine.record([
        ("entity", hit.entity.into()),
        ("distance", hit.distance.into()),
        ("point", hit.point.into()),
        ("normal", hit.normal.into()),
    ])
}
