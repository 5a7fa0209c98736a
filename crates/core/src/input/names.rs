//! What files, people and screens call each button.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Button, GamepadButton, KeyCode, MouseButton};
use crate::diagnostic::shortened;
use crate::value::interpret;
use crate::{Error, Result, Value, nearest_name};

/// The keys that are shown as what is printed on them.
const SYMBOLS: &[(&str, KeyCode)] = {
    use KeyCode::*;
    &[
        ("'", Apostrophe),
        ("`", Backquote),
        ("\\", Backslash),
        (",", Comma),
        ("=", Equal),
        ("[", LeftBracket),
        ("-", Minus),
        (".", Period),
        ("]", RightBracket),
        (";", Semicolon),
        ("/", Slash),
    ]
};

/// Other spellings, with spaces between them.
const ALIASES: &[(&str, Button)] = {
    use {Button::*, GamepadButton as Pad, KeyCode::*};
    &[
        ("Esc", Key(Escape)),
        ("Return", Key(Enter)),
        ("Spacebar", Key(Space)),
        ("Del", Key(Delete)),
        ("Ins", Key(Insert)),
        ("PgUp", Key(PageUp)),
        ("PgDn PgDown", Key(PageDown)),
        ("ArrowUp UpArrow", Key(Up)),
        ("ArrowDown DownArrow", Key(Down)),
        ("ArrowLeft LeftArrow", Key(Left)),
        ("ArrowRight RightArrow", Key(Right)),
        ("LShift ShiftLeft", Key(LeftShift)),
        ("RShift ShiftRight", Key(RightShift)),
        ("LCtrl LeftCtrl CtrlLeft ControlLeft", Key(LeftControl)),
        ("RCtrl RightCtrl CtrlRight ControlRight", Key(RightControl)),
        ("LAlt AltLeft", Key(LeftAlt)),
        ("RAlt AltRight AltGr", Key(RightAlt)),
        ("MetaLeft SuperLeft", Key(LeftSuper)),
        ("MetaRight SuperRight", Key(RightSuper)),
        ("Quote", Key(Apostrophe)),
        ("Grave Backtick Tilde ~", Key(Backquote)),
        ("Equals", Key(Equal)),
        ("Dot", Key(Period)),
        ("BracketLeft", Key(LeftBracket)),
        ("BracketRight", Key(RightBracket)),
        ("NumpadPlus", Key(NumpadAdd)),
        ("NumpadMinus", Key(NumpadSubtract)),
        ("LeftMouse LeftClick Click LMB", Mouse(MouseButton::Left)),
        ("RightMouse RightClick RMB", Mouse(MouseButton::Right)),
        ("MiddleMouse MiddleClick MMB", Mouse(MouseButton::Middle)),
        ("South Cross", Gamepad(Pad::A)),
        ("East Circle", Gamepad(Pad::B)),
        ("West Square", Gamepad(Pad::X)),
        ("North Triangle", Gamepad(Pad::Y)),
        ("LB L1 LeftShoulder", Gamepad(Pad::LeftBumper)),
        ("RB R1 RightShoulder", Gamepad(Pad::RightBumper)),
        ("LT L2", Gamepad(Pad::LeftTrigger)),
        ("RT R2", Gamepad(Pad::RightTrigger)),
        ("L3", Gamepad(Pad::LeftThumb)),
        ("R3", Gamepad(Pad::RightThumb)),
        ("Select", Gamepad(Pad::Back)),
    ]
};

/// The keys that a keyboard has two of, by the names that tell neither side.
const PAIRS: &[(&str, [KeyCode; 2])] = {
    use KeyCode::*;
    &[
        ("Shift", [LeftShift, RightShift]),
        ("Ctrl Control", [LeftControl, RightControl]),
        ("Alt Option", [LeftAlt, RightAlt]),
        ("Super Meta Cmd Command Win", [LeftSuper, RightSuper]),
    ]
};

/// Whether `written` is `prefix` and then `name`, in any letter case and with any spaces, `-` and `_`.
pub(super) fn spells(written: &str, prefix: &str, name: &str) -> bool {
    let letters = written.bytes().filter(|byte| !b" -_".contains(byte));
    let wanted = prefix.bytes().chain(name.bytes());
    letters.map(|byte| byte.to_ascii_lowercase()).eq(wanted.map(|byte| byte.to_ascii_lowercase()))
}

