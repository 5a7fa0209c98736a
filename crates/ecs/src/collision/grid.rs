//! Finding the pairs that touch in a crowd of like-sized bodies, in a fraction of the time that a tree takes.
//!
//! Cells are as large as the usual body, and each body is filed under the cell of its least corner, so it can
//! touch only those in the cells around. Cells share a table of buckets, so the grid has no edge. Bodies that
//! it would serve badly go through a tree.

use caique_core::glam::{Vec3A, Vec4};

use super::body::Body;
use super::buckets::Buckets;
use super::tree::{Aabb, Tree};
use crate::storage::ones;

/// Bodies that are looked at to choose the size of a cell.
const SAMPLES: usize = 63;
/// The most pairs that may share a bucket, for each body. Past this, a tree is quicker.
const MOST_CROWDING: u64 = 8;
/// Sightings that are followed up together: few enough that their bodies stay in the nearest caches.
const BATCH: usize = 128;

/// Its fields are only memory that is used again.
#[derive(Default)]
pub(super) struct Grid {
    /// By body: its least corner, in cells, and its bucket.
    corners: Vec<Vec3A>,
    buckets: Vec<u32>,
    sorted: Buckets,
    /// The same, in the order of the buckets. The corners are axis by axis, and four can be read from anywhere.
    filed_corners: [Vec<f32>; 3],
    filed_buckets: Vec<u32>,
    /// The bodies that are not filed.
    others: Vec<Body>,
    tree: Tree,
}

/// A filed body, and which of four in a row are near it.
#[derive(Clone, Copy, Default)]
struct Sighting {
    from: usize,
    first: usize,
    lanes: u64,
}

/// A cell's bucket is a sum of its coordinates, so neighbours along X are neighbours in the table, and those
/// along Y and Z are always the same distance away.
#[derive(Clone, Copy)]
struct Table {
    /// A power of two.
    size: u32,
    y_step: u32,
    z_step: u32,
}

impl Table {
    fn new(items: usize) -> Self {
        let size = (items * 2).next_power_of_two().clamp(256, 1 << 30) as u32;
        // The fractions that spread a lattice most evenly. No two of a cell's neighbours get the same bucket.
        let step = |fraction: f64| (f64::from(size) * fraction) as u32 | 1;
        Self { size, y_step: step(0.754_877_666), z_step: step(0.569_840_291) }
    }

    /// From a cell's bucket to that of a neighbour, modulo the size.
    fn step(self, y: i32, z: i32) -> u32 {
        (y as u32).wrapping_mul(self.y_step).wrapping_add((z as u32).wrapping_mul(self.z_step))
    }

    #[inline]
    fn bucket(self, cell: Vec3A) -> u32 {
        let [x, y, z] = cell.to_array().map(f32::to_bits);
        x.wrapping_add(y.wrapping_mul(self.y_step)).wrapping_add(z.wrapping_mul(self.z_step))
            & (self.size - 1)
    }
}

/// Rounds to whole cells. Among floats of the size that it returns, the bits count up in ones.
#[inline]
fn cell(scaled: Vec3A) -> Vec3A {
    const FARTHEST: f32 = (1 << 22) as f32;
    scaled.clamp(Vec3A::splat(-FARTHEST), Vec3A::splat(FARTHEST)) + 3.0 * FARTHEST
}

/// Along each axis, a little more than the largest body that is not more than twice the usual size.
fn cell_size(bodies: &[Body]) -> Vec3A {
    let sample = || bodies.iter().step_by(bodies.len().div_ceil(SAMPLES));
    Vec3A::from_array([0, 1, 2].map(|axis| {
        let mut sizes: Vec<f32> = sample().map(|body| body.reach()[axis] * 2.0).collect();
        sizes.sort_unstable_by(f32::total_cmp);
        let largest = sizes.iter().rfind(|&&size| size <= 2.0 * sizes[sizes.len() / 2]);
        largest.map_or(1.0, |size| (size * 1.01).clamp(1e-6, 1e35))
    }))
}

