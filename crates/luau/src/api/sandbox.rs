//! The standard library as scripts get it: nothing in it leads out of the game, or differs in a replay.

use std::io::Write;
use std::rc::Rc;

use caique_core::{Assets, Error, Random, Result, UntypedHandle};

use super::{LOCKED, done};
use crate::asset::module_path;
use crate::errors::PRELUDE;
use crate::globals::{unknown_global, unknown_member};
use crate::piles::REQUEST;
use crate::runtime::Runtime;
use crate::scope::{Reach, Scope};
use crate::vm::{Bytecode, Call, Datum, Native, Table};

/// Whatever else Luau has, now or in a later version, is taken away.
const KEPT: [&str; 28] = [
    "_G",
    "assert",
    "bit32",
    "buffer",
    "coroutine",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "pcall",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "typeof",
    "unpack",
    "utf8",
    "vector",
    "xpcall",
];

pub(super) fn seal(runtime: &Rc<Runtime>, assets: &Assets) {
    let (machine, globals) = (&runtime.machine, runtime.machine.globals());
    let is_kept = |name: &str| {
        KEPT.contains(&name) || super::LIBRARIES.iter().any(|(own, _)| own.trim_end_matches('.') == name)
    };
    for (name, _) in globals.entries().iter().filter(|(name, _)| !name.as_str().is_some_and(is_kept)) {
        globals.set(name, &Datum::Nil);
    }
    let library = |name: &str| {
        if let Datum::Table(table) = globals.get(&name.into()) { table } else { machine.table() }
    };
    let add = |table: &Table, prefix: &'static str, name: &'static str, most, native: Native| {
        table.set(&name.into(), &machine.function(prefix, name, most, native).into());
    };
    add(&globals, "", "require", 1, require);
    add(&globals, "", "asset", 1, |call| asset(call, call.scope.assets()).map(|(path, _)| path));
    add(&globals, "", "wait_for", 1, |call| {
        let (path, handle) = asset(call, &call.scope.assets().waiting(true))?;
        handle.iter().for_each(|handle| _ = call.scope.assets().manager().clone().wait(handle.id()));
        Ok(path)
    });
    add(&library("math"), "math.", "random", 2, random);
    add(&library("math"), "math.", "randomseed", 1, |call| {
        let seed = call.get::<f64>(1)?;
        done(std::mem::replace(call.cx()?.random(), Random::new(seed as i64 as u64)))
    });
    if let Some(replacements) = runtime.reporter.ok(prelude(runtime, assets)) {
        for (name, function) in replacements.entries() {
            if name.as_str() == Some("format") { library("string") } else { globals.clone() }
                .set(&name, &function);
        }
    }
    let strict = machine
        .record([
            ("__index", machine.function("", "index", 2, unknown).into()),
            ("__metatable", LOCKED.into()),
        ])
        .frozen();
    for (_, value) in globals.entries() {
        if let Datum::Table(library) = value {
            library.set_metatable(&strict);
        }
    }
    machine.seal();
}

fn prelude(runtime: &Rc<Runtime>, assets: &Assets) -> Result<Table> {
    let (machine, globals) = (&runtime.machine, runtime.machine.table());
    globals.set_metatable(&runtime.environment);
    let top = machine.load(PRELUDE, &Bytecode::compile(include_str!("prelude.luau"))?, &globals)?;
    let write = machine
        .function("", "print", 1, |call| done(writeln!(std::io::stdout(), "{}", call.get::<String>(1)?)));
    match machine.call(
        &mut Scope::new(runtime, Reach::Loading(assets), None),
        0,
        top.id(),
        None,
        &[write.into()],
    ) {
        Ok(Datum::Table(replacements)) => Ok(replacements),
        _ => Err(Error::new("Luau's limits are too low for it to start")),
    }
}

/// The `__index` of the globals and of each library.
fn unknown(call: &mut Call<'_>) -> Result<Datum> {
    let (table, name, globals) = (call.get::<Table>(1)?, call.as_str(2), call.machine().globals());
    let Some(name) = name else { return Ok(Datum::Nil) };
    let entries = table.entries();
    let known = || entries.iter().filter_map(|(name, _)| name.as_str());
    if table != globals {
        let owner = globals
            .entries()
            .into_iter()
            .find(|(_, library)| *library == call.datum(1))
            .unwrap_or_default()
            .0;
        return Err(unknown_member(owner.as_str().unwrap_or_default(), name, known()));
    }
    let source = call.place().map(|place| place.source().clone());
    Err(unknown_global(name, known(), source.as_ref().map_or("", |source| source.text())))
}

fn require(call: &mut Call<'_>) -> Result<Datum> {
    let (runtime, assets) = (call.scope.runtime, call.scope.assets());
    let (module, handle) = runtime.open(&module_path(call.text(1)?, call.place()), &assets.waiting(true))?;
    if let Some(caller) = runtime.machine.find_caller(|path, _| runtime.file(path)) {
        caller.version.borrow_mut().requires.insert(module.path.clone());
    }
    hold(call, &module.path, handle.untyped());
    runtime.evaluate(&module, assets)
}

/// A path that leads nowhere is reported, as a handle's is, and the script goes on.
fn asset(call: &Call<'_>, assets: &Assets) -> Result<(Datum, Option<UntypedHandle>)> {
    let written = call.text(1)?;
    let bytes = |place: &caique_core::Location| {
        let start = place.bytes().start + place.source().text()[place.bytes()].find(written)?;
        Some(place.source().span(start..start + written.len()))
    };
    // At the place where the loader has found it, so that it is reported once.
    let path = match call.place() {
        Some(place) => caique_core::Value::string_at(written, bytes(&place).unwrap_or(place)),
        None => written.into(),
    };
    let handle =
        assets.manager().reporter().ok(assets.resolve_any(&path)).and_then(|mut handles| handles.pop());
    let spelled = assets.portable(handle.as_ref().map_or(&path, UntypedHandle::reference));
    let spelled = spelled.as_str().unwrap_or(written);
    if call.scope.instance.is_some_and(|instance| !instance.file.held.borrow().contains_key(spelled)) {
        call.pile(REQUEST + spelled.len())?;
    }
    handle.iter().for_each(|handle| hold(call, spelled, handle));
    let is_whole = spelled.contains(':') || path.as_uuid().is_some();
    Ok((if is_whole { spelled.into() } else { format!("res://{spelled}").into() }, handle))
}

fn hold(call: &Call<'_>, name: &str, handle: &UntypedHandle) {
    if let Some(instance) = call.scope.instance {
        instance.file.held.borrow_mut().insert(name.to_owned(), handle.clone());
    }
}

fn random(call: &mut Call<'_>) -> Result<Datum> {
    // Luau's own drops the fractions too.
    let whole = |position| call.get::<f64>(position).map(|number| number.clamp(-9e15, 9e15) as i64);
    let (least, most) = match call.count() {
        0 => return Ok(((call.cx()?.random().bits() >> 11) as f64 / (1u64 << 53) as f64).into()),
        1 => (1, whole(1)?),
        _ => (whole(1)?, whole(2)?),
    };
    if most < least {
        return Err(Error::new(format!("`math.random` has no whole number from {least} to {most}")));
    }
    Ok(((least + call.cx()?.random().below((most - least) as usize + 1) as i64) as f64).into())
}
