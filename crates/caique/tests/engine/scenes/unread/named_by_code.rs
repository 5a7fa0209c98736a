//! Maps, fonts and scripts that only code names.

use caique::core::{
    Allowance, BuildContext, BuiltScene, Clock, Font, Rect, Scene, ScriptQueue, ScriptedScene, UpdateReport,
};
use caique::glam::IVec2;

use super::*;

/// One solid tile, from (0, 0) to (16, -16).
const FLOOR: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16" version="1.10">
<objectgroup id="1" name="Things"><object id="1" name="Floor" x="0" y="0" width="16" height="16">
<properties><property name="solid" type="bool" value="true"/></properties></object></objectgroup></map>"#;

/// Gives every thread that loads a file which it cannot finish until the gate opens. Whatever else is read before
/// then has been read by the main thread.
#[must_use]
pub(super) fn jam(game: &Game) -> Vec<Handle<Prefab>> {
    let slow = |number| {
        let prefab: Handle<Prefab> =
            game.assets().resolve(&Value::object([("tag", format!("Slow {number}"))])).unwrap();
        game.assets().manager().clone().poll(prefab.key().id());
        prefab
    };
    (0..8).map(slow).collect()
}

/// A script that adds its letter to its entity's tag as it attaches.
fn marker(letter: char) -> String {
    format!("local S = {{}} function S:on_attach() self.entity.tag ..= '{letter}' end return S")
}

fn with_files(disk: &Disk, scene: serde_json::Value) -> Setup {
    let count =
        "local S = {} function S:on_attach() self.entity.tag ..= #self.entity:map_objects() end return S";
    setup(disk, scene)
        .file("floor.tmx", FLOOR)
        .file("hack.ttf", epaint_default_fonts::HACK_REGULAR)
        .file("a.luau", marker('a'))
        .file("b.luau", format!("require('module') {}", marker('b')))
        .file("module.luau", "return {}")
        .file("count.luau", count)
}

fn root() -> serde_json::Value {
    json!({ "root": { "tag": "Root " } })
}

fn tag(game: &mut Game, entity: Entity) -> String {
    world(game).tag(entity).unwrap().to_owned()
}

#[test]
fn solids_keep_their_places_until_a_map_that_could_stop_them_has_been_read() {
    let body = |tag: &str, collider: serde_json::Value| {
        json!({ "tag": tag, "transform": { "position": [8, 4, 0] },
            "components": { "collider": collider, "velocity": { "linear": [0, -64] } } })
    };
    let bodies = [
        body("Hero", json!({ "shape": "rect", "size": [2, 2], "solid": true })),
        body("Ghost", json!({ "solid": true, "mask": ["ghosts"] })),
        body("Spark", json!({})),
    ];
    let (disk, clock) = (Disk::new(), ManualClock::default());
    let scene = json!({ "root": { "tag": "Level", "children": bodies } });
    let mut game = with_files(&disk, scene).timed_by(&clock).start();
    let (level, _jam) = (game.entity("Level"), jam(&game));
    let heights = |game: &mut Game| {
        for _ in 0..8 {
            clock.sleep(std::time::Duration::from_millis(50));
            game.step();
        }
        let entities = ["Hero", "Ghost", "Spark"].map(|tag| game.entity(tag));
        entities.map(|own| world(game).transform(own).unwrap().position.y)
    };
    set(world(&mut game), level, "tilemap", json!({ "resource": "floor.tmx" }));
    let [hero, ghost, spark] = heights(&mut game);
    assert!(hero == 4.0 && ghost < -16.0 && spark < -16.0, "{hero} {ghost} {spark}");

    let entities = game.entities().unwrap();
    assert!(entities.is_pending(level));
    assert!(entities.tile_at(level, None, Vec2::ZERO).unwrap().is_none());
    let errors = [
        entities.map(level).err(),
        entities.map_bounds(level).err(),
        entities.map_objects(level).err(),
        entities.cell_at(level, "Things", Vec2::ZERO).err(),
        entities.set_tile(level, "Things", IVec2::ZERO, Tile::NONE).err(),
    ];
    for error in errors.map(|error| error.unwrap().to_string()) {
        assert!(
            ["`Level`", "still being read", "preload"].iter().all(|part| error.contains(part)),
            "{error}"
        );
    }

    arrive(&mut game, &disk, level);
    assert!((heights(&mut game)[0] - 1.0).abs() < 0.1);
    let bounds = Rect { min: Vec2::new(0.0, -16.0), max: Vec2::new(16.0, 0.0) };
    assert_eq!(world(&mut game).map_bounds(level).unwrap(), bounds);
}

