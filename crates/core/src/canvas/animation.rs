//! The frame animations of a sprite.

use std::sync::Arc;

use glam::UVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::draw::builders;
use crate::value::{MergedByName, checks, interpret};
use crate::{ClipOptions, Error, PlayingClip, Region, Result, Sprite, ValueKind};

/// One picture of a [`SpriteAnimation`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum SpriteFrame {
    /// A cell of the sprite's `grid`. They count from 0 at the top left, row by row.
    Cell(u16),
    /// Any part of the image.
    Region(Region),
}

impl From<u16> for SpriteFrame {
    fn from(cell: u16) -> Self {
        Self::Cell(cell)
    }
}

impl From<Region> for SpriteFrame {
    fn from(region: Region) -> Self {
        Self::Region(region)
    }
}

impl<'de> Deserialize<'de> for SpriteFrame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |value| match value.kind() {
            ValueKind::Number => u16::deserialize(value).map(Self::Cell),
            ValueKind::List => Region::read(value).map(Self::Region),
            _ => Err(value.expected("the number of a cell, or a region: [x, y, width, height]")),
        })
    }
}

/// Pictures that a [`Sprite`] shows one after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SpriteAnimation {
    /// Numbers of cells in the sprite's `grid`, or regions. To hold a picture for longer, repeat it.
    #[serde(deserialize_with = "frames")]
    pub frames: Vec<SpriteFrame>,
    /// Frames a second.
    #[serde(default = "usual_fps", deserialize_with = "checks::positive")]
    #[cfg_attr(feature = "_schemas", schemars(extend("exclusiveMinimum" = 0)))]
    pub fps: f32,
    /// Whether it starts again at its end. If not, it holds its last frame and raises `ClipEnded`.
    #[serde(rename = "loop", default = "yes")]
    pub looping: bool,
}

fn usual_fps() -> f32 {
    10.0
}

fn yes() -> bool {
    true
}

fn frames<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<SpriteFrame>, D::Error> {
    let frames = Vec::deserialize(deserializer)?;
    if frames.is_empty() {
        return Err(Error::new("an animation needs at least one frame").into_serde());
    }
    Ok(frames)
}

impl SpriteAnimation {
    /// Loops `frames` at 10 a second. [`Sprite`] has an example.
    pub fn new(frames: impl IntoIterator<Item = impl Into<SpriteFrame>>) -> Self {
        Self { frames: frames.into_iter().map(Into::into).collect(), fps: usual_fps(), looping: true }
    }

    builders! {
        with_fps(fps: f32);
        with_looping(looping: bool);
    }

    fn duration(&self) -> f64 {
        let duration = self.frames.len() as f64 / f64::from(self.fps);
        if duration.is_normal() { duration.max(0.0) } else { 0.0 }
    }
}

/// A sprite's animations by name, in the order in which they were written. Clones share them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Animations(pub Arc<Vec<(Box<str>, SpriteAnimation)>>);

impl Serialize for Animations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, animation)| (name, animation)))
    }
}

impl<'de> Deserialize<'de> for Animations {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let MergedByName(named) = MergedByName::deserialize(deserializer)?;
        let given = named.iter().filter(|(_, _, value)| !value.is_null());
        let read: Result<_> = given.map(|(name, _, value)| Ok((name.into(), value.decode()?))).collect();
        read.map(|all| Self(Arc::new(all))).map_err(Error::into_serde)
    }
}

/// How far an animation has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default)]
pub(super) struct Progress {
    /// In seconds.
    time: f64,
    /// 1 is as it was made, and below 0 is backward.
    speed: f32,
    /// Whether it starts again at its end, if not as the animation says.
    #[serde(rename = "loop")]
    looping: Option<bool>,
    /// Whether it has reached its end, and said so.
    ended: bool,
}

impl Default for Progress {
    fn default() -> Self {
        Self { time: 0.0, speed: 1.0, looping: None, ended: false }
    }
}

/// What only sprites with a grid or animations have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sheet {
    pub grid: Option<UVec2>,
    pub animations: Animations,
    /// The index of an animation.
    pub playing: Option<(usize, Progress)>,
    /// The frame that `playing` is at, so that drawing need not work it out.
    pub shown: Option<SpriteFrame>,
}

impl Sheet {
    pub(super) fn find(&self, name: &str) -> Result<usize> {
        let names = self.animations.0.iter().map(|(name, _)| &**name);
        names.clone().position(|known| known == name).ok_or_else(|| match names.len() {
            0 => Error::new(format!("there is no animation `{name}`: the sprite has no `animations`")),
            _ => Error::unknown("animation", name, names),
        })
    }

