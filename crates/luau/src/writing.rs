//! From Luau's values to the engine's. What JSON has no word for is an object with a key that begins with `$`.

use std::cmp::Ordering;

use caique_core::{Entities, Error, Location, Result, Value, limits, same_name};
use foldhash::HashMap;

use crate::arguments::expected;
use crate::tables::{DEEPEST, is_list, is_record, too_deep};
use crate::vm::{Datum, Table};

/// What one value counts for against the limit on the whole, beside its text.
pub(crate) const WEIGHT: u64 = 64;
/// Each has a key and a value. They are counted before they are fetched, since that takes memory too.
const MOST_ENTRIES: usize = (limits::JSON_BYTES / (2 * WEIGHT)) as usize;

#[derive(Default)]
pub(crate) struct Writer<'a> {
    /// Whether it must come back from JSON exactly as it is.
    is_exact: bool,
    /// Whether a NaN or an infinity is refused.
    is_finite: bool,
    /// Where strings count as written, so that paths are looked up beside the script.
    place: Option<Location>,
    entities: Option<&'a dyn Entities>,
    /// How often each table is met, and the id that it has been given if that is more than once.
    shared: HashMap<usize, (usize, Option<u32>)>,
    ids: u32,
    /// The places of the timers that are saved along with the values.
    pub timers: HashMap<u64, u32>,
    /// The keys that lead to the value in hand.
    path: Vec<Datum>,
    size: u64,
    entries: usize,
}

fn tagged(tag: &str, content: impl Into<Value>) -> Value {
    Value::object([(tag, content.into())])
}

impl<'a> Writer<'a> {
    /// For events, funcs and parameters, which Rust may read.
    pub(crate) fn plain(datum: &Datum, place: Option<Location>) -> Result<Value> {
        Self { place, ..Self::default() }.whole(datum, "")
    }

    /// For components, which would keep a NaN for good, and could not be saved with it.
    pub(crate) fn finite(datum: &Datum, place: Option<Location>) -> Result<Value> {
        Self { place, is_finite: true, ..Self::default() }.whole(datum, "")
    }

    /// For what is stored or saved.
    pub(crate) fn exact(datum: &Datum) -> Result<Value> {
        Self::for_all([datum], None).whole(datum, "")
    }

