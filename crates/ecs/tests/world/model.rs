//! The plainest thing that behaves as a world should, and the comparison of a world with it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use caique_core::glam::Affine3A;
use caique_core::{Entities, Entity, Transform};
use caique_ecs::{World, WorldTransform};

pub(crate) const TAGS: [&str; 3] = ["red", "green", "blue"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Small(pub u8);

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(256))]
pub(crate) struct Aligned(pub u64);

/// No size, and an alignment that a careless dangling pointer would miss.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(128))]
pub(crate) struct Marker;

/// Owns memory, and holds a count that shows how many are alive.
#[derive(Debug)]
pub(crate) struct Heap(pub Box<u64>, #[allow(dead_code, reason = "held to be counted")] pub Arc<()>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub small: Option<u8>,
    pub aligned: Option<u64>,
    pub heap: Option<u64>,
    pub marker: bool,
    pub transform: Option<Transform>,
    pub is_off: bool,
    pub tag: Option<&'static str>,
    pub parent: Option<Entity>,
    pub children: Vec<Entity>,
}

#[derive(Default)]
pub(crate) struct Model {
    pub alive: BTreeMap<Entity, Record>,
    pub dead: Vec<Entity>,
    /// Cloned into every [`Heap`].
    pub census: Arc<()>,
}

