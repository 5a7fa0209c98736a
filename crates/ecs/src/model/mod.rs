//! The `model` component: keeping an entity's nodes in step with it, moving them by clips, and drawing skins.
//!
//! A component is plain data that anything may write, so an update compares each that may have been written with
//! what was last made of it.

mod animation;
mod nodes;
mod player;
mod saving;

use std::sync::Arc;

use caique_core::{
    AssetId, AssetState, ClipOptions, CompactSort, Entity, Frame, Model, ModelInstance, RenderObject, Result,
    Skin, Transform,
};

use crate::storage::{Bits, PAGE};
use crate::{Component, World, WorldTransform};
use player::Player;
pub(crate) use saving::SavedModel;

/// The nodes that one update makes for models that it had to wait for. The rest come in the next.
const NODES_PER_UPDATE: usize = 4096;

/// What has been made of an entity's [`ModelInstance`].
struct Rig {
    /// The component, as it was last seen.
    applied: ModelInstance,
    /// `None` while it is loading, and if it is broken.
    model: Option<Arc<Model>>,
    is_loading: bool,
    /// The entity of each of the model's nodes, or the placeholder. The game may have despawned some.
    nodes: Vec<Entity>,
    /// The game's own entities that wait on the model's entity for the node of this name.
    waiting: Vec<(String, Entity)>,
}

/// On a node whose render object follows joints.
pub(crate) struct Bent {
    skin: Arc<Skin>,
    joints: Box<[Entity]>,
}

/// Spare memory, so that an update allocates nothing.
#[derive(Default)]
pub(crate) struct ModelScratch {
    poses: [Vec<Transform>; 2],
    edited: Vec<u32>,
}

impl World {
    /// Calls `visit` for each entity, active or not, that `chosen` picks from the pages of `A` and `B`.
    fn visit_where<A: Component, B: Component>(
        &mut self,
        chosen: impl Fn(Bits, Bits) -> Bits,
        mut visit: impl FnMut(&mut Self, Entity),
    ) {
        for page in 0..self.storage.pages::<A>().len().max(self.storage.pages::<B>().len()) {
            for offset in chosen(self.storage.present::<A>(page), self.storage.present::<B>(page)).offsets() {
                if let Some(entity) = self.storage.ids.entity_at((page * PAGE + offset) as u32) {
                    visit(self, entity);
                }
            }
        }
    }

    /// Catches up with every change to a `model` component, on inactive entities too.
    pub(crate) fn refresh_models(&mut self) {
        self.visit_where::<ModelInstance, Rig>(Bits::or, Self::refresh_and_report);
    }

    /// A world's turn for its models: it takes in those that have changed or arrived, and moves their nodes.
    pub(crate) fn update_models(&mut self, dt: f32) {
        self.take_in_models(NODES_PER_UPDATE);
        self.animate(dt);
    }

    /// Catches up with the components that may have been written. Models that had to be waited for get about `room`
    /// nodes between them.
    pub(crate) fn take_in_models(&mut self, room: usize) {
        self.settle_models();
        let mut edited = std::mem::take(&mut self.model_scratch.edited);
        std::mem::swap(&mut edited, &mut self.storage.model_edits.listed);
        let most = if self.decoder.assets().waits() { usize::MAX } else { self.len() + room };
        let take_in = |world: &mut Self, entity: Entity| {
            if world.len() >= most && world.get::<Rig>(entity).is_some_and(|rig| rig.is_loading) {
                world.storage.model_edits.mark(entity.index());
            } else {
                world.refresh_and_report(entity);
            }
        };
        if std::mem::take(&mut self.storage.model_edits.is_any) {
            self.visit_where::<ModelInstance, Rig>(Bits::and, take_in);
        } else {
            edited.sort_unstable();
            edited.dedup();
            for &index in &edited {
                self.storage.ids.entity_at(index).into_iter().for_each(|entity| take_in(self, entity));
            }
        }
        edited.clear();
        self.model_scratch.edited = edited;
    }

    /// Catches up only with the components that have come or gone, which costs next to nothing to find.
    pub(crate) fn settle_models(&mut self) {
        let differing = |wanted: Bits, made: Bits| wanted.or(made).and(wanted.and(made).not());
        self.visit_where::<ModelInstance, Rig>(differing, Self::refresh_and_report);
    }

    fn refresh_and_report(&mut self, entity: Entity) {
        if let Err(error) = self.refresh_model(entity) {
            self.reporter().report(error);
        }
    }

    /// Loads the models that components name, side by side, and waits for them. Returns how many nodes they will make.
    pub(crate) fn load_models(&mut self) -> u64 {
        let mut ids = Vec::new();
        self.visit_where::<ModelInstance, Rig>(Bits::or, |world, entity| {
            ids.extend(world.get::<ModelInstance>(entity).map(|instance| instance.resource.key().id()));
        });
        ids.compact_sort();
        let (manager, groups) = (self.decoder.assets().manager(), ids.chunk_by(|a, b| a == b));
        groups.clone().for_each(|alike| _ = manager.clone().poll(alike[0]));
        let nodes = |id| match manager.clone().wait(id) {
            AssetState::Ready(asset) => asset.downcast_ref::<Model>().map_or(1, |model| model.nodes().len()),
            _ => 1,
        };
        groups.rev().map(|alike| nodes(alike[0]) as u64 * alike.len() as u64).sum()
    }

