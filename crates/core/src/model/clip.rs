//! Animation clips, and the pose that one gives at a moment.

use glam::{Quat, Vec4};

use crate::{Error, Result, Transform};

/// The part of a node's transform that a [`Channel`] sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChannelTarget {
    /// The position, from `x`, `y` and `z`.
    Position,
    /// The rotation, from a quaternion.
    Rotation,
    /// The scale, from `x`, `y` and `z`.
    Scale,
}

/// How a [`Channel`] goes from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// It holds each key until the next.
    Step,
    /// At an even pace. A rotation takes the shorter way.
    Linear,
    /// Along a Hermite spline. Each key has three values: the slope in, the value, and the slope out.
    CubicSpline,
}

/// The keys of one part of one node's transform. [`Model`](super::Model) has an example.
#[derive(Clone, Debug)]
pub struct Channel {
    node: usize,
    target: ChannelTarget,
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<Vec4>,
}

impl Channel {
    /// A channel for the node at this place in its model. `times` are in seconds, and do not go back.
    ///
    /// It is an error if they do, if there are none, if the values do not match them, or if a number is not finite.
    pub fn new(
        node: usize,
        target: ChannelTarget,
        interpolation: Interpolation,
        times: Vec<f32>,
        mut values: Vec<Vec4>,
    ) -> Result<Self> {
        let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || values.len() != times.len() * per_key {
            let (keys, given) = (times.len(), values.len());
            return Err(Error::new(format!(
                "a channel has {given} values for {keys} keys, not {per_key} each"
            )));
        }
        if !times.iter().all(|time| time.is_finite()) || !values.iter().all(|value| value.is_finite()) {
            return Err(Error::new("a channel has a number that is not finite"));
        }
        if let Some(key) = times.windows(2).position(|pair| pair[1] < pair[0]) {
            return Err(Error::new(format!(
                "key {} of a channel is earlier than the key before it",
                key + 1
            )));
        }
        if target == ChannelTarget::Rotation && per_key == 1 {
            values.iter_mut().for_each(|value| *value = value.normalize_or(Vec4::W));
        }
        Ok(Self { node, target, interpolation, times, values })
    }

    fn sample(&self, time: f32) -> Vec4 {
        let (values, is_cubic) = (&self.values, self.interpolation == Interpolation::CubicSpline);
        let value = |key: usize| if is_cubic { values[key * 3 + 1] } else { values[key] };
        let next = self.times.partition_point(|&key| key <= time);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(next.saturating_sub(1));
        }
        let (from, to, span) = (value(next - 1), value(next), self.times[next] - self.times[next - 1]);
        let t = (time - self.times[next - 1]) / span;
        if is_cubic {
            let (leaving, arriving, u) = (values[next * 3 - 1] * span, values[next * 3] * span, 1.0 - t);
            (from * (1.0 + 2.0 * t) + leaving * t) * u * u + (to * (1.0 + 2.0 * u) - arriving * u) * t * t
        } else if self.target == ChannelTarget::Rotation {
            Quat::from_vec4(from).slerp(Quat::from_vec4(to), t).into()
        } else {
            from.lerp(to, t)
        }
    }
}

/// A named movement of a model's nodes. [`Model`](super::Model) has an example.
#[derive(Clone, Debug)]
pub struct Clip {
    name: String,
    duration: f32,
    channels: Vec<Channel>,
}

impl Clip {
    /// A clip that lasts from 0 until its last key.
    pub fn new(name: impl Into<String>, channels: Vec<Channel>) -> Self {
        let duration =
            channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        Self { name: name.into(), duration, channels }
    }

    /// What it is played by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Writes the values at `time` into `pose`, which has a transform for each node of the model. What has no
    /// channel is left as it is. Before its first key and after its last, a channel holds that key.
    pub fn sample(&self, time: f32, pose: &mut [Transform]) {
        for channel in &self.channels {
            let (Some(node), value) = (pose.get_mut(channel.node), channel.sample(time)) else { continue };
            match channel.target {
                ChannelTarget::Position => node.position = value.truncate(),
                ChannelTarget::Rotation => node.rotation = Quat::from_vec4(value.normalize_or(Vec4::W)),
                ChannelTarget::Scale => node.scale = value.truncate(),
            }
        }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = usize> {
        self.channels.iter().map(|channel| channel.node)
    }
}
