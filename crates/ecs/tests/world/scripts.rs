//! The hooks of entity scripts: their order, who hears what, and failure.

use caique_core::glam::Vec3;
use caique_core::{
    Allowance, Context, Entities, Entity, Event, Frame, KeyCode, Result, Scene, Script, ScriptCall,
    ScriptRegistry, Transform,
};
use caique_ecs::{Collider, Logic, Schedule, Velocity, WorldAccess};

use crate::rig::{DT, Log, Stage, assert_mentions, micros, problems};

/// Writes each hook down. On its entity, an [`Act`] adds to what it does.
struct Witness(Log<String>);

/// In the hook of this name, do this.
#[derive(Clone, Copy)]
struct Act(&'static str, fn(&mut Context) -> Result<bool>);

impl Witness {
    fn note(&self, cx: &mut Context, hook: &str) -> Result<bool> {
        let (entity, world) = (cx.entity()?, cx.world()?);
        self.0.push(format!("{} {hook}", world.tag(entity).unwrap_or("gone")));
        world.get::<Act>(entity).copied().filter(|act| act.0 == hook).map_or(Ok(false), |act| act.1(cx))
    }
}

impl Script for Witness {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        self.note(cx, "attach").map(drop)
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match event {
            Event::CollisionEntered(contact) => self.note(cx, &format!("enter {}", contact.normal.x + 0.0)),
            Event::CollisionExited(_) => self.note(cx, "exit"),
            _ => self.note(cx, "event"),
        }
    }

    fn on_fixed_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.note(cx, "fixed").map(drop)
    }

    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        cx.clock().sleep(micros(10));
        self.note(cx, "update").map(drop)
    }

    fn on_late_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.note(cx, "late").map(drop)
    }

    fn on_draw(&mut self, cx: &mut Context, _: &mut Frame) -> Result {
        self.note(cx, "draw").map(drop)
    }

    fn on_detach(&mut self, cx: &mut Context) -> Result {
        self.note(cx, "detach").map(drop)
    }
}

fn cast<const N: usize>(tags: [&str; N]) -> (Stage, Log<String>, [Entity; N]) {
    let (mut registry, log) = (ScriptRegistry::default(), Log::new());
    let shared = log.clone();
    registry.add_factory("Witness", move |_, _| Ok(Witness(shared.clone())));
    let mut stage = Stage::new(registry);
    let entities = tags.map(|tag| {
        let world = stage.world();
        let entity = world.spawn((Transform::IDENTITY,));
        world.set_tag(entity, tag);
        world.add_script(entity, ScriptCall::new("Witness"));
        entity
    });
    (stage, log, entities)
}

fn whole_frame(stage: &mut Stage, allowance: Allowance) {
    stage.begin(DT, &[Event::KeyPressed(KeyCode::A)]);
    stage.with(|scene, cx| scene.fixed_update(cx, DT));
    stage.with(|scene, cx| scene.update(cx, DT, allowance));
    stage.with(|scene, cx| scene.draw(cx, &mut Frame::default()));
}

fn of(tag: &str, log: &[String]) -> Vec<String> {
    log.iter().filter_map(|line| Some(line.strip_prefix(tag)?.trim().to_owned())).collect()
}

#[test]
fn hooks_run_in_the_order_of_a_frame() {
    let (mut stage, log, [ball]) = cast(["ball"]);
    let world = stage.world();
    world.add_system("step", Schedule::new().fixed_step(), log.writer(|_| "fixed system".into())).unwrap();
    world.add_system("plain", Schedule::new(), log.writer(|_| "system".into())).unwrap();
    world.add_logic(Logic::new("think", log.writer(|_| "logic".into())));
    // It reaches the wall only once the velocity system has moved it.
    world.spawn((Transform::at(Vec3::X * 1.5), Collider::default()));
    world.insert(ball, Collider::sphere(0.5));
    world.insert(ball, Velocity::linear(Vec3::X * 0.75 / DT));
    world.insert(
        ball,
        Act("late", |cx| (cx.transform()?.position.x == 0.75).then_some(false).ok_or("early".into())),
    );
    whole_frame(&mut stage, Allowance::UNLIMITED);
    stage.with(|scene, cx| scene.stop(cx));
    let order = "ball attach, ball event, ball fixed, fixed system, logic, ball update, system, ball enter -1, \
                 ball late, ball draw, ball detach";
    assert_eq!((log.take().join(", "), problems(stage.world())), (order.to_owned(), vec![]));
}

#[test]
fn only_on_update_is_ever_deferred() {
    let (mut stage, log, _) = cast(["a", "b"]);
    whole_frame(&mut stage, micros(0).into());
    let log = log.take();
    assert_eq!(of("a", &log), ["attach", "event", "fixed", "update", "late", "draw"]);
    assert_eq!(of("b", &log), ["attach", "event", "fixed", "late", "draw"]);
}

