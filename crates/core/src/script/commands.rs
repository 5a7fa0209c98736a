//! What a script can ask of its window, its playing unit and the app.

use std::time::Duration;

use glam::Vec2;

use super::Context;
use crate::app::SceneChange;
use crate::{Cursor, Error, Event, Result, SceneFile, SceneRequest, UnitId, UnitRequest, Value};

/// The window.
impl Context<'_> {
    /// The window's inner size, in logical pixels.
    pub fn window_size(&self) -> Vec2 {
        self.services.unit.size.get()
    }

    /// What the pointer does over the window.
    pub fn cursor(&self) -> Cursor {
        self.services.unit.cursor.get()
    }

    /// Shows, hides or captures the pointer.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.services.unit.cursor.set(cursor);
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.services.unit.new_title.set(Some(title.into()));
    }

    /// Closes the window, and its playing unit, after this frame. Closing the main one ends the app.
    pub fn close(&mut self) {
        self.services.unit.is_closing.set(true);
    }
}

/// Scenes. A change begins with the next frame.
impl Context<'_> {
    /// Replaces every scene of this playing unit with another. They are frozen while it loads.
    ///
    /// If it fails to load, that is reported, and they go on with an [`Event::SceneFailed`].
    pub fn enter_scene(&mut self, scene: impl Into<SceneRequest>) {
        self.services.unit.ask(SceneChange::Enter(scene.into()));
    }

    /// Plays another scene over this one, which is frozen, and still drawn, until that one is popped.
    pub fn push_scene(&mut self, scene: impl Into<SceneRequest>) {
        self.services.unit.ask(SceneChange::Push(scene.into()));
    }

    /// Ends a scene that was pushed. The one under it goes on, and gets `data` in an [`Event::SceneResumed`].
    pub fn pop_scene(&mut self, data: impl Into<Value>) {
        self.services.unit.ask(SceneChange::Pop(data.into()));
    }

    /// Whether a scene can be asked for by this name, or by this path from the asset root. Nothing is loaded, so it
    /// may still turn out to be broken.
    pub fn has_scene(&self, name: &str) -> bool {
        let kind = crate::AssetKind::of::<SceneFile>();
        let is_file = || self.assets().manager().clone().has_asset(kind, &name.into());
        self.services.app.scenes.iter().any(|known| known == name)
            || self.journal().answer("has-scene", is_file)
    }

    /// The `name` in the current scene's file, or the one that a hand-written scene is registered under.
    pub fn scene_name(&self) -> &str {
        &self.services.name
    }

    /// What the current scene was entered [with](SceneRequest::with_data), or null.
    pub fn scene_data(&self) -> &Value {
        &self.services.data
    }

    /// While a scene is loading, how far it has come, from 0 to 1. It never goes back.
    pub fn loading_progress(&self) -> Option<f32> {
        self.services.unit.progress.get()
    }
}

/// Saves and stored values. Both are in the user's data folder.
impl Context<'_> {
    /// Saves the scene at the end of this frame, in place of any save with that name. [`SceneRequest::saved`]
    /// loads it. From a scene that was pushed, such as a pause menu, it saves the one at the bottom.
    ///
    /// An [`Event::Saved`] or an [`Event::SaveFailed`] follows. A name has up to 100 letters, digits, spaces, `-`
    /// and `_`; any other is an error. So is asking in the `on_detach` of a scene that is being left.
    pub fn save_scene(&mut self, name: &str) -> Result {
        crate::save::check_name(name)?;
        if self.services.unit.is_leaving.get() {
            return Err(Error::new("a scene that is being left can no longer be saved")
                .with_help("save in the frame that calls `enter_scene` or `close`, or on `CloseRequested`"));
        }
        let mut saves = self.services.unit.saves.borrow_mut();
        saves.retain(|other| other != name);
        saves.push(name.to_owned());
        Ok(())
    }

    /// The names of the saves, the newest first.
    pub fn saves(&self) -> Vec<String> {
        self.journal().answer("saves", || self.services.app.folder.saves())
    }

    /// Deletes a save, or one that was asked for in this frame. False if there was none by this name.
    pub fn delete_save(&mut self, name: &str) -> Result<bool> {
        let mut waiting = self.services.unit.saves.borrow_mut();
        let was_waiting = waiting.extract_if(.., |other| other == name).count() > 0;
        Ok(self.services.app.folder.delete_save(name, self.journal())? || was_waiting)
    }

    /// A value that was [stored](Self::store), in this run or an earlier one.
    pub fn stored(&self, key: &str) -> Option<Value> {
        self.services.app.stored.borrow_mut().value(key)
    }

    /// Keeps a value for later runs; null removes it. It reaches the disk within a second, and when the app ends.
    ///
    /// A value that could not be read back, such as a NaN or an entity, is an error.
    pub fn store(&mut self, key: &str, value: impl Into<Value>) -> Result {
        self.services.app.stored.borrow_mut().set(key, &value.into())
    }
}

/// Playing units, and the app.
impl Context<'_> {
    /// The playing unit that this hook runs in. An app's script hears the events of each, and updates in the main one.
    pub fn unit(&self) -> UnitId {
        self.services.unit.id
    }

    /// The playing units that are open, or about to be, oldest first.
    pub fn units(&self) -> Vec<UnitId> {
        self.services.app.units.borrow().iter().map(|unit| unit.id).collect()
    }

    /// Opens another window, with a scene of its own, in the first frame after its file has been read. If that fails it
    /// is reported, and the unit leaves [`units`](Self::units).
    pub fn open_unit(&mut self, unit: UnitRequest) -> UnitId {
        self.services.app.open(unit)
    }

    /// Closes a playing unit after this frame. Closing [`UnitId::MAIN`] ends the app.
    pub fn close_unit(&mut self, unit: UnitId) {
        self.services.app.unit(unit).iter().for_each(|unit| unit.is_closing.set(true));
    }

    /// Sends an event to everyone in a playing unit. It arrives with that unit's next events from its window.
    pub fn raise_in(&mut self, unit: UnitId, event: Event) {
        if let Some(unit) = self.services.app.unit(unit) {
            unit.mail.borrow_mut().push(event);
        }
    }

    /// The fixed allowance of each update, or `None` if it is derived from the target frame rate.
    pub fn allowance(&self) -> Option<Duration> {
        self.services.app.allowance.get()
    }

    /// Fixes the allowance of each update, or with `None` derives it again. A fixed-step run has no allowance.
    pub fn set_allowance(&mut self, allowance: impl Into<Option<Duration>>) {
        self.services.app.allowance.set(allowance.into());
    }
}