/// The left and the right key, if `written` is a name such as "Shift".
pub(super) fn pair(written: &str) -> Option<[KeyCode; 2]> {
    PAIRS.iter().find(|(names, _)| names.split(' ').any(|name| spells(written, "", name))).map(|pair| pair.1)
}

fn spellings() -> impl Iterator<Item = (&'static str, Button)> {
    let short = Button::all().filter_map(|button| {
        let name = button.name();
        Some((name.strip_prefix("Digit").or(name.strip_prefix("Gamepad"))?, button))
    });
    let pairs = PAIRS.iter().map(|&(names, [left, _])| (names, left.into()));
    let others = ALIASES.iter().copied().chain(pairs);
    // Keys come first, so that "A" is the key.
    let own = Button::all().map(|button| (button.name(), button));
    own.chain(short)
        .chain(others.flat_map(|(names, button)| names.split(' ').map(move |name| (name, button))))
}

/// The error for a name that is no button's, nor one of `others`.
pub(super) fn unknown(written: &str, others: impl Iterator<Item = &'static str>) -> Error {
    let error = Error::new(format!("unknown button `{}`", shortened(written)));
    // Any one character is a slip for any other.
    let names = spellings().map(|(name, _)| name).chain(others).filter(|name| name.len() > 1);
    match nearest_name(written, names).filter(|_| written.chars().count() > 1) {
        Some(nearest) => error.with_help(format!("did you mean `{nearest}`?")),
        None => error.with_help(
            "a key is named for its place on a US keyboard, as `W`, `1` and `Space` are; \
             other buttons are like `MouseLeft` and `GamepadA`",
        ),
    }
}

impl Button {
    /// What files call it: `"W"`, `"LeftShift"`, `"MouseLeft"`, `"GamepadA"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(button) => {
                ["MouseLeft", "MouseRight", "MouseMiddle", "MouseBack", "MouseForward"][button as usize]
            }
            Self::Gamepad(button) => button.name(),
        }
    }

    pub(super) fn named(written: &str) -> Option<Self> {
        let symbol = SYMBOLS.iter().find(|(symbol, _)| *symbol == written.trim()).map(|&(_, key)| key.into());
        let is_written = |&(name, button): &(&str, Self)| {
            let prefixes: &[&str] = match button {
                Self::Key(_) => &["", "Key"],
                Self::Mouse(_) => &[""],
                Self::Gamepad(_) => &["", "Gamepad", "Pad"],
            };
            prefixes.iter().any(|prefix| spells(written, prefix, name))
        };
        symbol.or_else(|| spellings().find(is_written).map(|(_, button)| button))
    }
}

/// For the player: `1`, `[`, `Left Shift`, `Gamepad A`. It parses back to the same button.
impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((symbol, _)) = SYMBOLS.iter().find(|(_, key)| Self::Key(*key) == *self) {
            return f.pad(symbol);
        }
        let (mut label, mut last) = (String::new(), ' ');
        for letter in self.name().trim_start_matches("Digit").chars() {
            if last.is_lowercase() && !letter.is_lowercase() {
                label.push(' ');
            }
            label.push(letter);
            last = letter;
        }
        f.pad(
            &label
                .replace("Gamepad Dpad", "D-pad")
                .replace("Gamepad Left", "Left")
                .replace("Gamepad Right", "Right"),
        )
    }
}

/// Reads a [name](Button::name) in any letter case, or another usual spelling such as `"Esc"` or `"ArrowUp"`.
/// `"Shift"`, `"Ctrl"` and `"Alt"` give the left key.
impl FromStr for Button {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        Self::named(written).ok_or_else(|| unknown(written, std::iter::empty()))
    }
}

impl From<Button> for Value {
    fn from(button: Button) -> Self {
        button.name().into()
    }
}

impl Serialize for Button {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |written| name_in(written)?.parse())
    }
}

pub(super) fn name_in(written: &Value) -> Result<&str> {
    written.as_str().ok_or_else(|| written.expected("the name of a button in quotes, such as \"Space\""))
}
