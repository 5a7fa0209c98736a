//! The 2D scene: a parrot gathers fruit for its chicks.

mod beetle;
mod parrot;

use std::collections::BTreeMap;

use caique::prelude::*;

pub(crate) use beetle::Beetle;
pub(crate) use parrot::Parrot;

/// The event of a fruit that has been picked.
const PICKED: &str = "picked";

/// Goes on the map. It spawns the map's objects, keeps the camera on the player, and keeps the score.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Jungle {
    /// By the class of an object.
    prefabs: BTreeMap<String, Handle<Prefab>>,
    music: Option<Handle<Sound>>,
    fanfare: Option<Handle<Sound>>,
    picked: usize,
    fruit: usize,
    is_won: bool,
}

fn play(cx: &mut Context, sound: &Option<Handle<Sound>>, pitch: f32) -> Result {
    let position = cx.transform()?.position;
    if let Some(sound) = sound {
        cx.play_sound(SoundRequest::new(sound).with_position(position).with_pitch(pitch));
    }
    Ok(())
}

impl Jungle {
    fn show_score(&self, cx: &mut Context) -> Result {
        let world = cx.world()?;
        let [count, bar] = [world.need_tagged("Count")?, world.need_tagged("Bar")?];
        world.need_mut::<Text>(count)?.text = format!("{} / {}", self.picked, self.fruit);
        world.need_mut::<Transform>(bar)?.scale.x = self.picked as f32 / self.fruit.max(1) as f32;
        Ok(())
    }
}

impl Script for Jungle {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        if let Some(music) = &self.music {
            cx.play_music(music, 1.0);
        }
        if cx.is_restored() {
            return Ok(());
        }
        let (map, entities) = (cx.entity()?, cx.entities()?);
        for object in entities.map_objects(map)? {
            let Some(prefab) = self.prefabs.get(&*object.class) else { continue };
            let spawned = entities.spawn_prefab(prefab, Some(map))?;
            entities.world()?.need_mut::<Transform>(spawned)?.position += object.position.extend(0.0);
        }
        self.fruit = entities.find_all("Fruit").len();
        self.show_score(cx)
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match event {
            _ if event.named(PICKED).is_some() => {
                self.picked += 1;
                self.show_score(cx)?;
            }
            Event::CollisionEntered(contact) | Event::CollisionExited(contact)
                if contact.entity == cx.entities()?.need_tagged("Nest")? && !self.is_won =>
            {
                let [banner, nag] =
                    [cx.entities()?.need_tagged("Banner")?, cx.entities()?.need_tagged("Nag")?];
                let is_there = matches!(event, Event::CollisionEntered(_));
                self.is_won = is_there && self.picked == self.fruit;
                cx.entities()?.set_active(nag, is_there && !self.is_won);
                if self.is_won {
                    cx.entities()?.set_active(banner, true);
                    cx.entities()?.play_clip(contact.entity, "cheer", ClipOptions::LOOP)?;
                    cx.stop_music(0.3);
                    if let Some(fanfare) = &self.fanfare {
                        cx.play_sound(fanfare);
                    }
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn on_late_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let (map, half_view, world) = (cx.entity()?, cx.letterbox().size().x / 2.0, cx.world()?);
        let wanted = world.need::<Transform>(world.need_tagged("Parrot")?)?.position.x;
        let bounds = world.map_bounds(map)?;
        let x = &mut world.need_mut::<Transform>(world.need_tagged("Camera")?)?.position.x;
        // It rests while the player is near the middle.
        *x = x
            .max(wanted - 16.0)
            .min(wanted + 16.0)
            .min(bounds.max.x - half_view)
            .max(bounds.min.x + half_view);
        Ok(())
    }
}

/// Sparkles away when the player touches it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Fruit {
    sound: Option<Handle<Sound>>,
}

impl Script for Fruit {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let me = cx.entity()?;
        match *event {
            Event::CollisionEntered(contact) if contact.entity == me => {
                cx.entities()?.remove_component(me, "collider")?;
                cx.entities()?.play_clip(me, "picked", ClipOptions::ONCE)?;
                cx.raise_to(me, Event::custom(PICKED, ()));
                play(cx, &self.sound, 1.0)?;
            }
            Event::ClipEnded { entity, .. } if entity == me => _ = cx.entities()?.despawn(me),
            _ => return Ok(false),
        }
        Ok(true)
    }
}
