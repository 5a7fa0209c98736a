//! Reading entities into plans: prefabs, `extends`, cycles and limits.

use std::sync::Arc;

use caique_core::{
    AssetId, Decoder, EntityDescription, Error, Handle, NamedValues, Prefab, Result, Severity, Value,
    ValueKind, limits,
};
use foldhash::HashMap;

use super::components::Components;
use super::plan::{AT_ONCE, Known, Plan, Plans, fetch, too_deep, too_many};
use crate::World;

/// More than anyone will read.
pub(super) const MOST_ERRORS: usize = 200;
/// An entry of more entities than this takes a while to compare, or to free.
pub(super) const LARGE: u64 = 4096;

/// Another plan that bears on an entry.
#[derive(Clone, Copy)]
enum Kin<'a> {
    None,
    /// The inherited child that has its id, and that it changes.
    Namesake(&'a Plan),
    /// What stood in its place before an edit.
    Earlier(&'a Plan),
}

pub(super) struct Planner<'a> {
    plans: &'a mut Plans,
    components: &'a Components,
    decoder: &'a Decoder,
    /// The prefabs that are being read, outermost first, each with the reference that led to it.
    open: Vec<(Handle<Prefab>, Value)>,
    /// How many `extends` are being followed.
    bases: usize,
    /// Whether the entity that is being read, or one above it, extends something that is broken.
    lacks_base: bool,
    /// The prefabs that this planner has read.
    read: Vec<AssetId>,
    /// The children that entities have inherited, all of which would be spawned.
    inherited: u64,
    /// Planning goes on past a broken entity, so that one run shows every problem.
    errors: Vec<Error>,
    /// Is shown each child as its turn comes.
    pub on_child: &'a dyn Fn(&Value),
    /// Tells the plans of a scene's earlier version that come from prefabs which have changed since.
    pub is_stale: &'a dyn Fn(&Plan) -> bool,
}

impl World {
    pub(super) fn planner(&mut self) -> Planner<'_> {
        Planner {
            plans: &mut self.plans,
            components: &self.named,
            decoder: &self.decoder,
            open: Vec::new(),
            bases: 0,
            lacks_base: false,
            read: Vec::new(),
            inherited: 0,
            errors: Vec::new(),
            on_child: &|_| {},
            is_stale: &|_| true,
        }
    }
}

