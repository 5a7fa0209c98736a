//! Taking in edits to a scene's file and to prefabs, in a world that has played on since they were read.
//!
//! Only what differs between a file's two versions is applied, and only once all of it is known to be sound.

mod align;
mod edit;
mod likeness;
mod trial;
mod window;

use std::cell::RefCell;
use std::sync::Arc;

use caique_core::{
    AssetId, AssetState, CompactSort, Entity, Handle, Prefab, Result, SceneFile, ScriptRegistry,
    spawn_in_background,
};
use foldhash::{HashMap, HashSet};

use super::builder::{Origin, report, tops};
use super::plan::{Known, Plan};
use super::planner::LARGE;
use super::prefab::{Instance, Spawned};
use crate::World;
use edit::Edit;
pub(super) use edit::ScriptChange;
use window::Window;

/// A prefab that code has spawned, or may yet.
struct Edited {
    prefab: Handle<Prefab>,
    old: Arc<Plan>,
    /// The tops of its instances.
    tops: Vec<Entity>,
}

/// Returns what is to be done to scripts. On an error nothing has changed.
pub(super) fn reload(
    world: &mut World,
    origin: Option<&mut Origin>,
    file: &Arc<SceneFile>,
    changed: &[AssetId],
    registry: &ScriptRegistry,
) -> Result<Vec<ScriptChange>> {
    let manager = world.decoder.assets().manager().clone();
    let is_prefab =
        |&id: &AssetId| matches!(manager.clone().poll(id), AssetState::Ready(asset) if asset.is::<Prefab>());
    let prefabs = changed.iter().copied().filter(is_prefab).collect();
    let staleness = Staleness { prefabs, found: RefCell::default() };
    let mut origin = origin.filter(|origin| {
        let is_stale =
            |instance: &Instance| !Arc::ptr_eq(&origin.file, file) || staleness.is_stale(&instance.plan);
        origin.instance.as_ref().is_some_and(is_stale)
    });
    let stale: HashMap<_, _> =
        world.plans.of_prefab.extract_if(|_, known| staleness.is_stale(&known.plan)).collect();
    let mut prefabs = if staleness.prefabs.is_empty() { Vec::new() } else { in_use(world, &stale) };
    prefabs.retain(|edited| staleness.is_stale(&edited.old));
    let sound: HashSet<_> = world.plans.of_prefab.keys().copied().collect();
    let quickly =
        take_in(world, origin.as_deref_mut(), file, &prefabs, registry, &|plan| staleness.is_stale(plan));
    // An error may be in an entry that was not read again, and must point to where that stands now.
    let changes = quickly.or_else(|error| match origin.as_deref_mut() {
        Some(origin) => take_in(world, Some(origin), file, &prefabs, registry, &|_| true),
        None => Err(error),
    });
    // Flat things are drawn in the file's order, also one that was added in the middle. A save has its own order.
    if let Some(instance) = origin
        .filter(|origin| origin.file.saved_state().is_none())
        .and_then(|origin| origin.instance.as_ref())
    {
        let alive = instance.entities.iter().filter(|&&entity| world.contains(entity));
        let indices: Vec<_> = alive.map(|entity| entity.index()).collect();
        world.storage.ids.put_in_order(&indices);
    }
    changes.inspect_err(|_| {
        world.plans.of_prefab.retain(|id, _| sound.contains(id));
        world.plans.of_prefab.extend(stale);
    })
}

/// Tells the plans that were read from any of these prefabs.
struct Staleness {
    prefabs: HashSet<AssetId>,
    /// For the plans of prefabs, which may stand in very many places.
    found: RefCell<HashMap<*const Plan, bool>>,
}

impl Staleness {
    #[inline]
    fn is_stale(&self, plan: &Plan) -> bool {
        !self.prefabs.is_empty() && (plan.has_uses || plan.prefab.is_some()) && self.look_into(plan)
    }

    fn look_into(&self, plan: &Plan) -> bool {
        if let Some(&found) = self.found.borrow().get(&std::ptr::from_ref(plan)) {
            return found;
        }
        let mut files = plan.prefab.into_iter().chain(plan.uses.iter().map(|prefab| prefab.key().id()));
        let is_stale = files.any(|id| self.prefabs.contains(&id))
            || plan.children.iter().any(|child| self.is_stale(child));
        self.found.borrow_mut().extend(plan.prefab.map(|_| (std::ptr::from_ref(plan), is_stale)));
        is_stale
    }
}

fn in_use(world: &World, known: &HashMap<AssetId, Known>) -> Vec<Edited> {
    let (mut prefabs, mut places) = (Vec::new(), HashMap::default());
    let mut add = |prefab: &Handle<Prefab>, plan: &Arc<Plan>, top: Option<Entity>| {
        let place = *places.entry(Arc::as_ptr(plan)).or_insert_with(|| {
            prefabs.push(Edited { prefab: prefab.clone(), old: plan.clone(), tops: Vec::new() });
            prefabs.len() - 1
        });
        prefabs[place].tops.extend(top);
    };
    for entity in world.entities() {
        world
            .get::<Spawned>(entity)
            .into_iter()
            .for_each(|spawned| add(&spawned.prefab, &spawned.instance.plan, Some(entity)));
    }
    let mut idle: Vec<_> =
        known.values().filter_map(|known| Some((known.handle.upgrade()?.typed()?, &known.plan))).collect();
    idle.compact_sort_by_key(|(prefab, _): &(Handle<Prefab>, _)| prefab.key().id());
    idle.iter().for_each(|(prefab, plan)| add(prefab, plan, None));
    prefabs
}

