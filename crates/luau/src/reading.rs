//! From the engine's values to Luau's: the way back from [`writing`](crate::writing).

use std::num::NonZeroU32;

use caique_core::glam::Vec3;
use caique_core::{Color, Decoder, Entity, Result, UntypedHandle, Value, ValueKind};
use foldhash::HashMap;

use crate::vm::{Datum, Machine, Table};

pub(crate) struct Reader<'a> {
    pub machine: &'a Machine,
    /// For a value from a file, in which `{ "entity": "id" }` is an entity.
    pub decoder: Option<&'a Decoder>,
    /// The assets that were named.
    pub held: Vec<UntypedHandle>,
    /// The ids of the timers that were saved along with the values.
    pub timers: Vec<u64>,
    shared: HashMap<u32, Table>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(machine: &'a Machine, decoder: Option<&'a Decoder>) -> Self {
        Self { machine, decoder, held: Vec::new(), timers: Vec::new(), shared: HashMap::default() }
    }

    pub(crate) fn read(&mut self, value: &Value) -> Result<Datum> {
        Ok(match value.kind() {
            ValueKind::Bool => value.as_bool().into(),
            ValueKind::Number => value.as_f64().into(),
            ValueKind::String => self.text(value),
            ValueKind::Entity => value.as_entity().into(),
            ValueKind::Handle => {
                return value.as_handle().map_or(Ok(Datum::Nil), |it| self.read(it.reference()));
            }
            ValueKind::List if let Some(vector) = value.as_vector() => vector.into(),
            ValueKind::List if let Some(color) = value.as_color() => color.into(),
            ValueKind::Object if let Some(datum) = self.tagged(value)? => datum,
            ValueKind::List | ValueKind::Object => self.fill(self.machine.table(), value)?.into(),
            _ => Datum::Nil,
        })
    }

    /// An asset that a file names is loaded with its scene.
    fn text(&mut self, value: &Value) -> Datum {
        if let Some(decoder) =
            self.decoder.filter(|_| value.as_str().is_some_and(|text| text.starts_with("res://")))
        {
            self.held.extend(decoder.assets().resolve_any(value).unwrap_or_default());
        }
        value.as_str().into()
    }

    /// `None` for an ordinary object.
    fn tagged(&mut self, object: &Value) -> Result<Option<Datum>> {
        let Some((key, content)) = object.entries().next() else { return Ok(None) };
        let is_alone = object.entries().nth(1).is_none();
        Ok(Some(match (key.as_str().unwrap_or_default(), self.decoder) {
            ("entity", _) if is_alone && content.is_null() => Entity::GONE.into(),
            ("entity", Some(decoder)) if is_alone && content.as_str().is_some() => {
                decoder.decode::<Entity>(object)?.into()
            }
            ("$vector", _) => content.decode::<Vec3>()?.into(),
            ("$color", _) => content.decode::<Color>()?.into(),
            ("$huge", _) => f64::INFINITY.copysign(content.decode()?).into(),
            ("$sound", _) => Datum::Sound(content.decode()?),
            ("$timer", _) if content.kind() == ValueKind::Number => {
                Datum::Timer(self.timers.get(content.decode::<usize>()?).copied().unwrap_or_default())
            }
            ("$timer", _) => Datum::Timer(content.as_uuid().unwrap_or_default() as u64),
            ("$ref", _) => match self.shared.get(&content.decode()?) {
                Some(table) => table.clone().into(),
                None => return Err(content.error("no table before this one has that `$id`")),
            },
            ("$id" | "$table", _)
                if let Some((id, contents)) = object.field("$id").zip(object.field("$table")) =>
            {
                let table = self.machine.table();
                self.shared.insert(id.decode()?, table.clone());
                self.fill(table, &contents)?.into()
            }
            _ => return Ok(None),
        }))
    }

    fn fill(&mut self, table: Table, value: &Value) -> Result<Table> {
        for (item, at) in value.items().zip(1..) {
            table.set(&f64::from(at).into(), &self.read(&item)?);
        }
        let Some(pairs) = value.field("$pairs") else {
            for (key, item) in value.entries() {
                table.set(&key.as_str().into(), &self.read(&item)?);
            }
            return Ok(table);
        };
        let mut gone = NonZeroU32::MIN;
        for pair in pairs.items() {
            let (key, item): (Value, Value) = pair.decode()?;
            let key = match self.read(&key)? {
                // Entities that are gone have one name in a file, and were different keys.
                Datum::Entity(Entity::GONE) if self.decoder.is_some() => {
                    gone = gone.saturating_add(1);
                    Entity::new(Entity::GONE.index(), gone).into()
                }
                key => key,
            };
            table.set(&key, &self.read(&item)?);
        }
        Ok(table)
    }
}
