//! The limits on what a script has the engine keep, which Luau's allocator does not see.

use caique_core::{Result, Value};

use crate::scope::Reach;
use crate::vm::{Call, Limit};
use crate::writing::WEIGHT;

/// What the instances of a file draw in one frame. Each character, and each point of a figure, counts as one.
pub(crate) const MOST_DRAWN: usize = 1_000_000;

/// The bytes that each counts for, beside its text and its values.
pub(crate) const TIMER: usize = 128;
pub(crate) const EVENT: usize = 512;
pub(crate) const ENTITY: usize = 1024;
/// A sound, an asset, or a change of scene.
pub(crate) const REQUEST: usize = 4096;

pub(crate) fn weight(value: &Value) -> usize {
    let parts = value.items().chain(value.entries().flat_map(<[Value; 2]>::from));
    WEIGHT as usize + value.as_str().map_or(0, str::len) + parts.map(|part| weight(&part)).sum::<usize>()
}

impl Call<'_> {
    /// Counts bytes against what a file may hand the engine in one frame.
    pub(crate) fn pile(&self, bytes: usize) -> Result {
        let Some(instance) = self.scope.instance else { return Ok(()) };
        let (mut frame, mut piled) = instance.file.piled.get();
        if let Reach::Game(cx) = &self.scope.reach
            && cx.time().frame != frame
        {
            (frame, piled) = (cx.time().frame, 0);
        }
        piled = piled.saturating_add(bytes);
        instance.file.piled.set((frame, piled));
        if piled > self.scope.runtime.limits.handed() { self.stop(Limit::Handed) } else { Ok(()) }
    }

    /// Counts a value that the engine is about to keep.
    pub(crate) fn kept(&self, value: Value) -> Result<Value> {
        self.pile(weight(&value)).map(|()| value)
    }

    /// Counts things that are about to be drawn.
    pub(crate) fn count_drawn(&self, count: usize) -> Result {
        let Some(instance) = self.scope.instance else { return Ok(()) };
        instance.drawn.update(|drawn| drawn + count);
        instance.file.drawn.update(|drawn| drawn + count);
        if instance.file.drawn.get() > MOST_DRAWN { self.stop(Limit::Drawn) } else { Ok(()) }
    }

    fn stop(&self, limit: Limit) -> Result {
        self.machine().stop(limit);
        Err("the script is being stopped".into())
    }
}
