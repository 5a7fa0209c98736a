//! The buttons, sticks and triggers of each device, with the moments at which they changed.

use glam::Vec2;

use super::gamepad::DIRECTIONS;
use super::{GamepadButton, Stick, Trigger};

/// How far a trigger or a stick goes to press its button, and how far back to release it. The gap keeps a thumb
/// that trembles from pressing again and again.
const PRESS_AT: f32 = 0.5;
const RELEASE_BELOW: f32 = 0.4;

/// A button or an action.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Switch {
    pub is_down: bool,
    /// The count of changes at the latest press and release.
    pub pressed_at: u32,
    pub released_at: u32,
}

impl Switch {
    /// With no `moment` it has neither been pressed nor released, and is just found to be so.
    pub(super) fn set(&mut self, is_down: bool, moment: Option<u32>) {
        if std::mem::replace(&mut self.is_down, is_down) != is_down
            && let Some(moment) = moment
        {
            *if is_down { &mut self.pressed_at } else { &mut self.released_at } = moment;
        }
    }

    pub(super) fn has_changed_at(&self, moment: u32) -> bool {
        self.pressed_at == moment || self.released_at == moment
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pad {
    pub is_connected: bool,
    pub buttons: [Switch; GamepadButton::ALL.len()],
    /// How far each trigger and each direction of a stick has gone, by its button.
    travel: [f32; GamepadButton::ALL.len()],
}

impl Pad {
    pub(super) fn stick(&self, stick: Stick) -> Vec2 {
        let [up, right, down, left] = stick.buttons().map(|button| self.travel[button as usize]);
        Vec2::new(right - left, up - down)
    }

    pub(super) fn trigger(&self, trigger: Trigger) -> f32 {
        self.travel[trigger.button() as usize]
    }

    /// From 0 to 1. A button that was pressed by name, and not by moving it, is all the way down.
    pub(super) fn amount(&self, button: GamepadButton) -> f32 {
        let travel = self.travel[button as usize];
        if self.buttons[button as usize].is_down && travel < RELEASE_BELOW { 1.0 } else { travel }
    }

    pub(super) fn press(&mut self, button: GamepadButton, is_down: bool, moment: u32) {
        self.is_connected |= is_down;
        self.buttons[button as usize].set(is_down, Some(moment));
    }

    pub(super) fn move_stick(&mut self, stick: Stick, position: Vec2, moment: u32) {
        for (button, direction) in stick.buttons().into_iter().zip(DIRECTIONS) {
            self.move_button(button, position.dot(direction), moment);
        }
    }

    /// A `travel` that is no number counts as 0.
    pub(super) fn move_button(&mut self, button: GamepadButton, travel: f32, moment: u32) {
        let travel = if travel > 0.0 { travel.min(1.0) } else { 0.0 };
        let threshold = if self.buttons[button as usize].is_down { RELEASE_BELOW } else { PRESS_AT };
        self.is_connected |= travel > 0.0;
        self.travel[button as usize] = travel;
        self.press(button, travel >= threshold, moment);
    }

    pub(super) fn release_all(&mut self, moment: u32) {
        GamepadButton::ALL.iter().for_each(|&button| self.move_button(button, 0.0, moment));
    }

    /// Takes over what `other` holds, with no press or release. True if that was news.
    pub(super) fn catch_up(&mut self, other: &Self) -> bool {
        self.is_connected = other.is_connected;
        let has_moved = std::mem::replace(&mut self.travel, other.travel) != other.travel;
        catch_up(&mut self.buttons, &other.buttons) || has_moved
    }
}

/// Takes over what `theirs` hold, with no press or release. True if that was news.
pub(super) fn catch_up(own: &mut [Switch], theirs: &[Switch]) -> bool {
    let differs = own.iter().zip(theirs).any(|(own, theirs)| own.is_down != theirs.is_down);
    if differs {
        own.iter_mut().zip(theirs).for_each(|(own, theirs)| own.is_down = theirs.is_down);
    }
    differs
}
