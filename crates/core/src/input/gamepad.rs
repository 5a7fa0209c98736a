//! Gamepads, in the standard layout.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Tells one gamepad from another. The first is 0, and a pad keeps its number until it is unplugged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GamepadId(pub u8);

macro_rules! buttons {
    ($($(#[$doc:meta])* $button:ident,)*) => {
        /// A button of a gamepad, named for what is at its position on an Xbox pad.
        ///
        /// A trigger, or a direction of a stick, goes down at half of its travel and comes up below 0.4.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum GamepadButton {
            $($(#[$doc])* $button,)*
        }

        impl GamepadButton {
            pub(super) const ALL: &[Self] = &[$(Self::$button),*];

            pub(super) fn name(self) -> &'static str {
                [$(concat!("Gamepad", stringify!($button))),*][self as usize]
            }
        }
    };
}

buttons! {
    /// The bottom face button: cross, on a PlayStation pad.
    A,
    /// The right face button: circle.
    B,
    /// The left face button: square.
    X,
    /// The top face button: triangle.
    Y,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// Left of the middle: back, select or share.
    Back,
    /// Right of the middle: start or options.
    Start,
    /// The maker's logo.
    Guide,
    /// The left stick, pressed in.
    LeftThumb,
    /// The right stick, pressed in.
    RightThumb,
    /// Up on the directional pad.
    DpadUp,
    /// Right on the directional pad.
    DpadRight,
    /// Down on the directional pad.
    DpadDown,
    /// Left on the directional pad.
    DpadLeft,
    /// The left trigger, pulled.
    LeftTrigger,
    /// The right trigger, pulled.
    RightTrigger,
    /// The left stick, pushed up.
    LeftStickUp,
    /// The left stick, pushed right.
    LeftStickRight,
    /// The left stick, pushed down.
    LeftStickDown,
    /// The left stick, pushed left.
    LeftStickLeft,
    /// The right stick, pushed up.
    RightStickUp,
    /// The right stick, pushed right.
    RightStickRight,
    /// The right stick, pushed down.
    RightStickDown,
    /// The right stick, pushed left.
    RightStickLeft,
}

/// A stick of a gamepad. Each of its axes goes from -1 to 1, with +X to the right and +Y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stick {
    /// Under the left thumb.
    Left,
    /// Under the right thumb.
    Right,
}

/// A trigger of a gamepad. It goes from 0 at rest to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// Under the left hand.
    Left,
    /// Under the right hand.
    Right,
}

impl Stick {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Up, right, down and left.
    pub(super) fn buttons(self) -> [GamepadButton; 4] {
        use GamepadButton::*;
        match self {
            Self::Left => [LeftStickUp, LeftStickRight, LeftStickDown, LeftStickLeft],
            Self::Right => [RightStickUp, RightStickRight, RightStickDown, RightStickLeft],
        }
    }
}

impl Trigger {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(super) fn button(self) -> GamepadButton {
        [GamepadButton::LeftTrigger, GamepadButton::RightTrigger][self as usize]
    }
}

/// Up, right, down and left.
pub(super) const DIRECTIONS: [Vec2; 4] = [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X];

/// The share of its travel within which a stick or a trigger counts as at rest, unless a binding says otherwise.
pub(super) const DEAD_ZONE: f32 = 0.2;

/// Zero within the round `dead_zone`, and from its edge growing evenly to a length of 1.
pub(super) fn past_dead_zone(position: Vec2, dead_zone: f32) -> Vec2 {
    match position.length() {
        length if length <= dead_zone => Vec2::ZERO,
        length => position / length * ((length.min(1.0) - dead_zone) / (1.0 - dead_zone)),
    }
}
