//! What touches what, and how that differs from the last update.

use std::cell::OnceCell;
use std::cmp::Ordering;

use caique_core::{CompactSort, Contact, Entity, Event};

use super::body::Body;
use super::buckets::Buckets;
use super::classes::Classes;
use super::grid::Grid;
use super::index::Index;
use super::tiles::TileContacts;
use crate::World;

#[derive(Default)]
pub(crate) struct Contacts {
    /// Each pair once, or once for each side where one is a tile map. They are seen from the entity with the lower
    /// index, and are in [`order`].
    current: Vec<Contact>,
    previous: Vec<Contact>,
    /// The pairs among the colliders that have no velocity, and the version of that set which they are for.
    among_still: (u64, Vec<Contact>),
    with_tiles: TileContacts,
    /// Positions in `current`, sorted by the other entity. Made when an entity's contacts are first asked for.
    by_other: OnceCell<Vec<u32>>,
    /// Memory that is used again.
    grid: Grid,
    found: Vec<Contact>,
    buckets: Vec<u32>,
    sorted: Buckets,
}

#[inline]
fn key(contact: &Contact) -> u64 {
    u64::from(contact.entity.index()) << 32 | u64::from(contact.other.index())
}

/// By [`key`], and a floor or a ceiling before a wall.
#[inline]
fn order(a: &Contact, b: &Contact) -> Ordering {
    let side = |contact: &Contact| [-contact.normal.y.abs(), contact.normal.y, contact.normal.x];
    key(a).cmp(&key(b)).then_with(|| side(a).partial_cmp(&side(b)).unwrap_or(Ordering::Equal))
}

/// The first contact of each pair.
fn pairs(contacts: &[Contact]) -> impl Iterator<Item = &Contact> {
    contacts.chunk_by(|a, b| key(a) == key(b)).map(|sides| &sides[0])
}

#[inline]
pub(super) fn from_lower(contact: Contact) -> Contact {
    if contact.entity.index() < contact.other.index() { contact } else { contact.reversed() }
}

#[inline]
fn test(a: &Body, b: &Body, classes: &Classes, found: &mut Vec<Contact>) {
    let (a, b) = std::hint::select_unpredictable(a.entity.index() < b.entity.index(), (a, b), (b, a));
    if let Some(normal) = a.touches(b).filter(|_| classes.meet(a, b)) {
        found.push(Contact::new(a.entity, b.entity, normal.into()).with_solid(a.solid && b.solid));
    }
}

impl Contacts {
    pub(super) fn update(&mut self, index: &Index, bumps: &mut Vec<Contact>, world: &mut World) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.by_other.take();
        self.find(index);
        self.with_tiles.find(index, world, &mut self.found);
        self.sort();
        self.add_bumps(bumps, world);
        self.raise_events(world);
    }

    fn find(&mut self, Index { still, moving, classes, .. }: &Index) {
        let (version, among_still) = &mut self.among_still;
        if std::mem::replace(version, still.version) != still.version {
            among_still.clear();
            still.tree().pairs(|a, b| test(&still.bodies[a], &still.bodies[b], classes, among_still));
        }
        let found = &mut self.found;
        found.clone_from(among_still);
        self.grid.pairs(&moving.bodies, |a, b| test(a, b, classes, found));
        if !still.bodies.is_empty() {
            for body in &moving.bodies {
                still
                    .tree()
                    .overlapping(body.bounds(), |item| test(body, &still.bodies[item], classes, found));
            }
        }
    }

    /// Puts what was found in order: into buckets by entity first, which leaves only a few to compare in each.
    fn sort(&mut self) {
        let Self { current, found, buckets, sorted, .. } = self;
        let last = found.iter().map(|contact| contact.entity.index()).max().unwrap_or(0);
        // Neighbouring entities share a bucket where there would be far more buckets than contacts.
        let shift = (last as usize / (4 * found.len() + 1) + 1).ilog2();
        let bucket = |contact: &Contact| contact.entity.index() >> shift;
        buckets.clear();
        buckets.extend(found.iter().map(bucket));
        sorted.sort((last >> shift) as usize + 1, buckets);
        current.clear();
        current.extend(sorted.items.iter().map(|&item| found[item as usize]));
        current.chunk_by_mut(|a, b| bucket(a) == bucket(b)).for_each(|few| few.sort_unstable_by(order));
    }

    /// A solid that hit something and slid off it within one update has still touched it.
    fn add_bumps(&mut self, bumps: &mut Vec<Contact>, world: &World) {
        bumps.retain_mut(|bump| {
            *bump = from_lower(*bump);
            world.is_active(bump.entity)
                && world.is_active(bump.other)
                && self.current.binary_search_by_key(&key(bump), key).is_err()
        });
        if !bumps.is_empty() {
            bumps.sort_unstable_by(order);
            bumps.dedup_by_key(|bump| key(bump));
            self.current.append(bumps);
            self.current.sort_unstable_by(order);
        }
    }

    fn raise_events(&self, world: &mut World) {
        let mut raise = |contact: Contact, event: fn(Contact) -> Event| {
            for side in [contact, contact.reversed()] {
                if world.is_active(side.entity) {
                    world.raise(side.entity, event(side));
                }
            }
        };
        let (mut before, mut now) = (pairs(&self.previous).peekable(), pairs(&self.current).peekable());
        loop {
            let order = match (before.peek(), now.peek()) {
                // The same slots may hold other entities by now. The old contact ends first.
                (Some(old), Some(new))
                    if key(old) == key(new) && (old.entity, old.other) != (new.entity, new.other) =>
                {
                    Ordering::Less
                }
                (Some(old), Some(new)) => key(old).cmp(&key(new)),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => break,
            };
            match order {
                Ordering::Less => {
                    before.next().into_iter().for_each(|&ended| raise(ended, Event::CollisionExited))
                }
                Ordering::Greater => {
                    now.next().into_iter().for_each(|&begun| raise(begun, Event::CollisionEntered))
                }
                Ordering::Equal => _ = (before.next(), now.next()),
            }
        }
    }

    /// Each seen from one of its two entities.
    pub(crate) fn all(&self) -> &[Contact] {
        &self.current
    }

    /// Those of the update before.
    pub(super) fn before(&self) -> &[Contact] {
        &self.previous
    }

    /// Takes these as the last update's.
    pub(crate) fn restore(&mut self, contacts: impl Iterator<Item = Contact>) {
        self.current = contacts.map(from_lower).collect();
        self.current.compact_sort_by(order);
        self.current.dedup_by_key(|contact| (key(contact), contact.normal));
        self.by_other.take();
    }

    /// The contacts of one entity, as it sees them.
    pub(crate) fn of(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        let by_other = self.by_other.get_or_init(|| {
            let mut positions: Vec<u32> = (0..self.current.len() as u32).collect();
            positions.sort_unstable_by_key(|&at| (self.current[at as usize].other.index(), at));
            positions
        });
        let as_higher =
            by_other.partition_point(|&at| self.current[at as usize].other.index() < entity.index());
        let as_higher = by_other[as_higher..].iter().map(|&at| self.current[at as usize].reversed());
        let as_lower = self.current
            [self.current.partition_point(|contact| contact.entity.index() < entity.index())..]
            .iter();
        let is_its = move |contact: &Contact| contact.entity == entity;
        as_higher.take_while(is_its).chain(as_lower.copied().take_while(is_its))
    }
}
