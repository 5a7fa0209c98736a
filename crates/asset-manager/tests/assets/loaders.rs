//! A game's own kinds of asset.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use caique_asset_manager::AssetStore;
use caique_core::{Asset, AssetState, Handle, LoadContext, Loader, Material, Result, Value};
use serde::Deserialize;

use crate::project::Project;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Song {
    words: String,
    /// Loaded before this one is done.
    after: Option<Handle<Song>>,
}

impl Asset for Song {
    const NAME: &'static str = "song";
    const SUFFIX: &'static str = ".song.json";
}

struct SongLoader(Arc<AtomicUsize>);

impl Loader for SongLoader {
    type Asset = Song;

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Song>> {
        self.0.fetch_add(1, Ordering::Relaxed);
        let song: Song = cx.decode(description)?;
        assert!(song.words != "boo", "stage fright");
        song.after.iter().try_for_each(|first| cx.assets().load(first).map(drop))?;
        Ok(Arc::new(song))
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Song>> {
        Ok(Arc::new(Song { words: cx.read_text(path)?.text().into(), after: None }))
    }
}

fn songs() -> (Project, Arc<AtomicUsize>) {
    let loads = Arc::default();
    let store = AssetStore::memory([
        ("a.song.json", r#"{ "uuid": 1, "words": "la", "after": "b.txt" }"#),
        ("b.txt", "tra"),
        ("egg.song.json", r#"{ "after": "hen.song.json" }"#),
        ("hen.song.json", r#"{ "after": "egg.song.json" }"#),
    ]);
    (Project::open(&store.loader(SongLoader(Arc::clone(&loads))), ""), loads)
}

#[test]
fn a_games_own_kind_takes_every_kind_of_handle() {
    let (project, _) = songs();
    for json in ["1", r#""a.song.json""#, r#"{ "WORDS": "la", "after": { "words": "tra" } }"#] {
        let song = project.data::<Song>(&project.named(json));
        assert_eq!((&*song.words, &*project.data(song.after.as_ref().unwrap()).words), ("la", "tra"));
    }
}

#[test]
fn an_asset_is_loaded_once_however_many_threads_ask_and_by_whatever_name() {
    let (project, loads) = songs();
    let assets = &project.assets;
    std::thread::scope(|scope| {
        for name in ["1", "a.song.json", "res://a.song.json", "./a.song.json"] {
            scope.spawn(move || assert_eq!(assets.load(&assets.handle::<Song>(name)).unwrap().words, "la"));
            scope.spawn(move || {
                let handle = assets.handle::<Song>(name);
                while matches!(assets.poll(&handle), AssetState::Loading) {
                    std::thread::yield_now();
                }
                assert!(matches!(assets.poll(&handle), AssetState::Ready(_)));
            });
        }
    });
    assert_eq!(loads.load(Ordering::Relaxed), 1);
}

#[test]
fn assets_that_need_each_other_fail_and_do_not_hang() {
    let (project, _) = songs();
    project.refuses::<Song>(&project.assets.handle("egg.song.json"), &["egg.song.json", "needs itself"]);
}

#[test]
fn a_loader_that_panics_fails_only_its_asset() {
    let (project, _) = songs();
    project.refuses::<Song>(&project.named(r#"{ "words": "boo" }"#), &["stage fright", "here.json:1:1"]);
    assert_eq!(project.load::<Song>("b.txt").words, "tra");
}

#[test]
fn a_kind_without_a_loader_is_an_error() {
    let project = Project::empty();
    project.refuses::<Song>(&project.named("{}"), &["no loader for song"]);
}

#[test]
fn a_games_loader_replaces_a_built_in_one() {
    struct Unlit;
    impl Loader for Unlit {
        type Asset = Material;

        fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Material>> {
            Ok(Arc::new(cx.decode::<Material>(description)?.with_unlit(true)))
        }
    }
    let project = Project::open(&AssetStore::memory([("a.mat.json", "{}")]).loader(Unlit), "");
    assert!(project.load::<Material>("a.mat.json").unlit);
}

#[test]
fn a_games_kind_keeps_its_files_from_a_built_in_kind_that_has_the_same_endings() {
    struct Own;

    impl Asset for Own {
        const NAME: &'static str = "zither";
        const SUFFIX: &'static str = ".mat.json";
    }

    impl Loader for Own {
        type Asset = Self;
        const EXTENSIONS: &'static [&'static str] = &["obj"];
    }

    let files = [("a.mat.json", r#"{ "uuid": 1 }"#), ("a.obj", "")];
    let store = Project::open(&AssetStore::memory(files).loader(Own), "").assets;
    let loaders = AssetStore::built_in_loaders().chain([Own.into()]);
    let cores = caique_core::Assets::memory(files, loaders, Default::default());
    for (assets, name) in
        [(&store, "a.mat.json"), (&store, "a.obj"), (&store, "1"), (&cores, "a.mat.json"), (&cores, "a.obj")]
    {
        let found = assets.resolve_any(&name.into()).unwrap();
        assert!(found.len() == 1 && found[0].typed::<Own>().is_some(), "{name}: {found:?}");
    }
}

#[test]
fn what_workers_are_handed_can_be_shared_between_threads() {
    use caique_core::{
        AssetKind, AssetSettings, AssetState, Assets, Key, UntypedHandle, UntypedLoader, WeakHandle,
    };

    fn shared<T: Send + Sync>() {}
    // Whatever the asset is.
    type Local = std::rc::Rc<()>;
    shared::<(Assets, AssetStore, AssetKind, AssetSettings, AssetState<()>, UntypedLoader)>();
    shared::<(caique_core::Handle<Local>, Key<Local>, UntypedHandle, WeakHandle)>();
}
