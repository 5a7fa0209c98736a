//! Turns rustdoc's JSON into lines, such that a change breaks a program only if it takes a line away.

use std::collections::BTreeSet;
use std::path::Path;

use public_api::PublicItem;
use public_api::tokens::Token;
use rustdoc_types::{
    Attribute, Crate, FORMAT_VERSION, Id, Impl, Item, ItemEnum, Struct, StructKind, VariantKind,
};

use crate::{Lines, Result};

pub(crate) const RUSTDOC_FLAGS: [&str; 2] = ["-Zunstable-options", "--output-format=json"];

/// Traits that the compiler implements and that we do not promise. `Send` and `Sync` are promised.
const UNPROMISED_TRAITS: [&str; 6] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

/// The lines of the crate that `file` describes. It is an error if one names a crate that must not show.
pub(crate) fn read(file: &Path) -> Result<Lines> {
    let json = std::fs::read(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let json: serde_json::Value = serde_json::from_slice(&json)?;
    if json["format_version"] != FORMAT_VERSION {
        let found = &json["format_version"];
        let help = "use the workspace's `rust-version`, or raise `public-api` and `rustdoc-types`";
        return Err(format!("this rustdoc writes format {found}, and not {FORMAT_VERSION}: {help}").into());
    }
    let krate: Crate = serde_json::from_value(json)?;
    let api = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
    let find = |id: u32| krate.index.get(&Id(id));
    let reachable: BTreeSet<_> = api.items().map(|public| public.id().0).collect();
    let modules =
        reachable.iter().filter_map(|&id| find(id)).filter(|it| matches!(it.inner, ItemEnum::Module(_)));
    let modules: Vec<_> = modules.map(|module| name(&krate, &module.id)).collect();
    // A sealed trait's supertrait is `pub`, in a private module.
    let is_sealing = |id: &Id| find(id.0).is_some_and(|it| it.crate_id == 0) && !reachable.contains(&id.0);

    let mut lines = Lines::new();
    for public in api.items() {
        let (item, parent) = (find(public.id().0), public.parent_id().and_then(|id| find(id.0)));
        let is_promised = match (item.map(|it| &it.inner), parent.map(|it| &it.inner)) {
            (Some(ItemEnum::Impl(block)), _) => block.trait_.as_ref().is_some_and(|path| {
                let name = path.path.rsplit("::").next().unwrap_or_default();
                !(block.is_negative || is_sealing(&path.id) || UNPROMISED_TRAITS.contains(&name))
            }),
            // The trait has said what its methods are.
            (Some(inner), Some(ItemEnum::Impl(Impl { trait_: Some(path), .. }))) => {
                !matches!(inner, ItemEnum::Function(_)) && !is_sealing(&path.id)
            }
            _ => true,
        };
        if is_promised {
            let line = write(public, name(&krate, &krate.root), &modules)
                .map_err(|other| format!("`{other}` shows in the API: {public}"))?;
            let line = if item.is_some_and(is_opaque) { without_layout(&line) } else { &line };
            lines.extend(
                item.into_iter().flat_map(|it| closed(&krate, it)).map(|rest| format!("{line} {rest}")),
            );
            lines.insert(line.to_owned());
        }
    }
    Ok(lines)
}

/// Whether it is a struct whose layout is private.
fn is_opaque(item: &Item) -> bool {
    match &item.inner {
        ItemEnum::Struct(Struct { kind: StructKind::Tuple(fields), .. }) => {
            fields.iter().all(Option::is_none)
        }
        ItemEnum::Struct(Struct { kind: StructKind::Plain { has_stripped_fields, .. }, .. }) => {
            *has_stripped_fields
        }
        _ => false,
    }
}

/// A struct's line, without its attributes and the number of its fields.
fn without_layout(line: &str) -> &str {
    let line = &line[line.find("struct ").unwrap_or(0)..];
    line.find("(_").map_or(line, |fields| &line[..fields])
}

/// What a program may take to be complete, so that an addition to it is a break.
fn closed(krate: &Crate, item: &Item) -> Vec<String> {
    let names = |ids: &mut dyn Iterator<Item = &Id>| {
        let mut names: Vec<_> = ids.map(|id| name(krate, id)).collect();
        names.sort_unstable();
        names.join(", ")
    };
    let only = |ids: &[Id]| vec![format!("has only {{{}}}", names(&mut ids.iter()))];
    match &item.inner {
        _ if item.attrs.contains(&Attribute::NonExhaustive) => Vec::new(),
        ItemEnum::Enum(it) => only(&it.variants),
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => only(fields),
            StructKind::Unit => only(&[]),
            _ => Vec::new(),
        },
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Struct { fields, .. } => only(fields),
            _ => Vec::new(),
        },
        ItemEnum::Trait(it) => {
            let mut required =
                it.items.iter().filter(|id| match krate.index.get(id).map(|item| &item.inner) {
                    Some(ItemEnum::Function(function)) => !function.has_body,
                    Some(ItemEnum::AssocConst { value, .. }) => value.is_none(),
                    _ => true,
                });
            let as_object = it.is_dyn_compatible.then(|| "can be dyn".to_owned());
            [format!("requires only {{{}}}", names(&mut required))].into_iter().chain(as_object).collect()
        }
        _ => Vec::new(),
    }
}

