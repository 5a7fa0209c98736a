//! What a frame did.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use crate::{Journal, UpdateReport};

/// What one frame did, and what it cost. Times and counts are of all playing units, and the rest is the main one's.
///
/// ```
/// use caique_core::{Context, FrameStats};
///
/// fn is_crowded(cx: &Context) -> bool {
///     let FrameStats { update, .. } = cx.last_frame();
///     update.deferred() > update.ran()
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The name of the scene.
    pub scene: Arc<str>,
    /// Whether this was a frame of the loading scene.
    pub loading: bool,
    /// All the work of the frame, without waiting for the display or for the next frame.
    pub frame_time: Duration,
    /// Events, scripts, logics and systems, and the main thread's part in loading.
    pub update_time: Duration,
    /// The engine's time to draw, outside the graphics driver.
    pub prepare_time: Duration,
    /// The time inside the graphics driver.
    pub driver_time: Duration,
    /// Draw calls issued.
    pub draw_calls: usize,
    /// Objects that were left after culling.
    pub instances: usize,
    /// Assets in memory.
    pub assets: usize,
    /// The allowance that the scene was given, if it had one.
    pub allowance: Option<Duration>,
    /// What the scene ran and deferred.
    pub update: UpdateReport,
}

/// A frame's figures as they were measured, and as the game is told them.
#[derive(Default)]
pub(crate) struct LastFrame {
    pub measured: FrameStats,
    told: OnceCell<FrameStats>,
}

impl LastFrame {
    pub(super) fn new(measured: FrameStats) -> Self {
        Self { measured, told: OnceCell::new() }
    }

    /// They are recorded only in frames in which a script looks at them, and in whole microseconds.
    pub(crate) fn as_told(&self, journal: &Journal) -> &FrameStats {
        if !journal.is_on() {
            return &self.measured;
        }
        self.told.get_or_init(|| {
            let mut stats = self.measured.clone();
            let FrameStats { frame_time, update_time, prepare_time, driver_time, allowance, update, .. } =
                &mut stats;
            let whole = [frame_time, update_time, prepare_time, driver_time, &mut update.time].into_iter();
            let times: Vec<_> =
                whole.chain(allowance).chain(update.groups.iter_mut().map(|group| &mut group.time)).collect();
            let told: Vec<u64> =
                journal.answer("frame-times", || times.iter().map(|time| time.as_micros() as u64).collect());
            times.into_iter().zip(told).for_each(|(time, told)| *time = Duration::from_micros(told));
            [stats.draw_calls, stats.instances, stats.assets] =
                journal.answer("frame-counts", || [stats.draw_calls, stats.instances, stats.assets]);
            stats
        })
    }
}
