//! Edits to files, as they reach the screen of a game that does not wait for its loads.

use caique::core::Random;

use super::*;
use crate::reload::watched;

const VERTEX: &str = "#version 330 core\nlayout(location = 0) in vec3 p;\nuniform mat4 u_proj_view, u_model;
void main() { gl_Position = u_proj_view * u_model * vec4(p + vec3(0), 1); }";
const SHADER: &str = r#"{ "vertex": { "resource": "a.vert" }, "fragment": { "resource": "a.frag" } }"#;

fn fragment([r, g, b]: Rgb) -> String {
    format!("#version 330 core\nout vec4 c;\nvoid main() {{ c = vec4({r}, {g}, {b}, 255) / 255; }}")
}

fn swatch([r, g, b]: Rgb) -> Vec<u8> {
    png(1, &[[r, g, b, 255]])
}

/// A square like `builtin:quad`, with its middle at `x`.
fn square(x: f32) -> String {
    let (left, right) = (x - 0.5, x + 0.5);
    format!(
        "mtllib a.mtl\nv {left} -.5 0\nv {right} -.5 0\nv {right} .5 0\nv {left} .5 0\nusemtl m\nf 1 2 3 4\n"
    )
}

fn mtl([r, g, b]: Rgb) -> String {
    format!("newmtl m\nKd 0 0 0\nKe {} {} {}\n", r / 255, g / 255, b / 255)
}

fn scene_file(mesh: &str, material: Value) -> String {
    let camera =
        json!({ "components": { "camera": { "type": "orthographic", "scale": 1, "tone-mapping": "clip" } } });
    let dark = json!({ "components": { "light-source": { "type": "ambient", "intensity": 0 } } });
    let children = [object(mesh, material, json!({})), camera, dark];
    json!({ "background": "#000000", "root": { "children": children } }).to_string()
}

fn textured(texture: &str) -> Value {
    json!({ "texture": texture, "unlit": true })
}

