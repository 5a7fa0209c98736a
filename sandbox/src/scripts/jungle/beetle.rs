use caique::prelude::*;

use super::play;

/// The event that tells a beetle that it has been landed on.
pub(super) const STOMPED: &str = "stomped";

/// Walks to and fro, and turns before a wall or a drop.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Beetle {
    /// Pixels a second, to the right.
    speed: f32,
    sound: Option<Handle<Sound>>,
}

impl Script for Beetle {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (me, map) = (cx.entity()?, cx.entities()?.need_tagged("Level")?);
        let ahead = cx.transform()?.position.truncate() + Vec2::X * 9.0 * self.speed.signum();
        let world = cx.world()?;
        let is_ground =
            |up| world.tile_at(map, Some("Ground"), ahead + Vec2::Y * up).map(|tile| tile.is_some());
        if is_ground(4.0)? || !is_ground(-4.0)? {
            self.speed = -self.speed;
        }
        world.need_mut::<Sprite>(me)?.flip[0] = self.speed < 0.0;
        cx.transform_mut()?.position.x += self.speed * dt;
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let me = cx.entity()?;
        match *event {
            _ if event.named(STOMPED).is_some() => {
                self.speed = 0.0;
                cx.entities()?.remove_component(me, "collider")?;
                cx.entities()?.play_clip(me, "stomped", ClipOptions::ONCE)?;
                play(cx, &self.sound, 1.0)?;
            }
            Event::ClipEnded { entity, .. } if entity == me => _ = cx.entities()?.despawn(me),
            _ => return Ok(false),
        }
        Ok(true)
    }
}
