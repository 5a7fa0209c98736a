//! The `.app.json` file.

use serde::{Deserialize, Deserializer};

use crate::input::ActionList;
use crate::value::{checks, interpret};
use crate::{Asset, Conventions, Filter, Handle, NamedValues, Result, ScriptCalls, Value, WindowSettings};

/// When assets are loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct AppFile {
    /// What the game is called.
    #[serde(default = "unnamed")]
    pub name: String,
    /// Names the game's folder for saves. `None` takes the name.
    #[serde(default)]
    pub id: Option<String>,
    /// The main playing unit. Closing it ends the app.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Unit"))]
    pub(super) main: UnitFile,
    /// The scene that plays while another loads: a name or any handle. Null is a plain progress bar.
    #[serde(default)]
    #[cfg_attr(feature = "_schemas", schemars(with = "Handle<crate::SceneFile>"))]
    pub loading_scene: Value,
    /// When assets are loaded.
    #[serde(default)]
    #[cfg_attr(feature = "_schemas", schemars(extend("default" = "lazy")))]
    pub loading_policy: LoadingPolicy,
    /// When assets are freed.
    #[serde(default)]
    #[cfg_attr(feature = "_schemas", schemars(extend("default" = "app")))]
    pub unloading_policy: UnloadingPolicy,
    /// The app's scripts.
    #[serde(default)]
    pub scripts: ScriptCalls,
    /// The scenes that can be entered by name.
    #[serde(default)]
    #[cfg_attr(
        feature = "_schemas",
        schemars(with = "std::collections::BTreeMap<String, crate::schema::OrDefault<crate::SceneFile>>")
    )]
    pub scenes: NamedValues,
    /// What scripts ask for by name, each with the buttons, axes or sticks that it is bound to.
    #[serde(default)]
    pub(super) actions: ActionList,
    /// Frames a second. The loop keeps to it, and derives the allowance from it.
    #[serde(default = "sixty", deserialize_with = "checks::rate")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 1, max = 10_000)))]
    pub target_fps: f32,
    /// Fixed steps a second.
    #[serde(default = "sixty", deserialize_with = "checks::rate")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 1, max = 10_000)))]
    pub fixed_rate: f32,
    /// Fixes the allowance of each update, in milliseconds.
    #[serde(default, deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub allowance_ms: Option<f32>,
    /// The axes and defaults that the files are written in.
    #[serde(default)]
    pub conventions: Conventions,
    /// The filter of textures that are named by their raw image.
    #[serde(default)]
    pub texture_filter: Filter,
    /// Files and folders under the root that are no part of the game, as patterns such as `"source-art/"` or
    /// `"*.blend"`. They are not checked, packed or watched, and naming one is an error.
    #[serde(default)]
    pub ignore: Vec<String>,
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
        let or_default = |written: &Value| match written.is_blank() {
            true => Value::object::<&str, Value>([]),
            false => written.clone(),
        };
        interpret(deserializer, |written| match &written.items().collect::<Vec<_>>()[..] {
            [window, scene, scripts @ ..] if scripts.len() <= 1 => Ok(Self {
                window: or_default(window).decode()?,
                scene: or_default(scene),
                scripts: scripts.first().unwrap_or(&Value::NULL).decode()?,
            }),
            _ => Err(written.expected("[window, scene] or [window, scene, [scripts]]")),
        })
    }
}
