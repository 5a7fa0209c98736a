//! Systems: the code that runs in every update, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use caique_core::{
    CompactCollect, CompactSort, Error, GroupReport, InputMark, Result, Severity, catch_panic,
};

use super::cadence::Cadence;
use crate::World;

/// A deferrable system is put off at most this many updates in a row.
const MOST_DEFERRALS: u32 = 7;

/// Code that works on a whole world at once, usually through a query.
///
/// A closure that takes `(&mut World, f32)` is one. A system that fails or panics is reported and removed.
///
/// ```
/// # use caique_core::{Allowance, Result};
/// # use caique_ecs::{Schedule, System, World};
/// struct Speed(f32);
/// struct Gravity(f32);
///
/// impl System for Gravity {
///     fn run(&mut self, world: &mut World, dt: f32) -> Result {
///         world.query::<&mut Speed>().for_each(|speed| speed.0 += self.0 * dt);
///         Ok(())
///     }
/// }
///
/// let mut world = World::new();
/// let stone = world.spawn((Speed(0.0),));
/// world.add_system("gravity", Schedule::new(), Gravity(10.0))?;
/// world.update(0.5, Allowance::UNLIMITED);
/// assert_eq!(world.need::<Speed>(stone)?.0, 5.0);
/// # Ok::<(), caique_core::Error>(())
/// ```
pub trait System: Send + 'static {
    /// Advances the world by `dt` seconds: the game time since the system last ran.
    fn run(&mut self, world: &mut World, dt: f32) -> Result;
}

impl<F: FnMut(&mut World, f32) -> Result + Send + 'static> System for F {
    fn run(&mut self, world: &mut World, dt: f32) -> Result {
        self(world, dt)
    }
}

/// When a [`System`] runs.
///
/// By default it runs once in every update, after the logics: behind the systems that were added before it,
/// and ahead of the built-in `velocity` and `collision`.
///
/// ```
/// # use caique_ecs::{Schedule, World};
/// let mut world = World::new();
/// world.add_system("score", Schedule::new().after("collision"), |_: &mut World, _| Ok(()))?;
/// world.add_system("steer", Schedule::new().every(0.1), |_: &mut World, _| Ok(()))?;
/// assert!(world.systems().eq(["steer", "velocity", "collision", "score"]));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Schedule {
    before: Vec<String>,
    after: Vec<String>,
    cadence: Cadence,
    is_fixed: bool,
    is_deferrable: bool,
    is_last: bool,
}

impl Schedule {
    /// Once in every update.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ahead of the system called `name`.
    pub fn before(mut self, name: impl Into<String>) -> Self {
        self.before.push(name.into());
        self
    }

    /// Behind the system called `name`.
    pub fn after(mut self, name: impl Into<String>) -> Self {
        self.after.push(name.into());
        self
    }

    /// Behind every system that is not itself `last`, unless a `before` or an `after` says otherwise.
    pub fn last(self) -> Self {
        Self { is_last: true, ..self }
    }

    /// Only once in every so many seconds of game time.
    pub fn every(self, seconds: f32) -> Self {
        Self { cadence: Cadence::every(seconds), ..self }
    }

    /// In each fixed step, which come ahead of the logics, and not in the update itself. It is never deferred.
    pub fn fixed_step(self) -> Self {
        Self { is_fixed: true, ..self }
    }

    /// Only when the allowance has room for it, but at least in every eighth update.
    pub fn deferrable(self) -> Self {
        Self { is_deferrable: true, ..self }
    }
}

struct Entry {
    /// Tells it from a later system of the same name.
    number: u64,
    /// The order of adding. A system that replaces another takes its rank.
    rank: u64,
    name: Arc<str>,
    /// `None` while it runs.
    system: Option<Box<dyn System>>,
    schedule: Schedule,
    seen: InputMark,
    last_cost: Duration,
    deferrals: u32,
}

impl Entry {
    fn precedes(&self, other: &Self) -> bool {
        self.schedule.before.iter().any(|name| **name == *other.name)
            || other.schedule.after.iter().any(|name| **name == *self.name)
    }
}

#[derive(Default)]
pub(super) struct Systems {
    /// In the order in which they run.
    entries: Vec<Entry>,
    added: u64,
    has_changed: bool,
    /// The names of those that the game has removed, and that setting a saved world up again would bring back.
    removed: BTreeSet<String>,
}

