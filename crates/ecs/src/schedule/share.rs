//! Sharing an allowance among groups.

use std::sync::Arc;
use std::time::Duration;

use caique_core::{Clock, CompactSort, Journal};

/// The most turns between two looks at the clock. A look costs as much as ten cheap turns; with many more than
/// this, a cluster of slow ones overshoots by milliseconds.
const LARGEST_BATCH: usize = 32;

/// One group's part in one update.
#[derive(Default)]
pub(crate) struct Share {
    pub name: Arc<str>,
    /// Whether it is a group of scripts, which live beside the world.
    pub is_guest: bool,
    pub group: usize,
    pub is_deferrable: bool,
    /// Places in its queue that are still to be visited.
    pub waiting: usize,
    /// Nanoseconds a turn, if any has been timed.
    pub cost: Option<f32>,
    /// Turns given, and of those the ones that ran: a periodic logic may not be due.
    pub turns: usize,
    pub ran: usize,
    pub time: Duration,
}

impl Share {
    /// Nanoseconds for all that wait. A group that has never been timed goes last.
    fn need(&self) -> f32 {
        self.cost.map_or(f32::MAX, |cost| cost * self.waiting as f32)
    }
}

/// Gives turns until all have had one or `deadline` has come. `run` gives a group up to so many turns.
///
/// Groups go in order of need, each taking at most an equal part of the time that is left, so what a small
/// group leaves goes to the larger ones. Each takes at least one turn, whatever the time.
pub(super) fn share_out(
    shares: &mut [Share],
    clock: &dyn Clock,
    journal: &Journal,
    deadline: Option<Duration>,
    mut run: impl FnMut(&mut Share, usize),
) {
    let mut now = clock.now();
    let mut deferrable = Vec::new();
    for share in shares {
        if deadline.is_some() && share.is_deferrable {
            deferrable.push((deferrable.len(), share));
        } else {
            now = run_batch(share, usize::MAX, now, clock, &mut run);
        }
    }
    let Some(deadline) = deadline.filter(|_| !deferrable.is_empty()) else { return };
    if let Some(recorded) = journal.recall::<Vec<i64>>(Turns::TOPIC) {
        for (place, turns) in Turns::read(&recorded) {
            if let Some((_, share)) = deferrable.get_mut(place) {
                now = run_batch(share, turns, now, clock, &mut run);
            }
        }
        return journal.note(Turns::TOPIC, &recorded);
    }
    let mut given = journal.is_on().then(Turns::default);
    deferrable.compact_sort_by(|(_, a), (_, b)| a.need().total_cmp(&b.need()));
    let mut is_first_round = true;
    while !deferrable.is_empty() {
        let (mut groups_left, mut has_advanced) = (deferrable.len() as u32, false);
        for (place, share) in &mut deferrable {
            let until = now + deadline.saturating_sub(now) / groups_left;
            groups_left -= 1;
            let mut is_owed_a_turn = is_first_round;
            // The estimate is from the members that ran last, so it is trusted a little more with each batch.
            let mut largest = 2;
            while share.waiting > 0 {
                let left = nanoseconds(until.saturating_sub(now));
                let fitting =
                    share.cost.map_or(usize::from(left > 0.0), |cost| (left / cost.max(1.0)) as usize);
                if fitting == 0 && !is_owed_a_turn {
                    break;
                }
                // Half of what should fit, so that the batches shrink toward the deadline.
                let turns = (fitting / 2).clamp(1, largest);
                now = run_batch(share, turns, now, clock, &mut run);
                given.iter_mut().for_each(|given| given.add(*place, turns, share.waiting == 0));
                (is_owed_a_turn, has_advanced, largest) = (false, true, LARGEST_BATCH.min(largest * 4));
            }
        }
        // What the last groups did not use is offered again.
        deferrable.retain(|(_, share)| share.waiting > 0);
        if !has_advanced || now >= deadline {
            break;
        }
        is_first_round = false;
    }
    given.iter().for_each(|given| journal.note(Turns::TOPIC, &given.0));
}

/// The order in which groups ran, for a recording: each one's place among the deferrable ones, and then, if it was cut
/// short, how many turns it had, negated.
#[derive(Default)]
struct Turns(Vec<i64>);

impl Turns {
    const TOPIC: &str = "turns";

    fn add(&mut self, place: usize, turns: usize, is_finished: bool) {
        let (list, place) = (&mut self.0, place as i64);
        let so_far = match list[..] {
            [.., last, ..0] if last == place => list.pop().unwrap_or(0),
            _ => {
                list.push(place);
                0
            }
        };
        list.extend((!is_finished).then_some(so_far - turns as i64));
    }

    fn read(list: &[i64]) -> impl Iterator<Item = (usize, usize)> {
        let runs = list.chunk_by(|_, next| *next < 0);
        runs.map(|run| {
            (run[0] as usize, run.get(1).map_or(usize::MAX, |turns| turns.unsigned_abs() as usize))
        })
    }
}

/// Not by `as_nanos`, whose 128 bits take a call to convert.
#[inline]
fn nanoseconds(time: Duration) -> f32 {
    time.as_secs() as f32 * 1e9 + time.subsec_nanos() as f32
}

/// Returns the time afterwards.
#[inline]
fn run_batch(
    share: &mut Share,
    turns: usize,
    start: Duration,
    clock: &dyn Clock,
    run: &mut impl FnMut(&mut Share, usize),
) -> Duration {
    let before = share.turns;
    run(share, turns);
    let end = clock.now();
    let spent = end.saturating_sub(start);
    share.time += spent;
    if share.turns > before {
        share.cost = Some(nanoseconds(spent) / (share.turns - before) as f32);
    }
    end
}
