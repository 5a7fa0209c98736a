//! `time`: the game's clock, its pace, and timers.

use caique_core::{Error, Result};

use super::{Functions, Type, done};
use crate::arguments::expected;
use crate::piles;
use crate::timers::{Action, MOST_TIMERS, Timer};
use crate::vm::{Call, Datum};

pub(super) const LIBRARY: Functions = &[
    ("elapsed", |call| Ok(call.cx()?.time().elapsed.into())),
    ("frame", |call| Ok((call.cx()?.time().frame as f64).into())),
    ("dt", |call| Ok(call.cx()?.time().dt.into())),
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
    let (seconds, instance) = (call.get::<f64>(1)?.max(0.0), call.instance()?);
    let action = match call.datum(2) {
        Datum::Nil => Action::Nothing,
        Datum::Function(function) => Action::Function(function),
        name @ Datum::Text(_) => {
            instance.method(&name).map_err(|error| call.blame(2, error))?;
            Action::Method(name)
        }
        other => return Err(call.blame(2, expected("the name of a method, or a function", &other))),
    };
    call.pile(piles::TIMER)?;
    let mut timers = instance.timers.borrow_mut();
    if timers.len() == MOST_TIMERS {
        return Err(Error::new(format!("the script has the limit of {MOST_TIMERS} timers already"))
            .with_help("look for a `time.every` in `on_update`"));
    }
    let timer = Timer::new(instance, seconds, repeats.then_some(seconds), action, call.datum(3));
    let id = timer.id;
    timers.push(timer);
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
