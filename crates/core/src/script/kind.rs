//! One registered script, and what the engine has learned about it.

use std::any::TypeId;
use std::cell::Cell;
use std::sync::Arc;

use crate::{Context, Decoder, Error, Result, Script, ScriptCall, Value, catch_panic};

/// The hooks of a [`Script`] that are called again and again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hook {
    /// [`Script::resolve_event`].
    Event,
    /// [`Script::on_fixed_update`].
    FixedUpdate,
    /// [`Script::on_update`].
    Update,
    /// [`Script::on_late_update`].
    LateUpdate,
    /// [`Script::on_draw`].
    Draw,
}

pub(super) type Factory = dyn Fn(&Value, &Decoder) -> Result<Box<dyn Script>>;

/// A script as it was registered. For modules that keep scripts themselves.
pub struct ScriptKind {
    name: Arc<str>,
    pub(super) type_id: TypeId,
    factory: Box<Factory>,
    /// One bit for each [`Hook`] whose default body has been seen to run.
    lacking: Cell<u8>,
    /// The failures reported so far. Ten thousand instances tend to fail alike.
    failures: Cell<Vec<String>>,
}

impl ScriptKind {
    pub(super) fn new(name: &str, type_id: TypeId, factory: Box<Factory>) -> Self {
        Self { name: name.into(), type_id, factory, lacking: Cell::new(0), failures: Cell::default() }
    }

    /// The name that files use.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// Makes an instance with the parameters of `call`.
    pub fn create(&self, call: &ScriptCall, decoder: &Decoder) -> Result<Box<dyn Script>> {
        catch_panic(|| (self.factory)(call.parameters(), decoder)).map_err(|error| error.at(call.location()))
    }

    /// False once the script is known not to implement `hook`.
    #[inline]
    pub fn has(&self, hook: Hook) -> bool {
        self.lacking.get() & 1 << hook as u8 == 0
    }

    pub(super) fn mark_lacking(&self, hook: Hook) {
        self.lacking.set(self.lacking.get() | 1 << hook as u8);
    }

    /// Reports that the instance made for `call`, which ran in `cx`, has failed and is switched off.
    #[cold]
    pub fn report_failure(&self, error: Error, call: &ScriptCall, cx: &mut Context<'_>) {
        /// Messages that name their entity all differ, and a few say enough.
        const MOST: usize = 10;
        let mut failures = self.failures.take();
        if failures.len() < MOST && !failures.iter().any(|seen| seen == error.message()) {
            failures.push(error.message().to_owned());
            let owner = match (cx.entity(), cx.entities()) {
                (Ok(entity), Ok(entities)) => format!(" on entity {}", entities.describe(entity)),
                _ => String::new(),
            };
            let error = error.with_context(format_args!("script `{}`{owner} failed", self.name));
            let error = error.with_severity(crate::Severity::Error).at(call.location());
            cx.reporter().report(error.with_note("the script is switched off, and the game goes on"));
        }
        self.failures.set(failures);
    }
}
