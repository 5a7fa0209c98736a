//! What a scene is told when it is saved, and what it answers.

use crate::{Entity, Value};

/// What [`Scene::save`](crate::Scene::save) is asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SaveRequest<'a> {
    /// The entities that the scene's own scripts refer to. Each needs an [id](SavedScene::with_ids), or the reference
    /// is saved as stale.
    pub referred: &'a [Entity],
}

/// A scene's part of a save. Its values may hold entities and handles.
///
/// [`Scene`](crate::Scene) has an example.
#[derive(Clone, Debug, Default)]
pub struct SavedScene {
    pub(crate) root: Value,
    pub(crate) ids: Vec<(Entity, String)>,
    pub(crate) systems: Vec<Value>,
    pub(crate) state: Value,
}

impl SavedScene {
    /// A save that is only `state`, as a hand-written scene's is. That comes back as
    /// [`BuildContext::saved`](crate::BuildContext::saved).
    pub fn new(state: Value) -> Self {
        Self { state, ..Self::default() }
    }

    /// Sets the file's [`root`](crate::SceneFile::root): its entities, inlined.
    #[must_use]
    pub fn with_root(self, root: Value) -> Self {
        Self { root, ..self }
    }

    /// Sets the `id` in the root of each entity that has one. A reference to any other is saved as stale.
    #[must_use]
    pub fn with_ids(self, ids: impl IntoIterator<Item = (Entity, String)>) -> Self {
        Self { ids: ids.into_iter().collect(), ..self }
    }

    /// Sets the file's [`systems`](crate::SceneFile::systems).
    #[must_use]
    pub fn with_systems(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { systems: names.into_iter().map(|name| name.as_ref().into()).collect(), ..self }
    }

    /// What [`new`](Self::new) was given.
    pub fn state(&self) -> &Value {
        &self.state
    }
}
