//! Things that happen.

use std::sync::Arc;

use glam::Vec2;

use super::{KeyCode, MouseButton};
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
    /// The wheel turned by so many notches. +Y is away from the player.
    Scrolled(Vec2),
    /// The window has this new size, in logical pixels.
    Resized(Vec2),
    /// The window gained the keyboard (true) or lost it.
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
