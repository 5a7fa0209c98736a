//! What a mistake in a script looks like.

use caique::core::Engine;

use super::*;

#[test]
fn an_error_gives_the_file_the_line_and_the_entity_once_and_the_rest_goes_on() {
    let log = Log::default();
    let body = "local function step(self)\n    return self.sped * 2\nend\nfunction S:on_update()\n    step(self)\nend";
    let children =
        json!([{ "tag": "Hero", "scripts": ["hero.luau", "other.luau"] }, { "scripts": ["hero.luau"] }]);
    let mut game = setup(children, &log)
        .file("hero.luau", script("speed = 1", body))
        .file("other.luau", script("", "function S:on_update() log('on') end"))
        .start();
    game.steps(3).expect_problem(&[
        "script `hero.luau` on entity `Hero`",
        "attempt to perform arithmetic (mul) on nil and number",
        "hero.luau:3:5",
        "3 |     return self.sped * 2",
        "called from hero.luau:6",
        "did you mean `speed`?",
    ]);
    assert_eq!(log.take().len(), 3);
}

#[test]
fn a_slip_is_named_with_what_was_meant() {
    for (code, parts) in [
        ("print(me.postion)", &["unknown member `postion`", "did you mean `position`?"][..]),
        ("print(me.velocity)", &[":get(\"velocity\")"]),
        ("me.alive = false", &["`alive` of an entity cannot be set"]),
        ("me.position = 3", &["`position`: expected a vector, found the number 3"]),
        ("me.position /= 0", &["expected a finite vector, found the vector [NaN"]),
        (
            "me:set('velocity', { linear = vector.normalize(vector.zero) })",
            &["at `linear`: expected a finite vector", "`vector.normalize` of a zero vector is NaN"],
        ),
        ("me:set('velocity', { angular = { 0, math.huge, 0 } })", &["at `angular[2]`", "the number inf"]),
        ("me:set('velocity', { linear = { 0, 1e39, 0 } })", &["at `linear[2]`: expected a finite number"]),
        (
            "me:set('shape', { radius = 0 / 0 })",
            &["at `radius`: expected a finite number, found the number NaN"],
        ),
        (
            "world.spawn({ transform = { position = vector.one / 0 } })",
            &["at `transform.position`", "finite"],
        ),
        ("me:set('collider', { radius = 8 })", &["warning", "`box` does not use `radius`"]),
        ("me:call('jump')", &["unknown func `jump`", "list it in `funcs`"]),
        ("wait(1)", &["`time.after("]),
        ("world:spawn('p.entt.json')", &["`world.spawn` is not a method", "dot"]),
        ("sound.stop_music()", &["`sound.music():stop(fade)`"]),
        ("sound.stop()", &["`:stop(fade)`"]),
        ("me.position:magnitude()", &["`vector.magnitude(v)`"]),
        ("print(me.position.Unit)", &["`vector.normalize(v)`"]),
        ("me.position.y = 3", &["vector.create"]),
        ("me.despawn()", &["`despawn` is a method", "colon"]),
        ("world:find('x')", &["`world.find` is not a method", "dot"]),
        ("window:close()", &["`window.close` is not a method"]),
        ("world.raise('a', 1, 2)", &["`world.raise` takes at most 2 arguments, and is given 3"]),
        ("me:despawn(true)", &["`entity:despawn` takes no arguments, and is given 1"]),
        ("asset('hero.luau', nil, 1, nil)", &["`asset` takes at most 1 argument, and is given 3"]),
        ("string.find({}, 'a')", &["invalid argument #1 to 'find'"]),
        ("wrold.find('x')", &["unknown global `wrold`", "did you mean `world`?"]),
        ("local speed = 1 print(sped)", &["did you mean `speed`?"]),
        ("input.isDown('W')", &["`input`: unknown function `isDown`", "did you mean `is_down`?"]),
        ("input.is_down('Spaec')", &["unknown action or button `Spaec`", "did you mean `Space`?"]),
        ("input.vector('walk')", &["action `walk`"]),
        ("print(os.time())", &["sandboxed"]),
        ("me:get('velocty')", &["did you mean `velocity`?"]),
        ("me:set('velocity', { liner = vector.one })", &["warning", "did you mean `linear`?"]),
        ("me:play_clip('a', { fad = 1 })", &["argument 2 of `entity:play_clip`", "did you mean `fade`?"]),
        ("world.raise('a', { b = { print } })", &["at `b[1]`: a function cannot be passed"]),
        ("local t = {} t.t = t world.raise('a', t)", &["nested deeper than the limit"]),
        ("color.rgb(255, 0, 0)", &["argument 1 of `color.rgb`", "from 0 to 1"]),
        ("draw.circle(vector.zero, 1, '#ffffff')", &["only in `on_draw`"]),
        ("me:despawn() print(me.position)", &["despawned has no `position`", "`alive`"]),
        ("self:jupm()", &["did you mean `jump`?"]),
        ("error({})", &["a table was raised"]),
        ("coroutine.wrap(function() error('inner') end)()", &["failed: inner"]),
        ("string.format('%d', 'x')", &["invalid argument #2"]),
        ("require('../../secret')", &["outside the asset root"]),
    ] {
        let body =
            format!("function S:jump() end function S:on_update() local me = self.entity\n{code}\nend");
        let mut game = hero("", &body, &Log::default()).start();
        let problems = game.steps(2).problems();
        let is_right =
            |problem: &String| parts.iter().chain(&["hero.luau:3:"]).all(|part| problem.contains(part));
        assert!(!problems.is_empty() && problems.iter().all(is_right), "{code}:\n{}", problems.join("\n"));
    }
}

