//! What goes into an instance buffer: objects, or the sprites of runs.

use std::ops::{Deref, Range};

use caique_core::glam::Vec4;

use crate::gl::InstanceBuffer;

/// As `Instance::packed` or `SpriteRun::packed`, and a true matrix for a custom shader.
pub(crate) type Packed = [Vec4; 4];

/// A list with gaps in it, for the runs that go to the driver straight from the frame.
#[derive(Default)]
pub(crate) struct Instances {
    /// It never shrinks, so that a gap costs nothing. What is in one is left from earlier frames.
    slots: Vec<Packed>,
    len: usize,
    /// Each with the address of its run's contents, in the frame's order.
    gaps: Vec<(Range<usize>, usize)>,
}

impl Instances {
    pub(crate) fn clear(&mut self) {
        self.len = 0;
        self.gaps.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, packed: Packed) {
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = packed,
            None => self.slots.push(packed),
        }
        self.len += 1;
    }

    /// Adds so many slots, with anything in them.
    fn grow(&mut self, count: usize) -> Range<usize> {
        self.len += count;
        self.slots.resize(self.len.max(self.slots.len()), Packed::default());
        self.len - count..self.len
    }

    /// Moves all of `more` to the end.
    pub(crate) fn append(&mut self, more: &mut Vec<Packed>) -> Range<usize> {
        let added = self.grow(more.len());
        self.slots[added.clone()].copy_from_slice(more);
        more.clear();
        added
    }

    pub(crate) fn leave_gap(&mut self, run: &[Packed]) {
        let gap = self.grow(run.len());
        self.gaps.push((gap, run.as_ptr().addr()));
    }

    /// `runs` are those of the frame that the gaps were left for.
    pub(crate) fn upload<'a>(
        &self,
        mut runs: impl Iterator<Item = &'a [Packed]>,
        buffer: &mut InstanceBuffer,
    ) {
        if self.gaps.is_empty() {
            return buffer.fill(self);
        }
        buffer.reserve(self.len);
        let mut done = 0;
        for (gap, address) in &self.gaps {
            buffer.write(done, &self[done..gap.start]);
            buffer.write(gap.start, runs.find(|run| run.as_ptr().addr() == *address).unwrap_or_default());
            done = gap.end;
        }
        buffer.write(done, &self[done..]);
    }
}

impl Deref for Instances {
    type Target = [Packed];

    #[inline]
    fn deref(&self) -> &[Packed] {
        &self.slots[..self.len]
    }
}
