//! One update, from start to finish.

use std::sync::Arc;

use caique_core::{Allowance, Clock, FixedSteps, GroupReport, Input, InputState, UpdateReport};

use super::Share;
use super::share::share_out;
use crate::World;

/// The most fixed steps in one update. Were there no limit, a slow update would cause a slower one.
const MOST_STEPS: u32 = 16;

/// Logics that are kept outside the world and share its allowance: a scene's scripts.
pub(crate) trait Guests {
    /// Catches up with what has been spawned, despawned and switched.
    fn settle(&mut self, _world: &mut World) {}

    fn begin_update(&mut self, _shares: &mut Vec<Share>) {}

    /// Gives a group up to so many turns.
    fn run(&mut self, _world: &mut World, _share: &mut Share, _turns: usize) {}

    /// Returns how many of the group were deferred.
    fn end_update(&mut self, _share: &Share) -> usize {
        0
    }

    /// Does what comes after the systems.
    fn finish(&mut self, _world: &mut World, _dt: f32) {}
}

impl Guests for () {}

impl World {
    /// Advances the world by `dt` seconds of game time, within `allowance` of real time if it can.
    ///
    /// Fixed-step systems run first, as often as is due; then timers; then logics, for as long as the allowance
    /// lasts once the time that the other systems are expected to need is set aside; then the clips of models and
    /// sprites; then those systems.
    ///
    /// `allowance` is a [`Duration`](std::time::Duration) or [`Allowance::UNLIMITED`]. A `dt` that is negative
    /// or not finite counts as zero.
    ///
    /// # Panics
    ///
    /// If it is called from one of the world's own systems, logics or timers.
    pub fn update(&mut self, dt: f32, allowance: impl Into<Allowance>) -> UpdateReport {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let (start, mut report) = (self.scheduler.clock.now(), UpdateReport::default());
        assert!(!self.scheduler.is_updating, "a world cannot be updated from inside its own update");
        self.events.begin_update();
        self.departed.end_delivery();
        self.catch_up_colliders();
        for to_come in (0..self.scheduler.steps.advance(dt).min(MOST_STEPS)).rev() {
            let (step, owed) = (self.scheduler.steps.step(), self.scheduler.steps.owed());
            self.scheduler.step_ends_in = f64::from(dt) - owed - f64::from(step) * f64::from(to_come);
            self.fixed_step(step, &mut report);
        }
        self.scheduler.step_ends_in = 0.0;
        let allowance = allowance.into().less(self.scheduler.clock.now().saturating_sub(start));
        self.update_with(dt, &allowance, &mut (), &mut report);
        self.events.end_update();
        report.time = self.scheduler.clock.now().saturating_sub(start);
        report
    }

    pub(crate) fn fixed_step(&mut self, step: f32, report: &mut UpdateReport) {
        self.scheduler.is_updating = true;
        self.run_systems(true, step, None, &mut report.groups);
        self.scheduler.is_updating = false;
    }

    /// All of an update but its fixed steps.
    pub(crate) fn update_with(
        &mut self,
        dt: f32,
        allowance: &Allowance,
        guests: &mut dyn Guests,
        report: &mut UpdateReport,
    ) {
        let clock = self.scheduler.clock.clone();
        let deadline = allowance.limit().and_then(|limit| clock.now().checked_add(limit));
        self.scheduler.is_updating = true;
        self.storage.sweep_all();
        self.storage.ids.keep_births_from_wrapping();
        guests.settle(self);
        self.scheduler.time += f64::from(dt);
        self.fire_timers();
        guests.settle(self);

        let mut shares = Vec::new();
        self.scheduler.logics.begin_update(false, &mut shares);
        guests.begin_update(&mut shares);
        let for_logics = deadline.map(|deadline| deadline.saturating_sub(self.scheduler.after_logics));
        let journal = self.scheduler.journal.clone();
        share_out(&mut shares, &*clock, &journal, for_logics, |share, turns| match share.is_guest {
            true => guests.run(self, share, turns),
            false => self.run_logics(share, turns),
        });
        let logics_ended = clock.now();
        for share in shares {
            let deferred = if share.is_guest {
                guests.end_update(&share)
            } else {
                self.scheduler.logics.end_update(&share)
            };
            report.groups.push(GroupReport::new(share.name, share.ran, deferred, share.time));
        }

        self.update_models(dt);
        self.animate_sprites(dt);
        self.check_tilemaps();
        let optional = self.run_systems(false, dt, deadline, &mut report.groups);
        guests.finish(self, dt);
        self.settle_models();
        // Quick to expect more, slow to expect less.
        let needed = clock.now().saturating_sub(logics_ended + optional);
        self.scheduler.after_logics = needed.max((self.scheduler.after_logics + needed) / 2);
        self.scheduler.input_since = self.scheduler.input.mark();
        self.scheduler.is_updating = false;
    }

    /// Seconds of game time so far, the update in progress included. In a fixed step, it is the time at that step's end.
    pub fn elapsed(&self) -> f64 {
        self.scheduler.time + self.scheduler.step_ends_in
    }

    /// Sets the length of a fixed step, in seconds. It is 1/60 at first. In a scene, the app's rate is used.
    pub fn set_fixed_step(&mut self, seconds: f32) {
        self.scheduler.steps = FixedSteps::new(seconds);
    }

    /// Sets the source of real time, in place of the system's clock.
    pub fn set_clock(&mut self, clock: impl Clock + 'static) {
        self.scheduler.clock = Arc::new(clock);
    }

    /// The keyboard, the mouse, the gamepads and the actions, and what they have done since the running system or
    /// logic last ran.
    ///
    /// A script has its own, in its context.
    pub fn input(&self) -> Input<'_> {
        self.scheduler.input.since(self.scheduler.input_since)
    }

    /// The state behind [`input`](Self::input), to feed with events. A scene does that by itself.
    pub fn input_mut(&mut self) -> &mut InputState {
        &mut self.scheduler.input
    }
}