/// A game of one object, in a folder where all but `green.png` is red.
fn playing(mesh: &str, material: Value) -> Game {
    let setup = watched(Setup::new(scene_file(mesh, material)).drawn())
        .file("a.png", swatch(RED))
        .file("green.png", swatch(GREEN))
        .file("a.img.json", r#"{ "resource": "a.png" }"#)
        .file("a.tex.json", r#"{ "image": "a.img.json" }"#)
        .file("a.mat.json", textured("a.tex.json").to_string())
        .file("a.obj", square(0.0))
        .file("a.mtl", mtl(RED))
        .file("a.mesh.json", r#"{ "resource": "a.obj" }"#)
        .file("a.shader.json", SHADER)
        .file("a.vert", VERTEX)
        .file("a.frag", fragment(RED))
        .file("bad.frag", "#version 330 core\nnonsense");
    let mut game = setup.timed_by(&Default::default()).start();
    game.play_until(|game| game.last_frame().instances == 1);
    game
}

/// Low in the square, clear of the overlay.
fn shown(game: &mut Game) -> Rgb {
    Picture::of(game).at(32, 46)
}

/// Saves a file. Every frame must draw the object, as it was or as it is to be.
#[track_caller]
fn assert_turns(game: &mut Game, file: &str, contents: impl AsRef<[u8]>, [from, to]: [Rgb; 2]) {
    game.write(file, contents);
    game.play_until(|game| {
        assert_eq!(game.last_frame().instances, 1, "{file} blinked");
        let color = shown(game);
        assert!(color == from || color == to, "{file} showed {color:?}");
        color == to && game.overlaid() == 0
    });
}

#[test]
fn every_kind_shows_its_edit_without_a_blink() {
    let (quad, shaded) = ("builtin:quad", json!({ "shader": "a.shader.json" }));
    let cases: [(&str, Value, &str, Vec<u8>); 12] = [
        (quad, textured("a.png"), "a.png", swatch(GREEN)),
        (quad, "a.mat.json".into(), "a.png", swatch(GREEN)),
        (quad, "a.mat.json".into(), "a.img.json", r#"{ "resource": "green.png" }"#.into()),
        (quad, "a.mat.json".into(), "a.tex.json", r#"{ "image": "green.png" }"#.into()),
        (quad, "a.mat.json".into(), "a.mat.json", textured("green.png").to_string().into()),
        (quad, unlit("#ff0000"), "main.scn.json", scene_file(quad, unlit("#00ff00")).into()),
        (quad, unlit("#ff0000"), "main.scn.json", scene_file("a.obj", textured("green.png")).into()),
        ("a.obj", Value::Null, "a.mtl", mtl(GREEN).into()),
        ("a.mesh.json", Value::Null, "a.mtl", mtl(GREEN).into()),
        (quad, shaded.clone(), "a.frag", fragment(GREEN).into()),
        (
            quad,
            json!({ "shader": serde_json::from_str::<Value>(SHADER).unwrap() }),
            "a.frag",
            fragment(GREEN).into(),
        ),
        (quad, shaded, "main.scn.json", scene_file(quad, textured("green.png")).into()),
    ];
    for (mesh, material, file, contents) in cases {
        let mut game = playing(mesh, material);
        assert_eq!(shown(&mut game), RED, "{file}");
        assert_turns(&mut game, file, contents, [RED, GREEN]);
    }
}

#[test]
fn a_vertex_shader_and_the_background_are_live() {
    let material = json!({ "shader": "a.shader.json" });
    let mut game = playing("builtin:quad", material.clone());
    game.edit_file("a.vert", VERTEX.replace("vec3(0)", "vec3(0.5, 0, 0)"));
    assert_eq!(Picture::of(&mut game).extent(), Some([32, 16, 32, 32]));
    game.edit_file("main.scn.json", scene_file("builtin:quad", material).replace("#000000", "#0000ff"));
    assert_eq!(Picture::of(&mut game).at(0, 0), BLUE);
}

#[test]
fn culling_follows_a_reloaded_mesh() {
    let mut game = playing("a.mesh.json", unlit("#ff0000"));
    assert_eq!(game.edit_file("a.obj", square(50.0)).last_frame().instances, 0);
    assert_eq!(game.edit_file("a.obj", square(0.5)).last_frame().instances, 1);
    assert_eq!(Picture::of(&mut game).extent(), Some([32, 16, 32, 32]));
}

#[test]
fn a_file_that_is_made_at_last_replaces_its_placeholder() {
    let shader = json!({ "shader": { "vertex": "a.vert", "fragment": "new.frag" } });
    for (mesh, material, file, contents) in [
        ("new/b.obj", unlit("#00ff00"), "new/b.obj", square(0.0).into_bytes()),
        ("builtin:quad", "new.mat.json".into(), "new.mat.json", textured("green.png").to_string().into()),
        ("builtin:quad", textured("new.png"), "new.png", swatch(GREEN)),
        ("builtin:quad", shader, "new.frag", fragment(GREEN).into()),
    ] {
        let mut game = playing(mesh, material);
        let placeholder = shown(&mut game);
        game.expect_problem(&[file]);
        assert_turns(&mut game, file, contents, [placeholder, GREEN]);
    }
}

#[test]
fn a_broken_save_lies_over_the_last_good_picture_until_it_is_mended() {
    let (quad, shaded) = ("builtin:quad", || json!({ "shader": "a.shader.json" }));
    let bad_shader = r#"{ "shader": { "vertex": "a.vert", "fragment": "bad.frag" } }"#;
    let cases: [(&str, Value, &str, Vec<u8>, &str); 8] = [
        (quad, "a.mat.json".into(), "a.png", swatch(GREEN)[..45].into(), "a.png"),
        (quad, "a.mat.json".into(), "a.mat.json", r#"{ "color": 5 }"#.into(), "a.mat.json:1:"),
        (quad, "a.mat.json".into(), "a.tex.json", r#"{ "image": "no.png" }"#.into(), "no.png"),
        (quad, "a.mat.json".into(), "a.mat.json", bad_shader.into(), "bad.frag:2:"),
        ("a.mesh.json", Value::Null, "a.obj", "v 0 0 0\nv 1 0 0\n".into(), "no faces"),
        (quad, shaded(), "a.frag", fragment(GREEN).replace("c =", "d =").into(), "a.frag:3:"),
        (quad, shaded(), "a.vert", Vec::new(), "a.vert"),
        (quad, shaded(), "a.shader.json", "{".into(), "a.shader.json:1:"),
    ];
    for (mesh, material, file, broken, says) in cases {
        let mut game = playing(mesh, material);
        let good = std::fs::read(game.path(file)).unwrap();
        game.write(file, broken);
        game.play_until(|game| game.overlaid() > 0);
        // Another file's save neither lifts it nor says it again.
        assert_eq!(game.edit_file("other.mat.json", "{}").overlaid(), 1, "{file}");
        game.expect_problem(&[says]);
        let picture = Picture::of(&mut game);
        assert!(picture.at(1, 1) != BLACK && picture.count(MAGENTA) == 0, "{file}");
        assert_eq!(game.last_frame().draw_calls, 2, "{file}: the object, and the errors over it");
        game.write(file, good);
        game.play_until(|game| game.overlaid() == 0);
        let picture = Picture::of(game.steps(1));
        assert_eq!((picture.count(RED), picture.at(1, 1)), (32 * 32, BLACK), "{file}");
    }
}

#[test]
fn no_mutation_of_a_live_file_stops_the_game_or_outlasts_its_undoing() {
    let entries = [
        object("a.mesh.json", Value::Null, at(0.0, 0.0, 0.0)),
        quad("a.mat.json".into(), at(0.5, 0.5, 0.1)),
        quad(json!({ "shader": "a.shader.json" }), at(-0.5, -0.5, 0.2)),
    ];
    let mut game = playing("builtin:quad", unlit("#ff0000"));
    game.write("all.entt.json", json!({ "children": entries }).to_string());
    game.edit_file(
        "main.scn.json",
        scene_file("builtin:quad", unlit("#0000ff"))
            .replace("\"children\":[", "\"children\":[\"all.entt.json\","),
    );
    let (sound, mut random) = (game.screenshot().unwrap(), Random::new(4));
    let files = "main.scn.json all.entt.json a.png a.img.json a.tex.json a.mat.json a.obj a.mtl a.mesh.json a.shader.json a.vert a.frag";
    for file in files.split(' ') {
        let good = std::fs::read(game.path(file)).unwrap();
        for _ in 0..12 {
            let (mut bytes, at) = (good.clone(), 1 + random.below(good.len() - 1));
            match random.below(4) {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.bits() as u8,
                2 => bytes[at] = b"019-e.\"{}[],"[random.below(12)],
                _ => drop(bytes.drain(at..(at + random.below(20)).min(good.len()))),
            }
            game.write(file, bytes);
            assert!(game.edit_file("other.mat.json", "{}").is_running());
        }
        game.write(file, good);
        game.edit_file("other.mat.json", "{}");
        assert!(game.overlaid() == 0 && game.screenshot().unwrap().rgba() == sound.rgba(), "{file}");
        game.problems().iter().for_each(|said| assert!(!said.contains("panic"), "{said}"));
    }
}
