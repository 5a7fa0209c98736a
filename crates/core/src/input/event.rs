//! Things that happen.

use std::sync::Arc;

use glam::Vec2;

use super::{Button, GamepadButton, GamepadId, KeyCode, MouseButton, Stick, Trigger};
use crate::{Contact, Entity, Value};

/// Something that happened: at a window, in the world, or because a script said so.
///
/// An event goes to the scripts of the app, the playing unit, the window, the scene and the entities, in that
/// order, and stops at the first that resolves it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyPressed(KeyCode),
    /// A key is held, and the keyboard repeats it.
    KeyRepeated(KeyCode),
    /// A key came up.
    KeyReleased(KeyCode),
    /// A character was typed, under the player's layout.
    Text(char),
    /// A mouse button went down.
    MousePressed(MouseButton),
    /// A mouse button came up.
    MouseReleased(MouseButton),
    /// The mouse moved.
    MouseMoved {
        /// Logical pixels from the window's top left, +Y down.
        position: Vec2,
        /// How far it went. This has no bounds while the cursor is captured.
        delta: Vec2,
    },
    /// The wheel turned by so many notches. +Y is away from the player, and +X is to the right.
    Scrolled(Vec2),
    /// A gamepad was plugged in, or was found when the window opened.
    GamepadConnected(GamepadId),
    /// A gamepad was unplugged. The releases of all that it held follow.
    GamepadDisconnected(GamepadId),
    /// A button of a gamepad went down. For triggers and the directions of sticks, the app makes this from their
    /// moves: a window need not send it.
    GamepadPressed(GamepadId, GamepadButton),
    /// A button of a gamepad came up.
    GamepadReleased(GamepadId, GamepadButton),
    /// A stick is at this new position, with +Y up and no dead zone.
    StickMoved(GamepadId, Stick, Vec2),
    /// A trigger is now pulled this far, from 0 to 1.
    TriggerMoved(GamepadId, Trigger, f32),
    /// The window has this new size, in logical pixels.
    Resized(Vec2),
    /// The window gained the keyboard (true) or lost it. After a loss, the releases of all that was held follow.
    Focused(bool),
    /// The player asked to close the window. It closes unless a script resolves this.
    CloseRequested,
    /// Two colliders began to touch. It is sent to each of the two entities.
    CollisionEntered(Contact),
    /// Two colliders stopped touching, or one of them was despawned or made inactive.
    CollisionExited(Contact),
    /// A clip that was played once has come to its end. It is sent to the entity of the model.
    ClipEnded {
        /// That entity.
        entity: Entity,
        /// The clip's name.
        clip: Arc<str>,
    },
    /// This button was pressed and let go. It is sent to the button, as the next two are.
    ButtonClicked(Entity),
    /// The mouse came over this button (true), or left it.
    ButtonHovered(Entity, bool),
    /// This button gained the keys and the gamepads (true), or lost them.
    ButtonFocused(Entity, bool),
    /// The sound of this entity's `audio-source` has come to its end. It is sent to that entity.
    SoundEnded(Entity),
    /// The scene that was pushed over this one has been popped, and passed this back.
    SceneResumed(Value),
    /// The scene of this name could not be entered. The error has been reported, and this scene goes on.
    SceneFailed(Arc<str>),
    /// The save of this name is safely on disk.
    Saved(Arc<str>),
    /// The save of this name could not be made. The error has been reported, and any older one is untouched.
    SaveFailed(Arc<str>),
    /// An event of the game's own; see [`Context::raise`](crate::Context::raise).
    Custom {
        /// What the game calls it.
        name: Arc<str>,
        /// What goes with it.
        value: Value,
    },
}

impl Event {
    /// The press of a button. That of a gamepad is on the first pad.
    pub fn press(button: impl Into<Button>) -> Self {
        Self::of_button(GamepadId::default(), button.into(), true)
    }

    /// The release of a button. That of a gamepad is on the first pad.
    pub fn release(button: impl Into<Button>) -> Self {
        Self::of_button(GamepadId::default(), button.into(), false)
    }

    pub(crate) fn of_button(pad: GamepadId, button: Button, is_down: bool) -> Self {
        match (button, is_down) {
            (Button::Key(key), true) => Self::KeyPressed(key),
            (Button::Key(key), false) => Self::KeyReleased(key),
            (Button::Mouse(button), true) => Self::MousePressed(button),
            (Button::Mouse(button), false) => Self::MouseReleased(button),
            (Button::Gamepad(button), true) => Self::GamepadPressed(pad, button),
            (Button::Gamepad(button), false) => Self::GamepadReleased(pad, button),
        }
    }

    /// The button that went down, on any device. A key that repeats is not pressed again.
    pub fn pressed(&self) -> Option<Button> {
        match *self {
            Self::KeyPressed(key) => Some(key.into()),
            Self::MousePressed(button) => Some(button.into()),
            Self::GamepadPressed(_, button) => Some(button.into()),
            _ => None,
        }
    }

    /// The button that came up, on any device.
    pub fn released(&self) -> Option<Button> {
        match *self {
            Self::KeyReleased(key) => Some(key.into()),
            Self::MouseReleased(button) => Some(button.into()),
            Self::GamepadReleased(_, button) => Some(button.into()),
            _ => None,
        }
    }

    /// The gamepad that this is about.
    pub fn gamepad(&self) -> Option<GamepadId> {
        match *self {
            Self::GamepadConnected(pad)
            | Self::GamepadDisconnected(pad)
            | Self::GamepadPressed(pad, _)
            | Self::GamepadReleased(pad, _)
            | Self::StickMoved(pad, ..)
            | Self::TriggerMoved(pad, ..) => Some(pad),
            _ => None,
        }
    }

    /// An event of the game's own.
    pub fn custom(name: &str, value: impl Into<Value>) -> Self {
        Self::Custom { name: name.into(), value: value.into() }
    }

    /// The value, if this is the game's own event called `wanted`.
    pub fn named(&self, wanted: &str) -> Option<&Value> {
        match self {
            Self::Custom { name, value } if **name == *wanted => Some(value),
            _ => None,
        }
    }
}
