//! How files name scripts.

use serde::{Deserialize, Deserializer};

use crate::value::{ambient, interpret};
use crate::{
    AssetState, Assets, CompactSort, Location, NamedValues, Result, UntypedHandle, Value, ValueKind,
};

/// A script's name and parameters: `"Spin"`, or `{ "Spin": { "speed": 2 } }`.
///
/// The name of a script that is a file is its path. Read from a file, it is spelled from the root: `res://spin.luau`.
///
/// ```
/// use caique_core::{ScriptCall, ScriptCalls, Value};
///
/// let call = ScriptCall::new("Spin").with_parameters(Value::object([("speed", Value::from(2))]));
/// let read: ScriptCalls = Value::from_json(r#"[{ "Spin": { "speed": 2 } }]"#)?.decode()?;
/// assert!(read.iter().eq([&call]));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScriptCall {
    name: Value,
    parameters: Value,
    /// Keeps its file loaded, if it has one.
    file: Option<UntypedHandle>,
    /// Whether it is known to have no file that is still to be read.
    is_read: bool,
}

impl ScriptCall {
    /// The script registered as `name`, with its default parameters.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), parameters: Value::NULL, file: None, is_read: false }
    }

    /// A file is loaded here, on the thread that reads what names it.
    fn read(written: &Value, parameters: Value) -> Self {
        let decoder = may_be_path(written).then(ambient::decoder).flatten();
        let file = decoder.and_then(|decoder| {
            let file = decoder.assets().resolve_any(written).ok()?.pop()?;
            let file = decoder.assets().wait_until_settled(&file);
            // Not `load`, or what names the script would count as made from it, and be reloaded with it.
            decoder.assets().manager().clone().wait(file.id());
            Some(file)
        });
        let name = match (file.as_ref().and_then(|file| file.reference().as_str()), written.location()) {
            (Some(path), Some(place)) => Value::string_at(path, place),
            (Some(path), None) => path.into(),
            (None, _) => written.clone(),
        };
        Self { name, parameters, is_read: file.is_some(), file }
    }

    /// Whether the script can be made without waiting for the disk. If its file has not been read, this
    /// [polls](Assets::poll) that, and the call holds it from then on. For modules that keep scripts themselves.
    pub fn poll_file(&mut self, assets: &Assets) -> bool {
        if !self.is_read && may_be_path(&self.name) {
            // What is wrong with the name is said when the script is made.
            self.file = self.file.take().or_else(|| assets.resolve_any(&self.name).ok()?.pop());
            let state = self.file.as_ref().map(|file| assets.poll_any(file.kind().name(), file.id()));
            self.is_read = !matches!(state, Some(AssetState::Loading));
            return self.is_read;
        }
        true
    }

    /// Not `null`, which attaches a script with its defaults.
    pub(super) fn is_removal(&self) -> bool {
        self.parameters.as_bool() == Some(false)
    }

    pub(super) fn written_name(&self) -> &Value {
        &self.name
    }

    /// Sets the parameters, which are merged over the script's defaults.
    #[must_use]
    pub fn with_parameters(self, parameters: impl Into<Value>) -> Self {
        Self { parameters: parameters.into(), ..self }
    }

    /// Sets the place that its errors point to, such as the line of a script that asks for it. A relative path is
    /// then looked for beside that file first.
    #[must_use]
    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        let name = location.into().map_or_else(|| self.name.clone(), |at| Value::string_at(self.name(), at));
        Self { name, ..self }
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

fn may_be_path(name: &Value) -> bool {
    name.as_str().is_some_and(|name| name.contains('.'))
}

