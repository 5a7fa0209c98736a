use std::f32::consts::TAU;

use caique::prelude::*;

/// The event of a crash, with the lives that are left.
pub(super) const CRASHED: &str = "crashed";

/// The player. It flies toward -Z by the actions `steer` and `dash`, and loses a life at each `Hazard`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Flyer {
    /// Metres a second: ahead, ahead in a dash, and across.
    speed: f32,
    dash: f32,
    steering: f32,
    /// How quickly it comes to those speeds, a second: across, up and ahead.
    agility: Vec3,
    /// The bottom left and top right of where it can fly.
    room: [Vec2; 2],
    /// Radians that it leans for each metre a second.
    lean: f32,
    lives: u32,
    /// The seconds of safety after a crash, and how many of them are left.
    grace: f32,
    safe: f32,
    /// The tint that it blinks in while it is safe.
    flash: Color,
}

impl Script for Flyer {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (me, at) = (cx.entity()?, cx.transform()?.position.truncate());
        let (steer, dashes) = (cx.input().vector("steer"), cx.input().is_down("dash"));
        // It heads for a point up to a metre away, and so slows down before the edges.
        let across = ((at + steer).max(self.room[0]).min(self.room[1]) - at) * self.steering;
        let wish = match self.lives {
            // Down to the water.
            0 => Vec3::NEG_Y * at.y * 3.0,
            _ => across.extend(if dashes { -self.dash } else { -self.speed }),
        };
        let world = cx.world()?;
        let velocity = &mut world.need_mut::<Velocity>(me)?.linear;
        *velocity = wish + (*velocity - wish) * (-self.agility * dt).exp();
        let (lean, effort) = (*velocity * self.lean, (velocity.z / self.speed).powi(2));

        self.safe = (self.safe - dt).max(0.0);
        let roll = TAU * (self.safe / self.grace).powi(4);
        let bird = world.need_tagged("Bird")?;
        world.need_mut::<Transform>(bird)?.rotation =
            Quat::from_scaled_axis(Vec3::new(lean.y, -lean.x / 2.0, 0.0))
                * Quat::from_rotation_z(roll - lean.x);
        let model = world.need_mut::<ModelInstance>(bird)?;
        model.speed = 0.5 + effort;
        model.color = if self.safe % 0.25 > 0.125 { self.flash } else { Color::WHITE };
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let Event::CollisionEntered(contact) = event else { return Ok(false) };
        let (me, world) = (cx.entity()?, cx.world()?);
        let crashes = world.tag(contact.other) == Some("Hazard") && self.safe == 0.0 && self.lives > 0;
        if crashes {
            (self.lives, self.safe) = (self.lives - 1, self.grace);
            world.need_mut::<Velocity>(me)?.linear.z /= 3.0;
            // It would hide the parrot from the camera.
            world.despawn(contact.other);
            cx.raise_to(me, Event::custom(CRASHED, self.lives));
        }
        Ok(crashes)
    }
}
