//! Funcs, both ways between Luau and Rust.

use super::*;

const BODY: &str = "function S:hurt(amount, from)
        self.life -= amount
        self.entity.position += from
        self.entity:raise('ouch')
        return { life = self.life, by = self.entity }
    end
    function S:frame() return time.frame() end
    function S:down(n) return if n == 0 then time.frame() else 1 + world.call('bounce', self.entity, n - 1) end
    function S:wrong() return self.life .. {} end
    function S:resolve_event(event) log(event.name) end";

fn started(log: &Log) -> (Game, Entity) {
    let mut game = hero("life = 10, funcs = { 'hurt', 'frame', 'down', 'wrong' }", BODY, log).start();
    game.entities()
        .unwrap()
        .world()
        .unwrap()
        .add_func("bounce", |world, arguments| world.call(arguments[0].as_entity(), "down", &arguments[1..]));
    let entity = game.steps(2).entity("Hero");
    (game, entity)
}

#[test]
fn rust_calls_a_luau_func_with_or_without_a_context() {
    let log = Log::default();
    let (mut game, entity) = started(&log);
    let arguments = [3.into(), Vec3::X.into()];
    let first = game.entities().unwrap().call(Some(entity), "hurt", &arguments).unwrap();
    let second = game.context(UnitId::MAIN).unwrap().call(Some(entity), "hurt", &arguments).unwrap();
    assert_eq!(
        [first.field("life"), second.field("life"), second.field("by")],
        [Some(7.into()), Some(4.into()), Some(entity.into())]
    );
    assert_eq!(game.position_of("Hero"), Vec3::X * 2.0);

    assert_eq!(game.context(UnitId::MAIN).unwrap().call(Some(entity), "frame", &[]).unwrap(), 2.into());
    let error = game.entities().unwrap().call(Some(entity), "frame", &[]).unwrap_err().to_string();
    assert!(error.contains("`time.frame` needs a context") && error.contains("Context::call"), "{error}");
    game.steps(1);
    assert_eq!(log.take(), ["ouch", "ouch"]);
}

#[test]
fn calls_go_back_and_forth_and_keep_their_context() {
    let (mut game, entity) = started(&Log::default());
    let mut cx = game.context(UnitId::MAIN).unwrap();
    assert_eq!(cx.call(Some(entity), "down", &[20.into()]).unwrap(), 22.into());
    let error = cx.call(Some(entity), "down", &[(-1).into()]).unwrap_err().to_string();
    assert!(
        error.contains("stack overflow") && error.contains("hero.luau:9") && error.lines().count() < 20,
        "{error}"
    );
    assert_eq!(cx.call(Some(entity), "down", &[1.into()]).unwrap(), 3.into());
}

#[test]
fn the_error_of_a_func_goes_to_its_caller() {
    let (mut game, entity) = started(&Log::default());
    let error = game.entities().unwrap().call(Some(entity), "wrong", &[]).unwrap_err().to_string();
    assert!(error.contains("attempt to concatenate") && error.contains("hero.luau:10"), "{error}");
}

#[test]
fn a_scene_script_offers_its_funcs_to_the_world_even_from_inside_a_coroutine() {
    let log = Log::default();
    let scene = json!({ "scripts": ["score.luau"], "root": { "scripts": ["hero.luau"] } });
    let setup = hero("", "", &log).file("main.scn.json", scene.to_string()).file(
        "score.luau",
        script("total = 0, funcs = { 'add' }", "function S:add(n) self.total += n return self.total end"),
    );
    let code =
        "local next = coroutine.wrap(function() while true do coroutine.yield(world.call('add', 2)) end end)
        assert(next() == 2 and next() == 4)
        local ok, message = pcall(world.call, 'ad')
        assert(not ok and message:match('^hero.luau:%d+: unknown func `ad`'), message)";
    run_in(setup, code, &log);
}

#[test]
fn a_rust_func_that_panics_is_an_error_to_the_script() {
    let log = Log::default();
    let mut game = hero("", "function S:on_update() log(pcall(world.call, 'boom')) end", &log).start();
    game.entities().unwrap().world().unwrap().add_func("boom", |_, _| panic!("no"));
    game.steps(1);
    assert_eq!(log.take(), ["false hero.luau:2: panicked: no"]);
}

#[test]
fn on_another_thread_a_luau_func_is_an_error() {
    let (mut game, entity) = started(&Log::default());
    let world = game.entities().unwrap().world().unwrap();
    let answer = std::thread::scope(|scope| scope.spawn(|| world.call(entity, "frame", &[])).join().unwrap());
    assert!(answer.unwrap_err().message().contains("own thread"));
}

#[test]
fn an_app_script_offers_its_funcs_to_every_scene() {
    let adds = "function S:on_attach() self.total = world.call('add', 2) if scene.name() ~= 'Next' then scene.enter('next') end end
        function S:on_update() self.entity.position = vector.one * self.total end";
    let next = json!({ "name": "Next", "root": { "tag": "Second", "scripts": ["hero.luau"] } });
    let mut game = hero("", adds, &Log::default())
        .file("game.app.json", app(json!({ "scripts": ["score.luau"], "scenes": { "next": next } })))
        .file(
            "score.luau",
            script("total = 0, funcs = { 'add' }", "function S:add(n) self.total += n return self.total end"),
        )
        .start();
    assert_eq!(game.steps(2).position_of("Second"), Vec3::splat(4.0));
}

#[test]
fn every_order_to_a_despawned_entity_does_nothing() {
    run("local gone = world.spawn() gone:despawn()
        for _, it in { gone, world.none } do
            assert(it:call('hurt', 1) == nil)
            it.position, it.rotation, it.scale, it.tag, it.active, it.parent = vector.one, vector.one, vector.one, 'a', true, me
            it:rotate(vector.one, 1) it:look_at(vector.one) it:despawn() it:raise('a') it:add_script('hero.luau')
            it:set('velocity') it:reset('velocity', 'linear') it:remove('velocity')
            it:play_source() it:stop_source() it:play_clip('a') it:stop_clip() it:set_tile('a', vector.one, 'b')
            assert(not it.alive and it.tag == nil)
        end");
}

#[test]
fn an_unknown_func_says_what_stands_in_the_way() {
    for (hook, code, said) in [
        ("on_attach", "world.need('Late'):call('f')", "its scripts have not attached yet"),
        (
            "on_update",
            "world.spawn({ scripts = { 'late.luau' } }):call('f')",
            "its scripts have not attached yet",
        ),
        ("on_update", "world.need('Late'):call('unlisted')", "list it in `funcs`"),
        ("on_update", "world.call('f')", "call it with `entity:call`"),
    ] {
        let children = json!([{ "scripts": ["hero.luau"] }, { "tag": "Late", "scripts": ["late.luau"] }]);
        let mut game = setup(children, &Log::default())
            .file("hero.luau", script("", &format!("function S:{hook}() {code} end")))
            .file("late.luau", script("funcs = { 'f' }", "function S:f() end function S:unlisted() end"))
            .start();
        game.steps(1).expect_problem(&["unknown func", said]);
    }
}
