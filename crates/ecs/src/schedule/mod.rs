//! What runs in an update, and when.

mod cadence;
mod logics;
mod moments;
mod roster;
mod share;
mod systems;
mod timers;
mod update;

use std::sync::Arc;
use std::time::Duration;

use caique_core::{Clock, Entity, FixedSteps, InputMark, InputState, Journal, SystemClock};

pub use logics::Logic;
use logics::Logics;
pub(crate) use moments::Moment;
pub(crate) use roster::{Order, Place, Rosters, Seat, Turn};
pub(crate) use share::Share;
use systems::Systems;
pub use systems::{Schedule, System};
use timers::Timers;
pub(crate) use timers::{Action, Timer};
pub(crate) use update::Guests;

pub(crate) struct Scheduler {
    logics: Logics,
    systems: Systems,
    timers: Timers,
    steps: FixedSteps,
    /// Seconds of game time. An update adds its own once its fixed steps are over.
    pub time: f64,
    /// While a fixed step runs, how far past `time` it ends.
    pub step_ends_in: f64,
    pub clock: Arc<dyn Clock>,
    /// Whatever the clock decides goes through it.
    pub journal: Journal,
    pub input: InputState,
    /// When the running system or logic last ran.
    input_since: InputMark,
    /// The real time that an update is expected to need once its logics have stopped.
    after_logics: Duration,
    is_updating: bool,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self {
            logics: Logics::default(),
            systems: Systems::default(),
            timers: Timers::default(),
            steps: FixedSteps::default(),
            time: 0.0,
            step_ends_in: 0.0,
            clock: Arc::new(SystemClock::default()),
            journal: Journal::default(),
            input: InputState::default(),
            input_since: InputMark::default(),
            after_logics: Duration::ZERO,
            is_updating: false,
        }
    }
}

impl Scheduler {
    #[inline]
    fn now(&self) -> Moment {
        Moment { time: self.time, input: self.input.mark() }
    }

    /// Drops the logics and timers of an entity that is being despawned.
    pub(crate) fn forget(&mut self, entity: Entity) {
        for place in self.logics.places_of(entity) {
            self.logics.remove(place);
        }
        self.timers.forget(entity);
    }

    /// Stops or restarts the time of an entity's logics and timers.
    pub(crate) fn set_active(&mut self, entity: Entity, is_active: bool) {
        self.logics.set_active(entity, is_active, self.now());
        self.timers.set_active(entity, is_active, self.time);
    }
}
