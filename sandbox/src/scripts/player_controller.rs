use caique::prelude::*;

/// A fly camera. WASD moves, E and Q rise and sink, and Shift hurries. The mouse looks around while the cursor
/// is captured, or the right button is held.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerController {
    /// Units a second.
    speed: f32,
    /// Radians a pixel.
    sensitivity: f32,
}

impl Default for PlayerController {
    fn default() -> Self {
        Self { speed: 5.0, sensitivity: 0.002 }
    }
}

/// Just short of straight up, where turning would have no direction.
const STEEPEST: f32 = 1.55;

impl Script for PlayerController {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (input, conventions) = (cx.input(), cx.conventions());
        let wish = Vec3::X * input.axis(KeyCode::A, KeyCode::D)
            + conventions.forward() * input.axis(KeyCode::S, KeyCode::W);
        let rise = Vec3::Y * input.axis(KeyCode::Q, KeyCode::E);
        let speed = if input.is_down(KeyCode::LeftShift) { 4.0 * self.speed } else { self.speed };
        let is_looking = cx.cursor() == Cursor::Captured || input.is_down(MouseButton::Right);
        let look = if is_looking { input.mouse_delta() * self.sensitivity } else { Vec2::ZERO };

        let transform = cx.transform_mut()?;
        if look != Vec2::ZERO {
            let Vec3 { x: pitch, y: yaw, z: roll } = conventions.angles(transform.rotation);
            let pitch = (pitch - look.y).clamp(-STEEPEST, STEEPEST);
            transform.rotation = conventions.rotation(Vec3::new(pitch, yaw - look.x, roll));
        }
        transform.position += (transform.rotation * wish + rise).normalize_or_zero() * speed * dt;
        Ok(())
    }
}
