//! Editing scripts while they run.

use std::time::Duration;

use super::*;
use crate::reload::watched;

/// The last line that is logged in two more frames.
fn last_after(game: &mut Game, log: &Log) -> String {
    game.steps(2);
    log.take().pop().unwrap_or_default()
}

#[test]
fn a_reload_keeps_state_and_updates_the_fields_that_were_at_their_defaults() {
    let log = Log::default();
    let body = |word: &str| {
        format!("function S:on_attach() log('attached') end function S:on_edit() self.edits += 1 end
            function S:on_update() self.frames += 1 self.stats.life = 1
                log('{word}', self.frames > 1, self.speed, self.given, self.stats.life, self.stats.most, self.old, self.new, self.edits) end")
    };
    let children = json!([{ "scripts": [{ "hero.luau": { "given": 1 } }] }]);
    let first = script(
        "frames = 0, edits = 0, speed = 1, given = 1, old = 1, stats = { life = 5, most = 5 }",
        &body("one"),
    );
    let mut game = watched(setup(children, &log).file("hero.luau", first)).start();
    assert_eq!(last_after(&mut game, &log), "one true 1 1 1 5 1 null 0");
    let second = script(
        "frames = -99, edits = 0, speed = 2, given = 2, new = 3, stats = { life = 9, most = 9 }",
        &body("two"),
    );
    game.edit_file("hero.luau", second);
    assert_eq!(log.take(), ["two true 2 1 1 9 null 3 1"]);
}

#[test]
fn an_edit_to_a_parameter_changes_that_field_alone() {
    let log = Log::default();
    let body = "function S:on_attach() self.speed, self.life, self._act = 50, 50, print end
        function S:on_edit() log(self.speed, self.life, self._act == print) end";
    let children = |speed| json!([{ "scripts": [{ "hero.luau": { "speed": speed, "life": 2 } }] }]);
    let mut game =
        watched(setup(children(2), &log).file("hero.luau", script("speed = 1, life = 1", body))).start();
    game.edit_file("main.scn.json", scene_of(children(3)));
    assert_eq!(log.take(), ["3 50 true"]);
}

#[test]
fn an_edit_to_a_module_reaches_every_script_that_requires_it_wherever_that_is_attached() {
    let log = Log::default();
    let body = "local rules = require('rules') S.speed = rules.speed
        function S:on_update() log(self.entity ~= nil, rules.speed, self.speed) end";
    let setup = hero("", body, &log)
        .file("game.app.json", app(json!({ "scripts": ["Log", "hero.luau"] })))
        .file("rules.luau", "return { speed = require('base') * 2 }")
        .file("base.luau", "return 1");
    watched(setup).start().edit_file("base.luau", "return 4");
    assert_eq!(log.take(), ["false 8 8", "true 8 8"]);
}

#[test]
fn a_script_that_failed_or_never_worked_comes_to_life_when_it_is_mended() {
    let good = script(
        "n = 0",
        "function S:on_attach() log('attached') end function S:on_update() log('on', self.n) end",
    );
    let updating = |code: &str| script("n = 0", &format!("function S:on_update() self.n += 1 {code} end"));
    for (broken, heard) in [
        (Some(updating("error('no')")), &["on 1"][..]),
        (Some(updating("while true do end")), &["on 1"]),
        (Some(updating("buffer.create(2 ^ 30)")), &["attached", "on 0"]),
        (Some(script("", "function S:on_attach() error('no') end")), &["attached", "on 0"]),
        (Some("return (".into()), &["attached", "on 0"]),
        (Some("error('no')".into()), &["attached", "on 0"]),
        (None, &["attached", "on 0"]),
    ] {
        let log = Log::default();
        let luau = caique::luau::Luau::new().with_time_limit(Duration::from_millis(100));
        let setup = setup(json!([{ "scripts": ["hero.luau"] }]), &log).wire(|engine| engine.language(luau));
        let mut game =
            watched(broken.iter().fold(setup, |setup, text| setup.file("hero.luau", text.as_str()))).start();
        game.steps(3).expect_problem(&["hero.luau"]);
        game.edit_file("hero.luau", &good);
        assert_eq!(log.take(), heard, "{broken:?}");
    }
}

#[test]
fn a_broken_save_keeps_the_last_good_version_and_shows_its_error() {
    let log = Log::default();
    let body = "local word = require('word').text function S:on_update() log(word) end";
    let mut game = watched(hero("", body, &log).file("word.luau", "return { text = 'good' }")).start();
    for (file, text, wanted) in [
        ("hero.luau", "return (", "hero.luau:1"),
        ("hero.luau", "\nerror('no')", "hero.luau:2"),
        ("word.luau", "return nil", "attempt to index nil"),
    ] {
        let good = std::fs::read_to_string(game.path(file)).unwrap();
        game.edit_file(file, text).play_until(|game| game.overlaid() == 1);
        game.expect_problem(&[wanted]);
        assert_eq!(last_after(&mut game, &log), "good");
        assert_eq!(game.edit_file(file, good).overlaid(), 0);
    }
}

#[test]
fn hooks_and_funcs_come_and_go_with_an_edit() {
    let log = Log::default();
    let mut game = watched(hero("funcs = { 'old' }", "function S:old() end", &log)).start();
    let entity = game.steps(2).entity("Hero");
    game.edit_file(
        "hero.luau",
        script(
            "funcs = { 'new' }",
            "function S:new() return 1 end function S:on_update(dt) log(dt * 32) end",
        ),
    );
    assert_eq!(log.take(), ["1"]);
    let entities = game.entities().unwrap();
    assert!(
        entities.call(Some(entity), "new", &[]).is_ok() && entities.call(Some(entity), "old", &[]).is_err()
    );
}

#[test]
fn a_script_goes_with_its_scene_along_with_its_assets_and_comes_back_as_it_was_edited_meanwhile() {
    let text = |word: &str| {
        script(
            "shot = asset('shot.entt.json')",
            &format!("function S:on_attach() self.entity.tag = require('word') .. '{word}' end"),
        )
    };
    let scenes = json!({ "empty": {}, "armed": "armed.scn.json" });
    let keys = json!({ "scenes": scenes, "loading-policy": "scene", "unloading-policy": "scene" });
    let setup = setup(json!([]), &Log::default())
        .file("game.app.json", app(keys))
        .file("armed.scn.json", r#"{ "root": { "scripts": ["gun.luau"] } }"#)
        .file("gun.luau", text("1"))
        .file("word.luau", "return 'a'")
        .file("shot.entt.json", "{}");
    let mut game = watched(setup).start();
    let enter = |game: &mut Game, name: &str| {
        game.context(UnitId::MAIN).unwrap().enter_scene(name);
        game.steps(3).last_frame().assets
    };
    let without = enter(&mut game, "empty");
    assert_eq!(enter(&mut game, "armed"), without + 3);
    game.entity("a1");
    assert_eq!(enter(&mut game, "empty"), without);
    game.write("word.luau", "return 'b'");
    game.edit_file("gun.luau", text("2"));
    enter(&mut game, "armed");
    game.entity("b2");
}

#[test]
fn a_timer_whose_method_is_misspelled_for_a_while_goes_on_when_that_is_mended() {
    let log = Log::default();
    let naming = |name: &str| {
        let body = format!(
            "function S:on_attach() time.every(0, 'tick', 'every') end function S:{name}(word) log(word) end"
        );
        script("", &body)
    };
    let mut game = watched(hero("", "", &log).file("hero.luau", naming("tick"))).start();
    assert_eq!(last_after(&mut game, &log), "every");
    game.edit_file("hero.luau", naming("tik")).steps(3);
    game.expect_problem(&["warning", "waits for its method", "`tik`", "hero.luau:1"]);
    assert_eq!(log.take(), [""; 0]);
    game.edit_file("hero.luau", naming("tick")).steps(1);
    assert_eq!(log.take(), ["every", "every"]);
}

#[test]
fn instances_that_were_refused_attach_once_when_their_script_comes_to_accept_them() {
    let log = Log::default();
    let text = |keys: &str| script(keys, "function S:on_attach() log(self.entity ~= nil, self.t) end");
    let scene = |second: Json| {
        let children = json!([{ "scripts": ["a.luau"] }, { "scripts": [second] }]);
        json!({ "scripts": ["a.luau"], "root": { "children": children } }).to_string()
    };
    let setup = setup(json!([]), &log)
        .file("main.scn.json", scene(json!("a.luau")))
        .file("a.luau", text("t = 1, required = { 't' }"));
    let mut game = watched(setup).start();
    assert_eq!((game.steps(1).problems().len(), log.take().len()), (3, 0));
    game.edit_file("main.scn.json", scene(json!({ "a.luau": { "t": 2 } })));
    assert_eq!(log.take(), ["true 2"]);
    game.problems();
    game.edit_file("a.luau", text("t = 1")).steps(2);
    assert_eq!(log.take(), ["false 1", "true 1"]);
}
