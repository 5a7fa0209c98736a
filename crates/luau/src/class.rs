//! The table that a script's file returns, sorted into hooks, methods, defaults and settings.

use std::collections::BTreeMap;
use std::sync::Arc;

use caique_core::{Error, Location, Reporter, Result, Source, nearest_name};

use crate::asset::tokens;
use crate::tables::Copier;
use crate::vm::{Datum, Function, Table};

/// In the order of [`Slot`].
pub(crate) const HOOKS: [&str; 8] = [
    "on_attach",
    "resolve_event",
    "on_fixed_update",
    "on_update",
    "on_late_update",
    "on_draw",
    "on_edit",
    "on_detach",
];

#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Attach,
    Event,
    FixedUpdate,
    Update,
    LateUpdate,
    Draw,
    Edit,
    Detach,
}

/// Tables that inherit from tables. Past this many, they do so in a circle.
const MOST_BASES: usize = 32;

pub(crate) struct Class {
    pub hooks: [Option<Function>; HOOKS.len()],
    pub methods: Table,
    /// In the order of their names. No script can reach their tables.
    pub defaults: Vec<(Datum, Datum)>,
    pub funcs: Vec<Arc<str>>,
    /// The parameters that every file must give.
    pub required: Vec<String>,
    pub is_deferrable: bool,
}

impl Class {
    pub(crate) fn new(returned: &Datum, source: &Arc<Source>, reporter: &Reporter) -> Result<Self> {
        let Datum::Table(table) = returned else {
            let last = source.line(source.text().trim_end().lines().count());
            return Err(Error::new(format!(
                "a script's file must return a table, and this returns {}",
                returned.kind()
            ))
            .with_help("end it with `return` and the name of its table")
            .at(last));
        };
        let mut fields = fields(table);
        let words = Words { source, tokens: tokens(source.text()) };
        let wrong = |name: &str, message: String| Error::new(message).at(words.place(name));
        let expected = |name: &str, wanted: &str, found: &Datum| {
            wrong(name, format!("`{name}` must be {wanted}, and is {}", found.kind()))
        };

        if fields.contains_key("entity") {
            return Err(wrong(
                "entity",
                "`entity` cannot be a default: it is the script's own entity".into(),
            )
            .with_help("give the field another name"));
        }
        let is_deferrable = match fields.remove("deferrable") {
            None => true,
            Some(Datum::Bool(flag)) => flag,
            Some(other) => return Err(expected("deferrable", "true or false", &other)),
        };
        let funcs = match fields.remove("funcs") {
            None => Vec::new(),
            Some(Datum::Table(names)) => names.entries(),
            Some(other) => return Err(expected("funcs", "a list of the names of methods", &other)),
        };
        let required = match fields.remove("required") {
            None => Vec::new(),
            Some(Datum::Table(names)) => names.entries(),
            Some(other) => return Err(expected("required", "a list of the names of parameters", &other)),
        };
        let (methods, defaults): (BTreeMap<_, _>, BTreeMap<_, _>) =
            fields.into_iter().partition(|(_, value)| matches!(value, Datum::Function(_)));
        if let Some((hook, found)) = HOOKS.iter().find_map(|&hook| defaults.get_key_value(hook)) {
            return Err(expected(hook, "a function", found));
        }
        let func =
            |(_, name): &(Datum, Datum)| match name.as_str() {
                Some(name) if methods.contains_key(name) => Ok(name.into()),
                Some(name) => Err(Error::unknown("method", name, methods.keys().map(String::as_str))
                    .at(words.place("funcs"))),
                None => Err(wrong("funcs", format!("`funcs` must list names, and has {}", name.kind()))),
            };
        let funcs: Vec<Arc<str>> = funcs.iter().map(func).collect::<Result<_>>()?;
        let parameter = |(_, name): &(Datum, Datum)| match name.as_str() {
            Some(name) if defaults.contains_key(name) => Ok(name.to_owned()),
            Some(name) => Err(Error::unknown("parameter", name, defaults.keys().map(String::as_str))
                .with_note("a required parameter has a default too, which gives its type")
                .at(words.place("required"))),
            None => Err(wrong("required", format!("`required` must list names, and has {}", name.kind()))),
        };
        let required = required.iter().map(parameter).collect::<Result<_>>()?;

        for name in methods.keys().filter(|name| !funcs.iter().any(|func| **func == ***name)) {
            if let Some(hook) =
                meant_hook(name).filter(|hook| !methods.contains_key(*hook) && words.count(name) == 1)
            {
                let warning = Error::warning(format!("`{name}` is not a hook, and nothing here calls it"));
                let how =
                    if hook == "resolve_event" { " It gets every event, each with its `kind`" } else { "" };
                reporter
                    .report(warning.with_help(format!("did you mean `{hook}`?{how}")).at(words.place(name)));
            }
        }
        let hook = |name| {
            if let Some(Datum::Function(hook)) = methods.get(name) { Some(hook.clone()) } else { None }
        };
        let mut copier = Copier::default();
        let default = |(name, value): (String, Datum)| match copier.copy(&value) {
            Ok(copy) => Ok((name.into(), copy)),
            Err(error) => Err(error.at(words.place(&name))),
        };
        Ok(Self {
            hooks: HOOKS.map(hook),
            defaults: defaults.into_iter().map(default).collect::<Result<_>>()?,
            methods: table.machine().record(methods.iter().map(|(name, method)| (&**name, method.clone()))),
            funcs,
            required,
            is_deferrable,
        })
    }
}

