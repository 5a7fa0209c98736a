//! What a playing world puts off until its file has been read, since no frame waits for one: prefabs, maps and scripts.

use std::sync::Arc;

use caique_core::{
    AssetId, AssetState, Decoder, Entity, Handle, Map, Prefab, ScriptCall, ScriptCalls, Tilemap,
    UntypedHandle, Value, ValueKind,
};
use foldhash::{HashMap, HashSet};

use super::notices::Notice;
use super::pending::{Pending, Unread};
use super::plan::Plan;
use crate::World;

#[derive(Default)]
pub(crate) struct Awaited {
    /// Whether frames are running. Until then there is none to stall, and files are waited for.
    pub(super) is_playing: bool,
    pub(super) prefabs: Vec<Unread>,
    /// The scripts that could not be attached yet, in their order, and the entities among them.
    pub(super) scripts: Vec<(Entity, ScriptCall, Decoder)>,
    scripted: HashSet<Entity>,
    /// Those with a script that is likely to join them, once its notice is read.
    pub(super) announced: HashSet<Entity>,
}

impl Awaited {
    /// Whether any entity may be waiting for scripts.
    #[inline]
    pub(super) fn has_any(&self) -> bool {
        !self.prefabs.is_empty() || !self.scripted.is_empty()
    }
}

/// Holds files, so that those which have arrived stay while others are on their way.
#[derive(Default)]
pub(super) struct Files {
    assets: HashMap<AssetId, UntypedHandle>,
    scripts: Vec<ScriptCall>,
}

impl World {
    /// Whether what needs an unread file is put off. If not, the file is waited for.
    pub(super) fn may_put_off(&self) -> bool {
        self.awaited.is_playing && !self.decoder.assets().waits()
    }

    pub(super) fn awaits_file(&self, entity: Entity) -> bool {
        self.awaits_scripts(entity)
            || (self.awaited.announced.contains(&entity) && self.contains(entity))
            || self.awaits_map(entity)
    }

    /// Whether scripts may still come to it: its prefab's, or those that have been put off.
    pub(super) fn awaits_scripts(&self, entity: Entity) -> bool {
        self.has::<Pending>(entity) || (self.awaited.scripted.contains(&entity) && self.contains(entity))
    }

    /// Attaches a script that code has named. If its file is unread, the entity is pending from this moment.
    pub(super) fn attach_when_read(&mut self, entity: Entity, mut call: ScriptCall) {
        if self.may_put_off() && self.contains(entity) && !call.poll_file(self.decoder.assets()) {
            self.awaited.announced.insert(entity);
        }
        self.attach_script(entity, call, self.decoder.clone());
    }

    /// It is `Loading` only while that may be put off.
    pub(crate) fn poll_map(&self, tilemap: &Tilemap) -> AssetState<Arc<Map>> {
        let assets = self.decoder.assets();
        match self.may_put_off() {
            true => assets.poll(&tilemap.resource),
            false => assets.load(&tilemap.resource).map_or_else(AssetState::Failed, AssetState::Ready),
        }
    }

    fn awaits_map(&self, entity: Entity) -> bool {
        let is_loading =
            |tilemap| self.may_put_off() && matches!(self.poll_map(tilemap), AssetState::Loading);
        self.get::<Tilemap>(entity).is_some_and(is_loading)
    }

    /// Gives a script back if it can be attached now, and otherwise keeps it for a later frame. It waits for its file,
    /// for the scripts before it, and for the entity's map, which it is likely to ask about.
    pub(super) fn attachable(
        &mut self,
        entity: Entity,
        mut call: ScriptCall,
        decoder: Decoder,
    ) -> Option<(ScriptCall, Decoder)> {
        self.awaited.announced.remove(&entity);
        let is_early = self.may_put_off()
            && (!call.poll_file(decoder.assets())
                || self.awaited.scripted.contains(&entity)
                || self.awaits_map(entity));
        if !is_early {
            return Some((call, decoder));
        }
        self.awaited.scripted.insert(entity);
        self.awaited.scripts.push((entity, call, decoder));
        None
    }

    /// Tries again all that has been put off. Scripts are attached when the notices are next read.
    pub(super) fn take_in_files(&mut self) {
        if !self.awaited.scripted.is_empty() {
            self.awaited.announced.extend(self.awaited.scripted.drain());
            let again = |(entity, call, decoder)| Notice::Attach(entity, call, decoder);
            self.notices.pending.splice(..0, self.awaited.scripts.drain(..).map(again));
        }
        self.take_in_prefabs();
    }

    /// Starts to read the files that a prefab contains or extends, with their tile maps and scripts, and adds them to
    /// `files`. True if none is still on its way.
    pub(super) fn ask_for(&self, prefab: &Handle<Prefab>, files: &mut Files) -> bool {
        let planned =
            |prefab: &Handle<Prefab>| self.plans.of_prefab.get(&prefab.key().id()).map(|known| &*known.plan);
        if planned(prefab).is_some_and(|plan| !plan.has_maps) {
            return true;
        }
        let (assets, mut are_read) = (self.decoder.assets(), true);
        let (mut entries, mut plans, mut tilemaps) =
            (vec![Value::from(prefab.untyped().clone())], Vec::new(), Vec::new());
        while let Some(entry) = entries.pop() {
            if entry.kind() == ValueKind::Object {
                entries.extend(entry.field("extends"));
                entries.extend(entry.field("children").iter().flat_map(Value::items));
                tilemaps.extend(entry.field("components").and_then(|components| components.field("tilemap")));
                // With no decoder, which would wait for them.
                let calls = entry.field("scripts").and_then(|scripts| scripts.decode::<ScriptCalls>().ok());
                for mut call in calls.iter().flat_map(ScriptCalls::iter).cloned() {
                    are_read &= call.poll_file(assets);
                    files.scripts.push(call);
                }
            } else if !entry.is_blank()
                && let Ok(file) = assets.resolve::<Prefab>(&entry)
                && files.assets.insert(file.key().id(), file.untyped().clone()).is_none()
            {
                match planned(&file).ok_or_else(|| assets.poll(&file)) {
                    Ok(plan) => plans.push(plan),
                    Err(AssetState::Ready(read)) => entries.push(read.description().clone()),
                    Err(state) => are_read &= !matches!(state, AssetState::Loading),
                }
            }
        }
        // A plan holds its scripts' files, and not its maps: those may have been unloaded since.
        let mut seen = HashSet::<*const Plan>::default();
        while let Some(plan) = plans.pop() {
            if plan.has_maps && seen.insert(plan) {
                tilemaps.extend(plan.tilemap().cloned());
                plans.extend(plan.children.iter().map(Arc::as_ref));
            }
        }
        for map in
            tilemaps.iter().filter_map(|tilemap| assets.resolve::<Map>(&tilemap.field("resource")?).ok())
        {
            are_read &= !matches!(assets.poll(&map), AssetState::Loading);
            files.assets.insert(map.key().id(), map.untyped().clone());
        }
        are_read
    }
}
