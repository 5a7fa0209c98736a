//! When assets are loaded and freed, seen through a game's own kind of asset.

use std::sync::{Arc, Mutex, Weak};

use caique::core::{Asset, AssetState, LoadContext, Loader, ManualClock};
use caique::prelude::*;
use serde_json::json;

use super::{Gate, Plain, cx, enter, step_until, with_app};
use crate::game::{Game, Setup};

#[derive(Deserialize)]
struct Tune {
    name: String,
    /// Held, so that it stays while this one does.
    #[serde(default, rename = "intro")]
    _intro: Option<Handle<Tune>>,
}

impl Asset for Tune {
    const NAME: &'static str = "tune";
    const SUFFIX: &'static str = ".tune.json";
}

/// A tune's name, and its data for as long as that is in memory.
type Load = (String, Weak<Tune>);

/// The loader, and its record of every load.
#[derive(Clone, Default)]
struct Tunes {
    loads: Arc<Mutex<Vec<Load>>>,
    /// The tune `slow` waits for it.
    gate: Gate,
}

impl Loader for Tunes {
    type Asset = Tune;

    fn load(&self, description: &Value, cx: &LoadContext) -> Result<Arc<Tune>> {
        let tune: Arc<Tune> = Arc::new(cx.decode(description)?);
        if tune.name == "slow" {
            self.gate.pass();
        }
        self.loads.lock().unwrap().push((tune.name.clone(), Arc::downgrade(&tune)));
        Ok(tune)
    }
}

impl Tunes {
    /// A name for each time that a tune was loaded, sorted.
    fn loaded(&self) -> String {
        self.list(|_| true)
    }

    fn list(&self, is_listed: impl Fn(&Weak<Tune>) -> bool) -> String {
        let loads = self.loads.lock().unwrap();
        let mut names: Vec<_> =
            loads.iter().filter(|(_, tune)| is_listed(tune)).map(|(name, _)| &**name).collect();
        names.sort_unstable();
        names.join(" ")
    }

    /// Expects exactly these in memory. Their data is dropped on another thread, so that may take a moment.
    #[track_caller]
    fn expect_alive(&self, game: &mut Game, wanted: &str) {
        let alive = || self.list(|tune| tune.strong_count() > 0);
        step_until(game.steps(2), |_| {
            alive().split_whitespace().all(|name| wanted.split(' ').any(|kept| kept == name))
        });
        assert_eq!(alive(), wanted);
    }
}

/// A component.
#[derive(Default, Serialize, Deserialize)]
struct Hums(Vec<Handle<Tune>>);

/// A script that names prefabs and tunes, and does nothing with them.
#[derive(Default, Serialize, Deserialize)]
struct Nest {
    eggs: Vec<Handle<Prefab>>,
    tunes: Vec<Handle<Tune>>,
}

impl Script for Nest {}

fn hums(name: &str) -> serde_json::Value {
    json!({ "tag": name, "components": { "hums": [format!("{name}.tune.json")] } })
}

const TUNES: [&str; 9] = ["a", "b", "both", "chick", "intro", "pre", "script", "slow", "stray"];

