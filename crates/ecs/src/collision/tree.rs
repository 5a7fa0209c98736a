//! A bounding volume hierarchy that is quick enough to build anew in every frame.
//!
//! Items are sorted along a Morton curve, and split where their codes first differ. Each node holds four boxes
//! side by side, so one SIMD operation tests them all. It asks nothing of the items' sizes or spread.

use std::ops::Range;

use caique_core::CompactSort;
use caique_core::glam::{Vec3A, Vec4};

use crate::storage::ones;

/// An axis-aligned box.
#[derive(Clone, Copy)]
pub(super) struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    pub(super) fn around(center: Vec3A, half: Vec3A) -> Self {
        Self { min: center - half, max: center + half }
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// In a link, marks the number of an item rather than of a node.
const ITEM: u32 = 1 << 31;

/// Up to four children. An unused lane has an empty box.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// By axis, then by child.
    pub min: [Vec4; 3],
    pub max: [Vec4; 3],
    links: [u32; 4],
}

impl Node {
    fn new(boxes: [Aabb; 4], links: [u32; 4]) -> Self {
        let by_axis =
            |corners: [Vec3A; 4]| [0, 1, 2].map(|axis| Vec4::from_array(corners.map(|corner| corner[axis])));
        Self { min: by_axis(boxes.map(|one| one.min)), max: by_axis(boxes.map(|one| one.max)), links }
    }

    /// One bit for each child that overlaps the box, whose corners are spread across the lanes.
    #[inline(always)]
    fn overlaps(&self, (min, max): &Spread) -> u64 {
        let axis = |axis: usize| self.min[axis].cmple(max[axis]) & self.max[axis].cmpge(min[axis]);
        (axis(0) & axis(1) & axis(2)).bitmask().into()
    }

    #[inline(always)]
    fn spread(&self, child: usize) -> Spread {
        (self.min.map(|axis| Vec4::splat(axis[child % 4])), self.max.map(|axis| Vec4::splat(axis[child % 4])))
    }
}

/// The least and greatest corner of one box, each part repeated in four lanes.
type Spread = ([Vec4; 3], [Vec4; 3]);

#[derive(Default)]
pub(super) struct Tree {
    /// The root is last.
    nodes: Vec<Node>,
    /// Each item's Morton code above its number.
    keys: Vec<u64>,
}

impl Tree {
    /// Builds the tree over `count` items, each of which has a centre and a box.
    pub(super) fn build(
        &mut self,
        count: usize,
        center: impl Fn(usize) -> Vec3A,
        bounds: impl Fn(usize) -> Aabb,
    ) {
        self.nodes.clear();
        self.keys.clear();
        self.keys.extend(0..count as u64);
        if count > 0 {
            self.node(0..count, &center, &bounds);
        }
    }

    /// Sorts a range along a curve that fills the space which its own items take up.
    fn sort(&mut self, range: Range<usize>, center: &impl Fn(usize) -> Vec3A) {
        let keys = &mut self.keys[range];
        let centers = keys.iter().map(|&key| center(key as u32 as usize));
        let Aabb { min, max } = centers.fold(Aabb::EMPTY, |all, at| all.union(Aabb { min: at, max: at }));
        let scale = 1023.0 / (max * 0.5 - min * 0.5).max_element().max(f32::MIN_POSITIVE) * 0.5;
        for key in keys.iter_mut() {
            let cell = ((center(*key as u32 as usize) - min) * scale).min(Vec3A::splat(1023.0));
            let code = spaced(cell.x as u32) | spaced(cell.y as u32) << 1 | spaced(cell.z as u32) << 2;
            *key = u64::from(code) << 32 | u64::from(*key as u32);
        }
        keys.sort_unstable();
    }

    /// Where a range of at least two items divides: at the highest bit in which their codes differ.
    fn split(&mut self, range: Range<usize>, center: &impl Fn(usize) -> Vec3A) -> usize {
        let differing = |keys: &[u64]| (keys[range.start] ^ keys[range.end - 1]) >> 32;
        // All in one cell: not yet sorted, or a crowd that some far-off item has made look like a point.
        if differing(&self.keys) == 0 {
            self.sort(range.clone(), center);
        }
        match differing(&self.keys).checked_ilog2() {
            Some(bit) => range.start + self.keys[range].partition_point(|key| key >> (32 + bit) & 1 == 0),
            None => range.start + range.len() / 2,
        }
    }

