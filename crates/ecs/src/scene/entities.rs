//! The world behind the entities contract, and the way back from the contract to the world.

use std::any::Any;
use std::borrow::Cow;

use caique_core::glam::Vec3;
use caique_core::{
    ButtonState, Camera, ClipOptions, Contact, Context, Decoder, Entities, Entity, Event, Func, Handle, Hit,
    PlayingClip, Prefab, Result, ScriptCall, SpatialFilter, Sprite, Tilemap, TimerId, Transform, Value,
};

use super::Pending;
use crate::World;
use crate::schedule::Action;

/// Leads from a script's [`Context`], or from any [`Entities`], to the [`World`] and its typed components.
///
/// ```
/// # use caique_core::Entities;
/// # use caique_ecs::{World, WorldAccess};
/// let entities: &mut dyn Entities = &mut World::new();
/// let goat = entities.world()?.spawn((4_u8,));
/// assert!(entities.contains(goat));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[allow(private_bounds, reason = "only this crate implements it")]
pub trait WorldAccess: Sealed {
    /// The world. It is an error if the scene is not built on one.
    fn world(&mut self) -> Result<&mut World>;
}

trait Sealed {}
impl Sealed for dyn Entities {}
impl Sealed for Context<'_> {}

impl WorldAccess for dyn Entities {
    #[inline]
    fn world(&mut self) -> Result<&mut World> {
        (self as &mut dyn Any).downcast_mut().ok_or_else(|| "this scene is not built on a `World`".into())
    }
}

impl WorldAccess for Context<'_> {
    #[inline]
    fn world(&mut self) -> Result<&mut World> {
        self.entities()?.world()
    }
}

impl Entities for World {
    fn spawn_empty(&mut self, parent: Option<Entity>) -> Result<Entity> {
        if self.len() as u64 >= caique_core::limits::ENTITIES {
            return Err(super::too_many());
        }
        let kind = self.storage.ids.kind(0);
        let entity = self.storage.spawn_bare(kind);
        self.insert(entity, Transform::IDENTITY);
        self.set_parent(entity, parent).inspect_err(|_| _ = self.despawn(entity)).map(|()| entity)
    }

    fn spawn_prefab(&mut self, prefab: &Handle<Prefab>, parent: Option<Entity>) -> Result<Entity> {
        self.spawn_when_read(prefab, parent)
    }

    fn is_pending(&self, entity: Entity) -> bool {
        self.awaits_file(entity)
    }

    fn despawn(&mut self, entity: Entity) -> bool {
        self.despawn(entity)
    }

    fn contains(&self, entity: Entity) -> bool {
        self.contains(entity)
    }

