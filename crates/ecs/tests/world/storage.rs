//! Entities and components, under random changes.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use caique_core::glam::{Quat, Vec3};
use caique_core::{Allowance, Entity, Random, Transform};
use caique_ecs::{Commands, World, WorldTransform};

use crate::model::{Aligned, Heap, Marker, Model, Record, Small, TAGS};

/// Makes each change to a world and to the model.
struct Trial {
    world: World,
    model: Model,
    random: Random,
    issued: Vec<Entity>,
    distinct: HashSet<Entity>,
}

impl Trial {
    fn heap(&self, value: u64) -> Heap {
        Heap(Box::new(value), self.model.census.clone())
    }

    fn transform(&mut self) -> Transform {
        let mut number = || self.random.range(-1.0..1.0);
        Transform::at(Vec3::new(number(), number(), number()))
            .with_rotation(Quat::from_rotation_y(number()))
            .with_scale(Vec3::new(1.0 + number() / 4.0, 1.0, 1.0))
    }

    /// An id that may be stale. Recent ones are likelier, so that changes pile up on the same entities.
    fn pick(&mut self) -> Entity {
        let among = if self.random.chance(0.6) { self.issued.len().min(12) } else { self.issued.len() };
        self.issued[self.issued.len() - 1 - self.random.below(among)]
    }

    fn born(&mut self, entity: Entity, record: Record) {
        assert!(self.distinct.insert(entity), "{entity} was issued twice");
        self.issued.push(entity);
        self.model.alive.insert(entity, record);
    }

    fn spawn(&mut self) {
        let (value, transform) = (self.random.bits(), self.transform());
        let (small, none) = (Some(value as u8), Record::default());
        let (entity, record) = match self.random.below(4) {
            0 => (self.world.spawn(()), none),
            1 => (self.world.spawn((transform,)), Record { transform: Some(transform), ..none }),
            2 => (
                self.world.spawn((Small(value as u8), self.heap(value))),
                Record { small, heap: Some(value), ..none },
            ),
            _ => (
                self.world.spawn((Marker, Aligned(value), Small(value as u8))),
                Record { small, aligned: Some(value), marker: true, ..none },
            ),
        };
        self.born(entity, record);
    }

    fn spawn_batch(&mut self) {
        let count = [0, 1, 17, 64, 255, 256, 257, 600][self.random.below(8)];
        let (transform, is_placed) = (self.transform(), self.random.chance(0.5));
        let heaps: Vec<_> = (0..count).map(|value| (Small(value as u8), self.heap(value))).collect();
        let entities = match is_placed {
            true => self
                .world
                .spawn_batch(heaps.into_iter().map(|(small, heap)| (small, heap, transform, Marker))),
            false => self.world.spawn_batch(heaps),
        };
        assert_eq!(entities.len() as u64, count);
        for (entity, value) in entities.into_iter().zip(0..) {
            let (small, heap, transform) = (Some(value as u8), Some(value), is_placed.then_some(transform));
            self.born(entity, Record { small, heap, transform, marker: is_placed, ..Record::default() });
        }
    }

    /// With no destructor, so that a despawn may put off clearing them. It shares its blocks with `spawn`.
    fn spawn_plain_batch(&mut self) {
        let count = [1, 3, 40, 300][self.random.below(4)];
        let bundles = (0..count).map(|value| (Marker, Aligned(value), Small(value as u8)));
        for (entity, value) in self.world.spawn_batch(bundles).into_iter().zip(0..) {
            let (small, aligned) = (Some(value as u8), Some(value));
            self.born(entity, Record { small, aligned, marker: true, ..Record::default() });
        }
    }

    fn despawn(&mut self, entity: Entity) {
        assert_eq!(self.world.despawn(entity), self.model.despawn(entity));
    }

    /// Empties whole pages, and leaves runs that begin and end anywhere.
    fn despawn_run(&mut self) {
        let (start, length) = (self.random.below(self.issued.len()), self.random.below(900));
        (start..self.issued.len().min(start + length)).for_each(|at| self.despawn(self.issued[at]));
    }