fn name<'a>(krate: &'a Crate, id: &Id) -> &'a str {
    krate.index.get(id).and_then(|item| item.name.as_deref()).unwrap_or_default()
}

/// An item of the crate `own`, which has these public `modules`, as one line. The error is the name of a crate that must not show.
fn write(item: &PublicItem, own: &str, modules: &[&str]) -> std::result::Result<String, String> {
    let tokens: Vec<&Token> = item.tokens().collect();
    let (mut line, mut rest) = (String::new(), tokens.as_slice());
    while let [first, after @ ..] = rest {
        // The names of a path's crate and modules, each followed by `::`.
        let is_step = |pair: &&[&Token]| matches!(pair, [Token::Identifier(_), next] if next.text() == "::");
        let steps = rest.chunks(2).take_while(is_step).count();
        if steps == 0 || line.ends_with("::") {
            line += first.text();
            rest = after;
            continue;
        }
        // Other crates move their items between private modules, so only the crate is named.
        let (prefix, skipped) = match first.text() {
            name if name == own && steps > 1 && modules.contains(&rest[2].text()) => ("", 1),
            name if name == own => ("", steps),
            "core" | "alloc" | "std" => match rest.get(2 * steps).map(|last| last.text()) {
                Some("Error" | "Result") => ("std", steps),
                _ => ("", steps),
            },
            "serde" | "serde_core" => ("serde", steps),
            name if name == "glam" || name.starts_with("caique_") => (name, steps),
            other => return Err(other.to_owned()),
        };
        line.extend([prefix, if prefix.is_empty() { "" } else { "::" }]);
        rest = &rest[2 * skipped..];
        line += rest.first().map_or("", |token| token.text());
        rest = rest.get(1..).unwrap_or_default();
    }
    Ok(line.replacen("pub ", "", 1))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    fn listed(source: &str) -> Result<Lines> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("bird.rs"), source)?;
        let mut rustdoc = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/rustdoc.sh"));
        rustdoc.args(RUSTDOC_FLAGS).args(["--edition=2024", "-Awarnings", "-o.", "bird.rs"]);
        assert!(rustdoc.current_dir(&folder).status()?.success(), "{source}");
        read(&folder.path().join("bird.json"))
    }

    fn breaks(before: &str, after: &str) -> bool {
        !listed(before).unwrap().is_subset(&listed(after).unwrap())
    }

    #[test]
    fn each_kind_of_break_takes_a_line_away() {
        for (before, after) in [
            ("pub fn fly() {}", ""),
            ("pub fn fly() {}", "#[doc(hidden)] pub fn fly() {}"),
            ("pub fn fly(_: f32) {}", "pub fn fly(_: f64) {}"),
            ("pub fn fly() {}", "pub fn fly() -> Result<(), ()> { Ok(()) }"),
            ("pub fn fly<T>(_: T) {}", "pub fn fly<T: Send>(_: T) {}"),
            ("pub const fn fly() {}", "pub fn fly() {}"),
            ("pub mod sky { pub fn fly() {} }", "pub mod air { pub fn fly() {} }"),
            (
                "pub mod sky { pub struct Egg; } pub mod air {}",
                "pub mod air { pub struct Egg; } pub mod sky {}",
            ),
            ("pub use std::mem::swap;", ""),
            ("pub mod sky { pub use std::mem::swap; }", "pub mod sky {} pub use std::mem::swap;"),
            ("pub enum Wing { Left }", "pub enum Wing { Left, Right }"),
            ("pub enum Wing { Left { a: u8 } }", "pub enum Wing { Left { a: u8, b: u8 } }"),
            ("pub enum Wing { Left(u8) }", "pub enum Wing { Left(u8, u8) }"),
            ("pub enum Wing { Left }", "pub enum Wing { #[non_exhaustive] Left }"),
            ("pub struct Egg { pub a: u8 }", "pub struct Egg { pub a: u8, pub b: u8 }"),
            ("pub struct Egg { pub a: u8 }", "pub struct Egg { pub a: u8, b: u8 }"),
            ("pub struct Egg;", "pub struct Egg { a: u8 }"),
            ("pub struct Egg(pub u8);", "pub struct Egg(pub u8, u8);"),
            ("#[derive(Clone)] pub struct Egg(u8);", "pub struct Egg(u8);"),
            ("pub struct Egg(u8);", "pub struct Egg(std::cell::Cell<u8>);"),
            ("pub trait Fly {}", "pub trait Fly { fn flap(&self); }"),
            ("pub trait Fly { fn flap(&self) {} }", "pub trait Fly { fn flap(&self); }"),
            ("pub trait Fly {}", "pub trait Fly { fn flap<T>(&self) {} }"),
            ("pub trait Fly {}", "pub trait Fly: Send {}"),
        ] {
            assert!(breaks(before, after), "{before} to {after}");
        }
    }

    #[test]
    fn additions_and_private_changes_take_none() {
        for (before, after) in [
            ("pub fn fly(speed: f32) {}", "#[deprecated] pub fn fly(pace: f32) {} pub fn sing() {}"),
            ("#[non_exhaustive] pub enum Wing { Left }", "#[non_exhaustive] pub enum Wing { Left, Right }"),
            ("#[non_exhaustive] pub struct Egg {}", "#[non_exhaustive] pub struct Egg { pub a: u8 }"),
            ("pub struct Egg { a: *const u8 }", "#[derive(Clone)] pub struct Egg { b: Box<u8> }"),
            ("#[repr(C)] pub struct Egg(u8);", "pub struct Egg { a: u8, b: u8 }"),
            (
                "mod a { pub trait Seal {} impl Seal for u8 {} } pub trait Fly: a::Seal {}",
                "mod b { pub trait Seal {} } pub trait Fly: b::Seal {}",
            ),
            ("pub trait Fly { fn flap(&self); }", "pub trait Fly { fn flap(&self); fn glide(&self) {} }"),
            ("mod a { pub struct Egg; } pub use a::Egg;", "mod b { pub struct Egg; } pub use b::Egg;"),
        ] {
            assert!(!breaks(before, after), "{before} to {after}");
        }
    }

    #[test]
    fn another_crates_type_is_refused() {
        let error = listed("extern crate proc_macro; pub fn fly(_: &[proc_macro::Span]) {}").unwrap_err();
        assert!(error.to_string().starts_with("`proc_macro` shows in the API"), "{error}");
    }
}