    fn tag(&self, entity: Entity) -> Option<Cow<'_, str>> {
        self.tag(entity).map(Cow::Borrowed)
    }

    fn set_tag(&mut self, entity: Entity, tag: &str) {
        self.set_tag(entity, tag);
    }

    fn find(&self, tag: &str) -> Option<Entity> {
        self.tagged(tag).next()
    }

    fn find_all(&self, tag: &str) -> Vec<Entity> {
        self.tagged(tag).collect()
    }

    fn tags(&self) -> Vec<String> {
        self.tags_in_use().into_iter().map(String::from).collect()
    }

    fn parent(&self, entity: Entity) -> Option<Entity> {
        self.parent(entity)
    }

    fn children(&self, entity: Entity) -> Vec<Entity> {
        self.children(entity).collect()
    }

    fn set_parent(&mut self, entity: Entity, parent: Option<Entity>) -> Result {
        self.set_parent(entity, parent)
    }

    fn is_active(&self, entity: Entity) -> bool {
        self.is_active(entity)
    }

    fn set_active(&mut self, entity: Entity, active: bool) {
        self.set_active(entity, active);
    }

    fn transform(&self, entity: Entity) -> Option<Transform> {
        self.get(entity).copied()
    }

    fn transform_mut(&mut self, entity: Entity) -> Option<&mut Transform> {
        self.get_mut(entity)
    }

    fn camera(&self) -> Option<(Entity, Camera)> {
        let cameras = self.read::<(Entity, &Camera)>().into_iter();
        let (entity, camera) = cameras.min_by_key(|(_, camera)| std::cmp::Reverse(camera.priority))?;
        Some((entity, camera.clone()))
    }

    fn component(&self, entity: Entity, name: &str) -> Result<Option<Value>> {
        self.named.find(name)?.read(self, entity)
    }

    fn component_names(&self, entity: Entity) -> Vec<String> {
        let own = self.named.reachable().filter(|named| named.is_on(self, entity));
        let mut names: Vec<_> = own.map(|named| named.name.to_string()).collect();
        names.sort_unstable();
        names
    }

    fn set_component(&mut self, entity: Entity, name: &str, value: &Value) -> Result {
        let (named, decoder) = (self.named.find(name)?.clone(), self.decoder.clone());
        if !self.contains(entity) {
            return Ok(());
        }
        if self.has::<Pending>(entity) {
            return self.set_pending(entity, &named, value);
        }
        named.merge(self, entity, value, &decoder)?;
        if named.is_model() { self.refresh_model(entity) } else { Ok(()) }
    }

    fn remove_component(&mut self, entity: Entity, name: &str) -> Result<bool> {
        let named = self.named.find(name)?.clone();
        self.remove_pending(entity, &named);
        let had_one = named.remove(self, entity);
        if named.is_model() { self.refresh_model(entity).map(|()| had_one) } else { Ok(had_one) }
    }

    fn add_script(&mut self, entity: Entity, script: ScriptCall) {
        self.attach_when_read(entity, script);
    }

    fn call(&mut self, entity: Option<Entity>, name: &str, arguments: &[Value]) -> Result<Value> {
        self.call(entity, name, arguments)
    }

    fn set_func(&mut self, entity: Option<Entity>, name: &str, func: Func) -> Result {
        match entity {
            Some(entity) => {
                self.add_entity_func(entity, name, move |world, _, arguments| func(world, arguments))
            }
            None => self.add_func(name, move |world, arguments| func(world, arguments)),
        }
        Ok(())
    }

    fn remove_func(&mut self, entity: Option<Entity>, name: &str) -> bool {
        self.remove_func(entity, name)
    }

    fn raise_after(&mut self, seconds: f32, entity: Option<Entity>, event: Event) -> Result<TimerId> {
        Ok(match event {
            Event::Custom { name, value, .. } => self.set_timer(seconds, entity, Action::Raise(name, value)),
            event => self.after(seconds, entity, move |world| {
                world.raise(entity, event);
                Ok(())
            }),
        })
    }

    fn call_after(
        &mut self,
        seconds: f32,
        entity: Option<Entity>,
        name: &str,
        arguments: &[Value],
    ) -> Result<TimerId> {
        Ok(self.set_timer(seconds, entity, Action::Call(name.into(), arguments.to_vec())))
    }

    fn time_left(&self, timer: TimerId) -> Option<f32> {
        self.timer_left(timer)
    }

    fn cancel_timer(&mut self, timer: TimerId) -> bool {
        self.cancel_timer(timer)
    }

    fn nearest(&self, point: Vec3, filter: SpatialFilter<'_>) -> Option<Hit> {
        self.collisions()?.search(self, filter).nearest(point)
    }

    fn within(&self, point: Vec3, radius: f32, filter: SpatialFilter<'_>) -> Vec<Hit> {
        self.collisions().map(|found| found.search(self, filter).within(point, radius)).unwrap_or_default()
    }

    fn raycast(&self, origin: Vec3, direction: Vec3, reach: f32, filter: SpatialFilter<'_>) -> Option<Hit> {
        self.collisions()?.search(self, filter).raycast(origin, direction, reach)
    }

    fn contacts(&self, entity: Entity) -> Vec<Contact> {
        let found = self.collisions().filter(|_| self.contains(entity));
        found.map(|found| found.contacts.of(entity).collect()).unwrap_or_default()
    }

    fn play_clip(&mut self, entity: Entity, name: &str, options: ClipOptions) -> Result {
        self.play_when_there(entity, Some(name), options)
    }

    fn stop_clip(&mut self, entity: Entity, fade: f32) {
        let stopped = self.play_when_there(entity, None, ClipOptions::LOOP.with_fade(fade));
        self.reporter().ok(stopped);
    }

    fn playing_clip(&self, entity: Entity) -> Option<PlayingClip<'_>> {
        self.current_clip(entity).or_else(|| self.get::<Sprite>(entity)?.playing())
    }

    fn clips(&self, entity: Entity) -> Vec<String> {
        let mut names = self.clip_names(entity);
        names.extend(self.get::<Sprite>(entity).into_iter().flat_map(Sprite::animations));
        names.into_iter().map(String::from).collect()
    }

    fn focus(&self) -> Option<Entity> {
        self.focused_button()
    }

    fn set_focus(&mut self, button: Option<Entity>) -> Result {
        self.focus_button(button)
    }

    fn button_state(&self, entity: Entity) -> Option<ButtonState> {
        self.state_of_button(entity)
    }

    fn tilemap(&self, entity: Entity) -> Option<Cow<'_, Tilemap>> {
        self.get(entity).map(Cow::Borrowed)
    }

    fn tilemap_mut(&mut self, entity: Entity) -> Option<&mut Tilemap> {
        self.get_mut(entity)
    }

    fn decoder(&self) -> &Decoder {
        &self.decoder
    }
}