/// The positions of `entries` in the order in which they must run: each as early as its turn to be added,
/// with whatever must precede it pulled ahead. The error names a cycle.
fn order(entries: &[Entry]) -> Result<Vec<usize>> {
    fn visit(
        at: usize,
        entries: &[Entry],
        wished: &[usize],
        path: &mut Vec<usize>,
        order: &mut Vec<usize>,
    ) -> Result {
        if let Some(start) = path.iter().position(|&other| other == at) {
            let names: Vec<_> = path[start..].iter().chain([&at]).map(|&link| &*entries[link].name).collect();
            return Err(Error::new(format!(
                "systems cannot be ordered: `{}`",
                names.join("` must follow `")
            )));
        }
        if !order.contains(&at) {
            path.push(at);
            for &earlier in wished.iter().filter(|&&other| entries[other].precedes(&entries[at])) {
                visit(earlier, entries, wished, path, order)?;
            }
            order.extend(path.pop());
        }
        Ok(())
    }
    // One that must follow a `last` system goes last too; it must not pull that one ahead of the others.
    let mut is_late: Vec<_> = entries.iter().map(|entry| entry.schedule.is_last).collect();
    let follows_late = |is_late: &[bool], at: usize| {
        (0..entries.len()).any(|other| is_late[other] && entries[other].precedes(&entries[at]))
    };
    while let Some(at) = (0..entries.len()).find(|&at| !is_late[at] && follows_late(&is_late, at)) {
        is_late[at] = true;
    }
    let mut wished: Vec<_> = (0..entries.len()).collect();
    wished.compact_sort_by_key(|&at| (is_late[at], entries[at].rank));
    let mut order = Vec::new();
    wished.iter().try_for_each(|&at| visit(at, entries, &wished, &mut Vec::new(), &mut order))?;
    Ok(order)
}

impl World {
    /// Adds a system, in place of any with that name, a built-in one included. It then counts as added when
    /// that one was. Any system that a later version builds in has a name that begins with `builtin:`.
    ///
    /// If its schedule cannot be kept, the error names the cycle, and nothing changes.
    pub fn add_system(&mut self, name: &str, schedule: Schedule, system: impl System) -> Result {
        let seen = self.scheduler.input.mark();
        let Systems { entries, added, has_changed, removed } = &mut self.scheduler.systems;
        let replaced =
            entries.iter().position(|entry| *entry.name == *name).map(|at| (at, entries.remove(at)));
        *added += 1;
        let system = Some(Box::new(system) as Box<dyn System>);
        entries.push(Entry {
            number: *added,
            rank: replaced.as_ref().map_or(*added, |(_, entry)| entry.rank),
            name: name.into(),
            system,
            schedule,
            seen,
            last_cost: Duration::ZERO,
            deferrals: 0,
        });
        let order = order(entries).inspect_err(|_| {
            entries.pop();
            replaced.into_iter().for_each(|(at, entry)| entries.insert(at, entry));
        })?;
        let mut unordered: Vec<_> = entries.drain(..).map(Some).collect();
        entries.extend(order.into_iter().filter_map(|at| unordered[at].take()));
        removed.remove(name);
        *has_changed = true;
        Ok(())
    }

    /// Removes a system. False if there was none by this name.
    pub fn remove_system(&mut self, name: &str) -> bool {
        let Systems { entries, removed, .. } = &mut self.scheduler.systems;
        let found = entries.iter().position(|entry| *entry.name == *name).map(|at| entries.remove(at));
        removed.extend(found.is_some().then(|| name.to_owned()));
        found.is_some()
    }

    /// The systems that have been removed, and not added again.
    pub(crate) fn removed_systems(&self) -> &BTreeSet<String> {
        &self.scheduler.systems.removed
    }

    pub(crate) fn set_removed_systems(&mut self, names: BTreeSet<String>) {
        self.scheduler.systems.entries.retain(|entry| !names.contains(&*entry.name));
        self.scheduler.systems.removed = names;
    }

    /// The names of the systems, in the order in which they run.
    pub fn systems(&self) -> impl Iterator<Item = &str> {
        self.scheduler.systems.entries.iter().map(|entry| &*entry.name)
    }

