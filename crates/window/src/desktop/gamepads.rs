//! Gamepads. GLFW has no events for them, so they are read in each frame.

use caique_core::glam::Vec2;
use caique_core::{GamepadButton, GamepadReading, Stick, Trigger};

/// In GLFW's order.
const BUTTONS: [GamepadButton; 15] = {
    use GamepadButton::*;
    [
        A,
        B,
        X,
        Y,
        LeftBumper,
        RightBumper,
        Back,
        Start,
        Guide,
        LeftThumb,
        RightThumb,
        DpadUp,
        DpadRight,
        DpadDown,
        DpadLeft,
    ]
};

/// Leaves out joysticks whose layout GLFW does not know. An empty slot costs no system call.
pub(super) fn read(glfw: &glfw::Glfw) -> impl Iterator<Item = GamepadReading> {
    (0..).map_while(glfw::JoystickId::from_i32).filter_map(|slot| {
        let state = glfw.get_joystick(slot).get_gamepad_state()?;
        let axis = |at| glfw::GamepadAxis::from_i32(at as i32).map_or(0.0, |axis| state.get_axis(axis));
        let is_down = |button| state.get_button_state(button) == glfw::Action::Press;
        Some(reading(slot as u64, is_down, std::array::from_fn(axis)))
    })
}

/// `axes` are X and Y of the left stick and of the right, with +Y down, and then the triggers, which rest at -1.
fn reading(slot: u64, is_down: impl Fn(glfw::GamepadButton) -> bool, axes: [f32; 6]) -> GamepadReading {
    let mut reading = GamepadReading::new(slot);
    for (theirs, ours) in (0..).map_while(glfw::GamepadButton::from_i32).zip(BUTTONS) {
        reading.set_button(ours, is_down(theirs));
    }
    reading.set_stick(Stick::Left, Vec2::new(axes[0], -axes[1]));
    reading.set_stick(Stick::Right, Vec2::new(axes[2], -axes[3]));
    for (trigger, axis) in [(Trigger::Left, axes[4]), (Trigger::Right, axes[5])] {
        // A trigger that the pad lacks, or has not reported yet, is exactly 0, which would be half pulled.
        if axis != 0.0 {
            reading.set_trigger(trigger, (axis + 1.0) / 2.0);
        }
    }
    reading
}

#[cfg(test)]
mod tests {
    use caique_core::Event::{self, *};
    use caique_core::{GamepadId, InputTracker};

    use super::*;

    const PAD: GamepadId = GamepadId(0);

    /// What follows the news that the pad is there.
    fn events(reading: GamepadReading) -> Vec<Event> {
        let mut events = Vec::new();
        InputTracker::new(true).read_gamepads(&[reading], &mut events);
        events.split_off(1)
    }

    #[test]
    fn each_gamepad_button_is_glfws_of_that_name() {
        for (at, button) in BUTTONS.into_iter().enumerate() {
            let theirs = glfw::GamepadButton::from_i32(at as i32).unwrap();
            assert_eq!(format!("{theirs:?}"), format!("Button{button:?}"));
            assert_eq!(events(reading(3, |held| held == theirs, [0.0; 6])), [GamepadPressed(PAD, button)]);
        }
    }

    #[test]
    fn gamepad_sticks_have_y_up_and_triggers_go_from_zero_to_one() {
        assert_eq!(
            events(reading(0, |_| false, [0.5, -1.0, -0.25, 1.0, 1.0, -0.5])),
            [
                StickMoved(PAD, Stick::Left, Vec2::new(0.5, 1.0)),
                StickMoved(PAD, Stick::Right, Vec2::new(-0.25, -1.0)),
                TriggerMoved(PAD, Trigger::Left, 1.0),
                TriggerMoved(PAD, Trigger::Right, 0.25),
            ]
        );
    }

    #[test]
    fn gamepad_noise_and_missing_triggers_send_nothing() {
        assert_eq!(events(reading(0, |_| false, [1.5e-5, -0.001, 0.0, 0.0, 0.0, -0.999])), []);
    }
}
