//! Lines and points.

use caique::core::Topology;

use super::formulas::*;
use super::studio::*;
use super::*;

/// A point of the world in the middle of a row of pixels.
fn in_row(row: u32, x: f32, z: f32) -> Vec3 {
    Vec3::new(x, place_of(UVec2::splat(row)).y, z)
}

#[test]
fn debug_lines_take_one_call_keep_their_bytes_and_are_hidden_by_objects() {
    let mut studio = Studio::new();
    let wall = studio.wall(flat(Color::rgb(0.0, 0.0, 1.0)));
    for (alpha, wanted) in [(1.0, [200, 100, 40]), (0.5, [100, 50, 20])] {
        let shown = studio.shoot(|frame| {
            put(frame, wall, moved(1.0, 0.0, 0.0));
            frame.push_line(
                in_row(10, -2.0, -1.0),
                in_row(10, 2.0, -1.0),
                Color { a: alpha, ..Color::hex(0xc86428) },
            );
            frame.push_line(in_row(20, 2.0, 1.0), in_row(20, -2.0, 1.0), Color::WHITE);
            frame.push_line(Vec3::NAN, Vec3::ZERO, Color::BLACK);
        });
        assert_near(shown.at(16, 10), wanted);
        assert_eq!((shown.at(16, 11), shown.at(48, 10), shown.count(WHITE)), (BLACK, BLUE, 64));
        assert_eq!((studio.stats.draw_calls, studio.stats.instances), (2, 1));
    }
}

#[test]
fn a_mesh_of_lines_or_points_is_lit_only_if_it_has_normals() {
    let mut studio = Studio::new();
    for (normal, wanted) in [(Vec3::ZERO, WHITE), (Vec3::Z, grey(0.505))] {
        let ends =
            |y: f32| [-0.5, 0.5].map(|x| Vertex::new(Vec3::new(x, y, 0.0), normal, Vec2::ZERO)).to_vec();
        for (topology, y, scale, pixels) in [
            (Topology::Lines, in_row(9, 0.0, 0.0).y, 1.0, 32),
            (Topology::Points, 0.5, 1.0, 2 * 4 * 4),
            (Topology::Points, 0.5, 2.0, 2 * 8 * 8),
        ] {
            studio.surface.scale = scale;
            let look = studio.look(Mesh::from_topology(topology, ends(y), vec![0, 1]).unwrap(), chalk());
            let shown = studio.shoot(|frame| {
                frame.push_light(&sun_from(Vec3::Z, 0.5), STILL);
                put(frame, look, STILL);
            });
            assert_eq!((shown.count(wanted), shown.count(BLACK)), (pixels, 64 * 64 - pixels), "{topology:?}");
        }
    }
}
