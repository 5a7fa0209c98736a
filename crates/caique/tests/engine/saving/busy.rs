//! A game that does everything at random goes on from a save exactly as it would have.

use std::collections::{BTreeSet, HashMap};

use caique::core::Random;
use caique::ecs::WorldTransform;
use caique::prelude::*;
use serde_json::json;

use super::{Slot, assert_same};
use crate::game::{Game, Setup};
use crate::scenes::{cx, with_app};

const TAGS: [&str; 3] = ["red", "green", "blue"];

#[derive(Clone, Default, Serialize, Deserialize)]
enum Mood {
    #[default]
    Calm,
    Chasing(Entity),
    Fleeing {
        from: Option<Entity>,
        seconds: f32,
    },
}

/// A component.
#[derive(Serialize, Deserialize)]
struct Purse {
    coins: HashMap<String, u64>,
    by_frame: HashMap<u64, f64>,
    /// Not empty at first, so an empty one has to be written.
    debts: Vec<i32>,
    creditor: Option<Entity>,
    look: Option<Handle<Mesh>>,
}

impl Default for Purse {
    fn default() -> Self {
        let coins = [("gold".into(), u64::MAX)].into();
        Self { coins, by_frame: HashMap::new(), debts: vec![1, 2], creditor: None, look: None }
    }
}

/// A component that holds nothing.
#[derive(Default, Serialize, Deserialize)]
struct Marked;

#[derive(Default, Serialize, Deserialize)]
struct Critter {
    mood: Mood,
    tail: Option<Entity>,
    age: f32,
    steps: u32,
    met: Vec<Entity>,
    parted: u32,
    /// What it overlaps, by its events alone. Some may have been despawned.
    touching: BTreeSet<Entity>,
    sensed: f32,
    sighted: Option<Entity>,
}

/// Searches in every way, and sums up what it finds and in which order.
fn sense(world: &World, own: Entity) -> (f32, Option<Entity>) {
    let place = world.get::<WorldTransform>(own).map_or(Vec3::ZERO, WorldTransform::position);
    let others = SpatialFilter::default().with_except(own);
    let ahead = world.raycast(place, Vec3::ONE - place, 20.0, others.with_layers(&["default"]));
    let near = world.within(place, 1.0, others);
    let hits =
        ahead.clone().into_iter().chain(world.nearest(place, others.with_solid_only(true))).chain(near);
    let sum =
        hits.fold(place.x, |sum, hit| sum * 0.9 + hit.distance + hit.normal.y + hit.entity.index() as f32);
    (sum, ahead.map(|hit| hit.entity))
}

impl Script for Critter {
    fn on_fixed_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.steps += cx.random().below(3) as u32;
        let own = cx.entity()?;
        let (sensed, sighted) = sense(cx.world()?, own);
        (self.sensed, self.sighted) = (self.sensed + sensed, sighted.or(self.sighted));
        Ok(())
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        self.age += dt;
        let (own, push) = (cx.entity()?, point(cx.random(), 3.0));
        let (roll, place) = (cx.random().below(20), cx.transform()?.position);
        let world = cx.world()?;
        if let Some(velocity) = world.get_mut::<Velocity>(own) {
            velocity.linear = (velocity.linear + push - place * 0.2).clamp_length_max(6.0);
        }
        match (roll, &mut self.mood) {
            (0, mood) => *mood = self.met.last().map_or(Mood::Calm, |&other| Mood::Chasing(other)),
            (1, mood) => {
                let near = world.within(place, 2.0, SpatialFilter::default());
                *mood = Mood::Fleeing { from: near.last().map(|hit| hit.entity), seconds: 0.0 };
            }
            (_, Mood::Fleeing { seconds, .. }) => *seconds += dt,
            (_, Mood::Chasing(prey)) if !world.contains(*prey) => self.mood = Mood::Calm,
            _ => {}
        }
        self.tail.and_then(|tail| world.transform_mut(tail)).into_iter().for_each(|tail| tail.rotate_y(dt));
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match event {
            Event::CollisionEntered(contact) => {
                self.met = [&self.met[self.met.len() / 3..], &[contact.other]].concat();
                self.touching.insert(contact.other);
                if cx.random().chance(0.1) {
                    cx.transform_mut()?.position += contact.normal * 0.3;
                }
            }
            Event::CollisionExited(contact) => {
                self.parted += 1 + cx.random().below(2) as u32;
                self.touching.remove(&contact.other);
            }
            _ => {}
        }
        Ok(false)
    }
}

