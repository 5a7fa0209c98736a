//! Render objects as a frame takes them: runs of instances, which are kept and changed only where the world has.

use std::ops::Range;
use std::sync::Arc;

use caique_core::{Frame, Instance, InstanceRun, Key, Material, Mesh, RenderObject};
use foldhash::HashMap;

use super::World;
use super::transforms::PAGES;
use crate::model::Bent;
use crate::storage::prefetch::prefetch_beyond;
use crate::storage::{Bits, PAGE, Span, Storage};

const SLOTS: usize = PAGES * PAGE;
/// Once this share of a segment's objects has moved, writing all its runs in order is the quicker way.
const MANY: usize = 4;

type Look = (Key<Mesh>, Option<Key<Material>>);

#[derive(Default)]
pub(super) struct Objects(Vec<Segment>);

/// The objects of one span. One that comes or goes disturbs no others than these.
#[derive(Default)]
struct Segment {
    members: [Bits; PAGES],
    count: usize,
    /// What has happened to them since the runs were last brought up to date.
    has_other_members: bool,
    moved: [Bits; PAGES],
    restyled: [Bits; PAGES],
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

impl World {
    /// Propagates transforms, and brings the runs up to date with them and with the render objects.
    pub(crate) fn refresh_objects(&mut self) {
        self.place_all_but_due();
        let (mut segments, pages) = (std::mem::take(&mut self.objects.0), self.storage.ids.active().len());
        segments.resize_with(pages.div_ceil(PAGES), Segment::default);
        for (segment, first) in segments.iter_mut().zip((0..pages).step_by(PAGES)) {
            segment.take_marks(&mut self.storage, first..pages.min(first + PAGES));
        }
        self.place_due(segments.iter_mut(), |span, segment| segment.refresh(span));
        self.objects.0 = segments;
    }

    /// Adds the active render objects that no joints bend, as they were last [refreshed](Self::refresh_objects).
    pub(crate) fn push_objects(&self, frame: &mut Frame) {
        for Run { look: (mesh, material), instances, .. } in self.objects.0.iter().flat_map(|all| &all.runs) {
            frame.push_instances(*mesh, *material, instances);
        }
    }
}

impl Segment {
    fn take_marks(&mut self, storage: &mut Storage, pages: Range<usize>) {
        for (at, page) in pages.enumerate() {
            let drawn = storage.present::<RenderObject>(page).and(storage.present::<Bent>(page).not());
            let members = storage.ids.active()[page].and(drawn);
            self.has_other_members |= std::mem::replace(&mut self.members[at], members) != members;
            self.moved[at] = storage.placed.take_page(page).and(members);
            self.restyled[at] = storage.restyled.take_page(page).and(members);
        }
    }

    fn refresh(&mut self, span: &Span<'_>) {
        if std::mem::take(&mut self.has_other_members) || Bits::total(&self.restyled) * MANY > self.count {
            self.count = Bits::total(&self.members);
            return self.regroup(span);
        }
        let (first, objects, place) = (span.pages().start, span.reader::<RenderObject>(), span.places());
        let mut has_same_looks = true;
        each_index(first, &self.restyled, |index| {
            let (run, position) = self.places[index as usize % SLOTS];
            let Run { look, instances, .. } = &mut self.runs[usize::from(run)];
            match objects(index).filter(|&object| look_of(object) == *look) {
                Some(object) => {
                    Arc::make_mut(instances).set(position.into(), Instance::new(place(index), object.color))
                }
                None => has_same_looks = false,
            }
        });
        if !has_same_looks {
            self.regroup(span);
        } else if Bits::total(&self.moved) * MANY > self.count {
            self.runs.iter_mut().for_each(|run| run.follow(span));
        } else {
            each_index(first, &self.moved, |index| {
                let (run, position) = self.places[index as usize % SLOTS];
                let (run, position) = (&mut self.runs[usize::from(run)].instances, usize::from(position));
                if let Some(old) = run.get(position) {
                    Arc::make_mut(run).set(position, Instance::new(place(index), old.color()));
                }
            });
        }
    }

    /// Sorts the members into runs anew, in the memory that these have.
    fn regroup(&mut self, span: &Span<'_>) {
        let (objects, place) = (span.reader::<RenderObject>(), span.places());
        let Self { members, runs, numbers, places, .. } = self;
        runs.iter_mut().for_each(|run| run.indices.clear());
        places.resize(SLOTS, (0, 0));
        each_index(span.pages().start, members, |index| {
            let Some(look) = objects(index).map(look_of) else { return };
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
        let color = |index| objects(index).map(|object| object.color).unwrap_or_default();
        for Run { indices, instances, .. } in runs {
            Arc::make_mut(instances)
                .fill(indices.iter().map(|&index| Instance::new(place(index), color(index))));
        }
    }
}

impl Run {
    /// Takes every object's place from the world.
    fn follow(&mut self, span: &Span<'_>) {
        let (run, place) = (Arc::make_mut(&mut self.instances), span.places());
        let first = run.packed().unwrap_or_default().as_ptr();
        run.place(self.indices.iter().enumerate().map(|(position, &index)| {
            prefetch_beyond(first.wrapping_add(position));
            place(index)
        }));
    }
}
