//! Rectangles, circles, lines and polygons.

use std::f32::consts::PI;

use super::*;

const HALF_WHITE: Color = Color::rgba(1.0, 1.0, 1.0, 0.5);

#[test]
fn what_lies_on_the_pixels_is_exact() {
    for samples in [1, 4] {
        let mut studio = Studio::with_samples(samples);
        let paint = Paint::filled(color(RED)).with_outline(2.0, color(GREEN));
        let shown = studio.paint(|pen| pen.rect(rect(3.0, 5.0, 21.0, 10.0), paint));
        assert_eq!(shown.extent(), Some([3, 49, 21, 10]));
        assert_eq!([shown.count(RED), shown.count(GREEN)], [17 * 6, 21 * 10 - 17 * 6]);
        let shown = studio.paint(|pen| pen.line(v(2.0, 7.5), v(30.0, 7.5), 1.0, Color::WHITE));
        assert_eq!((shown.extent(), shown.count(WHITE)), (Some([2, 56, 28, 1]), 28));
    }
    let ell = [[4, 4], [24, 4], [24, 10], [10, 10], [10, 30], [4, 30]].map(|at| UVec2::from(at).as_vec2());
    let shown = Studio::new().paint(|pen| pen.polygon(&ell, Color::WHITE));
    assert_eq!([shown.count(WHITE), shown.count(BLACK)], [240, 64 * 64 - 240]);
}

#[test]
fn shapes_cover_their_areas_with_smooth_edges_under_any_placement() {
    let mut studio = Studio::new();
    let star: Vec<_> =
        (0..10).map(|at| Vec2::from_angle(at as f32 * PI / 5.0) * [20.0, 8.0][at % 2]).collect();
    let backward: Vec<_> = star.iter().rev().copied().collect();
    let (filled, outlined) = (Paint::filled(Color::WHITE), Paint::outlined(3.0, Color::WHITE));
    let star_area = 10.0 * 20.0 * 8.0 * (PI / 5.0).sin() / 2.0;
    let (bend, oblong) = ([v(-15.0, -9.0), v(15.0, -9.0), v(15.0, 11.0)], rect(-15.0, -10.0, 30.0, 20.0));
    type Draw<'a> = &'a dyn Fn(&mut Canvas<'_>);
    let figures: [(Draw, f32); 7] = [
        (&|pen| pen.circle(v(1.0, 2.0), 15.0, filled), PI * 225.0),
        (&|pen| pen.circle(Vec2::ZERO, 15.0, outlined), PI * (225.0 - 144.0)),
        (&|pen| pen.rect(oblong, filled), 600.0),
        (&|pen| pen.rounded_rect(oblong, 6.0, filled), 600.0 - (4.0 - PI) * 36.0),
        (&|pen| pen.polyline(&bend, 3.0, Color::WHITE), 150.0 - (1.0 - PI / 4.0) * 2.25),
        (&|pen| pen.polygon(&star, filled), star_area),
        (&|pen| pen.polygon(&backward, filled), star_area),
    ];
    for (figure, (draw, area)) in figures.into_iter().enumerate() {
        for [x, y] in [[1.0, 1.0], [-1.2, 0.6]] {
            let place = moved(32.2, 31.7, 0.0) * Affine3A::from_rotation_z(0.3) * scaled(x, y, 1.0);
            let shown = studio.paint(|pen| draw(&mut pen.reborrow().with_placement(place)));
            let ratio = shown.area() / (area * (x * y).abs());
            assert!((ratio - 1.0).abs() < 0.02, "figure {figure} at {x} covers {ratio} of its area");
            assert!(64 * 64 - shown.count(WHITE) - shown.count(BLACK) > 50, "figure {figure} has hard edges");
        }
    }
}

#[test]
fn a_translucent_shape_is_even_across_its_joints_and_triangles() {
    let mut studio = Studio::new();
    let bends =
        [v(8.0, 8.0), v(40.0, 8.0), v(40.0, 30.0), v(56.0, 46.0), v(20.0, 56.0), v(30.0, 30.0), v(8.0, 40.0)];
    let ring: Vec<_> = (0..40).map(|at| Vec2::from_angle(at as f32 * PI / 20.0) * 20.0 + 32.0).collect();
    for points in [&bends[..], &ring] {
        let shown = studio.paint(|pen| pen.polygon(points, Paint::outlined(6.0, HALF_WHITE)));
        for pixel in shown.places() {
            let middle = v(pixel.x as f32 + 0.5, 63.5 - pixel.y as f32);
            let gaps = points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| {
                middle.distance(a.lerp(b, ((middle - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
            });
            let (gap, found) = (gaps.fold(f32::MAX, f32::min), shown.at(pixel.x, pixel.y)[0]);
            assert!(
                found <= 129 && (gap > 2.4 || found >= 127) && (gap < 3.6 || found == 0),
                "{found} at {middle}"
            );
        }
        let [half, whole] =
            [HALF_WHITE, Color::WHITE].map(|fill| studio.paint(|pen| pen.polygon(points, fill)));
        assert!(half.places().all(|at| half.at(at.x, at.y)[0].abs_diff(whole.at(at.x, at.y)[0] / 2) <= 2));
    }
}

#[test]
fn the_component_has_its_documented_defaults() {
    let shown = |shape: Value| {
        let camera = flat_entity(json!({ "camera": { "type": "orthographic", "scale": 64 } }));
        picture(bare_scene(vec![camera, flat_entity(json!({ "shape": shape }))]))
    };
    assert_eq!(shown(json!({})).count(WHITE), 50 * 50);
    assert_eq!(shown(json!({ "size": [8, 4], "pivot": [0, 1] })).extent(), Some([32, 32, 4, 2]));
    assert!((shown(json!({ "type": "circle" })).area() - PI * 625.0).abs() < 5.0);
    let frame = shown(json!({ "outline-color": "#ff0000", "width": 2 }));
    assert_eq!((frame.count(RED), frame.middle()), (4 * 49, BLACK));
    let line = json!({ "type": "line", "points": [[0, 0], [20, 0]], "width": 4, "color": "#00ff00" });
    assert_eq!(shown(line).count(GREEN), 20);
}
