//! What a script can do with sound.

use glam::Vec3;

use super::Context;
use crate::sound::Track;
use crate::{AudioSource, Entity, Event, SoundId, SoundRequest};

/// Sound. Volumes are linear amplitudes, and fades are in seconds. A stale id is harmless.
impl Context<'_> {
    /// Starts a sound: a path from the asset root, a handle, or a [`SoundRequest`].
    ///
    /// One that has not loaded starts when it has. One that is missing or damaged is reported, and has no length.
    pub fn play_sound(&mut self, sound: impl Into<SoundRequest>) -> SoundId {
        self.services.app.sounds.borrow_mut().play(sound.into(), &self.services.venue, self.assets())
    }

    /// Fades the music over to `sound`, which loops, is in the group `"music"` and outlasts scenes.
    ///
    /// If that is the music already it goes on, and only takes the request's settings.
    pub fn play_music(&mut self, sound: impl Into<SoundRequest>, fade: f32) -> SoundId {
        let request = sound.into().with_fade(fade);
        self.services.app.sounds.borrow_mut().play_music(request, &self.services.venue, self.assets())
    }

    /// The id of the music that was played last.
    pub fn music(&self) -> SoundId {
        self.services.app.sounds.borrow().music()
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade: f32) {
        self.stop_sound(self.music(), fade);
    }

    /// Fades a sound out, and ends it.
    pub fn stop_sound(&mut self, id: SoundId, fade: f32) {
        self.on_track(id, |track| track.stop(fade));
    }

    /// Fades a sound out, and keeps its place.
    pub fn pause_sound(&mut self, id: SoundId, fade: f32) {
        self.on_track(id, |track| track.pause(fade));
    }

    /// Fades a paused sound in again.
    pub fn resume_sound(&mut self, id: SoundId, fade: f32) {
        self.on_track(id, |track| track.resume(fade));
    }

    /// Fades a sound to another volume.
    pub fn set_sound_volume(&mut self, id: SoundId, volume: f32, fade: f32) {
        self.on_track(id, |track| track.volume.go(volume, fade));
    }

    /// Changes a sound's [pitch](SoundRequest::pitch).
    pub fn set_sound_pitch(&mut self, id: SoundId, pitch: f32) {
        self.on_track(id, |track| track.set_pitch(pitch));
    }

    /// Moves a sound to a place in the world.
    pub fn set_sound_position(&mut self, id: SoundId, position: Vec3) {
        self.on_track(id, |track| track.set_position(Some(position)));
    }

    /// Whether a sound plays or waits to load. One that is stopped or paused plays until its fade is over.
    pub fn is_sound_playing(&self, id: SoundId) -> bool {
        self.on_track(id, |track| track.is_playing()) == Some(true)
    }

    /// How many seconds into a sound the game is, or `None` once it has ended.
    pub fn sound_time(&self, id: SoundId) -> Option<f64> {
        self.on_track(id, |track| track.time)
    }

    /// The volume of a group, which is 1 until it is set.
    pub fn group_volume(&self, group: &str) -> f32 {
        self.services.app.sounds.borrow_mut().group_volume(group).value
    }

    /// Fades a group to another volume, in all scenes and playing units.
    pub fn set_group_volume(&mut self, group: &str, volume: f32, fade: f32) {
        self.services.app.sounds.borrow_mut().group_volume(group).go(volume, fade);
    }

    /// The volume of everything.
    pub fn master_volume(&self) -> f32 {
        self.services.app.sounds.borrow().master.value
    }

    /// Fades everything to another volume.
    pub fn set_master_volume(&mut self, volume: f32, fade: f32) {
        self.services.app.sounds.borrow_mut().master.go(volume, fade);
    }

    /// Hears this scene from `position`, or with `None` from the camera again. The listener turns with the camera.
    pub fn set_listener(&mut self, position: Option<Vec3>) {
        self.services.venue.listening_at.set(position);
    }

    /// For scenes: plays this frame of these sources, each at its place in the world. Call it once in each update.
    ///
    /// It writes their `playing` and `time`, raises [`Event::SoundEnded`], and silences any that is no longer given.
    pub fn play_sources<'s>(
        &mut self,
        sources: impl IntoIterator<Item = (Entity, &'s mut AudioSource, Vec3)>,
    ) {
        let ended = {
            let mut player = self.services.app.sounds.borrow_mut();
            let frame = (player.dt.unwrap_or(self.time().dt), self.services.presence());
            player.play_sources(sources.into_iter(), frame, &self.services.venue, self.assets())
        };
        ended.into_iter().for_each(|entity| self.raise_to(entity, Event::sound_ended(entity)));
    }

    fn on_track<T>(&self, id: SoundId, visit: impl FnOnce(&mut Track) -> T) -> Option<T> {
        self.services.app.sounds.borrow_mut().track(id).map(visit)
    }
}
