//! Angles, rotations and transforms.

use std::f32::consts::{FRAC_PI_2, PI};

use caique_core::glam::{Mat3, Quat, Vec3};
use caique_core::{Angle, Conventions, Random, Transform};

use crate::reading::{assert_says, read, read_under, refused, warned};

#[test]
fn an_angle_is_radians_or_a_string_with_a_unit() {
    for json in ["1.5707964", r#""90deg""#, r#"" 90 DEG ""#, r#""90°""#, r#""1.5707964rad""#] {
        assert_eq!(read::<Angle>(json), Angle(FRAC_PI_2), "{json}");
    }
    assert_eq!(read::<Angle>(r#""-720deg""#), Angle(-4.0 * PI));
    for json in [r#""90""#, r#""deg""#, r#""nandeg""#, r#""1e99deg""#, "true", "[1]"] {
        assert_says(&refused::<Angle>(json), &["expected an angle", "90deg"]);
    }
}

#[test]
fn a_number_beyond_a_full_turn_warns_and_suggests_degrees() {
    assert_eq!(read::<Angle>("6.2831855").0, 2.0 * PI);
    let (angle, warning) = warned::<Angle>("-90");
    assert_eq!(angle, Angle(-90.0));
    assert_says(&warning, &["\"-90deg\""]);
    assert_says(&warned::<Transform>(r#"{ "rotation": [0, 45, 0] }"#).1, &["\"45deg\"", "at rotation[1]"]);
}

#[test]
fn a_transform_changes_nothing_by_default() {
    let identity = Transform { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };
    assert_eq!(read::<Transform>("{}"), identity);
    assert_eq!(read::<Transform>(r#"{ "position": {}, "rotation": {}, "scale": null }"#), identity);
}

#[test]
fn three_angles_are_y_x_z_and_parrot_turns_the_other_way() {
    let mut random = Random::new(4);
    for (conventions, sign) in [(Conventions::Standard, 1.0), (Conventions::Parrot, -1.0)] {
        for _ in 0..100 {
            let [x, y, z] = [1.5, 3.0, 3.0].map(|most: f32| random.range(-most..most));
            let read: Transform = read_under(conventions, &format!(r#"{{ "rotation": [{x}, {y}, {z}] }}"#));
            let matrix = Mat3::from_rotation_y(sign * y)
                * Mat3::from_rotation_x(sign * x)
                * Mat3::from_rotation_z(sign * z);
            assert!(Mat3::from_quat(read.rotation).abs_diff_eq(matrix, 1e-5));
            assert!(conventions.angles(read.rotation).abs_diff_eq(Vec3::new(x, y, z), 1e-3));
        }
    }
}

#[test]
fn four_numbers_are_a_quaternion_under_both_conventions() {
    for conventions in [Conventions::Standard, Conventions::Parrot] {
        let read: Transform = read_under(conventions, r#"{ "rotation": [0, 3, 0, 3] }"#);
        assert!(read.rotation.abs_diff_eq(Quat::from_rotation_y(FRAC_PI_2), 1e-6));
    }
    assert_says(&refused::<Transform>(r#"{ "rotation": [0, 0, 0, 0] }"#), &["[0, 0, 0, 1]"]);
    assert_says(&refused::<Transform>(r#"{ "rotation": [0, 0] }"#), &["3 angles, or a quaternion"]);
}

#[test]
fn a_transform_scales_then_rotates_then_moves() {
    let json = r#"{ "position": [0, 5, 0], "rotation": [0, "90deg", 0], "scale": [2, 1, 1] }"#;
    let moved = read::<Transform>(json).to_affine().transform_point3(Vec3::X);
    assert!(moved.abs_diff_eq(Vec3::new(0.0, 5.0, -2.0), 1e-6));
}

#[test]
fn looking_at_a_target_points_forward_at_it() {
    for target in [Vec3::new(1.0, 2.0, 3.0), Vec3::Y, Vec3::NEG_Y] {
        let mut transform = Transform::IDENTITY;
        transform.look_at(target);
        assert!(transform.forward().abs_diff_eq(target.normalize(), 1e-6));
        assert!(transform.right().y.abs() < 1e-6);
    }
}

#[test]
fn many_small_turns_leave_a_unit_rotation() {
    let mut transform = Transform::IDENTITY;
    (0..100_000).for_each(|_| transform.rotate_local(Quat::from_rotation_x(0.01) * 1.0001));
    assert!((transform.rotation.length() - 1.0).abs() < 1e-5);
}
