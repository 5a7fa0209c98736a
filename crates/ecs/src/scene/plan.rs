//! Entity files, read once into plans that can be spawned many times.

use std::sync::{Arc, Weak};

use caique_core::{
    AssetId, EntityDescription, Error, Handle, Prefab, Result, ScriptCalls, Source, Transform, Value,
    WeakHandle, limits,
};
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::components::Named;
use crate::storage::kind_key;

/// One entity and its subtree. A prefab that is used twice has one plan, so a plan is never larger than its files.
///
/// An edit reads the first fields of every plan in the scene, so they are kept together.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Plan {
    /// The entities that it expands to, and their levels.
    pub count: u64,
    pub height: usize,
    /// Whether it, or anything below it, has an id.
    pub has_ids: bool,
    /// Whether it, or anything below it, names a prefab.
    pub has_uses: bool,
    /// Whether it, or anything below it, has a `tilemap`.
    pub has_maps: bool,
    /// The entry that it was read from. Null for the top of a prefab or a scene.
    pub written: Value,
    /// The prefab whose top it is, or that it extends. The look-up of ids begins anew here.
    pub prefab: Option<AssetId>,
    /// The prefabs that it names. They are held only while edits to them must be heard of.
    pub uses: Vec<Handle<Prefab>>,
    pub children: Vec<Arc<Plan>>,
    pub tag: Option<String>,
    /// Its own id, and then those by which the files that it extends know it. Each is a string.
    pub ids: Vec<Value>,
    pub active: bool,
    pub transform: Option<Transform>,
    pub components: Vec<(Arc<Named>, Value)>,
    /// An error for each component that is left out because nobody knows its name.
    pub unknown: Vec<Error>,
    pub scripts: ScriptCalls,
    /// Equal for entities that have the same components and scripts.
    pub signature: u64,
    /// The files whose entries extend this instance of that prefab, or change it as an inherited child.
    pub extended_in: Vec<Arc<Source>>,
    /// Whether it is the top of a check's plan that leaves entities out, so that any id may be meant.
    pub is_partial: bool,
}

impl Plan {
    pub(super) fn empty() -> Self {
        Self {
            written: Value::NULL,
            tag: None,
            ids: Vec::new(),
            active: true,
            transform: None,
            components: Vec::new(),
            unknown: Vec::new(),
            scripts: ScriptCalls::default(),
            children: Vec::new(),
            signature: 0,
            prefab: None,
            extended_in: Vec::new(),
            uses: Vec::new(),
            has_ids: false,
            has_uses: false,
            has_maps: false,
            is_partial: false,
            count: 1,
            height: 1,
        }
    }

    pub(super) fn tag(&self) -> &str {
        self.tag.as_deref().unwrap_or(EntityDescription::DEFAULT_TAG)
    }

    pub(super) fn id(&self) -> Option<&str> {
        self.ids.first()?.as_str()
    }

    pub(super) fn transform(&self) -> Transform {
        self.transform.unwrap_or_default()
    }

    pub(super) fn component(&self, named: &Arc<Named>) -> Option<&Value> {
        self.components.iter().find(|(own, _)| Arc::ptr_eq(own, named)).map(|(_, value)| value)
    }

    /// Its `model` component.
    pub(super) fn model(&self) -> Option<&Value> {
        self.components.iter().find(|(named, _)| named.is_model()).map(|(_, value)| value)
    }

    /// Its `tilemap` component.
    pub(super) fn tilemap(&self) -> Option<&Value> {
        self.components.iter().find(|(named, _)| named.is_tilemap()).map(|(_, value)| value)
    }

    /// Refuses a plan that is too large to stand so many levels down, beside so many other entities.
    pub(super) fn check_size(&self, depth: usize, others: u64) -> Result {
        // The top of a scene is no entity, and is the one plan that is no higher than its children.
        let count = self.count - u64::from(self.children.iter().any(|child| child.height == self.height));
        match () {
            () if depth + self.height > limits::ENTITY_DEPTH => Err(too_deep()),
            () if count.saturating_add(others) > limits::ENTITIES => Err(too_many()),
            () => Ok(()),
        }
    }

