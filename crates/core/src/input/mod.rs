//! Events, the state of the keyboard, the mouse and the gamepads, and the actions that are bound to them.

mod actions;
mod binding;
mod button;
mod devices;
mod event;
mod gamepad;
mod implied;
mod names;
mod state;
mod tracker;
mod view;

pub(crate) use actions::{ActionList, ActionTable, Actions};
pub(crate) use binding::Bindings;
#[cfg(feature = "_schemas")]
pub(crate) use binding::{BindingKeys, source_names};
pub use button::{Button, KeyCode, MouseButton};
pub use event::Event;
pub use gamepad::{GamepadButton, GamepadId, Stick, Trigger};
pub use state::{InputMark, InputState};
pub use tracker::{GamepadReading, InputTracker};
pub use view::{Control, Input};
