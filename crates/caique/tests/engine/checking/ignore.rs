//! The app file's `ignore`.

use caique::core::Severity::Error;
use serde_json::json;

use super::{expect, game};
use crate::game::Setup;

fn app(ignore: serde_json::Value) -> String {
    json!({ "main": ["main.wndw.json", "main.scn.json"], "ignore": ignore }).to_string()
}

fn ignoring(ignore: serde_json::Value, scene: &str, files: &[(&str, &str)]) -> Setup {
    game(scene, files).file("game.app.json", app(ignore))
}

#[test]
fn patterns_are_of_names_at_any_depth_or_of_paths_from_the_root() {
    let files = ["a.mat.json", "art/a.mat.json", "art/old/b.mat.json", "old/Été.mat.json"];
    for (pattern, left_out) in [
        ("a.mat.json", &[0, 1][..]),
        ("/a.mat.json", &[0]),
        ("res://a.mat.json", &[0]),
        ("a.mat.json/", &[]),
        ("OLD", &[2, 3]),
        ("./old/", &[3]),
        ("art\\*.json", &[1]),
        ("art/**/*.json", &[1, 2]),
        ("?.mat.json", &[0, 1, 2]),
        ("e\u{301}te\u{301}.*", &[3]),
        ("*.app.json", &[]),
    ] {
        let problems = ignoring(json!([pattern]), "{}", &files.map(|file| (file, "{ oops"))).check();
        let read = (0..files.len()).filter(|at| !left_out.contains(at));
        expect(problems, &read.map(|at| (Error, files[at], "")).collect::<Vec<_>>());
    }
}

#[test]
fn what_is_ignored_cannot_be_named_and_claims_no_uuid() {
    let files = [("old/a.entt.json", r#"{ "uuid": 5 }"#), ("a.entt.json", r#"{ "uuid": 5 }"#)];
    expect(ignoring(json!(["old"]), r#"{ "root": 5 }"#, &files).check(), &[]);
    let naming = || ignoring(json!(["old"]), r#"{ "root": "old/a.entt.json" }"#, &files);
    for said in ["`old/a.entt.json` is ignored", "has \"old\" at game.app.json:1:"] {
        expect(naming().check(), &[(Error, "main.scn.json:1:11", said)]);
        expect(naming().refusal(), &[(Error, "main.scn.json:1:11", said)]);
    }
}

#[test]
fn a_pattern_that_is_wrong_is_an_error_at_its_place() {
    for (pattern, said) in [
        (json!("!keep.png"), "cannot begin with `!`"),
        (json!("../art"), "under the asset root"),
        (json!("/"), "under the asset root"),
        (json!("a[b"), "not a pattern"),
        (json!(3), "expected a string"),
    ] {
        expect(ignoring(json!([pattern]), "{}", &[]).check(), &[(Error, "game.app.json:1:", said)]);
    }
}

#[test]
fn an_app_that_another_ignores_is_not_one_of_several() {
    let chosen = |ignored: [&str; 2]| {
        let files = ["a.app.json", "b.app.json"].into_iter().zip(ignored.map(|it| app(json!([it]))));
        let engine = caique::engine().assets(caique::asset_manager::AssetStore::memory(files));
        let reporter = caique::core::Reporter::collecting();
        assert!(engine.report_to(reporter.clone()).check(&caique::core::RunOptions::new("."))?.errors > 0);
        // Its window and its scene are missing.
        caique::core::Result::<_>::Ok(reporter.take()[0].location().unwrap().source().path().to_owned())
    };
    assert_eq!(chosen(["/b.app.json", "art"]).unwrap(), "a.app.json");
    assert_eq!(chosen(["art", "*.app.json"]).unwrap(), "b.app.json");
    for ignored in [["art", "art"], ["b.app.json", "a.app.json"]] {
        assert!(chosen(ignored).unwrap_err().message().contains("several apps"));
    }
}
