//! The ways in which editors and tools change files under a manager that is watching.

use std::cell::RefCell;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use caique_asset_manager::AssetStore;
use caique_core::{
    Asset, AssetManagerFactory, AssetRequest, Error, Handle, Image, LoadContext, Loader, Material, Mesh,
    Reporter, Result, Severity, Value,
};
use tempfile::TempDir;

use crate::pictures::flag_png;
use crate::project::{Project, TRIANGLE};

struct Note(String);

impl Asset for Note {
    const NAME: &'static str = "note";
    const SUFFIX: &'static str = ".note.json";
}

/// Its count of owners is that of the loaders, and of the threads that have loaded a note and not yet ended.
type Alive = Arc<()>;

thread_local! {
    static ALIVE: RefCell<Option<Alive>> = const { RefCell::new(None) };
}

struct NoteLoader(Alive, Arc<AtomicUsize>);

impl Loader for NoteLoader {
    type Asset = Note;

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Note>> {
        self.load_raw(&description.field("resource").unwrap_or_default(), cx)
    }

    /// `half PATH` stands for a file that is caught half-written: it is refused, and its writer then finishes.
    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Note>> {
        ALIVE.set(Some(self.0.clone()));
        let text = cx.read_text(path)?.text().to_owned();
        self.1.fetch_add(usize::from(text.is_empty()), Ordering::Relaxed);
        if let Some(own) = text.strip_prefix("half ") {
            fs::write(own, "whole")?;
            return Err(Error::new("the note ends too early"));
        }
        Ok(Arc::new(Note(text)))
    }
}

