use caique::prelude::*;

/// A character that goes by the actions `move` and `jump`. The engine stops it at whatever is solid.
#[derive(Serialize, Deserialize)]
pub(crate) struct Walker {
    speed: f32,
    jump: f32,
    gravity: f32,
}

impl Default for Walker {
    fn default() -> Self {
        Self { speed: 11.0, jump: 14.0, gravity: 36.0 }
    }
}

impl Script for Walker {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (me, input) = (cx.entity()?, cx.input());
        let walk = input.vector("move") * self.speed;
        let jumps = input.just_pressed("jump") && cx.entities()?.is_grounded(me);
        let velocity = cx.world()?.need_mut::<Velocity>(me)?;
        let upward = if jumps { self.jump } else { velocity.linear.y - self.gravity * dt };
        velocity.linear = Vec3::new(walk.x, upward, -walk.y);
        Ok(())
    }
}

/// Keeps its entity at an offset from another, a little behind its moves.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Follow {
    target: Required<Entity>,
    offset: Vec3,
}

impl Script for Follow {
    fn on_late_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let Some(target) = cx.entities()?.world_transform(*self.target) else { return Ok(()) };
        let position = &mut cx.transform_mut()?.position;
        *position = position.lerp(Vec3::from(target.translation) + self.offset, 1.0 - (-6.0 * dt).exp());
        Ok(())
    }
}
