//! Scripts as they come, are edited, are saved and go.

use std::collections::VecDeque;
use std::rc::Rc;

use caique_core::{
    Context, Decoder, Entities, Entity, Error, Hook, Result, Script, ScriptCall, ScriptKind, Value,
};

use super::waiting::Refused;
use super::{Registered, Scripts, now};
use crate::World;
use crate::scene::notices::{Notice, Scripted};
use crate::scene::reload::ScriptChange;
use crate::schedule::{Place, Seat};

/// Scripts that spawn scripts as they attach. Past this many generations, they are doing so without end.
const MOST_WAVES: usize = 1000;

/// A group that grows to this size makes room for the rest of its scene's at once. Doubling would copy megabytes in
/// one loading frame.
const CROWD: usize = 1024;

/// A script whose hooks have not yet run.
pub(super) struct Made {
    pub entity: Entity,
    pub script: Box<dyn Script>,
    pub kind: Rc<ScriptKind>,
    pub source: (ScriptCall, Decoder),
    pub seat: Option<Seat>,
}

#[derive(Default)]
pub(super) struct Arrivals {
    /// The scripts of the scene's file.
    pub made: VecDeque<Made>,
    /// The notices that are being read, and how many such waves have followed one another.
    pub wave: VecDeque<Notice>,
    generation: usize,
    /// How many have been dealt with, for telling progress.
    pub done: usize,
}

/// `None` if it is unknown or broken, which is reported. If an edit to its file may mend that, it joins `refused`.
pub(super) fn make(
    world: &World,
    cx: &Context<'_>,
    entity: Entity,
    (call, decoder): (ScriptCall, Decoder),
    refused: &mut Vec<Refused>,
) -> Option<Made> {
    let blame = |error: Error| match error.location() {
        Some(_) => error,
        None => error.with_note(format!("it was added to entity {}", world.describe(entity))),
    };
    let kind = cx.reporter().ok(cx.scripts().find(&call, decoder.assets()).map_err(blame))?;
    let Some(script) = cx.reporter().ok(kind.create(&call, &decoder).map_err(blame)) else {
        Refused::note(refused, world, entity, (call, decoder), kind);
        return None;
    };
    Some(Made { entity, script, kind, source: (call, decoder), seat: None })
}

impl Scripts {
    /// Catches up with the world: attaches, detaches, and stops or restarts scripts' time.
    #[inline]
    pub(in crate::scene) fn settle(&mut self, world: &mut World, cx: &mut Context<'_>) {
        if !world.notices.pending.is_empty() {
            self.read_notices(world, cx);
        }
    }

    fn read_notices(&mut self, world: &mut World, cx: &mut Context<'_>) {
        while self.read_notice(world, cx) {}
    }

    /// False if there was none.
    pub(super) fn read_notice(&mut self, world: &mut World, cx: &mut Context<'_>) -> bool {
        let Arrivals { wave, generation, .. } = &mut self.arrivals;
        if wave.is_empty() {
            // A whole scene's worth of room is not needed again.
            wave.shrink_to(256);
            *wave = std::mem::replace(&mut world.notices.pending, std::mem::take(wave).into()).into();
            *generation = if wave.is_empty() { 0 } else { *generation + 1 };
        }
        match wave.pop_front() {
            None => {
                world.awaited.announced.clear();
                return false;
            }
            Some(Notice::Attach(entity, ..)) if !world.contains(entity) => {}
            Some(Notice::Attach(entity, call, decoder)) if *generation <= MOST_WAVES => {
                let ready = world.attachable(entity, call, decoder);
                if let Some(made) =
                    ready.and_then(|source| make(world, cx, entity, source, &mut self.refused))
                {
                    self.attach(world, cx, made, false);
                }
            }
            Some(Notice::Attach(_, call, _)) => {
                let error =
                    Error::new(format!("scripts have been spawning scripts for {MOST_WAVES} generations"));
                cx.reporter().report(
                    error.with_help("look for an `on_attach` that spawns its own prefab").at(call.location()),
                );
            }
            Some(Notice::Changed(entity)) if world.contains(entity) => {
                self.rosters.set_active(entity, world.is_active(entity), now(world, cx))
            }
            Some(Notice::Changed(entity)) => self.detach(world, cx, entity),
        }
        true
    }

    pub(super) fn group(&mut self, kind: &Rc<ScriptKind>) -> usize {
        self.rosters.group(kind.name(), || Registered {
            kind: kind.clone(),
            calls: Vec::new(),
            is_in_doubt: false,
            revision: kind.revision(),
        })
    }

