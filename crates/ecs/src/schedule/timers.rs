//! What happens once, later.

use std::collections::BTreeSet;
use std::sync::Arc;

use caique_core::{Entity, Event, Random, Result, TimerId, Value, catch_panic};
use foldhash::HashMap;
use smallvec::SmallVec;

use super::cadence::SLACK;
use crate::World;

/// Timers that saves do not keep are numbered apart, from here on. Setting them again after a load must not change
/// the numbers of the others.
const UNSAVED: u64 = 1 << 63;

pub(crate) enum Action {
    Run(Box<dyn FnOnce(&mut World) -> Result + Send>),
    /// The name and the value of an event of the game's own.
    Raise(Arc<str>, Value),
    Call(Arc<str>, Vec<Value>),
}

pub(crate) struct Timer {
    pub action: Action,
    pub entity: Option<Entity>,
    /// While it is running, when it is due. While its entity is inactive, how long it has left.
    pub when: f64,
}

#[derive(Default)]
pub(super) struct Timers {
    all: HashMap<TimerId, Timer>,
    /// Those that are running, by the bits of their time, which sort as the times do: none is negative.
    running: BTreeSet<(u64, TimerId)>,
    of_entity: HashMap<Entity, SmallVec<[TimerId; 2]>>,
    issued: u64,
    issued_unsaved: u64,
}

impl Timers {
    fn take(&mut self, id: TimerId) -> Option<Timer> {
        let timer = self.all.remove(&id)?;
        self.running.remove(&(timer.when.to_bits(), id));
        if let Some(entity) = timer.entity
            && let Some(ids) = self.of_entity.get_mut(&entity)
        {
            ids.retain(|other| *other != id);
            if ids.is_empty() {
                self.of_entity.remove(&entity);
            }
        }
        Some(timer)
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
    /// An entity's timer stands still while the entity is inactive, and goes with it. A save cannot keep a closure: it
    /// keeps the timers of [`raise_after`](caique_core::Entities::raise_after) and
    /// [`call_after`](caique_core::Entities::call_after).
    pub fn after(
        &mut self,
        seconds: f32,
        entity: impl Into<Option<Entity>>,
        action: impl FnOnce(&mut World) -> Result + Send + 'static,
    ) -> TimerId {
        self.set_timer(seconds, entity.into(), Action::Run(Box::new(action)))
    }

    pub(crate) fn set_timer(&mut self, seconds: f32, entity: Option<Entity>, action: Action) -> TimerId {
        let timers = &mut self.scheduler.timers;
        let (issued, first) = match action {
            Action::Run(_) => (&mut timers.issued_unsaved, UNSAVED),
            _ => (&mut timers.issued, 0),
        };
        *issued += 1;
        let id = TimerId::from_bits(first + *issued);
        // JSON has no infinity.
        let left = f64::from(seconds.max(0.0).abs().min(f32::MAX));
        let when = left + if self.runs_timers_of(entity) { self.scheduler.time } else { 0.0 };
        self.put_timer(id, Timer { action, entity, when });
        id
    }

    pub(crate) fn runs_timers_of(&self, owner: Option<Entity>) -> bool {
        owner.is_none_or(|entity| self.is_active(entity))
    }

    fn put_timer(&mut self, id: TimerId, timer: Timer) {
        let Timer { entity, when, .. } = timer;
        if entity.is_some_and(|entity| !self.contains(entity)) {
            return;
        }
        let (is_running, timers) = (self.runs_timers_of(entity), &mut self.scheduler.timers);
        timers.all.insert(id, timer);
        timers.running.extend(is_running.then_some((when.to_bits(), id)));
        if let Some(entity) = entity {
            timers.of_entity.entry(entity).or_default().push(id);
            self.storage.ids.mark_attached(entity.index());
        }
    }

    pub(crate) fn timer_left(&self, timer: TimerId) -> Option<f32> {
        let Timer { entity, when, .. } = *self.scheduler.timers.all.get(&timer)?;
        Some((when - if self.runs_timers_of(entity) { self.scheduler.time } else { 0.0 }).max(0.0) as f32)
    }

    /// How many timers of the kinds that saves keep have been set, and those that are left, oldest first.
    pub(crate) fn lasting_timers(&self) -> (u64, Vec<(TimerId, &Timer)>) {
        let Timers { all, issued, .. } = &self.scheduler.timers;
        let mut lasting: Vec<_> =
            all.iter().map(|(id, timer)| (*id, timer)).filter(|(id, _)| id.to_bits() < UNSAVED).collect();
        lasting.sort_unstable_by_key(|(id, _)| *id);
        (*issued, lasting)
    }

    /// Makes these the [lasting timers](Self::lasting_timers), once the world has its saved time.
    pub(crate) fn restore_timers(&mut self, issued: u64, saved: Vec<(TimerId, Timer)>) {
        // `Ecs::setup` has set them again.
        let again: Vec<_> = self.lasting_timers().1.into_iter().map(|(id, _)| id).collect();
        again.into_iter().for_each(|id| _ = self.cancel_timer(id));
        let timers = &mut self.scheduler.timers;
        timers.issued = saved.iter().map(|(id, _)| id.to_bits()).fold(issued, u64::max).min(UNSAVED / 2);
        // Far from the numbers that scripts may have saved, which name no timer any more.
        timers.issued_unsaved += Random::new(self.scheduler.time.to_bits()).bits() >> 2;
        for (id, timer) in saved.into_iter().filter(|(id, _)| id.to_bits() <= UNSAVED / 2) {
            self.cancel_timer(id);
            self.put_timer(id, timer);
        }
    }

    /// Stops a timer. False if it has already fired or gone.
    pub fn cancel_timer(&mut self, timer: TimerId) -> bool {
        self.scheduler.timers.take(timer).is_some()
    }

    /// Fires the timers that are due, earliest first. Those that they set wait for the next update.
    pub(super) fn fire_timers(&mut self) {
        let latest = ((self.scheduler.time + SLACK).to_bits(), TimerId::from_bits(u64::MAX));
        for due in self.scheduler.timers.running.range(..=latest).copied().collect::<Vec<_>>() {
            // An earlier action may have cancelled it, or switched its entity off.
            let timers = &mut self.scheduler.timers;
            let Some(Timer { action, entity, .. }) =
                timers.running.contains(&due).then(|| timers.take(due.1)).flatten()
            else {
                continue;
            };
            let outcome = match action {
                Action::Run(action) => catch_panic(|| action(self)),
                Action::Call(name, arguments) => self.call(entity, &name, &arguments).map(drop),
                Action::Raise(name, value) => {
                    self.raise(entity, Event::custom(name, value));
                    Ok(())
                }
            };
            if let Err(error) = outcome {
                self.reporter().report(error.with_context("a timer failed"));
            }
        }
    }
}
