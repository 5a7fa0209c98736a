//! Spawning what a file describes.

use caique_core::{Decoder, Entities, Entity, EntityDescription, Error, Result, Value, limits};
use foldhash::HashMap;

use super::plan::{Plan, Planner, too_deep};
use crate::World;

/// The ids of one prefab instance, and the instance that it is in.
struct Scope {
    ids: HashMap<String, Entity>,
    outer: Option<usize>,
}

/// Entities that exist, and still lack their components and scripts: those may refer to any of the others.
#[derive(Default)]
struct Instance<'a> {
    entities: Vec<(Entity, &'a Plan, Option<usize>)>,
    scopes: Vec<Scope>,
}

impl World {
    /// Spawns an inlined entity or a reference to a prefab, and returns its root and the decoder that knows
    /// its ids. If anything is wrong with it, nothing is spawned.
    pub(super) fn spawn_described(
        &mut self,
        written: &Value,
        parent: Option<Entity>,
    ) -> Result<(Entity, Decoder), Vec<Error>> {
        let (plans, ids) = (&mut self.plans, &mut self.storage.ids);
        let mut planner = Planner {
            plans,
            ids,
            components: &self.named,
            decoder: &self.decoder,
            open: Vec::new(),
            errors: Vec::new(),
        };
        let plan = planner.plan(written, 0);
        let mut errors = planner.errors;
        let Some(plan) = plan.filter(|_| errors.is_empty()) else {
            self.plans.forget();
            return Err(errors);
        };
        self.check_room(&plan, parent).map_err(|error| vec![error.at(written.location())])?;

        let mut instance = Instance::default();
        let root = self.spawn_entities(&plan, parent, None, &mut instance);
        let mut decoders: Vec<Decoder> = Vec::with_capacity(instance.scopes.len());
        for Scope { ids, outer } in instance.scopes {
            decoders.push(
                outer
                    .map_or(&self.decoder, |outer| &decoders[outer])
                    .with_entities(move |id| ids.get(id).copied()),
            );
        }
        let outermost = self.decoder.clone();
        for (entity, plan, scope) in instance.entities {
            let decoder = scope.map_or(&outermost, |scope| &decoders[scope]);
            for (named, value) in &plan.components {
                errors.extend(caique_core::catch_panic(|| (named.write)(self, entity, value, decoder)).err());
            }
            plan.description
                .scripts
                .iter()
                .for_each(|call| self.attach_script(entity, call.clone(), decoder.clone()));
            if errors.len() > MOST_ERRORS {
                break;
            }
        }
        if !errors.is_empty() {
            self.despawn(root);
            return Err(errors);
        }
        Ok((root, decoders.into_iter().next().unwrap_or(outermost)))
    }

    fn check_room(&self, plan: &Plan, parent: Option<Entity>) -> Result {
        parent.iter().try_for_each(|&parent| self.check_alive(parent))?;
        if parent.map_or(0, |parent| self.lineage(parent).count()) + plan.height > limits::ENTITY_DEPTH {
            return Err(too_deep());
        }
        if plan.count.saturating_add(self.len() as u64) > limits::ENTITIES {
            return Err(Error::new(format!(
                "the scene would expand to more than the limit of {} entities",
                limits::ENTITIES
            )));
        }
        Ok(())
    }

    fn spawn_entities<'a>(
        &mut self,
        plan: &'a Plan,
        parent: Option<Entity>,
        outer: Option<usize>,
        instance: &mut Instance<'a>,
    ) -> Entity {
        let description = &plan.description;
        let entity = self.storage.spawn_bare(plan.kind);
        self.insert(entity, description.transform);
        self.set_tag(entity, description.tag.as_deref().unwrap_or(EntityDescription::DEFAULT_TAG));
        if !description.active {
            self.set_active(entity, false);
        }
        if let Some(parent) = parent {
            self.adopt(parent, entity);
        }

        let opens_scope = plan.has_ids && (plan.is_prefab || outer.is_none());
        instance.scopes.extend(opens_scope.then(|| Scope { ids: HashMap::default(), outer }));
        let scope = if opens_scope { Some(instance.scopes.len() - 1) } else { outer };
        if let (Some(id), Some(scope)) = (&description.id, scope) {
            if *instance.scopes[scope].ids.entry(id.clone()).or_insert(entity) != entity {
                self.reporter().report(Error::warning(format!(
                    "two entities of one file have the id `{id}`; the first keeps it"
                )));
            }
            // The top of a prefab belongs to the file around it too, where its instances may be many.
            if let Some(outer) = outer.filter(|_| opens_scope) {
                instance.scopes[outer].ids.entry(id.clone()).or_insert(entity);
            }
        }

        instance.entities.push((entity, plan, scope));
        for child in &plan.children {
            self.spawn_entities(child, Some(entity), scope, instance);
        }
        entity
    }
}

/// More than anyone will read.
const MOST_ERRORS: usize = 200;
