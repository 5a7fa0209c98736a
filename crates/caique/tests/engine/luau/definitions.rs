//! The type definitions as a list of facts, each of which a later release can keep while it adds others.
//!
//! | Fact | Of |
//! |---|---|
//! | `Hit.distance: number` | a field, a property or a hook |
//! | `world.find: needs 1, gives Entity?` and `world.find(1): string` | a function and each of its arguments |
//! | `Side: "left"` | one choice of a union |
//! | `Event.resized: kind` and `Event.resized.size: vector` | a kind of event and each of its fields |

/// A name and what is said of it.
pub(super) type Fact = (String, String);

pub(super) fn facts() -> Vec<Fact> {
    let engine = caique::engine();
    facts_in(engine.editor_files().find(|(name, _)| *name == "caique.d.luau").unwrap().1)
}

pub(super) fn facts_in(text: &str) -> Vec<Fact> {
    let (mut facts, mut owner) = (Vec::new(), "");
    for line in text.lines().map(|line| line.trim().trim_end_matches(',')) {
        let heads = ["declare extern type ", "declare ", "export type "];
        if line.is_empty() || line.starts_with("--") || line == "}" || line == "end" {
            continue;
        } else if let Some(rest) = line.strip_prefix("declare function ") {
            facts.extend(function("", rest));
        } else if let Some(rest) = heads.iter().find_map(|head| line.strip_prefix(head)) {
            owner = rest.split([' ', ':']).next().unwrap();
            let choices = rest.split_once(" = ").map(|(_, all)| all).filter(|all| *all != "{");
            facts.extend(choices.into_iter().flat_map(|all| all.split(" | ")).map(|it| fact(owner, it)));
        } else if let Some(event) = line.trim_start_matches("| ").strip_prefix("{ kind: \"") {
            let (kind, fields) = event.trim_end_matches(" }").split_once("\", ").unwrap();
            facts.push(fact(&format!("Event.{kind}"), "kind"));
            let fields = fields.split(", ").map(|field| field.split_once(": ").unwrap());
            facts.extend(fields.map(|(name, of)| fact(&format!("Event.{kind}.{name}"), of)));
        } else if line.trim_start_matches("| ").starts_with('"') {
            facts.push(fact(owner, line.trim_start_matches("| ")));
        } else if line.starts_with("function ") || (line.contains(") -> ") && owner != "Script") {
            facts.extend(function(&format!("{owner}."), line.trim_start_matches("function ")));
        } else {
            // A hook is kept whole: an argument more would reach a script that has its own use for that place.
            let (name, of) = line.split_once(": ").unwrap_or_else(|| panic!("what is `{line}`?"));
            facts.push(fact(&format!("{owner}.{name}"), of));
        }
    }
    facts
}

fn fact(name: &str, said: &str) -> Fact {
    (name.into(), said.into())
}

/// From `name(a: A): B` or `name: (a: A) -> B`. The names of arguments mean nothing to a caller.
fn function(prefix: &str, line: &str) -> Vec<Fact> {
    let (name, rest) = line.split_once('(').unwrap();
    let name = format!("{prefix}{}", name.trim_end_matches(": "));
    let (arguments, result) = rest.rsplit_once(") -> ").or(rest.rsplit_once("): ")).unwrap();
    let arguments = arguments.split(", ").filter(|it| !["", "self"].contains(it));
    let types: Vec<_> = arguments
        .map(|it| it.split_once(": ").filter(|(name, _)| *name != "...").map_or(it, |it| it.1))
        .collect();
    let needed = types.iter().filter(|it| !it.ends_with('?') && !it.starts_with("...")).count();
    let each = types.iter().zip(1..).map(|(of, at)| fact(&format!("{name}({at})"), of));
    [fact(&name, &format!("needs {needed}, gives {result}"))].into_iter().chain(each).collect()
}

/// The names directly under `owner`, with what is said of each.
pub(super) fn members(owner: &str) -> Vec<Fact> {
    let member = |(name, said): Fact| {
        let member = name.strip_prefix(owner)?.strip_prefix('.').filter(|it| !it.contains(['.', '(']))?;
        Some((member.to_owned(), said))
    };
    let found: Vec<_> = facts().into_iter().filter_map(member).collect();
    assert!(!found.is_empty(), "nothing is declared in `{owner}`");
    found
}
