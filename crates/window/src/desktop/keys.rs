//! GLFW's names for keys and buttons, and ours.

use caique_core::{KeyCode, MouseButton};

macro_rules! translate {
    ($key:expr; $($same:ident)*; $($theirs:ident => $ours:ident),* $(,)?) => {
        match $key {
            $(glfw::Key::$same => Some(KeyCode::$same),)*
            $(glfw::Key::$theirs => Some(KeyCode::$ours),)*
            _ => None,
        }
    };
}

pub(super) fn key(key: glfw::Key) -> Option<KeyCode> {
    translate! {
        key;
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
        Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Left Right Up Down
        Apostrophe Backslash Comma Equal LeftBracket Minus Period RightBracket Semicolon Slash
        LeftShift RightShift LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper
        CapsLock NumLock ScrollLock PrintScreen Pause Menu;
        GraveAccent => Backquote,
        // The extra key of ISO keyboards is the first of these on X11 and macOS, and the second on Windows.
        World1 => IntlBackslash, World2 => IntlBackslash,
        Num0 => Digit0, Num1 => Digit1, Num2 => Digit2, Num3 => Digit3, Num4 => Digit4,
        Num5 => Digit5, Num6 => Digit6, Num7 => Digit7, Num8 => Digit8, Num9 => Digit9,
        Kp0 => Numpad0, Kp1 => Numpad1, Kp2 => Numpad2, Kp3 => Numpad3, Kp4 => Numpad4,
        Kp5 => Numpad5, Kp6 => Numpad6, Kp7 => Numpad7, Kp8 => Numpad8, Kp9 => Numpad9,
        KpAdd => NumpadAdd, KpSubtract => NumpadSubtract, KpMultiply => NumpadMultiply, KpDivide => NumpadDivide,
        KpDecimal => NumpadDecimal, KpEnter => NumpadEnter, KpEqual => NumpadEqual,
    }
}

pub(super) fn mouse_button(button: glfw::MouseButton) -> Option<MouseButton> {
    use MouseButton::{Back, Forward, Left, Middle, Right};
    [Left, Right, Middle, Back, Forward].get(button as usize).copied()
}
