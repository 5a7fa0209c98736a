//! What a script asks of the input.

use glam::Vec2;

use super::devices::{Pad, Switch};
use super::gamepad::{DEAD_ZONE, past_dead_zone};
use super::state::{ActionState, PARTS};
use super::{Button, GamepadId, InputMark, InputState, Stick, Trigger};

/// Something that is held or not: a [`Button`] of any kind, or an action by its name.
///
/// It is what [`Input`] is asked about, and only the engine implements it.
pub trait Control: sealed::Sealed {}

mod sealed {
    use super::Button;

    #[derive(Debug)]
    pub enum Which<'a> {
        Button(Button),
        Action(&'a str),
    }

    pub trait Sealed {
        fn which(&self) -> Which<'_>;
    }
}

use sealed::{Sealed, Which};

macro_rules! controls {
    ($($type:ty => |$this:ident| $which:expr,)*) => {$(
        impl Control for $type {}

        impl Sealed for $type {
            #[inline]
            fn which(&self) -> Which<'_> {
                let $this = self;
                $which
            }
        }
    )*};
}

controls! {
    Button => |button| Which::Button(*button),
    super::KeyCode => |key| Which::Button((*key).into()),
    super::MouseButton => |button| Which::Button((*button).into()),
    super::GamepadButton => |button| Which::Button((*button).into()),
    &str => |name| Which::Action(name),
    &String => |name| Which::Action(name),
}

/// The keyboard, the mouse, the gamepads and the app's actions, as one script sees them.
///
/// "Just" and "delta" mean since this hook of this script last ran, so a deferred script misses nothing. All
/// gamepads count as one, unless [`gamepad`](Self::gamepad) picks one. An action that the app does not have is
/// reported once, and is at rest.
///
/// ```
/// use caique_core::{Event, InputState, KeyCode};
///
/// let mut state = InputState::default();
/// let before = state.mark();
/// state.apply(&Event::press(KeyCode::D));
///
/// // A script gets this from `Context::input`.
/// let input = state.since(before);
/// assert!(input.just_pressed(KeyCode::D));
/// assert_eq!(input.axis(KeyCode::A, KeyCode::D), 1.0);
/// assert!(!state.since(state.mark()).just_pressed(KeyCode::D));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(super) state: &'a InputState,
    pub(super) mark: InputMark,
    pub(super) pad: Option<GamepadId>,
}

impl<'a> Input<'a> {
    /// Whether a button is held, or any button of an action.
    #[inline]
    pub fn is_down(&self, control: impl Control) -> bool {
        self.switch(control.which()).is_down
    }

    /// Whether it went down, even if it has come up again. An action that is held is not pressed by a second button.
    #[inline]
    pub fn just_pressed(&self, control: impl Control) -> bool {
        self.switch(control.which()).pressed_at > self.mark.presses
    }

    /// Whether it came up, even if it has gone down again.
    #[inline]
    pub fn just_released(&self, control: impl Control) -> bool {
        self.switch(control.which()).released_at > self.mark.releases
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: impl Control, positive: impl Control) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    /// An action as a number: from -1 to 1 for an axis, and from 0 to 1 for a button or a trigger. It is the X of
    /// its [`vector`](Self::vector).
    #[inline]
    pub fn value(&self, action: &str) -> f32 {
        self.vector(action).x
    }

    /// An action as a direction, with +X to the right and +Y up. Its length is at most 1.
    #[inline]
    pub fn vector(&self, action: &str) -> Vec2 {
        self.action(action).value
    }

    /// Where a stick is, past a round dead zone of 0.2, with +Y up. Its length is at most 1.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        let further = |a: Vec2, b: Vec2| if b.length_squared() > a.length_squared() { b } else { a };
        past_dead_zone(self.pads().iter().map(|pad| pad.stick(stick)).fold(Vec2::ZERO, further), DEAD_ZONE)
    }

    /// How far a trigger is pulled, from 0 to 1, with no dead zone.
    pub fn trigger(&self, trigger: Trigger) -> f32 {
        self.pads().iter().map(|pad| pad.trigger(trigger)).fold(0.0, f32::max)
    }

    /// The gamepads that are plugged in, lowest first.
    pub fn gamepads(&self) -> impl Iterator<Item = GamepadId> + use<'a> {
        self.state.numbered_pads().filter(|(_, pad)| pad.is_connected).map(|(id, _)| id)
    }

    /// The same, for one player: gamepad buttons, sticks, triggers and actions answer for that pad alone.
    #[must_use]
    pub fn gamepad(&self, pad: GamepadId) -> Self {
        Self { pad: Some(pad), ..*self }
    }

    /// Where the pointer is, in logical pixels from the window's top left.
    pub fn mouse_position(&self) -> Vec2 {
        self.state.common.position
    }

    /// How far the mouse moved, in logical pixels, +Y down.
    pub fn mouse_delta(&self) -> Vec2 {
        difference(self.state.common.now.motion, self.mark.motion)
    }

    /// How many notches the wheel turned. +Y is away from the player.
    pub fn scroll_delta(&self) -> Vec2 {
        difference(self.state.common.now.scroll, self.mark.scroll)
    }

    /// Whether the window has the keyboard.
    pub fn is_focused(&self) -> bool {
        self.state.common.is_focused
    }

    /// Whether the app has an action of this name. One that a script adds counts from the next frame.
    #[inline]
    pub fn has_action(&self, name: &str) -> bool {
        self.state.table.position(name).is_some()
    }

    /// Those that count.
    fn pads(&self) -> &[Pad] {
        let Some(GamepadId(id)) = self.pad else { return &self.state.pads };
        self.state.pads.get(usize::from(id)).map(std::slice::from_ref).unwrap_or_default()
    }

    #[inline]
    fn switch(&self, which: Which<'_>) -> Switch {
        let common = &self.state.common;
        match which {
            Which::Button(Button::Key(key)) => common.keys[key as usize],
            Which::Button(Button::Mouse(button)) => common.mouse[button as usize],
            Which::Button(Button::Gamepad(button)) if self.pad.is_none() => common.any_pad[button as usize],
            Which::Button(Button::Gamepad(button)) => {
                self.pads().first().map(|pad| pad.buttons[button as usize]).unwrap_or_default()
            }
            Which::Action(name) => self.action(name).switch,
        }
    }

    #[inline]
    fn action(&self, name: &str) -> ActionState {
        let InputState { table, actions, .. } = self.state;
        let Some(index) = table.position(name) else {
            table.report_unknown(name);
            return ActionState::default();
        };
        let row = self.pad.map_or(0, |pad| usize::from(pad.0) + 1);
        actions.get(row * table.iter().len() + index).copied().unwrap_or_default()
    }
}

fn difference(now: [i32; 2], then: [i32; 2]) -> Vec2 {
    Vec2::new(now[0].wrapping_sub(then[0]) as f32, now[1].wrapping_sub(then[1]) as f32) / PARTS as f32
}
