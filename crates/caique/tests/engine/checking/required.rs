//! Keys of scripts and components that files must give.

use Severity::{Error as Fault, Note};

use super::*;

#[derive(Default, Serialize, Deserialize)]
struct Chase {
    target: Required<Entity>,
    speed: f32,
}

impl Script for Chase {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        cx.entities()?.set_tag(*self.target, "Chased");
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Kit {
    chase: Chase,
}

const CHASE: &str = "return { target = world.none, speed = 0, required = { 'target' },
    on_attach = function(self) self.target.tag = 'Chased' end }";
const SCRIPTS: [&str; 2] = ["Chase", "a.luau"];
const MISSING: &str = "the required key `target` is missing";

/// A game whose root has these keys, from the start of line 2.
fn chasing(keys: &str) -> Setup {
    let ecs = Ecs::new().component::<Chase>("chase").component::<Kit>("kit");
    Setup::new(format!("{{ \"root\": {{ \"id\": \"me\",\n{keys} }} }}"))
        .file("a.luau", CHASE)
        .wire(|engine| engine.scenes(ecs).script::<Chase>("Chase"))
}

#[test]
fn one_that_is_left_out_is_an_error_at_its_place_in_a_check_and_in_a_run() {
    for name in SCRIPTS {
        let with = |keys: &str| format!("\"scripts\": {{ \"{name}\": {keys} }}");
        let given = ["null", "{}", "[]", r#"{ "speed": 1 }"#, r#"{ "target": null }"#].map(with);
        for keys in given.into_iter().chain([format!("\"scripts\": [\"{name}\"]")]) {
            expect(chasing(&keys).check(), &[(Fault, "main.scn.json:2:", MISSING)]);
            chasing(&keys).start().expect_problem(&[MISSING, "main.scn.json:2:"]);
        }
        expect(
            chasing(&with(r#"{ "target": 5 }"#)).check(),
            &[(Fault, "main.scn.json:2:", "expected an entity")],
        );
    }
    for component in [r#""chase": {}"#, r#""kit": {}"#, r#""kit": { "chase": { "speed": 1 } }"#] {
        let keys = format!("\"components\": {{ {component} }}");
        expect(chasing(&keys).check(), &[(Fault, "main.scn.json:2:", MISSING)]);
        expect(chasing(&keys).refusal(), &[(Fault, "main.scn.json:2:", MISSING)]);
    }
}

#[test]
fn one_that_is_given_arrives_and_comes_back_from_a_save() {
    for name in SCRIPTS {
        let keys = format!(r#""scripts": {{ "{name}": {{ "target": {{ "entity": "me" }} }} }}"#);
        let mut game = chasing(&keys).on_disk().start();
        game.entity("Chased");
        let path = game.path("saved.scn.json");
        game.save_scene(&path).unwrap();
        let saved = std::fs::read_to_string(path).unwrap().replace("Chased", "Free");
        chasing("").file("main.scn.json", saved).start().entity("Chased");
    }
}

#[test]
fn a_base_may_leave_it_to_what_extends_it() {
    for name in SCRIPTS {
        let base = || chasing("").file("base.entt.json", format!(r#"{{ "scripts": ["{name}"] }}"#));
        expect(base().check(), &[(Note, "base.entt.json:1:15", MISSING)]);
        let whole = format!(
            r#"{{ "extends": "base.entt.json", "scripts": {{ "{name}": {{ "target": {{ "entity": "me" }} }} }} }}"#
        );
        expect(base().file("whole.entt.json", whole).check(), &[]);
    }
}

#[test]
fn a_prefab_that_lacks_it_can_be_preloaded_and_is_an_error_only_where_it_is_used_as_it_is() {
    for keys in [r#""scripts": ["Chase"]"#, r#""scripts": ["a.luau"]"#, r#""components": { "chase": {} }"#] {
        let with = |scene: &str| {
            chasing("\"tag\": \"Root\"")
                .file("main.scn.json", scene)
                .file("bat.entt.json", format!("{{ {keys} }}"))
        };
        let preloading = || with(r#"{ "preload": ["bat.entt.json"] }"#);
        expect(preloading().check(), &[(Note, "bat.entt.json:1:", MISSING)]);
        let mut game = preloading().start();
        assert_eq!(game.steps(1).problems(), [""; 0]);
        let bat = game.assets().handle("bat.entt.json");
        match game.entities().unwrap().spawn_prefab(&bat, None) {
            Ok(_) => game.steps(1).expect_problem(&["error", MISSING, "bat.entt.json:1:"]),
            Err(error) => expect(vec![error], &[(Fault, "bat.entt.json:1:", MISSING)]),
        }
        expect(with(r#"{ "root": "bat.entt.json" }"#).check(), &[(Fault, "bat.entt.json:1:", MISSING)]);
    }
}

#[test]
fn a_base_scene_may_lack_it_unless_the_app_enters_that() {
    for name in SCRIPTS {
        let base = format!(r#"{{ "root": {{ "id": "me" }}, "scripts": ["{name}"] }}"#);
        let whole = format!(
            r#"{{ "extends": "base.scn.json", "scripts": {{ "{name}": {{ "target": {{ "entity": "me" }} }} }} }}"#
        );
        let with = |keys: &str| {
            let app = format!(r#"{{ "main": ["main.wndw.json", "main.scn.json"], {keys} }}"#);
            let setup = chasing("").file("game.app.json", app);
            setup.file("base.scn.json", &*base).file("main.scn.json", &*whole)
        };
        let loading_all = || with(r#""loading-policy": "app""#);
        expect(loading_all().check(), &[(Note, "base.scn.json:1:", MISSING)]);
        loading_all().start().entity("Chased");
        let naming = with(r#""scenes": { "base": "base.scn.json" }"#);
        expect(naming.check(), &[(Fault, "base.scn.json:1:", MISSING)]);
    }
}

#[test]
fn one_that_rust_leaves_out_names_the_script_and_the_entity() {
    let mut game = chasing(r#""tag": "Hero""#).start();
    let hero = game.entity("Hero");
    game.entities().unwrap().add_script(hero, caique::core::ScriptCall::new("Chase"));
    game.steps(1).expect_problem(&[MISSING, "script `Chase`", "`Hero`"]);
}

#[test]
fn luau_can_require_only_a_parameter_that_it_has() {
    let setup = chasing(r#""scripts": ["a.luau"]"#).file("a.luau", CHASE.replace("'target'", "'targte'"));
    expect(setup.check(), &[(Fault, "a.luau:1:", "did you mean `target`?")]);
}
