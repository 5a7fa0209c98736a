//! Storage and queries, beside other entity component systems.

mod bevy;
mod caique;
mod checks;
mod components;
mod contestant;
mod flecs;
mod hecs;
mod rows;
mod sparsey;
mod workloads;

use crate::filter::Filter;
use crate::table::Table;
use crate::{machine, sampling};
use contestant::Contestant;
use rows::{ENTITIES, ROWS};
use workloads::Workload;

const ENTRANTS: &[Entrant] = &[
    Entrant::of::<caique::Caique>(),
    Entrant::of::<bevy::Bevy>(),
    Entrant::of::<hecs::Hecs>(),
    Entrant::of::<flecs::Flecs>(),
    Entrant::of::<sparsey::Sparsey>(),
];

/// A contestant with its type erased outside the timed part, so that all fit in one list.
struct Entrant {
    name: &'static str,
    sample: fn(Workload, usize) -> f64,
}

impl Entrant {
    const fn of<C: Contestant>() -> Self {
        Self { name: C::NAME, sample: workloads::sample::<C> }
    }
}

pub fn run(filter: &Filter) -> Table {
    let mut table = Table::new("ECS", ENTRANTS.iter().map(|entrant| entrant.name));
    for row in ROWS.iter().filter(|row| row.is_measurable() && filter.accepts(row.name)) {
        eprintln!("running {}", row.name);
        let values =
            sampling::medians(ENTRANTS, row.rounds(), |entrant| (entrant.sample)(row.workload, row.entities));
        table.push(row.name, row.unit(), row.target, values);
    }
    table
        .note(format!("Medians of interleaved samples, at {ENTITIES} entities unless a row says otherwise."));
    let versions: Vec<String> = ENTRANTS
        .iter()
        .filter_map(|entrant| Some(format!("{} {}", entrant.name, machine::locked_version(entrant.name)?)))
        .collect();
    table.note(format!("Peers: {}.", versions.join(", ")));
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every sample checks its own work, and panics if it is wrong.
    #[test]
    fn every_contestant_does_the_work_of_every_row() {
        for row in ROWS.iter().filter(|row| row.is_measurable()) {
            for entrant in ENTRANTS {
                println!("{}: {}", row.name, entrant.name);
                (entrant.sample)(row.workload, 3_001);
            }
        }
    }
}
