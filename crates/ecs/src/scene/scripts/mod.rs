//! The scripts of a world's entities. They are kept beside it, so that each can be handed the whole world.

mod lifecycle;
mod stages;
mod waiting;

use std::rc::Rc;

use caique_core::{
    Context, Decoder, Entity, Error, Event, Hook, Result, Script, ScriptCall, ScriptKind, catch_panic,
};

use super::notices::Scripted;
use crate::World;
use crate::schedule::{Moment, Place, Rosters, Share, Turn};
use crate::storage::prefetch::prefetch;
use lifecycle::Arrivals;
use waiting::Refused;

/// What the instances of one script have in common, and what only a failure, an edit or a save needs.
pub(super) struct Registered {
    kind: Rc<ScriptKind>,
    /// What each was made from, by slot.
    calls: Vec<Option<(ScriptCall, Decoder)>>,
    /// Whether only a save says that it has no `on_update`. The game may have given it one since.
    is_in_doubt: bool,
    /// The [revision](ScriptKind::revision) that they have heard of.
    revision: u32,
}

#[derive(Default)]
pub(super) struct Scripts {
    pub rosters: Rosters<Box<dyn Script>, Registered>,
    arrivals: Arrivals,
    /// The events of entities whose scripts are on their way, oldest first.
    kept: Vec<(Entity, Event)>,
    refused: Vec<Refused>,
    /// While the scene is left, the entities from this slot on have no scripts any more.
    detached_from: Option<u32>,
}

fn now(world: &World, cx: &Context<'_>) -> Moment {
    Moment { time: world.scheduler.time, input: cx.input_state().mark() }
}

impl Scripts {
    /// Runs one hook of one script. If it fails, the script is reported and dropped.
    #[inline]
    fn call<T>(
        &mut self,
        place: Place,
        world: &mut World,
        cx: &mut Context<'_>,
        hook: impl FnOnce(&mut dyn Script, &mut Context<'_>) -> Result<T>,
    ) -> Option<T> {
        let member = self.rosters.member(place);
        let (script, entity) = (member.body.as_deref_mut()?, member.entity);
        let result = catch_panic(|| hook(script, &mut cx.for_script(world, entity)));
        result.map_err(|error| self.fail(place, error, world, cx)).ok()
    }

    #[cold]
    fn fail(&mut self, place: Place, error: Error, world: &mut World, cx: &mut Context<'_>) {
        let entity = self.rosters.member(place).entity;
        let Registered { kind, calls, .. } = &self.rosters.groups[place.group].extra;
        if let Some((call, _)) = &calls[place.slot] {
            kind.report_failure(error, call, &mut cx.for_script(world, entity));
        }
        self.remove(place);
    }

    /// Gives a group up to so many turns of `on_update`.
    pub(super) fn take_turns(
        &mut self,
        world: &mut World,
        cx: &mut Context<'_>,
        share: &mut Share,
        turns: usize,
    ) {
        self.settle(world, cx);
        let (now, end) = (now(world, cx), share.turns.saturating_add(turns));
        let (mut waiting, mut given) = (share.waiting, share.turns);
        while given < end && waiting > 0 {
            let group = &mut self.rosters.groups[share.group];
            // The hot loop. It leaves to deal with anything that needs more than this one group.
            let (kind, mut failure) = (group.extra.kind.clone(), None);
            // The processor looks past a quick script by itself, and not past an interpreter.
            #[allow(clippy::borrowed_box, reason = "that is what a group holds")]
            let fetch = |script: &Box<dyn Script>| {
                // It may lie across two cache lines.
                let start = std::ptr::from_ref(&**script).cast::<i8>();
                prefetch(start);
                prefetch(start.wrapping_add(size_of_val(&**script).saturating_sub(1)));
            };
            let take = |turn: Turn<'_, Box<dyn Script>>| {
                let Some(script) = &mut turn.member.body else { return true };
                let mut own = cx.for_script(world, turn.member.entity).since(turn.since);
                if let Err(error) = catch_panic(|| script.on_update(&mut own, turn.dt)) {
                    failure = Some((turn.slot, error));
                    return false;
                }
                world.notices.pending.is_empty() && kind.has(Hook::Update)
            };
            given += match kind.revision() {
                0 => group.take_turns(&mut waiting, end - given, now, |_| {}, take),
                _ => group.take_turns(&mut waiting, end - given, now, fetch, take),
            };
            if !group.extra.kind.has(Hook::Update) {
                group.stop_turns();
                waiting = 0;
            }
            if let Some((slot, error)) = failure {
                self.fail(Place { group: share.group, slot }, error, world, cx);
            }
            self.settle(world, cx);
        }
        (share.waiting, share.turns, share.ran) = (waiting, given, given);
    }

    /// Runs a hook of every active script that has it, group by group, until one answers true.
    pub(super) fn run_all(
        &mut self,
        hook: Hook,
        world: &mut World,
        cx: &mut Context<'_>,
        mut run: impl FnMut(&mut dyn Script, &mut Context<'_>) -> Result<bool>,
    ) -> bool {
        self.settle(world, cx);
        for group in 0..self.rosters.groups.len() {
            for slot in 0..self.rosters.groups[group].members.len() {
                match self.offer(Place { group, slot }, hook, world, cx, &mut run) {
                    None => break,
                    Some(true) => return true,
                    Some(false) => {}
                }
            }
        }
        false
    }

    /// Offers an event to the scripts of an active entity, and then to those of each ancestor. It waits at the first
    /// whose scripts are on their way.
    pub(super) fn deliver(
        &mut self,
        entity: Entity,
        event: &Event,
        world: &mut World,
        cx: &mut Context<'_>,
    ) -> bool {
        self.settle(world, cx);
        let mut next = Some(entity).filter(|&entity| world.is_active(entity));
        while let Some(entity) = next {
            if world.awaited.has_any() && world.awaits_scripts(entity) {
                self.keep(entity, event, world);
                return false;
            }
            // Before its scripts run, since they may despawn it.
            next = world.parent(entity);
            if !world.has::<Scripted>(entity) {
                continue;
            }
            for place in self.rosters.places_of(entity) {
                let is_still_its = self.rosters.member(place).entity == Some(entity);
                if is_still_its
                    && self.offer(place, Hook::Event, world, cx, |script, cx| script.resolve_event(cx, event))
                        == Some(true)
                {
                    return true;
                }
            }
        }
        false
    }

    /// Whether any script here may listen to events.
    pub(super) fn listens(&self) -> bool {
        self.rosters.groups.iter().any(|group| group.extra.kind.has(Hook::Event))
    }

    /// The answer of one script's hook; false if it is asleep or fails, and `None` if its kind lacks the hook.
    #[inline]
    fn offer(
        &mut self,
        place: Place,
        hook: Hook,
        world: &mut World,
        cx: &mut Context<'_>,
        run: impl FnOnce(&mut dyn Script, &mut Context<'_>) -> Result<bool>,
    ) -> Option<bool> {
        if !self.rosters.groups[place.group].extra.kind.has(hook) {
            return None;
        }
        let answer = self.rosters.member(place).is_awake() && self.call(place, world, cx, run) == Some(true);
        self.settle(world, cx);
        Some(answer)
    }
}
