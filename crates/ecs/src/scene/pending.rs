//! Prefabs that are spawned before their files have been read: a bare entity at once, and the rest in a later frame.

use std::sync::Arc;

use caique_core::glam::{Quat, Vec3};
use caique_core::{ClipOptions, Entity, Handle, Prefab, Result, Transform, Value, catch_panic};

use super::awaited::Files;
use super::components::Named;
use super::plan::Plan;
use crate::World;
use crate::storage::kind_key;

/// Equal to the identity. Its zeros are negative, so that even a write of zero shows.
const UNSET: Transform = Transform {
    position: Vec3::splat(-0.0),
    rotation: Quat::from_xyzw(-0.0, -0.0, -0.0, 1.0),
    scale: Vec3::ONE,
};

/// On the top of a prefab that has not arrived: the orders that cannot be told from the entity itself.
#[derive(Default)]
pub(crate) struct Pending {
    pub(crate) was_switched: bool,
    clip: Option<(Option<String>, ClipOptions)>,
    orders: Vec<Orders>,
}

/// What has been done by name to a component that the entity lacked.
struct Orders {
    named: Arc<Named>,
    /// What `set_component` was given, in order.
    keys: Vec<Value>,
    /// The component after the last of those.
    result: Option<Value>,
    is_removed: bool,
}

pub(super) struct Unread {
    prefab: Handle<Prefab>,
    /// The files that it is known to need, so that those which have arrived stay.
    files: Files,
    tops: Vec<Entity>,
}

impl World {
    /// Spawns a prefab whole if its files are there, and otherwise only its top.
    pub(super) fn spawn_when_read(
        &mut self,
        prefab: &Handle<Prefab>,
        parent: Option<Entity>,
    ) -> Result<Entity> {
        // Once one instance is pending all are, so that they arrive together and in order.
        let mut place = self.awaited.prefabs.iter().position(|unread| unread.prefab == *prefab);
        let mut files = Files::default();
        if place.is_none() && self.may_put_off() && !self.ask_for(prefab, &mut files) {
            place = Some(self.awaited.prefabs.len());
            self.awaited.prefabs.push(Unread { prefab: prefab.clone(), files, tops: Vec::new() });
        }
        let Some(place) = place else { return self.instantiate(prefab, parent) };
        self.check_room(&Plan::empty(), parent)?;
        let kind = self.storage.ids.kind(kind_key("pending"));
        let top = self.storage.spawn_bare(kind);
        self.insert(top, UNSET);
        self.insert(top, Pending::default());
        self.storage.ids.mark_attached(top.index());
        parent.into_iter().for_each(|parent| self.adopt(parent, top));
        self.awaited.prefabs[place].tops.push(top);
        Ok(top)
    }

    /// Fills in the pending entities whose files have arrived, or all of them if nothing may be put off.
    pub(super) fn take_in_prefabs(&mut self) {
        for mut unread in std::mem::take(&mut self.awaited.prefabs) {
            unread.tops.retain(|&top| self.contains(top));
            if unread.tops.is_empty() {
                continue;
            }
            // From the top again, since a file that has arrived may have been edited.
            let _held = std::mem::take(&mut unread.files);
            if !self.ask_for(&unread.prefab, &mut unread.files) && self.may_put_off() {
                self.awaited.prefabs.push(unread);
                continue;
            }
            let plan = self.planner().prefab(&unread.prefab);
            for &top in &unread.tops {
                let filled =
                    plan.clone().and_then(|plan| catch_panic(|| self.fill_in(top, &unread.prefab, plan)));
                if self.reporter().ok(filled).is_none() {
                    self.despawn(top);
                }
            }
        }
    }

