//! Which entity of a file's new version is which of the old. Nothing but an `id` says so, and most have none.

use std::collections::VecDeque;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use crate::scene::plan::{Node, Plan};

/// Whether two entities are written alike, whatever their children are.
pub(super) fn is_alike(a: &Plan, b: &Plan) -> bool {
    let has = |(named, value): &(Arc<_>, _)| b.component(named) == Some(value);
    (&a.tag, &a.ids, a.active, a.transform, a.prefab, &a.scripts)
        == (&b.tag, &b.ids, b.active, b.transform, b.prefab, &b.scripts)
        && (a.components.len(), a.unknown.len()) == (b.components.len(), b.unknown.len())
        && a.components.iter().all(has)
}

pub(super) fn is_same(a: &Plan, b: &Plan) -> bool {
    std::ptr::eq(a, b)
        || ((a.count, a.children.len()) == (b.count, b.children.len())
            && is_alike(a, b)
            && a.children.iter().zip(&b.children).all(|(a, b)| is_same(a, b)))
}

/// For each of the `new` nodes, the old one that it was. The two tops are always each other.
pub(super) fn align(old: &[Node<'_>], new: &[Node<'_>]) -> Vec<Option<usize>> {
    let mut aligner = Aligner { old, new, was: vec![None; new.len()], is_taken: vec![false; old.len()] };
    aligner.pair(0, 0);
    // What is left on both sides, and is clearly itself, has been moved under another parent.
    let mut olds = (0..old.len()).filter(|&at| !aligner.is_taken[at]).collect();
    let mut news = (0..new.len()).filter(|&at| aligner.was[at].is_none()).collect();
    aligner.pair_by(&mut olds, &mut news, |plan| {
        (plan.id().is_some() || plan.tag.is_some() || plan.prefab.is_some())
            .then(|| (plan.id(), plan.prefab, plan.tag(), plan.signature, place(plan)))
    });
    aligner.was
}

fn place(plan: &Plan) -> [u32; 3] {
    plan.transform().position.to_array().map(f32::to_bits)
}

fn children(nodes: &[Node<'_>], parent: usize) -> Vec<usize> {
    let counts = nodes[parent].plan.children.iter().map(|child| child.count as usize);
    counts.scan(parent + 1, |next, count| Some(std::mem::replace(next, *next + count))).collect()
}

struct Aligner<'a, 'p> {
    old: &'a [Node<'p>],
    new: &'a [Node<'p>],
    was: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'p> Aligner<'_, 'p> {
    fn pair(&mut self, old: usize, new: usize) {
        (self.was[new], self.is_taken[old]) = (Some(old), true);
        if self.old[old].plan.children.is_empty() || self.new[new].plan.children.is_empty() {
            return;
        }
        let (mut olds, mut news) = (children(self.old, old), children(self.new, new));
        olds.retain(|&at| !self.is_taken[at]);
        news.retain(|&at| self.was[at].is_none());
        // An edit is usually in one place, and all that comes before or after it is as it was.
        let is_untouched = |&(&old, &new): &(&usize, &usize)| is_same(self.old[old].plan, self.new[new].plan);
        let before = olds.iter().zip(&news).take_while(is_untouched).count();
        let after =
            olds[before..].iter().rev().zip(news[before..].iter().rev()).take_while(is_untouched).count();
        let mut untouched: Vec<_> = olds.drain(..before).zip(news.drain(..before)).collect();
        untouched.extend(olds.drain(olds.len() - after..).zip(news.drain(news.len() - after..)));
        for (old, new) in untouched {
            for step in 0..self.new[new].plan.count as usize {
                if !self.is_taken[old + step] && self.was[new + step].is_none() {
                    (self.was[new + step], self.is_taken[old + step]) = (Some(old + step), true);
                }
            }
        }
        // From the surest sign to the weakest.
        let (olds, news) = (&mut olds, &mut news);
        self.pair_by(olds, news, Plan::id);
        self.pair_by(olds, news, |plan| Some((plan.prefab, plan.tag(), plan.signature, place(plan))));
        self.pair_by(olds, news, |plan| Some((plan.prefab, plan.tag(), place(plan))));
        self.pair_by(olds, news, |plan| Some((plan.prefab, plan.tag(), plan.signature)));
        self.pair_by(olds, news, |plan| Some((plan.prefab, plan.tag.as_ref()?)));
        self.pair_by(olds, news, |plan| Some((plan.prefab?, place(plan))));
        self.pair_by(olds, news, |plan| plan.prefab);
        self.pair_by(olds, news, |plan| Some((plan.signature, place(plan))));
        self.pair_by(olds, news, |plan| Some((plan.prefab, plan.tag())));
        self.pair_by(olds, news, |plan| (!plan.children.is_empty()).then_some(plan.prefab));
    }

    /// Pairs those that have equal keys, in their order, and takes them off the lists.
    fn pair_by<K: Eq + Hash>(
        &mut self,
        olds: &mut Vec<usize>,
        news: &mut Vec<usize>,
        key: impl Fn(&'p Plan) -> Option<K>,
    ) {
        if olds.is_empty() || news.is_empty() {
            return;
        }
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        olds.iter().for_each(|&old| {
            key(self.old[old].plan).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(old))
        });
        for &new in &*news {
            let Some(alike) = key(self.new[new].plan)
                .and_then(|key| waiting.get_mut(&key))
                .filter(|_| self.was[new].is_none())
            else {
                continue;
            };
            if let Some(old) = std::iter::from_fn(|| alike.pop_front()).find(|&old| !self.is_taken[old]) {
                self.pair(old, new);
            }
        }
        olds.retain(|&at| !self.is_taken[at]);
        news.retain(|&at| self.was[at].is_none());
    }
}
