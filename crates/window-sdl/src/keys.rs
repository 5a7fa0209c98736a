//! SDL's names for keys and buttons, and ours.

use caique_core::{KeyCode, MouseButton};
use sdl2::keyboard::Scancode;

macro_rules! translate {
    ($key:expr; $($same:ident)*; $($theirs:ident => $ours:ident),* $(,)?) => {
        match $key {
            $(Scancode::$same => Some(KeyCode::$same),)*
            $(Scancode::$theirs => Some(KeyCode::$ours),)*
            _ => None,
        }
    };
}

pub(crate) fn key(key: Scancode) -> Option<KeyCode> {
    translate! {
        key;
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
        Space Escape Tab Backspace Insert Delete Home End PageUp PageDown Left Right Up Down
        Apostrophe Backslash Comma LeftBracket Minus Period RightBracket Semicolon Slash
        CapsLock ScrollLock PrintScreen Pause Menu;
        Return => Enter, Equals => Equal, Grave => Backquote, NumLockClear => NumLock, Application => Menu,
        NonUsBackslash => IntlBackslash, NonUsHash => Backslash,
        LShift => LeftShift, RShift => RightShift, LCtrl => LeftControl, RCtrl => RightControl,
        LAlt => LeftAlt, RAlt => RightAlt, LGui => LeftSuper, RGui => RightSuper,
        Num0 => Digit0, Num1 => Digit1, Num2 => Digit2, Num3 => Digit3, Num4 => Digit4,
        Num5 => Digit5, Num6 => Digit6, Num7 => Digit7, Num8 => Digit8, Num9 => Digit9,
        Kp0 => Numpad0, Kp1 => Numpad1, Kp2 => Numpad2, Kp3 => Numpad3, Kp4 => Numpad4,
        Kp5 => Numpad5, Kp6 => Numpad6, Kp7 => Numpad7, Kp8 => Numpad8, Kp9 => Numpad9,
        KpPlus => NumpadAdd, KpMinus => NumpadSubtract, KpMultiply => NumpadMultiply, KpDivide => NumpadDivide,
        KpPeriod => NumpadDecimal, KpEnter => NumpadEnter, KpEquals => NumpadEqual,
    }
}

pub(crate) fn mouse_button(button: sdl2::mouse::MouseButton) -> Option<MouseButton> {
    use sdl2::mouse::MouseButton as Theirs;
    match button {
        Theirs::Left => Some(MouseButton::Left),
        Theirs::Right => Some(MouseButton::Right),
        Theirs::Middle => Some(MouseButton::Middle),
        Theirs::X1 => Some(MouseButton::Back),
        Theirs::X2 => Some(MouseButton::Forward),
        Theirs::Unknown => None,
    }
}
