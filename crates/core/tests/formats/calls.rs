//! How files name scripts.

use caique_core::ScriptCalls;

use crate::reading::{assert_says, read, refused};

fn calls(json: &str) -> Vec<String> {
    read::<ScriptCalls>(json).iter().map(|call| format!("{} {}", call.name(), call.parameters())).collect()
}

#[test]
fn a_script_is_a_name_or_a_name_with_parameters() {
    let json = r#"["Spin", { "Spin": { "speed": 2 } }, { "Fly": null }, "Spin"]"#;
    assert_eq!(calls(json), ["Spin null", r#"Spin {"speed":2}"#, "Fly null", "Spin null"]);
    assert_eq!(calls(r#"{ "B": {}, "A": { "x": 1 } }"#), ["B {}", r#"A {"x":1}"#]);
}

#[test]
fn blank_values_name_no_script() {
    for json in ["[]", "{}", "null", "[null, {}]"] {
        assert!(calls(json).is_empty(), "{json}");
    }
}

#[test]
fn a_call_knows_where_its_name_was_written() {
    let read = read::<ScriptCalls>("[\"A\",\n { \"B\": {} }]");
    let places: Vec<_> = read.iter().map(|call| call.location().unwrap().to_string()).collect();
    assert_eq!(places, ["test.json:1:2", "test.json:2:4"]);
}

#[test]
fn anything_else_is_refused_with_the_right_form() {
    assert_says(&refused::<ScriptCalls>(r#""Spin""#), &["expected a list of scripts"]);
    assert_says(&refused::<ScriptCalls>(r#"["Spin", 5]"#), &["expected a script", "at [1]"]);
}