    /// Makes a pending entity the top of its prefab, under what has been done to it.
    fn fill_in(&mut self, top: Entity, prefab: &Handle<Prefab>, plan: Arc<Plan>) -> Result {
        let Some(pending) = self.remove::<Pending>(top) else { return Ok(()) };
        plan.check_size(self.lineage(top).count() - 1, self.len() as u64 - 1)?;
        if self.tag(top).is_none() {
            self.set_tag(top, plan.tag());
        }
        if !pending.was_switched {
            self.set_active(top, plan.active);
        }
        let (own, adopted) = (self.insert(top, plan.transform()), self.children(top).collect::<Vec<_>>());

        // A component that the game has put there, or taken away, stands in place of the prefab's.
        let (mut rest, mut redone) = (Plan::clone(&plan), Vec::new());
        rest.components.clear();
        for (named, value) in &plan.components {
            let orders = pending.orders.iter().find(|orders| Arc::ptr_eq(&orders.named, named));
            let live = if named.is_transform() { None } else { named.read(self, top)? };
            match orders {
                None if live.is_some() => continue,
                Some(orders) if orders.is_removed || (orders.result.is_some() && live.is_none()) => continue,
                Some(orders) => {
                    named.remove(self, top);
                    redone.push((orders, live));
                }
                None => {}
            }
            rest.components.push((named.clone(), value.clone()));
        }
        self.expand(prefab, plan, None, Some((top, &rest)))?;

        let decoder = self.decoder.clone();
        let refused = pending.orders.iter().filter(|orders| {
            orders.result.is_none() && !orders.is_removed && rest.component(&orders.named).is_none()
        });
        for (orders, live) in redone.into_iter().chain(refused.map(|orders| (orders, None))) {
            let named = &orders.named;
            let mut done = orders.keys.iter().try_for_each(|keys| named.merge(self, top, keys, &decoder));
            // What typed code has changed since.
            if let Some(live) = live.filter(|live| orders.result.as_ref() != Some(live)) {
                let merged = orders.result.as_ref().zip(named.read(self, top)?);
                let edited =
                    merged.map_or_else(|| live.clone(), |(result, merged)| merged.with_edit(result, &live));
                done = done.and(named.replace(self, top, &edited, &decoder));
            }
            self.reporter().ok(done);
        }
        match own.zip(self.get::<Transform>(top).copied()) {
            Some((own, inherited)) => _ = self.insert(top, over(inherited, own)),
            None => _ = self.remove::<Transform>(top),
        }
        let shown = self.refresh_model(top);
        let played = pending
            .clip
            .map_or(Ok(()), |(clip, options)| self.play_sprite_or_model(top, clip.as_deref(), options));
        self.reporter().ok(shown.and(played));
        // They go behind the prefab's own children.
        for child in adopted {
            if self.parent(child) == Some(top) {
                self.unlink(child.index());
                self.adopt(top, child);
            }
        }
        Ok(())
    }

    /// As `set_component`, for a pending entity. The keys are set again over the prefab's.
    pub(super) fn set_pending(&mut self, entity: Entity, named: &Arc<Named>, keys: &Value) -> Result {
        let (decoder, before) = (self.decoder.clone(), named.read(self, entity)?);
        let merged = named.merge(self, entity, keys, &decoder);
        let (after, Some(pending)) = (named.read(self, entity)?, self.get_mut::<Pending>(entity)) else {
            return merged;
        };
        let known = pending.orders.iter().position(|orders| Arc::ptr_eq(&orders.named, named));
        let orders = match known {
            Some(known) if !pending.orders[known].is_removed => &mut pending.orders[known],
            None if before.is_none() => {
                let named = named.clone();
                pending.orders.push(Orders { named, keys: Vec::new(), result: None, is_removed: false });
                pending.orders.last_mut().expect("it was just pushed")
            }
            _ => return merged,
        };
        // With nothing to merge them over, they may lack only what the prefab will bring.
        if before.is_some() {
            merged?;
        }
        // What typed code has changed since.
        if let Some((result, before)) =
            orders.result.as_ref().zip(before).filter(|(result, before)| *result != before)
        {
            orders.keys.push(Value::object::<Value, Value>([]).with_edit(result, &before));
        }
        orders.keys.push(keys.clone());
        orders.result = after;
        Ok(())
    }

    /// Plays a clip, or stops, now or when the entity's prefab has arrived.
    pub(super) fn play_when_there(
        &mut self,
        entity: Entity,
        clip: Option<&str>,
        options: ClipOptions,
    ) -> Result {
        let Some(pending) = self.get_mut::<Pending>(entity) else {
            return self.play_sprite_or_model(entity, clip, options);
        };
        pending.clip = Some((clip.map(str::to_owned), options));
        Ok(())
    }

    /// Notes that a pending entity is not to get its prefab's component.
    pub(super) fn remove_pending(&mut self, entity: Entity, named: &Arc<Named>) {
        if let Some(pending) = self.get_mut::<Pending>(entity) {
            pending.orders.retain(|orders| !Arc::ptr_eq(&orders.named, named));
            pending.orders.push(Orders {
                named: named.clone(),
                keys: Vec::new(),
                result: None,
                is_removed: true,
            });
        }
    }
}

/// A prefab's transform, with the parts of `own` that have been written since it was [`UNSET`].
fn over(inherited: Transform, own: Transform) -> Transform {
    let is_written = |part: f32| part.to_bits() != (-0.0_f32).to_bits();
    let (position, is_turned) =
        (own.position.to_array().map(is_written), own.rotation.xyz().to_array().into_iter().any(is_written));
    // A scale of one leaves no trace, but one that comes with a whole new transform is meant too.
    let is_replaced = position == [true; 3] && own.rotation.xyz().to_array().map(f32::to_bits) == [0; 3];
    Transform {
        position: Vec3::select(position.into(), own.position, inherited.position),
        rotation: if is_turned { own.rotation } else { inherited.rotation },
        scale: if is_replaced || own.scale != Vec3::ONE { own.scale } else { inherited.scale },
    }
}
