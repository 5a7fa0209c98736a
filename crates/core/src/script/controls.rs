//! What a script can change about actions and the pace of time.

use super::Context;
use crate::{Button, Error, Result, Value};

/// The app's actions, for a rebinding screen. A change holds in every scene and window, from the next frame. An action
/// that the app does not have is an error, and so are bindings that the app file could not hold.
impl Context<'_> {
    /// The names of the actions: the app file's in their order, and then those that scripts have added.
    pub fn actions(&self) -> Vec<String> {
        self.services.app.actions.borrow().table.iter().map(|(name, _)| name.to_owned()).collect()
    }

    /// What an action is bound to: a list, as the app file would write it. It can be [stored](Self::store).
    pub fn bindings(&self, action: &str) -> Result<Value> {
        Ok(self.services.app.actions.borrow().table.bindings(action)?.written.clone())
    }

    /// Whether `button` is among an action's bindings: alone, in an axis, or in a group such as `WASD`.
    pub fn is_bound(&self, action: &str, button: impl Into<Button>) -> Result<bool> {
        Ok(self.services.app.actions.borrow().table.bindings(action)?.contains(button.into()))
    }

    /// Binds an action to a [`Button`], or to anything that the app file could give it, in place of
    /// all that it had. After an error it is as it was.
    pub fn set_bindings(&mut self, action: &str, bindings: impl Into<Value>) -> Result {
        let bindings = self.services.decoder.decode(&bindings.into())?;
        self.services.app.actions.borrow_mut().rebind(action, Some(bindings))
    }

    /// Gives an action back the bindings that it had before any [`set_bindings`](Self::set_bindings).
    pub fn reset_bindings(&mut self, action: &str) -> Result {
        self.services.app.actions.borrow_mut().rebind(action, None)
    }

    /// Gives the app an action, unless it has one of this name: for a script that works in any game, and lets the
    /// app file choose other buttons.
    pub fn add_action(&mut self, action: &str, bindings: impl Into<Value>) -> Result {
        let services = &*self.services;
        services.app.actions.borrow_mut().add(action, || services.decoder.decode(&bindings.into()))?;
        // It may be asked for in what is left of this frame.
        services.input.table.excuse(action);
        Ok(())
    }
}

/// The pace of the current scene's time. It is saved with the scene, and a change holds from the next frame.
impl Context<'_> {
    /// Seconds of game time to a second of [unscaled](crate::Time::unscaled_dt) time, while not paused.
    pub fn time_scale(&self) -> f32 {
        self.services.pace.scale
    }

    /// Slows or speeds `dt`, fixed steps, timers, clips and velocities. A scale that is negative or not finite is
    /// an error. However large it is, it stretches no frame beyond a second of game time.
    pub fn set_time_scale(&mut self, scale: f32) -> Result {
        if !(scale.is_finite() && scale >= 0.0) {
            return Err(Error::new(format!(
                "a time scale must be a finite number, 0 or more, and not {scale}"
            )));
        }
        self.services.pace.scale = scale.abs();
        Ok(())
    }

    /// Whether the scene has been [paused](Self::set_paused).
    pub fn is_paused(&self) -> bool {
        self.services.pace.is_paused
    }

    /// Stops game time, or lets it go on at its scale. While it stands, no fixed step runs and `dt` is 0; the other
    /// hooks and input go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.services.pace.is_paused = is_paused;
    }
}
