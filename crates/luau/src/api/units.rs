//! `units`: more windows, each with a scene of its own.

use caique_core::{Error, Event, Result, ScriptCalls, UnitId, UnitRequest};

use super::{Functions, done};
use crate::piles::EVENT;
use crate::vm::{Call, Datum};

/// A script that opens one in every frame would otherwise bury the desktop.
const MOST_OPEN: usize = 64;

pub(super) const LIBRARY: Functions = &[
    ("open", |call| {
        let request = UnitRequest::new(call.handle(1)?, super::scenes::request(call, 2)?)
            .with_scripts(scripts(call, 4)?.iter().cloned());
        if call.cx()?.units().len() >= MOST_OPEN {
            return Err(Error::new(format!("`units.open` would pass the limit of {MOST_OPEN} open units")));
        }
        let unit = call.cx()?.open_unit(request);
        Ok(number(call, unit))
    }),
    ("close", |call| {
        let unit = unit(call)?;
        call.cx().map(|cx| cx.close_unit(unit)).and_then(done)
    }),
    ("current", |call| call.cx().map(|cx| cx.unit()).map(|unit| number(call, unit))),
    ("list", |call| {
        let open = call.cx()?.units();
        Ok(call.machine().list(open.into_iter().map(|unit| number(call, unit))).into())
    }),
    ("raise", |call| {
        let (unit, name) = (unit(call)?, call.text(2)?);
        call.pile(EVENT + name.len())?;
        let event = Event::custom(name, call.kept(call.value(3)?)?);
        call.cx().map(|cx| cx.raise_in(unit, event)).and_then(done)
    }),
];

/// The `scripts` among the options at `position`, as a file would list them.
fn scripts(call: &Call<'_>, position: usize) -> Result<ScriptCalls> {
    call.options(position, &["scripts"])?;
    let written = call.kept(call.value(position)?)?.field("scripts").unwrap_or_default();
    written.decode().map_err(|error| call.blame(position, error))
}

fn number(call: &Call<'_>, unit: UnitId) -> Datum {
    let known = &mut *call.scope.runtime.units.borrow_mut();
    let place = known.iter().rposition(|known| *known == unit).unwrap_or_else(|| {
        known.push(unit);
        known.len() - 1
    });
    (place as f64 + 1.0).into()
}

/// The unit whose number is the first argument.
fn unit(call: &Call<'_>) -> Result<UnitId> {
    let number = call.get::<f64>(1)?;
    let place = (number as usize).checked_sub(1).filter(|_| number.fract() == 0.0);
    let found = place.and_then(|place| call.scope.runtime.units.borrow().get(place).copied());
    found.ok_or_else(|| call.blame(1, Error::new(format!("no unit has had the number {number}"))))
}
