//! What scripts say and hear of the clips that play.

use std::borrow::Cow;

use crate::draw::builders;

const FADE: f32 = 0.2;

/// How [`Entities::play_clip`](crate::Entities::play_clip) plays a clip.
///
/// ```
/// # use caique_core::ClipOptions;
/// let rewind = ClipOptions::ONCE.with_speed(-2.0).with_fade(0.0);
/// assert_eq!(rewind.looping, Some(false));
/// ```
#[derive(Clone, Debug, PartialEq)]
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
    pub const LOOP: Self = Self { fade: FADE, looping: Some(true), speed: 1.0 };
    /// One time.
    pub const ONCE: Self = Self { fade: FADE, looping: Some(false), speed: 1.0 };

    builders! {
        with_fade(fade: f32);
        with_speed(speed: f32);
    }
}

impl Default for ClipOptions {
    fn default() -> Self {
        Self { fade: FADE, looping: None, speed: 1.0 }
    }
}

/// The clip that an entity plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayingClip<'a> {
    /// Its name.
    pub name: Cow<'a, str>,
    /// How far into it the entity is, in seconds.
    pub time: f32,
    /// Its length in seconds, or 0 while the model is loading.
    pub duration: f32,
}

impl<'a> PlayingClip<'a> {
    /// An answer of these parts.
    #[inline]
    pub fn new(name: impl Into<Cow<'a, str>>, time: f32, duration: f32) -> Self {
        Self { name: name.into(), time, duration }
    }
}
