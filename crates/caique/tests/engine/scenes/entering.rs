//! Going from one scene to another.

use caique::core::SceneFile;
use caique::prelude::*;
use serde_json::json;

use super::{Plain, comings_and_goings, cx, enter, listening, name, pixel, probed_scene, with_app};
use crate::game::{STEP, Setup};
use crate::probe::{Log, everywhere, on_update, probed};

fn atlas() -> Setup {
    let scenes = json!({ "cave": "levels/cave.scn.json", "inn": { "name": "Inn" } });
    with_app(Setup::new(json!({ "name": "Main" })), json!({ "scenes": scenes }))
        .file("levels/cave.scn.json", r#"{ "name": "Cave", "uuid": 77 }"#)
        .wire(|engine| engine.scene("credits", |cx| Ok(Plain(cx.data.decode().unwrap_or(Color::WHITE)))))
}

#[test]
fn a_scene_is_entered_by_its_name_its_path_its_uuid_or_its_handle() {
    let mut game = atlas().start();
    let handle = game.assets().handle::<SceneFile>("main.scn.json");
    for (request, wanted) in [
        (SceneRequest::from("cave"), "Cave"),
        ("inn".into(), "Inn"),
        ("levels/cave.scn.json".into(), "Cave"),
        ("credits".into(), "credits"),
        ("77".into(), "Cave"),
        (handle.into(), "Main"),
    ] {
        cx(&mut game).enter_scene(request);
        assert_eq!(&*game.steps(1).last_frame().scene, wanted);
        assert!(!game.last_frame().loading, "a repeatable run has no loading frames");
    }
}

#[test]
fn data_reaches_the_next_scene_and_the_builder_of_a_hand_written_one() {
    let mut game = atlas().drawn().start();
    enter(&mut game, SceneRequest::new("credits").with_data("#ff8000"));
    assert_eq!(pixel(&mut game, UnitId::MAIN, 5, 5), [255, 128, 0]);
    enter(&mut game, SceneRequest::new("cave").with_data(Value::object([("coins", 3)])));
    assert_eq!(cx(&mut game).scene_data().to_string(), r#"{"coins":3}"#);
    enter(&mut game, "inn");
    assert!(cx(&mut game).scene_data().is_null());
}

#[test]
fn each_scene_starts_its_own_time_and_random_numbers_alike_in_every_repeatable_run() {
    let run = || {
        let mut game = atlas().start();
        let first = cx(game.steps(5)).random().bits();
        enter(&mut game, "cave");
        let time = cx(&mut game).time();
        assert_eq!((time.frame, time.elapsed), (1, STEP.into()));
        [first, cx(&mut game).random().bits()]
    };
    let [first, second] = run();
    assert_ne!(first, second);
    assert_eq!(run(), [first, second]);
}

#[test]
fn the_old_scene_detaches_before_the_new_one_attaches_and_the_scripts_around_them_stay() {
    let log = Log::default();
    let mut game =
        everywhere(&log, "", "resolves", "").file("next.scn.json", probed_scene("next").to_string()).start();
    game.steps(1);
    log.take();
    enter(&mut game, "next.scn.json");
    let lines = log.take();
    assert_eq!(lines[..4], ["detach entity", "detach scene", "attach next", "attach next's entity"]);
    let updates: Vec<_> = lines[4..].iter().filter_map(|line| line.strip_prefix("update ")).collect();
    assert_eq!(updates, ["app", "unit", "window", "next", "next's entity"]);
    assert_eq!(game.stop(), [""; 0]);
    assert_eq!(log.take_of("detach"), ["next's entity", "next", "window", "unit", "app"]);
}

#[test]
fn a_change_that_many_scripts_ask_for_is_made_once_and_the_last_wish_wins() {
    let log = Log::default();
    let setup = Setup::new(json!({ "root": { "children": vec![json!({ "scripts": ["Leave"] }); 5] } }))
        .file("a.scn.json", probed_scene("a").to_string())
        .file("b.scn.json", probed_scene("b").to_string());
    let setup = on_update(probed(setup, &log), "Leave", |cx, _| {
        cx.enter_scene("a.scn.json");
        cx.enter_scene("b.scn.json");
        Ok(())
    });
    setup.start().steps(4);
    let wanted = ["attach b", "attach b's entity", "detach b's entity", "detach b"];
    assert_eq!(comings_and_goings(log.take()), wanted);
}

/// Each way for a scene to be broken: what is entered, and what the message says.
const BROKEN: [(&str, &str); 7] = [
    ("cvae", "cave"),
    ("missing.scn.json", "missing.scn.json"),
    ("syntax.scn.json", "syntax.scn.json:1:"),
    ("types.scn.json", "types.scn.json:1:"),
    ("dangling.scn.json", "nobody.entt.json"),
    ("refuses", "out of ink"),
    ("panics", "out of paper"),
];

fn with_broken_scenes(setup: Setup) -> Setup {
    with_app(setup, json!({ "scenes": { "cave": {} } }))
        .file("syntax.scn.json", r#"{ "root": { "tag" "Hero" } }"#)
        .file("types.scn.json", r#"{ "scripts": ["Probe"], "root": { "transform": { "position": "up" } } }"#)
        .file("dangling.scn.json", r#"{ "root": { "children": ["nobody.entt.json"] } }"#)
        .wire(|engine| engine.scene::<Plain>("refuses", |_| Err(Error::new("out of ink"))))
        .wire(|engine| engine.scene::<Plain>("panics", |_| panic!("out of paper")))
}

#[test]
fn a_scene_that_fails_to_load_is_reported_and_the_one_before_goes_on_untouched() {
    let (log, heard) = (Log::default(), Log::default());
    let mut scene = probed_scene("main");
    scene["scripts"].as_array_mut().unwrap().push("Ear".into());
    let mut game = with_broken_scenes(listening(probed(Setup::new(scene), &log), &heard)).start();
    let hero = game.entity("main");
    log.take();
    for ((request, says), frame) in BROKEN.into_iter().zip(1..) {
        if frame % 2 == 0 {
            cx(&mut game).push_scene(request)
        } else {
            cx(&mut game).enter_scene(request)
        }
        game.steps(1).expect_problem(&[says]);
        assert_eq!(heard.take(), [format!("main SceneFailed {{ scene: {request:?} }}")]);
        assert_eq!(
            (name(&mut game), game.entity("main"), cx(&mut game).time().frame),
            ("main".into(), hero, frame)
        );
    }
    assert_eq!(comings_and_goings(log.take()), [""; 0]);
    enter(&mut game, "cave");
    assert_eq!(name(&mut game), "Unnamed Scene");
}

#[test]
fn a_broken_first_scene_stops_the_start_and_runs_no_script() {
    for (request, says) in BROKEN {
        let log = Log::default();
        let broken = || {
            let app = json!({ "scripts": ["Probe"], "scenes": { "cave": {} } });
            let mut setup = with_app(with_broken_scenes(probed(Setup::new("{}"), &log)), app);
            setup.options.scene = Some(request.into());
            setup
        };
        let mut game = broken().launch();
        assert!(!game.step(), "{request}");
        game.expect_problem(&[says]);
        assert_eq!((game.stop(), log.take()), (vec![], vec![]));
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Forward(String);

impl Script for Forward {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        cx.enter_scene(&*self.0);
        Ok(())
    }
}

#[test]
fn scenes_that_enter_others_as_they_attach_are_followed_and_a_circle_of_them_holds_up_no_frame() {
    let forward = |to: &str| json!({ "name": "On", "scripts": [{ "Forward": to }] }).to_string();
    let mut game = atlas()
        .wire(|engine| engine.script::<Forward>("Forward"))
        .file("main.scn.json", forward("a.scn.json"))
        .file("a.scn.json", forward("cave"))
        .file("ping.scn.json", forward("pong.scn.json"))
        .file("pong.scn.json", forward("ping.scn.json"))
        .start();
    assert_eq!(name(&mut game), "Cave");
    cx(&mut game).enter_scene("ping.scn.json");
    assert!(game.steps(3).is_running() && game.is_loading());
}
