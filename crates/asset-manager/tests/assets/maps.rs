//! Textures that are placed or put together: by their own keys, and by the maps of an MTL material.

use std::sync::Arc;

use caique_core::glam::Vec2;
use caique_core::{AlphaMode, Color, Conventions, Handle, Material, Mesh, Severity, Texture, Wrap};
use image::{ImageFormat, Rgba, RgbaImage};

use crate::pictures::{encode, flag_png};
use crate::project::{Project, TRIANGLE};

fn row(pixels: &[[u8; 4]]) -> Vec<u8> {
    encode(RgbaImage::from_fn(pixels.len() as u32, 1, |x, _| Rgba(pixels[x as usize])), ImageFormat::Png)
}

fn greys(levels: &[u8]) -> Vec<u8> {
    row(&levels.iter().map(|&grey| [grey, grey, grey, 255]).collect::<Vec<_>>())
}

/// `m/a.obj` has the one material of the library `mtl`, in which `@` begins it.
fn project(mtl: &str) -> Project {
    Project::new([
        ("m/a.obj", format!("mtllib a.mtl\nusemtl m\n{TRIANGLE}").into()),
        ("m/a.mtl", mtl.replace('@', "newmtl m\n").into()),
        ("m/leaf.png", row(&[[1, 2, 3, 255], [4, 5, 6, 0]])),
        (
            "m/normals #1.png",
            row(&[[128, 128, 255, 255], [218, 128, 218, 255], [0, 0, 0, 255], [0, 0, 0, 255]]),
        ),
        ("m/ramp.png", greys(&[10, 20, 30, 40])),
        ("m/pale.png", greys(&[200])),
        ("m/white.png", greys(&[255, 250])),
        ("m/black.png", greys(&[0])),
        ("m/flag.png", flag_png()),
    ])
}

fn handle(project: &Project) -> Handle<Material> {
    project.assets.load(&project.assets.handle::<Mesh>("m/a.obj")).unwrap().submeshes()[0]
        .material
        .clone()
        .unwrap()
}

/// The material as it comes back from a save, which is in another folder.
#[track_caller]
fn material(mtl: &str) -> (Project, Arc<Material>) {
    let project = project(mtl);
    let saved = handle(&project).untyped().reference().to_string();
    let material = project.data(&project.named_in("saves/a.scn.json", &saved));
    (project, material)
}

#[track_caller]
fn pixels(project: &Project, texture: Option<&Handle<Texture>>) -> Vec<[u8; 4]> {
    project.data(&project.data(texture.unwrap()).image).rgba().as_chunks().0.to_vec()
}

