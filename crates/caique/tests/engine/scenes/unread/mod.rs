//! No frame waits for a file that has not been read.

mod events;
mod named_by_code;
mod naming;
mod naming_twice;
mod spy;

use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

use caique::core::{
    AssetState, LoadContext, Loader, ManualClock, Map, MapSettings, ScriptCall, WindowSettings,
};
use caique::glam::UVec2;
use caique::prelude::*;
use serde_json::json;

use super::{Gate, cx, step_until, with_app};
use crate::game::{Game, Setup};
use crate::reload::watched;

/// Reads prefabs. One whose tag begins with `Slow` waits for the gate, and fails if the frame would wait with it.
#[derive(Clone)]
struct Disk {
    gate: Gate,
    main: ThreadId,
    /// The tags of those that it has begun to read.
    read: Arc<Mutex<Vec<String>>>,
}

impl Disk {
    fn new() -> Self {
        Self { gate: Gate::default(), main: std::thread::current().id(), read: Arc::default() }
    }

    fn wait(&self) -> Result {
        if std::thread::current().id() == self.main {
            return Err("the main thread would wait for this file".into());
        }
        self.gate.pass();
        Ok(())
    }

    fn has_begun(&self, tag: &str) -> bool {
        self.read.lock().unwrap().iter().any(|read| read == tag)
    }
}

impl Loader for Disk {
    type Asset = Prefab;

    fn load(&self, description: &Value, _: &LoadContext) -> Result<Arc<Prefab>> {
        let tag: String = description.field("tag").map_or(Ok(String::new()), |tag| tag.decode())?;
        self.read.lock().unwrap().push(tag.clone());
        if tag.starts_with("Slow") {
            self.wait()?;
        }
        Ok(Arc::new(Prefab::new(description.clone())))
    }
}

/// Reads any map as an empty one, once the gate is open.
struct SlowMaps(Disk);

impl Loader for SlowMaps {
    type Asset = Map;

