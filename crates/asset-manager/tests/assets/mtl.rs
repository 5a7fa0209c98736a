//! The materials of an OBJ file.

use std::sync::Arc;

use caique_core::{AlphaMode, Color, Material, Mesh, Severity};

use crate::pictures::flag_png;
use crate::project::{Project, TRIANGLE};

const TWO_COLORS: &str = "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n";

/// `m/a.obj` is `head` and a triangle. `m/a.mtl` is `mtl`.
fn project(head: &str, mtl: &str) -> Project {
    Project::new([
        ("m/a.obj", format!("{head}\n{TRIANGLE}").into()),
        ("m/a.mtl", mtl.into()),
        ("m/two colors.mtl", TWO_COLORS.into()),
        ("m/lib/b.mtl", "newmtl b\nmap_Kd b.png".into()),
        ("m/lib/b.png", flag_png()),
        ("m/01 old wood.png", flag_png()),
        ("m/broken.png", "broken".into()),
    ])
}

fn first_material(project: &Project, mesh: &Mesh) -> Arc<Material> {
    project.data(mesh.submeshes()[0].material.as_ref().unwrap())
}

#[track_caller]
fn material(keys: &str) -> Arc<Material> {
    let project = project("mtllib a.mtl\nusemtl m", &format!("newmtl m\n{keys}"));
    first_material(&project, &project.load("m/a.obj"))
}

fn texture_path(material: &Material) -> String {
    let texture = material.texture.as_ref().unwrap().untyped().reference();
    texture.field("image").as_ref().unwrap_or(texture).as_str().unwrap().to_owned()
}

fn rounded(color: Color) -> [u8; 4] {
    color.to_array().map(|part| (part * 255.0).round() as u8)
}

#[test]
fn there_is_one_submesh_for_each_material() {
    let head = "f 1 2 3\nusemtl red\nf 1 2 3\ng b\nusemtl blue\nf 1 2 3\nmtllib a.mtl\nusemtl red";
    let project = project(head, TWO_COLORS);
    let mesh = project.load::<Mesh>("m/a.obj");
    let parts = mesh.submeshes().iter().map(|part| {
        (part.indices.clone(), part.material.as_ref().map(|material| rounded(project.data(material).color)))
    });
    let expected = [(0..3, None), (3..9, Some([255, 0, 0, 255])), (9..12, Some([0, 0, 255, 255]))];
    assert_eq!(parts.collect::<Vec<_>>(), expected);
}

#[test]
fn a_missing_library_warns_once_and_the_groups_stay_apart() {
    let project = project("mtllib gone.mtl\nusemtl red\nf 1 2 3\nusemtl blue", "");
    let mesh =
        project.warns::<Mesh>("m/a.obj", &["cannot find `gone.mtl`", "m/a.obj:1:1", "default material"]);
    assert_eq!(mesh.submeshes().iter().map(|part| part.material.is_none()).collect::<Vec<_>>(), [true, true]);
}

#[test]
fn an_unknown_material_warns_and_suggests_the_nearest() {
    let project = project("mtllib a.mtl\nusemtl bleu", TWO_COLORS);
    let mesh = project.warns::<Mesh>("m/a.obj", &["did you mean `blue`?", "m/a.obj:2:1"]);
    assert!(mesh.submeshes()[0].material.is_none());
}

#[test]
fn a_library_is_found_however_its_line_is_written() {
    for names in
        ["two colors.mtl", "\"two colors.mtl\"", "lib/b.mtl a.mtl", "C:\\art\\a.mtl", "./a.mtl\t# paint"]
    {
        let project = project(&format!("mtllib {names}\nusemtl blue"), TWO_COLORS);
        assert_eq!(rounded(first_material(&project, &project.load("m/a.obj")).color), [0, 0, 255, 255]);
    }
}

#[test]
fn one_missing_library_on_a_line_does_not_lose_the_other() {
    let project = project("mtllib gone.mtl a.mtl\nusemtl blue", TWO_COLORS);
    assert!(project.warns::<Mesh>("m/a.obj", &["cannot find `gone.mtl`"]).submeshes()[0].material.is_some());
}

#[test]
fn a_materials_name_may_hold_spaces_and_a_hash() {
    let project =
        project("mtllib a.mtl\nusemtl Material #2", "NEWMTL Material #2\nPm 1\nnewmtl Material #3\nPm 0");
    assert_eq!(first_material(&project, &project.load("m/a.obj")).metallic, 1.0);
}

