//! One playing of a sound, in game time.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;

use super::{Presence, Sound, SoundId, Venue};
use crate::{AssetState, Assets, Handle};

/// When its scene is left, a sound with no more seconds than these to go is heard to its end.
const RINGS_OUT: f64 = 2.0;
/// The seconds over which any other fades.
const FAREWELL: f32 = 0.25;
const LOUDEST: f32 = 1000.0;

/// An amplitude on its way, in a straight line, to another.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    pub value: f32,
    target: f32,
    seconds: f32,
}

impl Ramp {
    pub(super) const FULL: Self = Self { value: 1.0, target: 1.0, seconds: 0.0 };

    /// To ask again for where it is going changes nothing, so a script may ask in every frame.
    pub(crate) fn go(&mut self, target: f32, seconds: f32) {
        let target = if target > 0.0 { target.min(LOUDEST) } else { 0.0 };
        let seconds = seconds.max(0.0);
        let is_on_its_way = target == self.target && self.seconds > 0.0;
        self.seconds = if is_on_its_way { self.seconds.min(seconds) } else { seconds };
        self.target = target;
        self.step(0.0);
    }

    /// Returns the values before and after.
    pub(super) fn step(&mut self, dt: f32) -> [f32; 2] {
        let before = self.value;
        if dt >= self.seconds {
            (self.value, self.seconds) = (self.target, 0.0);
        } else {
            self.value += (self.target - self.value) * dt / self.seconds;
            self.seconds -= dt;
        }
        [before, self.value]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Course {
    Play,
    Pause,
    Stop,
}

/// What a track did in one frame.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub time: f64,
    /// At the start and at the end.
    pub levels: [f32; 2],
    pub is_moving: bool,
}

pub(crate) struct Track {
    pub(super) id: SoundId,
    pub(super) handle: Handle<Sound>,
    /// `None` while it loads. The track waits.
    pub(super) sound: Option<Arc<Sound>>,
    pub time: f64,
    pub volume: Ramp,
    /// The fades of starting, pausing and stopping.
    envelope: Ramp,
    course: Course,
    pub(super) pitch: f32,
    pub(super) looping: bool,
    pub(super) group: usize,
    pub(super) position: Option<Vec3>,
    pub(super) range: Option<f32>,
    pub(super) venue: Rc<Venue>,
    pub(super) is_lasting: bool,
    /// What starts during a pause is a menu's, and plays.
    pub(super) defies_pause: bool,
    is_orphan: bool,
    was_held: bool,
    pub(super) has_ended: bool,
    /// Set once it has been stepped in this frame.
    pub(super) stretch: Option<Stretch>,
    /// What its place gave to each ear in the last frame.
    pub(super) ears: Option<[f32; 2]>,
    pub(super) was_heard: bool,
}

impl Track {
    pub(super) fn new(id: SoundId, handle: Handle<Sound>, venue: Rc<Venue>) -> Self {
        Self {
            id,
            handle,
            sound: None,
            time: 0.0,
            volume: Ramp::FULL,
            envelope: Ramp::FULL,
            course: Course::Play,
            pitch: 1.0,
            looping: false,
            group: 0,
            position: None,
            range: None,
            venue,
            is_lasting: false,
            defies_pause: true,
            is_orphan: false,
            was_held: false,
            has_ended: false,
            stretch: None,
            ears: None,
            was_heard: false,
        }
    }

    pub(crate) fn set_pitch(&mut self, pitch: f32) {
        self.pitch = if pitch.is_nan() { 1.0 } else { pitch.clamp(0.01, 16.0) };
    }

    pub(crate) fn set_position(&mut self, position: Option<Vec3>) {
        self.position = position;
        self.venue.has_places.set(self.venue.has_places.get() || position.is_some());
    }

    pub(super) fn fade_in(&mut self, seconds: f32) {
        self.envelope.go(0.0, 0.0);
        self.envelope.go(1.0, seconds);
    }

    pub(crate) fn stop(&mut self, fade: f32) {
        self.steer(Course::Stop, fade);
    }

    pub(crate) fn pause(&mut self, fade: f32) {
        self.steer(Course::Pause, fade);
    }

    pub(crate) fn resume(&mut self, fade: f32) {
        self.steer(Course::Play, fade);
    }

    /// There is no way back from stopping.
    fn steer(&mut self, course: Course, fade: f32) {
        if self.course != Course::Stop || course == Course::Stop {
            self.course = course;
            self.envelope.go(if course == Course::Play { 1.0 } else { 0.0 }, fade);
            self.has_ended |= course == Course::Stop && !self.is_playing();
        }
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.course == Course::Stop
    }

    pub(crate) fn is_playing(&self) -> bool {
        !self.has_ended && (self.course == Course::Play || self.envelope.value > 0.0)
    }

    /// Moves on by one frame of a scene that is so present.
    pub(super) fn step(&mut self, dt: f32, presence: Presence, assets: &Assets) {
        if self.sound.is_none() {
            self.sound = match assets.poll(&self.handle) {
                AssetState::Loading => None,
                AssetState::Ready(sound) => Some(sound),
                _ => Some(Arc::new(Sound::silence())),
            };
        }
        let duration = self.sound.as_deref().map(Sound::duration);
        let is_held = self.follow_scene(presence, duration);
        let duration = duration.filter(|_| !is_held && self.is_playing());
        let mut stretch = Stretch { time: self.time, levels: [0.0; 2], is_moving: false };
        if let Some(duration) = duration {
            let wrap = |time: f64| if self.looping && duration > 0.0 { time % duration } else { time };
            stretch.time = wrap(self.time);
            self.time = wrap(stretch.time + f64::from(dt) * f64::from(self.pitch));
            let (volume, envelope) = (self.volume.step(dt), self.envelope.step(dt));
            stretch.is_moving = stretch.time < duration;
            if stretch.is_moving {
                stretch.levels = [0, 1].map(|end| volume[end] * envelope[end]);
            }
            self.has_ended |= !self.looping && self.time >= duration;
        }
        self.has_ended |= self.is_stopping() && (duration.is_none() || !self.is_playing());
        self.stretch = Some(stretch);
    }

    /// Returns whether its scene holds it still.
    fn follow_scene(&mut self, presence: Presence, duration: Option<f64>) -> bool {
        if self.is_lasting {
            return false;
        }
        self.is_orphan |= presence == Presence::Left;
        if self.is_orphan {
            let is_long = |duration| (duration - self.time) / f64::from(self.pitch) > RINGS_OUT;
            if self.was_held || self.course == Course::Pause {
                self.stop(0.0);
            } else if self.looping || duration.is_some_and(is_long) {
                self.stop(FAREWELL);
            }
            return false;
        }
        self.defies_pause &= presence != Presence::Playing;
        self.was_held = presence == Presence::Frozen || (presence == Presence::Paused && !self.defies_pause);
        self.was_held
    }
}
