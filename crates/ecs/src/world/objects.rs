//! Render objects as a frame takes them: runs of instances, which are kept and changed only where the world has.

use std::ops::Range;
use std::sync::Arc;

use caique_core::{Frame, Instance, InstanceRun, Key, Material, Mesh, RenderObject};
use foldhash::HashMap;

use super::{World, WorldTransform};
use crate::model::Bent;
use crate::storage::{Bits, PAGE, Storage};

/// The pages of one segment. Their world transforms fit in a core's own cache, where they still are when the runs
/// take them, and an object that comes or goes disturbs no more than these.
const PAGES: usize = 16;
const SLOTS: usize = PAGES * PAGE;
/// Once this share of a segment's objects has moved, writing all its runs in order is the quicker way.
const MANY: usize = 4;

type Look = (Key<Mesh>, Option<Key<Material>>);

#[derive(Default)]
pub(super) struct Objects(Vec<Segment>);

/// The objects among `SLOTS` neighbouring entities.
#[derive(Default)]
struct Segment {
    members: [Bits; PAGES],
    count: usize,
    runs: Vec<Run>,
    numbers: HashMap<Look, u16>,
    /// For each slot, the number of its run and its position there. For one that is no member, only a guess.
    places: Vec<(u16, u16)>,
}

struct Run {
    look: Look,
    /// The entities' indices, in order.
    indices: Vec<u32>,
    instances: Arc<InstanceRun>,
}

#[inline]
fn look_of(object: &RenderObject) -> Look {
    (object.mesh.key(), object.material.as_ref().map(|material| material.key()))
}

#[inline]
fn each_index(first_page: usize, pages: &[Bits; PAGES], mut visit: impl FnMut(u32)) {
    for (page, bits) in (first_page..).zip(pages) {
        bits.offsets().for_each(|offset| visit((page * PAGE + offset) as u32));
    }
}

#[inline]
fn instance_at(storage: &Storage, index: u32, color: caique_core::Color) -> Instance {
    Instance::new(WorldTransform::or_origin(storage.get(index)), color)
}

impl World {
    /// Propagates transforms, and brings the runs up to date with them and with the render objects.
    pub(crate) fn refresh_objects(&mut self) {
        self.place_parents();
        let pages = self.storage.ids.active().len();
        self.objects.0.resize_with(pages.div_ceil(PAGES), Segment::default);
        for (number, first) in (0..pages).step_by(PAGES).enumerate() {
            self.place_leaves(first..first + PAGES);
            self.objects.0[number].refresh(&mut self.storage, first..pages.min(first + PAGES));
        }
    }

    /// Adds the active render objects that no joints bend, as they were last [refreshed](Self::refresh_objects).
    pub(crate) fn push_objects(&self, frame: &mut Frame) {
        for Run { look: (mesh, material), instances, .. } in self.objects.0.iter().flat_map(|all| &all.runs) {
            frame.push_run(*mesh, *material, instances);
        }
    }
}

impl Segment {
    fn refresh(&mut self, storage: &mut Storage, pages: Range<usize>) {
        let (first, [mut members, mut moved, mut restyled]) = (pages.start, [[Bits::NONE; PAGES]; 3]);
        for (at, page) in pages.enumerate() {
            let drawn = storage.present::<RenderObject>(page).and(storage.present::<Bent>(page).not());
            members[at] = storage.ids.active()[page].and(drawn);
            moved[at] = storage.placed.take_page(page).and(members[at]);
            restyled[at] = storage.restyled.take_page(page).and(members[at]);
        }
        let count = |pages: &[Bits; PAGES]| pages.iter().map(Bits::count).sum::<usize>();
        if members != self.members || count(&restyled) * MANY > self.count {
            (self.members, self.count) = (members, count(&members));
            return self.regroup(storage, first);
        }
        let mut has_same_looks = true;
        each_index(first, &restyled, |index| {
            let (run, position) = self.places[index as usize % SLOTS];
            let Run { look, instances, .. } = &mut self.runs[usize::from(run)];
            match storage.get(index).filter(|&object| look_of(object) == *look) {
                Some(object) => {
                    Arc::make_mut(instances).set(position.into(), instance_at(storage, index, object.color))
                }
                None => has_same_looks = false,
            }
        });
        if !has_same_looks {
            self.regroup(storage, first);
        } else if count(&moved) * MANY > self.count {
            self.runs.iter_mut().for_each(|run| run.follow(storage));
        } else {
            each_index(first, &moved, |index| {
                let (run, position) = self.places[index as usize % SLOTS];
                let (run, position) = (&mut self.runs[usize::from(run)].instances, usize::from(position));
                let instance = instance_at(storage, index, run.instances()[position].color());
                Arc::make_mut(run).set(position, instance);
            });
        }
    }

    /// Sorts the members into runs anew, in the memory that these have.
    fn regroup(&mut self, storage: &Storage, first_page: usize) {
        let Self { members, runs, numbers, places, .. } = self;
        runs.iter_mut().for_each(|run| run.indices.clear());
        places.resize(SLOTS, (0, 0));
        each_index(first_page, members, |index| {
            let Some(look) = storage.get(index).map(look_of) else { return };
            let (number, position) = &mut places[index as usize % SLOTS];
            if runs.get(usize::from(*number)).is_none_or(|run| run.look != look) {
                *number = *numbers.entry(look).or_insert_with(|| {
                    runs.push(Run { look, indices: Vec::new(), instances: Arc::default() });
                    runs.len() as u16 - 1
                });
            }
            let indices = &mut runs[usize::from(*number)].indices;
            *position = indices.len() as u16;
            indices.push(index);
        });
        if runs.iter().any(|run| run.indices.is_empty()) {
            runs.retain(|run| !run.indices.is_empty());
            numbers.clear();
            for (number, run) in (0..).zip(&*runs) {
                numbers.insert(run.look, number);
                run.indices.iter().for_each(|&index| places[index as usize % SLOTS].0 = number);
            }
        }
        let color = |index| storage.get::<RenderObject>(index).map(|object| object.color).unwrap_or_default();
        for Run { indices, instances, .. } in runs {
            Arc::make_mut(instances).edit(|instances| {
                instances.clear();
                instances.extend(indices.iter().map(|&index| instance_at(storage, index, color(index))));
            });
        }
    }
}

impl Run {
    /// Takes every object's place from the world.
    fn follow(&mut self, storage: &Storage) {
        Arc::make_mut(&mut self.instances).edit(|instances| {
            for (instance, &index) in instances.iter_mut().zip(&self.indices) {
                *instance = instance_at(storage, index, instance.color());
            }
        });
    }
}
