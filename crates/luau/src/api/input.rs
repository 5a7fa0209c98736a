//! `input`: buttons, actions, the mouse and gamepads.

use caique_core::{Button, Error, GamepadId, Input, KeyCode, Result, Stick, Trigger};

use super::events::gamepad_number;
use super::{Functions, done};
use crate::arguments::expected;
use crate::vm::Call;

/// Spellings of buttons that are remembered.
const MOST_SPELLINGS: usize = 1024;

/// Asks `Input` about whichever kind of control the argument at a position names.
macro_rules! ask {
    ($call:ident, $position:literal, $gamepad:literal, $question:ident) => {
        match control($call, $position)? {
            Control::Action(name) => input($call, $gamepad)?.$question(name),
            Control::Button(button) => input($call, $gamepad)?.$question(button),
            Control::Pair(pair) => pair.$question(input($call, $gamepad)?),
        }
    };
}

pub(super) const LIBRARY: Functions = &[
    ("is_down", |call| Ok(ask!(call, 1, 2, is_down).into())),
    ("just_pressed", |call| Ok(ask!(call, 1, 2, just_pressed).into())),
    ("just_released", |call| Ok(ask!(call, 1, 2, just_released).into())),
    ("axis", |call| Ok((f64::from(ask!(call, 2, 3, is_down)) - f64::from(ask!(call, 1, 3, is_down))).into())),
    ("value", |call| action(call).and_then(|name| Ok(input(call, 2)?.value(name).into()))),
    ("vector", |call| action(call).and_then(|name| Ok(input(call, 2)?.vector(name).into()))),
    ("mouse_position", |call| Ok(call.cx()?.input().mouse_position().into())),
    ("mouse_delta", |call| Ok(call.cx()?.input().mouse_delta().into())),
    ("scroll_delta", |call| Ok(call.cx()?.input().scroll_delta().into())),
    ("gamepads", |call| Ok(call.machine().list(call.cx()?.input().gamepads().map(gamepad_number)).into())),
    ("stick", |call| {
        side(call, [Stick::Left, Stick::Right]).and_then(|it| Ok(input(call, 2)?.stick(it).into()))
    }),
    ("trigger", |call| {
        side(call, [Trigger::Left, Trigger::Right]).and_then(|it| Ok(input(call, 2)?.trigger(it).into()))
    }),
    ("actions", |call| Ok(call.machine().list(call.cx()?.actions()).into())),
    ("bindings", |call| {
        call.text(1).and_then(|name| call.cx()?.bindings(name)).and_then(|it| call.answer(&it))
    }),
    ("is_bound", |call| {
        let (name, button) = (call.text(1)?, call.word::<Button>(2)?);
        Ok(call.cx()?.is_bound(name, button)?.into())
    }),
    ("set_bindings", |call| {
        let (name, bindings) = (call.text(1)?, call.kept(call.value(2)?)?);
        call.cx()?.set_bindings(name, bindings).and_then(done)
    }),
    ("reset_bindings", |call| call.text(1).and_then(|name| call.cx()?.reset_bindings(name)).and_then(done)),
    ("add_action", |call| {
        let (name, bindings) = (call.text(1)?, call.kept(call.value(2)?)?);
        call.cx()?.add_action(name, bindings).and_then(done)
    }),
];

#[derive(Clone, Copy)]
pub(super) enum Control<'a> {
    Action(&'a str),
    Button(Button),
    Pair(Pair),
}

/// Both keys of a modifier, which count as one, as they do in an action.
#[derive(Clone, Copy)]
pub(super) struct Pair([KeyCode; 2]);

impl Pair {
    /// `name` has been read as `button`, which is the left key if it tells no side.
    fn named(name: &str, button: Button) -> Option<Self> {
        use KeyCode::*;
        let pairs = [
            [LeftShift, RightShift],
            [LeftControl, RightControl],
            [LeftAlt, RightAlt],
            [LeftSuper, RightSuper],
        ];
        let keys = pairs.into_iter().find(|&[left, _]| button == left.into())?;
        let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
        (!name.contains("left") && !name.trim_start_matches("key").starts_with('l')).then_some(Self(keys))
    }

    fn is_down(self, input: Input<'_>) -> bool {
        self.0.iter().any(|&key| input.is_down(key))
    }

    fn just_pressed(self, input: Input<'_>) -> bool {
        self.0.iter().any(|&key| input.just_pressed(key)) && !self.has_stayed_down(input)
    }

    fn just_released(self, input: Input<'_>) -> bool {
        self.0.iter().any(|&key| input.just_released(key)) && !self.has_stayed_down(input)
    }

    fn has_stayed_down(self, input: Input<'_>) -> bool {
        self.0.iter().any(|&key| input.is_down(key) && !input.just_pressed(key))
    }
}

/// An action wins over a button of the same name.
fn control<'a>(call: &mut Call<'a>, position: usize) -> Result<Control<'a>> {
    let (name, runtime) = (call.text(position)?, call.scope.runtime);
    let cx = call.cx()?;
    if cx.input().has_action(name) {
        return Ok(Control::Action(name));
    }
    let mut buttons = runtime.members.buttons.borrow_mut();
    if let Some(&control) = buttons.get(name) {
        return Ok(control);
    }
    let actions = cx.actions();
    match name.parse() {
        _ if actions.iter().any(|action| action == name) => Ok(Control::Action(name)),
        Ok(button) => {
            let control = Pair::named(name, button).map_or(Control::Button(button), Control::Pair);
            if buttons.len() < MOST_SPELLINGS {
                buttons.insert(name.into(), control);
            }
            Ok(control)
        }
        Err(_) => {
            let known = actions.iter().map(String::as_str).chain(Button::all().map(|button| button.name()));
            let error =
                Error::new(format!("unknown action or button `{}`", &name[..name.floor_char_boundary(60)]));
            Err(match caique_core::nearest_name(name, known) {
                Some(near) => error.with_help(format!("did you mean `{near}`?")),
                None => error.with_help("actions are listed under `actions` in the app file"),
            })
        }
    }
}

fn action<'a>(call: &mut Call<'a>) -> Result<&'a str> {
    let (name, cx) = (call.text(1)?, call.cx()?);
    // The error says that it is unknown. One that was added in this frame has bindings already.
    if cx.input().has_action(name) { Ok(name) } else { cx.bindings(name).map(|_| name) }
}

/// That of one gamepad, if the argument at `position` gives its number.
fn input<'c>(call: &'c mut Call<'_>, position: usize) -> Result<Input<'c>> {
    let number = |number: i32| {
        let wrong =
            || call.blame(position, expected("the number of a gamepad, from 1", &f64::from(number).into()));
        u8::try_from(number.saturating_sub(1)).map(GamepadId).map_err(|_| wrong())
    };
    let gamepad = call.get::<Option<i32>>(position)?.map(number).transpose()?;
    let input = call.cx()?.input();
    Ok(gamepad.map_or(input, |gamepad| input.gamepad(gamepad)))
}

fn side<T>(call: &Call<'_>, [left, right]: [T; 2]) -> Result<T> {
    match call.text(1)? {
        "left" => Ok(left),
        "right" => Ok(right),
        other => Err(call.blame(1, Error::unknown("side", other, ["left", "right"]))),
    }
}
