//! Scenes that extend one another.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::given;
use crate::{Assets, Decoder, Error, Result, SceneFile, Value, ValueKind, limits};

/// A scene's file, then the one that it extends, and so on. Each is an asset of its own, and is reloaded as one.
pub(crate) struct Lineage(Vec<Arc<SceneFile>>);

impl Default for Lineage {
    fn default() -> Self {
        Self(vec![Arc::default()])
    }
}

impl Lineage {
    pub(crate) fn of(file: Arc<SceneFile>, assets: &Assets) -> Result<Self> {
        let (mut files, mut bases) = (vec![file], Vec::new());
        while let Some((last, base)) = files.last().and_then(|last| Some((last, last.extends.clone()?))) {
            let place = last.written.field("extends").and_then(|written| written.location());
            if let Some(start) = bases.iter().position(|earlier| *earlier == base) {
                let names: Vec<_> = bases[start..]
                    .iter()
                    .chain([&base])
                    .map(|it| it.untyped().reference().to_string())
                    .collect();
                return Err(Error::new("this scene extends itself")
                    .with_note(names.join(" leads to "))
                    .at(place));
            }
            if bases.len() == limits::ENTITY_DEPTH {
                let limit = limits::ENTITY_DEPTH;
                return Err(Error::new(format!(
                    "scenes extend one another deeper than the limit of {limit}"
                ))
                .at(place));
            }
            let file = assets.load(&base).map_err(|error| error.at(place.clone()))?;
            if file.saved.is_some() {
                return Err(Error::new("a scene cannot extend a save").at(place));
            }
            files.push(file);
            bases.push(base);
        }
        Ok(Self(files))
    }

    /// The scene's own file, as it is written.
    pub(crate) fn own(&self) -> Arc<SceneFile> {
        self.0[0].clone()
    }

    /// Whether both have the same version of every file.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.0.iter().map(Arc::as_ptr).eq(other.0.iter().map(Arc::as_ptr))
    }

    /// The one file that says what they all do.
    pub(crate) fn merged(&self, decoder: &Decoder) -> Result<Arc<SceneFile>> {
        let mut files = self.0.iter().rev();
        let first = files.next().cloned().unwrap_or_default();
        files.try_fold(first, |base, own| own.over(&base, decoder).map(Arc::new))
    }
}

impl SceneFile {
    fn over(&self, base: &Self, decoder: &Decoder) -> Result<Self> {
        let joined = |base: &[Value], own: &[Value]| {
            base.iter().chain(own.iter().filter(|item| !base.contains(item))).cloned().collect()
        };
        Ok(Self {
            extends: None,
            name: if given(&self.written, "name").is_some() { &self.name } else { &base.name }.clone(),
            root: root_over(&self.root, &base.root),
            scripts: base.scripts.clone().overridden_by(self.scripts.clone()),
            systems: joined(&base.systems, &self.systems),
            background: self.background.or(base.background),
            sky: self.key_over("sky", self.sky.as_ref(), base.sky.as_ref(), decoder)?,
            fog: self.key_over("fog", self.fog.as_ref(), base.fog.as_ref(), decoder)?,
            // Equal paths in two files may name two assets.
            preload: [&base.preload[..], &self.preload].concat(),
            saved: self.saved.clone(),
            written: self.written.clone(),
        })
    }

    /// `base`, with what this file writes under `key`. It has read that by itself as `own`.
    fn key_over<T: Clone + Serialize + DeserializeOwned>(
        &self,
        key: &str,
        own: Option<&T>,
        base: Option<&T>,
        decoder: &Decoder,
    ) -> Result<Option<T>> {
        match (given(&self.written, key).filter(|_| own.is_some()), base) {
            (Some(keys), Some(base)) => decoder.decode(&Value::encode(base)?.overridden_by(&keys)).map(Some),
            _ => Ok(base.or(own).cloned()),
        }
    }
}

/// A root that is written in place extends the inherited one, unless it starts from a prefab itself.
fn root_over(own: &Value, base: &Value) -> Value {
    let is_whole = own.kind() != ValueKind::Object || given(own, "extends").is_some();
    if own.is_blank() {
        base.clone()
    } else if is_whole || base.is_blank() {
        own.clone()
    } else {
        let is_extends = |key: &Value| key.as_str().is_some_and(|key| crate::same_name(key, "extends"));
        let keys = own.entries().filter(|(key, _)| !is_extends(key));
        Value::object(keys.chain([("extends".into(), base.clone())]))
    }
}
