//! Events that systems and logics raise.

use caique_core::{Entity, Event};

use super::World;

#[derive(Default)]
pub(crate) struct Events {
    raised: Vec<(Option<Entity>, Event)>,
    /// How many there were when the last update ended. They have had their chance to be read.
    old: usize,
}

impl Events {
    pub(crate) fn begin_update(&mut self) {
        self.raised.drain(..std::mem::take(&mut self.old));
    }

    pub(crate) fn end_update(&mut self) {
        self.old = self.raised.len();
    }

    /// Moves the events into `empty`, whose memory is kept for the next ones.
    pub(crate) fn take_into(&mut self, empty: &mut Vec<(Option<Entity>, Event)>) {
        std::mem::swap(&mut self.raised, empty);
        self.old = 0;
    }
}

impl World {
    /// Raises an event, for an entity and its parents or for everyone. In a scene, scripts hear it within the
    /// frame.
    #[inline]
    pub fn raise(&mut self, entity: impl Into<Option<Entity>>, event: Event) {
        self.events.raised.push((entity.into(), event));
    }

    /// The events raised so far in this update, or in the last one, each with the entity that it is for.
    ///
    /// A scene takes them away after each fixed step, and once its other systems have run, to hand them to scripts.
    pub fn events(&self) -> impl Iterator<Item = (Option<Entity>, &Event)> {
        self.events.raised.iter().map(|(entity, event)| (*entity, event))
    }
}
