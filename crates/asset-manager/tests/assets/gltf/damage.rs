//! A damaged model loads soundly, or gives an error that names it. None panics, or takes much memory.

use caique_core::{Random, Transform};

use super::*;
use crate::allocations::bytes_asked;
use crate::pictures::flag_png;

/// A file with one of everything.
fn whole() -> File {
    let mut file = clips::animated(nodes::skinned(), "rotation", "CUBICSPLINE", &[0.5; 24]);
    file.indices(&[0, 1, 2]);
    file.attribute("NORMAL", "VEC3", &CORNERS);
    file.attribute("TEXCOORD_0", "VEC2", &[0.5; 6]);
    let (image, places) = (file.view(&flag_png()), file.view(&[0, 2]));
    let sparse = json!({ "count": 2, "indices": { "bufferView": places, "componentType": U8 }, "values": { "bufferView": 0 } });
    file.with("/accessors/0/sparse", sparse)
        .with("/accessors/0/byteOffset", 0.into())
        .with("/bufferViews/0/byteStride", 12.into())
        .with("/scene", 0.into())
        .with("/nodes/1/matrix", json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]))
        .with("/nodes/2/rotation", json!([0, 0, 0, 1]))
        .with("/meshes/0/primitives/0/mode", 5.into())
        .with("/meshes/0/primitives/0/material", 0.into())
        .with(
            "/materials",
            json!([{ "alphaMode": "BLEND", "emissiveFactor": [1, 1, 1], "normalTexture": { "index": 0 } }]),
        )
        .with("/textures", json!([{ "source": 0, "sampler": 0 }]))
        .with("/samplers", json!([{ "wrapS": 10497, "magFilter": 9729 }]))
        .with("/images", json!([{ "bufferView": image }]))
}

/// Whether it loaded.
#[track_caller]
fn survives(bytes: Vec<u8>) -> bool {
    let project = Project::new([("a.glb", bytes)]);
    let mut loaded = None;
    let asked = bytes_asked(|| loaded = Some(project.assets.load(&project.assets.handle::<Model>("a.glb"))));
    assert!(asked < 64 << 20, "{asked} bytes");
    match loaded.unwrap() {
        Ok(model) => {
            let mut pose = vec![Transform::IDENTITY; model.nodes().len()];
            model.clips().iter().for_each(|clip| clip.sample(1.5, &mut pose));
            assert!(pose.iter().all(|node| node.rotation.is_normalized()));
            true
        }
        Err(error) => {
            let text = error.to_string();
            assert!(error.message().contains("a.glb") && !text.contains("panicked"), "{text}");
            false
        }
    }
}

fn pointers(value: &Json, at: String, all: &mut Vec<String>) {
    for (key, item) in value.as_object().into_iter().flatten() {
        pointers(item, format!("{at}/{key}"), all);
    }
    for (place, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, format!("{at}/{place}"), all);
    }
    all.extend((!at.is_empty()).then_some(at));
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let file = whole();
    for bytes in [file.glb(), file.text(&data_uri(&file.data))] {
        assert!(survives(bytes.clone()));
        let lengths = (0..40).chain((40..bytes.len()).step_by(13));
        lengths.for_each(|length| assert!(!survives(bytes[..length].to_vec()), "{length}"));
    }
    let project = Project::new([("a.gltf", file.text("a.bin")), ("a.bin", file.data[..100].to_vec())]);
    project.refuses(&project.assets.handle::<Model>("a.gltf"), &["a.gltf", "a.bin ends too early"]);
}

#[test]
fn any_value_may_stand_in_any_place() {
    let odd = json!([
        0,
        1,
        2,
        7,
        -1,
        0.5,
        3e38,
        5125,
        2_000_000_000,
        u32::MAX,
        u64::MAX,
        null,
        "MAT4",
        [],
        {},
        [0]
    ]);
    let (file, mut places, mut outcomes) = (whole(), Vec::new(), [0; 2]);
    pointers(&file.json, String::new(), &mut places);
    for (place, value) in
        places.iter().flat_map(|place| odd.as_array().unwrap().iter().map(move |value| (place, value)))
    {
        outcomes[usize::from(survives(file.clone().with(place, value.clone()).glb()))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn random_bytes_may_be_changed() {
    let (sound, mut random, mut outcomes) = (whole().glb(), Random::new(5), [0; 2]);
    for round in 0..2000 {
        let mut bytes = sound.clone();
        for _ in 0..=random.below(3) {
            let at = random.below(if round % 4 == 0 { 20 } else { bytes.len() });
            bytes[at] = [0, 255, 127, b'9', random.below(256) as u8][random.below(5)];
        }
        outcomes[usize::from(survives(bytes))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn the_error_says_what_is_wrong() {
    let mut file = File::triangle();
    file.indices(&[0, 1, 2]);
    for (place, value, cause) in [
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "there is no `accessors[9]`"),
        ("/meshes/0/primitives/0/attributes/NORMAL", json!(1), "expected an accessor of VEC3"),
        ("/meshes/0/primitives/0/mode", json!(7), "no such `mode`"),
        ("/accessors/0/count", json!(4), "end at byte 48 of a view of 36"),
        ("/accessors/0/count", json!(2), "index 2 is past the 2 vertices"),
        ("/bufferViews/0/byteOffset", json!(8), "ends at byte 44 of a buffer of 40"),
        ("/bufferViews/0/byteStride", json!(4), "do not fit a `byteStride` of 4"),
        ("/buffers/0/uri", json!("data:;base64,@@@@"), "not valid base64"),
        ("/buffers/0/uri", json!("../a.bin"), "outside the asset root"),
        (
            "/accessors/1",
            json!({ "type": "SCALAR", "componentType": U8, "count": u32::MAX }),
            "far more data",
        ),
    ] {
        file.clone().with(place, value).is_refused(cause);
    }
    File::showing(&[f32::INFINITY; 9]).is_refused("not finite");
    for (text, cause) in [
        ("", "empty"),
        ("v 0 0 0", "not glTF"),
        ("version https://git-lfs.github.com/spec/v1", "git lfs pull"),
    ] {
        let project = Project::new([("a.glb", text)]);
        project.refuses(&project.assets.handle::<Model>("a.glb"), &["a.glb", cause]);
    }
}
