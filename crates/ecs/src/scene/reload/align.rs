//! Which entity of a file's new version is which of the old. Nothing but an `id` says so, and most have none.
//!
//! Entries are paired by signs, from the surest to the weakest. Each new pair may make a surer sign apply to others,
//! so the search then starts again from the top. What the edit has not touched never gets that far.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;

use super::likeness::{Traits, hash, is_same, sum};
use crate::scene::plan::{Node, Plan};

/// What two entries have in common.
#[derive(Clone, Copy)]
enum Sign {
    Id,
    /// These of their traits. `None` for an entry that says too little to go by.
    Traits(fn(Traits) -> Option<u64>),
    /// All that is written of them and below them.
    Subtree,
    /// One of them holds most of the children that the other held.
    Children,
}

/// Where the two may be, and what happens if more than two have the sign.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Under the same parent. They are paired in their order.
    InOrder,
    /// Under the same parent. None is paired.
    Siblings,
    /// In the same prefab instance, or both in none. None is paired.
    Instance,
    /// Anywhere but in an instance that has come or gone. None is paired.
    Anywhere,
}

fn said(parts: &[u64], telling: u64) -> Option<u64> {
    (telling != 0).then(|| hash(parts))
}

const UNTOUCHED: Sign = Sign::Traits(|t| Some(t.all));
const MOVED: Sign = Sign::Traits(|t| said(&[t.prefab, t.tag, t.contents], t.prefab | t.tag | t.contents));
const RETAGGED: Sign = Sign::Traits(|t| said(&[t.prefab, t.place, t.contents], t.place | t.contents));
const RETUNED: Sign = Sign::Traits(|t| said(&[t.prefab, t.tag, t.place], t.tag | t.place));
const TAG: Sign = Sign::Traits(|t| said(&[t.prefab, t.tag], t.tag));

const RULES: &[(Sign, Reach)] = &[
    (Sign::Id, Reach::Instance),
    (Sign::Id, Reach::Siblings),
    (Sign::Id, Reach::Anywhere),
    (UNTOUCHED, Reach::Siblings),
    (Sign::Subtree, Reach::InOrder),
    (Sign::Subtree, Reach::Instance),
    (Sign::Subtree, Reach::Anywhere),
    (RETUNED, Reach::Siblings),
    (RETAGGED, Reach::Siblings),
    (MOVED, Reach::Siblings),
    (RETUNED, Reach::Instance),
    (RETAGGED, Reach::Instance),
    (MOVED, Reach::Instance),
    (MOVED, Reach::Anywhere),
    (TAG, Reach::Siblings),
    (Sign::Children, Reach::Anywhere),
    (TAG, Reach::Instance),
    (UNTOUCHED, Reach::InOrder),
    (RETUNED, Reach::InOrder),
    (MOVED, Reach::InOrder),
    (Sign::Traits(|t| said(&[t.prefab, t.tag, t.kinds], t.prefab | t.tag | t.kinds)), Reach::InOrder),
    (TAG, Reach::InOrder),
    (Sign::Traits(|t| said(&[t.tag, t.place], t.tag | t.place)), Reach::Siblings),
    (Sign::Traits(|t| said(&[t.kinds, t.place], t.place)), Reach::Siblings),
    (Sign::Traits(|t| said(&[t.prefab, t.contents], t.contents)), Reach::Siblings),
    (Sign::Traits(|t| said(&[t.prefab], t.prefab)), Reach::InOrder),
    (Sign::Traits(|t| Some(hash((t.prefab, t.tag)))), Reach::InOrder),
];

/// For each of the `new` nodes, the old one that it was. The two tops are always each other.
pub(super) fn align(old: &[Node<'_>], new: &[Node<'_>]) -> Vec<Option<usize>> {
    let mut aligner = Aligner { old: Version::new(old), new: Version::new(new) };
    aligner.pair(0, 0);
    loop {
        let (olds, news) = (aligner.old.unpaired(), aligner.new.unpaired());
        // Until the root is paired that is nearly all of them, and few have an id.
        let named = [(old, &olds), (new, &news)].map(|(nodes, all)| {
            let has_id = |&at: &usize| nodes[at].has_ids && nodes[at].plan.id().is_some();
            all.iter().copied().filter(has_id).collect::<Vec<_>>()
        });
        let apply = |&rule: &(Sign, Reach)| match rule.0 {
            Sign::Id => aligner.apply(rule, &named[0], &named[1]),
            _ => aligner.apply(rule, &olds, &news),
        };
        if olds.is_empty() || news.is_empty() || !RULES.iter().any(apply) {
            return aligner.new.partners;
        }
    }
}

/// The places of a node's children.
pub(super) fn children(nodes: &[Node<'_>], parent: usize) -> impl Iterator<Item = usize> {
    let after = move |at: usize| at + nodes[at].count as usize;
    let is_inside = move |&at: &usize| at < after(parent);
    std::iter::successors(Some(parent + 1).filter(is_inside), move |&at| Some(after(at)).filter(is_inside))
}

struct Version<'a, 'p> {
    nodes: &'a [Node<'p>],
    /// For each node, its place in the other version.
    partners: Vec<Option<usize>>,
    /// Worked out only for the nodes that are in doubt.
    traits: RefCell<HashMap<usize, Traits>>,
    subtrees: RefCell<HashMap<usize, u64>>,
}