#[track_caller]
pub(crate) fn until(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(30), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

struct Desk {
    project: Project,
    root: PathBuf,
    alive: Alive,
    empty_reads: Arc<AtomicUsize>,
    _folder: TempDir,
}

impl Desk {
    /// The root has `notes/a.txt`, which says "old", and these files.
    fn new(files: &[(&str, &[u8])]) -> Self {
        let (folder, alive, empty_reads) = (TempDir::new().unwrap(), Alive::default(), Arc::default());
        let root = folder.path().join("assets");
        write(&root.join("notes/a.txt"), "old");
        files.iter().for_each(|(path, contents)| write(&root.join(path), contents));
        let store = AssetStore::new().loader(NoteLoader(alive.clone(), Arc::clone(&empty_reads)));
        let project = Project::open(&store, &root);
        project.assets.manager().clone().watch().unwrap();
        Self { project, root, alive, empty_reads, _folder: folder }
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        write(&self.root.join(path), contents);
    }

    fn loaded<T: Asset>(&self, path: &str) -> Handle<T> {
        let handle = self.project.assets.handle(path);
        self.project.assets.load_all([handle.untyped().clone()]);
        handle
    }

    #[track_caller]
    fn until_it_says(&self, note: &Handle<Note>, text: &str) {
        until(|| self.project.assets.load(note).is_ok_and(|note| note.0 == text));
    }

    #[track_caller]
    fn until_problems(&self, count: usize) {
        until(|| self.project.assets.manager().problems().len() == count);
    }

    /// Breaks a file of its own and waits to hear of it, so that anything older would have been heard of too.
    #[track_caller]
    fn assert_stays_silent(&self) {
        let canary = self.loaded::<Material>("canary.mat.json");
        self.write("canary.mat.json", "{ oops");
        until(|| self.project.assets.manager().problems().iter().any(|e| e.to_string().contains("oops")));
        self.project.assert_said(Severity::Error, &["canary.mat.json"]);
        assert_eq!(self.project.assets.manager().problems().len(), 1);
        drop(canary);
    }
}

const CANARY: (&str, &[u8]) = ("canary.mat.json", b"{}");

#[test]
fn every_way_of_saving_reloads_and_says_nothing() {
    fn replace_folder(folder: &Path, inside: &str, text: &str, by_rename: bool) {
        write(&folder.with_extension("new").join(inside), text);
        write(&folder.with_extension("new").join(CANARY.0), CANARY.1);
        _ = fs::remove_dir_all(folder.with_extension("old"));
        if by_rename { fs::rename(folder, folder.with_extension("old")) } else { fs::remove_dir_all(folder) }
            .unwrap();
        fs::rename(folder.with_extension("new"), folder).unwrap();
    }
    let ways: [fn(&Path, &str); 9] = [
        |file, text| write(file, text),
        |file, text| {
            write(&file.with_extension("tmp"), text);
            fs::rename(file.with_extension("tmp"), file).unwrap();
        },
        |file, text| ["first", "second", text].iter().for_each(|text| write(file, text)),
        |file, text| {
            fs::remove_file(file).unwrap();
            write(file, text);
        },
        // Vim's.
        |file, text| {
            write(&file.with_file_name("4913"), "");
            fs::remove_file(file.with_file_name("4913")).unwrap();
            fs::rename(file, file.with_extension("txt~")).unwrap();
            write(file, text);
            fs::set_permissions(file, fs::metadata(file).unwrap().permissions()).unwrap();
            fs::remove_file(file.with_extension("txt~")).unwrap();
        },
        |file, text| {
            let mut open = fs::File::create(file).unwrap();
            text.bytes().for_each(|byte| open.write_all(&[byte]).unwrap());
        },
        |file, text| replace_folder(file.parent().unwrap(), "a.txt", text, true),
        |file, text| replace_folder(file.parent().unwrap(), "a.txt", text, false),
        |file, text| replace_folder(file.ancestors().nth(2).unwrap(), "notes/a.txt", text, true),
    ];
    let desk = Desk::new(&[CANARY]);
    let (note, file) = (desk.loaded("notes/a.txt"), desk.root.join("notes/a.txt"));
    // Twice, and then plainly, since the watch must survive each.
    for (number, save) in ways.iter().flat_map(|way| [way, way, &ways[0]]).enumerate() {
        save(&file, &format!("version {number}"));
        desk.until_it_says(&note, &format!("version {number}"));
    }
    desk.assert_stays_silent();
}

#[test]
fn a_games_own_kind_follows_its_description_and_what_that_names() {
    let desk = Desk::new(&[("a.note.json", br#"{ "resource": "notes/a.txt" }"#), ("b.txt", b"other")]);
    let note = desk.loaded("a.note.json");
    desk.write("a.note.json", r#"{ "resource": "b.txt" }"#);
    desk.until_it_says(&note, "other");
    desk.write("b.txt", "new");
    desk.until_it_says(&note, "new");
    desk.project.assert_silent();
}

#[test]
fn a_file_that_is_caught_half_written_is_not_spoken_of() {
    let desk = Desk::new(&[CANARY]);
    let note = desk.loaded("notes/a.txt");
    desk.write("notes/a.txt", format!("half {}", desk.root.join("notes/a.txt").display()));
    desk.until_it_says(&note, "whole");
    desk.assert_stays_silent();
}

#[test]
fn a_file_that_is_empty_or_gone_for_a_moment_is_not_read_meanwhile() {
    let desk = Desk::new(&[
        CANARY,
        ("b.txt", b"old"),
        ("ship.obj", b"mtllib ship.mtl\nv 0 0 0\nf 1 1 1"),
        ("ship.mtl", b"#"),
    ]);
    let (note, other, _ship) =
        (desk.loaded("notes/a.txt"), desk.loaded("b.txt"), desk.loaded::<Mesh>("ship.obj"));
    desk.write("notes/a.txt", "");
    fs::remove_file(desk.root.join("ship.mtl")).unwrap();
    desk.write("b.txt", "later");
    desk.until_it_says(&other, "later");
    desk.write("notes/a.txt", "new");
    desk.write("ship.mtl", "#");
    desk.until_it_says(&note, "new");
    assert_eq!(desk.empty_reads.load(Ordering::Relaxed), 0);
    desk.assert_stays_silent();

    desk.write("notes/a.txt", "");
    desk.until_it_says(&note, "");
}

#[test]
fn a_file_in_a_new_folder_mends_its_handle_and_is_watched() {
    let desk = Desk::new(&[]);
    let note = desk.loaded("new/deep/b.txt");
    desk.project.assert_said(Severity::Error, &["cannot find"]);
    for text in ["made", "edited"] {
        desk.write("new/deep/b.txt", text);
        desk.until_it_says(&note, text);
    }
    desk.project.assert_silent();
}

#[test]
fn a_mistake_is_reported_each_time_that_it_is_made_and_in_each_file() {
    let desk = Desk::new(&[
        ("a.png", &flag_png()),
        ("a.mat.json", br#"{ "texture": "a.png" }"#),
        ("b.mat.json", b"{}"),
    ]);
    let _held = ["a.mat.json", "b.mat.json"].map(|path| desk.loaded::<Material>(path));
    let image = desk.loaded::<Image>("a.png");
    for _ in 0..2 {
        desk.write("a.png", &flag_png()[..60]);
        desk.until_problems(1);
        desk.project.assert_said(Severity::Error, &["a.png"]);
        assert_eq!(desk.project.data(&image).width(), 17);
        desk.write("a.png", flag_png());
        desk.until_problems(0);
    }
    ["a.mat.json", "b.mat.json"].iter().for_each(|path| desk.write(path, r#"{ "metallic": "very" }"#));
    desk.until_problems(2);
}

#[test]
fn an_old_problem_neither_blocks_an_edit_nor_comes_back_with_another() {
    let shader = br#"{ "vertex": "no.vert", "fragment": "no.frag" }"#;
    let desk = Desk::new(&[CANARY, ("a.mat.json", br#"{ "texture": "no.png" }"#), ("a.shader.json", shader)]);
    let (material, _shader) =
        (desk.loaded::<Material>("a.mat.json"), desk.loaded::<caique_core::Shader>("a.shader.json"));
    assert_eq!(desk.project.messages().len(), 2);
    desk.write("new.obj", TRIANGLE);
    desk.write("a.mat.json", r#"{ "unlit": true, "texture": "no.png" }"#);
    until(|| desk.project.assets.load(&material).unwrap().unlit);
    desk.assert_stays_silent();
}

#[test]
fn a_deleted_file_keeps_its_last_version_and_is_a_problem_until_the_next_good_edit() {
    let desk = Desk::new(&[("b.txt", b"old")]);
    let (note, other) = (desk.loaded::<Note>("notes/a.txt"), desk.loaded("b.txt"));
    fs::remove_file(desk.root.join("notes/a.txt")).unwrap();
    desk.until_problems(1);
    desk.project.assert_said(Severity::Error, &["notes/a.txt"]);
    assert_eq!(desk.project.data(&note).0, "old");
    desk.write("b.txt", "new");
    desk.until_it_says(&other, "new");
    desk.until_problems(0);
    desk.write("notes/a.txt", "back");
    desk.until_it_says(&note, "back");
}

#[cfg(unix)]
#[test]
fn a_folder_that_is_linked_is_watched_under_both_names() {
    let desk = Desk::new(&[]);
    std::os::unix::fs::symlink("notes", desk.root.join("linked")).unwrap();
    let notes = ["notes/a.txt", "linked/a.txt"].map(|path| desk.loaded(path));
    desk.write("notes/a.txt", "new");
    notes.iter().for_each(|note| desk.until_it_says(note, "new"));
}

#[test]
fn no_thread_outlives_the_manager() {
    let desk = Desk::new(&[]);
    let note = desk.project.assets.handle::<Note>("notes/a.txt");
    until(|| matches!(desk.project.assets.poll(&note), caique_core::AssetState::Ready(_)));
    desk.write("notes/a.txt", "new");
    desk.until_it_says(&note, "new");
    // This test, the loader, a worker and the thread that reloads, which ends only once the watcher has.
    assert_eq!(Arc::strong_count(&desk.alive), 4);
    drop(desk.project);
    until(|| Arc::strong_count(&desk.alive) == 1);
}

#[test]
fn what_the_app_ignores_is_not_watched_until_an_edit_takes_it_off_the_list() {
    let app = |ignore: &str| format!(r#"{{ "main": [{{}}, {{}}], "ignore": [{ignore}] }}"#);
    let mut desk = Desk::new(&[CANARY, (".app.json", app("").as_bytes())]);
    let mut request = AssetRequest::default();
    (request.app, request.reporter) = (desk.root.clone(), Reporter::collecting());
    let store = AssetStore::new().loader(NoteLoader(desk.alive.clone(), Arc::default()));
    desk.project.assets = store.open(request).unwrap().assets;
    let manager = desk.project.assets.manager().clone();
    manager.clone().watch().unwrap();
    let note = desk.loaded::<Note>("notes/a.txt");

    desk.write(".app.json", app(r#""*.txt", "new""#));
    until(|| manager.take_reloaded().is_some());
    desk.write("notes/a.txt", "edited");
    desk.write("new/b.txt", "new");
    desk.assert_stays_silent();
    assert_eq!(desk.project.data(&note).0, "old");
    let other = desk.project.assets.handle::<Note>("new/b.txt");
    desk.project.refuses(&other, &["`new/b.txt` is ignored"]);

    desk.write(".app.json", app(""));
    desk.until_it_says(&other, "new");
}
