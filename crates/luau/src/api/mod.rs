//! All that a script can call. `caique.d.luau` declares the same names, and `docs/luau-api.md` describes them.

mod color;
mod draw;
mod entity;
mod events;
mod input;
mod maps;
mod sandbox;
mod scenes;
mod sound;
mod time;
mod units;
mod window;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use caique_core::{Assets, Entity, Error, Result};
use foldhash::HashMap;

use crate::class::HOOKS;
use crate::definitions::Definitions;
use crate::runtime::Runtime;
use crate::vm::{Call, Datum, Function, Machine, Native};
pub(crate) use events::event_table;

/// The `__metatable` of the engine's metatables: what `getmetatable` gives in place of one.
pub(crate) const LOCKED: &str = "locked";

type Functions = &'static [(&'static str, Native)];

/// Each name has its dot, as messages write it.
const LIBRARIES: &[(&str, Functions)] = &[
    ("color.", color::LIBRARY),
    ("draw.", draw::LIBRARY),
    ("input.", input::LIBRARY),
    ("saves.", scenes::SAVES),
    ("scene.", scenes::SCENE),
    ("sound.", sound::LIBRARY),
    ("store.", scenes::STORE),
    ("time.", time::LIBRARY),
    ("units.", units::LIBRARY),
    ("window.", window::LIBRARY),
    ("world.", world::LIBRARY),
];

/// A type whose values have members. A getter or setter finds its value in argument 1, and a setter the new one in 3.
struct Type {
    name: &'static str,
    /// What stands before a method's name in messages.
    prefix: &'static str,
    getters: Functions,
    setters: Functions,
    methods: &'static [Functions],
}

const TYPES: [Type; 4] = [entity::TYPE, color::TYPE, time::TIMER, sound::TYPE];

fn type_of(datum: &Datum) -> Option<usize> {
    Some(match datum {
        Datum::Entity(_) => 0,
        Datum::Color(_) => 1,
        Datum::Timer(_) => 2,
        Datum::Sound(_) => 3,
        _ => return None,
    })
}

enum Member {
    Property(Native, Option<Native>),
    Method(Function),
}

pub(crate) struct Members {
    of_types: [HashMap<&'static str, Member>; TYPES.len()],
    /// The names of buttons that have been read before. There are hundreds of spellings to look through.
    buttons: RefCell<HashMap<Box<str>, input::Control<'static>>>,
}

impl Members {
    pub(crate) fn new(machine: &Machine, definitions: &Definitions) -> Self {
        let members = |Type { name: owner, prefix, getters, setters, methods }| {
            debug_assert!(getters.iter().all(|(name, _)| definitions.declaration(owner, name).is_some()));
            let setter = |name| setters.iter().find(|(other, _)| *other == name).map(|&(_, setter)| setter);
            let properties =
                getters.iter().map(|&(name, getter)| (name, Member::Property(getter, setter(name))));
            let method = |&(name, native)| {
                (
                    name,
                    Member::Method(machine.function(
                        prefix,
                        name,
                        definitions.most_arguments(owner, name),
                        native,
                    )),
                )
            };
            properties.chain(methods.iter().copied().flatten().map(method)).collect()
        };
        Self { of_types: TYPES.map(members), buttons: RefCell::default() }
    }
}

fn member<'a>(call: &Call<'a>) -> Result<(&'a str, &'a Member)> {
    let (runtime, this) = (call.scope.runtime, call.datum(1));
    let members = &runtime.members.of_types[type_of(&this).ok_or("this value has no members")?];
    let name = call
        .as_str(2)
        .ok_or_else(|| format!("{} has no member that is {}", this.kind(), call.datum(2).kind()))?;
    let found = members.get(name).ok_or_else(|| {
        let error = Error::unknown("member", name, members.keys().copied()).with_context(this.kind());
        let is_near = caique_core::nearest_name(name, members.keys().copied()).is_some();
        match this {
            Datum::Entity(_) if !is_near => {
                error.with_help(format!("a component is read with `:get(\"{name}\")`"))
            }
            _ => error,
        }
    })?;
    Ok((name, found))
}

pub(crate) fn read_member(call: &mut Call<'_>) -> Result<Datum> {
    match member(call)?.1 {
        Member::Property(getter, _) => getter(call),
        Member::Method(method) => Ok(method.clone().into()),
    }
}

pub(crate) fn write_member(call: &mut Call<'_>) -> Result<Datum> {
    match member(call)? {
        (_, Member::Property(_, Some(setter))) => setter(call),
        (name, _) => Err(Error::new(format!("the `{name}` of {} cannot be set", call.datum(1).kind()))),
    }
}

/// Gives a new state the API, takes away what a script must not have, and seals it.
pub(crate) fn install(runtime: &Rc<Runtime>, definitions: &Definitions, assets: &Assets) {
    debug_assert!(HOOKS.iter().all(|hook| definitions.declaration("Script", hook).is_some()));
    let (machine, globals) = (&runtime.machine, runtime.machine.globals());
    for &(prefix, functions) in LIBRARIES {
        let owner = prefix.trim_end_matches('.');
        let function = |&(name, native)| {
            (name, machine.function(prefix, name, definitions.most_arguments(owner, name), native).into())
        };
        let none = (owner == "world").then_some(("none", Entity::GONE.into()));
        globals.set(&owner.into(), &machine.record(functions.iter().map(function).chain(none)).into());
    }
    machine.set_light_metatable([
        ("__metatable", LOCKED.into()),
        ("__tostring", machine.function("", "tostring", 1, describe).into()),
    ]);
    sandbox::seal(runtime, assets);
}

fn describe(call: &mut Call<'_>) -> Result<Datum> {
    Ok(match call.datum(1) {
        Datum::Entity(entity) => match call.entities().ok().and_then(|entities| entities.tag(entity)) {
            Some(tag) => format!("{tag} ({entity})"),
            None => "no entity".into(),
        },
        Datum::Color(color) => {
            let [r, g, b, a] = color.parts().map(|part| (part * 255.0).round() as u8);
            format!("#{r:02x}{g:02x}{b:02x}{}", if a == 255 { String::new() } else { format!("{a:02x}") })
        }
        other => other.kind().trim_start_matches("a ").into(),
    }
    .into())
}

/// The answer of a function that has none.
fn done<T>(_: T) -> Result<Datum> {
    Ok(Datum::Nil)
}
