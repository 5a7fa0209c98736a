//! The `.app.json` file.

use serde::{Deserialize, Deserializer};

use crate::value::{checks, interpret};
use crate::{
    Asset, Assets, Conventions, Error, Filter, Handle, NamedValues, Result, SceneFile, ScriptCalls, Value,
    WindowSettings,
};

/// When assets are loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LoadingPolicy {
    /// All that the app can reach, before its first frame.
    App,
    /// All that a scene can reach, before it starts.
    Scene,
    /// On first use, in the background.
    #[default]
    Lazy,
}

/// When assets are freed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum UnloadingPolicy {
    /// When the app ends.
    #[default]
    App,
    /// When no live scene uses them.
    Scene,
    /// When their last handle goes.
    Unused,
}

/// An `.app.json` file. Its folder is the asset root.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct AppFile {
    /// What the game is called.
    #[serde(default = "unnamed")]
    pub name: String,
    pub(super) main: UnitFile,
    /// When assets are loaded.
    #[serde(default)]
    pub loading_policy: LoadingPolicy,
    /// When assets are freed.
    #[serde(default)]
    pub unloading_policy: UnloadingPolicy,
    /// The app's scripts.
    #[serde(default)]
    pub scripts: ScriptCalls,
    /// The scenes that can be entered by name.
    #[serde(default)]
    pub scenes: NamedValues,
    /// Frames a second. The loop keeps to it, and derives the allowance from it.
    #[serde(default = "sixty", deserialize_with = "checks::rate")]
    pub target_fps: f32,
    /// Fixed steps a second.
    #[serde(default = "sixty", deserialize_with = "checks::rate")]
    pub fixed_rate: f32,
    /// Fixes the allowance of each update, in milliseconds.
    #[serde(default, deserialize_with = "checks::not_negative")]
    pub allowance_ms: Option<f32>,
    /// The axes and defaults that the files are written in.
    #[serde(default)]
    pub conventions: Conventions,
    /// The filter of textures that are named by their raw image.
    #[serde(default)]
    pub texture_filter: Filter,
}

fn unnamed() -> String {
    "Unnamed App".into()
}

fn sixty() -> f32 {
    60.0
}

impl Asset for AppFile {
    const NAME: &'static str = "app";
    const SUFFIX: &'static str = ".app.json";
}

impl AppFile {
    /// The scene that is called `name` in `scenes`.
    pub(super) fn scene_named(&self, name: &str, assets: &Assets) -> Result<Handle<SceneFile>> {
        match self.scenes.iter().find(|(known, ..)| *known == name) {
            Some((_, _, reference)) => assets.resolve(reference),
            None => Err(Error::unknown("scene", name, self.scenes.iter().map(|(known, ..)| known))),
        }
    }

    /// The scene that `reference` stands for: a name in `scenes`, or else any handle.
    pub(super) fn scene(&self, reference: &Value, assets: &Assets) -> Result<Handle<SceneFile>> {
        // A path has a suffix. A word without one was meant as a name, and gets the better message as that.
        let is_name = |text: &str| {
            self.scenes.iter().any(|(known, ..)| known == text)
                || (!text.contains('.') && reference.as_uuid().is_none())
        };
        match reference.as_str().filter(|text| is_name(text)) {
            Some(name) => self.scene_named(name, assets).map_err(|error| error.at(reference.location())),
            None => assets.resolve(reference),
        }
    }
}

/// A playing unit: `[window, scene]` or `[window, scene, [scripts]]`.
#[derive(Clone, Debug)]
pub(super) struct UnitFile {
    pub window: Handle<WindowSettings>,
    pub scene: Value,
    pub scripts: ScriptCalls,
}

impl<'de> Deserialize<'de> for UnitFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |written| match &written.items().collect::<Vec<_>>()[..] {
            [window, scene, scripts @ ..] if scripts.len() <= 1 => Ok(Self {
                window: window.decode()?,
                scene: scene.clone(),
                scripts: scripts.first().unwrap_or(&Value::NULL).decode()?,
            }),
            _ => Err(written.expected("[window, scene] or [window, scene, [scripts]]")),
        })
    }
}
