//! How far two entries of a file are written alike.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use caique_core::{Error, Value, ValueKind};
use foldhash::quality::FixedState;

use crate::scene::plan::Plan;

/// Whether two entities are written alike, whatever their children are.
pub(super) fn is_alike(a: &Plan, b: &Plan) -> bool {
    let has = |(named, value): &(Arc<_>, _)| b.component(named) == Some(value);
    std::ptr::eq(a, b)
        || ((&a.tag, &a.ids, a.active, a.transform, a.prefab, &a.scripts)
            == (&b.tag, &b.ids, b.active, b.transform, b.prefab, &b.scripts)
            && a.components.len() == b.components.len()
            && a.components.iter().all(has)
            && a.unknown.iter().map(Error::message).eq(b.unknown.iter().map(Error::message)))
}

pub(super) fn is_same(a: &Plan, b: &Plan) -> bool {
    std::ptr::eq(a, b)
        || ((a.count, a.children.len()) == (b.count, b.children.len())
            && is_alike(a, b)
            && a.children.iter().zip(&b.children).all(|(a, b)| is_same(a, b)))
}

pub(super) fn hash(of: impl Hash) -> u64 {
    FixedState::default().hash_one(of)
}

/// For parts whose order means nothing.
pub(super) fn sum(parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(0, u64::wrapping_add)
}

/// The same however the value is formatted.
fn hash_value(value: &Value) -> u64 {
    match value.kind() {
        _ if value.is_blank() => 0,
        ValueKind::Object => sum(value.entries().map(|(key, item)| hash((key.as_str(), hash_value(&item))))),
        ValueKind::List => value.items().fold(1, |before, item| hash((before, hash_value(&item)))),
        _ => hash((value.as_str(), value.as_bool(), value.as_f64().map(f64::to_bits))),
    }
}

/// Hashes of the parts of an entry. Each is 0 where the entry says nothing of that part.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub prefab: u64,
    pub tag: u64,
    pub place: u64,
    /// The names of its components and scripts, and those with their values.
    pub kinds: u64,
    pub contents: u64,
    /// All of the entry but its children.
    pub all: u64,
}

impl Traits {
    pub(super) fn of(plan: &Plan) -> Self {
        let parts = || {
            let components = plan.components.iter().map(|(named, value)| (&*named.name, value));
            components.chain(plan.scripts.iter().map(|call| (call.name(), call.parameters())))
        };
        let (prefab, tag) = (plan.prefab.map_or(0, hash), plan.tag.as_ref().map_or(0, hash));
        let (own, position) = (plan.transform(), plan.transform().position.to_array());
        let place = if position == [0.0; 3] { 0 } else { hash(position.map(f32::to_bits)) };
        let contents = sum(parts().map(|(name, value)| hash((name, hash_value(value)))));
        let pose = (own.rotation.to_array().map(f32::to_bits), own.scale.to_array().map(f32::to_bits));
        let all = hash((prefab, tag, place, contents, pose, plan.active, plan.id()));
        Self { prefab, tag, place, kinds: sum(parts().map(|(name, _)| hash(name))), contents, all }
    }
}