    fn edit(&mut self) {
        let (entity, value, transform) = (self.pick(), self.random.bits(), self.transform());
        let (heap, tag, world) = (self.heap(value), TAGS[value as usize % 3], &mut self.world);
        let mut nobody = Record::default();
        let record = self.model.alive.get_mut(&entity).unwrap_or(&mut nobody);
        match self.random.below(15) {
            0 => assert_eq!(
                world.insert(entity, Small(value as u8)),
                record.small.replace(value as u8).map(Small)
            ),
            1 => assert_eq!(world.remove(entity), record.small.take().map(Small)),
            2 => assert_eq!(world.insert(entity, Aligned(value)), record.aligned.replace(value).map(Aligned)),
            3 => assert_eq!(world.remove(entity), record.aligned.take().map(Aligned)),
            4 => assert_eq!(world.insert(entity, heap).map(|old| *old.0), record.heap.replace(value)),
            5 => assert_eq!(world.remove::<Heap>(entity).map(|old| *old.0), record.heap.take()),
            6 => assert_eq!(
                world.insert(entity, Marker).is_some(),
                std::mem::replace(&mut record.marker, true)
            ),
            7 => assert_eq!(world.remove::<Marker>(entity).is_some(), std::mem::take(&mut record.marker)),
            8 => assert_eq!(world.insert(entity, transform), record.transform.replace(transform)),
            9 => assert_eq!(world.remove(entity), record.transform.take()),
            10 => {
                let places = [world.get_mut(entity), record.transform.as_mut()];
                places.into_iter().flatten().for_each(|own| *own = transform);
            }
            11 => {
                world.set_tag(entity, tag);
                record.tag = Some(tag);
            }
            12 => {
                world.remove_tag(entity);
                record.tag = None;
            }
            _ => {
                record.is_off = value % 3 == 0;
                world.set_active(entity, !record.is_off);
            }
        }
    }

    fn reparent(&mut self) {
        let (entity, parent) = (self.pick(), Some(self.pick()).filter(|_| self.random.chance(0.85)));
        assert_eq!(self.world.set_parent(entity, parent).is_ok(), self.model.set_parent(entity, parent));
    }

    /// Moves entities through each way in which a query can hand out a transform.
    fn move_by_query(&mut self) {
        let nudge = |transform: &mut Transform| transform.position.y += 0.25;
        let moved: Vec<_> = (self.model.alive.iter())
            .filter(|(entity, record)| record.small.is_some() && self.model.is_active(**entity))
            .map(|(&entity, _)| entity)
            .collect();
        let way = self.random.below(5);
        let mut query = self.world.query::<&mut Transform>().with::<Small>();
        match way {
            0 => query.for_each(nudge),
            1 => query.par_for_each(nudge),
            2 => Vec::from_iter(query).into_iter().for_each(nudge),
            3 => moved.iter().for_each(|&entity| query.get_mut(entity).into_iter().for_each(nudge)),
            _ => (self.world.query::<(Option<&mut Transform>, &Small)>())
                .for_each(|(transform, _)| transform.into_iter().for_each(nudge)),
        }
        for entity in moved {
            self.model.alive.get_mut(&entity).unwrap().transform.iter_mut().for_each(nudge);
        }
    }
}

#[test]
fn a_world_agrees_with_a_plain_model_under_random_changes() {
    for seed in 0..24 {
        println!("seed {seed}");
        let (model, random) = (Model::default(), Random::new(seed));
        let mut trial =
            Trial { world: World::new(), model, random, issued: Vec::new(), distinct: HashSet::new() };
        trial.spawn();
        // Half the worlds stay small, so that they can be checked after nearly every change.
        let is_large = seed % 2 == 0;
        for _ in 0..1_200 {
            match trial.random.below(100) {
                0..2 if is_large => trial.spawn_batch(),
                2..4 if is_large => trial.despawn_run(),
                4 if is_large => trial.spawn_plain_batch(),
                0..14 => trial.spawn(),
                14..22 => {
                    let entity = trial.pick();
                    trial.despawn(entity);
                }
                22..44 => trial.reparent(),
                44..46 => trial.move_by_query(),
                _ => trial.edit(),
            }
            if trial.random.chance(if is_large { 0.02 } else { 0.3 }) {
                trial.model.check(&mut trial.world);
            }
        }
        trial.model.check(&mut trial.world);
        drop(trial.world);
        assert_eq!(Arc::strong_count(&trial.model.census), 1, "the world's end drops every component");
    }
}

