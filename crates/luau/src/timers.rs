//! The timers of an instance, and how a save keeps those that are plain data.

use std::rc::Rc;

use caique_core::{Error, Result, Value};

use crate::file::File;
use crate::instance::Instance;
use crate::reading::Reader;
use crate::vm::{Datum, Function};
use crate::writing::Writer;

/// Those of one instance. They are kept outside Luau's memory, and looked through in every update.
pub(crate) const MOST_TIMERS: usize = 10_000;

#[derive(Clone)]
pub(crate) enum Action {
    /// It only counts down.
    Nothing,
    /// The name of a method, which is looked up when it is due.
    Method(Datum),
    Function(Function),
}

pub(crate) struct Timer {
    pub id: u64,
    /// Seconds.
    pub left: f64,
    pub period: Option<f64>,
    pub action: Action,
    /// What the action is given after `self`.
    pub value: Datum,
    /// The revision of the file that lacked its method when it was due, or 0. It stands still until the next.
    pub missed_in: u32,
    /// It counts the timers of its instances.
    file: Rc<File>,
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.file.timers.update(|count| count - 1);
    }
}

impl Timer {
    /// One that is not yet among the timers of its `instance`.
    pub(crate) fn new(
        instance: &Instance,
        left: f64,
        period: Option<f64>,
        action: Action,
        value: Datum,
    ) -> Self {
        let (file, last) = (instance.file.clone(), &instance.file.runtime.last_timer);
        last.set(last.get().wrapping_add(1).max(1));
        file.timers.update(|count| count + 1);
        // Luau hashes the low half alone, and that is the same in a replay.
        Self {
            id: u64::from(instance.id) << 32 | u64::from(last.get()),
            left,
            period,
            action,
            value,
            missed_in: 0,
            file,
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        !matches!(self.action, Action::Function(_))
    }

    pub(crate) fn save(&self, writer: &mut Writer<'_>) -> Result<Value> {
        let method = if let Action::Method(name) = &self.action { name.clone() } else { Datum::Nil };
        let context = format!("the timer of `{}`", method.as_str().unwrap_or_default());
        let mut keys = Vec::new();
        for (key, datum) in [
            ("left", self.left.into()),
            ("every", self.period.into()),
            ("method", method),
            ("value", self.value.clone()),
        ] {
            let written = writer.whole(&datum, key).map_err(|error| error.with_context(&context))?;
            keys.extend((!written.is_null()).then_some((key, written)));
        }
        Ok(Value::object(keys))
    }

    /// A timer for each in a `saved` list. They are still to be [restored](Self::restore), since what they hold may
    /// refer to any of them.
    pub(crate) fn blanks(instance: &Instance, saved: &Value) -> Result<Vec<Self>> {
        if saved.items().nth(MOST_TIMERS).is_some() {
            return Err(
                Error::new(format!("a script has a limit of {MOST_TIMERS} timers")).at(saved.location())
            );
        }
        Ok(saved.items().map(|_| Self::new(instance, 0.0, None, Action::Nothing, Datum::Nil)).collect())
    }

    pub(crate) fn restore(&mut self, saved: &Value, reader: &mut Reader<'_>) -> Result {
        let field = |key| saved.field(key).unwrap_or_default();
        let mut seconds = |key| match reader.read(&field(key))? {
            Datum::Nil => Ok(None),
            Datum::Number(seconds) => Ok(Some(seconds)),
            _ => Err(field(key).expected("seconds")),
        };
        (self.left, self.period) = (seconds("left")?.unwrap_or(0.0), seconds("every")?);
        let method: Option<String> = field("method").decode()?;
        self.action = method.map_or(Action::Nothing, |name| Action::Method(name.into()));
        self.value = reader.read(&field("value"))?;
        Ok(())
    }
}
