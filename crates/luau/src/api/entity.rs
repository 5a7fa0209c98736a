//! The members of an entity.

use caique_core::glam::{Mat3, Quat, Vec3};
use caique_core::{
    ClipOptions, Conventions, Entities, Entity, Error, Result, ScriptCall, Transform, Value, same_name,
};

use super::events::contact_fields;
use super::world::{call_func, raise};
use super::{Functions, Type, done};
use crate::piles::ENTITY;
use crate::vm::{Call, Datum};

pub(super) const TYPE: Type = Type {
    name: "Entity",
    prefix: "entity:",
    getters: &[
        ("position", |call| Ok(transform(call)?.position.into())),
        ("rotation", |call| Ok(angles(call.scope.assets().conventions(), transform(call)?.rotation).into())),
        ("scale", |call| Ok(transform(call)?.scale.into())),
        ("forward", |call| Ok(transform(call)?.forward().into())),
        ("right", |call| Ok(transform(call)?.right().into())),
        ("up", |call| Ok(transform(call)?.up().into())),
        ("world_position", |call| {
            let (entities, entity) = this(call)?;
            let placement = entities.world_transform(entity).ok_or_else(|| gone("world_position", entity))?;
            Ok(Vec3::from(placement.translation).into())
        }),
        ("alive", |call| this(call).map(|(entities, entity)| entities.contains(entity).into())),
        ("active", |call| this(call).map(|(entities, entity)| entities.is_active(entity).into())),
        ("pending", |call| this(call).map(|(entities, entity)| entities.is_pending(entity).into())),
        ("grounded", |call| this(call).map(|(entities, entity)| entities.is_grounded(entity).into())),
        ("tag", |call| this(call).map(|(entities, entity)| entities.tag(entity).as_deref().into())),
        ("parent", |call| this(call).map(|(entities, entity)| entities.parent(entity).into())),
        ("button_state", |call| {
            let state = this(call).map(|(entities, entity)| entities.button_state(entity))?;
            call.answer(&Value::encode(&state)?)
        }),
    ],
    setters: &[
        ("position", |call| change(call.get(3)?, call, |transform, position| transform.position = position)),
        ("rotation", |call| {
            let rotation = call.scope.assets().conventions().rotation(call.get(3)?);
            change(rotation, call, |transform, rotation| transform.rotation = rotation)
        }),
        ("scale", |call| change(call.get(3)?, call, |transform, scale| transform.scale = scale)),
        ("active", |call| {
            let (is_active, (entities, entity)) = (call.get(3)?, this(call)?);
            entities.set_active(entity, is_active);
            done(())
        }),
        ("tag", |call| {
            let tag = call.text(3)?;
            let (entities, entity) = call.pile(tag.len()).and_then(|()| this(call))?;
            entities.set_tag(entity, tag);
            done(())
        }),
        ("parent", |call| {
            let (parent, (entities, entity)) = (call.get(3)?, this(call)?);
            entities.set_parent(entity, parent).and_then(done)
        }),
    ],
    methods: &[METHODS, COMPONENTS, PLAYING, super::maps::METHODS],
};

const METHODS: Functions = &[
    ("rotate", |call| {
        call.get::<Entity>(1)?;
        let axis = call
            .get::<Vec3>(2)?
            .try_normalize()
            .ok_or_else(|| call.blame(2, "the axis has no length".into()))?;
        change(Quat::from_axis_angle(axis, call.get(3)?), call, Transform::rotate)
    }),
    ("look_at", |call| call.get::<Entity>(1).and_then(|_| change(call.get(2)?, call, Transform::look_at))),
    ("children", |call| {
        let (machine, (entities, entity)) = (call.machine(), this(call)?);
        Ok(machine.list(entities.children(entity)).into())
    }),
    ("find", |call| named(call).map(|(entities, entity, tag)| entities.find_under(entity, tag).into())),
    ("need", |call| {
        named(call).and_then(|(entities, entity, tag)| Ok(entities.need_under(entity, tag)?.into()))
    }),
    ("despawn", |call| this(call).map(|(entities, entity)| entities.despawn(entity)).and_then(done)),
    ("contacts", |call| {
        let (machine, (entities, entity)) = (call.machine(), this(call)?);
        Ok(machine.list(entities.contacts(entity).iter().map(|it| machine.record(contact_fields(it)))).into())
    }),
    ("call", |call| call_func(Some(call.get(1)?), call, 2)),
    ("raise", |call| raise(Some(call.get(1)?), call, 2)),
    ("add_script", |call| {
        let written = call.get::<Entity>(1).and_then(|_| call.text(2)).and_then(|_| call.value(2))?;
        let name = call.scope.assets().portable(&written);
        let name = name.as_str().unwrap_or_default();
        call.pile(ENTITY + name.len())?;
        let script = ScriptCall::new(name).at(call.place()).with_parameters(call.kept(call.value(3)?)?);
        let (entities, entity) = this(call)?;
        entities.add_script(entity, script);
        done(())
    }),
];

const COMPONENTS: Functions = &[
    ("get", |call| {
        let (entities, entity, name) = named(call)?;
        entities
            .component(entity, name)?
            .map_or(Ok(Datum::Nil), |component| call.answer(&in_snake_case(component)))
    }),
    ("set", |call| {
        let value = call.get::<Entity>(1).and_then(|_| call.kept(call.keys(3)?))?;
        let (entities, entity, name) = named(call)?;
        entities.set_component(entity, name, &value).and_then(done)
    }),
    ("reset", |call| {
        let key = call.get::<Entity>(1).and_then(|_| call.text(3))?;
        named(call).and_then(|(entities, entity, name)| reset(entities, entity, name, key)).and_then(done)
    }),
    ("has", |call| {
        named(call)
            .and_then(|(entities, entity, name)| Ok(entities.component(entity, name)?.is_some().into()))
    }),
    ("remove", |call| {
        named(call)
            .and_then(|(entities, entity, name)| entities.remove_component(entity, name))
            .and_then(done)
    }),
];

