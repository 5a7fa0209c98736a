//! `--stats`: a line of JSON for each frame.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use caique_core::{FrameStats, Result};
use serde::Serialize;

use super::output::cannot_write;

/// How every line begins.
pub(super) const MARK: &[u8] = br#"{"scene":""#;

/// The file of `--stats`. Each line is written whole and at once, so it can be followed while the game runs.
pub(super) struct StatsFile {
    file: File,
    path: PathBuf,
    line: Vec<u8>,
}

/// Programs read these keys, so they may only be added to.
#[derive(Serialize)]
struct Line<'a> {
    scene: &'a str,
    loading: bool,
    frame_ms: f64,
    update_ms: f64,
    prepare_ms: f64,
    driver_ms: f64,
    allowance_ms: Option<f64>,
    draw_calls: usize,
    instances: usize,
    deferred: usize,
    assets: usize,
}

impl StatsFile {
    pub(super) fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { file, path: path.to_owned(), line: Vec::new() })
    }

    pub(super) fn write(&mut self, stats: &FrameStats) -> Result {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let line = Line {
            scene: &stats.scene,
            loading: stats.loading,
            frame_ms: milliseconds(stats.frame_time),
            update_ms: milliseconds(stats.update_time),
            prepare_ms: milliseconds(stats.prepare_time),
            driver_ms: milliseconds(stats.driver_time),
            allowance_ms: stats.allowance.map(milliseconds),
            draw_calls: stats.draw_calls,
            instances: stats.instances,
            deferred: stats.update.deferred(),
            assets: stats.assets,
        };
        self.line.clear();
        serde_json::to_writer(&mut self.line, &line).map_err(|cause| cannot_write(&self.path, cause))?;
        self.line.push(b'\n');
        self.file.write_all(&self.line).map_err(|cause| cannot_write(&self.path, cause))
    }
}
