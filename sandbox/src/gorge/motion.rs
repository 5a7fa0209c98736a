//! Small motions that know nothing of the game.

use std::f32::consts::TAU;

use caique::prelude::*;

/// Follows an entity, as the camera and the parrot's shadow do.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Trail {
    target: Required<Entity>,
    /// How much of the target's motion it shares along each axis.
    share: Vec3,
    offset: Vec3,
    /// The seconds by which it is behind.
    lag: f32,
}

impl Script for Trail {
    fn on_late_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let (target, world) = (*self.target, cx.world()?);
        let was =
            world.need::<Transform>(target)?.position - world.need::<Velocity>(target)?.linear * self.lag;
        cx.transform_mut()?.position = was * self.share + self.offset;
        Ok(())
    }
}

/// Swings between two places.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sway {
    from: Vec3,
    to: Vec3,
    /// There and back.
    seconds: Required<f32>,
    turns: f32,
}

impl Script for Sway {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        self.turns = (self.turns + dt / *self.seconds).fract();
        cx.transform_mut()?.position = self.from.lerp(self.to, (1.0 - (self.turns * TAU).cos()) / 2.0);
        Ok(())
    }
}

/// A short effect. It scatters copies of a prefab, shrinks its children, and despawns.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Puff {
    piece: Option<Handle<Prefab>>,
    count: u32,
    /// The most metres a second that a piece gains along each axis.
    speed: f32,
    /// The seconds that are left.
    seconds: f32,
}

impl Script for Puff {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let Some(piece) = self.piece.as_ref().filter(|_| !cx.is_restored()) else { return Ok(()) };
        for _ in 0..self.count {
            let throw = Vec3::from_array([(); 3].map(|()| cx.random().range(-1.0..1.0))) * self.speed;
            let (me, world) = (cx.entity()?, cx.world()?);
            let piece = world.spawn_prefab(piece, Some(me))?;
            let velocity = world.need_mut::<Velocity>(piece)?;
            (velocity.linear, velocity.angular) = (velocity.linear + throw, throw * 3.0);
        }
        Ok(())
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (me, entities) = (cx.entity()?, cx.entities()?);
        if dt >= self.seconds {
            entities.despawn(me);
            return Ok(());
        }
        let shrink = (1.0 - dt / self.seconds).sqrt();
        self.seconds -= dt;
        for child in entities.children(me) {
            entities.world()?.need_mut::<Transform>(child)?.scale *= shrink;
        }
        Ok(())
    }
}
