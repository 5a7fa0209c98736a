//! OBJ geometry, as exporters write it.

use std::f32::consts::TAU;
use std::sync::Arc;

use caique_core::glam::{Quat, Vec2, Vec3};
use caique_core::{Color, Conventions, Mesh, Random};

use crate::project::{Project, TRIANGLE, facing, triangles};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

#[track_caller]
fn mesh(obj: impl Into<Vec<u8>>) -> Arc<Mesh> {
    Project::new([("a.obj", obj)]).load("a.obj")
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_mesh() {
    let wide =
        |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{TRIANGLE}").encode_utf16().flat_map(unit).collect();
    let texts = [
        format!("\u{feff}{TRIANGLE}"),
        TRIANGLE.replace('\n', "\n\u{feff}"),
        TRIANGLE.replace('\n', "\r"),
        TRIANGLE.replace('\n', "\r\n"),
        TRIANGLE.replace('\n', " # a comment \\\n"),
        TRIANGLE.replace('\n', "#1 2 3\n\n  \t"),
        TRIANGLE.replace(' ', " \\\n "),
        TRIANGLE.replace(' ', "\t  "),
        TRIANGLE.replace(' ', "\u{a0}"),
        TRIANGLE.replace(" 0\n", " +0.e0 1.0\n"),
        TRIANGLE.replace("f 1 2 3", "usemtl\no a\ng b c\ns off\nvp 1\nf 1// 2/ 3/0/0"),
        TRIANGLE.to_uppercase(),
        TRIANGLE.trim_end().to_owned(),
        "f 1 2 3\nv 0 0 0\nv 1 0 0\nv 0 1 0".to_owned(),
    ];
    let latin_1 = [b"# caf\xE9\no \xE9\n", TRIANGLE.as_bytes()].concat();
    let clean = mesh(TRIANGLE);
    assert_eq!(triangles(&clean)[0].map(|vertex| vertex.position), [Vec3::ZERO, Vec3::X, Vec3::Y]);
    for bytes in
        texts.map(Vec::from).into_iter().chain([latin_1, wide(u16::to_le_bytes), wide(u16::to_be_bytes)])
    {
        assert_eq!(mesh(bytes.clone()), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn negative_indices_count_from_their_own_line() {
    let part = |z: u8| {
        format!("v 0 0 {z}\nv 1 0 {z}\nv 0 1 {z}\nvt {z} 1\nvn {z} 0 1\nf -3/-1/-1 -2/-1/-1 -1/-1/-1\n")
    };
    let both = triangles(&mesh(part(0) + &part(1)));
    assert_eq!(both, [triangles(&mesh(part(0)))[0], triangles(&mesh(part(1)))[0]]);
    assert_eq!((both[1][0].position, both[1][0].uv), (Vec3::Z, Vec2::X));
}

#[test]
fn any_simple_polygon_keeps_its_area_and_its_winding() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let count = 4 + random.below(20);
        let star: Vec<_> = (0..count)
            .map(|at| Vec2::from_angle(TAU * at as f32 / count as f32) * random.range(0.1..1.0))
            .collect();
        let area: f32 = (0..count).map(|at| star[at].perp_dot(star[(at + 1) % count]) / 2.0).sum();
        let turn = Quat::from_scaled_axis(Vec3::from_array([(); 3].map(|()| random.range(-3.0..3.0))));
        let points = star.iter().map(|point| turn * point.extend(2.0));
        let vertices: String = points.map(|Vec3 { x, y, z }| format!("v {x} {y} {z}\n")).collect();
        let corners: String = (1..=count).map(|corner| format!(" {corner}")).collect();
        let areas: Vec<_> = triangles(&mesh(format!("{vertices}f{corners}"))).iter().map(facing).collect();
        assert!(areas.iter().all(|part| part.dot(turn * Vec3::Z) > -1e-6));
        assert!((areas.iter().map(|part| part.length()).sum::<f32>() - area).abs() < 1e-4);
    }
}

#[test]
fn a_ring_that_is_written_as_one_face_keeps_its_hole() {
    let inner = "v .25 .25 0\nv .25 .75 0\nv .75 .75 0\nv .75 .25 0\n";
    let ring = triangles(&mesh(format!("{SQUARE}{inner}f 1 2 3 4 1 5 6 7 8 5")));
    assert_eq!(ring.iter().map(|triangle| facing(triangle).length()).sum::<f32>(), 0.75);
}

#[test]
fn points_and_lines_never_become_triangles() {
    assert_eq!(mesh(format!("{TRIANGLE}l 1 2 3\np 1 2 3")), mesh(TRIANGLE));
    let project = Project::new([("a.obj", format!("{SQUARE}l 1 2 3 4"))]);
    assert!(project.warns::<Mesh>("a.obj", &["a.obj has no faces"]).indices().is_empty());
}

#[test]
fn faces_with_and_without_normals_and_uvs_each_keep_their_own() {
    let obj = format!(
        "{SQUARE}vt 0.25\nvt 0.5 0.75 0\nvn 2 0 0\nf 1 2 3\nf 1/1 2/1 3/1\nf 1//1 2//1 3//1\nf 1/2/1 2/2/1 3/2/1"
    );
    let expected =
        [(Vec3::Z, [0.0, 0.0]), (Vec3::Z, [0.25, 1.0]), (Vec3::X, [0.0, 0.0]), (Vec3::X, [0.5, 0.25])];
    let corners: Vec<_> = triangles(&mesh(obj))
        .iter()
        .map(|triangle| triangle.map(|at| (at.normal, at.uv.to_array())))
        .collect();
    assert_eq!(corners, expected.map(|corner| [corner; 3]));
}

#[test]
fn under_parrot_conventions_v_counts_from_the_top_and_normals_are_left_handed() {
    let project = Project::new([("a.obj", format!("{SQUARE}vt 0 0.25\nf 1/1 2/1 3/1"))]);
    let vertex = project.under(Conventions::Parrot).load::<Mesh>("a.obj").vertices()[0];
    assert_eq!((vertex.uv.y, vertex.normal), (0.25, Vec3::NEG_Z));
}

#[test]
fn missing_normals_are_generated_by_smoothing_group() {
    let normals_on_the_fold = |first: &str, second: &str| {
        let obj = format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n{first}\nf 1 2 3\n{second}\nf 1 4 2");
        triangles(&mesh(obj)).iter().map(|triangle| triangle[0].normal).collect::<Vec<_>>()
    };
    for (first, second) in [("", ""), ("s off", ""), ("s 0", "s 0"), ("s 1", "s 2"), ("s 1", "s off")] {
        assert_eq!(normals_on_the_fold(first, second), [Vec3::Z, Vec3::Y]);
    }
    for (first, second) in [("s 1", ""), ("s on", "g other"), ("s 7", "s 7")] {
        let between = Vec3::new(0.0, 1.0, 1.0).normalize();
        assert!(normals_on_the_fold(first, second).iter().all(|normal| normal.abs_diff_eq(between, 1e-6)));
    }
}

#[test]
fn a_face_without_area_or_a_zero_normal_still_gives_unit_normals() {
    let mesh = mesh(format!("{SQUARE}vn 0 0 0\nf 1//1 2//1 3//1\nf 1 1 1 1"));
    assert_eq!(mesh.vertices()[0].normal, Vec3::Z);
    assert!(mesh.vertices().iter().all(|vertex| vertex.normal.is_normalized()));
}

#[test]
fn vertex_colours_may_be_partial_rgba_or_out_of_255() {
    for (red, blue) in [("1 0 0", "0 0 1"), ("1 0 0 0.5", "0 0 1 1"), ("255 0 0", "0 0 255")] {
        let mesh = mesh(format!("v 0 0 0 {red}\nv 1 0 0\nv 0 1 0 {blue}\nf 1 2 3"));
        assert_eq!(mesh.colors(), [Color::hex(0xFF0000), Color::WHITE, Color::hex(0x0000FF)]);
    }
    assert!(mesh(TRIANGLE).colors().is_empty());
}

#[test]
fn a_malformed_line_is_an_error_at_that_line() {
    for (line, says) in [
        ("v nan 0 0", "`nan` is not a finite number"),
        ("vn 0 -inf 0", "`-inf` is not a finite number"),
        ("vt 1e39", "`1e39` is not a finite number"),
        ("v 0 0 -1.#IND00", "`-1.#IND00` is not a number"),
        ("v 0 0 1-2", "`1-2` is not a number"),
        ("v 0 0,5 0", "write a decimal point"),
        ("v 0 0 0 1 1 --", "`--` is not a number"),
        ("v 0 0", "a vertex needs 3 numbers"),
        ("vt", "a texture coordinate needs a number"),
        ("f 1 2 9", "vertex 9, but the file has 4"),
        ("f 1/1 2/1 3/1", "texture coordinate 1, but the file has 0"),
        ("f 0 1 2", "they count from 1"),
        ("f 1 2 99999999999", "`99999999999` is not the number of a vertex"),
        ("f -1 -2 -5", "vertex -5 is before the first"),
        ("f 1///3 2 3", "at most 3 numbers"),
        ("\0\0\u{1}", "not the text of an OBJ file"),
    ] {
        let project = Project::new([("a.obj", format!("# a\n\n{SQUARE}g \\\n a\n{line}\nf 1 2 3"))]);
        project.refuses::<Mesh>(
            &project.named(r#""a.obj""#),
            &[says, "a.obj:9:1", "reached from here.json:1:1"],
        );
    }
}

#[test]
fn a_line_that_is_left_out_is_a_warning() {
    for (line, says) in [("f 1 2", "fewer than 3 corners"), ("v1 1 1", "not an OBJ statement")] {
        let project = Project::new([("a.obj", format!("{TRIANGLE}{line}"))]);
        assert_eq!(project.warns::<Mesh>("a.obj", &[says, "a.obj:5:1"]), mesh(TRIANGLE));
    }
}
