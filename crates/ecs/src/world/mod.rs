//! The world, and its entities and components.

mod commands;
mod events;
mod funcs;
mod hierarchy;
mod lifecycle;
mod objects;
mod resources;
mod tags;
mod transforms;

use std::any::type_name;
use std::fmt;

use caique_core::{Assets, Decoder, Entities, Entity, Error, Reporter, Result};

use crate::buttons::Buttons;
use crate::canvas::CanvasState;
use crate::collision::Departed;
use crate::model::ModelScratch;
use crate::query::{Fetch, Query, ReadOnly};
use crate::scene::{Awaited, Components, Notices, Plans};
use crate::schedule::Scheduler;
use crate::storage::{Bundle, Component, Storage};
pub use commands::Commands;
use events::Events;
use funcs::Funcs;
use hierarchy::ParentOrder;
pub(crate) use hierarchy::{Children, Parent};
use objects::Objects;
use resources::Resources;
use tags::Tags;
use transforms::Due;
pub use transforms::WorldTransform;

/// Entities, their components, and the systems and logics that change them.
///
/// A stale [`Entity`] is harmless: questions about it answer "no", and orders to it do nothing. Only its
/// [`tag`](Self::tag) may outlast it.
///
/// A world also implements [`Entities`](caique_core::Entities), which adds access by name, prefabs and spatial
/// queries. The [crate's page](crate) has an example.
pub struct World {
    pub(crate) storage: Storage,
    pub(crate) scheduler: Scheduler,
    pub(crate) events: Events,
    pub(crate) notices: Notices,
    pub(crate) named: Components,
    pub(crate) plans: Plans,
    pub(crate) awaited: Awaited,
    pub(crate) decoder: Decoder,
    pub(crate) model_scratch: ModelScratch,
    pub(crate) canvas: CanvasState,
    pub(crate) buttons: Buttons,
    pub(crate) departed: Departed,
    objects: Objects,
    due: Due,
    parents: ParentOrder,
    tags: Tags,
    resources: Resources,
    funcs: Funcs,
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world with the built-in systems, `velocity` and `collision`.
    pub fn new() -> Self {
        Self::from_assets(Assets::default())
    }

    /// An empty world that takes prefabs and handles from `assets`, and reports problems where they do.
    pub fn from_assets(assets: Assets) -> Self {
        let mut world = Self {
            storage: Storage::default(),
            scheduler: Scheduler::default(),
            events: Events::default(),
            notices: Notices::default(),
            named: Components::built_in(),
            plans: Plans::default(),
            awaited: Awaited::default(),
            decoder: Decoder::new(assets),
            model_scratch: ModelScratch::default(),
            canvas: CanvasState::default(),
            buttons: Buttons::default(),
            departed: Departed::default(),
            objects: Objects::default(),
            due: Due::default(),
            parents: ParentOrder::default(),
            tags: Tags::default(),
            resources: Resources::default(),
            funcs: Funcs::default(),
        };
        crate::collision::install(&mut world);
        world
    }

    /// The assets that its handles name.
    pub fn assets(&self) -> &Assets {
        self.decoder.assets()
    }

    /// Where the failures of systems and logics go.
    pub fn reporter(&self) -> &Reporter {
        self.decoder.reporter()
    }

    /// Makes an entity with a tuple of components.
    ///
    /// # Panics
    ///
    /// If the tuple holds one type twice.
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.storage.spawn(bundle)
    }

    /// Makes an entity for each bundle, faster than one at a time, and returns them in the same order.
    ///
    /// # Panics
    ///
    /// If the tuple holds one type twice.
    #[inline]
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> Vec<Entity> {
        let bundles = bundles.into_iter();
        let mut entities = Vec::with_capacity(bundles.size_hint().0);
        self.storage.spawn_batch(bundles, &mut entities);
        entities
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.storage.ids.contains(entity)
    }

    /// How many entities are alive, active or not.
    pub fn len(&self) -> usize {
        self.storage.ids.len()
    }

    /// Whether no entity is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every entity, active or not.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        (0..self.storage.ids.slots().len() as u32).filter_map(|index| self.storage.ids.entity_at(index))
    }

    /// The entity's `T`, whether or not the entity is active.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        if self.contains(entity) { self.storage.get(entity.index()) } else { None }
    }

    /// The entity's `T`, to change.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        if self.contains(entity) { self.storage.get_mut(entity.index()) } else { None }
    }

    /// As [`get`](Self::get), for a component that must be there. The error names the entity and the type.
    #[inline]
    pub fn need<T: Component>(&self, entity: Entity) -> Result<&T> {
        self.get(entity).ok_or_else(|| self.lacks(entity, type_name::<T>()))
    }

    /// As [`get_mut`](Self::get_mut), for a component that must be there.
    #[inline]
    pub fn need_mut<T: Component>(&mut self, entity: Entity) -> Result<&mut T> {
        self.need::<T>(entity)?;
        Ok(self.get_mut(entity).expect("it has just been found"))
    }

    #[cold]
    fn lacks(&self, entity: Entity, path: &str) -> Error {
        // Without its modules, unless it is generic.
        let name = path.rsplit("::").next().filter(|_| !path.contains(['<', '(', '['])).unwrap_or(path);
        let missing = || Error::new(format!("{} has no `{name}`", self.describe(entity)));
        self.check_alive(entity).err().unwrap_or_else(missing)
    }

    /// Whether the entity has a `T`.
    #[inline]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.get::<T>(entity).is_some()
    }

    /// Gives the entity a `T`, and returns the one that it had. For a stale id, the component is dropped.
    #[inline]
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) -> Option<T> {
        if self.contains(entity) { self.storage.insert(entity.index(), component) } else { None }
    }

    /// Takes the entity's `T` away.
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        if self.contains(entity) { self.storage.remove(entity.index()) } else { None }
    }

    /// The active entities that have all of `Q`.
    ///
    /// # Panics
    ///
    /// If `Q` borrows a component mutably and also borrows it elsewhere, as `(&mut A, &A)` does.
    #[inline]
    #[track_caller]
    pub fn query<Q: Fetch>(&mut self) -> Query<'_, Q> {
        Query::unique(&mut self.storage)
    }

    /// A query that changes nothing, so that the rest of the world can be read beside it.
    #[inline]
    pub fn read<Q: ReadOnly>(&self) -> Query<'_, Q> {
        Query::shared(&self.storage)
    }

    /// Two queries at once: one to visit, say, and one to look other entities up in.
    ///
    /// # Panics
    ///
    /// If a component is borrowed mutably in one place and also borrowed in another, in either query.
    #[inline]
    #[track_caller]
    pub fn query_pair<A: Fetch, B: Fetch>(&mut self) -> (Query<'_, A>, Query<'_, B>) {
        Query::pair(&mut self.storage)
    }
}
