//! From a file being saved to the frame that shows it.

use std::time::{Duration, Instant};

use caique::core::App;
use caique_bench::table::Table;

use crate::project::{CAMERA, Project, milliseconds, png, props, scene};

const EDITS: usize = 10;
const BYSTANDERS: usize = 10_000;
const MANY_BYSTANDERS: usize = 100_000;
const YARDSTICK: f64 = 100.0;

/// A file, and its contents when the middle of the picture is to be white or is not.
type Version<'a> = (&'a str, &'a dyn Fn(bool) -> Vec<u8>);

fn color(is_white: bool) -> &'static str {
    if is_white { "#ffffff" } else { "#ff0000" }
}

fn marker(material: &str, color: &str) -> String {
    let object = format!(r#"{{ "mesh": "marker.obj", "material": "{material}", "color": "{color}" }}"#);
    format!(
        r#"{{ "transform": {{ "position": [0, 0, -9] }}, "components": {{ "render-object": {object} }} }}"#
    )
}

fn shows_white(app: &mut App) -> bool {
    app.pace();
    app.step();
    // Reading the picture back costs a second drawing of it, which is counted too.
    let picture = app.screenshot().unwrap();
    picture.pixel(picture.width() / 2, picture.height() / 2) == Some([255; 4])
}

/// The slowest of some edits to one of `files`, each of which is white at first.
fn worst(edited: &str, files: &[Version<'_>]) -> f64 {
    let project = Project::new();
    project.write("game.app.json", r#"{ "main": [{ "size": [320, 180] }, "main.scn.json"] }"#);
    project.write_materials(8, None);
    files.iter().for_each(|(file, contents)| project.write(file, contents(true)));
    let contents = files.iter().rfind(|(file, _)| *file == edited).unwrap().1;
    let mut app = project.start(&project.as_played());
    let edit = |number| {
        let is_white = number % 2 == 1;
        (0..5).for_each(|_| assert_ne!(shows_white(&mut app), is_white));
        // Each edit falls in another part of a frame.
        std::thread::sleep(Duration::from_micros(1500) * number as u32);
        project.write(edited, contents(is_white));
        let saved = Instant::now();
        while shows_white(&mut app) != is_white {
            assert!(saved.elapsed().as_secs() < 30, "the edit to {edited} never showed");
        }
        milliseconds(saved.elapsed())
    };
    (0..EDITS).map(edit).fold(0.0, f64::max)
}

pub fn add_rows(table: &mut Table) {
    let around = |marker: String, count| scene(props(count, 8).chain([CAMERA.into(), marker])).into_bytes();
    let shader =
        r#"{ "shader": { "vertex": { "resource": "a.vert" }, "fragment": { "resource": "a.frag" } } }"#;
    let vertex =
        "#version 330 core\nlayout(location = 0) in vec3 at;\nvoid main() { gl_Position = vec4(at / 4, 1); }";
    let fragment = |is_white| {
        format!(
            "#version 330 core\nout vec4 o;\nvoid main() {{ o = vec4(1, 1, {}, 1); }}",
            u8::from(is_white)
        )
        .into()
    };
    let files: [Version<'_>; 7] = [
        ("main.scn.json", &|_| around("\"marker.entt.json\"".into(), BYSTANDERS)),
        ("marker.entt.json", &|is_white| marker("marker.mat.json", color(is_white)).into()),
        ("marker.mat.json", &|is_white| {
            format!(r#"{{ "unlit": true, "texture": "marker.png", "color": "{}" }}"#, color(is_white)).into()
        }),
        ("marker.png", &|is_white| png(1024, |_, _| [255, 255, 255 * u8::from(is_white), 255])),
        ("marker.obj", &|is_white| {
            format!("v -1 -1 0\nv 1 -1 0\nv 0 {} 0\nf 1 2 3", if is_white { 1.0 } else { -0.5 }).into()
        }),
        ("a.vert", &|_| vertex.into()),
        ("a.frag", &fragment),
    ];
    let mut row = |name: &str, edited, target, other: &[Version<'_>]| {
        table.push(
            &format!("edit: {name}"),
            "ms",
            target,
            vec![worst(edited, &[&files, other].concat()), YARDSTICK],
        );
    };
    row("image", "marker.png", Some(1.0), &[]);
    row("mesh", "marker.obj", Some(1.0), &[]);
    row("shader", "a.frag", Some(1.0), &[("marker.mat.json", &|_| shader.into())]);
    row("material", "marker.mat.json", Some(1.0), &[]);
    for (count, suffix) in [(BYSTANDERS, ""), (MANY_BYSTANDERS, ", large scene")] {
        let with_prefab = |_| around("\"marker.entt.json\"".into(), count);
        row(&format!("prefab{suffix}"), "marker.entt.json", Some(1.0), &[("main.scn.json", &with_prefab)]);
        let inlined = |is_white| around(marker("marker.mat.json", color(is_white)), count);
        row(&format!("scene{suffix}"), "main.scn.json", Some(1.0), &[("main.scn.json", &inlined)]);
    }
    table.note(format!(
        "Edits: from the save to the pixels read back, the worst of {EDITS}, beside {YARDSTICK} ms. The scene's file holds \
         {BYSTANDERS} other entities, and the large one's {MANY_BYSTANDERS}."
    ));
}