impl Model {
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |entity| self.alive[entity].parent)
    }

    pub(crate) fn is_active(&self, entity: Entity) -> bool {
        self.lineage(entity).all(|link| !self.alive[&link].is_off)
    }

    pub(crate) fn despawn(&mut self, entity: Entity) -> bool {
        let Some(record) = self.alive.get(&entity) else { return false };
        record.children.clone().into_iter().for_each(|child| _ = self.despawn(child));
        self.set_parent(entity, None);
        self.alive.remove(&entity);
        self.dead.push(entity);
        true
    }

    /// False if it must be refused.
    pub(crate) fn set_parent(&mut self, entity: Entity, parent: Option<Entity>) -> bool {
        let Some(old) = self.alive.get(&entity).map(|record| record.parent).filter(|&old| old != parent)
        else {
            return true;
        };
        if let Some(parent) = parent {
            if !self.alive.contains_key(&parent) || self.lineage(parent).any(|link| link == entity) {
                return false;
            }
            self.alive.get_mut(&parent).unwrap().children.push(entity);
        }
        if let Some(old) = old {
            self.alive.get_mut(&old).unwrap().children.retain(|&child| child != entity);
        }
        self.alive.get_mut(&entity).unwrap().parent = parent;
        true
    }

    pub(crate) fn check(&self, world: &mut World) {
        assert_eq!(world.entities().collect::<Vec<_>>(), self.alive.keys().copied().collect::<Vec<_>>());
        assert_eq!(world.len(), self.alive.len());
        let heaps = self.alive.values().filter(|record| record.heap.is_some()).count();
        assert_eq!(Arc::strong_count(&self.census) - 1, heaps, "a component leaked, or was dropped twice");
        world.propagate_transforms();
        self.alive.iter().for_each(|(&entity, record)| self.check_entity(world, entity, record));
        for &stale in self.dead.iter().rev().take(300) {
            assert!(!world.contains(stale) && !world.is_active(stale) && !world.has::<Small>(stale));
            assert!(world.read::<Entity>().get(stale).is_none());
            assert_eq!(
                (world.tag(stale), world.parent(stale), world.children(stale).count()),
                (None, None, 0)
            );
        }
        for tag in TAGS {
            let mut found = world.tagged(tag).collect::<Vec<_>>();
            found.sort();
            let wanted = self.alive.iter().filter(|(_, record)| record.tag == Some(tag));
            assert_eq!(found, wanted.map(|(&entity, _)| entity).collect::<Vec<_>>());
        }
        self.check_queries(world);
    }

    fn check_entity(&self, world: &World, entity: Entity, record: &Record) {
        assert_eq!(world.get::<Small>(entity).map(|small| small.0), record.small);
        assert_eq!(world.get::<Aligned>(entity).map(|aligned| aligned.0), record.aligned);
        assert_eq!(world.get::<Heap>(entity).map(|heap| *heap.0), record.heap);
        assert_eq!(world.has::<Marker>(entity), record.marker);
        assert!(world.get::<Aligned>(entity).is_none_or(|at| std::ptr::from_ref(at).addr() % 256 == 0));
        assert_eq!(world.get::<Transform>(entity), record.transform.as_ref());
        assert_eq!((world.tag(entity), world.parent(entity)), (record.tag, record.parent));
        assert_eq!(world.children(entity).collect::<Vec<_>>(), record.children);
        assert_eq!(world.is_active_itself(entity), !record.is_off);
        assert_eq!(world.is_active(entity), self.is_active(entity));
        let looked_up = world.read::<(&Small, Option<&Heap>)>().without::<Marker>().get(entity);
        assert_eq!(
            looked_up.map(|(small, heap)| (small.0, heap.map(|heap| *heap.0))),
            record
                .small
                .filter(|_| !record.marker && self.is_active(entity))
                .map(|small| (small, record.heap))
        );

        let local = |link| self.alive[&link].transform.map_or(Affine3A::IDENTITY, |own| own.to_affine());
        let wanted = self.lineage(entity).fold(Affine3A::IDENTITY, |inner, link| local(link) * inner);
        assert!(world.world_transform(entity).unwrap().abs_diff_eq(wanted, 1e-2));
        let is_placed = record.transform.is_some() || record.parent.is_some() || !record.children.is_empty();
        let placed = world.get::<WorldTransform>(entity);
        assert_eq!(placed.is_some(), is_placed, "{entity}: {record:?}");
        assert!(
            placed.is_none_or(|placed| placed.matrix().abs_diff_eq(wanted, 1e-2)),
            "{entity} is misplaced"
        );
    }

    /// What `pick` makes of each active entity, in the order of their slots.
    fn select<T>(&self, pick: impl Fn(Entity, &Record) -> Option<T>) -> Vec<T> {
        let active = self.alive.iter().filter(|(entity, _)| self.is_active(**entity));
        active.filter_map(|(&entity, record)| pick(entity, record)).collect()
    }

    fn check_queries(&self, world: &mut World) {
        assert_eq!(Vec::from_iter(world.read::<Entity>()), self.select(|entity, _| Some(entity)));

        let mut found = Vec::new();
        world
            .query::<(Entity, &Small, &mut Heap)>()
            .for_each(|(id, small, heap)| found.push((id, small.0, *heap.0)));
        assert_eq!(found, self.select(|id, record| Some((id, record.small?, record.heap?))));

        let mut found = Vec::new();
        world.read::<(Option<&Small>, Option<(Entity, &Aligned, &Marker)>)>().for_each(|(small, rest)| {
            found.push((small.map(|small| small.0), rest.map(|(id, aligned, _)| (id, aligned.0))));
        });
        let rest =
            |id, record: &Record| record.aligned.filter(|_| record.marker).map(|aligned| (id, aligned));
        assert_eq!(found, self.select(|id, record| Some((record.small, rest(id, record)))));

        let wanted = self.select(|_, record| record.small.filter(|_| record.marker && record.heap.is_none()));
        let narrowed = || world.read::<&Small>().with::<Marker>().without::<Heap>();
        assert_eq!(narrowed().count(), wanted.len());
        // Begun one at a time, and finished on the fast path.
        let mut smalls = narrowed().into_iter().map(|small| small.0);
        let mut found: Vec<_> = smalls.by_ref().take(3).collect();
        smalls.for_each(|small| found.push(small));
        assert_eq!(found, wanted);

        let found = Mutex::new(Vec::new());
        let odd = world.read::<(Entity, &Small)>().filter(|(_, small)| small.0 % 2 == 1);
        odd.par_for_each(|(id, _)| found.lock().unwrap().push(id));
        let mut found = found.into_inner().unwrap();
        found.sort();
        // In two steps, or the optimiser tests the unset byte of a `None` first, and memcheck objects.
        let mut wanted = self.select(|id, record| Some((id, record.small?)));
        wanted.retain(|(_, small)| small % 2 == 1);
        assert_eq!(found, Vec::from_iter(wanted.into_iter().map(|(id, _)| id)));
    }
}
