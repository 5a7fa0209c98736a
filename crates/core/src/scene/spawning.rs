//! Spawning what a file describes in any [`Entities`], through that contract alone.

use std::sync::Arc;

use foldhash::HashMap;

use super::expansion::{Expander, Node};
use crate::{Decoder, Entities, Entity, EntityDescription, Error, Result, SceneFile, Severity, Value};

impl SceneFile {
    /// For a [`SceneBuilder`](crate::SceneBuilder): spawns the file's entities, with their prefabs, `extends`,
    /// references and scripts. Returns the decoder that knows the file's ids, for [`Entities::decoder`] to give.
    ///
    /// An unknown component is reported and left out. After any other problem nothing has been spawned.
    pub fn spawn_into(&self, entities: &mut dyn Entities) -> Result<Decoder> {
        if self.root.is_blank() {
            return Ok(entities.decoder().clone());
        }
        spawn(entities, &self.root, None).map(|(_, decoder)| decoder)
    }
}

/// Returns the top, and the decoder of the ids around it.
pub(super) fn spawn<E: Entities + ?Sized>(
    entities: &mut E,
    written: &Value,
    parent: Option<Entity>,
) -> Result<(Entity, Decoder)> {
    let outer = entities.decoder().clone();
    let depth = std::iter::successors(parent, |&above| entities.parent(above)).count();
    let node = Expander::new(&outer).read(written, depth)?;
    let top = entities.spawn_empty(parent)?;
    let mut spawned = Spawned::default();
    let filled = spawned.grow(entities, (top, &node), None).and_then(|()| spawned.fill(entities, &outer));
    filled.map(|decoder| (top, decoder)).map_err(|error| {
        entities.despawn(top);
        error.at(written.location())
    })
}

/// The ids of one prefab instance.
struct Scope<'a> {
    names: HashMap<String, Entity>,
    /// The instance that it is in.
    outer: Option<usize>,
    top: &'a Node,
}

#[derive(Default)]
struct Spawned<'a> {
    /// Each entity before its children, with its scope.
    all: Vec<(Entity, &'a Node, usize)>,
    scopes: Vec<Scope<'a>>,
    /// The ids that instances share with the files around them.
    lent: Vec<(usize, &'a str, Entity)>,
}

impl<'a> Spawned<'a> {
    /// Gives an empty entity all but its components and scripts, which may refer to entities that come later.
    fn grow<E: Entities + ?Sized>(
        &mut self,
        entities: &mut E,
        (entity, node): (Entity, &'a Node),
        around: Option<usize>,
    ) -> Result {
        entities.set_tag(entity, node.tag.as_deref().unwrap_or(EntityDescription::DEFAULT_TAG));
        *entities.transform_mut(entity).ok_or("a new entity has no transform")? =
            node.transform.unwrap_or_default();
        if node.is_inactive {
            entities.set_active(entity, false);
        }
        let own = around.filter(|_| !node.is_instance).unwrap_or_else(|| {
            self.scopes.push(Scope { names: HashMap::default(), outer: around, top: node });
            self.scopes.len() - 1
        });
        self.all.push((entity, node, own));
        for (position, id) in node.ids.iter().enumerate() {
            self.name(entity, id, own, position == 0 && around != Some(own), entities.decoder());
        }
        node.children.iter().try_for_each(|child| {
            let below = entities.spawn_empty(Some(entity))?;
            self.grow(entities, (below, child), Some(own))
        })
    }

    fn name(&mut self, entity: Entity, id: &'a Value, own: usize, mut is_top: bool, decoder: &Decoder) {
        let name = id.as_str().unwrap_or_default();
        if *self.scopes[own].names.entry(name.to_owned()).or_insert(entity) != entity {
            let warning =
                id.error(format!("two entities of one file have the id `{name}`; the first keeps it"));
            decoder.reporter().report(warning.with_severity(Severity::Warning));
        }
        // The top of an instance belongs to the file around it too, and so does what that file adds to it.
        let is_added = |scope: &Scope<'_>| {
            id.source().is_some_and(|own| scope.top.extended_in.iter().any(|file| Arc::ptr_eq(file, own)))
        };
        let mut scope = &self.scopes[own];
        while let Some(next) = scope.outer
            && (std::mem::take(&mut is_top) || is_added(scope))
        {
            self.lent.push((next, name, entity));
            scope = &self.scopes[next];
        }
    }

    fn fill<E: Entities + ?Sized>(mut self, entities: &mut E, outer: &Decoder) -> Result<Decoder> {
        // Last, since a file's own ids win.
        for (scope, name, entity) in self.lent {
            self.scopes[scope].names.entry(name.to_owned()).or_insert(entity);
        }
        let mut decoders: Vec<Decoder> = Vec::new();
        for Scope { names, outer: around, .. } in self.scopes {
            let around = around.map_or(outer, |around| &decoders[around]);
            decoders.push(around.with_entities(move |id| names.get(id).copied()));
        }
        for (entity, node, scope) in self.all {
            let live = |value: &Value| value.with_live_entities(&decoders[scope]);
            for (key, value) in &node.components {
                let (name, placed) =
                    (key.as_str().unwrap_or_default(), |error: Error| error.at(key.location()));
                if outer.reporter().ok(entities.component(entity, name).map_err(placed)).is_some() {
                    entities.set_component(entity, name, &live(value)).map_err(placed)?;
                }
            }
            for call in node.scripts.iter() {
                entities.add_script(entity, call.clone().with_parameters(live(call.parameters())));
            }
        }
        Ok(decoders.swap_remove(0))
    }
}