/// It has no `on_update`, and makes something that is never saved.
#[derive(Default, Serialize, Deserialize)]
struct Lamp {
    lit: u32,
}

impl Script for Lamp {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let own = cx.entity()?;
        let glow = cx.world()?.spawn((Unsaved, Transform::IDENTITY));
        cx.world()?.set_parent(glow, own)
    }

    fn on_late_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.lit += u32::from(cx.random().chance(0.5));
        Ok(())
    }
}

/// The scene's script.
#[derive(Default, Serialize, Deserialize)]
struct Fate {
    prefabs: Vec<Handle<Prefab>>,
    count: usize,
    favourite: Option<Entity>,
    buried: Vec<Entity>,
    seen: BTreeSet<String>,
    sensed: f32,
}

fn point(random: &mut Random, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.range(-reach..reach)))
}

impl Fate {
    fn spawn(&self, world: &mut World, random: &mut Random, parent: Option<Entity>) -> Result {
        let entity = world.spawn_prefab(&self.prefabs[random.below(self.prefabs.len())], parent)?;
        world.insert(entity, Transform::at(point(random, 4.0)));
        world.set_tag(entity, TAGS[random.below(3)]);
        Ok(())
    }

    fn meddle(&mut self, world: &mut World, random: &mut Random, frame: u64, mesh: Handle<Mesh>) -> Result {
        let mut pick = || {
            let tagged = Vec::from_iter(world.tagged(TAGS[random.below(3)]));
            tagged.get(random.below(tagged.len())).copied()
        };
        let (Some(one), other) = (pick(), pick()) else { return self.spawn(world, random, None) };
        match random.below(19) {
            0 | 1 => self.spawn(world, random, None)?,
            2 => self.spawn(world, random, other)?,
            3 | 4 => {
                world.despawn(one);
                self.buried = [&self.buried[self.buried.len() / 4..], &[one]].concat();
            }
            // A cycle is refused, and changes nothing.
            5 => _ = world.set_parent(one, other.filter(|_| random.chance(0.5))),
            6 => world.set_active(one, random.chance(0.6)),
            7 => world.set_tag(one, TAGS[random.below(3)]),
            8 if world.remove::<Marked>(one).is_none() => _ = world.insert(one, Marked),
            9 => self.favourite = other,
            10 | 11 => _ = world.insert(one, Transform::at(point(random, 4.0))),
            12 => world
                .get_mut::<Collider>(one)
                .into_iter()
                .for_each(|collider| collider.offset = point(random, 1.0)),
            13 => {
                world.query::<&mut Collider>().for_each(|collider| collider.radius = random.range(0.5..0.9))
            }
            14 if world.remove::<Collider>(one).is_none() => {
                let collider = Collider::sphere(0.7).with_layer("ghost");
                world.insert(one, if random.chance(0.5) { collider.with_mask(&[]) } else { collider });
            }
            15 if world.remove::<Velocity>(one).is_none() => _ = world.insert(one, Velocity::linear(Vec3::X)),
            16 if random.chance(0.1) => _ = world.remove_system(["toll", "watch"][random.below(2)]),
            _ => match world.get_mut::<Purse>(one) {
                Some(purse) => {
                    purse.coins.remove("gold");
                    purse
                        .coins
                        .extend(random.chance(0.7).then(|| (format!("Coin_{}", frame % 7), random.bits())));
                    purse.by_frame.insert(frame % 9, f64::from(random.unit()) / 3.0);
                    purse.debts.pop();
                    (purse.creditor, purse.look) = (other, Some(mesh));
                }
                None => _ = world.insert(one, Purse::default()),
            },
        }
        self.seen.extend(world.tag(one).map(str::to_owned));
        Ok(())
    }
}

