//! Turns rustdoc's JSON into lines, such that a change breaks a program only if it takes a line away.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use public_api::PublicItem;
use public_api::tokens::Token;
use rustdoc_types::{
    Attribute, Crate, FORMAT_VERSION, GenericParamDefKind, Id, Impl, Item, ItemEnum, Struct, StructKind,
    Type, Use, VariantKind,
};

use crate::{Lines, Result};

pub(crate) const RUSTDOC_FLAGS: [&str; 2] = ["-Zunstable-options", "--output-format=json"];

/// Names that several modules of the standard library have.
const AMBIGUOUS: [&str; 4] = ["Error", "Result", "Weak", "Write"];

/// Traits that follow from a type's private workings, and that we do not promise. `Send` and `Sync` are promised.
const UNPROMISED_TRAITS: [&str; 7] =
    ["Drop", "Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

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

    let write = |public: &PublicItem| {
        write(public, name(&krate, &krate.root), &modules)
            .map_err(|other| format!("`{other}` shows in the API: {public}"))
    };
    let by_id: BTreeMap<_, _> = api.items().map(|public| (public.id().0, public)).collect();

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
        if !is_promised {
            continue;
        }
        let mut line = write(public)?;
        if let Some(block) = parent.filter(|it| is_conditional(it)) {
            line = format!("{line} in {}", write(by_id[&block.id.0])?);
        }
        if let Some(ItemEnum::Use(export)) = item.map(|it| &it.inner) {
            line = format!("{line} = {}", origin(&krate, export)?);
        }
        let line = if item.is_some_and(is_opaque) { without_layout(&line) } else { &line };
        let unwritten = item.into_iter().flat_map(|it| [closed(&krate, it), defaults(it)].concat());
        lines.extend(unwritten.map(|rest| format!("{line} {rest}")));
        lines.insert(line.to_owned());
    }
    Ok(lines)
}

/// Whether it is a type's own `impl` block that has, or may gain, bounds. Its methods' signatures do not repeat those.
fn is_conditional(item: &Item) -> bool {
    let ItemEnum::Impl(Impl { trait_: None, generics, .. }) = &item.inner else { return false };
    generics.params.iter().any(|it| matches!(it.kind, GenericParamDefKind::Type { .. }))
}

/// The item of another crate that a `pub use` stands for.
fn origin(krate: &Crate, export: &Use) -> Result<String> {
    let summary = export.id.and_then(|id| krate.paths.get(&id));
    let path = &summary.ok_or_else(|| format!("rustdoc does not say what `{}` is", export.source))?.path;
    let (owner, last) = (&path[0], &path[path.len() - 1]);
    let shown =
        shown(owner).ok_or_else(|| format!("`{owner}` shows in the API: pub use {}", export.source))?;
    Ok(if path.len() == 1 { shown.to_owned() } else { format!("{shown}::{last}") })
}

/// What a listing calls another crate, if that may show in the API.
fn shown(name: &str) -> Option<&str> {
    match name {
        "core" | "alloc" | "std" => Some("std"),
        "serde" | "serde_core" | "serde_derive" => Some("serde"),
        _ => (name == "glam" || name.starts_with("caique_")).then_some(name),
    }
}

/// The defaults of its type parameters, which a signature's line leaves out.
fn defaults(item: &Item) -> Vec<String> {
    let generics = match &item.inner {
        ItemEnum::Struct(it) => &it.generics,
        ItemEnum::Enum(it) => &it.generics,
        ItemEnum::Trait(it) => &it.generics,
        ItemEnum::TypeAlias(it) => &it.generics,
        _ => return Vec::new(),
    };
    let lines = generics.params.iter().filter_map(|parameter| {
        let GenericParamDefKind::Type { default: Some(default), .. } = &parameter.kind else { return None };
        let default = match default {
            Type::ResolvedPath(it) => it.path.rsplit("::").next().unwrap_or_default(),
            Type::Primitive(name) | Type::Generic(name) => name,
            Type::Tuple(parts) if parts.is_empty() => "()",
            _ => "a compound type",
        };
        Some(format!("takes {default} for {}", parameter.name))
    });
    lines.collect()
}

/// Whether it is a struct whose layout is private, or may become so.
fn is_opaque(item: &Item) -> bool {
    match &item.inner {
        ItemEnum::Struct(Struct { kind: StructKind::Tuple(fields), .. }) => {
            fields.iter().all(Option::is_none)
        }
        ItemEnum::Struct(Struct { kind: StructKind::Plain { has_stripped_fields, .. }, .. }) => {
            *has_stripped_fields || item.attrs.contains(&Attribute::NonExhaustive)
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
    let bare = || vec!["has no fields".to_owned()];
    match &item.inner {
        _ if item.attrs.contains(&Attribute::NonExhaustive) => Vec::new(),
        ItemEnum::Enum(it) => only(&it.variants),
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => only(fields),
            StructKind::Unit => bare(),
            _ => Vec::new(),
        },
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Struct { fields, .. } => only(fields),
            VariantKind::Plain => bare(),
            VariantKind::Tuple(_) => Vec::new(),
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
            name => match shown(name).ok_or(name)? {
                "std" if rest.get(2 * steps).is_some_and(|last| AMBIGUOUS.contains(&last.text())) => {
                    (rest[2].text(), steps)
                }
                "std" => ("", steps),
                other => (other, steps),
            },
        };
        line.extend([prefix, if prefix.is_empty() { "" } else { "::" }]);
        rest = &rest[2 * skipped..];
        line += rest.first().map_or("", |token| token.text());
        rest = rest.get(1..).unwrap_or_default();
    }
    Ok(line.replacen("pub ", "", 1))
}

#[cfg(test)]
mod tests;
