//! From what Luau raises to an error that shows the line, and says what may have been meant.

use caique_core::{Entities, Entity, Error, Location, nearest_name};

use crate::asset::tokens;
use crate::instance::Instance;
use crate::piles::MOST_DRAWN;
use crate::runtime::Runtime;
use crate::vm::{Datum, Fault, Limit};

/// Failures that name their entity all differ, and a few say enough.
const MOST_FAILURES: usize = 10;
const MOST_CALLERS: usize = 6;

/// What the functions that are written in Luau count as being in.
pub(crate) const PRELUDE: &str = "<caique>";

impl Runtime {
    pub(crate) fn explain(&self, fault: Fault, instance: Option<&Instance>) -> Error {
        let mut callers: Vec<_> =
            fault.trace.iter().filter_map(|(path, line)| self.line(path, *line)).collect();
        callers.dedup_by_key(|place| place.to_string());
        let (place, cause) = self.split_place(&fault.message);
        let place = place.filter(|_| fault.limit.is_none()).or_else(|| callers.first().cloned());
        let mut error = match (fault.limit, fault.error) {
            (Some(limit), _) => self.past(limit),
            // One that has come through many funcs has been given its callers by the first.
            (None, Some(error)) if error.message().starts_with("stack overflow") => return error.at(place),
            (None, Some(error)) => error,
            (None, None) => match place.as_ref().and_then(|place| advice(cause, place, instance)) {
                Some(help) => Error::new(cause).with_help(help),
                None => Error::new(cause),
            },
        }
        .at(place);
        let own = error.location().map(Location::to_string);
        for caller in callers.iter().filter(|caller| Some(caller.to_string()) != own).take(MOST_CALLERS) {
            error = error.with_note(format!("called from {}:{}", caller.source().name(), caller.line()));
        }
        error
    }

    /// Says what stands in the way, if `error` is that `owner` lacks the func `name` and a script has such a method.
    #[cold]
    pub(crate) fn advise_on_func(&self, error: Error, owner: Option<Entity>, name: &str) -> Error {
        // One with a place has come from inside the func.
        if error.location().is_some() || error.message() != format!("unknown func `{name}`") {
            return error;
        }
        let advice = |instance: &Instance| {
            let class = instance.file.class()?;
            let (is_offered, entity) =
                (class.funcs.iter().any(|func| **func == *name), instance.entity.get());
            let is_method = matches!(class.methods.get(&name.into()), Datum::Function(_));
            match (instance.is_attached.get() || entity.is_some(), owner, entity) {
                (true, ..) if entity == owner && is_method && !is_offered => {
                    Some((0, "it is a method of the script: list it in `funcs`"))
                }
                _ if !is_offered => None,
                (true, None, Some(_)) => Some((1, "it is a func of an entity: call it with `entity:call`")),
                (true, Some(_), None) => Some((1, "it is a func of the world: call it with `world.call`")),
                (false, None, _) => Some((2, "the script that offers it has not attached yet")),
                _ => None,
            }
        };
        let instances: Vec<_> = self.instances.borrow().values().filter_map(std::rc::Weak::upgrade).collect();
        match instances.iter().filter_map(|instance| advice(instance)).min() {
            Some((_, help)) => error.with_help(help),
            None => error,
        }
    }

    /// Takes each `file:line: ` off the front of a message. The last is the innermost.
    fn split_place<'a>(&self, mut message: &'a str) -> (Option<Location>, &'a str) {
        let mut place = None;
        while let Some((head, rest)) = message.split_once(": ")
            && let Some((path, line)) = head.rsplit_once(':')
            && let Ok(line) = line.parse()
            && (path == PRELUDE || self.file(path).is_some())
        {
            (place, message) = (self.line(path, line).or(place), rest);
        }
        (place, message)
    }

    fn past(&self, limit: Limit) -> Error {
        match limit {
            Limit::Time => Error::new(format!("it ran for longer than the limit of {:?}", self.limits.time))
                .with_help("look for a loop that never ends"),
            Limit::Memory => Error::new(format!(
                "scripts need more memory than the limit of {} MiB",
                self.limits.memory >> 20
            ))
            .with_help("look for a table or a string that grows without end"),
            Limit::Handed => Error::new(format!(
                "in one frame it handed the engine more than the limit of {} MiB",
                self.limits.handed() >> 20
            ))
            .with_help(
                "look for something that spawns, raises events, plays sounds or sets timers without end",
            ),
            Limit::Drawn => {
                Error::new(format!("in one frame it drew more than the limit of {MOST_DRAWN} things"))
                    .with_note("each character counts, and each point of a figure")
                    .with_help("look for a loop that never ends")
            }
        }
    }

    /// Stops the file that holds most of the memory, which has run out while another was running.
    #[cold]
    pub(crate) fn stop_hog(&self, owner: u8) {
        let mut files = self.all_files();
        files.retain(|file| file.owner == owner);
        let why = match files.len() {
            1 => "this file holds the most".into(),
            count => format!(
                "the game has over 255 Luau files, and this is one of {count} that hold the most together"
            ),
        };
        for file in files {
            let error = self.past(Limit::Memory).at(self.line(&file.path, 1));
            file.stop(Limit::Memory, &error);
            let error = error.with_context(format_args!("script `{}` failed", file.path));
            self.reporter.report(error.with_note(why.clone()).with_note(STOPPED));
        }
    }
}