    pub(super) fn attach(&mut self, world: &mut World, cx: &mut Context<'_>, made: Made, is_restored: bool) {
        let Made { entity, script, kind, source, seat } = made;
        let (number, is_active, now) = (self.group(&kind), world.is_active(entity), now(world, cx));
        let group = &mut self.rosters.groups[number];
        group.is_deferrable &= script.is_deferrable();
        if group.extra.calls.len() == CROWD {
            let coming = 1 + self.arrivals.made.iter().filter(|other| Rc::ptr_eq(&other.kind, &kind)).count();
            group.members.reserve(coming);
            group.extra.calls.reserve(coming);
        }
        let place = match seat {
            Some(seat) => self.rosters.seat(number, seat, entity, is_active, script, now),
            None => self.rosters.add(number, Some(entity), is_active, script, now),
        };
        let calls = &mut self.rosters.groups[number].extra.calls;
        calls.resize_with(calls.len().max(place.slot + 1), || None);
        calls[place.slot] = Some(source);
        self.call(place, world, cx, |script, cx| script.on_attach(&mut cx.restoring(is_restored)));
        world.get_mut::<Scripted>(entity).into_iter().for_each(|scripted| scripted.has_attached = true);
    }

    pub(super) fn detach(&mut self, world: &mut World, cx: &mut Context<'_>, entity: Entity) {
        for place in self.rosters.places_of(entity).rev() {
            self.call(place, world, cx, |script, cx| script.on_detach(cx));
            self.remove(place);
        }
    }

    pub(super) fn remove(&mut self, place: Place) {
        self.rosters.remove(place);
        self.rosters.groups[place.group].extra.calls[place.slot] = None;
    }

    /// A script that was unknown, or has failed, starts anew when its entry is edited.
    pub(in crate::scene) fn edit(
        &mut self,
        world: &mut World,
        cx: &mut Context<'_>,
        ScriptChange { entity, old, new }: ScriptChange,
    ) {
        let awaited = &mut world.awaited.scripts;
        let is_old = |call| old.as_ref().is_some_and(|(old, _)| old == call);
        if let Some(at) = awaited.iter().position(|(own, call, _)| *own == entity && is_old(call)) {
            awaited.splice(at..=at, new.map(|(call, decoder)| (entity, call, decoder)));
            return;
        }
        let is_refused = |refused: &Refused| old.as_ref().is_some_and(|(old, _)| refused.is(entity, old));
        if let Some(at) = self.refused.iter().position(is_refused) {
            self.refused.remove(at);
            return new.into_iter().for_each(|(call, decoder)| world.attach_script(entity, call, decoder));
        }
        let call_at = |place: &Place| {
            self.rosters.groups[place.group].extra.calls[place.slot].as_ref().map(|(call, _)| call)
        };
        let place =
            self.rosters.places_of(entity).find(|place| call_at(place) == old.as_ref().map(|(call, _)| call));
        if let Some((place, old)) = place.zip(old) {
            let group = &mut self.rosters.groups[place.group];
            let script = &mut group.members[place.slot].body;
            let edited = script
                .as_ref()
                .zip(new.as_ref())
                .map(|(script, new)| group.extra.kind.edit(&**script, (&old.0, &old.1), (&new.0, &new.1)));
            if let Some(edited) = edited.and_then(|edited| cx.reporter().ok(edited)?) {
                (*script, group.extra.calls[place.slot]) = (Some(edited), new);
                self.call(place, world, cx, |script, cx| script.on_edit(cx));
                return;
            }
            self.call(place, world, cx, |script, cx| script.on_detach(cx));
            self.remove(place);
        }
        new.into_iter().for_each(|(call, decoder)| world.attach_script(entity, call, decoder));
    }

    /// Catches up with scripts that are files: those may be reloaded, and may come to need `on_update`.
    pub(in crate::scene) fn follow_files(&mut self, world: &mut World, cx: &mut Context<'_>) {
        self.retry_refused(world, cx);
        for group in 0..self.rosters.groups.len() {
            let Registered { kind, revision, .. } = &mut self.rosters.groups[group].extra;
            if std::mem::replace(revision, kind.revision()) != *revision {
                for slot in 0..self.rosters.groups[group].members.len() {
                    self.settle(world, cx);
                    let edit = |script: &mut dyn Script, cx: &mut Context<'_>| {
                        script.on_edit(cx).map(|()| script.is_deferrable())
                    };
                    if let Some(is_deferrable) = self.call(Place { group, slot }, world, cx, edit) {
                        self.rosters.groups[group].is_deferrable = is_deferrable;
                    }
                }
            }
            let members = &self.rosters.groups[group];
            if !members.takes_turns() && !members.extra.is_in_doubt && members.extra.kind.has(Hook::Update) {
                self.rosters.start_turns(group, now(world, cx));
            }
        }
    }

    /// The `scripts` list of an entity. The slot of each is added to its group's list in `slots`.
    pub(in crate::scene) fn save(
        &self,
        world: &World,
        entity: Entity,
        slots: &mut [Vec<u32>],
    ) -> Result<Value> {
        let save = |Place { group: number, slot }| {
            let group = &self.rosters.groups[number];
            let (script, (call, decoder)) =
                group.members[slot].body.as_ref().zip(group.extra.calls[slot].as_ref())?;
            slots[number].push(slot as u32);
            Some(group.extra.kind.save(&**script, call, decoder, Some(world)))
        };
        self.rosters.places_of(entity).filter_map(save).collect()
    }
}
