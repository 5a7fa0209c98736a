//! `SceneBuilder`: every builder reads the same files in the same way.

use caique::core::{Engine, Random, Reporter, RunOptions};
use caique::prelude::*;
use serde_json::{Value as Json, json};

use super::run::{assert_one, assert_says, holding, on_hecs, play, try_play};

suite!([
    an_entity_extends_a_prefab_whose_paths_are_its_own,
    ids_are_looked_up_in_the_instance_and_then_outward,
    a_broken_file_is_an_error_at_its_place,
    an_unknown_component_or_script_is_left_out,
    a_broken_prefab_spawns_nothing,
    prefabs_that_multiply_or_nest_without_end_are_refused,
    a_check_finds_mistakes_and_runs_no_hook,
] for ecs: || with_scripts(caique::engine()), hecs: || with_scripts(on_hecs()));

type Wiring = fn() -> Engine;

/// Adds its `mark`, and the place in the hierarchy of the entity that it is given, to its own entity's tag.
#[derive(Default, Serialize, Deserialize)]
struct Point {
    at: Option<Entity>,
    mark: String,
}

impl Script for Point {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        assert!(self.mark != "never");
        let (own, entities) = (cx.entity()?, cx.entities()?);
        let lineage = std::iter::successors(self.at, |&entity| entities.parent(entity));
        let place = |entity| entities.children(entities.parent(entity)?).iter().position(|&it| it == entity);
        let mut path: Vec<_> = lineage.filter_map(place).collect();
        path.reverse();
        let tag = format!("{} {}{path:?}", entities.tag(own).unwrap_or_default(), self.mark);
        entities.set_tag(own, &tag);
        Ok(())
    }
}

fn with_scripts(engine: Engine) -> Engine {
    engine.script::<Point>("Point")
}

const ORC: (&str, &str) = (
    "orcs/orc.entt.json",
    r##"{
        "tag": "Orc",
        "transform": { "position": [1, 0, 0], "scale": [2, 2, 2] },
        "components": { "render-object": { "mesh": "orc.obj", "color": "#ff0000" }, "camera": {} },
        "children": [{ "id": "torch", "tag": "Torch", "components": { "light-source": { "range": 9 } } }]
    }"##,
);

fn an_entity_extends_a_prefab_whose_paths_are_its_own(engine: Wiring) {
    let scene = r##"{ "root": {
        "extends": "orcs/orc.entt.json",
        "transform": { "position": [0, 5, 0] },
        "components": { "render-object": { "color": "#00ff00" }, "camera": null },
        "children": [{ "id": "torch", "active": false, "components": { "light-source": { "intensity": 4 } } }, {}]
    } }"##;
    let mesh = ("orcs/orc.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    let mut game = play(engine(), &[("main.scn.json", scene), ORC, mesh]);
    let object: RenderObject = game.component("Orc", "render-object").unwrap().decode().unwrap();
    assert_eq!((object.mesh, object.color), (game.assets().handle(mesh.0), Color::hex(0x00ff00)));
    let light: Light = game.component("Torch", "light-source").unwrap().decode().unwrap();
    assert_eq!((light.range, light.intensity), (Some(9.0), 4.0));

    let (orc, entities) = (game.entity("Orc").unwrap(), game.entities().unwrap());
    assert_eq!(entities.transform(orc), Some(Transform::at(Vec3::Y * 5.0).with_scale(Vec3::splat(2.0))));
    let children: Vec<_> =
        entities.children(orc).into_iter().map(|it| (entities.tag(it), entities.is_active(it))).collect();
    assert_eq!(children, [(Some("Torch".into()), false), (Some("Entity".into()), true)]);
    assert!(entities.camera().is_none());
}

