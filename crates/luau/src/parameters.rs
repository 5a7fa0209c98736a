//! The state that an instance starts in: its defaults, with a file's parameters or a save laid over them.

use std::mem::discriminant;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{
    Angle, Color, Decoder, Entities, Entity, Error, Result, Severity, UntypedHandle, Value, ValueKind,
    nearest_name, same_name,
};

use crate::class::Class;
use crate::reading::Reader;
use crate::tables::{Copier, is_list, is_record};
use crate::timers::Timer;
use crate::vm::{Datum, Table};
use crate::writing::Writer;

/// The key that marks parameters as a save. They then say their own types, and need no defaults.
const SAVED: &str = "$saved";
/// The key of a save's list of timers.
const TIMERS: &str = "$timers";

pub(crate) fn is_save(parameters: &Value) -> bool {
    parameters.field(SAVED).is_some()
}

/// An error if a file's parameters leave out one that is required. A save has what the script had.
pub(crate) fn check_required(class: &Class, parameters: &Value) -> Result {
    let is_given = |name: &str, value: Value| {
        let is_table = |(own, default): &(Datum, Datum)| {
            own.as_str() == Some(name) && matches!(default, Datum::Table(_))
        };
        !value.is_blank() || (!value.is_null() && class.defaults.iter().any(is_table))
    };
    let is_missing = |name: &&String| !parameters.field(name).is_some_and(|value| is_given(name, value));
    // Parameters of the wrong kind have an error of their own.
    let is_readable = parameters.is_blank() || parameters.kind() == ValueKind::Object;
    match class.required.iter().find(is_missing).filter(|_| is_readable && !is_save(parameters)) {
        Some(name) => Err(Error::required(name).at(parameters.location())),
        None => Ok(()),
    }
}

pub(crate) fn saved_timers(parameters: &Value) -> Value {
    parameters.field(TIMERS).filter(|_| is_save(parameters)).unwrap_or_default()
}

/// Fills `table`, and any `timers` from the [saved](saved_timers) ones. Returns the assets that the parameters name.
pub(crate) fn fill(
    table: &Table,
    timers: &mut [Timer],
    class: &Class,
    parameters: &Value,
    decoder: &Decoder,
) -> Result<Vec<UntypedHandle>> {
    let mut copier = Copier::default();
    for (name, default) in &class.defaults {
        table.set(name, &copier.copy(default)?);
    }
    if parameters.is_blank() {
        return Ok(Vec::new());
    }
    if parameters.kind() != ValueKind::Object {
        return Err(parameters.expected("an object of parameters"));
    }
    let mut reader = Reader::new(table.machine(), Some(decoder));
    if is_save(parameters) {
        reader.timers = timers.iter().map(|timer| timer.id).collect();
        for (key, value) in
            parameters.entries().filter(|(key, _)| !matches!(key.as_str(), Some(SAVED | TIMERS)))
        {
            table.set(&key.as_str().into(), &reader.read(&value)?);
        }
        for (timer, saved) in timers.iter_mut().zip(saved_timers(parameters).items()) {
            timer.restore(&saved, &mut reader)?;
        }
    } else {
        reader.merge(table, parameters, decoder, true)?;
    }
    Ok(reader.held)
}

/// The parameters that [`fill`] turns into `table` and `timers` again.
pub(crate) fn save(
    table: &Table,
    timers: &[Timer],
    class: &Class,
    entities: Option<&dyn Entities>,
) -> Result<Value> {
    let mut fields = table.entries();
    // A field that has become nil must not get its default back.
    let cleared = class.defaults.iter().filter(|(name, _)| table.get(name) == Datum::Nil);
    fields.extend(cleared.map(|(name, _)| (name.clone(), Datum::Nil)));
    fields.retain(|(key, _)| !key.as_str().is_some_and(|name| name == "entity" || name.starts_with('_')));
    fields.sort_by(|(a, _), (b, _)| a.as_str().cmp(&b.as_str()));

    let timers: Vec<_> = timers.iter().filter(|timer| timer.is_saved()).collect();
    let values = fields.iter().map(|(_, value)| value).chain(timers.iter().map(|timer| &timer.value));
    let mut writer = Writer::for_all(values, entities);
    writer.timers = timers.iter().map(|timer| timer.id).zip(0..).collect();
    let mut saved = vec![(SAVED, Value::from(true))];
    for (key, value) in &fields {
        let name = key.as_str().filter(|name| !name.starts_with('$'));
        let name =
            name.ok_or_else(|| Error::new(format!("`self` cannot be saved with {} as a key", key.kind())))?;
        let value = writer.whole(value, &format!("self.{name}")).map_err(|error| {
            error.with_help(format!(
                "to leave it out, call the field `_{name}`, and make it again in `on_attach`"
            ))
        })?;
        saved.push((name, value));
    }
    if !timers.is_empty() {
        saved.push((TIMERS, timers.iter().map(|timer| timer.save(&mut writer)).collect::<Result<_>>()?));
    }
    Ok(Value::object(saved))
}

