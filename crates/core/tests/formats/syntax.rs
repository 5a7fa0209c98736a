//! JSON as people type it and editors save it.

use caique_core::{Random, Value};

use crate::reading::{assert_says, parse, refused};

const CLEAN: &str =
    "{\n\"name\": \"café // not /* a comment\",\n\"list\": [1, 2.5, true, null],\n\"empty\": {}\n}";

#[test]
fn comments_and_trailing_commas_read_like_the_clean_file() {
    let typed = "// first\n/* a\n\"block\" */{ \"name\" /**/ : \"café // not /* a comment\", // it's \"quoted\"\n\
        \"list\": [1/*,*/, 2.5, true, null, /* ] */ ],\n\"empty\": { /* } */ },\n// last\n} // end";
    assert_eq!(parse(typed).unwrap(), parse(CLEAN).unwrap());
    assert_eq!(parse(typed).unwrap().field("name").unwrap().as_str(), Some("café // not /* a comment"));
}

#[test]
fn every_encoding_and_line_end_reads_like_the_clean_file() {
    let commented = format!("// comment\n{CLEAN}");
    for line_end in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{}", commented.replace('\n', line_end));
            let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
            for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                let value = parse(bytes).unwrap();
                assert_eq!(value, parse(CLEAN).unwrap());
                assert_eq!(value.field("list").unwrap().location().unwrap().to_string(), "test.json:4:9");
            }
        }
    }
}

#[test]
fn spaces_pasted_from_a_web_page_count_only_inside_strings() {
    let value = parse("{\u{a0}\"a\":\u{200b}\"x\u{a0}y\"\u{feff}}").unwrap();
    assert_eq!(value.field("a").unwrap().as_str(), Some("x\u{a0}y"));
}

#[test]
fn escapes_are_decoded_in_keys_and_values() {
    let value = parse(r#"{ "\u0061": "a\\b\"\n\ud83e\udd9c", "b": "\\" }"#).unwrap();
    assert_eq!(value.field("a").unwrap().as_str(), Some("a\\b\"\n🦜"));
    assert_eq!(value.field("b").unwrap().as_str(), Some("\\"));
}

#[test]
fn each_slip_of_syntax_is_placed_and_explained() {
    for (json, place, says) in [
        ("", "1:1", "the file is empty"),
        ("// nothing", "1:1", "the file is empty"),
        ("{\n  \"a\": 1\n  \"b\": 2\n}", "3:3", "a comma or a closing bracket is missing"),
        ("{ \"é\": 'x' }", "1:8", "straight double quotes"),
        ("{ “a”: 1 }", "1:3", "straight double quotes"),
        ("{ a: 1 }", "1:3", "keys are written in double quotes"),
        ("{ \"a\" = 1 }", "1:7", "followed by a colon"),
        ("{ \"a\": True }", "1:8", "only `true`, `false` and `null`"),
        ("{ \"a\": NaN }", "1:8", "only `true`, `false` and `null`"),
        ("{ \"a\": nearest }", "1:9", "only `true`, `false` and `null`"),
        ("{ \"a\": .5 }", "1:8", "`0.5`"),
        ("# hello\n{}", "1:1", "a comment starts with `//`"),
        ("{ \"a\": \"meshes\\ship.obj\" }", "1:16", "in a path, write `/`"),
        ("{ \"a\": \"x,\n\"b\": 1 }", "1:10", "a closing quote may be missing"),
        ("{ \"a\": [1, 2]\n\n", "1:14", "the file ends too early"),
        ("{} /* open", "1:4", "this comment is never closed"),
        ("{}}", "1:3", "a bracket may close too early"),
        ("[1,,]", "1:4", "invalid JSON"),
        ("[,]", "1:2", "invalid JSON"),
        ("\"\\ud83e\"", "1:1", "invalid JSON"),
    ] {
        assert_says(&refused::<Value>(json), &[&format!("test.json:{place}\n"), says]);
    }
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    let deepest = parse(nested(512)).unwrap();
    assert_eq!(deepest.to_string(), nested(512));
    assert!(deepest.decode::<serde_json::Value>().unwrap().is_array());
    for depth in [513, 1_000_000] {
        assert_says(&refused::<Value>(&nested(depth)), &["test.json:1:513", "limit of 512"]);
    }
}

#[test]
fn damaged_text_reads_as_strict_json_does_or_gives_a_placed_error() {
    const PIECES: [&str; 16] =
        ["{", "}", "[", "]", ",", ":", "\"", "\\", "/*", "*/", "//", "\n", "é", "-", "7", "\u{a0}"];
    let mut random = Random::new(1);
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..5000 {
        let mut text = CLEAN.to_owned();
        for _ in 0..=random.below(3) {
            let start = text.floor_char_boundary(random.below(text.len()));
            let end = text.ceil_char_boundary(start + random.below(3));
            text.replace_range(start..end, PIECES[random.below(PIECES.len())]);
        }
        match (parse(text.as_str()), serde_json::from_str::<serde_json::Value>(&text)) {
            (Ok(ours), Ok(strict)) => {
                accepted += 1;
                assert_eq!(ours.decode::<serde_json::Value>().unwrap(), strict, "{text}");
            }
            (Ok(ours), Err(_)) => assert_eq!(parse(ours.to_string()).unwrap(), ours, "{text}"),
            (Err(error), strict) => {
                rejected += 1;
                assert!(strict.is_err(), "{error}");
                assert_says(&error, &["test.json:"]);
            }
        }
    }
    assert!(accepted > 100 && rejected > 100, "{accepted} accepted, {rejected} rejected");
}