#[test]
fn a_font_is_measured_as_the_default_one_until_it_has_been_read() {
    let disk = Disk::new();
    let mut game = with_files(&disk, json!({})).start();
    let (font, _jam) = (game.assets().handle::<Font>("hack.ttf"), jam(&game));
    let (plain, own) = (TextStyle::new(20.0), TextStyle::new(20.0).with_font(&font));
    let stand_in = cx(&mut game).measure_text("iii", &plain);
    assert_eq!(cx(game.steps(3)).measure_text("iii", &own), stand_in);

    disk.gate.open();
    step_until(&mut game, |game| cx(game).measure_text("iii", &own) != stand_in);
    assert_eq!(
        cx(&mut game).measure_text("iii", &own),
        game.assets().load(&font).unwrap().measure("iii", &own)
    );
}

#[test]
fn added_scripts_attach_in_their_order_once_their_files_have_been_read() {
    let disk = Disk::new();
    let mut game = with_files(&disk, json!({ "preload": ["a.luau"], "root": { "tag": "Root " } })).start();
    let (own, _jam) = (game.entity("Root "), jam(&game));
    let gone = world(&mut game).spawn_empty(None).unwrap();
    world(&mut game).set_tag(gone, "Gone ");
    for name in ["a.luau", "b.luau", "a.luau"] {
        [own, gone].into_iter().for_each(|entity| world(&mut game).add_script(entity, ScriptCall::new(name)));
    }
    assert_eq!(tag(game.steps(3), own), "Root a");
    world(&mut game).despawn(gone);
    assert_eq!([own, gone].map(|entity| world(&mut game).is_pending(entity)), [true, false]);
    arrive(&mut game, &disk, own);
    assert_eq!(tag(&mut game, own), "Root aba");
}

#[test]
fn an_added_script_that_is_missing_or_broken_is_reported_once_and_holds_up_no_other() {
    for name in ["missing.luau", "broken.luau", "Not.Registered"] {
        let disk = Disk::new();
        let mut game = with_files(&disk, root()).file("broken.luau", "local = ").start();
        let own = game.entity("Root ");
        [name, "a.luau"].into_iter().for_each(|name| world(&mut game).add_script(own, ScriptCall::new(name)));
        step_until(&mut game, |game| tag(game, own) == "Root a");
        game.steps(2).expect_problem(&[name]);
    }
}

#[test]
fn a_script_waits_for_the_map_of_its_entity_and_a_save_for_both() {
    for saves in [false, true] {
        let (disk, folder) = (Disk::new(), tempfile::tempdir().unwrap());
        let mut game =
            with_files(&disk, json!({ "preload": ["count.luau"], "root": { "tag": "Root " } })).start();
        let (own, _jam) = (game.entity("Root "), jam(&game));
        set(world(&mut game), own, "tilemap", json!({ "resource": "floor.tmx" }));
        ["count.luau", "b.luau"]
            .into_iter()
            .for_each(|name| world(&mut game).add_script(own, ScriptCall::new(name)));
        assert_eq!(tag(game.steps(3), own), "Root ");
        if saves {
            let path = folder.path().join("save.scn.json");
            game.save_scene(&path).unwrap();
            let text = std::fs::read_to_string(path).unwrap();
            assert!(["Root 1b", "floor.tmx", "b.luau"].iter().all(|part| text.contains(part)), "{text}");
        }
        arrive(&mut game, &disk, own);
        assert_eq!(tag(game.steps(2), own), "Root 1b");
    }
}

