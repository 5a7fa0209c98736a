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
fn so_does_one_at_the_top_of_a_file() {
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
