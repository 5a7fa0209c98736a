//! Which entity `{ "entity": "id" }` means at each place in an expanded plan.

use std::sync::Arc;

use caique_core::{Decoder, Entity, Severity, Source};
use foldhash::HashMap;

use super::plan::Node;

pub(super) type Names = HashMap<String, Entity>;

/// The ids of one prefab instance, and the instance that it is in.
struct Scope<'a> {
    names: Names,
    outer: Option<usize>,
    extended_in: &'a [Arc<Source>],
}

pub(super) struct Scopes {
    /// The decoder of the outermost scope, and its ids if it has any.
    pub outermost: Decoder,
    pub names: Option<Arc<Names>>,
    inner: Vec<Decoder>,
    /// For each node, 0 for the outermost scope or one more than its place in `inner`. Empty if all are 0.
    of_node: Vec<usize>,
}

impl Scopes {
    /// The scopes of `nodes`, for which `entities` were made, inside that of `outer`.
    pub(super) fn new(nodes: &[Node<'_>], entities: &[Entity], outer: &Decoder) -> Self {
        let is_partial = nodes[0].plan.is_partial;
        let outermost = if is_partial { outer.with_entities(|_| Some(Entity::GONE)) } else { outer.clone() };
        let mut built = Self { outermost, names: None, inner: Vec::new(), of_node: Vec::new() };
        if !nodes[0].plan.has_ids {
            return built;
        }
        let (mut scopes, mut lent) = (Vec::new(), Vec::new());
        for (&Node { plan, parent, has_ids, .. }, &entity) in nodes.iter().zip(entities) {
            let around = parent.map(|parent| built.of_node[parent]);
            let own = around.filter(|_| !has_ids || plan.prefab.is_none()).unwrap_or_else(|| {
                scopes.push(Scope { names: Names::default(), outer: around, extended_in: &plan.extended_in });
                scopes.len() - 1
            });
            built.of_node.push(own);
            if !has_ids {
                continue;
            }
            for (position, id) in plan.ids.iter().enumerate() {
                let name = id.as_str().unwrap_or_default();
                if *scopes[own].names.entry(name.to_owned()).or_insert(entity) != entity {
                    let warning = id
                        .error(format!("two entities of one file have the id `{name}`; the first keeps it"));
                    outer.reporter().report(warning.with_severity(Severity::Warning));
                }
                // The top of an instance belongs to the file around it too, and so does what that file adds to it.
                let (mut scope, mut is_top) = (&scopes[own], position == 0 && around != Some(own));
                while let Some(next) = scope.outer
                    && (std::mem::take(&mut is_top)
                        || id
                            .source()
                            .is_some_and(|own| scope.extended_in.iter().any(|file| Arc::ptr_eq(file, own))))
                {
                    lent.push((next, name, entity));
                    scope = &scopes[next];
                }
            }
        }
        // Last, since a file's own ids win; and with no warning, since a prefab's instances may be many.
        lent.into_iter().for_each(|(scope, name, entity)| {
            _ = scopes[scope].names.entry(name.to_owned()).or_insert(entity)
        });
        for Scope { names, outer: around, .. } in scopes {
            let names = Arc::new(names);
            built.names.get_or_insert_with(|| names.clone());
            let decoder = built.of_scope(around.unwrap_or(0)).with_entities(move |id| names.get(id).copied());
            match around {
                Some(_) => built.inner.push(decoder),
                None => built.outermost = decoder,
            }
        }
        built
    }

    fn of_scope(&self, scope: usize) -> &Decoder {
        scope.checked_sub(1).map_or(&self.outermost, |inner| &self.inner[inner])
    }

    /// What reads the components and scripts of a node.
    pub(super) fn decoder(&self, node: usize) -> &Decoder {
        self.of_scope(self.of_node.get(node).copied().unwrap_or(0))
    }
}