    pub(super) fn show(&mut self, playing: Option<(usize, Progress)>) {
        // A sum of frame times may fall a hair short of the moment that it stands for.
        const SLACK: f64 = 1e-4;
        self.playing = playing;
        self.shown = playing.and_then(|(index, progress)| {
            let SpriteAnimation { frames, fps, looping } = &self.animations.0[index].1;
            let number = (progress.time * f64::from(*fps) + SLACK.copysign(progress.speed.into())) as usize;
            let has_wrapped = number == frames.len() && progress.looping.unwrap_or(*looping);
            frames.get(if has_wrapped { 0 } else { number }).or(frames.last()).copied()
        });
    }
}

/// Animations.
impl Sprite {
    /// Cuts the image into cells of `size` pixels, for [`SpriteFrame::Cell`]. With no region and no animation, the
    /// sprite then shows cell 0.
    #[must_use]
    pub fn with_grid(mut self, size: UVec2) -> Self {
        self.sheet.get_or_insert_default().grid = Some(size.max(UVec2::ONE));
        self
    }

    /// Adds an animation, in place of any of that name. It does not start.
    #[must_use]
    pub fn with_animation(mut self, name: &str, animation: SpriteAnimation) -> Self {
        let sheet = self.sheet.get_or_insert_default();
        let all = Arc::make_mut(&mut sheet.animations.0);
        match all.iter_mut().find(|(known, _)| **known == *name) {
            Some((_, known)) => *known = animation,
            None => all.push((name.into(), animation)),
        }
        sheet.show(sheet.playing);
        self
    }

    /// The names of its animations.
    pub fn animations(&self) -> impl Iterator<Item = &str> {
        self.sheet.iter().flat_map(|sheet| sheet.animations.0.iter()).map(|(name, _)| &**name)
    }

    /// The animation that plays, or that has ended and holds its last frame.
    pub fn animation(&self) -> Option<&str> {
        let sheet = self.sheet.as_deref()?;
        Some(&sheet.animations.0[sheet.playing?.0].0)
    }

    /// The animation that plays and how far it has come, unless it has ended.
    #[inline]
    pub fn playing(&self) -> Option<PlayingClip<'_>> {
        let sheet = self.sheet.as_deref()?;
        let (index, progress) = sheet.playing.filter(|(_, progress)| !progress.ended)?;
        let (name, animation) = &sheet.animations.0[index];
        Some(PlayingClip::new(&**name, progress.time as f32, animation.duration() as f32))
    }

    /// Starts an animation, unless it is the one that plays: so this may be called in every frame. `None` goes back
    /// to the sprite's `region`. It is an error if the sprite has no animation of that name.
    pub fn set_animation<'a>(&mut self, name: impl Into<Option<&'a str>>) -> Result {
        match name.into() {
            name if name == self.animation() => Ok(()),
            Some(name) => self.start(name, |_, _| Progress::default()),
            None => {
                self.sheet.iter_mut().for_each(|sheet| sheet.show(None));
                Ok(())
            }
        }
    }

    /// Plays an animation as `options` say; frames do not fade. One that is playing already goes on from where it is.
    /// It is an error if the sprite has no animation of that name, or the speed is not finite.
    pub fn play(&mut self, name: &str, options: ClipOptions) -> Result {
        if !options.speed.is_finite() {
            return Err(Error::new(format!("the speed of the animation `{name}` is {}", options.speed)));
        }
        self.start(name, |animation, so_far| {
            let start = if options.speed < 0.0 { animation.duration() } else { 0.0 };
            let time = so_far.filter(|so_far| !so_far.ended).map_or(start, |so_far| so_far.time);
            Progress { time, speed: options.speed, looping: options.looping, ended: false }
        })
    }

    fn start(
        &mut self,
        name: &str,
        at: impl FnOnce(&SpriteAnimation, Option<Progress>) -> Progress,
    ) -> Result {
        let Some(sheet) = &mut self.sheet else { return Sheet::default().find(name).map(drop) };
        let index = sheet.find(name)?;
        let so_far = sheet.playing.filter(|(playing, _)| *playing == index).map(|(_, progress)| progress);
        sheet.show(Some((index, at(&sheet.animations.0[index].1, so_far))));
        Ok(())
    }

    /// Moves the animation on by `dt` seconds, and returns whether that ended it. The ECS does this for its sprites.
    pub fn advance(&mut self, dt: f32) -> bool {
        let Some(sheet) = &mut self.sheet else { return false };
        let Some((index, mut progress)) = sheet.playing else { return false };
        let step = f64::from(dt) * f64::from(progress.speed);
        if progress.ended || !step.is_normal() {
            return false;
        }
        let animation = &sheet.animations.0[index].1;
        let (time, duration) = (progress.time + step, animation.duration());
        if progress.looping.unwrap_or(animation.looping) {
            let is_within = (0.0..duration).contains(&time);
            progress.time = if is_within { time } else { time.rem_euclid(duration).max(0.0) };
        } else {
            let slack = duration * 1e-6;
            progress.ended = if step > 0.0 { time >= duration - slack } else { time <= slack };
            progress.time = time.clamp(0.0, duration);
        }
        sheet.show(Some((index, progress)));
        progress.ended
    }
}
