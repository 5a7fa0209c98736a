//! `window`, and the ways between it and the world.

use caique_core::glam::Vec3;
use caique_core::{Anchor, Value};

use super::{Functions, done};

pub(super) const LIBRARY: Functions = &[
    ("size", |call| Ok(call.cx()?.window_size().into())),
    ("screen_size", |call| Ok(call.cx()?.letterbox().size().into())),
    ("is_focused", |call| Ok(call.cx()?.input().is_focused().into())),
    ("set_title", |call| {
        call.text(1).and_then(|title| call.cx().map(|cx| cx.set_title(title))).and_then(done)
    }),
    ("cursor", |call| Value::encode(&call.cx()?.cursor()).and_then(|cursor| call.answer(&cursor))),
    ("set_cursor", |call| {
        call.word(1).and_then(|cursor| call.cx().map(|cx| cx.set_cursor(cursor))).and_then(done)
    }),
    ("close", |call| call.cx().map(|cx| cx.close()).and_then(done)),
    ("ray", |call| {
        let ray = call.get(1).and_then(|point| Ok(call.cx()?.screen_to_world(point)))?;
        let fields = ray.map(|ray| [("origin", ray.origin.into()), ("direction", ray.direction.into())]);
        Ok(fields.map(|fields| call.machine().record(fields)).into())
    }),
    ("to_world", |call| {
        let ray = call.get(1).and_then(|point| Ok(call.cx()?.screen_to_world(point)))?;
        Ok(ray.and_then(|ray| Some(ray.at(ray.hit_plane(Vec3::ZERO, Vec3::Z)?).with_z(0.0))).into())
    }),
    ("from_world", |call| call.get(1).and_then(|point| Ok(call.cx()?.world_to_screen(point).into()))),
    ("to_screen", |call| {
        let (point, anchor) = (call.get(1)?, call.word::<Anchor>(2)?);
        Ok(call.cx()?.letterbox().window_to_screen(point, anchor).into())
    }),
];
