//! The promises of the allowance. Each is held against logics and against scripts, with a clock that moves only
//! by what a turn is said to cost.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use caique_core::glam::Vec2;
use caique_core::{
    Allowance, Clock, Context, Entities, Entity, Event, Input, KeyCode, ManualClock, Random, Result, Script,
    ScriptCall, ScriptRegistry, UpdateReport,
};
use caique_ecs::{Logic, Schedule, World, WorldAccess};

use crate::rig::{DT, Log, Stage, micros, problems, timed_world};

const GROUPS: [&str; 3] = ["crowd", "lone", "other"];

#[derive(Clone, Copy, Debug)]
struct Turn {
    entity: Entity,
    dt: f32,
    jumped: bool,
    mouse: Vec2,
}

/// On an entity: what its next turn does to the world.
struct Errand(Box<dyn FnOnce(&mut World) + Send + Sync>);

/// What a logic and a script both do.
#[derive(Clone)]
struct Worker {
    cost: Duration,
    clock: ManualClock,
    log: Log<Turn>,
}

impl Worker {
    fn note(&self, entity: Entity, dt: f32, input: Input) {
        self.clock.sleep(self.cost);
        self.log.push(Turn {
            entity,
            dt,
            jumped: input.just_pressed(KeyCode::Space),
            mouse: input.mouse_delta(),
        });
    }

    fn run_errand(world: &mut World, entity: Entity) -> Result {
        world.remove::<Errand>(entity).into_iter().for_each(|errand| errand.0(world));
        Ok(())
    }

    fn logic(self, entity: Entity, group: &str) -> Logic<'_> {
        Logic::on(entity, group, move |world, entity, dt| {
            self.note(entity, dt, world.input());
            Self::run_errand(world, entity)
        })
    }
}

impl Script for Worker {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let entity = cx.entity()?;
        self.note(entity, dt, cx.input());
        Self::run_errand(cx.world()?, entity)
    }
}

enum Host {
    Logics(Box<World>),
    /// With the workers that wait to be attached.
    Scripts(Box<Stage>, Rc<RefCell<VecDeque<Worker>>>),
}

struct Game {
    host: Host,
    clock: ManualClock,
    log: Log<Turn>,
}

impl Game {
    fn of_logics() -> Self {
        let (world, clock) = timed_world();
        Self { host: Host::Logics(Box::new(world)), clock, log: Log::new() }
    }

    fn of_scripts() -> Self {
        let (mut registry, waiting) = (ScriptRegistry::default(), Rc::new(RefCell::new(VecDeque::new())));
        for (group, waiting) in GROUPS.map(|group| (group, waiting.clone())) {
            registry.add_factory::<Worker>(group, move |_, _| Ok(waiting.borrow_mut().pop_front().unwrap()));
        }
        let stage = Box::new(Stage::new(registry));
        Self { clock: stage.clock.clone(), host: Host::Scripts(stage, waiting), log: Log::new() }
    }

    fn world(&mut self) -> &mut World {
        match &mut self.host {
            Host::Logics(world) => world,
            Host::Scripts(stage, _) => stage.world(),
        }
    }

    /// The change that gives `entity` a worker. Such changes must be made in the order in which they were asked for.
    fn hiring(&mut self, entity: Entity, group: &'static str, cost: u64) -> Errand {
        let worker = Worker { cost: micros(cost), clock: self.clock.clone(), log: self.log.clone() };
        let Host::Scripts(_, waiting) = &self.host else {
            return Errand(Box::new(move |world| world.add_logic(worker.logic(entity, group))));
        };
        waiting.borrow_mut().push_back(worker);
        Errand(Box::new(move |world| world.add_script(entity, ScriptCall::new(group))))
    }

    /// Entities whose turns each cost so many microseconds.
    fn hire(&mut self, count: usize, group: &'static str, cost: u64) -> Vec<Entity> {
        let entities = self.world().spawn_batch(vec![(); count]);
        entities.iter().for_each(|&entity| self.hiring(entity, group, cost).0(self.world()));
        entities
    }

    fn frame(
        &mut self,
        dt: f32,
        allowance: impl Into<Allowance>,
        events: &[Event],
    ) -> (UpdateReport, Vec<Turn>) {
        let report = match &mut self.host {
            Host::Logics(world) => {
                events.iter().for_each(|event| world.input_mut().apply(event));
                world.update(dt, allowance)
            }
            Host::Scripts(stage, _) => stage.frame(dt, allowance.into(), events),
        };
        assert_eq!(problems(self.world()), [""; 0]);
        (report, self.log.take())
    }