/// The main scene reaches `a`, its `intro` and `both`, `pre` by `preload`, and `script` and a prefab's `chick`
/// only through a script. The scene `b` reaches `b` and `both`. Nothing reaches `stray`.
fn game(loading: &str, unloading: &str, tunes: &Tunes) -> Setup {
    let nest = json!({ "tag": "nest", "scripts": [{ "Nest": { "eggs": ["egg.entt.json"], "tunes": ["script.tune.json"] } }] });
    let main =
        json!({ "preload": ["pre.tune.json"], "root": { "children": [hums("a"), hums("both"), nest] } });
    let scenes = json!({ "b": "b.scn.json", "blank": {} });
    let app = json!({ "loading-policy": loading, "unloading-policy": unloading, "scenes": scenes });
    let file =
        |setup: Setup, name| setup.file(&format!("{name}.tune.json"), json!({ "name": name }).to_string());
    TUNES
        .into_iter()
        .fold(with_app(Setup::new(main), app), file)
        .file("a.tune.json", r#"{ "name": "a", "uuid": 9, "intro": "intro.tune.json" }"#)
        .file("egg.entt.json", json!({ "children": [hums("chick")] }).to_string())
        .file("b.scn.json", json!({ "root": { "children": [hums("b"), hums("both")] } }).to_string())
        .wire(|engine| engine.loader(tunes.clone()).script::<Nest>("Nest"))
        .wire(|engine| engine.scenes(Ecs::new().component::<Hums>("hums")))
}

/// Uses each tune that an entity hums, as a game would, until it is there.
fn play_all(game: &mut Game) {
    step_until(game, |game| {
        let (assets, mut cx, mut is_ready) = (game.assets().clone(), cx(game), true);
        cx.world().unwrap().read::<&Hums>().for_each(|hums| {
            is_ready &= hums.0.iter().all(|tune| matches!(assets.poll(tune), AssetState::Ready(_)));
        });
        is_ready
    });
}

fn despawn(game: &mut Game, tag: &str) {
    let entity = game.entity(tag);
    game.entities().unwrap().despawn(entity);
}

fn without(names: &str, gone: &str) -> String {
    names.split(' ').filter(|name| gone.split(' ').all(|other| other != *name)).collect::<Vec<_>>().join(" ")
}

fn tour(loading: &str, unloading: &str, is_timed: bool) {
    println!("loading `{loading}`, unloading `{unloading}`, timed: {is_timed}");
    let tunes = Tunes::default();
    let setup = game(loading, unloading, &tunes);
    let mut game = if is_timed { setup.timed_by(&ManualClock::default()).launch() } else { setup.start() };
    if is_timed {
        step_until(&mut game, |game| !game.is_loading());
    }
    let (at_first, once_played) = match loading {
        "app" => ("a b both chick intro pre script", "a b both chick intro pre script"),
        "scene" => ("a both chick intro pre script", "a both chick intro pre script"),
        _ => ("pre", "a both pre"),
    };
    assert_eq!(tunes.loaded(), at_first);
    play_all(&mut game);
    tunes.expect_alive(&mut game, once_played);

    despawn(&mut game, "a");
    let left = without(once_played, if unloading == "unused" { "a intro" } else { "" });
    tunes.expect_alive(&mut game, &left);
    despawn(&mut game, "nest");
    let left = without(&left, if unloading == "unused" { "chick script" } else { "" });
    tunes.expect_alive(&mut game, &left);

    enter(&mut game, "b");
    let all = if loading == "lazy" { "a b both pre" } else { "a b both chick intro pre script" };
    assert_eq!(tunes.loaded(), if loading == "lazy" { once_played } else { all });
    play_all(&mut game);
    tunes.expect_alive(&mut game, if unloading == "app" { all } else { "b both" });
    enter(&mut game, "blank");
    tunes.expect_alive(&mut game, if unloading == "app" { all } else { "" });
    assert_eq!(tunes.loaded(), all, "each was loaded once");

    enter(&mut game, "b");
    play_all(&mut game);
    assert_eq!(
        tunes.loaded(),
        if unloading == "app" { all.into() } else { all.replace("b both", "b b both both") }
    );
    assert_eq!(game.stop(), [""; 0]);
    let start = std::time::Instant::now();
    while !tunes.list(|tune| tune.strong_count() > 0).is_empty() {
        assert!(start.elapsed() < super::PATIENCE, "assets outlive the app");
        std::thread::yield_now();
    }
}

#[test]
fn all_nine_pairs_load_and_free_what_they_promise() {
    for loading in ["app", "scene", "lazy"] {
        for unloading in ["app", "scene", "unused"] {
            tour(loading, unloading, false);
            tour(loading, unloading, true);
        }
    }
}

#[test]
fn a_slow_asset_holds_up_the_scene_that_reaches_it_or_when_lazy_only_itself_and_never_a_frame() {
    for loading in ["scene", "lazy"] {
        let tunes = Tunes::default();
        let setup =
            game(loading, "app", &tunes).file("slow.scn.json", json!({ "root": hums("slow") }).to_string());
        let mut game = setup.timed_by(&ManualClock::default()).start();
        cx(&mut game).enter_scene("slow.scn.json");
        step_until(&mut game, |game| !game.is_loading() || cx(game).loading_progress() >= Some(0.4));
        let slow = game.assets().handle::<Tune>("slow.tune.json");
        for _ in 0..20 {
            step_until(&mut game, |game| loading == "scene" || !game.is_loading());
            assert!(matches!(game.assets().poll(&slow), AssetState::Loading));
            assert_eq!(game.is_loading(), loading == "scene");
        }
        tunes.gate.open();
        step_until(&mut game, |game| !game.is_loading());
        play_all(&mut game);
    }
}

#[test]
fn an_asset_is_loaded_once_however_it_is_named() {
    let tunes = Tunes::default();
    let names = json!(["a.tune.json", "res://a.tune.json", "./x/../a.tune.json", ".\\a.tune.json", 9, "9",
        { "name": "inlined" }, { "name": "inlined" }]);
    let children = json!([{ "components": { "hums": names } }, "x/far.entt.json"]);
    let setup = game("scene", "unused", &tunes)
        .file("main.scn.json", json!({ "preload": [9], "root": { "children": children } }).to_string())
        .file(
            "x/far.entt.json",
            r#"{ "components": { "hums": ["../a.tune.json", { "name": "inlined" }] } }"#,
        );
    play_all(&mut setup.start());
    assert_eq!(tunes.loaded(), "a inlined intro");
}

#[test]
fn what_a_scene_names_as_it_plays_is_its_own_and_stays_while_it_is_frozen_or_shared_with_another_unit() {
    let tunes = Tunes::default();
    let mut game = game("scene", "scene", &tunes).start();
    enter(&mut game, "b");
    let assets = cx(&mut game).assets().clone();
    assets.load(&assets.handle::<Tune>("stray.tune.json")).unwrap();
    drop(assets);
    cx(&mut game).push_scene("blank");
    tunes.expect_alive(&mut game, "b both stray");

    let request = UnitRequest::new(game.assets().handle("main.wndw.json"), "b");
    let other = cx(&mut game).open_unit(request);
    enter(game.steps(1), "blank");
    tunes.expect_alive(&mut game, "b both");
    cx(&mut game).close_unit(other);
    tunes.expect_alive(&mut game, "");
}

#[test]
fn a_script_that_outlasts_a_scene_does_not_hold_its_assets() {
    let tunes = Tunes::default();
    let mut game = game("scene", "scene", &tunes)
        .file("main.wndw.json", r#"{ "scripts": ["lasting.luau"] }"#)
        .file("lasting.luau", "return {}")
        .file("main.scn.json", r#"{ "preload": ["egg.entt.json"] }"#)
        .start();
    tunes.expect_alive(&mut game, "chick");
    enter(&mut game, "blank");
    tunes.expect_alive(&mut game, "");

    cx(&mut game).push_scene("b");
    tunes.expect_alive(game.steps(1), "b both");
    let _kept = cx(&mut game).decoder();
    cx(&mut game).pop_scene(());
    tunes.expect_alive(&mut game, "");
}

#[test]
fn preload_follows_a_prefab_even_when_loading_is_lazy() {
    let tunes = Tunes::default();
    let setup = game("lazy", "unused", &tunes).file("main.scn.json", r#"{ "preload": ["egg.entt.json"] }"#);
    let mut game = setup.start();
    assert_eq!(tunes.loaded(), "chick");
    tunes.expect_alive(&mut game, "chick");
}

#[test]
fn what_a_hand_written_scene_names_is_loaded_as_it_is_entered_and_not_surveyed_before() {
    let tunes = Tunes::default();
    let setup = game("app", "scene", &tunes).wire(|engine| {
        engine.scene("own", |cx| {
            cx.assets().handle::<Tune>("stray.tune.json");
            Ok(Plain(Color::WHITE))
        })
    });
    let mut game = setup.start();
    assert!(!tunes.loaded().contains("stray"));
    enter(&mut game, "own");
    // `b` is still waiting for its scene.
    tunes.expect_alive(&mut game, "b stray");
}
