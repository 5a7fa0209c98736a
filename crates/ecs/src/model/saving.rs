//! What a save keeps of a model. Its nodes are not among the file's entities: they are made again from the model.

use std::collections::BTreeMap;

use caique_core::{AssetState, Entity, Error, Model, ModelInstance, Result, Transform};
use serde::{Deserialize, Serialize};

use super::Rig;
use super::player::Player;
use crate::storage::kind_key;
use crate::{Unsaved, World};

/// Entities are places in the file's order, and nodes are places in the model.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct SavedModel {
    pub entity: usize,
    /// The slots of the nodes that are not `gone`.
    pub slots: String,
    /// Tells whether the model still has the nodes that it had.
    names: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gone: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    inactive: Vec<usize>,
    /// The nodes that are not at rest.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moved: Vec<(usize, Transform)>,
    /// The game's own entities under nodes, each with the node and its name. The file has them under `entity`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hung: Vec<(usize, Option<usize>, String)>,
    /// The ids by which scripts and components refer to nodes, each with the node's place in `slots`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ids: BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Player>,
    /// The component's `clip`, by which an edit to that is noticed.
    #[serde(skip_serializing_if = "Option::is_none")]
    clip: Option<String>,
    /// While it is being loaded, the entities that were made in `slots`.
    #[serde(skip)]
    pub nodes: Vec<Entity>,
}

fn fingerprint(model: &Model) -> String {
    let keys = model.nodes().iter().map(|node| kind_key(&node.name));
    format!("{:016x}", keys.fold(0_u64, |sum, key| sum.rotate_left(5).wrapping_add(key)))
}

impl World {
    /// The entities of the entity's model that are still there.
    pub(crate) fn model_nodes(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.get::<Rig>(entity)
            .into_iter()
            .flat_map(|rig| &rig.nodes)
            .copied()
            .filter(|&node| self.contains(node))
    }

    /// All but `slots` and `ids`. `place_of` gives the place of a saved entity.
    pub(crate) fn save_model(
        &self,
        entity: Entity,
        place_of: impl Fn(Entity) -> Option<usize>,
    ) -> Option<SavedModel> {
        let rig = self.get::<Rig>(entity)?;
        let mut saved =
            SavedModel { entity: place_of(entity)?, player: self.get(entity).cloned(), ..Default::default() };
        saved.clip.clone_from(&rig.applied.clip);
        saved.names = rig.model.as_deref().map(fingerprint).unwrap_or_default();
        for (place, &node) in rig.nodes.iter().enumerate() {
            let rest = rig.model.as_ref().map(|model| &model.nodes()[place].rest);
            saved.gone.extend((!self.contains(node)).then_some(place));
            saved.inactive.extend((self.contains(node) && !self.is_active_itself(node)).then_some(place));
            saved.moved.extend(self.get(node).filter(|&now| Some(now) != rest).map(|&now| (place, now)));
            let hung = self.children(node).filter(|&child| !self.has::<Unsaved>(child)).filter_map(&place_of);
            saved.hung.extend(hung.map(|hung| (hung, Some(place), rig.name(place).to_owned())));
        }
        saved.hung.extend(
            rig.waiting.iter().filter_map(|(name, hung)| Some((place_of(*hung)?, None, name.clone()))),
        );
        Some(saved)
    }

    /// Gives a loaded entity its nodes as they were. If the model has other nodes now, those start afresh.
    pub(crate) fn restore_model(&mut self, mut saved: SavedModel, in_order: &[Entity]) -> Result {
        let entity = in_order.get(saved.entity).copied().filter(|&entity| !self.has::<Rig>(entity));
        let found = entity.and_then(|entity| Some((entity, self.get::<ModelInstance>(entity)?.clone())));
        let ready = match found.as_ref().map(|(_, instance)| self.decoder.assets().poll(&instance.resource)) {
            Some(AssetState::Ready(model)) => Some(model),
            _ => None,
        };
        let model = ready.clone().filter(|model| {
            let count = model.nodes().len();
            fingerprint(model) == saved.names
                && saved.nodes.len() + saved.gone.len() == count
                && saved.gone.is_sorted_by(|a, b| a < b)
                && saved.gone.last() < Some(&count)
                && entity.is_some_and(|entity| self.check_nodes(entity, model.levels(), 0).is_ok())
        });
        if model.is_none() {
            saved.nodes.drain(..).for_each(|node| _ = self.despawn(node));
        }
        let Some((entity, applied)) = found else {
            let names: Vec<_> = saved.hung.iter().map(|(.., name)| name.as_str()).collect();
            let lost = format!("what hung on `{}` now hangs on the entity of its model", names.join("`, `"));
            let lost = Error::new(lost).with_note("the save's entities no longer fit its `saved.state`");
            return if names.is_empty() { Ok(()) } else { Err(lost) };
        };
        let mut rig = Rig {
            applied,
            model: None,
            is_loading: model.is_none(),
            nodes: saved.nodes,
            waiting: Vec::new(),
        };
        // If the save has been edited, or the model has lost the clip, the component says what plays.
        let playing = saved.player.as_ref().and_then(|player| player.track.as_ref());
        let is_lost = playing.zip(ready).is_some_and(|(track, now)| now.need_clip(&track.clip).is_err());
        if saved.clip == rig.applied.clip && !is_lost {
            saved.player.into_iter().for_each(|player| _ = self.insert(entity, player));
        } else {
            rig.applied.clip = None;
        }
        if let Some(model) = model {
            saved.gone.iter().for_each(|&place| rig.nodes.insert(place, Entity::GONE));
            self.furnish(entity, &mut rig, model);
        }
        let node = |place: usize| rig.nodes.get(place).copied().unwrap_or(Entity::GONE);
        saved.inactive.iter().for_each(|&place| self.set_active(node(place), false));
        saved.moved.iter().for_each(|&(place, transform)| _ = self.insert(node(place), transform));
        for (hung, place, name) in saved.hung {
            let Some(&hung) = in_order.get(hung).filter(|&&hung| self.parent(hung) == Some(entity)) else {
                continue;
            };
            match place.map(node).filter(|&node| self.contains(node)) {
                Some(node) => self.hang(hung, node, entity),
                None => rig.waiting.push((name, hung)),
            }
        }
        let bound = self.bind_player(entity, &rig);
        self.insert(entity, rig);
        bound
    }
}