impl Script for Fate {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let (mut random, count) =
            (Random::new(cx.random().bits()), if cx.is_restored() { 0 } else { self.count });
        (0..count).try_for_each(|_| self.spawn(cx.world()?, &mut random, None))
    }

    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let (mut random, frame) = (Random::new(cx.random().bits()), cx.time().frame);
        let mesh = cx.assets().handle("builtin:sphere");
        (0..random.below(5)).try_for_each(|_| self.meddle(cx.world()?, &mut random, frame, mesh.clone()))
    }

    /// After the collisions have been found, so a save holds contacts of entities that have gone, and colliders that
    /// are not where those found them.
    fn on_late_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.on_update(cx, 0.0)?;
        self.sensed += sense(cx.world()?, Entity::GONE).0;
        Ok(())
    }

    /// The first hook of a frame.
    fn resolve_event(&mut self, cx: &mut Context, _: &Event) -> Result<bool> {
        self.sensed += sense(cx.world()?, self.favourite.unwrap_or(Entity::GONE)).0;
        Ok(false)
    }
}

/// A system that searches between the two built-in ones.
fn watch(world: &mut World, _: f32) -> Result {
    let sensed = f64::from(sense(world, Entity::GONE).0);
    world.query::<&mut Purse>().for_each(|purse| *purse.by_frame.entry(98).or_default() += sensed);
    Ok(())
}

/// Runs frames that each begin with an event.
fn play(game: &mut Game, frames: usize) -> &mut Game {
    (0..frames).fold(game, |game, _| game.step_with([Event::Focused(true)]))
}

/// A system whose result depends on the order in which it meets the entities.
fn tax(world: &mut World, dt: f32) -> Result {
    let mut taken = f64::from(dt);
    world.query::<&mut Purse>().for_each(|purse| {
        taken = taken * 0.5 + purse.coins.len() as f64;
        purse.by_frame.insert(99, taken);
    });
    Ok(())
}