    fn load(&self, _: &Value, _: &LoadContext) -> Result<Arc<Map>> {
        self.0.read.lock().unwrap().push("map".into());
        self.0.wait()?;
        Map::new(MapSettings::new(UVec2::ONE, Vec2::ONE), Vec::new(), Vec::new()).map(Arc::new)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Health {
    now: u32,
    most: u32,
}

/// Names prefabs, and does nothing with them.
#[derive(Default, Serialize, Deserialize)]
struct Nest {
    eggs: Vec<Handle<Prefab>>,
}

impl Script for Nest {}

/// Writes its entity's height into its health as it attaches.
#[derive(Default, Serialize, Deserialize)]
struct Measure;

impl Script for Measure {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let (own, height) = (cx.entity()?, cx.transform()?.position.y);
        cx.world()?.insert(own, Health { now: height as u32, most: 0 });
        Ok(())
    }
}

fn robot(tag: &str) -> serde_json::Value {
    json!({
        "tag": tag,
        "active": false,
        "transform": { "position": [1, 2, 3], "rotation": [0, 1, 0], "scale": [2, 2, 2] },
        "components": { "health": { "now": 7, "most": 9 }, "collider": { "solid": true },
            "render-object": { "mesh": "builtin:cube" } },
        "children": [{ "tag": "Arm" }],
    })
}

/// A game with no fixed step, in which time stands still.
fn setup(disk: &Disk, scene: serde_json::Value) -> Setup {
    with_app(Setup::new(scene), json!({ "unloading-policy": "unused" }))
        .file("robot.entt.json", robot("Slow robot").to_string())
        .wire(|engine| engine.loader(disk.clone()).script::<Nest>("Nest").script::<Measure>("Measure"))
        .wire(|engine| engine.scenes(Ecs::new().component::<Health>("health")))
        .timed_by(&ManualClock::default())
}

fn world(game: &mut Game) -> &mut World {
    game.entities().unwrap().world().unwrap()
}

fn spawn(game: &mut Game, file: &str) -> Entity {
    let prefab = game.assets().handle(file);
    world(game).spawn_prefab(&prefab, None).unwrap()
}

fn arrive(game: &mut Game, disk: &Disk, entity: Entity) {
    disk.gate.open();
    step_until(game, |game| !world(game).is_pending(entity));
}

fn set(world: &mut World, entity: Entity, name: &str, keys: serde_json::Value) {
    world.set_component(entity, name, &Value::from_json(&keys.to_string()).unwrap()).unwrap();
}

/// All that can be seen of an entity and those under it.
fn describe(world: &World, entity: Entity) -> String {
    let names = ["health", "collider", "velocity", "render-object"];
    let components = names.map(|name| world.component(entity, name).unwrap().map(|value| value.to_string()));
    let children: Vec<_> = world.children(entity).map(|child| describe(world, child)).collect();
    let (tag, above) = (world.tag(entity), world.parent(entity).map(|parent| world.tag(parent)));
    format!(
        "{tag:?} {above:?} {} {:?} {components:?} {children:?}",
        world.is_active(entity),
        world.transform(entity)
    )
}

#[test]
fn the_prefabs_that_a_scene_names_come_with_it_and_their_meshes_do_not() {
    let nest = |egg: &str| json!([{ "Nest": { "eggs": [egg] } }]);
    let hen = json!({ "scripts": nest("chick.entt.json") });
    let chick = json!({ "extends": "robot.entt.json",
        "components": { "render-object": { "mesh": "chick.obj" }, "model": { "resource": "chick.gltf" } } });
    let disk = Disk::new();
    let mut game = setup(&disk, json!({ "scripts": nest("hen.entt.json") }))
        .file("hen.entt.json", hen.to_string())
        .file("chick.entt.json", chick.to_string())
        // Each would be reported if it were read.
        .file("chick.obj", "f 1 2 3")
        .file("chick.gltf", "rubbish")
        .launch();
    step_until(&mut game, |_| disk.has_begun("Slow robot"));
    assert!(game.steps(3).is_loading());
    disk.gate.open();
    step_until(&mut game, |game| !game.is_loading());
    assert_eq!(game.steps(3).problems(), [""; 0]);

    let chick = spawn(&mut game, "chick.entt.json");
    assert_eq!(world(&mut game).get(chick), Some(&Health { now: 7, most: 9 }));
    step_until(&mut game, |game| !game.problems().is_empty());
}

#[test]
fn a_pending_prefab_ends_as_one_that_was_there_at_once_whatever_is_done_to_it_meanwhile() {
    let orders: [fn(&mut World, Entity); 15] = [
        |_, _| {},
        |world, own| world.transform_mut(own).unwrap().position = Vec3::ZERO,
        |world, own| world.transform_mut(own).unwrap().position.y = 8.0,
        |world, own| world.transform_mut(own).unwrap().scale = Vec3::splat(3.0),
        |world, own| _ = world.insert(own, Transform::at(Vec3::X)),
        |world, own| world.set_tag(own, "Mine"),
        |world, own| world.set_active(own, true),
        |world, own| world.set_parent(own, world.find("Root")).unwrap(),
        |world, own| _ = world.spawn_empty(Some(own)).unwrap(),
        |world, own| _ = world.insert(own, Health { now: 1, most: 0 }),
        |world, own| set(world, own, "render-object", json!({ "color": "#ff0000" })),
        |world, own| set(world, own, "velocity", json!({ "angular": [0, 1, 0] })),
        |world, own| _ = world.remove_component(own, "collider").unwrap(),
        |world, own| {
            set(world, own, "health", json!({ "now": 0 }));
            set(world, own, "collider", json!({ "shape": "sphere", "radius": 4 }));
            world.get_mut::<Collider>(own).unwrap().offset = Vec3::Y;
            set(world, own, "collider", json!({ "layer": "foe" }));
            world.get_mut::<Collider>(own).unwrap().size = Vec3::splat(5.0);
        },
        |world, own| {
            world.remove_component(own, "health").unwrap();
            set(world, own, "health", json!({ "now": 2 }));
        },
    ];
    let disk = Disk::new();
    let mut game = setup(&disk, json!({ "root": { "tag": "Root" } })).start();
    let spawn_all = |game: &mut Game| {
        orders.map(|order| {
            let own = spawn(game, "robot.entt.json");
            order(world(game), own);
            own
        })
    };
    let (early, despawned) = (spawn_all(&mut game), spawn(&mut game, "robot.entt.json"));
    world(&mut game).despawn(despawned);
    assert!(early.iter().all(|&own| world(game.steps(1)).is_pending(own)));
    assert_eq!(world(&mut game).find("Arm"), None);

    // With this handle the file stays read.
    let _prefab = game.assets().handle::<Prefab>("robot.entt.json");
    arrive(&mut game, &disk, early[0]);
    assert_eq!(world(&mut game).tagged("Arm").len(), orders.len());
    let (late, world) = (spawn_all(&mut game), world(&mut game));
    for (number, (early, late)) in early.into_iter().zip(late).enumerate() {
        assert!(!world.is_pending(late));
        assert_eq!(describe(world, early), describe(world, late), "order {number}");
    }
}

#[test]
fn a_prefab_arrives_as_a_frame_begins_with_all_the_files_that_it_is_made_of() {
    let disk = Disk::new();
    let squad = json!({ "scripts": ["Measure"], "children": [{ "extends": "robot.entt.json" }] });
    let mut game = setup(&disk, json!({})).file("squad.entt.json", squad.to_string()).start();
    let first = spawn(&mut game, "squad.entt.json");
    world(&mut game).transform_mut(first).unwrap().position.y = 4.0;
    step_until(&mut game, |_| disk.has_begun("Slow robot"));
    assert!(world(game.steps(2)).is_pending(first));

    disk.gate.open();
    let robot = game.assets().handle::<Prefab>("robot.entt.json");
    while !matches!(game.assets().poll(&robot), AssetState::Ready(_)) {
        std::thread::yield_now();
    }
    let second = spawn(&mut game, "squad.entt.json");
    world(&mut game).add_script(second, ScriptCall::new("Nest"));
    assert!([first, second].iter().all(|&own| world(&mut game).is_pending(own)));
    let world = world(game.steps(1));
    assert_eq!(
        world.tagged("Slow robot").map(|own| world.parent(own)).collect::<Vec<_>>(),
        [Some(first), Some(second)]
    );
    assert_eq!(world.get(first), Some(&Health { now: 4, most: 0 }));
}

#[test]
fn a_pending_prefab_that_is_broken_is_reported_once_and_despawned() {
    let wrong = json!({ "tag": "Slow", "children": [{ "components": { "health": { "now": "full" } } }] });
    let circular = json!({ "tag": "Slow", "children": ["bad.entt.json"] });
    for text in [wrong.to_string(), circular.to_string(), "{ ?".into()] {
        let disk = Disk::new();
        let mut game = setup(&disk, json!({})).file("bad.entt.json", text).start();
        let spawned = [(); 3].map(|()| spawn(&mut game, "bad.entt.json"));
        arrive(&mut game, &disk, spawned[0]);
        game.steps(2).expect_problem(&["bad.entt.json"]);
        assert!(world(&mut game).is_empty());
    }
}

#[test]
fn with_a_fixed_step_a_prefab_is_never_pending() {
    let mut game = Setup::new("{}").file("robot.entt.json", json!({ "tag": "Robot" }).to_string()).start();
    let robot = spawn(&mut game, "robot.entt.json");
    assert_eq!(world(&mut game).tag(robot), Some("Robot"));
}

#[test]
fn a_save_holds_the_whole_of_a_prefab_that_was_pending() {
    let (disk, folder) = (Disk::new(), tempfile::tempdir().unwrap());
    let mut game = setup(&disk, json!({})).start();
    let robot = spawn(&mut game, "robot.entt.json");
    world(&mut game).set_tag(robot, "Mine");
    step_until(&mut game, |_| disk.has_begun("Slow robot"));
    assert!(world(&mut game).is_pending(robot));
    disk.gate.open();
    let path = folder.path().join("save.scn.json");
    game.save_scene(&path).unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    assert!(["Mine", "Arm", r#""most": 9"#].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn edits_reach_a_prefab_while_it_is_pending_and_after() {
    let disk = Disk::new();
    let squad =
        |most: u32| json!({ "components": { "health": { "most": most } }, "children": ["robot.entt.json"] });
    let mut game = watched(setup(&disk, json!({}))).file("squad.entt.json", squad(1).to_string()).start();
    let own = spawn(&mut game, "squad.entt.json");
    step_until(&mut game, |_| disk.has_begun("Slow robot"));
    assert!(world(game.edit_file("squad.entt.json", squad(2))).is_pending(own));
    arrive(&mut game, &disk, own);
    assert_eq!(world(&mut game).get(own), Some(&Health { now: 0, most: 2 }));
    assert_eq!(
        world(game.edit_file("squad.entt.json", squad(3))).get(own),
        Some(&Health { now: 0, most: 3 })
    );
}

/// Reads windows. One with a title waits for the gate.
struct Windows(Disk);

impl Loader for Windows {
    type Asset = WindowSettings;

    fn load(&self, description: &Value, cx: &LoadContext) -> Result<Arc<WindowSettings>> {
        description.field("title").map_or(Ok(()), |_| self.0.wait())?;
        cx.decode(description).map(Arc::new)
    }
}

#[test]
fn a_unit_opens_once_the_file_of_its_window_has_been_read() {
    let disk = Disk::new();
    let setup = setup(&disk, json!({})).file("map.wndw.json", r#"{ "title": "Map" }"#);
    let mut game = setup.wire(|engine| engine.loader(Windows(disk.clone()))).start();
    let request = UnitRequest::new(game.assets().handle("map.wndw.json"), "main.scn.json");
    let map = cx(&mut game).open_unit(request);
    assert!(cx(game.steps(3)).units().contains(&map) && game.context(map).is_err());
    disk.gate.open();
    step_until(&mut game, |game| game.context(map).is_ok());
}

#[test]
fn a_tile_map_comes_with_the_scene_or_the_unread_prefab_that_names_it() {
    for named in [vec!["room.entt.json"], vec![]] {
        let disk = Disk::new();
        let room = json!({ "children": [{ "components": { "tilemap": { "resource": "room.map.json" } } }] });
        let mut game = setup(&disk, json!({ "scripts": [{ "Nest": { "eggs": named } }] }))
            .file("room.entt.json", room.to_string())
            .file("room.map.json", "{}")
            .wire(|engine| engine.loader(SlowMaps(disk.clone())))
            .launch();
        if !named.is_empty() {
            step_until(&mut game, |_| disk.has_begun("map"));
            assert!(game.steps(3).is_loading());
            disk.gate.open();
        }
        step_until(&mut game, |game| !game.is_loading());
        let room = spawn(&mut game, "room.entt.json");
        step_until(&mut game, |_| disk.has_begun("map"));
        assert_eq!(world(game.steps(3)).is_pending(room), named.is_empty());
        arrive(&mut game, &disk, room);
        assert_eq!(game.steps(3).problems(), [""; 0]);
    }
}

#[test]
fn a_key_that_a_pending_entity_is_given_is_judged_by_the_shape_that_its_prefab_brings() {
    for (shape, warnings) in [("sphere", 0), ("box", 1)] {
        let (disk, ball) =
            (Disk::new(), json!({ "tag": "Slow", "components": { "collider": { "shape": shape } } }));
        let mut game = setup(&disk, json!({})).file("ball.entt.json", ball.to_string()).start();
        let ball = spawn(&mut game, "ball.entt.json");
        set(world(&mut game), ball, "collider", json!({ "radius": 4 }));
        assert!(game.problems().is_empty());
        arrive(&mut game, &disk, ball);
        assert_eq!(game.problems().len(), warnings);
    }
}
