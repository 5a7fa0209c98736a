//! Containers, accessors and primitives.

use caique_core::glam::{Vec2, Vec3, Vec4};
use caique_core::{Color, Topology};

use super::*;
use crate::project::{facing, triangles};

fn positions(mesh: &Mesh) -> Vec<f32> {
    mesh.indices().iter().flat_map(|&index| mesh.vertices()[index as usize].position.to_array()).collect()
}

#[test]
fn a_buffer_may_be_a_chunk_a_data_uri_or_a_file() {
    let file = File::triangle();
    let project = Project::new([
        ("chunk.glb", file.glb()),
        ("misnamed.gltf", file.glb()),
        ("data.gltf", file.text(&data_uri(&file.data))),
        ("ship/encoded.gltf", file.text("b%C3%BCg%20a.bin")),
        ("ship/büg a.bin", file.data.clone()),
        ("plain.gltf", file.text("50%25.bin")),
        ("50%25.bin", file.data.clone()),
        ("a.model.json", br#"{ "resource": "chunk.glb" }"#.into()),
    ]);
    for path in ["chunk.glb", "misnamed.gltf", "data.gltf", "ship/encoded.gltf", "plain.gltf", "a.model.json"]
    {
        assert_eq!(positions(&first_mesh(&project, path)), CORNERS, "{path}");
    }
}

#[test]
fn every_mode_becomes_a_list() {
    let line: Vec<_> = (0..5).flat_map(|x| [x as f32, 0.0, 0.0]).collect();
    let modes: [(_, &[u8]); 7] = [
        (Topology::Points, &[0, 1, 2, 3, 4]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 4, 4, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 4]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2, 2, 3, 4]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0, 3, 4, 0]),
    ];
    for (mode, (topology, corners)) in modes.into_iter().enumerate() {
        let mut file = File::showing(&line).with("/meshes/0/primitives/0/mode", mode.into());
        let xs = |mesh: &Mesh| positions(mesh).into_iter().step_by(3).map(|x| x as u8).collect::<Vec<_>>();
        assert_eq!((file.mesh().topology(), &xs(&file.mesh())[..]), (topology, corners));
        file.indices(&[4, 3, 2, 1, 0]);
        assert_eq!(xs(&file.mesh()), corners.iter().map(|corner| 4 - corner).collect::<Vec<_>>());
    }
}

#[test]
fn missing_normals_are_flat_and_tangents_then_go_unused() {
    let mut file = File::showing(&[&CORNERS[..], &[0.0, 0.0, 1.0]].concat());
    file.indices(&[0, 1, 2, 0, 2, 3]);
    file.attribute("TANGENT", "VEC4", &[1.0, 0.0, 0.0, -1.0].repeat(4));
    let mesh = file.mesh();
    for (triangle, normal) in triangles(&mesh).iter().zip([Vec3::Z, Vec3::X]) {
        assert_eq!((triangle.map(|vertex| vertex.normal), facing(triangle)), ([normal; 3], normal / 2.0));
    }
    assert!(mesh.tangents().is_empty());
    file.attribute("NORMAL", "VEC3", &[0.0, 2.0, 0.0].repeat(4));
    assert_eq!(file.mesh().tangents(), [Vec4::new(1.0, 0.0, 0.0, -1.0); 4]);
    assert_eq!(file.mesh().vertices()[3].normal, Vec3::Y);
}

