//! Describing a world and its scripts as a scene file would.

mod runs;
mod state;
mod timers;

use std::sync::Arc;

use caique_core::{CompactSort, Entities, Entity, Result, SavedScene, Transform, Value, catch_panic};
use foldhash::{HashMap, HashSet};

use super::builder::Origin;
use super::components::Named;
use super::scripts::Scripts;
use crate::World;
pub(super) use state::State;

/// Leaves an entity and its descendants out of saves: for what a script makes again when it is attached.
///
/// ```
/// use caique_core::Transform;
/// use caique_ecs::{Unsaved, World};
///
/// let mut world = World::new();
/// let spark = world.spawn((Transform::IDENTITY, Unsaved));
/// assert!(world.has::<Unsaved>(spark));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Unsaved;

/// The keys of one entity that are known before those of the others: all but `id` and `children`.
type Keys = Vec<(&'static str, Value)>;

pub(super) fn save(
    world: &World,
    scripts: &Scripts,
    origin: Option<&Origin>,
    referred: &[Entity],
) -> Result<SavedScene> {
    let tops: Vec<_> = world
        .entities()
        .filter(|&entity| world.parent(entity).is_none() && !world.has::<Unsaved>(entity))
        .collect();
    let mut in_order = Vec::with_capacity(world.len());
    tops.iter().for_each(|&top| list(world, top, &mut in_order));
    let places: HashMap<_, _> = in_order.iter().copied().zip(0..).collect();

    let components: Vec<_> = world.named.reachable().filter(|named| !named.is_transform()).collect();
    let mut slots = vec![Vec::new(); scripts.rosters.groups.len()];
    let describe = |&entity: &Entity| {
        let keys = describe(world, entity, &components, scripts.save(world, entity, &mut slots));
        keys.map_err(|error| error.with_note(format!("it is on entity {}", world.describe(entity))))
    };
    let described: Vec<Keys> = in_order.iter().map(describe).collect::<Result<_>>()?;

    let mut state = State::of(world, &in_order);
    for (number, group) in scripts.rosters.groups.iter().enumerate() {
        state.add_group(&group.name, scripts.rosters.order(number, &slots[number]));
    }
    let mut ids = vec![None; in_order.len()];
    let mut names: Vec<_> = origin.iter().flat_map(|origin| origin.names.iter()).collect();
    names.compact_sort();
    for (name, entity) in &names {
        match places.get(*entity).copied() {
            Some(place) if ids[place].is_none() => ids[place] = Some(name.to_string()),
            place => _ = state.aliases.insert(name.to_string(), place),
        }
    }
    let mut unsaved = HashSet::default();
    let mut refer = |entity| {
        let Some(&place) = places.get(&entity) else {
            unsaved.insert(entity);
            return;
        };
        let is_free = |id: &String| names.binary_search_by_key(&id, |(name, _)| name).is_err();
        if ids[place].is_none() {
            ids[place] = (1..).map(|marks| format!("{}{place}", "#".repeat(marks))).find(is_free);
        }
    };
    referred.iter().copied().for_each(&mut refer);
    described.iter().flatten().for_each(|(_, value)| value.visit_entities(&mut refer));
    state.timers.visit_entities(&mut refer);
    let node_ids = state.add_models(world, &in_order, &places, &unsaved);
    let gone_ids = state.add_gone(world, &places, &unsaved);

    let mut rest = described.into_iter().zip(&ids);
    let mut roots: Vec<_> = tops.iter().map(|&top| nest(world, top, &mut rest)).collect();
    state.wrapped = roots.len() > 1;
    let root = if state.wrapped {
        Value::object([("children", Value::from_iter(roots))])
    } else {
        roots.pop().unwrap_or_default()
    };
    let ids = in_order.into_iter().zip(ids).filter_map(|(entity, id)| Some((entity, id?)));
    let listed = origin.iter().flat_map(|origin| &origin.file.systems).filter_map(Value::as_str);
    Ok(SavedScene::new(Value::encode(&state)?)
        .with_root(root)
        .with_ids(ids.chain(node_ids).chain(gone_ids))
        .with_systems(listed.filter(|name| world.systems().any(|running| running == *name))))
}

/// What hangs under the nodes of an entity's model is saved as that entity's own.
fn saved_children(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    let parents = std::iter::once(entity).chain(world.model_nodes(entity));
    parents.flat_map(|parent| world.children(parent)).filter(|&child| !world.has::<Unsaved>(child))
}

fn list(world: &World, entity: Entity, in_order: &mut Vec<Entity>) {
    in_order.push(entity);
    saved_children(world, entity).for_each(|child| list(world, child, in_order));
}

fn describe(
    world: &World,
    entity: Entity,
    components: &[&Arc<Named>],
    scripts: Result<Value>,
) -> Result<Keys> {
    let read = |named: &&Arc<Named>| {
        let value = catch_panic(|| named.read(world, entity))
            .map_err(|error| error.with_context(format_args!("component `{}`", named.name)));
        // A null component is one that is not there.
        let spell = |value: Value| {
            (Value::from(&*named.name), if value.is_null() { Value::from_iter([(); 0]) } else { value })
        };
        value.map(|value| value.map(spell)).transpose()
    };
    let components: Vec<_> = components.iter().filter_map(read).collect::<Result<_>>()?;
    let mut keys = vec![
        ("tag", world.tag(entity).into()),
        ("active", (!world.is_active_itself(entity)).then_some(false).into()),
        ("transform", Value::encode(&world.get::<Transform>(entity))?),
        ("components", Value::object(components)),
        ("scripts", scripts?),
    ];
    keys.retain(|(_, value)| !value.is_blank());
    Ok(keys)
}

/// The object of `entity`, whose keys and id are the next in `rest`, with those of its descendants after them.
fn nest<'a>(
    world: &World,
    entity: Entity,
    rest: &mut impl Iterator<Item = (Keys, &'a Option<String>)>,
) -> Value {
    let (mut keys, id) = rest.next().unwrap_or((Keys::new(), &None));
    keys.splice(..0, id.as_deref().map(|id| ("id", id.into())));
    let children: Value = saved_children(world, entity).map(|child| nest(world, child, rest)).collect();
    // An entity with nothing to it still needs a key, or as the root it would read as no entity.
    if keys.is_empty() || !children.is_blank() {
        keys.push(("children", children));
    }
    Value::object(keys)
}
