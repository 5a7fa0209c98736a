//! Gamepads. GLFW has no events for them, so they are read in each frame and compared with what was sent.

use caique_core::glam::Vec2;
use caique_core::{Event, GamepadButton, GamepadId, Stick, Trigger};

/// As many as GLFW has room for.
const SLOTS: usize = 16;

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

/// Positions are rounded to so many steps from rest to the end, so that the noise of a sensor is seldom an event.
const STEPS: f32 = 256.0;

/// A pad as GLFW gives it.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    buttons: [bool; BUTTONS.len()],
    /// X and Y of the left stick and of the right, with +Y down, and then the triggers, which rest at -1.
    axes: [f32; 6],
}

/// `None` for an empty slot, and for a joystick whose layout GLFW does not know. An empty slot costs no system call.
pub(super) fn read(glfw: &glfw::Glfw) -> [Option<Reading>; SLOTS] {
    std::array::from_fn(|slot| {
        let state = glfw.get_joystick(glfw::JoystickId::from_i32(slot as i32)?).get_gamepad_state()?;
        let is_down = |button| state.get_button_state(button) == glfw::Action::Press;
        Some(Reading {
            buttons: std::array::from_fn(|at| glfw::GamepadButton::from_i32(at as i32).is_some_and(is_down)),
            axes: std::array::from_fn(|at| {
                glfw::GamepadAxis::from_i32(at as i32).map_or(0.0, |axis| state.get_axis(axis))
            }),
        })
    })
}

/// A pad as the engine has been told that it is.
#[derive(Clone, Copy, Default)]
struct Sent {
    id: GamepadId,
    buttons: [bool; BUTTONS.len()],
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

impl Sent {
    fn update(&mut self, Reading { buttons, axes }: Reading, events: &mut Vec<Event>) {
        // Adding zero turns -0 into 0.
        let rounded = |value: f32| (value * STEPS).round() / STEPS + 0.0;
        for ((sent, is_down), button) in self.buttons.iter_mut().zip(buttons).zip(BUTTONS) {
            if std::mem::replace(sent, is_down) != is_down {
                events.push(if is_down { Event::GamepadPressed } else { Event::GamepadReleased }(
                    self.id, button,
                ));
            }
        }
        for (side, stick) in [Stick::Left, Stick::Right].into_iter().enumerate() {
            let position = Vec2::new(rounded(axes[2 * side]), rounded(-axes[2 * side + 1]));
            if std::mem::replace(&mut self.sticks[side], position) != position {
                events.push(Event::StickMoved(self.id, stick, position));
            }
        }
        for (side, trigger) in [Trigger::Left, Trigger::Right].into_iter().enumerate() {
            let (axis, travel) = (axes[4 + side], rounded((axes[4 + side] + 1.0) / 2.0));
            // A trigger that the pad lacks, or has not reported yet, is exactly 0, which would be half pulled.
            if axis != 0.0 && std::mem::replace(&mut self.triggers[side], travel) != travel {
                events.push(Event::TriggerMoved(self.id, trigger, travel));
            }
        }
    }
}

/// What one window has sent of each slot.
#[derive(Default)]
pub(super) struct Gamepads {
    sent: [Option<Sent>; SLOTS],
    is_focused: bool,
}

impl Gamepads {
    pub(super) fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        if !is_focused {
            // The engine releases everything when it hears that the focus has gone.
            self.sent.iter_mut().flatten().for_each(|sent| *sent = Sent { id: sent.id, ..Sent::default() });
        }
    }

    /// Appends what has changed. Without the focus that is only the pads that come and go.
    pub(super) fn update(&mut self, readings: [Option<Reading>; SLOTS], events: &mut Vec<Event>) {
        for (sent, reading) in self.sent.iter_mut().zip(&readings) {
            events
                .extend(sent.take_if(|_| reading.is_none()).map(|gone| Event::GamepadDisconnected(gone.id)));
        }
        for (slot, reading) in readings.into_iter().enumerate() {
            let Some(reading) = reading else { continue };
            // Not the slot's number: other devices take slots too, and the first pad must be 0.
            let is_free = |id: &GamepadId| self.sent.iter().flatten().all(|sent| sent.id != *id);
            let mut sent = self.sent[slot].unwrap_or_else(|| {
                let id = (0..SLOTS as u8).map(GamepadId).find(is_free).unwrap_or_default();
                events.push(Event::GamepadConnected(id));
                Sent { id, ..Sent::default() }
            });
            if self.is_focused {
                sent.update(reading, events);
            }
            self.sent[slot] = Some(sent);
        }
    }
}

