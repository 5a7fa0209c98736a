//! Like sprites that follow one another in the world's order, kept as runs and changed only where the world has.

use std::ops::Range;
use std::sync::Arc;

use caique_core::{Sprite, SpriteRun};

use super::order::Entry;
use crate::WorldTransform;
use crate::parallel::share_if_many;
use crate::storage::prefetch::prefetch_beyond;
use crate::storage::{Bits, Storage, page_of};

/// The entries of one stretch: a job for one thread, and all that a change to one sprite disturbs.
const STRETCH: usize = 4096;
/// A run may cost a draw call, which fewer sprites are not worth.
const LEAST_RUN: usize = 1024;

/// What has happened to the entities of a page since they were last drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// Those that have more to draw than a sprite.
    pub not_only_sprites: Bits,
    pub moved: Bits,
    pub restyled: Bits,
    /// The sprites whose marks drawing has taken before animation could.
    pub unanimated: Bits,
}

#[derive(Default)]
pub(super) struct Crowds(Vec<Stretch>);

#[derive(Default)]
struct Stretch {
    entries: Vec<Entry>,
    /// Each with its place in `entries`. Only the first `used` count, and the rest are spare memory.
    runs: Vec<(Range<usize>, Arc<SpriteRun>)>,
    used: usize,
}

impl Crowds {
    /// `is_reordered` says whether `order` may differ from the last.
    pub(super) fn refresh(
        &mut self,
        order: &[Entry],
        is_reordered: bool,
        marks: &[Marks],
        storage: &Storage,
    ) {
        let order = if order.len() < LEAST_RUN { &[] } else { order };
        self.0.resize_with(order.len().div_ceil(STRETCH), Stretch::default);
        let moved = Bits::total(marks.iter().map(|marks| &marks.moved));
        let restyled = Bits::total(marks.iter().map(|marks| &marks.restyled));
        let jobs = self.0.iter_mut().zip(order.chunks(STRETCH)).enumerate();
        let work = |(number, (stretch, entries)): (usize, (&mut Stretch, &[Entry]))| {
            let is_restyled = |&(_, index): &Entry| marks[page_of(index)].restyled.has(index);
            if (is_reordered && stretch.entries != entries)
                || (restyled > 0 && entries.iter().any(is_restyled))
            {
                stretch.regroup(entries, number > 0, marks, storage);
            } else if moved > 0 {
                stretch.follow(marks, storage);
            }
        };
        let changed = if is_reordered { order.len() } else { moved + restyled };
        share_if_many(changed, jobs, work);
    }

    /// Each run, with its place in the order.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Range<usize>, &Arc<SpriteRun>)> {
        self.0.iter().zip((0..).step_by(STRETCH)).flat_map(|(stretch, first)| {
            stretch.runs[..stretch.used]
                .iter()
                .map(move |(place, run)| (first + place.start..first + place.end, run))
        })
    }
}

impl Stretch {
    /// One that `may_continue` a run of the stretch before is worth a run however short it is.
    fn regroup(&mut self, entries: &[Entry], may_continue: bool, marks: &[Marks], storage: &Storage) {
        let (sprites, places) = (storage.reader::<Sprite>(), storage.reader::<WorldTransform>());
        let least = if may_continue { LEAST_RUN.min(entries.len()) } else { LEAST_RUN };
        entries.clone_into(&mut self.entries);
        self.used = 0;
        let mut start = 0;
        while entries.len() - start >= least {
            self.runs.resize_with(self.runs.len().max(self.used + 1), Default::default);
            let (place, run) = &mut self.runs[self.used];
            let like = entries[start..].iter().map_while(|&(_, index)| {
                let sprite = sprites(index).filter(|_| !marks[page_of(index)].not_only_sprites.has(index))?;
                Some((sprite, WorldTransform::or_origin(places(index))))
            });
            let count = Arc::make_mut(run).fill(like);
            *place = start..start + count;
            self.used += usize::from(count >= least);
            start += count.max(1);
        }
    }

    fn follow(&mut self, marks: &[Marks], storage: &Storage) {
        let places = storage.reader::<WorldTransform>();
        for (place, run) in &mut self.runs[..self.used] {
            let indices = self.entries[place.clone()].iter().map(|&(_, index)| index);
            if indices.clone().any(|index| marks[page_of(index)].moved.has(index)) {
                let run = Arc::make_mut(run);
                let first = run.packed().unwrap_or_default().as_ptr();
                run.place(indices.enumerate().map(|(position, index)| {
                    let placement = WorldTransform::or_origin(places(index));
                    prefetch_beyond(first.wrapping_add(position));
                    prefetch_beyond(placement);
                    placement
                }));
            }
        }
    }
}
