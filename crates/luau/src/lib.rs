//! [Luau](https://luau.org) scripts for the Caique game engine.
//!
//! With [`Luau`] wired in, a `scripts` list may name a `.luau` file wherever it may name a Rust script:
//!
//! ```lua
//! local Spin = { speed = 1 }
//!
//! function Spin:on_update(dt)
//!     self.entity.position += vector.create(0, self.speed * dt, 0)
//! end
//!
//! return Spin
//! ```
//!
//! ```
//! let engine = caique_core::Engine::new().language(caique_luau::Luau::new());
//! ```
//!
//! Scripts reach the game through core's contracts alone, so they run on any scene that has
//! [`Entities`](caique_core::Entities). They are sandboxed: they have no files, processes, network or real time,
//! and one that runs too long or takes too much memory is stopped while the game goes on.
//!
//! # With core alone
//!
//! Scripts also run in a loop of your own, with no app and no entities. `examples/embedding.rs` has a whole one.
//!
//! ```
//! use caique_core::{Assets, Context, Reporter, ScriptCall, ScriptLanguage, ScriptList, ScriptRegistry, Services};
//! use caique_luau::Luau;
//!
//! let text = "return { on_attach = function() world.raise('answer', 6 * 7) end }";
//! let (luau, mut registry) = (Luau::new(), ScriptRegistry::default());
//! let assets = Assets::memory([("oracle.luau", text)], [luau.loader()], Reporter::default());
//! registry.add_language(luau);
//!
//! let (mut services, mut scripts) = (Services::new(assets, registry), ScriptList::default());
//! scripts.prepare(&Context::new(&mut services), [&ScriptCall::new("oracle.luau")]);
//! scripts.attach(&mut Context::new(&mut services));
//! let (_, event) = services.next_raised().ok_or("it gave no answer")?;
//! assert_eq!(event.named("answer").and_then(|value| value.as_f64()), Some(42.0));
//! # Ok::<(), caique_core::Error>(())
//! ```

mod api;
mod arguments;
mod asset;
mod class;
mod definitions;
mod errors;
mod file;
mod globals;
mod instance;
mod modules;
mod parameters;
mod piles;
mod reading;
mod runtime;
mod scope;
mod script;
mod tables;
mod timers;
mod vm;
mod writing;

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use caique_core::{
    AssetId, Assets, Context, Error, Result, ScriptFile, ScriptLanguage, UntypedLoader, Value, limits,
};

use runtime::Runtime;
use vm::Limits;

/// The Luau language. All the scripts of an app share one Luau state, which is made when the first is needed.
///
/// [The crate's examples](crate) show it at work.
pub struct Luau {
    limits: Limits,
    runtime: OnceCell<Rc<Runtime>>,
}

impl Luau {
    /// With the limits of [`limits::SCRIPT_TIME`] and [`limits::SCRIPT_MEMORY`].
    pub fn new() -> Self {
        Self {
            limits: Limits { time: limits::SCRIPT_TIME, memory: limits::SCRIPT_MEMORY },
            runtime: OnceCell::new(),
        }
    }

    /// Sets the real time for which one call into a script may run.
    #[must_use]
    pub fn with_time_limit(mut self, time: Duration) -> Self {
        self.limits.time = time;
        self
    }

    /// Sets the bytes that all scripts together may hold. One file may hand the engine half as many in a frame.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }
}

impl Default for Luau {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Luau {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Luau").field("limits", &self.limits).finish_non_exhaustive()
    }
}

impl ScriptLanguage for Luau {
    fn loader(&self) -> UntypedLoader {
        UntypedLoader::new(asset::Compiler::default())
    }

    fn open(&self, path: &Value, assets: &Assets) -> Result<Rc<dyn ScriptFile>> {
        Ok(self.runtime.get_or_init(|| Runtime::new(self.limits, assets)).open_script(path, assets)?)
    }

    fn reload(&self, changed: &[AssetId], assets: &Assets) {
        self.runtime.get().iter().for_each(|runtime| runtime.reload(changed, assets));
    }

    fn problems(&self) -> Vec<Error> {
        self.runtime.get().map(|runtime| runtime.problems.borrow().clone()).unwrap_or_default()
    }

    fn lend(&self, cx: &RefCell<Context<'_>>, call: &mut dyn FnMut()) {
        match self.runtime.get() {
            Some(runtime) => runtime.lender.lend(cx, call),
            None => call(),
        }
    }

    fn editor_files(&self) -> Vec<(&str, &str)> {
        vec![("caique.d.luau", definitions::TEXT)]
    }
}

impl Drop for Luau {
    fn drop(&mut self) {
        self.runtime.get().iter().for_each(|runtime| runtime.close());
    }
}
