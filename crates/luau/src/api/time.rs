//! `time`: the game's clock, its pace, and timers.

use caique_core::{Error, Result};

use super::{Functions, Type, done};
use crate::arguments::expected;
use crate::instance::Timer;
use crate::piles;
use crate::vm::{Call, Datum};

/// Those of one instance. They are kept outside Luau's memory, and looked through in every update.
const MOST_TIMERS: usize = 10_000;

pub(super) const LIBRARY: Functions = &[
    ("elapsed", |call| Ok(call.cx()?.time().elapsed.into())),
    ("frame", |call| Ok((call.cx()?.time().frame as f64).into())),
    ("unscaled_dt", |call| Ok(call.cx()?.time().unscaled_dt.into())),
    ("unscaled_elapsed", |call| Ok(call.cx()?.time().unscaled_elapsed.into())),
    ("scale", |call| Ok(call.cx()?.time_scale().into())),
    ("set_scale", |call| call.get(1).and_then(|scale| call.cx()?.set_time_scale(scale)).and_then(done)),
    ("is_paused", |call| Ok(call.cx()?.is_paused().into())),
    ("set_paused", |call| {
        let is_paused = call.get(1)?;
        call.cx()?.set_paused(is_paused);
        done(())
    }),
    ("after", |call| start(call, false)),
    ("every", |call| start(call, true)),
];

pub(super) const TIMER: Type = Type {
    name: "Timer",
    prefix: "timer:",
    getters: &[("left", |call| on_timer(call, |timers, at| timers[at].left.max(0.0)).map(Datum::from))],
    setters: &[],
    methods: &[&[("cancel", |call| on_timer(call, Vec::remove).and_then(done))]],
};

fn start(call: &mut Call<'_>, repeats: bool) -> Result<Datum> {
    let (seconds, action, instance) = (call.get::<f64>(1)?.max(0.0), call.get(2)?, call.instance()?);
    call.pile(piles::TIMER)?;
    let (last, mut timers) = (&call.scope.runtime.last_timer, instance.timers.borrow_mut());
    if timers.len() == MOST_TIMERS {
        return Err(Error::new(format!("the script has the limit of {MOST_TIMERS} timers already"))
            .with_help("look for a `time.every` in `on_update`"));
    }
    last.set(last.get().wrapping_add(1).max(1));
    // Luau hashes the low half alone, and that is the same in a replay.
    let id = u64::from(instance.id) << 32 | u64::from(last.get());
    timers.push(Timer { id, left: seconds, period: repeats.then_some(seconds), action });
    instance.file.has_timers.set(true);
    Ok(Datum::Timer(id))
}

/// `None` once it has fired or been cancelled.
fn on_timer<T>(call: &Call<'_>, visit: impl FnOnce(&mut Vec<Timer>, usize) -> T) -> Result<Option<T>> {
    let Datum::Timer(id) = call.datum(1) else {
        return Err(call.blame(1, expected("a timer", &call.datum(1))));
    };
    Ok(call.scope.runtime.instance((id >> 32) as u32).and_then(|instance| {
        let timers = &mut *instance.timers.borrow_mut();
        timers.iter().position(|timer| timer.id == id).map(|at| visit(timers, at))
    }))
}
