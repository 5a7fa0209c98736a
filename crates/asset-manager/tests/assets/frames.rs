//! Names that a frame gives before their folders have been listed, or the uuids searched for.

use std::sync::Arc;

use caique_asset_manager::AssetStore;
use caique_core::{AssetKind, AssetState, Handle, Material, Naming, Severity, Source, Value};
use tempfile::TempDir;

use crate::project::Project;
use crate::watching::{until, write};

fn project(files: &[(&str, &str)]) -> (TempDir, Project) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(path, contents)| write(&folder.path().join(path), contents));
    let project = Project::open(&AssetStore::new(), folder.path());
    (folder, project)
}

/// A recorded frame sees only what was surveyed, and here nothing was.
fn in_frame(project: &Project, file: &str, json: &str) -> Handle<Material> {
    let mut naming = Naming::default();
    (naming.is_in_frame, naming.is_repeatable) = (true, true);
    let name = Value::parse(Source::new(file, json).with_path(file)).unwrap();
    project.assets.manager().clone().resolve(AssetKind::of::<Material>(), &name, &naming).typed().unwrap()
}

const PAINT: (&str, &str) = ("art/paint.mat.json", r#"{ "uuid": 7, "metallic": 0.25 }"#);

/// The file that each stands in, and other names for [`PAINT`].
const OTHER_NAMES: [(&str, &str); 4] = [
    ("a.json", "7"),
    ("a.json", r#""ART/paint.mat.json""#),
    ("art/a.json", r#""paint.mat.json""#),
    ("scripts/a.json", r#""art/paint.mat.json""#),
];

#[test]
fn a_path_that_is_spelled_right_gives_the_assets_own_handle_whichever_is_named_first() {
    for is_first in [true, false] {
        let (_folder, project) = project(&[PAINT]);
        let own = (!is_first).then(|| project.assets.handle::<Material>(PAINT.0));
        let guessed = in_frame(&project, "a.json", r#""./art\\paint.mat.json""#);
        assert_eq!(guessed, own.unwrap_or_else(|| project.assets.handle(PAINT.0)));
        assert_eq!(project.data(&guessed).metallic, 0.25);
    }
}

#[test]
fn another_name_shares_the_assets_data_its_changes_and_its_end() {
    for (file, json) in OTHER_NAMES {
        let (folder, project) = project(&[PAINT]);
        let (assets, manager) = (&project.assets, project.assets.manager());
        manager.clone().watch().unwrap();
        let (other, own) = (in_frame(&project, file, json), assets.handle::<Material>(PAINT.0));
        assert_eq!(in_frame(&project, file, json), other);
        let is_shared = || Arc::ptr_eq(&assets.load(&other).unwrap(), &assets.load(&own).unwrap());
        assert!(is_shared() && manager.loaded_count() == 1, "{json}");
        assert_eq!([&other, &own].map(|handle| assets.settled(handle)), [(); 2].map(|()| Some(own.clone())));

        let changes = manager.subscribe();
        for (handle, roughness) in [(&other, 0.125), (&own, 0.75)] {
            assets.edit(handle, |paint| paint.roughness = roughness).unwrap();
            assert!(is_shared() && assets.load(&own).unwrap().roughness == roughness);
            assert_eq!(changes.try_iter().collect::<Vec<_>>(), [own.key().id(), other.key().id()]);
        }
        write(&folder.path().join(PAINT.0), r#"{ "uuid": 7, "metallic": 1 }"#);
        until(|| changes.try_iter().any(|id| id == other.key().id()));
        assert!(is_shared() && assets.load(&other).unwrap().metallic == 1.0);

        let key = own.key();
        drop(own);
        manager.maintain();
        assert!(assets.poll(key).ready().is_some() && manager.loaded_count() == 1);
        drop(other);
        until(|| {
            manager.maintain();
            matches!(assets.poll(key), AssetState::Gone) && manager.loaded_count() == 0
        });
    }
}

#[test]
fn what_such_a_handle_is_saved_as_leads_to_the_same_file_in_another_run() {
    for (file, json) in OTHER_NAMES {
        let (folder, first) = project(&[PAINT]);
        let saved = in_frame(&first, file, json).untyped().reference().to_string();
        let next = Project::open(&AssetStore::new(), folder.path());
        assert_eq!(
            next.named_in::<Material>("saves/1.scn.json", &saved),
            next.assets.handle(PAINT.0),
            "{saved}"
        );
    }
}

#[test]
fn inlined_assets_that_read_alike_in_two_folders_are_each_their_own() {
    let shader = r#"{ "shader": { "vertex": "v.glsl", "fragment": "v.glsl" } }"#;
    let (_folder, project) = project(&[("a/v.glsl", ""), ("b/v.glsl", "")]);
    let [a, b] = ["a/x.json", "b/x.json"].map(|file| project.data(&in_frame(&project, file, shader)));
    assert_ne!(a.shader, b.shader);
    assert!(Arc::ptr_eq(&a, &project.data(&project.named_in("a/y.json", shader))));
}

#[test]
fn a_name_that_has_led_nowhere_is_mended_by_its_file() {
    for json in ["7", r#""art/paint.mat.json""#] {
        let (folder, project) = project(&[("art/other", "")]);
        project.assets.manager().clone().watch().unwrap();
        let missing = in_frame(&project, "scripts/a.json", json);
        assert!(project.assets.load(&missing).is_err());
        project.assert_said(Severity::Error, &["scripts/a.json:1:1"]);
        write(&folder.path().join(PAINT.0), PAINT.1);
        until(|| project.assets.load(&missing).is_ok());

        let key = missing.key();
        drop(missing);
        until(|| {
            project.assets.manager().maintain();
            matches!(project.assets.poll(key), AssetState::Gone)
        });
        assert_eq!(project.data(&in_frame(&project, "scripts/a.json", json)).metallic, 0.25);
    }
}

#[test]
fn a_file_that_is_newer_than_the_list_of_its_folder_is_found_with_no_watcher() {
    let (folder, project) = project(&[("art/old.mat.json", "{}")]);
    project.load::<Material>("art/old.mat.json");
    let too_early = in_frame(&project, "a.json", r#""art/paint.mat.json""#);
    project.refuses(&too_early, &["cannot find"]);
    for path in [PAINT.0, "new/er/paint.mat.json"] {
        write(&folder.path().join(path), PAINT.1);
        assert_eq!(project.load::<Material>(path).metallic, 0.25);
    }
}

#[test]
fn names_that_were_wrong_share_the_file_that_mends_them_all() {
    let (folder, project) = project(&[("art/other", "")]);
    let (assets, manager) = (&project.assets, project.assets.manager());
    manager.clone().watch().unwrap();
    let mut handles = OTHER_NAMES.map(|(file, json)| project.named_in::<Material>(file, json)).to_vec();
    handles.push(in_frame(&project, "a.json", r#""art/paint.mat.json""#));
    assert!(handles.iter().all(|handle| assets.load(handle).is_err()));
    for metallic in [0.5, 1.0] {
        write(&folder.path().join(PAINT.0), format!(r#"{{ "uuid": 7, "metallic": {metallic} }}"#));
        until(|| {
            handles.iter().all(|handle| assets.load(handle).is_ok_and(|paint| paint.metallic == metallic))
        });
        let own = assets.load(&assets.handle::<Material>(PAINT.0)).unwrap();
        assert!(handles.iter().all(|handle| Arc::ptr_eq(&assets.load(handle).unwrap(), &own)));
        assert_eq!(manager.loaded_count(), 1);
    }
}

#[test]
fn two_slashes_in_a_root_path_end_the_folder_that_it_is_written_in() {
    let files = ["a/beside.mat.json", "a/b/deep.mat.json", "root.mat.json", "c/root.mat.json"];
    let (_folder, project) = project(&files.map(|file| (file, "{}")));
    for (written, path) in [
        ("res://a//beside.mat.json", files[0]),
        ("res://a/b//../beside.mat.json", files[0]),
        ("res://a//b//deep.mat.json", files[1]),
        ("res://a//root.mat.json", files[2]),
        ("res://none//c/root.mat.json", files[3]),
    ] {
        let handle = project.named_in::<Material>("c/1.scn.json", &format!("{written:?}"));
        assert_eq!(handle, project.assets.handle(path), "{written}");
    }
    project.assert_silent();
    project.refuses(&project.assets.handle::<Material>("res://a//../../root.mat.json"), &["outside"]);
}
