//! Logics: the code that shares the allowance.

use std::fmt;

use caique_core::{Entities, Entity, InputMark, Result, catch_panic};

use super::cadence::Cadence;
use super::{Place, Rosters, Share};
use crate::World;

pub(super) type Logics = Rosters<Box<dyn Body>>;

/// A logic's closure, with whatever decides whether it is due.
pub(super) trait Body: Send {
    /// Takes a turn, `dt` after the last one. False if it was not due.
    fn turn(&mut self, world: &mut World, dt: f32) -> Result<bool>;
}

impl<F: FnMut(&mut World, f32) -> Result + Send> Body for F {
    #[inline]
    fn turn(&mut self, world: &mut World, dt: f32) -> Result<bool> {
        self(world, dt).map(|()| true)
    }
}

struct Periodic {
    inner: Box<dyn Body>,
    cadence: Cadence,
    /// The input that it saw when it last ran, which may be many turns ago.
    seen: Option<InputMark>,
}

impl Body for Periodic {
    fn turn(&mut self, world: &mut World, dt: f32) -> Result<bool> {
        let seen = self.seen.get_or_insert(world.scheduler.input_since);
        if !self.cadence.advance(dt) {
            return Ok(false);
        }
        let (input, waits) = (&world.scheduler.input, self.cadence.is_periodic());
        let since = std::mem::replace(seen, input.mark());
        world.scheduler.input_since = if waits { input.past_pause(since) } else { since };
        self.inner.turn(world, self.cadence.take())
    }
}

/// A named piece of behaviour, of the world or of one entity, that runs as the allowance permits.
///
/// Logics of one name are a group. Groups share the time fairly, and within a group the members take turns. A
/// logic's `dt` is the game time since it last ran, so its `dt`s add up to the time for which it was active.
/// One that fails or panics is reported and removed.
///
/// ```
/// # use caique_core::Allowance;
/// # use caique_ecs::{Logic, World};
/// let mut world = World::new();
/// let hen = world.spawn((0_u32,));
/// let lay = Logic::on(hen, "lay", |world, hen, _dt| world.need_mut::<u32>(hen).map(|eggs| *eggs += 1));
/// world.add_logic(lay.every(1.0));
/// (0..5).for_each(|_| _ = world.update(0.5, Allowance::UNLIMITED));
/// assert_eq!(world.get(hen), Some(&2_u32));
/// ```
#[must_use = "a logic does nothing until it is given to `World::add_logic`"]
pub struct Logic<'a> {
    name: &'a str,
    entity: Option<Entity>,
    body: Box<dyn Body>,
    is_deferrable: bool,
}

impl fmt::Debug for Logic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Logic")
            .field("name", &self.name)
            .field("entity", &self.entity)
            .finish_non_exhaustive()
    }
}

impl<'a> Logic<'a> {
    /// A logic of the whole world. The closure takes the world and `dt`.
    pub fn new(name: &'a str, run: impl FnMut(&mut World, f32) -> Result + Send + 'static) -> Self {
        Self { name, entity: None, body: Box::new(run), is_deferrable: true }
    }

    /// A logic of one entity. It rests while the entity is inactive, and goes with it.
    pub fn on(
        entity: Entity,
        name: &'a str,
        mut run: impl FnMut(&mut World, Entity, f32) -> Result + Send + 'static,
    ) -> Self {
        Self { entity: Some(entity), ..Self::new(name, move |world, dt| run(world, entity, dt)) }
    }

    /// Runs it once in every so many seconds of game time, the first time after that long.
    pub fn every(self, seconds: f32) -> Self {
        Self {
            body: Box::new(Periodic { inner: self.body, cadence: Cadence::every(seconds), seen: None }),
            ..self
        }
    }

    /// Makes its whole group run in every update, whatever the allowance, for as long as the group has members.
    pub fn never_deferred(self) -> Self {
        Self { is_deferrable: false, ..self }
    }
}

impl World {
    /// Adds a logic, in place of any that its owner has by that name. One that a logic or script adds in its
    /// turn first runs in a later update.
    pub fn add_logic(&mut self, Logic { name, entity, body, is_deferrable }: Logic<'_>) {
        if entity.is_some_and(|entity| !self.contains(entity)) {
            return;
        }
        self.remove_logic(entity, name);
        entity.iter().for_each(|entity| self.storage.ids.mark_attached(entity.index()));
        let (is_active, now) = (entity.is_none_or(|entity| self.is_active(entity)), self.scheduler.now());
        let logics = &mut self.scheduler.logics;
        let group = logics.group(name, || ());
        logics.groups[group].is_deferrable &= is_deferrable;
        logics.add(group, entity, is_active, body, now);
    }

    /// Whether an entity, or the world, has a logic by this name.
    pub fn has_logic(&self, entity: impl Into<Option<Entity>>, name: &str) -> bool {
        self.scheduler.logics.find(entity.into(), name).is_some()
    }

    /// Removes a logic of an entity, or of the world. False if there was none.
    pub fn remove_logic(&mut self, entity: impl Into<Option<Entity>>, name: &str) -> bool {
        let logics = &mut self.scheduler.logics;
        logics.find(entity.into(), name).map(|place| logics.remove(place)).is_some()
    }

    /// Stops a logic, and its time, until it is resumed. False if there is none by this name.
    pub fn pause_logic(&mut self, entity: impl Into<Option<Entity>>, name: &str) -> bool {
        self.set_logic_paused(entity.into(), name, true)
    }

    /// Lets a paused logic go on. False if there is none by this name.
    pub fn resume_logic(&mut self, entity: impl Into<Option<Entity>>, name: &str) -> bool {
        self.set_logic_paused(entity.into(), name, false)
    }

    fn set_logic_paused(&mut self, entity: Option<Entity>, name: &str, is_paused: bool) -> bool {
        let (now, logics) = (self.scheduler.now(), &mut self.scheduler.logics);
        logics.find(entity, name).map(|place| logics.set_paused(place, is_paused, now)).is_some()
    }

    /// Gives a group of logics up to so many turns.
    pub(super) fn run_logics(&mut self, share: &mut Share, turns: usize) {
        for _ in 0..turns {
            let now = self.scheduler.now();
            let Some(turn) = self.scheduler.logics.groups[share.group].next(&mut share.waiting, now) else {
                return;
            };
            // Out of its slot while it runs, so that it can be handed the whole world, its own group included.
            let Some(mut body) = turn.member.body.take() else { continue };
            let (place, dt) = (Place { group: share.group, slot: turn.slot }, turn.dt);
            self.scheduler.input_since = turn.since;
            share.turns += 1;
            match catch_panic(|| body.turn(self, dt)) {
                Ok(has_run) => {
                    share.ran += usize::from(has_run);
                    let member = self.scheduler.logics.member(place);
                    if !member.is_removed() {
                        member.body = Some(body);
                    }
                }
                Err(error) => self.fail_logic(place, &share.name, error),
            }
        }
    }

    #[cold]
    fn fail_logic(&mut self, place: Place, name: &str, error: caique_core::Error) {
        let entity = self.scheduler.logics.member(place).entity;
        self.scheduler.logics.remove(place);
        let error = error.with_context(format_args!("logic `{name}` failed"));
        let owner =
            entity.map_or_else(|| "the world".into(), |entity| format!("entity {}", self.describe(entity)));
        self.reporter().report(error.with_note(format!("it is removed from {owner}, and the game goes on")));
    }
}
