//! The overlay that F3 shows. It exists only while it is shown, and the game can see nothing of it.

mod panel;
mod readings;

use std::time::Duration;

use super::stage::Stage;
use crate::{Frame, FrameStats, Reporter, UpdateReport, catch_panic};
use readings::Readings;

#[derive(Default)]
pub(super) struct Inspector {
    readings: Readings,
    /// The allowance and the update of this unit's scene, in the frame that is under way.
    pub update: (Option<Duration>, UpdateReport),
    /// Each has a frame of its own: the outlines so that nothing hides them, and the panel to be free of the
    /// game's `resolution`.
    outlines: Frame,
    panel: Frame,
    /// The place among the shown scenes of the one that is outlined.
    outlined: Option<usize>,
}

impl Inspector {
    /// Takes in a frame that began at `began`, and should have taken `target` at most.
    pub(super) fn record(&mut self, stats: &FrameStats, began: Duration, target: Duration) {
        self.readings.record(stats, &self.update, began, target);
    }

    /// The scenes must have been drawn. The frontmost with a camera is outlined, so a menu leaves that to its game.
    pub(super) fn draw(&mut self, stage: &Stage, reporter: &Reporter) {
        let (size, scale) = stage.state.pixels();
        let seen = stage
            .shown()
            .enumerate()
            .filter_map(|(at, (scene, frame))| Some((at, scene, frame, frame.camera()?)));
        self.outlined = seen.last().map(|(at, scene, frame, (camera, eye))| {
            self.outlines.begin(frame.conventions(), frame.time());
            self.outlines.set_window(size, scale);
            self.outlines.push_camera(camera, eye);
            reporter.ok(catch_panic(|| scene.draw_colliders(&mut self.outlines)));
            at
        });
        self.panel.begin(Default::default(), 0.0);
        self.panel.set_window(size, scale);
        panel::draw(&self.readings, &mut self.panel);
    }

    /// Adds its frames to those of the shown scenes.
    pub(super) fn join<'a>(&'a self, frames: &mut Vec<&'a Frame>) {
        if let Some(at) = self.outlined.filter(|&at| at < frames.len()) {
            frames.insert(at + 1, &self.outlines);
        }
        frames.push(&self.panel);
    }
}
