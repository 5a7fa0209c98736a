//! The keys, words and defaults of the files, as the schemas have them, are kept for good.

use std::collections::BTreeSet;

use serde_json::{Value, json};

/// Adds what `schema` says of `name`, and of the keys and items in it, such that allowing more takes no fact away.
fn gather(name: &str, schema: &Value, facts: &mut BTreeSet<String>) {
    let each = |key| match schema.get(key) {
        Some(Value::Array(all)) => Vec::from_iter(all),
        one => Vec::from_iter(one),
    };
    let kinds =
        ["type", "$ref"].into_iter().flat_map(each).filter_map(|kind| kind.as_str()?.rsplit('/').next());
    // Null, and an empty list or object, stand for the default anywhere.
    if schema["maxProperties"] != 0 {
        facts.extend(
            kinds
                .filter(|kind| !["null", "Default"].contains(kind))
                .map(|kind| format!("{name} takes {kind}")),
        );
    }
    let words = ["const", "enum", "examples"].into_iter().flat_map(each).filter(|word| word.is_string());
    facts.extend(words.map(|word| format!("{name} takes {word}")));
    // An object's own keys have theirs, and it may gain more.
    let default = schema.get("default").filter(|default| !default.is_object() && !name.ends_with(".version"));
    facts.extend(default.map(|default| format!("{name} is {default} by default")));

    ["anyOf", "allOf", "oneOf"].into_iter().flat_map(each).for_each(|choice| gather(name, choice, facts));
    for item in ["items", "additionalProperties"].into_iter().flat_map(each) {
        gather(&format!("{name}[]"), item, facts);
    }
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        if !each("required").contains(&&json!(key)) {
            facts.insert(format!("{name}.{key} may be left out"));
        }
        gather(&format!("{name}.{key}"), property, facts);
    }
}

#[test]
fn every_released_key_word_and_default_is_as_it_was() {
    let mut facts = BTreeSet::new();
    for (suffix, schema) in super::generate::all() {
        gather(suffix, &schema, &mut facts);
        schema["definitions"].as_object().unwrap().iter().for_each(|(name, it)| gather(name, it, &mut facts));
    }
    crate::released::hold("keys.txt", facts);
}

#[test]
fn the_listing_tells_an_addition_from_a_change() {
    let text = r#"{ "required": ["name"], "properties": {
        "name": { "type": "string" },
        "wings": { "items": { "anyOf": [{ "enum": ["left"] }, { "type": "number" }] } },
        "speed": { "type": "number", "default": 1 } } }"#;
    let facts = |text: &str| {
        let mut facts = BTreeSet::new();
        gather("Bird", &serde_json::from_str(text).unwrap(), &mut facts);
        facts
    };
    for (old, new, is_kept) in [
        (r#""left""#, r#""left", "right""#, true),
        (r#""string""#, r#"["string", "number"]"#, true),
        (r#"["name"]"#, "[]", true),
        (r#""speed""#, r#""song": {}, "speed""#, true),
        (r#""speed""#, r#""pace""#, false),
        (r#""left""#, r#""west""#, false),
        (r#""default": 1"#, r#""default": 2"#, false),
        (r#""string""#, r#""number""#, false),
        (r#"["name"]"#, r#"["name", "speed"]"#, false),
    ] {
        assert_eq!(facts(text).is_subset(&facts(&text.replace(old, new))), is_kept, "{new}");
    }
}
