//! Where scripts attach, and when their hooks run.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::time::Duration;

use caique::core::{Allowance, Clock, Decoder, ManualClock, Scene, ScriptList, UpdateReport};

use super::*;
use crate::game::STEP;

const SPIN: &str = "local Spin = { speed = 1 }          -- defaults; the entity's file overrides them

function Spin:on_update(dt)
    self.entity.position += vector.create(0, self.speed * dt, 0)
end

return Spin
";

#[test]
fn a_script_moves_its_entity_at_its_own_speed_however_its_file_is_encoded() {
    let windows = format!("\u{feff}{}", SPIN.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [SPIN.into(), windows.into_bytes(), wide] {
        let children = json!([
            { "tag": "Slow", "scripts": ["spin.luau"] },
            { "tag": "Fast", "scripts": [{ "spin.luau": { "speed": 4 } }] },
        ]);
        let mut game = Setup::new(scene_of(children)).file("spin.luau", file).start();
        game.steps(8);
        assert_eq!([game.position_of("Slow"), game.position_of("Fast")], [Vec3::Y / 4.0, Vec3::Y]);
    }
}

#[test]
fn hooks_run_in_the_order_of_a_rust_scripts() {
    let log = Log::default();
    let body = "for _, hook in { 'on_attach', 'on_fixed_update', 'on_update', 'on_late_update', 'on_draw', 'on_detach' } do
            S[hook] = function(self, argument) log(hook, if hook == 'on_detach' then nil else argument) end
        end
        function S:resolve_event(event) log(event.kind, event.button) end";
    let mut game = hero("", body, &log).drawn().start();
    game.step_with([Event::KeyPressed(KeyCode::W)]);
    assert_eq!(game.stop(), [""; 0]);
    let steps = ["on_fixed_update", "on_update", "on_late_update"].map(|hook| format!("{hook} {STEP}"));
    let [fixed, update, late] = steps.each_ref().map(String::as_str);
    let heard: Vec<_> = log.take().into_iter().filter(|line| !line.starts_with("resized")).collect();
    assert_eq!(
        heard,
        ["on_attach false", "pressed W", fixed, update, late, "on_draw null", "on_detach null"]
    );
}

#[test]
fn it_attaches_to_every_kind_of_owner_and_resolves_events() {
    let (log, named) = (Log::default(), |name: &str| json!([{ "who.luau": { "name": name } }]));
    let body = "function S:resolve_event(event) log(self.name, self.entity ~= nil) return event.button == self.name end";
    let scene = json!({ "scripts": named("S"), "root": { "scripts": named("E") } });
    let keys =
        json!({ "main": [{ "scripts": named("W") }, scene, named("U")], "scripts": ["Log", named("A")[0]] });
    let mut game = setup(json!([]), &log)
        .file("game.app.json", app(keys))
        .file("who.luau", script("name = ''", body))
        .start();
    game.step_with([Event::KeyPressed(KeyCode::X)]);
    assert_eq!(log.take(), ["A false", "U false", "W false", "S false", "E true"]);
    game.step_with([Event::KeyPressed(KeyCode::U)]);
    assert_eq!(log.take(), ["A false", "U false"]);
}

#[test]
fn a_path_is_looked_up_beside_its_file_and_merges_by_the_file_however_it_is_spelled() {
    let log = Log::default();
    let body = "function S:on_attach() log(self.entity.tag, self.a, self.b) end";
    let children = json!([
        { "tag": "Heir", "extends": "foes/bat.entt.json", "scripts": [{ "./foes\\fly.luau": { "b": 3 } }] },
        { "tag": "Other", "scripts": ["res://foes/fly.luau"] },
    ]);
    let mut game = setup(children, &log)
        .file("foes/bat.entt.json", r#"{ "scripts": [{ "fly.luau": { "a": 1, "b": 2 } }] }"#)
        .file("foes/fly.luau", script("a = 0, b = 0", &format!("{body} function S:on_update() end")))
        .start();
    assert_eq!(log.take(), ["Heir 1 3", "Other 0 0"]);
    assert_eq!(game.steps(1).last_frame().update.group("res://foes/fly.luau").unwrap().ran, 2);
}

#[test]
fn each_file_is_a_group_in_the_allowance_and_one_with_no_update_takes_no_turns() {
    let (clock, log) = (ManualClock::default(), Log::default());
    let slow = "function S:on_update() world.call('dawdle') end";
    let many = |file: &'static str| (0..100).map(move |_| json!({ "scripts": [file] }));
    let children = many("crowd.luau").chain(many("vital.luau")).chain(many("idle.luau")).collect();
    let mut game = setup(children, &log)
        .file("game.app.json", app(json!({ "allowance-ms": 10 })))
        .file("crowd.luau", script("", slow))
        .file("vital.luau", script("deferrable = false", slow))
        .file("idle.luau", script("", ""))
        .timed_by(&clock)
        .start();
    game.entities().unwrap().world().unwrap().add_func("dawdle", move |_, _| {
        clock.sleep(Duration::from_millis(1));
        Ok(Value::NULL)
    });
    let update = &game.steps(3).last_frame().update;
    let crowd = update.group("res://crowd.luau").unwrap();
    assert!(crowd.ran > 0 && crowd.deferred > 50, "{crowd:?}");
    assert_eq!(update.group("res://vital.luau").unwrap().ran, 100);
    assert_eq!(update.group("res://idle.luau"), None);
}

#[test]
fn timers_fire_in_game_time_and_need_no_update_hook() {
    let log = Log::default();
    let body = "function S:resolve_event(event)
            if event.kind ~= 'pressed' then return end
            time.after(3 / 32, function(self) log('once', time.frame(), self.entity.tag) self.beat:cancel() end)
            self.beat = time.every(1 / 32, function() log('beat', time.frame(), self.beat.left) end)
            time.after(0, function() log('never') end):cancel()
        end";
    let mut game = hero("", body, &log).start();
    game.steps(4).step_with([Event::KeyPressed(KeyCode::T)]).steps(8);
    assert_eq!(log.take(), ["beat 5 0.03125", "beat 6 0.03125", "once 7 Hero"]);
}

#[test]
fn modules_are_found_as_assets_are_and_run_once() {
    let log = Log::default();
    let code = "local a, b = require('lib/count'), require('./lib/count.luau')
        assert(a == b and a.other == 'beside' and require('lib/other') == 'beside' and require('top') == 7)";
    let setup = hero("", "", &log)
        .file("lib/count.luau", "return { other = require 'other', top = require('../top') }")
        .file("lib/other.luau", "-- require('missing')\nreturn 'beside' --[[ require('missing') ]]")
        .file("top.luau", "local _ = \"require('missing')\" return 7");
    run_in(setup, code, &log);
}

/// One entity, kept with no ECS.
struct Lone {
    transform: Transform,
    decoder: Decoder,
}

const LONE: Entity = Entity::new(0, NonZeroU32::MIN);

impl Entities for Lone {
    fn transform(&self, entity: Entity) -> Option<Transform> {
        self.contains(entity).then_some(self.transform)
    }
    fn transform_mut(&mut self, entity: Entity) -> Option<&mut Transform> {
        self.contains(entity).then_some(&mut self.transform)
    }
    fn contains(&self, entity: Entity) -> bool {
        entity == LONE
    }
    fn decoder(&self) -> &Decoder {
        &self.decoder
    }
    fn find_all(&self, _: &str) -> Vec<Entity> {
        vec![LONE]
    }
    fn spawn_empty(&mut self, _: Option<Entity>) -> Result<Entity> {
        Err("there is room for one".into())
    }
    fn despawn(&mut self, _: Entity) -> bool {
        false
    }
    fn tag(&self, _: Entity) -> Option<Cow<'_, str>> {
        None
    }
    fn set_tag(&mut self, _: Entity, _: &str) {}
}

struct LoneScene(Lone, ScriptList);

impl Scene for LoneScene {
    fn start(&mut self, cx: &mut Context<'_>) -> Result {
        let cx = &mut cx.for_script(&mut self.0, Some(LONE));
        self.1.prepare(cx, [&ScriptCall::new("spin.luau")]);
        self.1.attach(cx);
        Ok(())
    }
    fn update(&mut self, cx: &mut Context<'_>, dt: f32, _: Allowance) -> Result<UpdateReport> {
        self.1.update(&mut cx.for_script(&mut self.0, Some(LONE)), dt);
        Ok(UpdateReport::default())
    }
    fn entities(&mut self) -> Option<&mut dyn Entities> {
        Some(&mut self.0)
    }
}

#[test]
fn the_same_script_runs_on_a_scene_that_is_not_the_ecs() {
    let build = |cx: &caique::core::BuildContext| {
        let lone = Lone { transform: Transform::IDENTITY, decoder: cx.decoder.clone() };
        Ok(caique::core::BuiltScene::new(|| LoneScene(lone, ScriptList::default())))
    };
    let mut setup = Setup::new("{}").file("spin.luau", SPIN).wire(|engine| engine.scene("lone", build));
    setup.options.scene = Some("lone".into());
    assert_eq!(setup.start().steps(32).position_of("any"), Vec3::Y);
}