#[test]
fn a_world_can_be_built_on_one_thread_and_used_on_another() {
    let build = || {
        let mut world = World::new();
        (world.spawn((String::from("far"),)), world)
    };
    let (entity, world) = std::thread::spawn(build).join().unwrap();
    assert_eq!(world.get::<String>(entity).unwrap(), "far");
}

#[test]
fn a_component_of_no_size_is_dropped_once() {
    static DROPS: AtomicUsize = AtomicUsize::new(0);
    struct Token;
    impl Drop for Token {
        fn drop(&mut self) {
            DROPS.fetch_add(1, Relaxed);
        }
    }
    let mut world = World::new();
    let entities = world.spawn_batch((0..300).map(|_| (Token,)));
    assert_eq!(DROPS.load(Relaxed), 0);
    world.despawn(entities[0]);
    world.remove::<Token>(entities[1]);
    world.insert(entities[2], Token);
    assert_eq!(DROPS.load(Relaxed), 3);
    drop(world);
    assert_eq!(DROPS.load(Relaxed), 301);
}

#[test]
fn a_component_larger_than_a_slab_is_stored() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..600_u32).map(|number| ([number; 500],)));
    entities[..300].iter().for_each(|&entity| assert!(world.despawn(entity)));
    let ends: Vec<_> = world.read::<&[u32; 500]>().into_iter().map(|all| (all[0], all[499])).collect();
    assert_eq!(ends, Vec::from_iter((300..600).map(|number| (number, number))));
}

#[test]
fn many_component_types_keep_apart() {
    struct Numbered<const A: u8, const B: u8>(u8, u8);
    let mut world = World::new();
    let entity = world.spawn(());
    macro_rules! each {
        ($action:ident) => { each!($action; 0 1 2 3 4 5 6 7 8) };
        ($action:ident; $($a:literal)*) => { $(each!($action, $a; 0 1 2 3 4 5 6 7 8);)* };
        ($action:ident, $a:literal; $($b:literal)*) => { $($action::<$a, $b>(&mut world, entity);)* };
    }
    fn put<const A: u8, const B: u8>(world: &mut World, entity: Entity) {
        assert!(world.insert(entity, Numbered::<A, B>(A, B)).is_none());
    }
    fn find<const A: u8, const B: u8>(world: &mut World, entity: Entity) {
        assert_eq!(world.get::<Numbered<A, B>>(entity).map(|found| (found.0, found.1)), Some((A, B)));
    }
    each!(put);
    each!(find);
}

#[test]
#[should_panic(expected = "holds two of u8")]
fn a_bundle_with_one_type_twice_is_refused() {
    World::new().spawn((1_u8, 2_u16, 3_u8));
}

#[test]
fn a_destructor_that_panics_leaves_nothing_for_the_next_entity() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("boom");
        }
    }
    let mut world = World::new();
    let entity = world.spawn((String::from("before"), Bomb, vec![1_u8]));
    assert!(catch_unwind(AssertUnwindSafe(|| world.despawn(entity))).is_err());
    assert!(world.despawn(entity));
    let next = world.spawn(());
    assert_eq!(next.index(), entity.index());
    assert!(!world.has::<String>(next) && !world.has::<Bomb>(next) && !world.has::<Vec<u8>>(next));
}

#[test]
fn a_batch_that_panics_half_way_keeps_what_it_made_and_leaks_nothing() {
    let (mut world, census) = (World::new(), Arc::new(()));
    let bundles = (0..400).map(|number| if number < 300 { (census.clone(),) } else { panic!("ran dry") });
    assert!(catch_unwind(AssertUnwindSafe(|| world.spawn_batch(bundles))).is_err());
    assert_eq!((world.len(), world.read::<&Arc<()>>().count()), (300, 300));
    drop(world);
    assert_eq!(Arc::strong_count(&census), 1);
}

