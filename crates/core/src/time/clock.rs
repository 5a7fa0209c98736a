//! Sources of real time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A source of real time. It is passed in, so that tests need none.
///
/// ```
/// use std::time::Duration;
///
/// use caique_core::{Clock, Engine, ManualClock};
///
/// let clock = ManualClock::default();
/// let engine = Engine::new().clock(clock.clone());
/// clock.sleep(Duration::from_secs(60));
/// assert_eq!(clock.now().as_secs(), 60);
/// ```
pub trait Clock: Send + Sync {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Lets `duration` pass. Where nothing may block, it may return at once.
    fn sleep(&self, duration: Duration);
}

/// The operating system's monotonic clock.
#[derive(Clone, Debug)]
pub struct SystemClock(Instant);

impl Default for SystemClock {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

/// A clock that moves only when it is told to [`sleep`](Clock::sleep). Clones show the same time.
#[derive(Clone, Debug, Default)]
pub struct ManualClock(Arc<AtomicU64>);

impl Clock for ManualClock {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.0.load(Ordering::Relaxed))
    }

    fn sleep(&self, duration: Duration) {
        self.0.fetch_add(duration.as_nanos() as u64, Ordering::Relaxed);
    }
}
