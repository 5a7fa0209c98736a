//! Taking samples so that the machine's drift falls on every contestant alike.

use std::hint::black_box;
use std::time::Instant;

use crate::random::Random;

/// The nanoseconds that `work` takes on `state`, which the optimiser must treat as unknown beforehand
/// and as read afterwards.
// Out of line, so that the timed code is compiled apart from the set-up around it.
#[inline(never)]
pub fn nanoseconds<S>(state: &mut S, work: impl FnOnce(&mut S)) -> f64 {
    let start = Instant::now();
    work(black_box(&mut *state));
    black_box(state);
    start.elapsed().as_secs_f64() * 1e9
}

/// Each contestant's median over `rounds` [turns](take_turns), in the order given.
pub fn medians<C>(contestants: &[C], rounds: usize, sample: impl FnMut(&C) -> f64) -> Vec<f64> {
    assert!(rounds > 0, "a median needs at least one round");
    take_turns(contestants, rounds, sample).into_iter().map(median).collect()
}

/// Each contestant's samples, in the order given.
///
/// A round samples everyone once, in a shuffled order: each inherits the heap and the caches of the one
/// before. One extra round comes first and is discarded, because it pays for growing the heap.
pub fn take_turns<C, S>(contestants: &[C], rounds: usize, mut sample: impl FnMut(&C) -> S) -> Vec<Vec<S>> {
    let mut samples = Vec::from_iter(contestants.iter().map(|_| Vec::with_capacity(rounds)));
    let mut random = Random::new(1);
    for round in 0..=rounds {
        for index in random.permutation(contestants.len()) {
            let value = sample(&contestants[index]);
            if round > 0 {
                samples[index].push(value);
            }
        }
    }
    samples
}

/// The least value that `fraction` of the values do not exceed.
pub fn percentile(mut values: Vec<f64>, fraction: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * fraction).ceil() as usize).max(1) - 1]
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
