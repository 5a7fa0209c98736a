//! Starting, stopping and advancing clips.

use caique_core::{Clip, ClipOptions, Entities, Entity, Error, Event, PlayingClip, Result};

use super::Rig;
use super::player::{Player, Track};
use crate::World;

impl World {
    /// Plays a clip, or with `None` goes back to the rest pose.
    pub(crate) fn play(&mut self, entity: Entity, clip: Option<&str>, options: ClipOptions) -> Result {
        if !options.speed.is_finite() || !options.fade.is_finite() {
            return Err(Error::new("the speed and the fade of a clip must be finite"));
        }
        self.refresh_and_report(entity);
        if clip.is_some() && self.contains(entity) && !self.has::<Rig>(entity) {
            return Err(Error::new(format!(
                "{} has no `model` or `sprite`, so it has no clips",
                self.describe(entity)
            )));
        }
        self.start_clip(entity, clip, options)
    }

    pub(super) fn start_clip(&mut self, entity: Entity, clip: Option<&str>, options: ClipOptions) -> Result {
        let track = self.get_mut::<Player>(entity).and_then(|player| player.track.as_mut());
        match track {
            None if clip.is_none() => return Ok(()),
            Some(track) if Some(track.clip.as_str()) == clip && !track.has_ended => {
                (track.speed, track.looping) = (options.speed, options.looping.unwrap_or(true));
                return Ok(());
            }
            _ => {}
        }
        let Some(rig) = self.get::<Rig>(entity) else { return Ok(()) };
        let model = rig.model.clone();
        let place = model.as_ref().zip(clip).map(|(model, clip)| model.need_clip(clip)).transpose();
        let place = place.map_err(|error| error.with_context(rig.applied.resource.untyped().reference()))?;
        let mut player = self.remove::<Player>(entity).unwrap_or_default();
        let track = clip.map(|clip| Track::new(clip, place, &options));
        player.switch(track, options.fade, model.as_deref(), &mut self.model_scratch.poses);
        self.insert(entity, player);
        self.advance_clips(entity, None);
        Ok(())
    }

    /// Finds what the entity plays among the clips of a model that has just arrived, or changed.
    pub(super) fn bind_player(&mut self, entity: Entity, rig: &Rig) -> Result {
        let Some((model, player)) = rig.model.as_ref().zip(self.get_mut::<Player>(entity)) else {
            return Ok(());
        };
        if let Some(fade) = &mut player.fade {
            fade.track.iter_mut().for_each(|track| track.place = model.need_clip(&track.clip).ok());
            fade.frozen.truncate(if fade.frozen.len() == model.animated_nodes().len() {
                usize::MAX
            } else {
                0
            });
        }
        let Some(track) = &mut player.track else { return Ok(()) };
        let found = model.need_clip(&track.clip);
        track.place = found.as_ref().ok().copied();
        found.map(drop)
    }

    pub(crate) fn clip_names(&self, entity: Entity) -> Vec<&str> {
        let model = self.get::<Rig>(entity).and_then(|rig| rig.model.as_deref());
        model.iter().flat_map(|model| model.clips()).map(Clip::name).collect()
    }

    pub(crate) fn current_clip(&self, entity: Entity) -> Option<PlayingClip<'_>> {
        let (model, track) = (&self.get::<Rig>(entity)?.model, self.get::<Player>(entity)?.track.as_ref()?);
        let duration = model.as_ref().map_or(0.0, |model| track.duration(model));
        let is_playing = !track.has_ended && (model.is_none() || track.place.is_some());
        is_playing.then(|| PlayingClip::new(&track.clip, track.time(duration), duration))
    }

    /// Moves the nodes of every active entity that plays something.
    pub(super) fn animate(&mut self, dt: f32) {
        self.visit_where::<Player, Player>(
            |playing, _| playing,
            |world, entity| {
                if world.is_active(entity) {
                    world.advance_clips(entity, Some(dt));
                }
            },
        );
    }

    /// Poses the entity's nodes, after `dt` seconds or as they are due now.
    fn advance_clips(&mut self, entity: Entity, dt: Option<f32>) {
        let index = entity.index();
        let Some(rig) = self.storage.get_mut::<Rig>(index) else { return };
        // Taken out and put back, so that other columns can be written meanwhile.
        let Some(model) = rig.model.take() else { return };
        let (nodes, speed) = (std::mem::take(&mut rig.nodes), rig.applied.speed);
        if let Some(player) = self.storage.get_mut::<Player>(index) {
            let has_ended = dt.is_some_and(|dt| player.advance(&model, dt, speed));
            let ended = player.track.as_ref().filter(|track| has_ended && track.place.is_some());
            let event = ended.map(|track| Event::clip_ended(entity, track.clip.as_str()));
            let is_at_rest = player.track.is_none() && player.fade.is_none();
            let pose = player.pose(&model, &mut self.model_scratch.poses);
            for node in model.animated_nodes() {
                if self.storage.ids.contains(nodes[node]) {
                    self.storage.insert(nodes[node].index(), pose[node]);
                }
            }
            event.into_iter().for_each(|event| self.raise(entity, event));
            if is_at_rest {
                self.remove::<Player>(entity);
            }
        }
        if let Some(rig) = self.storage.get_mut::<Rig>(index) {
            (rig.model, rig.nodes) = (Some(model), nodes);
        }
    }
}
