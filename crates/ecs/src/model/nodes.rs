//! Making and removing the entities of a model's nodes, without losing what a game has hung under them.

use std::sync::Arc;

use caique_core::{
    AssetKind, Entities, Entity, Error, Handle, Mesh, Model, RenderObject, Result, Severity, Transform,
    UntypedHandle, Value, limits,
};
use foldhash::{HashMap, HashSet};

use super::{Bent, Rig};
use crate::storage::kind_key;
use crate::{Unsaved, World};

const PLACEHOLDER: &str = "broken-model";

impl Rig {
    /// The name of the node at `place`.
    pub(super) fn name(&self, place: usize) -> &str {
        self.model.as_ref().map_or(PLACEHOLDER, |model| &model.nodes()[place].name)
    }
}

impl World {
    /// Gives the entity the nodes of `model`. Those of an earlier version go on as the nodes of the same names.
    pub(super) fn make_nodes(&mut self, entity: Entity, rig: &mut Rig, model: Arc<Model>) -> Result {
        let staying = rig.nodes.iter().filter(|&&node| self.contains(node)).count();
        self.check_nodes(entity, model.levels(), model.nodes().len().saturating_sub(staying))?;
        let mut kept = vec![None; if rig.model.is_some() { model.nodes().len() } else { 0 }];
        if !kept.is_empty() {
            let mut by_name: HashMap<&str, Vec<usize>> = HashMap::default();
            (0..kept.len())
                .rev()
                .for_each(|new| by_name.entry(&model.nodes()[new].name).or_default().push(new));
            for old in 0..rig.nodes.len() {
                let new = by_name.get_mut(rig.name(old)).and_then(Vec::pop);
                if let Some(new) = new.filter(|_| self.set_parent(rig.nodes[old], None).is_ok()) {
                    kept[new] = Some(std::mem::replace(&mut rig.nodes[old], Entity::GONE));
                }
            }
        }
        self.remove_nodes(entity, rig);
        let nodes = model.nodes().iter().enumerate().map(|(place, node)| {
            let kept = kept.get(place).copied().flatten().filter(|&kept| self.contains(kept));
            kept.unwrap_or_else(|| self.new_node(node.mesh.is_some()))
        });
        rig.nodes = nodes.collect();
        self.furnish(entity, rig, model);
        Ok(())
    }

    /// Refuses nodes for which the scene has no room.
    pub(super) fn check_nodes(&self, entity: Entity, height: usize, count: usize) -> Result {
        if self.lineage(entity).count() + height > limits::ENTITY_DEPTH {
            return Err(crate::scene::too_deep());
        }
        if (self.len() + count) as u64 > limits::ENTITIES { Err(crate::scene::too_many()) } else { Ok(()) }
    }

    fn new_node(&mut self, is_drawn: bool) -> Entity {
        let kind = self.storage.ids.kind(kind_key(if is_drawn { "model-mesh" } else { "model-node" }));
        self.storage.spawn_bare(kind)
    }

    /// Makes the rig's entities, which have no parents, into the nodes of `model`.
    pub(super) fn furnish(&mut self, entity: Entity, rig: &mut Rig, model: Arc<Model>) {
        for (node, &own) in model.nodes().iter().zip(&rig.nodes) {
            self.insert(own, node.rest);
            self.insert(own, Unsaved);
            if self.tag(own) != Some(&node.name) {
                self.set_tag(own, &node.name);
            }
            let parent = node.parent.map(|parent| rig.nodes[parent]).filter(|&parent| self.contains(parent));
            self.hang(own, parent.unwrap_or(entity), entity);
            match (&node.mesh, self.get_mut::<RenderObject>(own)) {
                (Some(mesh), Some(object)) => object.mesh = mesh.clone(),
                (Some(mesh), None) => {
                    _ = self.insert(own, RenderObject::new(mesh.clone()).with_color(rig.applied.color))
                }
                (None, _) => _ = self.remove::<RenderObject>(own),
            }
            self.remove::<Bent>(own);
            if let Some(skin) = node.skin.clone() {
                let joints = skin.joints().map(|(joint, _)| rig.nodes[joint]).collect();
                self.insert(own, Bent { skin, joints });
            }
        }
        for (name, hung) in std::mem::take(&mut rig.waiting) {
            match model.nodes().iter().position(|node| node.name == name) {
                _ if self.parent(hung) != Some(entity) => {}
                Some(place) => self.hang(hung, rig.nodes[place], entity),
                None => {
                    let (hung, owner) = (self.describe(hung), self.describe(entity));
                    let message =
                        format!("the model has no node `{name}` any more, so {hung} hangs on {owner}");
                    self.reporter().report(Error::warning(message));
                }
            }
        }
        rig.model = Some(model);
    }

    /// Puts `child` under `parent`. If the game's own entities make that too deep, it goes under `owner`.
    pub(super) fn hang(&mut self, child: Entity, parent: Entity, owner: Entity) {
        if let Err(error) = self.set_parent(child, parent) {
            self.reporter().report(error.with_severity(Severity::Warning));
            _ = self.set_parent(child, owner);
        }
    }

    /// Despawns the nodes. What else hangs under them moves to the model's entity, to wait for a node of that name.
    pub(super) fn remove_nodes(&mut self, entity: Entity, rig: &mut Rig) {
        let own: HashSet<_> = rig.nodes.iter().copied().collect();
        for place in 0..rig.nodes.len() {
            let hung: Vec<_> = self.children(rig.nodes[place]).filter(|child| !own.contains(child)).collect();
            for child in hung {
                if self.set_parent(child, entity).is_err() {
                    _ = self.set_parent(child, None);
                }
                rig.waiting.push((rig.name(place).to_owned(), child));
            }
        }
        rig.nodes.drain(..).for_each(|node| _ = self.despawn(node));
        rig.model = None;
    }

    pub(super) fn make_placeholder(&mut self, entity: Entity, rig: &mut Rig) -> Result {
        self.remove_nodes(entity, rig);
        self.check_nodes(entity, 1, 1)?;
        let node = self.new_node(true);
        self.insert(node, Transform::IDENTITY);
        self.insert(node, Unsaved);
        self.set_tag(node, PLACEHOLDER);
        as_mesh(&rig.applied.resource)
            .into_iter()
            .for_each(|mesh| _ = self.insert(node, RenderObject::new(mesh)));
        self.adopt(entity, node);
        rig.nodes.push(node);
        Ok(())
    }
}

/// A broken model's number as that of a mesh. A renderer finds the asset failed, and draws its own placeholder.
fn as_mesh(model: &Handle<Model>) -> Option<Handle<Mesh>> {
    let (unheard, _) = std::sync::mpsc::channel();
    UntypedHandle::new(model.key().id(), AssetKind::of::<Mesh>(), Value::NULL, unheard).typed()
}
