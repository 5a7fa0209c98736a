//! What a camera sees, under both conventions.

use caique_core::Conventions::{self, Parrot, Standard};
use caique_core::glam::{Affine3A, Vec2, Vec3};
use caique_core::{Camera, Projection};

use crate::reading::{assert_says, changed, read, read_under, refused};

const SIZE: Vec2 = Vec2::new(200.0, 100.0);

/// Checks the corners of the view: top right on the near plane, and top right on the far one.
#[track_caller]
fn assert_sees(conventions: Conventions, json: &str, near: [f32; 3], far: [f32; 3]) {
    let clip = read_under::<Camera>(conventions, json).clip_from_world(Affine3A::IDENTITY, SIZE, conventions);
    for (corner, depth) in [(near, -1.0), (far, 1.0)] {
        let seen = clip.project_point3(corner.into());
        assert!(seen.abs_diff_eq(Vec3::new(1.0, 1.0, depth), 1e-5), "{corner:?} is at {seen}");
    }
}

#[test]
fn the_default_camera_looks_down_negative_z_with_sixty_degrees_of_height() {
    let y = 30f32.to_radians().tan();
    assert_sees(Standard, "{}", [0.2 * y, 0.1 * y, -0.1], [2000.0 * y, 1000.0 * y, -1000.0]);
    assert_sees(Standard, r#"{ "fov": "90deg", "z-range": [1, 5] }"#, [2.0, 1.0, -1.0], [10.0, 5.0, -5.0]);
}

#[test]
fn an_orthographic_camera_shows_a_unit_a_pixel_or_its_half_height() {
    assert_sees(Standard, r#"{ "type": "orthographic" }"#, [100.0, 50.0, 1000.0], [100.0, 50.0, -1000.0]);
    let json = r#"{ "type": "orthographic", "scale": 3, "z-range": [0, 9] }"#;
    assert_sees(Standard, json, [6.0, 3.0, 0.0], [6.0, 3.0, -9.0]);
}

#[test]
fn a_parrot_camera_looks_down_positive_z_and_measures_its_width() {
    assert_sees(Parrot, "{}", [0.01, 0.005, 0.01], [10_000.0, 5000.0, 10_000.0]);
    let x = 0.5f32.tan();
    assert_sees(Parrot, r#"{ "fov": 1, "z-range": [1, 2] }"#, [x, x / 2.0, 1.0], [2.0 * x, x, 2.0]);
    assert_sees(Parrot, r#"{ "type": "orthographic" }"#, [1.0, 0.5, 0.01], [1.0, 0.5, 10_000.0]);
    assert_sees(Parrot, r#"{ "type": "orthographic", "scale": 4 }"#, [4.0, 2.0, 0.01], [4.0, 2.0, 10_000.0]);
}

#[test]
fn the_scale_of_a_cameras_entity_changes_nothing() {
    let clip = |scale: Vec3| {
        let placement = Affine3A::from_translation(Vec3::X) * Affine3A::from_scale(scale);
        Camera::default().clip_from_world(placement, SIZE, Standard)
    };
    for scale in [Vec3::new(2.0, 3.0, 4.0), Vec3::ZERO, Vec3::new(1.0, 0.0, 1.0)] {
        assert!(clip(scale).abs_diff_eq(clip(Vec3::ONE), 1e-6), "{scale}");
    }
}

#[test]
fn a_camera_that_could_see_nothing_is_refused() {
    for (json, says) in [
        (r#"{ "fov": 60 }"#, "\"60deg\""),
        (r#"{ "fov": 3.1415927 }"#, "deg"),
        (r#"{ "fov": "180deg" }"#, "below 180°"),
        (r#"{ "fov": 0 }"#, "above 0"),
        (r#"{ "scale": 0 }"#, "above 0"),
        (r#"{ "z-range": [5, 5] }"#, "less than the far one"),
        (r#"{ "z-range": [0, 5] }"#, "`z-range` of a perspective camera"),
        (r#"{ "z-range": [1] }"#, "a list of 2"),
        (r#"{ "type": "ortho" }"#, "did you mean `orthographic`?"),
    ] {
        assert_says(&refused::<Camera>(json), &[says]);
    }
}

#[test]
fn blank_keys_give_the_default_camera() {
    assert_eq!(read::<Camera>(r#"{ "type": null, "fov": null, "z_range": {} }"#), Camera::default());
}

#[test]
fn changing_one_key_of_a_camera_keeps_the_others() {
    let current = Camera::default().with_projection(Projection::Orthographic).with_priority(3);
    assert_eq!(changed(&current, r#"{ "z-range": [-1, 1] }"#), current.clone().with_z_range([-1.0, 1.0]));
    assert_eq!(changed(&current.clone().with_scale(2.0), r#"{ "scale": null }"#), current);
}