const STOPPED: &str = "every instance of the file is stopped until it is saved again, and the game goes on";

impl Instance {
    pub(crate) fn fail_with(&self, fault: Fault, entities: Option<&dyn Entities>) {
        let limit = fault.limit;
        self.fail(self.file.runtime.explain(fault, Some(self)), limit, entities);
    }

    /// Switches it off until its file is saved again, and says so.
    pub(crate) fn fail(&self, error: Error, limit: Option<Limit>, entities: Option<&dyn Entities>) {
        let file = &self.file;
        self.failed_in.set(file.revision.get());
        self.forget_drawn();
        limit.into_iter().for_each(|limit| file.stop(limit, &error));
        let cause = format!("{:?} {}", error.location(), error.message());
        let mut failures = file.failures.borrow_mut();
        if (failures.len() >= MOST_FAILURES && limit.is_none()) || failures.contains(&cause) {
            return;
        }
        failures.push(cause);
        let owner = self
            .entity
            .get()
            .zip(entities)
            .map(|(entity, all)| format!(" on entity {}", all.describe(entity)));
        let error =
            error.with_context(format_args!("script `{}`{} failed", file.path, owner.unwrap_or_default()));
        let note = limit
            .map_or("the script is switched off until its file is saved again, and the game goes on", |_| {
                STOPPED
            });
        file.runtime.reporter.report(error.with_note(note).at(file.runtime.line(&file.path, 1)));
    }
}

/// What most often lies behind one of Luau's own errors.
fn advice(cause: &str, place: &Location, instance: Option<&Instance>) -> Option<String> {
    if cause.contains("stack overflow") {
        return Some("look for a function that calls itself without end".into());
    }
    if let Some(function) = vector_function(cause) {
        return Some(format!(
            "a vector has no methods: write `vector.{function}(v)`, with any arguments after `v`"
        ));
    }
    if cause.starts_with("attempt to index vector") {
        return Some(
            "a vector has `x`, `y` and `z`, which cannot be changed: make another with `vector.create`"
                .into(),
        );
    }
    let instance = instance.filter(|_| cause.contains("nil") || cause.contains("missing method"))?;
    let mut known = instance.table.entries();
    known.extend(instance.file.class().iter().flat_map(|class| class.methods.entries()));
    let names = || known.iter().filter_map(|(name, _)| name.as_str());
    let line = &place.source().text()[place.bytes()];
    let words: Vec<_> = tokens(line).into_iter().map(|bytes| &line[bytes]).collect();
    words.windows(3).find_map(|words| match *words {
        ["self", "." | ":", name] if names().any(|known| known == name) => None,
        ["self", ".", "entity"] if instance.table.get(&"entity".into()) == Datum::Nil => {
            Some("only a script on an entity has `self.entity`".into())
        }
        ["self", mark @ ("." | ":"), name] => nearest_name(name, names())
            .map(|near| format!("`self{mark}{name}` is nil: did you mean `{near}`?")),
        _ => None,
    })
}

/// The function of `vector` that was taken for a member of one.
fn vector_function(cause: &str) -> Option<&'static str> {
    const FUNCTIONS: [&str; 13] = [
        "magnitude",
        "normalize",
        "cross",
        "dot",
        "angle",
        "floor",
        "ceil",
        "abs",
        "sign",
        "clamp",
        "max",
        "min",
        "lerp",
    ];
    let member =
        cause.strip_prefix("attempt to index vector with '")?.strip_suffix('\'')?.to_ascii_lowercase();
    match &*member {
        "length" | "len" => Some("magnitude"),
        "unit" | "normalized" => Some("normalize"),
        member => FUNCTIONS.into_iter().find(|function| *function == member),
    }
}
