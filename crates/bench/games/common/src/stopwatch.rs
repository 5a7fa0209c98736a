//! Timing frames.

use std::time::{Duration, Instant};

/// The least frames and the least time: of the warm-up, and of what is timed.
const WARM_UP: (u32, Duration) = (3, Duration::from_millis(500));
const TIMED: (u32, Duration) = (4, Duration::from_millis(1500));

pub fn report(name: &str, value: f64) {
    println!("{name} {value}");
}

/// Finds the mean time of a frame, and the means of whatever else a game counts in each.
pub struct Stopwatch {
    is_warm: bool,
    since: Instant,
    frames: u32,
    sums: Vec<(&'static str, f64)>,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { is_warm: false, since: Instant::now(), frames: 0, sums: Vec::with_capacity(8) }
    }
}

impl Stopwatch {
    /// Counts a frame. Once there have been enough, it reports and returns true.
    pub fn count_frame(&mut self, figures: &[(&'static str, f64)]) -> bool {
        if self.sums.is_empty() {
            self.sums.extend(figures.iter().map(|&(name, _)| (name, 0.0)));
        }
        self.sums.iter_mut().zip(figures).for_each(|((_, sum), (_, figure))| *sum += figure);
        self.frames += 1;
        let ((frames, time), elapsed) = (if self.is_warm { TIMED } else { WARM_UP }, self.since.elapsed());
        if self.frames < frames || elapsed < time {
            return false;
        }
        if !self.is_warm {
            self.sums.clear();
            (self.is_warm, self.since, self.frames) = (true, Instant::now(), 0);
            return false;
        }
        for &(name, sum) in self.sums.iter().chain(&[("frame_ms", elapsed.as_secs_f64() * 1e3)]) {
            report(name, sum / f64::from(self.frames));
        }
        peak_kib().into_iter().for_each(|peak| report("peak_mib", peak / 1024.0));
        true
    }
}

/// The most memory that the process has had resident, with the graphics driver's. Only Linux says.
fn peak_kib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse().ok())
}
