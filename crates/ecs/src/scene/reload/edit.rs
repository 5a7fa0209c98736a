//! The difference between two plans, and carrying it out on the entities that were made for the older.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use caique_core::{
    Decoder, Entity, Error, Result, ScriptCall, ScriptRegistry, Transform, Value, catch_panic,
};
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::align::{align, children};
use super::likeness::is_alike;
use super::trial::{has_reference, quiet, try_edit};
use crate::World;
use crate::scene::components::Named;
use crate::scene::plan::{Node, Nodes, Plan};
use crate::scene::scopes::Scopes;

/// A script of an entity that has come, gone or changed: its call before and after, each with its decoder.
pub(in crate::scene) struct ScriptChange {
    pub entity: Entity,
    pub old: Option<(ScriptCall, Decoder)>,
    pub new: Option<(ScriptCall, Decoder)>,
}

/// Tells the values of components apart. All that extend a prefab share its values, which are then read only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Written {
    /// The address of the file, and the offset in it.
    InFile(usize, usize),
    /// The node, and the address of the component: for a merged value, or one that means more than it says.
    InNode(usize, usize),
}

impl Written {
    fn of(value: &Value, node: usize, named: &Arc<Named>) -> Self {
        match value.location().filter(|_| !has_reference(value)) {
            Some(place) => Self::InFile(Arc::as_ptr(place.source()).addr(), place.bytes().start),
            None => Self::InNode(node, Arc::as_ptr(named).addr()),
        }
    }
}

pub(super) struct Edit<'a> {
    old: Nodes<'a>,
    new: Nodes<'a>,
    /// For each new node, the old one that it was.
    was: Vec<Option<usize>>,
    /// The old nodes that have gone, and the new ones that were not there or are written differently.
    removed: Vec<usize>,
    changed: Vec<usize>,
    /// For each new node, whether it has to go to the end of its parent's children, for these to be in order.
    is_displaced: Vec<bool>,
    /// Whether an id may mean another entity now.
    has_new_ids: bool,
    /// The two versions of a component with all keys spelled out, where every instance has the same.
    spelled: HashMap<[Written; 2], [Value; 2]>,
}

impl<'a> Edit<'a> {
    pub(super) fn between(old: &'a Plan, new: &'a Plan) -> Self {
        let (old, new) = (old.nodes(), new.nodes());
        let (was, mut is_kept) = (align(&old, &new), vec![false; old.len()]);
        was.iter().flatten().for_each(|&at| is_kept[at] = true);
        let removed: Vec<_> = (0..old.len()).filter(|&at| !is_kept[at]).collect();
        let is_moved =
            |at: usize, from: usize| old[from].parent != new[at].parent.and_then(|above| was[above]);
        let has_new_ids = removed.iter().any(|&at| !old[at].plan.ids.is_empty())
            || new.iter().enumerate().any(|(at, &Node { plan, has_ids, .. })| match was[at] {
                Some(from) if !has_ids && !old[from].has_ids => false,
                Some(from) => old[from].plan.ids != plan.ids || (has_ids && is_moved(at, from)),
                None => !plan.ids.is_empty(),
            });
        let is_changed = |&at: &usize| {
            let plan = new[at].plan;
            was[at].is_none_or(|was| !is_alike(old[was].plan, plan)) || (has_new_ids && refers(plan))
        };
        let changed = (0..new.len()).filter(is_changed).collect();
        let mut is_displaced = vec![false; new.len()];
        for parent in 0..new.len() {
            let mut last = 0;
            let mut is_in_place = |at: usize| {
                was[at].is_some_and(|from| !is_moved(at, from) && std::mem::replace(&mut last, from) < from)
            };
            children(&new, parent).skip_while(|&at| is_in_place(at)).for_each(|at| is_displaced[at] = true);
        }
        Self { spelled: HashMap::default(), old, new, was, removed, changed, is_displaced, has_new_ids }
    }

    /// For two versions of a part of a scene: whether the edit is the same without the rest.
    pub(super) fn is_self_contained(&self, has_later_siblings: bool) -> bool {
        let reorders = has_later_siblings && children(&self.new, 0).any(|at| self.is_displaced[at]);
        // An id in here may also stand elsewhere, and mean that entity.
        let may_misread = self.new[0].has_ids && self.changed.iter().any(|&at| self.either_refers(at));
        !(self.has_new_ids || reorders || may_misread)
    }

    fn either_refers(&self, at: usize) -> bool {
        refers(self.new[at].plan) || self.was[at].is_some_and(|was| refers(self.old[was].plan))
    }

