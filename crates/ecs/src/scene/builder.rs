//! Making scenes from their files.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use caique_core::{
    BuildContext, BuiltScene, Decoder, Entity, Error, Reporter, Result, SceneBuilder, SceneFile, Value,
    catch_panic, limits,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use smallvec::SmallVec;

use super::plan::{Plan, too_many};
use super::planner::MOST_ERRORS;
use super::prefab::Instance;
use super::saving::{State, Unsaved};
use super::scopes::{Names, Scopes};
use super::{Components, EcsScene};
use crate::{Component, Schedule, System, World};

type Step = Arc<dyn Fn(&mut World) -> Result + Send + Sync>;

/// The part of the building's progress that goes to reading the entities. Spawning them is the rest.
const PLANNING: f32 = 0.5;
const ENTITIES_PER_NEWS: usize = 512;

/// The systems that scene files can name.
#[derive(Clone, Default)]
pub(super) struct NamedSystems(BTreeMap<String, Step>);

impl NamedSystems {
    /// What adds the system. `None` for one that every scene has.
    pub(super) fn find(&self, world: &World, written: &Value) -> Result<Option<&Step>> {
        let name = written.as_str().ok_or_else(|| written.expected("the name of a system"))?;
        match self.0.get(name) {
            None if world.systems().all(|running| running != name) => {
                Err(Error::unknown("system", name, self.0.keys().map(String::as_str).chain(world.systems()))
                    .at(written.location()))
            }
            found => Ok(found),
        }
    }

    /// A problem is reported, and the scene goes without the system.
    pub(super) fn add(&self, world: &mut World, written: &Value) {
        let added = self.find(world, written).and_then(|add| add.map_or(Ok(()), |add| add(world)));
        world.reporter().ok(added.map_err(|error| error.at(written.location())));
    }
}

/// What a scene remembers of the file that it was built from.
pub(super) struct Origin {
    pub file: Arc<SceneFile>,
    pub systems: NamedSystems,
    /// Reads as the file does, and knows none of its ids.
    pub outer: Decoder,
    pub names: Arc<Names>,
    /// Only while edits must reach the entities.
    pub instance: Option<Instance>,
}

/// Builds [`EcsScene`]s from scene files, knowing a game's own components and systems. Give it to
/// [`Engine::scenes`](caique_core::Engine::scenes).
///
/// ```
/// # use std::sync::Arc;
/// # use caique_core::{BuildContext, SceneBuilder, Value};
/// # use caique_ecs::{Ecs, WorldAccess};
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Health {
///     points: u32,
/// }
///
/// let ecs = Ecs::new().component::<Health>("health");
/// let file = Value::from_json(r#"{ "root": { "components": { "health": { "points": 40 } } } }"#)?.decode()?;
/// let mut scene = ecs.build(&Arc::new(file), &BuildContext::default())?.finish();
/// let world = scene.entities().unwrap().world()?;
/// assert_eq!(world.read::<&Health>().into_iter().map(|health| health.points).sum::<u32>(), 40);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[must_use]
pub struct Ecs {
    components: Components,
    systems: NamedSystems,
    setups: Vec<Step>,
}

impl fmt::Debug for Ecs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ecs")
            .field("components", &self.component_names())
            .field("systems", &self.systems.0.keys())
            .finish_non_exhaustive()
    }
}

impl Default for Ecs {
    fn default() -> Self {
        Self::new()
    }
}

impl Ecs {
    /// A builder that knows the built-in components and systems.
    pub fn new() -> Self {
        // Now, or a `setup` might start it on the thread that builds scenes, whose priority is low.
        crate::parallel::pool();
        Self { components: Components::built_in(), systems: NamedSystems::default(), setups: Vec::new() }
    }

    /// Lets files and scripts name `T`, and saves keep it. What files give is merged over `T::default()`, so it
    /// may be partial.
    pub fn component<T: Component + Default + Serialize + DeserializeOwned>(mut self, name: &str) -> Self {
        self.components.add::<T>(name);
        self
    }

    /// Lets a scene file list `name` among its `systems`. Each such scene gets a clone of `system`.
    pub fn system(mut self, name: &str, schedule: Schedule, system: impl System + Clone + Sync) -> Self {
        let own_name = name.to_owned();
        let add = move |world: &mut World| world.add_system(&own_name, schedule.clone(), system.clone());
        self.systems.0.insert(name.to_owned(), Arc::new(add));
        self
    }

    /// Runs `setup` on the world of every scene, before its entities are spawned: the place for resources,
    /// funcs, logics, and systems that no file needs to name. Entities that it spawns are [`Unsaved`].
    pub fn setup(mut self, setup: impl Fn(&mut World) -> Result + Send + Sync + 'static) -> Self {
        self.setups.push(Arc::new(setup));
        self
    }

    fn empty_world(&self, file: &SceneFile, cx: &BuildContext) -> Result<World> {
        let mut world = World::from_assets(cx.assets().clone());
        (world.named, world.decoder) = (self.components.clone(), cx.decoder.clone());
        world.plans.are_edited = !cx.is_trial() && cx.assets().manager().is_watching();
        self.setups.iter().try_for_each(|setup| catch_panic(|| setup(&mut world)))?;
        world.entities().collect::<Vec<_>>().into_iter().for_each(|entity| _ = world.insert(entity, Unsaved));
        file.systems.iter().for_each(|written| self.systems.add(&mut world, written));
        Ok(world)
    }
}

impl SceneBuilder for Ecs {
    fn component_names(&self) -> Vec<String> {
        self.components
            .reachable()
            .filter(|named| !named.is_built_in)
            .map(|named| named.name.to_string())
            .collect()
    }

