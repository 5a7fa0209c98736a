//! Fonts.

use std::sync::Arc;

use caique_core::{Font, TextStyle};

use crate::project::Project;

const HACK: &[u8] = epaint_default_fonts::HACK_REGULAR;

#[test]
fn a_raw_file_and_its_wrapper_are_one_font() {
    let project = Project::new([("a.TTF", HACK), ("a.font.json", br#"{ "uuid": 7, "resource": "a.TTF" }"#)]);
    let handle = project.named::<Font>(r#""a.TTF""#);
    let raw = project.data(&handle);
    let style = TextStyle::default();
    assert_eq!(raw.measure("Wide", &style), Font::mono().measure("Wide", &style));
    for name in [r#""a.font.json""#, "7", r#"{ "resource": "a.TTF" }"#] {
        assert!(Arc::ptr_eq(&raw, &project.data(&project.named(name))), "{name}");
    }
}

#[test]
fn the_built_in_fonts_have_names() {
    let project = Project::empty();
    assert!(Arc::ptr_eq(&project.load("builtin:sans"), &Font::sans()));
    assert!(Arc::ptr_eq(&project.load("Builtin:MONO"), &Font::mono()));
    project.refuses(&project.named::<Font>(r#""builtin:mona""#), &["here.json:1:1", "`mono`"]);
    project.refuses(&project.named::<Font>(r#""mono""#), &["did you mean `builtin:mono`?"]);
}

#[test]
fn a_damaged_font_is_named_with_the_place_that_asked_for_it() {
    let project = Project::new([("half.otf", &HACK[..HACK.len() / 2])]);
    let parts = ["cannot read the font", "half.otf", "ends too early", "here.json:1:1"];
    project.refuses(&project.named::<Font>(r#""half.otf""#), &parts);
}
