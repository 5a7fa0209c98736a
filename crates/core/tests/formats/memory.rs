//! Assets from files in memory, with no asset module.

use std::sync::Arc;

use caique_core::{Asset, Assets, Handle, LoadContext, Loader, Mesh, Reporter, Result, Value};

/// Its own words, and then those of the next.
#[derive(serde::Deserialize)]
struct Note {
    text: String,
    next: Option<Handle<Note>>,
}

impl Asset for Note {
    const NAME: &'static str = "note";
    const SUFFIX: &'static str = ".note.json";
}

struct Notes;

impl Loader for Notes {
    type Asset = Note;
    const EXTENSIONS: &[&str] = &["txt"];

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Note>> {
        let mut note: Note = cx.decode(description)?;
        if let Some(next) = &note.next {
            note.text += &cx.assets().load(next)?.text;
        }
        Ok(Arc::new(note))
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Note>> {
        Ok(Arc::new(Note { text: cx.read_text(path)?.text().into(), next: None }))
    }
}

fn notes<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Assets {
    Assets::memory(files, [Notes.into()], Reporter::collecting())
}

fn read(assets: &Assets, path: &str) -> Result<String> {
    assets.load(&assets.handle::<Note>(path)).map(|note| note.text.clone())
}

#[test]
fn a_path_leads_beside_its_file_and_then_from_the_root() {
    let assets = notes([
        ("in/a.note.json", r#"{ "text": "a", "next": "b.note.json" }"#),
        ("in/b.note.json", r#"{ "text": "b", "next": { "text": "c", "next": "d.note.json" } }"#),
        ("b.note.json", r#"{ "text": "the wrong one" }"#),
        ("./d.note.json", r#"{ "text": "d", "next": "in/../e.txt" }"#),
        ("e.txt", "\u{feff}e"),
    ]);
    assert_eq!(read(&assets, "in/a.note.json").unwrap(), "abcde");
    assert!(assets.reporter().take().is_empty());
}

#[test]
fn an_asset_has_one_id_is_loaded_when_asked_for_and_goes_with_its_last_handle() {
    let assets = notes([("a.note.json", r#"{ "text": "a", "next": "b.txt" }"#), ("b.txt", "b")]);
    let (manager, handle) = (assets.manager(), assets.handle::<Note>("a.note.json"));
    assert_eq!(assets.handle::<Note>("res://x/../a.note.json").key(), handle.key());
    assert_eq!(manager.loaded_count(), 0);
    assets.load(&handle).unwrap();
    assert_eq!(manager.dependencies(handle.key().id()), assets.resolve_any(&"b.txt".into()).unwrap());
    manager.maintain();
    assert_eq!(manager.loaded_count(), 2);
    drop(handle);
    manager.maintain();
    assert_eq!(manager.loaded_count(), 0);
    assert_eq!(read(&assets, "a.note.json").unwrap(), "ab");
}

#[test]
fn each_mistake_is_an_error_that_is_reported_once() {
    for (text, wanted) in [
        (r#"{ "text": "", "next": "c.txt" }"#, ["a.note.json:1:23", "`b.txt`"]),
        (r#"{ "text": "", "next": "../b.txt" }"#, ["a.note.json:1:23", "`../b.txt`"]),
        (r#"{ "text": "", "next": 7 }"#, ["a.note.json:1:23", "expected a path"]),
        (r#"{ "text": "", "next": "a.note.json" }"#, ["a.note.json", "needs itself"]),
        (r#"{ "text": 1 }"#, ["a.note.json:1:11", "string"]),
        (r#""b.txt""#, ["a.note.json:1:1", "expected an object"]),
    ] {
        let assets = notes([("a.note.json", text), ("b.txt", "")]);
        let error = read(&assets, "a.note.json").unwrap_err().to_string();
        assert!(wanted.iter().all(|part| error.contains(part)), "{error}");
        assert_eq!(assets.reporter().take().len(), 1, "{text}");
    }
    let assets = notes([("a.obj", "")]);
    let error = assets.load(&assets.handle::<Mesh>("a.obj")).unwrap_err();
    assert_eq!(error.message(), "cannot load this mesh: it has no loader");
}

#[test]
fn a_chain_too_long_for_the_stack_is_refused() {
    let link =
        |at| (format!("{at}.note.json"), format!(r#"{{ "text": "", "next": "{}.note.json" }}"#, at + 1));
    let error = read(&notes((0..5000).map(link)), "0.note.json").unwrap_err();
    assert!(error.message().contains("the limit of 64"), "{error}");
}
