//! One sample of each workload: build a fresh world, measure the work, check it, drop the world.

use std::hint::black_box;

use glam::Vec3;

use super::checks;
use super::components::{
    Batch, Body, Health, Kind, KindVisitor, Position, Shared, Thrust, body, for_each_kind,
};
use super::contestant::Contestant;
use crate::heap;
use crate::random::Random;
use crate::sampling::nanoseconds;

const SEED: u64 = 1;
/// A power of two, so that any number of steps adds up exactly.
const DT: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    Spawn,
    BatchSpawn,
    /// In the order of spawning.
    Despawn,
    /// Off and on again; the figure covers both.
    Activation,
    /// The figure covers both.
    AddRemove,
    RandomGet,
    Update,
    Kinds,
    Heap,
    BatchHeap,
    /// The update, after a random 90% were despawned.
    Survivors,
    /// An update of the random 1% that were given a `Thrust`.
    LateComponent,
}

/// Nanoseconds or bytes, for each entity or match. Panics if the contestant's result is wrong.
pub fn sample<C: Contestant>(workload: Workload, count: usize) -> f64 {
    let new = || C::new(workload);
    match workload {
        Workload::Spawn => spawn(new(), count),
        Workload::BatchSpawn => batch_spawn(new(), count),
        Workload::Despawn => despawn(new(), count),
        Workload::Activation => activation(new(), count),
        Workload::AddRemove => add_remove(new(), count),
        Workload::RandomGet => random_get(new(), count),
        Workload::Update => update(new(), count, count),
        Workload::Survivors => update(new(), count, count / 10),
        Workload::LateComponent => late_component(new(), count),
        Workload::Kinds => kinds(new(), count),
        Workload::Heap => heap_bytes(new, count, |world, ids| spawn_each(world, count, ids)),
        Workload::BatchHeap => {
            heap_bytes(new, count, |world, ids| world.spawn_batch(&Batch::new(count), ids))
        }
    }
}

fn spawn_each<C: Contestant>(world: &mut C, count: usize, ids: &mut Vec<C::Id>) {
    ids.extend((0..count).map(|index| world.spawn(body(index))));
}

fn populate<C: Contestant>(world: &mut C, count: usize) -> Vec<C::Id> {
    let mut ids = Vec::with_capacity(count);
    spawn_each(world, count, &mut ids);
    ids
}

fn spawn<C: Contestant>(mut world: C, count: usize) -> f64 {
    let mut ids = Vec::with_capacity(count);
    let time = nanoseconds(&mut world, |world| spawn_each(world, count, &mut ids));
    checks::untouched(&mut world, &ids, count);
    time / count as f64
}

fn batch_spawn<C: Contestant>(mut world: C, count: usize) -> f64 {
    let (batch, mut ids) = (Batch::new(count), Vec::with_capacity(count));
    let time = nanoseconds(&mut world, |world| world.spawn_batch(&batch, &mut ids));
    checks::untouched(&mut world, &ids, count);
    time / count as f64
}

fn despawn<C: Contestant>(mut world: C, count: usize) -> f64 {
    let ids = populate(&mut world, count);
    let time = nanoseconds(&mut world, |world| ids.iter().for_each(|&id| world.despawn(id)));
    checks::bodies(&mut world, [], None);
    time / count as f64
}

fn activation<C: Contestant>(mut world: C, count: usize) -> f64 {
    let ids = populate(&mut world, count);
    let off = nanoseconds(&mut world, |world| world.deactivate(&ids));
    checks::bodies(&mut world, [], None);
    let on = nanoseconds(&mut world, |world| world.activate(&ids));
    checks::untouched(&mut world, &ids, count);
    (off + on) / count as f64
}

fn add_remove<C: Contestant>(mut world: C, count: usize) -> f64 {
    let (ids, health) = (populate(&mut world, count), Health(100));
    let add = nanoseconds(&mut world, |world| world.add_health(&ids, health));
    checks::bodies(&mut world, (0..count).map(body), Some(health));
    let remove = nanoseconds(&mut world, |world| world.remove_health(&ids));
    checks::untouched(&mut world, &ids, count);
    (add + remove) / count as f64
}

