//! How files name scripts.

use serde::{Deserialize, Deserializer};

use crate::value::interpret;
use crate::{Location, NamedValues, Result, Value, ValueKind};

/// A script's name and parameters: `"Spin"`, or `{ "Spin": { "speed": 2 } }`.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptCall {
    name: Value,
    parameters: Value,
}

impl ScriptCall {
    /// The script registered as `name`, with its default parameters.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), parameters: Value::NULL }
    }

    /// Sets the parameters, which are merged over the script's defaults.
    #[must_use]
    pub fn with_parameters(self, parameters: Value) -> Self {
        Self { parameters, ..self }
    }

    /// The script's name.
    pub fn name(&self) -> &str {
        self.name.as_str().unwrap_or_default()
    }

    /// The parameters, or null.
    pub fn parameters(&self) -> &Value {
        &self.parameters
    }

    /// Where the name was written.
    pub fn location(&self) -> Option<Location> {
        self.name.location()
    }
}

/// The `scripts` key of a file: a list of [`ScriptCall`]s, or one object that maps names to parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptCalls(Vec<ScriptCall>);

impl ScriptCalls {
    /// The calls, in their order.
    pub fn iter(&self) -> impl Iterator<Item = &ScriptCall> {
        self.0.iter()
    }

    fn add(&mut self, written: &Value) -> Result {
        match written.kind() {
            ValueKind::Null => {}
            ValueKind::String => self.0.push(ScriptCall { name: written.clone(), parameters: Value::NULL }),
            ValueKind::Object => {
                let named = NamedValues::deserialize(written)?;
                let call = |(_, name, parameters): (_, &Value, &Value)| ScriptCall {
                    name: name.clone(),
                    parameters: parameters.clone(),
                };
                self.0.extend(named.iter().map(call));
            }
            _ => return Err(written.expected("a script: \"Name\", or { \"Name\": { parameters } }")),
        }
        Ok(())
    }
}

impl FromIterator<ScriptCall> for ScriptCalls {
    fn from_iter<I: IntoIterator<Item = ScriptCall>>(calls: I) -> Self {
        Self(calls.into_iter().collect())
    }
}

impl<'de> Deserialize<'de> for ScriptCalls {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |written| {
            let mut calls = Self::default();
            match written.kind() {
                ValueKind::List => written.items().try_for_each(|item| calls.add(&item))?,
                ValueKind::Object | ValueKind::Null => calls.add(written)?,
                _ => return Err(written.expected("a list of scripts")),
            }
            Ok(calls)
        })
    }
}
