//! A game's own GLSL.

use super::*;

const PER_OBJECT: &str = "#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
uniform mat4 u_proj_view, u_model, u_model_rot;
out vec3 v_normal;
out vec2 v_uv;
void main() {
    gl_Position = u_proj_view * u_model * vec4(position, 1);
    v_normal = (u_model_rot * vec4(normal, 1)).xyz;
    v_uv = uv;
}";

const INSTANCED: &str = "#version 330 core
layout(location = 0) in vec3 position;
in mat4 a_model;
uniform mat4 u_proj_view;
void main() { gl_Position = u_proj_view * a_model * vec4(position, 1); }";

fn shaded(uniforms: Value, transform: Value) -> Value {
    quad(json!({ "shader": "own.shader.json", "uniforms": uniforms }), transform)
}

/// A scene whose `own.shader.json` has these declarations, and paints the `vec3` expression `color`.
fn painting(declarations: &str, color: &str, entities: impl IntoIterator<Item = Value>) -> Setup {
    let shader = r#"{ "vertex": { "resource": "own.vert" }, "fragment": { "resource": "own.frag" } }"#;
    let fragment =
        format!("#version 330 core\n{declarations}\nout vec4 c;\nvoid main() {{ c = vec4({color}, 1); }}");
    scene(entities).file("own.shader.json", shader).file("own.vert", PER_OBJECT).file("own.frag", fragment)
}

#[test]
fn every_type_of_uniform_arrives_and_what_is_written_is_not_converted() {
    for (declaration, value, color) in [
        ("float u_a", json!(["f32", 0.2]), "u_a * vec3(1, 2, 3)"),
        ("float u_a", json!(0.2), "u_a * vec3(1, 2, 3)"),
        ("int u_a", json!(["i32", 51]), "u_a * vec3(1, 2, 3) / 255"),
        ("int u_a", json!(16_777_217), "(u_a - 16777216) * vec3(0.2, 0.4, 0.6)"),
        ("bool u_a", json!(true), "float(u_a) * vec3(0.2, 0.4, 0.6)"),
        ("vec2 u_a", json!(["vec2f32", [0.2, 0.4]]), "u_a, 0.6"),
        ("vec3 u_a", json!([0.2, 0.4, 0.6]), "u_a"),
        ("vec4 u_a", json!(["vec4f32", [0, 0.2, 0.4, 0.6]]), "u_a.yzw"),
        ("ivec2 u_a", json!(["vec2i32", [1, 2]]), "vec3(u_a, 3) / 5"),
        ("ivec3 u_a", json!([-1, -2, -3]), "vec3(u_a) / -5"),
        ("ivec4 u_a", json!(["vec4i32", [0, 1, 2, 3]]), "vec3(u_a.yzw) / 5"),
        ("mat2 u_a", json!(["mat2f32", [[0, 1], [0.2, 0.4]]]), "u_a[1], 0.6"),
        ("mat3 u_a", json!(["mat3f32", [0, 0, 0, 0.2, 0.4, 0.6, 1, 1, 1]]), "u_a[1]"),
        (
            "mat4 u_a",
            json!(["mat4f32", [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0.2, 0.4, 0.6, 1]]]),
            "u_a[3].xyz",
        ),
        ("float u_a[3]", json!([0.2, 0.4, 0.6]), "u_a[0], u_a[1], u_a[2]"),
        ("vec2 u_a[2]", json!([[0, 0.2], [0.4, 0.6]]), "u_a[0].y, u_a[1]"),
        (
            "struct S { float x; vec2 y; } u_a[2]",
            json!([{ "x": 0.2 }, { "y": [0.4, 0.6] }]),
            "u_a[0].x, u_a[1].y",
        ),
    ] {
        let setup =
            painting(&format!("uniform {declaration};"), color, [shaded(json!({ "a": value }), json!({}))]);
        assert_eq!(picture(setup).middle(), [51, 102, 153], "{declaration}");
    }
}

#[test]
fn a_material_gets_nothing_from_the_one_drawn_before_it() {
    let declarations = "uniform float u_red; uniform float u_green = 0.4; uniform sampler2D u_skin;";
    let full = json!({ "red": 1, "green": 0, "skin": ["texture", "dark.png"] });
    let entities = [shaded(full, at(-0.5, 0.0, 0.0)), shaded(json!({}), at(0.5, 0.0, 0.0))];
    let mut game = painting(declarations, "u_red, u_green, texture(u_skin, vec2(0)).b", entities)
        .file("dark.png", png(1, &[[0, 0, 51, 255]]))
        .start();
    for _ in 0..2 {
        let shown = Picture::of(game.steps(1));
        assert_eq!([shown.at(16, 32), shown.at(48, 32)], [[255, 0, 51], [0, 102, 255]]);
    }
}

#[test]
fn each_sampler_reads_its_own_image_unconverted_though_a_built_in_material_shares_it() {
    let uniforms = json!({ "a": ["texture", "a.png"], "b": ["texture", "b.png"] });
    let built_in = quad(json!({ "texture": "a.png", "unlit": true }), at(0.5, 0.0, 0.0));
    let color = "texture(u_a, v_uv).r, texture(u_b, v_uv).gb";
    let setup = painting(
        "uniform sampler2D u_a, u_b; in vec2 v_uv;",
        color,
        [shaded(uniforms, at(-0.5, 0.0, 0.0)), built_in],
    );
    let shown = picture(
        setup.file("a.png", png(1, &[[10, 20, 30, 255]])).file("b.png", png(1, &[[90, 100, 110, 255]])),
    );
    assert_eq!([shown.at(16, 32), shown.at(48, 32)], [[10, 100, 110], [10, 20, 30]]);
}

