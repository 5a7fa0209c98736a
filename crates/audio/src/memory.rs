//! Mixing in game time, with no device.

use caique_core::{AudioOutput, Mixer, Reporter, Voice};
use kira::backend::Renderer;

use crate::stage::Stage;

pub(crate) struct Memory {
    stage: Stage,
    renderer: Renderer,
    /// The part of a sample by which the frames so far are longer than what was mixed.
    owed: f64,
    samples: Vec<[f32; 2]>,
}

impl Memory {
    pub(crate) fn new(reporter: Reporter) -> Self {
        let (stage, renderer) = Stage::new(AudioOutput::MEMORY_RATE, false, reporter);
        Self { stage, renderer, owed: 0.0, samples: Vec::new() }
    }
}

impl Mixer for Memory {
    fn play(&mut self, voices: &[Voice], dt: f32) {
        self.stage.play(voices, dt);
        self.owed += f64::from(dt.max(0.0)) * f64::from(AudioOutput::MEMORY_RATE);
        let (start, count) = (self.samples.len(), self.owed.round().max(0.0));
        self.owed -= count;
        self.samples.resize(start + count as usize, [0.0; 2]);
        self.renderer.on_start_processing();
        self.renderer.process(self.samples[start..].as_flattened_mut(), 2);
    }

    fn take_samples(&mut self) -> Vec<[f32; 2]> {
        std::mem::take(&mut self.samples)
    }
}
