//! Tags, and the index from a tag to its entities.

use std::sync::Arc;

use caique_core::Entity;
use foldhash::HashMap;

use super::World;

/// Which list an entity is in, and where.
#[derive(Clone, Copy)]
struct Tag {
    list: u32,
    position: u32,
}

#[derive(Default)]
pub(super) struct Tags {
    numbers: HashMap<Arc<str>, u32>,
    lists: Vec<(Arc<str>, Vec<Entity>)>,
    /// Lists whose last entity has gone.
    unused: Vec<u32>,
}

impl Tags {
    fn list_for(&mut self, tag: &str) -> u32 {
        if let Some(&list) = self.numbers.get(tag) {
            return list;
        }
        let name: Arc<str> = tag.into();
        let list = self.unused.pop().unwrap_or(self.lists.len() as u32);
        match self.lists.get_mut(list as usize) {
            Some(unused) => unused.0 = name.clone(),
            None => self.lists.push((name.clone(), Vec::new())),
        }
        self.numbers.insert(name, list);
        list
    }
}

impl World {
    /// The entity's tag.
    ///
    /// One that is despawned while it touches something keeps its tag until the end of that contact has been
    /// delivered, so that the other side can tell what it has hit. [`tagged`](Self::tagged) does not list it.
    pub fn tag(&self, entity: Entity) -> Option<&str> {
        self.shared_tag(entity).map(|tag| &**tag).or_else(|| self.departed.tag(entity))
    }

    /// That of a living entity.
    #[inline]
    pub(crate) fn shared_tag(&self, entity: Entity) -> Option<&Arc<str>> {
        self.get::<Tag>(entity).map(|tag| &self.tags.lists[tag.list as usize].0)
    }

    /// Gives the entity a tag, in place of any that it had. Many entities may share one.
    pub fn set_tag(&mut self, entity: Entity, tag: &str) {
        if !self.contains(entity) {
            return;
        }
        self.remove_tag(entity);
        let list = self.tags.list_for(tag);
        let entities = &mut self.tags.lists[list as usize].1;
        self.storage.insert(entity.index(), Tag { list, position: entities.len() as u32 });
        self.storage.ids.mark_attached(entity.index());
        entities.push(entity);
    }

    /// Every entity with this tag, active or not. The order is repeatable, and means nothing else.
    pub fn tagged(&self, tag: &str) -> impl ExactSizeIterator<Item = Entity> + use<'_> {
        self.tags.numbers.get(tag).map_or(&[][..], |&list| &self.tags.lists[list as usize].1).iter().copied()
    }

    pub(crate) fn tags_in_use(&self) -> Vec<&str> {
        let mut tags: Vec<_> = self.tags.numbers.keys().map(|tag| &**tag).collect();
        tags.sort_unstable();
        tags
    }

    /// Takes the entity's tag away, if it has one.
    pub fn remove_tag(&mut self, entity: Entity) {
        let Some(Tag { list, position }) = self.remove(entity) else { return };
        let (name, entities) = &mut self.tags.lists[list as usize];
        entities.swap_remove(position as usize);
        if let Some(moved) = entities.get(position as usize) {
            self.storage.insert(moved.index(), Tag { list, position });
        } else if entities.is_empty() {
            *entities = Vec::new();
            self.tags.numbers.remove(&**name);
            self.tags.unused.push(list);
        }
    }
}
