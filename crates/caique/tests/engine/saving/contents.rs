//! What a save holds, what it leaves out, and what it refuses.

use std::collections::HashMap;

use caique::core::{Allowance, SaveRequest, SavedScene, Scene, UpdateReport};
use caique::prelude::*;
use serde_json::json;

use super::{Slot, assert_same};
use crate::game::{Game, STEP, Setup};
use crate::probe::{Log, probed};
use crate::scenes::cx;

/// A component with room for what cannot be saved.
#[derive(Default, Serialize, Deserialize)]
struct Odd {
    number: f32,
    mesh: Option<Handle<Mesh>>,
    grudges: HashMap<Entity, u32>,
    #[serde(deserialize_with = "even")]
    even: u32,
}

fn even<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Some(u32::deserialize(deserializer)?)
        .filter(|number| number % 2 == 0)
        .ok_or(serde::de::Error::custom("it is odd"))
}

#[test]
fn what_could_not_be_read_back_is_refused_and_the_old_file_stays() {
    let setup = Setup::new(json!({ "root": { "tag": "Hero" } }));
    let (slot, mut game) =
        (Slot::new(), setup.wire(|engine| engine.scenes(Ecs::new().component::<Odd>("odd"))).start());
    let (old, hero) = (slot.save(&mut game), game.entity("Hero"));
    let cube = game.assets().load(&game.assets().handle::<Mesh>("builtin:cube")).unwrap();
    let mesh = Some(game.assets().add(Mesh::clone(&cube)));
    for (odd, parts) in [
        (Odd { number: f32::NAN, ..Odd::default() }, ["NaN", "root.components.odd.number", "Hero"]),
        (Odd { number: f32::INFINITY, ..Odd::default() }, ["inf", "root.components.odd.number", "Hero"]),
        (Odd { mesh, ..Odd::default() }, ["made in code", "root.components.odd.mesh", "Hero"]),
        (Odd { grudges: [(hero, 1)].into(), ..Odd::default() }, ["key of a map", "odd.grudges", "Hero"]),
        (Odd { even: 3, ..Odd::default() }, ["would not load again", "it is odd", "odd.even"]),
    ] {
        cx(&mut game).world().unwrap().insert(hero, odd);
        let error = game.save_scene(slot.path()).unwrap_err().to_string();
        assert!(parts.iter().all(|part| error.contains(part)), "{error}");
        assert_eq!(slot.text(), old);
        assert_eq!(std::fs::read_dir(slot.0.path()).unwrap().count(), 1);
    }
    cx(&mut game).world().unwrap().insert(hero, Unsaved);
    assert!(!slot.save(&mut game).contains("Hero"));
}

#[test]
fn failed_scripts_and_unregistered_components_are_left_out_and_a_factorys_script_starts_anew() {
    struct Secret;
    let log = Log::default();
    let scripts =
        json!([{ "Probe": { "name": "sound" } }, { "Probe": { "name": "frail", "fails": "update" } }]);
    let setup = || probed(Setup::new(json!({ "root": { "tag": "Hero", "scripts": scripts } })), &log);
    let (slot, mut game) = (Slot::new(), setup().start());
    game.steps(1).expect_problem(&["told to fail"]);
    let hero = game.entity("Hero");
    cx(&mut game).world().unwrap().insert(hero, Secret);
    let saved = slot.save(&mut game);
    log.take();
    let mut loaded = slot.load(setup(), &saved);
    assert_eq!(log.take(), ["attach sound"]);
    let hero = loaded.entity("Hero");
    assert!(!cx(&mut loaded).world().unwrap().has::<Secret>(hero));
}

/// One script, in two versions of a game.
#[derive(Default, Serialize, Deserialize)]
struct Before {
    kept: u32,
    dropped: u32,
}