impl Grid {
    /// Visits each two bodies that touch, once, and some that are only near each other.
    pub(super) fn pairs(&mut self, bodies: &[Body], mut visit: impl FnMut(&Body, &Body)) {
        if bodies.len() < 2 {
            return;
        }
        let table = Table::new(bodies.len());
        self.sort(bodies, table);
        self.file(table);
        // Each body looks at half of the cells around it, in rows along X, and is looked at from the other half.
        let [_, has_height, has_depth] =
            self.filed_corners.each_ref().map(|axis| axis.iter().any(|&at| at != axis[0]));
        for (y, z) in [(0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            if (y == 0 || has_height) && (z == 0 || has_depth) {
                self.scan(table, table.step(y, z), &mut |batch| self.follow_up(batch, bodies, &mut visit));
            }
        }

        let Self { others, tree, sorted, .. } = self;
        if !others.is_empty() {
            tree.build(others.len(), |item| others[item].center, |item| others[item].bounds());
            tree.pairs(|a, b| visit(&others[a], &others[b]));
            for body in sorted.items.iter().map(|&item| &bodies[item as usize]) {
                tree.overlapping(body.bounds(), |item| visit(body, &others[item]));
            }
        }
    }

    /// Sorts the bodies that fit a cell into buckets, and sets the others aside.
    fn sort(&mut self, bodies: &[Body], table: Table) {
        let scale = cell_size(bodies).recip();
        self.others.clear();
        self.corners.resize(bodies.len(), Vec3A::ZERO);
        self.buckets.resize(bodies.len(), 0);
        for ((body, corner), bucket) in bodies.iter().zip(&mut self.corners).zip(&mut self.buckets) {
            let Aabb { min, max } = body.bounds();
            let (min, max) = (min * scale, max * scale);
            (*corner, *bucket) = (min, table.bucket(cell(min)));
            // Measured in both ways that `scan` relies on, so that rounding can never lose a pair.
            if !((max - min).cmple(Vec3A::ONE) & (cell(max) - cell(min)).cmple(Vec3A::ONE)).all() {
                self.others.push(*body);
                *bucket = table.size;
            }
        }
        if self.sorted.sort(table.size as usize, &self.buckets) > MOST_CROWDING * bodies.len() as u64 {
            self.sorted.items.clear();
            bodies.clone_into(&mut self.others);
        }
    }

    fn file(&mut self, table: Table) {
        let (items, count) = (&self.sorted.items[..], self.sorted.items.len());
        self.filed_buckets.resize(count, 0);
        self.filed_corners.iter_mut().for_each(|axis| axis.resize(count, 0.0));
        let [x, y, z] = self.filed_corners.each_mut().map(|axis| &mut axis[..count]);
        for (at, (&item, bucket)) in items.iter().zip(&mut self.filed_buckets).enumerate() {
            let corner = self.corners[item as usize];
            (x[at], y[at], z[at], *bucket) = (corner.x, corner.y, corner.z, table.bucket(cell(corner)));
        }
        self.filed_corners
            .iter_mut()
            .for_each(|axis| axis.resize(count + 4, axis.last().copied().unwrap_or(0.0)));
    }

    /// Looks from each filed body at the three buckets around the one that is `step` further on.
    ///
    /// Whether anything is there cannot be foreseen, so nothing here branches on it.
    #[inline(never)]
    fn scan(&self, Table { size, .. }: Table, step: u32, follow_up: &mut dyn FnMut(&[Sighting])) {
        let (buckets, starts) = (&self.filed_buckets[..], &self.sorted.starts[..=size as usize]);
        let corners = self.filed_corners.each_ref().map(|axis| &axis[..buckets.len() + 4]);
        let (mut batch, mut filled) = ([Sighting::default(); BATCH], 0);
        for (from, &bucket) in buckets.iter().enumerate() {
            let row = bucket.wrapping_add(step).wrapping_sub(1) & (size - 1);
            // In its own row it looks only ahead.
            let (mut first, mut end_bucket) = match step {
                0 => (from + 1, bucket + 2),
                _ => (starts[row as usize] as usize, row + 3),
            };
            loop {
                let left = starts[end_bucket.min(size) as usize] as usize - first;
                let apart = |axis: &[f32]| (Vec4::from_slice(&axis[first..first + 4]) - axis[from]).abs();
                let is_near =
                    apart(corners[0]).max(apart(corners[1])).max(apart(corners[2])).cmple(Vec4::ONE);
                let lanes = u64::from(is_near.bitmask() & [0, 1, 3, 7, 15][left.min(4)]);
                batch[filled % BATCH] = Sighting { from, first, lanes };
                filled += usize::from(lanes != 0);
                if filled == BATCH {
                    follow_up(&batch[..std::mem::take(&mut filled)]);
                }
                (first, end_bucket) = match left {
                    5.. => (first + 4, end_bucket),
                    // The row wraps around the table's end.
                    _ if end_bucket > size => (0, end_bucket - size),
                    _ => break,
                };
            }
        }
        follow_up(&batch[..filled]);
    }

    /// The bodies lie all over memory. A short loop with no branch fetches many of them at once.
    fn follow_up(&self, batch: &[Sighting], bodies: &[Body], visit: &mut impl FnMut(&Body, &Body)) {
        let (items, mut pairs, mut count) = (&self.sorted.items[..], [[0; 2]; BATCH * 4], 0);
        for &Sighting { from, first, lanes } in batch {
            for lane in ones(lanes) {
                pairs[count] = [items[from], items[first + lane]];
                count += 1;
            }
        }
        let mut kept = 0;
        for at in 0..count {
            let [a, b] = pairs[at];
            pairs[kept] = [a, b];
            kept += usize::from(bodies[a as usize].is_near(&bodies[b as usize]));
        }
        pairs[..kept].iter().for_each(|&[a, b]| visit(&bodies[a as usize], &bodies[b as usize]));
    }
}
