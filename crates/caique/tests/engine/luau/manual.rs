//! The type definitions and the manual, against the real API.

use std::collections::BTreeSet;

use super::*;

/// Luau's own globals, which luau-lsp knows.
const STANDARD: &str = "_G assert bit32 buffer coroutine error getmetatable ipairs math next pairs pcall print rawequal
    rawget rawlen rawset require select setmetatable string table tonumber tostring type typeof unpack utf8 vector xpcall";

/// Such as `asset`, `world.spawn` and `Entity.position`.
fn real_names() -> BTreeSet<String> {
    let log = Log::default();
    let body = "function S:on_attach()
            for name, value in _G do
                if type(value) == 'table' then for member in value do log(`{name}.{member}`) end else log(name) end
            end
            for name, members in getmetatable(self.entity) do for _, member in members do log(`{name}.{member}`) end end
        end";
    hero("", body, &log).start();
    let is_standard =
        |name: &String| STANDARD.split_whitespace().any(|it| name.split('.').next() == Some(it));
    log.take().into_iter().filter(|name| !is_standard(name)).collect()
}

fn page() -> String {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/luau.md")).unwrap()
}

#[test]
fn the_type_definitions_declare_the_real_names_and_no_others() {
    let engine = caique::engine();
    let (_, text) = engine.editor_files().find(|(name, _)| *name == "caique.d.luau").unwrap();
    let first_word = |text: &str| text.split([' ', ':', '(']).next().unwrap().to_owned();
    let (mut declared, mut owner) = (BTreeSet::new(), None);
    for line in text.lines() {
        if let Some(function) = line.strip_prefix("declare function ") {
            declared.insert(first_word(function));
        } else if let Some(rest) = line.strip_prefix("declare ") {
            owner = Some(first_word(rest.trim_start_matches("extern type ")));
        } else if let Some((owner, member)) = owner.as_ref().zip(line.strip_prefix("    ")) {
            declared.insert(format!("{owner}.{}", first_word(member.trim_start_matches("function "))));
        } else {
            owner = None;
        }
    }
    let real = real_names();
    assert!(real.contains("world.spawn") && real.contains("Entity.position"));
    assert_eq!(real.symmetric_difference(&declared).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_manual_has_every_name() {
    let page = page();
    let is_missing = |name: &&String| match name.split_once('.') {
        Some((owner, member)) if owner.starts_with(char::is_uppercase) => {
            !page.contains(&format!("`.{member}`")) && !page.contains(&format!("`:{member}("))
        }
        _ => !page.contains(&format!("`{name}")),
    };
    assert_eq!(real_names().iter().filter(is_missing).collect::<Vec<_>>(), [""; 0]);
}
