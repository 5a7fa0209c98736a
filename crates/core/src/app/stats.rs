//! What a frame did.

use std::sync::Arc;
use std::time::Duration;

use crate::UpdateReport;

/// What one frame did, and what it cost. Times and counts are of all playing units, and the rest is the main one's.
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
