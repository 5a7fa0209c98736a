//! The state of one entity's animation, and the pose that follows from it.

use caique_core::{ClipOptions, Model, Transform};
use serde::{Deserialize, Serialize};

/// One clip as it plays.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Track {
    pub clip: String,
    /// The clip's place in the model, once that has loaded.
    #[serde(skip)]
    pub place: Option<usize>,
    /// `None` until it is known where the clip begins, which is at its end if it is played backward.
    pub time: Option<f32>,
    pub speed: f32,
    pub looping: bool,
    pub has_ended: bool,
}

impl Track {
    pub(super) fn new(clip: &str, place: Option<usize>, options: &ClipOptions) -> Self {
        let (speed, looping) = (options.speed, options.looping.unwrap_or(true));
        Self { clip: clip.to_owned(), place, time: None, speed, looping, has_ended: false }
    }

    pub(super) fn duration(&self, model: &Model) -> f32 {
        self.place.map_or(0.0, |place| model.clips()[place].duration())
    }

    pub(super) fn time(&self, duration: f32) -> f32 {
        self.time.unwrap_or(if self.speed < 0.0 { duration } else { 0.0 })
    }

    /// Returns whether this step took it to its end.
    fn advance(&mut self, model: &Model, seconds: f32) -> bool {
        let (duration, step) = (self.duration(model), seconds * self.speed);
        if self.has_ended || !step.is_finite() {
            return false;
        }
        let time = self.time.unwrap_or(if step < 0.0 { duration } else { self.time(duration) }) + step;
        let is_looping = self.looping && duration > 0.0;
        self.time = Some(if is_looping { time.rem_euclid(duration) } else { time.clamp(0.0, duration) });
        self.has_ended = !self.looping && ((step > 0.0 && time >= duration) || (step < 0.0 && time <= 0.0));
        self.has_ended
    }
}

/// What is being left behind.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Fade {
    /// It plays on. With neither this nor `frozen`, the fade is from the rest pose.
    pub track: Option<Track>,
    /// The model's animated nodes, as an interrupted fade left them. So any number of clips cost no more than two.
    pub frozen: Vec<Transform>,
    elapsed: f32,
    length: f32,
}

/// On an entity whose model plays a clip, holds the end of one, or is on its way back to rest.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Player {
    /// `None` is the rest pose.
    pub track: Option<Track>,
    pub fade: Option<Fade>,
}

impl Player {
    /// Goes over to `track` in `length` seconds, from the pose of this moment.
    pub(super) fn switch(
        &mut self,
        track: Option<Track>,
        length: f32,
        model: Option<&Model>,
        poses: &mut Poses,
    ) {
        self.fade = model.filter(|_| length > 0.0).map(|model| match self.fade {
            None => Fade { track: self.track.take(), length, ..Fade::default() },
            Some(_) => {
                let pose = self.pose(model, poses);
                Fade {
                    frozen: model.animated_nodes().map(|node| pose[node]).collect(),
                    length,
                    ..Fade::default()
                }
            }
        });
        self.track = track;
    }

    /// Returns whether the clip has just ended. `speed` bears on clips, and not on the fade.
    pub(super) fn advance(&mut self, model: &Model, dt: f32, speed: f32) -> bool {
        if let Some(fade) = &mut self.fade {
            fade.elapsed += dt;
            fade.track.iter_mut().for_each(|track| _ = track.advance(model, dt * speed));
        }
        self.fade.take_if(|fade| fade.elapsed >= fade.length);
        self.track.as_mut().is_some_and(|track| track.advance(model, dt * speed))
    }

    /// A transform for each node. Only those of the model's animated nodes mean anything.
    pub(super) fn pose<'a>(&self, model: &Model, [pose, before]: &'a mut Poses) -> &'a [Transform] {
        sample(self.track.as_ref(), model, pose);
        if let Some(fade) = &self.fade {
            sample(fade.track.as_ref(), model, before);
            model.animated_nodes().zip(&fade.frozen).for_each(|(node, frozen)| before[node] = *frozen);
            let share = if fade.elapsed < fade.length { (fade.elapsed / fade.length).max(0.0) } else { 1.0 };
            for node in model.animated_nodes() {
                let (from, to) = (before[node], pose[node]);
                pose[node] = Transform {
                    position: from.position.lerp(to.position, share),
                    rotation: from.rotation.slerp(to.rotation, share).normalize(),
                    scale: from.scale.lerp(to.scale, share),
                };
            }
        }
        pose
    }
}

type Poses = [Vec<Transform>; 2];

fn sample(track: Option<&Track>, model: &Model, pose: &mut Vec<Transform>) {
    pose.resize(pose.len().max(model.nodes().len()), Transform::IDENTITY);
    model.animated_nodes().for_each(|node| pose[node] = model.nodes()[node].rest);
    if let Some((track, place)) = track.and_then(|track| Some((track, track.place?))) {
        model.clips()[place].sample(track.time(track.duration(model)), pose);
    }
}
