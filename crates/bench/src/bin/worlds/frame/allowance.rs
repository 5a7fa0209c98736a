//! How closely an update keeps to its allowance when far more logic is waiting than fits.

use std::hint::black_box;
use std::time::Duration;

use caique_ecs::{Logic, World};

use super::DT;
use crate::machine::context_switches;
use crate::sampling::{nanoseconds, percentile};
use crate::table::Table;

const ALLOWANCE: Duration = Duration::from_millis(4);
const LOGIC_NANOSECONDS: f64 = 500.0;
const FRAMES: usize = 3_000;

struct Mind {
    state: u64,
    turns: usize,
    told: f64,
    last_ran: f64,
}

pub struct Frame {
    microseconds: f64,
    ran: usize,
    was_preempted: bool,
}

/// A chain in which each step needs the last, so that its time is in proportion to its length.
#[inline(never)]
fn think(state: u64, steps: usize) -> u64 {
    (0..steps).fold(state, |state, _| (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// The steps that take [`LOGIC_NANOSECONDS`] on this machine, from the least disturbed of several tries.
fn calibrate() -> usize {
    const STEPS: usize = 100_000;
    let tries = (0..50).map(|_| nanoseconds(&mut 1, |state| *state = think(*state, black_box(STEPS))));
    (LOGIC_NANOSECONDS * STEPS as f64 / tries.fold(f64::INFINITY, f64::min)).round() as usize
}

/// Times whole updates from outside, the first included. Panics if any logic was passed over or lost time.
pub fn frames(logics: usize, frames: usize) -> Vec<Frame> {
    let (mut world, steps) = (World::new(), calibrate());
    for entity in
        world.spawn_batch((0..logics).map(|_| (Mind { state: 1, turns: 0, told: 0.0, last_ran: 0.0 },)))
    {
        world.add_logic(Logic::on(entity, "think", move |world, entity, dt| {
            let last_ran = world.elapsed();
            let Mind { state, turns, told, .. } = *world.get(entity).ok_or("no mind")?;
            let state = think(state, steps);
            world.insert(entity, Mind { state, turns: turns + 1, told: told + f64::from(dt), last_ran });
            Ok(())
        }));
    }
    let frame = |_| {
        let (switches, mut ran) = (context_switches(), 0);
        let time = nanoseconds(&mut world, |world| {
            ran = world.update(DT, ALLOWANCE).group("think").map_or(0, |group| group.ran);
        });
        Frame { microseconds: time / 1e3, ran, was_preempted: context_switches() != switches }
    };
    let frames: Vec<Frame> = (0..frames).map(frame).collect();

    let ran: usize = frames.iter().map(|frame| frame.ran).sum();
    let states = [0, 1].map(|extra| think(1, (ran / logics + extra) * steps));
    let mut counted = 0;
    for mind in world.read::<&Mind>() {
        let extra = mind.turns.wrapping_sub(ran / logics);
        assert!(extra <= 1 && mind.state == states[extra], "the logics did not take equal turns");
        assert_eq!(mind.told, mind.last_ran, "a logic's `dt`s do not add up");
        counted += mind.turns;
    }
    assert_eq!(counted, ran, "the reports miscounted the turns");
    frames
}

pub fn add_rows(table: &mut Table, logics: usize) {
    let frames = frames(logics, FRAMES);
    let of = |is_preempted: bool, figure: fn(&Frame) -> f64| -> Vec<f64> {
        frames.iter().filter(|frame| frame.was_preempted == is_preempted).map(figure).collect()
    };
    let [quiet, preempted] = [false, true].map(|is_preempted| of(is_preempted, |frame| frame.microseconds));
    let all = [&quiet[..], &preempted].concat();
    for (name, times, fraction, target) in [
        ("allowance, median", &quiet, 0.5, None),
        ("allowance, p99", &quiet, 0.99, Some(1.025)),
        ("allowance, p99 of preempted frames", &preempted, 0.99, None),
        ("allowance, p99 of all frames", &all, 0.99, None),
    ] {
        if !times.is_empty() {
            let time = percentile(times.clone(), fraction);
            table.push(name, "µs", target, vec![time, ALLOWANCE.as_secs_f64() * 1e6]);
        }
    }
    table.note(format!(
        "Allowance: the kernel preempted {} of {FRAMES} frames; the median frame ran {} logics.",
        preempted.len(),
        percentile(frames.iter().map(|frame| frame.ran as f64).collect(), 0.5)
    ));
}
