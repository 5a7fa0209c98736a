//! Materials, textures and images.

use caique_core::glam::Vec2;
use caique_core::{AlphaMode, Filter, Material, Severity, Wrap};

use super::*;
use crate::pictures::{encode, flag, flag_png};

fn painted(material: Json, image: Json) -> File {
    File::triangle()
        .with("/meshes/0/primitives/0/material", 0.into())
        .with("/materials", json!([material]))
        .with("/textures", json!([{ "source": 0 }]))
        .with("/images", json!([image]))
}

fn textured(image: Json) -> File {
    painted(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }), image)
}

fn inline_flag() -> Json {
    json!({ "uri": data_uri(&flag_png()) })
}

fn material_of(project: &Project, path: &str) -> Arc<Material> {
    project.data(first_mesh(project, path).submeshes()[0].material.as_ref().unwrap())
}

#[test]
fn factors_keep_their_amounts_of_light() {
    let given = json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0.25, 1, 0.4], "metallicFactor": 0.3, "roughnessFactor": 0.7 },
        "emissiveFactor": [0, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.2, "doubleSided": true, "extras": "any",
        "normalTexture": { "index": 0, "scale": 2 }, "occlusionTexture": { "index": 0, "strength": 0.6 },
        "extensions": { "KHR_materials_unlit": {}, "KHR_materials_emissive_strength": { "emissiveStrength": 8 } },
    });
    let made = material_of(&painted(given, inline_flag()).project(), "a.glb");
    let light = |color: caique_core::Color| color.to_linear().map(|part| (part * 100.0).round());
    assert_eq!(
        (light(made.color), light(made.emissive)),
        ([50.0, 25.0, 100.0, 40.0], [0.0, 50.0, 0.0, 100.0])
    );
    assert_eq!([made.metallic, made.roughness, made.emissive_intensity], [0.3, 0.7, 8.0]);
    assert_eq!([made.normal_scale, made.occlusion_strength, made.alpha_cutoff], [2.0, 0.6, 0.2]);
    assert!(made.alpha == AlphaMode::Mask && made.double_sided && made.unlit);
    assert!(made.normal_texture.is_some() && made.normal_texture == made.occlusion_texture);
    for plain in [File::triangle(), painted(json!({}), inline_flag())] {
        let made = material_of(&plain.project(), "a.glb");
        assert_eq!((made.metallic, made.roughness, made.color), (1.0, 1.0, caique_core::Color::WHITE));
    }
}

#[test]
fn each_texture_has_its_sampler_and_its_transform() {
    let moved = |x: u8| {
        json!({ "index": 0, "extensions": { "KHR_texture_transform": {
        "offset": [x, 0], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 3]
    } } })
    };
    let given = json!({
        "pbrMetallicRoughness": { "baseColorTexture": moved(0), "metallicRoughnessTexture": moved(1) },
        "normalTexture": moved(2), "occlusionTexture": moved(3), "emissiveTexture": moved(4),
    });
    let sampler = json!([{ "magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648 }]);
    let project = painted(given, inline_flag())
        .with("/samplers", sampler)
        .with("/textures/0/sampler", 0.into())
        .project();
    let all = Material::clone(&material_of(&project, "a.glb"));
    let slots = [
        all.texture,
        all.metallic_roughness_texture,
        all.normal_texture,
        all.occlusion_texture,
        all.emissive_texture,
    ];
    for (x, slot) in slots.iter().enumerate() {
        let texture = project.data(slot.as_ref().unwrap());
        assert_eq!((texture.filter, texture.mipmaps), (Filter::Nearest, false));
        assert_eq!((texture.wrap, texture.vertical_wrap), (Wrap::Clamp, Some(Wrap::Mirror)));
        // The extension's rotation takes (u, v) to (u cos + v sin, v cos - u sin).
        assert!(
            texture.transform.transform_point2(Vec2::ONE).abs_diff_eq(Vec2::new(x as f32 + 3.0, -2.0), 1e-5)
        );
    }
}

#[test]
fn images_may_be_anywhere_and_a_file_is_shared() {
    let mut viewed = textured(json!({}));
    viewed.json["images"][0]["bufferView"] = viewed.view(&flag_png()).into();
    let project = Project::new([
        ("view.glb", viewed.glb()),
        ("data.glb", textured(inline_flag()).glb()),
        ("art/near.glb", textured(json!({ "uri": "a%20flag.png" })).glb()),
        ("other/far.glb", textured(json!({ "uri": "../art/a flag.png" })).glb()),
        ("art/a flag.png", flag_png()),
    ]);
    let images = ["view.glb", "data.glb", "art/near.glb", "other/far.glb"]
        .map(|path| project.data(material_of(&project, path).texture.as_ref().unwrap()).image.clone());
    images.iter().for_each(|image| assert_eq!(project.data(image).pixel(16, 0), Some([0, 255, 0, 255])));
    assert!(images[2] == images[3] && images[2] == project.assets.handle("art/a flag.png"));
}

#[test]
fn an_image_may_be_in_the_webp_extension_alone() {
    let file = textured(json!({ "uri": data_uri(&encode(flag(), image::ImageFormat::WebP)) }))
        .with("/extensionsRequired", json!(["EXT_texture_webp"]))
        .with("/textures/0", json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } }));
    let project = file.project();
    let texture = project.data(material_of(&project, "a.glb").texture.as_ref().unwrap());
    assert_eq!(project.data(&texture.image).pixel(0, 15), Some([0, 0, 255, 255]));
}

#[test]
fn a_missing_image_is_reported_and_a_damaged_embedded_one_refuses_the_model() {
    let project = textured(json!({ "uri": "gone.png" })).project();
    assert!(project.assets.load(&project.assets.handle::<Model>("a.glb")).is_ok());
    project.assert_said(Severity::Error, &["cannot find `gone.png`", "a.glb:1:", "images[0].uri"]);
    textured(json!({ "uri": data_uri(&flag_png()[..60]) })).is_refused("cannot decode `images[0]`");
}

#[test]
fn the_mesh_takes_the_coordinates_that_its_material_reads() {
    let mut file =
        textured(inline_flag()).with("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", 1.into());
    file.attribute("TEXCOORD_0", "VEC2", &[0.25; 6]);
    file.attribute("TEXCOORD_1", "VEC2", &[0.75; 6]);
    assert_eq!(file.mesh().vertices()[0].uv, Vec2::splat(0.75));
    let project = file.with("/materials/0/occlusionTexture", json!({ "index": 0 })).project();
    project.warns::<Model>("a.glb", &["second set of texture coordinates", "occlusionTexture"]);
}