    fn build(&self, file: &Arc<SceneFile>, cx: &BuildContext) -> Result<BuiltScene> {
        let mut world = self.empty_world(file, cx)?;
        let (plan, mut errors) = plan_scene(&mut world, file, cx);
        // A check goes on with what is left, to find the problems in that too.
        let is_checking = cx.assets().manager().settings().is_checking;
        if let Err(error) = world.check_room(&plan, None) {
            errors.push(error.at(file.root.location()));
            report(std::mem::take(&mut errors), cx.decoder.reporter())?;
        }
        report(errors, cx.decoder.reporter())
            .or_else(|error| if is_checking { Ok(()) } else { Err(error) })?;

        let mut saved = cx.saved.as_ref().map(|state| State::read(state, &cx.decoder));
        let (entities, outer, names, errors) = spawn_scene(&mut world, &plan, saved.as_mut(), cx);
        report(errors, cx.decoder.reporter())
            .or_else(|error| if is_checking { Ok(()) } else { Err(error) })?;
        // Here, so that the first frame need not.
        if cx.is_trial() {
            world.propagate_transforms()
        } else {
            world.refresh_objects()
        }
        world.refresh_colliders();

        let instance = world.plans.are_edited.then(|| Instance { plan: Arc::new(plan), entities });
        let origin = Origin { file: file.clone(), systems: self.systems.clone(), outer, names, instance };
        let (prefabs, is_trial) = (world.plans.of_prefab.keys().copied().collect::<Vec<_>>(), cx.is_trial());
        Ok(BuiltScene::new(move || EcsScene::built(world, origin, saved, is_trial)).with_prefabs(prefabs))
    }
}

/// Reports them all, and returns the first. The reporter shows each once, so that one is not shown again.
pub(super) fn report(errors: Vec<Error>, reporter: &Reporter) -> Result {
    errors.iter().for_each(|error| reporter.report(error.clone()));
    errors.into_iter().next().map_or(Ok(()), Err)
}

/// The entities of a file that have no parent.
pub(super) fn tops(file: &SceneFile) -> Vec<Value> {
    match file.root.field("children") {
        Some(children) if State::is_wrapped(file) => children.items().collect(),
        _ => Some(file.root.clone()).filter(|root| !root.is_blank()).into_iter().collect(),
    }
}

fn plan_scene(world: &mut World, file: &SceneFile, cx: &BuildContext) -> (Plan, Vec<Error>) {
    let seen = Cell::new(0_usize);
    let tell = |child: &Value| {
        if seen.replace(seen.get() + 1).is_multiple_of(ENTITIES_PER_NEWS)
            && let Some(at) = child
                .location()
                .filter(|at| file.root.source().is_none_or(|own| Arc::ptr_eq(own, at.source())))
        {
            cx.set_progress(PLANNING * at.bytes().start as f32 / at.source().text().len() as f32);
        }
    };
    let mut planner = world.planner();
    planner.on_child = &tell;
    planner.scene(tops(file), None)
}

/// Returns the entities, the decoder that theirs are inside, the scene's ids, and what went wrong.
fn spawn_scene(
    world: &mut World,
    plan: &Plan,
    mut saved: Option<&mut State>,
    cx: &BuildContext,
) -> (SmallVec<[Entity; 2]>, Decoder, Arc<Names>, Vec<Error>) {
    let (nodes, mut entities, mut errors) =
        (plan.nodes(), SmallVec::with_capacity(plan.count as usize), Vec::new());
    let slots = saved.as_mut().and_then(|saved| saved.lay_out(world, nodes.len() - 1));
    entities.push(Entity::GONE);
    for (at, node) in nodes[1..].iter().enumerate() {
        let parent = node.parent.filter(|&above| above > 0).map(|above| entities[above]);
        entities.push(match &slots {
            Some(slots) => world.restore(node.plan, parent, slots[at]),
            None => world.create(node.plan, parent),
        });
    }
    saved.iter_mut().for_each(|saved| saved.spawn_nodes(world));
    let aliases = Arc::new(saved.as_ref().map(|saved| saved.aliases(&entities[1..])).unwrap_or_default());
    let mut names = Names::clone(&aliases);
    names.retain(|name, _| !State::is_passing(name));
    let outer = cx.decoder.with_entities(move |id| aliases.get(id).copied().or_else(|| State::gone(id)));
    let scopes = Scopes::new(&nodes, &entities, &outer);
    world.decoder = scopes.outermost.clone();
    for (at, node) in nodes.iter().enumerate().skip(1) {
        world.fill(entities[at], node.plan, scopes.decoder(at), &mut errors);
        if errors.len() > MOST_ERRORS {
            break;
        }
        if at % ENTITIES_PER_NEWS == 0 {
            cx.set_progress(PLANNING + (1.0 - PLANNING) * at as f32 / nodes.len() as f32);
        }
    }
    let own = scopes.names.iter().flat_map(|names| names.iter());
    names.extend(
        own.filter(|(name, _)| saved.is_none() || !State::is_generated(name))
            .map(|(name, &entity)| (name.clone(), entity)),
    );
    // Whatever the loading policy: models hold entities, as prefabs do, and no frame waits for this thread.
    if cx.is_only_for_prefabs() {
        // Models name no prefabs.
    } else if world.load_models() + entities.len() as u64 - 1 > limits::ENTITIES {
        let place = nodes.iter().find_map(|node| node.plan.model()?.location());
        errors.push(too_many().with_note("the nodes of its models count").at(place));
    } else {
        saved.iter_mut().for_each(|saved| saved.restore_models(world, &entities[1..]));
        world.show_models(&nodes, &entities);
    }
    saved.into_iter().for_each(|saved| saved.resume(world));
    (entities, outer, Arc::new(names), errors)
}
