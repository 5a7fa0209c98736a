//! Layers and masks, as small numbers.

use caique_core::Error;
use foldhash::HashMap;

use super::Collider;
use super::body::Body;

/// The pairings that have a number of their own. Any more share the next, which meets nothing.
const MOST: u16 = u16::MAX;

/// Numbers each pairing of a layer and a mask that is in use. The default is 0.
pub(super) struct Classes {
    numbers: HashMap<u64, u16>,
    examples: Vec<Collider>,
    latest: (u64, u16),
}

impl Default for Classes {
    fn default() -> Self {
        Self { numbers: HashMap::from_iter([(0, 0)]), examples: vec![Collider::default()], latest: (0, 0) }
    }
}

impl Classes {
    #[inline]
    pub(super) fn number(&mut self, collider: &Collider) -> u16 {
        if self.latest.0 != collider.class {
            self.latest = (collider.class, self.look_up(collider));
        }
        self.latest.1
    }

    fn look_up(&mut self, collider: &Collider) -> u16 {
        *self.numbers.entry(collider.class).or_insert_with(|| {
            let number = self.examples.len().min(MOST.into());
            self.examples.truncate(number);
            self.examples.push(match number < MOST.into() {
                true => collider.clone(),
                false => Collider::default().with_mask(&[]),
            });
            number as u16
        })
    }

    /// Whether it is time to number them afresh. A pairing keeps its number when its last collider has gone.
    pub(super) fn is_crowded(&self) -> bool {
        self.examples.len() > usize::from(MOST / 2)
    }

    /// The error, if some have had to go without a number of their own.
    pub(super) fn overflow(&self) -> Option<Error> {
        (self.examples.len() > MOST.into()).then(|| {
            Error::new(format!("colliders have more than the limit of {MOST} pairings of a layer and a mask"))
                .with_note("those past it touch nothing")
        })
    }

    pub(super) fn layer(&self, body: &Body) -> &str {
        self.examples[usize::from(body.class)].layer()
    }

    /// Whether each one's mask takes the other's layer.
    #[inline]
    pub(super) fn meet(&self, a: &Body, b: &Body) -> bool {
        let takes = |one: &Body, other: &Body| {
            self.examples[usize::from(one.class)]
                .mask_list()
                .is_none_or(|mask| mask.iter().any(|layer| layer == self.layer(other)))
        };
        a.class | b.class == 0 || (takes(a, b) && takes(b, a))
    }
}
