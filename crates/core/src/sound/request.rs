//! What scripts say to start a sound, and what they get back.

use glam::Vec3;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Sound;
use crate::draw::builders;
use crate::{Handle, Value};

/// Names one playing of a sound. An app never gives one id to two, and a stale id is harmless.
///
/// The default is stale. So is an id that has been through a save, where it is `null`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(u64);

impl SoundId {
    /// The id as a number, for a script language. It means nothing in another run.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The way back from [`to_bits`](Self::to_bits). With no app, it names a [`Voice`](crate::Voice).
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl Serialize for SoundId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_none()
    }
}

impl<'de> Deserialize<'de> for SoundId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self::default())
    }
}

/// A sound to [play](crate::Context::play_sound), and how. A path or a handle converts to one.
///
/// ```
/// use caique_core::{Context, SoundId, SoundRequest};
///
/// fn hum(cx: &mut Context) -> SoundId {
///     cx.play_sound(SoundRequest::new("motor.ogg").with_looping(true).with_fade(0.5))
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoundRequest {
    /// A handle, or whatever a file could write for one.
    pub sound: Value,
    /// Multiplies the amplitude. The default is 1.
    pub volume: f32,
    /// Multiplies the speed, and so the frequency: 2 is an octave up. It is kept from 0.01 to 16.
    pub pitch: f32,
    /// Whether it starts again at its end. By default music does, and nothing else.
    pub looping: Option<bool>,
    /// The seconds over which it rises from silence.
    pub fade: f32,
    /// The volume group: any name. The default is `"music"` for music, and otherwise `"effects"`.
    pub group: Option<String>,
    /// Where it is in the world. Without a place, it is heard as it was recorded.
    pub position: Option<Vec3>,
    /// The distance from its place at which it is no longer heard; see [`AudioSource::range`](crate::AudioSource::range).
    pub range: Option<f32>,
    /// Whether it plays on when its scene is left, frozen or paused. Music always does.
    pub lasting: bool,
}

impl SoundRequest {
    /// Plays the sound of a handle, or of a path from the asset root, once and as it is.
    pub fn new(sound: impl Into<Self>) -> Self {
        sound.into()
    }

    builders! {
        with_volume(volume: f32);
        with_pitch(pitch: f32);
        with_looping(looping: bool);
        with_fade(fade: f32);
        with_position(position: Vec3);
        with_range(range: f32);
        with_lasting(lasting: bool);
    }

    /// Sets [`group`](Self::group).
    #[must_use]
    pub fn with_group(self, group: impl Into<String>) -> Self {
        Self { group: Some(group.into()), ..self }
    }
}

impl From<Value> for SoundRequest {
    fn from(sound: Value) -> Self {
        Self {
            sound,
            volume: 1.0,
            pitch: 1.0,
            looping: None,
            fade: 0.0,
            group: None,
            position: None,
            range: None,
            lasting: false,
        }
    }
}

impl From<&str> for SoundRequest {
    fn from(path: &str) -> Self {
        Value::from(path).into()
    }
}

impl From<String> for SoundRequest {
    fn from(path: String) -> Self {
        Value::from(path).into()
    }
}

impl From<Handle<Sound>> for SoundRequest {
    fn from(sound: Handle<Sound>) -> Self {
        Value::from(sound).into()
    }
}

impl From<&Handle<Sound>> for SoundRequest {
    fn from(sound: &Handle<Sound>) -> Self {
        sound.clone().into()
    }
}
