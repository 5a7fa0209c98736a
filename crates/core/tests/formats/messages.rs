//! The layout of a message, and how often one is shown.

use std::collections::BTreeMap;
use std::sync::Arc;

use caique_core::{Error, Reporter, Severity, Source, Transform, Value, catch_panic};

use crate::reading::{assert_says, parse, refused, warned};

#[test]
fn a_message_has_the_place_the_line_the_key_path_and_the_chain() {
    let app = Value::parse(Source::new("game.app.json", "{\n  \"main\": \"a.scn.json\"\n}")).unwrap();
    let scene = Source::new("a.scn.json", r#"{ "root": "b.entt.json" }"#);
    let scene = Value::parse(scene.with_referrer(app.field("main").unwrap().location())).unwrap();
    let entity = "// A door.\n{ \"children\": [{}, {\n    \"transform\": { \"scale\": [1, \"x\", 1] }\n}] }";
    let entity = Source::new("b.entt.json", entity).with_referrer(scene.field("root").unwrap().location());
    let child = Value::parse(entity).unwrap().field("children").unwrap().items().nth(1).unwrap();
    let error = child.field("transform").unwrap().decode::<Transform>().unwrap_err().with_help("mend it");
    let expected = r#"error: expected a number, found the string "x"
 --> b.entt.json:3:33
  |
3 |     "transform": { "scale": [1, "x", 1] }
  |                                 ^^^ at children[1].transform.scale[1]
  |
  = note: reached from a.scn.json:1:11
  = note: reached from game.app.json:2:11
  = help: mend it"#;
    assert_eq!(error.to_string(), expected);
}

#[test]
fn columns_count_characters() {
    let error = refused::<BTreeMap<String, u8>>("{\t\"é🦜\": true }");
    assert_eq!(error.location().unwrap().to_string(), "test.json:1:9");
    assert_says(&error, &["test.json:1:9\n"]);
}

#[test]
fn a_minified_file_is_quoted_only_around_the_place() {
    let error = refused::<Vec<u8>>(&format!("[{0}true,{0}]", "1,".repeat(50_000)));
    assert_says(&error, &["test.json:1:100002", "1,true,1", "^^^^ at [50000]"]);
    assert!(error.to_string().len() < 1000 && !error.to_string().contains(":::"));
}

#[test]
fn a_huge_key_string_or_number_is_quoted_only_in_part() {
    let huge = "9".repeat(100_000);
    for problem in [
        warned::<Transform>(&format!("{{ \"{huge}\": 1 }}")).1,
        warned::<BTreeMap<String, u8>>(&format!("{{ \"{huge}\": 1, \"{huge}\": 1 }}")).1,
        refused::<bool>(&format!("\"{huge}\"")),
        refused::<bool>(&huge),
        refused::<f32>(&huge),
    ] {
        assert!(problem.to_string().len() < 1000, "{}", problem.to_string().len());
    }
}

#[test]
fn a_string_from_another_format_points_at_its_line() {
    let source =
        Arc::new(Source::new("ship.mtl", "newmtl hull\n  map_Kd hull.png\n").with_path("a/ship.mtl"));
    let path = Value::string_at("hull.png", source.line(2));
    assert_eq!((path.as_str(), path.source().unwrap().path()), (Some("hull.png"), "a/ship.mtl"));
    assert_says(&path.error("too small"), &["ship.mtl:2:3", "map_Kd hull.png"]);
}

#[test]
fn any_place_in_any_text_can_be_shown() {
    let source = Arc::new(Source::new("odd.txt", "\n  \n\té\u{1b}[0m🦜\u{202e}\n"));
    for start in 0..30 {
        for location in [source.line(start), source.span(start..start), source.span(start..start + 5)] {
            let text = Error::new("here").at(location).to_string();
            assert!(text.contains("odd.txt:") && !text.contains('\u{1b}'), "{text}");
        }
    }
}

#[test]
fn a_problem_is_reported_once_and_only_errors_are_counted() {
    let reporter = Reporter::collecting();
    let file = parse("[1, 2]").unwrap();
    for _ in 0..3 {
        file.items().for_each(|item| reporter.report(item.error("too small")));
        reporter.report(Error::warning("hmm"));
    }
    assert_eq!((reporter.take().len(), reporter.error_count()), (3, 2));
}

#[test]
fn a_flood_of_like_problems_is_cut_short_and_hides_no_other() {
    let reporter = Reporter::collecting();
    let file = parse(format!("[{}]", "1,".repeat(1000))).unwrap();
    file.items().for_each(|item| reporter.report(item.error("too small")));
    reporter.report(file.error("too long"));
    let shown = reporter.take();
    assert_eq!((shown.len(), reporter.error_count()), (12, 1001));
    assert_eq!(shown[10].severity(), Severity::Note);
    assert_says(&shown[10], &["more problems like these in test.json"]);
    assert_eq!(shown[11].message(), "too long");
}

#[test]
fn a_caught_panic_keeps_its_text() {
    let error = catch_panic::<()>(|| panic!("{} birds", 2)).unwrap_err();
    assert_eq!(error.message(), "panicked: 2 birds");
}
