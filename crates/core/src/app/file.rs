//! The `.app.json` file.

use serde::{Deserialize, Deserializer};

use crate::value::{checks, interpret};
use crate::{Asset, Conventions, Filter, Handle, NamedValues, Result, ScriptCalls, Value, WindowSettings};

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
    /// Names the game's folder for saves. `None` takes the name.
    #[serde(default)]
    pub id: Option<String>,
    pub(super) main: UnitFile,
    /// The scene that plays while another loads: a name or any handle. Null is a plain progress bar.
    #[serde(default)]
    pub loading_scene: Value,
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