    /// Takes in the new versions of the models among `changed`.
    pub(crate) fn reload_models(&mut self, changed: &[AssetId]) {
        self.visit_where::<ModelInstance, Rig>(Bits::and, |world, entity| {
            let Some(rig) = world.get_mut::<Rig>(entity) else { return };
            rig.is_loading |= changed.contains(&rig.applied.resource.key().id());
            world.refresh_and_report(entity);
        });
    }

    /// Brings one entity's nodes in step with its component. A model that cannot be loaded has been reported already.
    pub(crate) fn refresh_model(&mut self, entity: Entity) -> Result {
        let wanted = match (self.get::<ModelInstance>(entity), self.get::<Rig>(entity)) {
            (None, None) => return Ok(()),
            (Some(wanted), Some(rig)) if *wanted == rig.applied && !rig.is_loading => return Ok(()),
            (wanted, _) => wanted.cloned(),
        };
        let mut waiting = Vec::new();
        let assets = self.decoder.assets();
        let are_same = |a, b| a == b || assets.settled(a).is_some_and(|a| Some(a) == assets.settled(b));
        let is_other = self.get::<Rig>(entity).is_some_and(|rig| {
            wanted.as_ref().is_none_or(|wanted| !are_same(&wanted.resource, &rig.applied.resource))
        });
        if let Some(mut old) = is_other.then(|| self.remove::<Rig>(entity)).flatten() {
            self.remove_nodes(entity, &mut old);
            self.remove::<Player>(entity);
            waiting = old.waiting;
        }
        let Some(wanted) = wanted else { return Ok(()) };
        let mut rig = self.remove::<Rig>(entity).unwrap_or_else(|| Rig {
            applied: ModelInstance::new(wanted.resource.clone()),
            model: None,
            is_loading: true,
            nodes: Vec::new(),
            waiting,
        });
        let before = std::mem::replace(&mut rig.applied, wanted.clone());
        // Another name for the model hears of edits only once it has been asked for.
        rig.is_loading |= before.resource != wanted.resource;
        let fade = if rig.model.is_some() { ClipOptions::LOOP.fade } else { 0.0 };
        if before.color != wanted.color {
            for &node in &rig.nodes {
                self.get_mut::<RenderObject>(node).into_iter().for_each(|object| object.color = wanted.color);
            }
        }
        let lacks_clip = |rig: &Rig| {
            rig.model.as_ref().zip(wanted.clip.as_ref()).map(|(model, clip)| model.need_clip(clip).is_err())
        };
        let lacked_clip = rig.is_loading.then(|| lacks_clip(&rig)).flatten();
        let arrived = if rig.is_loading { self.poll_model(entity, &mut rig) } else { Ok(()) };
        // An edit of the model may bring the clip that the component has been asking for.
        let has_come = lacked_clip == Some(true) && lacks_clip(&rig) == Some(false);
        if rig.is_loading {
            self.storage.model_edits.mark(entity.index());
        }
        self.insert(entity, rig);
        let started = match &wanted.clip {
            _ if before.clip == wanted.clip && !has_come => Ok(()),
            clip => self.start_clip(entity, clip.as_deref(), ClipOptions::LOOP.with_fade(fade)),
        };
        arrived.and(started)
    }

    fn poll_model(&mut self, entity: Entity, rig: &mut Rig) -> Result {
        let state = self.decoder.assets().poll(&rig.applied.resource);
        rig.is_loading = matches!(state, AssetState::Loading);
        match state {
            AssetState::Loading => Ok(()),
            AssetState::Ready(model) if rig.model.as_ref().is_some_and(|old| Arc::ptr_eq(old, &model)) => {
                Ok(())
            }
            AssetState::Ready(model) => {
                let made = self.make_nodes(entity, rig, model).and_then(|()| self.bind_player(entity, rig));
                made.map_err(|error| error.with_context(rig.applied.resource.untyped().reference()))
            }
            _ => self.make_placeholder(entity, rig),
        }
    }

    /// Adds the render objects that follow joints.
    pub(crate) fn draw_skins(&self, frame: &mut Frame) {
        for (bent, object, at) in self.read::<(&Bent, &RenderObject, Option<&WorldTransform>)>() {
            let joints = bent.joints.iter().zip(bent.skin.joints()).map(|(&joint, (_, from_mesh))| {
                // What a despawned joint held stays as it was modelled.
                self.get::<WorldTransform>(joint)
                    .map_or(*WorldTransform::or_origin(at), |joint| joint.matrix() * from_mesh)
            });
            let material = object.material.as_ref().map(|material| material.key());
            frame.push_skinned(object.mesh.key(), material, object.color, joints);
        }
    }
}
