//! Sound packs, whoever made them.

use caique_asset_manager::AssetStore;
use caique_core::{AssetState, Mesh};

use super::{Blob, BlobLoader, Item, deflated, open_app, store, stored, zip};
use crate::project::{Project, TRIANGLE};

const APP: &str = r#"{ "main": [{}, {}] }"#;

#[test]
fn files_read_back_whole_at_every_size_and_side_by_side() {
    let sizes = [0, 1, 32 << 10, (1 << 20) + 1, 5 << 20];
    let bytes = |size: usize| (0..size).map(|index| (index / 7 + size) as u8).collect::<Vec<_>>();
    let files = sizes.map(|size| {
        [stored(format!("s/{size}.bin"), bytes(size)), deflated(format!("d/{size}.bin"), bytes(size))]
    });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("data"), zip(&files.concat())).unwrap();

    let project = Project::open(&AssetStore::new().loader(BlobLoader), folder.path().join("data"));
    let handles =
        sizes.map(|size| ["s", "d"].map(|kind| project.assets.handle::<Blob>(&format!("{kind}/{size}.bin"))));
    // This sets the workers going, all on the one open file.
    for handle in handles.as_flattened() {
        assert!(!matches!(project.assets.poll(handle), AssetState::Failed(_)));
    }
    for (size, handles) in sizes.into_iter().zip(&handles) {
        assert!(handles.iter().all(|handle| project.data(handle).0 == bytes(size)), "{size}");
    }
}

#[test]
fn the_habits_of_other_tools_make_no_difference() {
    let named = |app: &str, mesh: &str| vec![deflated(app, APP), deflated(mesh, TRIANGLE)];
    let folder = |name: &str| Item { mode: 0o040_755, ..stored(name, "") };
    let finder = [
        folder("My Game/"),
        folder("My Game/art"),
        stored("My Game/.DS_Store", "?"),
        stored("My Game/._game.app.json", "\0\x05\x16\x07"),
        stored("__MACOSX/My Game/art/._sail.obj", "\0\x05\x16\x07"),
        stored("Read me.txt", "Enjoy"),
    ];
    for items in [
        named(".app.json", "art/sail.obj"),
        named("./game.app.json", "./art//sail.obj"),
        [named("game.app.json", "art\\sail.obj"), vec![stored("art\\", ""), folder("/")]].concat(),
        named("wrap\\game.app.json", "wrap\\art\\sail.obj"),
        [named("My Game/game.app.json", "My Game/art/sail.obj"), finder.to_vec()].concat(),
    ] {
        let project = open_app(&store(zip(&items)), ".").unwrap();
        assert_eq!(project.load::<Mesh>("art/sail.obj").indices().len(), 3);
        assert_eq!(project.assets.manager().clone().all().len(), 2);
        project.assert_silent();
    }
}

#[test]
fn names_are_read_in_any_encoding() {
    let unicode =
        [&b"\x75\x70\x0e\0\x01"[..], &rawzip::crc32(b"caf?.bin").to_le_bytes(), "café.bin".as_bytes()];
    for item in [
        stored("café.bin", "hot"),
        stored("cafe\u{301}.bin", "hot"),
        stored(b"caf\x82.bin", "hot"),
        Item { extra: unicode.concat(), ..stored("caf?.bin", "hot") },
    ] {
        assert_eq!(Project::open(&store(zip(&[item])), "").load::<Blob>("café.bin").0, b"hot");
    }
}

#[test]
fn a_path_goes_through_a_pack_as_through_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("two.zip");
    let items = [stored("a.app.json", APP), stored("b.app.json", APP), stored("art/bad.mesh.json", "{ ? }")];
    std::fs::write(&pack, zip(&items)).unwrap();
    let error = |path: &std::path::Path| open_app(&AssetStore::new(), path).err().unwrap().to_string();

    assert!(error(&pack).contains("two.zip holds several apps"));
    assert!(error(&pack.join("c.app.json")).contains("cannot find the app"));
    assert!(error(folder.path()).contains("if two.zip there is the game's pack, name it"));
    // A whole path is on disk, even for a game whose own assets are in memory.
    let project = open_app(&store(zip(&[])), pack.join("b.app.json")).unwrap();
    project.refuses(&project.assets.handle::<Mesh>("art/bad.mesh.json"), &["two.zip/art/bad.mesh.json:1:3"]);
}

#[test]
fn a_pack_with_no_app_says_so() {
    for items in [vec![], vec![stored("art/sail.obj", TRIANGLE)]] {
        let error = open_app(&store(zip(&items)), ".").err().unwrap();
        assert_eq!(error.message(), "there is no .app.json file in the pack");
    }
}
