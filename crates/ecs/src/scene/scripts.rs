//! The scripts of a world's entities. They are kept beside it, so that each can be handed the whole world.

use std::rc::Rc;

use caique_core::{
    Context, Decoder, Entity, Error, Event, Hook, Result, Script, ScriptCall, ScriptKind, catch_panic,
};

use super::notices::{Notice, Scripted};
use crate::World;
use crate::schedule::{Moment, Place, Rosters, Share};

/// Scripts that spawn scripts as they attach. Past this many generations, they are doing so without end.
const MOST_WAVES: usize = 1000;

/// What the instances of one script have in common, and what only a failure needs.
pub(super) struct Registered {
    kind: Rc<ScriptKind>,
    /// By slot.
    calls: Vec<ScriptCall>,
}

#[derive(Default)]
pub(super) struct Scripts {
    pub rosters: Rosters<Box<dyn Script>, Registered>,
    /// Spare memory for the notices.
    wave: Vec<Notice>,
}

fn now(world: &World, cx: &Context<'_>) -> Moment {
    Moment { time: world.time(), input: cx.input_mark() }
}

impl Scripts {
    /// Catches up with the world: attaches, detaches, and stops or restarts scripts' time.
    #[inline]
    pub(super) fn settle(&mut self, world: &mut World, cx: &mut Context<'_>) {
        if !world.notices.pending.is_empty() {
            self.read_notices(world, cx);
        }
    }

    fn read_notices(&mut self, world: &mut World, cx: &mut Context<'_>) {
        let mut wave = std::mem::take(&mut self.wave);
        for generation in 0.. {
            std::mem::swap(&mut wave, &mut world.notices.pending);
            if wave.is_empty() {
                break;
            }
            for notice in wave.drain(..) {
                match notice {
                    Notice::Attach(entity, call, decoder) if generation < MOST_WAVES => {
                        self.attach(world, cx, entity, call, &decoder)
                    }
                    Notice::Attach(_, call, _) => {
                        let error = Error::new(format!(
                            "scripts have been spawning scripts for {MOST_WAVES} generations"
                        ));
                        cx.reporter().report(
                            error
                                .with_help("look for an `on_attach` that spawns its own prefab")
                                .at(call.location()),
                        );
                    }
                    Notice::Changed(entity) if world.contains(entity) => {
                        self.rosters.set_active(entity, world.is_active(entity), now(world, cx));
                    }
                    Notice::Changed(entity) => self.detach(world, cx, entity),
                }
            }
        }
        // A whole scene's worth of room is not needed again.
        wave.shrink_to(256);
        world.notices.pending.shrink_to(256);
        self.wave = wave;
    }

    fn attach(
        &mut self,
        world: &mut World,
        cx: &mut Context<'_>,
        entity: Entity,
        call: ScriptCall,
        decoder: &Decoder,
    ) {
        if !world.contains(entity) {
            return;
        }
        let made = cx.scripts().find(&call).and_then(|kind| Ok((kind.create(&call, decoder)?, kind.clone())));
        let Some((script, kind)) = cx.reporter().ok(made) else { return };
        let number = self.rosters.group(call.name(), || Registered { kind, calls: Vec::new() });
        self.rosters.groups[number].is_deferrable &= script.is_deferrable();
        let place = self.rosters.add(number, Some(entity), world.is_active(entity), script, now(world, cx));
        let calls = &mut self.rosters.groups[number].extra.calls;
        match calls.get_mut(place.slot) {
            Some(vacant) => *vacant = call,
            None => calls.push(call),
        }
        self.call(place, world, cx, |script, cx| script.on_attach(cx));
    }

    fn detach(&mut self, world: &mut World, cx: &mut Context<'_>, entity: Entity) {
        for place in self.rosters.places_of(entity).collect::<smallvec::SmallVec<[_; 4]>>().into_iter().rev()
        {
            self.call(place, world, cx, |script, cx| script.on_detach(cx));
            self.rosters.remove(place);
        }
    }

    /// Detaches every script, while the entities are still there.
    pub(super) fn detach_all(&mut self, world: &mut World, cx: &mut Context<'_>) {
        self.settle(world, cx);
        let scripted: Vec<_> = world.entities().filter(|&entity| world.has::<Scripted>(entity)).collect();
        scripted.into_iter().rev().for_each(|entity| self.detach(world, cx, entity));
    }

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
        let Registered { kind, calls } = &self.rosters.groups[place.group].extra;
        kind.report_failure(error, &calls[place.slot], &mut cx.for_script(world, entity));
        self.rosters.remove(place);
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
            given += group.take_turns(&mut waiting, end - given, now, |turn| {
                let Some(script) = &mut turn.member.body else { return true };
                let mut own = cx.for_script(world, turn.member.entity).since(turn.since);
                if let Err(error) = catch_panic(|| script.on_update(&mut own, turn.dt)) {
                    failure = Some((turn.slot, error));
                    return false;
                }
                world.notices.pending.is_empty() && kind.has(Hook::Update)
            });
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

    /// Offers an event to the scripts of an active entity, and then to those of each ancestor.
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
