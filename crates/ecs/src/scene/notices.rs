//! What a world has to tell the scripts that are kept beside it.

use caique_core::{Decoder, Entity, ScriptCall};

use crate::World;

/// Marks an entity that has scripts, or soon will.
pub(super) struct Scripted {
    /// Whether any has attached since the last was added.
    pub has_attached: bool,
}

pub(super) enum Notice {
    /// Attach this script, reading its parameters through this decoder.
    Attach(Entity, ScriptCall, Decoder),
    /// The entity was despawned, or switched on or off.
    Changed(Entity),
}

#[derive(Default)]
pub(crate) struct Notices {
    pub(super) pending: Vec<Notice>,
    /// Whether a scene reads them. Without one they would only pile up.
    pub(super) are_read: bool,
}

impl World {
    pub(super) fn attach_script(&mut self, entity: Entity, call: ScriptCall, decoder: Decoder) {
        if !self.contains(entity) {
            return;
        }
        self.insert(entity, Scripted { has_attached: false });
        self.storage.ids.mark_attached(entity.index());
        if !self.notices.are_read && self.notices.pending.len() == self.notices.pending.capacity() {
            let ids = &self.storage.ids;
            self.notices
                .pending
                .retain(|notice| matches!(notice, Notice::Attach(entity, ..) if ids.contains(*entity)));
        }
        self.notices.pending.push(Notice::Attach(entity, call, decoder));
    }

    /// Whether scripts are known to be on their way to it.
    pub(crate) fn expects_scripts(&self, entity: Entity) -> bool {
        self.awaits_scripts(entity) || self.get::<Scripted>(entity).is_some_and(|it| !it.has_attached)
    }

    pub(crate) fn notify_scripts(&mut self, entity: Entity) {
        if self.notices.are_read && self.has::<Scripted>(entity) {
            self.notices.pending.push(Notice::Changed(entity));
        }
    }
}
