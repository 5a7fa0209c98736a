//! `.scn.json` and `.entt.json` files.

use serde::{Deserialize, Deserializer, Serialize};

use crate::value::{checks, interpret};
use crate::{Asset, Color, Decoder, Fog, Handle, NamedValues, Result, ScriptCalls, Sky, Transform, Value};

/// A `.scn.json` file.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema), schemars(default))]
#[non_exhaustive]
pub struct SceneFile {
    /// The scene that it starts from.
    pub(crate) extends: Option<Handle<SceneFile>>,
    /// What statistics and messages call the scene.
    pub name: String,
    /// The entity that all others descend from: inlined, a reference to a [`Prefab`], or blank.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::Handle<Prefab>"))]
    pub root: Value,
    /// The scene's scripts.
    pub scripts: ScriptCalls,
    /// The names of registered systems that the scene runs, each a string.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<String>"))]
    pub systems: Vec<Value>,
    /// The colour behind everything. `None` takes the default of the app's conventions.
    pub background: Option<Color>,
    /// Takes the place of the background, and lights the scene.
    pub sky: Option<Sky>,
    /// Hides what is far away.
    pub fog: Option<Fog>,
    /// Paths and uuids of assets that only scripts name. They are loaded before the scene starts.
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<crate::schema::Reference>"))]
    pub preload: Vec<Value>,
    /// What a save adds to an ordinary scene. Scripts of a scene that has this are told that they were restored.
    pub(crate) saved: Option<SaveState>,
    /// The object that it was read from, which tells the keys that were given from those left to a base.
    #[cfg_attr(feature = "_schemas", schemars(skip))]
    pub(crate) written: Value,
}

#[derive(Deserialize)]
#[serde(remote = "SceneFile", default = "SceneFile::default")]
struct Keys {
    name: String,
    root: Value,
    scripts: ScriptCalls,
    systems: Vec<Value>,
    background: Option<Color>,
    sky: Option<Sky>,
    fog: Option<Fog>,
    preload: Vec<Value>,
    saved: Option<SaveState>,
    #[serde(deserialize_with = "checks::optional_handle")]
    extends: Option<Handle<SceneFile>>,
    #[serde(skip)]
    written: Value,
}

impl<'de> Deserialize<'de> for SceneFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |written| {
            Ok(Self { written: written.clone(), ..Keys::deserialize(written)? })
        })
    }
}

impl Default for SceneFile {
    fn default() -> Self {
        Self {
            extends: None,
            name: "Unnamed Scene".into(),
            root: Value::NULL,
            scripts: ScriptCalls::default(),
            systems: Vec::new(),
            background: None,
            sky: None,
            fog: None,
            preload: Vec::new(),
            saved: None,
            written: Value::NULL,
        }
    }
}

impl SceneFile {
    /// If the file is a save, the [state](crate::SavedScene::new) that the scene gave.
    pub fn saved_state(&self) -> Option<&Value> {
        self.saved.as_ref().map(|saved| &saved.state)
    }
}

impl Asset for SceneFile {
    const NAME: &'static str = "scene";
    const SUFFIX: &'static str = ".scn.json";
}

/// The `saved` key of a scene file: where the scene was in time, so that it goes on exactly as it would have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct SaveState {
    pub(crate) frame: u64,
    pub(crate) elapsed: f64,
    /// The seconds for which it has played, whatever the time scale and paused or not. `None` takes `elapsed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unscaled_elapsed: Option<f64>,
    /// Seconds of game time to a second. `None` is 1.
    #[serde(
        skip_serializing_if = "Option::is_none",
        deserialize_with = "crate::value::checks::not_negative"
    )]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub(crate) time_scale: Option<f32>,
    /// Whether game time stands still.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) paused: bool,
    /// The state of the scene's random numbers, in hexadecimal: few tools keep a 64-bit number whole.
    pub(crate) random: String,
    pub(crate) since_fixed_step: f64,
    /// What the scene was entered with.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub(crate) data: Value,
    /// The name of a hand-written scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) code: Option<String>,
    /// Whatever else the scene has saved.
    pub(crate) state: Value,
}

/// An `.entt.json` file: an entity and its descendants, to be spawned any number of times.
///
/// ```
/// use caique_core::{Context, Entity, Prefab, Result};
///
/// fn fire(cx: &mut Context) -> Result<Entity> {
///     let bullet = cx.assets().handle::<Prefab>("bullet.entt.json");
///     cx.entities()?.spawn_prefab(&bullet, None)
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Prefab {
    description: Value,
}