    /// Where in its period each periodic system is.
    pub(crate) fn phases(&self) -> BTreeMap<String, [f64; 2]> {
        self.scheduler
            .systems
            .entries
            .iter()
            .filter_map(|entry| Some((entry.name.to_string(), entry.schedule.cadence.phase()?)))
            .compact_collect()
    }

    pub(crate) fn set_phases(&mut self, phases: &BTreeMap<String, [f64; 2]>) {
        for entry in &mut self.scheduler.systems.entries {
            phases.get(&*entry.name).into_iter().for_each(|&phase| entry.schedule.cadence.set_phase(phase));
        }
    }

    /// Runs the fixed-step systems, or the others. Returns the time of those that could have been deferred.
    pub(super) fn run_systems(
        &mut self,
        is_fixed: bool,
        dt: f32,
        deadline: Option<Duration>,
        report: &mut Vec<GroupReport>,
    ) -> Duration {
        self.warn_of_unknown_neighbours();
        let (clock, mut optional) = (self.scheduler.clock.clone(), Duration::ZERO);
        let journal = self.scheduler.journal.clone();
        // By number, since a system may add and remove systems.
        let of_phase =
            self.scheduler.systems.entries.iter().filter(|entry| entry.schedule.is_fixed == is_fixed);
        for number in of_phase.map(|entry| entry.number).collect::<Vec<_>>() {
            let (start, now) = (clock.now(), self.scheduler.input.mark());
            let Some(entry) = self.system_numbered(number) else { continue };
            let (name, is_due) = (entry.name.clone(), entry.schedule.cadence.advance(dt));
            let may_wait = entry.schedule.is_deferrable && entry.deferrals < MOST_DEFERRALS;
            let is_deferred = is_due
                && may_wait
                && deadline.is_some_and(|deadline| {
                    journal.answer("system-deferred", || start + entry.last_cost >= deadline)
                });
            entry.deferrals = if is_deferred { entry.deferrals + 1 } else { 0 };
            let Some(mut system) = entry.system.take_if(|_| is_due && !is_deferred) else {
                add_to_report(report, GroupReport::new(name, 0, usize::from(is_deferred), Duration::ZERO));
                continue;
            };
            let (dt, is_deferrable) = (entry.schedule.cadence.take(), entry.schedule.is_deferrable);
            let waits = is_fixed || entry.schedule.cadence.is_periodic();
            let since = std::mem::replace(&mut entry.seen, now);
            self.scheduler.input_since = if waits { self.scheduler.input.past_pause(since) } else { since };
            let result = catch_panic(|| system.run(self, dt));
            let cost = clock.now().saturating_sub(start);
            optional += if is_deferrable { cost } else { Duration::ZERO };
            if let Err(error) = result {
                self.scheduler.systems.entries.retain(|entry| entry.number != number);
                let error = error.with_context(format_args!("system `{name}` failed"));
                self.reporter().report(error.with_note("it is removed, and the game goes on"));
            } else if let Some(entry) = self.system_numbered(number) {
                (entry.system, entry.last_cost) = (Some(system), cost);
            }
            add_to_report(report, GroupReport::new(name, 1, 0, cost));
        }
        optional
    }

    fn system_numbered(&mut self, number: u64) -> Option<&mut Entry> {
        self.scheduler.systems.entries.iter_mut().find(|entry| entry.number == number)
    }

    /// A schedule may name a system that is added later, so a slip shows only once the systems run.
    fn warn_of_unknown_neighbours(&mut self) {
        if !std::mem::take(&mut self.scheduler.systems.has_changed) {
            return;
        }
        for Entry { name, schedule, .. } in &self.scheduler.systems.entries {
            for unknown in schedule
                .before
                .iter()
                .chain(&schedule.after)
                .filter(|named| self.systems().all(|known| known != *named))
            {
                let warning =
                    Error::unknown("system", unknown, self.systems()).with_severity(Severity::Warning);
                self.reporter().report(warning.with_note(format!("the schedule of `{name}` names it")));
            }
        }
    }
}

/// A fixed-step system has one entry for all the steps of an update.
fn add_to_report(report: &mut Vec<GroupReport>, entry: GroupReport) {
    match report.iter_mut().find(|earlier| Arc::ptr_eq(&earlier.name, &entry.name)) {
        Some(earlier) => (earlier.ran, earlier.time) = (earlier.ran + entry.ran, earlier.time + entry.time),
        None => report.push(entry),
    }
}
