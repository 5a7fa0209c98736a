//! Spawning what a plan describes.

use std::sync::Arc;

use caique_core::{Decoder, Entities, Entity, Error, Handle, Prefab, Result, catch_panic};
use smallvec::SmallVec;

use super::plan::{Node, Plan};
use super::scopes::Scopes;
use crate::World;

/// A plan, and the entity that was made for each of its nodes. They may have been despawned since.
#[derive(Clone)]
pub(super) struct Instance {
    pub plan: Arc<Plan>,
    pub entities: SmallVec<[Entity; 2]>,
}

/// On the top of a prefab that code has spawned, while edits to its file must reach it.
pub(super) struct Spawned {
    pub prefab: Handle<Prefab>,
    pub instance: Instance,
}

impl World {
    /// If anything is wrong with the prefab, nothing is spawned.
    pub(super) fn instantiate(&mut self, prefab: &Handle<Prefab>, parent: Option<Entity>) -> Result<Entity> {
        let plan = self.planner().prefab(prefab)?;
        self.check_room(&plan, parent)?;
        self.expand(prefab, plan, parent, None)
    }

    /// Spawns a prefab's plan. If its top is there already, `made` has that, and the plan to fill it from.
    pub(super) fn expand(
        &mut self,
        prefab: &Handle<Prefab>,
        plan: Arc<Plan>,
        parent: Option<Entity>,
        made: Option<(Entity, &Plan)>,
    ) -> Result<Entity> {
        let (nodes, mut entities) =
            (plan.nodes(), SmallVec::<[Entity; 2]>::with_capacity(plan.count as usize));
        entities.extend(made.map(|(top, _)| top));
        for node in &nodes[entities.len()..] {
            let entity = self.create(node.plan, node.parent.map(|above| entities[above]).or(parent));
            entities.push(entity);
        }
        // Only now, since components and scripts may refer to any of the others.
        let (scopes, top, mut errors) =
            (Scopes::new(&nodes, &entities, &self.decoder), entities[0], Vec::new());
        for (at, node) in nodes.iter().enumerate() {
            let own = made.filter(|_| at == 0).map_or(node.plan, |(_, own)| own);
            self.fill(entities[at], own, scopes.decoder(at), &mut errors);
            if !errors.is_empty() {
                self.despawn(top);
                return Err(errors.swap_remove(0));
            }
        }
        self.show_models(&nodes, &entities);
        drop(nodes);
        if self.plans.are_edited {
            self.insert(top, Spawned { prefab: prefab.clone(), instance: Instance { plan, entities } });
        }
        Ok(top)
    }

    /// Gives new entities the nodes of their models. What goes wrong is reported at its place in the file.
    pub(super) fn show_models(&mut self, nodes: &[Node<'_>], entities: &[Entity]) {
        for (node, &entity) in nodes.iter().zip(entities) {
            if let Some(written) = node.plan.model()
                && let Err(error) = self.refresh_model(entity)
            {
                let place = written.location().or_else(|| written.field("resource")?.location());
                self.reporter().report(error.at(place));
            }
        }
    }

    pub(super) fn check_room(&self, plan: &Plan, parent: Option<Entity>) -> Result {
        parent.iter().try_for_each(|&parent| self.check_alive(parent))?;
        plan.check_size(parent.map_or(0, |parent| self.lineage(parent).count()), self.len() as u64)
    }

    /// Makes one entity, without its components and scripts.
    pub(super) fn create(&mut self, plan: &Plan, parent: Option<Entity>) -> Entity {
        let kind = self.storage.ids.kind(plan.signature);
        let entity = self.storage.spawn_bare(kind);
        self.insert(entity, plan.transform());
        self.set_tag(entity, plan.tag());
        self.join(entity, plan, parent);
        entity
    }

    /// Puts a new entity in its place in the hierarchy.
    pub(super) fn join(&mut self, entity: Entity, plan: &Plan, parent: Option<Entity>) {
        if !plan.active {
            self.set_active(entity, false);
        }
        parent.into_iter().for_each(|parent| self.adopt(parent, entity));
    }

    pub(super) fn fill(&mut self, entity: Entity, plan: &Plan, decoder: &Decoder, errors: &mut Vec<Error>) {
        for (named, value) in &plan.components {
            errors.extend(catch_panic(|| named.merge(self, entity, value, decoder)).err());
        }
        plan.scripts.iter().for_each(|call| self.attach_script(entity, call.clone(), decoder.clone()));
    }
}
