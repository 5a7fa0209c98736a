//! Running something every so often.

/// Times within this many seconds count as the same, so that ten steps of 0.1 make a second.
pub(super) const SLACK: f64 = 1e-5;

/// Adds up game time, and says when a period has passed. With a period of zero it is always due.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cadence {
    period: f64,
    until_due: f64,
    /// Game time that has not yet been handed out as a `dt`.
    owed: f64,
}

impl Cadence {
    pub(super) fn every(seconds: f32) -> Self {
        let period = f64::from(seconds.max(0.0));
        Self { period, until_due: period, owed: 0.0 }
    }

    pub(super) fn is_periodic(&self) -> bool {
        self.period > 0.0
    }

    /// Lets `dt` pass, and returns whether a run is due.
    #[inline]
    pub(super) fn advance(&mut self, dt: f32) -> bool {
        self.owed += f64::from(dt);
        self.until_due -= f64::from(dt);
        self.until_due <= SLACK
    }

    /// Starts a run, and returns its `dt`. Lateness is made up, but missed periods are not run again.
    #[inline]
    pub(super) fn take(&mut self) -> f32 {
        self.until_due =
            Some(self.until_due + self.period).filter(|&until| until > SLACK).unwrap_or(self.period);
        std::mem::take(&mut self.owed) as f32
    }

    /// Where in its period it is, unless it has none.
    pub(super) fn phase(&self) -> Option<[f64; 2]> {
        self.is_periodic().then_some([self.until_due, self.owed])
    }

    pub(super) fn set_phase(&mut self, [until_due, owed]: [f64; 2]) {
        (self.until_due, self.owed) = (until_due.min(self.period + SLACK), owed.clamp(0.0, f32::MAX.into()));
    }
}
