//! The loop's part in sound: it tells each scene's sounds what has become of the scene, and feeds the mixer.

use super::engine::unwired;
use super::playing::Playing;
use super::{App, RunOptions, Services};
use crate::sound::{Listener, Presence};
use crate::{
    Audio, AudioOutput, AudioRequest, Frame, Letterbox, Mixer, Reporter, Result, Severity, catch_panic,
};

/// A run with no real window has no device either.
pub(super) fn open_mixer(
    audio: Option<&dyn Audio>,
    options: &RunOptions,
    is_headless: bool,
    reporter: &Reporter,
) -> Result<Option<Box<dyn Mixer>>> {
    let request = AudioRequest::default().with_reporter(reporter.clone());
    if options.capture_audio {
        let audio = audio.ok_or_else(|| unwired("audio module", "audio"))?;
        return audio.open(&request.with_output(AudioOutput::Memory)).map(Some);
    }
    let opened = audio.filter(|_| !is_headless).map(|audio| audio.open(&request)).transpose();
    let lesser =
        opened.map_err(|error| error.with_context("there is no sound").with_severity(Severity::Warning));
    Ok(reporter.ok(lesser).flatten())
}

impl Services {
    /// What the scene is doing, if it is in front.
    pub(crate) fn presence(&self) -> Presence {
        if self.pace.is_paused { Presence::Paused } else { Presence::Playing }
    }
}

impl Playing {
    pub(super) fn tell_sounds(&mut self, presence: Presence) {
        let venue = &self.services.venue;
        venue.set_presence(if self.is_stopped { Presence::Left } else { presence });
        if !venue.has_places.get() || self.is_stopped || presence == Presence::Left {
            return;
        }
        let ((pixels, scale), conventions) = (self.services.unit.pixels(), self.services.conventions);
        let entities = self.scene.entities().map(|entities| &*entities);
        let camera = entities.and_then(|entities| {
            let (entity, camera) = entities.camera()?;
            Some((camera, entities.world_transform(entity)?))
        });
        let camera = camera.as_ref().map(|(camera, at)| (camera, *at));
        let mut listener = match camera.or_else(|| self.frame.as_ref().and_then(Frame::camera)) {
            Some((camera, at)) => {
                let size = Letterbox::new(pixels, scale, Some(camera)).size();
                Listener::at(camera, at, size, conventions).unwrap_or(venue.listener.get())
            }
            None => Listener::default(),
        };
        listener.position = venue.listening_at.get().unwrap_or(listener.position);
        venue.listener.set(listener);
    }
}

impl App {
    pub(super) fn play_sounds(&mut self, dt: f32) {
        self.units.iter_mut().for_each(|unit| unit.stage.tell_sounds());
        let mut player = self.game.state.sounds.borrow_mut();
        let voices = player.advance(dt, &self.game.assets);
        self.mixer.take_if(|mixer| {
            let played = catch_panic(|| {
                mixer.play(voices, dt);
                Ok(())
            });
            self.game.assets.reporter().ok(played).is_none()
        });
    }

    /// Removes and returns the sound of the frames since the last call: left and right, at
    /// [`AudioOutput::MEMORY_RATE`]. There is none without [`RunOptions::capture_audio`].
    pub fn take_audio(&mut self) -> Vec<[f32; 2]> {
        self.mixer.as_mut().map(|mixer| mixer.take_samples()).unwrap_or_default()
    }
}
