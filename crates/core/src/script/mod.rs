//! Scripts: the named pieces of behaviour that a game's files attach to things.

mod call;
mod commands;
mod context;
mod controls;
mod kind;
mod language;
mod list;
mod picking;
mod registry;
mod sound;

use std::any::Any;

pub use call::{ScriptCall, ScriptCalls, ScriptEdit};
pub use context::Context;
pub use kind::{Hook, ScriptKind};
pub use language::{ScriptFile, ScriptLanguage};
pub use list::ScriptList;
pub use registry::ScriptRegistry;

use crate::{Event, Frame, Result};

/// Behaviour for an app, a playing unit, a window, a scene or an entity.
///
/// Write only the hooks that you need: the engine notices the others, and stops calling them. A hook that
/// fails or panics is reported once, and its script is switched off while the game goes on.
///
/// ```
/// use caique_core::{Context, Result, Script};
///
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Spin {
///     speed: f32,
/// }
///
/// impl Script for Spin {
///     fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
///         cx.transform_mut()?.rotate_y(self.speed * dt);
///         Ok(())
///     }
/// }
///
/// let engine = caique_core::Engine::new().script::<Spin>("Spin");
/// assert!(engine.script_names().eq(["Spin"]));
/// ```
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait Script: Any {
    /// Runs once, before any other hook, when the owner and everything spawned with it exist.
    ///
    /// It runs for a script that was restored from a save too; see [`Context::is_restored`].
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        Ok(())
    }

    /// Offers an event. True resolves it, and no later script sees it.
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        cx.lacks::<Self>(Hook::Event);
        Ok(false)
    }

    /// Runs at the app's fixed rate, before `on_update`: never, once or several times in a frame. `step` is in seconds.
    fn on_fixed_update(&mut self, cx: &mut Context, step: f32) -> Result {
        cx.lacks::<Self>(Hook::FixedUpdate);
        Ok(())
    }

    /// Runs once a frame, as the allowance permits. `dt` is the game time since it last ran, in seconds.
    ///
    /// This is the only hook that is ever deferred, and only on entities.
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        cx.lacks::<Self>(Hook::Update);
        Ok(())
    }

    /// Runs every frame after the systems have moved things: the place for a camera that follows.
    fn on_late_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        cx.lacks::<Self>(Hook::LateUpdate);
        Ok(())
    }

    /// Runs for every frame that is drawn, to add to it.
    fn on_draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        cx.lacks::<Self>(Hook::Draw);
        Ok(())
    }

    /// Runs after an edit to a file has changed its parameters. The other fields have kept their values, except
    /// those that serde skips: they are back at their defaults. A script that is a file also hears so of a reload.
    fn on_edit(&mut self, cx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs once, last, when the owner goes. A despawned entity is already gone.
    fn on_detach(&mut self, cx: &mut Context) -> Result {
        Ok(())
    }

    /// Whether `on_update` may be deferred. The first instance answers for all of its name.
    fn is_deferrable(&self) -> bool {
        true
    }
}