impl Script for Before {
    fn on_late_update(&mut self, _: &mut Context, _: f32) -> Result {
        self.kept += 1;
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct After {
    kept: u32,
    added: f32,
}

impl Default for After {
    fn default() -> Self {
        Self { kept: 0, added: 10.0 }
    }
}

impl Script for After {
    fn on_update(&mut self, _: &mut Context, dt: f32) -> Result {
        self.added += dt;
        Ok(())
    }
}

#[test]
fn a_save_loads_after_the_game_has_added_a_field_dropped_one_and_given_a_script_an_update() {
    let one = json!({ "scripts": ["Pet"], "components": { "pet": { "kept": 7 } } });
    let setup = || Setup::new(json!({ "root": { "children": [one, one] } }));
    let before =
        setup().wire(|engine| engine.script::<Before>("Pet").scenes(Ecs::new().component::<Before>("pet")));
    let after =
        setup().wire(|engine| engine.script::<After>("Pet").scenes(Ecs::new().component::<After>("pet")));
    let slot = Slot::new();
    let mut game = slot.load(after, &slot.save(before.start().steps(3)));
    let problems = game.problems();
    assert!(
        !problems.is_empty() && problems.iter().all(|it| it.starts_with("warning") && it.contains("dropped"))
    );

    let saved: serde_json::Value = serde_json::from_str(&slot.save(game.steps(4))).unwrap();
    for child in [0, 1].map(|at| &saved["root"]["children"][at]) {
        assert_eq!(child["components"]["pet"], json!({ "kept": 7, "added": 10.0 }));
        assert_eq!(child["scripts"][0]["Pet"], json!({ "kept": 3, "added": 10.0 + 4.0 * STEP }));
    }
}

/// A hand-written scene.
#[derive(Default, Serialize, Deserialize)]
struct Dice {
    rolls: Vec<usize>,
}

impl Scene for Dice {
    fn update(&mut self, cx: &mut Context, _: f32, _: Allowance) -> Result<UpdateReport> {
        let sides = cx.scene_data().decode()?;
        self.rolls.push(cx.random().below(sides));
        Ok(UpdateReport::default())
    }

    fn draw(&mut self, _: &mut Context, _: &mut Frame) -> Result {
        Ok(())
    }

    fn save(&mut self, _: &mut Context, _: &SaveRequest) -> Result<SavedScene> {
        Value::encode(self).map(SavedScene::new)
    }
}

#[test]
fn a_hand_written_scene_goes_on_from_its_own_state_and_its_data() {
    let setup = || {
        Setup::new("{}").wire(|engine| {
            engine.scene("dice", |cx| {
                cx.saved.as_ref().map_or(Ok(Dice::default()), |saved| cx.decoder.decode(saved))
            })
        })
    };
    let (slot, mut whole) = (Slot::new(), setup().start());
    cx(&mut whole).enter_scene(SceneRequest::new("dice").with_data(1000));
    let saved = slot.save(whole.steps(5));
    let rolls = |game: &mut Game| slot.save(game.steps(10));
    let wanted = rolls(&mut whole);
    assert_same(&rolls(&mut slot.load(setup(), &saved)), &wanted, "ten frames on");
    let wanted: serde_json::Value = serde_json::from_str(&wanted).unwrap();
    assert_eq!(wanted["saved"]["state"]["rolls"].as_array().unwrap().len(), 15);

    let error = slot.starting(Setup::new("{}"), &saved).try_start().err().unwrap();
    assert!(error.to_string().contains("`dice`"), "{error}");
}

#[test]
fn the_deepest_hierarchy_and_the_emptiest_scenes_come_back() {
    let deep = (1..200).fold(json!({ "tag": "Leaf" }), |child, _| json!({ "children": [child] }));
    for root in [deep, json!(null), json!({ "tag": "" }), json!({ "active": false })] {
        let (slot, setup) = (Slot::new(), || Setup::new(json!({ "root": root })));
        let count = |game: &mut Game| cx(game).world().unwrap().len();
        let mut game = setup().start();
        for _ in 0..2 {
            let saved = slot.save(&mut game);
            let mut loaded = slot.load(setup(), &saved);
            assert_same(&slot.save(&mut loaded), &saved, "just loaded");
            assert_eq!(count(&mut loaded), count(&mut game));
            // Then with one more at the top, which has nothing to it.
            cx(&mut game).world().unwrap().spawn((0u8,));
        }
    }
}
