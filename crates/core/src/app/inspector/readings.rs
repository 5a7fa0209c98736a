//! Numbers that stand still long enough to be read.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::{FrameStats, UpdateReport};

/// The frames in the graph.
pub(super) const HISTORY: usize = 150;
/// How long the numbers are gathered for, and then shown for.
const SPAN: Duration = Duration::from_millis(500);

/// Sums over some frames. Times are in milliseconds.
#[derive(Default)]
pub(super) struct Totals {
    pub frames: u32,
    /// The real time from the start of the first to the start of the next one after the last.
    pub passed: Duration,
    pub work: f32,
    pub worst: f32,
    pub update: f32,
    pub draw: f32,
    /// The scene's update, and what it was allowed if it had a limit.
    pub used: f32,
    pub allowance: Option<f32>,
    pub groups: Vec<Group>,
    /// These are the last frame's.
    pub draw_calls: usize,
    pub instances: usize,
    pub assets: usize,
}

#[derive(Default)]
pub(super) struct Group {
    pub name: Arc<str>,
    pub ran: usize,
    pub deferred: usize,
    pub time: f32,
}

#[derive(Default)]
pub(super) struct Readings {
    /// The update and all the work of each frame, oldest first.
    pub history: VecDeque<[f32; 2]>,
    pub target: f32,
    pub shown: Totals,
    gathered: Totals,
    last_began: Option<Duration>,
}

fn milliseconds(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}

impl Readings {
    pub(super) fn record(
        &mut self,
        stats: &FrameStats,
        (allowance, report): &(Option<Duration>, UpdateReport),
        began: Duration,
        target: Duration,
    ) {
        let (update, work) = (milliseconds(stats.update_time), milliseconds(stats.frame_time));
        self.history.drain(..self.history.len().saturating_sub(HISTORY - 1));
        self.history.push_back([update, work]);
        self.target = milliseconds(target);

        let sums = &mut self.gathered;
        sums.frames += 1;
        sums.passed +=
            self.last_began.replace(began).map_or(target.max(stats.frame_time), |last| began - last);
        (sums.work, sums.worst) = (sums.work + work, sums.worst.max(work));
        sums.update += update;
        sums.draw += milliseconds(stats.prepare_time + stats.driver_time);
        sums.used += milliseconds(report.time);
        sums.allowance = allowance.map(|given| sums.allowance.unwrap_or(0.0) + milliseconds(given));
        (sums.draw_calls, sums.instances, sums.assets) = (stats.draw_calls, stats.instances, stats.assets);
        for group in &report.groups {
            let at = sums.groups.iter().position(|sum| sum.name == group.name).unwrap_or_else(|| {
                sums.groups.push(Group { name: group.name.clone(), ..Group::default() });
                sums.groups.len() - 1
            });
            let sum = &mut sums.groups[at];
            (sum.ran, sum.deferred) = (sum.ran + group.ran, sum.deferred + group.deferred);
            sum.time += milliseconds(group.time);
        }
        if sums.passed >= SPAN || self.shown.frames == 0 {
            self.shown = std::mem::take(sums);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GroupReport;

    #[test]
    fn numbers_are_sums_over_half_a_second_and_stand_still_meanwhile() {
        let (mut readings, ms) = (Readings::default(), Duration::from_millis);
        let mut seen = Vec::new();
        for frame in 0..200 {
            let stats = FrameStats { frame_time: ms(frame), ..FrameStats::default() };
            let groups = vec![GroupReport::new("Agent", 3, frame as usize, ms(1))];
            readings.record(
                &stats,
                &(Some(ms(4)), UpdateReport { groups, time: ms(2) }),
                ms(frame * 125),
                ms(125),
            );
            seen.push((readings.shown.worst.round() as u32, readings.shown.groups[0].deferred));
        }
        assert_eq!(seen[..9], [[(0, 0); 4].as_slice(), &[(4, 10); 4], &[(8, 26)]].concat());
        let Totals { frames, passed, used, allowance, .. } = readings.shown;
        assert_eq!((frames, passed, used.round(), allowance.map(f32::round)), (4, SPAN, 8.0, Some(16.0)));
        assert_eq!((readings.history.len(), readings.history[0][1].round()), (HISTORY, 50.0));
    }
}
