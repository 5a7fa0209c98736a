//! `scene`, `saves` and `store`: what comes after this scene, and after this run.

use caique_core::{AssetKind, Result, SceneFile, SceneRequest};

use super::{Functions, done};
use crate::piles::REQUEST;
use crate::vm::{Call, Datum};

pub(super) const SCENE: Functions = &[
    ("enter", |call| {
        request(call, 1).and_then(|scene| call.cx().map(|cx| cx.enter_scene(scene))).and_then(done)
    }),
    ("push", |call| {
        request(call, 1).and_then(|scene| call.cx().map(|cx| cx.push_scene(scene))).and_then(done)
    }),
    ("pop", |call| {
        let data = call.pile(REQUEST).and_then(|()| call.kept(call.value(1)?))?;
        call.cx().map(|cx| cx.pop_scene(data)).and_then(done)
    }),
    ("exists", |call| {
        // A path is looked for beside the script first.
        let name = call.value(1).map(|name| call.scope.assets().portable(&name));
        let name = call.text(1).and(name)?;
        Ok(call.cx()?.has_scene(name.as_str().unwrap_or_default()).into())
    }),
    ("name", |call| Ok(call.cx()?.scene_name().into())),
    ("data", |call| call.cx().map(|cx| cx.scene_data().clone()).and_then(|data| call.answer(&data))),
    ("loading_progress", |call| Ok(call.cx()?.loading_progress().into())),
];

pub(super) const SAVES: Functions = &[
    ("save", |call| name(call, 1).and_then(|name| call.cx()?.save_scene(name)).and_then(done)),
    ("load", |call| {
        let save = SceneRequest::saved(name(call, 1)?).at(call.place());
        call.cx().map(|cx| cx.enter_scene(save)).and_then(done)
    }),
    ("list", |call| Ok(call.machine().list(call.cx()?.saves()).into())),
    ("delete", |call| call.text(1).and_then(|name| call.cx()?.delete_save(name)).map(Datum::from)),
];

pub(super) const STORE: Functions = &[
    ("get", |call| {
        let value = call.text(1).and_then(|key| Ok(call.cx()?.stored(key)))?;
        call.answer(&value.unwrap_or_default())
    }),
    ("set", |call| {
        let (key, value) = (call.text(1)?, call.kept(call.exact_value(2)?)?);
        call.pile(key.len())?;
        call.cx()?.store(key, value).and_then(done)
    }),
];

/// An argument of a request that waits for the end of the frame.
fn name<'a>(call: &Call<'a>, position: usize) -> Result<&'a str> {
    call.text(position).and_then(|name| call.pile(REQUEST + name.len()).map(|()| name))
}

/// The scene at `position`, and the data after it. That is exact, since a save of the scene keeps it.
pub(super) fn request(call: &Call<'_>, position: usize) -> Result<SceneRequest> {
    let scene = match name(call, position)? {
        path if AssetKind::of::<SceneFile>().matches(path) => call.handle::<SceneFile>(position)?.into(),
        name => SceneRequest::new(name),
    };
    Ok(scene.at(call.place()).with_data(call.kept(call.exact_value(position + 1)?)?))
}
