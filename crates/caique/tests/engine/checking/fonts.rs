//! Mistakes in fonts and in the `text` component.

use caique::core::Severity::{Error, Warning};

use super::*;

#[test]
fn check_finds_damaged_fonts_whether_or_not_they_are_used() {
    let whole = epaint_default_fonts::HACK_REGULAR;
    let mut scribbled = whole.to_vec();
    scribbled[100_000..104_000].fill(0xFF);
    let scene =
        r#"{ "preload": ["builtin:mono"], "root": { "components": { "text": { "font": "half.ttf" } } } }"#;
    let setup = game(scene, &[("page.otf", "<html>"), ("a.font.json", r#"{ "resource": "whole.ttf" }"#)])
        .file("whole.ttf", whole)
        .file("half.ttf", &whole[..5000])
        .file("scribbled.ttf", scribbled);
    expect(
        setup.check(),
        &[
            (Error, "", "half.ttf: the file ends too early"),
            (Error, "", "page.otf: it is not a font"),
            (Error, "", "scribbled.ttf: the outline of glyph"),
        ],
    );
}

#[test]
fn a_wrong_key_of_a_text_is_pointed_at() {
    for (keys, severity, part) in [
        (r#""size": -1"#, Error, "0 or more"),
        (r#""wrap": 0"#, Error, "above 0"),
        (r#""wrap": true"#, Error, "number"),
        (r#""align": "centre""#, Error, "`center`"),
        (r#""shadow": 2"#, Error, "shadow"),
        (r#""colour": [1, 0, 0]"#, Warning, "`color`"),
    ] {
        let scene = format!("{{ \"root\": {{ \"components\": {{ \"text\": {{\n{keys} }} }} }} }}");
        expect(game(scene, &[]).check(), &[(severity, "main.scn.json:2:", part)]);
    }
}

#[test]
fn an_empty_object_is_the_default_font() {
    let scene =
        r#"{ "root": { "components": { "text": { "font": {} }, "button": { "font": {}, "pivot": {} } } } }"#;
    expect(game(scene, &[]).check(), &[]);
}
