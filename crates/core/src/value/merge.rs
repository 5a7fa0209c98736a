//! Making one value out of others.

use super::{Decoder, Value, ValueKind};
use crate::Entity;

fn is_object(value: &Value) -> bool {
    value.kind() == ValueKind::Object
}

impl Value {
    /// This value with the keys that `over` gives, at any depth. Whatever is not an object is replaced whole.
    ///
    /// Each part keeps its place, so its paths still resolve from the file that wrote it.
    #[must_use]
    pub fn overridden_by(&self, over: &Self) -> Self {
        if !is_object(self) || !is_object(over) {
            // An empty object where something else belongs says nothing.
            return if is_object(over) && over.is_blank() && !self.is_null() { self } else { over }.clone();
        }
        let mut inherited: Vec<_> = self.entries().filter(|(key, _)| key.as_str() != Some("uuid")).collect();
        let mut own = Vec::new();
        for (key, value) in over.entries() {
            let name = key.as_str().unwrap_or_default();
            let find = |is_same: fn(&str, &str) -> bool| {
                inherited.iter().rposition(|(other, _)| is_same(other.as_str().unwrap_or_default(), name))
            };
            let base =
                find(|a, b| a == b).or_else(|| find(crate::same_name)).map(|at| inherited.remove(at).1);
            own.push((key, base.map_or_else(|| value.clone(), |base| base.overridden_by(&value))));
        }
        // Its own come first: in an object that is not in a file, the first of two keys that exclude each other wins.
        Self::object(own.into_iter().chain(inherited))
    }

    /// This value, which began as `old` and may have changed since, with what differs between `old` and `new`.
    #[must_use]
    pub fn with_edit(&self, old: &Self, new: &Self) -> Self {
        if old == new {
            return self.clone();
        }
        if ![self, old, new].into_iter().all(is_object) {
            return new.clone();
        }
        let find = |object: &Self, wanted: &Self| {
            object.entries().find(|(key, _)| key == wanted).map(|(_, value)| value)
        };
        let untouched = self.entries().filter(|(key, _)| find(old, key) == find(new, key));
        let edited = new.entries().filter_map(|(key, value)| match (find(self, &key), find(old, &key)) {
            (_, Some(before)) if before == value => None,
            (Some(live), Some(before)) => Some((key, live.with_edit(&before, &value))),
            _ => Some((key, value)),
        });
        Self::object(edited.chain(untouched))
    }

    /// The value with each `{ "entity": "id" }` that `decoder` knows turned into the entity itself.
    #[must_use]
    pub fn with_live_entities(&self, decoder: &Decoder) -> Self {
        self.replace_references(decoder).unwrap_or_else(|| self.clone())
    }

    /// `None` if there is none to replace.
    fn replace_references(&self, decoder: &Decoder) -> Option<Self> {
        if let Some(id) = self.field("entity").filter(|_| self.entries().count() == 1) {
            return decoder.entity(id.as_str()?).map(Self::from);
        }
        let replaced = |(at, part): (usize, Self)| Some((at, part.replace_references(decoder)?));
        let (at, first) = self.parts().enumerate().find_map(replaced)?;
        let rest = self.parts().skip(at + 1).map(|part| part.with_live_entities(decoder));
        let parts = self.parts().take(at).chain([first]).chain(rest);
        Some(match self.kind() {
            ValueKind::List => parts.collect(),
            _ => Self::object(self.entries().map(|(key, _)| key).zip(parts)),
        })
    }

    /// Calls `visit` for each live entity that the value holds, at any depth.
    pub fn visit_entities(&self, visit: &mut impl FnMut(Entity)) {
        match self.as_entity() {
            Some(entity) => visit(entity),
            None => self.parts().for_each(|part| part.visit_entities(visit)),
        }
    }

    /// The items of a list, or the values of an object.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Self> {
        self.items().chain(self.entries().map(|(_, value)| value))
    }
}
