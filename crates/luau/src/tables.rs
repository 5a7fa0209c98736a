//! Copying, comparing and merging tables, however they share and hold one another.

use caique_core::{Error, Result};
use foldhash::{HashMap, HashSet};

use crate::vm::{Datum, Table};

/// Tables inside one another, in what is copied, passed to the engine or saved.
pub(crate) const DEEPEST: usize = 100;

pub(crate) fn too_deep() -> Error {
    Error::new(format!("tables are nested deeper than the limit of {DEEPEST}"))
}

/// Whether the keys are 1, 2, 3 and so on. Those of a list come first in a table, and in order.
pub(crate) fn is_list(entries: &[(Datum, Datum)]) -> bool {
    entries.iter().zip(1..).all(|((key, _), at)| *key == Datum::Number(f64::from(at)))
}

/// Whether it has keys, and all are names.
pub(crate) fn is_record(entries: &[(Datum, Datum)]) -> bool {
    !entries.is_empty() && entries.iter().all(|(key, _)| key.as_str().is_some())
}

/// Makes deep copies. A table that it meets twice is copied once.
#[derive(Default)]
pub(crate) struct Copier {
    /// The originals are kept, so that no other table can come to have the address of one.
    copies: HashMap<usize, (Table, Table)>,
    depth: usize,
}

impl Copier {
    pub(crate) fn copy(&mut self, datum: &Datum) -> Result<Datum> {
        let Datum::Table(table) = datum else { return Ok(datum.clone()) };
        if let Some((_, copy)) = self.copies.get(&table.address()) {
            return Ok(copy.clone().into());
        }
        if self.depth == DEEPEST {
            return Err(too_deep());
        }
        let copy = table.machine().table();
        self.copies.insert(table.address(), (table.clone(), copy.clone()));
        self.depth += 1;
        for (key, value) in table.entries() {
            copy.set(&key, &self.copy(&value)?);
        }
        self.depth -= 1;
        table.metatable().iter().for_each(|metatable| copy.set_metatable(metatable));
        Ok(copy.into())
    }
}

/// Whether two values are equal, at any depth.
fn is_same(a: &Datum, b: &Datum) -> bool {
    let (mut waiting, mut seen) = (vec![(a.clone(), b.clone())], HashSet::default());
    while let Some(pair) = waiting.pop() {
        match pair {
            (Datum::Table(a), Datum::Table(b)) if seen.insert((a.address(), b.address())) => {
                let entries = a.entries();
                if entries.len() != b.entries().len() {
                    return false;
                }
                waiting.extend(entries.into_iter().map(|(key, value)| (value, b.get(&key))));
            }
            (Datum::Table(_), Datum::Table(_)) => {}
            (a, b) if a == b => {}
            _ => return false,
        }
    }
    true
}

/// Which fields of a running instance take a difference between two of its starting states.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Taking {
    All,
    /// Those that still have the old value.
    Untouched,
}

/// Gives `live`, which began as `old`, what differs between `old` and `new`.
pub(crate) fn apply_edit(live: &Table, old: &Table, new: &Table, taking: Taking) {
    let (mut waiting, mut seen) = (vec![[live.clone(), old.clone(), new.clone()]], HashSet::default());
    while let Some([live, old, new]) = waiting.pop() {
        let mut entries = new.entries();
        let gone = old.entries().into_iter().filter(|(key, _)| new.get(key) == Datum::Nil);
        entries.extend(gone.map(|(key, _)| (key, Datum::Nil)));
        for (key, after) in entries {
            match (live.get(&key), old.get(&key), after) {
                (_, before, after) if is_same(&before, &after) => {}
                (Datum::Table(live), Datum::Table(old), Datum::Table(new))
                    if is_record(&old.entries()) && is_record(&new.entries()) =>
                {
                    waiting.extend(seen.insert(new.address()).then_some([live, old, new]));
                }
                (now, before, after) if taking == Taking::All || is_same(&now, &before) => {
                    live.set(&key, &after)
                }
                _ => {}
            }
        }
    }
}
