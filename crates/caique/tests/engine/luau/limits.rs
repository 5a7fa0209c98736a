//! Scripts that would never stop, or take all the memory.

use std::time::Duration;

use caique::luau::Luau;

use super::*;

/// Two instances of `bad.luau` beside a script that logs in every frame, under these limits.
fn beside_a_witness(text: &str, luau: Luau, log: &Log) -> Game {
    let children = json!([
        { "tag": "Bad", "scripts": ["bad.luau"] }, { "scripts": ["bad.luau"] }, { "scripts": ["witness.luau"] },
    ]);
    let witness = "function S:on_update() self.own = string.rep('x', 100000 + time.frame()) log('alive') end";
    setup(children, log)
        .file("bad.luau", text)
        .file("witness.luau", script("", witness))
        .file("hoard.luau", "return {}")
        .wire(|engine| engine.language(luau))
        .start()
}

fn impatient() -> Luau {
    Luau::new().with_time_limit(Duration::from_millis(100))
}

fn frugal() -> Luau {
    Luau::new().with_memory_limit(16 << 20).with_time_limit(Duration::from_secs(60))
}

fn updating(code: &str) -> String {
    script(
        "funcs = { 'ask' }",
        &format!("function S:ask() end function S:on_update() log('bad')\n{code}\nend"),
    )
}

#[test]
fn an_endless_loop_stops_every_instance_of_its_file_and_no_other() {
    for code in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() repeat until false end, function() while true do end end) log('escaped')",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "string.find(string.rep('a', 40), string.rep('a*', 20) .. 'b')",
        "table.sort({ 3, 2, 1 }, function() while true do end end)",
        "local function f() pcall(f) pcall(f) end f()",
        "while true do self.entity:call('ask') end",
        "while true do local _ = string.rep('x', 5e6) end",
    ] {
        let log = Log::default();
        let mut game = beside_a_witness(&updating(code), impatient(), &log);
        game.steps(3).expect_problem(&[
            "`bad.luau` on entity `Bad`",
            "longer than the limit of 100ms",
            "bad.luau:",
            "every instance",
        ]);
        assert_eq!(log.take(), ["bad", "alive", "alive", "alive"], "{code}");
    }
}

