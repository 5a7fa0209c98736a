//! Entity files, read into trees: prefabs, `extends`, cycles and limits.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use crate::{
    Decoder, EntityDescription, Error, Handle, Prefab, Result, ScriptCalls, Source, Transform, Value,
    ValueKind, limits, same_name,
};

/// One entity and its subtree. A prefab that is used twice has one node, so a tree is never larger than its files.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub tag: Option<String>,
    /// Its own id, and then those by which the files that it extends know it. Each is a string.
    pub ids: Vec<Value>,
    pub is_inactive: bool,
    pub transform: Option<Transform>,
    /// Each name, as it was written, and its value.
    pub components: Vec<(Value, Value)>,
    pub scripts: ScriptCalls,
    pub children: Vec<Rc<Node>>,
    /// Whether it is the top of a prefab, or extends one. The look-up of ids begins anew here.
    pub is_instance: bool,
    /// The files whose entries extend this instance, or change it as an inherited child.
    pub extended_in: Vec<Arc<Source>>,
    /// How many descendants it expands to, and on how many levels.
    descendants: u64,
    levels: usize,
}

pub(super) struct Expander<'a> {
    decoder: &'a Decoder,
    /// The prefabs that have been met. One that is still being read has no node.
    prefabs: HashMap<Handle<Prefab>, Option<Rc<Node>>>,
    /// How many `extends` are being followed.
    bases: usize,
    /// The children that entities have inherited, all of which would be spawned.
    inherited: u64,
}

impl<'a> Expander<'a> {
    pub(super) fn new(decoder: &'a Decoder) -> Self {
        Self { decoder, prefabs: HashMap::default(), bases: 0, inherited: 0 }
    }

    /// The node of an inlined entity, or of a reference to a prefab.
    pub(super) fn read(&mut self, written: &Value, depth: usize) -> Result<Rc<Node>> {
        if written.kind() == ValueKind::Object || written.is_blank() {
            return self.entity(written, None, depth).map(Rc::new);
        }
        let handle = self.decoder.assets().resolve::<Prefab>(written)?;
        if let Some(known) = self.prefabs.get(&handle) {
            return known.clone().ok_or_else(|| written.error("this entity contains or extends itself"));
        }
        let prefab = self.decoder.assets().load(&handle)?;
        self.prefabs.insert(handle.clone(), None);
        let node = self.entity(prefab.description(), None, depth)?;
        let node = Rc::new(Node { is_instance: true, extended_in: Vec::new(), ..node });
        self.prefabs.insert(handle, Some(node.clone()));
        Ok(node)
    }

    /// `namesake` is the inherited child that has the entry's id.
    fn entity(&mut self, written: &Value, namesake: Option<&Node>, depth: usize) -> Result<Node> {
        if depth >= limits::ENTITY_DEPTH {
            return Err(too_deep().at(written.location()));
        }
        let own = EntityDescription::read(written, self.decoder)?;
        let mut node = match namesake {
            _ if !own.extends.is_blank() => self.base(&own.extends, depth)?,
            Some(namesake) => self.inherit(namesake, written)?,
            None => Node::default(),
        };
        (node.is_inactive, node.transform) =
            (!own.active_over(!node.is_inactive), own.transform_over(node.transform));
        node.tag = own.tag.or(node.tag);
        if own.id.is_some() && (namesake.is_none() || !own.extends.is_blank()) {
            node.ids.splice(..0, written.field("id"));
        }
        for (name, key, value) in own.components.iter() {
            let is_it =
                |(other, _): &mut (Value, Value)| other.as_str().is_some_and(|it| same_name(it, name));
            let base = node.components.extract_if(.., is_it).last();
            if !value.is_null() {
                let value = base.map_or_else(|| value.clone(), |(_, base)| base.overridden_by(value));
                node.components.push((key.clone(), value));
            }
        }
        node.scripts = node.scripts.overridden_by(own.scripts);
        self.add_children(&mut node, &own.children, depth + 1)?;
        node.descendants = node.children.iter().map(|child| child.descendants + 1).sum();
        node.levels = node.children.iter().map(|child| child.levels + 1).max().unwrap_or(0);
        match () {
            // A prefab that has been read before may have stood higher then.
            () if depth + node.levels >= limits::ENTITY_DEPTH => Err(too_deep().at(written.location())),
            () if node.descendants >= limits::ENTITIES => Err(too_many().at(written.location())),
            () => Ok(node),
        }
    }

    /// What an entity that extends `written` starts from.
    fn base(&mut self, written: &Value, depth: usize) -> Result<Node> {
        if self.bases == limits::ENTITY_DEPTH {
            let limit = limits::ENTITY_DEPTH;
            return Err(
                written.error(format!("entities extend one another deeper than the limit of {limit}"))
            );
        }
        self.bases += 1;
        let base = self.read(written, depth).map_err(|error| error.at(written.location()))?;
        self.bases -= 1;
        self.inherit(&base, written)
    }

    /// A copy of `base`, for the file of `written` to change.
    fn inherit(&mut self, base: &Node, written: &Value) -> Result<Node> {
        self.inherited += base.children.len() as u64;
        if self.inherited > limits::ENTITIES {
            return Err(too_many().at(written.location()));
        }
        let mut node = base.clone();
        node.extended_in.extend(written.source().filter(|_| base.is_instance).cloned());
        Ok(node)
    }

    /// A child with the id of an inherited one changes it, or takes its place if it starts from a prefab itself.
    fn add_children(&mut self, node: &mut Node, children: &[Value], depth: usize) -> Result {
        let inherited = node.children.iter().enumerate().rev().filter(|_| !children.is_empty());
        let mut namesakes: HashMap<_, _> =
            inherited.filter_map(|(at, child)| Some((child.ids.first()?.as_str()?.to_owned(), at))).collect();
        for written in children.iter().filter(|written| !written.is_null()) {
            match written.field("id").and_then(|id| namesakes.remove(id.as_str()?)) {
                Some(at) => node.children[at] = self.entity(written, Some(&node.children[at]), depth)?.into(),
                None => node
                    .children
                    .push(self.read(written, depth).map_err(|error| error.at(written.location()))?),
            }
        }
        Ok(())
    }
}

fn too_deep() -> Error {
    Error::new(format!("entities are nested deeper than the limit of {}", limits::ENTITY_DEPTH))
}

fn too_many() -> Error {
    Error::new(format!("the scene would expand to more than the limit of {} entities", limits::ENTITIES))
}
