//! Handles that are written as uuids.

use caique_core::{Material, Severity, Value, WindowSettings};

use crate::project::Project;

#[test]
fn every_spelling_of_a_uuid_finds_a_file_that_spells_it_any_way() {
    let spellings = [
        "340282366920938463463374607431768211454",
        r#""340282366920938463463374607431768211454""#,
        r#""ffffffff-ffff-ffff-ffff-fffffffffffe""#,
    ];
    for declared in spellings {
        let project = Project::new([
            ("deep/down/a.mat.json", format!(r#"{{ "uuid": {declared} }}"#)),
            ("neighbour.mat.json", format!(r#"{{ "uuid": {} }}"#, u128::MAX)),
        ]);
        for written in spellings {
            assert_eq!(project.named::<Material>(written), project.assets.handle("deep/down/a.mat.json"));
        }
        project.assert_silent();
    }
}

#[test]
fn assets_of_different_kinds_may_share_a_uuid() {
    let project = Project::new([
        ("a.mat.json", r#"{ "uuid": 0, "unlit": true }"#),
        ("a.wndw.json", r#"{ "uuid": 0, "title": "T" }"#),
    ]);
    assert!(project.data::<Material>(&project.named("0")).unlit);
    assert_eq!(project.data::<WindowSettings>(&project.named("0")).title, "T");
}

#[test]
fn a_uuid_shared_within_a_kind_is_a_warning_until_it_is_used() {
    let project = Project::new([
        ("a.mat.json", r#"{ "uuid": 1 }"#),
        ("b.mat.json", r#"{ "uuid": "1" }"#),
        ("c.mat.json", r#"{ "uuid": 2 }"#),
    ]);
    assert!(project.assets.load::<Material>(&project.named("2")).is_ok());
    project.assert_said(Severity::Warning, &["a.mat.json and b.mat.json"]);
    project.refuses::<Material>(&project.named("1"), &["a.mat.json and b.mat.json", "here.json:1:1"]);
}

#[test]
fn an_unknown_uuid_is_an_error_that_points_to_the_likely_cause() {
    let project = Project::new([("a.wndw.json", r#"{ "uuid": 1 }"#), ("b.wndw.json", r#"{ "uuid": 2 "#)]);
    project.refuses::<Material>(&project.named("1"), &["no material has the uuid 1", "`a.wndw.json` has it"]);
    project.refuses::<WindowSettings>(&project.named("2"), &["invalid JSON", "b.wndw.json:1:", "uuid 2"]);
    assert_eq!(project.named::<WindowSettings>("1"), project.assets.handle("a.wndw.json"));
}

#[test]
fn a_number_that_cannot_be_a_uuid_is_refused() {
    for json in ["-1", "1.5", "340282366920938463463374607431768211456"] {
        let error =
            Project::empty().assets.resolve::<Material>(&Value::from_json(json).unwrap()).unwrap_err();
        assert!(error.message().contains("a whole number of up to 128 bits"), "{error}");
    }
}
