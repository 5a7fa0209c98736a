//! Where a key or a gamepad takes the focus.

use caique_core::glam::Vec2;
use caique_core::{Button, Entity, GamepadButton, KeyCode, Rect};

use super::layout::{Layout, Placed};

/// How much more a sideways gap counts than one straight ahead.
const DETOUR: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Toward(Vec2),
    Next,
    Previous,
}

impl Step {
    pub(super) fn of(button: Button, is_shifted: bool) -> Option<Self> {
        use Button::{Gamepad, Key};
        use GamepadButton::*;
        Some(match button {
            Key(KeyCode::Up) | Gamepad(DpadUp | LeftStickUp) => Self::Toward(Vec2::Y),
            Key(KeyCode::Right) | Gamepad(DpadRight | LeftStickRight) => Self::Toward(Vec2::X),
            Key(KeyCode::Down) | Gamepad(DpadDown | LeftStickDown) => Self::Toward(Vec2::NEG_Y),
            Key(KeyCode::Left) | Gamepad(DpadLeft | LeftStickLeft) => Self::Toward(Vec2::NEG_X),
            Key(KeyCode::Tab) if is_shifted => Self::Previous,
            Key(KeyCode::Tab) => Self::Next,
            _ => return None,
        })
    }

    /// The button of the same menu that this step leads to.
    pub(super) fn from(self, focused: Entity, layout: &Layout) -> Option<Entity> {
        let at = layout.buttons.iter().position(|placed| placed.entity == focused)?;
        let (before, [own, after @ ..]) = layout.buttons.split_at(at) else { return None };
        let is_open = |other: &&Placed| other.menu == own.menu && !other.is_disabled;
        let found = match self {
            Self::Next => after.iter().chain(before).find(is_open),
            Self::Previous => after.iter().chain(before).rfind(is_open),
            Self::Toward(direction) => {
                let start = layout.bounds(own)?;
                let priced = |other| Some((cost(start, layout.bounds(other)?, direction)?, other));
                let open = before.iter().chain(after).filter(is_open).filter_map(priced);
                open.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, other)| other)
            }
        };
        found.map(|placed| placed.entity)
    }
}

/// Less is better. Any button ahead beats wrapping round to the far end of the same row or column.
fn cost(from: Rect, to: Rect, direction: Vec2) -> Option<(bool, f32)> {
    let (offset, along, across) = (to.center() - from.center(), direction.abs(), direction.perp().abs());
    let (ahead, aside) = (offset.dot(direction), offset.dot(across).abs());
    let gap = aside - (from.size() + to.size()).dot(across) / 2.0;
    // A wider button in the same column is not to the right, wherever its middle is.
    let is_beside = ahead.abs() <= from.size().max(to.size()).dot(along) / 2.0;
    let wraps = ahead < 0.0;
    (!is_beside && (!wraps || gap < 0.0)).then_some((wraps, ahead + DETOUR * gap.max(0.0) + aside / 16.0))
}
