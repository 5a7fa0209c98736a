//! The timers that are plain data, in a save.

use caique_core::{Entity, Result, Severity, TimerId, Value};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::World;
use crate::schedule::{Action, Timer};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedTimers {
    issued: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waiting: Vec<SavedTimer>,
}

/// Entities are named by their ids, so a timer outlasts an edit to the rest of the file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedTimer {
    id: TimerId,
    #[serde(skip_serializing_if = "Value::is_null")]
    owner: Value,
    /// The world's time at which it fires, or else the seconds that it has left while its owner is inactive.
    #[serde(skip_serializing_if = "Option::is_none")]
    due: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<f64>,
    /// The name of an event, or else of a func.
    #[serde(skip_serializing_if = "Option::is_none")]
    raise: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<String>,
    /// The event's one value, or the func's arguments.
    values: Vec<Value>,
}

impl SavedTimers {
    /// Those of the world, of the entities `in_order`, and of their models' nodes.
    pub(super) fn of(world: &World, in_order: &[Entity]) -> Self {
        let (issued, timers) = world.lasting_timers();
        let with_nodes = |&entity: &Entity| std::iter::once(entity).chain(world.model_nodes(entity));
        let saved: HashSet<_> = in_order.iter().filter(|_| !timers.is_empty()).flat_map(with_nodes).collect();
        let describe = |(id, timer): (TimerId, &Timer)| {
            let (raise, call, values) = match &timer.action {
                _ if timer.entity.is_some_and(|owner| !saved.contains(&owner)) => return None,
                Action::Raise(name, value) => (Some(name.to_string()), None, std::slice::from_ref(value)),
                Action::Call(name, arguments) => (None, Some(name.to_string()), &arguments[..]),
                Action::Run(_) => return None,
            };
            let is_running = world.runs_timers_of(timer.entity);
            let (due, left) = (is_running.then_some(timer.when), (!is_running).then_some(timer.when));
            let values = values.iter().map(Value::to_exact).collect();
            Some(SavedTimer { id, owner: timer.entity.into(), due, left, raise, call, values })
        };
        Self { issued, waiting: timers.into_iter().filter_map(describe).collect() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.issued == 0
    }

    pub(super) fn visit_entities(&self, visit: &mut impl FnMut(Entity)) {
        let values = self.waiting.iter().flat_map(|timer| timer.values.iter().chain([&timer.owner]));
        values.for_each(|value| value.visit_entities(visit));
    }

    /// The world has its entities and its time.
    pub(super) fn restore(self, world: &mut World) {
        let restore = |saved: SavedTimer| {
            let timer = saved.timer(world).map_err(|error| {
                error.with_severity(Severity::Warning).with_note("the save is loaded without this timer")
            });
            Some((saved.id, world.reporter().ok(timer)??))
        };
        let timers = self.waiting.into_iter().filter_map(restore).collect();
        world.restore_timers(self.issued, timers);
    }
}

impl SavedTimer {
    /// `None` if it has nothing to do.
    fn timer(&self, world: &World) -> Result<Option<Timer>> {
        let entity: Option<Entity> = world.decoder.decode(&self.owner)?;
        let mut values = self.values.iter().map(|value| Value::from_exact(value, &world.decoder));
        let action = match (self.raise.as_deref(), self.call.as_deref()) {
            (Some(event), _) => Action::Raise(event.into(), values.next().unwrap_or_default()),
            (_, Some(func)) => Action::Call(func.into(), values.collect()),
            _ => return Ok(None),
        };
        // An edit may have switched its owner on or off.
        let when = match (world.runs_timers_of(entity), self.due, self.left.unwrap_or(0.0)) {
            (true, due, left) => due.unwrap_or(world.elapsed() + left),
            (false, due, left) => due.map_or(left, |due| due - world.elapsed()),
        };
        Ok(Some(Timer { action, entity, when: when.max(0.0).abs() }))
    }
}