#[test]
fn a_stale_id_never_reaches_the_entity_that_took_its_slot() {
    let mut world = World::new();
    let stale = world.spawn((Small(1),));
    world.despawn(stale);
    let heir = world.spawn((Small(2),));
    assert_eq!(heir.index(), stale.index());

    let mut commands = Commands::new();
    commands.insert(stale, Small(3));
    commands.insert(stale, Marker);
    commands.remove::<Small>(stale);
    commands.set_active(stale, false);
    commands.despawn(stale);
    world.apply(commands);
    world.set_tag(stale, "ghost");
    world.add_entity_func(stale, "haunt", |_, _, _| Ok(true.into()));
    assert!(world.get_mut::<Small>(stale).is_none() && world.query::<&mut Small>().get_mut(stale).is_none());

    assert_eq!(world.get(heir), Some(&Small(2)));
    assert!(world.is_active(heir) && !world.has::<Marker>(heir) && world.tagged("ghost").len() == 0);
    assert!(world.call(heir, "haunt", &[]).is_err());
}

#[test]
fn what_a_despawned_entity_had_is_seen_by_no_query_and_passes_to_no_heir() {
    let heirs: [fn(&mut World) -> Entity; 2] =
        [|world| world.spawn((Small(3),)), |world| world.spawn_batch([(Small(3),)])[0]];
    for (spawn_heir, gains_a_destructor) in heirs.into_iter().flat_map(|heir| [(heir, false), (heir, true)]) {
        let mut world = World::new();
        let [dead, neighbour] = [1, 2].map(|value| world.spawn((Small(value),)));
        world.insert(dead, Marker);
        world.insert(dead, Transform::IDENTITY);
        world.despawn(dead);
        // Its transform was marked as changed, and is only now looked at.
        world.propagate_transforms();
        if gains_a_destructor {
            world.insert(neighbour, String::from("stays"));
        }
        let is_clean = |world: &World, smalls: usize| {
            let all = || world.read::<(&Small, Option<&Marker>, Option<&WorldTransform>)>();
            assert!(all().into_iter().all(|(_, marker, placed)| marker.is_none() && placed.is_none()));
            assert_eq!((all().count(), all().without::<Marker>().count()), (smalls, smalls));
            assert_eq!((all().with::<Marker>().count(), world.read::<&Transform>().count()), (0, 0));
            assert!(world.get::<Marker>(dead).is_none() && all().get(dead).is_none());
        };
        is_clean(&world, 1);

        let heir = spawn_heir(&mut world);
        assert_eq!(heir.index(), dead.index());
        is_clean(&world, 2);
        world.update(0.0, Allowance::UNLIMITED);
        assert_eq!(world.get(heir), Some(&Small(3)));
        assert_eq!(world.has::<String>(neighbour), gains_a_destructor);
    }
}

#[test]
fn an_id_that_the_world_never_issued_is_harmless() {
    let mut world = World::new();
    world.spawn((Small(1),));
    // A free slot, a slot past the end, and generations whose high bits a shift would lose.
    for bits in [1 << 32 | 1, 1 << 32 | 9_999, u64::MAX, (1 << 28 | 1) << 32] {
        let forged = Entity::from_bits(bits).unwrap();
        world.set_active(forged, true);
        assert!(world.insert(forged, Small(2)).is_none() && !world.despawn(forged), "{forged}");
    }
    assert_eq!(Vec::from_iter(world.read::<&Small>()), [&Small(1)]);
}

#[test]
fn a_needed_component_is_given_or_named_with_its_entity() {
    let mut world = World::new();
    let ship = world.spawn((Transform::IDENTITY,));
    world.set_tag(ship, "Ship");
    world.need_mut::<Transform>(ship).unwrap().position = Vec3::X;
    assert_eq!(world.need::<Transform>(ship).unwrap().position, Vec3::X);

    let says = |error: Option<caique_core::Error>, words: String| {
        let error = error.unwrap().to_string();
        assert!(error.contains(&words), "{error}");
    };
    says(world.need::<Marker>(ship).err(), format!("`Ship` ({ship}) has no `Marker`"));
    says(world.need_mut::<Vec<Marker>>(ship).err(), "::Vec<".into());
    world.despawn(ship);
    says(world.need_mut::<Transform>(ship).err(), format!("entity {ship} has been despawned"));
}