const PLAYING: Functions = &[
    ("play_source", |call| {
        this(call).and_then(|(entities, entity)| entities.play_source(entity)).and_then(done)
    }),
    ("stop_source", |call| this(call).map(|(entities, entity)| entities.stop_source(entity)).and_then(done)),
    ("play_clip", |call| {
        let (given, mut options) = (call.options(3, &["fade", "loop", "speed"])?, ClipOptions::default());
        options.fade = given.get("fade")?.unwrap_or(options.fade);
        options.looping = given.get("loop")?.unwrap_or(options.looping);
        options.speed = given.get("speed")?.unwrap_or(options.speed);
        named(call)
            .and_then(|(entities, entity, name)| entities.play_clip(entity, name, options))
            .and_then(done)
    }),
    ("stop_clip", |call| {
        let (fade, (entities, entity)) = (call.get_or(2, ClipOptions::LOOP.fade)?, this(call)?);
        entities.stop_clip(entity, fade);
        done(())
    }),
    ("playing_clip", |call| {
        let (machine, (entities, entity)) = (call.machine(), this(call)?);
        let clip = entities.playing_clip(entity);
        let fields = clip.map(|it| {
            [("name", (*it.name).into()), ("time", it.time.into()), ("duration", it.duration.into())]
        });
        Ok(fields.map(|fields| machine.record(fields)).into())
    }),
    ("clips", |call| {
        let (machine, (entities, entity)) = (call.machine(), this(call)?);
        Ok(machine.list(entities.clips(entity).iter().map(String::as_str)).into())
    }),
];

pub(super) fn this<'c>(call: &'c mut Call<'_>) -> Result<(&'c mut dyn Entities, Entity)> {
    let entity = call.get(1)?;
    Ok((call.entities()?, entity))
}

/// With the string that follows the entity.
pub(super) fn named<'c, 'a>(call: &'c mut Call<'a>) -> Result<(&'c mut dyn Entities, Entity, &'a str)> {
    let (entity, name) = (call.get(1)?, call.text(2)?);
    Ok((call.entities()?, entity, name))
}

fn gone(member: &str, entity: Entity) -> Error {
    let which = if entity == Entity::GONE { "`world.none`" } else { "an entity that has been despawned" };
    Error::new(format!("{which} has no `{member}`")).with_help("ask for its `alive` first")
}

fn transform(call: &mut Call<'_>) -> Result<Transform> {
    let (member, (entities, entity)) = (call.text(2)?, this(call)?);
    match entities.transform(entity) {
        Some(transform) => Ok(transform),
        None if entities.contains(entity) => {
            Err(Error::new(format!("entity {} has no transform", entities.describe(entity))))
        }
        None => Err(gone(member, entity)),
    }
}

/// Every rotation has two sets of angles. The usual one keeps X within a quarter turn, and past that has the entity
/// rolled over, so that adding to X turns it back. This gives the set with no roll wherever there is one.
fn angles(conventions: Conventions, rotation: Quat) -> Vec3 {
    const ROUNDING: f32 = 2e-6;
    let Mat3 { x_axis: right, y_axis: up, z_axis: back } = Mat3::from_quat(rotation);
    let is_about_z = rotation.x.abs().max(rotation.y.abs()) < ROUNDING / 2.0;
    if is_about_z || right.y.abs() > ROUNDING {
        return conventions.angles(rotation);
    }
    // Adding zero leaves no -0.
    Vec3::new((-back.y).atan2(up.y), (-right.z).atan2(right.x), 0.0) * conventions.turn() + Vec3::ZERO
}

/// An order to an entity that is gone does nothing.
fn change<T>(argument: T, call: &mut Call<'_>, change: impl FnOnce(&mut Transform, T)) -> Result<Datum> {
    let (entities, entity) = this(call)?;
    done(entities.transform_mut(entity).map(|transform| change(transform, argument)))
}

/// Gives a key of a component what it would have if a file left it out.
fn reset(entities: &mut dyn Entities, entity: Entity, name: &str, key: &str) -> Result {
    if entities.component(entity, name)?.is_none() {
        return Ok(());
    }
    entities.set_component(entity, name, &Value::object([(key, Value::NULL)]))?;
    // That empties a key that may be empty, and leaves any other as it is.
    let is_it = |(other, _): &(Value, Value)| same_name(other.as_str().unwrap_or_default(), key);
    let whole = entities.component(entity, name)?.unwrap_or_default();
    if whole.entries().find(is_it).is_none_or(|(_, value)| value.is_null()) {
        return Ok(());
    }
    entities.remove_component(entity, name)?;
    let rest = Value::object(whole.entries().filter(|entry| !is_it(entry)));
    entities.set_component(entity, name, &rest).or_else(|error| {
        entities.set_component(entity, name, &whole)?;
        Err(error.with_context(format_args!("`{key}` cannot be reset")))
    })
}

/// So that a script can write `camera.z_range`. The engine reads either spelling.
fn in_snake_case(component: Value) -> Value {
    if !component.entries().any(|(key, _)| key.as_str().is_some_and(|key| key.contains('-'))) {
        return component;
    }
    Value::object(
        component.entries().map(|(key, value)| (key.as_str().unwrap_or_default().replace('-', "_"), value)),
    )
}