#[test]
fn a_prefab_is_pending_until_its_scripts_have_been_read() {
    let disk = Disk::new();
    let bat = json!({ "children": [{ "tag": "Wing ", "scripts": ["a.luau", { "b.luau": {} }] }] });
    let mut game = with_files(&disk, json!({})).file("bat.entt.json", bat.to_string()).start();
    let prefab = game.assets().handle::<Prefab>("bat.entt.json");
    game.assets().load(&prefab).unwrap();
    let (_jam, bat) = (jam(&game), spawn(&mut game, "bat.entt.json"));
    assert!(world(game.steps(3)).is_pending(bat));
    arrive(&mut game, &disk, bat);
    game.entity("Wing ab");
}

#[test]
fn a_prefab_whose_map_has_been_unloaded_is_pending_again() {
    let disk = Disk::new();
    let room =
        json!({ "children": [{ "tag": "Floor", "components": { "tilemap": { "resource": "floor.tmx" } } }] });
    let mut game = with_files(&disk, json!({})).file("room.entt.json", room.to_string()).start();
    let (_prefab, first) =
        (game.assets().handle::<Prefab>("room.entt.json"), spawn(&mut game, "room.entt.json"));
    step_until(&mut game, |game| !world(game).is_pending(first));
    world(&mut game).despawn(first);
    let (_jam, second) = (jam(game.steps(2)), spawn(&mut game, "room.entt.json"));
    assert_eq!(world(game.steps(3)).find("Floor"), None);
    arrive(&mut game, &disk, second);
    game.entity("Floor");
}

