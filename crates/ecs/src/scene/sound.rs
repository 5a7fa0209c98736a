//! Playing a world's `audio-source` components.

use caique_core::glam::Vec3;
use caique_core::{AudioSource, Context, Entity};

use crate::{World, WorldTransform};

impl World {
    pub(super) fn play_sources(&mut self, cx: &mut Context<'_>) {
        if self.read::<&AudioSource>().into_iter().any(|source| source.spatial && source.is_playing()) {
            self.propagate_transforms();
        }
        let sources = self.query::<(Entity, &mut AudioSource, Option<&WorldTransform>)>().into_iter();
        cx.play_sources(
            sources.map(|(entity, source, at)| {
                (entity, source, at.map_or(Vec3::ZERO, WorldTransform::position))
            }),
        );
    }
}