fn random_get<C: Contestant>(mut world: C, count: usize) -> f64 {
    // Integer operations, because a chain of float additions would be slower than the look-ups.
    fn absorb(checksum: u32, position: &Position) -> u32 {
        let [x, y, z] = position.0.to_array().map(f32::to_bits);
        checksum.rotate_left(5).wrapping_add(x ^ y ^ z)
    }

    let ids = populate(&mut world, count);
    let order = Random::new(SEED).permutation(count);
    let shuffled: Vec<C::Id> = order.iter().map(|&index| ids[index]).collect();
    let mut found = 0;
    let (time, _) = repeat(&mut world, count, |world, _| {
        let mut checksum = 0;
        world.read_positions(&shuffled, |position| checksum = absorb(checksum, position));
        found = black_box(checksum);
    });
    let wanted = order.iter().fold(0, |checksum, &index| absorb(checksum, &body(index).1));
    assert_eq!(found, wanted, "{} read the wrong positions", C::NAME);
    time
}

fn update<C: Contestant>(mut world: C, count: usize, survivors: usize) -> f64 {
    let ids = populate(&mut world, count);
    let order = Random::new(SEED).permutation(count);
    let (kept, gone) = order.split_at(survivors);
    gone.iter().for_each(|&index| world.despawn(ids[index]));
    let (time, elapsed) = repeat(&mut world, survivors, C::apply_velocity);
    let expected = kept.iter().map(|&index| moved(index, body(index).3.0 * elapsed));
    checks::bodies(&mut world, expected, None);
    time
}

fn late_component<C: Contestant>(mut world: C, count: usize) -> f64 {
    let thrust = |index: usize| Vec3::new(2.0, (index % 5) as f32, 1.0);
    let ids = populate(&mut world, count);
    let order = Random::new(SEED).permutation(count);
    let (chosen, rest) = order.split_at(count / 100);
    chosen.iter().for_each(|&index| world.add_thrust(ids[index], Thrust(thrust(index))));
    let (time, elapsed) = repeat(&mut world, chosen.len(), C::apply_thrust);
    let expected = chosen.iter().map(|&index| moved(index, thrust(index) * elapsed));
    checks::bodies(&mut world, expected.chain(rest.iter().map(|&index| body(index))), None);
    time
}

fn kinds<C: Contestant>(mut world: C, count: usize) -> f64 {
    struct Register<'a, C>(&'a mut C);
    struct SpawnOne<'a, C>(&'a mut C, std::ops::Range<usize>);

    impl<C: Contestant> KindVisitor for Register<'_, C> {
        fn visit<K: Kind>(&mut self) {
            self.0.register_kind::<K>();
        }
    }

    impl<C: Contestant> KindVisitor for SpawnOne<'_, C> {
        fn visit<K: Kind>(&mut self) {
            if let Some(index) = self.1.next() {
                self.0.spawn_kind(K::new(index as u32), Shared(index as f32));
            }
        }
    }

    for_each_kind(&mut Register(&mut world));
    let mut spawner = SpawnOne(&mut world, 0..count);
    while !spawner.1.is_empty() {
        for_each_kind(&mut spawner);
    }
    let (time, elapsed) = repeat(&mut world, count, C::advance_shared);
    checks::kinds(&mut world, count, elapsed);
    time
}

/// Counts the whole world, including what it allocates while empty.
fn heap_bytes<C: Contestant>(
    new: impl FnOnce() -> C,
    count: usize,
    fill: impl FnOnce(&mut C, &mut Vec<C::Id>),
) -> f64 {
    let live_bytes = || heap::live_bytes().expect("heap rows run only where the heap can be read");
    let mut ids = Vec::with_capacity(count);
    let before = live_bytes();
    let mut world = new();
    fill(&mut world, &mut ids);
    let bytes = live_bytes().saturating_sub(before);
    checks::untouched(&mut world, &ids, count);
    let data = count * (size_of::<glam::Mat4>() + 3 * size_of::<Vec3>());
    assert!(bytes >= data, "{} keeps {data} bytes of data in {bytes}: some are not being counted", C::NAME);
    bytes as f64 / count as f64
}

/// Runs a pass that is too short to time alone, many times over and with warm caches. Returns the
/// nanoseconds for each match and the sum of the `dt`s given.
fn repeat<C>(world: &mut C, matches: usize, mut pass: impl FnMut(&mut C, f32)) -> (f64, f32) {
    const WARM_UP: usize = 2;
    let passes = (2_000_000 / matches).clamp(5, 2_000);
    let mut run = |passes: usize| {
        nanoseconds(world, |world| (0..passes).for_each(|_| pass(black_box(&mut *world), black_box(DT))))
    };
    run(WARM_UP);
    (run(passes) / (passes * matches) as f64, (WARM_UP + passes) as f32 * DT)
}

fn moved(index: usize, offset: Vec3) -> Body {
    let (matrix, position, rotation, velocity) = body(index);
    (matrix, Position(position.0 + offset), rotation, velocity)
}