    /// Adds the node for a range, after those below it, and returns the box around it.
    fn node(
        &mut self,
        range: Range<usize>,
        center: &impl Fn(usize) -> Vec3A,
        bounds: &impl Fn(usize) -> Aabb,
    ) -> Aabb {
        // Child `i` takes the items from `ends[i]` to `ends[i + 1]`.
        let mut ends = [0, 1, 2, 3, 4].map(|child| range.end.min(range.start + child));
        if range.len() > 4 {
            ends = [range.start, range.end, range.end, range.end, range.end];
            for used in 1..4 {
                let longest = (0..used).max_by_key(|&child| ends[child + 1] - ends[child]).unwrap_or(0);
                let middle = self.split(ends[longest]..ends[longest + 1], center);
                ends.copy_within(longest + 1..4, longest + 2);
                ends[longest + 1] = middle;
            }
        }
        let (mut boxes, mut links) = ([Aabb::EMPTY; 4], [ITEM; 4]);
        for child in 0..4 {
            (boxes[child], links[child]) = match ends[child + 1] - ends[child] {
                0 => continue,
                1 => (bounds(self.keys[ends[child]] as u32 as usize), ITEM | self.keys[ends[child]] as u32),
                _ => (self.node(ends[child]..ends[child + 1], center, bounds), self.nodes.len() as u32 - 1),
            };
        }
        self.nodes.push(Node::new(boxes, links));
        boxes.into_iter().fold(Aabb::EMPTY, Aabb::union)
    }

    /// Visits each item whose box overlaps `area`.
    pub(super) fn overlapping(&self, area: Aabb, mut visit: impl FnMut(usize)) {
        let spread = |corner: Vec3A| corner.to_array().map(Vec4::splat);
        // Finite, so that the empty box of an unused lane never overlaps it.
        let area = (spread(area.min.max(Vec3A::MIN)), spread(area.max.min(Vec3A::MAX)));
        self.nodes.last().into_iter().for_each(|root| self.descend(root, &area, &mut visit));
    }

    fn descend(&self, node: &Node, area: &Spread, visit: &mut impl FnMut(usize)) {
        for child in ones(node.overlaps(area)) {
            match node.links[child % 4] {
                link if link & ITEM != 0 => visit((link & !ITEM) as usize),
                link => self.descend(&self.nodes[link as usize], area, visit),
            }
        }
    }

    /// Visits each two items whose boxes overlap, once.
    pub(super) fn pairs(&self, mut visit: impl FnMut(usize, usize)) {
        // Any two items part ways at exactly one node.
        for node in &self.nodes {
            for first in 0..3 {
                for second in ones(node.overlaps(&node.spread(first)) & !0 << (first + 1)) {
                    self.cross((node, first), (node, second), &mut visit);
                }
            }
        }
    }

    /// Visits the pairs between the children of two nodes, whose boxes overlap.
    #[inline]
    fn cross(
        &self,
        (ours, our): (&Node, usize),
        (theirs, their): (&Node, usize),
        visit: &mut impl FnMut(usize, usize),
    ) {
        let (a, b) = (ours.links[our % 4], theirs.links[their % 4]);
        let (item, node) = (|link: u32| (link & !ITEM) as usize, |link: u32| &self.nodes[link as usize]);
        match (a & ITEM != 0, b & ITEM != 0) {
            (true, true) => visit(item(a), item(b)),
            (true, false) => self.descend(node(b), &ours.spread(our), &mut |found| visit(item(a), found)),
            (false, true) => self.descend(node(a), &theirs.spread(their), &mut |found| visit(found, item(b))),
            (false, false) => {
                for our in ones(node(a).overlaps(&theirs.spread(their))) {
                    for their in ones(node(b).overlaps(&node(a).spread(our))) {
                        self.cross((node(a), our), (node(b), their), visit);
                    }
                }
            }
        }
    }

    /// Visits items, nearer branches first, skipping any branch that is farther than `limit`.
    ///
    /// `distances` gives the least distance to each of a node's boxes, and `visit`, which is told that of
    /// its item, may lower the limit.
    pub(super) fn search(
        &self,
        limit: &mut f32,
        distances: &impl Fn(&Node) -> Vec4,
        visit: &mut impl FnMut(usize, f32, &mut f32),
    ) {
        self.nodes.last().into_iter().for_each(|root| self.search_node(root, limit, distances, visit));
    }

    fn search_node(
        &self,
        node: &Node,
        limit: &mut f32,
        distances: &impl Fn(&Node) -> Vec4,
        visit: &mut impl FnMut(usize, f32, &mut f32),
    ) {
        let to_children = distances(node);
        let mut children = [0, 1, 2, 3];
        children.compact_sort_by(|&a, &b| to_children[a].total_cmp(&to_children[b]));
        for child in children.into_iter().filter(|&child| node.min[0][child] <= node.max[0][child]) {
            match node.links[child] {
                _ if to_children[child] > *limit => {}
                link if link & ITEM != 0 => visit((link & !ITEM) as usize, to_children[child], limit),
                link => self.search_node(&self.nodes[link as usize], limit, distances, visit),
            }
        }
    }
}

/// Ten bits, with two zeros after each.
#[inline]
fn spaced(bits: u32) -> u32 {
    let bits = (bits | bits << 16) & 0x0300_00FF;
    let bits = (bits | bits << 8) & 0x0300_F00F;
    let bits = (bits | bits << 4) & 0x030C_30C3;
    (bits | bits << 2) & 0x0924_9249
}
