//! Game time, real time, and the share of it that logic may use.

mod clock;
mod fixed;
mod pace;

use std::time::Duration;

pub use clock::{Clock, ManualClock, SystemClock};
pub use fixed::FixedSteps;
pub(crate) use pace::Pace;

/// Where the game is in time.
///
/// While a fixed step runs, `dt` is that step and `elapsed` is the time at its end, whatever the frame rate.
///
/// ```
/// use caique_core::{Assets, Context, ScriptRegistry, Services, Time};
///
/// let mut services = Services::new(Assets::default(), ScriptRegistry::default());
/// [0.25, 0.5].into_iter().for_each(|dt| services.begin_frame(dt));
/// let Time { frame, dt, elapsed, .. } = Context::new(&mut services).time();
/// assert_eq!((frame, dt, elapsed), (2, 0.5, 0.75));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Time {
    /// The number of this frame in the current scene. The first is 1; `on_attach` sees 0.
    pub frame: u64,
    /// Seconds of game time since the last frame. A deferred script should use the `dt` that it is given.
    pub dt: f32,
    /// Seconds of game time for which the current scene has played, this frame included.
    pub elapsed: f64,
    /// What `dt` would be with no time scale and no pause: for menus, and whatever else must go on.
    pub unscaled_dt: f32,
    /// The sum of every `unscaled_dt` of the current scene, this frame's included.
    pub unscaled_elapsed: f64,
}

/// The real time that one update may take. Logic that does not fit is deferred to later updates.
///
/// ```
/// use std::time::Duration;
///
/// let allowance = caique_core::Allowance::from(Duration::from_millis(4));
/// assert_eq!(allowance.less(Duration::from_millis(1)).limit(), Some(Duration::from_millis(3)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Allowance {
    limit: Option<Duration>,
}

impl Allowance {
    /// No limit: all logic runs in every update.
    pub const UNLIMITED: Self = Self { limit: None };

    /// The limit, if there is one.
    pub fn limit(&self) -> Option<Duration> {
        self.limit
    }

    /// What is left after `spent`.
    #[must_use]
    pub fn less(&self, spent: Duration) -> Self {
        Self { limit: self.limit.map(|limit| limit.saturating_sub(spent)) }
    }
}

impl From<Duration> for Allowance {
    fn from(limit: Duration) -> Self {
        Self { limit: Some(limit) }
    }
}
