//! Finding the few of many rectangles that lie in an area.

use super::{joined, overlap};
use crate::Rect;

/// A list of rectangles under a binary tree of their bounds. It is quick if neighbours in the list lie near each other.
#[derive(Clone, Debug, Default)]
pub(super) struct Boxes {
    /// Node `n` is around `2n` and `2n + 1`. The second half is the list, padded with nothing.
    nodes: Vec<Option<Rect>>,
}

impl Boxes {
    pub(super) fn in_order(list: &[Rect]) -> Self {
        let leaves = list.len().next_power_of_two();
        let mut nodes = vec![None; 2 * leaves];
        nodes[leaves..].iter_mut().zip(list).for_each(|(leaf, &rect)| *leaf = Some(rect));
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node..][..2].iter().flatten().copied().reduce(joined);
        }
        Self { nodes }
    }

    /// Puts them in whichever order is quick.
    pub(super) fn in_any_order(mut list: Vec<Rect>) -> Self {
        fn split(list: &mut [Rect], axis: usize) {
            if list.len() > 2 {
                let half = list.len().next_power_of_two() / 2;
                list.select_nth_unstable_by(half, |a, b| a.min[axis].total_cmp(&b.min[axis]));
                let (low, high) = list.split_at_mut(half);
                [low, high].into_iter().for_each(|part| split(part, 1 - axis));
            }
        }
        split(&mut list, 0);
        Self::in_order(&list)
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        *self.nodes.get(1)?
    }

    /// Visits those that touch `area`, in order, with their places in the list.
    pub(super) fn each_in(&self, area: Rect, visit: &mut impl FnMut(usize, Rect)) {
        self.each_under(1, area, visit);
    }

    fn each_under(&self, node: usize, area: Rect, visit: &mut impl FnMut(usize, Rect)) {
        let Some(rect) = self.nodes.get(node).copied().flatten().filter(|&rect| overlap(rect, area)) else {
            return;
        };
        match node.checked_sub(self.nodes.len() / 2) {
            Some(place) => visit(place, rect),
            None => [2 * node, 2 * node + 1].into_iter().for_each(|half| self.each_under(half, area, visit)),
        }
    }
}