#[test]
fn a_materials_name_matches_however_its_spaces_and_accents_are_encoded() {
    let project = project("mtllib a.mtl\nusemtl ros\u{e9}\u{a0}paint", "newmtl rose\u{301} \tpaint\nPm 1");
    assert_eq!(first_material(&project, &project.load("m/a.obj")).metallic, 1.0);
}

#[test]
fn keys_become_metallic_roughness_values() {
    let shiny = material("Ka 1 1 1\n\tKd 0.21586\r\nke 0 9 0\nNs 640#high\nillum 2");
    assert_eq!((rounded(shiny.color), rounded(shiny.emissive)), ([128, 128, 128, 255], [0, 255, 0, 255]));
    assert!((shiny.roughness - 0.2).abs() < 1e-6);
    let physical = material("Pr 0.25\nNs 1000\nPm 0.75");
    assert_eq!((physical.roughness, physical.metallic), (0.25, 0.75));
    for (keys, opacity) in
        [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("d 1\nTr 0.5", 1.0), ("Tr 1", 1.0), ("d -halo 0.5", 0.5)]
    {
        let material = material(keys);
        assert_eq!(
            (material.color.a, material.alpha == AlphaMode::Blend),
            (opacity, opacity < 1.0),
            "{keys}"
        );
    }
}

#[test]
fn a_textures_name_is_freed_of_its_options() {
    for line in [
        "01 old wood.png",
        "-bm 0.5 01 old wood.png",
        "-s 1 1 1 -o -0.5 0 -clamp on -mm 0 1 01 old wood.png",
        "01 old wood.png -bm 0.5",
        "D:\\Textures\\01 old wood.png # oak",
    ] {
        let material = material(&format!("Kd 0.6 0.6 0.6\nmap_Kd {line}"));
        assert_eq!((&*texture_path(&material), material.color), ("res://m/01 old wood.png", Color::WHITE));
    }
}

#[test]
fn a_texture_is_found_beside_its_library() {
    let project = project("mtllib lib\\b.mtl\nusemtl b", "");
    assert_eq!(texture_path(&first_material(&project, &project.load("m/a.obj"))), "res://m/lib/b.png");
}

#[test]
fn a_wrong_line_warns_at_its_place_and_leaves_the_rest() {
    for (line, says) in [
        ("Kd 0.5 0,5 0.5", "`0,5` is not a number"),
        ("Kd 1 1", "one number or three"),
        ("Ns nan", "not a finite number"),
        ("d", "a number is missing"),
        ("map_Kd gone.png", "cannot find `gone.png`"),
    ] {
        let project = project("mtllib a.mtl\nusemtl m", &format!("newmtl m\n{line}\nPm 1"));
        let mesh = project.warns::<Mesh>("m/a.obj", &[says, "m/a.mtl:2:1", "reached from m/a.obj:1:1"]);
        let material = first_material(&project, &mesh);
        assert_eq!((material.metallic, material.color), (1.0, Color::WHITE));
    }
}

#[test]
fn messages_about_named_files_point_at_the_line_that_names_them() {
    for (head, texture, severity, says) in [
        ("mtllib A.MTL", "lib/b.png", Severity::Warning, ["`m/a.mtl`", "m/a.obj:1:1"]),
        ("mtllib a.mtl", "LIB/B.PNG", Severity::Warning, ["`m/lib/b.png`", "m/a.mtl:2:1"]),
        ("mtllib a.mtl", "broken.png", Severity::Error, ["cannot decode m/broken.png", "m/a.mtl:2:1"]),
    ] {
        let project = project(&format!("{head}\nusemtl m"), &format!("newmtl m\nmap_Kd {texture}"));
        project.assets.load_all([project.assets.handle::<Mesh>("m/a.obj").untyped().clone()]);
        project.assert_said(severity, &says);
    }
}

#[test]
fn a_library_that_is_named_many_times_is_read_once() {
    let project = project(&"mtllib a.mtl\n".repeat(200), &"# padding\n".repeat(100_000));
    let asked = crate::allocations::bytes_asked(|| drop(project.load::<Mesh>("m/a.obj")));
    assert!(asked < 10_000_000, "{asked} bytes");
}
