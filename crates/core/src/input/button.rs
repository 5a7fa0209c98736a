//! Keys, mouse buttons, and buttons of any kind.

use serde::{Deserialize, Serialize};

use super::GamepadButton;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key, named for what is printed at its position on a US keyboard.
        ///
        /// `W` is the key above `S` under any layout. For what the player types, use
        /// [`Event::Text`](crate::Event::Text).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum KeyCode {
            $(#[doc = concat!("The key that files call `\"", stringify!($key), "\"`.")] $key,)*
        }

        impl KeyCode {
            pub(super) const ALL: &[Self] = &[$(Self::$key),*];

            pub(super) fn name(self) -> &'static str {
                [$(stringify!($key)),*][self as usize]
            }
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
    Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Left Right Up Down
    Apostrophe Backquote Backslash Comma Equal LeftBracket Minus Period RightBracket Semicolon Slash IntlBackslash
    LeftShift RightShift LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper
    CapsLock NumLock ScrollLock PrintScreen Pause Menu
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter NumpadEqual
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The wheel.
    Middle,
    /// The thumb button that goes back in a browser.
    Back,
    /// The thumb button that goes forward.
    Forward,
}

impl MouseButton {
    pub(super) const ALL: &[Self] = &[Self::Left, Self::Right, Self::Middle, Self::Back, Self::Forward];
}

/// Anything that is either down or up. Files and serde write its [name](Self::name).
///
/// ```
/// use caique_core::{Button, KeyCode};
///
/// let button: Button = "lshift".parse()?;
/// assert_eq!(button, KeyCode::LeftShift.into());
/// assert_eq!((button.name(), button.to_string()), ("LeftShift", "Left Shift".into()));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button of a gamepad.
    Gamepad(GamepadButton),
}

impl Button {
    /// Every button. Later releases have more.
    pub fn all() -> impl Iterator<Item = Self> {
        let keys = KeyCode::ALL.iter().copied().map(Self::Key);
        let mouse = MouseButton::ALL.iter().copied().map(Self::Mouse);
        keys.chain(mouse).chain(GamepadButton::ALL.iter().copied().map(Self::Gamepad))
    }
}

impl From<KeyCode> for Button {
    fn from(key: KeyCode) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<GamepadButton> for Button {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}
