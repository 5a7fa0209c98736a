use caique::prelude::*;

/// A fly camera. WASD moves, E and Q rise and sink, and Shift hurries. The mouse looks around while the cursor
/// is captured, or the right button is held. On a gamepad the sticks move and look, the triggers rise and sink, and A
/// hurries.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerController {
    /// Units a second.
    speed: f32,
    /// Radians a pixel.
    sensitivity: f32,
    /// Radians a second, with the stick all the way over.
    turn_speed: f32,
}

impl Default for PlayerController {
    fn default() -> Self {
        Self { speed: 5.0, sensitivity: 0.002, turn_speed: 2.5 }
    }
}

/// Just short of straight up, where turning would have no direction.
const STEEPEST: f32 = 1.55;

/// For games whose app file has none of these, as Parrot's have not.
const ACTIONS: [(&str, &str); 4] = [
    ("move", r#"["WASD", "LeftStick"]"#),
    ("look", r#""RightStick""#),
    (
        "rise",
        r#"[{ "negative": "Q", "positive": "E" }, { "negative": "LeftTrigger", "positive": "RightTrigger" }]"#,
    ),
    ("hurry", r#"["Shift", "GamepadA"]"#),
];

impl Script for PlayerController {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        ACTIONS.iter().try_for_each(|(name, bindings)| cx.add_action(name, Value::from_json(bindings)?))
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (input, conventions) = (cx.input(), cx.conventions());
        let walk = input.vector("move");
        let wish = Vec3::X * walk.x + conventions.forward() * walk.y;
        let rise = Vec3::Y * input.value("rise");
        let speed = if input.is_down("hurry") { 4.0 * self.speed } else { self.speed };
        let is_looking = cx.cursor() == Cursor::Captured || input.is_down(MouseButton::Right);
        let mouse = if is_looking { input.mouse_delta() * self.sensitivity } else { Vec2::ZERO };
        let look = mouse + input.vector("look") * Vec2::new(1.0, -1.0) * self.turn_speed * dt;

        let transform = cx.transform_mut()?;
        if look != Vec2::ZERO {
            let Vec3 { x: pitch, y: yaw, z: roll } = conventions.angles(transform.rotation);
            let pitch = (pitch - look.y).clamp(-STEEPEST, STEEPEST);
            transform.rotation = conventions.rotation(Vec3::new(pitch, yaw - look.x, roll));
        }
        transform.position += (transform.rotation * wish + rise).clamp_length_max(1.0) * speed * dt;
        Ok(())
    }
}