    /// Finds what is wrong with the parts that have changed, and changes nothing. Returns a decoder that knows the
    /// new version's ids. A problem that the old version has too is old news, and must not hold up every later edit.
    pub(super) fn check(&self, outer: &Decoder, registry: &ScriptRegistry) -> Result<Decoder> {
        let scopes = |nodes: &Nodes<'_>, outer| Scopes::new(nodes, &vec![Entity::GONE; nodes.len()], outer);
        let (silent, empty) = (quiet(outer), Plan::empty());
        let (old_scopes, scopes) = (scopes(&self.old, &silent), scopes(&self.new, outer));
        let (mut tried, mut tried_values) = (HashSet::default(), HashSet::default());
        for &at in &self.changed {
            let (old, new) = (self.was[at].map_or(&empty, |was| self.old[was].plan), self.new[at].plan);
            // The instances of a prefab share their plans.
            if !tried.insert((std::ptr::from_ref(old), std::ptr::from_ref(new))) && !refers(new) {
                continue;
            }
            let is_new = |error: &&Error| old.unknown.iter().all(|known| known.message() != error.message());
            new.unknown.iter().find(is_new).cloned().map_or(Ok(()), Err)?;
            let (old_decoder, decoder) = (old_scopes.decoder(self.was[at].unwrap_or(0)), scopes.decoder(at));
            for (named, value) in &new.components {
                let earlier = old.component(named);
                let key = || [earlier, Some(value)].map(|value| Some(Written::of(value?, at, named)));
                if self.may_differ(earlier, value, (old, new)) && tried_values.insert(key()) {
                    let read = |value: &&Value, decoder: &Decoder| named.spell_out(value, decoder).map(drop);
                    try_edit(earlier.map(|earlier| (earlier, old_decoder)), (value, decoder), read)?;
                }
            }
            for (earlier, call) in self.script_edits(old, new, |_| true) {
                let read = |call: &&ScriptCall, decoder: &Decoder| registry.create(call, decoder).map(drop);
                let earlier = earlier.map(|earlier| (earlier, old_decoder));
                call.map_or(Ok(()), |call| try_edit(earlier, (call, decoder), read))?;
            }
        }
        Ok(scopes.outermost)
    }

    /// From another prefab, the same path may be another file.
    fn may_differ(&self, earlier: Option<&Value>, value: &Value, (old, new): (&Plan, &Plan)) -> bool {
        earlier != Some(value) || old.prefab != new.prefab || (self.has_new_ids && has_reference(value))
    }

