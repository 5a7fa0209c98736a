//! The state behind a [`Context`](crate::Context).

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::LastFrame;
use super::shared::{AppState, UnitState};
use crate::sound::Venue;
use crate::time::Pace;
use crate::{
    Assets, Clock, Conventions, Decoder, Entity, Error, Event, InputMark, InputState, Random, ScriptRegistry,
    SystemClock, Time, Value, limits,
};

/// All that is lent to one scene and the scripts around it, through a [`Context`](crate::Context).
///
/// The app makes its own. Make one yourself to drive a [`Scene`](crate::Scene) without an app, as in a test:
/// the [crate's example](crate#with-no-module) does.
pub struct Services {
    pub(crate) decoder: Decoder,
    pub(crate) conventions: Conventions,
    pub(crate) scripts: Rc<ScriptRegistry>,
    pub(crate) clock: Arc<dyn Clock>,
    pub(crate) time: Time,
    /// The pace of the frames to come, and whether game time stands still in this one.
    pub(crate) pace: Pace,
    pub(crate) stands_still: bool,
    pub(crate) random: Random,
    pub(crate) input: InputState,
    pub(crate) frame_start: InputMark,
    /// The name of the scene, and what it was entered with.
    pub(crate) name: Arc<str>,
    pub(crate) data: Value,
    pub(crate) unit: Rc<UnitState>,
    pub(crate) app: Rc<AppState>,
    pub(crate) venue: Rc<Venue>,
    pub(crate) last_frame: Rc<LastFrame>,
    raised: VecDeque<(Option<Entity>, Event)>,
    raised_this_frame: usize,
}

impl Services {
    /// Services at frame 0, with the system's clock and the random seed 0.
    pub fn new(assets: Assets, scripts: ScriptRegistry) -> Self {
        Self::sharing(assets, Rc::new(scripts), Arc::new(SystemClock::default()))
    }

    pub(super) fn sharing(assets: Assets, scripts: Rc<ScriptRegistry>, clock: Arc<dyn Clock>) -> Self {
        Self {
            conventions: assets.conventions(),
            app: Rc::new(AppState::new(Default::default(), assets.reporter().clone())),
            decoder: Decoder::new(assets),
            scripts,
            clock,
            time: Time::default(),
            pace: Pace::default(),
            stands_still: false,
            random: Random::default(),
            input: InputState::default(),
            frame_start: InputMark::default(),
            name: Arc::default(),
            data: Value::NULL,
            unit: Rc::default(),
            venue: Rc::default(),
            last_frame: Rc::default(),
            raised: VecDeque::new(),
            raised_this_frame: 0,
        }
    }

    /// Replaces the clock.
    #[must_use]
    pub fn with_clock(self, clock: impl Clock + 'static) -> Self {
        Self { clock: Arc::new(clock), ..self }
    }

    /// Moves on to the next frame, `dt` seconds of unscaled time later.
    pub fn begin_frame(&mut self, dt: f32) {
        let scaled = self.pace.scaled(dt);
        self.time = Time {
            frame: self.time.frame + 1,
            dt: scaled,
            elapsed: self.time.elapsed + f64::from(scaled),
            unscaled_dt: dt,
            unscaled_elapsed: self.time.unscaled_elapsed + f64::from(dt),
        };
        self.stands_still = self.pace.stands_still();
        self.frame_start = self.input.mark();
        self.adopt_actions();
        self.raised_this_frame = 0;
    }

    pub(super) fn adopt_actions(&mut self) {
        self.input.adopt(&self.app.actions.borrow().table);
    }

    /// Takes account of an event from the window.
    pub fn apply(&mut self, event: &Event) {
        self.input.apply(event);
        if let Event::Resized(size) = *event {
            self.unit.size.set(size);
        }
    }

    /// The oldest event that scripts have raised, and the entity that it is for.
    pub fn next_raised(&mut self) -> Option<(Option<Entity>, Event)> {
        self.raised.pop_front()
    }

    pub(super) fn raised_so_far(&self) -> (usize, usize) {
        (self.raised.len(), self.raised_this_frame)
    }

    /// Takes back the events since [`raised_so_far`](Self::raised_so_far) gave this answer.
    pub(super) fn unraise(&mut self, (waiting, counted): (usize, usize)) {
        self.raised.truncate(waiting);
        self.raised_this_frame = counted;
    }

    pub(crate) fn raise(&mut self, target: Option<Entity>, event: Event) {
        const LIMIT: usize = limits::EVENTS_PER_FRAME;
        self.raised_this_frame += 1;
        if self.raised_this_frame <= LIMIT {
            self.raised.push_back((target, event));
        } else if self.raised_this_frame == LIMIT + 1 {
            let name = if let Event::Custom { name, .. } = &event { name } else { "an engine event" };
            let error = Error::new(format!("more than the limit of {LIMIT} events were raised in one frame"))
                .with_note(format!("the first one dropped was `{name}`"))
                .with_help("look for a script that raises an event whenever it hears one");
            self.decoder.reporter().report(error);
        }
    }
}
