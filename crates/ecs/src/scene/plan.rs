//! Entity files, read once into plans that can be spawned many times.

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use caique_core::{
    AssetId, Decoder, EntityDescription, Error, Handle, NamedValues, Prefab, Result, Value, ValueKind, limits,
};
use foldhash::HashMap;

use super::components::{Components, Named};
use crate::storage::{Ids, Kind};

/// One entity and its subtree. A prefab that is used twice has one plan, so a plan is never larger than its files.
pub(super) struct Plan {
    /// Without its components and children, which are below.
    pub description: EntityDescription,
    pub components: Vec<(Arc<Named>, Value)>,
    pub children: Vec<Arc<Plan>>,
    pub kind: Kind,
    /// Whether it is the top of a file, where the look-up of ids begins anew.
    pub is_prefab: bool,
    /// Whether it, or anything below it, has an id.
    pub has_ids: bool,
    /// The entities that it expands to, and their levels.
    pub count: u64,
    pub height: usize,
}

/// What a world remembers of the prefabs that it has spawned. It keeps no asset loaded.
#[derive(Default)]
pub(crate) struct Plans {
    of_prefab: HashMap<AssetId, (Weak<Prefab>, Arc<Plan>)>,
    /// By a hash of the components' and scripts' names.
    kinds: HashMap<u64, Kind>,
}

impl Plans {
    pub(super) fn forget(&mut self) {
        self.of_prefab.clear();
    }

    /// The kind of entities that have only a transform.
    pub(super) fn bare_kind(&mut self, ids: &mut Ids) -> Kind {
        *self.kinds.entry(0).or_insert_with(|| ids.new_kind())
    }
}

pub(super) struct Planner<'a> {
    pub plans: &'a mut Plans,
    pub ids: &'a mut Ids,
    pub components: &'a Components,
    pub decoder: &'a Decoder,
    /// The prefabs that are being read, outermost first.
    pub open: Vec<Handle<Prefab>>,
    /// Planning goes on past a broken entity, so that one run shows every problem.
    pub errors: Vec<Error>,
}

impl Planner<'_> {
    /// The plan of an inlined entity, or of a reference to a prefab, that stands `depth` levels down.
    pub(super) fn plan(&mut self, written: &Value, depth: usize) -> Option<Arc<Plan>> {
        let plan = if depth >= limits::ENTITY_DEPTH {
            Err(too_deep())
        } else if written.kind() == ValueKind::Object {
            self.plan_entity(written, depth).map(Arc::new)
        } else {
            self.decoder.assets().resolve(written).and_then(|prefab| self.plan_prefab(prefab, depth))
        };
        plan.map_err(|error| self.errors.push(error.at(written.location()))).ok()
    }

    fn plan_prefab(&mut self, handle: Handle<Prefab>, depth: usize) -> Result<Arc<Plan>> {
        let (id, prefab) = (handle.key().id(), self.decoder.assets().load(&handle)?);
        if let Some((_, plan)) =
            self.plans.of_prefab.get(&id).filter(|(known, _)| known.as_ptr() == Arc::as_ptr(&prefab))
        {
            return Ok(plan.clone());
        }
        if let Some(start) = self.open.iter().position(|open| *open == handle) {
            let names: Vec<_> = self.open[start..]
                .iter()
                .chain([&handle])
                .map(|link| link.untyped().reference().to_string())
                .collect();
            return Err(Error::new("this entity contains itself").with_note(names.join(" contains ")));
        }
        self.open.push(handle);
        let plan = self.plan_entity(prefab.description(), depth);
        self.open.pop();
        let plan = Arc::new(Plan { is_prefab: true, ..plan? });
        if self.plans.of_prefab.len() == self.plans.of_prefab.capacity() {
            self.plans.of_prefab.retain(|_, (prefab, _)| prefab.strong_count() > 0);
        }
        // Kept even if something below it is broken, or a prefab that doubles itself would be read 2ⁿ times.
        self.plans.of_prefab.insert(id, (Arc::downgrade(&prefab), plan.clone()));
        Ok(plan)
    }

    fn plan_entity(&mut self, written: &Value, depth: usize) -> Result<Plan> {
        let mut description = EntityDescription::read(written, self.decoder)?;
        let components = self.find_components(&std::mem::take(&mut description.components));
        let children = std::mem::take(&mut description.children);
        let children: Vec<_> = children
            .iter()
            .filter(|child| !child.is_null())
            .filter_map(|child| self.plan(child, depth + 1))
            .collect();

        let hasher = foldhash::fast::FixedState::default();
        let names = components.iter().map(|(named, _)| hasher.hash_one(Arc::as_ptr(named)));
        let names = names.chain(description.scripts.iter().map(|call| hasher.hash_one(call.name())));
        let signature = names.fold(u64::from(!children.is_empty()), u64::wrapping_add);
        Ok(Plan {
            kind: *self.plans.kinds.entry(signature).or_insert_with(|| self.ids.new_kind()),
            is_prefab: false,
            has_ids: description.id.is_some() || children.iter().any(|child| child.has_ids),
            count: children.iter().fold(1, |count, child| child.count.saturating_add(count)),
            height: 1 + children.iter().map(|child| child.height).max().unwrap_or(0),
            description,
            components,
            children,
        })
    }

    /// An unknown component is reported and left out; like an unknown script, it does not stop the game.
    fn find_components(&self, written: &NamedValues) -> Vec<(Arc<Named>, Value)> {
        let find = |(name, key, value): (&str, &Value, &Value)| {
            let named = self.components.find(name).map_err(|error| error.at(key.location()));
            Some((self.decoder.reporter().ok(named)?.clone(), value.clone()))
        };
        written.iter().filter(|(.., value)| !value.is_null()).filter_map(find).collect()
    }
}

pub(super) fn too_deep() -> Error {
    Error::new(format!("entities are nested deeper than the limit of {}", limits::ENTITY_DEPTH))
}
