//! A `hecs` world behind the contract through which scripts reach entities.

use std::borrow::Cow;
use std::collections::BTreeMap;

use caique::core::{Decoder, Func, ScriptQueue};
use caique::prelude::*;

use super::components;

#[derive(Default)]
pub(super) struct HecsWorld {
    pub hecs: hecs::World,
    pub decoder: Decoder,
    pub new_scripts: ScriptQueue,
    nodes: BTreeMap<Entity, Node>,
    /// Those of each entity that has any, and the world's.
    funcs: BTreeMap<Option<Entity>, BTreeMap<String, Func>>,
}

struct Tag(String);

/// What `hecs` has no notion of.
#[derive(Default)]
struct Node {
    parent: Option<Entity>,
    children: Vec<Entity>,
    is_off: bool,
}

// Both kinds of id are a slot and a generation, packed alike.
pub(super) fn from_hecs(id: hecs::Entity) -> Entity {
    Entity::from_bits(id.to_bits().get()).unwrap_or(Entity::GONE)
}

fn to_hecs(entity: Entity) -> hecs::Entity {
    hecs::Entity::from_bits(entity.to_bits()).unwrap_or(hecs::Entity::DANGLING)
}

impl HecsWorld {
    fn change(&mut self, entity: Option<Entity>, change: impl FnOnce(&mut Node)) {
        if let Some(node) = entity.and_then(|entity| self.nodes.get_mut(&entity)) {
            change(node);
        }
    }

    fn link(&mut self, entity: Entity, parent: Option<Entity>) {
        self.change(self.parent(entity), |old| old.children.retain(|&child| child != entity));
        self.change(parent, |new| new.children.push(entity));
        self.change(Some(entity), |node| node.parent = parent);
    }
}

impl Entities for HecsWorld {
    fn decoder(&self) -> &Decoder {
        &self.decoder
    }

    fn contains(&self, entity: Entity) -> bool {
        self.nodes.contains_key(&entity)
    }

    fn spawn_empty(&mut self, parent: Option<Entity>) -> Result<Entity> {
        let entity = from_hecs(self.hecs.spawn((Transform::IDENTITY,)));
        self.nodes.insert(entity, Node::default());
        self.set_parent(entity, parent).inspect_err(|_| _ = self.despawn(entity))?;
        Ok(entity)
    }

    fn despawn(&mut self, entity: Entity) -> bool {
        self.children(entity).into_iter().for_each(|child| _ = self.despawn(child));
        self.link(entity, None);
        self.funcs.remove(&Some(entity));
        self.nodes.remove(&entity).is_some() && self.hecs.despawn(to_hecs(entity)).is_ok()
    }

    fn tag(&self, entity: Entity) -> Option<Cow<'_, str>> {
        self.hecs.get::<&Tag>(to_hecs(entity)).ok().map(|tag| tag.0.clone().into())
    }

    fn set_tag(&mut self, entity: Entity, tag: &str) {
        _ = self.hecs.insert_one(to_hecs(entity), Tag(tag.into()));
    }

    fn find_all(&self, tag: &str) -> Vec<Entity> {
        self.nodes.keys().copied().filter(|&entity| self.has_tag(entity, tag)).collect()
    }

    fn transform(&self, entity: Entity) -> Option<Transform> {
        self.hecs.get::<&Transform>(to_hecs(entity)).ok().map(|transform| *transform)
    }

    fn transform_mut(&mut self, entity: Entity) -> Option<&mut Transform> {
        self.hecs.query_one_mut::<&mut Transform>(to_hecs(entity)).ok()
    }

    // The rest have defaults, and each adds to what games can do.

    fn parent(&self, entity: Entity) -> Option<Entity> {
        self.nodes.get(&entity)?.parent
    }

    fn children(&self, entity: Entity) -> Vec<Entity> {
        self.nodes.get(&entity).map(|node| node.children.clone()).unwrap_or_default()
    }

    fn set_parent(&mut self, entity: Entity, parent: Option<Entity>) -> Result {
        if self.contains(entity) && parent != self.parent(entity) {
            parent.map_or(Ok(()), |parent| self.check_parent(entity, parent))?;
            self.link(entity, parent);
        }
        Ok(())
    }

    fn is_active(&self, entity: Entity) -> bool {
        self.nodes
            .get(&entity)
            .is_some_and(|node| !node.is_off && node.parent.is_none_or(|it| self.is_active(it)))
    }

    fn set_active(&mut self, entity: Entity, active: bool) {
        self.change(Some(entity), |node| node.is_off = !active);
    }

    fn camera(&self) -> Option<(Entity, Camera)> {
        let mut query = self.hecs.query::<(hecs::Entity, &Camera)>();
        let all = query.iter().map(|(id, camera)| (from_hecs(id), camera.clone()));
        all.filter(|&(entity, _)| self.is_active(entity))
            .min_by_key(|(_, camera)| std::cmp::Reverse(camera.priority))
    }

    fn component(&self, entity: Entity, name: &str) -> Result<Option<Value>> {
        (components::find(name)?.read)(&self.hecs, to_hecs(entity))
    }

    fn set_component(&mut self, entity: Entity, name: &str, keys: &Value) -> Result {
        let base = self.component(entity, name)?.unwrap_or_default();
        (components::find(name)?.write)(&mut self.hecs, to_hecs(entity), keys, &base, &self.decoder)
    }

    fn remove_component(&mut self, entity: Entity, name: &str) -> Result<bool> {
        Ok((components::find(name)?.remove)(&mut self.hecs, to_hecs(entity)))
    }

    fn tilemap(&self, entity: Entity) -> Option<Cow<'_, Tilemap>> {
        self.hecs.get::<&Tilemap>(to_hecs(entity)).ok().map(|tilemap| Cow::Owned(Tilemap::clone(&tilemap)))
    }

    fn tilemap_mut(&mut self, entity: Entity) -> Option<&mut Tilemap> {
        self.hecs.query_one_mut::<&mut Tilemap>(to_hecs(entity)).ok()
    }

    fn add_script(&mut self, entity: Entity, script: ScriptCall) {
        self.new_scripts.push(entity, script);
    }

    fn set_func(&mut self, owner: Option<Entity>, name: &str, func: Func) -> Result {
        if owner.is_none_or(|entity| self.contains(entity)) {
            self.funcs.entry(owner).or_default().insert(name.into(), func);
        }
        Ok(())
    }

    fn remove_func(&mut self, owner: Option<Entity>, name: &str) -> bool {
        self.funcs.get_mut(&owner).is_some_and(|funcs| funcs.remove(name).is_some())
    }

    fn call(&mut self, owner: Option<Entity>, name: &str, arguments: &[Value]) -> Result<Value> {
        let funcs = self.funcs.get(&owner);
        let unknown = || Error::unknown("func", name, funcs.into_iter().flatten().map(|(name, _)| &**name));
        funcs.and_then(|funcs| funcs.get(name)).cloned().ok_or_else(unknown)?(self, arguments)
    }
}
