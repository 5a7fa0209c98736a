//! Despawning entities and switching them on and off, with all that hangs on them.

use caique_core::Entity;

use super::World;
use crate::scene::Pending;

impl World {
    /// Removes an entity and its descendants, with their logics and timers. False if it was already gone.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        if self.storage.ids.is_plain(entity) {
            self.storage.despawn(entity.index());
            return true;
        }
        self.despawn_attached(entity)
    }

    fn despawn_attached(&mut self, entity: Entity) -> bool {
        if !self.contains(entity) {
            return false;
        }
        // The depth of the recursion is the hierarchy's, which has a limit.
        while let Some(child) = self.first_child(entity) {
            self.despawn_attached(child);
        }
        self.unlink(entity.index());
        self.keep_tag_for_contacts(entity);
        self.remove_tag(entity);
        self.notify_scripts(entity);
        self.scheduler.forget(entity);
        self.storage.despawn(entity.index());
        true
    }

    /// Whether the entity and all its ancestors are switched on.
    #[inline]
    pub fn is_active(&self, entity: Entity) -> bool {
        self.storage.ids.is_active(entity)
    }

    /// Whether the entity itself is switched on, whatever its ancestors are.
    pub fn is_active_itself(&self, entity: Entity) -> bool {
        self.storage.ids.is_enabled(entity)
    }

    /// Switches an entity and its subtree on or off.
    ///
    /// Inactive entities keep their data, and are skipped by queries, logics, events, collisions and drawing.
    /// A descendant that was switched off itself stays off.
    #[inline]
    pub fn set_active(&mut self, entity: Entity, active: bool) {
        if self.storage.ids.is_plain(entity) {
            self.storage.ids.set_state(entity.index(), active, active);
        } else if self.contains(entity) {
            self.switch_attached(entity, active);
        }
    }

    fn switch_attached(&mut self, entity: Entity, active: bool) {
        self.get_mut::<Pending>(entity).into_iter().for_each(|pending| pending.was_switched = true);
        self.update_activity(entity, active);
    }

    /// Sets the entity's own switch, and works out what follows for it and its descendants.
    pub(super) fn update_activity(&mut self, entity: Entity, is_enabled: bool) {
        let was_active = self.is_active(entity);
        let is_active = is_enabled && self.parent(entity).is_none_or(|parent| self.is_active(parent));
        self.storage.ids.set_state(entity.index(), is_enabled, is_active);
        if is_active == was_active {
            return;
        }
        self.scheduler.set_active(entity, is_active);
        self.notify_scripts(entity);
        let mut next = self.first_child(entity);
        while let Some(child) = next {
            self.update_activity(child, self.is_active_itself(child));
            next = self.next_sibling(child);
        }
    }
}
