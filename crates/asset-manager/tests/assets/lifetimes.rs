//! One asset however it is named, for as long as a handle to it lives.

use std::sync::Arc;

use caique_core::{AssetState, Image, Material, Mesh, Texture};

use crate::pictures::flag_png;
use crate::project::{Project, TRIANGLE};

fn textured() -> Project {
    let material = || Vec::from(r#"{ "texture": "a.png" }"#);
    Project::new([
        ("a.png", flag_png()),
        ("sub/a.png", flag_png()),
        ("a.mat.json", material()),
        ("b.mat.json", material()),
    ])
}

#[test]
fn a_raw_file_is_decoded_once_for_all_its_wrappers() {
    let project =
        Project::new([("m/a.obj", TRIANGLE), ("m/a.mesh.json", r#"{ "uuid": 5, "resource": "a.obj" }"#)]);
    let names =
        [r#""m/a.obj""#, r#""res://m\\./a.obj""#, r#""m/a.mesh.json""#, "5", r#"{ "resource": "m/a.obj" }"#];
    let meshes = names.map(|json| project.data::<Mesh>(&project.named(json)));
    assert!(meshes.iter().all(|mesh| Arc::ptr_eq(mesh, &meshes[0])));
}

#[test]
fn equal_inlined_assets_are_one_asset() {
    let project = textured();
    let first = project.named::<Material>(r#"{ "texture": "sub/a.png", "metallic": 1 }"#);
    let same =
        project.named_in("sub/x.json", r#"{ "metallic": 1.0, /* shiny */ "texture": "../sub/a.png", }"#);
    assert_eq!(first, same);
    assert_ne!(first, project.named(r#"{ "texture": "sub/a.png", "metallic": 0.5 }"#));
}

#[test]
fn the_same_text_in_two_folders_may_be_two_assets() {
    let project = textured();
    let json = r#"{ "texture": "a.png" }"#;
    assert_ne!(project.named::<Material>(json), project.named_in("sub/x.json", json));
}

#[test]
fn naming_an_asset_does_not_load_it() {
    let project = Project::new([("broken.mat.json", "{")]);
    let handle = project.assets.handle::<Material>("broken.mat.json");
    project.assert_silent();
    project.refuses(&handle, &["invalid JSON"]);
    assert!(matches!(project.assets.poll(&handle), AssetState::Failed(_)));
    project.assert_silent();
}

#[test]
fn an_asset_is_freed_with_its_last_handle_and_its_key_goes_stale() {
    let project = textured();
    let (assets, manager) = (&project.assets, project.assets.manager());
    let freed = manager.subscribe();
    let handle = assets.handle::<Image>("a.png");
    let (copy, key, pixels) = (handle.clone(), handle.key(), Arc::downgrade(&project.data(&handle)));
    drop(handle);
    manager.maintain();
    assert!(pixels.upgrade().is_some() && freed.try_recv().is_err());
    drop(copy);
    manager.maintain();
    // A worker gives the memory back. The limit only turns a hang into a failure.
    let is_freed = |_| {
        pixels.strong_count() == 0 || {
            std::thread::sleep(std::time::Duration::from_millis(1));
            false
        }
    };
    assert!((0..60_000).any(is_freed));
    assert_eq!((freed.try_recv(), manager.loaded_count()), (Ok(key.id()), 0));

    let again = assets.handle::<Image>("a.png");
    assert_eq!(project.data(&again).width(), 17);
    assert!(matches!(assets.poll(key), AssetState::Gone));
}

#[test]
fn an_asset_that_is_named_again_before_it_is_freed_stays() {
    let project = textured();
    let first = project.load::<Image>("a.png");
    let again = project.assets.handle::<Image>("a.png");
    project.assets.manager().maintain();
    assert!(Arc::ptr_eq(&first, &project.data(&again)));
}

#[test]
fn what_two_assets_share_goes_with_the_second() {
    let project = textured();
    let manager = project.assets.manager();
    let mut materials =
        Vec::from(["a.mat.json", "b.mat.json"].map(|path| project.assets.handle::<Material>(path)));
    for material in &materials {
        let texture = project.data::<Texture>(project.data(material).texture.as_ref().unwrap());
        project.data(&texture.image);
    }
    for count in [4, 3, 0] {
        manager.maintain();
        assert_eq!(manager.loaded_count(), count);
        materials.pop();
    }
}

#[test]
fn an_asset_made_in_code_is_freed_too() {
    let project = Project::empty();
    let handle = project.assets.add(Material::default().with_unlit(true));
    assert!(project.data(&handle).unlit);
    drop(handle);
    project.assets.manager().maintain();
    assert_eq!(project.assets.manager().loaded_count(), 0);
}
