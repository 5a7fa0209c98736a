//! Playing the frame animations of sprites.

use caique_core::{ClipOptions, Entity, Event, ModelInstance, Result, Sprite};

use crate::World;
use crate::storage::PAGE;

impl World {
    /// Moves on every active sprite that plays something. It looks only at those that did so last time, and at
    /// those that have been written since.
    pub(crate) fn animate_sprites(&mut self, dt: f32) {
        for page in 0..self.storage.pages::<Sprite>().len() {
            let drawn = self.canvas.marks.get_mut(page).map(|marks| std::mem::take(&mut marks.unanimated));
            for offset in self.storage.stirred_sprites.take_page(page).or(drawn.unwrap_or_default()).offsets()
            {
                let index = (page * PAGE + offset) as u32;
                if self.storage.get::<Sprite>(index).is_some_and(|sprite| sprite.playing().is_some()) {
                    self.advance_sprite(index, dt);
                }
            }
        }
    }

    fn advance_sprite(&mut self, index: u32, dt: f32) {
        let active = self.storage.ids.entity_at(index).filter(|&entity| self.is_active(entity));
        // This marks it for the next update, active or not.
        let Some((sprite, entity)) = self.storage.get_mut::<Sprite>(index).zip(active) else { return };
        if sprite.advance(dt) {
            let event = Event::clip_ended(entity, sprite.animation().unwrap_or_default());
            self.raise(entity, event);
        }
    }

    /// Plays a clip of the entity's sprite, unless only its model can have it. `None` stops both.
    pub(crate) fn play_sprite_or_model(
        &mut self,
        entity: Entity,
        clip: Option<&str>,
        options: ClipOptions,
    ) -> Result {
        let has_model = self.has::<ModelInstance>(entity);
        match (self.get_mut::<Sprite>(entity), clip) {
            (Some(sprite), Some(clip)) if !has_model || sprite.animations().any(|name| name == clip) => {
                return sprite.play(clip, options);
            }
            (Some(sprite), None) => _ = sprite.set_animation(None),
            _ => {}
        }
        self.play(entity, clip, options)
    }
}