fn ids_are_looked_up_in_the_instance_and_then_outward(engine: Wiring) {
    let point = |id: &str| json!([{ "Point": { "at": { "entity": id } } }]);
    let prefab = json!({ "children": [
        { "tag": "In", "scripts": point("part") }, { "id": "part" }, { "tag": "Out", "scripts": point("sun") },
    ] });
    let scene =
        json!({ "root": { "children": ["p.entt.json", "p.entt.json", { "id": "part" }, { "id": "sun" }] } });
    let mut game =
        play(engine(), &[("main.scn.json", &scene.to_string()), ("p.entt.json", &prefab.to_string())]);
    assert_eq!(["In [0, 1]", "In [1, 1]", "Out [3]"].map(|tag| game.count(tag)), [1, 1, 2]);

    let (prefab, entities) = (game.assets().handle("p.entt.json"), game.entities().unwrap());
    let root = entities.parent(entities.decoder().entity("sun").unwrap());
    entities.spawn_prefab(&prefab, root).unwrap();
    assert_eq!(["In [4, 1]", "Out [3]"].map(|tag| game.steps(1).count(tag)), [1, 3]);
}

fn a_broken_file_is_an_error_at_its_place(engine: Wiring) {
    let cases = [
        (r#"{ "components": { "camera": { "fov": "wide" } } }"#, "a.entt.json:1:"),
        (r#"{ "transform": { "position": true } }"#, "a.entt.json:1:"),
        (r#"{ "children": ["missing.entt.json"] }"#, "missing.entt.json"),
        (r#"{ "children": ["a.entt.json"] }"#, "contains or extends itself"),
        (r#"{ "extends": "a.entt.json" }"#, "contains or extends itself"),
    ];
    for (prefab, part) in cases {
        let files = [("main.scn.json", r#"{ "root": "a.entt.json" }"#), ("a.entt.json", prefab)];
        let (reporter, options) = (Reporter::collecting(), super::run::unseen("."));
        let error = holding(engine(), &files).report_to(reporter).start(&options).expect_err(prefab);
        assert_says(&error, &["a.entt.json:1:", part]);
    }
}

fn an_unknown_component_or_script_is_left_out(engine: Wiring) {
    for (keys, part) in
        [(r#""components": { "camra": {} }"#, "`camera`"), (r#""scripts": ["Pont"]"#, "`Point`")]
    {
        let mut game =
            play(engine(), &[("main.scn.json", &format!(r#"{{ "root": {{ "tag": "Top", {keys} }} }}"#))]);
        assert_eq!(game.steps(1).count("Top"), 1);
        assert_one(game.take_problems(), &["main.scn.json:1:", part]);
    }
}

fn a_broken_prefab_spawns_nothing(engine: Wiring) {
    let prefab = r#"{ "tag": "Half", "scripts": [{ "Point": { "mark": "never" } }],
        "children": [{ "tag": "Half", "components": { "camera": { "fov": "wide" } } }] }"#;
    let mut game = play(engine(), &[("main.scn.json", "{}"), ("half.entt.json", prefab)]);
    let prefab = game.assets().handle("half.entt.json");
    assert_says(&game.entities().unwrap().spawn_prefab(&prefab, None).unwrap_err(), &["half.entt.json:2:"]);
    assert_eq!(game.steps(1).count("Half"), 0);
}

fn prefabs_that_multiply_or_nest_without_end_are_refused(engine: Wiring) {
    let cases = [
        (40, r#"{ "children": [NEXT, NEXT] }"#, "limit of 10000000 entities"),
        (210, r#"{ "children": [NEXT] }"#, "nested deeper than the limit of 200"),
        (210, r#"{ "extends": NEXT }"#, "extend one another deeper than the limit of 200"),
    ];
    for (count, link, part) in cases {
        let text = |at| {
            if at == count { "{}".into() } else { link.replace("NEXT", &format!("\"{}.entt.json\"", at + 1)) }
        };
        let prefabs: Vec<_> = (0..=count).map(|at| (format!("{at}.entt.json"), text(at))).collect();
        let mut files: Vec<_> = prefabs.iter().map(|(name, text)| (&**name, &**text)).collect();
        files.push(("main.scn.json", r#"{ "root": "0.entt.json" }"#));
        assert_says(&try_play(engine(), &files).expect_err(link), &[part]);
    }
}

fn a_check_finds_mistakes_and_runs_no_hook(engine: Wiring) {
    let files = [
        ("main.scn.json", r#"{ "root": { "scripts": [{ "Point": { "mark": "never" } }] } }"#),
        ("unused.entt.json", r#"{ "scripts": [{ "Point": { "mark": 3 } }] }"#),
    ];
    let reporter = Reporter::collecting();
    let report = holding(engine(), &files).report_to(reporter.clone()).check(&RunOptions::new(".")).unwrap();
    assert_eq!(report.errors, 1);
    assert_one(reporter.take(), &["unused.entt.json:1:"]);
}

/// An entity that may use the first so many prefabs.
fn random_entity(random: &mut Random, prefabs: usize, depth: usize) -> Json {
    let prefab = |random: &mut Random| json!(format!("{}.entt.json", random.below(prefabs.max(1))));
    let (id, number) = (|random: &mut Random| ["a", "b", "c"][random.below(3)], random.below(100));
    let child = |random: &mut Random| match prefabs > 0 && random.chance(0.3) {
        true => prefab(random),
        false => random_entity(random, prefabs, depth + 1),
    };
    let children: Vec<_> = (0..random.below(4 - depth)).map(|_| child(random)).collect();
    let light = [
        json!({ "range": number + 1 }),
        json!({ "intensity": number }),
        json!({ "range": null }),
        json!(null),
    ];
    let point = [json!({ "at": { "entity": id(random) } }), json!({ "mark": number.to_string() })];
    let keys = [
        ("extends", if prefabs > 0 { prefab(random) } else { Json::Null }),
        ("id", json!(id(random))),
        ("tag", json!(format!("T{number}"))),
        ("active", json!(random.chance(0.8))),
        ("transform", json!({ ["position", "scale"][random.below(2)]: [number, 1, 1] })),
        ("components", json!({ "light-source": light[random.below(4)] })),
        ("scripts", json!([{ "Point": point[random.below(2)] }])),
        ("children", json!(children)),
    ];
    keys.into_iter().filter(|_| random.chance(0.6)).collect()
}

fn outline(entities: &dyn Entities, entity: Entity) -> String {
    let children: String =
        entities.children(entity).into_iter().map(|child| outline(entities, child)).collect();
    let light = entities.component(entity, "light-source").unwrap().map(|light| light.to_string());
    let own = (entities.tag(entity), entities.is_active(entity), entities.transform(entity), light);
    format!("{own:?} [\n{children}]\n")
}

/// The ECS reads files in its own way, for speed and for hot reload.
#[test]
fn core_and_the_ecs_agree_on_random_files() {
    let (mut random, mut references) = (Random::new(8), 0);
    for _ in 0..60 {
        let mut files: Vec<_> = (0..3)
            .map(|at| (format!("{at}.entt.json"), random_entity(&mut random, at, 1).to_string()))
            .collect();
        let children = json!([{ "id": "a" }, { "id": "b" }, { "id": "c" }, random_entity(&mut random, 3, 0), "2.entt.json"]);
        files.push((
            "main.scn.json".into(),
            json!({ "root": { "id": "root", "children": children } }).to_string(),
        ));
        let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
        let [ours, theirs] = [caique::engine(), on_hecs()].map(|engine| {
            let mut game = play(with_scripts(engine), &files);
            let mut warnings: Vec<_> = game.take_problems().iter().map(Error::to_string).collect();
            warnings.sort();
            let entities = game.entities().unwrap();
            (outline(entities, entities.decoder().entity("root").unwrap()), warnings)
        });
        assert_eq!(ours, theirs, "{files:#?}");
        references += ours.0.matches("[3, ").count();
    }
    assert!(references > 30, "{references}");
}
