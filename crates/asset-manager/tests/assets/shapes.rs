//! The built-in meshes.

use std::f32::consts::PI;

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Conventions, Mesh};

use crate::project::{Project, facing, triangles};

/// Name, size, area and volume.
const SHAPES: [(&str, [f32; 3], f32, f32); 6] = [
    ("builtin:cube", [1.0, 1.0, 1.0], 6.0, 1.0),
    ("builtin:sphere", [1.0, 1.0, 1.0], PI, PI / 6.0),
    ("builtin:plane", [1.0, 0.0, 1.0], 1.0, 0.0),
    ("builtin:quad", [1.0, 1.0, 0.0], 1.0, 0.0),
    ("builtin:cylinder", [1.0, 1.0, 1.0], 1.5 * PI, PI / 4.0),
    ("builtin:capsule", [1.0, 2.0, 1.0], 2.0 * PI, PI / 4.0 + PI / 6.0),
];

#[test]
fn each_shape_is_centred_and_has_its_size_area_and_volume() {
    for (name, size, area, volume) in SHAPES {
        let mesh = Project::empty().load::<Mesh>(name);
        assert!(mesh.bounds().max.abs_diff_eq(Vec3::from(size) / 2.0, 1e-6), "{name}");
        assert!(mesh.bounds().center().abs_diff_eq(Vec3::ZERO, 1e-6), "{name}");
        let triangles = triangles(&mesh);
        let covered: f32 = triangles.iter().map(|triangle| facing(triangle).length()).sum();
        let enclosed: f32 =
            triangles.iter().map(|triangle| facing(triangle).dot(triangle[0].position) / 3.0).sum();
        assert!((covered - area).abs() <= 0.02 * area, "{name}: {covered}");
        assert!((enclosed - volume).abs() <= 0.02 * volume, "{name}: {enclosed}");
    }
}

#[test]
fn faces_wind_with_their_normals_and_show_the_image_unmirrored() {
    for (conventions, handedness) in [(Conventions::Standard, 1.0), (Conventions::Parrot, -1.0)] {
        for (name, ..) in SHAPES {
            for triangle in triangles(&Project::empty().under(conventions).load::<Mesh>(name)) {
                let front = facing(&triangle).normalize() * handedness;
                for vertex in triangle {
                    assert!(vertex.normal.is_normalized() && vertex.normal.dot(front) > 0.98, "{name}");
                    assert!(vertex.normal.dot(vertex.position) >= 0.0, "{name}");
                    assert!(vertex.uv.abs_diff_eq(Vec2::splat(0.5), 0.500_001), "{name}");
                }
                // With v counted downward, counter-clockwise has a negative area.
                let [a, b, c] = triangle.map(|vertex| vertex.uv);
                assert!((b - a).perp_dot(c - a) < 0.0, "{name}");
            }
        }
    }
}

#[test]
fn the_plane_faces_up_and_the_quad_faces_z_with_its_image_upright() {
    let project = Project::empty();
    assert!(project.load::<Mesh>("builtin:plane").vertices().iter().all(|vertex| vertex.normal == Vec3::Y));
    for vertex in project.load::<Mesh>("builtin:quad").vertices() {
        assert_eq!(vertex.normal, Vec3::Z);
        assert_eq!(vertex.uv, Vec2::new(0.5 + vertex.position.x, 0.5 - vertex.position.y));
    }
}

#[test]
fn a_built_in_name_matches_in_any_case_and_a_slip_gets_a_suggestion() {
    let project = Project::empty();
    assert_eq!(project.assets.handle::<Mesh>("BuiltIn:Cube"), project.assets.handle("builtin:cube"));
    project
        .refuses::<Mesh>(&project.named(r#""builtin:shpere""#), &["did you mean `sphere`?", "here.json:1:1"]);
}