#[test]
fn what_a_script_names_in_a_function_comes_with_the_scene_and_wait_for_waits_for_the_rest() {
    let hero = "local S = {}
        function S:on_update()
            if self.entity.tag ~= 'Go' then return end
            self.entity:set('tilemap', { resource = 'floor' .. '.tmx' })
            assert(self.entity.pending)
            assert(wait_for('floor' .. '.tmx') == 'res://floor.tmx' and not self.entity.pending)
            self.entity.tag = tostring(#self.entity:map_objects())
            self.entity:add_script(asset('b.luau'))
        end
        return S";
    let disk = Disk::new();
    let scene = json!({ "root": { "tag": "Hero", "scripts": ["hero.luau"] } });
    let mut game = with_files(&disk, scene).file("hero.luau", hero).start();
    let (own, _jam) = (game.entity("Hero"), jam(&game));
    world(&mut game).set_tag(own, "Go");
    assert_eq!(tag(game.steps(1), own), "1b");
    disk.gate.open();
}

#[test]
fn a_unit_and_a_world_that_was_made_in_code_begin_once_their_scripts_have_been_read() {
    let disk = Disk::new();
    let built = Gate::default();
    let told = built.clone();
    let build = move |cx: &BuildContext| {
        let mut world = World::from_assets(cx.assets().clone());
        let own = world.spawn_empty(None)?;
        world.set_tag(own, "Made ");
        world.add_script(own, ScriptCall::new("a.luau"));
        told.open();
        Ok(BuiltScene::new(move || caique::ecs::EcsScene::new(world)))
    };
    let mut game = with_files(&disk, json!({}))
        .file("unit.luau", "return {}")
        .wire(|engine| engine.scene("made", build))
        .start();
    let window = game.assets().handle("main.wndw.json");
    game.assets().load(&window).unwrap();
    let _jam = jam(&game);
    let request = UnitRequest::new(window, "main.scn.json").with_scripts([ScriptCall::new("unit.luau")]);
    let unit = cx(&mut game).open_unit(request);
    cx(&mut game).enter_scene("made");
    game.step();
    built.pass();
    assert!(game.steps(20).is_loading() && game.context(unit).is_err());
    disk.gate.open();
    step_until(&mut game, |game| !game.is_loading() && game.context(unit).is_ok());
    game.entity("Made a");
}

/// A scene that leaves its scripts to a [`ScriptedScene`], and adds two when `A` is pressed.
struct Own(World, ScriptQueue);

impl Scene for Own {
    fn resolve_event(&mut self, _: &mut Context, event: &Event) -> Result<bool> {
        if *event == Event::press(KeyCode::A) {
            let own = self.0.spawn_empty(None)?;
            self.0.set_tag(own, "Own ");
            ["b.luau", "a.luau"].into_iter().for_each(|name| self.1.push(own, ScriptCall::new(name)));
        }
        Ok(false)
    }

    fn update(&mut self, _: &mut Context, _: f32, _: Allowance) -> Result<UpdateReport> {
        Ok(UpdateReport::default())
    }

    fn draw(&mut self, _: &mut Context, _: &mut Frame) -> Result {
        Ok(())
    }

    fn entities(&mut self) -> Option<&mut dyn Entities> {
        Some(&mut self.0)
    }
}

#[test]
fn a_scripted_scene_does_not_wait_for_a_script_either() {
    let build = |cx: &BuildContext| {
        let own = Own(World::from_assets(cx.assets().clone()), ScriptQueue::default());
        Ok(BuiltScene::new(move || ScriptedScene::new(own, |own| &mut own.1)))
    };
    let disk = Disk::new();
    let mut game = with_files(&disk, json!({})).wire(|engine| engine.scene("own", build)).start();
    crate::scenes::enter(&mut game, "own");
    let (read, _jam) = (game.assets().resolve_any(&"a.luau".into()).unwrap(), jam(&game));
    game.assets().load_all(read.clone());
    let own = game.step_with([Event::press(KeyCode::A)]).steps(3).entity("Own ");
    disk.gate.open();
    step_until(&mut game, |game| tag(game, own) != "Own ");
    assert_eq!(tag(&mut game, own), "Own ba");
}

#[test]
fn a_replay_gets_each_file_in_the_frame_in_which_the_recording_did() {
    let hero = "local S = { log = '' }
        function S:on_attach() self.other = world.spawn() self.other.tag = '' end
        function S:on_update()
            if time.frame() == 2 then
                self.entity:set('tilemap', { resource = 'floor' .. '.tmx' })
                self.other:add_script('a' .. '.luau')
            elseif time.frame() > 2 then
                local width = draw.measure('iii', { font = 'hack' .. '.ttf' }).x
                self.entity.tag ..= `{self.entity.pending} {self.other.tag} {width},`
            end
        end
        return S";
    let folder = tempfile::tempdir().unwrap();
    let start = |disk: &Disk, records: bool| {
        let scene = json!({ "root": { "tag": "Hero", "scripts": ["hero.luau"] } });
        let mut setup = with_files(disk, scene).file("hero.luau", hero);
        let options = &mut setup.options;
        *(if records { &mut options.record } else { &mut options.replay }) =
            Some(folder.path().join("run.json"));
        let mut game = setup.start();
        (game.entity("Hero"), game)
    };
    let disk = Disk::new();
    let (own, mut game) = start(&disk, true);
    let _jam = jam(&game);
    game.steps(8);
    disk.gate.open();
    let has_all = |game: &mut Game| {
        let tag = tag(game, own);
        let (first, last) = (tag.split(',').next().unwrap(), tag.rsplit(',').nth(1).unwrap());
        last.starts_with("false a") && first.rsplit(' ').next() != last.rsplit(' ').next()
    };
    step_until(&mut game, has_all);
    let recorded = tag(&mut game, own);
    assert!(recorded.matches("true  ").count() >= 6, "{recorded}");
    assert_eq!(game.stop(), [""; 0]);

    let (own, mut game) = start(&Disk::new(), false);
    while game.is_replaying() {
        game.step();
    }
    assert_eq!(tag(&mut game, own), recorded);
}

#[test]
fn a_wrong_name_that_no_worker_has_come_to_is_reported_as_the_app_ends() {
    let disk = Disk::new();
    let game = setup(&disk, json!({})).on_disk().start();
    let _jam = jam(&game);
    drop(game.assets().handle::<Prefab>("none.entt.json"));
    assert_eq!(game.problems(), [""; 0]);
    let said = game.stop();
    disk.gate.open();
    assert!(said.len() == 1 && said[0].contains("cannot find `none.entt.json`"), "{said:?}");
}
