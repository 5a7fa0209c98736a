//! The part of a scene that an edit has touched. Planning has kept the other entries' plans, and comparing those too
//! would take time for every entity of the scene.

use std::ops::Range;
use std::sync::Arc;

use caique_core::Entity;
use smallvec::SmallVec;

use super::edit::Edit;
use super::likeness::is_alike;
use crate::scene::plan::Plan;
use crate::scene::prefab::Instance;

/// Some neighbouring children of one entry, outside of which two versions of a scene are the same.
pub(super) struct Window {
    /// Each has those children, under a blank top that stands for their parent.
    old: Plan,
    new: Plan,
    /// The places of the parent, and of the children with their descendants, among the old version's nodes.
    parent: usize,
    nodes: Range<usize>,
    has_later_siblings: bool,
}

fn over(children: &[Arc<Plan>]) -> Plan {
    let mut top = Plan { children: children.to_vec(), ..Plan::empty() };
    top.sum_up();
    top
}

impl Window {
    pub(super) fn between(mut old: &Plan, mut new: &Plan) -> Self {
        let is_shared = |(old, new): &(&Arc<Plan>, &Arc<Plan>)| Arc::ptr_eq(old, new);
        let mut parent = 0;
        loop {
            let before = old.children.iter().zip(&new.children).take_while(is_shared).count();
            let (was, is) = (&old.children[before..], &new.children[before..]);
            let after = was.iter().rev().zip(is.iter().rev()).take_while(is_shared).count();
            let start = old.children[..before].iter().fold(parent + 1, |at, child| at + child.count as usize);
            match (&was[..was.len() - after], &is[..is.len() - after]) {
                // Not into a prefab's instance, where ids mean something else.
                ([was], [is]) if is.prefab.is_none() && is_alike(was, is) => {
                    (old, new, parent) = (was, is, start)
                }
                (was, is) => {
                    let (old, new) = (over(was), over(is));
                    let nodes = start..start + old.count as usize - 1;
                    return Self { old, new, parent, nodes, has_later_siblings: after > 0 };
                }
            }
        }
    }

    /// The edit within the window, if nothing outside has to follow it.
    pub(super) fn edit(&self, scene: &Instance) -> Option<Edit<'_>> {
        // Its children would be taken for those of the scene's top.
        let was_never_made = self.parent > 0 && scene.entities[self.parent] == Entity::GONE;
        Some(Edit::between(&self.old, &self.new))
            .filter(|edit| !was_never_made && edit.is_self_contained(self.has_later_siblings))
    }

    /// The entities of the whole scene, once `edit` has turned those of the window's old plan into those of its new.
    pub(super) fn apply(
        &self,
        scene: &Instance,
        edit: impl FnOnce(&[Entity]) -> SmallVec<[Entity; 2]>,
    ) -> SmallVec<[Entity; 2]> {
        let all = &scene.entities[..];
        let inside = edit(&[&[all[self.parent]], &all[self.nodes.clone()]].concat());
        [&all[..self.nodes.start], &inside[1..], &all[self.nodes.end..]].concat().into()
    }
}
