//! How long a frame is, how much of it logic gets, and when the next one starts.

use std::time::Duration;

use crate::{Allowance, Clock};

/// The longest `dt`. After a stall or a suspend the game resumes; it does not try to catch up.
const LONGEST_DT: f32 = 0.1;

/// The least allowance, as a share of the frame, or of the drawing if that is longer. When drawing alone overruns, stopping the game's logic would
/// win nothing that the player could see.
const LEAST_SHARE: u32 = 8;

/// The share of a frame that goes to entering scenes. A step that cannot be paused may take as much again.
const LOADING_SHARE: u32 = 7;

/// The main thread's time for entering scenes, in one frame. Without an end, the work is waited for.
#[derive(Clone, Copy)]
pub(super) struct Slice<'a> {
    clock: &'a dyn Clock,
    end: Option<Duration>,
    length: Duration,
}

impl<'a> Slice<'a> {
    pub(super) fn endless(clock: &'a dyn Clock) -> Self {
        Self { clock, end: None, length: Duration::ZERO }
    }

    pub(super) fn left(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_sub(self.clock.now()))
    }

    pub(super) fn allowance(&self) -> Allowance {
        self.left().map_or(Allowance::UNLIMITED, Allowance::from)
    }

    pub(super) fn waits(&self) -> bool {
        self.end.is_none()
    }

    /// Whether nearly all of it is left.
    pub(super) fn is_fresh(&self) -> bool {
        self.left().is_none_or(|left| left >= self.length * 3 / 4)
    }

    pub(super) fn is_over(&self) -> bool {
        self.left() == Some(Duration::ZERO)
    }
}

pub(super) struct Pacer {
    pub period: Duration,
    fixed_step: Option<f32>,
    /// Whether frames wait for their time.
    pub is_paced: bool,
    began: Option<Duration>,
    next_due: Duration,
    /// What a frame is expected to need after its update.
    after_update: Duration,
    overrun: Duration,
    /// What the last two frames took after their updates.
    drawing: [Duration; 2],
}

impl Pacer {
    pub(super) fn new(target_fps: f32, fixed_step: Option<f32>) -> Self {
        let period = Duration::from_secs_f64(1.0 / f64::from(target_fps));
        let zero = Duration::ZERO;
        Self {
            period,
            fixed_step,
            is_paced: fixed_step.is_none(),
            began: None,
            next_due: zero,
            after_update: zero,
            overrun: zero,
            drawing: [zero; 2],
        }
    }

    /// Starts a frame, and returns its `dt`.
    pub(super) fn begin(&mut self, now: Duration) -> f32 {
        let real = self.began.replace(now).map_or(self.period, |before| now - before);
        // A little lateness is made up, so that the rate holds. More than a frame of it is let go.
        let on_time = (self.next_due..self.next_due + self.period).contains(&now);
        self.next_due = if on_time { self.next_due } else { now } + self.period;
        self.fixed_step.unwrap_or(real.as_secs_f32().min(LONGEST_DT.max(self.period.as_secs_f32())))
    }

    /// Gives the frame that has begun the `dt` that a replay has for it, or else the usual one, and makes it last as long.
    pub(super) fn replay(&mut self, dt: Option<f32>) -> f32 {
        let dt = self.fixed_step.or(dt).unwrap_or(self.period.as_secs_f32());
        self.next_due = self.next_due - self.period + Duration::from_secs_f32(dt.min(1.0));
        dt
    }

    /// What the scene's update may take, if it starts `now` and so many `units` are still to be updated.
    pub(super) fn allowance(&self, now: Duration, fixed: Option<Duration>, units: u32) -> Allowance {
        if self.fixed_step.is_some() {
            return Allowance::UNLIMITED;
        }
        let spent = now - self.began.unwrap_or(now);
        // A sixteenth is kept in hand for what cannot be foreseen.
        let left = self.period.saturating_sub(spent + self.after_update + self.overrun + self.period / 16);
        // The quicker of two, so that a stall is not taken for a slow machine.
        let least = (self.period.max(self.drawing[0].min(self.drawing[1])) / LEAST_SHARE).min(self.period);
        fixed.unwrap_or(left.max(least) / units).into()
    }

    /// What a frame that starts `now` may spend on entering scenes.
    pub(super) fn slice<'a>(&self, clock: &'a dyn Clock, now: Duration) -> Slice<'a> {
        let length = self.period / LOADING_SHARE;
        Slice { clock, end: self.fixed_step.is_none().then_some(now + length), length }
    }

    /// Learns from a frame that took `work` in all, of which `after_update` came after the scene's update.
    pub(super) fn end(&mut self, work: Duration, after_update: Duration) {
        self.overrun = work.saturating_sub(self.period);
        self.drawing = [self.drawing[1], after_update];
        // Quick to expect more, slow to expect less. One stall must not be remembered for long.
        self.after_update = after_update.max((self.after_update * 3 + after_update) / 4).min(self.period);
    }

    pub(super) fn wait(&self, clock: &dyn Clock) {
        let early = self.next_due.saturating_sub(clock.now());
        if self.is_paced && !early.is_zero() {
            clock.sleep(early);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The allowance in microseconds, at 50 frames a second, after frames whose drawing took so many milliseconds.
    fn allowance_after(drawings: &[u64]) -> u128 {
        let mut pacer = Pacer::new(50.0, None);
        drawings.iter().map(|&time| Duration::from_millis(time)).for_each(|time| pacer.end(time, time));
        pacer.allowance(Duration::ZERO, None, 1).limit().unwrap().as_micros()
    }

    #[test]
    fn slow_drawing_leaves_logic_its_share_and_one_stall_does_not_raise_it() {
        assert_eq!(allowance_after(&[5, 5]), 13_750);
        assert_eq!(allowance_after(&[5, 800]), 2500);
        assert_eq!(allowance_after(&[80, 80]), 10_000);
        assert_eq!(allowance_after(&[800, 800]), 20_000);
    }
}
