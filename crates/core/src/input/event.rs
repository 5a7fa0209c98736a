//! Things that happen.

use std::sync::Arc;

use glam::Vec2;

use super::{Button, GamepadButton, GamepadId, KeyCode, MouseButton, Stick, Trigger};
use crate::{Contact, Entity, Value};

/// Something that happened: at a window, in the world, or because a script said so.
///
/// An event goes to the scripts of the app, the playing unit, the window, the scene and the entities, in that
/// order, and stops at the first that resolves it.
///
/// Later releases add variants, and add fields to those that have named ones. So match those with `..`, and make
/// them with the function of the same name.
///
/// ```
/// use caique_core::glam::Vec2;
/// use caique_core::{Event, KeyCode};
///
/// let describe = |event: &Event| match event {
///     Event::KeyPressed(KeyCode::Escape) => "leave".to_owned(),
///     Event::Scrolled { delta, .. } => format!("zoom by {}", delta.y),
///     _ => event.named("scored").map_or_else(String::new, |points| format!("{points} points")),
/// };
/// assert_eq!(describe(&Event::press(KeyCode::Escape)), "leave");
/// assert_eq!(describe(&Event::scrolled(Vec2::Y)), "zoom by 1");
/// assert_eq!(describe(&Event::custom("scored", 10)), "10 points");
/// ```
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
    #[non_exhaustive]
    MouseMoved {
        /// Logical pixels from the window's top left, +Y down.
        position: Vec2,
        /// How far it went. This has no bounds while the cursor is captured.
        delta: Vec2,
    },
    /// The wheel turned.
    #[non_exhaustive]
    Scrolled {
        /// Notches. +Y is away from the player, and +X is to the right.
        delta: Vec2,
    },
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
    #[non_exhaustive]
    ClipEnded {
        /// That entity.
        entity: Entity,
        /// The clip's name.
        clip: Arc<str>,
    },
    /// A button was pressed and let go. It is sent to the button, as the next two are.
    #[non_exhaustive]
    ButtonClicked {
        /// The button.
        entity: Entity,
    },
    /// The mouse came over a button, or left it.
    #[non_exhaustive]
    ButtonHovered {
        /// The button.
        entity: Entity,
        /// Whether the mouse is over it now.
        is_hovered: bool,
    },
    /// A button gained the keys and the gamepads, or lost them.
    #[non_exhaustive]
    ButtonFocused {
        /// The button.
        entity: Entity,
        /// Whether it has them now.
        is_focused: bool,
    },
    /// The sound of an `audio-source` has come to its end. It is sent to the entity of the source.
    #[non_exhaustive]
    SoundEnded {
        /// That entity.
        entity: Entity,
    },
    /// The scene that was pushed over this one has been popped.
    #[non_exhaustive]
    SceneResumed {
        /// What it passed back.
        value: Value,
    },
    /// A scene could not be entered. The error has been reported, and this scene goes on.
    #[non_exhaustive]
    SceneFailed {
        /// What it was asked for as.
        scene: Arc<str>,
    },
    /// A save is safely on disk.
    #[non_exhaustive]
    Saved {
        /// Its name.
        save: Arc<str>,
    },
    /// A save could not be made. The error has been reported, and any older one is untouched.
    #[non_exhaustive]
    SaveFailed {
        /// Its name.
        save: Arc<str>,
    },
    /// An event of the game's own; see [`Context::raise`](crate::Context::raise).
    #[non_exhaustive]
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

    /// The value, if this is the game's own event called `wanted`.
    pub fn named(&self, wanted: &str) -> Option<&Value> {
        match self {
            Self::Custom { name, value } if **name == *wanted => Some(value),
            _ => None,
        }
    }
}

/// The variants that may gain fields.
impl Event {
    /// An event of the game's own. Its name is never mistaken for one of the engine's events.
    pub fn custom(name: impl Into<Arc<str>>, value: impl Into<Value>) -> Self {
        Self::Custom { name: name.into(), value: value.into() }
    }

    /// An [`Event::MouseMoved`].
    pub fn mouse_moved(position: Vec2, delta: Vec2) -> Self {
        Self::MouseMoved { position, delta }
    }

    /// An [`Event::Scrolled`].
    pub fn scrolled(delta: Vec2) -> Self {
        Self::Scrolled { delta }
    }

    /// An [`Event::ClipEnded`].
    pub fn clip_ended(entity: Entity, clip: impl Into<Arc<str>>) -> Self {
        Self::ClipEnded { entity, clip: clip.into() }
    }

    /// An [`Event::SoundEnded`].
    pub fn sound_ended(entity: Entity) -> Self {
        Self::SoundEnded { entity }
    }

    /// An [`Event::ButtonClicked`].
    pub fn button_clicked(entity: Entity) -> Self {
        Self::ButtonClicked { entity }
    }

    /// An [`Event::ButtonHovered`].
    pub fn button_hovered(entity: Entity, is_hovered: bool) -> Self {
        Self::ButtonHovered { entity, is_hovered }
    }

    /// An [`Event::ButtonFocused`].
    pub fn button_focused(entity: Entity, is_focused: bool) -> Self {
        Self::ButtonFocused { entity, is_focused }
    }

    /// An [`Event::SceneResumed`].
    pub fn scene_resumed(value: impl Into<Value>) -> Self {
        Self::SceneResumed { value: value.into() }
    }

    /// An [`Event::SceneFailed`].
    pub fn scene_failed(scene: impl Into<Arc<str>>) -> Self {
        Self::SceneFailed { scene: scene.into() }
    }

    /// An [`Event::Saved`].
    pub fn saved(save: impl Into<Arc<str>>) -> Self {
        Self::Saved { save: save.into() }
    }

    /// An [`Event::SaveFailed`].
    pub fn save_failed(save: impl Into<Arc<str>>) -> Self {
        Self::SaveFailed { save: save.into() }
    }
}
