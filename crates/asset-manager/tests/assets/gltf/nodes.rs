//! Nodes, skins, and what is left out.

use caique_core::glam::{Affine3A, Mat4, Quat, Vec3};
use caique_core::limits;

use super::*;

#[test]
fn the_default_scene_is_shown_parents_first() {
    let nodes =
        json!([{ "name": "Hand" }, { "name": "Unseen" }, { "children": [0], "translation": [1, 2, 3] }]);
    let file = File::triangle().with("/nodes", nodes).with("/scenes", json!([{}, { "nodes": [2] }]));
    assert!(file.model().nodes().is_empty());
    let model = file.clone().with("/scene", 1.into()).model();
    let found: Vec<_> =
        model.nodes().iter().map(|node| (&*node.name, node.parent, node.rest.position.z)).collect();
    assert_eq!(found, [("node-2", None, 3.0), ("Hand", Some(0), 0.0)]);
    assert_eq!(file.with("/scenes", json!([])).model().nodes().len(), 3);
}

#[test]
fn a_matrix_comes_back_even_if_it_mirrors_or_flattens() {
    for scale in [[1.0, 2.0, 3.0], [1.0, -2.0, 3.0], [1.0, 0.0, 3.0], [0.0; 3]] {
        let matrix =
            Mat4::from_scale_rotation_translation(scale.into(), Quat::from_rotation_x(1.0), Vec3::ONE);
        let model = File::triangle().with("/nodes/0/matrix", json!(matrix.to_cols_array())).model();
        assert!(Mat4::from(model.nodes()[0].rest.to_affine()).abs_diff_eq(matrix, 1e-5), "{scale:?}");
    }
}

#[test]
fn cycles_second_parents_and_great_depth_are_refused() {
    let of = |nodes: Json| File::triangle().with("/nodes", nodes);
    of(json!([{ "children": [0] }])).is_refused("its own ancestor");
    of(json!([{}, { "children": [2] }, { "children": [1] }])).is_refused("its own ancestor");
    of(json!([{ "children": [1, 1] }, {}])).is_refused("already a child");
    let chain =
        |count: usize| of((1..count).map(|next| json!({ "children": [next] })).chain([json!({})]).collect());
    assert_eq!(chain(limits::ENTITY_DEPTH - 1).model().levels(), 199);
    chain(limits::ENTITY_DEPTH).is_refused("deeper than the limit of 199");
    chain(20_000).is_refused("deeper than the limit of 199");
}

/// A triangle on two joints, which the scene does not list.
pub(super) fn skinned() -> File {
    let nodes = json!([{ "mesh": 0, "skin": 0 }, { "name": "Tip" }, { "name": "Base", "children": [1] }]);
    let mut file = File::triangle().with("/nodes", nodes);
    file.primitive()["attributes"]["JOINTS_0"] =
        file.accessor("VEC4", U8, 3, &[0, 1, 99, 99].repeat(3)).into();
    file.attribute("WEIGHTS_0", "VEC4", &[0.25, 0.75, 0.0, 0.0].repeat(3));
    let matrices = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)].map(|matrix| matrix.to_cols_array());
    let matrices = file.floats("MAT4", matrices.as_flattened());
    file.with("/skins", json!([{ "joints": [2, 1], "inverseBindMatrices": matrices }]))
}

#[test]
fn a_skin_names_its_joints_by_their_places_in_the_model() {
    let model = skinned().model();
    let joints = model.nodes()[0].skin.as_ref().unwrap().joints();
    let named: Vec<_> = joints.map(|(node, matrix)| (&*model.nodes()[node].name, matrix)).collect();
    assert_eq!(named, [("Base", Affine3A::IDENTITY), ("Tip", Affine3A::from_translation(Vec3::NEG_Y))]);
    assert_eq!(skinned().mesh().joint_weights()[1].weights, [0.25, 0.75, 0.0, 0.0]);
    skinned().with("/skins/0/joints", json!([2])).is_refused("names joint 1, and this skin has 1");
    skinned().with("/skins/0/joints", json!([2, 1, 0])).is_refused("2 matrices for 3 joints");
}

#[test]
fn of_eight_joints_the_strongest_four_count() {
    let mut file = skinned();
    file.primitive()["attributes"]["JOINTS_1"] = file.accessor("VEC4", U8, 3, &[1; 12]).into();
    file.attribute("WEIGHTS_1", "VEC4", &[0.5, 0.01, 0.5, 0.02].repeat(3));
    assert_eq!(file.mesh().joint_weights()[0].weights, [0.375, 0.25, 0.25, 0.125]);
}

#[test]
fn what_is_not_supported_is_named() {
    let warns = |file: File, says: &str| file.project().warns::<Model>("a.glb", &[says, "a.glb:1:"]);
    let using = |names: Json| File::triangle().with("/extensionsUsed", names);
    warns(
        using(json!(["KHR_texture_transform", "KHR_materials_sheen"])),
        "`KHR_materials_sheen` is not supported",
    );
    warns(using(json!(["KHR_lights_punctual"])), "lights are left out");
    warns(File::triangle().with("/cameras", json!([{}])).with("/nodes/0/camera", 0.into()), "cameras");
    let morphing = json!({ "attributes": { "POSITION": 0 }, "targets": [{ "POSITION": 0 }] });
    warns(File::triangle().with("/meshes/0/primitives", json!([morphing, morphing])), "morph targets");
    let draco = json!(["KHR_draco_mesh_compression"]);
    using(draco.clone()).with("/extensionsRequired", draco).is_refused("`KHR_draco_mesh_compression`");
    File::triangle().with("/asset/version", "1.0".into()).is_refused("glTF 1.0");
}
