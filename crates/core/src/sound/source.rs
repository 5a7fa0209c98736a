//! The `audio-source` component, and the playing of it.

use std::rc::Rc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::player::EFFECTS;
use super::{Player, Presence, Sound, SoundId, Venue};
use crate::draw::builders;
use crate::value::checks;
use crate::{Assets, Entity, Handle};

/// Plays a sound for as long as its entity is alive and active. A change to any key is heard at once.
///
/// ```
/// use caique_core::{Assets, AudioSource, Sound};
///
/// let hum = Assets::default().add(Sound::mono(8000, vec![0.1; 800])?);
/// assert!(AudioSource::new(hum).with_looping(true).with_spatial(true).is_playing());
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AudioSource {
    /// What it plays.
    pub sound: Handle<Sound>,
    /// Multiplies the amplitude.
    #[serde(default = "one", deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(extend("minimum" = 0)))]
    pub volume: f32,
    /// Multiplies the speed, and so the frequency: 2 is an octave up. It is kept from 0.01 to 16.
    #[serde(default = "one", deserialize_with = "checks::positive")]
    #[cfg_attr(feature = "_schemas", schemars(extend("exclusiveMinimum" = 0)))]
    pub pitch: f32,
    /// Whether it starts again at its end.
    #[serde(default, rename = "loop")]
    pub looping: bool,
    /// Whether it starts by itself, in the entity's first frame.
    #[serde(default = "yes")]
    pub autoplay: bool,
    /// Whether it is heard from the entity's place.
    #[serde(default)]
    pub spatial: bool,
    /// The distance at which a spatial sound is no longer heard. The default is 50, or under an orthographic camera
    /// three times the distance from the view's centre to its corner.
    #[serde(default, deserialize_with = "checks::positive")]
    #[cfg_attr(feature = "_schemas", schemars(extend("exclusiveMinimum" = 0)))]
    pub range: Option<f32>,
    /// The volume group: any name.
    #[serde(default = "effects")]
    pub group: String,
    /// Whether it plays now; `None` leaves that to `autoplay`. Set it to start or stop. It turns false at the end.
    #[serde(default)]
    pub playing: Option<bool>,
    /// Seconds into the sound. Set it to seek.
    #[serde(default)]
    pub time: f64,
    /// The sound that has played to its end. With `autoplay`, any other `sound` then starts. Saves write it.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "checks::optional_handle")]
    ended: Option<Handle<Sound>>,
}

pub(super) fn one() -> f32 {
    1.0
}

fn yes() -> bool {
    true
}

fn effects() -> String {
    EFFECTS.into()
}

impl AudioSource {
    /// Plays `sound` once, at once.
    pub fn new(sound: Handle<Sound>) -> Self {
        Self {
            sound,
            volume: one(),
            pitch: one(),
            looping: false,
            autoplay: yes(),
            spatial: false,
            range: None,
            group: effects(),
            playing: None,
            time: 0.0,
            ended: None,
        }
    }

    builders! {
        with_volume(volume: f32);
        with_pitch(pitch: f32);
        with_looping(looping: bool);
        with_autoplay(autoplay: bool);
        with_spatial(spatial: bool);
        with_range(range: f32);
    }

    /// Sets [`group`](Self::group).
    #[must_use]
    pub fn with_group(self, group: impl Into<String>) -> Self {
        Self { group: group.into(), ..self }
    }

    /// Whether it plays, or will in the next frame in which its entity is active.
    pub fn is_playing(&self) -> bool {
        let has_next = self.autoplay && self.ended.as_ref().is_some_and(|ended| *ended != self.sound);
        has_next || self.playing.unwrap_or(self.autoplay)
    }
}

/// Ties a source that plays to its track.
pub(super) struct Link {
    entity: Entity,
    track: SoundId,
    /// The source's `time`, as it was left. Any other is a script's.
    time: f64,
    is_seen: bool,
}

impl Player {
    /// Plays one frame of a scene's sources, and stops those that are no longer among them.
    ///
    /// Their tracks are stepped here, so that the components are as a save at the frame's end needs them.
    pub(crate) fn play_sources<'a>(
        &mut self,
        sources: impl Iterator<Item = (Entity, &'a mut AudioSource, Vec3)>,
        (dt, presence): (f32, Presence),
        venue: &Rc<Venue>,
        assets: &Assets,
    ) -> Vec<Entity> {
        let (mut links, mut ended) = (venue.links.borrow_mut(), Vec::new());
        for (entity, source, position) in sources.filter(|(_, source, _)| source.is_playing()) {
            if let Some(ended) = source.ended.as_ref().filter(|_| source.playing == Some(false))
                && assets.are_same(ended, &source.sound) == Some(true)
            {
                source.ended = Some(source.sound.clone());
                continue;
            }
            let at = match links.binary_search_by_key(&entity, |link| link.entity) {
                Ok(at) => at,
                Err(at) => {
                    // No time equals this one, so the track starts as it does after a seek.
                    links.insert(
                        at,
                        Link { entity, track: SoundId::default(), time: f64::NAN, is_seen: false },
                    );
                    at
                }
            };
            let link = &mut links[at];
            self.restart_if_edited(link, source, venue, assets);
            let group = self.group(&source.group);
            let time = self.track(link.track).and_then(|track| {
                track.volume.go(source.volume, 0.0);
                track.set_pitch(source.pitch);
                track.set_position(source.spatial.then_some(position));
                (track.looping, track.range, track.group) = (source.looping, source.range, group);
                track.step(dt, presence, assets);
                (!track.has_ended).then_some(track.time)
            });
            (source.playing, source.time) = (Some(time.is_some()), time.unwrap_or(0.0));
            source.ended = time.is_none().then(|| source.sound.clone());
            (link.time, link.is_seen) = (source.time, time.is_some());
            ended.extend(time.is_none().then_some(entity));
        }
        links.retain_mut(|link| {
            if !link.is_seen {
                self.track(link.track).into_iter().for_each(|track| track.stop(0.0));
            }
            std::mem::take(&mut link.is_seen)
        });
        ended
    }

    fn restart_if_edited(
        &mut self,
        link: &mut Link,
        source: &mut AudioSource,
        venue: &Rc<Venue>,
        assets: &Assets,
    ) {
        let is_sought = source.time != link.time;
        let old = self.track(link.track);
        if let Some(track) = old.as_ref().filter(|track| track.handle != source.sound)
            && assets.are_same(&track.handle, &source.sound) == Some(true)
        {
            source.sound = track.handle.clone();
        }
        if !is_sought && old.as_ref().is_none_or(|track| track.handle == source.sound) {
            return;
        }
        old.into_iter().for_each(|track| track.stop(0.0));
        link.track = self.add(&source.sound, venue, assets);
        let group = self.group(&source.group);
        if let Some(track) = self.track(link.track) {
            track.time = if is_sought && source.time.is_finite() { source.time.max(0.0) } else { 0.0 };
            // One that only goes on, as from a save, was not started during a pause.
            (track.defies_pause, track.group) = (track.time == 0.0, group);
        }
    }
}