#[test]
fn a_search_or_a_move_that_could_not_be_interrupted_is_refused() {
    run("local text, part = string.rep('a', 4e6), string.rep('a', 2e6) .. 'b'
        for _, search in { string.find, string.match, string.gmatch, string.gsub, string.split } do
            local _, said = pcall(search, text, part)
            assert(said:find('limit of 1000000000'))
        end
        assert(select(2, pcall(table.move, {}, 1, 2 ^ 30, 2)):find('limit of 67108864'))
        assert(text:find('a+$') == 1 and #('a,b'):split() == 2 and ('ab'):gsub('a', 'b') == 'bb' and ('ab'):gmatch('b')() == 'b')
        assert(string.match(123, 2) == '2' and table.move({ 1, 2 }, 1, 2, 2)[3] == 2)");
}

#[test]
fn the_time_limit_holds_however_slow_the_turns_are() {
    for code in ["while true do world.call('slow') end", "for _ = 1, 3 do world.call('slow') end"] {
        let (log, turns) = (Log::default(), Arc::new(Mutex::new(0)));
        let body = format!("function S:on_update() {code} log('end') end");
        let mut game = hero("", &body, &log).wire(|engine| engine.language(impatient())).start();
        let counted = turns.clone();
        let slow = move |_: &mut dyn Entities, _: &[Value]| {
            *counted.lock().unwrap() += 1;
            std::thread::sleep(Duration::from_secs(1));
            Ok(Value::NULL)
        };
        game.entities().unwrap().set_func(None, "slow", Arc::new(slow)).unwrap();
        game.steps(2).expect_problem(&["longer than the limit of 100ms"]);
        assert_eq!((*turns.lock().unwrap(), log.take().len()), (1, 0), "{code}");
    }
}

#[test]
fn what_the_engine_keeps_for_a_script_is_limited() {
    for code in [
        "world.spawn()",
        "world.raise('again')",
        "self.entity:raise('big', long)",
        "self.entity:add_script('hoard.luau', { text = long })",
        "world.spawn().tag = long",
        "world.spawn():set('text', { text = long })",
        "pcall(sound.play, 'hum.wav')",
        "pcall(time.after, 1, print)",
        "sound.set_volume(1, { group = tostring(at) })",
    ] {
        let log = Log::default();
        let code = format!("local long = string.rep('x', 1e5) for at = 1, math.huge do {code} end");
        let luau = Luau::new().with_memory_limit(2 << 20).with_time_limit(Duration::from_secs(60));
        let children = json!([{ "tag": "Bad", "scripts": ["bad.luau"] }, { "scripts": ["bad.luau"] }]);
        let mut game = setup(children, &log)
            .file("bad.luau", updating(&code))
            .file("hoard.luau", "return { text = '' }")
            .file("hum.wav", super::media::hum())
            .wire(|engine| engine.language(luau))
            .start();
        game.steps(3).expect_problem(&["`bad.luau` on entity `Bad`", "the limit of 1 MiB", "bad.luau:3"]);
        assert_eq!(log.take(), ["bad"], "{code}");
    }
}

#[test]
fn so_is_a_chain_of_events_and_each_frame_starts_afresh() {
    let log = Log::default();
    let body =
        "function S:on_update() for _ = 1, 5 do world.raise('calm', string.rep('x', 1e6)) end log('on') end
        function S:resolve_event(event)
            if time.frame() == 4 then world.raise('a', event.value) world.raise('b', event.value) end
        end";
    let mut game = hero("", body, &log).wire(|engine| engine.language(frugal())).start();
    assert_eq!(game.steps(3).problems(), [""; 0]);
    game.steps(3).expect_problem(&["handed the engine more than the limit of 8 MiB"]);
    assert_eq!(log.take().len(), 4);
}

#[test]
fn a_hook_that_fails_draws_nothing() {
    for (code, problem) in [
        (
            "while true do pcall(draw.text, string.rep('M', 50000), vector.zero) end",
            "limit of 1000000 things",
        ),
        ("error('no')", "failed: no"),
    ] {
        let log = Log::default();
        let square = |x| {
            format!(
                "draw.on_screen('bottom-left') draw.rect(vector.create({x}, 8), vector.create(8, 8), '#ff0000')"
            )
        };
        let children = json!([{ "scripts": ["good.luau"] }, { "scripts": ["bad.luau"] }]);
        let mut game = setup(children, &log)
            .file("good.luau", script("", &format!("function S:on_draw() {} end", square(8))))
            .file(
                "bad.luau",
                script(
                    "",
                    &format!("function S:on_draw() if time.frame() == 2 then {} {code} end end", square(24)),
                ),
            )
            .drawn()
            .start();
        let picture = game.steps(2).screenshot().unwrap();
        game.expect_problem(&["`bad.luau`", problem]);
        assert_eq!([8, 24].map(|x| picture.pixel(x, 56).unwrap()[..3] == [255, 0, 0]), [true, false]);
    }
}

#[test]
fn what_was_drawn_in_earlier_frames_does_not_count() {
    let log = Log::default();
    let body = "function S:on_draw() draw.on_screen('top') draw.text(string.rep(' ', 400000), vector.zero) log('drawn') end";
    assert_eq!(hero("", body, &log).drawn().start().steps(3).problems(), [""; 0]);
    assert!(log.take().len() >= 3);
}

#[test]
fn a_wide_table_that_holds_itself_is_refused_before_it_is_copied() {
    let code = "local all = table.create(2200000, 0) all[1] = all world.raise('big', all)";
    beside_a_witness(&updating(code), Luau::new().with_time_limit(Duration::from_secs(60)), &Log::default())
        .steps(1)
        .expect_problem(&["larger than the limit of 256 MiB"]);
}

#[test]
fn an_endless_loop_is_stopped_at_the_top_of_a_file() {
    let log = Log::default();
    beside_a_witness("\nwhile true do end", impatient(), &log)
        .steps(1)
        .expect_problem(&["longer than the limit", "bad.luau:2"]);
    assert_eq!(log.take(), ["alive"]);
}

#[test]
fn a_func_that_never_ends_is_blamed_and_not_its_caller() {
    let log = Log::default();
    let children = json!([{ "tag": "Bad", "scripts": ["bad.luau"] }, { "scripts": ["caller.luau"] }]);
    let caller = "function S:on_update() local bad = world.find('Bad') log((pcall(bad.call, bad, 'ask'))) for _ = 1, 999 do end end";
    let mut game = setup(children, &log)
        .file("bad.luau", script("funcs = { 'ask' }", "function S:ask() while true do end end"))
        .file("caller.luau", script("", caller))
        .wire(|engine| engine.language(impatient()))
        .start();
    game.steps(2).expect_problem(&["script `bad.luau`", "longer than the limit"]);
    assert_eq!(log.take(), ["false", "false"]);
}

#[test]
fn endless_recursion_is_named() {
    for code in [
        "local function f() return 1 + f() end f()",
        "print(setmetatable({}, { __index = function(t, k) return t[k] end }).x)",
        "local function f() coroutine.wrap(f)() end f()",
        "local function f() string.gsub('a', 'a', f) end f()",
    ] {
        let log = Log::default();
        let mut game = beside_a_witness(&updating(code), Luau::new(), &log);
        game.steps(2).expect_problem(&[
            "`bad.luau` on entity `Bad`",
            "stack overflow",
            "bad.luau:3",
            "calls itself",
        ]);
        assert_eq!(log.take(), ["bad", "bad", "alive", "alive"], "{code}");
    }
}

#[test]
fn a_memory_bomb_is_stopped_and_its_memory_is_given_back() {
    for code in [
        "local s = 'x' while true do s ..= s end",
        "self.all = {} while true do table.insert(self.all, { 1, 2, 3 }) end",
        "for at = 1, math.huge do S[at] = tostring(at) end",
        "local all = require('hoard') while true do table.insert(all, buffer.create(1000)) end",
        "pcall(buffer.create, 2 ^ 29) log('escaped')",
        "local all = {} while true do all = { all, world.find_all('Bad') } end",
    ] {
        let log = Log::default();
        let mut game = beside_a_witness(&updating(code), frugal(), &log);
        game.steps(100).expect_problem(&[
            "`bad.luau` on entity `Bad`",
            "more memory than the limit of 16 MiB",
            "bad.luau:3",
        ]);
        assert_eq!(log.take(), [&["bad"][..], &["alive"; 100]].concat(), "{code}");
    }
}

#[test]
fn a_slow_leak_is_blamed_on_the_file_that_holds_the_memory() {
    let log = Log::default();
    let leak = script("all = {}", "function S:on_update() table.insert(self.all, buffer.create(40000)) end");
    beside_a_witness(&leak, frugal(), &log)
        .steps(400)
        .expect_problem(&["script `bad.luau`", "limit of 16 MiB"]);
    assert_eq!(log.take().len(), 400);
}

#[test]
fn the_engine_cannot_be_made_to_take_the_memory_in_a_scripts_place() {
    let log = Log::default();
    let children = (0..1000).map(|_| json!({ "scripts": ["bad.luau"] })).collect();
    let setup = setup(children, &log).file("bad.luau", "return { grid = table.create(20000, 0) }");
    setup.wire(|engine| engine.language(frugal())).start().expect_problem(&["`bad.luau`", "limit of 16 MiB"]);

    let code = "world.raise('big', table.create(100000, string.rep('x', 1e6)))";
    beside_a_witness(&updating(code), frugal(), &log)
        .steps(1)
        .expect_problem(&["larger than the limit of 256 MiB"]);
}

#[test]
fn garbage_does_not_count() {
    let log = Log::default();
    let code = "self.kept = self.kept or buffer.create(6e6) for _ = 1, 100 do buffer.create(5e5) end";
    beside_a_witness(&updating(code), frugal(), &log).steps(2);
    assert_eq!(log.take().len(), 6);
}

#[test]
fn the_default_limit_refuses_a_gigabyte_before_it_is_taken() {
    let mut game = beside_a_witness(&updating("buffer.create(2 ^ 30)"), Luau::new(), &Log::default());
    game.steps(1).expect_problem(&["limit of 512 MiB"]);
}

#[test]
fn the_default_limit_on_time_is_two_seconds() {
    let mut game = beside_a_witness(&updating("while true do end"), Luau::new(), &Log::default());
    game.steps(1).expect_problem(&["limit of 2s"]);
}
