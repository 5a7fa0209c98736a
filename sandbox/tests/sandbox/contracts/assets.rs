//! `AssetManagerFactory` and `AssetManager`.

use std::path::PathBuf;
use std::sync::Arc;

use caique::asset_manager::AssetStore;
use caique::core::{
    Asset, AssetManagerFactory, AssetRequest, AssetState, Assets, Conventions, Engine, LoadContext, Loader,
    Reporter, RunOptions, UntypedLoader,
};
use caique::prelude::*;
use caique::testing::Playtest;

use super::run::{assert_one, assert_says, json, unseen};
use super::shelf::Shelf;
use crate::process::{Folder, wait_for};

suite!([
    a_game_starts_from_its_app_file,
    one_asset_has_one_id_and_one_copy_on_every_thread,
    a_loader_reads_files_and_loads_other_assets,
    a_missing_or_broken_asset_fails_alone_and_is_reported_once,
    an_asset_goes_with_its_last_handle_and_its_key_stays_stale,
    settings_reach_loaders,
] for
    directory: Subject::on_disk("game"),
    pack: Subject::on_disk("game.zip"),
    embedded_pack: Subject::embedded_pack(),
    memory: Subject::new(AssetStore::memory(FILES.iter().copied())),
    shelf: Subject::new(Shelf(FILES)),
);

