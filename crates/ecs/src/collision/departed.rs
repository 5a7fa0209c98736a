//! The tags of despawned entities whose contacts others are still to hear of.
//!
//! A pass is one run of the `collision` system. An entity that touches something in one pass is named by the events
//! of that pass and, once it has gone, by the exits of the next.

use std::sync::Arc;

use caique_core::{Entity, Event};
use foldhash::{HashMap, HashSet};

use super::Collisions;
use crate::World;

#[derive(Default)]
pub(crate) struct Departed {
    /// Each with the last pass whose events may name it.
    tags: HashMap<Entity, (Arc<str>, u64)>,
    /// The latest pass, and the latest whose events have been delivered.
    pass: u64,
    delivered: u64,
    /// By slot, an entity and the last pass that may name it. A pass pays nothing for this: it is brought up to date
    /// by the first despawn that asks.
    named: Vec<(Entity, u64)>,
    is_named_stale: bool,
    /// Those in events that wait for a pending entity, which may take any number of passes.
    held: HashSet<Entity>,
}

impl Departed {
    pub(crate) fn tag(&self, entity: Entity) -> Option<&str> {
        self.tags.get(&entity).map(|(tag, _)| &**tag)
    }

    pub(super) fn begin_pass(&mut self) {
        self.pass += 1;
        self.is_named_stale = true;
    }

    /// Forgets those that no event names any more.
    pub(crate) fn end_delivery(&mut self) {
        self.delivered = self.pass;
        self.forget();
    }

    fn forget(&mut self) {
        if !self.tags.is_empty() {
            self.tags.retain(|entity, (_, last)| *last > self.delivered || self.held.contains(entity));
        }
    }

    /// Notes that an event is put off.
    pub(crate) fn hold(&mut self, event: &Event) {
        if let Event::CollisionEntered(contact) | Event::CollisionExited(contact) = event {
            self.held.extend([contact.entity, contact.other]);
        }
    }

    /// Notes that of the events that were put off, only these still are.
    pub(crate) fn hold_only<'a>(&mut self, events: impl Iterator<Item = &'a Event>) {
        if !self.held.is_empty() {
            self.held.clear();
            events.for_each(|event| self.hold(event));
            self.forget();
        }
    }

    /// Takes these from a save, along with whose contacts they last until the next pass has been delivered.
    pub(crate) fn restore<'a>(&mut self, tags: impl Iterator<Item = (Entity, &'a str)>) {
        self.tags = tags.map(|(entity, tag)| (entity, (tag.into(), self.pass + 1))).collect();
        self.is_named_stale = true;
    }

    fn name(&mut self, entity: Entity, last: u64) {
        let slot = entity.index() as usize;
        if self.named.len() <= slot {
            self.named.resize(slot + 1, (Entity::GONE, 0));
        }
        self.named[slot] = (entity, last);
    }
}

impl World {
    /// Keeps the tag of an entity that is about to be despawned, if an event may yet name it.
    pub(crate) fn keep_tag_for_contacts(&mut self, entity: Entity) {
        if self.shared_tag(entity).is_none() {
            return;
        }
        if self.departed.is_named_stale {
            self.name_contacts();
        }
        let Departed { named, delivered, held, .. } = &self.departed;
        let last =
            named.get(entity.index() as usize).filter(|(named, _)| *named == entity).map_or(0, |it| it.1);
        if (last > *delivered || held.contains(&entity))
            && let Some(tag) = self.shared_tag(entity).cloned()
        {
            self.departed.tags.insert(entity, (tag, last));
        }
    }

    #[cold]
    fn name_contacts(&mut self) {
        self.resource_scope(|world, Collisions { contacts, .. }: &mut Collisions| {
            let departed = &mut world.departed;
            let ended = if departed.pass > departed.delivered { contacts.before() } else { &[] };
            // The older first, since a slot may have changed hands.
            for (contacts, last) in [(ended, departed.pass), (contacts.all(), departed.pass + 1)] {
                for contact in
                    contacts.iter().filter(|it| it.entity != Entity::GONE && it.other != Entity::GONE)
                {
                    departed.name(contact.entity, last);
                    departed.name(contact.other, last);
                }
            }
            departed.is_named_stale = false;
        });
    }
}
