//! All the sounds of an app, and the choice of those that are heard.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::Vec3;

use super::music::Music;
use super::source::Link;
use super::track::{Ramp, Track};
use super::{Listener, Sound, SoundId, SoundRequest, Voice};
use crate::asset::Broken;
use crate::{AssetId, Assets, Error, Handle, limits};

pub(super) const EFFECTS: &str = "effects";
/// A voice keeps its turn until another is this much louder, so that two do not flicker.
const LOYALTY: f32 = 1.25;

/// What a scene is doing, as far as its sounds care.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Presence {
    /// It is under another, or has not had its first frame.
    #[default]
    Frozen,
    Playing,
    Paused,
    Left,
}

/// What the sounds of one scene share. They may outlive the scene.
#[derive(Default)]
pub(crate) struct Venue {
    presence: Cell<Presence>,
    pub listener: Cell<Listener>,
    /// Where a script has put the listener, in place of the camera's position.
    pub listening_at: Cell<Option<Vec3>>,
    /// Whether any of its sounds has had a place. Until then, nobody looks for the camera.
    pub has_places: Cell<bool>,
    /// The sources that play, in the order of their entities.
    pub(super) links: RefCell<Vec<Link>>,
}

impl Venue {
    pub(crate) fn set_presence(&self, presence: Presence) {
        self.presence.set(presence);
        if presence == Presence::Left {
            self.links.borrow_mut().clear();
        }
    }
}

struct Group {
    name: Box<str>,
    volume: Ramp,
    /// With the master's, at the start and the end of this frame.
    levels: [f32; 2],
}

struct Candidate {
    rank: f32,
    track: usize,
    gains: [[f32; 2]; 2],
}

pub(crate) struct Player {
    /// In the order of their ids.
    tracks: Vec<Track>,
    last_id: u64,
    pub(super) music: Music,
    groups: Vec<Group>,
    pub master: Ramp,
    /// The length of this frame, which no scene's time scale changes. `None` without an app.
    pub dt: Option<f32>,
    candidates: Vec<Candidate>,
    voices: Vec<Voice>,
    pub broken: Broken,
}

impl Default for Player {
    fn default() -> Self {
        let (tracks, last_id, music, groups, dt, candidates, voices, broken) = Default::default();
        Self { tracks, last_id, music, groups, master: Ramp::FULL, dt, candidates, voices, broken }
    }
}

impl Player {
    /// A track that has not ended.
    pub(crate) fn track(&mut self, id: SoundId) -> Option<&mut Track> {
        let id = self.music.own_id(id);
        let at = self.tracks.binary_search_by_key(&id, |track| track.id).ok()?;
        Some(&mut self.tracks[at]).filter(|track| !track.has_ended)
    }

    /// A stale id, past the limit.
    pub(super) fn add(&mut self, sound: &Handle<Sound>, venue: &Rc<Venue>, assets: &Assets) -> SoundId {
        if self.tracks.len() >= limits::SOUNDS {
            let error = format!("more than the limit of {} sounds would play at once", limits::SOUNDS);
            let help = "look for a script that starts a loop in every frame";
            assets.reporter().report(Error::new(error).with_help(help));
            return SoundId::default();
        }
        self.last_id += 1;
        self.tracks.push(Track::new(SoundId::from_bits(self.last_id), sound.clone(), venue.clone()));
        SoundId::from_bits(self.last_id)
    }

    pub(crate) fn play(&mut self, request: SoundRequest, venue: &Rc<Venue>, assets: &Assets) -> SoundId {
        let Some(sound) = assets.reporter().ok(assets.resolve(&request.sound)) else {
            return SoundId::default();
        };
        let (id, group) =
            (self.add(&sound, venue, assets), self.group(request.group.as_deref().unwrap_or(EFFECTS)));
        if let Some(track) = self.track(id) {
            track.volume.go(request.volume, 0.0);
            track.fade_in(request.fade);
            track.set_pitch(request.pitch);
            track.set_position(request.position);
            (track.looping, track.is_lasting) = (request.looping == Some(true), request.lasting);
            (track.group, track.range) = (group, request.range);
        }
        id
    }

