//! The `uniforms` of a material.

use caique_core::{UniformValue, Uniforms};

use crate::reading::{assert_says, read, refused};

fn spelled_out(json: &str) -> Vec<String> {
    let uniforms = read::<Uniforms>(json);
    let lines = uniforms.iter().map(|uniform| match &uniform.value {
        UniformValue::Typed(kind, numbers) => format!("{} {kind} {numbers:?}", uniform.name),
        other => format!("{} {other:?}", uniform.name),
    });
    lines.collect()
}

#[test]
fn every_type_takes_its_count_of_numbers() {
    let vectors = ["i32", "f32"].into_iter().flat_map(|part| {
        (1..=4)
            .map(move |count| (if count == 1 { part.to_owned() } else { format!("vec{count}{part}") }, count))
    });
    for (name, count) in vectors.chain((2..=4).map(|side| (format!("mat{side}f32"), side * side))) {
        let json = |count| format!(r#"{{ "x": ["{name}", {:?}] }}"#, vec![1; count]);
        assert_eq!(spelled_out(&json(count)), [format!("u_x {name} {:?}", vec![1.0; count])]);
        assert_says(&refused::<Uniforms>(&json(count + 1)), &[&format!("not {}", count + 1), "at x[1]"]);
    }
}

#[test]
fn objects_and_lists_nest_as_structs_and_arrays() {
    let json = r#"{ "lights": [{ "on": true }, { "at": [1, 2] }], "m": ["mat2f32", [[1, 2], [3, 4]]],
        "Big": ["I32", 2147483647], "none": null }"#;
    let expected = [
        "u_lights[0].on Bare([1.0])",
        "u_lights[1].at Bare([1.0, 2.0])",
        "u_m mat2f32 [1.0, 2.0, 3.0, 4.0]",
        "u_Big i32 [2147483647.0]",
    ];
    assert_eq!(spelled_out(json), expected);
}

#[test]
fn a_wrong_uniform_is_refused_with_the_right_form() {
    assert_says(&refused::<Uniforms>(r#"{ "x": ["vec3", [1, 2, 3]] }"#), &["did you mean `vec3f32`?"]);
    assert_says(&refused::<Uniforms>(r#"{ "x": "a.png" }"#), &[r#"write ["texture", "a.png"]"#]);
    assert_says(&refused::<Uniforms>(r#"{ "x": [1, 1e39] }"#), &["does not fit", "at x[1]"]);
}

#[test]
fn a_name_that_every_member_would_repeat_has_a_limit() {
    let json = format!(r#"{{ "{}": [{}] }}"#, "x".repeat(100_000), "[1],".repeat(100_000));
    assert_says(&refused::<Uniforms>(&json), &["limit of 1024"]);
}
