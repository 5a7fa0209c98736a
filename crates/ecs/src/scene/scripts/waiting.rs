//! What waits for a script's file: events until it has been read, and refused instances until it is edited.

use std::rc::Rc;

use caique_core::{Context, Decoder, Entity, Error, Event, ScriptCall, ScriptKind};

use super::Scripts;
use crate::World;

/// The events that one scene keeps. A file may never arrive.
const MOST_KEPT: usize = 10_000;

/// An instance whose parameters did not fit one revision of its file.
pub(super) struct Refused {
    entity: Entity,
    source: (ScriptCall, Decoder),
    kind: Rc<ScriptKind>,
    revision: u32,
}

impl Refused {
    /// Adds one to `all`, if its script is a file that may be edited.
    pub(super) fn note(
        all: &mut Vec<Self>,
        world: &World,
        entity: Entity,
        source: (ScriptCall, Decoder),
        kind: Rc<ScriptKind>,
    ) {
        if world.plans.are_edited && kind.revision() != 0 {
            all.push(Self { entity, source, revision: kind.revision(), kind });
        }
    }

    pub(super) fn is(&self, entity: Entity, call: &ScriptCall) -> bool {
        self.entity == entity && self.source.0 == *call
    }
}

impl Scripts {
    #[cold]
    pub(super) fn keep(&mut self, entity: Entity, event: &Event, world: &mut World) {
        if self.kept.len() < MOST_KEPT {
            world.departed.hold(event);
            return self.kept.push((entity, event.clone()));
        }
        let warning = Error::warning(format!(
            "{MOST_KEPT} events are waiting for pending entities, and more are dropped"
        ));
        world.reporter().report(warning.with_help("name their prefabs and scripts in the scene's `preload`"));
    }

    /// Hands the entities that have become whole the events that were kept for them.
    pub(in crate::scene) fn deliver_kept(&mut self, world: &mut World, cx: &mut Context<'_>) {
        for (entity, event) in std::mem::take(&mut self.kept) {
            self.settle(world, cx);
            if world.awaits_scripts(entity) {
                self.kept.push((entity, event));
            } else if world.contains(entity) {
                self.deliver(entity, &event, world, cx);
            }
        }
        world.departed.hold_only(self.kept.iter().map(|(_, event)| event));
    }

    /// Tries again those whose files have changed, and forgets those whose entities have gone.
    pub(super) fn retry_refused(&mut self, world: &mut World, cx: &mut Context<'_>) {
        let is_over = |it: &mut Refused| it.kind.revision() != it.revision || !world.contains(it.entity);
        let over: Vec<_> = self.refused.extract_if(.., is_over).collect();
        for Refused { entity, source: (call, decoder), .. } in over {
            world.attach_script(entity, call, decoder);
            self.settle(world, cx);
        }
    }
}