/// The game, with so many creatures at first.
pub(super) fn busy(count: usize) -> Setup {
    let critter = json!({
        "components": { "velocity": { "angular": [0, 1, 0.5] }, "collider": { "shape": "sphere", "radius": 0.8 },
            "render-object": { "mesh": "builtin:cube", "material": { "color": "#80ff00" } } },
        "scripts": [{ "Critter": { "tail": { "entity": "tail" } } }],
        "children": [{ "id": "tail", "transform": { "position": [0, 0, 1], "rotation": [0.1, 0.2, 0.3] } }],
    });
    let solid = json!({ "extends": "critter.entt.json",
        "components": { "collider": { "shape": "box", "solid": true }, "purse": { "debts": [] } } });
    let prefabs = ["things/critter.entt.json", "things/solid.entt.json", "things/post.entt.json"];
    let scene = json!({
        "name": "Busy",
        "systems": ["tax", "toll"],
        "scripts": [{ "Fate": { "prefabs": prefabs, "count": count, "favourite": { "entity": "first" } } }],
        "root": { "children": [
            { "id": "first", "tag": "red", "extends": "things/critter.entt.json" },
            { "scripts": ["Lamp"], "components": { "camera": {}, "light-source": { "type": "spot" } } },
        ] },
    });
    let ecs = Ecs::new().component::<Purse>("purse").component::<Marked>("marked");
    let ecs = ecs.system("tax", Schedule::new().every(0.23), tax).system(
        "toll",
        Schedule::new().fixed_step().every(0.1),
        tax,
    );
    let between = || Schedule::new().after("velocity").before("collision");
    let ecs = ecs.setup(move |world| world.add_system("watch", between(), watch));
    // Frames and fixed steps do not line up.
    with_app(Setup::new(scene), json!({ "fixed-rate": 50 }))
        .file(prefabs[0], critter.to_string())
        .file(prefabs[1], solid.to_string())
        .file(prefabs[2], r#"{ "components": { "collider": { "solid": true, "size": [1, 3, 1] } } }"#)
        .wire(|engine| {
            engine.scenes(ecs).script::<Critter>("Critter").script::<Lamp>("Lamp").script::<Fate>("Fate")
        })
}

#[test]
fn save_load_and_a_hundred_more_frames_equal_an_uninterrupted_run() {
    let (slot, mut all) = (Slot::new(), String::new());
    for seed in 0..24 {
        let mut random = Random::new(seed);
        // More than 256 of a kind fill a block of ids.
        let count = if seed == 0 { 900 } else { random.below(40) };
        let frames = if seed == 1 { 0 } else { random.below(80) };
        let after = |frames| {
            let mut game = busy(count).start();
            *cx(&mut game).random() = random.clone();
            slot.save(play(&mut game, frames))
        };
        let (saved, wanted) = (after(frames), after(frames + 100));

        let mut resumed = slot.load(busy(count), &saved);
        assert_same(&slot.save(&mut resumed), &saved, &format!("seed {seed}, just loaded"));
        let half = slot.save(play(&mut resumed, 50));
        assert_same(&slot.save(play(&mut resumed, 50)), &wanted, &format!("seed {seed}, 100 frames on"));
        assert_same(
            &slot.save(play(&mut slot.load(busy(count), &half), 50)),
            &wanted,
            &format!("seed {seed}, loaded twice"),
        );
        assert_ne!(wanted, saved);
        all += &saved;
    }
    for part in [
        "#gone-",
        "removed-systems",
        r#""mask": []"#,
        r#""active": false"#,
        r#""debts": []"#,
        r#""coins": {}"#,
        r#""marked": {}"#,
        "Coin_3",
        "Chasing",
        "Fleeing",
        r#""contacts""#,
        "lost-contacts",
        "phases",
        "wrapped",
        "aliases",
        r#""tags""#,
        r#""parted": 3"#,
    ] {
        assert!(all.contains(part), "no save held `{part}`");
    }
}

/// Counts the contacts that have ended.
#[derive(Default, Serialize, Deserialize)]
struct Mourner(u32);

impl Script for Mourner {
    fn resolve_event(&mut self, _: &mut Context, event: &Event) -> Result<bool> {
        self.0 += u32::from(matches!(event, Event::CollisionExited(_)));
        Ok(false)
    }
}

#[test]
fn a_contact_ends_after_a_load_though_the_one_that_left_has_lost_its_slot_to_another() {
    let setup = || {
        let children =
            json!([{ "components": { "collider": {} }, "scripts": ["Mourner"] }, "ball.entt.json"]);
        Setup::new(json!({ "root": { "children": children } }))
            .file("ball.entt.json", r#"{ "tag": "Ball", "components": { "collider": {} } }"#)
            .wire(|engine| engine.script::<Mourner>("Mourner"))
    };
    let (slot, mut whole) = (Slot::new(), setup().start());
    let (ball, prefab) = (whole.steps(1).entity("Ball"), whole.assets().handle("ball.entt.json"));
    let entities = whole.entities().unwrap();
    entities.despawn(ball);
    assert_eq!(entities.spawn_prefab(&prefab, None).unwrap().index(), ball.index());
    let mut resumed = slot.load(setup(), &slot.save(&mut whole));
    let wanted = slot.save(whole.steps(1));
    assert!(wanted.contains(r#""Mourner": 1"#), "{wanted}");
    assert_same(&slot.save(resumed.steps(1)), &wanted, "one frame on");
}