#[test]
fn the_engine_sets_the_time_and_a_rotation_without_scale_or_position() {
    let mut game =
        painting("uniform float u_time;", "u_time * 1.6, 0, 0", [shaded(json!({}), json!({}))]).start();
    // Four frames of 1/32 s.
    assert_eq!(Picture::of(game.steps(4)).middle(), [51, 0, 0]);

    let turned = json!({ "position": [0.1, 0.1, 3], "rotation": [0, 0.6f32.asin(), 0], "scale": [2, 3, 4] });
    assert_near(
        picture(painting("in vec3 v_normal;", "v_normal", [shaded(json!({}), turned)])).middle(),
        [153, 0, 204],
    );
}

#[test]
fn a_shader_with_a_model_is_instanced_and_draws_what_a_per_object_one_does() {
    let row = || {
        [-0.75, -0.25, 0.25, 0.75].map(|x| {
            let mut entity = shaded(json!({}), json!({ "position": [x, x, 0], "scale": [0.25, 0.25, 1] }));
            // The built-in shader finds the tint in the matrix's last row. A game's must get a true matrix.
            entity["components"]["render-object"]["color"] = "#80402010".into();
            entity
        })
    };
    for (vertex, draw_calls) in [(PER_OBJECT, 4), (INSTANCED, 1)] {
        let mut game = painting("", "1, 1, 1", row()).file("own.vert", vertex).start();
        let shown = Picture::of(game.steps(1));
        assert_eq!((shown.extent(), shown.count(WHITE)), (Some([4, 4, 56, 56]), 4 * 8 * 8));
        assert_eq!(game.last_frame().draw_calls, draw_calls);
    }
}

#[test]
fn a_bom_comments_and_any_line_ends_may_come_before_the_version() {
    for head in ["\u{feff}", "// naïve\n", "/* one\ntwo */ ", "\u{feff}\r\n// a\r\n\r\n"] {
        let with_line = |line: &str| {
            let text = format!("{head}#version 330 core\nout vec4 c; // ünïcode\n{line}");
            painting("", "", [shaded(json!({}), json!({}))]).file("own.frag", text)
        };
        assert_eq!(picture(with_line("void main() { c = vec4(1); }")).middle(), WHITE);

        let mut game = with_line("void main() { c = typo; }").start();
        let place = format!("own.frag:{}:", 3 + head.matches('\n').count());
        game.steps(2).expect_problem(&[&place, "`typo'", "void main() { c = typo; }", "own.shader.json"]);
    }
}

#[test]
fn a_uniform_that_does_not_fit_is_placed_in_its_material_and_keeps_its_initial_value() {
    for (uniforms, says) in [
        (json!({ "tint": ["vec2f32", [1, 1]] }), "as a vec3f32, and this is a vec2f32"),
        (json!({ "tint": [1, 1] }), "has 3 numbers, not 2"),
        (json!({ "tint": ["texture", "builtin.png"] }), "and this is a texture"),
        (json!({ "count": 1.5 }), "cannot hold 1.5"),
        (json!({ "tnit": [1, 1, 1] }), "`u_tint`"),
    ] {
        let declarations = "uniform vec3 u_tint = vec3(0, 0, 1); uniform int u_count = 1;";
        let mut game = painting(declarations, "u_tint * u_count", [shaded(uniforms, json!({}))])
            .file("builtin.png", png(1, &[[255; 4]]))
            .start();
        assert_eq!(Picture::of(game.steps(2)).middle(), BLUE);
        game.expect_problem(&[says, "main.scn.json:1:"]);
    }
}

#[test]
fn a_uniform_that_the_compiler_dropped_is_no_mistake() {
    let setup =
        painting("uniform vec3 u_unused;", "1, 0, 0", [shaded(json!({ "unused": [1, 2, 3] }), json!({}))]);
    assert_eq!(picture(setup).middle(), RED);
}

#[test]
fn a_declaration_that_the_engine_cannot_feed_is_refused() {
    for (declaration, value, says) in [
        ("uniform Block { vec4 far[900]; };", "far[899]", "uniform block"),
        ("uniform samplerCube u_sky;", "texture(u_sky, vec3(1))", "`u_sky` has a type"),
        ("uniform vec4 u_time;", "u_time", "`u_time` must be a float"),
        ("uniform mat3 u_model;", "u_model[0].xyzz", "`u_model` must be a mat4"),
        ("layout(location = 15) in vec4 a_model;", "a_model", "`a_model` must be a mat4"),
        ("layout(location = 1) in mat4 a_model;", "a_model[0]", "`a_model` cannot be at location"),
    ] {
        let vertex = format!("#version 330 core\n{declaration}\nvoid main() {{ gl_Position = {value}; }}");
        let mut game =
            painting("", "1, 1, 1", [shaded(json!({}), json!({}))]).file("own.vert", vertex).start();
        assert_eq!(Picture::of(game.steps(2)).middle(), MAGENTA);
        game.expect_problem(&[says, "own.vert"]);
    }
}
