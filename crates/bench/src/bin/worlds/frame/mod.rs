//! What an update costs: the allowance, scripts and collision. No peer has these, so each row has a yardstick.

mod allowance;
mod colliders;
mod scripts;

use caique_core::Allowance;

use crate::filter::Filter;
use crate::sampling;
use crate::table::Table;
use colliders::Crowd;

const COUNT: usize = 100_000;
const ROUNDS: usize = 11;
/// A power of two near a sixtieth, so that any number of steps adds up exactly.
const DT: f32 = 1.0 / 64.0;

pub fn run(filter: &Filter) -> Table {
    let mut table = Table::new("Frame time", ["caique", "yardstick"]);
    if filter.accepts("allowance") {
        eprintln!("running allowance");
        allowance::add_rows(&mut table, COUNT);
    }

    let mut compare = |name: &str, unit, target, pair: [&dyn Fn(usize) -> f64; 2]| {
        if filter.accepts(name) {
            eprintln!("running {name}");
            table.push(name, unit, target, sampling::medians(&pair, ROUNDS, |sample| sample(COUNT)));
        }
    };
    // An allowance that is never reached, so that all run and the clock is read as it is in a game.
    let roomy = Allowance::from(std::time::Duration::from_secs(1));
    for (name, allowance) in [("script call", roomy), ("script call, no allowance", Allowance::UNLIMITED)] {
        compare(name, "ns/call", Some(4.0), [&|count| scripts::script(count, &allowance), &scripts::closure]);
    }
    for (name, crowd) in [("colliders, spheres", Crowd::Spheres), ("colliders, circles", Crowd::Circles)] {
        compare(name, "ms", Some(10.0), [&|count| colliders::update(crowd, count), &colliders::sort]);
    }
    table.note(format!(
        "{COUNT} of each. Yardsticks: the allowance itself; a call of a boxed closure; `sort_unstable` of as \
         many random `u64`s."
    ));
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every sample checks its own work, and panics if it is wrong.
    #[test]
    fn every_sample_does_the_work_of_its_row() {
        allowance::frames(20_000, 20);
        scripts::script(3_001, &Allowance::UNLIMITED);
        scripts::closure(3_001);
        colliders::update(Crowd::Spheres, 3_001);
        colliders::update(Crowd::Circles, 3_001);
        colliders::sort(3_001);
    }
}
