//! What scripts say and hear of the clips that play.

use crate::draw::builders;

/// How [`Entities::play_clip`](crate::Entities::play_clip) plays a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipOptions {
    /// The seconds over which it takes over from the pose before. The default is 0.2.
    pub fade: f32,
    /// Whether it starts again at its end. If not, it holds its last pose and raises [`ClipEnded`](crate::Event::ClipEnded).
    /// With `None`, the default, a sprite's animation follows its own `loop`, and a model's clip loops.
    pub looping: Option<bool>,
    /// 1 is as it was made, and below 0 is backward.
    pub speed: f32,
}

impl ClipOptions {
    /// Over and over.
    pub const LOOP: Self = Self { fade: 0.2, looping: Some(true), speed: 1.0 };
    /// One time.
    pub const ONCE: Self = Self { looping: Some(false), ..Self::LOOP };

    builders! {
        with_fade(fade: f32);
        with_speed(speed: f32);
    }
}

impl Default for ClipOptions {
    fn default() -> Self {
        Self { fade: Self::LOOP.fade, looping: None, speed: Self::LOOP.speed }
    }
}

/// The clip that an entity plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayingClip<'a> {
    /// Its name.
    pub name: &'a str,
    /// How far into it the entity is, in seconds.
    pub time: f32,
    /// Its length in seconds, or 0 while the model is loading.
    pub duration: f32,
}

impl<'a> PlayingClip<'a> {
    /// An answer of these parts.
    pub fn new(name: &'a str, time: f32, duration: f32) -> Self {
        Self { name, time, duration }
    }
}