    /// Who ran, in order.
    fn runners(&mut self, allowance: impl Into<Allowance>) -> Vec<Entity> {
        self.frame(DT, allowance, &[]).1.iter().map(|turn| turn.entity).collect()
    }
}

macro_rules! promises {
    ($($promise:ident,)*) => {
        mod logics {
            $(#[test] fn $promise() { super::$promise(super::Game::of_logics()) })*
        }
        mod scripts {
            $(#[test] fn $promise() { super::$promise(super::Game::of_scripts()) })*
        }
    };
}

promises! {
    nothing_starves_even_with_an_allowance_of_zero,
    dts_add_up_to_the_time_spent_active,
    a_lone_one_runs_in_every_frame_beside_a_crowd,
    groups_share_the_time_equally_and_hand_back_what_they_do_not_use,
    the_time_that_systems_need_is_set_aside,
    a_cluster_of_slow_ones_overshoots_by_at_most_one_batch,
    a_deferred_one_misses_no_key_press_and_no_mouse_movement,
    those_added_or_removed_mid_round_are_neither_skipped_nor_run_twice,
    turns_stay_in_rotation_under_random_comings_and_goings,
}

fn nothing_starves_even_with_an_allowance_of_zero(mut game: Game) {
    let (crowd, other) = (game.hire(50, "crowd", 10), game.hire(7, "other", 900));
    for frame in 0..120 {
        let (report, turns) = game.frame(DT, Duration::ZERO, &[]);
        let mut ran: Vec<_> = turns.iter().map(|turn| turn.entity).collect();
        ran.sort();
        assert_eq!(ran, [crowd[frame % 50], other[frame % 7]]);
        assert_eq!(report.deferred(), 55);
    }
}

fn dts_add_up_to_the_time_spent_active(mut game: Game) {
    let (mut random, entities) = (Random::new(3), game.hire(60, "crowd", 10));
    let parent = game.world().spawn(());
    entities[..20].iter().for_each(|&entity| game.world().set_parent(entity, parent).unwrap());
    let mut owed = BTreeMap::from_iter(entities.iter().map(|&entity| (entity, 0.0)));
    let mut deferred = 0;
    for _ in 0..400 {
        let switched = if random.chance(0.1) { parent } else { entities[random.below(60)] };
        game.world().set_active(switched, random.chance(0.6));
        let dt = random.below(4) as f32 * DT;
        owed.iter_mut()
            .filter(|(entity, _)| game.world().is_active(**entity))
            .for_each(|(_, owed)| *owed += dt);
        let (report, turns) = game.frame(dt, micros(random.below(200) as u64), &[]);
        deferred += report.deferred();
        for Turn { entity, dt, .. } in turns {
            assert!(game.world().is_active(entity));
            assert_eq!(owed.insert(entity, 0.0), Some(dt));
        }
    }
    assert!(deferred > 5_000, "the allowance must bite, or this shows nothing");
    entities.iter().chain([&parent]).for_each(|&entity| game.world().set_active(entity, true));
    let paid = game.frame(0.0, Allowance::UNLIMITED, &[]).1;
    assert_eq!(BTreeMap::from_iter(paid.iter().map(|turn| (turn.entity, turn.dt))), owed);
}

fn a_lone_one_runs_in_every_frame_beside_a_crowd(mut game: Game) {
    game.hire(10_000, "crowd", 2);
    let player = game.hire(1, "lone", 300)[0];
    for allowance in [1_000, 1_000, 0, 100, 1_000] {
        let (report, turns) = game.frame(DT, micros(allowance), &[]);
        let dts: Vec<_> = turns.iter().filter(|turn| turn.entity == player).map(|turn| turn.dt).collect();
        assert_eq!(dts, [DT]);
        let crowd = report.group("crowd").unwrap();
        assert_eq!((crowd.ran, crowd.ran + crowd.deferred), (turns.len() - 1, 10_000));
        assert!(crowd.ran <= 500 && crowd.time == micros(2) * crowd.ran as u32);
    }
}

fn groups_share_the_time_equally_and_hand_back_what_they_do_not_use(mut game: Game) {
    game.hire(5_000, "crowd", 1);
    game.hire(5_000, "other", 20);
    game.hire(10, "lone", 20);
    game.runners(micros(3_000));
    for _ in 0..5 {
        let report = game.frame(DT, micros(3_000), &[]).0;
        assert_eq!(GROUPS.map(|group| report.group(group).unwrap().time), [1_400, 200, 1_400].map(micros));
        assert_eq!(report.time, micros(3_000));
    }
}

fn the_time_that_systems_need_is_set_aside(mut game: Game) {
    game.hire(5_000, "crowd", 1);
    let clock = game.clock.clone();
    let physics = move |_: &mut World, _| {
        clock.sleep(micros(600));
        Ok(())
    };
    game.world().add_system("physics", Schedule::new(), physics).unwrap();
    game.runners(micros(1_000));
    for _ in 0..5 {
        let (report, turns) = game.frame(DT, micros(1_000), &[]);
        assert_eq!((report.time, turns.len()), (micros(1_000), 400));
    }
}

fn a_cluster_of_slow_ones_overshoots_by_at_most_one_batch(mut game: Game) {
    for _ in 0..3 {
        game.hire(700, "crowd", 1);
        game.hire(300, "crowd", 50);
    }
    let times: Vec<_> = (0..100).map(|_| game.frame(DT, micros(1_000), &[]).0.time).collect();
    assert!(times.iter().all(|&time| time >= micros(950) && time <= micros(1_000 + 32 * 50)), "{times:?}");
}

fn a_deferred_one_misses_no_key_press_and_no_mouse_movement(mut game: Game) {
    let entities = game.hire(30, "crowd", 10);
    game.runners(micros(40));
    let mut turns = Vec::new();
    for frame in 0..60 {
        let mut events = vec![];
        if frame < 40 {
            events.push(Event::mouse_moved(Vec2::ZERO, Vec2::new(1.5, -2.0)));
        }
        if frame % 20 == 3 {
            events.extend([Event::KeyPressed(KeyCode::Space), Event::KeyReleased(KeyCode::Space)]);
        }
        turns.extend(game.frame(DT, micros(40), &events).1);
    }
    assert_eq!(turns.len(), 240);
    for entity in entities {
        let own = || turns.iter().filter(|turn| turn.entity == entity);
        assert_eq!(own().filter(|turn| turn.jumped).count(), 3);
        assert_eq!(own().map(|turn| turn.mouse).sum::<Vec2>(), Vec2::new(60.0, -80.0));
    }
}

fn those_added_or_removed_mid_round_are_neither_skipped_nor_run_twice(mut game: Game) {
    let [a, b, c, d, e, f] = game.hire(6, "crowd", 10)[..] else { unreachable!() };
    let new = game.world().spawn(());
    let hire = game.hiring(new, "crowd", 10);
    // It removes one that has run, itself, and one that has not; blinks another; and brings in a newcomer.
    let errand = Errand(Box::new(move |world| {
        [a, c, d].into_iter().for_each(|entity| assert!(world.despawn(entity)));
        [false, true].into_iter().for_each(|is_active| world.set_active(e, is_active));
        hire.0(world);
    }));
    game.world().insert(c, errand);
    assert_eq!(game.runners(Allowance::UNLIMITED), [a, b, c, e, f]);
    let (_, turns) = game.frame(DT, Allowance::UNLIMITED, &[]);
    assert_eq!(
        Vec::from_iter(turns.iter().map(|turn| (turn.entity, turn.dt))),
        [b, new, e, f].map(|who| (who, DT))
    );
}

/// The model is a queue: whoever runs must be the one that has waited longest.
fn turns_stay_in_rotation_under_random_comings_and_goings(mut game: Game) {
    let (mut random, mut queue) = (Random::new(8), VecDeque::from(game.hire(40, "crowd", 10)));
    for _ in 0..500 {
        let (new, victim) = (game.world().spawn(()), queue[random.below(queue.len())]);
        let (hire, mut agent) = (game.hiring(new, "crowd", 10), Some(queue[0]));
        let errand = Errand(Box::new(move |world| {
            world.despawn(victim);
            hire.0(world);
        }));
        game.world().insert(queue[0], errand);
        let mut ran = game.runners(micros(random.below(600) as u64));
        for &entity in &ran {
            assert_eq!(Some(&entity), queue.front());
            queue.rotate_left(1);
            if agent.take().is_some() {
                queue.retain(|&other| other != victim);
                queue.push_back(new);
            }
        }
        ran.sort();
        assert!(!ran.is_empty() && !ran.contains(&new) && ran.windows(2).all(|pair| pair[0] != pair[1]));
    }
}