impl Planner<'_> {
    pub(super) fn prefab(mut self, handle: &Handle<Prefab>) -> Result<Arc<Plan>> {
        let plan = self.plan_prefab(handle, &Value::NULL, 0);
        self.errors.extend(plan.as_ref().err().cloned());
        self.finish().into_iter().next().map_or(plan, Err)
    }

    /// The plan of a scene: a top that is no entity, over those that have no parent. It lacks what is broken.
    ///
    /// Entries that are as they were in the `earlier` version of the scene are not read again.
    pub(super) fn scene(mut self, tops: Vec<Value>, earlier: Option<&Plan>) -> (Plan, Vec<Error>) {
        let mut top = Plan::empty();
        self.add_children(&mut top, &tops, earlier.map_or(&[], |earlier| &earlier.children), 0);
        // The ids in a root's prefab are the scene's own.
        top.children
            .iter_mut()
            .filter(|root| root.prefab.is_some())
            .for_each(|root| Arc::make_mut(root).prefab = None);
        top.sum_up();
        // A check spawns what is left of a scene that is too large, and each prefab on its own.
        let is_too_large = top.children.iter().any(|root| root.count > limits::ENTITIES);
        if is_too_large || (self.is_checking() && tops.iter().any(|top| top.as_handle().is_some())) {
            top = top.without_repeats();
        }
        top.height -= 1;
        (top, self.finish())
    }

    fn is_checking(&self) -> bool {
        self.decoder.assets().manager().settings().is_checking
    }

    fn finish(self) -> Vec<Error> {
        if !self.errors.is_empty() {
            self.read.iter().for_each(|id| _ = self.plans.of_prefab.remove(id));
        }
        self.errors
    }

    /// The plan of an inlined entity, or of a reference to a prefab, that `user` names.
    fn plan(&mut self, written: &Value, depth: usize, user: &mut Plan) -> Result<Arc<Plan>> {
        if written.kind() == ValueKind::Object || written.is_blank() {
            return self.plan_entity(written, Kin::None, depth).map(Arc::new);
        }
        let handle = self.decoder.assets().resolve(written)?;
        let plan = self.plan_prefab(&handle, written, depth);
        if self.plans.are_edited && user.uses.last() != Some(&handle) {
            user.uses.push(handle);
        }
        plan
    }

    fn plan_prefab(&mut self, handle: &Handle<Prefab>, written: &Value, depth: usize) -> Result<Arc<Plan>> {
        let id = handle.key().id();
        let known = self.plans.of_prefab.get(&id);
        if let Some(known) = known.filter(|_| self.plans.are_edited) {
            return Ok(known.plan.clone());
        }
        let prefab = self.decoder.assets().load(handle)?;
        if let Some(known) = known.filter(|known| known.version.as_ptr() == Arc::as_ptr(&prefab)) {
            return Ok(known.plan.clone());
        }
        if let Some(start) = self.open.iter().position(|(open, _)| open == handle) {
            let inner = self.open[start + 1..].iter().map(|(handle, written)| (handle, written));
            return Err(cycle(inner.chain([(handle, written)])));
        }
        self.open.push((handle.clone(), written.clone()));
        let plan = self.plan_entity(prefab.description(), Kin::None, depth);
        self.open.pop();
        let plan =
            Arc::new(Plan { written: Value::NULL, prefab: Some(id), extended_in: Vec::new(), ..plan? });
        if self.plans.of_prefab.len() == self.plans.of_prefab.capacity() {
            self.plans.prune();
        }
        // Kept even if something below it is broken, or a prefab that doubles itself would be read 2ⁿ times.
        let known = Known {
            handle: handle.untyped().downgrade(),
            version: Arc::downgrade(&prefab),
            plan: plan.clone(),
        };
        self.plans.of_prefab.insert(id, known);
        self.read.push(id);
        Ok(plan)
    }

    fn plan_entity(&mut self, written: &Value, kin: Kin<'_>, depth: usize) -> Result<Plan> {
        let namesake = if let Kin::Namesake(namesake) = kin { Some(namesake) } else { None };
        let description = EntityDescription::read(written, self.decoder)?;
        let lacked_base = self.lacks_base;
        let mut plan = match namesake {
            _ if !description.extends.is_blank() => {
                self.plan_base(&description.extends, depth).unwrap_or_else(|error| {
                    self.errors.push(error);
                    self.lacks_base = true;
                    Plan::empty()
                })
            }
            Some(namesake) => self.inherit(namesake, written)?,
            None => Plan::empty(),
        };
        let inherited_count = plan.count;
        (plan.active, plan.transform) =
            (description.active_over(plan.active), description.transform_over(plan.transform));
        plan.tag = description.tag.or(plan.tag);
        if description.id.is_some() && (namesake.is_none() || !description.extends.is_blank()) {
            plan.ids.splice(..0, written.field("id"));
        }
        self.add_components(&mut plan, &description.components);
        if self.lacks_base {
            // A built-in may be wrong only for want of the keys that it would have inherited.
            plan.components.retain(|(named, _)| !named.is_built_in);
        }
        plan.scripts = plan.scripts.overridden_by(description.scripts);
        // Inherited children were written in other files, where the same text means something else.
        let has_own_children = |written: &Value| !written.is_null() && written.field("extends").is_none();
        let earlier = match kin {
            Kin::Earlier(earlier) if has_own_children(&earlier.written) && has_own_children(written) => {
                &earlier.children[..]
            }
            _ => &[],
        };
        self.add_children(&mut plan, &description.children, earlier, depth + 1);
        plan.written = description.written;
        self.lacks_base = lacked_base;
        plan.sum_up();
        // Said only where the limit is first passed, however many entities are made of this one.
        let parts = plan.children.iter().map(|child| child.count).chain([inherited_count]);
        if plan.count > limits::ENTITIES && parts.max() <= Some(limits::ENTITIES) {
            let note = format!("this entity alone expands to {}", plan.count);
            self.errors.push(too_many().with_note(note).at(written.location()));
        }
        Ok(plan)
    }

    /// The plan of an inlined entity that may be a new version of one of these.
    fn plan_again(
        &mut self,
        written: &Value,
        guesses: [Option<&Arc<Plan>>; 2],
        depth: usize,
    ) -> Result<Arc<Plan>> {
        let guess = written_as(written, guesses, depth).or(guesses[0]);
        self.plan_entity(written, guess.map_or(Kin::None, |guess| Kin::Earlier(guess)), depth).map(Arc::new)
    }

    /// What an entity that extends `written` starts from.
    fn plan_base(&mut self, written: &Value, depth: usize) -> Result<Plan> {
        if self.bases == limits::ENTITY_DEPTH {
            return Err(written.error(format!(
                "entities extend one another deeper than the limit of {}",
                limits::ENTITY_DEPTH
            )));
        }
        let mut user = Plan::empty();
        self.bases += 1;
        let base = self.plan(written, depth, &mut user);
        self.bases -= 1;
        let mut plan = base
            .and_then(|base| self.inherit(&base, written))
            .map_err(|error| error.at(written.location()))?;
        plan.uses.append(&mut user.uses);
        Ok(plan)
    }

    /// A copy of `base`, for the file of `written` to change.
    fn inherit(&mut self, base: &Plan, written: &Value) -> Result<Plan> {
        self.inherited += base.children.len() as u64;
        if self.inherited > limits::ENTITIES {
            return Err(too_many());
        }
        let mut plan = base.clone();
        plan.extended_in.extend(written.source().filter(|_| base.prefab.is_some()).cloned());
        Ok(plan)
    }

    /// An unknown component is reported and left out; like an unknown script, it does not stop the game.
    fn add_components(&self, plan: &mut Plan, written: &NamedValues) {
        let inherited = plan.components.clone();
        for (position, (name, key, value)) in written.iter().enumerate() {
            let named = match self.components.find(name) {
                Ok(named) => named,
                Err(_) if value.is_null() => continue,
                Err(error) => {
                    let error = error.at(key.location());
                    self.decoder.reporter().report(error.clone());
                    plan.unknown.push(error);
                    continue;
                }
            };
            let earlier = plan
                .components
                .iter()
                .position(|(other, _)| Arc::ptr_eq(other, named))
                .map(|at| plan.components.remove(at));
            let is_same = |(other, ..): (&str, &Value, &Value)| {
                self.components.find(other).is_ok_and(|other| Arc::ptr_eq(other, named))
            };
            if earlier.is_some() && written.iter().take(position).any(is_same) {
                let warning = key.error(format!("the component `{name}` is given twice; this one wins"));
                self.decoder.reporter().report(warning.with_severity(Severity::Warning));
            }
            if !value.is_null() {
                let base = inherited.iter().find(|(other, _)| Arc::ptr_eq(other, named));
                plan.components.push((
                    named.clone(),
                    base.map_or_else(|| value.clone(), |(_, base)| base.overridden_by(value)),
                ));
            }
        }
    }

    /// A child with the id of an inherited one changes it, or takes its place if it starts from a prefab itself.
    fn add_children(&mut self, plan: &mut Plan, children: &[Value], earlier: &[Arc<Plan>], depth: usize) {
        if children.is_empty() {
            return;
        }
        let inherited = plan.children.iter().enumerate().rev();
        let mut namesakes: HashMap<_, _> =
            inherited.filter_map(|(at, child)| Some((child.id()?.to_owned(), at))).collect();
        plan.children.reserve(children.len());
        for (position, written) in children.iter().enumerate() {
            // An entry keeps its place from the start if it is before the edit, and from the end if it is after.
            let places = [Some(position), (earlier.len() + position).checked_sub(children.len())];
            for place in places.into_iter().flatten().filter(|_| position % AT_ONCE == 0) {
                fetch(earlier.get(place..earlier.len().min(place + AT_ONCE)).unwrap_or_default());
            }
            let guesses = places.map(|place| earlier.get(place?));
            // First, since this need not look at the text of an entry that the two versions share.
            let untouched = written_as(written, guesses, depth).filter(|plan| !(self.is_stale)(plan));
            if untouched.is_none() && written.is_null() {
                continue;
            }
            (self.on_child)(written);
            let id = if namesakes.is_empty() { None } else { written.field("id") };
            let namesake = id.and_then(|id| namesakes.remove(id.as_str()?));
            let child = match namesake {
                _ if depth >= limits::ENTITY_DEPTH => Err(too_deep()),
                Some(at) => self.plan_entity(written, Kin::Namesake(&plan.children[at]), depth).map(Arc::new),
                None if let Some(plan) = untouched => Ok(plan.clone()),
                None if !earlier.is_empty() && written.kind() == ValueKind::Object => {
                    self.plan_again(written, guesses, depth)
                }
                None => self.plan(written, depth, plan),
            };
            match (child, namesake) {
                // A prefab that has been read before may have stood higher then.
                (Ok(child), _) if depth + child.height > limits::ENTITY_DEPTH => {
                    self.errors.push(too_deep().at(written.location()));
                }
                (Ok(child), Some(at)) => plan.children[at] = child,
                (Ok(child), None) => plan.children.push(child),
                (Err(error), _) => self.errors.push(error.at(written.location())),
            }
            if self.errors.len() > MOST_ERRORS {
                return;
            }
        }
    }
}

/// The one of these plans that was read from an entry like `written`.
fn written_as<'p>(written: &Value, plans: [Option<&'p Arc<Plan>>; 2], depth: usize) -> Option<&'p Arc<Plan>> {
    // A large root is where the edit is, and comparing it would only compare its children twice.
    let is_worth_comparing =
        |plan: &Plan| plan.written.source().is_some() && (depth > 0 || plan.count <= LARGE);
    plans.into_iter().flatten().find(|plan| is_worth_comparing(plan) && plan.written == *written)
}

/// The error for prefabs that lead to one another, each with the reference to it. It is the same wherever the
/// cycle was entered, so it is shown once.
fn cycle<'a>(links: impl Iterator<Item = (&'a Handle<Prefab>, &'a Value)>) -> Error {
    let mut links: Vec<_> =
        links.map(|(handle, written)| (handle.untyped().reference().to_string(), written)).collect();
    let first = (0..links.len()).min_by_key(|&at| &links[at].0).unwrap_or(0);
    links.rotate_left(first);
    let names: Vec<_> = links.iter().chain(&links[..1]).map(|(name, _)| name.as_str()).collect();
    links[0].1.error("this entity contains or extends itself").with_note(names.join(" leads to "))
}
