//! Handles that are written as paths.

use caique_asset_manager::AssetStore;
use caique_core::{Image, Material, Mesh, Severity, Shader, Texture};

use crate::pictures::flag_png;
use crate::project::{Project, TRIANGLE};

/// The file that `json`, written in `ships/fleet.json`, leads to.
fn found(project: &Project, json: &str) -> String {
    project.named_in::<Material>("ships/fleet.json", json).untyped().reference().as_str().unwrap().to_owned()
}

fn materials() -> Project {
    let paths =
        ["both.mat.json", "ships/both.mat.json", "ships/Hull.mat.json", "paint/red.mat.json", ".mat.json"];
    Project::new(paths.map(|path| (path, "{}")))
}

#[test]
fn a_path_is_looked_up_beside_its_file_and_then_from_the_root() {
    let project = materials();
    for (json, path) in [
        (r#""Hull.mat.json""#, "res://ships/Hull.mat.json"),
        (r#""./Hull.mat.json""#, "res://ships/Hull.mat.json"),
        (r#""paint/red.mat.json""#, "res://paint/red.mat.json"),
        (r#""../paint/red.mat.json""#, "res://paint/red.mat.json"),
        (r#""..\\paint\\red.mat.json""#, "res://paint/red.mat.json"),
        (r#""res://both.mat.json""#, "res://both.mat.json"),
        (r#"".mat.json""#, "res://.mat.json"),
    ] {
        assert_eq!(found(&project, json), path);
    }
    project.assert_silent();
}

#[test]
fn a_path_that_exists_in_both_places_warns_and_takes_the_nearer() {
    let project = materials();
    assert_eq!(found(&project, r#""both.mat.json""#), "res://ships/both.mat.json");
    project.assert_said(Severity::Warning, &["`ships/both.mat.json` and `both.mat.json`", "fleet.json:1:1"]);
}

#[test]
fn a_res_path_is_never_looked_up_beside_its_file() {
    let project = materials();
    let handle = project.named_in::<Material>("ships/fleet.json", r#""res://Hull.mat.json""#);
    project.refuses(&handle, &["cannot find `res://Hull.mat.json`"]);
}

#[test]
fn a_path_in_the_wrong_case_loads_and_names_the_real_one() {
    let project = materials();
    assert_eq!(found(&project, r#""SHIPS/hull.MAT.json""#), "res://ships/Hull.mat.json");
    project.assert_said(Severity::Warning, &["letter case", "`ships/Hull.mat.json`"]);
}

#[test]
fn of_files_that_differ_only_in_case_each_is_found_by_its_own_name() {
    let project = Project::new([("a.mat.json", r#"{ "metallic": 1 }"#), ("A.mat.json", "{}")]);
    let metallic = ["a.mat.json", "A.mat.json"].map(|path| project.load::<Material>(path).metallic);
    assert_eq!(metallic, [1.0, 0.0]);
}

#[test]
fn a_path_that_leaves_the_root_is_refused_though_the_file_exists() {
    let folder = tempfile::tempdir().unwrap();
    let (root, outside) = (folder.path().join("game"), folder.path().join("a.obj"));
    std::fs::create_dir_all(root.join("ships")).unwrap();
    std::fs::write(&outside, TRIANGLE).unwrap();
    for path in
        [outside.to_str().unwrap(), "../../a.obj", "..\\..\\a.obj", "res://../a.obj", "C:\\a.obj", "\\a.obj"]
    {
        for json in [format!("{path:?}"), format!(r#"{{ "resource": {path:?} }}"#)] {
            let project = Project::open(&AssetStore::new(), &root);
            let handle = project.named_in::<Mesh>("ships/fleet.json", &json);
            project.refuses(&handle, &["outside the asset root", "ships/fleet.json:1:"]);
        }
    }
}

#[test]
fn resource_paths_follow_the_same_rules() {
    let project = Project::new([
        ("ships/a.mesh.json", r#"{ "resource": "raw\\A.obj" }"#),
        ("ships/raw/a.obj", TRIANGLE),
        (
            "ships/a.shader.json",
            r#"{ "vertex": { "resource": "v.glsl" }, "fragment": { "resource": "f.glsl" } }"#,
        ),
        ("ships/b.shader.json", r#"{ "vertex": { "resource": "../../v.glsl" }, "fragment": "f.glsl" }"#),
        ("ships/v.glsl", "beside"),
        ("f.glsl", "root"),
    ]);
    assert_eq!(project.warns::<Mesh>("ships/a.mesh.json", &["`ships/raw/a.obj`"]).indices().len(), 3);
    let shader = project.load::<Shader>("ships/a.shader.json");
    assert_eq!(
        (shader.glsl_vertex().unwrap().text(), shader.glsl_fragment().unwrap().text()),
        ("beside", "root")
    );
    project.refuses::<Shader>(&project.assets.handle("ships/b.shader.json"), &["outside the asset root"]);
}

#[test]
fn a_missing_file_is_reported_once_with_where_it_was_sought() {
    let project = materials();
    let name = || project.named_in::<Material>("ships/fleet.json", r#""Hul.mat.json""#);
    let (first, _again) = (name(), name());
    project.refuses(&first, &["ships/Hul.mat.json and Hul.mat.json", "did you mean `ships/Hull.mat.json`?"]);
    project.refuses::<Material>(&project.named(r#""ships""#), &["cannot find `ships`"]);
    project.refuses::<Material>(&project.named(r#""paint\red.mat.json""#), &["starts an escape"]);
}

#[test]
fn a_file_of_another_kind_is_refused_by_its_suffix() {
    let project = materials();
    project.refuses::<Mesh>(&project.named(r#""both.mat.json""#), &["mesh", "material", "here.json:1:1"]);
}

#[test]
fn an_images_file_stands_in_for_a_texture() {
    let project = Project::new([("a.png", flag_png()), ("a.img.json", r#"{ "resource": "a.png" }"#.into())]);
    for path in ["a.png", "a.img.json"] {
        assert_eq!(project.data(&project.load::<Texture>(path).image), project.load::<Image>("a.png"));
    }
}

#[test]
fn an_error_lists_the_chain_of_files_that_led_to_it() {
    let project = Project::new([
        ("a.mat.json", "{\n\"texture\": \"a.tex.json\" }"),
        ("a.tex.json", r#"{ "image": "a.img.json" }"#),
        ("a.img.json", r#"{ "resource": "gone.png" }"#),
    ]);
    project.assets.load_all([project.named::<Material>(r#""a.mat.json""#).untyped().clone()]);
    let chain =
        "reached from a.tex.json:1:12\n  = note: reached from a.mat.json:2:12\n  = note: reached from here";
    project.assert_said(Severity::Error, &["a.img.json:1:15", "at resource", chain]);
}