impl Reader<'_> {
    /// Lays the keys of `given` over the defaults in `table`.
    fn merge(&mut self, table: &Table, given: &Value, decoder: &Decoder, is_top: bool) -> Result {
        let defaults = table.entries();
        let names = || defaults.iter().filter_map(|(name, _)| name.as_str());
        let mut seen = Vec::new();
        for (key, value) in given.entries() {
            let written = key.as_str().unwrap_or_default();
            let warn = |error: Error| {
                decoder.reporter().report(error.with_severity(Severity::Warning).at(key.location()))
            };
            let find = |is_same: fn(&str, &str) -> bool| {
                defaults.iter().find(|(name, _)| name.as_str().is_some_and(|name| is_same(name, written)))
            };
            match find(|a, b| a == b).or_else(|| find(same_name)) {
                Some((name, default)) => {
                    if seen.contains(&name) {
                        warn(Error::new(format!("`{written}` is given twice, and the last one is used")));
                    }
                    seen.push(name);
                    table.set(name, &self.typed(default, &value, decoder)?);
                }
                None if is_top || nearest_name(written, names()).is_some() => {
                    warn(Error::unknown(if is_top { "parameter" } else { "key" }, written, names()));
                    if !is_top {
                        table.set(&written.into(), &self.read(&value)?);
                    }
                }
                // A table with defaults may still be meant to take more keys.
                None => table.set(&written.into(), &self.read(&value)?),
            }
        }
        Ok(())
    }

    /// Reads `value` as the type of `default`, which it may change.
    fn typed(&mut self, default: &Datum, value: &Value, decoder: &Decoder) -> Result<Datum> {
        Ok(match default {
            _ if value.is_null() => default.clone(),
            Datum::Table(table) => return self.typed_table(table, value, decoder),
            _ if value.is_blank() => default.clone(),
            Datum::Bool(_) => decoder.decode::<bool>(value)?.into(),
            Datum::Number(_) if value.as_str().is_some_and(|text| text.ends_with("deg")) => {
                decoder.decode::<Angle>(value)?.0.into()
            }
            Datum::Number(_) => decoder.decode::<f64>(value)?.into(),
            Datum::Vector(_) if value.items().count() == 2 => decoder.decode::<Vec2>(value)?.into(),
            Datum::Vector(_) => decoder.decode::<Vec3>(value)?.into(),
            Datum::Color(_) => decoder.decode::<Color>(value)?.into(),
            Datum::Entity(_) => decoder.decode::<Entity>(value)?.into(),
            Datum::Text(text) if text.starts_with(b"res://") || text.starts_with(b"builtin:") => {
                self.asset(value, decoder)?
            }
            Datum::Text(_) => decoder.decode::<String>(value)?.into(),
            _ => return Err(value.error(format!("a file cannot give {}", default.kind()))),
        })
    }

    /// One that leads nowhere is reported, as a handle is, and the script goes on.
    fn asset(&mut self, value: &Value, decoder: &Decoder) -> Result<Datum> {
        let assets = decoder.assets();
        match value.kind() {
            ValueKind::String | ValueKind::Number => {
                let handles = decoder.reporter().ok(assets.resolve_any(value)).unwrap_or_default();
                let path = assets.portable(handles.first().map_or(value, UntypedHandle::reference));
                self.held.extend(handles);
                self.read(&path)
            }
            ValueKind::Object | ValueKind::Handle => self.read(&assets.portable(value)),
            _ => Err(value.expected("the path of an asset")),
        }
    }

    fn typed_table(&mut self, default: &Table, value: &Value, decoder: &Decoder) -> Result<Datum> {
        let entries = default.entries();
        let first = entries.first().map(|(_, item)| item).filter(|_| is_list(&entries));
        match (value.kind(), first) {
            (ValueKind::Object, _) if is_record(&entries) => self.merge(default, value, decoder, false)?,
            (ValueKind::List, _) if is_record(&entries) && value.is_blank() => {}
            (_, _) if is_record(&entries) => return Err(value.expected("an object")),
            (ValueKind::List, Some(first))
                if entries.iter().all(|(_, item)| discriminant(item) == discriminant(first)) =>
            {
                let item = |item: Value| self.typed(&Copier::default().copy(first)?, &item, decoder);
                let items: Vec<_> = value.items().map(item).collect::<Result<_>>()?;
                return Ok(self.machine.list(items).into());
            }
            (ValueKind::Object, Some(_)) if value.is_blank() => {}
            (ValueKind::List, _) | (ValueKind::Object, None) => return self.read(value),
            (_, Some(_)) => return Err(value.expected("a list")),
            (_, None) => return Err(value.expected("a list or an object")),
        }
        Ok(default.clone().into())
    }
}