#[test]
fn a_file_that_is_no_script_says_why_once_and_the_game_starts() {
    for (text, parts) in [
        ("local S = {}\nfunction S:on_update(\nreturn S", &["hero.luau:3", "expected"][..]),
        ("local S = {}\n", &["must return a table, and this returns nil"]),
        ("local S = {}\nlocal x = math.random()\nreturn S", &["hero.luau:2", "not at the top of a file"]),
        ("return {\n entity = 1 }", &["hero.luau:2", "`entity` cannot be a default"]),
        ("return { hurt = print,\n funcs = { 'hrut' } }", &["hero.luau:2", "did you mean `hurt`?"]),
        (
            "local S = {}\nfunction S:onUpdate() end return S",
            &["warning", "hero.luau:2", "did you mean `on_update`?"],
        ),
        (
            "local S = {}\nfunction S:on_collision_entered() end return S",
            &["warning", "`resolve_event`?", "`kind`"],
        ),
        ("local S = {}\nfunction S:on_collision() end return S", &["warning", "`resolve_event`?"]),
        ("local S = {}\nfunction S:OnDestroy() end return S", &["warning", "`on_detach`?"]),
        (
            "local a = require('a') return {}",
            &["modules require each other: a.luau -> b.luau -> a.luau", "b.luau:1"],
        ),
        ("\nreturn { x = asset('gone.png') }", &["gone.png", "hero.luau:2"]),
        ("\nreturn require('gone')", &["gone.luau", "hero.luau:2"]),
    ] {
        let children = json!([{ "scripts": ["hero.luau"] }, { "scripts": ["hero.luau"] }]);
        let setup = Setup::new(scene_of(children)).file("hero.luau", text);
        setup
            .file("a.luau", "return require('b')")
            .file("b.luau", "return require('a')")
            .start()
            .steps(2)
            .expect_problem(parts);
    }
    let mut game =
        Setup::new(scene_of(json!([{ "scripts": ["hreo.luau"] }]))).file("hero.luau", "return {}").start();
    game.steps(2).expect_problem(&["hreo.luau", "main.scn.json:1", "hero.luau"]);
}

#[test]
fn check_compiles_every_file_and_reads_parameters_and_runs_no_hook() {
    let problems = Setup::new(scene_of(json!([{ "scripts": [{ "hero.luau": { "sped": 1 } }] }])))
        .file("hero.luau", script("speed = 1", "function S:on_attach() error('ran') end"))
        .file("unused/broken.luau", "\nlocal = 3")
        .file("unused/needy.luau", "return function() return asset('gone.png') end")
        .file("caique.d.luau", "declare world: {}")
        .problems_of(Engine::check);
    let mut places: Vec<_> =
        problems.iter().map(|problem| problem.location().unwrap().source().path()).collect();
    places.sort_unstable();
    assert_eq!(places, ["main.scn.json", "unused/broken.luau", "unused/needy.luau"], "{problems:?}");
}

#[test]
fn what_fails_after_the_call_has_returned_still_points_at_its_line() {
    for (code, said) in [
        ("self.entity:add_script('needy.luau')", "the required key `t` is missing"),
        ("self.entity:add_script('needy.luau', {})", "the required key `t` is missing"),
        ("self.entity:add_script('nedy' .. string.lower('.LUAU'))", "nedy.luau"),
        ("self.entity:add_script('Nobody')", "unknown script"),
        ("scene.enter('nope')", "unknown scene"),
        ("scene.push('nope')", "unknown scene"),
        ("units.open({}, 'nope')", "unknown scene"),
        ("saves.load('nope')", "nope"),
    ] {
        let setup = hero("", &format!("function S:on_attach() {code} end"), &Log::default());
        let mut game = setup.file("needy.luau", script("t = 1, required = { 't' }", "")).start();
        game.steps(3).expect_problem(&[said, "hero.luau:2"]);
    }
}