#[test]
fn a_script_that_says_so_is_never_deferred_and_one_without_on_update_takes_no_turns() {
    struct Urgent;
    impl Script for Urgent {
        fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
            cx.clock().sleep(micros(10));
            Ok(())
        }

        fn is_deferrable(&self) -> bool {
            false
        }
    }
    struct Idle;
    impl Script for Idle {}

    let mut registry = ScriptRegistry::default();
    registry.add_factory("Urgent", |_, _| Ok(Urgent));
    registry.add_factory("Idle", |_, _| Ok(Idle));
    let mut stage = Stage::new(registry);
    for entity in stage.world().spawn_batch([(); 20]) {
        ["Urgent", "Idle"]
            .into_iter()
            .for_each(|name| stage.world().add_script(entity, ScriptCall::new(name)));
    }
    assert_eq!(stage.frame(DT, micros(0).into(), &[]).deferred(), 0);
    let report = stage.frame(DT, micros(0).into(), &[]);
    assert_eq!((report.group("Urgent").unwrap().ran, report.group("Idle")), (20, None));
}

#[test]
fn an_inactive_subtree_hears_nothing_until_it_is_switched_on() {
    let (mut stage, log, [parent, child]) = cast(["parent", "child"]);
    stage.world().set_parent(child, parent).unwrap();
    stage.step();
    log.take();
    stage.world().set_active(parent, false);
    whole_frame(&mut stage, Allowance::UNLIMITED);
    stage.with(|scene, cx| scene.resolve_entity_event(cx, child, &Event::custom("poke", 1)));
    assert_eq!(log.take(), [""; 0]);
    stage.world().set_active(parent, true);
    whole_frame(&mut stage, Allowance::UNLIMITED);
    assert_eq!(of("child", &log.take()), ["event", "fixed", "update", "late", "draw"]);
}

#[test]
fn an_event_for_an_entity_climbs_until_a_script_resolves_it() {
    let (mut stage, log, [top, middle, leaf, _]) = cast(["top", "middle", "leaf", "bystander"]);
    stage.world().set_parent(middle, top).unwrap();
    stage.world().set_parent(leaf, middle).unwrap();
    stage.world().insert(middle, Act("event", |_| Ok(true)));
    stage.step();
    log.take();
    assert!(stage.with(|scene, cx| scene.resolve_entity_event(cx, leaf, &Event::custom("hit", 1))));
    assert_eq!(log.take(), ["leaf event", "middle event"]);
}

#[test]
fn both_scripts_hear_a_contact_begin_and_the_survivor_hears_it_end() {
    let (mut stage, log, [left, right]) = cast(["left", "right"]);
    stage.world().insert(right, Transform::at(Vec3::X * 0.9));
    [left, right].into_iter().for_each(|entity| _ = stage.world().insert(entity, Collider::default()));
    let heard = |stage: &mut Stage| {
        stage.step();
        log.take()
            .into_iter()
            .filter(|line| line.contains("enter") || line.contains("exit"))
            .collect::<Vec<_>>()
    };
    assert_eq!(heard(&mut stage), ["left enter -1", "right enter 1"]);
    assert_eq!(heard(&mut stage), [""; 0]);
    stage.world().despawn(left);
    assert_eq!(heard(&mut stage), ["right exit"]);
}

#[test]
fn a_script_may_despawn_its_own_entity_in_any_hook() {
    let hooks = ["attach", "event", "fixed", "update", "late", "draw"];
    for (position, hook) in hooks.into_iter().enumerate() {
        let (mut stage, log, [doomed, _]) = cast(["doomed", "other"]);
        let vanish = |cx: &mut Context| {
            let entity = cx.entity()?;
            Ok(!cx.entities()?.despawn(entity))
        };
        stage.world().insert(doomed, Act(hook, vanish));
        whole_frame(&mut stage, Allowance::UNLIMITED);
        let log = log.take();
        assert_eq!(of("doomed", &log), hooks[..=position]);
        assert_eq!(of("gone", &log), ["detach"]);
        assert_eq!(of("other", &log), hooks);
        assert_eq!(problems(stage.world()), [""; 0]);
    }
}

#[test]
fn a_script_that_panics_in_any_hook_is_reported_once_and_switched_off() {
    let hooks = ["attach", "event", "fixed", "update", "late", "draw"];
    for (position, hook) in hooks.into_iter().enumerate() {
        let (mut stage, log, [broken, _]) = cast(["broken", "other"]);
        stage.world().insert(broken, Act(hook, |_| panic!("snapped")));
        (0..2).for_each(|_| whole_frame(&mut stage, Allowance::UNLIMITED));
        let log = log.take();
        assert_eq!(of("broken", &log), hooks[..=position]);
        assert_eq!(of("other", &log).len(), 11);
        let [problem] = &problems(stage.world())[..] else { panic!("one error was due") };
        assert_mentions(problem, &["`Witness`", "`broken`", "snapped"]);
    }
}