    /// An exact writer for several values, which may share tables.
    pub(crate) fn for_all<'d>(
        data: impl IntoIterator<Item = &'d Datum>,
        entities: Option<&'a dyn Entities>,
    ) -> Self {
        let mut writer = Self { is_exact: true, entities, ..Self::default() };
        let mut waiting: Vec<_> =
            data.into_iter().filter(|datum| matches!(datum, Datum::Table(_))).cloned().collect();
        let mut met = 0;
        while let Some(Datum::Table(table)) = waiting.pop() {
            let (count, _) = writer.shared.entry(table.address()).or_default();
            *count += 1;
            if *count == 1 {
                // Writing will refuse it.
                met += table.count();
                if met > MOST_ENTRIES {
                    break;
                }
                let values = table.entries().into_iter().map(|(_, value)| value);
                waiting.extend(values.filter(|value| matches!(value, Datum::Table(_))));
            }
        }
        writer
    }

    /// An error says where the culprit is, beginning with `name`.
    pub(crate) fn whole(&mut self, datum: &Datum, name: &str) -> Result<Value> {
        self.write(datum).map_err(|error| {
            let path: String = self.path.drain(..).take(12).map(|key| step(&key)).collect();
            let path = format!("{name}{path}");
            if path.is_empty() {
                error
            } else {
                error.with_context(format_args!("at `{}`", path.trim_start_matches('.')))
            }
        })
    }

    fn refusal(&self, what: &str) -> Error {
        Error::new(format!(
            "{what} cannot be {}",
            if self.is_exact { "saved" } else { "passed to the engine" }
        ))
    }

    /// A prefab's scripts may be given `math.huge`, as they may by `add_script`.
    fn must_be_finite(&self) -> bool {
        self.is_finite
            && !self.path.iter().any(|key| key.as_str().is_some_and(|key| same_name(key, "scripts")))
    }

    fn write(&mut self, datum: &Datum) -> Result<Value> {
        self.size += WEIGHT + if let Datum::Text(text) = datum { text.len() as u64 } else { 0 };
        if self.size > limits::JSON_BYTES {
            return Err(limits::file_too_large("the value", limits::JSON_BYTES));
        }
        Ok(match *datum {
            Datum::Nil => Value::NULL,
            Datum::Bool(flag) => flag.into(),
            Datum::Number(number) if !(number as f32).is_finite() && self.must_be_finite() => {
                return Err(expected("a finite number", datum));
            }
            Datum::Vector(vector) if !vector.is_finite() && self.must_be_finite() => {
                return Err(expected("a finite vector", datum));
            }
            Datum::Number(number) if self.is_exact && number.is_nan() => return Err(self.refusal("a NaN")),
            Datum::Number(number) if self.is_exact && number.is_infinite() => {
                tagged("$huge", number.signum() as i8)
            }
            Datum::Number(number)
                if (number as i64 as f64).to_bits() == number.to_bits() && number.abs() < 1e15 =>
            {
                (number as i64).into()
            }
            Datum::Number(number) => number.into(),
            Datum::Vector(vector) if !self.is_exact => vector.into(),
            Datum::Vector(vector) if vector.is_finite() => tagged("$vector", vector),
            Datum::Vector(_) => return Err(self.refusal("a vector that is not finite")),
            Datum::Color(color) if self.is_exact => tagged("$color", color.color()),
            Datum::Color(color) => color.color().into(),
            Datum::Entity(entity) => entity.into(),
            Datum::Timer(id) if let Some(&place) = self.timers.get(&id) => tagged("$timer", place),
            // No other timer outlasts a save, nor does a sound.
            Datum::Sound(id) => tagged("$sound", if self.is_exact { 0 } else { id }),
            Datum::Timer(id) => tagged("$timer", if self.is_exact { "0".into() } else { id.to_string() }),
            Datum::Text(_) => match (datum.as_str(), &self.place) {
                (Some(text), Some(place)) => Value::string_at(text, place.clone()),
                (Some(text), None) => text.into(),
                (None, _) => return Err(self.refusal("a string that is not UTF-8")),
            },
            Datum::Table(ref table) => self.table(table)?,
            Datum::Function(_) | Datum::Other(..) => return Err(self.refusal(datum.kind())),
        })
    }

    fn table(&mut self, table: &Table) -> Result<Value> {
        if table.metatable().is_some() {
            return Err(self.refusal("a table with a metatable"));
        }
        match self.shared.get_mut(&table.address()) {
            Some((_, Some(id))) => Ok(tagged("$ref", *id)),
            Some((2.., id)) => {
                self.ids += 1;
                *id = Some(self.ids);
                Ok(Value::object([("$id", self.ids.into()), ("$table", self.contents(table)?)]))
            }
            _ => self.contents(table),
        }
    }

    fn contents(&mut self, table: &Table) -> Result<Value> {
        if self.path.len() == DEEPEST {
            return Err(too_deep().with_note("a table that holds itself is nested without end"));
        }
        self.entries += table.count();
        if self.entries > MOST_ENTRIES {
            return Err(limits::file_too_large("the value", limits::JSON_BYTES));
        }
        let mut entries = table.entries();
        if let Some((key, _)) = entries.iter().find(|(key, _)| rank(key).is_none()) {
            return Err(self.refusal(&format!("a table that has {} as a key", key.kind())));
        }
        entries.sort_by(|(a, _), (b, _)| self.order(a, b));
        let mut pairs = Vec::with_capacity(entries.len());
        for (key, value) in &entries {
            self.path.push(key.clone());
            pairs.push((self.write(key)?, self.write(value)?));
            self.path.pop();
        }
        // In a file, such a key would be read as one of the engine's own.
        let is_reserved = |(key, _): &(Datum, Datum)| {
            let name = key.as_str().unwrap_or_default();
            name.starts_with('$') || (self.is_exact && entries.len() == 1 && same_name(name, "entity"))
        };
        Ok(if is_list(&entries) {
            pairs.into_iter().map(|(_, value)| value).collect()
        } else if is_record(&entries) && !entries.iter().any(is_reserved) {
            Value::object(pairs)
        } else {
            tagged(
                "$pairs",
                pairs.into_iter().map(|(key, value)| Value::from_iter([key, value])).collect::<Value>(),
            )
        })
    }

    /// One order for equal tables, whatever their history.
    fn order(&self, a: &Datum, b: &Datum) -> Ordering {
        let is_gone = |entity| self.entities.is_some_and(|entities| !entities.contains(entity));
        match (a, b) {
            (Datum::Number(a), Datum::Number(b)) => a.total_cmp(b),
            (Datum::Text(a), Datum::Text(b)) => a[..].cmp(b),
            (Datum::Bool(a), Datum::Bool(b)) => a.cmp(b),
            (Datum::Vector(a), Datum::Vector(b)) => {
                a.to_array().partial_cmp(&b.to_array()).unwrap_or(Ordering::Equal)
            }
            (Datum::Color(a), Datum::Color(b)) => a.cmp(b),
            (&Datum::Entity(a), &Datum::Entity(b)) => (is_gone(a), a).cmp(&(is_gone(b), b)),
            _ => rank(a).cmp(&rank(b)),
        }
    }
}

/// `None` for a type whose values have no order that would be the same in another run.
fn rank(key: &Datum) -> Option<u8> {
    Some(match key {
        Datum::Number(_) => 0,
        Datum::Text(_) => 1,
        Datum::Bool(_) => 2,
        Datum::Vector(_) => 3,
        Datum::Color(_) => 4,
        Datum::Entity(_) => 5,
        _ => return None,
    })
}

fn step(key: &Datum) -> String {
    match key {
        Datum::Number(number) => format!("[{number}]"),
        _ if let Some(name) = key.as_str() => format!(".{}", &name[..name.floor_char_boundary(60)]),
        _ => format!("[{}]", key.kind()),
    }
}