    /// Works out what follows from its parts.
    pub(super) fn sum_up(&mut self) {
        let scripts = self.scripts.iter().map(|call| kind_key(call.name()));
        let keys = self.components.iter().map(|(named, _)| named.key).chain(scripts);
        self.signature = keys.fold(u64::from(!self.children.is_empty()), u64::wrapping_add);
        let (mut has_ids, mut count, mut below) = (!self.ids.is_empty(), 1, 0);
        self.has_uses = !self.uses.is_empty();
        self.has_maps = self.tilemap().is_some();
        for child in &self.children {
            has_ids |= child.has_ids;
            self.has_maps |= child.has_maps;
            self.has_uses |= child.has_uses || child.prefab.is_some();
            (count, below) = (child.count.saturating_add(count), child.height.max(below));
        }
        (self.has_ids, self.count, self.height) = (has_ids, count, 1 + below);
    }

    /// The plan with each part that it repeats only once: no larger than its files, and with the same mistakes.
    pub(super) fn without_repeats(&self) -> Self {
        fn thin(plan: &Plan, seen: &mut HashSet<*const Plan>) -> Plan {
            let firsts: Vec<_> =
                plan.children.iter().filter(|child| seen.insert(Arc::as_ptr(child))).collect();
            let children = firsts.into_iter().map(|child| Arc::new(thin(child, seen))).collect();
            let mut thinned = Plan { children, ..plan.clone() };
            thinned.sum_up();
            thinned
        }
        Self { is_partial: true, ..thin(self, &mut HashSet::default()) }
    }

    /// Every entity that it expands to, each before its children.
    pub(super) fn nodes(&self) -> Nodes<'_> {
        fn visit<'a>(plan: &'a Plan, parent: Option<usize>, nodes: &mut Nodes<'a>) {
            let own = nodes.len();
            nodes.push(Node::of(plan, parent));
            for children in plan.children.chunks(AT_ONCE) {
                fetch(children);
                for child in children {
                    match child.count {
                        1 => nodes.push(Node::of(child, Some(own))),
                        _ => visit(child, Some(own), nodes),
                    }
                }
            }
        }
        let mut nodes = Nodes::with_capacity(self.count as usize);
        visit(self, None, &mut nodes);
        nodes
    }
}

/// One entity of an expanded plan. Lists of the entities that were made for a plan are in the order of its nodes.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub plan: &'a Plan,
    pub parent: Option<usize>,
    /// As in the plan. A pass over a large scene that needs no more than these is many times quicker.
    pub count: u32,
    pub has_ids: bool,
}

impl<'a> Node<'a> {
    fn of(plan: &'a Plan, parent: Option<usize>) -> Self {
        Self { plan, parent, count: plan.count as u32, has_ids: plan.has_ids }
    }
}

/// How many plans to [`fetch`].
pub(super) const AT_ONCE: usize = 64;

/// Brings plans into the cache. They lie all over the heap, and a loop this short waits for many at once.
pub(super) fn fetch(plans: &[Arc<Plan>]) {
    let first_fields = |plan: &Arc<Plan>| Arc::strong_count(plan) + usize::from(plan.prefab.is_some());
    std::hint::black_box(plans.iter().map(first_fields).fold(0, usize::wrapping_add));
}

pub(super) type Nodes<'a> = SmallVec<[Node<'a>; 4]>;

pub(super) struct Known {
    pub handle: WeakHandle,
    pub version: Weak<Prefab>,
    pub plan: Arc<Plan>,
}

/// What a world remembers of the prefabs that it has spawned.
#[derive(Default)]
pub(crate) struct Plans {
    pub(super) of_prefab: HashMap<AssetId, Known>,
    /// Whether a scene takes in edits. If so, a plan stands until the scene has accepted the next version.
    pub(super) are_edited: bool,
}

impl Plans {
    /// Forgets the prefabs that have been unloaded.
    pub(super) fn prune(&mut self) {
        self.of_prefab.retain(|_, known| known.handle.upgrade().is_some());
    }
}

pub(crate) fn too_deep() -> Error {
    Error::new(format!("entities are nested deeper than the limit of {}", limits::ENTITY_DEPTH))
}

pub(crate) fn too_many() -> Error {
    Error::new(format!("the scene would expand to more than the limit of {} entities", limits::ENTITIES))
}