#[cfg(test)]
mod tests {
    use Event::*;

    use super::*;

    const REST: Reading = Reading { buttons: [false; _], axes: [0.0, 0.0, 0.0, 0.0, -1.0, -1.0] };
    const FIRST: GamepadId = GamepadId(0);
    const SECOND: GamepadId = GamepadId(1);

    fn poll(pads: &mut Gamepads, plugged: &[(usize, Reading)]) -> Vec<Event> {
        let (mut readings, mut events) = ([None; SLOTS], Vec::new());
        plugged.iter().for_each(|&(slot, reading)| readings[slot] = Some(reading));
        pads.update(readings, &mut events);
        events
    }

    fn focused_with_one() -> Gamepads {
        let mut pads = Gamepads::default();
        pads.set_focused(true);
        assert_eq!(poll(&mut pads, &[(0, REST)]), [GamepadConnected(FIRST)]);
        pads
    }

    fn holding(button: glfw::GamepadButton) -> Reading {
        Reading { buttons: std::array::from_fn(|at| at == button as usize), ..REST }
    }

    #[test]
    fn each_gamepad_button_is_glfws_of_that_name_and_only_changes_are_sent() {
        for (at, button) in BUTTONS.into_iter().enumerate() {
            let (mut pads, theirs) = (focused_with_one(), glfw::GamepadButton::from_i32(at as i32).unwrap());
            assert_eq!(format!("{theirs:?}"), format!("Button{button:?}"));
            assert_eq!(poll(&mut pads, &[(0, holding(theirs))]), [GamepadPressed(FIRST, button)]);
            assert_eq!(poll(&mut pads, &[(0, holding(theirs))]), []);
            assert_eq!(poll(&mut pads, &[(0, REST)]), [GamepadReleased(FIRST, button)]);
        }
    }

    #[test]
    fn gamepad_sticks_have_y_up_and_triggers_go_from_zero_to_one() {
        let moved = Reading { axes: [0.5, -1.0, -0.25, 1.0, 1.0, -0.5], ..REST };
        assert_eq!(
            poll(&mut focused_with_one(), &[(0, moved)]),
            [
                StickMoved(FIRST, Stick::Left, Vec2::new(0.5, 1.0)),
                StickMoved(FIRST, Stick::Right, Vec2::new(-0.25, -1.0)),
                TriggerMoved(FIRST, Trigger::Left, 1.0),
                TriggerMoved(FIRST, Trigger::Right, 0.25),
            ]
        );
    }

    #[test]
    fn gamepad_noise_and_missing_triggers_send_nothing() {
        let idle = Reading { axes: [1.5e-5, -0.001, 0.0, 0.0, 0.0, -0.999], ..REST };
        assert_eq!(poll(&mut focused_with_one(), &[(0, idle)]), []);
    }

    #[test]
    fn a_gamepad_keeps_its_number_and_a_new_one_takes_the_lowest() {
        let (mut pads, a) = (focused_with_one(), holding(glfw::GamepadButton::ButtonA));
        assert_eq!(poll(&mut pads, &[(0, REST), (7, REST)]), [GamepadConnected(SECOND)]);
        assert_eq!(
            poll(&mut pads, &[(7, a)]),
            [GamepadDisconnected(FIRST), GamepadPressed(SECOND, GamepadButton::A)]
        );
        assert_eq!(poll(&mut pads, &[(7, a), (9, REST)]), [GamepadConnected(FIRST)]);
    }

    #[test]
    fn without_focus_gamepads_only_come_and_go_and_what_is_held_is_sent_on_return() {
        let (mut pads, a) = (focused_with_one(), holding(glfw::GamepadButton::ButtonA));
        poll(&mut pads, &[(0, a)]);
        pads.set_focused(false);
        assert_eq!(poll(&mut pads, &[(0, a), (1, a)]), [GamepadConnected(SECOND)]);
        assert_eq!(poll(&mut pads, &[(0, a)]), [GamepadDisconnected(SECOND)]);
        pads.set_focused(true);
        assert_eq!(poll(&mut pads, &[(0, a)]), [GamepadPressed(FIRST, GamepadButton::A)]);
    }
}