impl Prefab {
    /// The prefab that an object describes. It is read when it is spawned, by the world that knows the
    /// components.
    pub fn new(description: Value) -> Self {
        Self { description }
    }

    /// The object; see [`EntityDescription`].
    pub fn description(&self) -> &Value {
        &self.description
    }
}

impl Asset for Prefab {
    const NAME: &'static str = "entity";
    const SUFFIX: &'static str = ".entt.json";
}

/// The keys of one entity, with its components and children still unread: for a [`SceneBuilder`](crate::SceneBuilder)
/// that reads entities itself, and not with [`SceneFile::spawn_into`].
///
/// ```
/// # use caique_core::glam::Vec3;
/// # use caique_core::{Decoder, EntityDescription, Transform, Value};
/// let written = Value::from_json(r#"{ "transform": { "scale": [2, 2, 2] } }"#)?;
/// let own = EntityDescription::read(&written, &Decoder::default())?;
/// let merged = own.transform_over(Some(Transform::at(Vec3::X))).unwrap();
/// assert_eq!((merged.position, merged.scale), (Vec3::X, Vec3::splat(2.0)));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "_schemas", schemars(description = "An entity and its descendants."))]
#[serde(default)]
#[non_exhaustive]
pub struct EntityDescription {
    /// The entity that it starts from: a reference to a [`Prefab`], an inlined entity, or blank.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::Handle<Prefab>"))]
    pub extends: Value,
    /// What it is found by. Many entities may share a tag. `None` means [`DEFAULT_TAG`](Self::DEFAULT_TAG).
    #[cfg_attr(feature = "_schemas", schemars(extend("default" = Self::DEFAULT_TAG)))]
    pub tag: Option<String>,
    /// What references to it say.
    pub id: Option<String>,
    /// Whether it starts active.
    pub active: bool,
    /// Where it is, relative to its parent.
    pub transform: Transform,
    /// Its components, by registered name. A null one is left out.
    #[cfg_attr(feature = "_schemas", schemars(with = "crate::schema::Components"))]
    pub components: NamedValues,
    /// Its scripts.
    pub scripts: ScriptCalls,
    /// Its children: each an inlined entity, or a reference to a [`Prefab`].
    #[cfg_attr(feature = "_schemas", schemars(with = "Vec<crate::schema::OrDefault<Prefab>>"))]
    pub children: Vec<Value>,
    /// The object that it was [read](Self::read) from.
    #[serde(skip)]
    pub written: Value,
}

impl EntityDescription {
    /// The tag of an entity whose file gives none.
    pub const DEFAULT_TAG: &'static str = "Entity";

    /// Reads one entity's object. An error names the key that is wrong.
    pub fn read(description: &Value, decoder: &Decoder) -> Result<Self> {
        description.check_version()?;
        Ok(Self { written: description.clone(), ..decoder.decode(description)? })
    }

    /// Whether it starts active, if the entity that it extends is `inherited`.
    pub fn active_over(&self, inherited: bool) -> bool {
        self.active && (inherited || given(&self.written, "active").is_some())
    }

    /// The transform of the entity that it extends, with the parts that this one gives. `None` if neither has any.
    pub fn transform_over(&self, inherited: Option<Transform>) -> Option<Transform> {
        let Some(keys) = given(&self.written, "transform") else { return inherited };
        let Some(inherited) = inherited else { return Some(self.transform) };
        let choose = |key| if given(&keys, key).is_some() { self.transform } else { inherited };
        Some(Transform {
            position: choose("position").position,
            rotation: choose("rotation").rotation,
            scale: choose("scale").scale,
        })
    }
}

impl Default for EntityDescription {
    fn default() -> Self {
        Self {
            extends: Value::NULL,
            tag: None,
            id: None,
            active: true,
            transform: Transform::IDENTITY,
            components: NamedValues::default(),
            scripts: ScriptCalls::default(),
            children: Vec::new(),
            written: Value::NULL,
        }
    }
}

/// What an object has under `key`, unless that only asks for the default.
pub(super) fn given(object: &Value, key: &str) -> Option<Value> {
    object.field(key).filter(|value| !value.is_blank())
}