    /// Each call before and after. One that is written as it was counts if its references have `moved`.
    fn script_edits<'p>(
        &self,
        old: &'p Plan,
        new: &'p Plan,
        moved: impl Fn(&Value) -> bool,
    ) -> Vec<(Option<&'p ScriptCall>, Option<&'p ScriptCall>)> {
        let mut edits: Vec<_> = old.scripts.edits(&new.scripts).map(|edit| (edit.old, edit.new)).collect();
        for call in new.scripts.iter().filter(|call| self.has_new_ids && has_reference(call.parameters())) {
            let earlier = old.scripts.iter().find(|&earlier| earlier == call && moved(call.parameters()));
            edits.extend(earlier.map(|earlier| (Some(earlier), Some(call))));
        }
        edits
    }

    /// Edits one instance, and returns its entities and scopes as they are now. What has been despawned stays so.
    pub(super) fn apply(
        &mut self,
        world: &mut World,
        before: &[Entity],
        outer: &Decoder,
        scripts: &mut Vec<ScriptChange>,
    ) -> (SmallVec<[Entity; 2]>, Scopes) {
        let entities = self.rearrange(world, before);
        let (old_scopes, scopes) =
            (Scopes::new(&self.old, before, &quiet(outer)), Scopes::new(&self.new, &entities, outer));
        if old_scopes.names.is_some() || scopes.names.is_some() {
            self.spelled.clear();
        }
        let mut errors = Vec::new();
        for position in 0..self.changed.len() {
            let at = self.changed[position];
            let (entity, new, decoder) = (entities[at], self.new[at].plan, scopes.decoder(at));
            match self.was[at] {
                _ if !world.contains(entity) => {}
                None => world.fill(entity, new, decoder, &mut errors),
                Some(was) => {
                    let (old, old_decoder) = (self.old[was].plan, old_scopes.decoder(was));
                    edit_keys(world, entity, old, new);
                    errors.extend(
                        catch_panic(|| self.edit_components(world, entity, at, (old, old_decoder), decoder))
                            .err(),
                    );
                    let moved = |written: &Value| {
                        written.with_live_entities(old_decoder) != written.with_live_entities(decoder)
                    };
                    scripts.extend(self.script_edits(old, new, moved).into_iter().map(|(old, new)| {
                        ScriptChange {
                            entity,
                            old: old.map(|call| (call.clone(), old_decoder.clone())),
                            new: new.map(|call| (call.clone(), decoder.clone())),
                        }
                    }));
                }
            }
        }
        errors.into_iter().for_each(|error| world.reporter().report(error));
        (entities, scopes)
    }

    /// Spawns, moves and despawns. New entities lack their components and scripts.
    fn rearrange(&self, world: &mut World, before: &[Entity]) -> SmallVec<[Entity; 2]> {
        let mut entities = SmallVec::<[Entity; 2]>::from_slice(&before[..1]);
        for (at, (node, was)) in self.new.iter().zip(&self.was).enumerate().skip(1) {
            let above = node.parent.unwrap_or_default();
            // The top of a scene is no entity.
            let parent = Some(entities[above]).filter(|&parent| above > 0 || parent != Entity::GONE);
            let has_place = parent.is_none_or(|parent| world.contains(parent));
            entities.push(match *was {
                Some(was) => {
                    // Only a move in the file takes an entity from where the game has put it.
                    let is_under_it = world.parent(before[was]) == parent;
                    if has_place
                        && self.is_displaced[at]
                        && (is_under_it || self.old[was].parent != self.was[above])
                    {
                        let last = if is_under_it { world.set_parent(before[was], None) } else { Ok(()) };
                        let moved = last.and_then(|()| world.set_parent(before[was], parent));
                        world.reporter().ok(moved);
                    }
                    before[was]
                }
                None if has_place && world.check_room(&Plan::empty(), parent).is_ok() => {
                    world.create(node.plan, parent)
                }
                None => Entity::GONE,
            });
        }
        self.removed.iter().for_each(|&at| _ = world.despawn(before[at]));
        entities
    }

    fn edit_components(
        &mut self,
        world: &mut World,
        entity: Entity,
        at: usize,
        (old, old_decoder): (&Plan, &Decoder),
        decoder: &Decoder,
    ) -> Result {
        let new = self.new[at].plan;
        old.components
            .iter()
            .filter(|(named, _)| new.component(named).is_none())
            .for_each(|(named, _)| _ = named.remove(world, entity));
        // Among the components, a transform only lay over the entity's own.
        if !world.has::<Transform>(entity)
            && old.components.iter().any(|(named, _)| *named.name == *"transform")
        {
            world.insert(entity, new.transform());
        }
        for (named, value) in &new.components {
            let Some(earlier) = old.component(named) else {
                named.merge(world, entity, value, decoder)?;
                continue;
            };
            // What the game has taken away stays away.
            let is_changed = self.may_differ(Some(earlier), value, (old, new));
            let Some(live) = is_changed.then(|| named.read(world, entity)).transpose()?.flatten() else {
                continue;
            };
            let key = [earlier, value].map(|value| Written::of(value, at, named));
            let [from, to] = match self.spelled.entry(key) {
                Entry::Occupied(known) => &*known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert([named.spell_out(earlier, old_decoder)?, named.spell_out(value, decoder)?])
                }
            };
            if from != to {
                named.replace(world, entity, &live.with_edit(from, to), decoder)?;
            }
        }
        Ok(())
    }
}

/// Whether a component or a script of the entry refers to an entity.
fn refers(plan: &Plan) -> bool {
    let components = plan.components.iter().map(|(_, value)| value);
    components.chain(plan.scripts.iter().map(ScriptCall::parameters)).any(has_reference)
}

fn edit_keys(world: &mut World, entity: Entity, old: &Plan, new: &Plan) {
    if old.tag() != new.tag() {
        world.set_tag(entity, new.tag());
    }
    if old.active != new.active {
        world.set_active(entity, new.active);
    }
    let (from, to) = (old.transform(), new.transform());
    if let Some(live) = world.get_mut::<Transform>(entity).filter(|_| from != to) {
        live.position = if from.position == to.position { live.position } else { to.position };
        live.rotation = if from.rotation == to.rotation { live.rotation } else { to.rotation };
        live.scale = if from.scale == to.scale { live.scale } else { to.scale };
    }
}
