//! Events, and the state of the keyboard and mouse.

mod button;
mod event;
mod state;

pub use button::{Button, KeyCode, MouseButton};
pub use event::Event;
pub use state::{Input, InputMark, InputState};
