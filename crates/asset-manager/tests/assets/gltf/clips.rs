//! Clips, and the poses that they give.

use caique_core::Transform;
use caique_core::glam::{Quat, Vec3};

use super::*;

/// Adds a clip that moves the first node, with keys at 1 and 3 seconds.
pub(super) fn animated(mut file: File, path: &str, interpolation: &str, values: &[f32]) -> File {
    let input = file.floats("SCALAR", &[1.0, 3.0]);
    let output = file.floats(if path == "rotation" { "VEC4" } else { "VEC3" }, values);
    let clip = json!({
        "name": "go",
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }, { "sampler": 0, "target": { "path": "pointer" } }],
    });
    file.push("animations", clip);
    file
}

fn pose(file: &File, time: f32) -> Transform {
    let mut pose = [Transform::IDENTITY];
    file.model().clips()[0].sample(time, &mut pose);
    pose[0]
}

fn along_x(xs: &[f32]) -> Vec<f32> {
    xs.iter().flat_map(|&x| [x, 0.0, 0.0]).collect()
}

#[test]
fn each_interpolation_follows_its_formula_and_holds_its_ends() {
    // A quarter of the way, the spline's weights are 27/32, 9/64, 5/32 and -3/64, and slopes count for two seconds.
    let spline = 27.0 / 32.0 * 2.0 + 9.0 / 64.0 * 2.0 * 4.0 + 5.0 / 32.0 * 10.0 + 3.0 / 64.0 * 2.0 * 8.0;
    for (interpolation, xs, between) in [
        ("STEP", &[2.0, 10.0][..], 2.0),
        ("LINEAR", &[2.0, 10.0], 4.0),
        ("CUBICSPLINE", &[99.0, 2.0, 4.0, -8.0, 10.0, 99.0], spline),
    ] {
        let file = animated(File::triangle(), "translation", interpolation, &along_x(xs));
        assert_eq!([0.0, 1.5, 3.0, 9.0].map(|time| pose(&file, time).position.x), [2.0, between, 10.0, 10.0]);
        assert_eq!((pose(&file, 2.0).scale, file.model().clips()[0].duration()), (Vec3::ONE, 3.0));
    }
}

#[test]
fn a_rotation_takes_the_shorter_way_at_an_even_pace() {
    let keys = [Quat::IDENTITY, -Quat::from_rotation_y(2.0)].map(|key| key.to_array());
    let file = animated(File::triangle(), "rotation", "LINEAR", keys.as_flattened());
    assert!((pose(&file, 1.5).rotation * Vec3::X).abs_diff_eq(Quat::from_rotation_y(0.5) * Vec3::X, 1e-5));
}

#[test]
fn every_clip_gets_a_name_of_its_own() {
    let file = (0..3).fold(File::triangle(), |file, _| animated(file, "scale", "STEP", &[1.0; 6]));
    let model = file.with("/animations/2/name", "".into()).model();
    assert_eq!(model.clips().iter().map(|clip| clip.name()).collect::<Vec<_>>(), ["go", "go-1", "clip-2"]);
}

#[test]
fn keys_that_make_no_sense_are_refused() {
    animated(File::triangle(), "scale", "CUBICSPLINE", &[1.0; 6]).is_refused("2 values for 2 keys");
    animated(File::triangle(), "scale", "LINEAR", &[f32::NAN; 6]).is_refused("not finite");
    let mut file = animated(File::triangle(), "scale", "LINEAR", &[1.0; 6]);
    file.json["animations"][0]["samplers"][0]["input"] = file.floats("SCALAR", &[2.0, 1.0]).into();
    file.is_refused("earlier than the key before");
}
