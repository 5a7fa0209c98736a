//! Edits to a scene's own keys, and to scenes that are frozen or on their way in.

use std::sync::Mutex;
use std::sync::mpsc::channel;

use super::*;

fn hero(most: u32) -> Json {
    json!({ "tag": "Hero", "components": { "health": { "now": 100, "most": most } } })
}

#[test]
fn a_scenes_scripts_and_systems_come_and_go() {
    let (log, bare) = (Log::default(), json!({ "root": hero(1) }));
    let mut game = watched(setup(&bare, &log)).start();
    let player = game.entity("Hero");
    let scripts = json!([{ "Probe": { "name": "scene" } }]);
    game.edit_file(SCENE, json!({ "root": hero(1), "scripts": scripts, "systems": ["drain"] })).steps(2);
    assert_eq!((health(&mut game, player), log.take_of("update").len()), (Some([97, 1]), 3));
    game.edit_file(SCENE, bare).steps(2);
    assert_eq!((health(&mut game, player), log.take()), (Some([97, 1]), vec!["detach scene".to_owned()]));
}

#[test]
fn a_frozen_scene_takes_edits() {
    let mut game =
        start(json!({ "root": hero(1) }), &[("pause.scn.json", json!({ "root": { "tag": "Menu" } }))]);
    let player = game.entity("Hero");
    hurt(&mut game, player, 3);
    game.context(UnitId::MAIN).unwrap().push_scene("pause.scn.json");
    game.steps(1).edit_file(SCENE, json!({ "root": hero(2) })).entity("Menu");
    game.context(UnitId::MAIN).unwrap().pop_scene(Value::NULL);
    assert_eq!(health(game.steps(1), player), Some([3, 2]));
}

#[test]
fn an_edit_during_a_load_is_not_lost() {
    let ((begun, has_begun), (go_on, may_go_on)) = (channel(), channel::<()>());
    let may_go_on = Mutex::new(may_go_on);
    // The builder has the old version of the file by now.
    let ecs = Ecs::new().component::<Health>("health").setup(move |_| {
        begun.send(()).unwrap();
        _ = may_go_on.lock().unwrap().recv();
        Ok(())
    });
    let setup = watched(Setup::new(json!({ "root": hero(1) }))).wire(|engine| engine.scenes(ecs));
    let mut game = setup.timed_by(&Default::default()).launch();
    has_begun.recv().unwrap();
    assert!(game.edit_file(SCENE, json!({ "root": hero(2) })).is_loading());
    drop(go_on);
    game.play_until(|game| !game.is_loading());
    let player = game.entity("Hero");
    assert_eq!(health(&mut game, player), Some([100, 2]));
}

#[test]
fn no_watch_turns_it_off() {
    let mut setup = watched(setup(json!({ "root": hero(1) }), &Log::default()));
    setup.options.watch = false;
    let (mut deaf, mut hearing) = (setup.start(), start(json!({ "root": hero(1) }), &[]));
    deaf.write(SCENE, json!({ "root": hero(2) }).to_string());
    hearing.edit_file(SCENE, json!({ "root": hero(2) }));
    for (game, most) in [(&mut hearing, 2), (&mut deaf, 1)] {
        let player = game.steps(1).entity("Hero");
        assert_eq!(
            (health(game, player), game.assets().manager().is_watching()),
            (Some([100, most]), most == 2)
        );
    }
}

#[test]
fn the_manager_and_its_watcher_end_with_the_app() {
    let mut game = start(scene_of(json!(["hero.entt.json"])), &[("hero.entt.json", hero(1))]);
    spawn(&mut game, "hero.entt.json");
    let manager = std::sync::Arc::downgrade(game.edit_file("hero.entt.json", hero(2)).assets().manager());
    drop(game);
    let began = Instant::now();
    while manager.strong_count() > 0 {
        assert!(began.elapsed() < Duration::from_secs(30), "something still holds the manager");
        std::thread::yield_now();
    }
}