/// The order of keys means nothing, so that reformatting a file edits no script.
impl PartialEq for ScriptCall {
    fn eq(&self, other: &Self) -> bool {
        let is_bare = |call: &Self| call.parameters.is_blank() && call.parameters.kind() != ValueKind::List;
        self.name == other.name
            && (is_same(&self.parameters, &other.parameters) || (is_bare(self) && is_bare(other)))
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    let sorted = |object: &Value| {
        let mut entries: Vec<_> = object.entries().collect();
        entries.compact_sort_by(|(a, _), (b, _)| a.as_str().cmp(&b.as_str()));
        entries.into_iter().flat_map(|(key, value)| [key, value]).collect()
    };
    let parts = |value: &Value| -> Vec<Value> {
        if value.kind() == ValueKind::Object { sorted(value) } else { value.items().collect() }
    };
    if a == b || a.kind() != b.kind() || !matches!(a.kind(), ValueKind::Object | ValueKind::List) {
        return a == b;
    }
    let (a, b) = (parts(a), parts(b));
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| is_same(a, b))
}

/// One difference between two lists of scripts. With both calls, it is the same script with other parameters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptEdit<'a> {
    /// The call as it was, unless it is new.
    pub old: Option<&'a ScriptCall>,
    /// The call as it is, unless it has gone.
    pub new: Option<&'a ScriptCall>,
}

/// The `scripts` key of a file: a list of [`ScriptCall`]s, or one object that maps names to parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptCalls(Vec<ScriptCall>);

impl ScriptCalls {
    /// The calls, in their order.
    pub fn iter(&self) -> impl Iterator<Item = &ScriptCall> {
        self.0.iter()
    }

    /// [Polls](ScriptCall::poll_file) every file. True if none is still on its way.
    pub(crate) fn poll_files(&mut self, assets: &Assets) -> bool {
        self.0.iter_mut().fold(true, |are_read, call| call.poll_file(assets) & are_read)
    }

    /// These calls, each with the parameters of its namesake in `over` laid over its own, and then the rest of those.
    /// A call whose namesake has `false` for its parameters is left out.
    #[must_use]
    pub fn overridden_by(mut self, over: Self) -> Self {
        if self.0.is_empty() {
            return over;
        }
        let mut unmatched: Vec<_> = (0..self.0.len()).collect();
        for call in over.0 {
            let namesake = unmatched.iter().position(|&at| self.0[at].name() == call.name());
            match namesake.map(|at| unmatched.remove(at)) {
                Some(_) if call.parameters.is_null() => {}
                Some(at) if call.is_removal() => {
                    self.0.remove(at);
                    unmatched.iter_mut().filter(|later| **later > at).for_each(|later| *later -= 1);
                }
                Some(at) => {
                    let parameters = self.0[at].parameters.overridden_by(&call.parameters);
                    self.0[at] = ScriptCall { parameters, ..call };
                }
                None => self.0.push(call),
            }
        }
        self
    }

    /// What has to be done to scripts that were made for these calls, to make them those of `new`.
    pub fn edits<'a>(&'a self, new: &'a Self) -> impl Iterator<Item = ScriptEdit<'a>> {
        let mut unmatched: Vec<_> = self.iter().collect();
        let mut take = |is_match: &dyn Fn(&ScriptCall) -> bool| {
            unmatched.iter().position(|old| is_match(old)).map(|at| unmatched.remove(at))
        };
        let differing: Vec<_> = new.iter().filter(|new| take(&|old| old == *new).is_none()).collect();
        let pair =
            |new: &'a ScriptCall| ScriptEdit { old: take(&|old| old.name() == new.name()), new: Some(new) };
        let rest: Vec<_> = differing.into_iter().map(pair).collect();
        unmatched.into_iter().map(|old| ScriptEdit { old: Some(old), new: None }).chain(rest)
    }

    fn add(&mut self, written: &Value) -> Result {
        match written.kind() {
            ValueKind::Null => {}
            ValueKind::String => self.0.push(ScriptCall::read(written, Value::NULL)),
            ValueKind::Object => {
                let named = NamedValues::deserialize(written)?;
                let call =
                    |(_, name, parameters): (_, &Value, &Value)| ScriptCall::read(name, parameters.clone());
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
                ValueKind::List => written.items().try_for_each(|item| {
                    calls
                        .add(&item)
                        .or_else(|error| if ambient::found_in_check(&error) { Ok(()) } else { Err(error) })
                })?,
                ValueKind::Object | ValueKind::Null => calls.add(written)?,
                _ => return Err(written.expected("a list of scripts")),
            }
            Ok(calls)
        })
    }
}
