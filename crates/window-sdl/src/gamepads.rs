//! The gamepads that are plugged in.

use caique_core::glam::Vec2;
use caique_core::{GamepadButton, GamepadReading, Stick, Trigger};
use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};

const BUTTONS: [(Button, GamepadButton); 15] = [
    (Button::A, GamepadButton::A),
    (Button::B, GamepadButton::B),
    (Button::X, GamepadButton::X),
    (Button::Y, GamepadButton::Y),
    (Button::LeftShoulder, GamepadButton::LeftBumper),
    (Button::RightShoulder, GamepadButton::RightBumper),
    (Button::Back, GamepadButton::Back),
    (Button::Start, GamepadButton::Start),
    (Button::Guide, GamepadButton::Guide),
    (Button::LeftStick, GamepadButton::LeftThumb),
    (Button::RightStick, GamepadButton::RightThumb),
    (Button::DPadUp, GamepadButton::DpadUp),
    (Button::DPadRight, GamepadButton::DpadRight),
    (Button::DPadDown, GamepadButton::DpadDown),
    (Button::DPadLeft, GamepadButton::DpadLeft),
];

pub(crate) struct Gamepads {
    /// `None` where SDL cannot reach joysticks. The game is then played without.
    system: Option<GameControllerSubsystem>,
    /// With SDL's number for each, which it never uses again.
    open: Vec<(u32, GameController)>,
    /// One for each that is open.
    pub readings: Vec<GamepadReading>,
}

impl Gamepads {
    pub(crate) fn new(sdl: &sdl2::Sdl) -> Self {
        Self { system: sdl.game_controller().ok(), open: Vec::new(), readings: Vec::new() }
    }

    /// Opens those that have come, and closes those that have gone. It looks at all of them, because the index in
    /// SDL's event is stale once another has gone.
    pub(crate) fn scan(&mut self) {
        let Some(system) = &self.system else { return };
        self.open.retain(|(_, pad)| pad.attached());
        let indices =
            (0..system.num_joysticks().unwrap_or(0)).filter(|&index| system.is_game_controller(index));
        for pad in indices.filter_map(|index| system.open(index).ok()) {
            let id = pad.instance_id();
            if self.open.iter().all(|(known, _)| *known != id) {
                self.open.push((id, pad));
            }
        }
        self.read();
    }

    /// Takes in a button's event, so that a tap between two readings is not lost.
    pub(crate) fn set_button(&mut self, id: u32, button: Button, is_down: bool) {
        let at = self.open.iter().position(|(known, _)| *known == id);
        if let (Some(at), Some(&(_, ours))) = (at, BUTTONS.iter().find(|(theirs, _)| *theirs == button)) {
            self.readings[at].set_button(ours, is_down);
        }
    }

    pub(crate) fn read(&mut self) {
        self.readings.clear();
        self.readings.extend(self.open.iter().map(|(id, pad)| {
            let mut reading = GamepadReading::new(u64::from(*id));
            let axis = |axis| f32::from(pad.axis(axis)) / f32::from(i16::MAX);
            BUTTONS.into_iter().for_each(|(theirs, ours)| reading.set_button(ours, pad.button(theirs)));
            reading.set_stick(Stick::Left, Vec2::new(axis(Axis::LeftX), -axis(Axis::LeftY)));
            reading.set_stick(Stick::Right, Vec2::new(axis(Axis::RightX), -axis(Axis::RightY)));
            reading.set_trigger(Trigger::Left, axis(Axis::TriggerLeft));
            reading.set_trigger(Trigger::Right, axis(Axis::TriggerRight));
            reading
        }));
    }
}
