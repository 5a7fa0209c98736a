//! The contract through which scripts reach entities, whatever stores them.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine3A, IVec2, Vec2, Vec3};

use super::checks;
use crate::map::{Map, MapObject, Placed, PlacedTile, Tile, Tilemap};
use crate::{
    ButtonState, Camera, ClipOptions, Contact, Decoder, Entity, Error, Event, Handle, Hit, PlayingClip,
    Prefab, Result, ScriptCall, SpatialFilter, TimerId, Transform, Value,
};

/// A function that is [called](Entities::call) by name. It takes the entities that it belongs to, and the arguments.
pub type Func = Arc<dyn Fn(&mut dyn Entities, &[Value]) -> Result<Value> + Send + Sync>;

/// Access to a scene's entities by id and by name.
///
/// A stale id is harmless: questions about it answer "no", and orders to it do nothing. What must give an
/// answer about the entity, or would lose data, is an error.
///
/// An implementation needs only the methods that have no default. Its entities then have no parents, components,
/// scripts or funcs, and asking for any is an error. It catches no panic: its callers do.
///
/// ```
/// # use std::borrow::Cow;
/// # use std::num::NonZeroU32;
/// # use caique_core::{Decoder, Entities, Entity, Result, SceneFile, Transform, Value};
/// /// It never uses a slot twice, so one generation will do.
/// #[derive(Default)]
/// struct List(Vec<Option<(Option<String>, Transform)>>, Decoder);
///
/// impl Entities for List {
///     fn spawn_empty(&mut self, parent: Option<Entity>) -> Result<Entity> {
///         let entity = Entity::new(self.0.len() as u32, NonZeroU32::MIN);
///         self.set_parent(entity, parent)?;
///         self.0.push(Some((None, Transform::IDENTITY)));
///         Ok(entity)
///     }
///     fn despawn(&mut self, entity: Entity) -> bool {
///         self.0.get_mut(entity.index() as usize).and_then(Option::take).is_some()
///     }
///     fn contains(&self, entity: Entity) -> bool {
///         self.transform(entity).is_some()
///     }
///     fn tag(&self, entity: Entity) -> Option<Cow<'_, str>> {
///         self.0.get(entity.index() as usize)?.as_ref()?.0.as_deref().map(Cow::from)
///     }
///     fn set_tag(&mut self, entity: Entity, tag: &str) {
///         if let Some(Some((own, _))) = self.0.get_mut(entity.index() as usize) {
///             *own = Some(tag.into());
///         }
///     }
///     fn find_all(&self, tag: &str) -> Vec<Entity> {
///         let all = (0..self.0.len() as u32).map(|index| Entity::new(index, NonZeroU32::MIN));
///         all.filter(|&entity| self.has_tag(entity, tag)).collect()
///     }
///     fn transform(&self, entity: Entity) -> Option<Transform> {
///         Some(self.0.get(entity.index() as usize)?.as_ref()?.1)
///     }
///     fn transform_mut(&mut self, entity: Entity) -> Option<&mut Transform> {
///         Some(&mut self.0.get_mut(entity.index() as usize)?.as_mut()?.1)
///     }
///     fn decoder(&self) -> &Decoder {
///         &self.1
///     }
/// }
///
/// let file = Value::from_json(r#"{ "root": { "tag": "Ball", "transform": { "position": [0, 2, 0] } } }"#)?;
/// let mut list = List::default();
/// list.1 = file.decode::<SceneFile>()?.spawn_into(&mut list)?;
/// assert_eq!(list.transform(list.need_tagged("Ball")?).unwrap().position.y, 2.0);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait Entities: Any {
    /// Makes an active entity with a default transform and no tag, under `parent` or at the top.
    fn spawn_empty(&mut self, parent: Option<Entity>) -> Result<Entity>;

    /// Makes an instance of a prefab, under `parent` or at the top, and returns its root.
    ///
    /// Its scripts are attached once the caller's hook returns, so they see what the caller sets first.
    ///
    /// A playing scene need not wait for a file that has not been read. The root is then [pending](Self::is_pending).
    /// The default does wait, and spawns through the other methods.
    fn spawn_prefab(&mut self, prefab: &Handle<Prefab>, parent: Option<Entity>) -> Result<Entity> {
        super::spawning::spawn(self, &prefab.clone().into(), parent).map(|(top, _)| top)
    }

    /// Whether the entity lacks something whose file is still being read: its prefab, its [map](Self::map), or a script
    /// that was [added](Self::add_script) to it.
    ///
    /// The root of such a prefab has only a transform until the start of a later frame, when it gets the rest and keeps
    /// what has been done to it. If the prefab turns out to be broken, that is reported and the entity is despawned.
    fn is_pending(&self, entity: Entity) -> bool {
        false
    }

    /// Removes an entity and its descendants. False if it was already gone.
    fn despawn(&mut self, entity: Entity) -> bool;

    /// Whether the entity is alive.
    fn contains(&self, entity: Entity) -> bool;

    /// The entity's tag. A store that cannot lend it gives a copy.
    ///
    /// A scene that raises contacts lets a despawned entity keep its tag until those that name it have been delivered.
    fn tag(&self, entity: Entity) -> Option<Cow<'_, str>>;

    /// Whether this is the entity's [`tag`](Self::tag).
    fn has_tag(&self, entity: Entity, tag: &str) -> bool {
        self.tag(entity).is_some_and(|own| own == tag)
    }

    /// Replaces the entity's tag.
    fn set_tag(&mut self, entity: Entity, tag: &str);

    /// An entity with this tag, active or not: the first of [`find_all`](Self::find_all).
    fn find(&self, tag: &str) -> Option<Entity> {
        self.find_all(tag).first().copied()
    }

    /// Every entity with this tag, active or not. The order is repeatable, and means nothing else.
    fn find_all(&self, tag: &str) -> Vec<Entity>;

    /// The first entity with this tag among the descendants of `entity`, such as a node of its model.
    fn find_under(&self, entity: Entity, tag: &str) -> Option<Entity> {
        let search = |child| if self.has_tag(child, tag) { Some(child) } else { self.find_under(child, tag) };
        self.children(entity).into_iter().find_map(search)
    }

    /// As [`find`](Self::find), for an entity that must be there. The error names the tag, and one that is like it.
    fn need_tagged(&self, tag: &str) -> Result<Entity> {
        self.find(tag)
            .ok_or_else(|| checks::untagged(format!("no entity is tagged `{tag}`"), tag, &self.tags()))
    }

    /// As [`find_under`](Self::find_under), for an entity that must be there.
    fn need_under(&self, entity: Entity, tag: &str) -> Result<Entity> {
        self.find_under(entity, tag).ok_or_else(|| checks::none_under(self, entity, tag))
    }

    /// The tags that entities have, sorted, and each once.
    fn tags(&self) -> Vec<String> {
        Vec::new()
    }

    /// The entity's parent.
    fn parent(&self, entity: Entity) -> Option<Entity> {
        None
    }

    /// The entity's children, in the order in which they were attached.
    fn children(&self, entity: Entity) -> Vec<Entity> {
        Vec::new()
    }

    /// Moves the entity under `parent`, or to the top. It keeps its transform, so its place in the world may
    /// change. What [`check_parent`](Self::check_parent) refuses is an error, and changes nothing.
    fn set_parent(&mut self, entity: Entity, parent: Option<Entity>) -> Result {
        parent.map_or(Ok(()), |_| Err(Error::new("this scene's entities have no parents")))
    }

    /// Whether the entity and all its ancestors are active.
    fn is_active(&self, entity: Entity) -> bool {
        self.contains(entity)
    }

    /// Switches an entity and its subtree on or off. Inactive entities keep their data, and are skipped by
    /// queries, logics, events, collisions and drawing.
    fn set_active(&mut self, entity: Entity, active: bool) {
        if !active && self.contains(entity) {
            self.decoder().reporter().report(Error::new("this scene's entities cannot be switched off"));
        }
    }

    /// The entity's transform, relative to its parent. It is a copy, since not every store can lend one.
    fn transform(&self, entity: Entity) -> Option<Transform>;

    /// The entity's transform, to change.
    fn transform_mut(&mut self, entity: Entity) -> Option<&mut Transform>;

    /// The matrix from the entity's space to the world, as it is at this moment.
    fn world_transform(&self, entity: Entity) -> Option<Affine3A> {
        let local = |entity| self.transform(entity).map_or(Affine3A::IDENTITY, |own| own.to_affine());
        let lineage = std::iter::successors(Some(entity).filter(|&e| self.contains(e)), |&e| self.parent(e));
        lineage.map(local).reduce(|inner, outer| outer * inner)
    }

    /// The camera that draws, and its entity: the first of the active ones with the highest priority.
    fn camera(&self) -> Option<(Entity, Camera)> {
        None
    }

    /// A copy of the component registered as `name`, or `None` if the entity lacks it. An unknown name is an
    /// error.
    fn component(&self, entity: Entity, name: &str) -> Result<Option<Value>> {
        Err(Error::unknown("component", name, []))
    }

    /// The names for which [`component`](Self::component) gives something of this entity, sorted.
    fn component_names(&self, entity: Entity) -> Vec<String> {
        Vec::new()
    }

    /// Adds the component registered as `name`, or changes those of its keys that `value` gives.
    fn set_component(&mut self, entity: Entity, name: &str, value: &Value) -> Result {
        Err(Error::new("this scene cannot be given components"))
    }

    /// Removes the component registered as `name`. False if the entity lacked it.
    fn remove_component(&mut self, entity: Entity, name: &str) -> Result<bool> {
        Err(Error::new("this scene's components cannot be removed"))
    }

    /// Attaches a script to the entity, once the caller's hook returns.
    ///
    /// If the script's file or the entity's map has not been read, it may be put off until the first frame after that
    /// begins, and any that are added later follow it. The entity is [pending](Self::is_pending) meanwhile.
    ///
    /// An implementation need only put it in a [`ScriptQueue`](crate::ScriptQueue), for a
    /// [`ScriptedScene`](crate::ScriptedScene) to run.
    fn add_script(&mut self, entity: Entity, script: ScriptCall) {
        let error = Error::new("this scene's entities cannot have scripts");
        self.decoder().reporter().report(error.at(script.location()));
    }

    /// Calls a func of an entity, or of the whole world. An unknown name is an error that lists the known ones.
    ///
    /// From a script, prefer [`Context::call`](crate::Context::call).
    fn call(&mut self, entity: Option<Entity>, name: &str, arguments: &[Value]) -> Result<Value> {
        Err(Error::unknown("func", name, []))
    }

    /// Gives an entity, or the whole world, a func in place of any with that name.
    fn set_func(&mut self, entity: Option<Entity>, name: &str, func: Func) -> Result {
        Err(Error::new("this scene cannot be given funcs"))
    }

    /// Takes a func from an entity, or from the world. False if there was none.
    fn remove_func(&mut self, entity: Option<Entity>, name: &str) -> bool {
        false
    }

    /// Raises `event` after `seconds` of game time: to an entity and up through its parents, or to everyone.
    ///
    /// An entity's timer stands still while the entity is inactive, and goes with it. A save keeps the timer if the
    /// event is [one of the game's own](Event::custom).
    fn raise_after(&mut self, seconds: f32, entity: Option<Entity>, event: Event) -> Result<TimerId> {
        Err(Error::new("this scene has no timers"))
    }

    /// [Calls](Self::call) a func of an entity, or of the whole world, after `seconds` of game time. The timer is as
    /// that of [`raise_after`](Self::raise_after), and a save keeps it. The func is looked up when it is due.
    fn call_after(
        &mut self,
        seconds: f32,
        entity: Option<Entity>,
        name: &str,
        arguments: &[Value],
    ) -> Result<TimerId> {
        Err(Error::new("this scene has no timers"))
    }

    /// The seconds until a timer is due. `None` once it has fired or gone.
    fn time_left(&self, timer: TimerId) -> Option<f32> {
        None
    }

    /// Stops a timer. False if it has already fired or gone.
    fn cancel_timer(&mut self, timer: TimerId) -> bool {
        false
    }

    /// The collider whose surface is nearest to `point`.
    ///
    /// Spatial queries see colliders as they were when the frame began, and then as its collisions found them.
    fn nearest(&self, point: Vec3, filter: SpatialFilter<'_>) -> Option<Hit> {
        None
    }

    /// Every collider that comes within `radius` of `point`, nearest first.
    fn within(&self, point: Vec3, radius: f32, filter: SpatialFilter<'_>) -> Vec<Hit> {
        Vec::new()
    }

    /// The first collider that a ray enters within `reach`. One that the ray starts inside is passed over.
    fn raycast(&self, origin: Vec3, direction: Vec3, reach: f32, filter: SpatialFilter<'_>) -> Option<Hit> {
        None
    }

    /// What the entity touched when collisions were last worked out.
    fn contacts(&self, entity: Entity) -> Vec<Contact> {
        Vec::new()
    }

    /// Whether the entity stands on something solid.
    fn is_grounded(&self, entity: Entity) -> bool {
        self.contacts(entity).iter().any(Contact::is_ground)
    }

    /// Fades the entity's model over to the clip called `name`, or starts its sprite's animation of that name.
    ///
    /// A clip that is playing already goes on, and only takes the speed and looping of `options`. An unknown name is
    /// an error that lists the known ones; while the model is loading, it is reported when that arrives.
    fn play_clip(&mut self, entity: Entity, name: &str, options: ClipOptions) -> Result {
        Err(Error::new("this scene has no animation"))
    }

    /// Takes the entity's model back to its rest pose over `fade` seconds, and its sprite back to its region.
    fn stop_clip(&mut self, entity: Entity, fade: f32) {}

    /// The clip that the entity plays or fades to. One that was played once and has ended does not count.
    fn playing_clip(&self, entity: Entity) -> Option<PlayingClip<'_>> {
        None
    }

    /// The names of the entity's clips: its model's, once that has loaded, and its sprite's animations.
    fn clips(&self, entity: Entity) -> Vec<String> {
        Vec::new()
    }

    /// The active button that has the keys and the gamepads. While there is none, they are the game's.
    fn focus(&self) -> Option<Entity> {
        None
    }

    /// Gives the focus to a button, or with `None` gives the keys back to the game. An entity with no `button` is an
    /// error.
    fn set_focus(&mut self, button: Option<Entity>) -> Result {
        button.map_or(Ok(()), |_| Err(Error::new("this scene has no buttons")))
    }

    /// What is being done to the entity's button, if it has one.
    fn button_state(&self, entity: Entity) -> Option<ButtonState> {
        None
    }

    /// The entity's `tilemap`. A scene that gives this and [`tilemap_mut`](Self::tilemap_mut) has all the
    /// methods for maps. A store that cannot lend it gives a copy.
    fn tilemap(&self, entity: Entity) -> Option<Cow<'_, Tilemap>> {
        None
    }

    /// The entity's `tilemap`, to change.
    fn tilemap_mut(&mut self, entity: Entity) -> Option<&mut Tilemap> {
        None
    }

    /// The map that the entity shows, without the entity's changes.
    ///
    /// Like each method for maps, it is an error for one that is broken, and does not wait for one that is
    /// [pending](Self::is_pending). That is an error too, except to [`tile_at`](Self::tile_at), which finds nothing.
    fn map(&self, entity: Entity) -> Result<Arc<Map>> {
        Ok(Placed::of(self, entity)?.map)
    }

    /// The rectangle of the world that the cells of the entity's map cover.
    fn map_bounds(&self, entity: Entity) -> Result<crate::Rect> {
        Ok(Placed::of(self, entity)?.bounds())
    }

    /// The objects of the entity's map, layer by layer, with their places and sizes in the world.
    fn map_objects(&self, entity: Entity) -> Result<Vec<MapObject>> {
        Ok(Placed::of(self, entity)?.objects())
    }

    /// The tile whose cell holds a point of the world: on the layer of that name, or on the last that has one there.
    fn tile_at(&self, entity: Entity, layer: Option<&str>, point: Vec2) -> Result<Option<PlacedTile>> {
        Placed::if_read(self, entity)?.map_or(Ok(None), |placed| placed.tile_at(layer, point))
    }

    /// The column and row of a layer that hold a point of the world. They may be outside the map.
    fn cell_at(&self, entity: Entity, layer: &str, point: Vec2) -> Result<IVec2> {
        Placed::of(self, entity)?.cell_at(layer, point)
    }

    /// Puts a tile in a cell, for this entity alone. Saves keep it.
    fn set_tile(&mut self, entity: Entity, layer: &str, cell: IVec2, tile: Tile) -> Result {
        let map = self.map(entity)?;
        self.tilemap_mut(entity)
            .ok_or("this scene's maps cannot change")?
            .changes
            .set_tile(&map, layer, cell, tile)
    }

    /// Plays the entity's `audio-source` from its start. It is an error if a living entity has none.
    fn play_source(&mut self, entity: Entity) -> Result {
        if self.contains(entity) && self.component(entity, "audio-source")?.is_none() {
            return Err(Error::new(format!("{} has no `audio-source`", self.describe(entity))));
        }
        let keys = [("playing", Value::from(true)), ("time", Value::from(0.0))];
        self.set_component(entity, "audio-source", &Value::object(keys))
    }

    /// Stops the entity's `audio-source`, if it has one.
    fn stop_source(&mut self, entity: Entity) {
        if let Ok(Some(_)) = self.component(entity, "audio-source") {
            let keys = [("playing", Value::from(false)), ("ended", Value::NULL)];
            let stopped = self.set_component(entity, "audio-source", &Value::object(keys));
            self.decoder().reporter().ok(stopped);
        }
    }

    /// Reads values as the scene's file would be read: `{ "entity": "id" }` finds the scene's entities.
    fn decoder(&self) -> &Decoder;

    /// How messages name an entity: `` `Player` (12v1) ``.
    fn describe(&self, entity: Entity) -> String {
        self.tag(entity).map_or_else(|| entity.to_string(), |tag| format!("`{tag}` ({entity})"))
    }

    /// An error unless the entity is alive.
    fn check_alive(&self, entity: Entity) -> Result {
        if self.contains(entity) {
            Ok(())
        } else {
            Err(Error::new(format!("entity {entity} has been despawned")))
        }
    }

    /// An error unless `parent` may take the entity: it is alive, and that makes no cycle and no hierarchy deeper than
    /// [the limit](crate::limits::ENTITY_DEPTH).
    fn check_parent(&self, entity: Entity, parent: Entity) -> Result {
        checks::parent(self, entity, parent)
    }
}
