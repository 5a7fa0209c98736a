//! Making one value out of others.

use super::{Decoder, Repr, Value, ValueKind};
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
        let mut merges = Vec::new();
        let (loose, has_folded) = self.under(over, true, &mut merges);
        if !has_folded && !matches!(self.0, Repr::Merged(_)) {
            return loose;
        }
        let (exact, _) = self.cursor().with_exact_keys().to_value().under(over, false, &mut merges);
        Self(Repr::Merged([loose, exact].into()))
    }

    /// Merges two objects, and says whether keys of different spellings were taken as one.
    ///
    /// `merges` keeps each base and result by the key's place in `over`, or a second pass would double the work at
    /// every depth.
    fn under(&self, over: &Self, may_fold: bool, merges: &mut Vec<(usize, Self, Self)>) -> (Self, bool) {
        let mut inherited: Vec<_> = self.entries().filter(|(key, _)| key.as_str() != Some("uuid")).collect();
        let (mut own, mut has_folded) = (Vec::new(), false);
        for (place, (key, value)) in over.entries().enumerate() {
            let name = key.as_str().unwrap_or_default();
            let find = |is_same: fn(&str, &str) -> bool| {
                inherited.iter().rposition(|(other, _)| is_same(other.as_str().unwrap_or_default(), name))
            };
            let exact = find(|a, b| a == b);
            let Some(at) = exact.or_else(|| find(crate::same_name).filter(|_| may_fold)) else {
                own.push((key, value));
                continue;
            };
            has_folded |= exact.is_none();
            let base = inherited.remove(at).1;
            let known = merges.iter().find(|(other, known, _)| *other == place && *known == base);
            let merged = known.map_or_else(|| base.overridden_by(&value), |(.., merged)| merged.clone());
            if is_object(&value) {
                merges.push((place, base, merged.clone()));
            }
            own.push((key, merged));
        }
        // Its own come first: in an object that is not in a file, the first of two keys that exclude each other wins.
        (Self::object(own.into_iter().chain(inherited)), has_folded)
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
