//! Code that runs once, later.

use std::collections::BTreeSet;

use caique_core::{Entity, Result, TimerId, catch_panic};
use foldhash::HashMap;
use smallvec::SmallVec;

use super::cadence::SLACK;
use crate::World;

type Action = Box<dyn FnOnce(&mut World) -> Result + Send>;

struct Timer {
    action: Action,
    entity: Option<Entity>,
    /// While it is running, when it is due. While its entity is inactive, how long it has left.
    when: f64,
}

#[derive(Default)]
pub(super) struct Timers {
    all: HashMap<TimerId, Timer>,
    /// Those that are running, by the bits of their time, which sort as the times do: none is negative.
    running: BTreeSet<(u64, TimerId)>,
    of_entity: HashMap<Entity, SmallVec<[TimerId; 2]>>,
    issued: u64,
}

impl Timers {
    fn take(&mut self, id: TimerId) -> Option<Action> {
        let Timer { action, entity, when } = self.all.remove(&id)?;
        self.running.remove(&(when.to_bits(), id));
        if let Some(entity) = entity
            && let Some(ids) = self.of_entity.get_mut(&entity)
        {
            ids.retain(|other| *other != id);
            if ids.is_empty() {
                self.of_entity.remove(&entity);
            }
        }
        Some(action)
    }

    pub(super) fn forget(&mut self, entity: Entity) {
        self.of_entity.remove(&entity).into_iter().flatten().for_each(|id| drop(self.take(id)));
    }

    pub(super) fn set_active(&mut self, entity: Entity, is_active: bool, now: f64) {
        for &id in self.of_entity.get(&entity).into_iter().flatten() {
            let Some(Timer { when, .. }) = self.all.get_mut(&id) else { continue };
            if is_active {
                *when += now;
                self.running.insert((when.to_bits(), id));
            } else {
                self.running.remove(&(when.to_bits(), id));
                *when = (*when - now).max(0.0);
            }
        }
    }
}

impl World {
    /// Runs `action` once, at the start of the first update by which `seconds` of game time have passed. It is
    /// never deferred.
    ///
    /// An entity's timer stands still while the entity is inactive, and goes with it.
    pub fn after(
        &mut self,
        seconds: f32,
        entity: impl Into<Option<Entity>>,
        action: impl FnOnce(&mut World) -> Result + Send + 'static,
    ) -> TimerId {
        let entity = entity.into();
        self.scheduler.timers.issued += 1;
        let id = TimerId(self.scheduler.timers.issued);
        if entity.is_some_and(|entity| !self.contains(entity)) {
            return id;
        }
        let is_running = entity.is_none_or(|entity| self.is_active(entity));
        let when = f64::from(seconds.max(0.0).abs()) + if is_running { self.scheduler.time } else { 0.0 };
        let timers = &mut self.scheduler.timers;
        timers.all.insert(id, Timer { action: Box::new(action), entity, when });
        timers.running.extend(is_running.then_some((when.to_bits(), id)));
        if let Some(entity) = entity {
            timers.of_entity.entry(entity).or_default().push(id);
            self.storage.ids.mark_attached(entity.index());
        }
        id
    }

    /// Stops a timer. False if it has already fired or gone.
    pub fn cancel_timer(&mut self, timer: TimerId) -> bool {
        self.scheduler.timers.take(timer).is_some()
    }

    /// Fires the timers that are due, earliest first. Those that they set wait for the next update.
    pub(super) fn fire_timers(&mut self) {
        let latest = ((self.scheduler.time + SLACK).to_bits(), TimerId(u64::MAX));
        for due in self.scheduler.timers.running.range(..=latest).copied().collect::<Vec<_>>() {
            // An earlier action may have cancelled it, or switched its entity off.
            let timers = &mut self.scheduler.timers;
            let Some(action) = timers.running.contains(&due).then(|| timers.take(due.1)).flatten() else {
                continue;
            };
            if let Err(error) = catch_panic(|| action(self)) {
                self.reporter().report(error.with_context("a timer failed"));
            }
        }
    }
}