const FILES: &[(&str, &str)] = &[
    ("game.app.json", r#"{ "main": [{}, "main.scn.json"] }"#),
    ("main.scn.json", r#"{ "name": "Desk", "root": { "tag": "Lamp" } }"#),
    ("first.note.json", r#"{ "text": "one", "next": "second.txt" }"#),
    ("second.txt", "\u{feff}two"),
    ("wrong.note.json", "{\n\"text\": 3 }"),
    ("fatal.txt", "panic"),
    ("quoting.txt", "quote"),
    ("axes.txt", "conventions"),
];

#[derive(Debug, Deserialize)]
struct Note {
    text: String,
    next: Option<Handle<Note>>,
}

impl Asset for Note {
    const NAME: &str = "note";
    const SUFFIX: &str = ".note.json";
}

struct NoteLoader;

impl Loader for NoteLoader {
    type Asset = Note;

    fn load(&self, description: &Value, cx: &LoadContext) -> Result<Arc<Note>> {
        cx.decode(description).map(Arc::new)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext) -> Result<Arc<Note>> {
        let text = match cx.read_text(path)?.text() {
            "panic" => panic!("the ink has spilt"),
            "quote" => format!("'{}'", cx.assets().load(&cx.assets().handle::<Note>("second.txt"))?.text),
            "conventions" => format!("{:?}", cx.settings().conventions),
            text => text.into(),
        };
        Ok(Arc::new(Note { text, next: None }))
    }
}

struct Subject {
    engine: Engine,
    /// Opened apart from the engine's.
    assets: Assets,
    app: PathBuf,
    _folder: Option<Folder>,
}

/// Holds the files as `game` and as `game.zip`.
fn written() -> Folder {
    let folder = Folder::empty();
    std::fs::create_dir(folder.path("game")).unwrap();
    FILES.iter().for_each(|(name, text)| folder.write(&format!("game/{name}"), text));
    // It knows no notes, or it would refuse the broken ones.
    let engine = caique::engine().report_to(Reporter::collecting());
    engine.pack(&RunOptions::new(folder.path("game")), folder.path("game.zip")).unwrap();
    folder
}

impl Subject {
    fn new(factory: impl AssetManagerFactory + 'static) -> Self {
        Self::at(factory, ".".into(), None)
    }

    fn on_disk(name: &str) -> Self {
        let folder = written();
        Self::at(AssetStore::new(), folder.path(name), Some(folder))
    }

    fn embedded_pack() -> Self {
        Self::new(AssetStore::pack(std::fs::read(written().path("game.zip")).unwrap()))
    }

    fn at(factory: impl AssetManagerFactory + 'static, app: PathBuf, folder: Option<Folder>) -> Self {
        let mut request = AssetRequest::default();
        (request.app, request.reporter) = (app.clone(), Reporter::collecting());
        request.loaders.push(UntypedLoader::new(NoteLoader));
        let assets = factory.open(request).unwrap().assets;
        Self { engine: caique::engine().assets(factory), assets, app, _folder: folder }
    }

    fn load(&self, path: &str) -> Result<Arc<Note>> {
        self.assets.load(&self.assets.handle(path))
    }
}

fn a_game_starts_from_its_app_file(subject: Subject) {
    let mut game = Playtest::start_with(subject.engine.loader(NoteLoader), unseen(&subject.app)).unwrap();
    assert_eq!((&*game.steps(2).scene_name(), game.count("Lamp")), ("Desk", 1));
    assert_eq!(game.assets().load(&game.assets().handle::<Note>("second.txt")).unwrap().text, "two");
}

fn one_asset_has_one_id_and_one_copy_on_every_thread(Subject { assets, _folder, .. }: Subject) {
    let load = || {
        let handle = assets.handle::<Note>("first.note.json");
        (wait_for("the note", || assets.poll(&handle).ready()), handle)
    };
    let all =
        std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(load)).map(|thread| thread.join().unwrap()));
    assert!(all.iter().all(|(note, handle)| Arc::ptr_eq(note, &all[0].0) && *handle == all[0].1));

    let (second, first) = (assets.handle::<Note>("second.txt"), &all[0]);
    assert_eq!(first.0.next.as_ref(), Some(&second));
    assert_eq!(assets.manager().dependencies(first.1.key().id()), [second.untyped().clone()]);
    assert_eq!(assets.resolve(second.untyped().reference()).ok(), Some(second));
}

fn a_loader_reads_files_and_loads_other_assets(subject: Subject) {
    let inlined = subject.assets.resolve::<Note>(&json(r#"{ "text": "here" }"#)).unwrap();
    assert_eq!(subject.assets.load(&inlined).unwrap().text, "here");
    assert_eq!(
        ["first.note.json", "quoting.txt"].map(|path| subject.load(path).unwrap().text.clone()),
        ["one", "'two'"]
    );
    assert!(subject.assets.reporter().take().is_empty());
}

fn a_missing_or_broken_asset_fails_alone_and_is_reported_once(subject: Subject) {
    let assets = &subject.assets;
    for (path, part) in
        [("lost.txt", "lost.txt"), ("wrong.note.json", "wrong.note.json:2:"), ("fatal.txt", "has spilt")]
    {
        let handle = assets.handle::<Note>(path);
        assert_says(&assets.load(&handle).unwrap_err(), &[part]);
        assert!(matches!(assets.poll(&handle), AssetState::Failed(_)) && assets.load(&handle).is_err());
        assert_says(&assets.manager().failure(handle.key().id()).unwrap(), &[part]);
        assert_one(assets.reporter().take(), &[part]);
    }
    assert_eq!(subject.load("second.txt").unwrap().text, "two");
}

fn an_asset_goes_with_its_last_handle_and_its_key_stays_stale(Subject { assets, _folder, .. }: Subject) {
    let manager = assets.manager();
    let (subscribers, before) = ([manager.subscribe(), manager.subscribe()], manager.loaded_count());
    let (first, second) = (assets.handle::<Note>("first.note.json"), assets.handle::<Note>("second.txt"));
    let made = assets.add(Note { text: "made".into(), next: None });
    let keys = [&first, &second, &made].map(|handle| assets.load(handle).map(|_| handle.key()).unwrap());
    drop(second);
    manager.maintain();
    assert_eq!(manager.loaded_count(), before + 3);

    drop((first, made));
    wait_for("the notes to be freed", || {
        manager.maintain();
        (manager.loaded_count() == before).then_some(())
    });
    let again = assets.handle::<Note>("first.note.json");
    assert_eq!(assets.load(&again).unwrap().text, "one");
    for subscriber in subscribers {
        let heard: Vec<_> = subscriber.try_iter().collect();
        assert!(keys.iter().all(|key| heard.contains(&key.id())), "{heard:?}");
    }
    assert!(keys.iter().all(|&key| matches!(assets.poll(key), AssetState::Gone)));
}

fn settings_reach_loaders(subject: Subject) {
    let mut settings = subject.assets.manager().settings();
    settings.conventions = Conventions::Parrot;
    subject.assets.manager().set_settings(settings);
    assert_eq!(subject.load("axes.txt").unwrap().text, "Parrot");
}