/// The named fields of a table, and of those that it inherits from. Names that begin with `__` are Luau's metamethods,
/// or are kept for the hooks and settings of later releases.
fn fields(table: &Table) -> BTreeMap<String, Datum> {
    let base = |table: &Table| match table.metatable()?.get(&"__index".into()) {
        Datum::Table(base) => Some(base),
        _ => None,
    };
    let mut fields = BTreeMap::new();
    for (key, value) in
        std::iter::successors(Some(table.clone()), base).take(MOST_BASES).flat_map(|table| table.entries())
    {
        if let Some(name) = key.as_str().filter(|name| !name.starts_with("__")) {
            fields.entry(name.to_owned()).or_insert(value);
        }
    }
    fields
}

/// How the names of events begin, here and in engines that have a hook for each.
const EVENTS: [&str; 20] = [
    "collision",
    "collide",
    "trigger",
    "contact",
    "key",
    "mouse",
    "gamepad",
    "input",
    "pressed",
    "released",
    "click",
    "button",
    "scroll",
    "stickmoved",
    "resize",
    "closerequested",
    "clipended",
    "soundended",
    "sceneresumed",
    "scenefailed",
];

/// The hook that a method's name looks like a slip for, or is the name of in other engines.
fn meant_hook(name: &str) -> Option<&'static str> {
    let bare = name.to_ascii_lowercase().replace('_', "");
    match bare.strip_prefix("on").unwrap_or(&bare) {
        _ if HOOKS.contains(&name) => None,
        "attach" | "start" | "init" | "ready" => Some("on_attach"),
        "event" => Some("resolve_event"),
        "update" => Some("on_update"),
        "draw" => Some("on_draw"),
        "destroy" | "despawn" if bare.starts_with("on") => Some("on_detach"),
        rest if bare.starts_with("on") && EVENTS.iter().any(|event| rest.starts_with(event)) => {
            Some("resolve_event")
        }
        _ => nearest_name(name, HOOKS)
            .filter(|hook| *hook != "on_edit" && name.len().abs_diff(hook.len()) <= 2),
    }
}

/// Luau does not say where a field was defined, so it is looked for in the text.
struct Words<'a> {
    source: &'a Arc<Source>,
    tokens: Vec<std::ops::Range<usize>>,
}

impl Words<'_> {
    fn all(&self, word: &str) -> impl Iterator<Item = &std::ops::Range<usize>> {
        self.tokens.iter().filter(move |&bytes| self.source.text()[bytes.clone()] == *word)
    }

    fn count(&self, word: &str) -> usize {
        self.all(word).count()
    }

    fn place(&self, word: &str) -> Location {
        self.all(word).next().map_or_else(|| self.source.line(1), |bytes| self.source.span(bytes.clone()))
    }
}
