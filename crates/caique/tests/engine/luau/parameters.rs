//! Defaults, and what files lay over them.

use super::*;

fn with_parameters(defaults: &str, parameters: Json, code: &str, log: &Log) -> Setup {
    let children = json!([{ "id": "king", "tag": "King" }, "units/hero.entt.json"]);
    setup(children, log)
        .file("units/hero.entt.json", json!({ "scripts": [{ "hero.luau": parameters }] }).to_string())
        .file("hero.luau", script(defaults, &format!("function S:on_attach() {code} log('done') end")))
        .file("shot.entt.json", "{}")
        .file("units/arrow.entt.json", r#"{ "tag": "Arrow" }"#)
}

#[test]
fn a_parameter_takes_its_type_from_its_default() {
    let defaults = "top_speed = 1, turn = 0, name = 'a', shy = false, home = vector.zero, flat = vector.one,
        tint = color.rgb(1, 1, 1), target = world.none, shot = asset('shot.entt.json'), kept = 5,
        path = { vector.zero }, stats = { life = 1, glow = color.hex('#000000') }, bag = {}";
    let parameters = json!({
        "Top-Speed": 2.5, "turn": "180deg", "name": "b", "shy": true, "home": [1, 2, 3], "flat": [4, 5],
        "tint": "#ff0080", "target": { "entity": "king" }, "shot": "arrow.entt.json", "kept": null,
        "path": [[1, 0, 0], [0, 1]], "stats": { "glow": [255, 0, 0], "mana": 3 },
        "bag": { "keys": [1, 2], "owner": { "entity": "king" } },
    });
    let code = "assert(self.top_speed == 2.5 and math.abs(self.turn - math.pi) < 1e-6 and self.name == 'b' and self.shy)
        assert(self.home == vector.create(1, 2, 3) and self.flat == vector.create(4, 5, 0) and self.kept == 5)
        assert(self.tint == color.rgb(1, 0, 128 / 255) and self.target.tag == 'King')
        assert(self.shot == 'res://units/arrow.entt.json' and world.spawn(self.shot).tag == 'Arrow')
        assert(#self.path == 2 and self.path[2] == vector.create(0, 1, 0))
        assert(self.stats.life == 1 and self.stats.glow.r == 1 and self.stats.mana == 3)
        assert(self.bag.keys[2] == 2 and self.bag.owner == self.target)";
    let log = Log::default();
    let game = with_parameters(defaults, parameters, code, &log).start();
    assert_eq!((game.problems(), log.take()), (vec![], vec!["done".into()]));
}

#[test]
fn an_unknown_parameter_warns_and_one_of_the_wrong_type_is_an_error_in_its_file() {
    let log = Log::default();
    let game =
        with_parameters("speed = 1", json!({ "sped": 2 }), "assert(self.speed == 1 and not self.sped)", &log)
            .start();
    game.expect_problem(&["warning: unknown parameter `sped`", "hero.entt.json:1", "did you mean `speed`?"]);
    assert_eq!(log.take(), ["done"]);
    for (default, given, wanted) in [
        ("1", json!("fast"), "found the string \"fast\""),
        ("vector.zero", json!([1]), "a list of 3"),
        ("color.rgb(0, 0, 0)", json!("red"), "a colour"),
        ("world.none", json!({ "entity": "queen" }), "no entity has the id `queen`"),
        ("{ 1 }", json!([1, true]), "found `true`"),
        ("{ a = 1 }", json!(3), "an object"),
    ] {
        let game = with_parameters(&format!("x = {default}"), json!({ "x": given }), "", &log).start();
        game.expect_problem(&["error", "hero.entt.json:1", wanted]);
        assert_eq!(log.take(), [""; 0]);
    }
}

#[test]
fn each_instance_has_its_own_deep_copy_of_the_defaults() {
    let log = Log::default();
    let body = "S.bag.me = S.bag
        function S:on_attach()
            table.insert(self.bag.items, 1)
            self.gone = nil
            log(#self.bag.items, self.bag.me == self.bag, self.gone)
        end";
    let children = json!([{ "scripts": ["a.luau"] }, { "scripts": ["a.luau"] }]);
    setup(children, &log).file("a.luau", script("bag = { items = {} }, gone = 1", body)).start();
    assert_eq!(log.take(), ["1 true null", "1 true null"]);
}

#[test]
fn a_script_may_inherit_hooks_and_defaults_from_a_module() {
    let log = Log::default();
    let base = "local Base = { life = 3, legs = 2 } Base.__index = Base
        function Base:on_attach() world.call('log', self.life, self.legs, self:cry()) end
        return Base";
    hero("legs = 4", "setmetatable(S, require('base')) function S:cry() return 'moo' end", &log)
        .file("base.luau", base)
        .start();
    assert_eq!(log.take(), ["3 4 moo"]);
}
