//! Holding a world against a plain computation, so that a contestant that skips work fails.

use super::components::{Body, Health, KINDS, Kind, KindVisitor, body, for_each_kind};
use super::contestant::Contestant;
use crate::random::Random;

/// A count and a checksum, neither of which depends on order.
#[derive(Debug, Default, PartialEq)]
struct Tally {
    count: usize,
    checksum: u64,
}

impl Tally {
    fn add(&mut self, words: impl IntoIterator<Item = u32>) {
        let hash = words.into_iter().fold(0_u64, |hash, word| hash.wrapping_mul(1_000_003) ^ u64::from(word));
        self.count += 1;
        self.checksum = self.checksum.wrapping_add(Random::new(hash).next_u64());
    }

    fn add_body(&mut self, (matrix, position, rotation, velocity): Body, health: Option<Health>) {
        let vectors = [position.0, rotation.0, velocity.0].map(|vector| vector.to_array());
        let floats = matrix.0.to_cols_array().into_iter().chain(vectors.into_iter().flatten());
        self.add(floats.map(f32::to_bits).chain(health.map(|health| health.0)));
    }
}

/// The world's active bodies are exactly `expected`, and each has `health`.
#[track_caller]
pub fn bodies<C: Contestant>(
    world: &mut C,
    expected: impl IntoIterator<Item = Body>,
    health: Option<Health>,
) {
    let (mut found, mut wanted) = (Tally::default(), Tally::default());
    world.visit_bodies(|body, health| found.add_body(body, health));
    expected.into_iter().for_each(|body| wanted.add_body(body, health));
    assert_eq!(found, wanted, "{} holds the wrong bodies", C::NAME);
}

/// The world holds the bodies as they were spawned, and each id leads to its own.
#[track_caller]
pub fn untouched<C: Contestant>(world: &mut C, ids: &[C::Id], count: usize) {
    bodies(world, (0..count).map(body), None);
    let mut index = 0;
    world.read_positions(ids, |position| {
        assert_eq!(position.0, body(index).1.0, "{} has the wrong entity under id {index}", C::NAME);
        index += 1;
    });
    assert_eq!(index, count, "{} found the wrong number of entities by id", C::NAME);
}

/// Entity `index` of `count` is of kind `index % KINDS`, and its shared value is `index + elapsed`.
pub fn kinds<C: Contestant>(world: &mut C, count: usize, elapsed: f32) {
    struct Check<'a, C> {
        world: &'a mut C,
        count: usize,
        elapsed: f32,
        kind: usize,
    }

    impl<C: Contestant> KindVisitor for Check<'_, C> {
        fn visit<K: Kind>(&mut self) {
            let (mut found, mut wanted) = (Tally::default(), Tally::default());
            self.world.visit_kind::<K>(|kind, shared| found.add([kind.value(), shared.0.to_bits()]));
            for index in (self.kind..self.count).step_by(KINDS) {
                wanted.add([index as u32, (index as f32 + self.elapsed).to_bits()]);
            }
            assert_eq!(found, wanted, "{} holds the wrong entities of kind {}", C::NAME, self.kind);
            self.kind += 1;
        }
    }

    for_each_kind(&mut Check { world, count, elapsed, kind: 0 });
}