fn take_in(
    world: &mut World,
    origin: Option<&mut Origin>,
    file: &Arc<SceneFile>,
    prefabs: &[Edited],
    registry: &ScriptRegistry,
    is_stale: &dyn Fn(&Plan) -> bool,
) -> Result<Vec<ScriptChange>> {
    let own = world.decoder.clone();
    world.decoder = trial::passing(&own);
    let scene = origin.as_deref().map(|origin| plan_scene(world, origin, file, is_stale)).transpose();
    let plans: Result<Vec<_>> = prefabs.iter().map(|edited| plan_prefab(world, edited)).collect();
    world.decoder = own;
    let (scene, plans) = (scene?, plans?);

    let old = origin.as_ref().and_then(|origin| origin.instance.clone());
    let versions = old.as_ref().zip(scene.as_ref());
    let window = versions.map(|(old, new)| Window::between(&old.plan, new));
    let narrow = window.as_ref().zip(old.as_ref()).and_then(|(window, old)| window.edit(old));
    let window = window.as_ref().filter(|_| narrow.is_some());
    let mut scene_edit = narrow.or_else(|| versions.map(|(old, new)| Edit::between(&old.plan, new)));
    // Around a window are the scene's own ids, which stay as they are.
    let around =
        origin.as_ref().filter(|_| window.is_none()).map_or(&world.decoder, |origin| &origin.outer).clone();
    let ids = scene_edit.as_ref().map_or(Ok(around.clone()), |edit| edit.check(&around, registry))?;
    let mut edits: Vec<_> = prefabs
        .iter()
        .zip(&plans)
        .map(|(edited, new)| (Edit::between(&edited.old, new), &edited.tops, new))
        .collect();
    edits.iter().try_for_each(|(edit, ..)| edit.check(&ids, registry).map(drop))?;

    let mut scripts = Vec::new();
    if let (Some(origin), Some(edit), Some(old), Some(new)) = (origin, &mut scene_edit, &old, &scene) {
        let entities = match window {
            Some(window) => window.apply(old, |before| edit.apply(world, before, &around, &mut scripts).0),
            None => {
                let (entities, scopes) = edit.apply(world, &old.entities, &around, &mut scripts);
                (world.decoder, origin.names) = (scopes.outermost, scopes.names.unwrap_or_default());
                entities
            }
        };
        edit_systems(world, origin, file);
        (origin.file, origin.instance) = (file.clone(), Some(Instance { plan: new.clone(), entities }));
    }
    let outer = world.decoder.clone();
    for (edit, tops, new) in &mut edits {
        for &top in *tops {
            let Some(Spawned { prefab, instance }) = world.remove(top) else { continue };
            let (entities, _) = edit.apply(world, &instance.entities, &outer, &mut scripts);
            world.insert(top, Spawned { prefab, instance: Instance { plan: new.clone(), entities } });
        }
    }
    drop(scene_edit);
    // A repeatable run must let go of its assets in a known frame.
    if let Some(old) = old.filter(|old| old.plan.count > LARGE && !outer.assets().waits()) {
        _ = spawn_in_background("caique-free", move || drop(old));
    }
    Ok(scripts)
}

fn plan_scene(
    world: &mut World,
    origin: &Origin,
    file: &SceneFile,
    is_stale: &dyn Fn(&Plan) -> bool,
) -> Result<Arc<Plan>> {
    let mut added = file.systems.iter().filter(|name| !origin.file.systems.contains(name));
    added.try_for_each(|name| origin.systems.find(world, name).map(drop))?;
    let mut planner = world.planner();
    planner.is_stale = is_stale;
    let (plan, errors) = planner.scene(tops(file), origin.instance.as_ref().map(|instance| &*instance.plan));
    report(errors, world.reporter())?;
    plan.check_size(0, 0).map_err(|error| error.at(file.root.location()))?;
    Ok(Arc::new(plan))
}

fn plan_prefab(world: &mut World, Edited { prefab, old, tops }: &Edited) -> Result<Arc<Plan>> {
    let plan = world.planner().prefab(prefab)?;
    let growth = plan.count.saturating_sub(old.count).saturating_mul(tops.len().saturating_sub(1) as u64);
    plan.check_size(0, growth).map_err(|error| error.with_context(prefab.untyped().reference()))?;
    Ok(plan)
}

fn edit_systems(world: &mut World, origin: &Origin, file: &SceneFile) {
    for gone in origin.file.systems.iter().filter(|name| !file.systems.contains(name)) {
        if let Ok(Some(_)) = origin.systems.find(world, gone) {
            world.remove_system(gone.as_str().unwrap_or_default());
        }
    }
    file.systems
        .iter()
        .filter(|name| !origin.file.systems.contains(name))
        .for_each(|name| origin.systems.add(world, name));
}
