//! Gamepads that SDL makes up, and then takes for devices like any other.

use std::ffi::{c_int, c_void};

use caique_core::Event::*;
use caique_core::GamepadButton::*;
use caique_core::glam::Vec2;
use caique_core::{GamepadId, Stick, Trigger};

use super::System;
use super::rig::{Rig, request};

const FIRST: GamepadId = GamepadId(0);
const SECOND: GamepadId = GamepadId(1);

#[allow(unsafe_code)]
// SAFETY: these are their types, and SDL refuses a joystick that is not open.
unsafe extern "C" {
    safe fn SDL_JoystickAttachVirtual(kind: c_int, axes: c_int, buttons: c_int, hats: c_int) -> c_int;
    safe fn SDL_JoystickDetachVirtual(index: c_int) -> c_int;
    safe fn SDL_JoystickOpen(index: c_int) -> Joystick;
    safe fn SDL_JoystickSetVirtualAxis(joystick: Joystick, axis: c_int, value: i16) -> c_int;
    safe fn SDL_JoystickSetVirtualButton(joystick: Joystick, button: c_int, is_down: u8) -> c_int;
    safe fn SDL_JoystickUpdate();
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Joystick(*mut c_void);

impl Joystick {
    /// Plugs one in, at rest. Returns its index too.
    fn plug_in() -> (Self, c_int) {
        const GAME_CONTROLLER: c_int = 1;
        let index = SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0);
        let joystick = SDL_JoystickOpen(index);
        joystick.set_axes([0, 0, 0, 0, i16::MIN, i16::MIN]);
        (joystick, index)
    }

    fn set_axes(self, values: [i16; 6]) {
        (0..)
            .zip(values)
            .for_each(|(axis, value)| assert_eq!(SDL_JoystickSetVirtualAxis(self, axis, value), 0));
        SDL_JoystickUpdate();
    }

    fn set_button(self, button: c_int, is_down: bool) {
        assert_eq!(SDL_JoystickSetVirtualButton(self, button, is_down.into()), 0);
        SDL_JoystickUpdate();
    }
}

pub(super) fn a_gamepad_has_the_standard_layout(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    let (pad, _) = Joystick::plug_in();
    assert_eq!(rig.hear(&mut opened), [GamepadConnected(FIRST)]);
    let buttons = [A, B, X, Y, Back, Guide, Start, LeftThumb, RightThumb, LeftBumper, RightBumper];
    for (number, button) in (0..).zip(buttons.into_iter().chain([DpadUp, DpadDown, DpadLeft, DpadRight])) {
        // Both between two polls.
        pad.set_button(number, true);
        pad.set_button(number, false);
        assert_eq!(rig.hear(&mut opened), [GamepadPressed(FIRST, button), GamepadReleased(FIRST, button)]);
    }
    pad.set_axes([16_384, i16::MIN, -8192, i16::MAX, i16::MAX, -16_384]);
    assert_eq!(
        rig.hear(&mut opened),
        [
            StickMoved(FIRST, Stick::Left, Vec2::new(0.5, 1.0)),
            StickMoved(FIRST, Stick::Right, Vec2::new(-0.25, -1.0)),
            TriggerMoved(FIRST, Trigger::Left, 1.0),
            TriggerMoved(FIRST, Trigger::Right, 0.25),
        ]
    );
}

pub(super) fn gamepads_come_and_go_for_every_window_and_play_in_the_focused_one(system: System) {
    let (mut rig, mut first) = Rig::with_window(system);
    let (_, index) = Joystick::plug_in();
    assert_eq!(rig.hear(&mut first), [GamepadConnected(FIRST)]);
    let mut second = rig.open(&request("Second"), 400);
    assert_eq!(rig.hear(&mut first).last(), Some(&Focused(false)));

    let (pad, _) = Joystick::plug_in();
    pad.set_button(0, true);
    assert_eq!(rig.hear(&mut second), [GamepadConnected(SECOND), GamepadPressed(SECOND, A)]);
    assert_eq!(rig.hear(&mut first), [GamepadConnected(SECOND)]);

    assert_eq!(SDL_JoystickDetachVirtual(index), 0);
    assert_eq!(rig.hear(&mut first), [GamepadDisconnected(FIRST)]);
    assert_eq!(rig.hear(&mut second), [GamepadDisconnected(FIRST)]);
    let focus = format!("windowfocus {}", first.id);
    assert_eq!(rig.act(&mut first, &focus), [Focused(true), GamepadPressed(SECOND, A)]);
    Joystick::plug_in();
    assert_eq!(rig.hear(&mut first), [GamepadConnected(FIRST)]);
}