#[test]
fn interleaved_and_normalised_numbers_are_read() {
    // Each vertex: a position of three shorts, a gap, a colour of four bytes, and two unsigned shorts.
    let vertex = |x: i16, u: u16| {
        [&x.to_le_bytes()[..], &[0; 6], &[255, 128, 0, 51], &u.to_le_bytes(), &[0; 2]].concat()
    };
    let mut file = File::triangle().with("/extensionsRequired", json!(["KHR_mesh_quantization"]));
    let view = file.view(&[vertex(i16::MIN, 0), vertex(0, 13_107), vertex(i16::MAX, u16::MAX)].concat());
    file.json["bufferViews"][view]["byteStride"] = 16.into();
    for (name, shape, kind, offset) in
        [("POSITION", "VEC3", I16, 0), ("COLOR_0", "VEC4", U8, 8), ("TEXCOORD_0", "VEC2", U16, 12)]
    {
        let accessor = json!({
            "bufferView": view, "byteOffset": offset, "type": shape, "componentType": kind, "count": 3, "normalized": true
        });
        file.primitive()["attributes"][name] = file.push("accessors", accessor).into();
    }
    let mesh = file.mesh();
    let read: Vec<_> =
        mesh.vertices().iter().map(|vertex| Vec2::new(vertex.position.x, vertex.uv.x)).collect();
    assert_eq!(read, [Vec2::NEG_X, Vec2::new(0.0, 0.2), Vec2::ONE]);
    // 128/255 of the light is 188/255 in sRGB.
    assert_eq!(mesh.colors()[2].to_array().map(|part| (part * 255.0).round()), [255.0, 188.0, 0.0, 51.0]);
}

#[test]
fn sparse_values_replace_dense_ones_or_zeros() {
    let mut file = File::triangle();
    let (places, values) = (file.view(&[1]), file.view(&bytes_of(&[7.0, 8.0, 9.0])));
    file.json["accessors"][0]["sparse"] = json!({
        "count": 1, "indices": { "bufferView": places, "componentType": U8 }, "values": { "bufferView": values }
    });
    assert_eq!(positions(&file.mesh()), [0.0, 0.0, 0.0, 7.0, 8.0, 9.0, 0.0, 1.0, 0.0]);
    file.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(positions(&file.mesh()), [0.0, 0.0, 0.0, 7.0, 8.0, 9.0, 0.0, 0.0, 0.0]);
    let mut file = file.with("/accessors/0/count", 1.into());
    file.is_refused("sparse indices must rise");
    file.json["accessors"][0]["sparse"]["indices"]["componentType"] = 5120.into();
    file.is_refused("sparse indices must be unsigned");
}

#[test]
fn an_attribute_is_known_only_by_its_exact_name() {
    let mut file = File::triangle();
    file.json["meshes"][0]["primitives"][0]["attributes"]["position"] = 99.into();
    assert_eq!(positions(&file.mesh()), positions(&File::triangle().mesh()));
}

#[test]
fn like_primitives_share_a_mesh_and_others_get_a_node() {
    let mut file = File::triangle();
    let red = file.floats("VEC3", &[1.0, 0.0, 0.0].repeat(3));
    file.json["meshes"][0]["primitives"] = json!([
        { "attributes": { "POSITION": 0 } },
        { "attributes": { "POSITION": 0 }, "mode": 0 },
        { "attributes": { "POSITION": 0, "COLOR_0": red } },
        { "attributes": {} },
    ]);
    let (model, mesh) = (file.model(), file.mesh());
    let nodes: Vec<_> = model.nodes().iter().map(|node| (&*node.name, node.parent)).collect();
    assert_eq!(nodes, [("Sail", None), ("Sail.1", Some(0))]);
    assert_eq!(mesh.submeshes().iter().map(|part| part.indices.clone()).collect::<Vec<_>>(), [0..3, 3..6]);
    assert_eq!(positions(&mesh), CORNERS.repeat(2));
    assert!(mesh.colors()[2] == Color::WHITE && mesh.colors()[3].g == 0.0);
}

#[test]
fn a_primitive_keeps_only_the_vertices_that_it_uses() {
    let mut file = File::showing(&CORNERS.repeat(20));
    file.attribute("NORMAL", "VEC3", &[0.0, 0.0, 1.0].repeat(60));
    file.indices(&[30, 31, 32, 30, 31, 32]);
    assert_eq!((file.mesh().vertices().len(), positions(&file.mesh())), (3, CORNERS.repeat(2)));
}
