//! Turning uneven frames into even steps.

/// Counts how many steps of a fixed length are due as game time passes.
///
/// ```
/// let mut steps = caique_core::FixedSteps::new(0.25);
/// assert_eq!([0.2, 0.2, 0.4].map(|dt| steps.advance(dt)), [0, 1, 2]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FixedSteps {
    step: f32,
    /// Game time that no step has yet covered.
    pub(crate) owed: f64,
}

impl FixedSteps {
    /// Steps of `step` seconds, which is held to at least a tenth of a millisecond.
    pub fn new(step: f32) -> Self {
        Self { step: step.max(1e-4), owed: 0.0 }
    }

    /// The length of one step, in seconds.
    pub fn step(&self) -> f32 {
        self.step
    }

    /// The seconds that have passed since the end of the last step that was due: less than one step.
    pub fn owed(&self) -> f64 {
        self.owed
    }

    /// Lets `dt` seconds pass, and returns the number of steps to run. A negative or endless `dt` counts as 0.
    pub fn advance(&mut self, dt: f32) -> u32 {
        // So that a `dt` written as 0.0166666 still gives a step of 1/60 in its first frame.
        const SLACK: f64 = 1e-3;
        self.owed += if dt.is_finite() { f64::from(dt.max(0.0)) } else { 0.0 };
        let steps = (self.owed / f64::from(self.step) + SLACK).floor();
        self.owed -= steps * f64::from(self.step);
        steps as u32
    }
}

/// 60 steps a second.
impl Default for FixedSteps {
    fn default() -> Self {
        Self::new(1.0 / 60.0)
    }
}