impl<'a, 'p> Version<'a, 'p> {
    fn new(nodes: &'a [Node<'p>]) -> Self {
        let (traits, subtrees) = Default::default();
        Self { nodes, partners: vec![None; nodes.len()], traits, subtrees }
    }

    fn unpaired(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&at| self.partners[at].is_none()).collect()
    }

    fn traits(&self, at: usize) -> Traits {
        *self.traits.borrow_mut().entry(at).or_insert_with(|| Traits::of(self.nodes[at].plan))
    }

    fn subtree(&self, at: usize) -> u64 {
        if let Some(&known) = self.subtrees.borrow().get(&at) {
            return known;
        }
        let below = sum(children(self.nodes, at).map(|child| self.subtree(child)));
        let subtree = hash((self.traits(at).all, below));
        self.subtrees.borrow_mut().insert(at, subtree);
        subtree
    }

    /// The top of the prefab instance that a node is inside. What a file adds to an instance is that file's own, as
    /// far as an id tells.
    fn instance(&self, at: usize) -> usize {
        let file = self.nodes[at].plan.ids.first().and_then(|id| id.source());
        let adds_it =
            |plan: &Plan| file.is_some_and(|file| plan.extended_in.iter().any(|own| Arc::ptr_eq(own, file)));
        let mut above = std::iter::successors(self.nodes[at].parent, |&at| self.nodes[at].parent);
        above.find(|&at| self.nodes[at].plan.prefab.is_some() && !adds_it(self.nodes[at].plan)).unwrap_or(0)
    }

    /// The place that a node must share with its partner, as the old version numbers it, and its sign.
    fn key(&self, at: usize, (sign, reach): (Sign, Reach), is_old: bool) -> Option<(usize, u64)> {
        let around = match reach {
            Reach::InOrder | Reach::Siblings => self.nodes[at].parent?,
            Reach::Instance | Reach::Anywhere => self.instance(at),
        };
        let partner = self.partners[around]?;
        let sign = match sign {
            Sign::Id => hash(self.nodes[at].plan.id()),
            Sign::Traits(chosen) => chosen(self.traits(at))?,
            Sign::Subtree => self.subtree(at),
            Sign::Children if is_old => at as u64,
            Sign::Children => return None,
        };
        let place = if is_old { around } else { partner };
        Some((if reach == Reach::Anywhere { 0 } else { place }, sign))
    }
}

struct Aligner<'a, 'p> {
    old: Version<'a, 'p>,
    new: Version<'a, 'p>,
}

impl Aligner<'_, '_> {
    /// Also pairs the children that come before and after the edit, which is usually in one place.
    fn pair(&mut self, old: usize, new: usize) {
        self.join(old, new);
        let (olds, news) = (self.old.nodes, self.new.nodes);
        let (was, is): (Vec<_>, Vec<_>) = (children(olds, old).collect(), children(news, new).collect());
        let is_untouched = |&(&old, &new): &(&usize, &usize)| is_same(olds[old].plan, news[new].plan);
        let before = was.iter().zip(&is).take_while(is_untouched).count();
        let after = was[before..].iter().rev().zip(is[before..].iter().rev()).take_while(is_untouched);
        for (&old, &new) in was.iter().zip(&is).take(before).chain(after) {
            (0..news[new].count as usize).for_each(|step| self.join(old + step, new + step));
        }
    }

    fn is_free(&self, old: usize, new: usize) -> bool {
        self.old.partners[old].is_none() && self.new.partners[new].is_none()
    }

    fn join(&mut self, old: usize, new: usize) {
        if self.is_free(old, new) {
            (self.old.partners[old], self.new.partners[new]) = (Some(new), Some(old));
        }
    }

    /// The old node that held more than half of this one's children.
    fn earlier_holder(&self, new: usize) -> Option<(usize, u64)> {
        let held = |child: usize| self.old.nodes[self.new.partners[child]?].parent;
        let mut holders: Vec<_> = children(self.new.nodes, new).filter_map(held).collect();
        holders.sort_unstable();
        let middle = *holders.get(holders.len() / 2)?;
        (2 * holders.iter().filter(|&&holder| holder == middle).count() > holders.len())
            .then_some((0, middle as u64))
    }

    /// Two ids are two entities, unless nothing else differs.
    fn may_be(&self, old: usize, new: usize) -> bool {
        let (was, is) = (self.old.nodes[old].plan.id(), self.new.nodes[new].plan.id());
        let rest = |t: Traits| (t.prefab, t.tag, t.place, t.contents);
        was.zip(is).is_none_or(|(was, is)| was == is)
            || rest(self.old.traits(old)) == rest(self.new.traits(new))
    }

    /// Returns whether it has paired any.
    fn apply(&mut self, rule: (Sign, Reach), olds: &[usize], news: &[usize]) -> bool {
        let mut alike: HashMap<_, (VecDeque<usize>, usize)> = HashMap::default();
        for (old, key) in olds.iter().filter_map(|&old| Some((old, self.old.key(old, rule, true)?))) {
            alike.entry(key).or_default().0.push_back(old);
        }
        let key = |new| match rule.0 {
            Sign::Children => self.earlier_holder(new),
            _ => self.new.key(new, rule, false),
        };
        let keyed: Vec<_> = news.iter().filter_map(|&new| Some((new, key(new)?))).collect();
        keyed.iter().for_each(|(_, key)| alike.get_mut(key).into_iter().for_each(|(_, rivals)| *rivals += 1));
        let mut has_paired = false;
        for (new, key) in keyed {
            let is_clear = |(olds, news): &&mut (VecDeque<_>, _)| {
                rule.1 == Reach::InOrder || (olds.len(), *news) == (1, 1)
            };
            let old = alike.get_mut(&key).filter(is_clear).and_then(|(olds, _)| olds.pop_front());
            if let Some(old) = old.filter(|&old| self.is_free(old, new) && self.may_be(old, new)) {
                self.pair(old, new);
                has_paired = true;
            }
        }
        has_paired
    }
}
