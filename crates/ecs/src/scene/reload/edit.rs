//! The difference between two plans, and carrying it out on the entities that were made for the older.

use std::sync::Arc;

use caique_core::{Decoder, Entity, Result, ScriptCall, ScriptRegistry, Transform, Value, catch_panic};
use foldhash::HashMap;
use smallvec::SmallVec;

use super::align::{align, is_alike};
use crate::World;
use crate::scene::plan::{Nodes, Plan};
use crate::scene::scopes::Scopes;

/// A script of an entity that has come, gone or changed: its call before and after, each with its decoder.
pub(in crate::scene) struct ScriptChange {
    pub entity: Entity,
    pub old: Option<(ScriptCall, Decoder)>,
    pub new: Option<(ScriptCall, Decoder)>,
}

pub(super) struct Edit<'a> {
    old: Nodes<'a>,
    new: Nodes<'a>,
    /// For each new node, the old one that it was.
    was: Vec<Option<usize>>,
    /// The old nodes that have gone, and the new ones that were not there or are written differently.
    removed: Vec<usize>,
    changed: Vec<usize>,
    /// The two versions of a node's component with all keys spelled out, where every instance has the same.
    spelled: HashMap<(usize, usize), [Value; 2]>,
}

impl<'a> Edit<'a> {
    pub(super) fn between(old: &'a Plan, new: &'a Plan) -> Self {
        let (old, new) = (old.nodes(), new.nodes());
        let (was, mut is_kept) = (align(&old, &new), vec![false; old.len()]);
        was.iter().flatten().for_each(|&at| is_kept[at] = true);
        let changed = (0..new.len())
            .filter(|&at| was[at].is_none_or(|was| !is_alike(old[was].plan, new[at].plan)))
            .collect();
        Self {
            removed: (0..old.len()).filter(|&at| !is_kept[at]).collect(),
            spelled: HashMap::default(),
            old,
            new,
            was,
            changed,
        }
    }

    /// Finds what is wrong with the parts that have changed, and changes nothing. Returns a decoder that knows the
    /// new version's ids. A problem in an untouched part is old news, and must not hold up every later edit.
    pub(super) fn check(&self, outer: &Decoder, registry: &ScriptRegistry) -> Result<Decoder> {
        let (scopes, empty) =
            (Scopes::new(&self.new, &vec![Entity::GONE; self.new.len()], outer), Plan::empty());
        for &at in &self.changed {
            let (old, new) = (self.was[at].map_or(&empty, |was| self.old[was].plan), self.new[at].plan);
            if let Some(error) = new
                .unknown
                .iter()
                .find(|error| old.unknown.iter().all(|known| known.message() != error.message()))
            {
                return Err(error.clone());
            }
            scopes.decoder(at).try_out(|decoder| {
                for (named, value) in
                    new.components.iter().filter(|(named, value)| old.component(named) != Some(value))
                {
                    catch_panic(|| named.spell_out(value, decoder))?;
                }
                let mut calls = old.scripts.edits(&new.scripts).into_iter().filter_map(|edit| edit.calls().1);
                calls.try_for_each(|call| registry.create(call, decoder).map(drop))
            })?;
        }
        Ok(scopes.outermost)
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
            (Scopes::new(&self.old, before, outer), Scopes::new(&self.new, &entities, outer));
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
                    scripts.extend(old.scripts.edits(&new.scripts).into_iter().map(|edit| {
                        let (old, new) = edit.calls();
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
        for (node, was) in self.new.iter().zip(&self.was).skip(1) {
            let above = node.parent.unwrap_or_default();
            // The top of a scene is no entity.
            let parent = Some(entities[above]).filter(|&parent| above > 0 || parent != Entity::GONE);
            let has_place = parent.is_none_or(|parent| world.contains(parent));
            entities.push(match *was {
                Some(was) => {
                    if has_place && self.old[was].parent != self.was[above] {
                        let moved = world.set_parent(before[was], parent);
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
        for (named, value) in &new.components {
            let Some(earlier) = old.component(named) else {
                named.merge(world, entity, value, decoder)?;
                continue;
            };
            // From another prefab, the same path may be another file. What the game has taken away stays away.
            let is_changed = earlier != value || old.prefab != new.prefab;
            let Some(live) = is_changed.then(|| named.read(world, entity)).transpose()?.flatten() else {
                continue;
            };
            let key = (at, Arc::as_ptr(named).addr());
            if !self.spelled.contains_key(&key) {
                self.spelled
                    .insert(key, [named.spell_out(earlier, old_decoder)?, named.spell_out(value, decoder)?]);
            }
            let [from, to] = &self.spelled[&key];
            if from != to {
                named.replace(world, entity, &live.with_edit(from, to), decoder)?;
            }
        }
        Ok(())
    }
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