#[test]
fn texture_coordinates_are_scaled_then_turned_then_moved_and_each_axis_may_wrap_its_own_way() {
    let project = project("");
    let texture = |keys: &str| project.named::<Texture>(&format!(r#"{{ "image": "m/flag.png", {keys} }}"#));
    let placed = project.data(&texture(r#""scale": [2, 3], "rotation": "90deg", "offset": [10, 20]"#));
    // (2, 3) is right and down in the image. A quarter turn counter-clockwise makes it up and right.
    assert!(placed.transform.transform_point2(Vec2::ONE).abs_diff_eq(Vec2::new(13.0, 18.0), 1e-5));
    for (wrap, wanted) in [(r#"["clamp", "mirror"]"#, Some(Wrap::Mirror)), (r#""clamp""#, None)] {
        let wrapped = project.data(&texture(&format!(r#""wrap": {wrap}"#)));
        assert_eq!((wrapped.wrap, wrapped.vertical_wrap), (Wrap::Clamp, wanted));
    }
    for (keys, says) in
        [(r#""wrap": ["clamp", "miror"]"#, "`mirror`"), (r#""wrap": ["clamp"]"#, "2"), (r#""scale": 2"#, "2")]
    {
        project.refuses(&texture(keys), &[says, "here.json:1:"]);
    }
    project.refuses(&texture(r#""channels": { "red": "m/gone.png" }"#), &["cannot find `m/gone.png`"]);
}

#[test]
fn options_move_a_map_as_they_would_with_v_counted_from_the_bottom() {
    for line in ["-s 2 3 1 -o 0.25 0.5 0 -clamp on flag.png", "-clamp on flag.png -o 0.25 0.5 -s 2 3"] {
        let (project, material) = material(&format!("@map_Kd {line}"));
        let texture = project.data(material.texture.as_ref().unwrap());
        // `vt 1 0.25` is to read (2.25, 1.25).
        assert_eq!(
            texture.transform.transform_point2(Vec2::new(1.0, 1.0 - 0.25)),
            Vec2::new(2.25, 1.0 - 1.25)
        );
        assert_eq!(texture.wrap, Wrap::Clamp);
    }
    let parrot = project("@map_Kd -s 2 -o 0 0.5 flag.png").under(Conventions::Parrot);
    let texture = parrot.data(parrot.data(&handle(&parrot)).texture.as_ref().unwrap());
    assert_eq!(texture.transform.transform_point2(Vec2::ONE), Vec2::new(2.0, 1.5));
}

#[test]
fn a_wrong_option_warns_and_leaves_the_map() {
    let project = project("@map_Kd -s 1,5 flag.png");
    let material = handle(&project);
    project.assert_said(Severity::Warning, &["`1,5` is not a number", "m/a.mtl:2:1"]);
    assert_eq!(project.data(&material).texture, Some(project.assets.handle("m/flag.png")));
}

#[test]
fn emission_may_be_a_map_and_brighter_than_white() {
    let (project, mapped) = material("@Ke 0 0 0\nmap_Ke flag.png");
    assert_eq!(
        (mapped.emissive, &mapped.emissive_texture),
        (Color::WHITE, &Some(project.assets.handle("m/flag.png")))
    );
    let (_, bright) = material("@Ke 8 2 0");
    let light = bright.emissive.to_linear().map(|part| (part * bright.emissive_intensity * 100.0).round());
    assert_eq!(light[..3], [800.0, 200.0, 0.0]);
}

#[test]
fn a_normal_map_is_found_under_each_of_its_names() {
    for (line, scale) in [
        ("norm normals #1.png", 1.0),
        ("map_Bump -bm 0.500000 normals #1.png", 0.5),
        ("bump normals #1.png -bm 2", 2.0),
        ("norm normals #1.png\nbump -bm 9 ramp.png", 1.0),
    ] {
        let (project, material) = material(&format!("@{line}"));
        let wanted = Some(project.assets.handle("m/normals #1.png"));
        assert_eq!((&material.normal_texture, material.normal_scale), (&wanted, scale), "{line}");
    }
}

#[test]
fn a_bump_map_of_heights_or_colours_is_left_out_by_name() {
    for name in ["ramp.png", "pale.png", "white.png", "black.png", "flag.png"] {
        let project = project(&format!("@map_Bump {name}\nPm 1"));
        let material = handle(&project);
        project.assert_said(Severity::Warning, &[name, "not a normal map", "m/a.mtl:2:1"]);
        let material = project.data(&material);
        assert_eq!((&material.normal_texture, material.metallic), (&None, 1.0));
    }
}

#[test]
fn an_opacity_map_is_a_mask_whether_it_is_the_textures_alpha_or_a_file_of_its_own() {
    let (project, own) = material("@map_Kd leaf.png\nmap_d ./leaf.png");
    assert_eq!((own.alpha, &own.texture), (AlphaMode::Mask, &Some(project.assets.handle("m/leaf.png"))));
    assert_eq!(material("@d 0.5\nmap_Kd leaf.png\nmap_d leaf.png").1.alpha, AlphaMode::Blend);
    for (maps, wanted) in [
        (
            "map_Kd leaf.png\nmap_d ramp.png",
            &[[1, 2, 3, 10], [1, 2, 3, 20], [4, 5, 6, 30], [4, 5, 6, 40]][..],
        ),
        ("map_d leaf.png", &[[255; 4], [255, 255, 255, 0]]),
    ] {
        let (project, masked) = material(&format!("@{maps}"));
        assert_eq!((masked.alpha, &*pixels(&project, masked.texture.as_ref())), (AlphaMode::Mask, wanted));
    }
}

#[test]
fn roughness_and_metal_each_come_from_their_own_map_or_number() {
    for (mtl, wanted) in [
        ("@Pr 0.5\nmap_Pr ramp.png\nmap_Pm pale.png", [10.0, 200.0]),
        ("@map_Pr leaf.png\nmap_Pm leaf.png", [2.0, 3.0]),
        ("@map_Pr ramp.png", [10.0, 0.0]),
        ("@map_Pr ramp.png\nPm 1", [10.0, 255.0]),
        ("@Pr 0.2\nmap_Pm pale.png", [51.0, 200.0]),
        ("# Blender 4.2 MTL File: 'None'\n@map_Ns ramp.png\nmap_refl pale.png", [10.0, 200.0]),
    ] {
        let (project, material) = material(mtl);
        let [_, green, blue, _] =
            pixels(&project, material.metallic_roughness_texture.as_ref())[0].map(f32::from);
        assert_eq!([material.roughness * green, material.metallic * blue], wanted, "{mtl}");
    }
    assert_eq!(material("@map_Ns ramp.png\nmap_refl pale.png").1.metallic_roughness_texture, None);
}
