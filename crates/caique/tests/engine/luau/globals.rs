//! What `check` says of globals.

use caique::core::{Engine, Severity};

use super::*;

fn warnings(text: &str) -> Vec<String> {
    let problems = Setup::new("{}").file("a.luau", text).problems_of(Engine::check);
    assert!(problems.iter().all(|problem| problem.severity() == Severity::Warning), "{problems:?}");
    problems.iter().map(Error::to_string).collect()
}

#[test]
fn a_read_that_would_fail_is_a_warning_at_its_place() {
    let constants: String = (0..1100).map(|at| format!("t.k{at} = {at}.5\n")).collect();
    for (text, place, said) in [
        ("local speed = 1\nreturn function() return speed + sped + sped end", "2:", "did you mean `speed`?"),
        (
            "local S = {}\nfunction S:a() return self end\nfunction S.b() return self.x end",
            "3:23",
            "with a colon",
        ),
        ("do local dt = 1 end\nreturn `{dt}`", "2:", "unknown global `dt`"),
        ("return function()\n  return os.time()\nend", "2:10", "sandboxed"),
        ("return function()\n  world.spwan()\nend", "2:9", "`spawn`"),
        ("return function() return math.clmap(1, 2, 3) end", "1:31", "`clamp`"),
        (&format!("local t = {{}}\n{constants}return nowhere"), "1102:8", "`nowhere`"),
    ] {
        let [warning] = &warnings(text)[..] else { panic!("{text}: {:?}", warnings(text)) };
        assert!(warning.contains(&format!("a.luau:{place}")) && warning.contains(said), "{warning}");
    }
}

#[test]
fn locals_types_keys_and_the_files_own_globals_are_not() {
    let text = "type Point = { x: number, to: Entity? }
        function helper(a: Point, ...) return count, select('#', ...), a.x, vector.zero.x, math.pi, _G.math end
        local all = { key = true, other = nil, [1.5] = vector.create(1, 2, 3), text = 'nowhere' } -- nowhere
        for name, value in all do if value == 'x' or value == 2 then print(name, helper, world.none.alive) end end
        return function() count = 1 return units.list(), asset, require, string.format('%d', 1), last end";
    let [warning] = &warnings(text)[..] else { panic!("{:?}", warnings(text)) };
    assert!(warning.contains("unknown global `last`"), "{warning}");
}
