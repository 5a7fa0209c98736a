//! Slow motion, fast forward and pause.

/// The most game time, in seconds, that a scale makes of one frame. A slow frame is followed by more fixed steps,
/// which make a slower one; this is where that ends.
const LONGEST_SCALED_DT: f32 = 1.0;

/// How fast a scene's time goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Finite, and not negative.
    pub scale: f32,
    pub is_paused: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { scale: 1.0, is_paused: false }
    }
}

impl Pace {
    pub(crate) fn stands_still(self) -> bool {
        self.is_paused || self.scale == 0.0
    }

    /// The game time that passes in a frame of `dt` seconds.
    pub(crate) fn scaled(self, dt: f32) -> f32 {
        if self.is_paused { 0.0 } else { (dt * self.scale).min(dt.max(LONGEST_SCALED_DT)) }
    }
}