    pub(super) fn group(&mut self, name: &str) -> usize {
        self.groups.iter().position(|group| *group.name == *name).unwrap_or_else(|| {
            self.groups.push(Group { name: name.into(), volume: Ramp::FULL, levels: [1.0; 2] });
            self.groups.len() - 1
        })
    }

    pub(crate) fn group_volume(&mut self, name: &str) -> &mut Ramp {
        let group = self.group(name);
        &mut self.groups[group].volume
    }

    /// Makes the tracks of assets that were loaded again look for their new versions.
    pub(crate) fn reload(&mut self, changed: &[AssetId]) {
        let stale = self.tracks.iter_mut().filter(|track| changed.contains(&track.handle.key().id()));
        stale.for_each(|track| track.sound = None);
    }

    /// Moves every sound on to the end of the frame, and returns those that were heard in it.
    pub(crate) fn advance(&mut self, dt: f32, assets: &Assets) -> &[Voice] {
        self.settle_music(assets);
        let master = self.master.step(dt);
        for group in &mut self.groups {
            let own = group.volume.step(dt);
            group.levels = [0, 1].map(|end| own[end] * master[end]);
        }
        self.candidates.clear();
        for (index, track) in self.tracks.iter_mut().enumerate() {
            if track.stretch.is_none() && !self.music.holds_back(track.id) {
                track.step(dt, track.venue.presence.get(), assets);
            }
            let gains = gains_of(track, self.groups[track.group].levels);
            let loudness = gains.as_flattened().iter().copied().fold(0.0, f32::max);
            let was_heard = std::mem::take(&mut track.was_heard);
            let Some(stretch) = track.stretch else { continue };
            // One that is paused keeps its voice if there is room, and so goes on from the very sample.
            if loudness > 0.0 || (was_heard && !track.has_ended && !stretch.is_moving) {
                let rank = match was_heard || stretch.time == 0.0 {
                    _ if track.id == self.music.id => f32::INFINITY,
                    true => loudness * LOYALTY,
                    false => loudness,
                };
                self.candidates.push(Candidate { rank, track: index, gains });
            }
        }
        self.choose_voices();
        self.tracks.retain_mut(|track| {
            track.stretch = None;
            // That is what stands in for a broken sound.
            if track.sound.as_ref().is_some_and(|sound| sound.frames() == 0) {
                self.broken.note(track.handle.untyped(), assets);
            }
            !track.has_ended
        });
        self.music.forget_ids(|id| !self.tracks.iter().any(|track| track.id == id));
        &self.voices
    }

    /// The loudest, and among equals the newest.
    fn choose_voices(&mut self) {
        if self.candidates.len() > limits::VOICES {
            self.candidates.select_nth_unstable_by(limits::VOICES, |a, b| {
                b.rank.total_cmp(&a.rank).then(b.track.cmp(&a.track))
            });
            self.candidates.truncate(limits::VOICES);
            self.candidates.sort_unstable_by_key(|candidate| candidate.track);
        }
        self.voices.clear();
        for &Candidate { track, gains, .. } in &self.candidates {
            let track = &mut self.tracks[track];
            let (Some(sound), Some(stretch)) = (&track.sound, track.stretch) else { continue };
            track.was_heard = true;
            self.voices.push(Voice {
                id: track.id,
                sound: sound.clone(),
                time: stretch.time,
                pitch: if stretch.is_moving { track.pitch } else { 0.0 },
                looping: track.looping,
                is_mono: track.position.is_some(),
                gains,
            });
        }
    }
}

fn gains_of(track: &mut Track, group: [f32; 2]) -> [[f32; 2]; 2] {
    let now = track.position.map_or([1.0; 2], |at| track.venue.listener.get().hear(at, track.range));
    let ears = [track.ears.unwrap_or(now), now];
    let levels = track.stretch.map_or([0.0; 2], |stretch| stretch.levels);
    // While it waits, the scene may not have placed its listener yet.
    track.ears = track.stretch.is_some_and(|stretch| stretch.is_moving).then_some(now);
    let own = track.sound.as_ref().map_or(0.0, |sound| sound.volume.min(1000.0));
    [0, 1].map(|end| ears[end].map(|ear| ear * levels[end] * group[end] * own))
}
