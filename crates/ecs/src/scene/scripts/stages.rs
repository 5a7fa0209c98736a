//! A whole scene's scripts on their way in and out, as many in each frame as its allowance has room for.

use std::time::Duration;

use caique_core::{Allowance, Context, Hook, ScriptCall};
use foldhash::HashMap;

use super::lifecycle::make;
use super::{Registered, Scripts, now};
use crate::World;
use crate::scene::notices::{Notice, Scripted};
use crate::scene::saving::State;
use crate::schedule::Place;

/// When work that starts now must pause.
struct Deadline(Option<Duration>);

impl Deadline {
    fn after(allowance: &Allowance, cx: &Context<'_>) -> Self {
        Self(allowance.limit().and_then(|limit| cx.clock().now().checked_add(limit)))
    }

    fn has_come(&self, cx: &Context<'_>) -> bool {
        self.0.is_some_and(|deadline| cx.journal().answer("scripts-paused", || cx.clock().now() >= deadline))
    }
}

/// How far work has come that is not yet at its end.
fn fraction(done: usize, left: usize) -> f32 {
    (done as f32 / (done + left + 1) as f32).min(0.999)
}

impl Scripts {
    /// Makes the scripts that the world's entities were spawned with. On trial, each is dropped at once.
    pub(in crate::scene) fn prepare(
        &mut self,
        world: &mut World,
        cx: &Context<'_>,
        allowance: &Allowance,
        is_trial: bool,
    ) -> f32 {
        let (deadline, arrivals) = (Deadline::after(allowance, cx), &mut self.arrivals);
        if arrivals.wave.is_empty() {
            arrivals.wave = std::mem::take(&mut world.notices.pending).into();
            let count = if is_trial { 0 } else { arrivals.wave.len() };
            arrivals.made.reserve(count);
            self.rosters.reserve(count);
        }
        while let Some(notice) = arrivals.wave.pop_front() {
            if let Notice::Attach(entity, mut call, decoder) = notice {
                // Only a world that was made in code can have scripts whose files are unread.
                if deadline.0.is_some() && !is_trial && !call.poll_file(cx.assets()) {
                    arrivals.wave.push_front(Notice::Attach(entity, call, decoder));
                    return fraction(arrivals.done, arrivals.wave.len());
                }
                let made = make(world, cx, entity, (call, decoder), &mut self.refused);
                arrivals.made.extend(made.filter(|_| !is_trial));
            }
            arrivals.done += 1;
            if !arrivals.wave.is_empty() && deadline.has_come(cx) {
                return fraction(arrivals.done, arrivals.wave.len());
            }
        }
        (arrivals.wave, arrivals.done) = Default::default();
        1.0
    }

    /// Gives the scripts that were made the places that they had when they were saved.
    pub(in crate::scene) fn restore_order(&mut self, cx: &Context<'_>, saved: &State) {
        let mut seats = HashMap::default();
        for (name, order) in saved.orders() {
            let Ok(kind) = cx.scripts().find(&ScriptCall::new(name), cx.assets()) else { continue };
            let number = self.group(&kind);
            if self.rosters.adopt_order(number, &order) {
                self.rosters.groups[number].extra.is_in_doubt = !order.takes_turns;
                seats.insert(std::rc::Rc::as_ptr(&kind), order.seats.into_iter());
            }
        }
        for made in &mut self.arrivals.made {
            made.seat = seats.get_mut(&std::rc::Rc::as_ptr(&made.kind)).and_then(Iterator::next);
        }
    }

    /// Asks one instance of each script that had no `on_update` when it was saved. That changes nothing if it
    /// still has none; otherwise they all take turns from now on.
    pub(in crate::scene) fn settle_doubts(&mut self, world: &mut World, cx: &mut Context<'_>) {
        for group in 0..self.rosters.groups.len() {
            if !self.rosters.groups[group].extra.is_in_doubt {
                continue;
            }
            self.settle(world, cx);
            let Some(slot) = self.rosters.first_awake(group) else { continue };
            self.call(Place { group, slot }, world, cx, |script, cx| script.on_update(cx, 0.0));
            let Registered { kind, is_in_doubt, .. } = &mut self.rosters.groups[group].extra;
            *is_in_doubt = false;
            if kind.has(Hook::Update) {
                self.rosters.start_turns(group, now(world, cx));
            }
        }
    }

    /// Attaches the scripts that were made, and then those of whatever they spawn.
    pub(in crate::scene) fn attach_all(
        &mut self,
        world: &mut World,
        cx: &mut Context<'_>,
        allowance: &Allowance,
        is_restored: bool,
    ) -> f32 {
        let deadline = Deadline::after(allowance, cx);
        loop {
            match self.arrivals.made.pop_front() {
                Some(made) if world.contains(made.entity) => self.attach(world, cx, made, is_restored),
                Some(_) => {}
                None if self.read_notice(world, cx) => {}
                None => break,
            }
            let arrivals = &mut self.arrivals;
            arrivals.done += 1;
            if deadline.has_come(cx) {
                return fraction(
                    arrivals.done,
                    arrivals.made.len() + arrivals.wave.len() + world.notices.pending.len(),
                );
            }
        }
        self.arrivals.made = Default::default();
        1.0
    }

    /// Detaches every script, last entity first, while the entities are still there.
    pub(in crate::scene) fn detach_all(
        &mut self,
        world: &mut World,
        cx: &mut Context<'_>,
        allowance: &Allowance,
    ) -> f32 {
        let (deadline, slots) = (Deadline::after(allowance, cx), world.storage.ids.slots().len());
        let mut next = self.detached_from.unwrap_or_else(|| {
            // A scene that is given up on its way in may have scripts that never began.
            self.arrivals = Default::default();
            self.settle(world, cx);
            world.storage.ids.slots().len() as u32
        });
        while let Some(slot) = next.checked_sub(1) {
            next = slot;
            if let Some(entity) =
                world.storage.ids.entity_at(slot).filter(|&entity| world.has::<Scripted>(entity))
            {
                self.detach(world, cx, entity);
                if deadline.has_come(cx) {
                    break;
                }
            }
        }
        self.detached_from = Some(next);
        if next > 0 {
            return fraction(slots.saturating_sub(next as usize), next as usize);
        }
        // What an `on_detach` despawned is still to be told. What it spawned will never begin.
        world.notices.pending.retain(|notice| matches!(notice, Notice::Changed(_)));
        while let Some(Notice::Changed(entity)) = world.notices.pending.pop() {
            self.detach(world, cx, entity);
        }
        1.0
    }
}
