//! How a game says which scene it wants.

use std::fmt;
use std::path::PathBuf;

use crate::{Handle, Location, SceneFile, Value};

/// A scene to enter, and the data to hand it.
///
/// A string converts into one: the name of a hand-written scene, a name in the app file's `scenes`, or the path
/// of a scene file from the asset root. So does a handle.
///
/// ```
/// # use caique_core::SceneRequest;
/// let request = SceneRequest::new("cave").with_data(3);
/// assert_ne!(request, "cave".into());
/// ```
#[derive(Clone, Debug)]
pub struct SceneRequest {
    pub(crate) source: SceneSource,
    pub(crate) data: Value,
    pub(crate) place: Option<Location>,
}

/// Where it was asked for makes no difference.
impl PartialEq for SceneRequest {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source && self.data == other.data
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SceneSource {
    /// A name, or any form of handle.
    Reference(Value),
    Save(String),
    /// A file anywhere on disk. Only the command line can ask for one.
    File(PathBuf),
}

impl SceneRequest {
    /// The scene with this name or path.
    pub fn new(name: &str) -> Self {
        SceneSource::Reference(name.into()).into()
    }

    /// The scene that was [saved](crate::Context::save_scene) under this name.
    pub fn saved(name: &str) -> Self {
        SceneSource::Save(name.to_owned()).into()
    }

    /// Sets what the scene finds in [`Context::scene_data`](crate::Context::scene_data).
    #[must_use]
    pub fn with_data(self, data: impl Into<Value>) -> Self {
        Self { data: data.into(), ..self }
    }

    /// Sets the place that is shown if the scene cannot be found, such as the line of a script that asks for it.
    #[must_use]
    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        Self { place: location.into(), ..self }
    }
}

impl From<SceneSource> for SceneRequest {
    fn from(source: SceneSource) -> Self {
        Self { source, data: Value::NULL, place: None }
    }
}

impl From<&str> for SceneRequest {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for SceneRequest {
    fn from(name: String) -> Self {
        Self::new(&name)
    }
}

impl From<Handle<SceneFile>> for SceneRequest {
    fn from(scene: Handle<SceneFile>) -> Self {
        SceneSource::Reference(scene.into()).into()
    }
}

impl fmt::Display for SceneSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reference(reference) => {
                match reference.as_handle().map_or(reference, |handle| handle.reference()).as_str() {
                    Some(name) => f.write_str(name),
                    None => reference.fmt(f),
                }
            }
            Self::Save(name) => f.write_str(name),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
